/* Images: sampling, storage, and changing them while a frame is open. */
#include "kit/scene.h"

#include <math.h>

static const fsk_image_filter FILTERS[] = {FSK_IMAGE_FILTER_MIPMAPS, FSK_IMAGE_FILTER_BILINEAR,
                                           FSK_IMAGE_FILTER_NEAREST};

static fsk_image *create(rig *r, fsk_image_desc desc) {
    fsk_image *image;
    assert_int_equal(fsk_image_create(r->canvas, &desc, &image), FSK_OK);
    return image;
}

static fsk_image *plain_image(rig *r, int32_t width, int32_t height, fsk_color color) {
    return rig_image(r, picture_filled(width, height, color));
}

/* ---- Sampling ---- */

static void an_image_of_any_size_is_copied_exactly_at_its_own_scale(void **state) {
    rig *r = *state;
    const int32_t sizes[][2] = {{1, 1}, {1, 9}, {7, 1}, {3, 5}, {16, 16}, {17, 33}, {193, 5}, {515, 130}, {1001, 67}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        model_image image = noise_image(r, sizes[i][0], sizes[i][1], 2 * i);
        for (size_t f = 0; f < COUNT(FILTERS); f++) {
            picture_note("%d x %d, filter %zu", sizes[i][0], sizes[i][1], f);
            rig_begin(r, sizes[i][0], sizes[i][1], CLEAR);
            fsk_canvas_set_image_filter(r->canvas, FILTERS[f]);
            fsk_canvas_draw_image(r->canvas, image.image, fsk_image_get_rect(image.image));
            expect_same(rig_end(r), image.pixels);
        }
        fsk_image_destroy(image.image);
    }
}

static void each_filter_enlarges_parts_as_it_should_under_any_transform(void **state) {
    rig *r = *state;
    model_image image = noise_image(r, 13, 9, 2);
    const fsk_rect parts[] = {{0, 0, 13, 9}, {3, 2, 5, 4}, {12, 8, 1, 1}, {2.5f, 1.25f, 6, 4.5f}};
    const fsk_matrix places[] = {placement(4, 4, 0, 1, 1),
                                 placement(70.3f, 9.6f, 0, -1, 0.8f),
                                 placement(30, -4, 0.5f, 1, 1),
                                 {1, 0.2f, -0.3f, 1, 16, 0}};
    for (size_t i = 0; i < COUNT(FILTERS) * 16; i++) {
        picture_note("filter %zu, place %zu, part %zu", i / 16, i / 4 % 4, i % 4);
        model *m = model_begin(r, (rig_frame){80, 64, GREEN});
        both_transform(r, places[i / 4 % 4]);
        if (i % 3 == 0) model_clip(m, star(r, 30, 25, 34), 0);
        model_set_alpha(m, i % 5 ? 1 : 0.6f);
        model_draw_image(m, image, FILTERS[i / 16], parts[i % 4], (fsk_rect){0, 0, 65, 45});
        model_end(m);
    }
}

static void nothing_is_drawn_where_the_source_reaches_past_the_image(void **state) {
    rig *r = *state;
    fsk_image *image = plain_image(r, 8, 8, RED);
    rig_begin(r, 32, 32, WHITE);
    fsk_canvas_draw_image_part(r->canvas, image, (fsk_rect){-4, 2, 16, 16}, (fsk_rect){0, 0, 32, 32});
    fsk_canvas_draw_image_part(r->canvas, image, (fsk_rect){8, 0, 4, 4}, (fsk_rect){0, 0, 32, 32});
    fsk_canvas_draw_image_part(r->canvas, image, (fsk_rect){2.5f, 2.5f, 0, 4}, (fsk_rect){0, 0, 32, 32});
    set_cairo_color(r->cairo, RED);
    cairo_rectangle(r->cairo, 8, 0, 16, 12);
    cairo_fill(r->cairo);
    expect_same(rig_end(r), rig_cairo_picture(r));
}

static void a_negative_size_reaches_the_other_way_and_does_not_mirror(void **state) {
    rig *r = *state;
    model_image image = noise_image(r, 8, 6, 1);
    rig_begin(r, 8, 6, CLEAR);
    fsk_canvas_draw_image_part(r->canvas, image.image, (fsk_rect){8, 0, -8, 6}, (fsk_rect){0, 6, 8, -6});
    expect_same(rig_end(r), image.pixels);
}

