/* Which way is up, which way is front, and the other rules that drivers disagree on. */
#include "kit/mesh.h"
#include "topics.h"

static void y_is_up(test *t) {
    const vertex upper_left[] = {
        {{-1, 1, 0, 1}, {1, 0, 0, 1}},
        {{-1, 0, 0, 1}, {1, 0, 0, 1}},
        {{0, 1, 0, 1}, {1, 0, 0, 1}},
        {{0, 0, 0, 1}, {1, 0, 0, 1}},
    };
    EXPECT_ART(draw_mesh(t, "mesh", FSK_TOPOLOGY_TRIANGLE_STRIP, FSK_DATA(upper_left)), "R./..");
}

static void drawn_equals_uploaded(test *t) {
    fsk_render_target drawn = new_target(t, FSK_FORMAT_NONE), both = new_target(t, FSK_FORMAT_NONE);
    BEGIN(drawn);
    fill(t, RECT(0, 0, 8, 8), RED);
    fill(t, RECT(8, 0, 8, 8), GREEN);
    fill(t, RECT(0, 8, 8, 8), BLUE);
    fill(t, RECT(8, 8, 8, 8), WHITE);
    END();
    BEGIN(both);
    show(t, color_of(t, drawn, 0), LEFT);
    show(t, art_texture(t, "RG/BW"), RIGHT);
    END();
    EXPECT_TARGET(drawn, "RG/BW");
    EXPECT_TARGET(both, "RGRG/BWBW");
}

/* Depth runs from -0.5 to 1.5 across the quad, so only its middle half is inside the clip volume. */
static void depth_is_clipped_to_0_and_1(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    use(t, "solid");
    QUAD(.color = RED, .z = -0.5F, .z_rise = 2);
    END();
    EXPECT_TARGET(target, ".RR.");
}

/* The right edge has w = 3, so a fraction s of the way across the screen is s / (3 - 2s) across the surface. */
static void interpolation_follows_perspective(test *t) {
    const vertex receding[] = {
        {{-1, 1, 0, 1}, {0, 0, 0, 1}},
        {{-1, -1, 0, 1}, {0, 0, 0, 1}},
        {{3, 3, 3, 3}, {1, 0, 0, 1}},
        {{3, -3, 3, 3}, {1, 0, 0, 1}},
    };
    image expected = new_image(t, SIDE, SIDE, CLEAR);
    for (int32_t x = 0; x < SIDE; x++) {
        double s = (x + 0.5) / SIDE;
        paint(expected, RECT(x, 0, 1, SIDE), RGBA(255 * s / (3 - 2 * s), 0, 0, 255));
    }
    EXPECT_IMAGE(expected, draw_mesh(t, "mesh", FSK_TOPOLOGY_TRIANGLE_STRIP, FSK_DATA(receding)), 1);
}

static void fragment_position(test *t) {
    fsk_render_target target = new_value_target(t, 8, 4);
    BEGIN(target);
    use(t, "fragment_position");
    QUAD(RECT(0, 0, 4, 4), .z = 0.25F);
    QUAD(RECT(4, 0, 4, 4), .z = 0.25F, .clockwise = true);
    END();
    image expected = new_image(t, 8, 4, CLEAR);
    for (int32_t y = 0; y < 4; y++)
        for (int32_t x = 0; x < 8; x++) *pixel_at(expected, x, y) = RGBA(x + 0.5, y + 0.5, 0.25, x < 4);
    EXPECT_IMAGE(expected, read_values(t, target, FSK_SCALAR_FLOAT), 1e-4);
}

/* The last channel carries a number that medium precision would round to 1. */
static void derivatives_and_precision(test *t) {
    fsk_render_target target = new_value_target(t, 8, 8);
    BEGIN(target);
    use(t, "derivatives");
    QUAD(.from = {0, 0, 1.0002F}, .across = {2}, .down = {0, 4});
    END();
    EXPECT_COLOR(read_values(t, target, FSK_SCALAR_FLOAT), RGBA(0.25, 0.5, 1, 1.0002), 1e-5);
}

static void point_is_one_pixel(test *t) {
    const vertex point[] = {AT(5.5, 2.5)};
    image expected = new_image(t, SIDE, SIDE, CLEAR);
    *pixel_at(expected, 5, 2) = WHITE;
    EXPECT_IMAGE(expected, draw_mesh(t, "mesh", FSK_TOPOLOGY_POINTS, FSK_DATA(point)), 0);
}

static void point_coordinates(test *t) {
    need(t, t->info->limits.point_size >= 4, "points of 4 pixels");
    const vertex point[] = {AT(6, 4)};
    image expected = new_image(t, SIDE, SIDE, CLEAR);
    for (int32_t y = 0; y < 4; y++)
        for (int32_t x = 0; x < 4; x++)
            *pixel_at(expected, 4 + x, 2 + y) = RGBA(255 * (x + 0.5) / 4, 255 * (y + 0.5) / 4, 255, 255);
    EXPECT_IMAGE(expected, draw_mesh(t, "big_points", FSK_TOPOLOGY_POINTS, FSK_DATA(point)), 1);
}

