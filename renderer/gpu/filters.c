#include "gpu/filters.h"

#include "gpu/blending.h"
#include "gpu/result.h"

#include "color_matrix.pack.h"
#include "copy.pack.h"
#include "long_blur.pack.h"
#include "luminance.pack.h"
#include "short_blur.pack.h"

#include <math.h>
#include <string.h>

typedef enum built_in { COPY, COLOR_MATRIX, LUMINANCE, SHORT_BLUR, LONG_BLUR } built_in;

/* Enlarged bilinearly, a Gaussian at least this many texels wide is within about two levels of the true one. */
static const float LEAST_DEVIATION = 1.75f;

enum { SHORT_TAPS = 3, LONG_TAPS = 5 };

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

/* ---- Passes ---- */

/* One draw of a filter over all of the destination's box. */
typedef struct step {
    const fski_program *program;
    const fski_picture *source;
    fsk_point shift;      /* of the source, in pixels */
    fsk_matrix to_pixels; /* from the program's positions */
    fsk_composite composite;
    float parameters[FSKI_FILTER_FLOATS];
} step;

static fsk_result create_pipeline(fsk_device *device, fski_program *program) {
    fsk_pipeline_desc desc = {
        .label = "canvas filter", .program = program->program, .topology = FSK_TOPOLOGY_TRIANGLE_STRIP};
    return program->pipeline.id ? FSK_OK : fsk_pipeline_create(device, &desc, &program->pipeline);
}

static fsk_result built_in_step(fski_filters *filters, built_in which, const fski_picture *source, step *s) {
    static const fsk_program_desc descs[FSKI_BUILT_IN_FILTERS] = {
        [COPY] = {"canvas copy", {copy_pack, sizeof copy_pack}},
        [COLOR_MATRIX] = {"canvas colour matrix", {color_matrix_pack, sizeof color_matrix_pack}},
        [LUMINANCE] = {"canvas luminance", {luminance_pack, sizeof luminance_pack}},
        [SHORT_BLUR] = {"canvas short blur", {short_blur_pack, sizeof short_blur_pack}},
        [LONG_BLUR] = {"canvas long blur", {long_blur_pack, sizeof long_blur_pack}},
    };
    fski_program *program = &filters->built_in[which];
    *s = (step){
        .program = program, .source = source, .to_pixels = fsk_matrix_identity(), .composite = FSK_COMPOSITE_COPY};
    if (!program->program.id) FSKI_TRY(fsk_program_create(filters->device, &descs[which], &program->program));
    return create_pipeline(filters->device, program);
}

static fsk_result bind_source(fski_filters *filters, const step *s) {
    fski_pooled *pooled = s->source->pooled;
    if (!pooled->filter_bindings.id) {
        fsk_bindings_desc desc = {.label = "canvas filter",
                                  .program = s->program->program,
                                  .entries[0] = {.name = "fsk_picture", .texture = pooled->page.source.texture}};
        FSKI_TRY(fski_samplers_get(filters->samplers, filters->device, FSKI_FILTER_LINEAR, &desc.entries[0].sampler));
        FSKI_TRY(fsk_bindings_create(filters->device, &desc, &pooled->filter_bindings));
    }
    return fsk_pass_set_bindings(filters->device, pooled->filter_bindings);
}

static fsk_result set_uniforms(fsk_device *device, const step *s, const fski_picture *to) {
    const fski_picture *from = s->source;
    float width = (float)from->pooled->page.width, height = (float)from->pooled->page.height;
    float per_x = 1 / (width * (float)from->scale_x), per_y = 1 / (height * (float)from->scale_y);
    fsk_matrix pixels_to_source = {.a = per_x,
                                   .d = per_y,
                                   .e = -s->shift.x * per_x - (float)from->x / width,
                                   .f = -s->shift.y * per_y - (float)from->y / height};
    fsk_matrix corners_to_pixels = {.a = (float)((to->box.x1 - to->box.x0) * to->scale_x),
                                    .d = (float)((to->box.y1 - to->box.y0) * to->scale_y),
                                    .e = (float)(to->box.x0 * to->scale_x),
                                    .f = (float)(to->box.y0 * to->scale_y)};
    fsk_matrix from_pixels = {0};
    fsk_matrix_invert(s->to_pixels, &from_pixels);
    fsk_matrix p = fsk_matrix_multiply(from_pixels, corners_to_pixels),
               t = fsk_matrix_multiply(pixels_to_source, s->to_pixels);
    float uniforms[12 + FSKI_FILTER_FLOATS] = {p.a, p.b, p.c, p.d, t.a, t.b, t.c, t.d, p.e, p.f, t.e, t.f};
    memcpy(uniforms + 12, s->parameters, sizeof s->parameters);
    return fsk_pass_set_uniforms(device, FSK_DATA(uniforms));
}

