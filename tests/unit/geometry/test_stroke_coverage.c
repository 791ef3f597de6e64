/* Strokes as coverage: against the distance to the path, against their own outline, and at the extremes. */
#include "kit.h"

static const fsk_matrix IDENTITY = {.a = 1, .d = 1};
static const fski_box BOX = {0, 0, 64, 48};

static uint8_t *fill_pixels(bench *b, const fsk_path *path) {
    return produce_pixels(b, fski_region_producer(&(fski_region){path, &IDENTITY}), BOX);
}

static void expect_fill(bench *b, fsk_stroke stroke, const char *line, const char *shape) {
    path_of(b, line);
    uint8_t *got = stroke_pixels(b, &stroke, IDENTITY, BOX);
    expect_pixels(got, fill_pixels(b, path_of(b, shape)), BOX, 2, 0.1);
}

static void caps_and_joins_have_their_shapes(void **state) {
    bench *b = *state;
    expect_fill(b, (fsk_stroke){0}, "M10 10H30", "M10 9.5H30v1H10z");
    expect_fill(b, (fsk_stroke){6, FSK_CAP_SQUARE}, "M10 10H30", "M7 7H33V13H7z");
    expect_fill(b, (fsk_stroke){6}, "M10 10H30V30", "M10 7H33V30H27V13H10z");
    expect_fill(b, (fsk_stroke){6, .miter_limit = 1.4f}, "M10 10H30V30", "M10 7H30l3 3V30H27V13H10z");
    expect_fill(b, (fsk_stroke){6}, "M10 10H30V30H10z", "M7 7H33V33H7z M13 13V27H27V13z");
    expect_fill(b, (fsk_stroke){20}, "M30 20h2v2h-2z", "M20 10H42V32H20z");
    expect_fill(b, (fsk_stroke){6}, "M10 10H30H20", "M10 7H30V13H10z");
}

static void contours_of_no_length_are_their_caps(void **state) {
    bench *b = *state;
    const char *dots = "M10 10z M20 10h0 M30 10c0 0 0 0 0 0 M40 10";
    expect_fill(b, (fsk_stroke){4, FSK_CAP_SQUARE}, dots, "M8 8h4v4h-4z M18 8h4v4h-4z M28 8h4v4h-4z");
    expect_fill(b, (fsk_stroke){4}, dots, "");
    expect_fill(b, (fsk_stroke){4, FSK_CAP_SQUARE, .dashes = (float[]){0, 10}, 2}, "M10 10H30",
                "M8 8h4v4h-4z M18 8h4v4h-4z M28 8h4v4h-4z");
}

static void dashes_follow_their_pattern_and_join_across_the_start(void **state) {
    bench *b = *state;
    expect_fill(b, (fsk_stroke){2, .dashes = (float[]){5}, 1, -2}, "M0 9H20", "M2 8h5v2h-5z M12 8h5v2h-5z");
    expect_fill(b, (fsk_stroke){2, .dashes = (float[]){5, -1}, 2}, "M0 9H20", "M0 8h20v2H0z");
    expect_fill(b, (fsk_stroke){4, .dashes = (float[]){10, 70}, 2, 5}, "M10 10H30V30H10z", "M8 8H15v4H12V15H8z");
    expect_fill(b, (fsk_stroke){4, .dashes = (float[]){10, 90}, 2}, "M10 10H30V30H10z", "M10 8H20v4H10z");
    expect_fill(b, (fsk_stroke){4, .dashes = (float[]){20, 20}, 2}, "M10 10H30V30H10z",
                "M10 8H30v4H10z M10 28H30v4H10z");
    expect_fill(b, (fsk_stroke){2, .dashes = (float[]){30, 10}, 2}, "M-1e7 9H1e7", "M0 8h30v2H0z M40 8h30v2H40z");
}

static void dashes_keep_their_place_whatever_part_is_in_view(void **state) {
    bench *b = *state;
    fsk_stroke stroke = {3, FSK_CAP_BUTT, FSK_JOIN_ROUND, .dashes = (float[]){7, 4}, 2};
    path_of(b, "M-900 300C900 700 -700 -600 0 10S50 60 70 0");
    assert_int_equal(fsk_path_add_stroke(b->other, b->path, &stroke, NULL, 0), FSK_OK);
    expect_pixels(stroke_pixels(b, &stroke, IDENTITY, BOX), fill_pixels(b, b->other), BOX, 24, 0.5);
}

static void extreme_strokes_are_right_where_they_are_seen(void **state) {
    bench *b = *state;
    expect_fill(b, (fsk_stroke){4}, "M-1e30 10H1e30", "M0 8H64v4H0z");
    expect_fill(b, (fsk_stroke){4 * sqrtf(2)}, "M-1e30 -1e30L1e30 1e30", "M-4 0L60 64H68L4 0z");
    expect_fill(b, (fsk_stroke){1e30f, FSK_CAP_ROUND}, "M0 0C1e30 0 0 1e30 -1e30 5", "M0 0H64V64H0z");
    fsk_stroke dashed = {2, .dashes = (float[]){30, 10}, 2};
    expect_fill(b, dashed, "M0 9C1e9 9 2e9 9 3e9 9", "M0 8h30v2H0z M40 8h30v2H40z");
    expect_fill(b, dashed, "M0 -99C3e38 -99 -3e38 -99 1e30 -99 M-3e38 -9C0 -9 0 -9 3e38 -9", "");
    expect_fill(b, (fsk_stroke){NAN}, "M0 9H20", "");
    expect_fill(b, (fsk_stroke){2, .dashes = (float[]){5, INFINITY}, 2}, "M0 9H20", "");
    expect_fill(b, (fsk_stroke){2, .dashes = (float[]){1e-6f, 3e-6f}, 2}, "M-1e9 10H1e9",
                "M0 9H64v.25H0z M0 10H64v.25H0z");
}

