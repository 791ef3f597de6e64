/* What the GL backends ask of their driver, and what they do when it runs out of memory or loses the context. */
#include "gl_driver.h"
#include "trial.h"

enum { MB = 1 << 20 };

static void arm(long nth) { gl_driver.countdown = nth; }

static bool disarm(void) {
    bool struck = gl_driver.countdown == 0;
    gl_driver.countdown = 0;
    return struck;
}

static void assert_no_context_is_left(void) { assert_int_equal(gl_driver.contexts, 0); }

static const trial_fault fault = {arm, disarm, assert_no_context_is_left, .may_lose = true};

static void each_call_can_run_out_of_memory(void **state) {
    gl_driver.fault = OUT_OF_MEMORY;
    assert_true(trial_run_out_of_memory(*state, &fault) > 10);
}

static void the_context_can_be_reset_at_each_call(void **state) {
    gl_driver.fault = RESET;
    assert_true(trial_lose_device(*state, &fault) > 20);
}

static void the_context_can_be_gone_at_each_switch(void **state) {
    gl_driver.fault = POWER_LOSS;
    assert_true(trial_lose_device(*state, &fault) > 15);
}

static void a_driver_that_cannot_tell_of_resets_still_starts(void **state) {
    gl_driver.refuses_notification = true;
    trial_open(*state);
    trial_close();
}

static void a_frame_makes_the_context_current_once(void **state) {
    fsk_device *device = trial_open(*state);
    gl_driver.switches = 0;
    trial_frame(100, 2);
    assert_int_equal(gl_driver.switches, 2);
    assert_ok(fsk_device_end_frame(device));
    assert_int_equal(gl_driver.switches, 2);
    trial_close();
}

static void textures_that_are_overwritten_are_not_cleared(void **state) {
    trial_open(*state);
    assert_true(gl_driver.texture_clears > 0);
    gl_driver.texture_clears = 0;
    trial_overwrite_textures();
    assert_int_equal(gl_driver.texture_clears, 0);
    trial_close();
}

/* GL reads this format only a whole level at a time, through a buffer of the backend's. */
static void read_through_staging(fsk_device *device) {
    fsk_texture texture;
    fsk_texture_desc desc = {.format = FSK_FORMAT_RGBA8_SNORM, .width = 2048, .height = 1024};
    assert_ok(fsk_texture_create(device, &desc, &texture));
    assert_ok(fsk_texture_read(device, texture, &(fsk_texture_region){.width = 1, .height = 1}, &(uint32_t){0}, 4));
    assert_ok(fsk_texture_destroy(device, texture));
}

static void a_spike_is_given_back_and_steady_frames_make_nothing(void **state) {
    fsk_device *device = trial_open(*state);
    size_t steady = gl_driver.buffer_bytes;
    trial_spike();
    read_through_staging(device);
    assert_true(gl_driver.buffer_bytes >= 8 * MB);
    for (int frame = 0; frame < 260; frame++) trial_frame(1, 1);
    assert_int_equal(gl_driver.buffer_bytes, steady);

    long allocations = trial_host.allocations, creations = gl_driver.creations;
    for (int frame = 0; frame < 300; frame++) trial_frame(1, 1);
    assert_int_equal(gl_driver.creations, creations);
    assert_int_equal(trial_host.allocations, allocations);
    trial_close();
}

static int reset_driver(void **state) {
    (void)state;
    gl_driver = (gl_driver_state){0};
    return 0;
}

#define TEST(name, backend)                                                                                            \
    { backend ": " #name, name, reset_driver, NULL, backend }

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_call_can_run_out_of_memory, "gl"),
        TEST(each_call_can_run_out_of_memory, "gles"),
        TEST(the_context_can_be_reset_at_each_call, "gl"),
        TEST(the_context_can_be_reset_at_each_call, "gles"),
        TEST(the_context_can_be_gone_at_each_switch, "gl"),
        TEST(a_driver_that_cannot_tell_of_resets_still_starts, "gl"),
        TEST(a_frame_makes_the_context_current_once, "gl"),
        TEST(textures_that_are_overwritten_are_not_cleared, "gl"),
        TEST(a_spike_is_given_back_and_steady_frames_make_nothing, "gl"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
