/* Lays out the runs of a <text>, and makes a text node of each. */
#include "text_runs.h"

#include <frisket/scene_text.h>

#include <math.h>

enum { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END };

/* ---- Fonts ---- */

static fsk_fonts *fonts_of(svg_loader *loader) {
    if (loader->options.fonts) return loader->options.fonts;
    if (!loader->own_fonts)
        fski_svg_check(loader, fsk_fonts_create(&(fsk_fonts_desc){.host = *loader->host}, &loader->own_fonts));
    return loader->own_fonts;
}

static fsk_font *find_font(const svg_item *item) {
    svg_loader *loader = item->loader;
    const svg_font *wanted = &item->style.font;
    /* Three bytes that are never zero stand for the weight and the slant. */
    enum { FAMILY_AT = 3, LONGEST_FAMILY = 480 };
    int weight = (int)wanted->weight;
    char key[FAMILY_AT + LONGEST_FAMILY + 1];
    memcpy(key, (char[]){(char)(1 + weight / 100), (char)(1 + weight % 100), (char)(1 + wanted->slanted), 0},
           FAMILY_AT + 1);
    strncat(key, wanted->family ? wanted->family : "serif", LONGEST_FAMILY);
    fsk_font *font = fski_svg_map_get(&loader->fonts, svg_span_of(key));
    if (font || !fski_svg_spend(loader, SVG_LIMIT_FONTS, 1, item->element->line)) return font;

    const char *kept = fski_svg_copy_text(loader, svg_span_of(key));
    void **place = kept ? fski_svg_map_place(loader, &loader->fonts, svg_span_of(kept)) : NULL;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers. */
    fsk_fonts *fonts = place && SVG_ROOM(loader, loader->held_fonts, 1) ? fonts_of(loader) : NULL;
    fsk_font_desc desc = {.family = key + FAMILY_AT, .weight = weight, .italic = wanted->slanted};
    if (!fonts || !fski_svg_check(loader, fsk_font_create(fonts, &desc, &font))) return NULL;
    loader->held_fonts.items[loader->held_fonts.count++] = font;
    return *place = font;
}

void fski_svg_release_fonts(svg_loader *loader) {
    for (size_t i = 0; i < loader->held_fonts.count; i++) fsk_font_destroy(loader->held_fonts.items[i]);
    fsk_fonts_destroy(loader->own_fonts);
}

/* ---- Layout ---- */

static float spacing(const svg_style *style, svg_length length) {
    return length.value * (length.relative ? style->font.size : 1);
}

static fsk_text_style text_style_of(const svg_text_run *run) {
    static const fsk_text_align ALIGNS[] = {FSK_TEXT_ALIGN_LEFT, FSK_TEXT_ALIGN_CENTER, FSK_TEXT_ALIGN_RIGHT};
    const svg_style *style = &run->span->item.style;
    return (fsk_text_style){.font = run->font,
                            .size = style->font.size,
                            .align = ALIGNS[run->anchor],
                            .letter_spacing = spacing(style, style->letter_spacing),
                            .no_kerning = style->no_kerning,
                            .direction = style->right_to_left ? FSK_TEXT_RIGHT_TO_LEFT : FSK_TEXT_LEFT_TO_RIGHT};
}

/* How far below the present position the alphabetic baseline is, in ems. */
static float baseline_drop(svg_baseline baseline, const fsk_font_info *font) {
    switch (baseline) {
    case SVG_BASELINE_MIDDLE: return font->x_height / 2;
    case SVG_BASELINE_CENTRAL: return (font->ascent - font->descent) / 2;
    case SVG_BASELINE_HANGING: return 0.8f * font->ascent;
    case SVG_BASELINE_MATHEMATICAL: return font->ascent / 2;
    case SVG_BASELINE_TOP: return font->ascent;
    case SVG_BASELINE_BOTTOM: return -font->descent;
    default: return 0;
    }
}

