/* The stencil test: every op and compare on each face, the masks, and the reference. */
#include "kit/model.h"
#include "topics.h"

enum { FRONT, BACK };
enum { ON_FAIL, ON_DEPTH_FAIL, ON_PASS };
enum { REFERENCE = 0x55 };

/** Columns of stencil values: the ends of the range, both sides of the reference, and both sides of the sign bit. */
static twin *start_with_columns(test *t, fsk_format format) {
    static const uint8_t values[] = {0, 1, REFERENCE - 1, REFERENCE, REFERENCE + 1, 0x80, 0xFE, 0xFF};
    twin *w = twin_start(t, format);
    for (int32_t i = 0; i < (int32_t)COUNT(values); i++) twin_stamp(w, RECT(2 * i, 0, 2, SIDE), values[i]);
    twin_reference(w, REFERENCE);
    return w;
}

/* In each half, the upper quad is in front of the cleared depth and the lower one is not. */
static void draw_both_faces(twin *w) {
    for (int32_t i = 0; i < 4; i++)
        TWIN_QUAD(w, RECT(0, 4 * i, SIDE, 4), i < 2 ? GREEN : BLUE, .z = i % 2 ? 1 : 0.5F, .clockwise = i >= 2);
}

static void op(test *t) {
    /* The face meets all three outcomes, and only one of them has the op. */
    twin *w = start_with_columns(t, t->with[3]);
    fsk_megastate state = {.stencil_write = true, .depth_compare = FSK_COMPARE_LESS};
    fsk_stencil_face *face = t->with[0] == FRONT ? &state.stencil_front : &state.stencil_back;
    fsk_stencil_op *slots[] = {&face->fail_op, &face->depth_fail_op, &face->pass_op};
    /* KEEP is what nothing at all would do, so it is shown against ops that do something. */
    if (t->with[1] == FSK_STENCIL_KEEP) face->fail_op = face->depth_fail_op = face->pass_op = FSK_STENCIL_INVERT;
    *slots[t->with[2]] = t->with[1];
    face->compare = t->with[2] == ON_FAIL ? FSK_COMPARE_EQUAL : FSK_COMPARE_NOT_EQUAL;
    twin_state(w, STENCIL_FLAGS | DEPTH_FLAGS, &state);
    draw_both_faces(w);
    TWIN_CHECK(w, 0);
}

static void compare(test *t) {
    twin *w = start_with_columns(t, t->with[2]);
    fsk_compare tested = t->with[1], other = tested == FSK_COMPARE_ALWAYS ? FSK_COMPARE_NEVER : FSK_COMPARE_ALWAYS;
    TWIN_STATE(w, STENCIL_FLAGS, .stencil_front.compare = t->with[0] == FRONT ? tested : other,
               .stencil_back.compare = t->with[0] == BACK ? tested : other);
    draw_both_faces(w);
    TWIN_CHECK(w, 0);
}

static void write_mask(test *t) {
    twin *w = start_with_columns(t, FSK_FORMAT_D24_S8);
    TWIN_STATE(w, STENCIL_FLAGS | FSK_MEGASTATE_STENCIL_WRITE_MASK, .stencil_front.pass_op = FSK_STENCIL_REPLACE,
               .stencil_back.pass_op = FSK_STENCIL_INCREMENT_WRAP, .stencil_write = true,
               .stencil_write_mask = (uint8_t)t->with[0]);
    twin_reference(w, 0xFF);
    draw_both_faces(w);
    TWIN_CHECK(w, 0);
}

static void read_mask(test *t) {
    twin *w = start_with_columns(t, FSK_FORMAT_D24_S8);
    TWIN_STATE(w, STENCIL_FLAGS | FSK_MEGASTATE_STENCIL_READ_MASK, .stencil_front.compare = FSK_COMPARE_EQUAL,
               .stencil_back.compare = FSK_COMPARE_GREATER, .stencil_read_mask = (uint8_t)t->with[0]);
    twin_reference(w, 0xFF);
    draw_both_faces(w);
    TWIN_CHECK(w, 0);
}

static void ops_need_stencil_write(test *t) {
    twin *w = start_with_columns(t, FSK_FORMAT_D24_S8);
    TWIN_STATE(w, STENCIL_FLAGS, BOTH_FACES(FSK_COMPARE_LESS, FSK_STENCIL_ZERO, FSK_STENCIL_ZERO, FSK_STENCIL_INVERT));
    draw_both_faces(w);
    TWIN_CHECK(w, 0);
}

static void faces_follow_front_face(test *t) {
    twin *w = start_with_columns(t, FSK_FORMAT_D24_S8);
    TWIN_STATE(w, STENCIL_FLAGS | FSK_MEGASTATE_FRONT_FACE, .stencil_front.pass_op = FSK_STENCIL_INCREMENT_WRAP,
               .stencil_back.pass_op = FSK_STENCIL_DECREMENT_WRAP, .stencil_write = true, .front_face = FSK_FRONT_CW);
    draw_both_faces(w);
    TWIN_CHECK(w, 0);
}

