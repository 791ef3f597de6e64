/*
 * Turns a polygon into coverage.
 *
 * Each edge adds its signed area to the pixels that it crosses (kernels/cells.h), and a running sum along the row then
 * gives every pixel's mean winding (kernels/slab.h). That is the exact coverage while a pixel holds only two windings
 * that differ by one, which is so wherever the outline passes through it just once. Where it passes again the mean can
 * mislead: +1 beside -1 averages to a seam. So each pixel notes which side came to it first. The few that are visited
 * by three sides, or by two that are not neighbours, are "contested", and settled by sampling (kernels/samples.h).
 *
 * A large polygon is done in slabs of a few bands, so that the working memory stays in the cache. Time goes with the
 * length of the outline in pixels, however often it crosses itself.
 */
#ifndef FRISKET_GEOMETRY_RASTERIZER_H
#define FRISKET_GEOMETRY_RASTERIZER_H

#include "geometry/coverage.h"
#include "geometry/edges.h"

/* One on the left for the edges that lie beyond that side, one for those that end on the right side, and its spill. */
enum { FSKI_HIDDEN_COLUMNS = 3 };

/* In fski_rasterizer::visits, this plus its index among the contests marks a contested pixel. */
#define FSKI_CONTESTED 0x80000000u

/* Its pixels are stored band by band, and column by column in each. */
typedef struct fski_slab {
    const fski_kernels *kernels;
    int32_t width, height;
    int32_t columns;        /* with the hidden ones */
    const fski_edge *edges; /* cut to it, from its top, and in the outline's order */
    const uint32_t *sides;
    size_t edge_count;
    uint32_t first_visit; /* a side's visit is this less its number, which is above any from an earlier slab */
    fsk_fill_rule rule;
    uint8_t fade; /* this and the next are the polygon's */
    bool untangled;
} fski_slab;

typedef struct fski_contest {
    uint32_t cell_count;
    uint32_t mean; /* of what its samples count, exactly */
} fski_contest;

/* A bit for each sample of a pixel. */
typedef struct fski_plane {
    uint32_t bits[8];
} fski_plane;

/* Working memory. Between slabs, `areas`, `marks` and `contested_rows` are all zero. */
typedef struct fski_rasterizer {
    const fsk_host *host;
    fski_edges edges;

    /* For a polygon of several slabs. */
    FSKI_ARRAY(uint32_t) by_slab, slab_ends; /* the edges that start in each */
    FSKI_ARRAY(uint32_t) carried;            /* two lists: those that reach into this slab from above, and the next */
    fski_edges slab_edges;

    fski_bytes owners, cells;
    FSKI_ARRAY(uint32_t) areas;          /* how much more each pixel's mean winding is than its left neighbour's */
    FSKI_ARRAY(uint32_t) visits;         /* by pixel */
    fski_bytes marks;                    /* by column of a band: whether it has a cell */
    FSKI_ARRAY(uint16_t) contested_rows; /* likewise, a bit for each */
    FSKI_ARRAY(fski_contest) contests;
    FSKI_ARRAY(fski_plane) planes;
    size_t next_join; /* no contour before this has cells to come */
    uint32_t highest_visit;
} fski_rasterizer;

/* Adds the polygon's coverage within `box` to `store`. False if memory ran out. */
bool fski_rasterize(const fski_kernels *kernels, fski_rasterizer *rasterizer, fski_polygon *polygon, fsk_fill_rule rule,
                    fski_box box, fski_coverage_use use, fski_coverage_store *store, fski_coverage *coverage);

void fski_rasterizer_release(fski_rasterizer *rasterizer);

#endif
