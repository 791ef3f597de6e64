/* What a run leaves behind: a picture's name, and a line of statistics. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "sample.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

double sample_clock_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void sample_go_headless(sample *app) {
    app->headless = true;
    if (app->out) return;
    snprintf(app->default_out, sizeof app->default_out, "%s.png", app->desc->name);
    app->out = app->default_out;
}

static void print_escaped(const char *text) {
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ') printf("\\u%04x", (unsigned)*text);
        else putchar(*text);
    }
}

void sample_print_stats(const sample *app, const sample_frame *frame, double cpu_ms, double frame_ms) {
    if (!app->stats) return;
    const fsk_device_info *info = fsk_device_get_info(app->device);
    const fsk_format_info *depth_stencil = fsk_format_describe(info->depth_stencil_format);
    fsk_frame_stats stats = fsk_device_get_stats(app->device);
    fputs("{\"backend\": \"", stdout);
    print_escaped(info->backend);
    fputs("\", \"driver\": \"", stdout);
    print_escaped(info->adapter.name);
    fputs(", ", stdout);
    print_escaped(info->adapter.driver);
    printf("\", \"depth_stencil_format\": \"%s\", \"draws\": %" PRIu32 ", \"stencil_refs\": %" PRIu32
           ", \"clip_stamps\": %" PRIu32 ", \"upload_bytes\": %" PRIu64 ", \"cpu_ms\": %.3f, \"frame_ms\": %.3f}\n",
           depth_stencil ? depth_stencil->name : "NONE", stats.draws, frame->stencil_refs, frame->clip_stamps,
           stats.upload_bytes, cpu_ms, frame_ms);
}