static void reference_outlives_pipelines(test *t) {
    static const fsk_compare compares[] = {FSK_COMPARE_EQUAL, FSK_COMPARE_LESS, FSK_COMPARE_GREATER, FSK_COMPARE_EQUAL};
    twin *w = start_with_columns(t, FSK_FORMAT_D24_S8);
    for (int32_t i = 0; i < (int32_t)COUNT(compares); i++) {
        twin_pipeline(w, 0, &(fsk_megastate){BOTH_FACES(compares[i])});
        TWIN_QUAD(w, RECT(0, 4 * i, SIDE, 4), GREEN, .clockwise = i % 2);
    }
    TWIN_CHECK(w, 0);
}

/* What the renderer's clips do: every value is stamped, and then each lets through its own content only. */
static void every_reference(test *t) {
    twin *w = twin_start(t, FSK_FORMAT_D24_S8);
    for (int32_t i = 0; i < 256; i++) twin_stamp(w, RECT(i % SIDE, i / SIDE, 1, 1), (uint32_t)i);
    TWIN_STATE(w, STENCIL_FLAGS, BOTH_FACES(FSK_COMPARE_EQUAL));
    for (uint32_t i = 0; i < 256; i++) {
        twin_reference(w, i);
        TWIN_QUAD(w, .color = RGBA(i, 255 - i, 0, 255));
    }
    TWIN_CHECK(w, 0);
}

static void clear_inside_a_pass(test *t) {
    twin *w = start_with_columns(t, FSK_FORMAT_D24_S8);
    TWIN_STATE(w, STENCIL_FLAGS | DEPTH_FLAGS | FSK_MEGASTATE_STENCIL_WRITE_MASK,
               BOTH_FACES(.pass_op = FSK_STENCIL_INVERT), .stencil_write = true, .stencil_write_mask = 0x0F,
               .depth_write = true);
    twin_scissor(w, RECT(2, 2, 8, 8));
    TWIN_QUAD(w, LEFT, RED, .z = 0.25F);
    twin_clear_stencil(w, 0xA6);
    /* The mask and the scissor hold again afterwards. */
    TWIN_QUAD(w, TOP, GREEN, .z = 0.5F);
    TWIN_CHECK(w, 0);
}

static void clear_before_any_draw(test *t) {
    twin *w = twin_start(t, FSK_FORMAT_D24_S8);
    twin_clear_stencil(w, 0x3C);
    TWIN_CHECK(w, 0);
}

/* Where the target has no stencil, the test passes whatever the state says. */
static void in_format(test *t) {
    twin *w = start_with_columns(t, t->with[0]);
    TWIN_STATE(w, STENCIL_FLAGS, BOTH_FACES(FSK_COMPARE_LESS, FSK_STENCIL_INVERT, 0, FSK_STENCIL_INCREMENT_CLAMP),
               .stencil_write = true);
    draw_both_faces(w);
    TWIN_CHECK(w, 0);
}

static void forced_fallback(test *t) {
    open_device(t, (fsk_device_desc){.force_depth_fallback = true});
    CHECK(t->info->depth_stencil_format == FSK_FORMAT_D32F_S8);
    in_format(t);
}

static void add_ops_and_compares(suite *s, fsk_format format, const char *prefix) {
    static const char *const faces[] = {"front", "back"}, *const outcomes[] = {"fail", "depth-fail", "pass"};
    static const char *const ops[FSK_STENCIL_OP_COUNT] = {
        "keep", "zero", "replace", "invert", "increment-clamp", "decrement-clamp", "increment-wrap", "decrement-wrap"};
    for (uint32_t face = FRONT; face <= BACK; face++) {
        for (uint32_t i = 0; i < FSK_STENCIL_OP_COUNT; i++)
            for (uint32_t on = ON_FAIL; on <= ON_PASS; on++)
                add_with(s, op, WITH(face, i, on, format), "%s/op/%s/%s/on-%s", prefix, faces[face], ops[i],
                         outcomes[on]);
        for (uint32_t i = 0; i < FSK_COMPARE_COUNT; i++)
            add_with(s, compare, WITH(face, i, format), "%s/compare/%s/%s", prefix, faces[face], compare_names[i]);
    }
}

void add_stencil_cases(suite *s) {
    static const uint32_t masks[] = {0x0F, 0xF0, 0};
    add_ops_and_compares(s, FSK_FORMAT_D24_S8, "stencil");
    /* Drivers keep this format's stencil apart from its depth, and reach it by other code. */
    add_ops_and_compares(s, FSK_FORMAT_D32F_S8, "stencil/d32f-s8");
    for (size_t i = 0; i < COUNT(masks); i++) {
        add_with(s, write_mask, WITH(masks[i]), "stencil/write-mask/%02x", masks[i]);
        add_with(s, read_mask, WITH(masks[i]), "stencil/read-mask/%02x", masks[i]);
    }
    add(s, ops_need_stencil_write, "stencil/ops-need-stencil-write");
    add(s, faces_follow_front_face, "stencil/faces-follow-front-face");
    add(s, reference_outlives_pipelines, "stencil/reference/outlives-pipelines");
    add(s, every_reference, "stencil/reference/every-value");
    add(s, clear_inside_a_pass, "stencil/clear/inside-a-pass");
    add(s, clear_before_any_draw, "stencil/clear/before-any-draw");
    add_with(s, in_format, WITH(FSK_FORMAT_D16), "stencil/format/ignored-with-depth-only");
    add_with(s, in_format, WITH(FSK_FORMAT_NONE), "stencil/format/ignored-with-no-attachment");
    add_with(s, forced_fallback, WITH(FSK_FORMAT_D24_S8), "stencil/format/forced-fallback");
}
