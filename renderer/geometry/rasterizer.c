#include "geometry/rasterizer.h"

#include "geometry/lanes.h"
#include "geometry/run_writer.h"

#include <stdlib.h>
#include <string.h>

enum { SLAB_PIXELS = 32768 };

/* ---- From areas to columns of coverage ---- */

static FSKI_INLINE void to_coverage(const uint32_t *restrict windings, fsk_fill_rule rule, uint8_t *restrict column) {
    /* Folding the winding with a period of 2 gives the even-odd rule; with no fold, it is the nonzero one. */
    uint32_t half_period = rule == FSK_FILL_EVEN_ODD ? FSKI_PIXEL : 1u << 30;
    int32_t levels[FSKI_BAND];
    FSKI_FOR_LANES(i, FSKI_BAND) {
        int32_t folded = (int32_t)((windings[i] + half_period) & (2 * half_period - 1)) - (int32_t)half_period;
        levels[i] = fski_min((abs(folded) + (FSKI_PIXEL >> 9)) >> (FSKI_PIXEL_BITS - 8), 255);
    }
    FSKI_FOR_LANES(i, FSKI_BAND) column[i] = (uint8_t)levels[i];
}

/* Sums `count` columns of areas into `windings`, zeroing them, and writes their coverage. */
static FSKI_INLINE void sum_columns(uint32_t *restrict areas, int32_t stride, int32_t count,
                                    uint32_t *restrict windings, fsk_fill_rule rule, uint8_t *restrict out) {
    uint32_t sums[FSKI_BAND];
    memcpy(sums, windings, sizeof sums);
    for (; count > 0; count--, areas += stride, out += FSKI_BAND) {
        for (int i = 0; i < FSKI_BAND; i++) sums[i] += areas[i];
        memset(areas, 0, sizeof sums);
        to_coverage(sums, rule, out);
    }
    memcpy(windings, sums, sizeof sums);
}

static void fade_columns(uint8_t *columns, int32_t count, uint8_t fade) {
    for (int32_t i = 0; fade && i < count * FSKI_BAND; i++) columns[i] = fski_multiply_bytes(columns[i], 255 - fade);
}

static void apply_settled(uint32_t *visits, uint8_t *column) {
    for (int i = 0; i < FSKI_BAND; i++) {
        if (visits[i] == 0 || visits[i] >= FSKI_FIRST_VISIT) continue;
        column[i] = (uint8_t)(visits[i] - 1);
        visits[i] = 0;
    }
}

static FSKI_INLINE void write_band(fski_rasterizer *r, const fski_slab *slab, int32_t band, fsk_fill_rule rule,
                                   fski_run_writer *writer) {
    int32_t width = slab->width, stride = slab->height;
    uint32_t *areas = r->areas.items + band * FSKI_BAND, *visits = r->visits.items + band * FSKI_BAND;
    uint8_t *marks = r->marks.items + band * fski_slab_columns(slab);
    uint32_t windings[FSKI_BAND] = {0};

    for (int32_t x = 0, end; x < width; x = end) {
        end = width;
        if (!writer->coverage.dense) {
            int32_t crossed = fski_next_marked(marks, x, width);
            if (crossed > x) {
                uint8_t column[FSKI_BAND];
                to_coverage(windings, rule, column);
                fade_columns(column, 1, slab->fade);
                fski_run_writer_repeat(writer, column, crossed - x);
            }
            x = crossed;
            /* The column after the last crossed one holds its spill. */
            const uint8_t *spill = memchr(marks + x, FSKI_COLUMN_UNTOUCHED, (size_t)(width - x));
            if (spill) end = (int32_t)(spill - marks) + 1;
        }
        uint8_t *out = fski_run_writer_columns(writer, end - x);
        sum_columns(areas + x * stride, stride, end - x, windings, rule, out);
        for (int32_t i = x; slab->contested_rows[band] && i < end; i++)
            if (marks[i] == FSKI_COLUMN_SETTLED) apply_settled(visits + i * stride, out + (i - x) * FSKI_BAND);
        fade_columns(out, end - x, slab->fade);
    }
    for (int32_t x = width; x < fski_slab_columns(slab); x++) memset(areas + x * stride, 0, sizeof windings);
    memset(marks, FSKI_COLUMN_UNTOUCHED, (size_t)fski_slab_columns(slab));
}

static bool write_slab(fski_rasterizer *r, const fski_slab *slab, fsk_fill_rule rule, fski_run_writer *writer) {
    for (int32_t band = 0; band < slab->height / FSKI_BAND && writer->y < writer->bands.y1; band++) {
        if (slab->contested_rows[band] && !fski_settle_contested(r, slab, band, rule)) return false;
        if (!fski_run_writer_begin_band(writer)) return false;
        write_band(r, slab, band, rule, writer);
        fski_run_writer_end_band(writer);
    }
    return true;
}

FSKI_WIDEST(write_slab, (fski_rasterizer * r, const fski_slab *slab, fsk_fill_rule rule, fski_run_writer *writer),
            (r, slab, rule, writer))

/* ---- Slabs ---- */

static bool make_room(fski_rasterizer *r, const fski_slab *slab, int32_t slab_count) {
    int32_t columns = fski_slab_columns(slab);
    if (r->first_visit == 0) r->first_visit = FSKI_FIRST_VISIT;
    return FSKI_ARRAY_ZEROED(r->host, r->areas, columns * slab->height) &&
           FSKI_ARRAY_ZEROED(r->host, r->visits, columns * slab->height) &&
           FSKI_ARRAY_ZEROED(r->host, r->marks, columns * slab->height / FSKI_BAND) &&
           FSKI_ARRAY_ZEROED(r->host, r->contested, fski_slab_row_words(slab) * slab->height) &&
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
    *coverage = fski_no_coverage(store);
    box = fski_box_intersect(box, fski_box_around(polygon->bounds));
    if (fski_box_is_empty(box)) return true;

    fski_run_writer writer = fski_run_writer_start(store, box, use);
    int32_t height = writer.bands.y1 - writer.bands.y0;
    fski_slab slab = {.width = box.x1 - box.x0, .first_edge = FSKI_NO_EDGE, .fade = polygon->fade};
    slab.height = fski_max(SLAB_PIXELS / slab.width & -FSKI_BAND, FSKI_BAND);
    slab.height = fski_min(slab.height, fski_min(height, FSKI_MAX_SLAB_HEIGHT));
    int32_t slab_count = (height + slab.height - 1) / slab.height;
    if (!make_room(rasterizer, &slab, slab_count) || !fski_edges_build(&rasterizer->edges, polygon, writer.bands))
        return false;
    sort_into_slabs(rasterizer, slab.height, slab_count);

    for (int32_t i = 0; i < slab_count; i++) {
        slab.first_edge = carry_down(rasterizer, &slab, rasterizer->slab_edges.items[i]);
        slab.top = i * slab.height;
        fski_add_areas(rasterizer, &slab);
        if (!write_slab_widest(rasterizer, &slab, rule, &writer)) return give_up(rasterizer);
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
                      rasterizer->band_edges.items,
                      rasterizer->grids.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) fsk_host_free(rasterizer->host, blocks[i]);
}
