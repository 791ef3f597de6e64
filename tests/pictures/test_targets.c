/* What the canvas can draw into. */
#include "kit/scene.h"

#include <math.h>

enum { WIDTH = 75, HEIGHT = 53 };

#define BACKDROP ((fsk_color){0.2f, 0.6f, 0.8f, 0.6f})

/* Draws a whole frame that needs the stencil. `under` is what the frame is to start from. */
static model *draw_frame(rig *r, int32_t width, int32_t height, fsk_canvas_frame onto, fsk_color under) {
    model *m = model_begin(r, (rig_frame){width, height, under, .onto = onto});
    scene s = {r, m, 7, (float)width, (float)height, 6, 50};
    for (int i = 0; i < 3; i++) {
        model_save(m);
        model_clip(m, star(r, s.width * (0.3f + 0.2f * (float)i), s.height / 2, 24), i == 1 ? FSK_CLIP_HARD : 0);
        model_flood(m, random_color(&s.seed));
        model_restore(m);
    }
    random_tree(&s, 12, 2);
    assert_int_equal(fsk_canvas_end(r->canvas), FSK_OK);
    return m;
}

static fsk_texture new_texture(rig *r, fsk_texture_desc desc) {
    fsk_texture texture;
    desc.usage = FSK_TEXTURE_ATTACHMENT | FSK_TEXTURE_SAMPLED;
    assert_int_equal(fsk_texture_create(r->device, &desc, &texture), FSK_OK);
    return texture;
}

/* A target of WIDTH by HEIGHT unless its textures say otherwise. `desc` comes back filled in. */
static fsk_render_target new_target(rig *r, fsk_render_target_desc *desc) {
    fsk_render_target target;
    if (!desc->color[0].texture.id) {
        desc->width = WIDTH;
        desc->height = HEIGHT;
    }
    assert_int_equal(fsk_render_target_create(r->device, desc, &target), FSK_OK);
    fsk_render_target_describe(r->device, target, desc);
    return target;
}

/* One frame clears, one keeps what a frame before it left, and one keeps all and draws nothing. */
static void expect_clear_and_keep(rig *r, fsk_canvas_frame onto, fsk_texture result, fsk_texture_region region) {
    fsk_canvas_frame clear = onto, keep = onto;
    clear.clear = BACKDROP;
    keep.clear = RED;
    keep.load = FSK_LOAD_KEEP;
    model *m = draw_frame(r, region.width, region.height, clear, BACKDROP);
    model_expect(m, rig_read(r, result, &region));

    fsk_canvas_begin(r->canvas, &clear);
    fsk_canvas_end(r->canvas);
    m = draw_frame(r, region.width, region.height, keep, BACKDROP);
    picture drawn = rig_read(r, result, &region);
    model_expect(m, drawn);

    fsk_canvas_begin(r->canvas, &keep);
    fsk_canvas_end(r->canvas);
    expect_same(rig_read(r, result, &region), drawn);
}

static void a_bare_texture_of_any_size_linear_or_srgb(void **state) {
    rig *r = *state;
    const int32_t sizes[][2] = {{WIDTH, HEIGHT}, {1, 1}, {1, 37}, {257, 3}, {16, 16}};
    for (size_t i = 0; i < 2 * COUNT(sizes); i++) {
        fsk_texture_desc desc = {.width = sizes[i / 2][0],
                                 .height = sizes[i / 2][1],
                                 .format = i % 2 ? FSK_FORMAT_RGBA8_SRGB : FSK_FORMAT_RGBA8};
        fsk_texture texture = new_texture(r, desc);
        picture_note("%d x %d, %s", desc.width, desc.height, fsk_format_describe(desc.format)->name);
        expect_clear_and_keep(r, (fsk_canvas_frame){.texture = texture}, texture,
                              (fsk_texture_region){.width = desc.width, .height = desc.height});
        fsk_texture_destroy(r->device, texture);
    }
}

static void a_target_with_or_without_stencil_multisampling_and_srgb(void **state) {
    rig *r = *state;
    const fsk_device_info *info = fsk_device_get_info(r->device);
    const fsk_format depths[] = {FSK_FORMAT_NONE, FSK_FORMAT_D16, FSK_FORMAT_D24_S8, FSK_FORMAT_D32F_S8};
    for (size_t i = 0; i < 4 * COUNT(depths); i++) {
        fsk_render_target_desc desc = {.sample_count = i & 1 ? 4 : 1,
                                       .color[0].format = i & 2 ? FSK_FORMAT_RGBA8_SRGB : FSK_FORMAT_RGBA8,
                                       .depth_stencil.format = depths[i / 4]};
        if (!(info->limits.sample_counts & (uint32_t)desc.sample_count)) continue;
        if (depths[i / 4] && !(info->formats[depths[i / 4]] & FSK_FORMAT_CAN_RENDER)) continue;
        picture_note("%d samples, %s, depth %zu", desc.sample_count, i & 2 ? "sRGB" : "linear", i / 4);
        fsk_render_target target = new_target(r, &desc);
        expect_clear_and_keep(r, (fsk_canvas_frame){.target = target}, desc.color[0].texture,
                              (fsk_texture_region){.width = WIDTH, .height = HEIGHT});
        fsk_render_target_destroy(r->device, target);
    }
}

