/* Swap chains, in real windows. Each picture is checked in the target, and then on the screen. */
#include "kit/screen.h"
#include "runner/clock.h"
#include "topics.h"

#include <frisket/glfw.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

enum { WIDTH = 64, HEIGHT = 48 };

static void destroy_glfw(void *glfw) { fsk_glfw_destroy(glfw); }

static fsk_glfw *open_display(test *t) {
    need_results(t);
    need(t, glfwInit(), "a display");
    rig *windowed = add_rig(t);
    fsk_device_desc desc = rig_prepare(windowed, t->options, (fsk_device_desc){0});
    fsk_glfw *glfw = NULL;
    fsk_result result = fsk_glfw_create(&desc, &glfw);
    windowed->device = fsk_glfw_get_device(glfw);
    windowed->owner = glfw;
    windowed->destroy_owner = destroy_glfw;
    switch_device(t, windowed);
    expect_success(t, result, "fsk_glfw_create", HERE);
    need(t, t->info->features.windows, "windows");
    return glfw;
}

static fsk_window *open_window(test *t, fsk_glfw *glfw, fsk_window_desc desc, int x) {
    desc.title = "frisket-conformance";
    desc.width = WIDTH;
    desc.height = HEIGHT;
    fsk_window *window = NULL;
    OK(fsk_window_open(glfw, &desc, &window));
    glfwSetWindowPos(fsk_window_get_handle(window), x, 100);
    return window;
}

static fsk_render_target acquire(test *t, fsk_window *window) {
    fsk_render_target target = {0};
    glfwPollEvents();
    OK(fsk_window_acquire(window, &target));
    return target;
}

static void draw_art(test *t, fsk_render_target target, const char *art) {
    BEGIN(target);
    show(t, art_texture(t, art), WHOLE);
    END();
}

/* Presenting is asynchronous, so the screen is given time to catch up. */
static void expect_shown(test *t, GLFWwindow *window, fsk_render_target target, image expected, double tolerance) {
    EXPECT_IMAGE(expected, read_target(t, target), tolerance);
    OK(fsk_device_wait(t->device));
    double deadline = seconds_now() + PATIENCE_SECONDS;
    image shown = read_screen(t, window);
    if (!shown.pixels) return;
    while (!images_match(expected, shown, tolerance) && seconds_now() < deadline) {
        glfwWaitEventsTimeout(0.02);
        shown = read_screen(t, window);
    }
    EXPECT_IMAGE(expected, shown, tolerance);
}

static void present_and_expect(test *t, fsk_window *window, fsk_render_target target, const char *art) {
    OK(fsk_window_present(window));
    int width, height;
    glfwGetFramebufferSize(fsk_window_get_handle(window), &width, &height);
    expect_shown(t, fsk_window_get_handle(window), target, art_image(t, width, height, art), 0);
}

static void show_art(test *t, fsk_window *window, const char *art) {
    fsk_render_target target = acquire(t, window);
    draw_art(t, target, art);
    present_and_expect(t, window, target, art);
}

static void shows_frames_upright(test *t) {
    fsk_window *window = open_window(t, open_display(t), (fsk_window_desc){0}, 100);
    show_art(t, window, "RG/BW");

    /* The pixels last until the next frame, and presenting ignores what the last pass left set. */
    fsk_render_target target = acquire(t, window);
    BEGIN(target, KEEP_ALL);
    OK(fsk_pass_set_scissor(t->device, RECT(0, 0, t->width / 2, t->height / 2)));
    fill(t, WHOLE, YELLOW);
    END();
    present_and_expect(t, window, target, "YG/BW");
}

static void half_grey(test *t) {
    fsk_window *window = open_window(t, open_display(t), (fsk_window_desc){.format = t->with[0]}, 100);
    fsk_render_target target = acquire(t, window);
    BEGIN(target);
    fill(t, WHOLE, RGBA(127.5, 127.5, 127.5, 255));
    END();
    OK(fsk_window_present(window));
    double grey = 255 * (t->with[0] == FSK_FORMAT_RGBA8_SRGB ? linear_to_srgb(0.5) : 0.5);
    expect_shown(t, fsk_window_get_handle(window), target,
                 new_image(t, t->width, t->height, RGBA(grey, grey, grey, 255)), 1);
}

