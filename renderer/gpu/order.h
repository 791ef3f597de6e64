/* For each part of the target, the last batch that draws there: what a new draw must not go ahead of. */
#ifndef FRISKET_GPU_ORDER_H
#define FRISKET_GPU_ORDER_H

#include "geometry/array.h"
#include "geometry/box.h"

enum { FSKI_MAX_UNMARKED = 32 };

typedef struct fski_order {
    FSKI_ARRAY(int16_t) cells; /* batches count from 1 */
    int32_t shift, stride;     /* a cell's side is 1 << shift */
    fski_box marked;           /* round the cells that are not zero */

    /* A row of draws into one batch asks no questions, so its marks wait until something does. */
    fski_box unmarked[FSKI_MAX_UNMARKED];
    int32_t unmarked_count;
    int16_t unmarked_batch;
} fski_order;

/* Sizes an empty order for a target. False if memory ran out. */
bool fski_order_resize(fski_order *order, const fsk_host *host, int32_t width, int32_t height);

void fski_order_clear(fski_order *order);

/* The last batch that may draw in `box`, or 0. Boxes lie within the target, and are not empty. */
int16_t fski_order_last(fski_order *order, fski_box box);

/* Notes that `batch`, which is not before the last one there, draws in `box`. */
void fski_order_mark(fski_order *order, fski_box box, int16_t batch);

#endif
