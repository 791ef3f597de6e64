/* Every plain colour format: its bytes, its values in a shader, and each capability that the device claims for it. */
#include "topics.h"

#include <stdlib.h>
#include <string.h>

/** The width of the widest step between sRGB codes, in linear light. */
#define SRGB_STEP (1 - srgb_to_linear(254.0 / 255))

static bool is_srgb(fsk_format format) { return fsk_format_describe(format)->srgb; }

static double step_of(fsk_format format) { return is_srgb(format) ? SRGB_STEP : channel_step(layout_of(format)); }

static bool can(test *t, fsk_format format, uint32_t capability) { return t->info->formats[format] & capability; }

static image shader_values(test *t, fsk_format format, fsk_data texels, int32_t width, int32_t height) {
    image values = decode_elements(t, layout_of(format), texels.bytes, width, height);
    for (int32_t i = 0; is_srgb(format) && i < 3 * width * height; i++)
        values.pixels[i / 3].c[i % 3] = srgb_to_linear(values.pixels[i / 3].c[i % 3]);
    return values;
}

/* The other cases trust the library's table, so it is checked against what the names say. */
static void table_agrees_with_names(test *t) {
    static const char *const suffixes[] = {"", "_SNORM", "_FLOAT", "_UINT", "_SINT"};
    for (fsk_format format = FSK_FORMAT_R8; format < FSK_FORMAT_BC1; format++) {
        const fsk_format_info *info = fsk_format_describe(format);
        size_t channels = strspn(info->name, "RGBA");
        char *suffix;
        size_t bits = strtoul(info->name + channels, &suffix, 10);
        CHECK(info->channels == channels && info->block_bytes == channels * bits / 8 && info->block_side == 1);
        CHECK(strcmp(suffix, info->srgb ? "_SRGB" : suffixes[info->type]) == 0 && !info->depth && !info->stencil);
    }
    CHECK(!fsk_format_describe(FSK_FORMAT_NONE) && !fsk_format_describe(FSK_FORMAT_COUNT));
    CHECK(!fsk_vertex_format_describe(FSK_VERTEX_NONE) && !fsk_vertex_format_describe(FSK_VERTEX_FORMAT_COUNT));
}

/** Identical bytes; or where the format cannot be read back, values close enough to tell which bytes they were. */
static void expect_texels(test *t, fsk_texture texture, fsk_data texels, bool as_bytes) {
    fsk_texture_desc desc;
    OK(fsk_texture_describe(t->device, texture, &desc));
    if (as_bytes) {
        void *back = scratch(t, texels.size);
        OK(fsk_texture_read(t->device, texture, NULL, back, texels.size));
        EXPECT_BYTES(texels, back);
    } else {
        EXPECT_IMAGE(shader_values(t, desc.format, texels, desc.width, desc.height), fetch_level(t, texture, 0),
                     step_of(desc.format) / (is_srgb(desc.format) ? 1 : 2));
    }
}

/* Odd widths, where a driver's default row alignment of 4 bytes would show. */
static void round_trip(test *t) {
    enum { HEIGHT = 3 };
    fsk_format format = t->with[0];
    need_format(t, format, FSK_FORMAT_CAN_SAMPLE);
    for (int32_t width = 1; width <= 7; width += 2) {
        fsk_data texels = random_elements(t, layout_of(format), (size_t)width * HEIGHT, format);
        fsk_texture texture = NEW(texture, "odd", .format = format, .width = width, .height = HEIGHT, .data = texels);
        expect_texels(t, texture, texels, can(t, format, FSK_FORMAT_CAN_READ));
    }
}

