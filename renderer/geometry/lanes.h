/* Vector code is written as plain loops over a few lanes, and compiled once for each instruction set. */
#ifndef FRISKET_GEOMETRY_LANES_H
#define FRISKET_GEOMETRY_LANES_H

#include <stdbool.h>

/* A short loop that is to become vector instructions. Both compilers do worse if they unroll it first. */
#if defined(__clang__)
#define FSKI_KEEP_LOOP _Pragma("clang loop unroll(disable)")
#elif defined(__GNUC__)
#define FSKI_KEEP_LOOP _Pragma("GCC ivdep") _Pragma("GCC unroll 1")
#else
#define FSKI_KEEP_LOOP
#endif
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `lane` is a name being declared. */
#define FSKI_FOR_LANES(lane, count) FSKI_KEEP_LOOP for (int lane = 0; lane < (count); lane++)

/* For what lies more than one call below an FSKI_WIDEST function, which Clang would not inline into each copy. */
#ifdef __GNUC__
#define FSKI_INLINE __attribute__((always_inline)) inline
#else
#define FSKI_INLINE inline
#endif

/*
 * Defines NAME_widest(), which calls a copy of the function NAME, with all that it calls in its own file inlined,
 * for the widest vectors that the processor has. Fused multiply-add is left out, so that all copies round alike.
 */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32) && !defined(FSKI_BASELINE_ONLY)
#define FSKI_WIDEST(name, parameters, arguments)                                                                       \
    __attribute__((target("avx2,bmi,bmi2"), flatten)) static bool name##_avx2 parameters { return name arguments; }    \
    static bool name##_widest parameters {                                                                             \
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? name##_avx2 arguments                \
                                                                                : name arguments;                      \
    }
#else /* which includes Windows, where GCC does not align the stack for AVX */
#define FSKI_WIDEST(name, parameters, arguments)                                                                       \
    static bool name##_widest parameters { return name arguments; }
#endif

#endif
