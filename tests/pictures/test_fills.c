/* Filling shapes and paths. */
#include "kit/both.h"

#include <math.h>

/* Where an outline crosses itself the canvas takes 16 rows of samples, so it can be 8 steps out. */
static const tolerance STRAIGHT_EDGES = {.worst = 10, .mean = 0.1};

static void a_self_crossing_star_fills_by_its_rule_in_either_direction(void **state) {
    rig *r = *state;
    for (int i = 0; i < 8; i++) {
        int32_t side = i & 4 ? 400 : 64;
        fsk_fill_rule rule = i & 2 ? FSK_FILL_EVEN_ODD : FSK_FILL_NONZERO;
        picture_note("star %d", i);
        rig_begin_frame(r, (rig_frame){side, side, WHITE, .exact_edges = true});
        both_add_star(r, (float)side / 2, (float)side / 2, (float)side * 0.47f, 5, i & 1 ? -2 : 2);
        both_fill(r, rule, BLUE);
        picture got = rig_end(r);
        expect_pixel(got, side / 2, side / 2, rule == FSK_FILL_NONZERO ? BLUE : WHITE);
        expect_like(got, rig_cairo_picture(r), STRAIGHT_EDGES);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(a_self_crossing_star_fills_by_its_rule_in_either_direction),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
