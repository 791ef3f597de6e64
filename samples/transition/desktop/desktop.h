/*
 * Effect files, numbered pictures and video.
 *
 * A thread for each clip reads its frames, the main thread draws, and another writes, with a ring of frames between
 * each pair. The main thread collects a frame from the GPU only after it has sent off the next.
 */
#ifndef FRISKET_SAMPLE_DESKTOP_H
#define FRISKET_SAMPLE_DESKTOP_H

#include "../show.h"

#include <frisket/effects.h>
#include <frisket/file.h>

#include <pthread.h>

/* ---- ring.c: frames on their way from one thread to one other ---- */

typedef struct ring_frame {
    fsk_bitmap picture;
    bool opaque;
} ring_frame;

typedef struct ring {
    const sample *app;
    int32_t width, height;
    ring_frame *frames;
    size_t capacity, first, count;
    bool closed, unwanted;
    pthread_mutex_t lock;
    pthread_cond_t changed;
} ring;

static inline size_t bytes_of(const fsk_bitmap *picture) {
    return (size_t)picture->width * (size_t)picture->height * 4;
}

void ring_create(ring *self, const sample *app, int32_t width, int32_t height, size_t capacity);
void ring_destroy(ring *self);

/* The giver waits for a frame to fill, gives it, and in the end says that there are no more. */
ring_frame *ring_reserve(ring *self);
void ring_give(ring *self);
void ring_close(ring *self);

/* The taker asks whether this many frames are there or to come, uses the first, and drops it; or drops all to come. */
bool ring_has(ring *self, size_t count);
ring_frame *ring_first(const ring *self);
void ring_drop(ring *self);
void ring_drop_all(ring *self);

/* ---- clip.c: FROM or TO, as a video or as a picture that stays ---- */

typedef struct clip {
    sample *app;
    int side;
    const char *name;
    bool is_video;
    ring_frame still;
    int64_t index; /* Of the present frame. */

    ring ring;
    pthread_t reader;
    int descriptor, error;
    size_t odd_bytes; /* After the last whole frame. */
    fsk_texture texture;
    bool mipmaps, uploaded;
} clip;

/* Whether its name says that a file is a picture. */
bool clip_names_picture(const char *file);

/* These set the show's picture for this side. A video can be looked into `ahead` frames past the present one. */
void clip_open_picture(clip *self, sample *app, int side);
void clip_open_video(clip *self, sample *app, int side, int32_t width, int32_t height, size_t ahead);

/* Whether it has this many frames from the present one on. A picture has one. Bad input ends the run here. */
bool clip_has(clip *self, size_t count);

/* Goes on to the next frame, if there is one. */
bool clip_advance(clip *self);
const ring_frame *clip_frame(const clip *self);

/* Sees that the show's picture is the present frame. */
void clip_upload(clip *self);

/* The rest is read and dropped, so that whatever writes it is never held up. */
void clip_leave(clip *self);
void clip_close(clip *self);

/* ---- sink.c: where frames go ---- */

typedef struct sink {
    sample *app;
    ring ring;
    pthread_t writer;
} sink;

/* Where a name has its %d or %03d, or NULL. */
const char *sink_find_number(const char *name);

void sink_open(sink *self, sample *app);

/* Returns once all is written. */
void sink_close(sink *self);

/* ---- staging.c: files are written under other names, and take their own only when the whole run has gone well ---- */

typedef struct staged_file {
    char *path, *temporary;
} staged_file;

typedef struct staging {
    staged_file *files;
    size_t count, capacity;
    pthread_mutex_t lock;
    pthread_t watcher;
} staging;

/* Before any other thread starts. From here on Ctrl-C too removes the files. */
void staging_begin(staging *self, const sample *app);

/* Gives a descriptor to write to. A pipe or a device is just opened. */
int staging_open(staging *self, const sample *app, const char *path);

/* Gives the files their names, or removes them. */
void staging_end(staging *self, const sample *app, bool keep);

/* Removes them, as the program is about to exit. */
void staging_abandon(staging *self);

/* ---- effect_file.c ---- */

typedef struct effect_file {
    fsk_compiler *compiler;
    fsk_file text; /* As last read, whether or not it compiled. */
    double read_at;
    bool reloading;                                             /* So an error is no reason to stop. */
    void (*on_message)(void *user, const fsk_message *message); /* The runner's. */
} effect_file;

/* Lets errors pass while an effect is loaded again. It must come before the device is made. */
void effect_file_begin(effect_file *self, sample *app);
void effect_file_end(effect_file *self);

/* ---- batch.c ---- */

/* Checks the options for numbered pictures or a video, and later makes those. */
void batch_check(const sample *app);
void batch_run(sample *app);

struct desktop {
    effect_file effect;
    staging *staging; /* NULL unless files are being written. */
};

#endif
