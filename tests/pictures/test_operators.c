/* Operators, blend modes and shadows, against their formulas. */
#include "kit/easel.h"
#include "kit/scene.h"

#include <math.h>

enum { SIDE = 40 };

static const fsk_color ORANGE = {0.9f, 0.5f, 0.1f, 0.7f}, TEAL = {0.1f, 0.6f, 0.7f, 1};

static void each_operator_matches_cairo_on_noise_and_on_extreme_colours(void **state) {
    static const cairo_operator_t operators[FSK_COMPOSITE_COUNT] = {
        CAIRO_OPERATOR_OVER,        CAIRO_OPERATOR_DEST_OVER,
        CAIRO_OPERATOR_ATOP,        CAIRO_OPERATOR_DEST_OUT,
        CAIRO_OPERATOR_XOR,         CAIRO_OPERATOR_ADD,
        CAIRO_OPERATOR_DEST,        CAIRO_OPERATOR_CLEAR,
        CAIRO_OPERATOR_SOURCE,      CAIRO_OPERATOR_IN,
        CAIRO_OPERATOR_OUT,         CAIRO_OPERATOR_DEST_IN,
        CAIRO_OPERATOR_DEST_ATOP,   CAIRO_OPERATOR_MULTIPLY,
        CAIRO_OPERATOR_SCREEN,      CAIRO_OPERATOR_OVERLAY,
        CAIRO_OPERATOR_DARKEN,      CAIRO_OPERATOR_LIGHTEN,
        CAIRO_OPERATOR_COLOR_DODGE, CAIRO_OPERATOR_COLOR_BURN,
        CAIRO_OPERATOR_HARD_LIGHT,  CAIRO_OPERATOR_SOFT_LIGHT,
        CAIRO_OPERATOR_DIFFERENCE,  CAIRO_OPERATOR_EXCLUSION,
        CAIRO_OPERATOR_HSL_HUE,     CAIRO_OPERATOR_HSL_SATURATION,
        CAIRO_OPERATOR_HSL_COLOR,   CAIRO_OPERATOR_HSL_LUMINOSITY};
    rig *r = *state;
    /* The first rows pair every colour whose channels are 0, a half or 1 with every other: the formulas' corners. */
    picture top = noise(27, 54, 1, false), bottom = noise(27, 54, 2, false);
    for (int32_t p = 0; p < 27 * 27; p++) {
        for (int32_t i = 0, unit = 1; i < 4; i++, unit *= 3) {
            top.pixels[4 * p + i] = (const uint8_t[]){0, 128, 255}[i < 3 ? p / unit % 3 : 2];
            bottom.pixels[4 * p + i] = (const uint8_t[]){0, 128, 255}[i < 3 ? p / 27 / unit % 3 : 2];
        }
    }
    const picture layers[] = {bottom, top};
    fsk_image *images[] = {rig_image(r, bottom), rig_image(r, top)};
    for (fsk_composite composite = 0; composite < FSK_COMPOSITE_COUNT; composite++) {
        picture_note("operator %d", composite);
        rig_begin(r, 27, 54, CLEAR);
        for (int i = 0; i < 2; i++) {
            cairo_surface_t *surface = picture_to_cairo(layers[i]);
            fsk_canvas_draw_image(r->canvas, images[i], fsk_image_get_rect(images[i]));
            cairo_set_source_surface(r->cairo, surface, 0, 0);
            cairo_paint(r->cairo);
            cairo_surface_destroy(surface);
            fsk_canvas_set_composite(r->canvas, composite);
            cairo_set_operator(r->cairo, operators[composite]);
        }
        expect_like(rig_end(r), rig_cairo_picture(r), (tolerance){.worst = 2});
    }
    for (int i = 0; i < 2; i++) fsk_image_destroy(images[i]);
}

