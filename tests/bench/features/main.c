/* Usage: PROGRAM VARIANT SECONDS FOLDER [WORD]. Prints a line of JSON, and saves the pixels, for each workload. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for clock_gettime. */
#include "workloads.h"

#include "../clock.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WARMUP_FRAMES = 2, LEAST_FRAMES = 3 };

/* clang-format off */
#define SMALL_AND_LARGE(name, feature, many) \
    {name, #many " of 16 px", feature, many, 16, 4}, {name, "4 of 600 px", feature, 4, 600, 40}
#define BLUR(deviation) {"blurred layer", "deviation " #deviation, FEATURE_BLUR, 4, 600, deviation}
/* clang-format on */

static const workload WORKLOADS[] = {
    {"uncached", "5000 of 32 px", FEATURE_PLAIN, 5000, 32},
    {"cached layer", "5000 of 32 px", FEATURE_CACHED, 5000, 32},
    BLUR(1),
    BLUR(3),
    BLUR(10),
    BLUR(30),
    BLUR(100),
    BLUR(200),
    SMALL_AND_LARGE("one colour", FEATURE_PLAIN, 2000),
    SMALL_AND_LARGE("linear gradient", FEATURE_LINEAR, 2000),
    SMALL_AND_LARGE("radial gradient", FEATURE_RADIAL, 2000),
    SMALL_AND_LARGE("conic gradient", FEATURE_CONIC, 2000),
    SMALL_AND_LARGE("pattern", FEATURE_PATTERN, 2000),
    SMALL_AND_LARGE("source-atop", FEATURE_SOURCE_ATOP, 2000),
    SMALL_AND_LARGE("source-in", FEATURE_SOURCE_IN, 2000),
    SMALL_AND_LARGE("screen", FEATURE_SCREEN, 2000),
    SMALL_AND_LARGE("multiply", FEATURE_MULTIPLY, 2000),
    SMALL_AND_LARGE("overlay", FEATURE_OVERLAY, 2000),
    SMALL_AND_LARGE("hue", FEATURE_HUE, 2000),
    SMALL_AND_LARGE("box shadow", FEATURE_BOX_SHADOW, 2000),
    SMALL_AND_LARGE("path shadow", FEATURE_PATH_SHADOW, 200),
    SMALL_AND_LARGE("layer", FEATURE_LAYER, 200),
    SMALL_AND_LARGE("masked layer", FEATURE_MASK, 200),
    SMALL_AND_LARGE("hosted layer", FEATURE_HOSTED, 200),
    SMALL_AND_LARGE("draw in the pass", FEATURE_IN_PASS, 200),
    {"photo", "12 MP, kept", FEATURE_PHOTO},
    {"photo", "12 MP, new", FEATURE_PHOTO, .fresh = true},
    {"photo, borrowed", "12 MP, new", FEATURE_PHOTO, .fresh = true, .borrowed = true},
    {"photo, mipmaps", "12 MP, kept", FEATURE_PHOTO_MIPMAPS},
    {"photo, mipmaps", "12 MP, new", FEATURE_PHOTO_MIPMAPS, .fresh = true},
};

item workload_item(const workload *work, int index) {
    static const uint32_t COLORS[] = {0xFFB454, 0xFF6B8B, 0x9D7BFF, 0x5CC8FF, 0x4FE0B0};
    /* Multiples of irrational numbers spread evenly, and still overlap now and then. */
    double across = fmod(0.7548776662 * index + 0.1, 1), down = fmod(0.5698402910 * index + 0.3, 1);
    return (item){(float)across * (FRAME_WIDTH - work->side), (float)down * (FRAME_HEIGHT - work->side), work->side,
                  COLORS[index % 5]};
}

static bool save(const char *folder, size_t index) {
    static uint8_t rgba[FRAME_WIDTH * FRAME_HEIGHT * 4];
    char name[1024];
    snprintf(name, sizeof name, "%s/%zu.rgba", folder, index);
    library_read(rgba);
    FILE *file = fopen(name, "wb");
    bool saved = file && fwrite(rgba, sizeof rgba, 1, file) == 1;
    if (file) saved &= fclose(file) == 0;
    if (!saved) perror(name);
    return saved;
}

/* The fastest frame counts, since other programs can only slow one down. */
static void measure(size_t index, double seconds) {
    const workload *work = &WORKLOADS[index];
    double wall = INFINITY, cpu = INFINITY, deadline = clock_ms(CLOCK_MONOTONIC) + 1e3 * seconds;
    for (int frames = 0; frames < LEAST_FRAMES || clock_ms(CLOCK_MONOTONIC) < deadline; frames++) {
        double wall_start = clock_ms(CLOCK_MONOTONIC), cpu_start = clock_ms(CLOCK_PROCESS_CPUTIME_ID);
        library_draw(work);
        wall = fmin(wall, clock_ms(CLOCK_MONOTONIC) - wall_start);
        cpu = fmin(cpu, clock_ms(CLOCK_PROCESS_CPUTIME_ID) - cpu_start);
    }
    printf("{\"index\": %zu, \"name\": \"%s\", \"input\": \"%s\", \"wall\": %.4f, \"cpu\": %.4f}\n", index, work->name,
           work->input, wall, cpu);
}

int main(int argc, char **argv) {
    static uint8_t photo[PHOTO_HEIGHT][PHOTO_WIDTH][4];
    if (argc != 4 && argc != 5) {
        fprintf(stderr, "usage: %s VARIANT SECONDS FOLDER [WORD]\n", argv[0]);
        return 2;
    }
    for (int y = 0; y < PHOTO_HEIGHT; y++)
        for (int x = 0; x < PHOTO_WIDTH; x++)
            memcpy(photo[y][x], (uint8_t[]){(uint8_t)(4 * x), (uint8_t)(4 * y), (uint8_t)((x + y) / 28), 255}, 4);
    if (!library_start(argv[1], &photo[0][0][0])) {
        fprintf(stderr, "%s: cannot start \"%s\"\n", argv[0], argv[1]);
        return 1;
    }
    for (size_t i = 0; i < sizeof WORKLOADS / sizeof *WORKLOADS; i++) {
        char title[64];
        snprintf(title, sizeof title, "%s %s", WORKLOADS[i].name, WORKLOADS[i].input);
        bool drawn = argc == 4 || strstr(title, argv[4]);
        for (int frame = 0; drawn && frame < WARMUP_FRAMES; frame++) drawn = library_draw(&WORKLOADS[i]);
        if (!drawn) continue;
        measure(i, strtod(argv[2], NULL));
        if (!save(argv[3], i)) return 1;
    }
    return 0;
}
