#include "gpu/painter.h"

#include "gpu/draw.h"

void fski_painter_init(fski_painter *painter, const fsk_host *host, fski_tracer *tracer, fski_clip_counts *counts) {
    painter->tracer = tracer;
    painter->counts = counts;
    fski_draw_list_init(&painter->list, host);
    fski_clip_stack_init(&painter->clips, host, tracer);
}

void fski_painter_release(fski_painter *painter) {
    fski_draw_list_release(&painter->list);
    fski_clip_stack_release(&painter->clips);
}

bool fski_painter_begin(fski_painter *painter, fski_box target) {
    painter->target = target;
    painter->drawn = FSKI_NO_BOX;
    painter->composite = FSK_COMPOSITE_SOURCE_OVER;
    painter->opaque = painter->multisampled = painter->box_only = false;
    fski_stencil_cleared(&painter->stencil);
    fski_draw_list_clear(&painter->list);
    return fski_order_resize(&painter->list.order, painter->list.host, target.x1, target.y1) &&
           fski_clip_stack_reset(&painter->clips, painter->target);
}

bool fski_paint_ref(fski_painter *painter, uint8_t ref, const fski_ink *ink) {
    fski_batch_key key = {.role = FSKI_ROLE_CLIPPED, .ref = ref};
    fski_box box = painter->drawn;
    fski_draw draw;
    return fski_box_is_empty(box) ||
           (fski_draw_begin(&draw, painter, key, ink, box, false) && fski_draw_box(&draw, box));
}
