/* Lengths, bounds, hit tests and outlines, against arithmetic. */
#include "kit.h"

static void expect_rect(fsk_rect got, fsk_rect want, double allowed) {
    assert_near(got.x, want.x, allowed);
    assert_near(got.y, want.y, allowed);
    assert_near(got.width, want.width, allowed);
    assert_near(got.height, want.height, allowed);
}

static void expect_pose(const fsk_path *path, float length, fsk_point want, fsk_point heading) {
    fsk_point point, tangent;
    assert_true(fsk_path_get_point_at(path, length, &point, &tangent));
    expect_rect((fsk_rect){point.x, point.y, tangent.x, tangent.y}, (fsk_rect){want.x, want.y, heading.x, heading.y},
                1e-3);
}

static void lengths_are_those_of_known_curves(void **state) {
    bench *b = *state;
    assert_near(fsk_path_get_length(b->path), 0, 0);
    assert_near(fsk_path_get_length(path_of(b, "M0 0h3v4z m100 0h1")), 13, 0);
    assert_near(fsk_path_get_length(path_of(b, "M0 0Q.5 0 1 1")), sqrt(5) / 2 + asinh(2) / 4, 1e-6);
    assert_near(fsk_path_get_length(path_of(b, "M0 0Q30 0 15 0")), 25, 1e-5);                /* out to 20, and back */
    assert_near(fsk_path_get_length(path_of(b, "M0 0C1 1 0 1 1 0")), 2 * sqrt(2) - 1, 1e-6); /* a cusp */
}

static void points_at_lengths_have_their_tangents(void **state) {
    bench *b = *state;
    assert_false(fsk_path_get_point_at(b->path, 0, NULL, NULL));
    fsk_path_add_circle(b->path, 0, 0, 50);
    for (int i = 0; i < 62; i++) {
        float c = cosf((float)i / 10), s = sinf((float)i / 10);
        expect_pose(b->path, 5 * (float)i, (fsk_point){50 * c, 50 * s}, (fsk_point){-s, c});
    }
    path_of(b, "M1 1h0h3v4 M20 20c0 0 0 0 -5 0 M9 9");
    expect_pose(b->path, -1, (fsk_point){1, 1}, (fsk_point){1, 0});
    expect_pose(b->path, 3, (fsk_point){4, 1}, (fsk_point){0, 1});
    expect_pose(b->path, 7, (fsk_point){20, 20}, (fsk_point){-1, 0});
    expect_pose(b->path, 8, (fsk_point){19, 20}, (fsk_point){-1, 0});
    expect_pose(b->path, INFINITY, (fsk_point){15, 20}, (fsk_point){-1, 0});
    assert_false(fsk_path_get_point_at(b->path, NAN, NULL, NULL));
}

static void bounds_are_tight(void **state) {
    bench *b = *state;
    expect_rect(fsk_path_get_bounds(path_of(b, "M5 5"), NULL), (fsk_rect){0}, 0);
    expect_rect(fsk_path_get_bounds(path_of(b, "M99 99 M0 0C0 40 10 40 10 0"), NULL), (fsk_rect){0, 0, 10, 30}, 1e-5);
    fsk_path_add_circle(b->other, 0, 0, 10);
    fsk_matrix skew = {3, 0, 4, 2, 100, 0};
    expect_rect(fsk_path_get_bounds(b->other, &skew), (fsk_rect){50, -20, 100, 40}, 1e-3);
    expect_rect(fsk_path_get_stroke_bounds(b->other, &(fsk_stroke){4}, &skew), (fsk_rect){40, -24, 120, 48}, 0.012);
    expect_rect(fsk_path_get_stroke_bounds(b->other, &(fsk_stroke){4, .hairline = true}, &skew),
                (fsk_rect){48, -22, 104, 44}, 0.01);

    path_of(b, "M0 0L40 30 0 60"); /* half the corner has a sine of 3/5 */
    expect_rect(fsk_path_get_stroke_bounds(b->path, &(fsk_stroke){30}, NULL), (fsk_rect){-9, -12, 74, 84}, 1e-4);
    expect_rect(fsk_path_get_stroke_bounds(b->path, &(fsk_stroke){30, .miter_limit = 1.6f}, NULL),
                (fsk_rect){-9, -12, 58, 84}, 1e-4);
    expect_rect(fsk_path_get_stroke_bounds(b->path, &(fsk_stroke){30, FSK_CAP_ROUND, FSK_JOIN_ROUND}, NULL),
                (fsk_rect){-15, -15, 70, 90}, 0.009);
    expect_rect(
        fsk_path_get_stroke_bounds(path_of(b, "M0 0H30"), &(fsk_stroke){2, .dashes = (float[]){4, 40}, 2, -7}, NULL),
        (fsk_rect){7, -1, 4, 2}, 1e-5);
}

