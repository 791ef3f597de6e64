/* The rasterizer and the product of coverages, against a model that is exact along each of 256 lines in a row. */
#include "kit.h"

enum { LINES = 256, MAX_CROSSINGS = 256 };

/* A contested pixel is 16 rows of 16 samples, and each edge in it can be half a row out. */
enum { SAMPLED = 24 };

static const fsk_matrix IDENTITY = {.a = 1, .d = 1};

typedef struct crossing {
    double x;
    int winding;
} crossing;

static int by_x(const void *a, const void *b) {
    double first = ((const crossing *)a)->x, second = ((const crossing *)b)->x;
    return (first > second) - (first < second);
}

static void add_line(const fsk_path *path, fsk_fill_rule rule, double y, fski_box box, double *steps) {
    crossing crossings[MAX_CROSSINGS];
    size_t count = 0;
    for (fsk_path_step s = {0}; fsk_path_next(path, &s);) {
        if (s.verb == FSK_VERB_MOVE || (s.from.y < y) == (s.to.y < y)) continue;
        assert_true(count < MAX_CROSSINGS);
        double x = s.from.x + (y - s.from.y) / ((double)s.to.y - s.from.y) * ((double)s.to.x - s.from.x);
        crossings[count++] = (crossing){fmin(fmax(x, box.x0), box.x1) - box.x0, s.to.y > s.from.y ? 1 : -1};
    }
    qsort(crossings, count, sizeof *crossings, by_x);
    int winding = 0, mask = rule == FSK_FILL_EVEN_ODD ? 1 : -1;
    for (size_t i = 0; i < count; i++) {
        int change = -((winding & mask) != 0), column = (int)crossings[i].x;
        winding += crossings[i].winding;
        change += (winding & mask) != 0;
        steps[column] += change * (column + 1 - crossings[i].x);
        steps[column + 1] += change * (crossings[i].x - column);
    }
}

static uint8_t *model(const fsk_path *path, fsk_fill_rule rule, fski_box box) {
    uint8_t *pixels = test_malloc((size_t)fski_box_area(box)), *out = pixels;
    for (int32_t y = box.y0; y < box.y1; y++) {
        double *steps = test_calloc((size_t)(box.x1 - box.x0) + 2, sizeof *steps), sum = 0;
        for (int i = 0; i < LINES; i++) add_line(path, rule, y + (i + 0.5) / LINES, box, steps);
        for (int32_t x = 0; x < box.x1 - box.x0; x++) *out++ = (uint8_t)lround((sum += steps[x]) * 255 / LINES);
        test_free(steps);
    }
    return pixels;
}

static fski_coverage trace(bench *b, const fsk_path *path, fsk_fill_rule rule, fski_box box, fski_coverage_use use) {
    fski_coverage coverage;
    assert_true(fski_trace(&b->tracer, (fski_region){path, &IDENTITY, rule}, box, use, &b->store, &coverage));
    return coverage;
}

static void expect_model(bench *b, fski_box box, int worst, double mean) {
    for (int i = 0; i < 2; i++) {
        fsk_fill_rule rule = i ? FSK_FILL_EVEN_ODD : FSK_FILL_NONZERO;
        b->store.runs.count = b->store.bytes.count = 0;
        fski_coverage_use use = random_in(b, 0, 1) < 0.5f ? FSKI_COVERAGE_FOR_CLIP : FSKI_COVERAGE_FOR_FILL;
        fski_coverage coverage = trace(b, b->path, rule, box, use);
        expect_pixels(pixels_of(&b->store, &coverage, box), model(b->path, rule, box), box, worst, mean);
    }
}

/* Its corners lie on a grid, if that is not 0, so that edges coincide with each other and with pixels' borders. */
static void add_polygon(bench *b, fsk_path *path, int corners, fski_box within, float grid) {
    for (int i = 0; i < corners; i++) {
        float x = random_in(b, (float)within.x0, (float)within.x1),
              y = random_in(b, (float)within.y0, (float)within.y1);
        if (grid > 0) {
            x = grid * roundf(x / grid);
            y = grid * roundf(y / grid);
        }
        (i ? fsk_path_line_to : fsk_path_move_to)(path, x, y);
    }
    fsk_path_close(path);
}

static void triangles_are_exact_however_the_box_cuts_them(void **state) {
    bench *b = *state;
    for (int i = 0; i < 400; i++) {
        fsk_path_reset(b->path);
        add_polygon(b, b->path, 3, (fski_box){-30, -30, 70, 70}, i % 2 ? 0 : 0.5f);
        expect_model(b, (fski_box){-i % 7, i % 19, 40, 45}, 2, 0.6);
    }
}

static void slivers_keep_their_area(void **state) {
    bench *b = *state;
    for (int i = 0; i < 60; i++) {
        float x = random_in(b, 0, 3000), y = random_in(b, 0, 3), thickness = random_in(b, 0.01f, 0.9f);
        fsk_path_reset(b->path);
        fsk_path_move_to(b->path, i % 2 ? 0 : 3000, 1.3f);
        fsk_path_line_to(b->path, x, y);
        fsk_path_line_to(b->path, x, y + thickness);
        fsk_path_close(b->path);
        expect_model(b, (fski_box){0, 0, 3000, 4}, 2, 0.6);
    }
}

static void self_crossing_polygons_follow_both_rules(void **state) {
    bench *b = *state;
    for (int i = 0; i < 200; i++) {
        int32_t size = i % 4 ? 48 : 6;
        fsk_path_reset(b->path);
        for (int k = 0; k <= i % 3; k++) add_polygon(b, b->path, 4 + i % 5, (fski_box){-3, -3, size + 3, size + 3}, 0);
        expect_model(b, (fski_box){0, 0, size, size}, SAMPLED, size > 6 ? 0.6 : 3);
    }
}

