/* Shaping: cells are cut into runs of one face, script and direction, and HarfBuzz gives each run its glyphs. */
#include "layout.h"

enum { ELLIPSIS = 0x2026 };

/* Shaping sees this many code points either side of a run, so that letters join across a change of font. */
enum { CONTEXT = 5 };

typedef struct run {
    fski_cell *first, *end;
    fski_face *face;
    hb_script_t script;
} run;

static void turn_off(fski_shaper *shaper, const char *tag) {
    shaper->features[shaper->feature_count++] =
        (hb_feature_t){HB_TAG(tag[0], tag[1], tag[2], tag[3]), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
}

bool fski_shaper_init(fski_shaper *shaper, fsk_text_layout *layout, const fsk_text_style *style) {
    shaper->layout = layout;
    shaper->language = style->language && *style->language ? style->language : NULL;
    shaper->feature_count = 0;
    if (style->no_kerning) turn_off(shaper, "kern");
    if (style->no_ligatures || style->letter_spacing != 0) {
        turn_off(shaper, "liga");
        turn_off(shaper, "clig");
    }
    const char *list = style->features ? style->features : "";
    for (int count = 0; *(list += strspn(list, ", ")); count++) {
        size_t length = strcspn(list, ",");
        if (count == FSKI_MAX_FEATURES || length > INT16_MAX ||
            !hb_feature_from_string(list, (int)length, &shaper->features[shaper->feature_count++]))
            return false;
        list += length;
    }
    return true;
}

/* Letter spacing would pull these scripts' words apart. */
static bool is_joined(hb_script_t script) {
    return script == HB_SCRIPT_ARABIC || script == HB_SCRIPT_SYRIAC || script == HB_SCRIPT_MONGOLIAN ||
           script == HB_SCRIPT_NKO || script == HB_SCRIPT_MANDAIC || script == HB_SCRIPT_PHAGS_PA ||
           script == HB_SCRIPT_HANIFI_ROHINGYA || script == HB_SCRIPT_ADLAM;
}

static bool call_harfbuzz(const fski_shaper *shaper, const run *r) {
    const fsk_text_layout *layout = shaper->layout;
    hb_buffer_t *buffer = layout->fonts->buffer;
    hb_segment_properties_t properties = {r->first->level & 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR, r->script,
                                          shaper->language ? hb_language_from_string(shaper->language, -1) : NULL};
    uint32_t start = r->first->first_point, end = r->end->first_point;
    uint32_t before = start < CONTEXT ? start : CONTEXT;
    uint32_t after = end < layout->points.count ? (uint32_t)layout->points.count - end : 0;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_segment_properties(buffer, &properties);
    hb_buffer_add_codepoints(buffer, layout->points.items + start - before, (int)(before + end - start + after), before,
                             (int)(end - start));

    /* Each glyph is to name its cell. */
    unsigned count;
    hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    for (uint32_t i = 0, cell = 0; i < count; i++) {
        cell += start + i == r->first[cell + 1].first_point;
        infos[i].cluster = cell;
    }
    hb_shape(r->face->shaper, buffer, shaper->features, shaper->feature_count);
    return hb_buffer_allocation_successful(buffer);
}

static bool shape_run(const fski_shaper *shaper, const run *r) {
    fsk_text_layout *layout = shaper->layout;
    if (r->first == r->end || !r->face) return true;
    if (!call_harfbuzz(shaper, r)) return false;
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(layout->fonts->buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(layout->fonts->buffer, NULL);
    if (!FSKI_ARRAY_ROOM(&layout->fonts->host, layout->shaped, count)) return false;

    bool backwards = r->first->level & 1;
    float unit = r->face->unit, spacing = is_joined(r->script) ? 0 : layout->setting.shaping.letter_spacing;
    uint32_t cell_count = (uint32_t)(r->end - r->first), previous = cell_count;
    for (unsigned i = 0; i < count;) {
        uint32_t cluster = infos[i].cluster, first_glyph = (uint32_t)layout->shaped.count;
        bool blank = r->first[cluster].space && r->first[cluster + 1].first_point == r->first[cluster].first_point + 1;
        float pen = 0;
        unsigned start = i;
        for (; i < count && infos[i].cluster == cluster; i++) {
            const hb_glyph_position_t *p = &positions[i];
            float rise = (float)p->y_offset * unit;
            layout->shaped.items[layout->shaped.count++] = (fsk_glyph){
                &r->face->glyphs, infos[i].codepoint, pen + (float)p->x_offset * unit + rise * r->face->slant, -rise};
            if (p->x_advance) pen += ((float)p->x_advance + (float)r->face->thickening) * unit;
        }
        if (pen != 0) pen += spacing;

        /* The cluster's cells reach to the next cluster in the text. */
        uint32_t end = backwards ? previous : i < count ? infos[i].cluster : cell_count;
        if (end <= cluster) end = cluster + 1;
        if (blank && i == start + 1 && end == cluster + 1) layout->shaped.count--;
        for (uint32_t cell = cluster; cell < end; cell++) {
            r->first[cell].advance = pen / (float)(end - cluster);
            r->first[cell].in_ligature = cell > cluster;
        }
        fski_cell *leftmost = &r->first[backwards ? end - 1 : cluster];
        leftmost->first_glyph = first_glyph;
        leftmost->glyph_count = (uint32_t)layout->shaped.count - first_glyph;
        previous = cluster;
    }
    return true;
}

/* Digits, spaces and punctuation give HB_SCRIPT_COMMON, and go with the letters round them. */
static hb_script_t script_of(uint32_t point) {
    if (point < 0x80) return (point | 0x20) - 'a' < 26 ? HB_SCRIPT_LATIN : HB_SCRIPT_COMMON;
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), point);
    if (script == HB_SCRIPT_KATAKANA) return HB_SCRIPT_HIRAGANA; /* OpenType has one script for both */
    return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

static bool shape_cells(const fski_shaper *shaper, fski_cell *first, const fski_cell *end) {
    const fsk_text_layout *layout = shaper->layout;
    run r = {first, first};
    for (; r.end < end; r.end++) {
        fski_cell *cell = r.end;
        fski_grapheme grapheme = {layout->points.items + cell->first_point, cell[1].first_point - cell->first_point,
                                  shaper->language};
        fski_face *face = cell->invisible ? NULL : fski_font_choose_face(layout->font, grapheme);
        if (!face && !cell->invisible) return false;
        hb_script_t script = script_of(grapheme.points[0]);
        bool same_script = script == r.script || script == HB_SCRIPT_COMMON || r.script == HB_SCRIPT_COMMON;
        if (face != r.face || cell->level != r.first->level || !same_script) {
            if (!shape_run(shaper, &r)) return false;
            r = (run){cell, cell, face, script};
        }
        if (script != HB_SCRIPT_COMMON) r.script = script;
    }
    return shape_run(shaper, &r);
}

bool fski_shape_text(const fski_shaper *shaper) {
    fsk_text_layout *layout = shaper->layout;
    layout->shaped.count = 0;
    return shape_cells(shaper, layout->cells.items, layout->cells.items + layout->cells.count);
}

bool fski_shape_marks(const fski_shaper *shaper) {
    fsk_text_layout *layout = shaper->layout;
    fski_cell *end = layout->cells.items + layout->cells.count;
    uint32_t *points = layout->points.items, next = end->first_point;
    hb_codepoint_t glyph;
    bool has_ellipsis = hb_font_get_nominal_glyph(layout->font->face->shaper, ELLIPSIS, &glyph);

    end[FSKI_ELLIPSIS_CELL] = (fski_cell){.first_point = next};
    for (int i = 0; i < (has_ellipsis ? 1 : 3); i++) points[next++] = has_ellipsis ? ELLIPSIS : '.';
    end[FSKI_HYPHEN_CELL] = (fski_cell){.first_point = next};
    points[next++] = '-';
    end[FSKI_EXTRA_CELLS] = (fski_cell){.first_point = next};
    return shape_cells(shaper, end + FSKI_ELLIPSIS_CELL, end + FSKI_HYPHEN_CELL) &&
           shape_cells(shaper, end + FSKI_HYPHEN_CELL, end + FSKI_EXTRA_CELLS);
}
