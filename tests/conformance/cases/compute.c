/* Compute: dispatches, storage buffers and textures, and the hazards between them and everything else. */
#include "kit/mesh.h"
#include "topics.h"

#include <ctype.h>
#include <stdio.h>

static void begin_compute(test *t) {
    need(t, t->info->features.compute, "compute");
    OK(fsk_pass_begin_compute(t->device, "compute"));
}

static fsk_buffer new_storage(test *t, uint32_t more_usage, size_t size, fsk_data data) {
    return NEW(buffer, "storage", FSK_BUFFER_STORAGE | more_usage, size, data);
}

#define BIND(shader, ...)                                                                                              \
    OK(fsk_pass_set_bindings(t->device, NEW(bindings, shader, program_of(t, shader), {__VA_ARGS__})))

static void numbers_its_invocations(test *t) {
    enum { X = 3, Y = 1, Z = 2 };
    bool indirect = t->with[0];
    if (indirect) need(t, t->info->features.indirect, "indirect dispatches");
    uint32_t expected[Z][2 * Y][2 * X];
    for (uint32_t z = 0; z < Z; z++)
        for (uint32_t y = 0; y < 2 * Y; y++)
            for (uint32_t x = 0; x < 2 * X; x++) expected[z][y][x] = 1000 + 100 * z + 10 * y + x;

    begin_compute(t);
    fsk_buffer results = new_storage(t, 0, sizeof expected, (fsk_data){0});
    use(t, "number");
    BIND("number", {"Results", results});
    const fsk_indirect_dispatch sizes[] = {{1, 1, 1}, {X, Y, Z}};
    if (indirect)
        OK(fsk_pass_dispatch_indirect(t->device, NEW(buffer, "sizes", FSK_BUFFER_INDIRECT, .data = FSK_DATA(sizes)),
                                      sizeof *sizes));
    else OK(fsk_pass_dispatch(t->device, X, Y, Z));
    END();
    EXPECT_BUFFER(results, FSK_DATA(expected));
}

/** Records `to = from * factor + add` on the first four words for each workgroup. */
static void scale(test *t, fsk_buffer from, uint32_t factor, uint32_t add, fsk_buffer to, uint32_t workgroups) {
    use(t, "scale");
    BIND("scale", {"Results", to}, {"Inputs", from},
         {"Factor", NEW(buffer, "factor", FSK_BUFFER_UNIFORM, 16, FSK_DATA(factor))});
    OK(fsk_pass_set_uniforms(t->device, FSK_DATA(add)));
    OK(fsk_pass_dispatch(t->device, workgroups, 1, 1));
}

#define WORDS(...) ((fsk_data){(const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__})})

static void each_dispatch_sees_the_last(test *t) {
    begin_compute(t);
    fsk_buffer a = new_storage(t, 0, 16, WORDS(1, 2, 3, 4)), b = new_storage(t, 0, 16, (fsk_data){0});
    scale(t, a, 2, 1, b, 1);
    scale(t, b, 10, 0, a, 1);
    scale(t, a, 1, 5, b, 1);
    END();
    EXPECT_BUFFER(b, WORDS(35, 55, 75, 95));
}

static void changes_between_dispatches(test *t) {
    begin_compute(t);
    fsk_buffer in = new_storage(t, 0, 16, WORDS(1, 2, 3, 4)), out = new_storage(t, 0, 32, (fsk_data){0});
    scale(t, in, 2, 0, out, 1);
    OK(fsk_buffer_copy(t->device, out, 0, out, 16, 16));
    OK(fsk_buffer_update(t->device, in, 4, WORDS(50)));
    OK(fsk_pass_dispatch(t->device, 1, 1, 1));
    END();
    EXPECT_BUFFER(out, WORDS(2, 100, 6, 8, 2, 4, 6, 8));
}

