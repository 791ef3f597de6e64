/*
 * Compressed formats. Each encoder makes a block out of random endpoints and indices, and works out its sixteen
 * texels by the Khronos Data Format Specification.
 */
#include "topics.h"

#include <string.h>

typedef struct block {
    uint8_t bytes[16];
    size_t bits_used;
    rgba texels[16]; /**< In rows, from 0 to 1. */
    uint64_t random;
} block;

/** Appends a field, least significant bit first. */
static uint32_t put(block *b, uint32_t value, size_t bits) {
    for (size_t i = 0; i < bits; i++, b->bits_used++)
        b->bytes[b->bits_used / 8] |= (uint8_t)((value >> i & 1) << b->bits_used % 8);
    return value;
}

static uint32_t put_random(block *b, size_t bits) { return put(b, random_below(&b->random, 1U << bits), bits); }

static double mix(double from, double to, double share) { return from + (to - from) * share; }

/* ---- BC1 to BC5 ---- */

/** The order of the endpoints chooses between four colours, and three with a transparent black. */
static void put_bc1_colors(block *b, bool three_colors) {
    uint32_t ends[2];
    for (uint32_t i = 0; i < 2; i++)
        ends[i] = put(b, random_below(&b->random, 0x8000) | (i == three_colors ? 0x8000 : 0), 16);
    for (size_t i = 0; i < 16; i++) {
        uint32_t index = put_random(b, 2);
        const double shares[] = {0, 1, three_colors ? 0.5 : 1.0 / 3, 2.0 / 3};
        rgba *texel = &b->texels[i];
        texel->c[0] = mix(ends[0] >> 11, ends[1] >> 11, shares[index]) / 31;
        texel->c[1] = mix(ends[0] >> 5 & 63, ends[1] >> 5 & 63, shares[index]) / 63;
        texel->c[2] = mix(ends[0] & 31, ends[1] & 31, shares[index]) / 31;
        if (three_colors && index == 3) *texel = CLEAR;
    }
}

/** One channel in the mode with eight values, which needs the greater endpoint first. */
static void put_bc4_channel(block *b, size_t channel, bool is_signed) {
    int32_t middle = is_signed ? 0 : 128;
    int32_t high = middle + (int32_t)random_below(&b->random, 128);
    int32_t low = middle - 1 - (int32_t)random_below(&b->random, 127);
    put(b, (uint32_t)high, 8);
    put(b, (uint32_t)low, 8);
    for (size_t i = 0; i < 16; i++) {
        uint32_t index = put_random(b, 3);
        b->texels[i].c[channel] = mix(high, low, index < 2 ? index : (index - 1) / 7.0) / (is_signed ? 127 : 255);
    }
}

static void bc1(block *b) { put_bc1_colors(b, random_below(&b->random, 2)); }

static void bc2(block *b) {
    for (size_t i = 0; i < 16; i++) b->texels[i].c[3] = put_random(b, 4) / 15.0;
    put_bc1_colors(b, false);
}

static void bc3(block *b) {
    put_bc4_channel(b, 3, false);
    put_bc1_colors(b, false);
}

static void bc4(block *b) { put_bc4_channel(b, 0, false); }
static void bc4_snorm(block *b) { put_bc4_channel(b, 0, true); }

static void bc5(block *b) {
    bc4(b);
    put_bc4_channel(b, 1, false);
}

static void bc5_snorm(block *b) {
    bc4_snorm(b);
    put_bc4_channel(b, 1, true);
}

/* ---- BC6H and BC7, in the modes with one pair of plain endpoints and 4-bit indices ---- */

static uint32_t put_weight(block *b, size_t texel) {
    static const uint32_t weights[] = {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64};
    return weights[put_random(b, texel == 0 ? 3 : 4)];
}

static uint32_t interpolate(uint32_t from, uint32_t to, uint32_t weight) {
    return (from * (64 - weight) + to * weight + 32) >> 6;
}

static void bc6h(block *b) {
    uint32_t ends[2][3];
    put(b, 3, 5);
    /* This range of endpoints gives about 0.1 to 2. */
    for (size_t i = 0; i < 6; i++) ends[i / 3][i % 3] = (put(b, 400 + random_below(&b->random, 128), 10) << 6) + 32;
    for (size_t i = 0; i < 16; i++) {
        uint32_t weight = put_weight(b, i);
        for (size_t c = 0; c < 3; c++)
            b->texels[i].c[c] = half_to_double(interpolate(ends[0][c], ends[1][c], weight) * 31 >> 6);
    }
}

static void bc7(block *b) {
    uint32_t ends[4][2], low_bits[2];
    put(b, 1 << 6, 7);
    for (size_t i = 0; i < 8; i++) ends[i / 2][i % 2] = put_random(b, 7) << 1;
    for (size_t i = 0; i < 2; i++) low_bits[i] = put_random(b, 1);
    for (size_t i = 0; i < 16; i++) {
        uint32_t weight = put_weight(b, i);
        for (size_t c = 0; c < 4; c++)
            b->texels[i].c[c] = interpolate(ends[c][0] | low_bits[0], ends[c][1] | low_bits[1], weight) / 255.0;
    }
}

