#include "numbers.h"

#include "image.h"

#include <string.h>

/* A 64-bit linear congruential generator, whose high bits are the good ones. */
uint32_t random_below(uint64_t *state, uint32_t bound) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((*state >> 32) * bound) >> 32);
}

uint8_t *random_bytes(test *t, size_t size, uint64_t seed) {
    uint8_t *bytes = scratch(t, size);
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)random_below(&seed, 256);
    return bytes;
}

double clamp(double value, double low, double high) { return fmin(fmax(value, low), high); }

double half_to_double(uint32_t bits) {
    int exponent = (int)(bits >> 10 & 31);
    double magnitude = exponent ? ldexp(1024 + (bits & 1023), exponent - 25) : ldexp(bits & 1023, -24);
    return bits & 0x8000 ? -magnitude : magnitude;
}

double srgb_to_linear(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

double linear_to_srgb(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

channel_layout layout_of(fsk_format format) {
    const fsk_format_info *info = fsk_format_describe(format);
    return (channel_layout){info->type, info->channels, (size_t)info->block_bytes / info->channels};
}

fsk_scalar scalar_of(fsk_channel_type type) {
    if (type == FSK_CHANNEL_TYPE_UINT) return FSK_SCALAR_UINT;
    return type == FSK_CHANNEL_TYPE_SINT ? FSK_SCALAR_INT : FSK_SCALAR_FLOAT;
}

static double value_count(channel_layout layout) { return ldexp(1, 8 * (int)layout.channel_bytes); }

double channel_step(channel_layout layout) {
    if (layout.type == FSK_CHANNEL_TYPE_UNORM) return 1 / (value_count(layout) - 1);
    return layout.type == FSK_CHANNEL_TYPE_SNORM ? 1 / (value_count(layout) / 2 - 1) : 0;
}

/* Channels are taken to be little-endian, as they are wherever these APIs run. */
fsk_data random_elements(test *t, channel_layout layout, size_t count, uint64_t seed) {
    size_t size = count * layout.channels * layout.channel_bytes;
    uint8_t *bytes = random_bytes(t, size, seed);
    for (size_t i = 0; i < size; i += layout.channel_bytes) {
        uint8_t *top = &bytes[i + layout.channel_bytes - 1];
        if (layout.type == FSK_CHANNEL_TYPE_FLOAT) *top = (uint8_t)((*top & 0x80) | (0x3E + (*top & 3)));
        if (layout.type == FSK_CHANNEL_TYPE_SNORM && *top == 0x80) *top = 0x81;
    }
    return (fsk_data){bytes, size};
}

static double decode_channel(channel_layout layout, const uint8_t *bytes) {
    uint32_t bits = 0;
    memcpy(&bits, bytes, layout.channel_bytes);
    double with_sign = bits < value_count(layout) / 2 ? bits : bits - value_count(layout);
    switch (layout.type) {
    case FSK_CHANNEL_TYPE_UNORM: return bits * channel_step(layout);
    case FSK_CHANNEL_TYPE_SNORM: return fmax(with_sign * channel_step(layout), -1);
    case FSK_CHANNEL_TYPE_UINT: return bits;
    case FSK_CHANNEL_TYPE_SINT: return with_sign;
    case FSK_CHANNEL_TYPE_FLOAT: break;
    }
    float single;
    memcpy(&single, &bits, sizeof single);
    return layout.channel_bytes == 2 ? half_to_double(bits) : single;
}

image decode_elements(test *t, channel_layout layout, const void *bytes, int32_t width, int32_t height) {
    image values = new_image(t, width, height, RGBA(0, 0, 0, 1));
    const uint8_t *next = bytes;
    for (int32_t i = 0; i < width * height; i++)
        for (size_t channel = 0; channel < layout.channels; channel++, next += layout.channel_bytes)
            values.pixels[i].c[channel] = decode_channel(layout, next);
    return values;
}
