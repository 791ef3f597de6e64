#include "desktop.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WAITING_FRAMES = 3, MAX_NAME = 4096 };

const char *sink_find_number(const char *name) {
    for (const char *at = name; (at = strchr(at, '%')) != NULL; at++) {
        size_t digits = strspn(at + 1, "0123456789");
        if (digits <= 2 && at[1 + digits] == 'd') return at;
    }
    return NULL;
}

static void write_all(const sample *app, int descriptor, const char *name, fsk_data data, int64_t frame) {
    for (size_t done = 0; done < data.size;) {
        ssize_t count = write(descriptor, (const char *)data.bytes + done, data.size - done);
        if (count < 0 && errno == EPIPE)
            sample_fail(app, "%s: its reader closed it after %" PRId64 " frames", name, frame);
        if (count < 0) sample_fail(app, "%s: cannot write: %s", name, strerror(errno));
        done += (size_t)count;
    }
}

static void close_file(const sample *app, int descriptor, const char *name) {
    if (close(descriptor) != 0) sample_fail(app, "%s: cannot write: %s", name, strerror(errno));
}

static void write_pictures(sink *self, staging *files) {
    const sample *app = self->app;
    const char *number = sink_find_number(app->out);
    char *rest, name[MAX_NAME];
    int digits = (int)strtol(number + 1, &rest, 10);
    for (int64_t index = 0; ring_has(&self->ring, 1); index++, ring_drop(&self->ring)) {
        if (snprintf(name, sizeof name, "%.*s%0*" PRId64 "%s", (int)(number - app->out), app->out, digits, index,
                     rest + 1) >= MAX_NAME)
            sample_fail(app, "the name in --out is too long");
        void *bytes;
        size_t size;
        fsk_bitmap_encode_png(&app->host, &ring_first(&self->ring)->picture, &bytes, &size);
        int descriptor = staging_open(files, app, name);
        write_all(app, descriptor, name, (fsk_data){bytes, size}, index);
        close_file(app, descriptor, name);
        fsk_host_free(&app->host, bytes);
    }
}

static void straighten(const fsk_bitmap *picture) {
    for (uint8_t *pixel = picture->pixels, *end = pixel + bytes_of(picture); pixel < end; pixel += 4)
        for (int i = 0; i < 3 && pixel[3] > 0 && pixel[3] < 255; i++)
            pixel[i] = pixel[i] >= pixel[3] ? 255 : (uint8_t)((255 * pixel[i] + pixel[3] / 2) / pixel[3]);
}

static void write_video(sink *self, staging *files) {
    const sample *app = self->app;
    bool piped = strcmp(app->out, "-") == 0;
    const char *name = piped ? "standard output" : app->out;
    int descriptor = piped ? STDOUT_FILENO : staging_open(files, app, name);
    for (int64_t index = 0; ring_has(&self->ring, 1); index++, ring_drop(&self->ring)) {
        const fsk_bitmap *picture = &ring_first(&self->ring)->picture;
        if (picture->premultiplied) straighten(picture);
        write_all(app, descriptor, name, (fsk_data){picture->pixels, bytes_of(picture)}, index);
    }
    if (!piped) close_file(app, descriptor, name);
}

static void *write_frames(void *user) {
    sink *self = user;
    const show *state = self->app->state;
    if (sink_find_number(self->app->out)) write_pictures(self, state->desktop->staging);
    else write_video(self, state->desktop->staging);
    return NULL;
}

void sink_open(sink *self, sample *app) {
    self->app = app;
    ring_create(&self->ring, app, app->width, app->height, WAITING_FRAMES);
    if (pthread_create(&self->writer, NULL, write_frames, self) != 0) sample_fail(app, "cannot start a thread");
}

void sink_close(sink *self) {
    ring_close(&self->ring);
    pthread_join(self->writer, NULL);
    ring_destroy(&self->ring);
}
