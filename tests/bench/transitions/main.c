/* Usage: PROGRAM VARIANT SECONDS FOLDER WORD. It answers as the programs in ../features do. */
#include "workloads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LEAST_FRAMES = 5, MOST_BYTES = 4096 * 2304 * 4 };

static const char *const EFFECTS[] = {"fade", "wipe", "circle", "bounce", "ripple"};

static const workload INPUTS[] = {
    {"320x180", 320, 180, 1, 320, 180},
    {"400 of 64x36", 1280, 720, 20, 64, 36},
    {"720p", 1280, 720, 1, 1280, 720},
    {"720p, of 9 MP", 1280, 720, 1, 4096, 2304},
    {"1080p video", 1920, 1080, 1, 1920, 1080, true},
    {"4K", 3840, 2160, 1, 3840, 2160},
};

static double wall_ms(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void paint(const workload *work, uint8_t *const pictures[2]) {
    for (int i = 0; i < work->picture_width * work->picture_height; i++) {
        uint8_t x = (uint8_t)(i % work->picture_width * 256 / work->picture_width);
        uint8_t y = (uint8_t)(i / work->picture_width * 256 / work->picture_height);
        memcpy(pictures[0] + 4 * i, (uint8_t[]){x, y, 40, 255}, 4);
        memcpy(pictures[1] + 4 * i, (uint8_t[]){y, 200, x, 255}, 4);
    }
}

static void time_fastest_frame(const workload *work, int index, double seconds) {
    double wall = 1e9, cpu = 1e9, deadline = wall_ms() + 1e3 * seconds;
    for (int frames = 0; frames < LEAST_FRAMES || wall_ms() < deadline; frames++) {
        double began = wall_ms();
        clock_t ticks = clock();
        library_draw(work);
        double took = wall_ms() - began, used = 1e3 * (double)(clock() - ticks) / CLOCKS_PER_SEC;
        wall = took < wall ? took : wall;
        cpu = used < cpu ? used : cpu;
    }
    printf("{\"index\": %d, \"name\": \"%s\", \"input\": \"%s\", \"wall\": %.4f, \"cpu\": %.4f}\n", index, work->effect,
           work->input, wall, cpu);
}

int main(int argc, char **argv) {
    static uint8_t first[MOST_BYTES], second[MOST_BYTES], drawn[MOST_BYTES];
    uint8_t *const pictures[] = {first, second};
    const int inputs = sizeof INPUTS / sizeof *INPUTS, effects = sizeof EFFECTS / sizeof *EFFECTS;
    if (argc != 5) {
        fprintf(stderr, "usage: %s VARIANT SECONDS FOLDER WORD\n", argv[0]);
        return 2;
    }
    for (int i = 0; i < effects * inputs; i++) {
        workload work = INPUTS[i % inputs];
        work.effect = EFFECTS[i / inputs];
        char text[1024];
        snprintf(text, sizeof text, "%s %s", work.effect, work.input);
        if (!strstr(text, argv[4])) continue;
        paint(&work, pictures);
        if (!library_begin(argv[1], &work, pictures)) continue;
        time_fastest_frame(&work, i, strtod(argv[2], NULL));
        library_end(&work, drawn);

        snprintf(text, sizeof text, "%s/%d.rgba", argv[3], i);
        FILE *file = fopen(text, "wb");
        if (!file || !fwrite(drawn, 4 * (size_t)work.width * (size_t)work.height, 1, file) || fclose(file)) {
            perror(text);
            return 1;
        }
    }
    return 0;
}