static void stencil_and_samples(test *t) {
    need(t, t->info->limits.sample_counts & 4, "4 samples");
    fsk_window_desc desc = {.depth_stencil = FSK_FORMAT_D24_S8, .sample_count = 4};
    fsk_window *window = open_window(t, open_display(t), desc, 100);
    fsk_render_target target = acquire(t, window);
    BEGIN(target);
    use(t, "solid");
    STATE(STENCIL_FLAGS, BOTH_FACES(FSK_COMPARE_EQUAL, .pass_op = FSK_STENCIL_INVERT), .stencil_write = true);
    QUAD(RECT(0, 0, t->width, t->height / 2), RED);
    QUAD(.color = BLUE);
    END();
    present_and_expect(t, window, target, "R/B");
}

static void hundreds_of_frames(test *t) {
    enum { FRAMES = 200 };
    fsk_window *window = open_window(t, open_display(t), (fsk_window_desc){.no_vsync = t->with[0]}, 100);
    for (int frame = 0; frame < FRAMES; frame++) {
        BEGIN(acquire(t, window));
        fill(t, WHOLE, RGBA(frame, 0, 0, 255));
        END();
        OK(fsk_window_present(window));
        OK(fsk_device_end_frame(t->device));
    }
    show_art(t, window, "G/B");
}

static void resize(test *t, GLFWwindow *window, int width, int height) {
    glfwSetWindowSize(window, width, height);
    double deadline = seconds_now() + PATIENCE_SECONDS;
    for (int now_wide = 0, now_high = 0; now_wide != width || now_high != height;) {
        CHECK(seconds_now() < deadline);
        glfwWaitEventsTimeout(0.01);
        glfwGetWindowSize(window, &now_wide, &now_high);
    }
}

static void follows_resizing(test *t) {
    fsk_window *window = open_window(t, open_display(t), (fsk_window_desc){0}, 100);
    GLFWwindow *handle = fsk_window_get_handle(window);
    show_art(t, window, "RG/BW");
    resize(t, handle, 122, 70);
    show_art(t, window, "GB/WR");
    resize(t, handle, 38, 94);
    show_art(t, window, "BW/RG");

    /* This frame is out of date by the time it is presented. What it shows is open, but the next one is right. */
    draw_art(t, acquire(t, window), "K");
    resize(t, handle, 80, 20);
    OK(fsk_window_present(window));
    show_art(t, window, "WR/GB");
}

static void two_on_one_device(test *t) {
    fsk_glfw *glfw = open_display(t);
    fsk_window *first = open_window(t, glfw, (fsk_window_desc){0}, 100);
    fsk_window *second = open_window(t, glfw, (fsk_window_desc){0}, 400);
    fsk_render_target targets[] = {acquire(t, first), acquire(t, second)};
    draw_art(t, targets[0], "R/G");
    BEGIN(targets[1]);
    show(t, color_of(t, targets[0], 0), WHOLE);
    fill(t, RECT(0, 0, t->width / 2, t->height), BLUE);
    END();
    present_and_expect(t, second, targets[1], "BR/BG");
    present_and_expect(t, first, targets[0], "R/G");
    OK(fsk_window_close(first));
    show_art(t, second, "CM");
}

/* ---- A swap chain driven directly, since no window system lets a program make a window 0x0 ---- */

static void destroy_handle(void *handle) { glfwDestroyWindow(handle); }

/** A bare GLFW window that suits the device as `like` does. */
static GLFWwindow *open_bare_window(test *t, GLFWwindow *like) {
    static const int shared_hints[] = {GLFW_CONTEXT_VERSION_MAJOR, GLFW_CONTEXT_VERSION_MINOR, GLFW_OPENGL_PROFILE};
    int api = glfwGetWindowAttrib(like, GLFW_CLIENT_API);
    glfwWindowHint(GLFW_CLIENT_API, api);
    for (size_t i = 0; api != GLFW_NO_API && i < COUNT(shared_hints); i++)
        glfwWindowHint(shared_hints[i], glfwGetWindowAttrib(like, shared_hints[i]));
    if (glfwGetWindowAttrib(like, GLFW_CONTEXT_ROBUSTNESS) == GLFW_LOSE_CONTEXT_ON_RESET)
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    GLFWwindow *handle = glfwCreateWindow(WIDTH, HEIGHT, "frisket-conformance", NULL, api == GLFW_NO_API ? NULL : like);
    glfwDefaultWindowHints();
    CHECK(handle);
    defer(t, destroy_handle, handle);
    glfwSetWindowPos(handle, 400, 100);
    return handle;
}

