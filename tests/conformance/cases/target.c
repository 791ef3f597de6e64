/* Render targets: levels, layers and faces, shared attachments, and several colour attachments at once. */
#include "topics.h"

#include <string.h>

enum { DRAWABLE = FSK_TEXTURE_SAMPLED | FSK_TEXTURE_ATTACHMENT };

static void draws_into_one_level_and_layer(test *t) {
    fsk_texture_kind kind = t->with[0];
    int32_t level = (int32_t)t->with[1], layers = kind == FSK_TEXTURE_2D ? 1 : 6, layer = layers / 2;
    fsk_texture texture =
        NEW(texture, "layers", kind, .usage = DRAWABLE, .width = SIDE << level, .height = SIDE << level,
            .depth = kind == FSK_TEXTURE_3D ? layers << level : layers, .levels = 2);
    BEGIN(NEW(render_target, .color[0] = {texture, .level = level, .layer = layer}), .color[0].clear = {0, 0, 1, 1});
    fill(t, TOP, RED);
    END();
    EXPECT_ART(read_region(t, texture, (fsk_texture_region){.level = 1 - level}), ".");
    EXPECT_ART(read_region(t, texture, (fsk_texture_region){.level = level}),
               layers == 1 ? "R/B" : "././././././R/B/./././.");
}

static void depth_in_a_layer(test *t) {
    fsk_texture depths = NEW(texture, "depths", t->with[0], FSK_FORMAT_D24_S8, FSK_TEXTURE_ATTACHMENT, 2 * SIDE,
                             2 * SIDE, 6, .levels = 2);
    fsk_texture color = NEW(texture, "color", .usage = DRAWABLE, .width = SIDE, .height = SIDE);
    fsk_render_target layers[2];
    for (int32_t i = 0; i < 2; i++) {
        layers[i] =
            NEW(render_target, .color[0].texture = color, .depth_stencil = {depths, .level = 1, .layer = 2 + i});
        BEGIN(layers[i], .depth.clear = i ? 0.75F : 0.25F);
        END();
    }
    for (int32_t i = 0; i < 2; i++) {
        BEGIN(layers[i], KEEP_ALL);
        use(t, "solid");
        STATE(DEPTH_FLAGS, .depth_compare = FSK_COMPARE_LESS);
        QUAD(i ? RIGHT : LEFT, GREEN, .z = 0.5F);
        END();
    }
    EXPECT_TARGET(layers[0], ".G");
}

static void keeps_uploaded_pixels(test *t) {
    fsk_texture texture = NEW(texture, "picture", .usage = FSK_TEXTURE_ATTACHMENT, .width = 2, .height = 2);
    OK(fsk_texture_update(t->device, texture, NULL, art_bytes(t, "RG/BW"), 0));
    fsk_render_target target = NEW(render_target, .color[0].texture = texture);
    BEGIN(target, KEEP_ALL);
    fill(t, RECT(1, 0, 1, 1), YELLOW);
    END();
    DESTROY(render_target, target);
    EXPECT_ART(read_region(t, texture, (fsk_texture_region){0}), "RY/BW");
}

static void odd_size(test *t) {
    fsk_render_target target = NEW(render_target, "odd", 5, 3, .color[0].format = FSK_FORMAT_RGBA8);
    BEGIN(target);
    OK(fsk_pass_set_scissor(t->device, RECT(0, 0, 4, 2)));
    fill(t, RECT(1, 1, 4, 2), RED);
    END();
    EXPECT_TARGET(target, "...../.RRR./.....");
}

