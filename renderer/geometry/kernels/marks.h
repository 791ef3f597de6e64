/* Finding the stretches of a band that have work in them, from a byte for each column. */
#ifndef FRISKET_GEOMETRY_KERNELS_MARKS_H
#define FRISKET_GEOMETRY_KERNELS_MARKS_H

#include "geometry/kernels/vectors.h"
#include "geometry/run_writer.h"

enum { MARKED = 128 };

/* The first marked column from `x` on, or `end`. */
INLINE int32_t next_marked(const uint8_t *marks, int32_t x, int32_t end) {
    for (; x < end; x += FSKI_SPARE_MARKS) {
        uint32_t bits = high_bits(marks + x);
        if (bits) return fski_min(x + __builtin_ctz(bits), end);
    }
    return end;
}

/* The first column from `x` on that starts a gap long enough to end a run, or one at or past `end`. */
INLINE int32_t next_gap(const uint8_t *marks, int32_t x, int32_t end) {
    for (uint32_t bits; x < end && (bits = high_bits(marks + x)) != 0;) x += 32 - __builtin_clz(bits);
    return x;
}

#endif
