/* Strokes, against Cairo's. */
#include "kit/both.h"

#include <math.h>

/* Cairo's edges can be 17 steps out, the canvas's 8 where they cross, and a curve may stray by 13 more. */
static const tolerance STRAIGHT = {.worst = 25, .mean = 0.1}, CURVED = {.worst = 38, .mean = 0.3};

static const fsk_color GLASS = {0, 0, 1, 0.5f}, GLASS_ON_WHITE = {0.5f, 0.5f, 1, 1};

/* Cairo holds the miter limit against the angle in pixels, not in the path's space, so it cannot draw these taller. */
static void begin(rig *r, int32_t width, int32_t height) {
    rig_begin(r, width, height, WHITE);
    cairo_set_tolerance(r->cairo, 0.01);
}

/* Strokes Cairo's path, whose enumerations are in the same order. */
static void cairo_stroke_as(rig *r, fsk_stroke stroke, fsk_color color) {
    double dashes[4];
    for (size_t i = 0; i < stroke.dash_count; i++) dashes[i] = stroke.dashes[i];
    cairo_set_dash(r->cairo, dashes, (int)stroke.dash_count, stroke.dash_offset);
    cairo_set_line_width(r->cairo, stroke.width);
    cairo_set_line_cap(r->cairo, (cairo_line_cap_t)stroke.cap);
    cairo_set_line_join(r->cairo, (cairo_line_join_t)stroke.join);
    cairo_set_miter_limit(r->cairo, stroke.miter_limit > 0 ? stroke.miter_limit : 10);
    set_cairo_color(r->cairo, color);
    cairo_stroke(r->cairo);
}

static void both_stroke(rig *r, fsk_stroke stroke, fsk_color color) {
    fsk_canvas_stroke_path(r->canvas, r->path, &stroke, fsk_paint_color(color));
    cairo_stroke_as(r, stroke, color);
    both_new_path(r);
}

static void expect_cairo(rig *r, tolerance allowed) {
    picture got = rig_end(r);
    expect_like(got, rig_cairo_picture(r), allowed);
}

static void a_translucent_zigzag_is_one_even_colour_inside_and_outside_a_clip(void **state) {
    rig *r = *state;
    for (int i = 0; i < 6; i++) {
        picture_note("way %d", i);
        begin(r, 200, 100);
        if (i % 2) {
            both_add_ellipse(r, 100, 50, 96, 48);
            both_clip(r, FSK_FILL_NONZERO);
        }
        for (int k = 0; k < 20; k++) (k ? both_line_to : both_move_to)(r, 5 + 10 * (float)k, k % 2 ? 30 : 70);
        both_stroke(r, (fsk_stroke){i < 4 ? 12 : 5, .join = (fsk_join)(i / 2)}, GLASS);
        picture got = rig_end(r);
        for (int k = 5; k < 15; k++) expect_area(got, (fsk_irect){4 + 10 * k, k % 2 ? 32 : 66, 2, 2}, GLASS_ON_WHITE);
        expect_like(got, rig_cairo_picture(r), CURVED);
    }
}

static void a_reversal_is_bevelled_at_the_miter_limit(void **state) {
    rig *r = *state;
    const fsk_point points[] = {{500, 300}, {300, 200}, {340, 260}, {300, 200}, {372, 195}};
    begin(r, 520, 320);
    for (size_t i = 0; i < COUNT(points); i++) (i ? both_line_to : both_move_to)(r, points[i].x, points[i].y);
    both_stroke(r, (fsk_stroke){5}, BLACK);
    picture got = rig_end(r);
    expect_area(got, (fsk_irect){341, 261, 40, 40}, WHITE);
    expect_like(got, rig_cairo_picture(r), STRAIGHT);
}

static void random_lines_match_with_every_cap_join_dash_and_matrix(void **state) {
    rig *r = *state;
    uint64_t seed = 1;
    for (int i = 0; i < 72; i++) {
        picture_note("line %d", i);
        begin(r, 128, 128);
        fsk_join join = (fsk_join)(i / 3 % 3);
        float stretch = random_between(&seed, 0.5f, 1.5f);
        both_transform(
            r, placement(64, 64, random_between(&seed, 0, 6), stretch, i % 2 && join != FSK_JOIN_MITER ? -1 : stretch));
        for (int k = 0; k < 5; k++) {
            float x = random_between(&seed, -60, 60), y = random_between(&seed, -60, 60);
            (k ? both_line_to : both_move_to)(r, x, y);
        }
        if (i / 18 % 2) both_close(r);
        const float dashes[] = {21, 13, 6};
        fsk_stroke stroke = {random_between(&seed, 1, 14), (fsk_cap)(i % 3), join, 4, dashes, i / 36 ? 3 : 0, 5};
        both_stroke(r, stroke, GLASS);
        expect_cairo(r, CURVED);
    }
}

