#include "gpu/operators.h"

#include "gpu/draw.h"

#include <assert.h>

#define COMPOSITE(name, number) static_assert((name) == (number), "combine.glsl has another number for " #name);
#include "gpu/shaders/composites.inc"

bool fski_operator_step(fski_painter *painter, fski_role role, fsk_composite composite, fski_box box, bool clipped) {
    fski_ink ink = {0};
    if (role != FSKI_ROLE_SET_ASIDE) ink = (fski_ink){.kind = FSKI_PAINT_COMBINE, .color = {(uint8_t)composite}};
    fski_batch_key key = {.role = (uint8_t)role, .composite = FSK_COMPOSITE_COPY};
    fski_draw draw;
    return fski_draw_begin(&draw, painter, key, &ink, box, clipped) && fski_draw_box(&draw, box);
}

bool fski_paint_open_unbounded(fski_painter *painter) {
    fski_box box = fski_clip_top(&painter->clips)->box;
    bool opened = fski_box_is_empty(box) || fski_operator_open(painter, box);
    painter->box_only = painter->list.has_unbounded = true;
    return opened;
}

bool fski_paint_close_unbounded(fski_painter *painter) {
    const fski_clip *clip = fski_clip_top(&painter->clips);
    painter->box_only = painter->opaque = false;
    painter->list.has_unbounded = true;
    if (fski_box_is_empty(clip->box)) return true;
    if (!fski_clip_affects(clip, clip->box)) return fski_operator_close(painter, clip->box);
    /* The whole box is put back first, for the sake of the pixels outside the clip. */
    return fski_operator_step(painter, FSKI_ROLE_TAKE_UP, FSK_COMPOSITE_DESTINATION, clip->box, false) &&
           fski_operator_step(painter, FSKI_ROLE_PLAIN, painter->composite, clip->box, true);
}
