/* Times the cases of bench.h, and prints a JSON line for each. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for clock_gettime. */

#include "bench.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { DEFAULT_FRAMES = 20, MAX_FRAMES = 1000, WARM_UP_FRAMES = 5 };

static const char *const case_names[BENCH_CASE_COUNT] = {"uniforms", "switches"};

typedef struct options {
    const char *variant, *only;
    long frames;
    bool first_pixel, check;
} options;

_Noreturn void bench_fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(1);
}

static double now_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static uint8_t shade(uint32_t seed, uint32_t channel) { return (uint8_t)(40 + seed * (29 + 18 * channel) + channel); }

static void lay_out(bench_work *work) {
    const float width = 2.0F * BENCH_CELL / BENCH_WIDTH, height = -2.0F * BENCH_CELL / BENCH_HEIGHT;
    for (uint32_t i = 0; i < work->draws; i++) {
        uint32_t column = i % BENCH_COLUMNS, row = i / BENCH_COLUMNS;
        float left = -1 + (float)column * width, top = 1 + (float)row * height;
        work->uniforms[i] = (bench_uniforms){{left, top, 0, 1}, {width, height}, .tint = {1, 1, 1, 1}};
        for (uint32_t channel = 0; channel < 4; channel++)
            work->uniforms[i].color[channel] = (float)shade(i, channel) / 255;
        for (int corner = 0; corner < 4; corner++) {
            work->corners[i][corner][0] = corner & 1 ? left + width : left;
            work->corners[i][corner][1] = corner & 2 ? top + height : top;
        }
    }
    for (uint32_t i = 0; i < BENCH_TEXTURES; i++)
        for (uint32_t channel = 0; channel < 4; channel++) work->texels[i][channel] = shade(i, channel);
}

static uint8_t expected_byte(const bench_work *work, uint32_t offset) {
    uint32_t channel = offset % 4, x = offset / 4 % BENCH_WIDTH, y = offset / 4 / BENCH_WIDTH;
    uint32_t draw = y / BENCH_CELL * BENCH_COLUMNS + x / BENCH_CELL;
    if (draw >= work->draws) return 0;
    if (work->kind == BENCH_UNIFORMS) return shade(draw, channel);
    bool swapped = draw % BENCH_PIPELINES == 1 && channel % 2 == 0;
    return work->texels[draw % BENCH_TEXTURES][swapped ? 2 - channel : channel];
}

static void check_picture(const bench_work *work, const uint8_t *pixels) {
    for (uint32_t i = 0; i < BENCH_PICTURE_BYTES; i++)
        if (pixels[i] != expected_byte(work, i)) bench_fail("the picture is wrong");
}

static int ascending(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static double median(double *values, long count) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static void time_frames(bench_renderer *renderer, bench_case kind, long frames) {
    double record[MAX_FRAMES], whole[MAX_FRAMES];
    for (long frame = -WARM_UP_FRAMES; frame < frames; frame++) {
        double start = now_ms();
        bench_record(renderer);
        double recorded = now_ms();
        bench_finish(renderer);
        if (frame < 0) continue;
        whole[frame] = now_ms() - start;
        record[frame] = recorded - start;
    }
    printf("{\"case\": \"%s\", \"record_ms\": %.4f, \"frame_ms\": %.4f}\n", case_names[kind], median(record, frames),
           median(whole, frames));
}

static void run_case(const options *chosen, bench_case kind) {
    bench_work *work = calloc(1, sizeof *work);
    uint8_t *pixels = malloc(BENCH_PICTURE_BYTES);
    if (!work || !pixels) bench_fail("out of memory");
    work->kind = kind;
    work->draws = chosen->first_pixel ? 1 : BENCH_DRAWS;
    lay_out(work);

    bench_renderer *renderer = bench_open(chosen->variant, work);
    if (chosen->first_pixel || chosen->check) {
        bench_record(renderer);
        bench_finish(renderer);
    } else {
        time_frames(renderer, kind, chosen->frames);
    }
    bench_read(renderer, pixels);
    /* Whoever started the process stops the clock on this line. */
    if (chosen->first_pixel) printf("{\"case\": \"first-pixel\"}\n");
    fflush(stdout);
    check_picture(work, pixels);
    bench_close(renderer);
    free(pixels);
    free(work);
}

static bool parse(int argc, char **argv, options *chosen) {
    for (int i = 1; i < argc; i++) {
        bool has_value = i + 1 < argc;
        if (strcmp(argv[i], "--first-pixel") == 0) chosen->first_pixel = true;
        else if (strcmp(argv[i], "--check") == 0) chosen->check = true;
        else if (has_value && strcmp(argv[i], "--variant") == 0) chosen->variant = argv[++i];
        else if (has_value && strcmp(argv[i], "--case") == 0) chosen->only = argv[++i];
        else if (has_value && strcmp(argv[i], "--frames") == 0) chosen->frames = strtol(argv[++i], NULL, 10);
        else return false;
    }
    if (chosen->first_pixel) chosen->only = case_names[BENCH_UNIFORMS];
    return chosen->frames >= 1 && chosen->frames <= MAX_FRAMES;
}

int main(int argc, char **argv) {
    options chosen = {.frames = DEFAULT_FRAMES};
    bool understood = parse(argc, argv, &chosen), ran = false;
    for (int kind = 0; understood && kind < BENCH_CASE_COUNT; kind++) {
        if (chosen.only && strcmp(chosen.only, case_names[kind]) != 0) continue;
        run_case(&chosen, (bench_case)kind);
        ran = true;
    }
    if (ran) return 0;
    fprintf(stderr,
            "usage: %s [--variant BACKEND] [--case uniforms|switches] [--frames 1..%d | --check | --first-pixel]\n",
            argv[0], MAX_FRAMES);
    return 2;
}
