/* The including file asks for POSIX. */
#ifndef FRISKET_BENCH_CLOCK_H
#define FRISKET_BENCH_CLOCK_H

#include <time.h>

static inline double clock_ms(clockid_t id) {
    struct timespec now;
    clock_gettime(id, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

#endif