static void mipmaps_turn_a_shrunk_checkerboard_grey_where_other_filters_alias(void **state) {
    rig *r = *state;
    const int32_t sizes[][2] = {{128, 128}, {250, 131}, {1100, 900}};
    const float scales[][2] = {{0.45f, 0.45f}, {0.3f, 0.3f}, {0.11f, 0.11f}, {1, 0.15f}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        picture board = checkerboard(sizes[i][0], sizes[i][1]);
        fsk_image *images[2] = {
            rig_image(r, board),
            create(r, (fsk_image_desc){
                          .width = board.width, .height = board.height, .pixels = board.pixels, .no_mipmaps = true})};
        for (size_t k = 0; k < 4 * COUNT(scales); k++) {
            picture_note("size %zu, scale %zu", i, k / 4);
            rig_begin(r, 12, 12, RED);
            fsk_canvas_set_image_filter(r->canvas, FILTERS[k % 4 % 3]);
            fsk_canvas_scale(r->canvas, scales[k / 4][0], scales[k / 4][1]);
            fsk_canvas_draw_image(r->canvas, images[k % 4 == 3], fsk_image_get_rect(images[0]));
            picture got = rig_end(r), grey = picture_filled(12, 12, (fsk_color){0.5f, 0.5f, 0.5f, 1});
            if (k % 4 == 0) expect_like(got, grey, (tolerance){.worst = 2});
            else assert_true(picture_difference(got, grey, NULL).worst > 40);
        }
        for (int k = 0; k < 2; k++) fsk_image_destroy(images[k]);
    }
}

/* Every level of a ramp is the same ramp, so one that is out of place shows. */
static void mipmaps_of_odd_sizes_stay_in_place(void **state) {
    rig *r = *state;
    picture ramp = picture_filled(255, 201, BLACK);
    for (int32_t y = 0; y < ramp.height; y++)
        for (int32_t x = 0; x < ramp.width; x++) memcpy(pixel_at(ramp, x, y), (uint8_t[]){(uint8_t)x, (uint8_t)y}, 2);
    model_image image = {rig_image(r, ramp), ramp};
    for (int32_t size = 200; size > 20; size = size * 3 / 4) {
        picture_note("size %d", size);
        model *m = model_begin(r, (rig_frame){size - 6, size * 3 / 4 - 6, WHITE});
        model_draw_image(m, image, FSK_IMAGE_FILTER_MIPMAPS, fsk_image_get_rect(image.image),
                         (fsk_rect){-3, -3, (float)size, (float)size * 0.75f});
        model_end(m);
    }
}

static void neighbours_in_a_page_or_a_sprite_sheet_do_not_bleed_in(void **state) {
    rig *r = *state;
    picture sheet = picture_filled(96, 96, BLUE);
    for (int32_t y = 32; y < 64; y++)
        memcpy(pixel_at(sheet, 32, y), picture_filled(32, 1, RED).pixels, 32 * sizeof(uint32_t));
    fsk_image *images[9], *sprites = rig_image(r, sheet);
    for (int i = 0; i < 9; i++) images[i] = plain_image(r, 32, 21, i == 4 ? RED : BLUE);
    for (size_t f = 0; f < COUNT(FILTERS); f++) {
        for (int32_t size = 1; size < 200; size = size * 2 + 1) {
            picture_note("filter %zu, size %d", f, size);
            rig_begin(r, 2 * size, size, CLEAR);
            fsk_canvas_set_image_filter(r->canvas, FILTERS[f]);
            fsk_canvas_scale(r->canvas, (float)size, (float)size);
            fsk_canvas_draw_image(r->canvas, images[4], (fsk_rect){0, 0, 1, 1});
            fsk_canvas_draw_image_part(r->canvas, sprites, (fsk_rect){32, 32, 32, 32}, (fsk_rect){1, 0, 1, 1});
            expect_area(rig_end(r), (fsk_irect){0, 0, 2 * size, size}, RED);
        }
    }
}

