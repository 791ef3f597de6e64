#include "model.h"

#include <stdio.h>
#include <string.h>

const char *const compare_names[FSK_COMPARE_COUNT] = {"always", "never",     "less",          "less-equal",
                                                      "equal",  "not-equal", "greater-equal", "greater"};

/* ---- Megastate ---- */

#define FIELD(flag, member, per_attachment)                                                                            \
    { FSK_MEGASTATE_##flag, per_attachment, offsetof(fsk_megastate, member), sizeof(((fsk_megastate *)0)->member) }

static const struct field {
    fsk_megastate_flags flag;
    bool per_attachment;
    size_t offset, size;
} fields[] = {
    FIELD(BLEND_RGB, attachments[0].rgb, true),
    FIELD(BLEND_ALPHA, attachments[0].alpha, true),
    FIELD(CHANNEL_WRITE_MASK, attachments[0].channel_write_mask, true),
    FIELD(BLEND_CONSTANT, blend_constant, false),
    FIELD(DEPTH_COMPARE, depth_compare, false),
    FIELD(DEPTH_WRITE, depth_write, false),
    FIELD(STENCIL_WRITE, stencil_write, false),
    FIELD(STENCIL_READ_MASK, stencil_read_mask, false),
    FIELD(STENCIL_WRITE_MASK, stencil_write_mask, false),
    FIELD(STENCIL_FRONT_COMPARE, stencil_front.compare, false),
    FIELD(STENCIL_FRONT_FAIL_OP, stencil_front.fail_op, false),
    FIELD(STENCIL_FRONT_DEPTH_FAIL_OP, stencil_front.depth_fail_op, false),
    FIELD(STENCIL_FRONT_PASS_OP, stencil_front.pass_op, false),
    FIELD(STENCIL_BACK_COMPARE, stencil_back.compare, false),
    FIELD(STENCIL_BACK_FAIL_OP, stencil_back.fail_op, false),
    FIELD(STENCIL_BACK_DEPTH_FAIL_OP, stencil_back.depth_fail_op, false),
    FIELD(STENCIL_BACK_PASS_OP, stencil_back.pass_op, false),
    FIELD(CULL_MODE, cull_mode, false),
    FIELD(FRONT_FACE, front_face, false),
    FIELD(POLYGON_OFFSET, polygon_offset_factor, false),
    FIELD(POLYGON_OFFSET, polygon_offset_units, false),
};

void model_merge(fsk_megastate *state, fsk_megastate_flags flags, const fsk_megastate *overrides) {
    for (const struct field *field = fields; field < fields + COUNT(fields); field++) {
        if (!(flags & field->flag)) continue;
        for (size_t i = 0; i < (field->per_attachment ? FSK_MAX_COLOR_ATTACHMENTS : 1); i++) {
            size_t offset = field->offset + i * sizeof(fsk_attachment_state);
            memcpy((char *)state + offset, (const char *)overrides + offset, field->size);
        }
    }
}

bool model_states_equal(const fsk_megastate *a, const fsk_megastate *b) {
    /* Merged into the same background, so that padding cannot differ. */
    union {
        unsigned char bytes[sizeof(fsk_megastate)];
        fsk_megastate state;
    } first = {{0}}, second = {{0}};
    model_merge(&first.state, FSK_MEGASTATE_ALL, a);
    model_merge(&second.state, FSK_MEGASTATE_ALL, b);
    return memcmp(first.bytes, second.bytes, sizeof first.bytes) == 0;
}

fsk_megastate model_default(void) {
    const fsk_blend replace = {FSK_BLEND_ADD, FSK_FACTOR_ONE, FSK_FACTOR_ZERO};
    fsk_megastate state = {.stencil_read_mask = 0xFF, .stencil_write_mask = 0xFF};
    for (size_t i = 0; i < FSK_MAX_COLOR_ATTACHMENTS; i++)
        state.attachments[i] = (fsk_attachment_state){replace, replace, FSK_CHANNEL_ALL};
    return state;
}

/* ---- One fragment ---- */

bool model_compare(fsk_compare compare, double incoming, double stored) {
    const bool passes[FSK_COMPARE_COUNT] = {
        [FSK_COMPARE_ALWAYS] = true,
        [FSK_COMPARE_LESS] = (incoming < stored),
        [FSK_COMPARE_LESS_EQUAL] = incoming <= stored,
        [FSK_COMPARE_EQUAL] = incoming == stored,
        [FSK_COMPARE_NOT_EQUAL] = incoming != stored,
        [FSK_COMPARE_GREATER_EQUAL] = incoming >= stored,
        [FSK_COMPARE_GREATER] = (incoming > stored),
    };
    return passes[compare];
}

static int stencil_result(fsk_stencil_op op, int stored, int reference) {
    const int results[FSK_STENCIL_OP_COUNT] = {
        [FSK_STENCIL_KEEP] = stored,
        [FSK_STENCIL_REPLACE] = reference,
        [FSK_STENCIL_INVERT] = 255 - stored,
        [FSK_STENCIL_INCREMENT_CLAMP] = stored < 255 ? stored + 1 : 255,
        [FSK_STENCIL_DECREMENT_CLAMP] = stored > 0 ? stored - 1 : 0,
        [FSK_STENCIL_INCREMENT_WRAP] = (stored + 1) % 256,
        [FSK_STENCIL_DECREMENT_WRAP] = (stored + 255) % 256,
    };
    return results[op];
}

static double blend_channel(fsk_blend blend, size_t channel, double constant, rgba source, rgba destination) {
    double src = source.c[channel] / 255, dst = destination.c[channel] / 255;
    double src_alpha = source.c[3] / 255, dst_alpha = destination.c[3] / 255;
    const double factors[FSK_FACTOR_COUNT] = {
        [FSK_FACTOR_ONE] = 1,
        [FSK_FACTOR_SRC] = src,
        [FSK_FACTOR_ONE_MINUS_SRC] = 1 - src,
        [FSK_FACTOR_SRC_ALPHA] = src_alpha,
        [FSK_FACTOR_ONE_MINUS_SRC_ALPHA] = 1 - src_alpha,
        [FSK_FACTOR_DST] = dst,
        [FSK_FACTOR_ONE_MINUS_DST] = 1 - dst,
        [FSK_FACTOR_DST_ALPHA] = dst_alpha,
        [FSK_FACTOR_ONE_MINUS_DST_ALPHA] = 1 - dst_alpha,
        [FSK_FACTOR_CONSTANT] = constant,
        [FSK_FACTOR_ONE_MINUS_CONSTANT] = 1 - constant,
        [FSK_FACTOR_SRC_ALPHA_SATURATED] = channel == 3 ? 1 : fmin(src_alpha, 1 - dst_alpha),
    };
    double added = src * factors[blend.src ? blend.src : FSK_FACTOR_ONE], kept = dst * factors[blend.dst];
    const double results[FSK_BLEND_OP_COUNT] = {
        [FSK_BLEND_ADD] = added + kept,   [FSK_BLEND_SUBTRACT] = added - kept,
        [FSK_BLEND_MIN] = fmin(src, dst), [FSK_BLEND_REVERSE_SUBTRACT] = kept - added,
        [FSK_BLEND_MAX] = fmax(src, dst),
    };
    return 255 * clamp(results[blend.op], 0, 1);
}

rgba model_blend(const fsk_attachment_state *state, fsk_color constant, rgba source, rgba destination) {
    const double constants[] = {constant.r, constant.g, constant.b, constant.a};
    rgba blended = destination;
    for (size_t i = 0; i < 4; i++)
        if (state->channel_write_mask & 1U << i)
            blended.c[i] =
                blend_channel(i < 3 ? state->rgb : state->alpha, i, clamp(constants[i], 0, 1), source, destination);
    return blended;
}

static void shade(twin *w, int32_t x, int32_t y, const quad *shape, const fsk_stencil_face *face) {
    const fsk_megastate *state = &w->state;
    double *depth = pixel_at(w->depth, x, y)->c, *stencil = pixel_at(w->stencil, x, y)->c;
    int stored = (int)*stencil, read_mask = state->stencil_read_mask, write_mask = state->stencil_write_mask;
    double z = shape->z + ldexp(state->polygon_offset_units, -24);

    bool stencil_passes = !w->has_stencil || model_compare(face->compare, w->reference & read_mask, stored & read_mask);
    bool depth_passes = !w->has_depth || model_compare(state->depth_compare, z, *depth);
    if (state->stencil_write) {
        fsk_stencil_op op = !stencil_passes ? face->fail_op : depth_passes ? face->pass_op : face->depth_fail_op;
        *stencil = (stencil_result(op, stored, w->reference) & write_mask) | (stored & ~write_mask);
    }
    if (!stencil_passes || !depth_passes) return;
    if (state->depth_write) *depth = z;
    rgba *color = pixel_at(w->color, x, y);
    *color = model_blend(&state->attachments[0], state->blend_constant, shape->color, *color);
    for (size_t i = 0; i < 4; i++) color->c[i] = round(color->c[i]);
}

/* ---- The device and the model, in step ---- */

#define EVERY_PIXEL RECT(0, 0, SIDE, SIDE)

static void open_pass(twin *w, fsk_pass_desc actions) {
    fsk_color clear = actions.color[0].clear;
    float far = actions.depth.clear == 0 && !actions.depth.literal ? 1 : actions.depth.clear;
    if (actions.color[0].load == FSK_LOAD_CLEAR)
        paint(w->color, EVERY_PIXEL, RGBA(255 * clear.r, 255 * clear.g, 255 * clear.b, 255 * clear.a));
    if (actions.depth.load == FSK_LOAD_CLEAR) paint(w->depth, EVERY_PIXEL, GREY(far));
    if (actions.stencil.load == FSK_LOAD_CLEAR) paint(w->stencil, EVERY_PIXEL, GREY(actions.stencil.clear));
    w->scissor = EVERY_PIXEL;
    w->reference = 0;

    actions.target = w->target;
    begin_pass(w->t, &actions);
    twin_pipeline(w, 0, NULL);
}

twin *twin_start(test *t, fsk_format depth_stencil) {
    twin *w = scratch(t, sizeof *w);
    *w = (twin){.t = t, .target = new_target(t, depth_stencil), .has_depth = depth_stencil != FSK_FORMAT_NONE};
    w->has_stencil = depth_stencil == FSK_FORMAT_D24_S8 || depth_stencil == FSK_FORMAT_D32F_S8;
    w->color = new_image(t, SIDE, SIDE, CLEAR);
    w->depth = new_image(t, SIDE, SIDE, CLEAR);
    w->stencil = new_image(t, SIDE, SIDE, CLEAR);
    open_pass(w, (fsk_pass_desc){0});
    return w;
}

void twin_next_pass(twin *w, fsk_pass_desc actions) {
    test *t = w->t;
    END();
    open_pass(w, actions);
}

void twin_pipeline(twin *w, fsk_megastate_flags literal, const fsk_megastate *state) {
    test *t = w->t;
    w->state = model_default();
    if (!state) {
        use(t, "solid");
        return;
    }
    fsk_megastate_flags defaulted = (state->attachments[0].channel_write_mask ? 0 : FSK_MEGASTATE_CHANNEL_WRITE_MASK) |
                                    (state->stencil_read_mask ? 0 : FSK_MEGASTATE_STENCIL_READ_MASK) |
                                    (state->stencil_write_mask ? 0 : FSK_MEGASTATE_STENCIL_WRITE_MASK);
    model_merge(&w->state, ~defaulted | literal, state);
    OK(fsk_pass_set_pipeline(t->device,
                             NEW(pipeline, "twin", program_of(t, "solid"), .megastate = *state, .literal = literal)));
}

void twin_state(twin *w, fsk_megastate_flags flags, const fsk_megastate *overrides) {
    test *t = w->t;
    model_merge(&w->state, flags, overrides);
    OK(fsk_pass_set_megastate(t->device, flags, overrides));
}

void twin_reference(twin *w, uint32_t reference) {
    test *t = w->t;
    w->reference = (uint8_t)reference;
    OK(fsk_pass_set_stencil_reference(t->device, reference));
}

void twin_scissor(twin *w, fsk_irect scissor) {
    test *t = w->t;
    w->scissor = scissor;
    OK(fsk_pass_set_scissor(t->device, scissor));
}

void twin_clear_stencil(twin *w, uint8_t value) {
    test *t = w->t;
    paint(w->stencil, EVERY_PIXEL, GREY(value));
    OK(fsk_pass_clear_stencil(t->device, value));
}

static bool contains(fsk_irect rect, int64_t x, int64_t y) {
    return x >= rect.x && x - rect.x < rect.width && y >= rect.y && y - rect.y < rect.height;
}

void twin_draw(twin *w, quad shape) {
    draw_quad(w->t, shape);
    bool front = shape.clockwise == (w->state.front_face == FSK_FRONT_CW);
    fsk_cull_mode cull = w->state.cull_mode;
    if (cull == FSK_CULL_FRONT_AND_BACK || cull == (front ? FSK_CULL_FRONT : FSK_CULL_BACK)) return;
    for (int32_t y = 0; y < SIDE; y++)
        for (int32_t x = 0; x < SIDE; x++)
            if ((!shape.rect.width || contains(shape.rect, x, y)) && contains(w->scissor, x, y))
                shade(w, x, y, &shape, front ? &w->state.stencil_front : &w->state.stencil_back);
}

void twin_stamp(twin *w, fsk_irect rect, uint32_t value) {
    twin_pipeline(w, 0, NULL);
    TWIN_STATE(w, STENCIL_FLAGS | FSK_MEGASTATE_CHANNEL_WRITE_MASK, BOTH_FACES(.pass_op = FSK_STENCIL_REPLACE),
               .stencil_write = true);
    twin_reference(w, value);
    TWIN_QUAD(w, rect, WHITE);
    twin_pipeline(w, 0, NULL);
}

static void compare_plane(test *t, image expected, image actual, double tolerance, const char *where,
                          const char *plane) {
    char place[256];
    snprintf(place, sizeof place, "%s: %s", where, plane);
    expect_image(t, expected, actual, tolerance, place);
}

void twin_check(twin *w, double tolerance, const char *where) {
    test *t = w->t;
    END();
    image color = read_target(t, w->target);
    if (w->has_depth) compare_plane(t, w->depth, read_depth(t, w->target), DEPTH_TOLERANCE, where, "depth");
    if (w->has_stencil) compare_plane(t, w->stencil, read_stencil(t, w->target), 0, where, "stencil");
    compare_plane(t, w->color, color, tolerance, where, "colour");
}
