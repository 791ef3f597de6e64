/* Clears, loads, viewports, scissors, and what a pass starts with. */
#include "kit/model.h"
#include "topics.h"

static void draw_into_every_plane(twin *w) {
    TWIN_STATE(w, STENCIL_FLAGS | DEPTH_FLAGS, BOTH_FACES(.pass_op = FSK_STENCIL_REPLACE), .stencil_write = true,
               .depth_write = true);
    twin_reference(w, 0x5A);
    TWIN_QUAD(w, RECT(2, 1, 7, 9), GREEN, .z = 0.25F);
}

static const fsk_pass_desc distinct_clears = {.color[0].clear = {0, 0, 1, 1}, .depth.clear = 0.75F, .stencil.clear = 7};

static void load_combination(test *t) {
    twin *w = twin_start(t, FSK_FORMAT_D24_S8);
    draw_into_every_plane(w);
    fsk_pass_desc actions = distinct_clears;
    actions.color[0].load = t->with[0];
    actions.depth.load = t->with[1];
    actions.stencil.load = t->with[2];
    twin_next_pass(w, actions);
    TWIN_CHECK(w, 0);
}

static void clear_ignores_masks_and_scissor(test *t) {
    twin *w = twin_start(t, FSK_FORMAT_D24_S8);
    draw_into_every_plane(w);
    TWIN_STATE(w, FSK_MEGASTATE_ALL, 0);
    twin_scissor(w, RECT(3, 3, 1, 1));
    TWIN_QUAD(w, .color = RED);
    twin_next_pass(w, distinct_clears);
    TWIN_CHECK(w, 0);
}

static void depth_clear_of_zero(test *t) {
    twin *w = twin_start(t, FSK_FORMAT_D24_S8);
    twin_next_pass(w, distinct_clears);
    twin_next_pass(w, (fsk_pass_desc){.depth.literal = t->with[0]});
    TWIN_CHECK(w, 0);
}

static void discard_spares_the_others(test *t) {
    enum { COLOR, DEPTH, STENCIL };
    twin *w = twin_start(t, FSK_FORMAT_D24_S8);
    fsk_pass_desc first = {0}, second = {KEEP_ALL};
    first.color[0].discard = t->with[0] == COLOR;
    first.depth.discard = t->with[0] == DEPTH;
    first.stencil.discard = t->with[0] == STENCIL;
    if (first.color[0].discard) second.color[0] = distinct_clears.color[0];
    if (first.depth.discard) second.depth = distinct_clears.depth;
    if (first.stencil.discard) second.stencil = distinct_clears.stencil;
    twin_next_pass(w, first);
    draw_into_every_plane(w);
    twin_next_pass(w, second);
    TWIN_CHECK(w, 0);
}

static void new_target_loads_as_zero(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_D24_S8);
    BEGIN(target, KEEP_ALL);
    END();
    EXPECT_TARGET(target, ".");
    EXPECT_COLOR(read_depth(t, target), GREY(0), 0);
    EXPECT_COLOR(read_stencil(t, target), GREY(0), 0);
}

static void state_starts_afresh(test *t) {
    twin *w = twin_start(t, FSK_FORMAT_D24_S8);
    twin_scissor(w, RECT(0, 0, 2, 2));
    twin_reference(w, 9);
    OK(fsk_pass_set_viewport(t->device, (fsk_viewport){RECT(0, 0, 4, 4), 0.5F, 0.75F}));
    TWIN_QUAD(w, .color = RED);
    twin_next_pass(w, distinct_clears);
    TWIN_STATE(w, STENCIL_FLAGS | DEPTH_FLAGS, BOTH_FACES(.pass_op = FSK_STENCIL_REPLACE), .stencil_write = true,
               .depth_write = true);
    TWIN_QUAD(w, BOTTOM, GREEN, .z = 0.25F);
    TWIN_CHECK(w, 0);
}

static const struct {
    const char *name;
    fsk_irect rect;
} scissors[] = {
    {"from-the-top-left", {2, 1, 5, 3}},
    {"one-pixel", {15, 15, 1, 1}},
    {"empty", {4, 4, 0, 5}},
    {"before-the-corner", {-3, -5, 8, 7}},
    {"past-the-far-sides", {10, 12, 100, 100}},
    {"wholly-outside", {20, 2, 4, 4}},
    {"wholly-before", {-20, -20, 4, 4}},
    {"overflowing", {5, 6, INT32_MAX, INT32_MAX}},
};

static void scissor(test *t) {
    twin *w = twin_start(t, FSK_FORMAT_D24_S8);
    twin_scissor(w, scissors[t->with[0]].rect);
    twin_stamp(w, WHOLE, 3);
    TWIN_QUAD(w, .color = RED);
    TWIN_CHECK(w, 0);
}

static const struct {
    const char *name;
    fsk_irect rect;
    const char *art;
} viewports[] = {
    {"from-the-top-left", {4, 0, 8, 8}, ".RG./.BW./..../...."},
    {"at-the-bottom", {0, 8, 16, 8}, "..../..../RRGG/BBWW"},
    {"before-the-corner", {-4, -4, 16, 16}, "RGG./BWW./BWW./...."},
    {"past-the-far-sides", {4, 4, 16, 16}, "..../.RRG/.RRG/.BBW"},
    {"larger-than-the-target", {-24, -20, 64, 64}, "RRGG/RRGG/RRGG/BBWW"},
};

