/* Upright rectangles that hold something. They may be empty, or stand for the whole plane. */
#ifndef FRISKET_SCENE_EXTENT_H
#define FRISKET_SCENE_EXTENT_H

#include "geometry/matrix.h"

#include <math.h>

#define FSKI_VAST 1e30f
#define FSKI_EVERYWHERE ((fski_bounds){-FSKI_VAST, -FSKI_VAST, FSKI_VAST, FSKI_VAST})

/* A point or a line is not empty: a hairline can run along it. */
static inline bool fski_extent_is_empty(fski_bounds b) { return !(b.x0 <= b.x1 && b.y0 <= b.y1); }

static inline bool fski_extent_is_vast(fski_bounds b) {
    return b.x0 <= -FSKI_VAST || b.y0 <= -FSKI_VAST || b.x1 >= FSKI_VAST || b.y1 >= FSKI_VAST;
}

static inline bool fski_extents_meet(fski_bounds a, fski_bounds b) {
    return (a.x0 <= b.x1) & (b.x0 <= a.x1) & (a.y0 <= b.y1) & (b.y0 <= a.y1);
}

static inline bool fski_extent_holds(fski_bounds outer, fski_bounds inner) {
    return outer.x0 <= inner.x0 && outer.y0 <= inner.y0 && outer.x1 >= inner.x1 && outer.y1 >= inner.y1;
}

static inline fski_bounds fski_extent_union(fski_bounds a, fski_bounds b) {
    return (fski_bounds){fski_minf(a.x0, b.x0), fski_minf(a.y0, b.y0), fski_maxf(a.x1, b.x1), fski_maxf(a.y1, b.y1)};
}

static inline fski_bounds fski_extent_intersect(fski_bounds a, fski_bounds b) {
    fski_bounds both = {fski_maxf(a.x0, b.x0), fski_maxf(a.y0, b.y0), fski_minf(a.x1, b.x1), fski_minf(a.y1, b.y1)};
    return fski_extent_is_empty(both) ? FSKI_NO_BOUNDS : both;
}

static inline fski_bounds fski_extent_grown(fski_bounds b, fsk_point by) {
    if (fski_extent_is_empty(b)) return b;
    return fski_extent_intersect((fski_bounds){b.x0 - by.x, b.y0 - by.y, b.x1 + by.x, b.y1 + by.y}, FSKI_EVERYWHERE);
}

static inline fski_bounds fski_extent_of_rect(fsk_rect rect) {
    if (!fski_rect_is_finite(rect)) return FSKI_NO_BOUNDS;
    return fski_bounds_with((fski_bounds){rect.x, rect.y, rect.x, rect.y},
                            (fsk_point){rect.x + rect.width, rect.y + rect.height});
}

static inline fski_bounds fski_extent_of_box(fski_box box) {
    return (fski_bounds){(float)box.x0, (float)box.y0, (float)box.x1, (float)box.y1};
}

static inline fsk_rect fski_extent_to_rect(fski_bounds b) {
    return fski_extent_is_empty(b) ? (fsk_rect){0} : (fsk_rect){b.x0, b.y0, b.x1 - b.x0, b.y1 - b.y0};
}

/* How far along each axis a step of up to `reach` can go, under the matrix. */
static inline fsk_point fski_reach_under(const fsk_matrix *m, fsk_point reach) {
    return (fsk_point){fabsf(m->a) * reach.x + fabsf(m->c) * reach.y, fabsf(m->b) * reach.x + fabsf(m->d) * reach.y};
}

/* An extent round where the matrix takes `b`. It is empty if the matrix is not finite. */
fski_bounds fski_extent_under(const fsk_matrix *matrix, fski_bounds b);

/* An extent round all that the matrix takes into `b`. It is empty if the matrix cannot be undone. */
fski_bounds fski_extent_before(const fsk_matrix *matrix, fski_bounds b);

#endif
