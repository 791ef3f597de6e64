/* Every blend factor and op, the constant, and the channel write mask. */
#include "kit/model.h"
#include "topics.h"

/* Blending may be done at the target's precision: half a step for each product, and half for the result. */
#define BLEND_TOLERANCE 1.5

#define BLEND_FLAGS (FSK_MEGASTATE_BLEND | FSK_MEGASTATE_BLEND_CONSTANT)

static const fsk_color constant = {0.2F, 0.8F, 0.4F, 0.6F};

/* Two sources across two destinations, in which either may be the greater and either alpha saturates. */
static void blend_and_check(test *t, fsk_megastate_flags flags, const fsk_megastate *state) {
    twin *w = twin_start(t, FSK_FORMAT_NONE);
    TWIN_QUAD(w, LEFT, RGBA(40, 130, 90, 220));
    TWIN_QUAD(w, RIGHT, RGBA(120, 20, 60, 50));
    twin_state(w, flags, state);
    TWIN_QUAD(w, TOP, RGBA(100, 70, 30, 80));
    TWIN_QUAD(w, BOTTOM, RGBA(10, 110, 150, 170));
    TWIN_CHECK(w, BLEND_TOLERANCE);
}

/* Colour and alpha use the factor in turn, while the other does something else. */
static void factor(test *t) {
    enum { SOURCE, DESTINATION };
    fsk_blend tested = {FSK_BLEND_ADD, FSK_FACTOR_ONE, FSK_FACTOR_ONE};
    *(t->with[1] == SOURCE ? &tested.src : &tested.dst) = t->with[0];
    const fsk_blend other = {FSK_BLEND_REVERSE_SUBTRACT, FSK_FACTOR_ONE, FSK_FACTOR_ONE};
    fsk_attachment_state state =
        t->with[2] ? (fsk_attachment_state){other, tested} : (fsk_attachment_state){tested, other};
    blend_and_check(t, BLEND_FLAGS, &(fsk_megastate){{state}, constant});
}

static void op(test *t) {
    const fsk_blend tested = {t->with[0], FSK_FACTOR_SRC_ALPHA, FSK_FACTOR_ONE_MINUS_CONSTANT}, other = {0};
    fsk_attachment_state state =
        t->with[1] ? (fsk_attachment_state){other, tested} : (fsk_attachment_state){tested, other};
    blend_and_check(t, BLEND_FLAGS, &(fsk_megastate){{state}, constant});
}

/* With the default factors these look like "no blending" to a careless backend. */
static void op_with_default_factors(test *t) {
    blend_and_check(t, BLEND_FLAGS, &(fsk_megastate){{{{t->with[0]}, {t->with[0]}}}});
}

static void write_mask(test *t) {
    blend_and_check(t, FSK_MEGASTATE_CHANNEL_WRITE_MASK, &(fsk_megastate){{{.channel_write_mask = t->with[0]}}});
}

static const fsk_blend times_constant = {FSK_BLEND_ADD, FSK_FACTOR_CONSTANT, FSK_FACTOR_ZERO};

static void constant_changes_between_draws(test *t) {
    twin *w = twin_start(t, FSK_FORMAT_NONE);
    twin_pipeline(w, 0, &(fsk_megastate){{{times_constant, times_constant}}, constant});
    TWIN_QUAD(w, STRIPE(0), WHITE);
    TWIN_STATE(w, FSK_MEGASTATE_BLEND_CONSTANT, .blend_constant = {1, 0, 0.6F, 1});
    TWIN_QUAD(w, STRIPE(1), WHITE);
    twin_pipeline(w, 0, &(fsk_megastate){{{times_constant, times_constant}}, {0, 1, 0, 1}});
    TWIN_QUAD(w, STRIPE(2), WHITE);
    TWIN_CHECK(w, BLEND_TOLERANCE);
}

/* A float target, because drivers clamp the constant for normalised ones by themselves. */
static void constant_is_clamped(test *t) {
    need_format(t, FSK_FORMAT_RGBA16_FLOAT, FSK_FORMAT_CAN_BLEND | FSK_FORMAT_CAN_SAMPLE);
    fsk_render_target target = NEW(render_target, "float", 4, 4, .color[0].format = FSK_FORMAT_RGBA16_FLOAT);
    BEGIN(target);
    use(t, "solid");
    STATE(BLEND_FLAGS, {{times_constant, times_constant}}, {3, -2, 0.5F, 1});
    QUAD(.color = WHITE);
    END();
    EXPECT_COLOR(fetch_level(t, color_of(t, target, 0), 0), RGBA(1, 0, 0.5, 1), 0);
}

static void missing_alpha_is_one(test *t) {
    fsk_render_target target = NEW(render_target, "red only", 4, 4, .color[0].format = FSK_FORMAT_R8);
    BEGIN(target, .color[0].clear = {0.2F});
    use(t, "solid");
    STATE(BLEND_FLAGS, {{{FSK_BLEND_ADD, FSK_FACTOR_ONE_MINUS_DST_ALPHA, FSK_FACTOR_DST_ALPHA}}});
    QUAD(.color = WHITE);
    END();
    EXPECT_COLOR(fetch_level(t, color_of(t, target, 0), 0), RGBA(0.2, 0, 0, 1), BLEND_TOLERANCE / 255);
}

void add_blend_cases(suite *s) {
    static const char *const factors[FSK_FACTOR_COUNT] = {"default",
                                                          "zero",
                                                          "one",
                                                          "src",
                                                          "one-minus-src",
                                                          "src-alpha",
                                                          "one-minus-src-alpha",
                                                          "dst",
                                                          "one-minus-dst",
                                                          "dst-alpha",
                                                          "one-minus-dst-alpha",
                                                          "constant",
                                                          "one-minus-constant",
                                                          "src-alpha-saturated"};
    static const char *const ops[FSK_BLEND_OP_COUNT] = {"add", "subtract", "reverse-subtract", "min", "max"};
    static const char *const sides[] = {"source", "destination"}, *const parts[] = {"rgb", "alpha"};
    static const struct {
        const char *name;
        uint32_t bits;
    } masks[] = {{"none", 0}, {"red", 1}, {"green", 2}, {"blue", 4}, {"alpha", 8}, {"rgb", 7}};

    for (uint32_t part = 0; part < COUNT(parts); part++) {
        for (uint32_t i = 0; i < FSK_FACTOR_COUNT; i++)
            for (uint32_t side = 0; side < (i == FSK_FACTOR_SRC_ALPHA_SATURATED ? 1 : 2); side++)
                add_with(s, factor, WITH(i, side, part), "blend/factor/%s/%s/%s", parts[part], sides[side], factors[i]);
        for (uint32_t i = 0; i < FSK_BLEND_OP_COUNT; i++)
            add_with(s, op, WITH(i, part), "blend/op/%s/%s", parts[part], ops[i]);
    }
    for (uint32_t i = FSK_BLEND_REVERSE_SUBTRACT; i < FSK_BLEND_OP_COUNT; i++)
        add_with(s, op_with_default_factors, WITH(i), "blend/op/default-factors/%s", ops[i]);
    for (size_t i = 0; i < COUNT(masks); i++)
        add_with(s, write_mask, WITH(masks[i].bits), "blend/write-mask/%s", masks[i].name);
    add(s, constant_changes_between_draws, "blend/constant/changes-between-draws");
    add(s, constant_is_clamped, "blend/constant/is-clamped");
    add(s, missing_alpha_is_one, "blend/missing-alpha-is-one");
}