static void viewport(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    OK(fsk_pass_set_viewport(t->device, (fsk_viewport){viewports[t->with[0]].rect}));
    show(t, art_texture(t, "RG/BW"), WHOLE);
    END();
    EXPECT_TARGET(target, viewports[t->with[0]].art);
}

static void viewport_clips(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    OK(fsk_pass_set_viewport(t->device, (fsk_viewport){RECT(8, 0, 8, 8)}));
    fill(t, RECT(-SIDE, -SIDE, 3 * SIDE, 3 * SIDE), RED);
    END();
    EXPECT_TARGET(target, ".R/..");
}

static void viewport_depth_range(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_D24_S8);
    BEGIN(target);
    use(t, "solid");
    STATE(DEPTH_FLAGS, .depth_write = true);
    QUAD(RIGHT, .z = 0.25F);
    OK(fsk_pass_set_viewport(t->device, (fsk_viewport){LEFT, 0.25F, 0.75F}));
    QUAD(TOP, .z = 0.25F);
    if (t->info->features.reversed_depth_range) {
        OK(fsk_pass_set_viewport(t->device, (fsk_viewport){LEFT, 1, 0}));
    } else {
        REFUSED(UNSUPPORTED, "reversed_depth_range", fsk_pass_set_viewport(t->device, (fsk_viewport){LEFT, 1, 0}));
        OK(fsk_pass_set_viewport(t->device, (fsk_viewport){LEFT, 0.75F, 0.75F}));
    }
    QUAD(BOTTOM, .z = 0.25F);
    END();
    image expected = new_image(t, SIDE, SIDE, GREY(0.25));
    paint(expected, LEFT, GREY(0.75));
    paint(expected, RECT(0, 0, SIDE / 2, SIDE / 2), GREY(0.375));
    EXPECT_IMAGE(expected, read_depth(t, target), DEPTH_TOLERANCE);
}

static void state_outlives_pipelines(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    OK(fsk_pass_set_viewport(t->device, (fsk_viewport){TOP}));
    OK(fsk_pass_set_scissor(t->device, RIGHT));
    use_texture(t, "sample_2d", art_texture(t, "G"), nearest_sampler(t));
    QUAD(.color = RED);
    use(t, "solid");
    OK(fsk_pass_draw(t->device, &(fsk_draw){.count = 6}));
    END();
    EXPECT_TARGET(target, ".R/..");
}

static void debug_groups(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    OK(fsk_debug_group_push(t->device, "frame"));
    BEGIN(target, .label = "labelled pass");
    for (int depth = 1; depth < FSK_MAX_DEBUG_GROUP_DEPTH; depth++) OK(fsk_debug_group_push(t->device, "%s 100%"));
    fill(t, LEFT, RED);
    for (int depth = 1; depth < FSK_MAX_DEBUG_GROUP_DEPTH; depth++) OK(fsk_debug_group_pop(t->device));
    END();
    /* The outer group spans submissions. */
    OK(fsk_device_wait(t->device));
    BEGIN(target, KEEP_ALL);
    fill(t, RIGHT, GREEN);
    END();
    OK(fsk_debug_group_pop(t->device));
    EXPECT_TARGET(target, "RG");
}

void add_pass_cases(suite *s) {
    static const char *const loads[] = {"clear", "keep"}, *const planes[] = {"color", "depth", "stencil"};
    for (uint32_t i = 0; i < 8; i++)
        add_with(s, load_combination, WITH(i >> 2, i >> 1 & 1, i & 1), "pass/load/%s-color/%s-depth/%s-stencil",
                 loads[i >> 2], loads[i >> 1 & 1], loads[i & 1]);
    for (uint32_t i = 0; i < COUNT(planes); i++)
        add_with(s, discard_spares_the_others, WITH(i), "pass/discard/%s", planes[i]);
    for (uint32_t i = 0; i < COUNT(scissors); i++) add_with(s, scissor, WITH(i), "pass/scissor/%s", scissors[i].name);
    for (uint32_t i = 0; i < COUNT(viewports); i++)
        add_with(s, viewport, WITH(i), "pass/viewport/%s", viewports[i].name);
    add(s, viewport_clips, "pass/viewport/clips");
    add(s, viewport_depth_range, "pass/viewport/depth-range");
    add(s, clear_ignores_masks_and_scissor, "pass/clear/ignores-masks-and-scissor");
    add_with(s, depth_clear_of_zero, WITH(false), "pass/clear/depth-defaults-to-far");
    add_with(s, depth_clear_of_zero, WITH(true), "pass/clear/literal-depth-of-zero");
    add(s, new_target_loads_as_zero, "pass/new-target-loads-as-zero");
    add(s, state_starts_afresh, "pass/state-starts-afresh");
    add(s, state_outlives_pipelines, "pass/state-outlives-pipelines");
    add(s, debug_groups, "pass/debug-groups");
}