static void through_every_copy(test *t) {
    fsk_format format = t->with[0];
    need_format(t, format, FSK_FORMAT_CAN_SAMPLE);
    fsk_data texels = random_elements(t, layout_of(format), 3 * 3, format);
    fsk_texture first = NEW(texture, "first", .format = format, .width = 3, .height = 3);
    fsk_texture second = NEW(texture, "second", .format = format, .width = 3, .height = 3);
    fsk_buffer end = NEW(buffer, "end", .size = texels.size);
    OK(fsk_texture_copy_from_buffer(t->device, first, NULL, NEW(buffer, "start", .data = texels), 0, 0));
    if (!can(t, format, FSK_FORMAT_CAN_READ)) {
        expect_texels(t, first, texels, false);
        return;
    }
    OK(fsk_texture_copy(t->device, first, NULL, second, NULL));
    OK(fsk_texture_copy_to_buffer(t->device, second, NULL, end, 0, 0));
    EXPECT_BUFFER(end, texels);
}

/* The first row is never written, so it must read as zero. */
static void sampled_values(test *t) {
    fsk_format format = t->with[0];
    need_format(t, format, FSK_FORMAT_CAN_SAMPLE);
    fsk_data written = random_elements(t, layout_of(format), 5 * 3, format);
    size_t row = written.size / 3;
    uint8_t *all = scratch(t, row + written.size);
    memcpy(all + row, written.bytes, written.size);
    fsk_texture texture = NEW(texture, "values", .format = format, .width = 5, .height = 4);
    OK(fsk_texture_update(t->device, texture, &(fsk_texture_region){.y = 1}, written, 0));
    expect_texels(t, texture, (fsk_data){all, row + written.size}, false);
}

/** Two values that the format can hold, and whose sum it can hold too. */
static rgba sample_value(fsk_format format, int which) {
    channel_layout layout = layout_of(format);
    bool is_signed = layout.type != FSK_CHANNEL_TYPE_UNORM && layout.type != FSK_CHANNEL_TYPE_UINT;
    double unit = 1.0 / 16;
    if (layout.type == FSK_CHANNEL_TYPE_FLOAT) unit = 0.75;
    if (scalar_of(layout.type) != FSK_SCALAR_FLOAT) unit = ldexp(1, 8 * (int)layout.channel_bytes - 4 - is_signed);
    rgba value = which ? RGBA(5, 1, 7, 3) : RGBA(2, 9, 4, 11);
    for (size_t i = 0; i < 4; i++) value.c[i] *= is_signed && i % 2 == 0 ? -unit : unit;
    return value;
}

static rgba as_stored(fsk_format format, rgba value) {
    for (size_t i = layout_of(format).channels; i < 4; i++) value.c[i] = i == 3;
    return value;
}

static fsk_color as_clear(rgba value) {
    return (fsk_color){(float)value.c[0], (float)value.c[1], (float)value.c[2], (float)value.c[3]};
}

/* Clears to one value and draws another over half; where the format can blend, the second is added to the first. */
static void clear_and_draw(test *t) {
    static const char *const shaders[] = {"solid", "solid_uint", "solid_int"};
    fsk_format format = t->with[0];
    need_format(t, format, FSK_FORMAT_CAN_RENDER | FSK_FORMAT_CAN_SAMPLE);
    bool blend = can(t, format, FSK_FORMAT_CAN_BLEND);
    rgba cleared = sample_value(format, 0), drawn = sample_value(format, 1), color;
    for (size_t i = 0; i < 4; i++) {
        color.c[i] = 255 * drawn.c[i];
        if (blend) drawn.c[i] += cleared.c[i];
    }

    const fsk_blend add_both = {FSK_BLEND_ADD, FSK_FACTOR_ONE, FSK_FACTOR_ONE};
    fsk_render_target target = NEW(render_target, "typed", SIDE, SIDE, .color[0].format = format);
    BEGIN(target, .color[0].clear = as_clear(cleared));
    use(t, shaders[scalar_of(layout_of(format).type)]);
    if (blend) STATE(FSK_MEGASTATE_BLEND, {{add_both, add_both}});
    QUAD(TOP, color);
    END();

    image expected = new_image(t, SIDE, SIDE, as_stored(format, cleared));
    paint(expected, TOP, as_stored(format, drawn));
    EXPECT_IMAGE(expected, fetch_level(t, color_of(t, target, 0), 0), step_of(format) * (1 + blend));
}

