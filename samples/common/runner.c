/* The parts of a run that are the same on the desktop and in a browser. */
#include "runner.h"

#include <string.h>

void sample_set_default_size(sample *app, int32_t width, int32_t height) {
    if (app->size_given) return;
    app->width = width;
    app->height = height;
}

bool sample_key_pressed(const sample *app, int key) { return key >= 0 && key < SAMPLE_KEY_COUNT && app->keys[key]; }

void *sample_allocate(const sample *app, size_t count, size_t item_size) {
    void *block = fsk_host_allocate(&app->host, count, item_size);
    if (!block) sample_fail(app, "out of memory");
    return block;
}

void sample_free_picture(const sample *app, fsk_bitmap *picture) {
    fsk_host_free(&app->host, picture->pixels);
    *picture = (fsk_bitmap){0};
}

fsk_viewport sample_panel(const sample_frame *frame, int32_t columns, int32_t rows, int32_t index) {
    int32_t cell = frame->width / columns < frame->height / rows ? frame->width / columns : frame->height / rows;
    int32_t margin = cell / 12, side = cell > 0 ? cell - 2 * margin : 1;
    return (fsk_viewport){.rect = {(frame->width - columns * cell) / 2 + index % columns * cell + margin,
                                   (frame->height - rows * cell) / 2 + index / columns * cell + margin, side, side}};
}

fsk_device_desc sample_device_desc(const sample *app) {
    return (fsk_device_desc){.backend = app->backend, .host = app->host, .debug = app->debug};
}

void runner_draw(runner *self, sample_frame frame) {
    fsk_render_target_desc desc;
    fsk_render_target_describe(self->app.device, frame.target, &desc);
    frame.width = desc.width;
    frame.height = desc.height;
    if (frame.pointer_x >= 0) frame.wheel = self->wheel;
    self->frame = frame;
    self->started_ms = sample_clock_ms();
    self->app.desc->frame(&self->app, &self->frame);
    self->cpu_ms = sample_clock_ms() - self->started_ms;
}

void runner_end_frame(runner *self) {
    sample *app = &self->app;
    fsk_device_end_frame(app->device);
    if (app->stats) fsk_device_wait(app->device);
    self->frame_ms = sample_clock_ms() - self->started_ms;
    memset(app->keys, 0, sizeof app->keys);
    self->wheel = 0;
}

void runner_send_mouse(runner *self, sample_mouse event) {
    if (event.action != SAMPLE_MOUSE_MOVE) {
        event.x = self->mouse.x;
        event.y = self->mouse.y;
    }
    event.dx = event.x - self->mouse.x;
    event.dy = event.y - self->mouse.y;
    memcpy(event.held, self->mouse.held, sizeof event.held);
    if (event.action == SAMPLE_MOUSE_PRESS || event.action == SAMPLE_MOUSE_RELEASE)
        event.held[event.button] = event.action == SAMPLE_MOUSE_PRESS;
    self->mouse = event;
    self->wheel += event.wheel;
    if (self->app.desc->mouse && self->frame.target.id) self->app.desc->mouse(&self->app, &event);
}