static void describes_itself(test *t) {
    fsk_texture color =
        NEW(texture, .format = FSK_FORMAT_RG8, .usage = DRAWABLE, .width = 12, .height = 6, .levels = 2);
    fsk_render_target target = NEW(render_target, "mixed", .color = {{color, .level = 1}, {.format = FSK_FORMAT_R8}},
                                   .depth_stencil.format = FSK_FORMAT_D24_S8);
    fsk_render_target_desc desc;
    OK(fsk_render_target_describe(t->device, target, &desc));
    CHECK(strcmp(desc.label, "mixed") == 0 && desc.width == 6 && desc.height == 3 && desc.sample_count == 1);
    CHECK(desc.color[0].texture.id == color.id && desc.color[0].format == FSK_FORMAT_RG8 && desc.color[0].level == 1);
    CHECK(desc.color[1].texture.id && !desc.color[2].texture.id && desc.depth_stencil.format == FSK_FORMAT_D24_S8);

    fsk_texture_desc made;
    OK(fsk_texture_describe(t->device, desc.color[1].texture, &made));
    CHECK(made.format == FSK_FORMAT_R8 && made.width == 6 && made.height == 3);
    DESTROY(render_target, target);
    REFUSED(INVALID_HANDLE, "", fsk_texture_describe(t->device, desc.color[1].texture, &made));
}

static void one_pipeline_suits_any_target(test *t) {
    fsk_render_target targets[] = {new_target(t, FSK_FORMAT_NONE), new_target(t, FSK_FORMAT_D24_S8),
                                   NEW(render_target, "srgb", SIDE, SIDE, .color[0].format = FSK_FORMAT_RGBA8_SRGB)};
    for (size_t i = 0; i < 2 * COUNT(targets); i++) {
        BEGIN(targets[i % COUNT(targets)], KEEP_ALL);
        fill(t, i < COUNT(targets) ? LEFT : RIGHT, i < COUNT(targets) ? RED : GREEN);
        END();
    }
    for (size_t i = 0; i < COUNT(targets); i++) EXPECT_TARGET(targets[i], "RG");
}

static void ping_pong(test *t) {
    fsk_render_target targets[] = {new_target(t, FSK_FORMAT_NONE), new_target(t, FSK_FORMAT_NONE)};
    const rgba colors[] = {RED, GREEN, BLUE, WHITE};
    for (size_t i = 0; i < COUNT(colors); i++) {
        BEGIN(targets[i % 2]);
        show(t, color_of(t, targets[1 - i % 2], 0), WHOLE);
        fill(t, STRIPE(i), colors[i]);
        END();
    }
    EXPECT_TARGET(targets[1], "RGBW");
}

/* ---- Several colour attachments ---- */

static fsk_render_target begin_with_four(test *t, int32_t samples) {
    const fsk_attachment color = {.format = FSK_FORMAT_RGBA8};
    fsk_render_target target = NEW(render_target, "four", SIDE, SIDE, samples, {color, color, color, color});
    BEGIN(
        target,
        .color = {{.clear = {0, 0, 0, 1}}, {.clear = {1, 0, 0, 1}}, {.clear = {0, 1, 0, 1}}, {.clear = {1, 1, 1, 1}}});
    return target;
}

static void expect_four(test *t, fsk_render_target target, const char *const arts[4]) {
    for (size_t i = 0; i < 4; i++) EXPECT_ART(read_region(t, color_of(t, target, i), (fsk_texture_region){0}), arts[i]);
}

/* For red, "four_outputs" writes red, green, blue and cyan. */
static void each_gets_its_own_output(test *t) {
    need(t, t->info->limits.sample_counts & t->with[0], "4 samples");
    fsk_render_target target = begin_with_four(t, (int32_t)t->with[0]);
    use(t, "four_outputs");
    QUAD(LEFT, RED);
    END();
    expect_four(t, target, (const char *[]){"RK", "GR", "BG", "CW"});
}

static void each_has_its_own_state(test *t) {
    need(t, t->info->features.independent_blend, "independent blending");
    const fsk_blend add_both = {FSK_BLEND_ADD, FSK_FACTOR_ONE, FSK_FACTOR_ONE};
    fsk_render_target target = begin_with_four(t, 1);
    use(t, "four_outputs");
    STATE(FSK_MEGASTATE_BLEND | FSK_MEGASTATE_CHANNEL_WRITE_MASK,
          {{.channel_write_mask = 0},
           {add_both, .channel_write_mask = FSK_CHANNEL_ALL},
           {.channel_write_mask = FSK_CHANNEL_BLUE},
           {{FSK_BLEND_REVERSE_SUBTRACT, FSK_FACTOR_ONE, FSK_FACTOR_ONE}, .channel_write_mask = FSK_CHANNEL_ALL}});
    QUAD(LEFT, RED);
    use(t, "four_outputs");
    QUAD(RIGHT, RED);
    END();
    expect_four(t, target, (const char *[]){"KR", "YG", "CB", "RC"});
}

