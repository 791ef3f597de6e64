/* Rectangles, rounded rectangles, circles and ellipses, in the one form whose edge a shader can work out. */
#ifndef FRISKET_GEOMETRY_ROUNDED_H
#define FRISKET_GEOMETRY_ROUNDED_H

#include "geometry/path.h"

/* All in pixels. */
typedef struct fski_rounded {
    fsk_point center;
    fsk_point axis;   /* the unit vector along its width; exactly (1, 0) if it is upright */
    fsk_point half;   /* half its width and height */
    fsk_point radius; /* of each corner */
} fski_rounded;

/*
 * Places a normalized rectangle whose corner radii fit it. False if it needs a path instead, for being skewed,
 * too sharply curved, or too vast for floats.
 */
bool fski_rounded_place_any(const fsk_matrix *matrix, fsk_rect rect, fsk_point radius, fski_rounded *shape);

static inline bool fski_rounded_is_upright(const fski_rounded *shape) { return shape->axis.y == 0; }
static inline bool fski_rounded_is_square_cornered(const fski_rounded *shape) { return shape->radius.x == 0; }
static inline bool fski_rounded_is_elliptical(const fski_rounded *shape) { return shape->radius.x != shape->radius.y; }

/* Whether it is turned, and thinner than a pixel or so long that it fills little of its box. */
static inline bool fski_rounded_is_sliver(const fski_rounded *shape) {
    float longer = fski_maxf(shape->half.x, shape->half.y), shorter = fski_minf(shape->half.x, shape->half.y);
    return !fski_rounded_is_upright(shape) && (shorter < 0.5f || (longer > 32 && longer > 8 * shorter));
}

/* As fski_rounded_place_any(), but a sliver needs a path too. */
static inline bool fski_rounded_place(const fsk_matrix *matrix, fsk_rect rect, fsk_point radius, fski_rounded *shape) {
    return fski_rounded_place_any(matrix, rect, radius, shape) && !fski_rounded_is_sliver(shape);
}

/* The pixels that it may touch, antialiasing included. */
fski_box fski_rounded_box(const fski_rounded *shape);

/* Whether it is exactly the pixels of some box. */
bool fski_rounded_is_box(const fski_rounded *shape, fski_box *box);

/* A box that it covers wholly, from which each corner takes this share of its radii: 0 to 1. May be empty. */
fski_box fski_rounded_inside(const fski_rounded *shape, float share_x, float share_y);

/* Whether `outer` has square corners, and all of `inner` lies within it. */
bool fski_rounded_covers(const fski_rounded *outer, const fski_rounded *inner);

/* Replaces `path` with the rectangle's outline. */
void fski_rounded_outline(fsk_rect rect, fsk_point radius, fsk_path *path);

#endif
