/*
 * Operators that have to read the target.
 *
 * The pixels in the draw's box are set aside and cleared, the source is drawn there as usual, and is then taken up
 * and combined with them. So every shape, paint and clip works unchanged, and draws that do not overlap share the
 * two breaks in the pass.
 */
#ifndef FRISKET_GPU_OPERATORS_H
#define FRISKET_GPU_OPERATORS_H

#include "gpu/blending.h"
#include "gpu/painter.h"

/* All give false if memory ran out. */

/* Sets `box` aside, or combines it with what was set aside, as `role` says. */
bool fski_operator_step(fski_painter *painter, fski_role role, fsk_composite composite, fski_box box, bool clipped);

static inline bool fski_reads_target(const fski_painter *painter) {
    return !painter->box_only && !fski_is_fixed_function(painter->composite, painter->opaque);
}

/* Each source is drawn between these two. */
static inline bool fski_operator_open(fski_painter *painter, fski_box box) {
    return !fski_reads_target(painter) || fski_operator_step(painter, FSKI_ROLE_SET_ASIDE, 0, box, false);
}

static inline bool fski_operator_close(fski_painter *painter, fski_box box) {
    painter->opaque &= fski_keeps_opaque(painter->composite);
    return !fski_reads_target(painter) ||
           fski_operator_step(painter, FSKI_ROLE_TAKE_UP, painter->composite, box, false);
}

#endif
