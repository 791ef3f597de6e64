/*
 * The frame loop in a browser, where the page is in charge. sample_run() hands itself to ../web/player.js and never
 * returns; the page then calls the functions below for each frame and each event.
 */
#include "runner.h"

#include <frisket/web.h>

#include <emscripten.h>
#include <emscripten/eventloop.h>
#include <math.h>
#include <stdio.h>

typedef struct browser {
    runner run;
    fsk_web *web;
    sample_orientation orientation;
    int64_t frames_drawn;
    double first_ms;
    bool hovered;
} browser;

/* What page_frame() gives in place of seconds to sleep. */
enum { FINISHED = -1 };

/* clang-format off */

EM_JS(void, page_adopt, (browser *self, bool takesMouse, bool followsOrientation), {
    Module["onStart"](self, !!takesMouse, !!followsOrientation);
})

EM_JS(void, page_set_size, (int width, int height), { Module["setSize"](width, height); })

EM_JS(int, page_picture_side, (const char *name, bool vertical), {
    const picture = Module["pictures"].get(UTF8ToString(name));
    return !picture ? 0 : vertical ? picture.height : picture.width;
})

EM_JS(void, page_copy_picture, (const char *name, uint8_t *pixels), {
    Module["copyPicture"](UTF8ToString(name), HEAPU8.subarray(pixels));
})

/* clang-format on */

fsk_bitmap sample_load_picture(const sample *app, const char *name) {
    fsk_bitmap picture = {page_picture_side(name, false), page_picture_side(name, true)};
    if (!picture.width) sample_fail(app, "%s: the page has no picture of that name", name);
    if (picture.width > FSK_MAX_BITMAP_SIDE || picture.height > FSK_MAX_BITMAP_SIDE ||
        (int64_t)picture.width * picture.height > FSK_MAX_BITMAP_PIXELS)
        sample_fail(app, "%s: a picture of %dx%d is too large", name, picture.width, picture.height);
    picture.pixels = sample_allocate(app, (size_t)picture.width * (size_t)picture.height, 4);
    page_copy_picture(name, picture.pixels);
    return picture;
}

/* ---- What the page calls ---- */

#pragma clang diagnostic ignored "-Wmissing-prototypes"

EMSCRIPTEN_KEEPALIVE void page_mouse(browser *self, sample_mouse_action action, float x, float y, sample_button button,
                                     float amount, bool shift) {
    self->hovered = action != SAMPLE_MOUSE_LEAVE;
    runner_send_mouse(&self->run, (sample_mouse){action, x, y, .wheel = action == SAMPLE_MOUSE_WHEEL ? amount : 0,
                                                 .pinch = action == SAMPLE_MOUSE_PINCH ? amount : 0, .button = button,
                                                 .shift = shift});
}

EMSCRIPTEN_KEEPALIVE void page_key(browser *self, int key) {
    if (key >= 0 && key < SAMPLE_KEY_COUNT) self->run.app.keys[key] = true;
}

EMSCRIPTEN_KEEPALIVE void page_orient(browser *self, bool absolute, float alpha, float beta, float gamma,
                                      float screen) {
    self->orientation = (sample_orientation){true, absolute, alpha, beta, gamma, screen};
}

/* Gives the seconds until the next frame is wanted, if there is no input before then. */
EMSCRIPTEN_KEEPALIVE double page_frame(browser *self, double now_ms) {
    const sample *app = &self->run.app;
    sample_frame frame = {.index = self->frames_drawn, .orientation = self->orientation};
    if (fsk_web_acquire(self->web, &frame.target) == FSK_NOT_READY) return INFINITY;
    if (self->frames_drawn++ == 0) self->first_ms = now_ms;
    frame.time = (now_ms - self->first_ms) / 1e3;
    frame.scale = fsk_web_get_scale(self->web);
    frame.pointer_x = self->hovered ? self->run.mouse.x * frame.scale : -1;
    frame.pointer_y = self->hovered ? self->run.mouse.y * frame.scale : -1;

    runner_draw(&self->run, frame);
    if (!self->run.frame.unchanged) fsk_web_present(self->web);
    runner_end_frame(&self->run);
    if (!app->frames) return fmax(self->run.frame.sleep, 0);
    return self->frames_drawn < app->frames ? 0 : FINISHED;
}

EMSCRIPTEN_KEEPALIVE void page_stop(browser *self) {
    sample *app = &self->run.app;
    sample_print_stats(app, &self->run.frame, self->run.cpu_ms, self->run.frame_ms);
    if (app->desc->shutdown) app->desc->shutdown(app);
    fsk_web_destroy(self->web);
    fflush(stdout);
}

/* ---- Starting ---- */

int sample_run(const sample_desc *desc, int argc, char **argv) {
    browser self = {0};
    sample *app = &self.run.app;
    sample_start(app, desc, argc, argv);
    if (app->out) sample_fail_usage(app, "a browser cannot write the file for --out");
    int status = desc->start ? desc->start(app) : SAMPLE_GO_ON;
    if (status != SAMPLE_GO_ON) return status;

    /* Every WebGL2 has 4 samples, so the count need not wait for the device. */
    fsk_web_create(&(fsk_web_desc){.device = sample_device_desc(app),
                                   .depth_stencil = desc->depth_stencil,
                                   .sample_count = desc->sample_count == 4 ? 4 : 1},
                   &self.web);
    app->device = fsk_web_get_device(self.web);
    if (desc->init) desc->init(app);
    if (app->size_given) page_set_size(app->width, app->height);
    page_adopt(&self, desc->mouse != NULL, desc->follows_orientation);
    emscripten_unwind_to_js_event_loop(); /* The stack stays as it is, with `self` and the sample's state. */
}