static void a_level_of_a_layer_and_no_other(void **state) {
    rig *r = *state;
    for (int i = 0; i < 4; i++) {
        fsk_texture texture =
            new_texture(r, (fsk_texture_desc){.kind = FSK_TEXTURE_2D_ARRAY,
                                              .format = i & 1 ? FSK_FORMAT_RGBA8_SRGB : FSK_FORMAT_RGBA8,
                                              .width = 2 * WIDTH,
                                              .height = 2 * HEIGHT,
                                              .depth = 3,
                                              .levels = 2});
        fsk_render_target_desc desc = {.color[0] = {texture, .level = 1, .layer = 2},
                                       .depth_stencil.format = i & 2 ? FSK_FORMAT_D24_S8 : FSK_FORMAT_NONE};
        fsk_render_target target = new_target(r, &desc);
        fsk_texture_region region = {.level = 1, .z = 2, .width = WIDTH, .height = HEIGHT, .depth = 1};
        picture_note("way %d", i);
        expect_clear_and_keep(r, (fsk_canvas_frame){.target = target}, texture, region);
        for (region.level = 0, region.z = 2; region.level < 2; region.level++, region.z = 0)
            expect_same(rig_read(r, texture, &region), picture_new(WIDTH, HEIGHT));
        fsk_render_target_destroy(r->device, target);
        fsk_texture_destroy(r->device, texture);
    }
}

static void a_half_float_texture(void **state) {
    rig *r = *state;
    uint32_t needed = FSK_FORMAT_CAN_BLEND | FSK_FORMAT_CAN_READ;
    if ((fsk_device_get_info(r->device)->formats[FSK_FORMAT_RGBA16_FLOAT] & needed) != needed) skip();
    fsk_texture texture =
        new_texture(r, (fsk_texture_desc){.format = FSK_FORMAT_RGBA16_FLOAT, .width = WIDTH, .height = HEIGHT});
    model *m = draw_frame(r, WIDTH, HEIGHT, (fsk_canvas_frame){.texture = texture, .clear = BACKDROP}, BACKDROP);

    picture got = picture_new(WIDTH, HEIGHT);
    uint16_t *halves = test_memory(picture_bytes(got), sizeof *halves);
    fsk_texture_read(r->device, texture, NULL, halves, picture_bytes(got) * sizeof *halves);
    for (size_t i = 0; i < picture_bytes(got); i++) {
        assert_in_range(halves[i], 0, 0x3C01); /* from 0 to 1, and a rounding more */
        got.pixels[i] = (uint8_t)lround(255 * ldexp(1024 + (halves[i] & 1023), (halves[i] >> 10) - 25));
    }
    model_expect(m, got);
    fsk_texture_destroy(r->device, texture);
}

static void a_second_colour_attachment_is_left_alone(void **state) {
    rig *r = *state;
    picture other = noise(WIDTH, HEIGHT, 1, false);
    fsk_render_target_desc desc = {.color = {{.format = FSK_FORMAT_RGBA8}, {.format = FSK_FORMAT_RGBA8}},
                                   .depth_stencil.format = FSK_FORMAT_D24_S8};
    fsk_render_target target = new_target(r, &desc);
    fsk_texture_update(r->device, desc.color[1].texture, NULL, (fsk_data){other.pixels, picture_bytes(other)}, 0);
    expect_clear_and_keep(r, (fsk_canvas_frame){.target = target}, desc.color[0].texture,
                          (fsk_texture_region){.width = WIDTH, .height = HEIGHT});
    expect_same(rig_read(r, desc.color[1].texture, NULL), other);
    fsk_render_target_destroy(r->device, target);
}

static void what_the_caller_left_in_the_stencil_does_not_clip(void **state) {
    rig *r = *state;
    fsk_render_target_desc desc = {.color[0].format = FSK_FORMAT_RGBA8, .depth_stencil.format = FSK_FORMAT_D24_S8};
    fsk_render_target target = new_target(r, &desc);
    fsk_pass_begin(r->device, &(fsk_pass_desc){.target = target, .color[0].clear = GREEN, .stencil.clear = 1});
    fsk_pass_end(r->device);
    model *m = draw_frame(r, WIDTH, HEIGHT, (fsk_canvas_frame){.target = target, .load = FSK_LOAD_KEEP}, GREEN);
    model_expect(m, rig_read(r, desc.color[0].texture, NULL));
    fsk_render_target_destroy(r->device, target);
}