static void draw_source(rig *r, easel *e, int kind, fsk_image *image) {
    if (kind == 0) easel_fill(e, circle(17, 18, 13), fsk_paint_color(ORANGE));
    if (kind == 1) easel_fill(e, star(r, 22, 22, 19), fsk_paint_color(TEAL));
    if (kind == 2) easel_draw_image(e, image, (fsk_rect){9, 4.25f, 27, 24});
    if (kind != 3) return;
    easel_begin_layer(e, NULL);
    easel_fill(e, rectangle(5, 12, 20, 20), fsk_paint_color(TEAL));
    easel_fill(e, rectangle(15, 6, 20, 20), fsk_paint_color(ORANGE));
    easel_end_layer(e);
}

static void each_operator_takes_each_source_under_each_clip(void **state) {
    rig *r = *state;
    static const fsk_clip_flags clips[] = {0, 0, FSK_CLIP_HARD, FSK_CLIP_INVERSE};
    model_image image = noise_image(r, 3, 3, 2);
    for (int i = 0; i < 8 * FSK_COMPOSITE_COUNT; i++) {
        int composite = i / 8, clip = i % 4, opaque = i / 4 % 2, kind = (composite + clip + 2 * opaque) % 4;
        picture_note("operator %d, clip %d, opaque %d, source %d", composite, clip, opaque, kind);
        easel *e = easel_begin(r, (rig_frame){SIDE, SIDE, {0.8f, 0.3f, 0.5f, opaque ? 1 : 0.6f}}, 0);
        easel_set_texels(e, image.pixels, FSK_IMAGE_FILTER_NEAREST);
        easel_fill(e, rectangle(0, 20, SIDE, 8), fsk_paint_rgb(0x3050e0, 0.8f));
        if (!opaque) easel_clear_rect(e, (fsk_rect){20, 0, 4, SIDE});
        if (clip) easel_clip(e, circle(24, 22, clip == 3 ? 9 : 15), clips[clip]);
        easel_set_composite(e, (fsk_composite)composite);
        draw_source(r, e, kind, image.image);
        draw_source(r, e, (kind + 1) % 4, image.image);
        easel_end(e);
    }
    fsk_image_destroy(image.image);
}

static void copying_in_a_round_clip_leaves_no_translucent_ring(void **state) {
    rig *r = *state;
    for (int kind = 0; kind < 3; kind++) {
        rig_begin(r, SIDE, SIDE, BLUE);
        if (kind == 1) fsk_path_add_circle(r->path, 20, 20, 15.3f);
        if (kind == 1) fsk_canvas_clip_path(r->canvas, r->path, 0);
        else fsk_canvas_clip_circle(r->canvas, 20, 20, 15.3f, 0);
        fsk_canvas_set_composite(r->canvas, FSK_COMPOSITE_COPY);
        if (kind == 2) fsk_canvas_begin_layer(r->canvas, NULL);
        fsk_canvas_fill_rect(r->canvas, (fsk_rect){0, 0, SIDE, SIDE}, fsk_paint_color(RED));
        picture got = rig_end(r);
        expect_pixel(got, 20, 20, RED);
        expect_pixel(got, 6, 6, BLUE);
        for (const uint8_t *p = got.pixels; p < got.pixels + picture_bytes(got); p += 4) {
            assert_int_equal(p[3], 255);
            assert_in_range(p[0] + p[2], 254, 256);
        }
    }
}

static void an_unbounded_operator_acts_even_when_its_source_is_empty(void **state) {
    rig *r = *state;
    for (int kind = 0; kind < 4; kind++) {
        rig_begin(r, 16, 8, BLUE);
        fsk_canvas_clip_rect(r->canvas, (fsk_rect){0, 0, 8, 8}, 0);
        fsk_canvas_set_composite(r->canvas, FSK_COMPOSITE_DESTINATION_IN);
        if (kind == 0) fsk_canvas_fill_circle(r->canvas, 4, 4, 9, fsk_paint_color(CLEAR));
        if (kind == 1) fsk_canvas_fill_circle(r->canvas, 90, 4, 9, fsk_paint_color(RED));
        if (kind == 2) fsk_canvas_fill_path(r->canvas, r->path, FSK_FILL_NONZERO, fsk_paint_color(RED));
        if (kind == 3) fsk_canvas_begin_layer(r->canvas, NULL);
        picture got = rig_end(r);
        expect_area(got, (fsk_irect){0, 0, 8, 8}, CLEAR);
        expect_area(got, (fsk_irect){8, 0, 8, 8}, BLUE);
    }
}