static void point_size_follows_the_program(test *t) {
    need(t, t->info->limits.point_size >= 4, "points of 4 pixels");
    const vertex points[] = {AT(1.5, 1.5), AT(6, 6), AT(12.5, 12.5)};
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    for (uint32_t i = 0; i < COUNT(points); i++) {
        use_mesh(t, i == 1 ? "big_points" : "mesh", FSK_TOPOLOGY_POINTS, FSK_DATA(points));
        OK(fsk_pass_draw(t->device, &(fsk_draw){.count = 1, .first = i}));
    }
    END();
    image expected = new_image(t, SIDE, SIDE, CLEAR);
    *pixel_at(expected, 1, 1) = *pixel_at(expected, 12, 12) = WHITE;
    paint(expected, RECT(4, 4, 4, 4), RGBA(ANY, ANY, 255, 255));
    EXPECT_IMAGE(expected, read_target(t, target), 0);
}

/* The diagonal runs through pixel centres, each of which must go to exactly one of the two triangles. */
static void shared_edge_is_drawn_once(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    use(t, "solid");
    STATE(FSK_MEGASTATE_BLEND_RGB, .attachments[0].rgb = {FSK_BLEND_ADD, FSK_FACTOR_ONE, FSK_FACTOR_ONE});
    QUAD(.color = RGBA(100, 0, 0, 255));
    END();
    EXPECT_COLOR(read_target(t, target), RGBA(100, 0, 0, 255), 0);
}

static void half_grey(test *t) {
    fsk_format format = t->with[0];
    fsk_render_target target = NEW(render_target, "grey", SIDE, SIDE, .color[0].format = format);
    BEGIN(target, .color[0].clear = {0.5F, 0.5F, 0.5F, 0.5F});
    fill(t, LEFT, RGBA(127.5, 127.5, 127.5, 127.5));
    END();
    double grey = 255 * (format == FSK_FORMAT_RGBA8_SRGB ? linear_to_srgb(0.5) : 0.5);
    EXPECT_COLOR(read_target(t, target), RGBA(grey, grey, grey, 127.5), 1);
}

static void srgb_blends_in_linear_light(test *t) {
    fsk_render_target target = NEW(render_target, "srgb", SIDE, SIDE, .color[0].format = FSK_FORMAT_RGBA8_SRGB);
    BEGIN(target, .color[0].clear = {1, 0, 1, 1});
    use(t, "solid");
    STATE(FSK_MEGASTATE_BLEND_RGB, .attachments[0].rgb = {.dst = FSK_FACTOR_ONE_MINUS_SRC_ALPHA});
    QUAD(.color = RGBA(0, 127.5, 127.5, 127.5));
    END();
    double half = 255 * linear_to_srgb(0.5);
    EXPECT_COLOR(read_target(t, target), RGBA(half, half, 255, 127.5), 1);
}

/* Either neighbour of a value between two steps is right, but every pixel must get the same one. */
static void nothing_is_dithered(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    fill(t, WHOLE, RGBA(100.4, 50.5, 200.6, 255));
    END();
    image actual = read_target(t, target);
    EXPECT_COLOR(actual, RGBA(100.4, 50.5, 200.6, 255), 1);
    EXPECT_COLOR(actual, actual.pixels[0], 0);
}

void add_convention_cases(suite *s) {
    add(s, y_is_up, "convention/y-is-up");
    add(s, drawn_equals_uploaded, "convention/drawn-equals-uploaded");
    add(s, depth_is_clipped_to_0_and_1, "convention/depth-is-clipped-to-0-and-1");
    add(s, interpolation_follows_perspective, "convention/interpolation-follows-perspective");
    add(s, fragment_position, "convention/fragment-position-and-facing");
    add(s, derivatives_and_precision, "convention/derivatives-and-precision");
    add(s, point_is_one_pixel, "convention/point-is-one-pixel");
    add(s, point_coordinates, "convention/point-coordinates");
    add(s, point_size_follows_the_program, "convention/point-size-follows-the-program");
    add(s, shared_edge_is_drawn_once, "convention/shared-edge-is-drawn-once");
    add_with(s, half_grey, WITH(FSK_FORMAT_RGBA8), "convention/half-grey/linear");
    add_with(s, half_grey, WITH(FSK_FORMAT_RGBA8_SRGB), "convention/half-grey/srgb");
    add(s, srgb_blends_in_linear_light, "convention/srgb-blends-in-linear-light");
    add(s, nothing_is_dithered, "convention/nothing-is-dithered");
}
