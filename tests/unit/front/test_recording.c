/* What reaches the backend, and in what order. */
#include "spy.h"

#define ALL_STATE "pipeline bindings uniforms vertices viewport scissor ref constant"

static const char byte;

static void redundant_state_is_dropped(void **state) {
    (void)state;
    fsk_pipeline equal = spy_pipeline(SPY_SMALL, (fsk_megastate){0});
    spy_begin();
    assert_ok(spy_draw());
    assert_ok(spy_set_scene());
    assert_ok(fsk_pass_set_bindings_at(spy.device, spy.bindings, (uint32_t[]){0}, 1));
    assert_ok(fsk_pass_set_viewport(spy.device, (fsk_viewport){{0, 0, 4, 4}}));
    assert_ok(fsk_pass_set_scissor(spy.device, (fsk_irect){-9, -9, INT32_MAX, INT32_MAX}));
    assert_ok(fsk_pass_set_stencil_reference(spy.device, 7));
    assert_ok(fsk_pass_set_stencil_reference(spy.device, 0));
    assert_ok(spy_draw());
    assert_ok(fsk_pass_set_pipeline(spy.device, equal));
    assert_ok(spy_draw());
    assert_ok(fsk_pass_set_stencil_reference(spy.device, 1));
    assert_ok(spy_draw());
    assert_ok(fsk_pass_set_scissor(spy.device, (fsk_irect){1, 1, 1, 1}));
    assert_ok(fsk_pass_end(spy.device));
    assert_log("clear{ " ALL_STATE " draw draw draw ref draw }discard");
}

static void an_update_of_what_no_draw_has_used_goes_ahead_of_the_pass(void **state) {
    (void)state;
    spy_begin();
    assert_ok(fsk_buffer_update(spy.device, spy.vertices, 0, FSK_DATA(byte)));
    assert_ok(spy_draw());
    assert_ok(fsk_pass_end(spy.device));
    assert_log("update clear{ " ALL_STATE " draw }discard");
}

static void an_update_of_what_was_used_splits_the_pass(void **state) {
    (void)state;
    const fsk_buffer used[] = {spy.vertices, spy.uniforms};
    for (size_t i = 0; i < 2; i++) {
        spy_begin();
        assert_ok(spy_draw());
        assert_ok(fsk_buffer_update(spy.device, used[i], 0, FSK_DATA(byte)));
        assert_ok(fsk_buffer_update(spy.device, used[i], 1, FSK_DATA(byte)));
        assert_ok(spy_draw());
        assert_ok(fsk_pass_end(spy.device));
        assert_log("clear{ " ALL_STATE " draw } update update keep{ " ALL_STATE " draw }discard");
    }
    assert_ok(fsk_device_end_frame(spy.device));
    fsk_frame_stats stats = fsk_device_get_stats(spy.device);
    assert_true(stats.passes == 2 && stats.pass_splits == 2 && stats.draws == 4 && stats.upload_bytes == 4);
}

static void a_copy_splits_the_pass_only_if_the_pass_writes_its_source(void **state) {
    (void)state;
    fsk_texture copy;
    assert_ok(fsk_texture_create(spy.device, &(fsk_texture_desc){.width = 4, .height = 4}, &copy));
    spy_begin();
    assert_ok(spy_draw());
    assert_ok(fsk_texture_copy(spy.device, spy.texture, NULL, copy, NULL));
    assert_ok(fsk_texture_copy(spy.device, spy.picture, NULL, copy, NULL));
    assert_ok(fsk_pass_end(spy.device));
    assert_log("copy clear{ " ALL_STATE " draw } copy keep{ }discard");
}

static void destroying_waits_for_the_commands_that_use_the_object(void **state) {
    (void)state;
    spy_begin();
    assert_ok(spy_draw());
    assert_ok(fsk_buffer_destroy(spy.device, spy.vertices));
    assert_int_equal(spy_draw(), FSK_ERROR_INVALID_HANDLE);
    assert_error_mentions(&spy.host, "fsk_pass_draw in pass \"scene\": pipeline \"mesh\": buffer \"corners\" was");
    assert_ok(fsk_pass_end(spy.device));
    assert_log("clear{ " ALL_STATE " draw }discard destroy");
}

static void a_bundle_is_spliced_in_and_the_state_is_set_again(void **state) {
    (void)state;
    fsk_bundle bundle = spy_bundle();
    assert_log("");

    spy_begin();
    assert_ok(fsk_pass_run_bundle(spy.device, bundle));
    assert_ok(spy_draw());
    assert_ok(fsk_pass_end(spy.device));
    assert_log("clear{ viewport scissor ref pipeline bindings uniforms vertices constant draw "
               "pipeline bindings uniforms vertices constant draw }discard");

    assert_ok(fsk_pass_begin(spy.device, &(fsk_pass_desc){.target = spy.target}));
    assert_ok(fsk_pass_run_bundle(spy.device, bundle));
    assert_ok(fsk_buffer_update(spy.device, spy.uniforms, 0, FSK_DATA(byte)));
    assert_log("clear{ viewport scissor ref pipeline bindings uniforms vertices constant draw } update");
}

static void what_is_left_open_is_closed_for_the_backend(void **state) {
    (void)state;
    fsk_query_pool pool;
    assert_ok(fsk_query_pool_create(spy.device, &(fsk_query_pool_desc){0}, &pool));
    assert_ok(fsk_debug_group_push(spy.device, "outer"));
    spy_begin();
    assert_ok(fsk_debug_group_push(spy.device, "inner"));
    assert_ok(fsk_query_begin(spy.device, pool, 0));
    assert_int_equal(fsk_pass_end(spy.device), FSK_ERROR_INVALID_STATE);
    assert_error_mentions(&spy.host, "fsk_query_end()");
    assert_ok(fsk_debug_group_pop(spy.device));
    assert_log("{ push } clear{ push begin-query end-query pop }discard { pop }");
}

static void run_frames(int frames, int draws) {
    for (int frame = 0; frame < frames; frame++) {
        spy_begin();
        for (int i = 0; i < draws; i++) {
            assert_ok(fsk_pass_set_uniforms(spy.device, FSK_DATA((int[4]){i})));
            assert_ok(spy_draw());
        }
        assert_ok(fsk_pass_end(spy.device));
        assert_ok(fsk_device_end_frame(spy.device));
    }
}

static void steady_frames_allocate_nothing_and_a_spike_is_given_back(void **state) {
    (void)state;
    run_frames(1, 5000);
    long allocations = spy.host.allocations, blocks = spy.host.blocks;
    run_frames(200, 5000);
    assert_int_equal(spy.host.allocations, allocations);
    assert_int_equal(fsk_device_get_stats(spy.device).objects_created, 0);

    for (int frame = 0; frame < 200; frame++) assert_ok(fsk_device_end_frame(spy.device));
    assert_int_equal(spy.host.blocks, blocks - 2);
    run_frames(1, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SPY_TEST(redundant_state_is_dropped),
        SPY_TEST(an_update_of_what_no_draw_has_used_goes_ahead_of_the_pass),
        SPY_TEST(an_update_of_what_was_used_splits_the_pass),
        SPY_TEST(a_copy_splits_the_pass_only_if_the_pass_writes_its_source),
        SPY_TEST(destroying_waits_for_the_commands_that_use_the_object),
        SPY_TEST(a_bundle_is_spliced_in_and_the_state_is_set_again),
        SPY_TEST(what_is_left_open_is_closed_for_the_backend),
        SPY_TEST(steady_frames_allocate_nothing_and_a_spike_is_given_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
