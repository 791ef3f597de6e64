/*
 * Coverage of thin strokes, from the distance to their segments.
 *
 * The outline of a dense chart line crosses itself in nearly every pixel, which is the rasterizer's worst case.
 * Here overlap costs nothing: each of 2 x 2 samples in a pixel keeps its distance to the nearest segment, and is
 * covered by as much as that falls short of the radius. That alone gives round joins and caps. A butt or a bevel
 * cuts its segments with a line, and a miter adds its tip.
 */
#ifndef FRISKET_GEOMETRY_FIELD_H
#define FRISKET_GEOMETRY_FIELD_H

#include "geometry/coverage.h"
#include "geometry/pen.h"

/* Along each side of a pixel, in a band, and the most columns that are drawn at a time. */
enum { FSKI_FIELD_SAMPLES = 2, FSKI_FIELD_ROWS = FSKI_FIELD_SAMPLES * FSKI_BAND, FSKI_FIELD_STRIDE = 6 };

/* A line, as a distance that equals the radius along it: x and y times the offset from a piece's start, plus c. */
typedef struct fski_cut {
    float x, y, c;
} fski_cut;

typedef struct fski_cuts {
    fski_cut lines[4]; /* a bevel at either end, then a cap at either, or zero; a tip has its two sides */
    float base;        /* where a tip starts, as the sum of its lines */
} fski_cuts;

typedef enum fski_piece_kind { FSKI_PIECE_ROUND, FSKI_PIECE_CUT, FSKI_PIECE_TIP, FSKI_PIECE_KINDS } fski_piece_kind;

typedef struct fski_piece {
    fsk_point from, to; /* in samples from the box's corner; a tip goes from the path's corner to its own */
    fski_piece_kind kind;
    uint32_t cuts; /* their index, unless it is round */
} fski_piece;

typedef struct fski_field_band {
    float left, top; /* the centre of the first sample */
    float columns;   /* of samples */
    float reach;     /* the distance at which a sample is just not covered */
} fski_field_band;

/* Working memory. Between bands, `nearness` and `marks` are all zero. */
typedef struct fski_field {
    const fsk_host *host;
    FSKI_ARRAY(fski_piece) pieces;
    FSKI_ARRAY(fski_cuts) cuts;
    FSKI_ARRAY(uint32_t) order;  /* of the pieces: by kind, and then by first band, with one band past the last */
    FSKI_ARRAY(uint32_t) starts; /* where each of those lists starts */
    FSKI_ARRAY(float) nearness;  /* one band's samples by column: how far the squared distance is within reach */
    fski_bytes marks;            /* the columns of pixels that a piece came near */
} fski_field;

/* Whether the field draws this stroke as well as its outline would, and sooner. */
bool fski_field_suits(const fski_nib *nib, const fsk_path *path);

/* Adds the stroke's coverage within `box` to `store`, unless it has none. False if memory ran out. */
bool fski_field_trace(const fski_kernels *kernels, fski_field *field, const fski_nib *nib, const fsk_path *path,
                      fski_box box, fski_coverage_store *store, fski_coverage *coverage);

void fski_field_release(fski_field *field);

#endif
