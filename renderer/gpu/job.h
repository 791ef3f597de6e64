/* What the painter's kinds of source share. */
#ifndef FRISKET_GPU_JOB_H
#define FRISKET_GPU_JOB_H

#include "gpu/draw.h"
#include "gpu/operators.h"

/* From this many wholly covered pixels on, giving them the cheapest program repays its extra quads and batch. */
enum { FSKI_MIN_FLAT_AREA = 96 * 96 };

/* A source on its way into the list. */
typedef struct fski_job {
    fski_painter *painter;
    const fski_ink *ink;
    fski_box box;
    bool clipped;
} fski_job;

/* False if none of `box` can show. */
static inline bool fski_job_start(fski_job *j, fski_painter *painter, const fski_ink *ink, fski_box box) {
    const fski_clip *clip = fski_clip_top(&painter->clips);
    box = fski_box_intersect(fski_box_intersect(box, clip->box), ink->box);
    *j = (fski_job){painter, ink, box, fski_clip_affects(clip, box) && !painter->box_only};
    return !fski_box_is_empty(box);
}

static inline bool fski_job_begin_draw(fski_draw *draw, const fski_job *j, fski_shape_kind shape, fski_box box) {
    const fski_painter *painter = j->painter;
    fski_batch_key key = {.shape = (uint8_t)shape};
    if (fski_is_fixed_function(painter->composite, painter->opaque)) key.composite = (uint8_t)painter->composite;
    key.opaque = shape == FSKI_SHAPE_FLAT && key.composite == FSK_COMPOSITE_SOURCE_OVER && j->ink->opaque;
    return fski_draw_begin(draw, j->painter, key, j->ink, box, j->clipped);
}

#endif
