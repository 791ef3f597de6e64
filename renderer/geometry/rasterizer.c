#include "geometry/rasterizer.h"

#include "geometry/run_writer.h"

#include <stdlib.h>
#include <string.h>

enum { SLAB_PIXELS = 32768 };

/* Further fractional bits for the walk's running positions, so that a long edge does not drift. */
enum { FINE_BITS = 16 };

/* ---- Adding up areas ---- */

/* An edge's part within one slab, from the slab's top. */
typedef struct piece {
    int32_t x0, y0, x1, y1;
} piece;

static int32_t x_at(const fski_edge *edge, int32_t y) {
    return edge->x0 + (int32_t)((int64_t)(edge->x1 - edge->x0) * (y - edge->y0) / (edge->y1 - edge->y0));
}

static piece piece_within(const fski_edge *edge, int32_t top, int32_t bottom) {
    return (piece){edge->y0 < top ? x_at(edge, top) : edge->x0, fski_max(edge->y0, top) - top,
                   edge->y1 > bottom ? x_at(edge, bottom) : edge->x1, fski_min(edge->y1, bottom) - top};
}

/* An edge along the border between two columns divides no pixel, so it contests none. */
static void walk_border(fski_rasterizer *r, const fski_slab *slab, piece p, int32_t winding) {
    int32_t column = p.x0 >> FSKI_PIXEL_BITS;
    for (int32_t y = p.y0, next; y < p.y1; y = next) {
        int32_t row = y >> FSKI_PIXEL_BITS;
        next = fski_min((row + 1) * FSKI_PIXEL, p.y1);
        r->areas.items[column * slab->height + row] += (uint32_t)(winding * (next - y));
        r->marks.items[row / FSKI_BAND * fski_slab_columns(slab) + column] = FSKI_COLUMN_CROSSED;
    }
}

static void contest(fski_rasterizer *r, fski_slab *slab, int32_t column, int32_t row) {
    r->contested.items[row * fski_slab_row_words(slab) + column / 64] |= (uint64_t)1 << column % 64;
    slab->any_contested = true;
}

/* Steps from pixel to pixel. Whether it leaves by the side or the bottom is chosen without a branch. */
static void walk(fski_rasterizer *r, fski_slab *slab, piece p, const fski_edge *edge) {
    uint32_t *areas = r->areas.items, *visits = r->visits.items;
    uint8_t *marks = r->marks.items;
    uint32_t first_visit = r->first_visit, visit = first_visit + edge->side, joined = first_visit + edge->joined_side;
    int32_t height = slab->height, columns = fski_slab_columns(slab), winding = edge->winding;

    int32_t column = p.x0 >> FSKI_PIXEL_BITS, last_column = p.x1 >> FSKI_PIXEL_BITS, row = p.y0 >> FSKI_PIXEL_BITS;
    int32_t steps = abs(last_column - column) + fski_max(((p.y1 - 1) >> FSKI_PIXEL_BITS) - row, 0);
    int32_t heading = p.x1 < p.x0 ? -1 : 1, exit_side = p.x1 < p.x0 ? 0 : FSKI_PIXEL;
    double dx = p.x1 - p.x0, dy = p.y1 - p.y0, fine = 1 << FINE_BITS;
    double y_per_x = fine * dy / fski_max(abs(p.x1 - p.x0), 1), x_per_y = fine * dx / fski_max(p.y1 - p.y0, 1);

    /* Where the edge next meets a pixel's side, and a pixel's bottom. */
    int64_t side_y = (int64_t)(fine * p.y0 + y_per_x * abs(column * FSKI_PIXEL + exit_side - p.x0));
    int64_t bottom_x = (int64_t)(fine * p.x0 + x_per_y * ((row + 1) * FSKI_PIXEL - p.y0));
    int64_t side_y_step = (int64_t)(y_per_x * FSKI_PIXEL), bottom_x_step = (int64_t)(x_per_y * FSKI_PIXEL);
    int64_t end_y = (int64_t)p.y1 << FINE_BITS;

    for (int32_t x = p.x0, y = p.y0;; steps--) {
        int32_t left = column * FSKI_PIXEL, bottom = (row + 1) * FSKI_PIXEL;
        int32_t crossing_y = (int32_t)((side_y < end_y ? side_y : end_y) >> FINE_BITS);
        int32_t sideways = -(int32_t)((column != last_column) & (crossing_y <= bottom));
        int32_t next_x = ((left + exit_side) & sideways) | ((int32_t)((uint64_t)bottom_x >> FINE_BITS) & ~sideways);
        int32_t next_y = (crossing_y & sideways) | (bottom & ~sideways);
        if (steps == 0) {
            next_x = p.x1;
            next_y = p.y1;
        }

        int32_t pixel = column * height + row, rise = winding * (next_y - y);
        int32_t spill = rise * (x + next_x - 2 * left) / (2 * FSKI_PIXEL);
        areas[pixel] += (uint32_t)(rise - spill);
        areas[pixel + height] += (uint32_t)spill;
        marks[(uint32_t)row / FSKI_BAND * (uint32_t)columns + (uint32_t)column] = FSKI_COLUMN_CROSSED;
        uint32_t last = visits[pixel];
        visits[pixel] = visit;
        if ((last >= first_visit) & (last != visit)) {
            /* An odd visit says that two sides have been here. A third may cross the first. */
            visits[pixel] = visit + 1;
            if (last != visit + 1 && last != visit - 2 && last != visit + 2 && last != joined)
                contest(r, slab, column, row);
        }
        if (steps == 0) return;

        x = next_x;
        y = next_y;
        column += heading & sideways;
        row += 1 + sideways;
        side_y += side_y_step & sideways;
        bottom_x += bottom_x_step & ~(int64_t)sideways;
    }
}