static void shared_and_coincident_edges_leave_no_seam(void **state) {
    bench *b = *state;
    for (int i = 0; i < 200; i++) {
        fsk_path_reset(b->path);
        for (int k = 0; k < 4; k++) add_polygon(b, b->path, 3 + i % 3, (fski_box){0, 0, 36, 36}, i % 2 ? 12 : 11.3f);
        expect_model(b, (fski_box){i % 5, 0, 34, 40}, SAMPLED, 1);
    }
}

static void wide_and_tall_polygons_cross_many_slabs(void **state) {
    bench *b = *state;
    for (int i = 0; i < 6; i++) {
        fski_box box = i % 2 ? (fski_box){-7, 5, 2500, 120} : (fski_box){3, -9, 200, 700};
        fsk_path_reset(b->path);
        add_polygon(b, b->path, 11, fski_box_grown(box, 50, 50), 0);
        expect_model(b, box, SAMPLED, 0.1);
    }
}

/* Enough copies that a pixel's counts take many planes, and that a slab cannot keep its cells. */
static void a_contour_given_many_times_covers_what_it_does_once(void **state) {
    bench *b = *state;
    fski_box box = {0, 0, 90, 90};
    const int copies[] = {2, 7, 8, 256, 257, 1001};
    for (size_t i = 0; i < COUNT(copies); i++) {
        fsk_path_reset(b->other);
        fsk_path_reset(b->path);
        add_polygon(b, b->other, 5, fski_box_grown(box, 9, 9), 0);
        for (int k = 0; k < copies[i]; k++) fsk_path_add_path(b->path, b->other, NULL);
        fsk_fill_rule rule = copies[i] % 2 ? FSK_FILL_EVEN_ODD : FSK_FILL_NONZERO;
        fski_coverage coverage = trace(b, b->path, rule, box, FSKI_COVERAGE_FOR_FILL);
        expect_pixels(pixels_of(&b->store, &coverage, box), model(b->other, rule, box), box, SAMPLED, 0.6);
    }
}

static void stretches_out_of_view_change_nothing_in_it(void **state) {
    bench *b = *state;
    for (int i = 0; i < 3000; i++) {
        float angle = (float)i * 0.00419f, radius = 300 + 30 * sinf(angle * 20.5f);
        fsk_path_line_to(b->path, radius * cosf(angle), radius * sinf(angle));
    }
    fsk_path_close(b->path);
    for (int i = 0; i < 4; i++) {
        expect_model(b, fski_box_offset((fski_box){-40, -8, 40, 8}, (i - 1) * 290, 3), SAMPLED, 0.6);
        assert_in_range(b->tracer.polygon.points.count, 0, 1000);
    }
}

static void vast_shapes_are_right_where_they_are_seen(void **state) {
    bench *b = *state;
    fski_box box = {0, 0, 40, 40};
    fski_coverage coverage = trace(b, path_of(b, "M-1e30 -1e30 L1e30 1e30 H-1e30z"), 0, box, 0);
    expect_pixels(pixels_of(&b->store, &coverage, box), model(path_of(b, "M0 0 L50 50 H0z"), 0, box), box, 1, 1);
    coverage = trace(b, path_of(b, "M0 20.5 C1e20 20.5 1e30 1e30 0 1e30z"), 0, box, 0);
    expect_pixels(pixels_of(&b->store, &coverage, box), model(path_of(b, "M0 20.5 H50 V50 H0z"), 0, box), box, 1, 1);
}

static void a_product_is_the_product_of_its_pixels(void **state) {
    bench *b = *state;
    for (int i = 0; i < 128; i++) {
        fski_box box = i & 16 ? (fski_box){3, 5, 60, 50} : (fski_box){-20, 7, 300, 100};
        fski_coverage coverages[2], product;
        fski_coverage_operand operands[2];
        uint8_t *want = memset(test_malloc((size_t)fski_box_area(box)), 255, (size_t)fski_box_area(box));
        b->store.runs.count = b->store.bytes.count = 0;
        for (int k = 0; k < 2; k++) {
            fsk_path_reset(b->path);
            add_polygon(b, b->path, 5, fski_box_grown(box, 40, 40), 0);
            coverages[k] = trace(b, b->path, FSK_FILL_NONZERO, box, FSKI_COVERAGE_FOR_CLIP);
            operands[k] = (fski_coverage_operand){&b->store, &coverages[k], i >> k & 1, i >> k & 4};
            uint8_t *pixels = pixels_of(&b->store, &coverages[k], box);
            for (int64_t p = 0; p < fski_box_area(box); p++) {
                int value = operands[k].hard ? pixels[p] / 128 * 255 : pixels[p];
                want[p] = (uint8_t)lround(want[p] * (operands[k].inverse ? 255 - value : value) / 255.0);
            }
            test_free(pixels);
        }
        assert_true(fski_coverage_multiply(b->tracer.kernels, &b->store, operands[0], operands[1], box, &product));
        expect_pixels(pixels_of(&b->store, &product, box), want, box, 0, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GEOMETRY_TEST(triangles_are_exact_however_the_box_cuts_them),
        GEOMETRY_TEST(slivers_keep_their_area),
        GEOMETRY_TEST(self_crossing_polygons_follow_both_rules),
        GEOMETRY_TEST(shared_and_coincident_edges_leave_no_seam),
        GEOMETRY_TEST(wide_and_tall_polygons_cross_many_slabs),
        GEOMETRY_TEST(a_contour_given_many_times_covers_what_it_does_once),
        GEOMETRY_TEST(stretches_out_of_view_change_nothing_in_it),
        GEOMETRY_TEST(vast_shapes_are_right_where_they_are_seen),
        GEOMETRY_TEST(a_product_is_the_product_of_its_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
