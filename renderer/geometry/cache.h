/*
 * Keeps the coverage of paths that are drawn again.
 *
 * A drawing is known by a digest of its points, its style and its matrix, less the whole pixels of the translation,
 * so it is found again after a scroll and never after an edit. The first sighting only leaves a tag, and the second
 * is kept. One that scrolls past what was kept is traced again, with a margin round the view. A full cache admits
 * nothing while it still earns its keep, and starts afresh when it does not: dropping the oldest would miss every
 * time on a frame that is a little too big.
 */
#ifndef FRISKET_GEOMETRY_CACHE_H
#define FRISKET_GEOMETRY_CACHE_H

#include "geometry/coverage.h"
#include "geometry/path.h"

enum { FSKI_CACHE_BYTES = 8 << 20, FSKI_CACHE_ENTRIES = 8192 };

typedef struct fski_cache_entry {
    uint64_t key;
    fski_box known; /* it has all of the coverage within this box... */
    int32_t x, y;   /* ...for a matrix that moves by these whole pixels */
    fski_coverage coverage;
} fski_cache_entry;

typedef struct fski_cache {
    fski_coverage_store store;
    FSKI_ARRAY(fski_cache_entry) entries;
    struct fski_cache_tables *tables;
    int32_t pressure; /* rises when a drawing is turned away, and falls when one is found */
    uint64_t hits;
} fski_cache;

/* One drawing of a path. */
typedef struct fski_sighting {
    uint64_t key;
    fski_box wanted; /* the part of the view that it may touch */
    fski_box whole;  /* all that it may touch */
    int32_t x, y;
} fski_sighting;

/* Describes a path that is drawn to `reach` pixels beyond its points. False if none of it is in `box`. */
bool fski_sight(const fsk_path *path, const fsk_matrix *matrix, uint64_t style, float reach, fski_box box,
                fski_sighting *sighting);

/* The entry that has all that is wanted, or NULL. */
const fski_cache_entry *fski_cache_find(fski_cache *cache, const fski_sighting *sighting);

/* Leaves a tag for a key, or takes away the one that is there. Clips leave theirs too. False if memory ran out. */
bool fski_cache_note(fski_cache *cache, uint64_t key, bool *seen_before);

/* Notes a drawing that was not found, and gives the box to trace and keep. That is empty if it is not to be kept. */
bool fski_cache_consider(fski_cache *cache, const fski_sighting *sighting, fski_box *known);

/* Keeps a copy of the coverage that was traced in `known`, if there is room. False if memory ran out. */
bool fski_cache_keep(fski_cache *cache, const fski_sighting *sighting, fski_box known, const fski_coverage_store *store,
                     const fski_coverage *coverage);

void fski_cache_release(fski_cache *cache);

#endif
