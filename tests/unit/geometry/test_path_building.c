/* Building paths: arcs, SVG path data, and adding one path to another. */
#include "kit.h"

#include <locale.h>

/* The path in absolute M, L, C and Z commands. */
static void expect_path(const fsk_path *path, const char *want) {
    char text[512] = "";
    int used = 0;
    for (fsk_path_step s = {0}; fsk_path_next(path, &s);) {
        fsk_point points[] = {s.controls[0], s.controls[1], s.to};
        used += snprintf(text + used, sizeof text - (size_t)used, "%c", "MLCZ"[s.verb]);
        for (int i = s.verb == FSK_VERB_CUBIC ? 0 : 2; i < 3 && s.verb != FSK_VERB_CLOSE; i++)
            used += snprintf(text + used, sizeof text - (size_t)used, "%g,%g%s", points[i].x, points[i].y,
                             i < 2 ? " " : "");
    }
    assert_string_equal(text, want);
}

/* After `lead`, the path is this arc of a circle, and no more. */
static void expect_arc(const fsk_path *path, float lead, fsk_point center, float radius, float start, float sweep) {
    float length = radius * fabsf(sweep);
    assert_near(fsk_path_get_length(path), lead + length, 1e-3);
    for (int i = 0; i <= 16; i++) {
        fsk_point p;
        assert_true(fsk_path_get_point_at(path, lead + length * (float)i / 16, &p, NULL));
        assert_near(p.x, center.x + radius * cosf(start + sweep * (float)i / 16), 1e-3);
        assert_near(p.y, center.y + radius * sinf(start + sweep * (float)i / 16), 1e-3);
    }
}

static void arcs_sweep_as_in_canvas_2d(void **state) {
    bench *b = *state;
    const float turn = 2 * FSK_PI;
    const struct {
        float start, end;
        bool counterclockwise;
        float sweep;
    } arcs[] = {{1, 2, false, 1},      {1, 2, true, 1 - turn},      {2, 1, false, turn - 1}, {2, 1, true, -1},
                {1, 1, false, 0},      {0, turn, false, turn},      {0, turn, true, -turn},  {1, 20, false, turn},
                {1, -20, true, -turn}, {0, -7, false, 2 * turn - 7}};
    for (size_t i = 0; i < COUNT(arcs); i++) {
        fsk_path_reset(b->path);
        fsk_path_arc(b->path, 5, 7, 20, arcs[i].start, arcs[i].end, arcs[i].counterclockwise);
        expect_arc(b->path, 0, (fsk_point){5, 7}, 20, arcs[i].start, arcs[i].sweep);
    }
}

static void arc_to_touches_both_lines(void **state) {
    bench *b = *state;
    for (int i = -5; i <= 5; i += 2) {
        float turn = (float)i / 2, side = i > 0 ? 1 : -1, lead = 100 - 10 * tanf(fabsf(turn) / 2);
        fsk_path_arc_to(path_of(b, "M0 0"), 100, 0, 100 + 50 * cosf(turn), 50 * sinf(turn), 10);
        expect_arc(b->path, lead, (fsk_point){lead, 10 * side}, 10, -side * FSK_PI / 2, turn);
    }
    fsk_path_arc_to(path_of(b, "M0 0"), 5, 0, 2, 0, 3);
    fsk_path_arc_to(b->path, 9, 0, 9, 9, 0);
    fsk_path_arc_to(b->path, 20, 0, 9, 9, -1);
    expect_path(b->path, "M0,0L5,0L9,0");
}

static void svg_arcs_choose_by_their_flags(void **state) {
    bench *b = *state;
    const float quarter = FSK_PI / 2;
    expect_arc(path_of(b, "M10 0A10 10 0 0 1 0 10"), 0, (fsk_point){0, 0}, 10, 0, quarter);
    expect_arc(path_of(b, "M10 0a10 10 0 10-10 10"), 0, (fsk_point){0, 0}, 10, 0, -3 * quarter);
    expect_arc(path_of(b, "M10 0A-10 10 30 0,0 0 10"), 0, (fsk_point){10, 10}, 10, -quarter, -quarter);
    expect_arc(path_of(b, "M10 0A10 10 0 110 10"), 0, (fsk_point){10, 10}, 10, -quarter, 3 * quarter);
    expect_arc(path_of(b, "M10 0A1 1 0 0 1 -10 0"), 0, (fsk_point){0, 0}, 10, 0, 2 * quarter);
    assert_near(fsk_path_get_bounds(path_of(b, "M10 0A30 10 90 0 1 -10 0"), NULL).height, 30, 1e-3);
    expect_path(path_of(b, "M1 1A0 5 0 0 0 4 4 A5 5 0 0 0 4 4"), "M1,1L4,4");
}

