/* The frame loop on the desktop: into a window, or into a target that is then saved. */
#include "runner.h"

#include <frisket/glfw.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEADLESS_FRAMES_PER_SECOND = 60 };

typedef struct desktop {
    runner run;
    fsk_glfw *glfw;     /* NULL when headless, */
    fsk_window *window; /* as is this. */
    bool exposed;       /* The window has lost what it showed. */
} desktop;

fsk_bitmap sample_load_picture(const sample *app, const char *name) {
    fsk_bitmap picture;
    fsk_bitmap_load(&app->host, name, &picture);
    return picture;
}

void sample_save(const sample *app, const fsk_bitmap *picture) {
    if (app->warned) return; /* The run will fail, so an existing file must stay. */
    fsk_bitmap_save_png(&app->host, app->out, picture);
    if (app->out == app->default_out)
        fprintf(stderr, "frisket-%s: there is no display, so the picture is in %s\n", app->desc->name, app->out);
}

static void open_device(desktop *self) {
    sample *app = &self->run.app;
    fsk_device_desc desc = sample_device_desc(app);
    const char *backend = app->backend ? app->backend : getenv("FRISKET_BACKEND");
    if (backend && strcmp(backend, "null") == 0) app->headless = true; /* It has nothing to show. */
    if (!app->headless) {
        app->trying_display = true;
        if (fsk_glfw_create(&desc, &self->glfw) == FSK_OK) app->device = fsk_glfw_get_device(self->glfw);
        else sample_go_headless(app);
        app->trying_display = false;
    }
    if (app->headless) fsk_device_create(&desc, &app->device);
}

static int32_t choose_sample_count(const sample *app) {
    uint32_t supported = fsk_device_get_info(app->device)->limits.sample_counts;
    return (supported & (uint32_t)app->desc->sample_count) ? app->desc->sample_count : 1;
}

/* GLFW places the pointer in screen coordinates, which are pixels on some systems and logical units on others. */
static void to_pixels(GLFWwindow *handle, double *x, double *y) {
    int width, height, pixel_width, pixel_height;
    glfwGetWindowSize(handle, &width, &height);
    glfwGetFramebufferSize(handle, &pixel_width, &pixel_height);
    if (width <= 0 || height <= 0) return;
    *x *= (double)pixel_width / width;
    *y *= (double)pixel_height / height;
}

static void read_pointer(const desktop *self, sample_frame *frame) {
    GLFWwindow *handle = fsk_window_get_handle(self->window);
    frame->pointer_x = frame->pointer_y = -1;
    if (!handle || !glfwGetWindowAttrib(handle, GLFW_HOVERED)) return;
    double x, y;
    glfwGetCursorPos(handle, &x, &y);
    to_pixels(handle, &x, &y);
    frame->pointer_x = (float)x;
    frame->pointer_y = (float)y;
}

static void draw_frame(desktop *self, fsk_render_target target, int64_t index, double time) {
    sample_frame frame = {target, .scale = fsk_window_get_scale(self->window), .time = time, .index = index};
    read_pointer(self, &frame);
    runner_draw(&self->run, frame);
    if (self->window && (self->exposed || !self->run.frame.unchanged)) fsk_window_present(self->window);
    runner_end_frame(&self->run);
    self->exposed = false;
}

static void run_headless(desktop *self) {
    sample *app = &self->run.app;
    int32_t most = fsk_device_get_info(app->device)->limits.texture_size;
    if (app->width > most || app->height > most)
        sample_fail(app, "a picture of %dx%d is too large: this device draws up to %d pixels a side", app->width,
                    app->height, most);
    fsk_render_target_desc desc = {.label = "picture",
                                   .width = app->width,
                                   .height = app->height,
                                   .sample_count = choose_sample_count(app),
                                   .color[0].format = FSK_FORMAT_RGBA8,
                                   .depth_stencil.format = app->desc->depth_stencil};
    fsk_render_target target;
    fsk_render_target_create(app->device, &desc, &target);
    for (int32_t index = 0; index == 0 || index < app->frames; index++)
        draw_frame(self, target, index, (double)index / HEADLESS_FRAMES_PER_SECOND);

    if (app->out && !app->picture.pixels) {
        size_t size = (size_t)app->width * (size_t)app->height * 4;
        app->picture = (fsk_bitmap){app->width, app->height, sample_allocate(app, size, 1), .premultiplied = true};
        fsk_render_target_describe(app->device, target, &desc);
        fsk_texture_read(app->device, desc.color[0].texture, NULL, app->picture.pixels, size);
    }
    fsk_render_target_destroy(app->device, target);
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    (void)modifiers;
    if (action != GLFW_PRESS || key < 0 || key >= SAMPLE_KEY_COUNT) return;
    desktop *self = glfwGetWindowUserPointer(handle);
    self->run.app.keys[key] = true;
    if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(handle, GLFW_TRUE);
}

