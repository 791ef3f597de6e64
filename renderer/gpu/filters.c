#include "gpu/filters.h"

#include "basics.h"
#include "gpu/filter_step.h"

/* ---- Pictures ---- */

static int32_t floor_divide(int32_t value, int32_t by) { return (value & -by) / by; }

fski_box fski_box_in_grid(fski_box pixels, int32_t scale_x, int32_t scale_y) {
    if (fski_box_is_empty(pixels)) return (fski_box){0};
    return (fski_box){floor_divide(pixels.x0, scale_x), floor_divide(pixels.y0, scale_y),
                      -floor_divide(-pixels.x1, scale_x), -floor_divide(-pixels.y1, scale_y)};
}

fski_box fski_picture_pixels(const fski_picture *picture) {
    if (!picture->pooled) return (fski_box){0};
    fski_box box = picture->box;
    int32_t x = picture->scale_x, y = picture->scale_y;
    return fski_box_grown((fski_box){box.x0 * x, box.y0 * y, box.x1 * x, box.y1 * y}, x / 2, y / 2);
}

void fski_picture_drop(fski_pool *pool, fski_picture *picture) {
    fski_pool_take_back(pool, picture->pooled, NULL);
    picture->pooled = NULL;
}

/* ---- Filters of one or two steps ---- */

/* Makes a picture from a step, in place of `picture`. */
static fsk_result replace(fski_filters *filters, const fski_step *s, int32_t scale_x, int32_t scale_y, fski_box box,
                          fski_picture *picture) {
    fski_picture made;
    fsk_result result = fski_step_make(filters, s, scale_x, scale_y, box, &made);
    fski_picture_drop(filters->pool, picture);
    *picture = made;
    return result;
}

/* A filter that can make something out of nothing still needs a texture to read. */
static fsk_result ensure_texture(fski_filters *filters, fski_picture *picture) {
    if (picture->pooled) return FSK_OK;
    *picture = (fski_picture){.scale_x = 1, .scale_y = 1};
    FSKI_TRY(fski_pool_lend(filters->pool, (fski_target_request){.width = 1, .height = 1}, &picture->pooled));
    FSKI_TRY(
        fsk_pass_begin(filters->device, &(fsk_pass_desc){.label = "canvas filter", .target = picture->pooled->target}));
    return fsk_pass_end(filters->device);
}

fsk_result fski_filter_color_matrix(fski_filters *filters, fski_picture *picture, const float *rows, fski_box box) {
    fski_step s;
    if (!fski_box_is_empty(box)) FSKI_TRY(ensure_texture(filters, picture));
    FSKI_TRY(fski_step_built_in(filters, FSKI_STEP_COLOR_MATRIX, picture, &s));
    for (int i = 0; i < FSKI_FILTER_FLOATS; i++) s.parameters[i] = rows[i % 4 * 5 + i / 4];
    return replace(filters, &s, 1, 1, box, picture);
}

fsk_result fski_filter_shader(fski_filters *filters, fski_picture *picture, const fski_shader_filter *shader,
                              fski_box box) {
    fski_step s;
    if (!fski_box_is_empty(box)) FSKI_TRY(ensure_texture(filters, picture));
    FSKI_TRY(fski_step_shader(filters, shader, picture, &s));
    return replace(filters, &s, 1, 1, box, picture);
}

/* Draws the picture into the mask, keeping only as much of it as the mask's alpha. */
static fsk_result fill_mask(fski_filters *filters, const fski_picture *picture, fski_picture *mask, bool luminance) {
    fski_step s;
    if (luminance) {
        FSKI_TRY(fski_step_built_in(filters, FSKI_STEP_LUMINANCE, mask, &s));
        FSKI_TRY(replace(filters, &s, 1, 1, fski_box_intersect(mask->box, fski_picture_pixels(picture)), mask));
    }
    FSKI_TRY(fski_step_built_in(filters, FSKI_STEP_COPY, picture, &s));
    s.composite = FSK_COMPOSITE_SOURCE_IN;
    return mask->pooled ? fski_step_run(filters, &s, mask, FSK_LOAD_KEEP) : FSK_OK;
}

fsk_result fski_filter_mask(fski_filters *filters, fski_picture *picture, fski_picture *mask, bool luminance) {
    if (!picture->pooled) fski_picture_drop(filters->pool, mask);
    fsk_result result = mask->pooled ? fill_mask(filters, picture, mask, luminance) : FSK_OK;
    fski_picture_drop(filters->pool, picture);
    *picture = *mask;
    mask->pooled = NULL;
    return result;
}
