/* The device's "hello world": a triangle and a square, in perspective. */
#include "sample.h"
#include "white.pack.h"

#define CGLM_FORCE_DEPTH_ZERO_TO_ONE /* As Frisket's clip space has it, on every backend. */
#include <cglm/cglm.h>

static const vec3 VERTICES[] = {
    {0, 1, 0}, {-1, -1, 0}, {1, -1, 0},             /* The triangle. */
    {1, 1, 0}, {-1, 1, 0},  {1, -1, 0}, {-1, -1, 0} /* The square, as a strip. */
};

typedef struct scene {
    fsk_buffer vertices;
    fsk_program program;
    fsk_input_layout layout;
    fsk_pipeline pipeline;
} scene;

static void init(sample *app) {
    scene *self = app->state;
    fsk_buffer_create(app->device, &(fsk_buffer_desc){.data = FSK_DATA(VERTICES)}, &self->vertices);
    fsk_program_create(app->device, &(fsk_program_desc){.pack = FSK_DATA(white_pack)}, &self->program);
    fsk_input_layout_create(app->device, &(fsk_input_layout_desc){.attributes = {{FSK_VERTEX_FLOAT3}}}, &self->layout);
    fsk_pipeline_desc pipeline = {
        .program = self->program,
        .input_layout = self->layout,
        .topology = FSK_TOPOLOGY_TRIANGLE_STRIP,
        .megastate = {.depth_compare = FSK_COMPARE_LESS_EQUAL, .depth_write = true},
    };
    fsk_pipeline_create(app->device, &pipeline, &self->pipeline);
}

static void draw_shape(fsk_device *device, const sample_frame *frame, float x, fsk_draw vertices) {
    struct {
        mat4 projection, model_view;
    } matrices;
    glm_perspective(glm_rad(45), (float)frame->width / (float)frame->height, 0.1F, 100, matrices.projection);
    glm_translate_make(matrices.model_view, (vec3){x, 0, -7});
    fsk_pass_set_uniforms(device, FSK_DATA(matrices));
    fsk_pass_draw(device, &vertices);
}

static void draw(sample *app, sample_frame *frame) {
    const scene *self = app->state;
    fsk_pass_begin(app->device, &(fsk_pass_desc){.target = frame->target, .color[0].clear = {0, 0, 0, 1}});
    fsk_pass_set_pipeline(app->device, self->pipeline);
    fsk_pass_set_vertex_buffer(app->device, 0, self->vertices, 0);
    draw_shape(app->device, frame, -1.5F, (fsk_draw){.first = 0, .count = 3});
    draw_shape(app->device, frame, 1.5F, (fsk_draw){.first = 3, .count = 4});
    fsk_pass_end(app->device);
}

static void destroy(sample *app) {
    const scene *self = app->state;
    fsk_pipeline_destroy(app->device, self->pipeline);
    fsk_input_layout_destroy(app->device, self->layout);
    fsk_program_destroy(app->device, self->program);
    fsk_buffer_destroy(app->device, self->vertices);
}

int main(int argc, char **argv) {
    scene state = {0};
    sample_desc desc = {.name = "triangle",
                        .help = "A white triangle and a square, in perspective, with the depth test.",
                        .depth_stencil = FSK_FORMAT_D24_S8,
                        .state = &state,
                        .init = init,
                        .frame = draw,
                        .shutdown = destroy};
    return sample_run(&desc, argc, argv);
}
