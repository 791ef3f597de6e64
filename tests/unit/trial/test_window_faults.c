/* Opening a window and showing frames in it, with a fault at each point in turn. Vulkan is on the strict driver. */
#include "strict.h"
#include "trial.h"

#include <frisket/glfw.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names. */
void __real_glfwMakeContextCurrent(GLFWwindow *window);
void __wrap_glfwMakeContextCurrent(GLFWwindow *window);
void __real_glfwWindowHint(int hint, int value);
void __wrap_glfwWindowHint(int hint, int value);

static int switches, requests_for_resets;

void __wrap_glfwWindowHint(int hint, int value) {
    requests_for_resets += hint == GLFW_CONTEXT_ROBUSTNESS && value == GLFW_LOSE_CONTEXT_ON_RESET;
    __real_glfwWindowHint(hint, value);
}

void __wrap_glfwMakeContextCurrent(GLFWwindow *window) {
    switches++;
    __real_glfwMakeContextCurrent(window);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static fsk_glfw *glfw;
static fsk_window *window;

static fsk_result open_device(const char *backend) {
    return glfw ? FSK_OK : fsk_glfw_create(&(fsk_device_desc){.backend = backend, .host = trial_host.host}, &glfw);
}

/* Goes on from wherever the last try stopped. */
static fsk_result show_frame(const char *backend) {
    const fsk_window_desc desc = {.width = 8, .height = 8, .format = FSK_FORMAT_RGBA8_SRGB, .no_vsync = true};
    fsk_render_target target;
    FSKI_TRY(open_device(backend));
    if (!window) FSKI_TRY(fsk_window_open(glfw, &desc, &window));
    FSKI_TRY(fsk_window_acquire(window, &target));
    FSKI_TRY(fsk_pass_begin(fsk_glfw_get_device(glfw), &(fsk_pass_desc){.target = target}));
    FSKI_TRY(fsk_pass_end(fsk_glfw_get_device(glfw)));
    FSKI_TRY(fsk_window_present(window));
    return fsk_device_end_frame(fsk_glfw_get_device(glfw));
}

static void close_all(void) {
    fsk_glfw_destroy(glfw);
    glfw = NULL;
    window = NULL;
    assert_int_equal(trial_host.errors, 0);
    assert_int_equal(trial_host.blocks, 0);
    assert_true(strict.objects == 0 && strict.allocations == 0 && strict.complaints == 0);
    strict = (strict_state){0};
    checked_host_reset(&trial_host);
}

static void each_allocation_is_refused_once_and_can_be_tried_again(void **state) {
    for (long nth = 1;; nth++) {
        trial_host.failing_allocation = nth;
        fsk_result result = show_frame(*state);
        bool struck = trial_host.allocations >= nth;
        assert_int_equal(result, struck ? FSK_ERROR_OUT_OF_MEMORY : FSK_OK);
        if (struck) assert_error_mentions(&trial_host, "memory");
        trial_host.failing_allocation = 0;
        if (glfw) assert_ok(show_frame(*state));
        close_all();
        if (struck) continue;
        assert_true(nth > 10);
        return;
    }
}

static void each_vulkan_call_can_fail(void **state) {
    for (long nth = 1;; nth++) {
        assert_ok(open_device("vulkan"));
        strict.error = *(const VkResult *)*state;
        strict.countdown = nth;
        fsk_result result = show_frame("vulkan");
        bool struck = strict.countdown == 0, lost = result == FSK_ERROR_DEVICE_LOST;
        strict.countdown = 0;
        if (struck) assert_error_mentions(&trial_host, lost ? "lost" : "memory");
        assert_true(struck == (result < 0) && (lost || !strict.lost));
        assert_int_equal(show_frame("vulkan"), lost ? FSK_ERROR_DEVICE_LOST : FSK_OK);
        close_all();
        if (struck) continue;
        assert_true(nth > 5);
        return;
    }
}

static void a_gl_window_asks_for_resets_and_switches_three_times_a_frame(void **state) {
    (void)state;
    requests_for_resets = 0;
    assert_ok(show_frame("gl"));
    /* Contexts that share must agree. Xvfb's GLX cannot grant it, so only the request can be seen. */
    assert_int_equal(requests_for_resets, 2);
    switches = 0;
    assert_ok(show_frame("gl"));
    assert_int_equal(switches, 3);
    close_all();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(each_allocation_is_refused_once_and_can_be_tried_again, "gl"),
        cmocka_unit_test_prestate(each_allocation_is_refused_once_and_can_be_tried_again, "vulkan"),
        cmocka_unit_test_prestate(each_vulkan_call_can_fail, &(VkResult){VK_ERROR_OUT_OF_HOST_MEMORY}),
        cmocka_unit_test_prestate(each_vulkan_call_can_fail, &(VkResult){VK_ERROR_DEVICE_LOST}),
        cmocka_unit_test(a_gl_window_asks_for_resets_and_switches_three_times_a_frame),
    };
    checked_host_reset(&trial_host);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    glfwTerminate();
    return failed;
}
