/* Multisampled targets: coverage, the resolve, and depth and stencil for each sample. */
#include "topics.h"

/* The left of the target, up to the middle of column 8. */
#define TO_MID_PIXEL RECT(-1, 0, SIDE / 2 + 1, SIDE), .shift = 0.5F

static fsk_render_target new_multisampled(test *t, uint32_t samples, fsk_attachment color, fsk_format depth) {
    need(t, t->info->limits.sample_counts & samples, samples == 4 ? "4 samples" : "more sample counts");
    if (depth) need_format(t, depth, FSK_FORMAT_CAN_MULTISAMPLE);
    return NEW(render_target, "multisampled", SIDE, SIDE, (int32_t)samples, {color}, {.format = depth});
}

static fsk_render_target new_usual(test *t, fsk_format depth) {
    return new_multisampled(t, 4, (fsk_attachment){.format = FSK_FORMAT_RGBA8}, depth);
}

/*
 * GL leaves the samples' places open, so the split column may hold any share but none and all. Whatever the share
 * is, the two sides' shares make a whole.
 */
static void expect_split(test *t, image actual, const char *art) {
    image expected = art_image(t, SIDE, SIDE, art);
    rgba left = *pixel_at(expected, 0, 0), right = *pixel_at(expected, SIDE - 1, 0);
    need_results(t);
    for (int32_t y = 0; y < SIDE; y++) {
        double share = clamp((pixel_at(actual, SIDE / 2, y)->c[0] - right.c[0]) / (left.c[0] - right.c[0]), 0.2, 0.8);
        for (size_t i = 0; i < 4; i++)
            pixel_at(expected, SIDE / 2, y)->c[i] = right.c[i] + share * (left.c[i] - right.c[i]);
    }
    EXPECT_IMAGE(expected, actual, 2);
}

static void smooths_edges(test *t) {
    need(t, t->info->limits.sample_counts > 1, "multisampling");
    for (uint32_t samples = 2; samples <= t->info->limits.sample_counts; samples *= 2) {
        if (!(t->info->limits.sample_counts & samples)) continue;
        fsk_render_target target = new_multisampled(t, samples, (fsk_attachment){.format = FSK_FORMAT_RGBA8}, 0);
        BEGIN(target, .color[0].clear = {0, 0, 1, 1}, .color[0].discard = t->with[0]);
        use(t, "solid");
        QUAD(TO_MID_PIXEL, .color = RED);
        END();
        expect_split(t, read_target(t, target), "RB");
    }
}

static void stencil_is_per_sample(test *t) {
    fsk_render_target target = new_usual(t, t->with[0]);
    BEGIN(target, .stencil.clear = 9);
    use(t, "solid");
    STATE(STENCIL_FLAGS | FSK_MEGASTATE_CHANNEL_WRITE_MASK, BOTH_FACES(.pass_op = FSK_STENCIL_ZERO),
          .stencil_write = true);
    QUAD(TO_MID_PIXEL);
    END();
    BEGIN(target, .color[0].clear = {0, 1, 0, 1}, .stencil.load = FSK_LOAD_KEEP);
    use(t, "solid");
    STATE(STENCIL_FLAGS, BOTH_FACES(FSK_COMPARE_EQUAL));
    QUAD(.color = RED);
    END();
    expect_split(t, read_target(t, target), "RG");
}

static void depth_is_per_sample(test *t) {
    fsk_render_target target = new_usual(t, t->with[0]);
    BEGIN(target);
    use(t, "solid");
    STATE(DEPTH_FLAGS, .depth_compare = FSK_COMPARE_LESS, .depth_write = true);
    QUAD(TO_MID_PIXEL, .color = RED, .z = 0.25F);
    QUAD(.color = GREEN, .z = 0.5F);
    END();
    expect_split(t, read_target(t, target), "RG");
}

/* Had the second pass started from the resolved picture, blue would show through between red and green. */
static void samples_outlive_the_pass(test *t) {
    fsk_render_target target = new_usual(t, FSK_FORMAT_NONE);
    BEGIN(target, .color[0].clear = {0, 0, 1, 1});
    use(t, "solid");
    QUAD(TO_MID_PIXEL, .color = RED);
    END();
    BEGIN(target, KEEP_ALL);
    use(t, "solid");
    QUAD(RIGHT, GREEN, .shift = 0.5F);
    END();
    expect_split(t, read_target(t, target), "RG");
}

static void samples_start_as_zero(test *t) {
    fsk_render_target target = new_usual(t, FSK_FORMAT_D24_S8);
    BEGIN(target, KEEP_ALL);
    use(t, "solid");
    STATE(STENCIL_FLAGS, BOTH_FACES(FSK_COMPARE_EQUAL));
    QUAD(TOP, RED);
    END();
    EXPECT_TARGET(target, "R/.");
}

static void resolve_ignores_scissor_and_masks(test *t) {
    fsk_render_target target = new_usual(t, FSK_FORMAT_NONE);
    BEGIN(target, .color[0].clear = {0, 0, 1, 1});
    fill(t, TOP, RED);
    OK(fsk_pass_set_scissor(t->device, RECT(1, 1, 1, 1)));
    STATE(FSK_MEGASTATE_CHANNEL_WRITE_MASK, 0);
    QUAD(.color = GREEN);
    END();
    EXPECT_ART(sample(t, "sample_2d", color_of(t, target, 0), nearest_sampler(t), (quad){UPRIGHT}), "R/B");
}

static void resolves_into_a_layer(test *t) {
    fsk_texture texture = NEW(texture, "layers", t->with[0], .usage = FSK_TEXTURE_ATTACHMENT, .width = 2 * SIDE,
                              .height = 2 * SIDE, .depth = t->with[0] == FSK_TEXTURE_3D ? 12 : 6, .levels = 2);
    BEGIN(new_multisampled(t, 4, (fsk_attachment){texture, .level = 1, .layer = 1}, FSK_FORMAT_NONE));
    fill(t, LEFT, RED);
    END();
    EXPECT_ART(read_region(t, texture, (fsk_texture_region){.level = 1}), "../R./../../../..");
}

void add_multisample_cases(suite *s) {
    add_with(s, smooths_edges, WITH(false), "multisample/smooths-edges");
    add_with(s, smooths_edges, WITH(true), "multisample/resolves-before-discarding");
    add_with(s, stencil_is_per_sample, WITH(FSK_FORMAT_D24_S8), "multisample/stencil-is-per-sample/d24-s8");
    add_with(s, stencil_is_per_sample, WITH(FSK_FORMAT_D32F_S8), "multisample/stencil-is-per-sample/d32f-s8");
    for (uint32_t format = FSK_FORMAT_D16; format <= FSK_FORMAT_D32F; format++)
        add_with(s, depth_is_per_sample, WITH(format), "multisample/depth-is-per-sample/%s",
                 fsk_format_describe(format)->name);
    add(s, samples_outlive_the_pass, "multisample/samples-outlive-the-pass");
    add(s, samples_start_as_zero, "multisample/samples-start-as-zero");
    add(s, resolve_ignores_scissor_and_masks, "multisample/resolve-ignores-scissor-and-masks");
    add_with(s, resolves_into_a_layer, WITH(FSK_TEXTURE_2D_ARRAY), "multisample/resolves-into/array-layer");
    add_with(s, resolves_into_a_layer, WITH(FSK_TEXTURE_3D), "multisample/resolves-into/3d-slice");
    add_with(s, resolves_into_a_layer, WITH(FSK_TEXTURE_CUBE), "multisample/resolves-into/cube-face");
}
