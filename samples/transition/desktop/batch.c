/* Numbered pictures and video: FROM until the transition, the transition, and the rest of TO. */
#include "desktop.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_FRAMES = 30 };

/* To end with FROM, the transition must see its end coming, and so holds all of its own frames of it. */
static const uint64_t MAX_HELD_BYTES = (uint64_t)2 << 30;

typedef struct plan {
    bool is_video[2];
    fsk_bitmap sizes[2];
    int32_t frames, start; /* The second is below 0 if it ends with FROM. */
} plan;

typedef struct batch {
    sample *app;
    clip clips[2];
    sink sink;
    sample_frame frame;
    fsk_texture drawn;
    fsk_readback pending;
} batch;

/* ---- Options ---- */

static void read_sizes(const sample *app, const char *text, fsk_bitmap sizes[2]) {
    const char *rest = sample_read_size(text, &sizes[0].width, &sizes[0].height);
    sizes[1] = sizes[0];
    if (rest && *rest == ',') rest = sample_read_size(rest + 1, &sizes[1].width, &sizes[1].height);
    if (!rest || *rest)
        sample_fail_usage(app, "--raw takes the videos' size, such as 1280x720, or one for each, not \"%s\"", text);
}

static plan read_plan(const sample *app) {
    const request *asked = &((const show *)app->state)->asked;
    plan made = {.frames = app->frames ? app->frames : DEFAULT_FRAMES};
    if (asked->raw_text) read_sizes(app, asked->raw_text, made.sizes);
    for (int i = 0; i < 2; i++)
        made.is_video[i] = asked->raw_text && asked->files[i] && !clip_names_picture(asked->files[i]);
    if (!asked->start_text) made.start = made.is_video[0] ? -1 : 0;
    else if (strcmp(asked->start_text, "0") != 0) made.start = sample_read_count(app, "--start", asked->start_text);
    return made;
}

void batch_check(const sample *app) {
    const request *asked = &((const show *)app->state)->asked;
    plan planned = read_plan(app);
    if (!app->out) sample_fail_usage(app, "--raw needs --out: a file, a pipe, or - for standard output");
    bool piped = strcmp(app->out, "-") == 0;
    if (asked->progress_text) sample_fail_usage(app, "--progress is for one picture, and --frames for many");
    if (piped && app->stats) sample_fail_usage(app, "--stats and --out - cannot share standard output");
    if (piped && isatty(STDOUT_FILENO)) sample_fail_usage(app, "--out - would write video to the terminal");
    if (planned.is_video[0] && strcmp(asked->files[0], "-") == 0 && strcmp(asked->files[1], "-") == 0)
        sample_fail_usage(app, "only one of FROM and TO can be standard input");
    if (planned.start < 0 && bytes_of(&planned.sizes[0]) > MAX_HELD_BYTES / (uint64_t)planned.frames)
        sample_fail_usage(app, "finding the end of FROM would hold over 2 GiB of frames: give --start");
}

/* ---- Frames ---- */

static void collect_pending(batch *self) {
    if (!self->pending.id) return;
    fsk_bitmap *picture = &ring_reserve(&self->sink.ring)->picture;
    fsk_readback_wait(self->app->device, self->pending, picture->pixels, bytes_of(picture));
    fsk_readback_destroy(self->app->device, self->pending);
    self->pending = (fsk_readback){0};
    picture->premultiplied = ((const show *)self->app->state)->asked.background.a < 1;
    ring_give(&self->sink.ring);
}

/* Most frames of a video have nothing to be done to them, and need not go near the GPU. */
static bool pass_on(batch *self, const ring_frame *frame) {
    const fsk_bitmap *from = &frame->picture;
    const request *asked = &((const show *)self->app->state)->asked;
    if (from->width != self->frame.width || from->height != self->frame.height ||
        (!frame->opaque && asked->background.a > 0))
        return false;
    collect_pending(self);
    fsk_bitmap *to = &ring_reserve(&self->sink.ring)->picture;
    memcpy(to->pixels, from->pixels, bytes_of(to));
    to->premultiplied = from->premultiplied;
    ring_give(&self->sink.ring);
    return true;
}