static void empty_window_skips_frames(test *t) {
    GLFWwindow *handle =
        open_bare_window(t, fsk_window_get_handle(open_window(t, open_display(t), (fsk_window_desc){0}, 100)));
    fsk_swap_chain chain = NEW(swap_chain, "bare", handle);
    int width, height;
    glfwGetFramebufferSize(handle, &width, &height);
    for (int round = 0; round < 2; round++) {
        fsk_render_target target = {1};
        for (int frame = 0; frame < 3; frame++) {
            CHECK(fsk_swap_chain_acquire(t->device, chain, frame == 1 ? width : 0, frame == 2 ? height : 0, &target) ==
                  FSK_NOT_READY);
            CHECK(!target.id);
            OK(fsk_swap_chain_present(t->device, chain));
            OK(fsk_device_end_frame(t->device));
        }
        const char *art = round ? "R/G" : "B/W";
        OK(fsk_swap_chain_acquire(t->device, chain, width, height, &target));
        draw_art(t, target, art);
        OK(fsk_swap_chain_present(t->device, chain));
        expect_shown(t, handle, target, art_image(t, width, height, art), 0);
    }
}

static void misuse(test *t) {
    GLFWwindow *handle =
        open_bare_window(t, fsk_window_get_handle(open_window(t, open_display(t), (fsk_window_desc){0}, 100)));
    REFUSED_NEW(INVALID_ARGUMENT, swap_chain, NULL);
    REFUSED_NEW(INVALID_ARGUMENT, swap_chain, handle, FSK_FORMAT_R8);
    REFUSED_NEW(INVALID_ARGUMENT, swap_chain, handle, .depth_stencil = FSK_FORMAT_RGBA8);
    REFUSED_NEW(INVALID_ARGUMENT, swap_chain, handle, .sample_count = 3);
    fsk_swap_chain chain = NEW(swap_chain, "suspect", handle);
    fsk_render_target target, resized;
    REFUSED(INVALID_STATE, "suspect", fsk_swap_chain_present(t->device, chain));
    INVALID("suspect", fsk_swap_chain_acquire(t->device, chain, -1, 4, &target));
    INVALID("suspect", fsk_swap_chain_acquire(t->device, chain, 4, 4, NULL));
    REFUSED(LIMIT, "suspect", fsk_swap_chain_acquire(t->device, chain, INT32_MAX, 4, &target));
    OK(fsk_swap_chain_acquire(t->device, chain, 4, 4, &target));
    INVALID("suspect", fsk_render_target_destroy(t->device, target));
    INVALID("suspect", fsk_texture_destroy(t->device, color_of(t, target, 0)));
    OK(fsk_swap_chain_acquire(t->device, chain, 8, 4, &resized));
    REFUSED(INVALID_HANDLE, "destroyed", fsk_pass_begin(t->device, &(fsk_pass_desc){.target = target}));
}

void add_window_cases(suite *s) {
    add(s, shows_frames_upright, "window/shows-frames-upright");
    add_with(s, half_grey, WITH(FSK_FORMAT_RGBA8), "window/half-grey/linear");
    add_with(s, half_grey, WITH(FSK_FORMAT_RGBA8_SRGB), "window/half-grey/srgb");
    add(s, stencil_and_samples, "window/stencil-and-samples");
    add_with(s, hundreds_of_frames, WITH(false), "window/hundreds-of-frames/vsync");
    add_with(s, hundreds_of_frames, WITH(true), "window/hundreds-of-frames/no-vsync");
    add(s, follows_resizing, "window/follows-resizing");
    add(s, two_on_one_device, "window/two-on-one-device");
    add(s, empty_window_skips_frames, "window/empty-skips-frames");
    add(s, misuse, "window/misuse");
}
