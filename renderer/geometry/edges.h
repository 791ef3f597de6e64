/*
 * A polygon's edges in fixed point, cut to the pixels that matter.
 *
 * Edges that follow each other and head into one quadrant make a side. A side cannot cross itself or the next: the
 * two keep going the same way along one axis, or else they double back, and are then a single edge each.
 */
#ifndef FRISKET_GEOMETRY_EDGES_H
#define FRISKET_GEOMETRY_EDGES_H

#include "geometry/polygon.h"

enum { FSKI_PIXEL_BITS = 14, FSKI_PIXEL = 1 << FSKI_PIXEL_BITS };

/* From the box's top left corner, and the way that the outline runs. */
typedef struct fski_edge {
    int32_t x0, y0, x1, y1;
} fski_edge;

/* Two sides that meet where a contour closes. */
typedef struct fski_join {
    uint32_t first_side, last_side;
} fski_join;

typedef struct fski_edges {
    FSKI_ARRAY(fski_edge) list;
    FSKI_ARRAY(uint32_t) sides;  /* of each edge: even, and rising by 2 from one to the next round a contour */
    FSKI_ARRAY(fski_join) joins; /* of each contour */
    uint32_t side_limit;         /* above every side */
} fski_edges;

/*
 * Replaces `edges` with the polygon's, closing every contour. What lies left of `box` moves onto its left side,
 * and what lies beyond the other sides goes, so every point inside keeps its winding. False if memory ran out.
 */
bool fski_edges_build(fski_edges *edges, const fski_polygon *polygon, fski_box box);

/* Empties the list, and makes room for `count` edges and what a vector reads past them. False if memory ran out. */
static inline bool fski_edges_reserve(const fsk_host *host, fski_edges *edges, size_t count) {
    edges->list.count = 0;
    return FSKI_ARRAY_ROOM(host, edges->list, count + FSKI_MAX_LANES) &&
           FSKI_ARRAY_ROOM(host, edges->sides, count + FSKI_MAX_LANES);
}

static inline void fski_edges_finish(fski_edges *edges, size_t count) {
    edges->list.count = count;
    memset(edges->list.items + count, 0, FSKI_MAX_LANES * sizeof(fski_edge));
}

void fski_edges_release(const fsk_host *host, fski_edges *edges);

#endif