static fsk_result draw_step(fski_filters *filters, const step *s, const fski_picture *to) {
    fsk_device *device = filters->device;
    fski_box box = to->box;
    FSKI_TRY(fsk_pass_set_viewport(
        device, (fsk_viewport){.rect = {box.x0 - to->x, box.y0 - to->y, box.x1 - box.x0, box.y1 - box.y0}}));
    FSKI_TRY(fsk_pass_set_pipeline(device, s->program->pipeline));
    FSKI_TRY(fsk_pass_set_megastate(device, FSK_MEGASTATE_BLEND,
                                    &(fsk_megastate){.attachments[0] = fski_blending_for(s->composite)}));
    FSKI_TRY(bind_source(filters, s));
    FSKI_TRY(set_uniforms(device, s, to));
    return fsk_pass_draw(device, &(fsk_draw){.count = 4});
}

static fsk_result run_step(fski_filters *filters, const step *s, const fski_picture *to, fsk_load load) {
    fsk_pass_desc pass = {.label = "canvas filter", .target = to->pooled->target, .color[0].load = load};
    FSKI_TRY(fsk_pass_begin(filters->device, &pass));
    fsk_result drawn = draw_step(filters, s, to), ended = fsk_pass_end(filters->device);
    return drawn < FSK_OK ? drawn : ended;
}

/* Makes a picture of this scale and box from a step. */
static fsk_result make(fski_filters *filters, const step *s, int32_t scale_x, int32_t scale_y, fski_box box,
                       fski_picture *made) {
    *made = (fski_picture){.scale_x = scale_x, .scale_y = scale_y, .box = box, .x = box.x0 - 1, .y = box.y0 - 1};
    if (fski_box_is_empty(box) || !s->source->pooled) return FSK_OK;
    fski_target_request request = {.width = box.x1 - box.x0 + 2, .height = box.y1 - box.y0 + 2};
    FSKI_TRY(fski_pool_lend(filters->pool, request, &made->pooled));
    return run_step(filters, s, made, FSK_LOAD_CLEAR);
}

/* The same, in place of `picture`. */
static fsk_result replace(fski_filters *filters, const step *s, int32_t scale_x, int32_t scale_y, fski_box box,
                          fski_picture *picture) {
    fski_picture made;
    fsk_result result = make(filters, s, scale_x, scale_y, box, &made);
    fski_picture_drop(filters->pool, picture);
    *picture = made;
    return result;
}

/* ---- Blurring ---- */

/* What is left for the Gaussian, in texels, once shrinking by `scale` and enlarging again have done their blurring. */
static float deviation_in_texels(float deviation, int32_t scale) {
    float side = (float)scale, already = scale > 1 ? (side * side - 1) / 12 + side * side / 6 : 0;
    return sqrtf(fski_maxf(deviation * deviation - already, 0)) / side;
}

static int32_t radius_for(float deviation) {
    return deviation < 0.2f ? 0 : fski_min(fski_ceil(3 * deviation), 2 * LONG_TAPS);
}

/* The centre's weight, and for each pair of texels the place between them to read, and their weight together. */
static void set_gaussian(float deviation, float *center, float *taps) {
    float weights[2 * LONG_TAPS + 1] = {1}, sum = 1;
    for (int32_t i = 1; i <= radius_for(deviation); i++) {
        weights[i] = expf(-(float)(i * i) / (2 * deviation * deviation));
        sum += 2 * weights[i];
    }
    *center = 1 / sum;
    for (int32_t i = 1; i < 2 * LONG_TAPS && weights[i] > 0; i += 2) {
        float pair = weights[i] + weights[i + 1];
        *taps++ = (float)i + weights[i + 1] / pair;
        *taps++ = pair / sum;
    }
}

