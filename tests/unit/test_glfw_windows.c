/* frisket::glfw under X11: what reaches the screen, and window devices beside headless ones. */
#include "gl_kit.h"

#include <frisket/glfw.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <X11/Xutil.h>
#include <string.h>

/* From <GLFW/glfw3native.h>, which would need the headers of Xrandr too. */
Display *glfwGetX11Display(void);
Window glfwGetX11Window(GLFWwindow *window);

typedef struct fixture {
    const char *backend;
    messages log;
    fsk_glfw *glfw;
    fsk_device *device;
} fixture;

static int set_up(void **state) {
    fixture *self = *state;
    *self = (fixture){.backend = self->backend};
    fsk_device_desc desc = device_desc(self->backend, &self->log);
    fsk_result result = fsk_glfw_create(&desc, &self->glfw);
    self->device = fsk_glfw_get_device(self->glfw);
    return result;
}

static int tear_down(void **state) {
    fixture *self = *state;
    fsk_glfw_destroy(self->glfw);
    return self->log.expected ? 0 : self->log.count;
}

static fsk_window *open_at(const fixture *self, int x, fsk_format format) {
    fsk_window *window;
    OK(fsk_window_open(self->glfw, &(fsk_window_desc){.width = WIDTH, .height = HEIGHT, .format = format}, &window));
    glfwSetWindowPos(fsk_window_get_handle(window), x, 0);
    return window;
}

static bool shows(fsk_window *window, const picture *expected) {
    XImage *image = XGetImage(glfwGetX11Display(), glfwGetX11Window(fsk_window_get_handle(window)), 0, 0, WIDTH, HEIGHT,
                              AllPlanes, ZPixmap);
    bool same = true;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint8_t *texel = expected->texels[i / WIDTH][i % WIDTH];
        unsigned long rgb = (unsigned long)(texel[0] << 16 | texel[1] << 8 | texel[2]);
        same = same && (XGetPixel(image, i % WIDTH, i / WIDTH) & 0xFFFFFF) == rgb;
    }
    XDestroyImage(image);
    return same;
}

/* Puts the picture's bytes in the window's top left corner. Showing them may take the driver a moment. */
static void assert_presents(const fixture *self, fsk_window *window, picture texels) {
    fsk_render_target target;
    fsk_render_target_desc desc;
    OK(fsk_window_acquire(window, &target));
    OK(fsk_render_target_describe(self->device, target, &desc));
    fsk_texture_region corner = {.width = WIDTH, .height = HEIGHT};
    OK(fsk_texture_update(self->device, desc.color[0].texture, &corner, FSK_DATA(texels), 0));
    OK(fsk_window_present(window));
    for (int tries = 0; tries < 500 && !shows(window, &texels); tries++) glfwWaitEventsTimeout(0.01);
    assert_true(shows(window, &texels));
}

static void each_window_shows_its_own_bytes_upright(void **state) {
    fixture *self = *state;
    fsk_window *linear = open_at(self, 100, FSK_FORMAT_RGBA8), *srgb = open_at(self, 200, FSK_FORMAT_RGBA8_SRGB);
    assert_presents(self, linear, test_picture());
    assert_presents(self, srgb, flipped(test_picture()));
    fsk_window_close(linear);
    assert_presents(self, srgb, test_picture());
}

static void the_target_follows_the_window(void **state) {
    fixture *self = *state;
    fsk_window *window = open_at(self, 100, FSK_FORMAT_RGBA8_SRGB);
    assert_presents(self, window, flipped(test_picture()));
    glfwSetWindowSize(fsk_window_get_handle(window), 50, 70);
    glfwPollEvents();
    fsk_render_target target;
    fsk_render_target_desc desc;
    OK(fsk_window_acquire(window, &target));
    OK(fsk_render_target_describe(self->device, target, &desc));
    assert_int_equal(desc.width, 50);
    assert_int_equal(desc.height, 70);
    assert_presents(self, window, test_picture());
}