/* ---- ETC2, whose fields are big-endian and whose texels run down the columns ---- */

static void put_big_endian(block *b, uint64_t value, size_t bytes) {
    while (bytes--) put(b, (uint32_t)(value >> 8 * bytes & 0xFF), 8);
}

/** The individual mode: the left half uses modifier table 1, and the right half table 3. */
static void etc2_rgb(block *b) {
    static const int32_t modifiers[2][4] = {{5, 17, -5, -17}, {13, 42, -13, -42}};
    uint32_t bases[3], planes = 0;
    for (size_t c = 0; c < 3; c++) bases[c] = put_random(b, 8);
    put(b, 1 << 5 | 3 << 2, 8);
    for (size_t i = 0; i < 16; i++) {
        uint32_t index = random_below(&b->random, 4);
        size_t half = i / 8;
        planes |= (index >> 1) << (16 + i) | (index & 1) << i;
        for (size_t c = 0; c < 3; c++) {
            double base = 17 * (half ? bases[c] & 15 : bases[c] >> 4);
            b->texels[i % 4 * 4 + i / 4].c[c] = clamp(base + modifiers[half][index], 0, 255) / 255;
        }
    }
    put_big_endian(b, planes, 4);
}

static void etc2_rgba(block *b) {
    enum { MULTIPLIER = 5 };
    static const int32_t first_table[] = {-3, -6, -9, -15, 2, 5, 8, 14};
    double base = put_random(b, 8);
    put(b, MULTIPLIER << 4, 8);
    uint64_t indices = 0;
    for (size_t i = 0; i < 16; i++) {
        uint32_t index = random_below(&b->random, 8);
        indices = indices << 3 | index;
        b->texels[i % 4 * 4 + i / 4].c[3] = clamp(base + MULTIPLIER * first_table[index], 0, 255) / 255;
    }
    put_big_endian(b, indices, 6);
    etc2_rgb(b);
}

/* ---- The cases ---- */

/* Direct3D, which hardware follows, lets BC1 to BC5 interpolate up to 3% of the endpoints' distance off. */
#define LOOSE (0.03 + 1.0 / 255)
#define EXACT (0.5 / 255)

static const struct codec {
    fsk_format format;
    void (*encode)(block *b);
    double tolerance;
} codecs[] = {
    {FSK_FORMAT_BC1, bc1, LOOSE},
    {FSK_FORMAT_BC1_SRGB, bc1, LOOSE},
    {FSK_FORMAT_BC2, bc2, LOOSE},
    {FSK_FORMAT_BC2_SRGB, bc2, LOOSE},
    {FSK_FORMAT_BC3, bc3, LOOSE},
    {FSK_FORMAT_BC3_SRGB, bc3, LOOSE},
    {FSK_FORMAT_BC4, bc4, LOOSE},
    {FSK_FORMAT_BC4_SNORM, bc4_snorm, 2 * LOOSE},
    {FSK_FORMAT_BC5, bc5, LOOSE},
    {FSK_FORMAT_BC5_SNORM, bc5_snorm, 2 * LOOSE},
    {FSK_FORMAT_BC6H_UFLOAT, bc6h, EXACT},
    {FSK_FORMAT_BC7, bc7, EXACT},
    {FSK_FORMAT_BC7_SRGB, bc7, 2 * EXACT},
    {FSK_FORMAT_ETC2_RGB8, etc2_rgb, EXACT},
    {FSK_FORMAT_ETC2_RGB8_SRGB, etc2_rgb, 2 * EXACT},
    {FSK_FORMAT_ETC2_RGBA8, etc2_rgba, EXACT},
    {FSK_FORMAT_ETC2_RGBA8_SRGB, etc2_rgba, 2 * EXACT},
};

_Static_assert(COUNT(codecs) == FSK_FORMAT_D16 - FSK_FORMAT_BC1, "every compressed format has an encoder");

/** Fills `rect` of `expected` with new blocks, and returns their bytes in rows `gap` blocks further apart than tight.
 */
static fsk_data encode(test *t, const struct codec *codec, image expected, fsk_irect rect, int32_t gap) {
    size_t block_bytes = fsk_format_describe(codec->format)->block_bytes;
    int32_t columns = (rect.width + 3) / 4, count = (rect.height + 3) / 4 * (columns + gap) - gap;
    uint8_t *bytes = scratch(t, (size_t)count * block_bytes);
    for (int32_t n = 0; n < count; n++) {
        int32_t left = n % (columns + gap) * 4, top = n / (columns + gap) * 4;
        block b = {.random = (uint64_t)(n + 100 * rect.width) * 0x9E3779B97F4A7C15U};
        for (size_t i = 0; i < 16; i++) b.texels[i].c[3] = 1;
        codec->encode(&b);
        CHECK(b.bits_used == 8 * block_bytes);
        memcpy(bytes + (size_t)n * block_bytes, b.bytes, block_bytes);
        for (int32_t i = 0; i < 16; i++)
            if (left + i % 4 < rect.width && top + i / 4 < rect.height)
                *pixel_at(expected, rect.x + left + i % 4, rect.y + top + i / 4) = b.texels[i];
    }
    return (fsk_data){bytes, (size_t)count * block_bytes};
}

