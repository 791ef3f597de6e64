/* The kernels for AVX2, and the choice between them and the baseline's. */
#include "geometry/kernels.h"

/* On Windows, GCC cannot align the stack for AVX, and only MinGW's Clang has the means to ask the processor. */
#if defined(__x86_64__) && (!defined(_WIN32) || (defined(__MINGW32__) && defined(__clang__)))

#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif

#define FSKI_AVX2
#include "geometry/kernels/all.h"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

const fski_kernels *fski_best_kernels(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? &KERNELS : fski_baseline_kernels();
}

#else

const fski_kernels *fski_best_kernels(void) { return fski_baseline_kernels(); }

#endif
