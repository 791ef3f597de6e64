#include "gpu/filter_step.h"

#include "basics.h"
#include "gpu/blending.h"

#include "color_matrix.pack.h"
#include "copy.pack.h"
#include "long_blur.pack.h"
#include "luminance.pack.h"
#include "short_blur.pack.h"

#include <string.h>

static fsk_result create_pipeline(fsk_device *device, fski_program *program) {
    fsk_pipeline_desc desc = {
        .label = "canvas filter", .program = program->program, .topology = FSK_TOPOLOGY_TRIANGLE_STRIP};
    return program->pipeline.id ? FSK_OK : fsk_pipeline_create(device, &desc, &program->pipeline);
}

fsk_result fski_step_built_in(fski_filters *filters, fski_step_kind which, const fski_picture *source, fski_step *s) {
    static const fsk_program_desc descs[FSKI_BUILT_IN_FILTERS] = {
        [FSKI_STEP_COPY] = {"canvas copy", {copy_pack, sizeof copy_pack}},
        [FSKI_STEP_COLOR_MATRIX] = {"canvas colour matrix", {color_matrix_pack, sizeof color_matrix_pack}},
        [FSKI_STEP_LUMINANCE] = {"canvas luminance", {luminance_pack, sizeof luminance_pack}},
        [FSKI_STEP_SHORT_BLUR] = {"canvas short blur", {short_blur_pack, sizeof short_blur_pack}},
        [FSKI_STEP_LONG_BLUR] = {"canvas long blur", {long_blur_pack, sizeof long_blur_pack}},
    };
    fski_program *program = &filters->built_in[which];
    *s = (fski_step){
        .program = program, .source = source, .to_pixels = fsk_matrix_identity(), .composite = FSK_COMPOSITE_COPY};
    if (!program->program.id) FSKI_TRY(fsk_program_create(filters->device, &descs[which], &program->program));
    return create_pipeline(filters->device, program);
}

fsk_result fski_step_shader(fski_filters *filters, const fski_shader_filter *shader, const fski_picture *source,
                            fski_step *s) {
    fski_program *program = filters->callers;
    while (program < filters->callers + FSKI_CALLERS_FILTERS && program->program.id != shader->program.id) program++;
    if (program == filters->callers + FSKI_CALLERS_FILTERS) {
        program = &filters->callers[filters->next_caller++ % FSKI_CALLERS_FILTERS];
        fsk_pipeline_destroy(filters->device, program->pipeline);
        *program = (fski_program){.program = shader->program};
    }
    *s = (fski_step){
        .program = program, .source = source, .to_pixels = shader->to_pixels, .composite = FSK_COMPOSITE_COPY};
    memcpy(s->parameters, shader->parameters, sizeof s->parameters);
    return create_pipeline(filters->device, program);
}

static fsk_result bind_source(fski_filters *filters, const fski_step *s) {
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

static fsk_result set_uniforms(fsk_device *device, const fski_step *s, const fski_picture *to) {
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

static fsk_result draw_step(fski_filters *filters, const fski_step *s, const fski_picture *to) {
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

fsk_result fski_step_run(fski_filters *filters, const fski_step *s, const fski_picture *to, fsk_load load) {
    fsk_pass_desc pass = {.label = "canvas filter", .target = to->pooled->target, .color[0].load = load};
    FSKI_TRY(fsk_pass_begin(filters->device, &pass));
    return fsk_pass_end_after(filters->device, draw_step(filters, s, to));
}

fsk_result fski_step_make(fski_filters *filters, const fski_step *s, int32_t scale_x, int32_t scale_y, fski_box box,
                          fski_picture *made) {
    *made = (fski_picture){.scale_x = scale_x, .scale_y = scale_y, .box = box, .x = box.x0 - 1, .y = box.y0 - 1};
    if (fski_box_is_empty(box) || !s->source->pooled) return FSK_OK;
    fski_target_request request = {.width = box.x1 - box.x0 + 2, .height = box.y1 - box.y0 + 2};
    FSKI_TRY(fski_pool_lend(filters->pool, request, &made->pooled));
    return fski_step_run(filters, s, made, FSK_LOAD_CLEAR);
}

void fski_filters_release(fski_filters *filters) {
    for (int i = 0; i < FSKI_CALLERS_FILTERS; i++) fsk_pipeline_destroy(filters->device, filters->callers[i].pipeline);
    for (int i = 0; i < FSKI_BUILT_IN_FILTERS; i++) {
        fsk_pipeline_destroy(filters->device, filters->built_in[i].pipeline);
        fsk_program_destroy(filters->device, filters->built_in[i].program);
    }
}