/* The tolerances apply to the stored values, so sRGB is encoded again before comparing. */
static void expect_level(test *t, const struct codec *codec, fsk_texture texture, int32_t level, image expected) {
    image actual = fetch_level(t, texture, level);
    for (int32_t i = 0; fsk_format_describe(codec->format)->srgb && i < 3 * actual.width * actual.height; i++)
        actual.pixels[i / 3].c[i % 3] = linear_to_srgb(actual.pixels[i / 3].c[i % 3]);
    EXPECT_IMAGE(expected, actual, codec->tolerance);
}

static void decodes(test *t) {
    const struct codec *codec = &codecs[t->with[0]];
    need_format(t, codec->format, FSK_FORMAT_CAN_SAMPLE);
    image expected = new_image(t, 16, 8, CLEAR);
    fsk_texture texture = NEW(texture, "blocks", .format = codec->format, .width = 16, .height = 8, .levels = 3,
                              .data = encode(t, codec, expected, RECT(0, 0, 16, 8), 0));
    /* The last level is 4x2: smaller than its block. */
    image smallest = new_image(t, 4, 2, CLEAR);
    OK(fsk_texture_update(t->device, texture, &(fsk_texture_region){.level = 2},
                          encode(t, codec, smallest, RECT(0, 0, 4, 2), 0), 0));
    expect_level(t, codec, texture, 2, smallest);
    expect_level(t, codec, texture, 0, expected);
}

/* What a block of zero bytes decodes to is the format's affair, so the rest is written first. */
static void updates_blocks(test *t) {
    const struct codec *codec = &codecs[t->with[0]];
    need_format(t, codec->format, FSK_FORMAT_CAN_SAMPLE);
    size_t block_bytes = fsk_format_describe(codec->format)->block_bytes;
    image expected = new_image(t, 16, 12, CLEAR);
    fsk_texture texture = NEW(texture, "blocks", .format = codec->format, .width = 16, .height = 12, .levels = 3,
                              .data = encode(t, codec, expected, RECT(0, 0, 16, 12), 0));
    OK(fsk_texture_update(t->device, texture, &(fsk_texture_region){.x = 4, .y = 4, .width = 8, .height = 8},
                          encode(t, codec, expected, RECT(4, 4, 8, 8), 1), 3 * block_bytes));
    fsk_buffer column = NEW(buffer, "column", .data = encode(t, codec, expected, RECT(12, 0, 4, 8), 1));
    OK(fsk_texture_copy_from_buffer(t->device, texture, &(fsk_texture_region){.x = 12, .height = 8}, column, 0,
                                    2 * block_bytes));
    expect_level(t, codec, texture, 0, expected);
}

/* In BC3, a block of zero bytes is zero texels. Layer 4 gets one block of opaque red. */
static void one_layer_of_many(test *t) {
    static const uint8_t red[16] = {0xFF, [9] = 0xF8};
    bool cube = t->with[0] == FSK_TEXTURE_CUBE;
    need_format(t, FSK_FORMAT_BC3, FSK_FORMAT_CAN_SAMPLE);
    fsk_texture texture = NEW(texture, "layers", t->with[0], FSK_FORMAT_BC3, .width = 8, .height = 8, .depth = 6);
    OK(fsk_texture_update(t->device, texture, &(fsk_texture_region){0, 4, 0, 4, 4, 4, 1}, FSK_DATA(red), 0));
    const quad positive_z = {.from = {-1, 1, 1}, .across = {2}, .down = {0, -2}}, layer = {.from = {0, 0, 4}, UPRIGHT};
    EXPECT_ART(sample(t, cube ? "sample_cube" : "sample_array", texture, nearest_sampler(t), cube ? positive_z : layer),
               ".R/..");
}

void add_compressed_cases(suite *s) {
    add_with(s, one_layer_of_many, WITH(FSK_TEXTURE_2D_ARRAY), "compressed/array-layer");
    add_with(s, one_layer_of_many, WITH(FSK_TEXTURE_CUBE), "compressed/cube-face");
    for (uint32_t i = 0; i < COUNT(codecs); i++) {
        fsk_format format = codecs[i].format;
        const char *name = fsk_format_describe(format)->name;
        add_with(s, decodes, WITH(i), "compressed/%s/decodes", name);
        if (format == FSK_FORMAT_BC1 || format == FSK_FORMAT_BC3 || format == FSK_FORMAT_ETC2_RGB8)
            add_with(s, updates_blocks, WITH(i), "compressed/%s/updates-blocks", name);
    }
}
