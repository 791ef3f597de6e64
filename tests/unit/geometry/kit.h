/* What the geometry tests share: a path and a tracer on a checked host, and coverage as plain pixels. */
#ifndef FRISKET_TESTS_GEOMETRY_KIT_H
#define FRISKET_TESTS_GEOMETRY_KIT_H

#include "checked_host.h"

#include "geometry/stroker.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct bench {
    checked_host host;
    fsk_path *path, *other;
    fski_tracer tracer;
    fski_coverage_store store;
    uint64_t seed;
} bench;

int bench_set_up(void **state);
int bench_tear_down(void **state); /* fails on a leak, or an error that was not claimed */
#define GEOMETRY_TEST(function) cmocka_unit_test_setup_teardown(function, bench_set_up, bench_tear_down)

const fski_kernels *plain_kernels(void);

float random_in(bench *b, float low, float high);

/* Replaces the bench's path with SVG path data. */
fsk_path *path_of(bench *b, const char *data);

/* A byte for each pixel of `box`, by rows, for test_free(). It checks that the runs are in order. */
uint8_t *pixels_of(const fski_coverage_store *store, const fski_coverage *coverage, fski_box box);
uint8_t *produce_pixels(bench *b, fski_producer producer, fski_box box);
uint8_t *stroke_pixels(bench *b, const fsk_stroke *stroke, fsk_matrix matrix, fski_box box);

/* Compares the pixels of a box, and frees both. */
void expect_pixels(uint8_t *got, uint8_t *want, fski_box box, int worst, double mean);

#define assert_near(got, want, allowed)                                                                                \
    do {                                                                                                               \
        double got_ = (got), want_ = (want);                                                                           \
        if (!(fabs(got_ - want_) <= (allowed))) fail_msg("%s is %.9g, not %.9g", #got, got_, want_);                   \
    } while (0)

#endif
