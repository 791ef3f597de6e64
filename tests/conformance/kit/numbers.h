/* Seeded random numbers, and the arithmetic of channel formats. */
#ifndef CONFORMANCE_NUMBERS_H
#define CONFORMANCE_NUMBERS_H

#include "runner/test.h"

/** The next number below `bound` in the sequence that `state` started, which is the same on every machine. */
uint32_t random_below(uint64_t *state, uint32_t bound);

uint8_t *random_bytes(test *t, size_t size, uint64_t seed);

double clamp(double value, double low, double high);
double half_to_double(uint32_t bits);
double srgb_to_linear(double encoded);
double linear_to_srgb(double linear);

/** How a texel or a vertex attribute lies in memory. */
typedef struct channel_layout {
    fsk_channel_type type;
    size_t channels, channel_bytes;
} channel_layout;

channel_layout layout_of(fsk_format format);

/** What a shader gets when it reads this type. */
fsk_scalar scalar_of(fsk_channel_type type);

/** The distance between neighbouring normalised values; 0 for the other types, which are exact. */
double channel_step(channel_layout layout);

/** Random elements that every API must keep exactly: no NaN, infinity, denormal, or second spelling of -1. */
fsk_data random_elements(test *t, channel_layout layout, size_t count, uint64_t seed);

/** The elements' values, with the missing channels filled in as 0, 0, 0, 1. */
image decode_elements(test *t, channel_layout layout, const void *bytes, int32_t width, int32_t height);

#endif
