/* From a slab's cells to its coverage. rasterizer.h says how. */
#ifndef FRISKET_GEOMETRY_KERNELS_SLAB_H
#define FRISKET_GEOMETRY_KERNELS_SLAB_H

#include "geometry/kernels/marks.h"
#include "geometry/kernels/samples.h"

/* A slab with more cells than this cuts them again for its contested pixels, rather than keep them. */
enum { MAX_KEPT_BYTES = 2 << 20 };

/* ---- Adding up cells ---- */

/* One cell's spill often goes where the next one's own area does, and in one loop would keep it waiting. */
INLINE void add_areas(uint32_t *areas, const cells *from, size_t vectors) {
    for (const cells *c = from; c < from + vectors; c++) {
        UNROLLED for (int lane = 0; lane < LANES; lane++) areas[c->pixels[lane]] += (uint32_t)c->own[lane];
    }
    for (const cells *c = from; c < from + vectors; c++) {
        UNROLLED for (int lane = 0; lane < LANES; lane++) areas[c->pixels[lane] + FSKI_BAND] +=
            (uint32_t)c->spills[lane];
    }
}

INLINE void mark_columns(uint8_t *marks, const cells *from, size_t vectors) {
    for (const cells *c = from; c < from + vectors; c++) {
        UNROLLED for (int lane = 0; lane < LANES; lane++) marks[(uint32_t)c->pixels[lane] / FSKI_BAND] = MARKED;
    }
}

/* Takes a pixel that a side comes to after `first` has, and which is not next to that. False if memory ran out. */
static bool contest(fski_rasterizer *r, const fski_slab *slab, uint32_t pixel, uint32_t first, uint32_t visit) {
    if (first >= FSKI_CONTESTED) return true;
    const fski_join *joins = r->edges.joins.items;
    while (slab->first_visit - joins[r->next_join].last_side > visit) r->next_join++;
    fski_join join = joins[r->next_join];
    if (visit == slab->first_visit - join.last_side && first == slab->first_visit - join.first_side) return true;

    uint32_t column = pixel / FSKI_BAND, x = column % (uint32_t)slab->columns;
    if (x == 0 || x > (uint32_t)slab->width) return true;
    if (!FSKI_ARRAY_ROOM(r->host, r->contests, 1)) return false;
    r->visits.items[pixel] = FSKI_CONTESTED + (uint32_t)r->contests.count;
    r->contests.items[r->contests.count++] = (fski_contest){0};
    r->contested_rows.items[column] |= (uint16_t)(1 << pixel % FSKI_BAND);
    return true;
}

/* Sides come in order and their visits fall by 2, so a pixel keeps its first. It turns odd when the next side comes. */
INLINE bool note_visits(fski_rasterizer *r, const fski_slab *slab, const cells *from, size_t vectors) {
    uint32_t *visits = r->visits.items;
    for (const cells *c = from; c < from + vectors; c++) {
        UNROLLED for (int lane = 0; lane < LANES; lane++) {
            uint32_t pixel = (uint32_t)c->pixels[lane], visit = c->visits[lane];
            uint32_t first = visits[pixel] > visit ? visits[pixel] : visit, lag = first - visit;
            if (__builtin_expect(lag < 4, true)) visits[pixel] = first | lag / 2;
            else if (!contest(r, slab, pixel, first, visit)) return false;
        }
    }
    return true;
}

static bool add_cells(fski_rasterizer *r, const fski_slab *slab, bool dense) {
    size_t kept = 0;
    bool all_kept = true;
    if (!FSKI_ARRAY_ROOM(r->host, r->owners, batch_room(slab) * LANES + FSKI_BAND)) return false;
    for (size_t next = 0; next < slab->edge_count;) {
        if (slab->untangled || kept * sizeof(cells) > MAX_KEPT_BYTES) all_kept = false;
        if (!all_kept) kept = 0;
        if (!FSKI_ARRAY_ROOM(r->host, r->cells, (kept + batch_room(slab)) * sizeof(cells))) return false;
        cells *fresh = (cells *)r->cells.items + kept;
        size_t vectors = cut_cells(r, slab, &next, fresh);
        add_areas(aligned(r->areas.items), fresh, vectors);
        if (!dense) mark_columns(r->marks.items, fresh, vectors);
        if (!slab->untangled && !note_visits(r, slab, fresh, vectors)) return false;
        kept += vectors;
    }
    if (r->contests.count == 0) return true;
    if (!clear_planes(r, slab)) return false;
    cells *all = (cells *)r->cells.items;
    if (all_kept) count_cells(r, all, kept);
    for (size_t next = 0; !all_kept && next < slab->edge_count;) count_cells(r, all, cut_cells(r, slab, &next, all));
    return true;
}

/* ---- From areas to columns of coverage ---- */

typedef struct windings {
    words rows[COLUMN_VECTORS];
} windings;

