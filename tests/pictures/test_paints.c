/* Gradients and patterns, against their formulas and Cairo. */
#include "kit/easel.h"
#include "kit/scene.h"

#include <math.h>

static const fsk_gradient_stop RAINBOW[] = {
    {0.1f, {1, 0, 0, 1}}, {0.3f, {1, 1, 0, 0.4f}}, {0.6f, {0, 0.5f, 1, 1}}, {0.6f, {0, 0, 0, 1}}, {1, {0, 1, 0, 0.8f}}};

static const fsk_gradient GEOMETRIES[] = {
    {FSK_GRADIENT_LINEAR, {10, 0}, {40, 0}},
    {FSK_GRADIENT_LINEAR, {40, 35}, {15, 12}},
    {FSK_GRADIENT_CONIC, {25, 20}},
    {FSK_GRADIENT_CONIC, {24.5f, 20.5f}, .angle = -8},
    {FSK_GRADIENT_CONIC, {-30, 70}, .angle = 5},
    {FSK_GRADIENT_RADIAL, {24.5f, 20.5f}, {24.5f, 20.5f}, 0, 22}, /* concentric */
    {FSK_GRADIENT_RADIAL, {25, 20}, {25, 20}, 30, 8},             /* concentric and shrinking */
    {FSK_GRADIENT_RADIAL, {18, 15}, {25, 20}, 0, 25},             /* a focus inside */
    {FSK_GRADIENT_RADIAL, {25, 20}, {18, 15}, 28, 3},             /* a circle inside, shrinking */
    {FSK_GRADIENT_RADIAL, {8, 20}, {28, 20}, 0, 20},              /* a focus on the circle */
    {FSK_GRADIENT_RADIAL, {24, 28}, {12, 12}, 25, 5},             /* touching from inside, shrinking */
    {FSK_GRADIENT_RADIAL, {5, 8}, {30, 25}, 0, 14},               /* a focus outside */
    {FSK_GRADIENT_RADIAL, {12, 20}, {38, 22}, 14, 5},             /* a cone that narrows */
    {FSK_GRADIENT_RADIAL, {12, 12}, {36, 28}, 11, 11},            /* a strip */
};

static fsk_gradient with_rainbow(fsk_gradient g) {
    g.stops = RAINBOW;
    g.stop_count = COUNT(RAINBOW);
    return g;
}

static const fsk_rect EVERYWHERE = {-1000, -1000, 2000, 2000};

static picture flood(rig *r, int32_t width, int32_t height, fsk_paint paint) {
    rig_begin(r, width, height, CLEAR);
    fsk_canvas_fill_rect(r->canvas, EVERYWHERE, paint);
    return rig_end(r);
}

static void each_geometry_has_each_extend_and_both_kinds_of_mixing(void **state) {
    for (size_t i = 0; i < COUNT(GEOMETRIES); i++) {
        for (fsk_extend extend = FSK_EXTEND_PAD; extend <= FSK_EXTEND_NONE; extend++) {
            picture_note("geometry %zu, extend %d", i, extend);
            fsk_gradient g = with_rainbow(GEOMETRIES[i]);
            g.extend = extend;
            g.premultiplied = (i + extend) % 2;
            easel *e = easel_begin(*state, (rig_frame){75, 60, CLEAR, 1.5f}, 0);
            easel_fill(e, (shape){SHAPE_RECT, EVERYWHERE}, fsk_paint_gradient(&g));
            easel_end(e);
        }
    }
}

/* The stops come back to where they began, so that repeats have no edge. */
static void radial_gradients_match_cairo(void **state) {
    rig *r = *state;
    static const cairo_extend_t extends[] = {CAIRO_EXTEND_PAD, CAIRO_EXTEND_PAD, CAIRO_EXTEND_REPEAT,
                                             CAIRO_EXTEND_REFLECT, CAIRO_EXTEND_NONE};
    const fsk_gradient_stop stops[] = {{0, RED}, {0.5f, {0, 0.4f, 1, 0.5f}}, {1, RED}};
    for (size_t i = 0; i < COUNT(GEOMETRIES) * COUNT(extends); i++) {
        fsk_gradient g = GEOMETRIES[i / COUNT(extends)];
        if (g.kind != FSK_GRADIENT_RADIAL) continue;
        picture_note("case %zu", i);
        g.stops = stops;
        g.stop_count = COUNT(stops);
        g.extend = i % COUNT(extends);
        picture got = flood(r, 50, 40, fsk_paint_gradient(&g));
        cairo_pattern_t *pattern =
            cairo_pattern_create_radial(g.start.x, g.start.y, g.start_radius, g.end.x, g.end.y, g.end_radius);
        for (const fsk_gradient_stop *s = stops; s < stops + COUNT(stops); s++)
            cairo_pattern_add_color_stop_rgba(pattern, s->offset, s->color.r, s->color.g, s->color.b, s->color.a);
        cairo_pattern_set_extend(pattern, extends[g.extend]);
        cairo_set_source(r->cairo, pattern);
        cairo_paint(r->cairo);
        cairo_pattern_destroy(pattern);
        /* A pixel whose centre is on the cone's side may fall either way. */
        expect_like(got, rig_cairo_picture(r), (tolerance){.worst = 255, .mean = 1.2});
    }
}

