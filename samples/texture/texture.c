/*
 * One 8 by 8 picture, sampled in eight ways. A texture holds the pixels, a sampler says how to read them, and
 * bindings give both to the shader by name. The first row uploaded is the top, and v = 0, on every backend.
 */
#include "sample.h"
#include "textured.pack.h"

#include <math.h>

enum { SIDE = 8, GLOW_SIDE = 64, COLUMNS = 4, ROWS = 2 };

/* As in the shader's push_constant block. */
typedef struct view {
    float scale[2], tilt, blend;
} view;

static const struct {
    fsk_sampler_desc sampler;
    view view;
} PANELS[COLUMNS * ROWS] = {
    {{"nearest", .mag_filter = FSK_FILTER_NEAREST}, {.scale = {1, 1}}},
    {{"linear", .mag_filter = FSK_FILTER_LINEAR}, {.scale = {1, 1}}},
    {{"mipmaps", .wrap_u = FSK_WRAP_REPEAT, .wrap_v = FSK_WRAP_REPEAT}, {.scale = {3, 3}, .tilt = 1}},
    {{"y flip", .mag_filter = FSK_FILTER_NEAREST}, {.scale = {1, -1}}},
    {{"clamp", .mag_filter = FSK_FILTER_NEAREST}, {.scale = {2.5F, 2.5F}}},
    {{"repeat", .mag_filter = FSK_FILTER_NEAREST, .wrap_u = FSK_WRAP_REPEAT, .wrap_v = FSK_WRAP_REPEAT},
     {.scale = {2.5F, 2.5F}}},
    {{"mirror", .mag_filter = FSK_FILTER_NEAREST, .wrap_u = FSK_WRAP_MIRROR, .wrap_v = FSK_WRAP_MIRROR},
     {.scale = {2.5F, 2.5F}}},
    {{"two textures", .mag_filter = FSK_FILTER_NEAREST}, {.scale = {1, 1}, .blend = 0.5F}},
};

typedef struct scene {
    fsk_texture letter, glow;
    fsk_program program;
    fsk_pipeline pipeline;
    fsk_sampler samplers[COLUMNS * ROWS];
    fsk_bindings bindings[COLUMNS * ROWS];
} scene;

typedef struct texel {
    uint8_t r, g, b, a;
} texel;

/* An F looks different under every flip and turn. */
static fsk_texture make_letter(fsk_device *device) {
    static const char *const SHAPE[SIDE] = {"        ", "  ####  ", "  #     ", "  ###   ",
                                            "  #     ", "  #     ", "  #     ", "        "};
    texel texels[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            texel ground = {(uint8_t)(30 + 30 * x), (uint8_t)(40 + 16 * y), (uint8_t)(200 - 16 * x), 255};
            texels[y][x] = SHAPE[y][x] == '#' ? (texel){255, 250, 235, 255} : ground;
        }
    }
    fsk_texture texture;
    fsk_texture_desc desc = {"letter", .width = SIDE, .height = SIDE, .levels = FSK_ALL_LEVELS,
                             .data = FSK_DATA(texels)};
    fsk_texture_create(device, &desc, &texture);
    fsk_texture_generate_mipmaps(device, texture);
    return texture;
}

static fsk_texture make_glow(fsk_device *device) {
    texel texels[GLOW_SIDE][GLOW_SIDE];
    for (int y = 0; y < GLOW_SIDE; y++) {
        for (int x = 0; x < GLOW_SIDE; x++) {
            double ring = 0.5 + 0.5 * cos(0.4 * hypot(x - (GLOW_SIDE - 1) / 2.0, y - (GLOW_SIDE - 1) / 2.0));
            texels[y][x] = (texel){(uint8_t)(255 * ring), (uint8_t)(220 * ring), 60, 255};
        }
    }
    fsk_texture texture;
    fsk_texture_desc desc = {"glow", .width = GLOW_SIDE, .height = GLOW_SIDE, .data = FSK_DATA(texels)};
    fsk_texture_create(device, &desc, &texture);
    return texture;
}

static void init(sample *app) {
    scene *self = app->state;
    fsk_device *device = app->device;
    self->letter = make_letter(device);
    self->glow = make_glow(device);
    fsk_program_create(device, &(fsk_program_desc){.pack = FSK_DATA(textured_pack)}, &self->program);
    fsk_pipeline_create(device, &(fsk_pipeline_desc){.program = self->program}, &self->pipeline);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        fsk_sampler_create(device, &PANELS[i].sampler, &self->samplers[i]);
        fsk_bindings_desc bindings = {
            .program = self->program,
            .entries = {{"letter", .texture = self->letter, .sampler = self->samplers[i]},
                        {"glow", .texture = self->glow}}, /* With no sampler it is smooth and clamped. */
        };
        fsk_bindings_create(device, &bindings, &self->bindings[i]);
    }
}

static void draw(sample *app, sample_frame *frame) {
    const scene *self = app->state;
    fsk_device *device = app->device;
    fsk_pass_begin(device, &(fsk_pass_desc){.target = frame->target, .color[0].clear = SAMPLE_BACKGROUND});
    fsk_pass_set_pipeline(device, self->pipeline);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        fsk_pass_set_viewport(device, sample_panel(frame, COLUMNS, ROWS, i));
        fsk_pass_set_bindings(device, self->bindings[i]);
        fsk_pass_set_uniforms(device, FSK_DATA(PANELS[i].view));
        fsk_pass_draw(device, &(fsk_draw){.count = 3});
    }
    fsk_pass_end(device);
}

static void destroy(sample *app) {
    const scene *self = app->state;
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        fsk_bindings_destroy(app->device, self->bindings[i]);
        fsk_sampler_destroy(app->device, self->samplers[i]);
    }
    fsk_pipeline_destroy(app->device, self->pipeline);
    fsk_program_destroy(app->device, self->program);
    fsk_texture_destroy(app->device, self->glow);
    fsk_texture_destroy(app->device, self->letter);
}

int main(int argc, char **argv) {
    scene state = {0};
    sample_desc desc = {.name = "texture",
                        .help = "Top row: nearest, linear, mipmaps, y flip.\n"
                                "Bottom row: clamp, repeat, mirror, two textures blended.",
                        .height = 480,
                        .state = &state,
                        .init = init,
                        .frame = draw,
                        .shutdown = destroy};
    return sample_run(&desc, argc, argv);
}
