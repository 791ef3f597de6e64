/* The megastate's merge, the cache of the backend's pipelines, and the cache that the caller stores. */
#include "spy.h"

static fsk_render_target make_target(fsk_format first, fsk_format second) {
    fsk_render_target target;
    fsk_render_target_desc desc = {.width = 1, .height = 1, .color = {{.format = first}, {.format = second}}};
    assert_ok(fsk_render_target_create(spy.device, &desc, &target));
    return target;
}

static void prepare(fsk_megastate megastate, fsk_render_target target) {
    assert_ok(fsk_pipeline_prepare(spy.device, spy_pipeline(SPY_SMALL, megastate), target));
}

static void each_byte_of_the_megastate_belongs_to_exactly_one_flag(void **state) {
    (void)state;
    fsk_megastate ones;
    memset(&ones, 1, sizeof ones);
    int owners[sizeof ones] = {0};
    for (fsk_megastate_flags flag = 1; flag < FSK_MEGASTATE_ALL; flag *= 2) {
        fsk_megastate merged = {0};
        fsk_megastate_merge(&merged, flag, &ones);
        int changed = 0;
        for (size_t i = 0; i < sizeof merged; i++) {
            owners[i] += ((const char *)&merged)[i];
            changed += ((const char *)&merged)[i];
        }
        assert_true(changed > 0);
    }
    for (size_t i = 0; i < sizeof ones; i++) assert_int_equal(owners[i], 1);
}

static void states_that_draw_alike_share_a_pipeline(void **state) {
    (void)state;
    prepare((fsk_megastate){0}, spy.target);
    prepare(fsk_megastate_default(), spy.target);
    prepare((fsk_megastate){.blend_constant.g = 1, .polygon_offset_units = -0.0F}, spy.target);
    prepare((fsk_megastate){.stencil_front.pass_op = FSK_STENCIL_REPLACE, .stencil_write_mask = 3}, spy.target);
    prepare((fsk_megastate){.attachments[1].rgb.dst = FSK_FACTOR_ONE}, spy.target);
    assert_int_equal(spy.pipeline_count, 1);

    fsk_render_target flat = make_target(FSK_FORMAT_RGBA8, FSK_FORMAT_NONE);
    prepare((fsk_megastate){0}, flat);
    prepare((fsk_megastate){.depth_write = true, .stencil_back.compare = FSK_COMPARE_NEVER}, flat);
    prepare((fsk_megastate){0}, make_target(FSK_FORMAT_RGBA8, FSK_FORMAT_NONE));
    assert_int_equal(spy.pipeline_count, 2);
}

static void an_override_finds_the_pipeline_that_has_the_same_state(void **state) {
    (void)state;
    prepare((fsk_megastate){.cull_mode = FSK_CULL_BACK}, spy.target);
    spy_begin();
    assert_ok(
        fsk_pass_set_megastate(spy.device, FSK_MEGASTATE_CULL_MODE, &(fsk_megastate){.cull_mode = FSK_CULL_BACK}));
    assert_ok(spy_draw());
    assert_int_equal(spy.pipeline_count, 1);
}

static void the_cache_keeps_every_state_as_it_grows(void **state) {
    (void)state;
    spy_begin();
    for (int i = 0; i < 2 * 256; i++) {
        fsk_megastate mask = {.stencil_read_mask = (uint8_t)i};
        assert_ok(fsk_pass_set_megastate(spy.device, FSK_MEGASTATE_STENCIL_READ_MASK, &mask));
        assert_ok(spy_draw());
    }
    assert_int_equal(spy.pipeline_count, 256);
    for (int i = 0; i < 256; i++) assert_int_equal(spy.pipelines[i].desc.megastate.stencil_read_mask, i);
}

