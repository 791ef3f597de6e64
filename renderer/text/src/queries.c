/* Asking a layout where things are. */
#include "layout.h"

#include "geometry/box.h"

fsk_text_metrics fsk_text_layout_get_metrics(const fsk_text_layout *layout) { return layout->metrics; }

/* A stretch of a line, in the caller's units. */
static fsk_rect stretch(const fsk_text_layout *layout, const fski_line *line, float x, float width) {
    float height = layout->setting.line_height, top = layout->top + height * (float)(line - layout->lines.items);
    return fski_rect_scaled((fsk_rect){x, top, width, height}, layout->size);
}

fsk_text_line fsk_text_layout_get_line(const fsk_text_layout *layout, int32_t index) {
    if (index < 0 || (size_t)index >= layout->lines.count) return (fsk_text_line){0};
    const fski_line *line = &layout->lines.items[index];
    fsk_rect box = stretch(layout, line, line->x, line->width);
    return (fsk_text_line){layout->cells.items[line->first].offset, layout->cells.items[line->end].offset, box,
                           box.y + layout->ascent * layout->size, line->right_to_left};
}

/* Spaces at the end of a line go the paragraph's way, whatever lies round them. */
static bool runs_backwards(const fski_line *line, const fski_cell *cells, uint32_t index) {
    return index >= line->hanging ? line->right_to_left : cells[index].level & 1;
}

fsk_text_hit fsk_text_layout_hit(const fsk_text_layout *layout, float x, float y) {
    if (layout->lines.count == 0) return (fsk_text_hit){0};
    x /= layout->size;
    float row = (y / layout->size - layout->top) / layout->setting.line_height;
    int32_t index = (int32_t)fski_clampf(row, 0, (float)(layout->lines.count - 1));
    const fski_line *line = &layout->lines.items[index];
    const fski_cell *cells = layout->cells.items;

    uint32_t nearest = line->end;
    for (uint32_t i = line->first; i < line->end; i++) {
        uint32_t cell = layout->order.items[i];
        if (cells[cell].width != 0 && (nearest == line->end || x >= cells[cell].x)) nearest = cell;
    }
    size_t start = cells[line->first].offset;
    if (nearest == line->end) return (fsk_text_hit){start, start, start, index};

    const fski_cell *cell = &cells[nearest];
    bool after = (x >= cell->x + cell->width / 2) != runs_backwards(line, cells, nearest);
    /* After the space at a wrap is the start of the next line, which is not where the click was. */
    if (line->wrapped && nearest + 1 == line->end && cell->space) after = false;
    bool inside = x >= cell->x && x < cell->x + cell->width && row >= 0 && row < (float)layout->lines.count;
    return (fsk_text_hit){cell->offset, cell[1].offset, cell[after].offset, index, inside};
}

/* The last line that starts at or before a byte. */
static const fski_line *line_at(const fsk_text_layout *layout, size_t offset) {
    const fski_line *line = layout->lines.items;
    for (size_t count = layout->lines.count; count > 1; count -= count / 2)
        if (layout->cells.items[line[count / 2].first].offset <= offset) line += count / 2;
    return line;
}

fsk_rect fsk_text_layout_get_caret(const fsk_text_layout *layout, size_t offset) {
    if (layout->lines.count == 0) return (fsk_rect){0};
    const fski_line *line = line_at(layout, offset);
    const fski_cell *cells = layout->cells.items;
    uint32_t index = line->first, end = line->end - (line->end > line->first && cells[line->end - 1].newline);
    if (end == line->first) return stretch(layout, line, line->x + (line->right_to_left ? line->width : 0), 0);

    while (index + 1 < end && cells[index + 1].offset <= offset) index++;
    bool after = offset >= cells[index + 1].offset, on_right = after != runs_backwards(line, cells, index);
    return stretch(layout, line, cells[index].x + (on_right ? cells[index].width : 0), 0);
}

size_t fsk_text_layout_get_selection(const fsk_text_layout *layout, size_t start, size_t end, fsk_rect *rects,
                                     size_t capacity) {
    if (layout->lines.count == 0 || start >= end) return 0;
    size_t count = 0;
    for (const fski_line *line = line_at(layout, start), *last = line_at(layout, end); line <= last; line++) {
        const fski_cell *leftmost = NULL; /* of the rectangle that is growing */
        for (uint32_t i = line->first; i < line->end; i++) {
            const fski_cell *cell = &layout->cells.items[layout->order.items[i]];
            if (cell->width == 0) continue;
            if (cell[1].offset <= start || cell->offset >= end) {
                leftmost = NULL;
                continue;
            }
            if (!leftmost) {
                leftmost = cell;
                count++;
            }
            if (count <= capacity)
                rects[count - 1] = stretch(layout, line, leftmost->x, cell->x + cell->width - leftmost->x);
        }
    }
    return count;
}
