/*
 * A stroke's outline, to be filled by the nonzero rule.
 *
 * Think of the stroke as pieces that all wind the same way: a rectangle for each line, a wedge for each corner, a
 * quadrilateral for each step of a curve. The outline is the sum of their borders, less the sides that cancel, so
 * it winds round just their union however they overlap. That is why the inside of a corner goes by way of the
 * corner itself, and why a curve tighter than the nib makes a loop for what the nib sweeps backwards.
 */
#ifndef FRISKET_GEOMETRY_OUTLINER_H
#define FRISKET_GEOMETRY_OUTLINER_H

#include "geometry/pen.h"
#include "geometry/polygon.h"

/* What can be learnt from a shape's sides without keeping them. */
typedef struct fski_probe {
    fski_vec point;
    int64_t winding; /* round the point */
    bool touched;    /* a side passes through the point */
    fski_window bounds;
    uint64_t patience; /* if not 0, an outline is given up after this many points */
} fski_probe;

void fski_probe_side(fski_probe *probe, fski_vec from, fski_vec to);

typedef enum fski_outcome {
    FSKI_OUTLINED,
    FSKI_TOO_MANY_DASHES,
    FSKI_TOO_MANY_POINTS,
    FSKI_NO_MEMORY,
} fski_outcome;

/* Replaces the polygon with the outline, in pixels. */
fski_outcome fski_outline_polygon(const fski_nib *nib, const fsk_path *path, fski_polygon *polygon);

/* Shows the outline, in pixels, to a probe. It needs no memory. */
fski_outcome fski_outline_probe(const fski_nib *nib, const fsk_path *path, fski_probe *probe);

#endif
