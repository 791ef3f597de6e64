/* A path that is drawn again reuses its coverage. */
#include "kit.h"

static const fski_box VIEW = {0, 0, 300, 200};
static const char *const BLOB = "M20 20C200 -10 190 190 100 120S10 150 60 60z";
static const char *const CHART = "M9 50l3 9 3-20 3 7 3 9 3-20 3 7 3 9 3-20 3 7 3 9 3-20 3 7 3 9 3-20 3 7 90 90";

static fsk_matrix moved(float x, float y) { return (fsk_matrix){1, 0, 0, 1, x, y}; }

/* Fills if there is no stroke. */
static uint8_t *draw(bench *b, const fsk_stroke *stroke, fsk_fill_rule rule, fsk_matrix matrix) {
    if (stroke) return stroke_pixels(b, stroke, matrix, VIEW);
    return produce_pixels(b, fski_region_producer(&(fski_region){b->path, &matrix, rule}), VIEW);
}

/* Compares with what a tracer that has seen nothing gives. */
static void expect_fresh(bench *b, const fsk_stroke *stroke, fsk_fill_rule rule, fsk_matrix matrix, int worst) {
    uint8_t *got = draw(b, stroke, rule, matrix);
    fski_tracer kept = b->tracer;
    fski_tracer_init(&b->tracer, b->store.host);
    uint8_t *want = draw(b, stroke, rule, matrix);
    fski_tracer_release(&b->tracer);
    b->tracer = kept;
    expect_pixels(got, want, VIEW, worst, worst);
}

static void the_second_sighting_is_kept_and_scrolls_unchanged(void **state) {
    bench *b = *state;
    const fsk_stroke strokes[] = {{5, .dashes = (float[]){9, 4}, 2}, {1.5f}};
    for (size_t kind = 0; kind < 4; kind++) {
        const fsk_stroke *stroke = kind < 2 ? &strokes[kind] : NULL;
        path_of(b, kind == 1 ? CHART : kind == 3 ? "M9 9L40 13.3 20 44z" : BLOB);
        for (int i = 0; i < 6; i++) {
            uint64_t hits = b->tracer.cache.hits;
            expect_fresh(b, stroke, 0, moved(0.25f + (float)i * 13, 0.5f + (float)i * 7), 0);
            assert_int_equal(b->tracer.cache.entries.count, kind + (i > 0));
            assert_int_equal(b->tracer.cache.hits, hits + (i > 0));
        }
    }
}

static void a_path_larger_than_the_view_scrolls_right_through_it(void **state) {
    bench *b = *state;
    path_of(b, "M10 0L290 700 30 1500 280 2000 150 2400 5 900z");
    /* Edges that the view cuts are rounded at the cut, which can move a pixel by one step. */
    for (int i = 0; i < 100; i++) expect_fresh(b, NULL, 0, moved((float)(i % 5 * 9), 210 - (float)i * 27), 1);
    assert_in_range(b->tracer.cache.hits, 75, 99);
}

static void no_change_goes_unnoticed(void **state) {
    bench *b = *state;
    float dashes[] = {9, 4};
    fsk_stroke stroke = {8, .dashes = dashes, 2};
    fsk_matrix matrix = moved(0, 0);
    fsk_fill_rule rule = FSK_FILL_NONZERO;
    path_of(b, "M50 10L90 130 0 50H110L20 130");
    for (int change = 0; change < 14; change++) {
        for (int i = 0; i < 6; i++) expect_fresh(b, i % 2 ? &stroke : NULL, rule, matrix, 1);
        switch (change) {
        case 0: path_of(b, "M50 10L90 130 0 51H110L20 130"); break;
        case 1: fsk_path_close(b->path); break;
        case 2: rule = FSK_FILL_EVEN_ODD; break;
        case 3: matrix.e = 0.5f; break;
        case 4: matrix.d = 1.25f; break;
        case 5: dashes[0] = 70; break;
        case 6: stroke.dash_offset = 3; break;
        case 7: stroke.width = 9; break;
        case 8: stroke.cap = FSK_CAP_SQUARE; break;
        case 9: stroke.miter_limit = 1; break;
        case 10: stroke.join = FSK_JOIN_ROUND; break;
        case 11: stroke.hairline = true; break;
        default: stroke.dash_count = 0; break;
        }
    }
}

static void memory_is_bounded_and_a_steady_frame_allocates_nothing(void **state) {
    bench *b = *state;
    const fski_cache *cache = &b->tracer.cache;
    path_of(b, BLOB);
    long allocations = 0;
    for (int frame = 0; frame < 6; frame++) {
        if (frame == 3) allocations = b->host.allocations;
        for (int i = 0; i < 1500; i++) test_free(draw(b, NULL, 0, moved((float)i / 2048, 0)));
        assert_true(cache->store.bytes.count <= FSKI_CACHE_BYTES);
    }
    assert_int_equal(b->host.allocations, allocations);
    assert_in_range(cache->entries.count, 1, 1499);

    /* What is no longer drawn makes way. */
    uint64_t hits = cache->hits;
    path_of(b, CHART);
    for (int i = 0; i < 20000 && cache->hits == hits; i++) test_free(draw(b, NULL, 0, moved(0, 0)));
    assert_true(cache->hits > hits);
}

static void any_allocation_may_fail(void **state) {
    bench *b = *state;
    fsk_matrix matrix = moved(0, 0);
    for (int kind = 0; kind < 2; kind++) {
        fsk_stroke stroke = {kind ? 9 : 2};
        fski_stroked stroked = {path_of(b, CHART), &matrix, &stroke};
        fski_producer producer = fski_stroke_producer(&stroked);
        for (long failing = 1, failures = 1; failures; failing++) {
            fski_tracer_release(&b->tracer);
            fski_tracer_init(&b->tracer, b->store.host);
            b->host.failing_allocation = b->host.allocations + failing;
            fski_coverage coverage;
            failures = 0;
            for (int i = 0; i < 3; i++) failures += !producer.produce(&stroked, &b->tracer, VIEW, &b->store, &coverage);
            assert_int_equal(failures, b->host.allocations >= b->host.failing_allocation);
            b->host.failing_allocation = 0;
            expect_fresh(b, &stroke, 0, matrix, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GEOMETRY_TEST(the_second_sighting_is_kept_and_scrolls_unchanged),
        GEOMETRY_TEST(a_path_larger_than_the_view_scrolls_right_through_it),
        GEOMETRY_TEST(no_change_goes_unnoticed),
        GEOMETRY_TEST(memory_is_bounded_and_a_steady_frame_allocates_nothing),
        GEOMETRY_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