static void add_areas(fski_rasterizer *r, fski_slab *slab) {
    if (r->first_visit > UINT32_MAX - r->edges.side_limit) {
        memset(r->visits.items, 0, r->visits.capacity * sizeof *r->visits.items);
        r->first_visit = FSKI_FIRST_VISIT;
    }
    int32_t top = slab->top * FSKI_PIXEL, bottom = top + slab->height * FSKI_PIXEL;
    for (uint32_t i = slab->first_edge; i != FSKI_NO_EDGE; i = r->edges.list.items[i].next) {
        const fski_edge *edge = &r->edges.list.items[i];
        piece p = piece_within(edge, top, bottom);
        if (p.x0 == p.x1 && p.x0 % FSKI_PIXEL == 0) walk_border(r, slab, p, edge->winding);
        else walk(r, slab, p, edge);
    }
    r->first_visit += r->edges.side_limit;
}

/* ---- From areas to columns of coverage ---- */

static inline void to_coverage(const uint32_t *restrict windings, fsk_fill_rule rule, uint8_t *restrict column) {
    /* Folding the winding with a period of 2 gives the even-odd rule; with no fold, it is the nonzero one. */
    uint32_t half_period = rule == FSK_FILL_EVEN_ODD ? FSKI_PIXEL : 1u << 30;
    for (int i = 0; i < FSKI_BAND; i++) {
        int32_t folded = (int32_t)((windings[i] + half_period) & (2 * half_period - 1)) - (int32_t)half_period;
        column[i] = (uint8_t)fski_min((abs(folded) + (FSKI_PIXEL >> 9)) >> (FSKI_PIXEL_BITS - 8), 255);
    }
}

/* Sums `count` columns of areas into `windings`, zeroing them, and writes their coverage. */
static void sum_columns(uint32_t *restrict areas, int32_t stride, int32_t count, uint32_t *restrict windings,
                        fsk_fill_rule rule, uint8_t *restrict out) {
    uint32_t sums[FSKI_BAND];
    memcpy(sums, windings, sizeof sums);
    for (; count > 0; count--, areas += stride, out += FSKI_BAND) {
        for (int i = 0; i < FSKI_BAND; i++) sums[i] += areas[i];
        memset(areas, 0, sizeof sums);
        to_coverage(sums, rule, out);
    }
    memcpy(windings, sums, sizeof sums);
}

