/* Each allocation fails in turn, and each call to the backend: once, from then on, or by losing the device. */
#include "fixture.h"

typedef enum fault { HOST_MEMORY, GPU_MEMORY, LOST_DEVICE } fault;

typedef struct outcome {
    uint8_t pixels[SHOWCASE_HEIGHT][SHOWCASE_WIDTH][4];
    uint64_t export_digest;
} outcome;

static void arm(showcase *s, fault kind, long number, bool keeps_failing) {
    s->host.allocations = 0;
    s->host.failing_allocation = kind == HOST_MEMORY ? number : 0;
    s->host.keeps_failing = keeps_failing;
    if (kind == HOST_MEMORY) return;
    s->gpu->calls = 0;
    s->gpu->failing_call = number;
    s->gpu->keeps_failing = keeps_failing;
    s->gpu->failure = kind == GPU_MEMORY ? FSK_ERROR_OUT_OF_MEMORY : FSK_ERROR_DEVICE_LOST;
}

/* Makes what has to be there before the fault. A real device is kept, since its shaders are slow to build. */
static void start_afresh(showcase *s, fault kind) {
    if (draws_pictures(s)) showcase_clear(s);
    else showcase_close(s);
    if (kind != HOST_MEMORY && !s->device) expect_ok(showcase_move(s, s->backend));
}

static void expect_silent_refusals(showcase *s) {
    long calls = s->gpu->calls;
    fsk_buffer buffer;
    assert_int_equal(showcase_run(s), FSK_ERROR_DEVICE_LOST);
    assert_int_equal(fsk_buffer_create(s->device, &(fsk_buffer_desc){.size = 4}, &buffer), FSK_ERROR_DEVICE_LOST);
    assert_int_equal(fsk_device_wait(s->device), FSK_ERROR_DEVICE_LOST);
    assert_int_equal(s->gpu->calls, calls);
}

/* Returns whether the run came as far as the fault. */
static bool run_with_fault(showcase *s, fault kind, long number, bool keeps_failing) {
    arm(s, kind, number, keeps_failing);
    fsk_result result = showcase_run(s);
    bool reached = (kind == HOST_MEMORY ? s->host.allocations : s->gpu->calls) >= number;
    /* Some allocations only serve a cache or a module that is not needed. */
    if (!reached || (result == FSK_OK && kind == HOST_MEMORY)) expect_ok(result);
    else if (result != (kind == LOST_DEVICE ? FSK_ERROR_DEVICE_LOST : FSK_ERROR_OUT_OF_MEMORY) || s->host.errors != 1)
        fail_msg("number %ld gave %s and %d messages: %s", number, fsk_result_name(result), s->host.errors,
                 s->host.error);
    if (result != FSK_OK) assert_error_mentions(&s->host, kind == LOST_DEVICE ? "lost" : "memory");

    if (reached && kind == LOST_DEVICE) {
        expect_silent_refusals(s);
        expect_ok(showcase_move(s, s->backend));
    }
    /* Every other time, all is destroyed as it stands, and while memory is still short. */
    if (result != FSK_OK && keeps_failing && number % 2) showcase_clear(s);
    arm(s, kind, 0, false);
    if (result != FSK_OK) expect_ok(showcase_run(s));
    return reached;
}

static void fail_each(showcase *s, fault kind, bool keeps_failing, long step_on_a_driver, long least) {
    static outcome want;
    expect_ok(showcase_run(s));
    memcpy(want.pixels, s->pixels, sizeof want.pixels);
    want.export_digest = s->export_digest;

    long number = 1, step = draws_pictures(s) && !getenv("FRISKET_TEST_SEEDS") ? step_on_a_driver : 1;
    for (bool reached = true; reached; number += step) {
        start_afresh(s, kind);
        reached = run_with_fault(s, kind, number, keeps_failing);
        if (s->host.errors || s->warnings) fail_msg("number %ld left a message: %s", number, s->host.error);
        if (memcmp(s->pixels, want.pixels, sizeof want.pixels) != 0) fail_msg("number %ld spoilt the picture", number);
        if (s->export_digest != want.export_digest) fail_msg("number %ld spoilt the saved SVG", number);
    }
    print_message("about %ld can fail\n", number - step - 1);
    assert_true(number > least);
}

static void each_allocation_can_fail(void **state) { fail_each(*state, HOST_MEMORY, false, 7, 500); }
static void memory_can_run_out_at_each_allocation(void **state) { fail_each(*state, HOST_MEMORY, true, 19, 500); }
static void each_call_to_the_backend_can_fail(void **state) { fail_each(*state, GPU_MEMORY, false, 3, 50); }
static void gpu_memory_can_run_out_at_each_call(void **state) { fail_each(*state, GPU_MEMORY, true, 7, 50); }
static void the_device_can_be_lost_at_each_call(void **state) { fail_each(*state, LOST_DEVICE, true, 41, 50); }

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        SHOWCASE_TEST(each_allocation_can_fail),
        SHOWCASE_TEST(memory_can_run_out_at_each_allocation),
        SHOWCASE_TEST(each_call_to_the_backend_can_fail),
        SHOWCASE_TEST(gpu_memory_can_run_out_at_each_call),
        SHOWCASE_TEST(the_device_can_be_lost_at_each_call),
    };
    return RUN_TESTS(tests, argc, argv);
}