static void svg_data_follows_the_grammar(void **state) {
    bench *b = *state;
    static const char *const cases[][2] = {
        {" \r\n", ""},
        {"\xEF\xBB\xBFM1,2\r\n\tL3\f4", "M1,2L3,4"},
        {"M1 2 3 4,5 6m1 1 1 1", "M1,2L3,4L5,6M6,7L7,8"},
        {"m1 2H5 6h1V7v1 1l1 1", "M1,2L5,2L6,2L7,2L7,7L7,8L7,9L8,10"},
        {"M.5.5-1-.25+1e1 1E-1 2. 1.e+2", "M0.5,0.5L-1,-0.25L10,0.1L2,100"},
        {"M0.000000000000000000000000125e25 1000000000000000000000e-21", "M1.25,1"},
        {"M1 1h2zl1 1Zm1 1z", "M1,1L3,1ZM1,1L2,2ZM2,2Z"},
        {"M0 0C1 2 3 4 5 5s1 1 2 0S9 9 8 8", "M0,0C1,2 3,4 5,5C7,6 6,6 7,5C8,4 9,9 8,8"},
        {"M1 1c1 1 2 2 3 3L0 0S1 2 3 4", "M1,1C2,2 3,3 4,4L0,0C0,0 1,2 3,4"},
        {"M0 0Q3 3 6 0t6 0T18 0", "M0,0C2,2 4,2 6,0C8,-2 10,-2 12,0C14,2 16,2 18,0"},
        {"M3 3q3 3 6 0s1 1 3 0T15 3", "M3,3C5,5 7,5 9,3C9,3 10,4 12,3C12,3 13,3 15,3"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) expect_path(path_of(b, cases[i][0]), cases[i][1]);
}

static void bad_svg_data_names_its_place_and_keeps_what_came_before(void **state) {
    bench *b = *state;
    static const char *const cases[][3] = {
        {"L1 1", "character 1: expected 'M' or 'm' to start the path, found 'L'", ""},
        {"M1 1L2 2X", "character 9: expected a command, found 'X'", "M1,1L2,2"},
        {"M1 1z5", "character 6: expected a command, found '5'", "M1,1Z"},
        {"M1 1l2", "character 7: expected a number as argument 2 of 'l', found the end", "M1,1"},
        {"M1,,1", "character 4: expected a number as argument 2 of 'M', found ','", ""},
        {"M1 1e", "character 5: expected a command, found 'e'", "M1,1"},
        {"M1 1A1 1 0 2 0 3 3", "character 12: expected 0 or 1 as argument 4 of 'A', found '2'", "M1,1"},
        {"M1 1e39", "character 4: expected a number that a float can hold", ""},
        {"M1 \xE2\x88\x92", "found byte 0xE2", ""},
        {"M inf 0", "found 'i'", ""},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(fsk_path_add_svg(path_of(b, ""), cases[i][0]), FSK_ERROR_BAD_DATA);
        assert_error_mentions(&b->host, cases[i][1]);
        expect_path(b->path, cases[i][2]);
    }
    assert_int_equal(fsk_path_add_svg(b->path, NULL), FSK_ERROR_INVALID_ARGUMENT);
    assert_error_mentions(&b->host, "`data` is NULL");
    b->host.failing_allocation = b->host.allocations + 1;
    assert_int_equal(fsk_path_add_svg(b->other, "M0 0"), FSK_ERROR_OUT_OF_MEMORY);
    assert_error_mentions(&b->host, "out of memory");
}

static void svg_data_ignores_a_comma_decimal_locale(void **state) {
    setenv("LOCPATH", LOCALES, 1);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    assert_string_equal(localeconv()->decimal_point, ",");
    fsk_path *path = path_of(*state, "M1.5,2.25 3,4");
    setlocale(LC_NUMERIC, "C");
    expect_path(path, "M1.5,2.25L3,4");
}

static void a_path_can_be_added_to_itself_transformed(void **state) {
    fsk_path *path = path_of(*state, "M1 1L2 1C2 2 3 3 4 4z");
    fsk_path_line_to(path, NAN, 0);
    fsk_path_add_path(path, path, &(fsk_matrix){.a = INFINITY});
    fsk_path_add_path(path, path, &(fsk_matrix){0, 1, 2, 0, 10, 0});
    expect_path(path, "M1,1L2,1C2,2 3,3 4,4ZM12,1L12,2C14,2 16,3 18,4Z");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GEOMETRY_TEST(arcs_sweep_as_in_canvas_2d),
        GEOMETRY_TEST(arc_to_touches_both_lines),
        GEOMETRY_TEST(svg_arcs_choose_by_their_flags),
        GEOMETRY_TEST(svg_data_follows_the_grammar),
        GEOMETRY_TEST(bad_svg_data_names_its_place_and_keeps_what_came_before),
        GEOMETRY_TEST(svg_data_ignores_a_comma_decimal_locale),
        GEOMETRY_TEST(a_path_can_be_added_to_itself_transformed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
