/*
 * Deferred shading in small. One pass draws colours and normals into two textures at once, and a second samples
 * them. The centre pixel is also read back, without stalling, as a program would do to pick an object.
 */
#include "sample.h"
#include "show.pack.h"
#include "spheres.pack.h"

#include <math.h>

enum { SIDE = 512, PANELS = 3 };

/* These two are the shaders' push_constant blocks. */
typedef struct sphere {
    fsk_color paint;
    float x, y, radius;
} sphere;

typedef struct show {
    fsk_color picked;
    int32_t panel;
} show;

typedef struct scene {
    fsk_render_target offscreen;
    fsk_texture colors;
    fsk_program spheres_program, show_program;
    fsk_pipeline spheres_pipeline, show_pipeline;
    fsk_bindings bindings;
    fsk_readback pick; /* Zero unless one is on its way. */
    fsk_color picked;
} scene;

static void init(sample *app) {
    scene *self = app->state;
    fsk_device *device = app->device;

    /* Given only formats, a target makes its own textures; describing it gives their handles. */
    fsk_render_target_desc target = {"offscreen", SIDE, SIDE,
                                     .color = {{.format = FSK_FORMAT_RGBA8}, {.format = FSK_FORMAT_RGBA8}}};
    fsk_render_target_create(device, &target, &self->offscreen);
    fsk_render_target_describe(device, self->offscreen, &target);
    self->colors = target.color[0].texture;

    fsk_program_create(device, &(fsk_program_desc){"spheres", FSK_DATA(spheres_pack)}, &self->spheres_program);
    fsk_program_create(device, &(fsk_program_desc){"show", FSK_DATA(show_pack)}, &self->show_program);
    fsk_pipeline_create(device, &(fsk_pipeline_desc){"spheres", self->spheres_program}, &self->spheres_pipeline);
    fsk_pipeline_create(device, &(fsk_pipeline_desc){"show", self->show_program}, &self->show_pipeline);
    fsk_bindings_desc bindings = {
        .program = self->show_program,
        .entries = {{"colors", .texture = self->colors}, {"normals", .texture = target.color[1].texture}},
    };
    fsk_bindings_create(device, &bindings, &self->bindings);
}

static void draw_spheres(fsk_device *device, const scene *self, float time) {
    const sphere spheres[] = {
        {{0.2F, 0.6F, 1, 1}, 0.36F, 0.38F, 0.28F},
        {{1, 0.3F, 0.4F, 1}, 0.68F, 0.7F, 0.22F},
        {{1, 0.8F, 0.2F, 1}, 0.5F + 0.27F * cosf(time), 0.5F - 0.27F * cosf(time), 0.13F},
    };
    fsk_pass_desc pass = {
        "spheres", self->offscreen, {{.clear = {0.2F, 0.22F, 0.3F, 1}}, {.clear = {0.5F, 0.5F, 1, 1}}}};
    fsk_pass_begin(device, &pass);
    fsk_pass_set_pipeline(device, self->spheres_pipeline);
    for (size_t i = 0; i < SAMPLE_COUNT(spheres); i++) {
        fsk_pass_set_uniforms(device, FSK_DATA(spheres[i]));
        fsk_pass_draw(device, &(fsk_draw){.count = 3});
    }
    fsk_pass_end(device);
}

/* In a window the answer may come a frame or two late. A saved picture waits for it, so it is always the same. */
static void pick_center(fsk_device *device, scene *self, bool wait) {
    if (!self->pick.id) {
        fsk_texture_region center = {.x = SIDE / 2, .y = SIDE / 2, .width = 1, .height = 1};
        fsk_readback_create(device, &(fsk_readback_desc){.texture = self->colors, .region = center}, &self->pick);
    }
    uint8_t pixel[4];
    if ((wait ? fsk_readback_wait : fsk_readback_poll)(device, self->pick, pixel, sizeof pixel) == FSK_NOT_READY)
        return;
    self->picked = (fsk_color){pixel[0] / 255.0F, pixel[1] / 255.0F, pixel[2] / 255.0F, 1};
    fsk_readback_destroy(device, self->pick);
    self->pick = (fsk_readback){0};
}

static void draw(sample *app, sample_frame *frame) {
    scene *self = app->state;
    fsk_device *device = app->device;
    draw_spheres(device, self, (float)frame->time);
    pick_center(device, self, app->headless || frame->index == 0);

    /* No barrier is needed between drawing into a texture and sampling it. */
    fsk_pass_begin(device, &(fsk_pass_desc){"show", frame->target, {{.clear = SAMPLE_BACKGROUND}}});
    fsk_pass_set_pipeline(device, self->show_pipeline);
    fsk_pass_set_bindings(device, self->bindings);
    for (show uniforms = {self->picked}; uniforms.panel < PANELS; uniforms.panel++) {
        fsk_pass_set_viewport(device, sample_panel(frame, PANELS, 1, uniforms.panel));
        fsk_pass_set_uniforms(device, FSK_DATA(uniforms));
        fsk_pass_draw(device, &(fsk_draw){.count = 3});
    }
    fsk_pass_end(device);
}

static void destroy(sample *app) {
    const scene *self = app->state;
    fsk_readback_destroy(app->device, self->pick);
    fsk_bindings_destroy(app->device, self->bindings);
    fsk_pipeline_destroy(app->device, self->show_pipeline);
    fsk_pipeline_destroy(app->device, self->spheres_pipeline);
    fsk_program_destroy(app->device, self->show_program);
    fsk_program_destroy(app->device, self->spheres_program);
    fsk_render_target_destroy(app->device, self->offscreen);
}

int main(int argc, char **argv) {
    scene state = {0};
    sample_desc desc = {.name = "offscreen",
                        .help = "Colours and normals, drawn into two textures in one pass; then the two combined,\n"
                                "in a frame of the colour that was read back from the centre.",
                        .width = 1080,
                        .height = 360,
                        .state = &state,
                        .init = init,
                        .frame = draw,
                        .shutdown = destroy};
    return sample_run(&desc, argc, argv);
}