/* Three dispatches with nothing set between them, one of which is empty, into a range in the middle of a buffer. */
static void storage_range(test *t) {
    begin_compute(t);
    size_t offset = t->info->limits.storage_alignment, first = offset / 4;
    uint32_t *expected = scratch(t, offset + 64);
    fsk_buffer results = new_storage(t, 0, offset + 64, (fsk_data){0});
    use(t, "tally");
    BIND("tally", {"Results", results, offset, t->with[0]});
    OK(fsk_pass_dispatch(t->device, 2, 3, 1));
    OK(fsk_pass_dispatch(t->device, 5, 0, 1));
    OK(fsk_pass_dispatch(t->device, 1, 1, 2));
    END();
    OK(fsk_device_end_frame(t->device));
    CHECK(fsk_device_get_stats(t->device).dispatches == 2);
    expected[first] = 4 * (6 + 2);
    expected[first + 1] = (t->with[0] ? t->with[0] : 64) / 4 - 2;
    EXPECT_BUFFER(results, ((fsk_data){expected, offset + 64}));
}

static void feeds_an_indirect_dispatch(test *t) {
    need(t, t->info->features.indirect, "indirect dispatches");
    begin_compute(t);
    fsk_buffer sizes = new_storage(t, FSK_BUFFER_INDIRECT, 16, (fsk_data){0}),
               tally = new_storage(t, 0, 12, (fsk_data){0});
    scale(t, new_storage(t, 0, 16, WORDS(2, 1, 0, 0)), 1, 1, sizes, 1);
    use(t, "tally");
    BIND("tally", {"Results", tally});
    OK(fsk_pass_dispatch_indirect(t->device, sizes, 0));
    END();
    EXPECT_BUFFER(tally, WORDS(4 * 3 * 2 * 1));
}

/* The vertices, the indices and the draw's arguments all come from dispatches. */
static void feeds_a_draw(test *t) {
    need(t, t->info->features.indirect, "indirect draws");
    begin_compute(t);
    const uint32_t usages[] = {FSK_BUFFER_VERTEX, FSK_BUFFER_INDEX, FSK_BUFFER_INDIRECT};
    const fsk_data contents[] = {WORDS(0, 1, 2, 3, 4, 5, 6, 7), WORDS(7, 6, 5, 4), WORDS(3, 2, 1, 0, 0)};
    fsk_buffer made[3];
    for (size_t i = 0; i < 3; i++) {
        made[i] = new_storage(t, usages[i], 32, (fsk_data){0});
        scale(t, new_storage(t, 0, 32, contents[i]), 1, 0, made[i], 2);
    }
    END();
    fsk_render_target target = new_value_target(t, SIDE, SIDE);
    BEGIN(target);
    use_index_grid(t);
    OK(fsk_pass_set_vertex_buffer(t->device, 0, made[0], 0));
    OK(fsk_pass_set_index_buffer(t->device, made[1], FSK_INDEX_UINT32, 0));
    OK(fsk_pass_draw_indexed_indirect(t->device, made[2], 0));
    END();
    EXPECT_INDEX_GRID(target, RECT(4, 0, 3, 2));
}

/* ---- Storage textures ---- */

enum { STORED = FSK_TEXTURE_STORAGE | FSK_TEXTURE_SAMPLED };

static void store(test *t, const char *shader, fsk_texture texture, int32_t level, fsk_color value, uint32_t layers) {
    begin_compute(t);
    use(t, shader);
    BIND(shader, {"canvas", .texture = texture, .level = level});
    OK(fsk_pass_set_uniforms(t->device, FSK_DATA(value)));
    OK(fsk_pass_dispatch(t->device, 1, 1, layers));
    END();
}

static void stores_in_format(test *t) {
    fsk_format format = t->with[0];
    need_format(t, format, FSK_FORMAT_CAN_STORE | FSK_FORMAT_CAN_SAMPLE);
    char shader[32];
    snprintf(shader, sizeof shader, "store_%s", fsk_format_describe(format)->name);
    for (char *c = shader; *c; c++) *c = (char)tolower((unsigned char)*c);

    channel_layout layout = layout_of(format);
    float unit = scalar_of(layout.type) == FSK_SCALAR_FLOAT ? 0.125F : 17;
    float sign = layout.type == FSK_CHANNEL_TYPE_UNORM || layout.type == FSK_CHANNEL_TYPE_UINT ? 1 : -1;
    fsk_color value = {sign * 3 * unit, unit, 7 * unit, 5 * unit};
    fsk_texture texture = NEW(texture, "stored", .format = format, .usage = STORED, .width = 4, .height = 4);
    store(t, shader, texture, 0, value, 1);

    bool one = layout.channels == 1;
    image expected = new_image(t, 4, 4, RGBA(0, 0, 0, one));
    paint(expected, RECT(0, 0, 2, 2), one ? RGBA(value.r, 0, 0, 1) : RGBA(value.r, value.g, value.b, value.a));
    EXPECT_IMAGE(expected, fetch_level(t, texture, 0), channel_step(layout));
}

