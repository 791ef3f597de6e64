/* The depth test, depth formats and polygon offset. */
#include "kit/model.h"
#include "topics.h"

/* The stored depth is drawn, not cleared, because only two draws are bound to round it alike. */
static void draw_nearer_level_and_farther(twin *w, fsk_compare compare, bool write) {
    TWIN_STATE(w, DEPTH_FLAGS, .depth_write = true);
    TWIN_QUAD(w, .color = RED, .z = 0.5F);
    TWIN_STATE(w, DEPTH_FLAGS, .depth_compare = compare, .depth_write = write);
    for (int i = 0; i < 3; i++) TWIN_QUAD(w, STRIPE(i), GREEN, .z = 0.25F * (float)(i + 1));
}

static void compare(test *t) {
    twin *w = twin_start(t, t->with[0]);
    draw_nearer_level_and_farther(w, t->with[1], t->with[2]);
    TWIN_CHECK(w, 0);
}

/* Four steps of a 24-bit buffer, which 16 bits would merge. */
static void has_24_bits(test *t) {
    twin *w = twin_start(t, t->with[0]);
    TWIN_STATE(w, DEPTH_FLAGS, .depth_compare = FSK_COMPARE_LESS, .depth_write = true);
    TWIN_QUAD(w, .color = RED, .z = 0.75F);
    TWIN_QUAD(w, LEFT, GREEN, .z = 0.75F - 0x1p-22F);
    TWIN_CHECK(w, 0);
}

static void depth_only_pass(test *t) {
    need_format(t, t->with[0], FSK_FORMAT_CAN_RENDER | FSK_FORMAT_CAN_SAMPLE);
    fsk_render_target target = NEW(render_target, "shadow map", SIDE, SIDE, .depth_stencil.format = t->with[0]);
    BEGIN(target, .depth.clear = 0.75F);
    use(t, "no_output");
    STATE(DEPTH_FLAGS, .depth_compare = FSK_COMPARE_LESS, .depth_write = true);
    QUAD(TOP, .z_rise = 1);
    END();
    image expected = new_image(t, SIDE, SIDE, GREY(0.75));
    for (int32_t x = 0; x < SIDE; x++) paint(expected, RECT(x, 0, 1, SIDE / 2), GREY(fmin((x + 0.5) / SIDE, 0.75)));
    EXPECT_IMAGE(expected, read_depth(t, target), DEPTH_TOLERANCE);
}

static void shader_discards_and_writes_depth(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_D24_S8);
    BEGIN(target);
    use(t, "own_depth");
    STATE(DEPTH_FLAGS | STENCIL_FLAGS, .depth_write = true, BOTH_FACES(.pass_op = FSK_STENCIL_INVERT),
          .stencil_write = true);
    QUAD(.color = GREEN, .z = 0.125F, .from = {-1, 0.625F}, .across = {2});
    END();
    EXPECT_TARGET(target, ".G");
    image depth = new_image(t, SIDE, SIDE, GREY(1)), stencil = new_image(t, SIDE, SIDE, GREY(0));
    paint(depth, RIGHT, GREY(0.625));
    paint(stencil, RIGHT, GREY(255));
    EXPECT_IMAGE(depth, read_depth(t, target), DEPTH_TOLERANCE);
    EXPECT_IMAGE(stencil, read_stencil(t, target), 0);
}

/* The size of a unit is the driver's, so only its direction is checked. */
static void offset_units(test *t) {
    twin *w = twin_start(t, t->with[0]);
    TWIN_STATE(w, DEPTH_FLAGS, .depth_write = true);
    TWIN_QUAD(w, .color = RED, .z = 0.5F);
    TWIN_STATE(w, DEPTH_FLAGS | FSK_MEGASTATE_POLYGON_OFFSET, .depth_compare = FSK_COMPARE_LESS,
               .polygon_offset_units = -4);
    TWIN_QUAD(w, STRIPE(0), GREEN, .z = 0.5F);
    TWIN_STATE(w, DEPTH_FLAGS | FSK_MEGASTATE_POLYGON_OFFSET, .depth_compare = FSK_COMPARE_LESS_EQUAL,
               .polygon_offset_units = 4);
    TWIN_QUAD(w, STRIPE(1), GREEN, .z = 0.5F);
    TWIN_STATE(w, FSK_MEGASTATE_POLYGON_OFFSET, 0);
    TWIN_QUAD(w, STRIPE(2), BLUE, .z = 0.5F);
    TWIN_CHECK(w, 0);
}

static void offset_factor(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_D24_S8);
    BEGIN(target);
    use(t, "solid");
    STATE(DEPTH_FLAGS | FSK_MEGASTATE_POLYGON_OFFSET, .depth_write = true, .polygon_offset_factor = 2);
    QUAD(TOP, .z = 0.25F, .z_rise = 0.5F);
    QUAD(BOTTOM, .z = 0.25F);
    END();
    const double slope = 0.5 / SIDE;
    image expected = new_image(t, SIDE, SIDE, GREY(0.25));
    for (int32_t x = 0; x < SIDE; x++) paint(expected, RECT(x, 0, 1, SIDE / 2), GREY(0.25 + slope * (x + 0.5 + 2)));
    EXPECT_IMAGE(expected, read_depth(t, target), DEPTH_TOLERANCE);
}

void add_depth_cases(suite *s) {
    for (uint32_t i = 0; i < FSK_COMPARE_COUNT; i++)
        add_with(s, compare, WITH(FSK_FORMAT_D24_S8, i, true), "depth/compare/%s", compare_names[i]);
    add_with(s, compare, WITH(FSK_FORMAT_D24_S8, FSK_COMPARE_LESS, false), "depth/test-without-write");
    add_with(s, compare, WITH(FSK_FORMAT_NONE, FSK_COMPARE_NEVER, true), "depth/ignored-with-no-attachment");
    for (uint32_t format = FSK_FORMAT_D16; format <= FSK_FORMAT_D32F_S8; format++) {
        const char *name = fsk_format_describe(format)->name;
        add_with(s, compare, WITH(format, FSK_COMPARE_LESS, true), "depth/format/%s/test", name);
        add_with(s, depth_only_pass, WITH(format), "depth/format/%s/depth-only-pass", name);
        if (format != FSK_FORMAT_D16) add_with(s, has_24_bits, WITH(format), "depth/format/%s/has-24-bits", name);
    }
    add(s, shader_discards_and_writes_depth, "depth/shader-discards-and-writes-depth");
    add_with(s, offset_units, WITH(FSK_FORMAT_D24_S8), "depth/polygon-offset/units");
    add(s, offset_factor, "depth/polygon-offset/factor");
}
