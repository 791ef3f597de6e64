/*
 * Settles the pixels that an outline passes through more than once, by finding the true winding at 16 x 16 points
 * in each. Only contested pixels have a grid: an edge that passes between two of them steps the winding at the left
 * side of the next.
 */
#include "geometry/rasterizer.h"

#include "geometry/lanes.h"

#include <string.h>

enum { SAMPLE_SPACING = FSKI_PIXEL / FSKI_SUBSAMPLES };

/* Rows of samples are staggered, so that an upright edge is placed to 1/256 of a pixel. */
static int32_t stagger(int32_t sample_row) {
    return (sample_row * 7 % FSKI_SUBSAMPLES * 2 + 1) * (SAMPLE_SPACING / FSKI_SUBSAMPLES / 2);
}

/* The first row of samples at or below `y`, which counts from the pixel's top. */
static int32_t sample_row_from(int32_t y) {
    return (fski_min(fski_max(y, 0), FSKI_PIXEL) + SAMPLE_SPACING / 2 - 1) / SAMPLE_SPACING;
}

/* Moves a row's contested pixels from their bits into `columns`, ends them with a sentinel, and counts them. */
static size_t take_columns(fski_rasterizer *r, const fski_slab *slab, int32_t row, int32_t *columns) {
    uint64_t *words = r->contested.items + row * fski_slab_row_words(slab);
    size_t count = 0;
    for (int32_t i = 0; i < fski_slab_row_words(slab); i++) {
        for (; words[i]; words[i] &= words[i] - 1) {
            columns[count] = i * 64 + __builtin_ctzll(words[i]);
            count += columns[count] < slab->width;
        }
    }
    columns[count] = INT32_MAX;
    return count;
}

static size_t first_column_from(const int32_t *columns, size_t count, int32_t column) {
    size_t first = 0;
    for (count++; count > 1; count -= count / 2) first += columns[first + count / 2 - 1] < column ? count / 2 : 0;
    return first;
}

/* Adds an edge's steps along each row of samples, in the row of pixels that starts at `top`. */
static FSKI_INLINE void add_steps(const fski_edge *edge, int32_t top, const int32_t *columns, size_t count,
                                  fski_sample_grid *grids) {
    int32_t first = sample_row_from(edge->y0 - top), end = sample_row_from(edge->y1 - top);
    if (first >= end) return;
    /* Most edges pass no contested pixel, and step all their rows at the left side of the next. */
    size_t next = first_column_from(columns, count, fski_min(edge->x0, edge->x1) >> FSKI_PIXEL_BITS);
    if (columns[next] > fski_max(edge->x0, edge->x1) >> FSKI_PIXEL_BITS) {
        uint16_t *steps = grids[next].steps[0], winding = (uint16_t)edge->winding;
        FSKI_FOR_LANES(row, FSKI_SUBSAMPLES)
        steps[row] = (uint16_t)(steps[row] + (row >= first && row < end ? winding : 0));
        return;
    }
    double slope = (double)(edge->x1 - edge->x0) / (edge->y1 - edge->y0), step = slope * SAMPLE_SPACING;
    int32_t first_y = top + first * SAMPLE_SPACING + SAMPLE_SPACING / 2;
    double x = edge->x0 + slope * (first_y - edge->y0);

    size_t grid = first_column_from(columns, count, (int32_t)x >> FSKI_PIXEL_BITS);
    for (int32_t row = first; row < end; row++) {
        int32_t sample = ((int32_t)(x + step * (row - first)) + SAMPLE_SPACING - stagger(row)) / SAMPLE_SPACING;
        int32_t column = sample / FSKI_SUBSAMPLES;
        while (columns[grid] < column) grid++;
        while (grid > 0 && columns[grid - 1] >= column) grid--;
        uint16_t *stepped = &grids[grid].steps[columns[grid] == column ? sample % FSKI_SUBSAMPLES : 0][row];
        *stepped = (uint16_t)(*stepped + edge->winding);
    }
}