static void stores_in_a_level(test *t) {
    static const char *const shaders[] = {"store_rgba8", "store_array", "store_3d", "store_cube"};
    fsk_texture_kind kind = t->with[0];
    need_format(t, FSK_FORMAT_RGBA8, FSK_FORMAT_CAN_STORE);
    bool flat = kind == FSK_TEXTURE_2D;
    fsk_texture texture = NEW(texture, "stored", kind, .usage = STORED, .width = 8, .height = 8,
                              .depth = flat                     ? 1
                                       : kind == FSK_TEXTURE_3D ? 12
                                                                : 6,
                              .levels = 2);
    store(t, shaders[kind], texture, 1, (fsk_color){0, 1, 0, 1}, flat ? 1 : 2);
    EXPECT_ART(read_region(t, texture, (fsk_texture_region){0}), ".");
    EXPECT_ART(read_region(t, texture, (fsk_texture_region){.level = 1}),
               flat ? "G./.." : "G./../G./../../../../../../../../..");
}

static void reads_what_was_drawn(test *t) {
    need_format(t, FSK_FORMAT_RGBA8, FSK_FORMAT_CAN_STORE);
    fsk_texture drawn = NEW(texture, "drawn", .usage = STORED | FSK_TEXTURE_ATTACHMENT, .width = 2, .height = 2);
    BEGIN(NEW(render_target, .color[0].texture = drawn));
    fill(t, RECT(1, 0, 1, 1), YELLOW);
    END();
    begin_compute(t);
    fsk_buffer results = new_storage(t, 0, 32, (fsk_data){0});
    use(t, "load");
    BIND("load", {"stored", .texture = drawn}, {"sampled", .texture = art_texture(t, "RG/BW")}, {"Results", results});
    OK(fsk_pass_dispatch(t->device, 1, 1, 1));
    END();
    EXPECT_BUFFER(results, art_bytes(t, ".Y/../RG/BW"));
}

void add_compute_cases(suite *s) {
    /* The formats that every API with compute can store. */
    static const fsk_format formats[] = {FSK_FORMAT_RGBA8,        FSK_FORMAT_RGBA8_SNORM, FSK_FORMAT_RGBA8_UINT,
                                         FSK_FORMAT_RGBA8_SINT,   FSK_FORMAT_RGBA16_UINT, FSK_FORMAT_RGBA16_SINT,
                                         FSK_FORMAT_RGBA16_FLOAT, FSK_FORMAT_R32_UINT,    FSK_FORMAT_R32_SINT,
                                         FSK_FORMAT_R32_FLOAT,    FSK_FORMAT_RGBA32_UINT, FSK_FORMAT_RGBA32_SINT,
                                         FSK_FORMAT_RGBA32_FLOAT};
    static const char *const kinds[FSK_TEXTURE_KIND_COUNT] = {"2d", "array", "3d", "cube"};
    add_with(s, numbers_its_invocations, WITH(false), "compute/dispatch/direct");
    add_with(s, numbers_its_invocations, WITH(true), "compute/dispatch/indirect");
    add(s, each_dispatch_sees_the_last, "compute/each-dispatch-sees-the-last");
    add(s, changes_between_dispatches, "compute/changes-between-dispatches");
    add_with(s, storage_range, WITH(0), "compute/storage-range/to-the-end");
    add_with(s, storage_range, WITH(32), "compute/storage-range/of-a-size");
    add(s, feeds_an_indirect_dispatch, "compute/feeds-an-indirect-dispatch");
    add(s, feeds_a_draw, "compute/feeds-a-draw");
    add(s, reads_what_was_drawn, "compute/reads-what-was-drawn");
    for (size_t i = 0; i < COUNT(formats); i++)
        add_with(s, stores_in_format, WITH(formats[i]), "compute/store/%s", fsk_format_describe(formats[i])->name);
    for (uint32_t kind = 0; kind < FSK_TEXTURE_KIND_COUNT; kind++)
        add_with(s, stores_in_a_level, WITH(kind), "compute/store-in-a-level/%s", kinds[kind]);
}