static void a_million_points_make_a_solid_band(void **state) {
    bench *b = *state;
    for (int i = 0; i < 1000000; i++) fsk_path_line_to(b->path, (float)i * 1e-4f - 18, i % 2 ? 20 : 23);
    uint8_t *got = stroke_pixels(b, &(fsk_stroke){8, .join = FSK_JOIN_ROUND}, IDENTITY, BOX);
    expect_pixels(got, fill_pixels(b, path_of(b, "M0 16H64V27H0z")), BOX, 1, 1);
}

static void a_hairline_ignores_the_matrix(void **state) {
    bench *b = *state;
    path_of(b, "M1 100H3V300");
    uint8_t *got = stroke_pixels(b, &(fsk_stroke){.hairline = true}, (fsk_matrix){10, 0, 0, 0.1f, 0.5f, 0.5f}, BOX);
    expect_pixels(got, fill_pixels(b, path_of(b, "M10.5 10H31V30.5h-1V11H10.5z")), BOX, 1, 1);
}

/* With round caps and joins, a stroke is all that lies within its radius of the path. */
static void wide_strokes_of_tight_curves_cover_what_is_near_them(void **state) {
    bench *b = *state;
    static const char *const curves[] = {"M20 30C44 10 20 10 44 30", "M20 24C60 24 5 24 40 24",
                                         "M30 20a2 2 0 1 0 .1 0",    "M20 30C50 10 14 10 44 30",
                                         "M20 30C43 10 21 10 44 30", "M25 25Q50 22 25 24"};
    for (size_t i = 0; i < 40; i++) {
        float v[8], radius = random_in(b, 1, 12);
        for (int k = 0; k < 8; k++) v[k] = random_in(b, 14, 34);
        path_of(b, i < COUNT(curves) ? curves[i] : "");
        if (i >= COUNT(curves)) {
            fsk_path_move_to(b->path, v[0], v[1]);
            fsk_path_cubic_to(b->path, v[2], v[3], v[4], v[5], v[6], v[7]);
        }
        fsk_path_reset(b->other);
        float length = fsk_path_get_length(b->path);
        for (int k = 0; k <= 200; k++) {
            fsk_point p;
            assert_true(fsk_path_get_point_at(b->path, length * (float)k / 200, &p, NULL));
            fsk_path_add_circle(b->other, p.x, p.y, radius);
        }
        /* Either may be flattened by 13 steps, and a cusp can fall between two discs. */
        fsk_stroke stroke = {2 * radius, FSK_CAP_ROUND, FSK_JOIN_ROUND};
        expect_pixels(stroke_pixels(b, &stroke, IDENTITY, BOX), fill_pixels(b, b->other), BOX, 40, 0.6);
    }
}

static void thin_lines_look_like_their_outline_with_every_cap_and_join(void **state) {
    bench *b = *state;
    for (int i = 0; i < 108; i++) {
        fsk_stroke stroke = {random_in(b, 0.5f, 4), (fsk_cap)(i % 3), (fsk_join)(i / 3 % 3)};
        bool dense = i / 9 % 2;
        fsk_path_reset(b->path);
        for (int k = 0; k < (dense ? 80 : 18); k++)
            fsk_path_line_to(b->path, 5 + (float)k * (dense ? 0.7f : 3), 24 + random_in(b, -4, 4) * (dense ? 1 : 4));
        if (i / 18 % 2) fsk_path_close(b->path);
        fsk_matrix matrix = i / 36 ? (fsk_matrix){0.8f, 0.6f, 0.6f, -0.8f, -8, 24} : IDENTITY;
        fsk_path_reset(b->other);
        assert_int_equal(fsk_path_add_stroke(b->other, b->path, &stroke, &matrix, 0), FSK_OK);
        /* A sample sees only its nearest segment, so where two meet a pixel can lack about one sample of its four. */
        expect_pixels(stroke_pixels(b, &stroke, matrix, BOX), fill_pixels(b, b->other), BOX, 72, 1);
        assert_true(b->tracer.field.pieces.count > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GEOMETRY_TEST(caps_and_joins_have_their_shapes),
        GEOMETRY_TEST(contours_of_no_length_are_their_caps),
        GEOMETRY_TEST(dashes_follow_their_pattern_and_join_across_the_start),
        GEOMETRY_TEST(dashes_keep_their_place_whatever_part_is_in_view),
        GEOMETRY_TEST(extreme_strokes_are_right_where_they_are_seen),
        GEOMETRY_TEST(a_million_points_make_a_solid_band),
        GEOMETRY_TEST(a_hairline_ignores_the_matrix),
        GEOMETRY_TEST(wide_strokes_of_tight_curves_cover_what_is_near_them),
        GEOMETRY_TEST(thin_lines_look_like_their_outline_with_every_cap_and_join),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
