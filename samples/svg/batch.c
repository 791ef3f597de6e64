/* Converts many files on one device, with one canvas, whose pipelines and caches serve them all. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "svg.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct job {
    const char *input;
    char *output;
} job;

typedef struct converter {
    program *program;
    fsk_device *device;
    fsk_canvas *canvas;
    fsk_render_target target;
    fsk_bitmap picture; /* As large as the target. */
} converter;

/* ---- Names ---- */

static char *output_for(const sample *app, const char *folder, const char *input) {
    const char *slash = strrchr(input, '/'), *name = slash ? slash + 1 : input, *dot = strrchr(name, '.');
    int stem = (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name));
    size_t size = strlen(folder) + (size_t)stem + sizeof "/.png";
    char *output = sample_allocate(app, size, 1);
    snprintf(output, size, "%s%s%.*s.png", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", stem, name);
    return output;
}

static int compare_outputs(const void *a, const void *b) {
    return strcmp(((const job *)a)->output, ((const job *)b)->output);
}

static void refuse_shared_outputs(const sample *app, const job *jobs) {
    job *sorted = memcpy(sample_allocate(app, app->file_count, sizeof *jobs), jobs, app->file_count * sizeof *jobs);
    qsort(sorted, app->file_count, sizeof *sorted, compare_outputs);
    for (size_t i = 1; i < app->file_count; i++)
        if (compare_outputs(&sorted[i - 1], &sorted[i]) == 0)
            sample_fail(app, "%s and %s would both be saved as %s", sorted[i - 1].input, sorted[i].input,
                        sorted[i].output);
    fsk_host_free(&app->host, sorted);
}

/* Makes each folder on the way to a file. */
static void make_folders(const sample *app, char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        struct stat status;
        if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) continue;
        if (mkdir(path, 0777) != 0) sample_fail(app, "cannot make the folder %s: %s", path, strerror(errno));
    }
}

/* ---- Pictures ---- */

static size_t size_of(const fsk_bitmap *picture) { return (size_t)picture->width * (size_t)picture->height * 4; }

static void drop_target(converter *self) {
    if (self->target.id) fsk_render_target_destroy(self->device, self->target);
    self->target.id = 0;
    fsk_bitmap_free(&self->program->host, &self->picture);
}

static bool resize(converter *self, const char *file, int32_t width, int32_t height) {
    if (self->picture.width == width && self->picture.height == height) return true;
    drop_target(self);
    fsk_render_target_desc desc = {.label = file,
                                   .width = width,
                                   .height = height,
                                   .color[0].format = FSK_FORMAT_RGBA8,
                                   .depth_stencil.format = FSK_FORMAT_D24_S8};
    if (fsk_render_target_create(self->device, &desc, &self->target) != FSK_OK) return false;
    fsk_bitmap picture = {width, height, .premultiplied = true};
    picture.pixels = fsk_host_allocate(&self->program->host, size_of(&picture), 1);
    if (picture.pixels) self->picture = picture;
    return picture.pixels;
}

static bool draw_picture(converter *self, const char *file, const drawing *loaded) {
    fsk_render_target_desc target;
    fill_picture(loaded);
    return resize(self, file, loaded->width, loaded->height) &&
           fsk_scene_render(loaded->scene, self->canvas, &(fsk_canvas_frame){.target = self->target}) == FSK_OK &&
           fsk_render_target_describe(self->device, self->target, &target) == FSK_OK &&
           fsk_texture_read(self->device, target.color[0].texture, NULL, self->picture.pixels,
                            size_of(&self->picture)) == FSK_OK;
}

static void convert(converter *self, const job *work) {
    const fsk_host *host = &self->program->host;
    drawing loaded;
    if (load_drawing(self->program, work->input, &loaded) &&
        check_picture_size(self->program, work->input, &loaded, self->device)) {
        if (draw_picture(self, work->input, &loaded)) fsk_bitmap_save_png(host, work->output, &self->picture);
        else fsk_host_fail(host, FSK_ERROR_DRIVER, "%s could not be drawn", work->input);
    }
    fsk_scene_destroy(loaded.scene);
    fsk_device_end_frame(self->device);
}

void convert_all(sample *app) {
    program *state = app->state;
    job *jobs = sample_allocate(app, app->file_count, sizeof *jobs);
    for (size_t i = 0; i < app->file_count; i++)
        jobs[i] = (job){app->files[i], output_for(app, state->out_dir, app->files[i])};
    refuse_shared_outputs(app, jobs);
    make_folders(app, jobs[0].output);

    converter self = {state};
    fsk_device_desc desc = sample_device_desc(app);
    desc.host = state->host;
    if (fsk_device_create(&desc, &self.device) == FSK_OK && fsk_canvas_create(self.device, &self.canvas) == FSK_OK) {
        state->shows_progress = isatty(STDERR_FILENO);
        for (size_t i = 0; i < app->file_count; i++) {
            if (state->shows_progress) fprintf(stderr, "\r\33[K%zu of %zu", i + 1, app->file_count);
            convert(&self, &jobs[i]);
        }
        if (state->shows_progress) fputs("\r\33[K", stderr);
    }

    drop_target(&self);
    fsk_canvas_destroy(self.canvas);
    fsk_device_destroy(self.device);
    for (size_t i = 0; i < app->file_count; i++) fsk_host_free(&app->host, jobs[i].output);
    fsk_host_free(&app->host, jobs);
}