static void resolve(test *t, fsk_format format) {
    fsk_render_target target = NEW(render_target, "typed", 4, 4, 4, .color[0].format = format);
    BEGIN(target, .color[0].clear = as_clear(sample_value(format, 0)));
    END();
    EXPECT_COLOR(fetch_level(t, color_of(t, target, 0), 0), as_stored(format, sample_value(format, 0)),
                 2 * step_of(format));
}

/* Filtering between two texels and halving them both give their mean. */
static void mean_of_two(test *t, fsk_format format, uint32_t capability) {
    channel_layout layout = layout_of(format);
    fsk_data pair = random_elements(t, layout, 2, format);
    uint8_t *rows = memcpy(scratch(t, 2 * pair.size), pair.bytes, pair.size);
    memcpy(rows + pair.size, pair.bytes, pair.size);
    fsk_texture texture =
        NEW(texture, "pair", .format = format, .width = 2, .height = 2, .levels = 2, .data = {rows, 2 * pair.size});

    image values = shader_values(t, format, pair, 2, 1), actual;
    rgba mean;
    double largest = 0;
    for (size_t i = 0; i < 4; i++) {
        mean.c[i] = (values.pixels[0].c[i] + values.pixels[1].c[i]) / 2;
        largest = fmax(largest, fmax(fabs(values.pixels[0].c[i]), fabs(values.pixels[1].c[i])));
    }
    if (capability == FSK_FORMAT_CAN_GENERATE_MIPMAPS) {
        OK(fsk_texture_generate_mipmaps(t->device, texture));
        actual = fetch_level(t, texture, 1);
    } else {
        fsk_render_target target = new_value_target(t, 1, 1);
        BEGIN(target);
        use_texture(t, "filtered_bits", texture, (fsk_sampler){0});
        QUAD(.from = {0.5F, 0.5F});
        END();
        actual = read_values(t, target, FSK_SCALAR_FLOAT);
    }
    /* The format's own rounding, and one step of the 8 bits that drivers give a filter's weights. */
    EXPECT_COLOR(actual, mean, step_of(format) + largest / 256);
}

/* The three capabilities that combine texels. The misuse cases see that those not claimed are refused. */
static void averages_as_claimed(test *t) {
    const uint32_t any = FSK_FORMAT_CAN_FILTER | FSK_FORMAT_CAN_GENERATE_MIPMAPS | FSK_FORMAT_CAN_MULTISAMPLE;
    fsk_format format = t->with[0];
    need_format(t, format, FSK_FORMAT_CAN_SAMPLE);
    need(t, can(t, format, any), "a device that can filter or multisample the format");
    if (can(t, format, FSK_FORMAT_CAN_FILTER)) mean_of_two(t, format, FSK_FORMAT_CAN_FILTER);
    if (can(t, format, FSK_FORMAT_CAN_GENERATE_MIPMAPS)) mean_of_two(t, format, FSK_FORMAT_CAN_GENERATE_MIPMAPS);
    if (can(t, format, FSK_FORMAT_CAN_MULTISAMPLE) && t->info->limits.sample_counts & 4) resolve(t, format);
}

/* Rows of three texels, five apart: for the narrow formats, neither is a multiple of 4 bytes. */
static void strided_rows(test *t) {
    enum { WIDTH = 3, STRIDE = 5, HEIGHT = 3, SPAN = (HEIGHT - 1) * STRIDE + WIDTH };
    fsk_format format = t->with[0];
    need_format(t, format, FSK_FORMAT_CAN_SAMPLE | FSK_FORMAT_CAN_READ);
    size_t texel = fsk_format_describe(format)->block_bytes, stride = STRIDE * texel;
    fsk_data rows = random_elements(t, layout_of(format), SPAN, format);
    uint8_t *expected = random_bytes(t, rows.size, 0);
    fsk_buffer middle = NEW(buffer, "middle", .size = rows.size),
               end = NEW(buffer, "end", .data = {expected, rows.size});
    for (size_t at = 0; at < rows.size; at += stride)
        memcpy(expected + at, (const uint8_t *)rows.bytes + at, WIDTH * texel);

    fsk_texture texture = NEW(texture, "rows", .format = format, .width = WIDTH + 1, .height = 2 * HEIGHT);
    const fsk_texture_region upper = {.width = WIDTH, .height = HEIGHT}, lower = {.x = 1, .y = HEIGHT};
    OK(fsk_texture_update(t->device, texture, &upper, rows, stride));
    OK(fsk_texture_copy_to_buffer(t->device, texture, &upper, middle, 0, stride));
    OK(fsk_texture_copy_from_buffer(t->device, texture, &lower, middle, 0, stride));
    OK(fsk_texture_copy_to_buffer(t->device, texture, &lower, end, 0, stride));
    EXPECT_BUFFER(end, ((fsk_data){expected, rows.size}));
}

