/* Getting a chain into the stencil buffer, and its edges into the atlas. */
#ifndef FRISKET_GPU_STAMPS_H
#define FRISKET_GPU_STAMPS_H

#include "gpu/painter.h"

/* Sees that the top clip's chain is whole under its ref, for the draws that follow. NULL if memory ran out. */
const fski_chain *fski_stamp_clip(fski_painter *painter);

/*
 * Stamps the pixels that the top clip covers at least half of, under a fresh ref, which stays theirs alone if the list
 * is drawn next. Returns the ref, or 0 if memory ran out.
 */
uint8_t fski_stamp_clip_alone(fski_painter *painter);

/* The lookup for an edge run whose coverage's bytes start at `first_byte` in the atlas. */
static inline fski_lookup fski_lookup_for(const fski_run *run, size_t first_byte) {
    int32_t phase = -run->box.y0 & (FSKI_BAND - 1), first_band = (run->box.y0 + phase) / FSKI_BAND;
    int32_t stride = run->box.y1 - run->box.y0 > FSKI_BAND ? (run->box.x1 - run->box.x0) * FSKI_BAND : 0;
    int32_t start = (int32_t)(first_byte + run->offset);
    return (fski_lookup){start - first_band * stride - run->box.x0 * FSKI_BAND, stride + phase};
}

static inline void fski_quad_set_box(fski_quad_head *head, fski_box box) {
    head->x0 = (uint16_t)box.x0;
    head->y0 = (uint16_t)box.y0;
    head->x1 = (uint16_t)box.x1;
    head->y1 = (uint16_t)box.y1;
}

#endif
