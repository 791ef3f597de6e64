/* Paths as straight lines in pixels. */
#ifndef FRISKET_GEOMETRY_POLYGON_H
#define FRISKET_GEOMETRY_POLYGON_H

#include "geometry/cubic.h"
#include "geometry/kernels.h"

/* How far a line may stray from the curve that it stands for, in pixels. */
#define FSKI_FLATNESS 0.05f

typedef FSKI_ARRAY(fsk_point) fski_points;

typedef struct fski_polygon {
    const fsk_host *host;
    fski_points points;
    FSKI_ARRAY(size_t) contour_ends; /* one past each contour's last point */
    fski_points spare;               /* for whoever builds it */
    fski_bounds bounds;              /* the rasterizer finds this, and `untangled` */
    uint8_t fade;                    /* how much of 255 to take off its coverage */
    bool untangled;                  /* it is known to have only one winding besides 0 */
    bool unsnapped;                  /* it is not for the rasterizer, and its unit may be far from a pixel */
} fski_polygon;

/* Rounds to 1/1024 of a pixel, which a float holds anywhere on a target, so a shape scrolls without changing. */
static inline fski_vec fski_snap(fski_vec p) {
    const double shift = 0x1.8p42;
    fski_vec shifted = {p.x + shift, p.y + shift};
    return (fski_vec){shifted.x - shift, shifted.y - shift};
}

static inline fsk_point fski_polygon_point(const fski_polygon *polygon, fski_vec p) {
    return fski_to_point(polygon->unsnapped ? p : fski_snap(p));
}

/* A polygon is built by clearing it, adding points and ending contours. */
void fski_polygon_clear(fski_polygon *polygon);
bool fski_polygon_end_contour(fski_polygon *polygon);

/* Whether it reaches so far that a float would misplace it by a visible part of a pixel. */
static inline bool fski_is_vast(fski_window w) {
    return fski_maxd(fski_maxd(-w.low.x, w.high.x), fski_maxd(-w.low.y, w.high.y)) > 65536;
}

/* Adds a line's end, however far off. If both are, a point between them pins it down where it is seen. */
bool fski_polygon_add_vast_line(fski_polygon *polygon, fsk_point from, fsk_point to, const fsk_matrix *matrix);

/*
 * Replaces the polygon with a transformed path. Curves are followed closely only where they may touch `view`, so
 * a vast one costs little.  False if memory ran out.
 */
bool fski_polygon_flatten(const fski_kernels *kernels, fski_polygon *polygon, const fsk_path *path,
                          const fsk_matrix *matrix, fski_bounds view);

void fski_polygon_release(fski_polygon *polygon);

#endif
