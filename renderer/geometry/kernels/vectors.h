/*
 * Vectors of the width that the instruction set has, and the few operations on them that C has no operator for.
 * A comparison gives a mask: all ones in the lanes where it holds. This is the only file that names instructions.
 */
#ifndef FRISKET_GEOMETRY_KERNELS_VECTORS_H
#define FRISKET_GEOMETRY_KERNELS_VECTORS_H

#include "geometry/coverage.h"
#include "geometry/kernels.h"

#include <math.h>

#if defined(FSKI_AVX2)
#define FSKI_X86(name) _mm256_##name
typedef __m256i x86_ints;
#elif defined(__SSE2__) && !defined(FSKI_NO_INTRINSICS)
#include <emmintrin.h>
#define FSKI_X86(name) _mm_##name
typedef __m128i x86_ints;
#endif

#ifdef FSKI_AVX2
enum { LANES = 8 };
#define EACH_LANE(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
#else
enum { LANES = 4 };
#define EACH_LANE(f) f(0), f(1), f(2), f(3)
#endif

/* How many vectors hold a column of a band. */
enum { COLUMN_VECTORS = FSKI_BAND / LANES };

/* The host aligns memory for no more than four lanes, so these are at home at any address of a float. */
typedef float floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t ints __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef uint32_t words __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef uint16_t halves __attribute__((vector_size(4 * LANES)));
typedef uint8_t column_bytes __attribute__((vector_size(FSKI_BAND), aligned(1), may_alias));

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")

/* A loop down a column, for what no operator says. Both compilers vectorise it worse if they unroll it first. */
#ifdef __clang__
#define KEPT_LOOP _Pragma("clang loop unroll(disable)")
#else
#define KEPT_LOOP _Pragma("GCC ivdep") _Pragma("GCC unroll 1")
#endif
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `row` is a name being declared. */
#define FOR_ROWS(row) KEPT_LOOP for (int row = 0; row < FSKI_BAND; row++)

#define LANE_NUMBER(i) (i)
#define LANE_NUMBERS ((ints){EACH_LANE(LANE_NUMBER)})

/* Lanes of `a` and then `b`, as if they were one vector. */
#ifdef __clang__
#define SHUFFLE(a, b, lane) __builtin_shufflevector(a, b, EACH_LANE(lane))
#else
#define SHUFFLE(a, b, lane) __builtin_shuffle(a, b, (ints){EACH_LANE(lane)})
#endif

/* A vector that straddles two cache lines is slow, so busy arrays have FSKI_CACHE_LINE to spare, and start here. */
INLINE void *aligned(void *block) { return (char *)block + (-(uintptr_t)block & (FSKI_CACHE_LINE - 1)); }

INLINE ints all_ints(int32_t value) { return value - (ints){0}; }
INLINE floats all_floats(float value) { return value - (floats){0}; }

/* A vector holds points, each in two lanes. */
INLINE floats all_points(fsk_point p) {
#define COORDINATE(i) ((i) % 2 ? p.y : p.x)
    return (floats){EACH_LANE(COORDINATE)};
}

INLINE floats to_floats(ints a) { return __builtin_convertvector(a, floats); }
INLINE ints truncated(floats a) { return __builtin_convertvector(a, ints); }

INLINE ints choose(ints mask, ints set, ints clear) { return (set & mask) | (clear & ~mask); }
INLINE floats choosef(ints mask, floats set, floats clear) { return (floats)choose(mask, (ints)set, (ints)clear); }
INLINE ints negated_where(ints mask, ints a) { return (a ^ mask) - mask; }

#define EVEN_LANE(i) (2 * (i))
#define ODD_LANE(i) (2 * (i) + 1)
#define LANE_BEFORE(i) (LANES - 1 + (i))
INLINE ints evens(ints a, ints b) { return SHUFFLE(a, b, EVEN_LANE); }
INLINE ints odds(ints a, ints b) { return SHUFFLE(a, b, ODD_LANE); }

/* What comes just before each lane of `next`, in a sequence in which it follows `last`. */
INLINE ints preceding(ints last, ints next) { return SHUFFLE(last, next, LANE_BEFORE); }

