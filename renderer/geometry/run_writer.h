/* Turns a shape's columns, given band by band and from left to right, into runs. */
#ifndef FRISKET_GEOMETRY_RUN_WRITER_H
#define FRISKET_GEOMETRY_RUN_WRITER_H

#include "geometry/coverage.h"

/* A shorter gap than the first stays inside an edge run. Marks of columns are read as many at a time. */
enum { FSKI_MIN_GAP = 16, FSKI_SPARE_MARKS = FSKI_MIN_GAP };

typedef struct fski_run_writer {
    fski_coverage_store *store;
    fski_coverage coverage;
    fski_box bands;     /* the coverage's box, grown to whole bands */
    fski_box written;   /* round the runs so far */
    int32_t min_solid;  /* fewer solid columns than this stay in an edge run */
    int32_t x, y;       /* the next column, and the top of its band */
    int32_t edge_start; /* the first column of the open edge run; equal to x if there is none */
} fski_run_writer;

/* `box` must not be empty. */
fski_run_writer fski_run_writer_start(fski_coverage_store *store, fski_box box, fski_coverage_use use);

/* In one band. Two edge runs have a gap or a solid run between them, and neither is short. */
static inline size_t fski_run_writer_most_runs(const fski_run_writer *writer) {
    return 2 * ((size_t)(writer->bands.x1 - writer->bands.x0) / FSKI_MIN_GAP) + 1;
}

/*
 * Makes room for the next band, which must then be given every one of its columns, and for one more that a vector
 * may run into. False if memory ran out.
 */
static inline bool fski_run_writer_begin_band(fski_run_writer *writer) {
    fski_coverage_store *store = writer->store;
    writer->x = writer->edge_start = writer->bands.x0;
    return FSKI_ARRAY_ROOM(store->host, store->bytes, (size_t)(writer->bands.x1 - writer->bands.x0 + 1) * FSKI_BAND) &&
           FSKI_ARRAY_ROOM(store->host, store->runs, fski_run_writer_most_runs(writer));
}

/* Gives the place for the next `count` columns. */
static inline uint8_t *fski_run_writer_columns(fski_run_writer *writer, int32_t count) {
    uint8_t *columns = writer->store->bytes.items + writer->store->bytes.count;
    writer->store->bytes.count += (size_t)count * FSKI_BAND;
    writer->x += count;
    return columns;
}

/* Adds `count` columns that are all wholly covered, or all empty. */
void fski_run_writer_uniform(fski_run_writer *writer, bool solid, int32_t count);

/* Adds `count` copies of one column. */
void fski_run_writer_repeat(fski_run_writer *writer, const uint8_t *column, int32_t count);

void fski_run_writer_end_band(fski_run_writer *writer);

fski_coverage fski_run_writer_finish(fski_run_writer *writer);

#endif