static void capabilities_are_consistent(test *t) {
    const uint32_t everything = FSK_FORMAT_CAN_SAMPLE | FSK_FORMAT_CAN_FILTER | FSK_FORMAT_CAN_RENDER |
                                FSK_FORMAT_CAN_BLEND | FSK_FORMAT_CAN_READ | FSK_FORMAT_CAN_GENERATE_MIPMAPS;
    CHECK((t->info->formats[FSK_FORMAT_RGBA8] & everything) == everything);
    CHECK((t->info->formats[FSK_FORMAT_R8] & everything) == everything);
    CHECK(can(t, FSK_FORMAT_D16, FSK_FORMAT_CAN_RENDER) && can(t, FSK_FORMAT_D24, FSK_FORMAT_CAN_RENDER));
    CHECK(can(t, FSK_FORMAT_D24_S8, FSK_FORMAT_CAN_RENDER) && t->info->formats[FSK_FORMAT_NONE] == 0);
    for (fsk_format format = FSK_FORMAT_R8; format < FSK_FORMAT_COUNT; format++) {
        const fsk_format_info *info = fsk_format_describe(format);
        uint32_t barred = 0;
        if (info->depth || info->block_side > 1) barred |= FSK_FORMAT_CAN_READ | FSK_FORMAT_CAN_BLEND;
        if (scalar_of(info->type) != FSK_SCALAR_FLOAT) barred |= FSK_FORMAT_CAN_FILTER | FSK_FORMAT_CAN_BLEND;
        if (!can(t, format, FSK_FORMAT_CAN_SAMPLE)) barred |= FSK_FORMAT_CAN_FILTER;
        if (!can(t, format, FSK_FORMAT_CAN_RENDER)) barred |= FSK_FORMAT_CAN_BLEND | FSK_FORMAT_CAN_MULTISAMPLE;
        if (!t->info->features.compute) barred |= FSK_FORMAT_CAN_STORE;
        if (can(t, format, barred))
            fail(t, "%s claims 0x%X, which it cannot have", info->name, t->info->formats[format] & barred);
    }
}

void add_format_cases(suite *s) {
    add(s, table_agrees_with_names, "format/table-agrees-with-names");
    add(s, capabilities_are_consistent, "format/capabilities-are-consistent");
    for (uint32_t format = FSK_FORMAT_R8; format < FSK_FORMAT_BC1; format++) {
        const fsk_format_info *info = fsk_format_describe(format);
        add_with(s, round_trip, WITH(format), "format/%s/round-trip", info->name);
        add_with(s, through_every_copy, WITH(format), "format/%s/copy", info->name);
        add_with(s, sampled_values, WITH(format), "format/%s/sample", info->name);
        add_with(s, clear_and_draw, WITH(format), "format/%s/render", info->name);
        if (scalar_of(info->type) == FSK_SCALAR_FLOAT)
            add_with(s, averages_as_claimed, WITH(format), "format/%s/averages-as-claimed", info->name);
        /* A stride depends only on the texel's size, and these formats have every size. */
        if (info->type == FSK_CHANNEL_TYPE_UINT)
            add_with(s, strided_rows, WITH(format), "format/%s/strided-rows", info->name);
    }
}
