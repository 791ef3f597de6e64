/* Strokes as coverage. */
#ifndef FRISKET_GEOMETRY_STROKER_H
#define FRISKET_GEOMETRY_STROKER_H

#include "geometry/outliner.h"
#include "geometry/tracer.h"

/* A stroked path, as it lies on the target. */
typedef struct fski_stroked {
    const fsk_path *path;
    const fsk_matrix *matrix;
    const fsk_stroke *stroke; /* NULL for the defaults */
    bool *too_complex;        /* if given, set when the coverage is empty for passing FSK_MAX_OUTLINE_POINTS */
} fski_stroked;

/* `stroked` must outlive the producer. */
fski_producer fski_stroke_producer(const fski_stroked *stroked);

/* Replaces `path` with the stroke's outline in pixels, which is right within `view`. The tracer lends its memory. */
fski_outcome fski_stroke_to_path(const fski_stroked *stroked, fski_bounds view, fski_tracer *tracer, fsk_path *path);

#endif