/* Parts an array of four numbers each into a vector for each of the four. */
INLINE void transpose(const void *fours, ints out[4]) {
    const ints *in = fours;
    ints first[2] = {evens(in[0], in[1]), evens(in[2], in[3])}, second[2] = {odds(in[0], in[1]), odds(in[2], in[3])};
    out[0] = evens(first[0], first[1]);
    out[1] = evens(second[0], second[1]);
    out[2] = odds(first[0], first[1]);
    out[3] = odds(second[0], second[1]);
}

#ifdef FSKI_AVX2
INLINE ints min_ints(ints a, ints b) { return (ints)_mm256_min_epi32((x86_ints)a, (x86_ints)b); }
INLINE ints max_ints(ints a, ints b) { return (ints)_mm256_max_epi32((x86_ints)a, (x86_ints)b); }
INLINE ints abs_ints(ints a) { return (ints)_mm256_abs_epi32((x86_ints)a); }
#else
INLINE ints min_ints(ints a, ints b) { return choose(a < b, a, b); }
INLINE ints max_ints(ints a, ints b) { return choose(a > b, a, b); }
INLINE ints abs_ints(ints a) { return negated_where(a >> 31, a); }
#endif

/* The 32-bit items of a table at these indices, which are below LANES. All of the first LANES must be readable. */
INLINE ints look_up(const void *table, ints indices) {
#ifdef FSKI_AVX2
    return (ints)_mm256_permutevar8x32_epi32((x86_ints)(*(const ints *)table), (x86_ints)indices);
#else
    typedef int32_t item __attribute__((may_alias));
    const item *items = table;
    return (ints){items[indices[0]], items[indices[1]], items[indices[2]], items[indices[3]]};
#endif
}

INLINE ints widened(const uint8_t *bytes) {
#ifdef FSKI_AVX2
    return (ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes));
#else
    return (ints){bytes[0], bytes[1], bytes[2], bytes[3]};
#endif
}

#ifdef FSKI_X86
INLINE floats min_floats(floats a, floats b) { return FSKI_X86(min_ps)(a, b); }
INLINE floats max_floats(floats a, floats b) { return FSKI_X86(max_ps)(a, b); }
INLINE floats square_roots(floats a) { return FSKI_X86(sqrt_ps)(a); }
#else
INLINE floats min_floats(floats a, floats b) { return choosef(a < b, a, b); }
INLINE floats max_floats(floats a, floats b) { return choosef(a > b, a, b); }
INLINE floats square_roots(floats a) { return (floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])}; }
#endif

INLINE floats clamped(floats a, float low, float high) {
    return min_floats(max_floats(a, all_floats(low)), all_floats(high));
}

/* A column's levels, which are not negative, as bytes. Those above 255 become 255. */
INLINE column_bytes saturated(const ints levels[COLUMN_VECTORS]) {
#if defined(FSKI_AVX2)
    x86_ints both = _mm256_permute4x64_epi64(_mm256_packs_epi32((x86_ints)levels[0], (x86_ints)levels[1]), 0xD8);
    return (column_bytes)_mm_packus_epi16(_mm256_castsi256_si128(both), _mm256_extracti128_si256(both, 1));
#elif defined(FSKI_X86)
    return (column_bytes)_mm_packus_epi16(_mm_packs_epi32((x86_ints)levels[0], (x86_ints)levels[1]),
                                          _mm_packs_epi32((x86_ints)levels[2], (x86_ints)levels[3]));
#else
    typedef int32_t column_ints __attribute__((vector_size(4 * FSKI_BAND)));
    column_ints all;
    for (int i = 0; i < COLUMN_VECTORS; i++) ((ints *)&all)[i] = min_ints(levels[i], all_ints(255));
    return __builtin_convertvector(all, column_bytes);
#endif
}

INLINE bool any(ints mask) {
#ifdef FSKI_X86
    return FSKI_X86(movemask_ps)((floats)mask) != 0;
#else
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
#endif
}

/* A bit for each of 16 bytes that is 128 or more. */
INLINE uint32_t high_bits(const uint8_t *bytes) {
#ifdef FSKI_X86
    return (uint32_t)_mm_movemask_epi8(_mm_loadu_si128((const void *)bytes));
#else
    uint64_t eights[2];
    memcpy(eights, bytes, sizeof eights);
    for (int i = 0; i < 2; i++) eights[i] = (eights[i] & 0x8080808080808080u) * 0x0002040810204081u >> 56;
    return (uint32_t)(eights[0] | eights[1] << 8);
#endif
}

#endif