static void clearing_ignores_alpha_operator_and_shadow_and_ends_the_targets_opacity(void **state) {
    rig *r = *state;
    easel *e = easel_begin(r, (rig_frame){130, 130, TEAL}, 0);
    easel_set_composite(e, FSK_COMPOSITE_MULTIPLY);
    easel_save(e);
    easel_set_alpha(e, 0.3f);
    easel_set_shadow(e, (fsk_shadow){BLACK, {5, 5}, 3});
    easel_clear_rect(e, (fsk_rect){2, 2.5f, 100, 100});
    easel_clip(e, star(r, 100, 100, 40), 0);
    both_transform(r, placement(100, 80, 0.5f, 1, 1));
    easel_clear_rect(e, (fsk_rect){0, 0, 40, 30});
    easel_restore(e);
    easel_fill(e, rectangle(10, 10, 115, 115), fsk_paint_color(ORANGE));
    easel_end(e);
}

static void blends_that_do_not_overlap_share_their_draws(void **state) {
    rig *r = *state;
    easel *e = easel_begin(r, (rig_frame){64, 64, TEAL}, 0);
    for (int i = 0; i < 64; i++) {
        easel_set_composite(e, i % 2 ? FSK_COMPOSITE_OVERLAY : FSK_COMPOSITE_DIFFERENCE);
        easel_fill(e, rectangle((float)(i & 7) * 8, (float)(i & 56), 7, 7), fsk_paint_color(ORANGE));
    }
    easel_end(e);
    assert_in_range(fsk_device_get_stats(r->device).draws, 1, 3);
}

static void operators_read_multisampled_and_srgb_targets(void **state) {
    rig *r = *state;
    static const struct {
        fsk_format format;
        int32_t samples;
    } kinds[] = {{FSK_FORMAT_RGBA8, 4}, {FSK_FORMAT_RGBA8_SRGB, 1}};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        picture_note("target %zu", i);
        fsk_render_target target;
        fsk_render_target_desc desc = {.width = SIDE,
                                       .height = SIDE,
                                       .sample_count = kinds[i].samples,
                                       .color[0].format = kinds[i].format,
                                       .depth_stencil.format = FSK_FORMAT_D24_S8};
        assert_int_equal(fsk_render_target_create(r->device, &desc, &target), FSK_OK);
        easel *e = easel_begin(r, (rig_frame){SIDE, SIDE, TEAL, .onto = {target, .clear = TEAL}}, 0);
        easel_set_composite(e, FSK_COMPOSITE_DIFFERENCE);
        draw_source(r, e, 3, NULL);
        easel_clip(e, circle(24, 22, 15), 0);
        easel_set_composite(e, FSK_COMPOSITE_SOURCE_IN);
        draw_source(r, e, 0, NULL);
        assert_int_equal(fsk_canvas_end(r->canvas), FSK_OK);
        fsk_device_end_frame(r->device);
        fsk_render_target_describe(r->device, target, &desc);
        easel_expect(e, rig_read(r, desc.color[0].texture, NULL));
        fsk_render_target_destroy(r->device, target);
    }
}

/* ---- Shadows ---- */

/* The integral of a Gaussian over a rounded rectangle about the origin, by thin rows. */
static double blurred_rounded_rect(fsk_point at, fsk_point half, double radius, double deviation) {
    enum { ROWS = 48 };
    double first = fmax(at.y - 4 * deviation, -half.y), height = (fmin(at.y + 4 * deviation, half.y) - first) / ROWS;
    double sum = 0;
    for (int i = 0; i < ROWS && height > 0; i++) {
        double y = first + i * height, into = fmax(fabs(y + height / 2) - half.y + radius, 0);
        double reach = half.x - radius + sqrt(radius * radius - into * into);
        sum += gaussian_share(y, y + height, at.y, deviation) * gaussian_share(-reach, reach, at.x, deviation);
    }
    return sum;
}

