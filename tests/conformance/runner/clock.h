#ifndef CONFORMANCE_CLOCK_H
#define CONFORMANCE_CLOCK_H

#include <time.h>

/** How long a case polls for something that must come, before it fails. */
enum { PATIENCE_SECONDS = 10 };

static inline double seconds_now(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
