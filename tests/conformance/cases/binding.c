/* Uniform buffers, dynamic offsets, draw uniforms, and the bindings that hold resources. */
#include "topics.h"

#include <stdio.h>

static void fixed_offsets(test *t) {
    fsk_buffer colors = art_uniforms(t, "RGBW");
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    use(t, "blocks");
    for (size_t i = 0; i < 4; i++) {
        OK(fsk_pass_set_bindings(t->device, tint_bindings(t, colors, i * uniform_stride(t))));
        QUAD(STRIPE(i));
    }
    END();
    EXPECT_TARGET(target, "RGBW");
}

/* Tint has the lower binding, so its offset comes first. The second shift moves a quad half the target's width. */
static void dynamic_offsets(test *t) {
    uint32_t stride = uniform_stride(t);
    fsk_buffer shifts = art_uniforms(t, "..");
    OK(fsk_buffer_update(t->device, shifts, stride, FSK_DATA((float){1})));
    fsk_bindings bindings = NEW(bindings, "moving", program_of(t, "blocks"),
                                {{"Shift", shifts}, {"Tint", art_uniforms(t, "KRGB"), stride}});
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    use(t, "blocks");
    OK(fsk_pass_set_bindings_at(t->device, bindings, (uint32_t[]){stride, 0}, 2));
    QUAD(STRIPE(0));
    OK(fsk_pass_set_bindings_at(t->device, bindings, (uint32_t[]){2 * stride, stride}, 2));
    QUAD(STRIPE(0));
    OK(fsk_pass_set_bindings(t->device, bindings));
    QUAD(STRIPE(1));
    END();
    EXPECT_TARGET(target, "GRB.");
}

static void every_slot(test *t) {
    static const char texels[] = "RGBCMYWKKWYMCBGR";
    fsk_buffer colors = art_uniforms(t, "WYMCBGRK");
    char names[FSK_MAX_BINDINGS][16];
    fsk_bindings_desc desc = {"everything", program_of(t, "every_slot")};
    for (size_t i = 0; i < FSK_MAX_UNIFORM_BUFFERS + FSK_MAX_SAMPLED_TEXTURES; i++) {
        size_t texture = i - FSK_MAX_UNIFORM_BUFFERS;
        desc.entries[i].name = names[i];
        if (i < FSK_MAX_UNIFORM_BUFFERS) {
            snprintf(names[i], sizeof names[i], "Block%d", (int)i);
            desc.entries[i].buffer = colors;
            desc.entries[i].offset = i * uniform_stride(t);
        } else {
            snprintf(names[i], sizeof names[i], "source%d", (int)texture);
            desc.entries[i].texture = art_texture(t, (char[]){texels[texture], '\0'});
        }
    }
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    use(t, "every_slot");
    OK(fsk_pass_set_bindings(t->device, new_bindings(t, &desc, HERE)));
    QUAD(WHOLE);
    END();
    EXPECT_TARGET(target, "RGBCMYWKKWYMCBGR/WWYYMMCCBBGGRRKK");
}

static void one_texture_under_two_samplers(test *t) {
    fsk_texture texture = art_texture(t, "RG");
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    for (uint32_t wrap = FSK_WRAP_CLAMP; wrap <= FSK_WRAP_REPEAT; wrap++) {
        use_texture(t, "sample_2d", texture, NEW(sampler, .mag_filter = FSK_FILTER_NEAREST, .wrap_u = wrap));
        QUAD(wrap ? RIGHT : LEFT, .from = {1.25F});
    }
    END();
    EXPECT_TARGET(target, "GR");
}

static void suit_any_program_with_the_same_resources(test *t) {
    fsk_program first = NEW(program, "first", pack_of(t, "sample_by_slope"));
    fsk_bindings bindings = NEW(bindings, "shared", first, {{"source", .texture = art_texture(t, "Y")}});
    DESTROY(program, first);
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    use(t, "sample_2d");
    OK(fsk_pass_set_bindings(t->device, bindings));
    QUAD(STRIPE(0));
    /* They also stay set while a pipeline with other resources comes and goes. */
    fill(t, STRIPE(1), RED);
    use(t, "sample_by_slope");
    QUAD(STRIPE(2));
    END();
    EXPECT_TARGET(target, "YRY.");
}

