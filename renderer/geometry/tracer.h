/* The coverage stage as the rest of the renderer sees it: a path goes in, and coverage comes out. */
#ifndef FRISKET_GEOMETRY_TRACER_H
#define FRISKET_GEOMETRY_TRACER_H

#include "geometry/cache.h"
#include "geometry/field.h"
#include "geometry/rasterizer.h"

/* A filled path, as it lies on the target. */
typedef struct fski_region {
    const fsk_path *path;
    const fsk_matrix *matrix;
    fsk_fill_rule rule;
} fski_region;

/* Working memory, kept from one path to the next. */
typedef struct fski_tracer {
    const fski_kernels *kernels;
    fski_polygon polygon;
    fski_rasterizer rasterizer;
    fski_field field;
    fski_cache cache;
    bool past_limit; /* a producer sets this if a limit changed its result, which is then not kept */
} fski_tracer;

/* `host` must outlive the tracer. */
void fski_tracer_init(fski_tracer *tracer, const fsk_host *host);
void fski_tracer_release(fski_tracer *tracer);

/* Adds the region's coverage within `box` to `store`. False if memory ran out. */
bool fski_trace(fski_tracer *tracer, fski_region region, fski_box box, fski_coverage_use use,
                fski_coverage_store *store, fski_coverage *coverage);

/* Anything that can give its coverage: a filled path, a stroke, a line of glyphs. */
typedef struct fski_producer {
    /* Adds the coverage within `box`, cut up for a fill, to `store`. It may be asked again. False if out of memory. */
    bool (*produce)(const void *subject, fski_tracer *tracer, fski_box box, fski_coverage_store *store,
                    fski_coverage *coverage);
    const void *subject;
} fski_producer;

/* Asks the producer for a path's coverage, unless the cache has it. False if memory ran out. */
bool fski_produce_cached(fski_tracer *tracer, fski_producer producer, const fski_sighting *sighting,
                         fski_coverage_store *store, fski_coverage *coverage);

/* The region must outlive the producer. */
fski_producer fski_region_producer(const fski_region *region);

#endif
