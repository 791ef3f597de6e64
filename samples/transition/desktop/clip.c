#include "desktop.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* The present frame, the next, and one that is being read. */
enum { LEAST_FRAMES = 3 };

bool clip_names_picture(const char *file) {
    const char *dot = strrchr(file, '.');
    return dot && (strcasecmp(dot, ".png") == 0 || strcasecmp(dot, ".jpg") == 0 || strcasecmp(dot, ".jpeg") == 0);
}

static bool is_opaque(const fsk_bitmap *picture) {
    uint32_t all = UINT32_MAX, pixel;
    for (size_t at = 0, size = bytes_of(picture); at < size; at += 4) {
        memcpy(&pixel, picture->pixels + at, 4);
        all &= pixel;
    }
    return ((const uint8_t *)&all)[3] == 255;
}

void clip_open_picture(clip *self, sample *app, int side) {
    const show *state = app->state;
    *self = (clip){app, side, state->asked.files[side]};
    if (self->name) self->still.picture = show_load_picture(app, side);
    self->still.opaque = is_opaque(&self->still.picture);
}

/* ---- The reader's thread. It can be cancelled only where it waits for the other program. ---- */

static size_t read_frame(clip *self, const fsk_bitmap *picture) {
    size_t done = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, NULL);
    if (self->descriptor < 0) self->descriptor = open(self->name, O_RDONLY | O_CLOEXEC);
    ssize_t count = self->descriptor < 0 ? -1 : 1;
    while (count > 0 && done < bytes_of(picture))
        if ((count = read(self->descriptor, picture->pixels + done, bytes_of(picture) - done)) > 0)
            done += (size_t)count;
    if (count < 0) self->error = errno;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    return done;
}

static void *read_frames(void *user) {
    clip *self = user;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    for (;;) {
        ring_frame *frame = ring_reserve(&self->ring);
        size_t size = read_frame(self, &frame->picture);
        if (size < bytes_of(&frame->picture)) {
            self->odd_bytes = size;
            ring_close(&self->ring);
            return NULL;
        }
        frame->picture.premultiplied = false;
        frame->opaque = is_opaque(&frame->picture);
        ring_give(&self->ring);
    }
}

/* ---- The main thread ---- */

static _Noreturn void refuse_odd_bytes(const clip *self, size_t count) {
    sample_fail(self->app, "%s: it ends %zu bytes into a frame: is it cut short, or not raw RGBA of %dx%d?", self->name,
                count, self->ring.width, self->ring.height);
}

void clip_open_video(clip *self, sample *app, int side, int32_t width, int32_t height, size_t ahead) {
    show *state = app->state;
    bool piped = strcmp(state->asked.files[side], "-") == 0;
    *self = (clip){app,
                   side,
                   piped ? "standard input" : state->asked.files[side],
                   .is_video = true,
                   .descriptor = piped ? STDIN_FILENO : -1,
                   .mipmaps = width >= 2 * app->width || height >= 2 * app->height};
    fsk_texture_desc texture = {self->name, .width = width, .height = height,
                                .levels = self->mipmaps ? FSK_ALL_LEVELS : 1};
    fsk_texture_create(app->device, &texture, &self->texture);
    fsk_transition_source *source = side ? &state->pictures.to : &state->pictures.from;
    *source = (fsk_transition_source){0};
    fsk_image_create(state->canvas, &(fsk_image_desc){self->name, .texture = self->texture}, &source->image);
    ring_create(&self->ring, app, width, height, LEAST_FRAMES + ahead);

    /* What is wrong with a plain file can be said before any frame is written. */
    struct stat status = {0};
    if (!piped && stat(self->name, &status) != 0) sample_fail(app, "%s: cannot read: %s", self->name, strerror(errno));
    size_t odd_bytes = (size_t)((uint64_t)status.st_size % bytes_of(&(fsk_bitmap){width, height}));
    if (S_ISREG(status.st_mode) && odd_bytes) refuse_odd_bytes(self, odd_bytes);
    if (pthread_create(&self->reader, NULL, read_frames, self) != 0) sample_fail(app, "cannot start a thread");
}

bool clip_has(clip *self, size_t count) {
    if (!self->is_video) return count <= 1;
    if (ring_has(&self->ring, count)) return true;
    if (self->error) sample_fail(self->app, "%s: cannot read: %s", self->name, strerror(self->error));
    if (self->odd_bytes) refuse_odd_bytes(self, self->odd_bytes);
    if (!ring_has(&self->ring, 1)) sample_fail(self->app, "%s: there are no frames in it", self->name);
    return false;
}

bool clip_advance(clip *self) {
    if (!clip_has(self, 2)) return false;
    ring_drop(&self->ring);
    self->index++;
    self->uploaded = false;
    return true;
}

const ring_frame *clip_frame(const clip *self) { return self->is_video ? ring_first(&self->ring) : &self->still; }

static void premultiply(fsk_bitmap *picture) {
    for (uint8_t *pixel = picture->pixels, *end = pixel + bytes_of(picture); pixel < end; pixel += 4)
        for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
    picture->premultiplied = true;
}

void clip_upload(clip *self) {
    if (!self->is_video || self->uploaded) return;
    ring_frame *frame = ring_first(&self->ring);
    if (!frame->opaque) premultiply(&frame->picture);
    fsk_texture_update(self->app->device, self->texture, NULL,
                       (fsk_data){frame->picture.pixels, bytes_of(&frame->picture)}, 0);
    if (self->mipmaps) fsk_texture_generate_mipmaps(self->app->device, self->texture);
    self->uploaded = true;
}

void clip_leave(clip *self) {
    if (self->is_video) ring_drop_all(&self->ring);
}

void clip_close(clip *self) {
    sample_free_picture(self->app, &self->still.picture);
    if (!self->is_video) return;
    clip_leave(self);
    pthread_cancel(self->reader);
    pthread_join(self->reader, NULL);
    if (self->descriptor >= 0) close(self->descriptor);
    ring_destroy(&self->ring);
    fsk_texture_destroy(self->app->device, self->texture);
}