INLINE void add_column(windings *sums, uint32_t *areas) {
    UNROLLED for (int i = 0; i < COLUMN_VECTORS; i++) {
        sums->rows[i] += ((words *)areas)[i];
        ((words *)areas)[i] = (words){0};
    }
}

INLINE column_bytes coverage_of(const windings *means, fsk_fill_rule rule) {
    ints levels[COLUMN_VECTORS];
    UNROLLED for (int i = 0; i < COLUMN_VECTORS; i++) {
        /* Folding the winding with a period of 2 gives the even-odd rule. */
        words mean = means->rows[i];
        if (rule == FSK_FILL_EVEN_ODD) mean = ((mean + FSKI_PIXEL) & (2 * FSKI_PIXEL - 1)) - FSKI_PIXEL;
        levels[i] = (ints)(((words)abs_ints((ints)mean) + (FSKI_PIXEL >> 9)) >> (FSKI_PIXEL_BITS - 8));
    }
    return saturated(levels);
}

static void settle_column(fski_rasterizer *r, int32_t column, const uint32_t *means, fsk_fill_rule rule, uint8_t *out) {
    uint32_t *visits = r->visits.items + column * FSKI_BAND;
    for (uint32_t rows = r->contested_rows.items[column]; rows; rows &= rows - 1) {
        int row = __builtin_ctz(rows);
        out[row] = settle(r, visits[row] - FSKI_CONTESTED, means[row], rule, out[row]);
        visits[row] = 0;
    }
    r->contested_rows.items[column] = 0;
}

/* Writes the coverage of some columns of the slab, and zeroes their areas. */
INLINE void sum_columns(fski_rasterizer *r, int32_t column, int32_t end, windings *sums, fsk_fill_rule rule,
                        uint8_t *out) {
    uint32_t *areas = aligned(r->areas.items);
    const uint16_t *contested = r->contested_rows.items;
    for (; column < end; column++, out += FSKI_BAND) {
        add_column(sums, areas + column * FSKI_BAND);
        *(column_bytes *)out = coverage_of(sums, rule);
        if (__builtin_expect(contested[column] == 0, true)) continue;
        uint32_t means[FSKI_BAND];
        UNROLLED for (int i = 0; i < COLUMN_VECTORS; i++)((words *)means)[i] = sums->rows[i];
        settle_column(r, column, means, rule, out);
    }
}

static void fade_columns(uint8_t *columns, int32_t count, uint8_t fade) {
    for (int32_t i = 0; i < count * FSKI_BAND; i++) columns[i] = fski_multiply_bytes(columns[i], 255 - fade);
}

INLINE void sum_band(fski_rasterizer *r, const fski_slab *slab, int32_t first, fsk_fill_rule rule,
                     fski_run_writer *writer) {
    const uint8_t *marks = r->marks.items;
    int32_t x = first + 1, limit = x + slab->width;
    windings sums = {0};
    add_column(&sums, (uint32_t *)aligned(r->areas.items) + first * FSKI_BAND);
    for (int32_t end = limit; x < limit; x = end) {
        if (!writer->coverage.dense) {
            /* The column after a marked one holds its spill. */
            int32_t crossed = marks[x - 1] && x == first + 1 ? x : next_marked(marks, x, limit);
            if (crossed > x) {
                column_bytes column = coverage_of(&sums, rule);
                if (slab->fade) fade_columns((uint8_t *)&column, 1, slab->fade);
                fski_run_writer_repeat(writer, (uint8_t *)&column, crossed - x);
            }
            x = crossed;
            end = fski_min(next_gap(marks, x, limit) + 1, limit);
        }
        uint8_t *out = fski_run_writer_columns(writer, end - x);
        sum_columns(r, x, end, &sums, rule, out);
        if (slab->fade) fade_columns(out, end - x, slab->fade);
    }
    memset((uint32_t *)aligned(r->areas.items) + limit * FSKI_BAND, 0, (FSKI_HIDDEN_COLUMNS - 1) * sizeof sums);
}

static bool write_slab(fski_rasterizer *r, const fski_slab *slab, fski_run_writer *writer) {
    r->contests.count = r->next_join = 0;
    if (!add_cells(r, slab, writer->coverage.dense)) return false;
    int32_t end = slab->height / FSKI_BAND * slab->columns;
    for (int32_t first = 0; first < end; first += slab->columns) {
        if (!fski_run_writer_begin_band(writer)) return false;
        if (slab->rule == FSK_FILL_EVEN_ODD) sum_band(r, slab, first, FSK_FILL_EVEN_ODD, writer);
        else sum_band(r, slab, first, FSK_FILL_NONZERO, writer);
        fski_run_writer_end_band(writer);
    }
    if (!writer->coverage.dense) memset(r->marks.items, 0, (size_t)end);
    return true;
}

#endif