static void straight_alpha_is_premultiplied_before_it_is_filtered(void **state) {
    rig *r = *state;
    /* Rows of two texels and a gap. The green is invisible, and must stay so. */
    const uint8_t straight[] = {255, 0, 0, 255, 0, 255, 0, 0, 9, 9, 9, 9, 200, 0, 100, 51, 0, 255, 0, 0};
    uint8_t premultiplied[] = {255, 0, 0, 255, 0, 0, 0, 0, 40, 0, 20, 51, 0, 0, 0, 0};
    model_image image = {create(r, (fsk_image_desc){.width = 2, .height = 2, .pixels = straight, .row_stride = 12}),
                         {2, 2, premultiplied}};
    model *m = model_begin(r, (rig_frame){32, 32, BLUE});
    model_draw_image(m, image, FSK_IMAGE_FILTER_MIPMAPS, (fsk_rect){0, 0, 2, 2}, (fsk_rect){0, 0, 32, 32});
    model_end(m);

    rig_begin(r, 1, 1, CLEAR);
    fsk_canvas_draw_image(r->canvas, image.image, (fsk_rect){0, 0, 1, 1});
    expect_like(rig_end(r), (picture){1, 1, (uint8_t[]){74, 0, 5, 77}}, (tolerance){.worst = 1});
}

/* ---- Storage ---- */

static void many_small_images_take_one_draw_call(void **state) {
    rig *r = rig_open((rig_options){0});
    (void)state;
    model *m = model_begin(r, (rig_frame){100, 100, WHITE});
    for (int i = 0; i < 64; i++) {
        model_image image = noise_image(r, 9 + i % 5, 14 - i % 7, (uint64_t)i);
        fsk_rect to = {(float)(i * 37 % 80), (float)(i * 53 % 80), 20, 20};
        model_draw_image(m, image, FSK_IMAGE_FILTER_MIPMAPS, fsk_image_get_rect(image.image), to);
    }
    model_end(m);
    assert_int_equal(fsk_device_get_stats(r->device).draws, 1);
}

static void draws_keep_the_pixels_that_an_image_had_when_they_were_made(void **state) {
    rig *r = *state;
    const fsk_color colors[] = {RED, GREEN, BLUE, BLACK};
    for (int32_t side = 8; side < 1000; side *= 10) {
        rig_begin(r, 64, 16, WHITE);
        /* A clip that is stamped before the changes must hold after them. */
        fsk_canvas_clip_rect(r->canvas, (fsk_rect){0, 8, 64, 8}, FSK_CLIP_INVERSE);
        fsk_canvas_clip_rect(r->canvas, (fsk_rect){0, 0, 64, 12.25f}, FSK_CLIP_HARD);
        fsk_image *image = plain_image(r, side, side, colors[0]);
        for (int i = 1; i <= 4; i++) {
            fsk_canvas_draw_image(r->canvas, image, (fsk_rect){16 * (float)(i - 1), 0, 16, 16});
            if (i % 2)
                assert_int_equal(fsk_image_update(image, picture_filled(side, side, colors[i]).pixels, 0), FSK_OK);
            else fsk_image_destroy(image);
            if (i == 2) image = plain_image(r, side, side, colors[i]);
        }
        picture got = rig_end(r);
        for (int i = 0; i < 4; i++) expect_area(got, (fsk_irect){16 * i, 0, 16, 8}, colors[i]);
        expect_area(got, (fsk_irect){0, 8, 64, 8}, WHITE);
    }
}

static void images_that_come_and_go_reuse_their_pages_and_stay_apart(void **state) {
    rig *r = *state;
    enum { LIVE = 16 };
    model_image live[LIVE] = {0};
    uint64_t seed = 5;
    for (int i = 0; i < 400; i++) {
        model_image *slot = &live[i < LIVE ? i : random_below(&seed, LIVE)];
        if (i == LIVE) fsk_device_end_frame(r->device);
        fsk_image_destroy(slot->image);
        int32_t width = 1 + random_below(&seed, 100);
        *slot = noise_image(r, width, 1 + random_below(&seed, 100), seed);
    }
    fsk_device_end_frame(r->device);
    assert_int_equal(fsk_device_get_stats(r->device).objects_created, 0);
    for (int i = 0; i < LIVE; i++) {
        rig_begin(r, live[i].pixels.width, live[i].pixels.height, CLEAR);
        fsk_canvas_draw_image(r->canvas, live[i].image, fsk_image_get_rect(live[i].image));
        expect_same(rig_end(r), live[i].pixels);
    }
}