static void put_out(batch *self, float progress) {
    fsk_device *device = self->app->device;
    if ((progress == 0 || progress == 1) && pass_on(self, clip_frame(&self->clips[progress == 1]))) return;
    if (progress < 1) clip_upload(&self->clips[0]);
    if (progress > 0) clip_upload(&self->clips[1]);
    show_draw(self->app->state, &self->frame, progress);
    fsk_readback started;
    fsk_readback_create(device, &(fsk_readback_desc){"frame", .texture = self->drawn}, &started);
    fsk_device_end_frame(device);
    collect_pending(self);
    self->pending = started;
}

static void play_lead(batch *self, const plan *planned) {
    clip *from = &self->clips[0];
    clip_has(from, 1);
    for (int64_t i = 0; planned->start < 0 ? clip_has(from, (size_t)planned->frames + 1) : i < planned->start; i++) {
        put_out(self, 0);
        if (!clip_advance(from) && from->is_video && i + 1 < planned->start)
            sample_fail(self->app, "%s: it has only %" PRId64 " frames, and --start is %d", from->name, i + 1,
                        planned->start);
    }
}

static void play_transition(batch *self, const plan *planned) {
    clip_has(&self->clips[1], 1);
    for (int32_t i = 0; i < planned->frames; i++) {
        for (int side = 0; side < 2 && i > 0; side++) clip_advance(&self->clips[side]);
        put_out(self, planned->frames > 1 ? (float)i / (float)(planned->frames - 1) : 0.5f);
    }
}

static void note_if_short(const clip *self, int64_t wanted) {
    if (self->is_video && self->index + 1 < wanted)
        fprintf(stderr, "frisket-transition: %s has %" PRId64 " frames, so its last was held for %" PRId64 " more\n",
                self->name, self->index + 1, wanted - self->index - 1);
}

/* ---- The run ---- */

static void open_clips(batch *self, const plan *planned) {
    sample *app = self->app;
    for (int side = 0; side < 2; side++)
        if (!planned->is_video[side]) clip_open_picture(&self->clips[side], app, side);
    const fsk_bitmap *size = planned->sizes[0].width ? &planned->sizes[0] : &self->clips[0].still.picture;
    if (size->width) sample_set_default_size(app, size->width, size->height);
    for (int side = 0; side < 2; side++)
        if (planned->is_video[side])
            clip_open_video(&self->clips[side], app, side, planned->sizes[side].width, planned->sizes[side].height,
                            side == 0 && planned->start < 0 ? (size_t)planned->frames : 0);
}

void batch_run(sample *app) {
    show *state = app->state;
    plan planned = read_plan(app);
    batch self = {app};
    open_clips(&self, &planned);
    show_configure(state, state->effect);
    fsk_render_target_desc target = {"frame", app->width, app->height, .color[0].format = FSK_FORMAT_RGBA8};
    self.frame = (sample_frame){.width = app->width, .height = app->height};
    fsk_render_target_create(app->device, &target, &self.frame.target);
    fsk_render_target_describe(app->device, self.frame.target, &target);
    self.drawn = target.color[0].texture;
    sink_open(&self.sink, app);

    play_lead(&self, &planned);
    double began = sample_clock_ms();
    play_transition(&self, &planned);
    double frame_ms = (sample_clock_ms() - began) / planned.frames;
    clip_leave(&self.clips[0]);
    while (clip_advance(&self.clips[1])) put_out(&self, 1);
    collect_pending(&self);
    sink_close(&self.sink);

    note_if_short(&self.clips[0], (int64_t)planned.frames + (planned.start > 0 ? planned.start : 0));
    note_if_short(&self.clips[1], planned.frames);
    sample_print_stats(app, &self.frame, frame_ms, frame_ms);
    for (int side = 0; side < 2; side++) clip_close(&self.clips[side]);
    fsk_render_target_destroy(app->device, self.frame.target);
}