static void apply_settled(uint32_t *visits, uint8_t *column) {
    for (int i = 0; i < FSKI_BAND; i++) {
        if (visits[i] == 0 || visits[i] >= FSKI_FIRST_VISIT) continue;
        column[i] = (uint8_t)(visits[i] - 1);
        visits[i] = 0;
    }
}

/* The first column from `x` on that an edge crossed, or `width`. */
static int32_t next_crossed(const uint8_t *marks, int32_t x, int32_t width) {
    for (uint64_t eight; x + 8 <= width; x += 8) {
        memcpy(&eight, marks + x, sizeof eight);
        if (eight) break;
    }
    while (x < width && !marks[x]) x++;
    return x;
}

static void write_band(fski_rasterizer *r, const fski_slab *slab, int32_t band, fsk_fill_rule rule,
                       fski_run_writer *writer) {
    int32_t width = slab->width, stride = slab->height;
    uint32_t *areas = r->areas.items + band * FSKI_BAND, *visits = r->visits.items + band * FSKI_BAND;
    uint8_t *marks = r->marks.items + band * fski_slab_columns(slab);
    uint32_t windings[FSKI_BAND] = {0};

    for (int32_t x = 0, end; x < width; x = end) {
        end = width;
        if (!writer->coverage.dense) {
            int32_t crossed = next_crossed(marks, x, width);
            if (crossed > x) {
                uint8_t column[FSKI_BAND];
                to_coverage(windings, rule, column);
                fski_run_writer_repeat(writer, column, crossed - x);
            }
            x = crossed;
            /* The column after the last crossed one holds its spill. */
            const uint8_t *spill = memchr(marks + x, FSKI_COLUMN_UNTOUCHED, (size_t)(width - x));
            if (spill) end = (int32_t)(spill - marks) + 1;
        }
        uint8_t *out = fski_run_writer_columns(writer, end - x);
        sum_columns(areas + x * stride, stride, end - x, windings, rule, out);
        for (int32_t i = x; slab->any_contested && i < end; i++)
            if (marks[i] == FSKI_COLUMN_SETTLED) apply_settled(visits + i * stride, out + (i - x) * FSKI_BAND);
    }
    for (int32_t x = width; x < fski_slab_columns(slab); x++) memset(areas + x * stride, 0, sizeof windings);
    memset(marks, FSKI_COLUMN_UNTOUCHED, (size_t)fski_slab_columns(slab));
}

/* ---- Slabs ---- */

/* Like fsk_host_reserve(), for an array that is all zero and must stay so. */
static bool reserve_zeroed(const fsk_host *host, void *items_pointer, size_t *capacity, size_t needed,
                           size_t item_size) {
    if (needed <= *capacity) return true;
    if (!fsk_host_reserve(host, items_pointer, capacity, needed, item_size)) return false;
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    memset(items, 0, *capacity * item_size);
    return true;
}

#define RESERVE_ZEROED(host, array, needed)                                                                            \
    reserve_zeroed(host, &(array).items, &(array).capacity, (size_t)(needed), sizeof *(array).items)

static bool make_room(fski_rasterizer *r, const fski_slab *slab, int32_t slab_count) {
    int32_t columns = fski_slab_columns(slab);
    if (r->first_visit == 0) r->first_visit = FSKI_FIRST_VISIT;
    return RESERVE_ZEROED(r->host, r->areas, columns * slab->height) &&
           RESERVE_ZEROED(r->host, r->visits, columns * slab->height) &&
           RESERVE_ZEROED(r->host, r->marks, columns * slab->height / FSKI_BAND) &&
           RESERVE_ZEROED(r->host, r->contested, fski_slab_row_words(slab) * slab->height) &&
           FSKI_ARRAY_ROOM(r->host, r->slab_edges, (size_t)slab_count);
}

