/*
 * Geometry at the ends of the floats, as fills, strokes and clips of the canvas and the scene, and in hit tests.
 * Each shape comes with a formula for what is seen of it. No test may take over 384 MB, or a minute of CPU.
 */
#include "kit/stage.h"

#include <float.h>
#include <math.h>
#include <sys/resource.h>

enum { SIDE = 48, SAMPLES = 32, CPU_SECONDS = 60 };

/* The canvas's curves stray by 13 steps, and the formula's samples by 4. */
static const tolerance CLOSE = {.worst = 18, .mean = 0.4};

typedef struct place {
    double x, y;
} place;

/* How far inside the shape a point of the picture is. */
typedef double depth_at(place p);

static double everywhere(place p) { return p.y + 1; }
static double nowhere(place p) { return -1 - p.y; }
static double below_diagonal(place p) { return p.y - p.x; }
static double below_moved_diagonal(place p) { return p.y - p.x + 10.5; }
static double below_gentle_slope(place p) { return 0.8 * p.y - 0.6 * p.x; }
static double below_20(place p) { return p.y - 20; }
static double band_about_20(place p) { return 2 - fabs(p.y - 20); }
static double band_about_moved_diagonal(place p) { return 2 - fabs(p.y - p.x + 10.5) / sqrt(2); }
static double square(place p) { return 8 - fmax(fabs(p.x - 16), fabs(p.y - 16)); }
static double disc(place p) { return 16 - hypot(p.x - 24, p.y - 24); }
static double dot(place p) { return 4 - hypot(p.x - 24, p.y - 24); }

static picture picture_of(depth_at *depth, double tone) {
    picture want = picture_new(SIDE, SIDE);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        int32_t x = i % SIDE, y = i / SIDE, inside = 0;
        for (int row = 0; row < SAMPLES; row++)
            for (int k = 0; k < SAMPLES; k++)
                inside += depth((place){x + (k + 0.3) / SAMPLES, y + (row + 0.6) / SAMPLES}) > 0;
        pixel_at(want, x, y)[3] = (uint8_t)lround(255 * tone * inside / (SAMPLES * SAMPLES));
    }
    return want;
}

static rig *start(void **state) {
    rig *r = *state;
    struct rusage used;
    struct rlimit limit;
    assert_int_equal(getrusage(RUSAGE_SELF, &used) | getrlimit(RLIMIT_CPU, &limit), 0);
    limit.rlim_cur = (rlim_t)(used.ru_utime.tv_sec + used.ru_stime.tv_sec + CPU_SECONDS);
    assert_true(limit.rlim_cur > limit.rlim_max || setrlimit(RLIMIT_CPU, &limit) == 0);
    r->host.most_bytes = 384 << 20;
    return r;
}

typedef struct subject {
    fsk_path *path;
    fsk_matrix matrix;
    const fsk_stroke *stroke; /* NULL for a fill */
} subject;

static subject subject_of(rig *r, const char *data, fsk_matrix matrix, const fsk_stroke *stroke) {
    subject s = {NULL, matrix, stroke};
    picture_note("%s", data);
    assert_int_equal(fsk_path_create(&r->host.host, &s.path), FSK_OK);
    assert_int_equal(fsk_path_add_svg(s.path, data), FSK_OK);
    return s;
}

static void draw(rig *r, subject s) {
    fsk_canvas_set_transform(r->canvas, s.matrix);
    if (s.stroke) fsk_canvas_stroke_path(r->canvas, s.path, s.stroke, fsk_paint_color(BLACK));
    else fsk_canvas_fill_path(r->canvas, s.path, FSK_FILL_NONZERO, fsk_paint_color(BLACK));
}

static void expect_on_canvas(rig *r, subject s, picture want) {
    rig_begin(r, SIDE, SIDE, CLEAR);
    draw(r, s);
    expect_like(rig_end(r), want, CLOSE);
    if (s.stroke) return;
    rig_begin(r, SIDE, SIDE, CLEAR);
    fsk_canvas_set_transform(r->canvas, s.matrix);
    fsk_canvas_clip_path(r->canvas, s.path, 0);
    fsk_canvas_set_transform(r->canvas, fsk_matrix_identity());
    fsk_canvas_fill_rect(r->canvas, (fsk_rect){0, 0, SIDE, SIDE}, fsk_paint_color(BLACK));
    expect_like(rig_end(r), want, CLOSE);
}