static void many_textures_in_turn_each_drawn_into_the_next(void **state) {
    rig *r = *state;
    fsk_texture_desc desc = {.width = WIDTH, .height = HEIGHT};
    fsk_texture textures[20] = {new_texture(r, desc)};
    model *m = draw_frame(r, WIDTH, HEIGHT, (fsk_canvas_frame){.texture = textures[0]}, CLEAR);
    for (size_t i = 1; i < COUNT(textures); i++) {
        fsk_image *image;
        textures[i] = new_texture(r, desc);
        fsk_image_create(r->canvas, &(fsk_image_desc){.texture = textures[i - 1]}, &image);
        fsk_canvas_begin(r->canvas, &(fsk_canvas_frame){.texture = textures[i]});
        fsk_canvas_draw_image(r->canvas, image, fsk_image_get_rect(image));
        fsk_canvas_end(r->canvas);
        fsk_image_destroy(image);
        fsk_texture_destroy(r->device, textures[i - 1]);
    }
    model_expect(m, rig_read(r, textures[COUNT(textures) - 1], NULL));
    fsk_texture_destroy(r->device, textures[COUNT(textures) - 1]);
}

static void the_far_end_of_the_widest_and_the_tallest_target(void **state) {
    rig *r = *state;
    int32_t most = fsk_device_get_info(r->device)->limits.texture_size;
    if (most > 16384) most = 16384;
    for (int tall = 0; tall < 2; tall++) {
        model *m = model_begin(r, (rig_frame){tall ? 24 : most, tall ? most : 24, WHITE});
        both_transform(r, placement(tall ? 0 : (float)most - 24, tall ? (float)most - 24 : 0, 0, 1, 1));
        model_fill(m, circle(12, 12, 11), GREEN);
        model_clip(m, star(r, 12, 12, 14), 0);
        model_fill(m, rectangle(0, 0, 24, 12), RED);
        model_fill(m, star(r, 14, 16, 9), BLUE);
        model_end(m);
    }
}

/* Its coverage is one run, whose addresses are interpolated. One that is out by a byte shows as a tooth out of line. */
static void a_saw_along_the_widest_target_has_every_tooth_alike(void **state) {
    rig *r = *state;
    enum { TOOTH = 4, ROWS = 13 };
    int32_t width = fsk_device_get_info(r->device)->limits.texture_size;
    if (width > 16384) width = 16384;
    width -= 3;
    picture want = picture_new(width, ROWS);
    for (int32_t y = 0; y < ROWS; y++) {
        for (int32_t x = 0; x < width; x++) {
            int32_t below = y - 3 - x % TOOTH;
            pixel_at(want, x, y)[3] = below < 0 || y > 10 ? 0 : below == 0 ? 128 : 255;
        }
    }
    for (int as_clip = 0; as_clip < 2; as_clip++) {
        rig_begin(r, width, ROWS, CLEAR);
        fsk_path_move_to(r->path, 0, 11);
        for (int32_t x = 0; x < width; x += TOOTH) {
            fsk_path_line_to(r->path, (float)x, 3);
            fsk_path_line_to(r->path, (float)(x + TOOTH), 3 + TOOTH);
        }
        fsk_path_line_to(r->path, (float)width + TOOTH, 11);
        if (as_clip) fsk_canvas_clip_path(r->canvas, r->path, 0);
        if (as_clip) fsk_canvas_fill_rect(r->canvas, (fsk_rect){0, 0, (float)width, ROWS}, fsk_paint_color(BLACK));
        else fsk_canvas_fill_path(r->canvas, r->path, FSK_FILL_NONZERO, fsk_paint_color(BLACK));
        expect_like(rig_end(r), want, (tolerance){.worst = 1});
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(a_bare_texture_of_any_size_linear_or_srgb),
        PICTURE_TEST(a_target_with_or_without_stencil_multisampling_and_srgb),
        PICTURE_TEST(a_level_of_a_layer_and_no_other),
        PICTURE_TEST(a_half_float_texture),
        PICTURE_TEST(a_second_colour_attachment_is_left_alone),
        PICTURE_TEST(what_the_caller_left_in_the_stencil_does_not_clip),
        PICTURE_TEST(many_textures_in_turn_each_drawn_into_the_next),
        PICTURE_TEST(the_far_end_of_the_widest_and_the_tallest_target),
        PICTURE_TEST(a_saw_along_the_widest_target_has_every_tooth_alike),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
