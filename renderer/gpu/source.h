/* Textures that quads sample, and the samplers and bindings that this takes. */
#ifndef FRISKET_GPU_SOURCE_H
#define FRISKET_GPU_SOURCE_H

#include <frisket/device.h>

typedef enum fski_filter {
    FSKI_FILTER_NEAREST,
    FSKI_FILTER_LINEAR,
    FSKI_FILTER_TRILINEAR,
    FSKI_FILTER_COUNT
} fski_filter;

enum { FSKI_SAMPLER_COUNT = FSKI_FILTER_COUNT * FSK_WRAP_COUNT * FSK_WRAP_COUNT };

/* A clamping sampler's id is just its filter. */
static inline uint8_t fski_sampler_id(fski_filter filter, fsk_wrap wrap_x, fsk_wrap wrap_y) {
    return (uint8_t)(filter + FSKI_FILTER_COUNT * (wrap_x + FSK_WRAP_COUNT * wrap_y));
}

typedef struct fski_samplers {
    fsk_sampler made[FSKI_SAMPLER_COUNT];
} fski_samplers;

fsk_result fski_samplers_get(fski_samplers *samplers, fsk_device *device, uint8_t id, fsk_sampler *sampler);
void fski_samplers_release(fski_samplers *samplers, fsk_device *device);

typedef struct fski_source {
    fsk_texture texture;
    fsk_texture backdrop;    /* for FSKI_PAINT_COMBINE */
    fsk_texture bound_atlas; /* the bindings also hold the coverage atlas, and are made again when that is */
    fsk_bindings bindings[FSKI_SAMPLER_COUNT];
} fski_source;

/* Sets the bindings for `program`, one of quad.glsl's, in the open pass. */
fsk_result fski_source_bind(fski_source *source, fsk_device *device, fski_samplers *samplers, uint8_t sampler,
                            fsk_program program, fsk_texture atlas);

/* Destroys a source's bindings, and not its textures. */
void fski_source_unbind(fski_source *source, fsk_device *device);

/* Destroys both, and zeroes it. */
void fski_source_destroy(fski_source *source, fsk_device *device);

#endif