static void the_backend_gets_literal_state_and_only_the_inputs_that_are_read(void **state) {
    (void)state;
    fsk_pipeline bare = spy_pipeline(SPY_BARE, (fsk_megastate){0});
    assert_ok(fsk_pipeline_prepare(spy.device, bare, make_target(FSK_FORMAT_RGBA8, FSK_FORMAT_R8_UINT)));
    const fsk_backend_pipeline *desc = &spy.pipelines[0].desc;
    const fsk_attachment_state *written = &desc->megastate.attachments[0];
    assert_true(written->rgb.src == FSK_FACTOR_ONE && written->alpha.dst == FSK_FACTOR_ZERO);
    assert_int_equal(written->channel_write_mask, FSK_CHANNEL_ALL);
    assert_int_equal(desc->megastate.attachments[1].channel_write_mask, 0);
    assert_true(desc->input.attributes[0].format == FSK_VERTEX_NONE && desc->input.buffers[0].stride == 0);
}

static void a_replacement_that_fails_half_way_leaves_every_old_pipeline(void **state) {
    (void)state;
    prepare((fsk_megastate){0}, spy.target);
    prepare((fsk_megastate){.depth_write = true}, spy.target);
    spy.next_failure = FSK_ERROR_DRIVER;
    spy.successes_first = 1;
    assert_int_equal(fsk_program_replace(spy.device, spy.programs[SPY_SMALL], spy_pack(SPY_SMALL)), FSK_ERROR_DRIVER);
    assert_error_mentions(&spy.host, "fsk_program_replace: program \"shader\": the spy's cause");
    assert_true(spy.pipelines[0].native && spy.pipelines[1].native && !spy.pipelines[2].native);
}

static void a_bundle_follows_a_replacement(void **state) {
    (void)state;
    fsk_bundle bundle = spy_bundle();
    assert_int_equal(fsk_program_replace(spy.device, spy.programs[SPY_SMALL], spy_pack(SPY_LARGE)),
                     FSK_ERROR_INVALID_ARGUMENT);
    assert_error_mentions(&spy.host, "grew from 16 to 128");
    assert_ok(fsk_program_replace(spy.device, spy.programs[SPY_SMALL], spy_pack(SPY_SMALL)));
    assert_true(!spy.pipelines[0].native && spy.pipelines[1].native);

    /* The spy fails a pass that sets a destroyed pipeline. */
    spy_begin();
    assert_ok(fsk_pass_run_bundle(spy.device, bundle));
    assert_ok(fsk_pass_end(spy.device));
}

static void reopen(const void *cache, size_t size, const char *expected) {
    fsk_device_destroy(spy.device);
    assert_ok(spy_open((fsk_data){cache, size}));
    assert_string_equal(spy.cache, expected);
}

static void a_stored_cache_reaches_only_the_backend_and_driver_that_wrote_it_and_only_intact(void **state) {
    (void)state;
    fsk_data saved;
    assert_ok(fsk_pipeline_cache_save(spy.device, &saved));
    unsigned char bytes[256] = {0};
    size_t size = saved.size;
    assert_in_range(size, 1, sizeof bytes - 1);
    memcpy(bytes, saved.bytes, size);

    reopen(bytes, size, "compiled");
    reopen(bytes, size + 1, "");
    for (size_t i = 0; i < size; i++) {
        reopen(bytes, i, "");
        bytes[i] ^= 0x80;
        reopen(bytes, size, "");
        bytes[i] ^= 0x80;
    }
    spy.backend.name = "other";
    reopen(bytes, size, "");
    spy.backend.name = "spy";
    spy.driver = "1.1";
    reopen(bytes, size, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_byte_of_the_megastate_belongs_to_exactly_one_flag),
        SPY_TEST(states_that_draw_alike_share_a_pipeline),
        SPY_TEST(an_override_finds_the_pipeline_that_has_the_same_state),
        SPY_TEST(the_cache_keeps_every_state_as_it_grows),
        SPY_TEST(the_backend_gets_literal_state_and_only_the_inputs_that_are_read),
        SPY_TEST(a_replacement_that_fails_half_way_leaves_every_old_pipeline),
        SPY_TEST(a_bundle_follows_a_replacement),
        SPY_TEST(a_stored_cache_reaches_only_the_backend_and_driver_that_wrote_it_and_only_intact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
