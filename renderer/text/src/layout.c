/* A layout's life, and the running of its stages. */
#include "layout.h"

#include "geometry/hash.h"
#include "geometry/matrix.h"

static const float DEFAULT_SIZE = 16;

fsk_result fski_text_report(const fsk_text_style *style, const char *call, fski_outcome outcome) {
    if (outcome.result == FSK_OK || !style || !style->font) return outcome.result;
    return fsk_host_fail(&style->font->fonts->host, outcome.result, "%s: %s", call, outcome.problem);
}

fsk_text_layout *fski_layout_allocate(fsk_fonts *fonts) {
    fsk_text_layout *layout = fsk_host_allocate(&fonts->host, 1, sizeof *layout);
    if (layout) layout->fonts = fonts;
    return layout;
}

void fski_layout_shrink(fsk_text_layout *layout) {
    void *blocks[] = {layout->text.items,  layout->points.items,  layout->cells.items, layout->shaped.items,
                      layout->lines.items, layout->scratch.items, layout->order.items, layout->plain.items,
                      layout->rows.items,  layout->colored.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) fsk_host_free(&layout->fonts->host, blocks[i]);
    *layout = (fsk_text_layout){layout->fonts};
}

void fski_layout_free(fsk_text_layout *layout) {
    if (!layout) return;
    fski_layout_shrink(layout);
    fsk_host_free(&layout->fonts->host, layout);
}

size_t fski_string_length(const char *string) { return string ? strlen(string) : 0; }

static uint64_t mix_string(uint64_t digest, const char *string) {
    return string ? fski_hash_bytes(digest, string, strlen(string)) : digest;
}

fski_outcome fski_settle_style(const char *text, size_t length, const fsk_text_style *style, fski_setting *setting,
                               float *size) {
    const char *problem = NULL;
    if (!text) problem = "`text` is NULL";
    else if (!style || !style->font) problem = "`style` or its font is NULL";
    else if ((unsigned)style->align > FSK_TEXT_ALIGN_JUSTIFY || (unsigned)style->direction > FSK_TEXT_RIGHT_TO_LEFT ||
             (unsigned)style->baseline > FSK_TEXT_BASELINE_IDEOGRAPHIC)
        problem = "the alignment, baseline or direction is not one of its enum's values";
    if (problem) return (fski_outcome){FSK_ERROR_INVALID_ARGUMENT, problem};
    if (length > FSK_MAX_TEXT_BYTES)
        return (fski_outcome){FSK_ERROR_LIMIT, "the text is longer than FSK_MAX_TEXT_BYTES: lay it out in parts"};

    const fsk_font_info *info = &style->font->face->info;
    *size = style->size != 0 ? style->size : DEFAULT_SIZE;
    float width = style->width / *size, spacing = style->letter_spacing / *size;
    *setting = (fski_setting){
        .shaping = {.font_serial = style->font->serial,
                    .strings_digest = mix_string(mix_string(0, style->language) * 3, style->features),
                    .letter_spacing = spacing,
                    .no_kerning = style->no_kerning,
                    .no_ligatures = style->no_ligatures,
                    .direction = (uint8_t)style->direction,
                    .empty = *size < 0 || !fski_finite4(*size, width, spacing, style->line_height)},
        .width = fski_maxf(width, 0),
        .line_height = style->line_height > 0 ? style->line_height : info->ascent + info->descent + info->line_gap,
        .max_lines = fski_max(style->max_lines, 0),
        .align = (uint16_t)style->align,
        .baseline = (uint16_t)style->baseline,
    };
    if (setting->shaping.empty) *size = 0;
    return (fski_outcome){FSK_OK};
}

static void clear(fsk_text_layout *layout) {
    layout->lines.count = 0;
    layout->block = (fski_block){0};
    layout->metrics = (fsk_text_metrics){0};
}