static void shapes_have_their_borders(void **state) {
    rig *r = *state;
    fsk_paint paint = fsk_paint_color(GLASS);
    for (int i = 0; i < 6; i++) {
        picture_note("style %d", i);
        fsk_stroke stroke = {4.5f, (fsk_cap)(i % 3), .dashes = (float[]){12, 7.3f}, i < 3 ? 0 : 2};
        begin(r, 260, 130);
        fsk_canvas_stroke_rect(r->canvas, (fsk_rect){10.2f, 10, 60, 70}, &stroke, paint);
        cairo_rectangle(r->cairo, 10.2, 10, 60, 70);
        fsk_canvas_stroke_circle(r->canvas, 125, 50, 40, &stroke, paint);
        cairo_new_sub_path(r->cairo);
        cairo_arc(r->cairo, 125, 50, 40, 0, 2 * FSK_PI);
        cairo_close_path(r->cairo);
        const float lines[][4] = {{240, 100.3f, 20, 100.3f}, {20, 110, 240, 120}, {252, 10, 252, 120}};
        for (size_t k = 0; k < COUNT(lines); k++) {
            fsk_canvas_stroke_line(r->canvas, lines[k][0], lines[k][1], lines[k][2], lines[k][3], &stroke, paint);
            cairo_move_to(r->cairo, lines[k][0], lines[k][1]);
            cairo_line_to(r->cairo, lines[k][2], lines[k][3]);
        }
        cairo_stroke_as(r, stroke, GLASS);
        stroke.dash_count = 0;
        fsk_canvas_stroke_rounded_rect(r->canvas, (fsk_rect){180, 10, 60, 70}, 15, &stroke, paint);
        both_add_rounded_rect(r, (fsk_rect){180, 10, 60, 70}, 15);
        cairo_stroke_as(r, stroke, GLASS);
        expect_cairo(r, CURVED);
    }
}

/* They have a program of their own, whose quads turn with them and so cannot just be trimmed to a clip's box. */
static void single_lines_match_at_every_angle_and_width_under_every_clip(void **state) {
    rig *r = *state;
    uint64_t seed = 3;
    for (int i = 0; i < 120; i++) {
        picture_note("line %d", i);
        rig_begin_frame(r, (rig_frame){160, 128, WHITE, .exact_edges = true});
        if (i % 3 == 1) both_add_rounded_rect(r, (fsk_rect){40, 30, 70, 60}, 0);
        if (i % 3 == 2) both_add_ellipse(r, 80, 64, 70, 50);
        if (i % 3) both_clip(r, FSK_FILL_NONZERO);
        float angle =
            i % 8 ? random_between(&seed, 0, 6.3f) : random_between(&seed, -0.002f, 0.002f) + FSK_PI / 32 * (float)i;
        float reach = random_between(&seed, 40, 300), scale = random_between(&seed, 0.6f, 1.5f);
        both_transform(r, placement(random_between(&seed, 70, 90), 64, 0, scale, i % 2 ? scale : -scale));
        both_move_to(r, -reach * cosf(angle), -reach * sinf(angle));
        both_line_to(r, 30 * cosf(angle), 30 * sinf(angle));
        both_stroke(r, (fsk_stroke){random_between(&seed, 0.1f, 4), i % 5 ? FSK_CAP_BUTT : FSK_CAP_SQUARE}, BLACK);
        /* Sides are exact. A pixel on a corner takes the product of two sides' shares, which can be an eighth out. */
        expect_cairo(r, (tolerance){.worst = 32, .mean = 0.02});
    }
}

static void dense_chart_lines_match_with_every_join(void **state) {
    rig *r = *state;
    uint64_t seed = 2;
    begin(r, 400, 180);
    for (int i = 0; i < 3; i++) {
        float value = 0;
        for (int k = 0; k < 500; k++) {
            value = 0.9f * value + random_between(&seed, -4, 4);
            (k ? both_line_to : both_move_to)(r, 10 + 0.76f * (float)k, 30 + 60 * (float)i + value);
        }
        both_stroke(r, (fsk_stroke){1.5f, (fsk_cap)i, (fsk_join)i}, GLASS);
    }
    /* Where two segments meet within a sample, up to half of it is missed; and the paint is half clear. */
    expect_cairo(r, (tolerance){.worst = 64, .mean = 0.3});
}

static void a_bad_descriptor_fails_the_frame(void **state) {
    rig *r = *state;
    const fsk_stroke strokes[] = {{.cap = (fsk_cap)3}, {.join = (fsk_join)3}, {.dash_count = 1}};
    const char *causes[] = {"fsk_canvas_stroke_line: the stroke's `cap`", "`join`", "`dashes` is NULL"};
    for (size_t i = 0; i < COUNT(strokes); i++) {
        begin(r, 16, 16);
        fsk_canvas_stroke_line(r->canvas, 0, 8, 16, 8, &strokes[i], fsk_paint_color(RED));
        assert_int_equal(fsk_canvas_end(r->canvas), FSK_ERROR_INVALID_ARGUMENT);
        assert_error_mentions(&r->host, causes[i]);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(a_translucent_zigzag_is_one_even_colour_inside_and_outside_a_clip),
        PICTURE_TEST(a_reversal_is_bevelled_at_the_miter_limit),
        PICTURE_TEST(random_lines_match_with_every_cap_join_dash_and_matrix),
        PICTURE_TEST(shapes_have_their_borders),
        PICTURE_TEST(single_lines_match_at_every_angle_and_width_under_every_clip),
        PICTURE_TEST(dense_chart_lines_match_with_every_join),
        PICTURE_TEST(a_bad_descriptor_fails_the_frame),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
