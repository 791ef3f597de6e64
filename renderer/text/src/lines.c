/* From shaped cells to lines, and to glyphs in their places. */
#include "layout.h"

#include "geometry/box.h"

#include <math.h>

static const float TAB_STOP = 2; /* ems */

/* Text must fit the width that it was measured at, although that has been through a product and a quotient. */
static const float LEEWAY = 1 + 1e-5f;

/* ---- Breaking ---- */

/* Where the pen is after a cell. */
static float step(const fski_cell *cell, float pen) {
    return cell->tab ? (floorf(pen / TAB_STOP * LEEWAY) + 1) * TAB_STOP : pen + cell->advance;
}

static const fski_cell *extra_cell(const fsk_text_layout *layout, uint32_t which) {
    return &layout->cells.items[layout->cells.count + which];
}

/* The line that starts at `first`. Unless `by_words`, it takes all the characters that fit. */
static fski_line fit(const fsk_text_layout *layout, uint32_t first, float room, bool by_words) {
    const fski_cell *cells = layout->cells.items;
    uint32_t count = (uint32_t)layout->cells.count, last_break = first, last_boundary = first;
    fski_line line = {first, count, count, .right_to_left = cells[first].in_rtl_paragraph};
    float pen = 0;
    for (uint32_t i = first; i < count; i++) {
        const fski_cell *cell = &cells[i];
        if (cell->newline) {
            line.hanging = i;
            line.end = i + 1;
            break;
        }
        if (!cell->in_ligature) last_boundary = i;
        pen = step(cell, pen);
        if (pen > room && !cell->space && (last_boundary > first || !by_words)) {
            line.hanging = line.end = last_break > first ? last_break : last_boundary;
            line.wrapped = true;
            break;
        }
        if (by_words && cell->may_break && !cell[1].in_ligature &&
            (!cell->soft_hyphen || pen + extra_cell(layout, FSKI_HYPHEN_CELL)->advance <= room))
            last_break = i + 1;
    }
    if (line.wrapped && line.end == last_break && by_words && cells[line.end - 1].soft_hyphen)
        line.mark = FSKI_HYPHEN_CELL;
    /* Spaces take no room at a wrap, nor at any other end of a line if there is none for them. */
    while ((line.wrapped || pen > room) && line.hanging > first && cells[line.hanging - 1].space) line.hanging--;
    return line;
}

static fski_line fit_with_ellipsis(const fsk_text_layout *layout, uint32_t first, float room) {
    fski_line line = fit(layout, first, room - extra_cell(layout, FSKI_ELLIPSIS_CELL)->advance, false);
    while (line.hanging > first && layout->cells.items[line.hanging - 1].space) line.hanging--;
    line.end = line.hanging;
    line.mark = FSKI_ELLIPSIS_CELL;
    line.wrapped = false;
    return line;
}

static bool break_lines(fsk_text_layout *layout) {
    const fski_setting *setting = &layout->setting;
    float room = setting->width > 0 ? setting->width * LEEWAY : INFINITY;
    for (uint32_t first = 0;;) {
        if (!FSKI_ARRAY_ROOM(&layout->fonts->host, layout->lines, 1)) return false;
        fski_line *line = &layout->lines.items[layout->lines.count++];
        *line = fit(layout, first, room, true);
        bool more = line->end < layout->cells.count;
        if (layout->lines.count == (size_t)setting->max_lines) {
            if (more) *line = fit_with_ellipsis(layout, first, room);
            layout->block.truncated = more;
            return true;
        }
        /* A newline at the very end still starts a line, for the caret to stand on. */
        if (!more && (line->end == first || !layout->cells.items[line->end - 1].newline)) return true;
        first = line->end;
    }
}

/* ---- Placing ---- */

static void reverse(uint32_t *first, uint32_t *end) {
    for (; first < --end; first++) {
        uint32_t kept = *first;
        *first = *end;
        *end = kept;
    }
}

/* Rules L1 and L2 of Unicode's bidirectional algorithm: from the deepest level up, each stretch is turned round. */
static void put_in_visual_order(fsk_text_layout *layout, const fski_line *line) {
    const fski_cell *cells = layout->cells.items;
    uint32_t *order = layout->order.items, end = line->end;
    uint8_t deepest = 0;
    for (uint32_t i = line->first; i < line->end; i++) {
        order[i] = i;
        if (cells[i].level > deepest) deepest = cells[i].level;
    }
    while (end > line->first && (cells[end - 1].space || cells[end - 1].newline)) end--;
    for (int level = deepest; level > line->right_to_left; level--) {
        for (uint32_t i = line->first; i < end; i++) {
            uint32_t start = i;
            while (i < end && cells[order[i]].level >= level) i++;
            if (i > start) reverse(order + start, order + i);
        }
    }
    if (line->right_to_left && line->end > line->first) reverse(order + line->first, order + line->end);
}

/* How much of the spare room goes on the line's left. */
static float share_on_left(const fski_setting *setting, const fski_line *line) {
    bool starts_right = setting->width > 0 ? line->right_to_left : setting->shaping.direction == FSK_TEXT_RIGHT_TO_LEFT;
    switch (setting->align) {
    case FSK_TEXT_ALIGN_LEFT: return 0;
    case FSK_TEXT_ALIGN_CENTER: return 0.5f;
    case FSK_TEXT_ALIGN_RIGHT: return 1;
    case FSK_TEXT_ALIGN_END: return starts_right ? 0 : 1;
    default: return starts_right ? 1 : 0;
    }
}

