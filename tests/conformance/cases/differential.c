/*
 * Random sequences of megastate, stencil, scissor and pass changes, run on the device and on the CPU model.
 *
 * Every value is chosen so that the specifications leave one right answer: blend factors come to 0 or 1, edges
 * lie between pixels, and a cleared depth never equals a drawn one. So the pictures must be equal, not close.
 */
#include "kit/model.h"
#include "topics.h"

enum { SEQUENCES = 8, STATES = 6, STEPS_PER_STATE = 24 };

#define PICK(bound) random_below(random, bound)

/* C leaves the order of an initialiser's expressions open, so each number is drawn by its own statement. */

static fsk_irect random_rect(uint64_t *random) {
    int32_t numbers[4];
    for (size_t i = 0; i < 4; i++) numbers[i] = (int32_t)PICK(SIDE);
    return RECT(numbers[0] - 4, numbers[1] - 4, numbers[2] + 3, numbers[3] + 3);
}

static fsk_color random_corner_color(uint64_t *random) {
    uint32_t bits = PICK(16);
    return (fsk_color){(float)(bits & 1), (float)(bits >> 1 & 1), (float)(bits >> 2 & 1), (float)(bits >> 3)};
}

/* Mostly from a few values, so that EQUAL passes, and clamping and wrapping happen. */
static uint8_t random_stencil(uint64_t *random) { return (uint8_t)(PICK(4) ? PICK(5) - 2 : PICK(256)); }

static uint8_t random_mask(uint64_t *random) { return (uint8_t)(PICK(2) ? 0xFF : PICK(256)); }

static fsk_compare random_compare(uint64_t *random) { return PICK(4) ? PICK(FSK_COMPARE_COUNT) : FSK_COMPARE_ALWAYS; }

static void randomise_blend(uint64_t *random, fsk_blend *blend) {
    static const fsk_blend_factor exact[] = {
        FSK_FACTOR_DEFAULT,           FSK_FACTOR_ZERO,     FSK_FACTOR_ONE,
        FSK_FACTOR_SRC_ALPHA,         FSK_FACTOR_CONSTANT, FSK_FACTOR_ONE_MINUS_SRC_ALPHA,
        FSK_FACTOR_ONE_MINUS_CONSTANT};
    blend->op = PICK(2) ? FSK_BLEND_ADD : PICK(FSK_BLEND_OP_COUNT);
    blend->src = exact[PICK(COUNT(exact))];
    blend->dst = exact[PICK(COUNT(exact))];
}

static void randomise_face(uint64_t *random, fsk_stencil_face *face) {
    face->compare = random_compare(random);
    face->fail_op = PICK(FSK_STENCIL_OP_COUNT);
    face->depth_fail_op = PICK(FSK_STENCIL_OP_COUNT);
    face->pass_op = PICK(FSK_STENCIL_OP_COUNT);
}

static void change_state(twin *w, uint64_t *random) {
    fsk_megastate state = {0};
    randomise_blend(random, &state.attachments[0].rgb);
    randomise_blend(random, &state.attachments[0].alpha);
    state.attachments[0].channel_write_mask = random_mask(random) & FSK_CHANNEL_ALL;
    state.blend_constant = random_corner_color(random);
    state.depth_compare = random_compare(random);
    state.depth_write = PICK(2);
    state.stencil_write = PICK(4);
    state.stencil_read_mask = random_mask(random);
    state.stencil_write_mask = random_mask(random);
    randomise_face(random, &state.stencil_front);
    randomise_face(random, &state.stencil_back);
    state.cull_mode = PICK(3) ? FSK_CULL_NONE : PICK(FSK_CULL_MODE_COUNT);
    state.front_face = PICK(FSK_FRONT_FACE_COUNT);

    fsk_megastate_flags flags = PICK(FSK_MEGASTATE_ALL + 1);
    if (PICK(3)) twin_state(w, flags, &state);
    else twin_pipeline(w, flags, &state);
}

/* One pass in four clears each plane, so most of what was drawn lasts until the check. */
static void change_pass(twin *w, uint64_t *random) {
    fsk_pass_desc actions = {0};
    actions.color[0].load = PICK(4) ? FSK_LOAD_KEEP : FSK_LOAD_CLEAR;
    actions.color[0].clear = random_corner_color(random);
    actions.depth.load = PICK(4) ? FSK_LOAD_KEEP : FSK_LOAD_CLEAR;
    actions.depth.clear = (float)(2 * PICK(8) + 1) / 16;
    actions.stencil.load = PICK(4) ? FSK_LOAD_KEEP : FSK_LOAD_CLEAR;
    actions.stencil.clear = random_stencil(random);
    twin_next_pass(w, actions);
}

static void draw_something(twin *w, uint64_t *random) {
    quad shape = {.rect = random_rect(random)};
    for (size_t i = 0; i < 3; i++) shape.color.c[i] = PICK(256);
    shape.color.c[3] = 255 * PICK(2);
    shape.z = (float)(1 + PICK(7)) / 8;
    shape.clockwise = PICK(2);
    twin_draw(w, shape);
}

static void take_a_step(twin *w, uint64_t *random) {
    uint32_t roll = PICK(100);
    if (roll < 15) twin_reference(w, random_stencil(random));
    else if (roll < 25) twin_scissor(w, random_rect(random));
    else if (roll < 30) twin_scissor(w, RECT(0, 0, SIDE, SIDE));
    else if (roll < 35) TWIN_STATE(w, FSK_MEGASTATE_BLEND_CONSTANT, .blend_constant = random_corner_color(random));
    else if (roll < 36) twin_clear_stencil(w, random_stencil(random));
    else draw_something(w, random);
}

/* Something in every plane, so that even a sequence whose tests all fail has something to keep. */
static void draw_background(twin *w, uint64_t *random) {
    TWIN_STATE(w, STENCIL_FLAGS | DEPTH_FLAGS, BOTH_FACES(.pass_op = FSK_STENCIL_REPLACE), .stencil_write = true,
               .depth_write = true);
    for (int i = 0; i < STEPS_PER_STATE; i++) {
        twin_reference(w, random_stencil(random));
        draw_something(w, random);
    }
}

static void sequence(test *t) {
    uint64_t state = ((uint64_t)t->options->seed * SEQUENCES + t->with[0]) * 0x9E3779B97F4A7C15U, *random = &state;
    twin *w = twin_start(t, FSK_FORMAT_D24_S8);
    draw_background(w, random);
    for (int i = 0; i < STATES; i++) {
        if (PICK(4) == 0) change_pass(w, random);
        change_state(w, random);
        for (int step = 0; step < STEPS_PER_STATE; step++) take_a_step(w, random);
    }
    TWIN_CHECK(w, 0);
}

void add_differential_cases(suite *s) {
    for (uint32_t i = 0; i < SEQUENCES; i++) add_with(s, sequence, WITH(i), "differential/%u", i);
}
