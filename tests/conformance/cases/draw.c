/* Topologies, indices, instances, and indirect draws. */
#include "kit/mesh.h"
#include "topics.h"

#include <string.h>

#define RESTART UINT32_MAX

/* The pixel at which a line ends is the driver's choice, so each end is marked as unknown. */
static void paint_line(image picture, fsk_irect span) {
    paint(picture, span, WHITE);
    *pixel_at(picture, span.x, span.y) = RGBA(ANY, ANY, ANY, ANY);
    *pixel_at(picture, span.x + span.width - 1, span.y + span.height - 1) = RGBA(ANY, ANY, ANY, ANY);
}

static void triangles(test *t) {
    /* The last two vertices make no whole triangle. */
    const vertex list[] = {AT(0, 0), AT(0, 8), AT(8, 0), AT(8, 0), AT(0, 8), AT(8, 8), AT(16, 16), AT(16, 0)};
    EXPECT_ART(draw_mesh(t, "mesh", FSK_TOPOLOGY_TRIANGLES, FSK_DATA(list)), "W./..");
}

static const vertex ladder[] = {AT(0, 0), AT(0, 16), AT(4, 0), AT(4, 16), AT(8, 0), AT(8, 16), AT(12, 0), AT(12, 16)};

static void strip_keeps_its_winding(test *t) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    use_mesh(t, "mesh", FSK_TOPOLOGY_TRIANGLE_STRIP, FSK_DATA(ladder));
    STATE(FSK_MEGASTATE_CULL_MODE, .cull_mode = FSK_CULL_BACK);
    OK(fsk_pass_draw(t->device, &(fsk_draw){.count = 6}));
    END();
    EXPECT_TARGET(target, "WW..");
}

static const vertex corners[] = {AT(2.5, 3.5), AT(12.5, 3.5), AT(12.5, 10.5), AT(4.5, 10.5)};

static image expected_lines(test *t, bool joined) {
    image expected = new_image(t, SIDE, SIDE, CLEAR);
    paint_line(expected, RECT(2, 3, 11, 1));
    paint_line(expected, RECT(4, 10, 9, 1));
    if (joined) paint_line(expected, RECT(12, 3, 1, 8));
    return expected;
}

static void lines(test *t) {
    EXPECT_IMAGE(expected_lines(t, t->with[0] == FSK_TOPOLOGY_LINE_STRIP),
                 draw_mesh(t, "mesh", t->with[0], FSK_DATA(corners)), 0);
}

static void points(test *t) {
    image expected = new_image(t, SIDE, SIDE, CLEAR);
    *pixel_at(expected, 2, 3) = *pixel_at(expected, 12, 3) = *pixel_at(expected, 12, 10) = *pixel_at(expected, 4, 10) =
        WHITE;
    EXPECT_IMAGE(expected, draw_mesh(t, "mesh", FSK_TOPOLOGY_POINTS, FSK_DATA(corners)), 0);
}

/* A restart index that is taken for a vertex is out of range. The usual shader would clip its primitives away. */
static image draw_indexed_mesh(test *t, fsk_topology topology, fsk_data vertices, const uint32_t *indices,
                               fsk_draw draw) {
    fsk_index_type type = t->with[0];
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    use_mesh(t, "strays", topology, vertices);
    OK(fsk_pass_set_index_buffer(t->device, new_index_buffer(t, type, indices, draw.count), type, 0));
    OK(fsk_pass_draw_indexed(t->device, &draw));
    END();
    return read_target(t, target);
}

static void restart_splits_triangles(test *t) {
    const uint32_t indices[] = {0, 1, 2, 3, RESTART, 4, 5, 6, 7};
    EXPECT_ART(draw_indexed_mesh(t, FSK_TOPOLOGY_TRIANGLE_STRIP, FSK_DATA(ladder), indices, (fsk_draw){.count = 9}),
               "W.W.");
}

static void restart_splits_lines(test *t) {
    const uint32_t indices[] = {0, 1, RESTART, 2, 3};
    EXPECT_IMAGE(expected_lines(t, false),
                 draw_indexed_mesh(t, FSK_TOPOLOGY_LINE_STRIP, FSK_DATA(corners), indices, (fsk_draw){.count = 5}), 0);
}