static void start_run(svg_text_run *run, fsk_point *pen) {
    const svg_item *item = &run->span->item;
    const svg_style *style = &item->style;
    pen->x = (isnan(run->given[SVG_RUN_X]) ? pen->x : run->given[SVG_RUN_X]) + run->given[SVG_RUN_DX];
    pen->y = (isnan(run->given[SVG_RUN_Y]) ? pen->y : run->given[SVG_RUN_Y]) + run->given[SVG_RUN_DY];
    run->at = *pen;
    run->font = style->font.size > 0 && svg_ok(item->loader) ? find_font(item) : NULL;
    if (run->font)
        run->at.y += style->font.size * baseline_drop((svg_baseline)style->baseline, fsk_font_get_info(run->font)) -
                     run->span->shift;
}

static void place_run(svg_text_run *run, fsk_point *pen, bool right_to_left) {
    const svg_item *item = &run->span->item;
    const svg_style *style = &item->style;
    start_run(run, pen);
    fsk_text_style text_style = text_style_of(run);
    fsk_text_metrics metrics;
    if (!run->font || !fski_svg_check(item->loader, fsk_text_measure(run->text.items, &text_style, &metrics))) return;

    run->advance = metrics.box.width;
    run->ink = metrics.ink;
    if (run->text.items[run->text.count - 1] == ' ') run->advance += spacing(style, style->word_spacing);
    pen->x += right_to_left ? -run->advance : run->advance;
    if (right_to_left) run->at.x = pen->x;
}

/* A chunk goes from one absolute position to the next, and is anchored as a whole. */
static void anchor_chunk(svg_text_run *runs, size_t count, bool right_to_left) {
    float left = INFINITY, right = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        left = fminf(left, runs[i].at.x);
        right = fmaxf(right, runs[i].at.x + runs[i].advance);
    }
    int anchor = runs->span->item.style.anchor;
    float origin = runs->at.x + (right_to_left ? runs->advance : 0);
    float held = anchor == ANCHOR_MIDDLE ? (left + right) / 2 : (anchor == ANCHOR_END) != right_to_left ? right : left;
    for (size_t i = 0; anchor != ANCHOR_START && i < count; i++) runs[i].at.x += origin - held;
}

static void lay_out(svg_item *text, svg_text_runs runs) {
    bool right_to_left = text->style.right_to_left;
    fsk_point pen = {0};
    for (size_t start = 0, end = 1; end <= runs.count; end++) {
        place_run(&runs.items[end - 1], &pen, right_to_left);
        if (end < runs.count && isnan(runs.items[end].given[SVG_RUN_X]) && isnan(runs.items[end].given[SVG_RUN_Y]))
            continue;
        anchor_chunk(runs.items + start, end - start, right_to_left);
        start = end;
    }
}

static fsk_matrix turn_of(const svg_text_run *run) {
    fsk_matrix turn = fski_svg_rotation(fmodf(run->given[SVG_RUN_ROTATE], 360) * (FSK_PI / 180));
    fsk_point moved = fsk_matrix_apply(turn, run->at);
    turn.e = run->at.x - moved.x;
    turn.f = run->at.y - moved.y;
    return turn;
}

/* The band across a run from `top` to `bottom`, in ems down from its baseline. */
static fsk_rect band(const svg_text_run *run, float top, float bottom) {
    float size = run->span->item.style.font.size;
    return (fsk_rect){run->at.x, run->at.y + top * size, run->advance, (bottom - top) * size};
}

/* ---- Nodes ---- */