static void the_shadow_of_a_rounded_rectangle_is_its_gaussian_and_needs_no_layer(void **state) {
    rig *r = *state;
    static const struct {
        fsk_point half;
        float radius, deviation, angle;
        int32_t side;
    } cases[] = {
        {{10, 6}, 0, 0.3f, 0, 32},   {{10, 6}, 0, 3, 0, 40},        {{10.3f, 6}, 0, 2, 0.6f, 40},
        {{12, 9}, 4, 0.5f, 0, 32},   {{14, 12}, 5, 1.5f, 0, 44},    {{14, 9}, 6, 4, 2, 48},
        {{10, 10}, 10, 0.4f, 0, 32}, {{10, 10}, 10, 2, 0, 36},      {{8, 8}, 8, 6, 0, 40},
        {{2, 2}, 2, 3, 0, 24},       {{15, 0.3f}, 0, 1, 0, 40},     {{15, 3}, 3, 2, 0, 44},
        {{70, 66}, 8, 2, 0, 160},    {{60, 60}, 0, 2, 0, 132},      {{75, 30}, 20, 8, 0.3f, 130},
        {{200, 70}, 9, 3, 0, 160},   {{900, 700}, 300, 800, 0, 16}, {{14, 12}, 5, 1.5f, FSK_PI / 2, 44},
    };
    for (size_t way = 0; way < 2 * COUNT(cases); way++) {
        /* As a path its pixels are blurred, which only comes to the same if the Gaussian spans a few. */
        size_t i = way / 2;
        bool as_path = way % 2;
        if (as_path && (cases[i].deviation < 1.5f || cases[i].deviation > 8)) continue;
        picture_note("case %zu%s", i, as_path ? ", as a path" : "");
        int32_t side = cases[i].side;
        fsk_point half = cases[i].half;
        fsk_matrix placed = placement((float)side / 2 + 0.25f, (float)side / 2, cases[i].angle, 1, 1), inverse;
        assert_true(fsk_matrix_invert(placed, &inverse));
        rig_begin(r, side, side, CLEAR);
        fsk_canvas_set_shadow(r->canvas, (fsk_shadow){BLACK, {0, 2048}, 2 * cases[i].deviation});
        fsk_canvas_translate(r->canvas, 0, -2048);
        fsk_canvas_transform(r->canvas, placed);
        fsk_rect rect = {-half.x, -half.y, 2 * half.x, 2 * half.y};
        both_add_rounded_rect(r, rect, cases[i].radius);
        if (as_path) fsk_canvas_fill_path(r->canvas, r->path, FSK_FILL_NONZERO, fsk_paint_color(RED));
        else fsk_canvas_fill_rounded_rect(r->canvas, rect, cases[i].radius, fsk_paint_color(RED));
        /* A pixel's own width adds a twelfth to the variance. */
        double deviation = sqrt(cases[i].deviation * cases[i].deviation + 1.0 / 12);
        picture want = picture_new(side, side);
        for (int32_t y = 0; y < side; y++) {
            for (int32_t x = 0; x < side; x++) {
                fsk_point at = fsk_matrix_apply(inverse, (fsk_point){(float)x + 0.5f, (float)y + 0.5f});
                pixel_at(want, x, y)[3] =
                    (uint8_t)lround(255 * blurred_rounded_rect(at, half, cases[i].radius, deviation));
            }
        }
        expect_like(rig_end(r), want, (tolerance){.worst = 3});
        if (fsk_device_get_stats(r->device).passes != 1) fail_msg("case %zu took a layer", i);
    }
}