/* Sets the widths of the line and its cells, and returns that of the cells which hang. */
static float set_widths(fsk_text_layout *layout, fski_line *line) {
    fski_cell *cells = layout->cells.items;
    float pen = 0, hanging = 0;
    int32_t spaces = 0;
    for (uint32_t i = line->first; i < line->hanging; i++) {
        float next = step(&cells[i], pen);
        cells[i].width = cells[i].tab ? next - pen : cells[i].advance;
        spaces += cells[i].space;
        pen = next;
    }
    for (uint32_t i = line->hanging; i < line->end; i++) hanging += cells[i].width = cells[i].advance;
    line->width = pen + (line->mark ? extra_cell(layout, line->mark)->advance : 0);

    float spare = layout->setting.width - line->width;
    if (layout->setting.align == FSK_TEXT_ALIGN_JUSTIFY && line->wrapped && spaces > 0 && spare > 0) {
        for (uint32_t i = line->first; i < line->hanging; i++)
            if (cells[i].space) cells[i].width += spare / (float)spaces;
        line->width = layout->setting.width;
    }
    return hanging;
}

/* There is room for the glyphs. */
static void place_cell(fsk_text_layout *layout, const fski_cell *cell, float x, float y, fsk_glyph_row *row) {
    for (uint32_t i = 0; i < cell->glyph_count; i++) {
        fsk_glyph glyph = layout->shaped.items[cell->first_glyph + i];
        const fski_face *face = fski_face_of(&glyph);
        glyph.x += x;
        glyph.y += y;
        row->top = fski_minf(glyph.y - glyph.face->reach, row->top);
        row->bottom = fski_maxf(glyph.y + glyph.face->reach, row->bottom);
        if ((face->has_layers || face->has_pictures) && fski_face_is_colored(face, glyph.id))
            layout->colored.items[layout->colored.count++] = glyph;
        else layout->plain.items[layout->plain.count++] = glyph;
    }
}

static bool place_line(fsk_text_layout *layout, fski_line *line, float baseline) {
    const fsk_host *host = &layout->fonts->host;
    const fski_cell *mark = line->mark ? extra_cell(layout, line->mark) : &(fski_cell){0};
    size_t glyph_count = mark->glyph_count;
    for (uint32_t i = line->first; i < line->end; i++) glyph_count += layout->cells.items[i].glyph_count;
    if (!FSKI_ARRAY_ROOM(host, layout->plain, glyph_count) || !FSKI_ARRAY_ROOM(host, layout->colored, glyph_count))
        return false;

    float hanging = set_widths(layout, line);
    line->x = (layout->setting.width - line->width) * share_on_left(&layout->setting, line);
    put_in_visual_order(layout, line);

    fsk_glyph_row row = {.top = baseline, .bottom = baseline};
    place_cell(layout, mark, line->x + (line->right_to_left ? 0 : line->width - mark->advance), baseline, &row);
    double pen = line->x + (line->right_to_left ? mark->advance - hanging : 0);
    for (uint32_t i = line->first; i < line->end; i++) {
        fski_cell *cell = &layout->cells.items[layout->order.items[i]];
        cell->x = (float)pen;
        place_cell(layout, cell, cell->x, baseline, &row);
        pen += cell->width;
    }
    row.end = layout->plain.count;
    layout->rows.items[layout->rows.count++] = row;
    return true;
}

static float top_of_text(const fsk_text_layout *layout, float height) {
    switch (layout->setting.baseline) {
    case FSK_TEXT_BASELINE_TOP: return 0;
    case FSK_TEXT_BASELINE_MIDDLE: return -height / 2;
    case FSK_TEXT_BASELINE_BOTTOM: return -height;
    case FSK_TEXT_BASELINE_HANGING: return -layout->ascent - layout->font->face->hanging;
    case FSK_TEXT_BASELINE_IDEOGRAPHIC: return -layout->ascent - layout->font->face->ideographic;
    default: return -layout->ascent;
    }
}

bool fski_make_lines(fsk_text_layout *layout) {
    const fsk_host *host = &layout->fonts->host;
    layout->plain.count = layout->colored.count = layout->rows.count = 0;
    if (!break_lines(layout) || !FSKI_ARRAY_ROOM(host, layout->order, layout->cells.count) ||
        !FSKI_ARRAY_ROOM(host, layout->rows, layout->lines.count))
        return false;

    /* As in CSS, what the line height adds goes half above and half below. */
    const fsk_font_info *info = &layout->font->face->info;
    float line_height = layout->setting.line_height, height = line_height * (float)layout->lines.count;
    float left = INFINITY, right = -INFINITY;
    layout->ascent = (line_height + info->ascent - info->descent) / 2;
    layout->top = top_of_text(layout, height);
    for (size_t i = 0; i < layout->lines.count; i++) {
        fski_line *line = &layout->lines.items[i];
        if (!place_line(layout, line, layout->top + layout->ascent + line_height * (float)i)) return false;
        left = fski_minf(line->x, left);
        right = fski_maxf(line->x + line->width, right);
    }

    layout->block = (fski_block){
        .plain = layout->plain.items,
        .colored = layout->colored.items,
        .rows = layout->rows.items,
        .plain_count = (uint32_t)layout->plain.count,
        .colored_count = (uint32_t)layout->colored.count,
        .row_count = layout->rows.count > 1 ? (uint32_t)layout->rows.count : 0,
        .line_count = (int32_t)layout->lines.count,
        .box = {left, layout->top, right - left, height},
        .truncated = layout->block.truncated,
    };
    return true;
}
