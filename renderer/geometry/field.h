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

/* Working memory. Between bands, `nearness` and `marks` are all zero. */
typedef struct fski_field {
    const fsk_host *host;
    FSKI_ARRAY(struct fski_field_piece) pieces;
    FSKI_ARRAY(uint32_t) band_pieces; /* the head of each band's list */
    FSKI_ARRAY(float) nearness;       /* one band's samples by column: how far the squared distance is within reach */
    FSKI_ARRAY(uint8_t) marks;        /* the columns of pixels that a piece came near */
} fski_field;

/* Whether the field draws this stroke as well as its outline would, and sooner. */
bool fski_field_suits(const fski_nib *nib, const fsk_path *path);

/* Adds the stroke's coverage within `box` to `store`, unless it has none. False if memory ran out. */
bool fski_field_trace(fski_field *field, const fski_nib *nib, const fsk_path *path, fski_box box,
                      fski_coverage_store *store, fski_coverage *coverage);

void fski_field_release(fski_field *field);

#endif