static void fills_are_hit_by_their_rule_and_on_their_border(void **state) {
    bench *b = *state;
    path_of(b, "M0 0H10V10H0 M3 3H7V7H3z");
    for (int y = -1; y <= 11; y++) {
        for (int x = -1; x <= 11; x++) {
            int from_middle = fski_max(abs(x - 5), abs(y - 5));
            fsk_point p = {(float)x, (float)y};
            assert_int_equal(fsk_path_contains(b->path, FSK_FILL_NONZERO, NULL, p), from_middle <= 5);
            assert_int_equal(fsk_path_contains(b->path, FSK_FILL_EVEN_ODD, NULL, p),
                             from_middle <= 5 && from_middle >= 2);
        }
    }
    assert_false(fsk_path_contains(b->path, FSK_FILL_NONZERO, NULL, (fsk_point){NAN, 5}));
}

static void curves_are_hit_to_a_hair_without_allocating(void **state) {
    bench *b = *state;
    fsk_path_add_circle(b->path, 0, 0, 10);
    fsk_matrix matrix = {2, 0, 1, -3, 5, 5};
    fsk_stroke stroke = {4, .dashes = (float[]){5 * FSK_PI}, 1}; /* the first and third quarters */
    long allocations = b->host.allocations;
    for (int i = 0; i < 3000; i++) {
        float angle = random_in(b, 0, 2 * FSK_PI), radius = (float)(8 + i % 3 * 2) + (i % 2 ? 5e-4f : -5e-4f);
        fsk_point p = fsk_matrix_apply(matrix, (fsk_point){radius * cosf(angle), radius * sinf(angle)});
        assert_int_equal(fsk_path_contains(b->path, FSK_FILL_NONZERO, &matrix, p), radius < 10);
        if (fabsf(sinf(2 * angle)) < 1e-3f) continue;
        assert_int_equal(fsk_path_stroke_contains(b->path, &stroke, &matrix, p),
                         radius > 8 && radius < 12 && sinf(2 * angle) > 0);
    }
    assert_int_equal(b->host.allocations, allocations);
}

static void a_hit_test_ends_when_a_vast_curve_uses_up_the_dashes(void **state) {
    fsk_stroke stroke = {2, .dashes = (float[]){30, 10}, 2};
    fsk_path *path = path_of(*state, "M0 0C1e38 0 2e38 0 3e38 0");
    assert_true(fsk_path_stroke_contains(path, &stroke, NULL, (fsk_point){5, 0}));
}

static void an_outline_is_refused_with_its_cause(void **state) {
    bench *b = *state;
    path_of(b, "M0 0H1000");
    assert_int_equal(fsk_path_add_stroke(b->other, b->path, &(fsk_stroke){.dashes = (float[]){1e-6f}, 1}, NULL, 0),
                     FSK_ERROR_LIMIT);
    assert_error_mentions(&b->host, "over 262144 dashes");
    assert_int_equal(fsk_path_add_stroke(b->other, b->path, &(fsk_stroke){.dash_count = 2}, NULL, 0),
                     FSK_ERROR_INVALID_ARGUMENT);
    assert_error_mentions(&b->host, "`dashes` is NULL");
    assert_int_equal(fsk_path_add_stroke(b->other, b->path, NULL, NULL, NAN), FSK_ERROR_INVALID_ARGUMENT);
    assert_error_mentions(&b->host, "`tolerance`");
    for (int i = 0; i < 10000; i++) fsk_path_line_to(b->path, (float)(i % 2), 0);
    assert_int_equal(fsk_path_add_stroke(b->other, b->path, &(fsk_stroke){1e9f, .join = FSK_JOIN_ROUND}, NULL, 1),
                     FSK_ERROR_LIMIT);
    assert_error_mentions(&b->host, "raise the tolerance");
    assert_false(fsk_path_next(b->other, &(fsk_path_step){0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GEOMETRY_TEST(lengths_are_those_of_known_curves),
        GEOMETRY_TEST(points_at_lengths_have_their_tangents),
        GEOMETRY_TEST(bounds_are_tight),
        GEOMETRY_TEST(fills_are_hit_by_their_rule_and_on_their_border),
        GEOMETRY_TEST(curves_are_hit_to_a_hair_without_allocating),
        GEOMETRY_TEST(a_hit_test_ends_when_a_vast_curve_uses_up_the_dashes),
        GEOMETRY_TEST(an_outline_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
