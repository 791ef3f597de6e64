/*
 * Pictures in pooled targets, and the passes that turn one into another.
 *
 * A blur first halves its picture until the Gaussian is a few texels wide, and leaves the result small. So its cost
 * falls as its radius grows, and whatever reads the picture next enlarges it bilinearly.
 */
#ifndef FRISKET_GPU_FILTERS_H
#define FRISKET_GPU_FILTERS_H

#include "gpu/pool.h"
#include "gpu/programs.h"

#include <frisket/paint.h>

/* Its texture is transparent outside `box`, for at least a texel on every side, so clamped reads are too. */
typedef struct fski_picture {
    fski_pooled *pooled;      /* NULL if the picture is empty */
    int32_t scale_x, scale_y; /* pixels a texel: powers of two */
    fski_box box;             /* in the grid of such texels that starts at pixel (0, 0) */
    int32_t x, y;             /* the texture's corner in that grid */
} fski_picture;

enum { FSKI_BUILT_IN_FILTERS = 5, FSKI_CALLERS_FILTERS = 32, FSKI_FILTER_FLOATS = 20 };

typedef struct fski_filters {
    fsk_device *device;
    fski_pool *pool;
    fski_samplers *samplers;
    fski_program built_in[FSKI_BUILT_IN_FILTERS];
    fski_program callers[FSKI_CALLERS_FILTERS]; /* only the pipelines are ours */
    size_t next_caller;
} fski_filters;

/* A caller's program, which is built on <frisket/filter.glsl>. */
typedef struct fski_shader_filter {
    fsk_program program;
    fsk_matrix to_pixels; /* from its positions; invertible */
    const float *parameters;
} fski_shader_filter;

/*
 * Each of these replaces the picture, and gives the old one's target back. Only the pixels in `wanted` need come out
 * right. After a failure the picture must still be dropped.
 */

fsk_result fski_filter_blur(fski_filters *filters, fski_picture *picture, fsk_point deviation, fski_box wanted);

/* Blurs the picture's shape, in this colour. */
fsk_result fski_filter_shadow(fski_filters *filters, fski_picture *picture, fsk_point deviation, fsk_color color,
                              fski_box wanted);

fsk_result fski_filter_drop_shadow(fski_filters *filters, fski_picture *picture, fsk_point deviation, fsk_point offset,
                                   fsk_color color, fski_box wanted);

/* `rows` is 4 by 5. The result has just the pixels in `box`. */
fsk_result fski_filter_color_matrix(fski_filters *filters, fski_picture *picture, const float *rows, fski_box box);

fsk_result fski_filter_shader(fski_filters *filters, fski_picture *picture, const fski_shader_filter *shader,
                              fski_box box);

/* Multiplies the picture by the mask's alpha or luminance, and drops the mask, which has a texel a pixel. */
fsk_result fski_filter_mask(fski_filters *filters, fski_picture *picture, fski_picture *mask, bool luminance);

/* The pixels that the picture may touch when it is drawn. */
fski_box fski_picture_pixels(const fski_picture *picture);

/* Gives its target back, and empties it. */
void fski_picture_drop(fski_pool *pool, fski_picture *picture);

/* The texels of this scale that touch these pixels. */
fski_box fski_box_in_grid(fski_box pixels, int32_t scale_x, int32_t scale_y);

void fski_filters_release(fski_filters *filters);

#endif