static void expect_hits(subject s, fsk_scene *scene, depth_at *depth) {
    for (int i = 0; i < 16; i++) {
        fsk_point p = {(float)(i % 4 * 12) + 0.5f, (float)(i * 3) + 1.25f};
        if (fabs(depth((place){p.x, p.y})) < 0.3) continue;
        bool hit = s.stroke ? fsk_path_stroke_contains(s.path, s.stroke, &s.matrix, p)
                            : fsk_path_contains(s.path, FSK_FILL_NONZERO, &s.matrix, p);
        if (hit != (depth((place){p.x, p.y}) > 0)) fail_msg("the hit test is wrong at (%g, %g)", p.x, p.y);
        if (hit != (node_at(scene, p.x, p.y) != NULL)) fail_msg("the pick is wrong at (%g, %g)", p.x, p.y);
    }
}

static void expect_finite_measures(subject s) {
    fsk_rect r =
        s.stroke ? fsk_path_get_stroke_bounds(s.path, s.stroke, &s.matrix) : fsk_path_get_bounds(s.path, &s.matrix);
    fsk_point middle = {0, 0};
    float length = fsk_path_get_length(s.path);
    fsk_path_get_point_at(s.path, length / 2, &middle, NULL);
    const float numbers[] = {r.x, r.y, r.width, r.height, length, middle.x, middle.y};
    for (size_t i = 0; i < COUNT(numbers); i++) assert_true(isfinite(numbers[i]));
}

/* A `tone` below 1 is that of dashes, which no formula can say the hits of. It destroys the path. */
static void expect_toned(rig *r, subject s, depth_at *depth, double tone) {
    picture want = picture_of(depth, tone);
    expect_on_canvas(r, s, want);
    expect_finite_measures(s);

    fsk_scene *scene;
    assert_int_equal(fsk_scene_create(&r->host.host, &scene), FSK_OK);
    stage window = stage_open(r, SIDE, SIDE, CLEAR);
    fsk_node_desc desc = {fsk_scene_get_root(scene), fsk_shape_path(s.path), .transform = s.matrix};
    *(s.stroke ? &desc.style.stroke : &desc.style.fill) = (fsk_brush){.color = BLACK};
    if (s.stroke) desc.style.line = *s.stroke;
    fsk_node *node = add_node(scene, desc);
    expect_like(stage_show(&window, scene), want, CLOSE);
    if (tone == 1) expect_hits(s, scene, depth);
    if (!s.stroke) {
        assert_int_equal(fsk_node_set_parent(node, NULL, NULL), FSK_OK);
        add_node(scene, (fsk_node_desc){desc.parent, fsk_shape_rect((fsk_rect){0, 0, SIDE, SIDE}, 0), desc.style,
                                        .clip = node});
        expect_like(stage_show(&window, scene), want, CLOSE);
    }
    stage_close(&window);
    fsk_scene_destroy(scene);
    fsk_path_destroy(s.path);
}

static void expect_shape(rig *r, const char *data, fsk_matrix matrix, const fsk_stroke *stroke, depth_at *depth) {
    expect_toned(r, subject_of(r, data, matrix, stroke), depth, 1);
}

static const fsk_matrix STILL = {1, 0, 0, 1}, MOVED = {1, 0, 0, 1, 10.5f, 0};

static void edges_between_far_corners_are_in_place(void **state) {
    rig *r = start(state);
    expect_shape(r, "M-1e30 -1e30L1e30 1e30H-1e30z", STILL, NULL, below_diagonal);
    expect_shape(r, "M-1e30 -1e30L1e30 1e30H-1e30z", MOVED, NULL, below_moved_diagonal);
    expect_shape(r, "M1e8 1e8H-1e8V-1e8", MOVED, NULL, below_moved_diagonal);
    expect_shape(r, "M-3e38 -3e38L3e38 3e38H-3e38z", (fsk_matrix){1e9f, 0, 0, 1e9f, 10.5f}, NULL, below_moved_diagonal);
    expect_shape(r, "M-1e30 0H1e30V1e30H-1e30z", (fsk_matrix){1, 1, -1, 1, 10.5f}, NULL, below_moved_diagonal);
    expect_shape(r, "M0 20C1e20 20 1e30 1e30 0 1e30z", STILL, NULL, below_20);
    expect_shape(r, "M-1e9 -1e9C-1e8 -1e8 1e8 1e8 1e9 1e9H-1e9z", MOVED, NULL, below_moved_diagonal);
    expect_shape(r, "M-1e30 -1e30L1e30 1e30", MOVED, &(fsk_stroke){4}, band_about_moved_diagonal);
    expect_shape(r, "M-1e30 20H1e30", STILL, &(fsk_stroke){4, .hairline = true}, band_about_20);
}