/* Added to the base vertex, a 32-bit restart index would wrap round to the last of those that are skipped. */
static void restart_comes_before_the_base_vertex(test *t) {
    enum { BASE = 2 };
    vertex vertices[BASE + COUNT(ladder)] = {AT(8, 8), AT(8, 8)};
    memcpy(vertices + BASE, ladder, sizeof ladder);
    const uint32_t indices[] = {0, 1, 2, 3, RESTART, 4, 5, 6, 7};
    fsk_draw draw = {.count = COUNT(indices), .base_vertex = BASE};
    EXPECT_ART(draw_indexed_mesh(t, FSK_TOPOLOGY_TRIANGLE_STRIP, FSK_DATA(vertices), indices, draw), "W.W.");
}

/* Restarting depends on the index type, the topology and the kind of draw, so each changes in turn. */
static void restart_follows_every_change(test *t) {
    const uint32_t strips[] = {0, 1, 2, 3, RESTART, 4, 5, 6, 7};
    fsk_index_type first = t->with[0], second = first == FSK_INDEX_UINT16 ? FSK_INDEX_UINT32 : FSK_INDEX_UINT16;
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    OK(fsk_pass_set_index_buffer(t->device, new_index_buffer(t, first, strips, COUNT(strips)), first, 0));
    use_mesh(t, "strays", FSK_TOPOLOGY_TRIANGLES, FSK_DATA(ladder));
    OK(fsk_pass_draw_indexed(t->device, &(fsk_draw){.count = 3}));
    use_mesh(t, "strays", FSK_TOPOLOGY_TRIANGLE_STRIP, FSK_DATA(ladder));
    OK(fsk_pass_draw_indexed(t->device, &(fsk_draw){.count = COUNT(strips)}));
    OK(fsk_pass_set_index_buffer(t->device, new_index_buffer(t, second, strips, COUNT(strips)), second, 0));
    OK(fsk_pass_draw_indexed(t->device, &(fsk_draw){.count = COUNT(strips)}));
    OK(fsk_pass_draw(t->device, &(fsk_draw){.count = 3}));
    OK(fsk_pass_draw_indexed(t->device, &(fsk_draw){.count = COUNT(strips)}));
    END();
    EXPECT_TARGET(target, "W.W.");
}

/* 0xFFFF restarts a strip of 16-bit indices, but here it is a vertex like any other. */
static void wide_indices_pass_16_bits(test *t) {
    enum { FIRST = 0xFFFE, TOTAL = FIRST + 4 };
    vertex *many = scratch(t, TOTAL * sizeof *many);
    uint32_t indices[4];
    for (uint32_t i = 0; i < 4; i++) {
        indices[i] = FIRST + i;
        many[FIRST + i] = ladder[i];
    }
    EXPECT_ART(draw_indexed_mesh(t, FSK_TOPOLOGY_TRIANGLE_STRIP, (fsk_data){many, TOTAL * sizeof *many}, indices,
                                 (fsk_draw){.count = 4}),
               "W...");
}

/* ---- Ranges, in the index grid ---- */

enum { PLAIN, INDEXED_16, INDEXED_32 };

static const struct {
    const char *name;
    fsk_draw draw;
} ranges[] = {
    {"one-instance-by-default", {.count = 5}},
    {"nothing", {.count = 0, .instance_count = 2}},
    {"first", {.count = 4, .first = 7}},
    {"instances", {.count = 3, .instance_count = 6}},
    {"first-instance", {.count = 3, .first = 1, .instance_count = 2, .first_instance = 3}},
    {"base-vertex", {.count = 3, .first = 2, .base_vertex = 6}},
    {"base-vertex-and-first-instance", {.count = 4, .instance_count = 3, .first_instance = 3, .base_vertex = 3}},
};

static fsk_irect grid_of(fsk_draw draw) {
    return RECT((int32_t)draw.first + draw.base_vertex, (int32_t)draw.first_instance, (int32_t)draw.count,
                draw.instance_count ? (int32_t)draw.instance_count : 1);
}

/** Sets indices that count from 0, after `skipped` others. */
static void use_counting_indices(test *t, fsk_index_type type, uint32_t skipped) {
    uint32_t indices[2 * SIDE] = {0};
    for (uint32_t i = 0; i < SIDE; i++) indices[skipped + i] = i;
    OK(fsk_pass_set_index_buffer(t->device, new_index_buffer(t, type, indices, COUNT(indices)), type,
                                 skipped * (type == FSK_INDEX_UINT16 ? 2 : 4)));
}