static void a_headless_device_works_in_the_middle_of_a_frame(void **state) {
    fixture *self = *state;
    fsk_window *window = open_at(self, 100, FSK_FORMAT_RGBA8);
    fsk_render_target target;
    OK(fsk_window_acquire(window, &target));
    fsk_device_desc desc = device_desc("gl", &self->log);
    fsk_device *headless;
    OK(fsk_device_create(&desc, &headless));
    for (int i = 0; i < 2; i++) assert_true(draws_test_picture(headless) && draws_test_picture(self->device));
    fsk_device_destroy(headless);
    assert_presents(self, window, test_picture());
}

static void the_callers_glx_context_stays_current(void **state) {
    fixture *self = *state;
    GLFWwindow *own = glfwCreateWindow(WIDTH, HEIGHT, "own", NULL, NULL);
    glfwMakeContextCurrent(own);
    GladGLContext gl;
    assert_true(gladLoadGLContext(&gl, glfwGetProcAddress));
    gl.DepthFunc(GL_GEQUAL);

    fsk_device_desc desc = device_desc("gl", &self->log);
    fsk_device *headless;
    OK(fsk_device_create(&desc, &headless));
    assert_true(draws_test_picture(headless));
    fsk_device_destroy(headless);
    assert_presents(self, open_at(self, 100, FSK_FORMAT_RGBA8), test_picture());

    GLint compare = 0;
    gl.GetIntegerv(GL_DEPTH_FUNC, &compare);
    assert_int_equal(compare, GL_GEQUAL);
    glfwDestroyWindow(own);
}

static void a_bad_window_is_refused_with_one_message(void **state) {
    fixture *self = *state;
    self->log.expected = true;
    fsk_window *window;
    assert_int_equal(fsk_window_open(self->glfw, &(fsk_window_desc){.width = -1}, &window), FSK_ERROR_INVALID_ARGUMENT);
    assert_int_equal(fsk_window_open(self->glfw, &(fsk_window_desc){.width = 1 << 20}, &window), FSK_ERROR_LIMIT);
    assert_true(fsk_window_open(self->glfw, &(fsk_window_desc){.format = FSK_FORMAT_R8}, &window) < 0);
    assert_null(window);
    assert_int_equal(self->log.count, 3);
}

static void a_window_stays_open_while_a_pass_draws_into_it(void **state) {
    fixture *self = *state;
    self->log.expected = true;
    fsk_window *window = open_at(self, 100, FSK_FORMAT_RGBA8);
    assert_presents(self, window, test_picture());
    fsk_pass_desc pass = {0};
    OK(fsk_window_acquire(window, &pass.target));
    OK(fsk_pass_begin(self->device, &pass));
    assert_int_equal(fsk_window_close(window), FSK_ERROR_INVALID_STATE);
    OK(fsk_pass_end(self->device));
    assert_presents(self, window, flipped(test_picture()));
    OK(fsk_pass_begin(self->device, &pass)); /* Left open, for fsk_glfw_destroy() to cope with. */
}

int main(void) {
    int failures = 0;
    for (size_t i = 0; fsk_backend_at(i); i++) {
        fixture self = {.backend = fsk_backend_at(i)->name};
        if (strcmp(self.backend, "null") == 0) continue;
#define TEST(name) cmocka_unit_test_prestate_setup_teardown(name, set_up, tear_down, &self)
        const struct CMUnitTest tests[] = {
            TEST(each_window_shows_its_own_bytes_upright),          TEST(the_target_follows_the_window),
            TEST(a_headless_device_works_in_the_middle_of_a_frame), TEST(the_callers_glx_context_stays_current),
            TEST(a_window_stays_open_while_a_pass_draws_into_it),   TEST(a_bad_window_is_refused_with_one_message),
        };
        failures += cmocka_run_group_tests_name(self.backend, tests, NULL, NULL);
    }
    glfwTerminate();
    return failures;
}
