/* Gradients' colours, sampled finely enough that the nearest texel will do. They last as long as the draw list. */
#ifndef FRISKET_GPU_RAMPS_H
#define FRISKET_GPU_RAMPS_H

#include "geometry/array.h"
#include "gpu/quad.h"

#include <frisket/paint.h>

enum { FSKI_RAMPS_REMEMBERED = 64 };

typedef struct fski_ramps {
    fski_bytes bytes; /* premultiplied RGBA8 */
    struct {
        uint64_t key;
        size_t first_texel;
    } recent[FSKI_RAMPS_REMEMBERED];
} fski_ramps;

void fski_ramps_clear(fski_ramps *ramps);

/*
 * Fills in the ramp's part of `paint`, for a gradient with at least one stop that is about `length` pixels long.
 * False if memory ran out.
 */
bool fski_ramps_add(fski_ramps *ramps, const fsk_host *host, const fsk_gradient *gradient, float length,
                    fski_gradient_paint *paint);

/* The colour, clamped, premultiplied and then scaled by `alpha`. */
static inline void fski_color_to_bytes(fsk_color color, float alpha, uint8_t bytes[4]) {
    float channels[4] = {color.r, color.g, color.b, 1}, scale = 255 * fski_clampf(color.a, 0, 1) * alpha;
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(fski_clampf(channels[i], 0, 1) * scale + 0.5f);
}

#endif