static bool shape(const fski_shaper *shaper, const char *text, size_t length) {
    fsk_text_layout *layout = shaper->layout;
    layout->text.count = 0;
    layout->has_breaks = layout->has_marks = false;
    if (!FSKI_ARRAY_ROOM(&layout->fonts->host, layout->text, length + 1)) return false;
    memcpy(layout->text.items, text, length);
    layout->text.count = length;
    return fski_find_characters(layout) && fski_shape_text(shaper);
}

fski_outcome fski_layout_run(fsk_text_layout *layout, const char *text, size_t length, const fsk_text_style *style,
                             const fski_setting *setting) {
    fski_shaper shaper;
    clear(layout);
    if (!fski_shaper_init(&shaper, layout, style))
        return (fski_outcome){FSK_ERROR_INVALID_ARGUMENT,
                              "`features` is not a list of up to 16 such as \"tnum, liga=0\""};
    if (setting->shaping.empty) return (fski_outcome){FSK_OK};

    layout->is_shaped = layout->is_shaped && length == layout->text.count &&
                        fski_same_bytes(&setting->shaping, &layout->setting.shaping, sizeof setting->shaping) &&
                        fski_same_bytes(text, layout->text.items, length);
    layout->font = style->font;
    layout->setting = *setting;
    bool wraps = setting->width > 0, cuts = wraps || setting->max_lines > 0;
    if (!layout->is_shaped) layout->is_shaped = shape(&shaper, text, length);
    if (layout->is_shaped && wraps && !layout->has_breaks) layout->has_breaks = fski_find_breaks(layout);
    if (layout->is_shaped && cuts && !layout->has_marks) layout->has_marks = fski_shape_marks(&shaper);
    return fski_outcome_of(layout->is_shaped && (layout->has_breaks || !wraps) && (layout->has_marks || !cuts) &&
                           fski_make_lines(layout));
}

static fski_outcome update(fsk_text_layout *layout, const char *text, size_t length, const fsk_text_style *style) {
    fski_setting setting;
    fski_outcome outcome = fski_settle_style(text, length, style, &setting, &layout->size);
    if (outcome.result < FSK_OK) return outcome;
    if (style->font->fonts != layout->fonts)
        return (fski_outcome){FSK_ERROR_INVALID_ARGUMENT, "the font belongs to another collection"};

    fsk_font *old = layout->font;
    layout->font = style->font;
    layout->font->references++;
    layout->snap_baseline = style->snap_baseline;
    fsk_font_destroy(old);
    outcome = fski_layout_run(layout, text, length, style, &setting);
    if (outcome.result < FSK_OK) return outcome;
    return fski_outcome_of(fski_block_measure(&layout->block, layout->size, &layout->metrics));
}

fsk_result fsk_text_layout_create(const char *text, const fsk_text_style *style, fsk_text_layout **layout) {
    if (layout) *layout = NULL;
    if (!layout || !style || !style->font)
        return fski_text_report(style, __func__, (fski_outcome){FSK_ERROR_INVALID_ARGUMENT, "`layout` is NULL"});
    fsk_text_layout *made = fski_layout_allocate(style->font->fonts);
    if (!made) return fski_text_report(style, __func__, fski_outcome_of(false));
    made->fonts->references++;
    fski_outcome outcome = update(made, text, fski_string_length(text), style);
    if (outcome.result == FSK_OK) *layout = made;
    else fsk_text_layout_destroy(made);
    return fski_text_report(style, __func__, outcome);
}

fsk_result fsk_text_layout_update(fsk_text_layout *layout, const char *text, size_t length,
                                  const fsk_text_style *style) {
    fski_outcome outcome = update(layout, text, length, style);
    if (outcome.result == FSK_OK) return FSK_OK;
    clear(layout);
    return fsk_host_fail(&layout->fonts->host, outcome.result, "%s: %s", __func__, outcome.problem);
}

void fsk_text_layout_destroy(fsk_text_layout *layout) {
    if (!layout) return;
    fsk_fonts *fonts = layout->fonts;
    fsk_font_destroy(layout->font);
    fski_layout_free(layout);
    fski_fonts_release(fonts);
}
