/* The variants of shaders/quad.glsl. Each gets its program and pipeline on first use. */
#ifndef FRISKET_GPU_PROGRAMS_H
#define FRISKET_GPU_PROGRAMS_H

#include "geometry/rounded.h"
#include "gpu/quad.h"

#include <frisket/device.h>

typedef struct fski_variant {
    fski_shape_kind shape;
    fski_paint_kind paint;
    bool clipped;
} fski_variant;

typedef struct fski_program {
    fsk_program program;
    fsk_pipeline pipeline; /* source-over, with no stencil test */
} fski_program;

typedef struct fski_programs {
    fski_program variants[FSKI_SHAPE_KIND_COUNT][FSKI_PAINT_KIND_COUNT][2];
} fski_programs;

static inline uint32_t fski_shape_bytes(fski_shape_kind shape) {
    return shape == FSKI_SHAPE_FLAT ? 0 : shape < FSKI_SHAPE_MASK ? sizeof(fski_rounded) : sizeof(fski_lookup);
}

static inline uint32_t fski_paint_bytes(fski_paint_kind paint) {
    static const uint32_t sizes[FSKI_PAINT_KIND_COUNT] = {
        [FSKI_PAINT_IMAGE] = offsetof(fski_image_paint, coarse_low),
        [FSKI_PAINT_MIPMAPS] = sizeof(fski_image_paint),
        [FSKI_PAINT_TILE] = sizeof(fski_tile_paint),
        [FSKI_PAINT_PATTERN] = sizeof(fski_pattern_paint),
        [FSKI_PAINT_LINEAR] = sizeof(fski_gradient_paint),
        [FSKI_PAINT_RADIAL] = sizeof(fski_gradient_paint),
        [FSKI_PAINT_CONIC] = sizeof(fski_gradient_paint),
        [FSKI_PAINT_FADE] = sizeof(fski_fade_paint),
    };
    return sizes[paint];
}

static inline uint32_t fski_variant_bytes(fski_variant variant) {
    return (uint32_t)sizeof(fski_quad_head) + fski_shape_bytes(variant.shape) + fski_paint_bytes(variant.paint) +
           (variant.clipped ? (uint32_t)sizeof(fski_lookup) : 0);
}

fsk_result fski_programs_get(fski_programs *programs, fsk_device *device, fski_variant variant, fski_program *program);

void fski_programs_release(fski_programs *programs, fsk_device *device);

#endif
