/* Render targets for layers and filters, lent out and taken back, so that a steady frame creates none. */
#ifndef FRISKET_GPU_POOL_H
#define FRISKET_GPU_POOL_H

#include "gpu/pages.h"

typedef struct fski_target_request {
    int32_t width, height;
    int32_t sample_count; /* 0 means 1 */
    bool stencil;
    bool exact; /* otherwise a larger one will do */
} fski_target_request;

/* RGBA8. */
typedef struct fski_pooled {
    struct fski_pooled *next;
    fski_page page; /* its colour texture, and its size */
    fsk_render_target target;
    fsk_bindings filter_bindings;
    int32_t sample_count;
    bool stencil;
    bool lent;
    const uint64_t *clock; /* once given back, it is free when this no longer reads... */
    uint64_t busy_at;      /* ...this */
    uint64_t last_used;
} fski_pooled;

typedef struct fski_pool {
    fsk_device *device;
    fski_pooled *first;
    uint64_t frame;
} fski_pool;

fsk_result fski_pool_lend(fski_pool *pool, fski_target_request request, fski_pooled **pooled);

/* `clock` changes when the draws that are waiting to read it have gone to the device; NULL if there are none. */
void fski_pool_take_back(fski_pool *pool, fski_pooled *pooled, const uint64_t *clock);

size_t fski_pooled_bytes(const fski_pooled *pooled);

/* Frees what has gone unused. No draws may be waiting. */
void fski_pool_end_frame(fski_pool *pool);

void fski_pool_release(fski_pool *pool);

#endif