static void huge_arcs_pass_where_they_should(void **state) {
    rig *r = start(state);
    /* Turned so that what is seen lies between the ends of the cubics, where they stray most. */
    subject s = subject_of(r, "", fsk_matrix_translation(24, 20), NULL);
    fsk_path_arc(s.path, 0, 1e5f, 1e5f, -FSK_PI / 2 - 0.166f, 6, false);
    expect_toned(r, s, below_20, 1);
    expect_shape(r, "M-1e9 20A1e30 1e30 0 0 1 1e9 20V1e9H-1e9z", STILL, NULL, below_20);

    rig_begin(r, SIDE, SIDE, CLEAR);
    fsk_canvas_clip_rounded_rect(r->canvas, (fsk_rect){-1e30f, 20, 2e30f, 1e30f}, 1e20f, 0);
    fsk_canvas_fill_circle(r->canvas, 0, 0, 1e30f, fsk_paint_color(BLACK));
    fsk_canvas_stroke_circle(r->canvas, 0, 0, 1e30f, NULL, fsk_paint_color(RED));
    expect_like(rig_end(r), picture_of(below_20, 1), CLOSE);
}

static void tiny_numbers_are_numbers_and_the_rest_are_left_out(void **state) {
    rig *r = start(state);
    expect_shape(r, "M8e-38 8e-38h16e-38v16e-38h-16e-38z", (fsk_matrix){1e38f, 0, 0, 1e38f}, NULL, square);
    expect_shape(r, "M8e28 8e28h16e28v16e28h-16e28z", (fsk_matrix){1e-28f, 0, 0, 1e-28f}, NULL, square);
    expect_shape(r, "M0 0C1e-44 0 0 1e-44 -1e-44 0", fsk_matrix_translation(24, 24), &(fsk_stroke){8, FSK_CAP_ROUND},
                 dot);

    subject s = subject_of(r, "M8 8H24V24", STILL, NULL);
    fsk_path_line_to(s.path, NAN, 0);
    fsk_path_cubic_to(s.path, 0, 0, INFINITY, 0, 9, 9);
    fsk_path_arc(s.path, 0, 0, INFINITY, 0, 1, false);
    fsk_path_line_to(s.path, 8, 24);
    expect_toned(r, s, square, 1);
    s = subject_of(r, "M8 8H24V24H8z", (fsk_matrix){1, 0, 0, 1, NAN}, NULL);
    expect_on_canvas(r, s, picture_of(nowhere, 1));
    fsk_path_destroy(s.path);
}

static void any_width_can_be_stroked(void **state) {
    rig *r = start(state);
    expect_shape(r, "M0 0C99 0 0 99 -99 5", STILL, &(fsk_stroke){1e30f, FSK_CAP_ROUND}, everywhere);
    expect_shape(r, "M0 0L9 9L0 9", STILL, &(fsk_stroke){FLT_MAX, FSK_CAP_SQUARE}, everywhere);
    expect_shape(r, "M-9 1000020H99", STILL, &(fsk_stroke){2e6f}, below_20);
    expect_shape(r, "M0 0C99 0 0 99 -99 5", STILL, &(fsk_stroke){1e-30f, FSK_CAP_ROUND, FSK_JOIN_ROUND}, nowhere);
}

static void a_wide_line_between_far_ends_is_in_place(void **state) {
    rig *r = start(state);
    expect_shape(r, "M-24000000 -17995000L24000000 18005000", STILL, &(fsk_stroke){8000}, below_gentle_slope);
    expect_shape(r, "M-4000 -2998.75L4000 3001.25", (fsk_matrix){8192, 0, 0, 8192}, &(fsk_stroke){2},
                 below_gentle_slope);
}

static void a_line_too_long_to_square_is_drawn(void **state) {
    rig *r = start(state);
    expect_shape(r, "M-1e20 -1e20L1e20 1e20", (fsk_matrix){1e-18f, 0, 0, 1e-18f, 10.5f}, &(fsk_stroke){4e18f},
                 band_about_moved_diagonal);
}

static void flattening_transforms_leave_what_they_should(void **state) {
    rig *r = start(state);
    const char *blob = "M-50 -50C90 0 0 90 50 50S0 0 -50 9z";
    const fsk_stroke dashed = {3, FSK_CAP_ROUND, .dashes = (float[]){3}, 1};
    expect_shape(r, blob, (fsk_matrix){1, 1, 1, 1}, NULL, nowhere);
    expect_shape(r, blob, (fsk_matrix){1, 1, 1, 1}, &dashed, nowhere);
    expect_shape(r, blob, (fsk_matrix){1, 1, 1, 1.0000001f}, NULL, nowhere);
    expect_shape(r, blob, (fsk_matrix){1, 1, 1, 1.0000001f}, &dashed, nowhere);
    expect_shape(r, "M-1 2e21H1", (fsk_matrix){1e20f, 0, 0, 1e-20f}, &(fsk_stroke){4e20f}, band_about_20);
}

