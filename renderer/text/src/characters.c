/* From bytes to cells: decoding, grapheme clusters, directions and break opportunities. */
#include "layout.h"

#include <fribidi.h>
#include <linebreak.h>
#include <utf8proc.h>

enum {
    NEXT_LINE = 0x85,
    SOFT_HYPHEN = 0xAD,
    FIRST_COMBINING = 0x300,
    FIRST_RIGHT_TO_LEFT = 0x590,
    LINE_SEPARATOR = 0x2028,
    PARAGRAPH_SEPARATOR = 0x2029,
    IDEOGRAPHIC_SPACE = 0x3000,
    AN_IDEOGRAPH = 0x4E00,
    REPLACEMENT = 0xFFFD,
};

/* Takes one code point. As Unicode advises, the longest start of a sequence that could be valid is one error. */
static uint32_t decode(const uint8_t *text, size_t length, size_t *next) {
    uint32_t lead = text[(*next)++];
    if (lead < 0x80) return lead;
    if (lead < 0xC2 || lead > 0xF4) return REPLACEMENT;
    int more = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    uint32_t point = lead & (0x3Fu >> more);
    /* These rule out overlong forms, surrogates, and what lies past U+10FFFF. */
    uint32_t low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint32_t high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (; more > 0; more--, low = 0x80, high = 0xBF) {
        if (*next == length || text[*next] < low || text[*next] > high) return REPLACEMENT;
        point = point << 6 | (text[(*next)++] & 0x3Fu);
    }
    return point;
}

static fski_cell cell_for(uint32_t point, size_t offset, size_t first_point) {
    fski_cell cell = {.offset = (uint32_t)offset, .first_point = (uint32_t)first_point};
    if (point > ' ' && point < 0x7F) return cell;
    cell.newline = (point >= '\n' && point <= '\r') || point == NEXT_LINE || point == LINE_SEPARATOR ||
                   point == PARAGRAPH_SEPARATOR;
    cell.tab = point == '\t';
    cell.space = point == ' ' || point == IDEOGRAPHIC_SPACE || cell.tab;
    cell.soft_hyphen = point == SOFT_HYPHEN;
    cell.invisible = cell.newline || point < ' ' || (point >= 0x7F && point < 0xA0);
    return cell;
}

static bool starts_cell(uint32_t before, uint32_t point, utf8proc_int32_t *state) {
    if (before >= FIRST_COMBINING || point >= FIRST_COMBINING)
        return utf8proc_grapheme_break_stateful((utf8proc_int32_t)before, (utf8proc_int32_t)point, state);
    *state = 0;
    return before != '\r' || point != '\n';
}

/* Sets the levels of the cells from `first` up to `end`. */
static bool resolve_paragraph(fsk_text_layout *layout, fski_cell *first, const fski_cell *end) {
    size_t count = end->first_point - first->first_point;
    if (!FSKI_ARRAY_ROOM(&layout->fonts->host, layout->scratch, 3 * count)) return false;
    const FriBidiChar *points = layout->points.items + first->first_point;
    FriBidiCharType *types = layout->scratch.items;
    FriBidiBracketType *brackets = layout->scratch.items + count;
    FriBidiLevel *levels = (FriBidiLevel *)(layout->scratch.items + 2 * count);
    static const FriBidiParType directions[] = {FRIBIDI_PAR_ON, FRIBIDI_PAR_LTR, FRIBIDI_PAR_RTL};
    FriBidiParType direction = directions[layout->setting.shaping.direction];

    fribidi_get_bidi_types(points, (FriBidiStrIndex)count, types);
    fribidi_get_bracket_types(points, (FriBidiStrIndex)count, types, brackets);
    if (!fribidi_get_par_embedding_levels_ex(types, brackets, (FriBidiStrIndex)count, &direction, levels)) return false;
    for (fski_cell *cell = first; cell < end; cell++) {
        cell->level = (uint8_t)levels[cell->first_point - first->first_point];
        cell->in_rtl_paragraph = FRIBIDI_IS_RTL(direction) != 0;
    }
    return true;
}

static bool resolve_directions(fsk_text_layout *layout) {
    fski_cell *first = layout->cells.items, *end = first + layout->cells.count;
    for (fski_cell *cell = first; cell < end; cell++) {
        bool ends_paragraph = cell->newline && layout->points.items[cell->first_point] != LINE_SEPARATOR;
        if (!ends_paragraph && cell + 1 < end) continue;
        if (!resolve_paragraph(layout, first, cell + 1)) return false;
        first = cell + 1;
    }
    return true;
}

bool fski_find_characters(fsk_text_layout *layout) {
    const fsk_host *host = &layout->fonts->host;
    const uint8_t *text = (const uint8_t *)layout->text.items;
    size_t length = layout->text.count, point_count = 0, cell_count = 0;
    layout->points.count = layout->cells.count = 0;
    if (!FSKI_ARRAY_ROOM(host, layout->points, length + FSKI_EXTRA_POINTS) ||
        !FSKI_ARRAY_ROOM(host, layout->cells, length + FSKI_EXTRA_CELLS + 1))
        return false;

    bool right_to_left = layout->setting.shaping.direction == FSK_TEXT_RIGHT_TO_LEFT, mixed = right_to_left;
    utf8proc_int32_t state = 0;
    uint32_t before = 0;
    for (size_t next = 0; next < length;) {
        size_t offset = next;
        uint32_t point = decode(text, length, &next);
        if (offset == 0 || starts_cell(before, point, &state))
            layout->cells.items[cell_count++] = cell_for(point, offset, point_count);
        layout->points.items[point_count++] = before = point;
        if (point >= FIRST_RIGHT_TO_LEFT && !mixed) {
            FriBidiCharType type = fribidi_get_bidi_type(point);
            mixed = FRIBIDI_IS_RTL(type) || type == FRIBIDI_TYPE_AN;
        }
    }
    layout->cells.items[cell_count] = (fski_cell){(uint32_t)length, (uint32_t)point_count};
    layout->cells.items[cell_count].in_rtl_paragraph = right_to_left;
    layout->points.count = point_count;
    layout->cells.count = cell_count;
    return !mixed || resolve_directions(layout);
}

bool fski_find_breaks(fsk_text_layout *layout) {
    fski_cell *cells = layout->cells.items;
    size_t count = layout->cells.count;
    if (count == 0) return true;
    if (!FSKI_ARRAY_ROOM(&layout->fonts->host, layout->scratch, 2 * count)) return false;
    uint32_t *bases = layout->scratch.items;
    char *breaks = (char *)(bases + count);
    /* Emoji break as ideographs do. libunibreak 1.1 takes most for letters, and aborts on a flag. */
    for (size_t i = 0; i < count; i++) {
        uint32_t base = layout->points.items[cells[i].first_point];
        bases[i] = fski_is_emoji_by_default(base) ? AN_IDEOGRAPH : base;
    }
    /* It works without init_linebreak(), whose index is a global that threads would race to write. */
    set_linebreaks_utf32(bases, count, NULL, breaks);
    for (size_t i = 0; i < count; i++) cells[i].may_break = breaks[i] == LINEBREAK_ALLOWBREAK;
    return true;
}
