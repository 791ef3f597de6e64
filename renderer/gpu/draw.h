/* One draw's quads: they differ in their box and at most their shape's part, and all go under the same clip. */
#ifndef FRISKET_GPU_DRAW_H
#define FRISKET_GPU_DRAW_H

#include "gpu/painter.h"

#include <string.h>

typedef struct fski_draw {
    fski_painter *painter;
    const fski_chain *chain; /* NULL if the clip only trims */
    int32_t batch;
    uint32_t size;
    union {
        fski_quad_head head;
        uint8_t bytes[FSKI_MAX_QUAD_BYTES];
    } record;
} fski_draw;

/* All give false if memory ran out. */

/* Readies a draw within `box`, which lies within the clip's. With `clipped` it goes under the clip's chain. */
bool fski_draw_begin(fski_draw *draw, fski_painter *painter, fski_batch_key key, const fski_ink *ink, fski_box box,
                     bool clipped);

static inline void fski_draw_set_shape(fski_draw *draw, const void *part, size_t size) {
    memcpy(draw->record.bytes + sizeof(fski_quad_head), part, size);
}

/* Adds the draw's pixels within `box`, which may be empty. */
bool fski_draw_box(fski_draw *draw, fski_box box);

/* Adds a quad that turns with the draw's fski_rounded and hugs it. Nothing trims or clips it. */
bool fski_draw_turned(fski_draw *draw);

#endif