/* Carries `windings` across one pixel. Returns its coverage, or -1 if the mean winding gives that more exactly. */
static FSKI_INLINE int32_t sample_pixel(const fski_sample_grid *grid, int16_t *restrict windings, fsk_fill_rule rule) {
    int16_t inside_bits = rule == FSK_FILL_EVEN_ODD ? 1 : -1;
    int16_t lowest[FSKI_SUBSAMPLES], highest[FSKI_SUBSAMPLES], inside[FSKI_SUBSAMPLES];
    for (int row = 0; row < FSKI_SUBSAMPLES; row++) {
        lowest[row] = INT16_MAX;
        highest[row] = INT16_MIN;
        inside[row] = 0;
    }
    for (int column = 0; column < FSKI_SUBSAMPLES; column++) {
        FSKI_FOR_LANES(row, FSKI_SUBSAMPLES) {
            int16_t winding = windings[row] = (int16_t)(windings[row] + grid->steps[column][row]);
            lowest[row] = (int16_t)(winding < lowest[row] ? winding : lowest[row]);
            highest[row] = (int16_t)(winding > highest[row] ? winding : highest[row]);
            inside[row] = (int16_t)(inside[row] + ((winding & inside_bits) != 0));
        }
    }
    int32_t low = INT16_MAX, high = INT16_MIN, count = 0;
    FSKI_FOR_LANES(row, FSKI_SUBSAMPLES) {
        low = fski_min(low, lowest[row]);
        high = fski_max(high, highest[row]);
        count += inside[row];
    }
    /* A seam too near the pixel's side for any sample to fall beyond it must still not show. */
    if (count == FSKI_SUBSAMPLES * FSKI_SUBSAMPLES) return 255;
    return high - low > 1 ? count : -1;
}

static bool reaches(const fski_edge *edge, int32_t top, int32_t bottom) {
    return (edge->y1 > top) & (edge->y0 < bottom);
}

/* `edges` has the band's edges, and room for as many again. */
static FSKI_INLINE bool settle_row(fski_rasterizer *r, const fski_slab *slab, int32_t row, uint32_t *edges,
                                   size_t edge_count, fsk_fill_rule rule) {
    int32_t *columns = r->contested_columns.items, top = (slab->top + row) * FSKI_PIXEL;
    size_t count = take_columns(r, slab, row, columns);
    if (count == 0) return true;
    /* One more grid takes the steps that are right of every contested pixel. */
    if (!FSKI_ARRAY_ROOM(r->host, r->grids, count + 1)) return false;
    memset(r->grids.items, 0, count * sizeof *r->grids.items);

    const fski_edge *list = r->edges.list.items;
    int32_t right = (columns[count - 1] + 1) * FSKI_PIXEL;
    uint32_t *found = edges + edge_count, *end = found;
    for (size_t i = 0; i < edge_count; i++) {
        const fski_edge *edge = &list[ *end = edges[i]];
        end += (int)reaches(edge, top, top + FSKI_PIXEL) & (fski_min(edge->x0, edge->x1) < right);
    }
    for (; found < end; found++) add_steps(&list[*found], top, columns, count, r->grids.items);

    int16_t windings[FSKI_SUBSAMPLES] = {0};
    for (size_t i = 0; i < count; i++) {
        int32_t coverage = sample_pixel(&r->grids.items[i], windings, rule);
        if (coverage < 0) continue;
        r->visits.items[columns[i] * slab->height + row] = (uint32_t)coverage + 1;
        r->marks.items[row / FSKI_BAND * fski_slab_columns(slab) + columns[i]] = FSKI_COLUMN_SETTLED;
    }
    return true;
}

static bool settle_band(fski_rasterizer *r, const fski_slab *slab, int32_t band, fsk_fill_rule rule) {
    uint32_t rows = slab->contested_rows[band], *edges = r->band_edges.items;
    int32_t first_row = band * FSKI_BAND, top = slab->top + first_row;
    int32_t from = (top + __builtin_ctz(rows)) * FSKI_PIXEL, to = (top + 32 - __builtin_clz(rows)) * FSKI_PIXEL;
    size_t count = 0;
    for (uint32_t i = slab->first_edge; i != FSKI_NO_EDGE; i = r->edges.list.items[i].next) {
        edges[count] = i;
        count += reaches(&r->edges.list.items[i], from, to);
    }
    for (; rows; rows &= rows - 1)
        if (!settle_row(r, slab, first_row + __builtin_ctz(rows), edges, count, rule)) return false;
    return true;
}

FSKI_WIDEST(settle_band, (fski_rasterizer * r, const fski_slab *slab, int32_t band, fsk_fill_rule rule),
            (r, slab, band, rule))

bool fski_settle_contested(fski_rasterizer *rasterizer, const fski_slab *slab, int32_t band, fsk_fill_rule rule) {
    fski_rasterizer *r = rasterizer;
    return FSKI_ARRAY_ROOM(r->host, r->contested_columns, (size_t)fski_slab_columns(slab)) &&
           FSKI_ARRAY_ROOM(r->host, r->band_edges, 2 * r->edges.list.count) && settle_band_widest(r, slab, band, rule);
}
