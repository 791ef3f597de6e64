/* Paths as straight lines in pixels. */
#ifndef FRISKET_GEOMETRY_POLYGON_H
#define FRISKET_GEOMETRY_POLYGON_H

#include "geometry/path.h"

/* How far a line may stray from the curve that it stands for, in pixels. */
#define FSKI_FLATNESS 0.05f

typedef struct fski_contour {
    size_t end; /* one past its last point */
    bool closed;
} fski_contour;

typedef struct fski_polygon {
    const fsk_host *host;
    FSKI_ARRAY(fsk_point) points;
    FSKI_ARRAY(fski_contour) contours;
    fski_bounds bounds;
} fski_polygon;

/*
 * Replaces the polygon with a transformed path. Curves are followed closely only where they may touch `view`, so
 * a vast one costs little. A path that the matrix takes beyond the floats is empty. False if memory ran out.
 */
bool fski_polygon_flatten(fski_polygon *polygon, const fsk_path *path, const fsk_matrix *matrix, fski_bounds view);

void fski_polygon_release(fski_polygon *polygon);

#endif
