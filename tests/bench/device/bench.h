/*
 * What the device layer costs over hand-written code. main.c times one implementation of the functions below,
 * and checks its picture against arithmetic, so every program is known to draw the same.
 *
 * Each draw is a strip of four vertices that covers one cell of a grid on an RGBA8 target, cleared to zero.
 *
 *   uniforms   Draw i gives uniforms.glsl `work->uniforms[i]`, and draws vertices 0 to 3 with no vertex buffer.
 *   switches   Draw i uses pipeline i % BENCH_PIPELINES and texture i % BENCH_TEXTURES, and draws vertices 4i to
 *              4i + 3 of `work->corners`. Pipeline n is switches.glsl with SWAP defined as n. Sampling is nearest.
 *
 * Nothing is blended, tested or culled. Clip space has y up.
 */
#ifndef BENCH_DEVICE_BENCH_H
#define BENCH_DEVICE_BENCH_H

#include <stdint.h>

enum {
    BENCH_DRAWS = 20000,
    BENCH_COLUMNS = 160,
    BENCH_CELL = 2, /* Pixels along a cell's side. */
    BENCH_WIDTH = BENCH_COLUMNS * BENCH_CELL,
    BENCH_HEIGHT = BENCH_DRAWS / BENCH_COLUMNS * BENCH_CELL,
    BENCH_PICTURE_BYTES = BENCH_WIDTH * BENCH_HEIGHT * 4,
    BENCH_PIPELINES = 2,
    BENCH_TEXTURES = 7,
};

typedef enum bench_case { BENCH_UNIFORMS, BENCH_SWITCHES, BENCH_CASE_COUNT } bench_case;

typedef struct bench_uniforms {
    float origin[4], size[4], color[4], tint[4];
} bench_uniforms;

typedef struct bench_work {
    bench_case kind;
    uint32_t draws;
    bench_uniforms uniforms[BENCH_DRAWS];
    float corners[BENCH_DRAWS][4][2];
    uint8_t texels[BENCH_TEXTURES][4]; /* Each texture is one RGBA8 texel. */
} bench_work;

typedef struct bench_renderer bench_renderer;

/* Starts a device, and makes all that this one case needs. `variant` may be NULL; `work` outlives the renderer. */
bench_renderer *bench_open(const char *variant, const bench_work *work);

/* Records one frame's pass, from the reuse of the last frame's memory to the last call into the driver. */
void bench_record(bench_renderer *renderer);

/* Submits the frame, and waits until it is drawn. */
void bench_finish(bench_renderer *renderer);

/* Gives BENCH_PICTURE_BYTES, top row first. */
void bench_read(bench_renderer *renderer, uint8_t *pixels);

void bench_close(bench_renderer *renderer);

/* From main.c: prints the message and exits. */
_Noreturn void bench_fail(const char *message);

#endif