static void dashes_finer_than_a_pixel_look_like_their_mean(void **state) {
    rig *r = start(state);
    const float periods[] = {4e-40f, 4e-6f, 0.1f, 0.25f};
    for (size_t i = 0; i < COUNT(periods); i++) {
        fsk_stroke stroke = {4, .dashes = (float[]){periods[i] / 4, periods[i] * 3 / 4}, 2};
        expect_toned(r, subject_of(r, "M-1e9 20H1e9", STILL, &stroke), band_about_20, 0.25);
    }
    /* Caps close the gaps, so these can be hit. */
    expect_shape(r, "M-1e9 20H1e9", STILL, &(fsk_stroke){4, FSK_CAP_SQUARE, .dashes = (float[]){1e-6f}, 1},
                 band_about_20);
}

static void a_long_pattern_out_of_view_is_not_read_for_each_line(void **state) {
    enum { LENGTHS = 1 << 19 };
    rig *r = start(state);
    float *lengths = test_memory(LENGTHS, sizeof *lengths);
    for (int i = 0; i < LENGTHS; i++) lengths[i] = 1;
    subject s = subject_of(r, "M99 99", STILL, &(fsk_stroke){.dashes = lengths, LENGTHS});
    for (int i = 0; i < LENGTHS; i++) fsk_path_line_to(s.path, -9, i % 2 ? 0 : LENGTHS - 1);
    expect_on_canvas(r, s, picture_of(nowhere, 1));
    assert_false(fsk_path_stroke_contains(s.path, s.stroke, NULL, (fsk_point){9, 9}));
    fsk_path_destroy(s.path);
}

static void a_million_points_wind_round_a_disc(void **state) {
    rig *r = start(state);
    subject s = subject_of(r, "", STILL, NULL);
    for (int i = 0; i < 1000000; i++)
        fsk_path_line_to(s.path, (float)(24 + 16 * cos(i * 0.01)), (float)(24 + 16 * sin(i * 0.01)));
    expect_toned(r, s, disc, 1);
}

static void an_outline_past_the_limit_is_refused(void **state) {
    rig *r = start(state);
    subject s = subject_of(r, "", STILL, &(fsk_stroke){1e6f, .join = FSK_JOIN_ROUND});
    for (int i = 0; i < 20000; i++) fsk_path_line_to(s.path, (float)(i % 2), 0);
    rig_begin(r, SIDE, SIDE, CLEAR);
    draw(r, s);
    assert_int_equal(fsk_canvas_end(r->canvas), FSK_ERROR_LIMIT);
    assert_error_mentions(&r->host, "FSK_MAX_OUTLINE_POINTS");
    assert_float_equal(fsk_path_get_stroke_bounds(s.path, s.stroke, NULL).width, 1e6f, 2e3f);
    fsk_path_destroy(s.path);
}

static void shadows_come_from_any_distance_and_spread_to_nothing(void **state) {
    rig *r = start(state);
    const struct {
        const char *data;
        fsk_shadow shadow;
        depth_at *seen;
    } cases[] = {
        {"M1000008 8h16v16h-16z", {BLACK, .offset = {-1e6f, 0}}, square},
        {"M8 8h16v16h-16z", {BLACK, .offset = {1e30f, -FLT_MAX}, .blur = 5}, square},
        {"M8 8h16v16h-16z", {BLACK, .blur = 1e30f}, square},
        {"M1e30 -1e9H3e30V1e9H1e30z", {BLACK, .offset = {-2e30f, 0}, .blur = 1e30f}, everywhere},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        subject s = subject_of(r, cases[i].data, STILL, NULL);
        rig_begin(r, SIDE, SIDE, CLEAR);
        fsk_canvas_set_shadow(r->canvas, cases[i].shadow);
        draw(r, s);
        expect_like(rig_end(r), picture_of(cases[i].seen, 1), CLOSE);
        fsk_path_destroy(s.path);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(edges_between_far_corners_are_in_place),
        PICTURE_TEST(huge_arcs_pass_where_they_should),
        PICTURE_TEST(tiny_numbers_are_numbers_and_the_rest_are_left_out),
        PICTURE_TEST(any_width_can_be_stroked),
        PICTURE_TEST(a_wide_line_between_far_ends_is_in_place),
        PICTURE_TEST(a_line_too_long_to_square_is_drawn),
        PICTURE_TEST(flattening_transforms_leave_what_they_should),
        PICTURE_TEST(dashes_finer_than_a_pixel_look_like_their_mean),
        PICTURE_TEST(a_long_pattern_out_of_view_is_not_read_for_each_line),
        PICTURE_TEST(a_million_points_wind_round_a_disc),
        PICTURE_TEST(an_outline_past_the_limit_is_refused),
        PICTURE_TEST(shadows_come_from_any_distance_and_spread_to_nothing),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
