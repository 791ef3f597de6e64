/*
 * Telling when a spike is over.
 *
 * Working memory only grows, so its size follows the most that was ever asked of it. A gauge watches one kind of
 * demand, roughly in the bytes that it takes. Once every frame for a while has asked for under a quarter of the peak,
 * the owner frees its working memory, and the next frames grow what they need. Nothing is measured array by array:
 * one that a cache spares for now is still needed, and freeing it would only make frames allocate in cycles.
 */
#ifndef FRISKET_GPU_GAUGE_H
#define FRISKET_GPU_GAUGE_H

#include <frisket/base.h>

/* How long anything is kept that frames have no use for. */
enum { FSKI_IDLE_FRAMES = 120 };

typedef struct fski_gauge {
    size_t demand; /* of this frame */
    size_t peak;
    uint32_t quiet_frames;
} fski_gauge;

/* For memory that each use takes over from the last. */
static inline void fski_gauge_raise(fski_gauge *gauge, size_t bytes) {
    if (gauge->demand < bytes) gauge->demand = bytes;
}

static inline void fski_gauge_add(fski_gauge *gauge, size_t bytes) { gauge->demand += bytes; }

/* Ends a frame. True if a spike is over, and then the gauges start afresh. */
static inline bool fski_gauges_end_frame(fski_gauge *gauges, size_t count) {
    enum { LEAST_SPIKE = 1 << 20 };
    bool over = false;
    for (fski_gauge *g = gauges; g < gauges + count; g++) {
        if (g->peak < g->demand) g->peak = g->demand;
        g->quiet_frames = g->peak >= LEAST_SPIKE && g->demand < g->peak / 4 ? g->quiet_frames + 1 : 0;
        g->demand = 0;
        over |= g->quiet_frames >= FSKI_IDLE_FRAMES;
    }
    for (size_t i = 0; over && i < count; i++) gauges[i] = (fski_gauge){0};
    return over;
}

#endif
