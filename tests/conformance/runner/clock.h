#ifndef CONFORMANCE_CLOCK_H
#define CONFORMANCE_CLOCK_H

#include <time.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

/** How long a case polls for something that must come, before it fails. */
enum { PATIENCE_SECONDS = 10 };

static inline double seconds_now(void) {
#ifdef __MINGW32__ /* It has no timespec_get(). */
    struct timeval now;
    mingw_gettimeofday(&now, NULL);
    return (double)now.tv_sec + (double)now.tv_usec * 1e-6;
#else
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
#endif
}

/** Comes between two polls. In a browser no result arrives until the program has let the page run. */
static inline void let_time_pass(void) {
#ifdef __EMSCRIPTEN__
    emscripten_sleep(0);
#endif
}

/** Repeats a call until it stops giving FSK_NOT_READY. */
#define AWAIT(poll)                                                                                                    \
    for (double deadline = seconds_now() + PATIENCE_SECONDS; (poll) == FSK_NOT_READY; let_time_pass())                 \
    CHECK(seconds_now() < deadline)

#endif