/* After a failure, frees what was left half used. */
static bool give_up(fski_rasterizer *r) {
    fski_rasterizer_release(r);
    *r = (fski_rasterizer){.host = r->host};
    return false;
}

/* Lists each edge under the slab that it starts in. One that lies along the border between rows does nothing. */
static void sort_into_slabs(fski_rasterizer *r, int32_t slab_height, int32_t slab_count) {
    uint32_t *heads = r->slab_edges.items;
    for (int32_t i = 0; i < slab_count; i++) heads[i] = FSKI_NO_EDGE;
    for (uint32_t i = (uint32_t)r->edges.list.count; i-- > 0;) {
        fski_edge *edge = &r->edges.list.items[i];
        if (edge->y0 == edge->y1 && edge->y0 % FSKI_PIXEL == 0) continue;
        uint32_t *head = &heads[slab_count == 1 ? 0 : edge->y0 / (slab_height * FSKI_PIXEL)];
        edge->next = *head;
        *head = i;
    }
}

/* Returns the list `starting`, joined by the slab's edges that reach below it. */
static uint32_t carry_down(fski_rasterizer *r, const fski_slab *slab, uint32_t starting) {
    for (uint32_t i = slab->first_edge, next; i != FSKI_NO_EDGE; i = next) {
        fski_edge *edge = &r->edges.list.items[i];
        next = edge->next;
        if (edge->y1 <= (slab->top + slab->height) * FSKI_PIXEL) continue;
        edge->next = starting;
        starting = i;
    }
    return starting;
}

bool fski_rasterize(fski_rasterizer *rasterizer, const fski_polygon *polygon, fsk_fill_rule rule, fski_box box,
                    fski_coverage_use use, fski_coverage_store *store, fski_coverage *coverage) {
    *coverage = (fski_coverage){.first_run = store->runs.count, .first_byte = store->bytes.count};
    box = fski_box_intersect(box, fski_box_around(polygon->bounds));
    if (fski_box_is_empty(box)) return true;

    fski_run_writer writer = fski_run_writer_start(store, box, use);
    int32_t height = writer.bands.y1 - writer.bands.y0;
    fski_slab slab = {.width = box.x1 - box.x0, .first_edge = FSKI_NO_EDGE};
    slab.height = fski_max(SLAB_PIXELS / slab.width & -FSKI_BAND, FSKI_BAND);
    slab.height = fski_min(slab.height, fski_min(height, FSKI_MAX_SLAB_HEIGHT));
    int32_t slab_count = (height + slab.height - 1) / slab.height;
    if (!make_room(rasterizer, &slab, slab_count) || !fski_edges_build(&rasterizer->edges, polygon, writer.bands))
        return false;
    sort_into_slabs(rasterizer, slab.height, slab_count);

    for (int32_t i = 0; i < slab_count; i++) {
        slab.first_edge = carry_down(rasterizer, &slab, rasterizer->slab_edges.items[i]);
        slab.top = i * slab.height;
        slab.any_contested = false;
        add_areas(rasterizer, &slab);
        if (slab.any_contested && !fski_settle_contested(rasterizer, &slab, rule)) return give_up(rasterizer);
        for (int32_t band = 0; band < slab.height / FSKI_BAND && writer.y < writer.bands.y1; band++) {
            if (!fski_run_writer_begin_band(&writer)) return give_up(rasterizer);
            write_band(rasterizer, &slab, band, rule, &writer);
            fski_run_writer_end_band(&writer);
        }
    }
    *coverage = fski_run_writer_finish(&writer);
    return true;
}

void fski_rasterizer_release(fski_rasterizer *rasterizer) {
    void *blocks[] = {rasterizer->edges.list.items,
                      rasterizer->slab_edges.items,
                      rasterizer->areas.items,
                      rasterizer->visits.items,
                      rasterizer->marks.items,
                      rasterizer->contested.items,
                      rasterizer->contested_columns.items,
                      rasterizer->grids.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) fsk_host_free(rasterizer->host, blocks[i]);
}