/* A second draw with no offsets follows, which must not inherit the first one's. */
static void range(test *t) {
    const fsk_draw draws[] = {ranges[t->with[0]].draw, {.count = 1}};
    image expected = new_image(t, SIDE, SIDE, CLEAR);
    fsk_render_target target = new_value_target(t, SIDE, SIDE);
    BEGIN(target);
    use_index_grid(t);
    if (t->with[1] != PLAIN) use_counting_indices(t, t->with[1] == INDEXED_16 ? FSK_INDEX_UINT16 : FSK_INDEX_UINT32, 3);
    for (size_t i = 0; i < COUNT(draws); i++) {
        if (t->with[1] == PLAIN) OK(fsk_pass_draw(t->device, &draws[i]));
        else OK(fsk_pass_draw_indexed(t->device, &draws[i]));
        paint_index_grid(expected, grid_of(draws[i]));
    }
    END();
    EXPECT_IMAGE(expected, read_values(t, target, FSK_SCALAR_UINT), 0);
}

static void index_type_changes_between_draws(test *t) {
    fsk_render_target target = new_value_target(t, SIDE, SIDE);
    BEGIN(target);
    use_index_grid(t);
    for (uint32_t i = 0; i < 3; i++) {
        use_counting_indices(t, i % 2, i);
        OK(fsk_pass_draw_indexed(t->device, &(fsk_draw){.count = 2, .first = 2 * i}));
    }
    END();
    EXPECT_INDEX_GRID(target, RECT(0, 0, 6, 1));
}

/* A direct draw with a first instance comes first, and the second indirect one has no instances. */
static void indirect(test *t) {
    need(t, t->info->features.indirect, "indirect draws");
    bool indexed = t->with[0];
    const struct {
        uint32_t padding;
        fsk_indirect_draw plain[2];
        fsk_indirect_indexed_draw indexed[2];
    } arguments = {0, {{4, 3, 5}, {9, 0, 0}}, {{4, 3, 2, 3}, {9, 0, 0, 0}}};
    fsk_buffer buffer = NEW(buffer, "arguments", FSK_BUFFER_INDIRECT, .data = FSK_DATA(arguments));

    fsk_render_target target = new_value_target(t, SIDE, SIDE);
    BEGIN(target);
    use_index_grid(t);
    use_counting_indices(t, FSK_INDEX_UINT16, 0);
    OK(fsk_pass_draw_indexed(t->device, &(fsk_draw){.count = 4, .first_instance = 3, .base_vertex = 5}));
    for (size_t i = 0; i < 2; i++) {
        size_t plain_at = 4 + i * sizeof *arguments.plain,
               indexed_at = 4 + sizeof arguments.plain + i * sizeof *arguments.indexed;
        if (indexed) OK(fsk_pass_draw_indexed_indirect(t->device, buffer, indexed_at));
        else OK(fsk_pass_draw_indirect(t->device, buffer, plain_at));
    }
    END();
    EXPECT_INDEX_GRID(target, RECT(5, 0, 4, 4));
}

void add_draw_cases(suite *s) {
    static const char *const kinds[] = {"plain", "indexed-16", "indexed-32"};
    add(s, triangles, "draw/topology/triangles");
    add(s, strip_keeps_its_winding, "draw/topology/triangle-strip");
    add_with(s, lines, WITH(FSK_TOPOLOGY_LINES), "draw/topology/lines");
    add_with(s, lines, WITH(FSK_TOPOLOGY_LINE_STRIP), "draw/topology/line-strip");
    add(s, points, "draw/topology/points");
    for (uint32_t type = 0; type < FSK_INDEX_TYPE_COUNT; type++) {
        const char *kind = kinds[INDEXED_16 + type];
        add_with(s, restart_splits_triangles, WITH(type), "draw/%s/restart/splits-triangles", kind);
        add_with(s, restart_splits_lines, WITH(type), "draw/%s/restart/splits-lines", kind);
        add_with(s, restart_comes_before_the_base_vertex, WITH(type), "draw/%s/restart/before-the-base-vertex", kind);
        add_with(s, restart_follows_every_change, WITH(type), "draw/%s/restart/follows-every-change", kind);
    }
    add_with(s, wide_indices_pass_16_bits, WITH(FSK_INDEX_UINT32), "draw/indexed-32/passes-16-bits");
    for (uint32_t kind = PLAIN; kind <= INDEXED_32; kind++)
        for (uint32_t i = 0; i < COUNT(ranges); i++)
            if (kind != PLAIN || !ranges[i].draw.base_vertex)
                add_with(s, range, WITH(i, kind), "draw/%s/%s", kinds[kind], ranges[i].name);
    add(s, index_type_changes_between_draws, "draw/index-type-changes-between-draws");
    add_with(s, indirect, WITH(false), "draw/indirect/plain");
    add_with(s, indirect, WITH(true), "draw/indirect/indexed");
}
