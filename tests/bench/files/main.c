/*
 * Usage: PROGRAM VARIANT SIDE SECONDS [JOB INPUT OUTPUT]... where a job is load, save, parse or draw.
 * Prints a line of JSON for each job, and saves what it came to as a PNG.
 */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for clock_gettime. */
#include "jobs.h"

#include "../clock.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_RUNS = 3 };

static bool run(const char *job, const char *input, const char *output) {
    if (strcmp(job, "load") == 0) return library_load(input);
    if (strcmp(job, "save") == 0) return library_save(output);
    return library_load_svg(input, strcmp(job, "draw") == 0);
}

/* The fastest run counts, since other programs can only slow one down. */
static bool measure(const char *job, const char *input, const char *output, double seconds) {
    if (strcmp(job, "save") == 0 && !library_load(input)) return false;
    double wall = INFINITY, cpu = INFINITY, deadline = clock_ms(CLOCK_MONOTONIC) + 1e3 * seconds;
    for (int runs = 0; runs < LEAST_RUNS || clock_ms(CLOCK_MONOTONIC) < deadline; runs++) {
        remove(output); /* Only Frisket would wait for the disk before it gave up an old file. */
        double wall_start = clock_ms(CLOCK_MONOTONIC), cpu_start = clock_ms(CLOCK_PROCESS_CPUTIME_ID);
        if (!run(job, input, output)) return false;
        wall = fmin(wall, clock_ms(CLOCK_MONOTONIC) - wall_start);
        cpu = fmin(cpu, clock_ms(CLOCK_PROCESS_CPUTIME_ID) - cpu_start);
    }
    printf("{\"wall\": %.5f, \"cpu\": %.5f}\n", wall, cpu);
    if (strcmp(job, "draw") == 0) library_keep_frame();
    return (strcmp(job, "load") != 0 && strcmp(job, "draw") != 0) || library_save(output);
}

int main(int argc, char **argv) {
    if (argc < 4 || argc % 3 != 1) {
        fprintf(stderr, "usage: %s VARIANT SIDE SECONDS [JOB INPUT OUTPUT]...\n", argv[0]);
        return 2;
    }
    if (!library_start(argv[1], (int)strtol(argv[2], NULL, 10))) {
        fprintf(stderr, "%s: cannot start \"%s\"\n", argv[0], argv[1]);
        return 1;
    }
    for (int i = 4; i < argc; i += 3) {
        if (measure(argv[i], argv[i + 1], argv[i + 2], strtod(argv[3], NULL))) continue;
        fprintf(stderr, "%s: cannot %s %s\n", argv[0], argv[i], argv[i + 1]);
        return 1;
    }
    return 0;
}