static void send_mouse(GLFWwindow *handle, sample_mouse event) {
    desktop *self = glfwGetWindowUserPointer(handle);
    event.shift = glfwGetKey(handle, GLFW_KEY_LEFT_SHIFT) || glfwGetKey(handle, GLFW_KEY_RIGHT_SHIFT);
    runner_send_mouse(&self->run, event);
}

static void on_move(GLFWwindow *handle, double x, double y) {
    const desktop *self = glfwGetWindowUserPointer(handle);
    float scale = fsk_window_get_scale(self->window);
    to_pixels(handle, &x, &y);
    send_mouse(handle, (sample_mouse){SAMPLE_MOUSE_MOVE, (float)x / scale, (float)y / scale});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    (void)modifiers;
    if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
    send_mouse(handle, (sample_mouse){action == GLFW_PRESS ? SAMPLE_MOUSE_PRESS : SAMPLE_MOUSE_RELEASE,
                                      .button = (sample_button)button});
}

static void on_wheel(GLFWwindow *handle, double across, double up) {
    (void)across;
    send_mouse(handle, (sample_mouse){SAMPLE_MOUSE_WHEEL, .wheel = (float)up});
}

static void on_enter(GLFWwindow *handle, int entered) {
    if (!entered) send_mouse(handle, (sample_mouse){SAMPLE_MOUSE_LEAVE});
}

static void on_expose(GLFWwindow *handle) {
    desktop *self = glfwGetWindowUserPointer(handle);
    self->exposed = true;
}

static void listen_to_window(desktop *self) {
    GLFWwindow *handle = fsk_window_get_handle(self->window);
    glfwSetWindowUserPointer(handle, self);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCursorPosCallback(handle, on_move);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetScrollCallback(handle, on_wheel);
    glfwSetCursorEnterCallback(handle, on_enter);
    glfwSetWindowRefreshCallback(handle, on_expose);
    double x, y;
    glfwGetCursorPos(handle, &x, &y);
    on_move(handle, x, y);
}

static void take_events(double sleep) {
    if (sleep <= 0) glfwPollEvents();
    else if (isinf(sleep)) glfwWaitEvents();
    else glfwWaitEventsTimeout(sleep);
}

/* A default size can be a photo's, and far larger than the screen. */
static void fit_screen(fsk_window_desc *desc) {
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    if (!monitor) return;
    int width, height;
    float scale;
    glfwGetMonitorWorkarea(monitor, NULL, NULL, &width, &height);
    glfwGetMonitorContentScale(monitor, &scale, NULL);
    double across = (double)width / desc->width, down = (double)height / desc->height;
    double fit = (across < down ? across : down) / scale;
    if (!(fit > 0 && fit < 1)) return;
    desc->width = 1 + (int32_t)((desc->width - 1) * fit);
    desc->height = 1 + (int32_t)((desc->height - 1) * fit);
}

static void run_in_window(desktop *self) {
    sample *app = &self->run.app;
    fsk_window_desc desc = {.title = app->desc->name,
                            .width = app->width,
                            .height = app->height,
                            .depth_stencil = app->desc->depth_stencil,
                            .sample_count = choose_sample_count(app)};
    if (!app->size_given) fit_screen(&desc);
    fsk_window_open(self->glfw, &desc, &self->window);
    GLFWwindow *handle = fsk_window_get_handle(self->window);
    listen_to_window(self);

    double start = sample_clock_ms();
    for (int64_t index = 0; !glfwWindowShouldClose(handle) && (!app->frames || index < app->frames);) {
        fsk_render_target target;
        if (fsk_window_acquire(self->window, &target) == FSK_NOT_READY) {
            glfwWaitEvents();
            continue;
        }
        draw_frame(self, target, index++, (sample_clock_ms() - start) / 1e3);
        take_events(app->frames ? 0 : self->run.frame.sleep); /* A count of frames must be reached with no input. */
    }
    fsk_window_close(self->window);
}

int sample_run(const sample_desc *desc, int argc, char **argv) {
    desktop self = {0};
    sample *app = &self.run.app;
    sample_start(app, desc, argc, argv);
    int status = desc->start ? desc->start(app) : SAMPLE_GO_ON;
    if (status != SAMPLE_GO_ON) return status;
    open_device(&self);
    if (desc->init) desc->init(app);
    if (app->headless) run_headless(&self);
    else run_in_window(&self);
    sample_print_stats(app, &self.run.frame, self.run.cpu_ms, self.run.frame_ms);
    if (desc->shutdown) desc->shutdown(app);
    if (app->headless) fsk_device_destroy(app->device);
    else fsk_glfw_destroy(self.glfw);
    glfwTerminate();

    /* Last, so that nothing can fail once the file has been replaced. */
    if (app->picture.pixels) sample_save(app, &app->picture);
    fsk_bitmap_free(&app->host, &app->picture);
    return sample_finish(app);
}
