#include "kit.h"

int bench_set_up(void **state) {
    bench *b = *state = test_calloc(1, sizeof *b);
    b->store.host = checked_host_reset(&b->host);
    fski_tracer_init(&b->tracer, b->store.host);
    return fsk_path_create(b->store.host, &b->path) != FSK_OK || fsk_path_create(b->store.host, &b->other) != FSK_OK;
}

int bench_tear_down(void **state) {
    bench *b = *state;
    fsk_path_destroy(b->path);
    fsk_path_destroy(b->other);
    fski_tracer_release(&b->tracer);
    fski_coverage_store_release(&b->store);
    assert_int_equal(b->host.blocks, 0);
    assert_int_equal(b->host.errors, 0);
    test_free(b);
    return 0;
}

float random_in(bench *b, float low, float high) {
    b->seed = b->seed * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (float)(b->seed >> 40) / (1 << 24);
}

fsk_path *path_of(bench *b, const char *data) {
    fsk_path_reset(b->path);
    assert_int_equal(fsk_path_add_svg(b->path, data), FSK_OK);
    return b->path;
}

uint8_t *pixels_of(const fski_coverage_store *store, const fski_coverage *coverage, fski_box box) {
    uint8_t *pixels = test_calloc((size_t)fski_box_area(box), 1);
    assert_true(fski_box_is_empty(coverage->box) || fski_box_contains(box, coverage->box));
    for (size_t i = 0; i < coverage->run_count; i++) {
        const fski_run *run = &store->runs.items[coverage->first_run + i];
        assert_true(i == 0 || run->box.y0 >= run[-1].box.y1 ||
                    (run->box.y0 == run[-1].box.y0 && run->box.x0 >= run[-1].box.x1));
        fski_box part = fski_box_intersect(run->box, coverage->box);
        for (int32_t y = part.y0; y < part.y1; y++)
            for (int32_t x = part.x0; x < part.x1; x++)
                pixels[(y - box.y0) * (box.x1 - box.x0) + x - box.x0] =
                    fski_run_is_solid(run) ? 255
                                           : store->bytes.items[coverage->first_byte + fski_run_offset_at(run, x, y)];
    }
    return pixels;
}

uint8_t *produce_pixels(bench *b, fski_producer producer, fski_box box) {
    fski_coverage coverage;
    b->store.runs.count = b->store.bytes.count = 0;
    assert_true(producer.produce(producer.subject, &b->tracer, box, &b->store, &coverage));
    return pixels_of(&b->store, &coverage, box);
}

uint8_t *stroke_pixels(bench *b, const fsk_stroke *stroke, fsk_matrix matrix, fski_box box) {
    return produce_pixels(b, fski_stroke_producer(&(fski_stroked){b->path, &matrix, stroke}), box);
}

void expect_pixels(uint8_t *got, uint8_t *want, fski_box box, int worst, double mean) {
    int64_t area = fski_box_area(box), at = 0, sum = 0;
    for (int64_t i = 0; i < area; i++) {
        sum += abs(got[i] - want[i]);
        if (abs(got[i] - want[i]) > abs(got[at] - want[at])) at = i;
    }
    int found = got[at], wanted = want[at], width = box.x1 - box.x0;
    test_free(got);
    test_free(want);
    if (abs(found - wanted) > worst || (double)sum > mean * (double)area)
        fail_msg("pixel (%d, %d) is %d, not %d; the mean error is %.3f", box.x0 + (int)(at % width),
                 box.y0 + (int)(at / width), found, wanted, (double)sum / (double)area);
}
