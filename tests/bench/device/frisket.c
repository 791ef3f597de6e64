/* bench.h on Frisket's device. The variant is a backend's name. */
#include "packs.h"

#include <frisket/backends.h>

#include <stdlib.h>

struct bench_renderer {
    const bench_work *work;
    fsk_device *device;
    fsk_texture picture;
    fsk_render_target target;
    fsk_pipeline pipelines[BENCH_PIPELINES];
    fsk_buffer corners;
    fsk_bindings textures[BENCH_TEXTURES];
};

/* Every error comes here, so no result needs checking. Objects are left to fsk_device_destroy(), which warns. */
static void stop_on_error(void *user, const fsk_message *message) {
    (void)user;
    if (message->severity == FSK_SEVERITY_ERROR) bench_fail(message->text);
}

static void create_switched_resources(bench_renderer *renderer, fsk_program program) {
    fsk_device *device = renderer->device;
    const bench_work *work = renderer->work;
    fsk_buffer_create(device, &(fsk_buffer_desc){.data = FSK_DATA(work->corners)}, &renderer->corners);
    fsk_binding image = {.name = "image"};
    fsk_sampler_create(device,
                       &(fsk_sampler_desc){.min_filter = FSK_FILTER_NEAREST,
                                           .mag_filter = FSK_FILTER_NEAREST,
                                           .mip_filter = FSK_MIP_NONE},
                       &image.sampler);
    for (int i = 0; i < BENCH_TEXTURES; i++) {
        fsk_texture_create(device, &(fsk_texture_desc){.width = 1, .height = 1, .data = FSK_DATA(work->texels[i])},
                           &image.texture);
        fsk_bindings_create(device, &(fsk_bindings_desc){.program = program, .entries = {image}},
                            &renderer->textures[i]);
    }
}

bench_renderer *bench_open(const char *variant, const bench_work *work) {
    bench_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) bench_fail("out of memory");
    renderer->work = work;
    fsk_device_create(&(fsk_device_desc){.backend = variant, .host.on_message = stop_on_error}, &renderer->device);
    fsk_device *device = renderer->device;
    fsk_texture_create(
        device, &(fsk_texture_desc){.width = BENCH_WIDTH, .height = BENCH_HEIGHT, .usage = FSK_TEXTURE_ATTACHMENT},
        &renderer->picture);
    fsk_render_target_create(device, &(fsk_render_target_desc){.color[0].texture = renderer->picture},
                             &renderer->target);

    fsk_pipeline_desc pipeline = {.topology = FSK_TOPOLOGY_TRIANGLE_STRIP};
    if (work->kind == BENCH_SWITCHES)
        fsk_input_layout_create(device, &(fsk_input_layout_desc){.attributes[0].format = FSK_VERTEX_FLOAT2},
                                &pipeline.input_layout);
    for (int i = 0; i < bench_pipeline_count(work->kind); i++) {
        fsk_program_create(device, &(fsk_program_desc){.pack = bench_pack(work->kind, i)}, &pipeline.program);
        fsk_pipeline_create(device, &pipeline, &renderer->pipelines[i]);
    }
    if (work->kind == BENCH_SWITCHES) create_switched_resources(renderer, pipeline.program);
    return renderer;
}

void bench_record(bench_renderer *renderer) {
    fsk_device *device = renderer->device;
    const bench_work *work = renderer->work;
    fsk_pass_begin(device, &(fsk_pass_desc){.target = renderer->target});
    if (work->kind == BENCH_UNIFORMS) {
        fsk_pass_set_pipeline(device, renderer->pipelines[0]);
        for (uint32_t i = 0; i < work->draws; i++) {
            fsk_pass_set_uniforms(device, FSK_DATA(work->uniforms[i]));
            fsk_pass_draw(device, &(fsk_draw){.count = 4});
        }
    } else {
        fsk_pass_set_vertex_buffer(device, 0, renderer->corners, 0);
        for (uint32_t i = 0; i < work->draws; i++) {
            fsk_pass_set_pipeline(device, renderer->pipelines[i % BENCH_PIPELINES]);
            fsk_pass_set_bindings(device, renderer->textures[i % BENCH_TEXTURES]);
            fsk_pass_draw(device, &(fsk_draw){.count = 4, .first = 4 * i});
        }
    }
    fsk_pass_end(device);
}

void bench_finish(bench_renderer *renderer) {
    fsk_device_end_frame(renderer->device);
    fsk_device_wait(renderer->device);
}

void bench_read(bench_renderer *renderer, uint8_t *pixels) {
    fsk_texture_read(renderer->device, renderer->picture, NULL, pixels, BENCH_PICTURE_BYTES);
}

void bench_close(bench_renderer *renderer) {
    fsk_device_destroy(renderer->device);
    free(renderer);
}