/* A blur in progress. Until its first pass, the picture is still the caller's. */
typedef struct blur {
    fski_filters *filters;
    fski_picture picture;
    bool borrowed;
} blur;

static fsk_result advance(blur *b, const step *s, int32_t scale_x, int32_t scale_y, fski_box box) {
    fski_picture source = b->picture;
    step from_source = *s;
    from_source.source = &source;
    fsk_result result = make(b->filters, &from_source, scale_x, scale_y, box, &b->picture);
    if (!b->borrowed) fski_picture_drop(b->filters->pool, &source);
    b->borrowed = false;
    return result;
}

static fsk_result shrink(blur *b, fsk_point deviation) {
    for (const fski_picture *p = &b->picture; p->pooled;) {
        int32_t x = deviation.x >= 2 * LEAST_DEVIATION * (float)p->scale_x ? 2 : 1;
        int32_t y = deviation.y >= 2 * LEAST_DEVIATION * (float)p->scale_y ? 2 : 1;
        if (x * y == 1) break;
        step s;
        FSKI_TRY(built_in_step(b->filters, COPY, p, &s));
        FSKI_TRY(advance(b, &s, p->scale_x * x, p->scale_y * y, fski_box_in_grid(p->box, x, y)));
    }
    return FSK_OK;
}

/* Blurs along one axis. `tint`, if not NULL, replaces the colours. */
static fsk_result blur_along(blur *b, bool down, float deviation, const fsk_color *tint, fski_box wanted) {
    const fski_picture *p = &b->picture;
    int32_t radius = radius_for(deviation);
    if (radius == 0 && !tint) return FSK_OK;
    step s;
    FSKI_TRY(built_in_step(b->filters, radius > 2 * SHORT_TAPS ? LONG_BLUR : SHORT_BLUR, p, &s));
    s.parameters[down] = (float)(down ? p->scale_y : p->scale_x);
    set_gaussian(deviation, &s.parameters[2], &s.parameters[8]);
    if (tint) {
        float channels[4] = {tint->r, tint->g, tint->b, 1};
        s.parameters[3] = 1;
        for (int i = 0; i < 4; i++) s.parameters[4 + i] = fski_clampf(channels[i], 0, 1) * fski_clampf(tint->a, 0, 1);
    }
    fski_box box = fski_box_grown(p->box, down ? 0 : radius, down ? radius : 0);
    return advance(b, &s, p->scale_x, p->scale_y, fski_box_intersect(box, wanted));
}

static fsk_result run_blur(blur *b, fsk_point deviation, const fsk_color *tint, fski_box wanted) {
    FSKI_TRY(shrink(b, deviation));
    const fski_picture *p = &b->picture;
    if (!p->pooled) return FSK_OK;
    float across = deviation_in_texels(deviation.x, p->scale_x), down = deviation_in_texels(deviation.y, p->scale_y);
    wanted = fski_box_grown(fski_box_in_grid(wanted, p->scale_x, p->scale_y), 1, 1);
    FSKI_TRY(blur_along(b, false, across, NULL, fski_box_grown(wanted, 0, radius_for(down))));
    return blur_along(b, true, down, tint, wanted);
}

static fsk_result blur_in_place(fski_filters *filters, fski_picture *picture, fsk_point deviation,
                                const fsk_color *tint, fski_box wanted) {
    blur b = {filters, *picture};
    fsk_result result = run_blur(&b, deviation, tint, wanted);
    *picture = b.picture;
    return result;
}

fsk_result fski_filter_blur(fski_filters *filters, fski_picture *picture, fsk_point deviation, fski_box wanted) {
    return blur_in_place(filters, picture, deviation, NULL, wanted);
}

fsk_result fski_filter_shadow(fski_filters *filters, fski_picture *picture, fsk_point deviation, fsk_color color,
                              fski_box wanted) {
    return blur_in_place(filters, picture, deviation, &color, wanted);
}

static fski_box moved_around(fski_box box, fsk_point by) {
    return fski_box_around(
        (fski_bounds){(float)box.x0 + by.x, (float)box.y0 + by.y, (float)box.x1 + by.x, (float)box.y1 + by.y});
}