static void a_fade_to_translucent_black_mixes_straight_colours_unless_told_otherwise(void **state) {
    const fsk_gradient_stop stops[] = {{0, fsk_color_rgb(0xffecbb, 1)}, {1, {0, 0, 0, 0.5f}}};
    for (int premultiplied = 0; premultiplied < 2; premultiplied++) {
        fsk_gradient g = {.end = {255, 0}, .stops = stops, .stop_count = 2, .premultiplied = premultiplied};
        const uint8_t *middle = pixel_at(flood(*state, 255, 2, fsk_paint_gradient(&g)), 127, 0);
        assert_in_range(middle[3], 190, 192);
        assert_in_range(middle[0] * 255 / middle[3], premultiplied ? 168 : 126, premultiplied ? 172 : 130);
    }
}

static void hundreds_of_sharp_stops_land_on_their_pixels(void **state) {
    enum { STRIPES = 600 };
    picture want = noise(STRIPES, 1, 1, true);
    fsk_gradient_stop stops[2 * STRIPES];
    for (int32_t i = 0; i < 2 * STRIPES; i++) {
        const uint8_t *p = pixel_at(want, i / 2, 0);
        int32_t border = (i + 1) / 2;
        stops[i] =
            (fsk_gradient_stop){(float)border / STRIPES, fsk_color_rgb((uint32_t)(p[0] << 16 | p[1] << 8 | p[2]), 1)};
    }
    fsk_gradient g = {.end = {STRIPES, 0}, .stops = stops, .stop_count = COUNT(stops)};
    expect_same(flood(*state, STRIPES, 1, fsk_paint_gradient(&g)), want);
}

static void odd_stops_are_put_in_order_and_a_degenerate_gradient_paints_nothing(void **state) {
    const fsk_gradient_stop stops[] = {{-3, RED}, {0.5f, RED}, {0.2f, BLUE}, {7, BLUE}, {1, GREEN}};
    fsk_gradient g = {.start = {4, 0}, .end = {12, 0}, .stops = stops, .stop_count = COUNT(stops)};
    picture got = flood(*state, 16, 1, fsk_paint_gradient(&g));
    expect_area(got, (fsk_irect){0, 0, 8, 1}, RED);
    expect_area(got, (fsk_irect){8, 0, 4, 1}, BLUE);
    expect_area(got, (fsk_irect){12, 0, 4, 1}, GREEN);
    g.stop_count = 1;
    expect_same(flood(*state, 16, 1, fsk_paint_gradient(&g)), picture_filled(16, 1, RED));

    const fsk_gradient empty[] = {
        {.end = {9, 0}},
        with_rainbow((fsk_gradient){.start = {3, 3}, .end = {3, 3}}),
        with_rainbow((fsk_gradient){.end = {NAN, 3}}),
        with_rainbow((fsk_gradient){.end = {9, 0}, .transform = {1, 1, 1, 1}}),
        with_rainbow((fsk_gradient){FSK_GRADIENT_RADIAL, .start_radius = 5, .end_radius = 5}),
        with_rainbow((fsk_gradient){FSK_GRADIENT_RADIAL, .start_radius = -1, .end_radius = 50}),
        with_rainbow((fsk_gradient){FSK_GRADIENT_RADIAL, .end_radius = INFINITY}),
        with_rainbow((fsk_gradient){FSK_GRADIENT_CONIC, .angle = INFINITY}),
        {.end = {9, 0}, .stops = &(fsk_gradient_stop){NAN, RED}, .stop_count = 1},
    };
    for (size_t i = 0; i < COUNT(empty); i++)
        expect_same(flood(*state, 16, 1, fsk_paint_gradient(&empty[i])), picture_new(16, 1));
}