static void a_wrapped_texture_is_drawn_as_it_is_now_with_its_own_mipmaps(void **state) {
    rig *r = *state;
    picture first = noise(64, 32, 3, false), board = checkerboard(64, 32);
    fsk_texture texture;
    fsk_texture_desc desc = {
        .width = 64, .height = 32, .levels = FSK_ALL_LEVELS, .data = {first.pixels, picture_bytes(first)}};
    fsk_texture_create(r->device, &desc, &texture);
    fsk_image *image = create(r, (fsk_image_desc){.texture = texture});
    model *m = model_begin(r, (rig_frame){80, 64, GREEN});
    model_clip(m, star(r, 40, 32, 40), 0);
    model_draw_image(m, (model_image){image, first}, FSK_IMAGE_FILTER_MIPMAPS, (fsk_rect){5, 3, 20, 16},
                     (fsk_rect){0, 0, 80, 64});
    model_end(m);

    fsk_texture_update(r->device, texture, NULL, (fsk_data){board.pixels, picture_bytes(board)}, 0);
    fsk_texture_generate_mipmaps(r->device, texture);
    rig_begin(r, 13, 7, RED);
    fsk_canvas_draw_image(r->canvas, image, (fsk_rect){0, 0, 13, 7});
    expect_like(rig_end(r), picture_filled(13, 7, (fsk_color){0.5f, 0.5f, 0.5f, 1}), (tolerance){.worst = 2});

    fsk_image_destroy(image);
    assert_int_equal(fsk_texture_destroy(r->device, texture), FSK_OK);
}

static void an_image_past_the_texture_limit_shows_no_seam(void **state) {
    (void)state;
    enum { LIMIT = 2048 }; /* the least that OpenGL ES 3.0 allows */
    rig *r = rig_open((rig_options){.texture_size = LIMIT});
    const int32_t sizes[][2] = {{4096, 40}, {40, 2049}, {LIMIT, 40}, {2060, 2060}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        /* Translucent, so that a pixel which two tiles draw shows. */
        model_image image = noise_image(r, sizes[i][0], sizes[i][1], 2 * i);
        fsk_rect whole = fsk_image_get_rect(image.image);
        for (size_t k = 0; k < 3 * COUNT(FILTERS); k++) {
            picture_note("size %zu, filter %zu, view %zu", i, k / 3, k % 3);
            model *m = model_begin(r, (rig_frame){64, 64, GREEN});
            both_transform(r, placement(32, 32, k % 3 == 2 ? 0.7f : 0, k % 3 ? 2.7f : 1, k % 3 ? 2.7f : 1));
            both_transform(r, placement(-fminf(whole.width, LIMIT) + 4, -fminf(whole.height, LIMIT) + 4, 0, 1, 1));
            model_draw_image(m, image, FILTERS[k / 3], whole, whole);
            model_end(m);
        }

        picture board = checkerboard(sizes[i][0], sizes[i][1]);
        assert_int_equal(fsk_image_update(image.image, board.pixels, 0), FSK_OK);
        for (int shrink = 2; shrink <= 8; shrink++) {
            rig_begin(r, (board.width - 2) / shrink, 4, RED);
            fsk_canvas_scale(r->canvas, 1 / (float)shrink, 1 / (float)shrink);
            fsk_canvas_draw_image(r->canvas, image.image, whole);
            picture got = rig_end(r);
            expect_like(got, picture_filled(got.width, 4, (fsk_color){0.5f, 0.5f, 0.5f, 1}), (tolerance){.worst = 2});
        }
        fsk_image_destroy(image.image);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(an_image_of_any_size_is_copied_exactly_at_its_own_scale),
        PICTURE_TEST(each_filter_enlarges_parts_as_it_should_under_any_transform),
        PICTURE_TEST(nothing_is_drawn_where_the_source_reaches_past_the_image),
        PICTURE_TEST(a_negative_size_reaches_the_other_way_and_does_not_mirror),
        PICTURE_TEST(mipmaps_turn_a_shrunk_checkerboard_grey_where_other_filters_alias),
        PICTURE_TEST(mipmaps_of_odd_sizes_stay_in_place),
        PICTURE_TEST(neighbours_in_a_page_or_a_sprite_sheet_do_not_bleed_in),
        PICTURE_TEST(straight_alpha_is_premultiplied_before_it_is_filtered),
        PICTURE_TEST(many_small_images_take_one_draw_call),
        PICTURE_TEST(draws_keep_the_pixels_that_an_image_had_when_they_were_made),
        PICTURE_TEST(images_that_come_and_go_reuse_their_pages_and_stay_apart),
        PICTURE_TEST(a_wrapped_texture_is_drawn_as_it_is_now_with_its_own_mipmaps),
        PICTURE_TEST(an_image_past_the_texture_limit_shows_no_seam),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
