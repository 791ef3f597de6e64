/* Bundles: recorded once, replayed under a pass's own state. */
#include "kit/mesh.h"
#include "topics.h"

static void replays_in_any_like_target(test *t) {
    fsk_render_target first = new_target(t, FSK_FORMAT_NONE);
    begin_bundle(t, first);
    fill(t, LEFT, RED);
    STATE(FSK_MEGASTATE_BLEND_RGB | FSK_MEGASTATE_BLEND_CONSTANT, {{{.src = FSK_FACTOR_CONSTANT}}}, {0, 1, 0, 1});
    QUAD(STRIPE(1), WHITE);
    show(t, art_texture(t, "B"), STRIPE(2));
    use(t, "blocks");
    OK(fsk_pass_set_bindings_at(t->device, tint_bindings(t, art_uniforms(t, "KY"), 0),
                                (uint32_t[]){uniform_stride(t), 0}, 2));
    QUAD(STRIPE(3));
    fsk_bundle bundle = end_bundle(t);
    EXPECT_TARGET(first, ".");
    DESTROY(render_target, first);

    for (int32_t side = 4; side <= 32; side *= 2) {
        fsk_render_target target = NEW(render_target, "other", side, side, .color[0].format = FSK_FORMAT_RGBA8);
        BEGIN(target);
        OK(fsk_pass_run_bundle(t->device, bundle));
        END();
        OK(fsk_device_end_frame(t->device));
        EXPECT_TARGET(target, "RGBY");
    }
}

static void uses_the_viewport_scissor_and_reference(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_D24_S8);
    begin_bundle(t, target);
    use(t, "solid");
    STATE(STENCIL_FLAGS, BOTH_FACES(FSK_COMPARE_EQUAL));
    QUAD(.color = GREEN);
    fsk_bundle bundle = end_bundle(t);

    BEGIN(target, .stencil.clear = 3);
    OK(fsk_pass_run_bundle(t->device, bundle));
    OK(fsk_pass_set_stencil_reference(t->device, 3));
    OK(fsk_pass_set_viewport(t->device, (fsk_viewport){TOP}));
    OK(fsk_pass_set_scissor(t->device, RIGHT));
    OK(fsk_pass_run_bundle(t->device, bundle));
    END();
    EXPECT_TARGET(target, ".G/..");
}

static void pass_keeps_its_state(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    begin_bundle(t, target);
    use_texture(t, "sample_2d", art_texture(t, "W"), nearest_sampler(t));
    STATE(FSK_MEGASTATE_BLEND_RGB | FSK_MEGASTATE_BLEND_CONSTANT, {{{.src = FSK_FACTOR_CONSTANT}}}, {0, 0, 1, 1});
    QUAD(LEFT);
    fsk_bundle bundle = end_bundle(t);

    BEGIN(target);
    use_texture(t, "sample_2d", art_texture(t, "Y"), nearest_sampler(t));
    STATE(FSK_MEGASTATE_BLEND_RGB | FSK_MEGASTATE_BLEND_CONSTANT, {{{.src = FSK_FACTOR_CONSTANT}}}, {0, 1, 1, 1});
    QUAD(TOP);
    OK(fsk_pass_run_bundle(t->device, bundle));
    OK(fsk_pass_draw(t->device, &(fsk_draw){.count = 6}));
    END();
    EXPECT_TARGET(target, "GG/B.");
}

/* The pass has its own buffers in the same slots, before the bundle and after it. */
static void holds_its_own_buffers(test *t) {
    fsk_render_target target = new_value_target(t, SIDE, SIDE);
    begin_bundle(t, target);
    use_index_grid(t);
    OK(fsk_pass_set_index_buffer(t->device, new_index_buffer(t, FSK_INDEX_UINT32, (uint32_t[]){2, 3}, 2),
                                 FSK_INDEX_UINT32, 0));
    OK(fsk_pass_draw_indexed(t->device, &(fsk_draw){.count = 2, .instance_count = 2}));
    fsk_bundle bundle = end_bundle(t);

    BEGIN(target);
    use_index_grid(t);
    OK(fsk_pass_set_index_buffer(t->device, new_index_buffer(t, FSK_INDEX_UINT16, (uint32_t[]){1, 4}, 2),
                                 FSK_INDEX_UINT16, 0));
    OK(fsk_pass_draw_indexed(t->device, &(fsk_draw){.count = 2}));
    OK(fsk_pass_run_bundle(t->device, bundle));
    OK(fsk_pass_draw_indexed(t->device, &(fsk_draw){.count = 2, .first_instance = 1}));
    END();
    EXPECT_INDEX_GRID(target, RECT(1, 0, 4, 2));
}

static void sees_later_updates(test *t) {
    fsk_texture texture = art_texture(t, "K");
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    begin_bundle(t, target);
    show(t, texture, WHOLE);
    fsk_bundle bundle = end_bundle(t);

    BEGIN(target);
    for (int i = 0; i < 2; i++) {
        OK(fsk_texture_update(t->device, texture, NULL, art_bytes(t, i ? "G" : "R"), 0));
        OK(fsk_pass_set_scissor(t->device, i ? RIGHT : LEFT));
        OK(fsk_pass_run_bundle(t->device, bundle));
    }
    DESTROY(bundle, bundle);
    END();
    EXPECT_TARGET(target, "RG");
}

/* The arguments are read at each replay, not when recording. */
static void draws_indirectly(test *t) {
    need(t, t->info->features.indirect, "indirect draws");
    fsk_buffer arguments = NEW(buffer, "arguments", FSK_BUFFER_INDIRECT, sizeof(fsk_indirect_draw));
    fsk_render_target target = new_value_target(t, SIDE, SIDE);
    begin_bundle(t, target);
    use_index_grid(t);
    OK(fsk_pass_draw_indirect(t->device, arguments, 0));
    fsk_bundle bundle = end_bundle(t);

    BEGIN(target);
    for (uint32_t first = 2; first < 8; first += 3) {
        const fsk_indirect_draw draw = {3, 2, first};
        OK(fsk_buffer_update(t->device, arguments, 0, FSK_DATA(draw)));
        OK(fsk_pass_run_bundle(t->device, bundle));
    }
    END();
    EXPECT_INDEX_GRID(target, RECT(2, 0, 6, 2));
}

static void may_be_empty(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    begin_bundle(t, target);
    fsk_bundle bundle = end_bundle(t);
    BEGIN(target, .color[0].clear = {0, 1, 0, 1});
    OK(fsk_pass_run_bundle(t->device, bundle));
    END();
    EXPECT_TARGET(target, "G");
}

void add_bundle_cases(suite *s) {
    add(s, replays_in_any_like_target, "bundle/replays-in-any-like-target");
    add(s, uses_the_viewport_scissor_and_reference, "bundle/uses-the-viewport-scissor-and-reference");
    add(s, pass_keeps_its_state, "bundle/pass-keeps-its-state");
    add(s, holds_its_own_buffers, "bundle/holds-its-own-buffers");
    add(s, sees_later_updates, "bundle/sees-later-updates");
    add(s, draws_indirectly, "bundle/draws-indirectly");
    add(s, may_be_empty, "bundle/may-be-empty");
}