/* Paints are measured in the box of the whole text, and do not turn with a character. */
static fsk_node *add_painted(const svg_item *text, const svg_text_span *painter, const svg_text_run *run,
                             fsk_shape shape) {
    svg_item item = painter->item;
    item.bounds = text->bounds;
    svg_paints paints;
    fski_svg_resolve_paints(&item, &paints);
    paints.style.fill_rule = FSK_FILL_NONZERO;
    paints.style.crisp_edges = false;
    fsk_matrix turn = turn_of(run), back = turn;
    fsk_matrix_invert(turn, &back);
    svg_brush *parts[] = {&paints.fill, &paints.stroke};
    for (int i = 0; i < 2; i++) {
        const fsk_brush *brush = i ? &paints.style.stroke : &paints.style.fill;
        if (brush->gradient) parts[i]->gradient.transform = fsk_matrix_multiply(back, brush->gradient->transform);
        if (brush->pattern) parts[i]->pattern.transform = fsk_matrix_multiply(back, brush->pattern->transform);
    }
    fsk_node_desc desc = {text->node ? text->node : text->parent, shape, paints.style, turn,
                          .hidden = run->span->item.style.hidden};
    fsk_node *node = fski_svg_add_node(text->loader, &desc);
    if (node && run->span->opacity < 1) fsk_node_set_opacity(node, run->span->opacity);
    return node;
}

static void add_line(const svg_item *text, const svg_text_run *run, int which) {
    const fsk_font_info *font = fsk_font_get_info(run->font);
    const float tops[] = {font->underline_offset, -font->ascent, -(font->x_height + font->underline_thickness) / 2};
    fsk_rect rect = band(run, tops[which], tops[which] + font->underline_thickness);
    if (run->span->decorators[which]) add_painted(text, run->span->decorators[which], run, fsk_shape_rect(rect, 0));
}

static fsk_node *add_run(const svg_item *text, const svg_text_run *run) {
    if (!run->font) return NULL;
    fsk_text_style style = text_style_of(run);
    add_line(text, run, 0);
    add_line(text, run, 1);
    fsk_node *node = add_painted(text, run->span, run, fsk_shape_text(run->text.items, run->at.x, run->at.y, &style));
    add_line(text, run, 2);
    return node;
}

static bool is_plain(const svg_text_run *run) {
    const svg_text_span *span = run->span;
    return !span->decorators[0] && !span->decorators[1] && !span->decorators[2] && span->opacity == 1 &&
           run->given[SVG_RUN_ROTATE] == 0;
}

/* Its node lays it out in any case, and can anchor it too, so a run that is alone is seldom shaped twice. */
static bool needs_measuring(const svg_item *text, const svg_text_run *run) {
    const svg_item *own = &run->span->item;
    return svg_needs_bounds(text) || svg_needs_bounds(own) || text->style.right_to_left ||
           own->style.word_spacing.value != 0;
}

void fski_svg_build_text(svg_item *item) {
    svg_text_span span;
    svg_text_runs runs = fski_svg_find_runs(item, &span);
    /* Plain text is one node, so that a program can find it by its id and change it. */
    bool plain = runs.count == 1 && is_plain(runs.items);
    if (plain && !needs_measuring(item, runs.items)) {
        start_run(runs.items, &(fsk_point){0});
        runs.items->anchor = runs.items->span->item.style.anchor;
        item->node = add_run(item, runs.items);
        return;
    }
    lay_out(item, runs);
    if (!runs.count || !svg_ok(item->loader)) return;
    for (const svg_text_run *run = runs.items; run < runs.items + runs.count; run++) {
        if (!run->font) continue;
        const fsk_font_info *font = fsk_font_get_info(run->font);
        fski_svg_add_bounds(item, svg_bounds_of(band(run, -font->ascent, font->descent)), turn_of(run));
        /* Italics overhang their cells, and a filter or mask would cut that off. */
        fsk_rect ink = {run->at.x + run->ink.x, run->at.y + run->ink.y, run->ink.width, run->ink.height};
        fski_svg_add_bounds(item, svg_bounds_of(ink), turn_of(run));
    }

    if (plain) {
        item->node = add_run(item, runs.items);
        return;
    }
    item->node = fski_svg_add_group(item->loader, item->parent, fsk_matrix_identity());
    for (size_t i = 0; i < runs.count; i++) {
        const svg_item *own = &runs.items[i].span->item;
        fsk_node *node = add_run(item, &runs.items[i]);
        if (node && own->element != item->element && own->element->id && !own->copy && svg_ok(item->loader))
            fski_svg_check(item->loader, fsk_node_set_id(node, own->element->id));
    }
}
