#include "geometry/rasterizer.h"

#include "geometry/run_writer.h"

enum { SLAB_PIXELS = 1 << 16, MAX_SLAB_BITS = 10 };

static bool make_room(fski_rasterizer *r, const fski_slab *slab) {
    int32_t pixels = slab->columns * slab->height;
    return FSKI_ARRAY_ZEROED(r->host, r->areas, pixels + FSKI_CACHE_LINE / 4) &&
           FSKI_ARRAY_ZEROED(r->host, r->visits, pixels) &&
           FSKI_ARRAY_ZEROED(r->host, r->marks, pixels / FSKI_BAND + FSKI_SPARE_MARKS) &&
           FSKI_ARRAY_ZEROED(r->host, r->contested_rows, pixels / FSKI_BAND);
}

static bool write_slab(fski_rasterizer *r, fski_slab *slab, const fski_edges *edges, fski_run_writer *writer) {
    if (r->highest_visit >= FSKI_CONTESTED - r->edges.side_limit) {
        memset(r->visits.items, 0, r->visits.capacity * sizeof *r->visits.items);
        r->highest_visit = 0;
    }
    slab->first_visit = r->highest_visit += r->edges.side_limit;
    slab->edges = edges->list.items;
    slab->sides = edges->sides.items;
    slab->edge_count = edges->list.count;
    if (slab->kernels->write_slab(r, slab, writer)) return true;
    /* What was left half used is freed. */
    fski_rasterizer_release(r);
    *r = (fski_rasterizer){.host = r->host};
    return false;
}

/* ---- Several slabs, each 2 to the power of `bits` high ---- */

static uint32_t first_slab_of(const fski_edge *edge, int32_t bits) {
    return (uint32_t)fski_min(edge->y0, edge->y1) >> (FSKI_PIXEL_BITS + bits);
}

/* One more list takes the edges that lie along the bottom of the last slab. */
static bool sort_into_slabs(fski_rasterizer *r, int32_t bits, size_t slab_count) {
    size_t count = r->edges.list.count;
    if (!FSKI_ARRAY_ROOM(r->host, r->by_slab, count + 1) || !FSKI_ARRAY_ROOM(r->host, r->carried, 2 * count + 2) ||
        !FSKI_ARRAY_ROOM(r->host, r->slab_ends, slab_count + 2) || !fski_edges_reserve(r->host, &r->slab_edges, count))
        return false;
    const fski_edge *edges = r->edges.list.items;
    uint32_t *ends = memset(r->slab_ends.items, 0, (slab_count + 2) * sizeof *ends);
    for (size_t i = 0; i < count; i++) ends[first_slab_of(&edges[i], bits) + 1]++;
    for (size_t i = 0; i < slab_count; i++) ends[i + 1] += ends[i];
    for (uint32_t i = 0; i < count; i++) r->by_slab.items[ends[first_slab_of(&edges[i], bits)]++] = i;
    return true;
}

/* The same whichever way the edge runs, so that two that coincide still do. */
static int32_t x_at(fski_edge e, int32_t y) {
    if (e.y0 > e.y1) e = (fski_edge){e.x1, e.y1, e.x0, e.y0};
    return e.x0 + (int32_t)((double)(e.x1 - e.x0) * (y - e.y0) / (e.y1 - e.y0));
}

static fski_edge part_between(fski_edge e, int32_t top, int32_t bottom) {
    int32_t y0 = fski_min(fski_max(e.y0, top), bottom), y1 = fski_min(fski_max(e.y1, top), bottom);
    return (fski_edge){y0 == e.y0 ? e.x0 : x_at(e, y0), y0 - top, y1 == e.y1 ? e.x1 : x_at(e, y1), y1 - top};
}

static bool write_slabs(fski_rasterizer *r, fski_slab *slab, int32_t bits, fski_run_writer *writer) {
    int32_t height = writer->bands.y1 - writer->bands.y0;
    if (!sort_into_slabs(r, bits, (size_t)((height - 1) >> bits) + 1)) return false;
    const uint32_t *starting = r->by_slab.items;
    uint32_t *lists[2] = {r->carried.items, r->carried.items + r->edges.list.count + 1};
    lists[0][0] = UINT32_MAX;
    for (int32_t i = 0; i << bits < height; i++) {
        slab->height = fski_min(1 << bits, height - (i << bits));
        int32_t top = i << (bits + FSKI_PIXEL_BITS), bottom = top + slab->height * FSKI_PIXEL;
        const uint32_t *carried = lists[i % 2], *end = r->by_slab.items + r->slab_ends.items[i];
        uint32_t *going_on = lists[(i + 1) % 2];
        size_t count = 0;
        for (; starting < end || *carried != UINT32_MAX; count++) {
            uint32_t index = starting < end && *starting < *carried ? *starting++ : *carried++;
            fski_edge edge = r->edges.list.items[index];
            r->slab_edges.list.items[count] = part_between(edge, top, bottom);
            r->slab_edges.sides.items[count] = r->edges.sides.items[index];
            *going_on = index;
            going_on += fski_max(edge.y0, edge.y1) > bottom;
        }
        *going_on = UINT32_MAX;
        fski_edges_finish(&r->slab_edges, count);
        if (!write_slab(r, slab, &r->slab_edges, writer)) return false;
    }
    return true;
}

bool fski_rasterize(const fski_kernels *kernels, fski_rasterizer *rasterizer, fski_polygon *polygon, fsk_fill_rule rule,
                    fski_box box, fski_coverage_use use, fski_coverage_store *store, fski_coverage *coverage) {
    fski_rasterizer *r = rasterizer;
    *coverage = fski_no_coverage(store);
    if (!kernels->survey(polygon)) return false;
    box = fski_box_intersect(box, fski_box_around(polygon->bounds));
    if (fski_box_is_empty(box)) return true;

    fski_run_writer writer = fski_run_writer_start(store, box, use);
    fski_slab slab = {.kernels = kernels,
                      .width = box.x1 - box.x0,
                      .rule = rule,
                      .fade = polygon->fade,
                      .untangled = polygon->untangled};
    slab.columns = slab.width + FSKI_HIDDEN_COLUMNS;
    int32_t height = writer.bands.y1 - writer.bands.y0, bits = MAX_SLAB_BITS;
    bool whole = height <= 1 << bits && slab.columns * height <= 2 * SLAB_PIXELS;
    while (!whole && 1 << bits > FSKI_BAND && slab.columns << bits > SLAB_PIXELS) bits--;
    slab.height = fski_min(1 << bits, height);

    fski_box with_hidden = {box.x0 - 1, writer.bands.y0, box.x1, writer.bands.y1};
    if (!make_room(r, &slab) || !fski_edges_build(&r->edges, polygon, with_hidden)) return false;
    if (!(whole ? write_slab(r, &slab, &r->edges, &writer) : write_slabs(r, &slab, bits, &writer))) return false;
    *coverage = fski_run_writer_finish(&writer);
    return true;
}

void fski_rasterizer_release(fski_rasterizer *rasterizer) {
    fski_rasterizer *r = rasterizer;
    fski_edges_release(r->host, &r->edges);
    fski_edges_release(r->host, &r->slab_edges);
    void *blocks[] = {r->by_slab.items,  r->slab_ends.items, r->carried.items,       r->owners.items,
                      r->cells.items,    r->areas.items,     r->visits.items,        r->marks.items,
                      r->contests.items, r->planes.items,    r->contested_rows.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) fsk_host_free(r->host, blocks[i]);
}
