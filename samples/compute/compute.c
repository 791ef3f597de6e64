/*
 * A compute program draws a Julia set into a storage texture, and counts its colours into a storage buffer. A render
 * pass then samples the texture and reads the buffer as vertices. Nothing comes back to the CPU, and the device
 * places the barriers.
 */
#include "bars.pack.h"
#include "julia.pack.h"
#include "picture.pack.h"
#include "sample.h"
#include "sizes.h"

#include <math.h>

enum { SIDE = 512 };
enum { JULIA, PICTURE, BARS, JOBS };

static const uint32_t NO_COUNTS[STEPS] = {0};

typedef struct scene {
    fsk_texture picture;
    fsk_buffer histogram;
    fsk_input_layout bar_layout;
    fsk_program programs[JOBS];
    fsk_pipeline pipelines[JOBS];
    fsk_bindings julia_bindings, picture_bindings;
} scene;

static void make_pipeline(fsk_device *device, scene *self, int job, fsk_data pack, fsk_pipeline_desc desc) {
    fsk_program_create(device, &(fsk_program_desc){desc.label, pack}, &self->programs[job]);
    desc.program = self->programs[job];
    fsk_pipeline_create(device, &desc, &self->pipelines[job]);
}

static void init(sample *app) {
    scene *self = app->state;
    fsk_device *device = app->device;
    const fsk_device_info *info = fsk_device_get_info(device);
    if (!info->features.compute)
        sample_fail(app, "%s has no compute programs, which need Vulkan, GL 4.3 or ES 3.1", info->adapter.driver);

    fsk_texture_desc picture = {"picture", .usage = FSK_TEXTURE_STORAGE | FSK_TEXTURE_SAMPLED, .width = SIDE,
                                .height = SIDE};
    fsk_texture_create(device, &picture, &self->picture);
    fsk_buffer_desc histogram = {"histogram", FSK_BUFFER_STORAGE | FSK_BUFFER_VERTEX, sizeof NO_COUNTS};
    fsk_buffer_create(device, &histogram, &self->histogram);
    fsk_input_layout_desc layout = {.attributes = {{FSK_VERTEX_UINT}}, .buffers[0].per_instance = true};
    fsk_input_layout_create(device, &layout, &self->bar_layout);

    make_pipeline(device, self, JULIA, FSK_DATA(julia_pack), (fsk_pipeline_desc){"julia"});
    make_pipeline(device, self, PICTURE, FSK_DATA(picture_pack), (fsk_pipeline_desc){"picture"});
    make_pipeline(
        device, self, BARS, FSK_DATA(bars_pack),
        (fsk_pipeline_desc){"bars", .input_layout = self->bar_layout, .topology = FSK_TOPOLOGY_TRIANGLE_STRIP});

    fsk_binding texture = {"picture", .texture = self->picture}, buffer = {"Histogram", .buffer = self->histogram};
    fsk_bindings_create(device, &(fsk_bindings_desc){"julia", self->programs[JULIA], {texture, buffer}},
                        &self->julia_bindings);
    fsk_bindings_create(device, &(fsk_bindings_desc){"picture", self->programs[PICTURE], {texture}},
                        &self->picture_bindings);
}

static void compute_fractal(fsk_device *device, const scene *self, double time) {
    const float c[2] = {(float)(-0.8 + 0.04 * sin(0.5 * time)), (float)(0.2 * cos(0.3 * time))};
    fsk_buffer_update(device, self->histogram, 0, FSK_DATA(NO_COUNTS));
    fsk_pass_begin_compute(device, "julia");
    fsk_pass_set_pipeline(device, self->pipelines[JULIA]);
    fsk_pass_set_bindings(device, self->julia_bindings);
    fsk_pass_set_uniforms(device, FSK_DATA(c));
    fsk_pass_dispatch(device, SIDE / WORKGROUP_SIDE, SIDE / WORKGROUP_SIDE, 1);
    fsk_pass_end(device);
}

static void draw(sample *app, sample_frame *frame) {
    const scene *self = app->state;
    fsk_device *device = app->device;
    compute_fractal(device, self, frame->time);

    fsk_pass_begin(device, &(fsk_pass_desc){.target = frame->target, .color[0].clear = SAMPLE_BACKGROUND});
    fsk_pass_set_viewport(device, sample_panel(frame, 2, 1, 0));
    fsk_pass_set_pipeline(device, self->pipelines[PICTURE]);
    fsk_pass_set_bindings(device, self->picture_bindings);
    fsk_pass_draw(device, &(fsk_draw){.count = 3});

    fsk_pass_set_viewport(device, sample_panel(frame, 2, 1, 1));
    fsk_pass_set_pipeline(device, self->pipelines[BARS]);
    fsk_pass_set_vertex_buffer(device, 0, self->histogram, 0);
    fsk_pass_draw(device, &(fsk_draw){.count = 4, .instance_count = STEPS});
    fsk_pass_end(device);
}

static void destroy(sample *app) {
    const scene *self = app->state;
    fsk_bindings_destroy(app->device, self->picture_bindings);
    fsk_bindings_destroy(app->device, self->julia_bindings);
    for (int job = 0; job < JOBS; job++) {
        fsk_pipeline_destroy(app->device, self->pipelines[job]);
        fsk_program_destroy(app->device, self->programs[job]);
    }
    fsk_input_layout_destroy(app->device, self->bar_layout);
    fsk_buffer_destroy(app->device, self->histogram);
    fsk_texture_destroy(app->device, self->picture);
}

int main(int argc, char **argv) {
    scene state = {0};
    sample_desc desc = {.name = "compute",
                        .help = "A Julia set and its histogram, both made by one compute program.",
                        .width = 1080,
                        .state = &state,
                        .init = init,
                        .frame = draw,
                        .shutdown = destroy};
    return sample_run(&desc, argc, argv);
}