static void unwritten_ones_keep_their_pixels(test *t) {
    need(t, t->info->features.independent_blend, "independent blending");
    fsk_render_target target = begin_with_four(t, 1);
    fill(t, LEFT, BLUE);
    END();
    expect_four(t, target, (const char *[]){"BK", "R", "G", "W"});
}

static void each_has_its_own_load(test *t) {
    fsk_render_target target = begin_with_four(t, 1);
    END();
    BEGIN(target, .color = {{FSK_LOAD_KEEP}, {.clear = {0, 0, 1, 1}}, {FSK_LOAD_KEEP}});
    END();
    expect_four(t, target, (const char *[]){"K", "B", "G", "."});
}

/* Each attachment is cleared as its own type asks, which in GL takes three different calls. */
static void mixed_formats_clear(test *t) {
    fsk_render_target target =
        NEW(render_target, "mixed", 4, 4,
            .color = {{.format = FSK_FORMAT_RG16_SINT}, {.format = FSK_FORMAT_RGBA8}, {.format = FSK_FORMAT_R32_UINT}});
    BEGIN(target, .color = {{.clear = {-32768, 7}}, {.clear = {0, 1, 1, 1}}, {.clear = {0x1p31F}}});
    END();
    EXPECT_COLOR(fetch_level(t, color_of(t, target, 0), 0), RGBA(-32768, 7, 0, 1), 0);
    EXPECT_COLOR(fetch_level(t, color_of(t, target, 2), 0), RGBA(0x1p31, 0, 0, 1), 0);
    EXPECT_ART(read_region(t, color_of(t, target, 1), (fsk_texture_region){0}), "C");
}

static void program_with_no_output(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_D24_S8);
    BEGIN(target, .color[0].clear = {0, 1, 0, 1});
    use(t, "no_output");
    STATE(DEPTH_FLAGS, .depth_write = true);
    QUAD(.color = RED, .z = 0.5F);
    END();
    EXPECT_COLOR(read_depth(t, target), GREY(0.5), DEPTH_TOLERANCE);
    EXPECT_TARGET(target, "G");
}

void add_target_cases(suite *s) {
    static const char *const kinds[FSK_TEXTURE_KIND_COUNT] = {"2d", "array-layer", "3d-slice", "cube-face"};
    for (uint32_t kind = 0; kind < FSK_TEXTURE_KIND_COUNT; kind++)
        for (uint32_t level = 0; level < 2; level++)
            add_with(s, draws_into_one_level_and_layer, WITH(kind, level), "target/%s/level-%u", kinds[kind], level);
    add_with(s, depth_in_a_layer, WITH(FSK_TEXTURE_2D_ARRAY), "target/array-layer/depth");
    add_with(s, depth_in_a_layer, WITH(FSK_TEXTURE_CUBE), "target/cube-face/depth");
    add(s, keeps_uploaded_pixels, "target/keeps-uploaded-pixels");
    add(s, odd_size, "target/odd-size");
    add(s, describes_itself, "target/describes-itself");
    add(s, one_pipeline_suits_any_target, "target/one-pipeline-suits-any");
    add(s, ping_pong, "target/ping-pong");
    add(s, program_with_no_output, "target/program-with-no-output");
    add_with(s, each_gets_its_own_output, WITH(1), "target/multiple/outputs");
    add_with(s, each_gets_its_own_output, WITH(4), "target/multiple/resolves");
    add(s, each_has_its_own_state, "target/multiple/blend-states");
    add(s, mixed_formats_clear, "target/multiple/mixed-formats-clear");
    add(s, each_has_its_own_load, "target/multiple/loads");
    add(s, unwritten_ones_keep_their_pixels, "target/multiple/unwritten-keep-their-pixels");
}
