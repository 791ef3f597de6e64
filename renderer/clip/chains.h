/*
 * A chain is a clip intersected with all of its ancestors, as coverage. Chains are kept under a digest of what
 * made them, so a clip that is set again, in this frame or a later one, finds its coverage and perhaps its stamp.
 * A sweep drops those that are not in force, except for some megabytes of those that keep coming back.
 */
#ifndef FRISKET_CLIP_CHAINS_H
#define FRISKET_CLIP_CHAINS_H

#include "clip/stencil.h"
#include "geometry/coverage.h"

/* Counts from 1. Zero means none. */
typedef uint32_t fski_chain_id;

typedef struct fski_chain {
    uint64_t key;
    fski_coverage coverage;
    bool hard;     /* every pixel is all in or all out */
    uint8_t lives; /* how many sweeps it may outlast unused */
    fski_stamp stamp;
    uint64_t uploaded_with; /* the draw list that has a copy of its bytes... */
    uint32_t upload_offset; /* ...and where */
    fski_chain_id kept_as;  /* during a sweep */
} fski_chain;

typedef struct fski_chains {
    fski_coverage_store store;
    FSKI_ARRAY(fski_chain) list;
    fski_chain_id *table; /* open addressing; its size is a power of two */
    size_t table_size;
    size_t kept_bytes; /* what the last sweep left */
} fski_chains;

static inline fski_chain *fski_chain_at(const fski_chains *chains, fski_chain_id id) {
    return &chains->list.items[id - 1];
}

static inline void fski_chain_came_back(fski_chain *chain) { chain->lives = 3; }

fski_chain_id fski_chains_find(const fski_chains *chains, uint64_t key);

/* `coverage` is the last in the store. Returns 0 if memory ran out. */
fski_chain_id fski_chains_add(fski_chains *chains, uint64_t key, const fski_coverage *coverage, bool hard);

/* Whether the unused chains may have outgrown their welcome. */
bool fski_chains_need_sweep(const fski_chains *chains);

/* Keeps at least the chains named by `count` ids that lie `stride` bytes apart, and updates those ids. */
void fski_chains_sweep(fski_chains *chains, fski_chain_id *ids, size_t count, size_t stride);

void fski_chains_release(fski_chains *chains);

#endif
