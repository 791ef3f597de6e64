/* Clips that are set again are not rasterized again, and those that are not set again make way. */
#include "kit.h"

#include "clip/stack.h"

enum { CLIPS = 1000 };

/* Sets 5 MB of clips, and gives how many had to be traced. */
static int set_clips(bench *b, fski_clip_stack *stack, float shift) {
    int traced = 0;
    for (int i = 0; i < CLIPS; i++) {
        fsk_matrix matrix = fsk_matrix_translation((float)i, shift);
        fski_polygon_clear(&b->tracer.polygon);
        assert_true(fski_clip_stack_reset(stack, (fski_box){0, 0, 2000, 200}));
        assert_true(fski_clip_push_region(stack, (fski_region){b->path, &matrix}, (fski_clip_style){0}));
        traced += b->tracer.polygon.points.count > 0;
    }
    return traced;
}

static void a_still_frame_keeps_its_clips_and_a_moving_one_lets_them_go(void **state) {
    bench *b = *state;
    fski_clip_stack stack;
    fski_clip_stack_init(&stack, b->store.host, &b->tracer);
    path_of(b, "M0 0L70 9 30 70z");
    assert_int_equal(set_clips(b, &stack, 0), CLIPS);
    set_clips(b, &stack, 0);
    assert_int_equal(set_clips(b, &stack, 0), 0);

    for (int frame = 1; frame < 12; frame++) assert_int_equal(set_clips(b, &stack, (float)frame / 16), CLIPS);
    assert_in_range(stack.chains.store.bytes.count, 0, 3 << 20);
    fski_clip_stack_release(&stack);
}

int main(void) {
    const struct CMUnitTest tests[] = {GEOMETRY_TEST(a_still_frame_keeps_its_clips_and_a_moving_one_lets_them_go)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