static void more_gradients_than_one_list_holds_keep_their_own_colours_in_a_layer(void **state) {
    rig *r = *state;
    picture want = noise(16, 10, 2, true);
    rig_begin(r, 16, 10, CLEAR);
    fsk_canvas_begin_layer(r->canvas, NULL);
    for (int32_t y = 0; y < want.height; y++) {
        for (int32_t x = 0; x < want.width; x++) {
            const uint8_t *p = pixel_at(want, x, y);
            const fsk_gradient_stop stops[] = {{0.5f, fsk_color_rgb((uint32_t)(p[0] << 16 | p[1] << 8 | p[2]), 1)},
                                               {0.5f, RED}};
            fsk_gradient g = {.end = {9000, 0}, .stops = stops, .stop_count = 2};
            fsk_canvas_fill_rect(r->canvas, (fsk_rect){(float)x, (float)y, 1, 1}, fsk_paint_gradient(&g));
        }
    }
    expect_same(rig_end(r), want);
    assert_true(fsk_device_get_stats(r->device).passes > 2);
}

static void every_paint_fills_every_kind_of_shape_under_transforms_clips_and_alpha(void **state) {
    rig *r = *state;
    model_image image = noise_image(r, 7, 5, 1);
    for (int seed = 0; seed < 24; seed++) {
        picture_note("seed %d", seed);
        scene s = {r, .seed = (uint64_t)seed, .width = 120, .height = 120, .smallest = 20, .largest = 140};
        easel *e = easel_begin(r, (rig_frame){120, 120, seed % 2 ? WHITE : CLEAR}, 0);
        fsk_matrix own = placement(20, 10, (float)seed, 3, seed % 3 ? 3 : -2);
        fsk_gradient g = with_rainbow(GEOMETRIES[(const int[]){1, 2, 7, 0}[seed % 4]]);
        fsk_pattern pattern = {image.image, own};
        fsk_paint paint = seed % 4 == 3 ? fsk_paint_pattern(&pattern) : fsk_paint_gradient(&g);
        g.transform = own;
        g.extend = FSK_EXTEND_REFLECT;
        easel_set_texels(e, image.pixels, FSK_IMAGE_FILTER_BILINEAR);
        if (seed >= 12) easel_clip(e, star(r, 60, 66, 120), 0);
        if (seed / 4 % 3 == 0) easel_fill(e, (shape){SHAPE_ROUNDED, {1.5f, 2, 117, 116}, 9}, paint);
        easel_set_alpha(e, seed / 4 % 3 == 1 ? 0.6f : 1);
        random_transform(&s);
        for (int i = 0; i < 3; i++) easel_fill(e, random_shape(&s), paint);
        easel_end(e);
    }
    fsk_image_destroy(image.image);
}

static void patterns_have_each_extend_on_each_axis_with_each_filter(void **state) {
    rig *r = *state;
    const fsk_matrix transforms[] = {
        {0}, placement(15, 9, 0, 2, 3), placement(24, 8, 0.6f, 2.5f, -2), {2, 1, 1, 3, -900, 700}};
    model_image images[] = {noise_image(r, 7, 5, 1), noise_image(r, 8, 3, 2)};
    for (unsigned i = 0; i < 75; i++) {
        picture_note("case %u", i);
        fsk_pattern pattern = {images[i % 2].image, transforms[i / 2 % 4], i % 5, i / 5 % 5};
        easel *e = easel_begin(r, (rig_frame){44, 36, BLUE}, 0);
        easel_set_texels(e, images[i % 2].pixels, i / 25);
        easel_fill(e, (shape){SHAPE_RECT, EVERYWHERE}, fsk_paint_pattern(&pattern));
        easel_end(e);
    }
    for (size_t i = 0; i < COUNT(images); i++) fsk_image_destroy(images[i].image);
}

static void a_shrunk_pattern_averages_its_texels(void **state) {
    rig *r = *state;
    fsk_pattern pattern = {rig_image(r, checkerboard(16, 16)), placement(0.3f, 0, 0.2f, 0.21f, 0.21f)};
    expect_like(flood(r, 20, 20, fsk_paint_pattern(&pattern)), picture_filled(20, 20, (fsk_color){0.5f, 0.5f, 0.5f, 1}),
                (tolerance){.worst = 2});
    fsk_image_destroy(pattern.image);
}

