/* Running out of memory, a backend that fails, and a device that is lost. */
#include "spy.h"

static fsk_result draw_in_every_way(fsk_render_target target, fsk_query_pool pool) {
    fsk_device *device = spy.device;
    fsk_bundle bundle;
    SPY_TRY(fsk_bundle_begin(device, &(fsk_bundle_desc){"bundle", target}));
    SPY_TRY(spy_set_scene());
    SPY_TRY(spy_draw());
    SPY_TRY(fsk_bundle_end(device, &bundle));

    SPY_TRY(fsk_pass_begin(device, &(fsk_pass_desc){"a pass with a longer label", target}));
    SPY_TRY(fsk_debug_group_push(device, "group"));
    SPY_TRY(fsk_query_begin(device, pool, 0));
    SPY_TRY(spy_set_scene());
    for (uint8_t i = 0; i < 40; i++) {
        SPY_TRY(
            fsk_pass_set_megastate(device, FSK_MEGASTATE_STENCIL_READ_MASK, &(fsk_megastate){.stencil_read_mask = i}));
        SPY_TRY(spy_draw());
        SPY_TRY(fsk_pass_run_bundle(device, bundle));
    }
    SPY_TRY(fsk_query_end(device));
    SPY_TRY(fsk_debug_group_pop(device));
    return fsk_pass_end(device);
}

static fsk_result use_every_object(void) {
    SPY_TRY(spy_open((fsk_data){0}));
    SPY_TRY(spy_make_scene());
    fsk_device *device = spy.device;
    fsk_sampler sampler;
    fsk_query_pool pool;
    fsk_swap_chain chain;
    fsk_render_target target;
    SPY_TRY(fsk_sampler_create(device, &(fsk_sampler_desc){0}, &sampler));
    SPY_TRY(fsk_query_pool_create(device, &(fsk_query_pool_desc){0}, &pool));
    fsk_swap_chain_desc window = {.window = &spy, .depth_stencil = FSK_FORMAT_D24_S8, .sample_count = 4};
    SPY_TRY(fsk_swap_chain_create(device, &window, &chain));
    SPY_TRY(fsk_swap_chain_acquire(device, chain, 8, 8, &target));
    SPY_TRY(fsk_swap_chain_acquire(device, chain, 9, 9, &target));
    SPY_TRY(draw_in_every_way(target, pool));
    SPY_TRY(fsk_swap_chain_present(device, chain));

    fsk_readback readback;
    fsk_data cache;
    char pixels[64];
    SPY_TRY(fsk_readback_create(device, &(fsk_readback_desc){.buffer = spy.vertices}, &readback));
    SPY_TRY(fsk_texture_read(device, spy.picture, NULL, pixels, sizeof pixels));
    SPY_TRY(fsk_program_replace(device, spy.programs[SPY_SMALL], spy_pack(SPY_SMALL)));
    SPY_TRY(fsk_pipeline_cache_save(device, &cache));
    return fsk_device_end_frame(device);
}

static void each_allocation_can_fail_with_one_error_and_no_leak(void **state) {
    long failing = 0;
    fsk_result result;
    do {
        spy_reset();
        spy.host.failing_allocation = ++failing;
        result = use_every_object();
        assert_int_equal(result, spy.host.allocations >= failing ? FSK_ERROR_OUT_OF_MEMORY : FSK_OK);
        if (result < 0) assert_error_mentions(&spy.host, "out of host memory");
        spy_tear_down(state);
    } while (result < 0);
    assert_true(failing > 100);
}

static void a_draw_that_ran_out_of_memory_can_be_tried_again(void **state) {
    for (long nth = 1, failed = 1; failed; nth++) {
        spy_set_up(state);
        spy_begin();
        spy.host.failing_allocation = spy.host.allocations + nth;
        failed = spy_draw() < 0;
        assert_true(failed || nth > 1);
        if (failed) {
            assert_error_mentions(&spy.host, "fsk_pass_draw");
            assert_ok(spy_draw());
        }
        spy.log[0] = '\0';
        assert_ok(fsk_pass_end(spy.device));
        assert_log("clear{ pipeline bindings uniforms vertices viewport scissor ref constant draw }discard");
        spy_tear_down(state);
    }
}

static void a_query_in_a_pass_that_failed_has_no_result_to_wait_for(void **state) {
    (void)state;
    fsk_query_pool pool;
    uint64_t result;
    assert_ok(fsk_query_pool_create(spy.device, &(fsk_query_pool_desc){0}, &pool));
    spy_begin();
    assert_ok(fsk_query_begin(spy.device, pool, 0));
    assert_ok(fsk_query_end(spy.device));
    spy.next_failure = FSK_ERROR_DRIVER;
    assert_int_equal(fsk_pass_end(spy.device), FSK_ERROR_DRIVER);
    assert_error_mentions(&spy.host, "fsk_pass_end in pass \"scene\": the spy's cause");
    assert_int_equal(fsk_query_wait(spy.device, pool, 0, 1, &result), FSK_ERROR_INVALID_STATE);
    assert_error_mentions(&spy.host, "no result");
}

static void a_lost_device_is_reported_once_and_can_be_taken_apart(void **state) {
    (void)state;
    fsk_buffer buffer;
    assert_ok(fsk_buffer_create(spy.device, &(fsk_buffer_desc){"other", .size = 4}, &buffer));
    spy_begin();
    assert_ok(spy_draw());
    spy.next_failure = FSK_ERROR_DEVICE_LOST;
    assert_int_equal(fsk_buffer_update(spy.device, buffer, 0, FSK_DATA((char){0})), FSK_ERROR_DEVICE_LOST);
    assert_error_mentions(&spy.host, "buffer \"other\": the spy's cause; the device is lost");

    assert_int_equal(fsk_pass_set_pipeline(spy.device, spy.pipeline), FSK_ERROR_DEVICE_LOST);
    assert_int_equal(fsk_pass_set_uniforms(spy.device, FSK_DATA((float[4]){0})), FSK_ERROR_DEVICE_LOST);
    assert_int_equal(spy_draw(), FSK_ERROR_DEVICE_LOST);
    assert_int_equal(fsk_pass_end(spy.device), FSK_ERROR_DEVICE_LOST);
    assert_int_equal(fsk_device_end_frame(spy.device), FSK_ERROR_DEVICE_LOST);
    assert_int_equal(fsk_buffer_create(spy.device, &(fsk_buffer_desc){.size = 4}, &buffer), FSK_ERROR_DEVICE_LOST);
    assert_int_equal(buffer.id, 0);
    assert_log("update");

    assert_ok(fsk_buffer_destroy(spy.device, spy.vertices));
    assert_ok(fsk_render_target_destroy(spy.device, spy.target));
    assert_log("destroy destroy destroy destroy");
}

static void a_handle_of_an_earlier_device_is_refused(void **state) {
    for (int i = 0; i < 100; i++) {
        fsk_buffer earlier = spy.vertices;
        spy_tear_down(state);
        spy_set_up(state);
        assert_int_equal(fsk_buffer_destroy(spy.device, earlier), FSK_ERROR_INVALID_HANDLE);
        assert_error_mentions(&spy.host, "another device");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_can_fail_with_one_error_and_no_leak),
        cmocka_unit_test(a_draw_that_ran_out_of_memory_can_be_tried_again),
        SPY_TEST(a_query_in_a_pass_that_failed_has_no_result_to_wait_for),
        SPY_TEST(a_lost_device_is_reported_once_and_can_be_taken_apart),
        SPY_TEST(a_handle_of_an_earlier_device_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
