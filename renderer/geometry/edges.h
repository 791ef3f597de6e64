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

typedef struct fski_edge {
    int32_t x0, y0, x1, y1; /* from the box's top left corner, with y0 <= y1 */
    int32_t winding;        /* 1 if the outline runs down it, -1 if up */
    uint32_t side;          /* even; those that follow each other round a contour differ by 2... */
    uint32_t joined_side;   /* ...and a contour's first and last name each other here */
    uint32_t next;          /* for the rasterizer's lists */
} fski_edge;

typedef struct fski_edges {
    FSKI_ARRAY(fski_edge) list;
    uint32_t side_limit; /* above every side */
} fski_edges;

/*
 * Replaces `edges` with the polygon's, closing every contour. What lies left of `box` moves onto its left side,
 * and what lies beyond the other sides goes, so every point inside keeps its winding. False if memory ran out.
 */
bool fski_edges_build(fski_edges *edges, const fski_polygon *polygon, fski_box box);

#endif