static void a_pattern_follows_its_image_through_updates_and_outlasts_it(void **state) {
    rig *r = *state;
    const fsk_color colors[] = {RED, GREEN, {0, 0, 1, 0.4f}};
    fsk_pattern pattern = {rig_image(r, picture_filled(3, 3, BLACK))};
    rig_begin(r, 24, 8, CLEAR);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(fsk_image_update(pattern.image, picture_filled(3, 3, colors[i]).pixels, 0), FSK_OK);
        fsk_canvas_begin_layer(r->canvas, NULL);
        fsk_canvas_fill_rect(r->canvas, (fsk_rect){8 * (float)i, 0, 8, 8}, fsk_paint_pattern(&pattern));
    }
    fsk_image_destroy(pattern.image);
    picture got = rig_end(r);
    for (int i = 0; i < 3; i++) expect_area(got, (fsk_irect){8 * i, 0, 8, 8}, colors[i]);
}

static void the_callers_texture_repeats_even_when_shrunk_with_no_mipmaps(void **state) {
    rig *r = *state;
    picture texels = noise(6, 5, 3, false);
    fsk_image_desc desc = {0};
    fsk_texture_create(r->device, &(fsk_texture_desc){.width = 6, .height = 5}, &desc.texture);
    fsk_texture_update(r->device, desc.texture, NULL, (fsk_data){texels.pixels, picture_bytes(texels)}, 0);
    fsk_pattern pattern = {.transform = placement(1, 2, 0, 0.75f, 2)};
    assert_int_equal(fsk_image_create(r->canvas, &desc, &pattern.image), FSK_OK);
    easel *e = easel_begin(r, (rig_frame){30, 30, WHITE}, 0);
    easel_set_texels(e, texels, FSK_IMAGE_FILTER_MIPMAPS);
    easel_fill(e, circle(15, 15, 14), fsk_paint_pattern(&pattern));
    easel_end(e);
    fsk_image_destroy(pattern.image);
    fsk_texture_destroy(r->device, desc.texture);
}

static void an_image_that_no_texture_holds_repeats_from_a_mipmap_or_is_refused(void **state) {
    (void)state;
    rig *r = rig_open((rig_options){.texture_size = 2048});
    picture texels = picture_filled(5000, 4, RED);
    for (int32_t y = 0; y < 4; y++) memcpy(pixel_at(texels, 2500, y), picture_filled(2500, 1, BLUE).pixels, 10000);
    fsk_pattern pattern = {rig_image(r, texels), placement(-4990, 0, 0, 1, 1)};
    picture got = flood(r, 20, 9, fsk_paint_pattern(&pattern));
    expect_area(got, (fsk_irect){0, 0, 7, 9}, BLUE);
    expect_area(got, (fsk_irect){13, 0, 7, 9}, RED);

    fsk_image_desc desc = {.width = 5000, .height = 4, .pixels = texels.pixels, .no_mipmaps = true};
    assert_int_equal(fsk_image_create(r->canvas, &desc, &pattern.image), FSK_OK);
    rig_begin(r, 20, 9, CLEAR);
    fsk_canvas_fill_rect(r->canvas, EVERYWHERE, fsk_paint_pattern(&pattern));
    assert_int_equal(fsk_canvas_end(r->canvas), FSK_ERROR_LIMIT);
    assert_error_mentions(&r->host, "no mipmaps");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(each_geometry_has_each_extend_and_both_kinds_of_mixing),
        PICTURE_TEST(radial_gradients_match_cairo),
        PICTURE_TEST(a_fade_to_translucent_black_mixes_straight_colours_unless_told_otherwise),
        PICTURE_TEST(hundreds_of_sharp_stops_land_on_their_pixels),
        PICTURE_TEST(odd_stops_are_put_in_order_and_a_degenerate_gradient_paints_nothing),
        PICTURE_TEST(more_gradients_than_one_list_holds_keep_their_own_colours_in_a_layer),
        PICTURE_TEST(every_paint_fills_every_kind_of_shape_under_transforms_clips_and_alpha),
        PICTURE_TEST(patterns_have_each_extend_on_each_axis_with_each_filter),
        PICTURE_TEST(a_shrunk_pattern_averages_its_texels),
        PICTURE_TEST(a_pattern_follows_its_image_through_updates_and_outlasts_it),
        PICTURE_TEST(the_callers_texture_repeats_even_when_shrunk_with_no_mipmaps),
        PICTURE_TEST(an_image_that_no_texture_holds_repeats_from_a_mipmap_or_is_refused),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