static fsk_result put_over_shadow(blur *shadow, const fski_picture *picture, fsk_point offset, fski_box wanted) {
    fski_box box =
        fski_box_union(moved_around(fski_picture_pixels(&shadow->picture), offset), fski_picture_pixels(picture));
    step s;
    FSKI_TRY(built_in_step(shadow->filters, COPY, picture, &s));
    s.shift = offset;
    FSKI_TRY(advance(shadow, &s, 1, 1, fski_box_intersect(box, wanted)));
    s.shift = (fsk_point){0, 0};
    s.composite = FSK_COMPOSITE_SOURCE_OVER;
    return shadow->picture.pooled ? run_step(shadow->filters, &s, &shadow->picture, FSK_LOAD_KEEP) : FSK_OK;
}

fsk_result fski_filter_drop_shadow(fski_filters *filters, fski_picture *picture, fsk_point deviation, fsk_point offset,
                                   fsk_color color, fski_box wanted) {
    blur shadow = {filters, *picture, .borrowed = true};
    fsk_result result = run_blur(&shadow, deviation, &color, moved_around(wanted, (fsk_point){-offset.x, -offset.y}));
    if (shadow.borrowed || !shadow.picture.pooled) return result;
    if (result == FSK_OK) result = put_over_shadow(&shadow, picture, offset, wanted);
    fski_picture_drop(filters->pool, picture);
    *picture = shadow.picture;
    return result;
}

/* ---- The others ---- */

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
    step s;
    if (!fski_box_is_empty(box)) FSKI_TRY(ensure_texture(filters, picture));
    FSKI_TRY(built_in_step(filters, COLOR_MATRIX, picture, &s));
    for (int i = 0; i < FSKI_FILTER_FLOATS; i++) s.parameters[i] = rows[i % 4 * 5 + i / 4];
    return replace(filters, &s, 1, 1, box, picture);
}

fsk_result fski_filter_shader(fski_filters *filters, fski_picture *picture, const fski_shader_filter *shader,
                              fski_box box) {
    fski_program *program = filters->callers;
    while (program < filters->callers + FSKI_CALLERS_FILTERS && program->program.id != shader->program.id) program++;
    if (program == filters->callers + FSKI_CALLERS_FILTERS) {
        program = &filters->callers[filters->next_caller++ % FSKI_CALLERS_FILTERS];
        fsk_pipeline_destroy(filters->device, program->pipeline);
        *program = (fski_program){.program = shader->program};
    }
    FSKI_TRY(create_pipeline(filters->device, program));
    if (!fski_box_is_empty(box)) FSKI_TRY(ensure_texture(filters, picture));
    step s = {.program = program, .source = picture, .to_pixels = shader->to_pixels, .composite = FSK_COMPOSITE_COPY};
    memcpy(s.parameters, shader->parameters, sizeof s.parameters);
    return replace(filters, &s, 1, 1, box, picture);
}

/* Draws the picture into the mask, keeping only as much of it as the mask's alpha. */
static fsk_result fill_mask(fski_filters *filters, const fski_picture *picture, fski_picture *mask, bool luminance) {
    step s;
    if (luminance) {
        FSKI_TRY(built_in_step(filters, LUMINANCE, mask, &s));
        FSKI_TRY(replace(filters, &s, 1, 1, fski_box_intersect(mask->box, fski_picture_pixels(picture)), mask));
    }
    FSKI_TRY(built_in_step(filters, COPY, picture, &s));
    s.composite = FSK_COMPOSITE_SOURCE_IN;
    return mask->pooled ? run_step(filters, &s, mask, FSK_LOAD_KEEP) : FSK_OK;
}

fsk_result fski_filter_mask(fski_filters *filters, fski_picture *picture, fski_picture *mask, bool luminance) {
    if (!picture->pooled) fski_picture_drop(filters->pool, mask);
    fsk_result result = mask->pooled ? fill_mask(filters, picture, mask, luminance) : FSK_OK;
    fski_picture_drop(filters->pool, picture);
    *picture = *mask;
    mask->pooled = NULL;
    return result;
}

void fski_filters_release(fski_filters *filters) {
    for (int i = 0; i < FSKI_CALLERS_FILTERS; i++) fsk_pipeline_destroy(filters->device, filters->callers[i].pipeline);
    for (int i = 0; i < FSKI_BUILT_IN_FILTERS; i++) {
        fsk_pipeline_destroy(filters->device, filters->built_in[i].pipeline);
        fsk_program_destroy(filters->device, filters->built_in[i].program);
    }
}