static void any_source_casts_a_shadow_that_follows_the_pixel_ratio_and_not_the_transform(void **state) {
    rig *r = *state;
    model_image image = noise_image(r, 3, 3, 2);
    const fsk_gradient_stop stops[] = {{0, RED}, {1, CLEAR}};
    const fsk_gradient fade = {.end = {SIDE, 0}, .stops = stops, .stop_count = 2};
    for (int i = 0; i < 36; i++) {
        picture_note("case %d", i);
        int kind = i % 6;
        easel *e = easel_begin(r, (rig_frame){56, 52, i % 5 ? WHITE : CLEAR, i % 4 ? 1 : 1.25f}, 28);
        easel_set_texels(e, image.pixels, FSK_IMAGE_FILTER_BILINEAR);
        easel_set_shadow(e, (fsk_shadow){{0, 0.2f, 0.4f, 0.9f}, {8, -4}, (const float[]){0, 4, 9}[i / 6 % 3]});
        if (i >= 18) {
            easel_clip(e, circle(25, 22, 22), 0);
            easel_set_alpha(e, 0.7f);
            easel_set_composite(e, i % 4 == 1 ? FSK_COMPOSITE_DESTINATION_ATOP : FSK_COMPOSITE_DARKEN);
            both_transform(r, placement(0, -10, 0.5f, 1.3f, 1.3f));
        }
        draw_source(r, e, kind, image.image);
        if (kind == 4) easel_fill(e, rectangle(-12, 12, 44, 24), fsk_paint_gradient(&fade));
        if (kind == 5) easel_fill(e, (shape){SHAPE_ELLIPSE, {4, 12, 30, 14}}, fsk_paint_color(ORANGE));
        easel_end(e);
    }
    fsk_image_destroy(image.image);
}

static void a_draw_that_is_not_finite_erases_nothing_under_an_unbounded_operator(void **state) {
    rig *r = *state;
    fsk_image *image = rig_image(r, picture_filled(2, 2, RED));
    const fsk_rect bad = {0, NAN, 9, 9}, good = {0, 0, 9, 9};
    const fsk_paint red = fsk_paint_color(RED);
    rig_begin(r, SIDE, SIDE, BLUE);
    fsk_canvas_set_composite(r->canvas, FSK_COMPOSITE_COPY);
    fsk_canvas_fill_rect(r->canvas, bad, red);
    fsk_canvas_fill_circle(r->canvas, 5, 5, INFINITY, red);
    fsk_canvas_fill_rect(r->canvas, good, fsk_paint_color((fsk_color){NAN, 0, 0, 1}));
    fsk_canvas_stroke_rect(r->canvas, bad, NULL, red);
    fsk_canvas_stroke_line(r->canvas, 0, 0, NAN, 9, NULL, red);
    fsk_canvas_draw_image(r->canvas, image, bad);
    fsk_canvas_draw_image_part(r->canvas, image, bad, good);
    fsk_canvas_rotate(r->canvas, NAN);
    fsk_canvas_fill_rect(r->canvas, good, red);
    expect_same(rig_end(r), picture_filled(SIDE, SIDE, BLUE));
    fsk_image_destroy(image);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(each_operator_matches_cairo_on_noise_and_on_extreme_colours),
        PICTURE_TEST(each_operator_takes_each_source_under_each_clip),
        PICTURE_TEST(copying_in_a_round_clip_leaves_no_translucent_ring),
        PICTURE_TEST(an_unbounded_operator_acts_even_when_its_source_is_empty),
        PICTURE_TEST(a_draw_that_is_not_finite_erases_nothing_under_an_unbounded_operator),
        PICTURE_TEST(clearing_ignores_alpha_operator_and_shadow_and_ends_the_targets_opacity),
        PICTURE_TEST(blends_that_do_not_overlap_share_their_draws),
        PICTURE_TEST(operators_read_multisampled_and_srgb_targets),
        PICTURE_TEST(the_shadow_of_a_rounded_rectangle_is_its_gaussian_and_needs_no_layer),
        PICTURE_TEST(any_source_casts_a_shadow_that_follows_the_pixel_ratio_and_not_the_transform),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
