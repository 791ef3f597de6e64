/*
 * Turns a polygon into coverage.
 *
 * Each edge adds its signed area to the pixels that it crosses (areas.c), and a running sum along the row then gives
 * every pixel's mean winding. That is the exact coverage while a pixel holds only two windings that differ by one,
 * which is so wherever the outline passes through it just once. Where it passes again the mean can mislead: +1 beside
 * -1 averages to a seam. So the walk notes which side last visited each pixel. The few that are visited by three sides,
 * or by two that are not neighbours, are "contested", and settled by sampling (contested.c).
 *
 * A large polygon is done in slabs of a few bands, so that the working memory stays in the cache.
 */
#ifndef FRISKET_GEOMETRY_RASTERIZER_H
#define FRISKET_GEOMETRY_RASTERIZER_H

#include "geometry/coverage.h"
#include "geometry/edges.h"

enum { FSKI_MAX_SLAB_HEIGHT = 128, FSKI_SUBSAMPLES = 16 };

/* What fski_rasterizer::marks says of one column of one band. */
enum { FSKI_COLUMN_UNTOUCHED, FSKI_COLUMN_CROSSED, FSKI_COLUMN_SETTLED };

/* In fski_rasterizer::visits, 1 to 256 is a settled pixel's coverage plus one. Visits count from here. */
enum { FSKI_FIRST_VISIT = 512 };

#define FSKI_NO_EDGE UINT32_MAX

typedef struct fski_slab {
    int32_t top;           /* in pixels, from the top of the first band */
    int32_t width, height; /* a pixel's index is x * height + y */
    uint32_t first_edge;
    uint16_t contested_rows[FSKI_MAX_SLAB_HEIGHT / FSKI_BAND]; /* by band, a bit for each row */
    uint8_t fade;                                              /* the polygon's */
} fski_slab;

/* How each sample's winding differs from the one on its left. */
typedef struct fski_sample_grid {
    uint16_t steps[FSKI_SUBSAMPLES][FSKI_SUBSAMPLES]; /* by column, then row */
} fski_sample_grid;

/* Working memory. Between slabs, `areas`, `marks` and `contested` are all zero. */
typedef struct fski_rasterizer {
    const fsk_host *host;
    fski_edges edges;
    FSKI_ARRAY(uint32_t) slab_edges; /* the head of each slab's list */
    FSKI_ARRAY(uint32_t) areas;      /* how much more each pixel's mean winding is than its left neighbour's */
    FSKI_ARRAY(uint32_t) visits;     /* the last side through each pixel, plus first_visit */
    FSKI_ARRAY(uint8_t) marks;       /* by band, then column */
    FSKI_ARRAY(uint64_t) contested;  /* a bit for each pixel, by row */
    FSKI_ARRAY(int32_t) contested_columns;
    FSKI_ARRAY(uint32_t) band_edges; /* those that reach a band's contested rows, and then one row's */
    FSKI_ARRAY(fski_sample_grid) grids;
    uint32_t first_visit; /* lower values in `visits` are left from earlier slabs */
} fski_rasterizer;

/* Adds the polygon's coverage within `box` to `store`. False if memory ran out. */
bool fski_rasterize(fski_rasterizer *rasterizer, const fski_polygon *polygon, fsk_fill_rule rule, fski_box box,
                    fski_coverage_use use, fski_coverage_store *store, fski_coverage *coverage);

void fski_rasterizer_release(fski_rasterizer *rasterizer);

/* An edge may end on the box's right side, and its area spills one column further. */
static inline int32_t fski_slab_columns(const fski_slab *slab) { return slab->width + 2; }
static inline int32_t fski_slab_row_words(const fski_slab *slab) { return fski_slab_columns(slab) / 64 + 1; }

/* Adds the areas of the slab's edges, and finds its contested pixels. */
void fski_add_areas(fski_rasterizer *rasterizer, fski_slab *slab);

/* Samples a band's contested pixels, and settles those that the mean would get wrong. False if out of memory. */
bool fski_settle_contested(fski_rasterizer *rasterizer, const fski_slab *slab, int32_t band, fsk_fill_rule rule);

#endif