/* More than one descriptor pool is likely to hold. */
static void a_thousand_in_a_pass(test *t) {
    fsk_texture textures[] = {art_texture(t, "R"), art_texture(t, "G"), art_texture(t, "B")};
    const rgba colors[] = {RED, GREEN, BLUE};
    fsk_sampler sampler = nearest_sampler(t);
    image expected = new_image(t, 32, 32, CLEAR);
    fsk_render_target target = NEW(render_target, "mosaic", 32, 32, .color[0].format = FSK_FORMAT_RGBA8);
    BEGIN(target);
    for (int32_t i = 0; i < 32 * 32; i++) {
        use_texture(t, "sample_2d", textures[i % 3], sampler);
        QUAD(RECT(i % 32, i / 32, 1, 1));
        expected.pixels[i] = colors[i % 3];
    }
    END();
    EXPECT_IMAGE(expected, read_target(t, target), 0);
}

static void draw_uniforms_fill_the_block(test *t) {
    enum { WORDS = FSK_MAX_DRAW_UNIFORM_BYTES / 4 };
    image expected = new_image(t, SIDE, SIDE, CLEAR);
    fsk_render_target target = new_value_target(t, SIDE, SIDE);
    BEGIN(target);
    OK(fsk_pass_set_pipeline(t->device,
                             NEW(pipeline, "words", program_of(t, "every_uniform"), .topology = FSK_TOPOLOGY_POINTS)));
    for (uint32_t row = 0; row < SIDE; row++) {
        /* Only one word changes from each draw to the next, and late in the block. */
        uint32_t words[WORDS];
        for (uint32_t i = 0; i < WORDS; i++) {
            words[i] = i == WORDS - 1 ? row : 0xFF000000 + i;
            pixel_at(expected, (int32_t)i / 4, (int32_t)row)->c[i % 4] = words[i];
        }
        OK(fsk_pass_set_uniforms(t->device, FSK_DATA(words)));
        OK(fsk_pass_draw(t->device, &(fsk_draw){.count = WORDS / 4, .first_instance = row}));
    }
    END();
    EXPECT_IMAGE(expected, read_values(t, target, FSK_SCALAR_UINT), 0);
}

/* More uniforms than a 64 KiB buffer holds, over several frames in flight. */
static void draw_uniforms_for_thousands_of_draws(test *t) {
    enum { EDGE = 64, FRAMES = 4 };
    image expected = new_image(t, EDGE, EDGE, CLEAR);
    fsk_render_target target = NEW(render_target, "mosaic", EDGE, EDGE, .color[0].format = FSK_FORMAT_RGBA8);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        BEGIN(target, KEEP_ALL);
        use(t, "solid");
        for (int32_t i = frame; i < EDGE * EDGE; i += FRAMES) {
            int32_t x = i % EDGE, y = i / EDGE;
            expected.pixels[i] = RGBA(4 * x, 4 * y, 60 * frame, 255);
            QUAD(RECT(x, y, 1, 1), expected.pixels[i]);
        }
        END();
        OK(fsk_device_end_frame(t->device));
    }
    EXPECT_IMAGE(expected, read_target(t, target), 0);
}

void add_binding_cases(suite *s) {
    add(s, fixed_offsets, "binding/uniform-buffer/fixed-offsets");
    add(s, dynamic_offsets, "binding/uniform-buffer/dynamic-offsets");
    add(s, every_slot, "binding/every-slot");
    add(s, one_texture_under_two_samplers, "binding/one-texture-under-two-samplers");
    add(s, suit_any_program_with_the_same_resources, "binding/suit-any-program-with-the-same-resources");
    add(s, a_thousand_in_a_pass, "binding/a-thousand-in-a-pass");
    add(s, draw_uniforms_fill_the_block, "binding/draw-uniforms/fill-the-block");
    add(s, draw_uniforms_for_thousands_of_draws, "binding/draw-uniforms/for-thousands-of-draws");
}
