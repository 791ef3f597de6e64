/*
 * Coverage: how much of each pixel a shape covers, from 0 to 255.
 *
 * The shape is cut into bands 16 pixels high, and each band into runs. A solid run is wholly covered, and stores
 * nothing. An edge run stores a byte a pixel, column after column, so that a column is one vector. Pixels in no
 * run are not covered. A small shape is "dense": one edge run that spans all of its bands, one after another.
 */
#ifndef FRISKET_GEOMETRY_COVERAGE_H
#define FRISKET_GEOMETRY_COVERAGE_H

#include "geometry/array.h"
#include "geometry/box.h"
#include "geometry/kernels.h"

enum { FSKI_BAND = 16 };

/* As a run's offset. */
#define FSKI_SOLID UINT32_MAX

typedef struct fski_run {
    fski_box box;    /* whole bands, so it may overhang the coverage's box */
    uint32_t offset; /* from the coverage's first byte */
} fski_run;

/* Where any number of coverages keep their runs and bytes, end to end. */
typedef struct fski_coverage_store {
    const fsk_host *host;
    FSKI_ARRAY(fski_run) runs;
    fski_bytes bytes;
} fski_coverage_store;

typedef struct fski_coverage {
    fski_box box;                /* nothing outside it counts */
    size_t first_run, run_count; /* from the top, and from the left in each band */
    size_t first_byte, byte_count;
    bool dense;
} fski_coverage;

/* How coverage is best cut up depends on its use. */
typedef enum fski_coverage_use {
    FSKI_COVERAGE_FOR_FILL,
    FSKI_COVERAGE_FOR_CLIP, /* bands start at multiples of 16, so that two can be combined */
} fski_coverage_use;

typedef struct fski_run_range {
    const fski_run *next, *end;
} fski_run_range;

/* The rounded product of two fractions of 255. */
static inline uint8_t fski_multiply_bytes(uint8_t a, uint8_t b) {
    uint16_t product = (uint16_t)(a * b + 128);
    return (uint8_t)((uint16_t)(product + (product >> 8)) >> 8);
}

static inline bool fski_run_is_solid(const fski_run *run) { return run->offset == FSKI_SOLID; }

/* Where an edge run keeps pixel (x, y). */
static inline size_t fski_run_offset_at(const fski_run *run, int32_t x, int32_t y) {
    size_t row = (size_t)(y - run->box.y0), width = (size_t)(run->box.x1 - run->box.x0);
    return run->offset + (row / FSKI_BAND * width + (size_t)(x - run->box.x0)) * FSKI_BAND + row % FSKI_BAND;
}

/* An empty coverage, at the end of the store. */
static inline fski_coverage fski_no_coverage(const fski_coverage_store *store) {
    return (fski_coverage){.first_run = store->runs.count, .first_byte = store->bytes.count};
}

/* Adds the part within `box` of a coverage from another store, once moved by (x, y). False if memory ran out. */
bool fski_coverage_copy(fski_coverage_store *store, const fski_coverage_store *from, const fski_coverage *coverage,
                        int32_t x, int32_t y, fski_box box, fski_coverage *copy);

/* Writes the pixels in `box` to `columns`, each a whole column high. That must be zero to begin with. */
void fski_coverage_unpack(const fski_coverage_store *store, const fski_coverage *coverage, fski_box box,
                          uint8_t *columns);

/* The runs that reach into rows y0 to y1. */
fski_run_range fski_coverage_rows(const fski_coverage_store *store, const fski_coverage *coverage, int32_t y0,
                                  int32_t y1);

typedef struct fski_coverage_operand {
    const fski_coverage_store *store;
    const fski_coverage *coverage; /* NULL covers everything */
    bool hard;                     /* round to all or nothing */
    bool inverse;                  /* and then take what is left */
} fski_coverage_operand;

/* Adds the product of two clips' coverages, within `box`, to `store`, which may hold either. False if out of memory. */
bool fski_coverage_multiply(const fski_kernels *kernels, fski_coverage_store *store, fski_coverage_operand a,
                            fski_coverage_operand b, fski_box box, fski_coverage *product);

void fski_coverage_store_release(fski_coverage_store *store);

#endif
