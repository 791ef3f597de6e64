/* Every instruction set gives the same runs and bytes. A tracer's `kernels` forces one. */
#include "kit.h"

#include "geometry/blurrer.h"

static void add_random_contours(bench *b, float size, int segments, bool curved) {
    for (int i = 0; i < segments; i++) {
        float v[6];
        for (size_t k = 0; k < COUNT(v); k++) v[k] = random_in(b, -0.1f * size, 1.1f * size);
        if (segments % 5 == 0) v[0] = roundf(v[0] / 4) * 4;
        if (random_in(b, 0, 1) < 0.1f) fsk_path_move_to(b->path, v[0], v[1]);
        else if (curved) fsk_path_cubic_to(b->path, v[0], v[1], v[2], v[3], v[4], v[5]);
        else fsk_path_line_to(b->path, v[0], v[1]);
    }
}

/* Fills, strokes, blurs, clips and their products, end to end in one store. */
static fski_coverage_store draw_with(bench *b, const fski_kernels *kernels, uint64_t seed) {
    fski_coverage_store store = {b->store.host};
    fski_tracer_release(&b->tracer);
    fski_tracer_init(&b->tracer, store.host);
    b->tracer.kernels = kernels;
    b->seed = seed;
    int32_t size = (int32_t)random_in(b, 1, seed % 8 ? 90 : 700);
    fski_box box = {-3, 2, size, size + 3};
    fsk_matrix matrix = fsk_matrix_rotation(seed % 3 ? 0 : 0.2f);
    fski_coverage clips[2], made;
    for (int i = 0; i < 2; i++) {
        fsk_path_reset(b->path);
        add_random_contours(b, (float)size, (int)random_in(b, 2, 40), i);
        fski_region region = {b->path, &matrix, (fsk_fill_rule)(seed % 2)};
        assert_true(fski_trace(&b->tracer, region, box, FSKI_COVERAGE_FOR_CLIP, &store, &clips[i]));
        fsk_stroke stroke = {random_in(b, 0.3f, 8), (fsk_cap)(seed % 3), (fsk_join)(seed / 3 % 3)};
        fski_stroked stroked = {b->path, &matrix, &stroke};
        assert_true(fski_stroke_producer(&stroked).produce(&stroked, &b->tracer, box, &store, &made));
        fski_blurrer blurrer = {.sharp.host = store.host};
        fski_blurred blurred = {&blurrer, fski_region_producer(&region), {stroke.width, 2}};
        assert_true(fski_blurred_producer(&blurred).produce(&blurred, &b->tracer, box, &store, &made));
        fski_blurrer_release(&blurrer);
    }
    fski_coverage_operand first = {&store, &clips[0], seed & 1, seed & 2}, second = {&store, &clips[1], seed & 4};
    assert_true(fski_coverage_multiply(kernels, &store, first, second, box, &made));
    return store;
}

static void expect_the_baseline(bench *b, const fski_kernels *kernels) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        fski_coverage_store got = draw_with(b, kernels, seed), want = draw_with(b, fski_baseline_kernels(), seed);
        assert_int_equal(got.runs.count, want.runs.count);
        assert_int_equal(got.bytes.count, want.bytes.count);
        assert_memory_equal(got.runs.items, want.runs.items, want.runs.count * sizeof(fski_run));
        assert_memory_equal(got.bytes.items, want.bytes.items, want.bytes.count);
        fski_coverage_store_release(&got);
        fski_coverage_store_release(&want);
    }
}

static void the_widest_vectors_agree_with_the_baseline(void **state) {
#if defined(__x86_64__) && !defined(_WIN32)
    assert_int_equal(fski_best_kernels() != fski_baseline_kernels(), __builtin_cpu_supports("avx2") != 0);
#endif
    if (fski_best_kernels() == fski_baseline_kernels()) skip();
    expect_the_baseline(*state, fski_best_kernels());
}

static void plain_operators_agree_with_the_baseline(void **state) { expect_the_baseline(*state, plain_kernels()); }

int main(void) {
    const struct CMUnitTest tests[] = {
        GEOMETRY_TEST(the_widest_vectors_agree_with_the_baseline),
        GEOMETRY_TEST(plain_operators_agree_with_the_baseline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
