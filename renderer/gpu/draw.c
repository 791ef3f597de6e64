#include "gpu/draw.h"

#include "gpu/programs.h"
#include "gpu/stamps.h"

bool fski_draw_begin(fski_draw *draw, fski_painter *painter, fski_batch_key key, const fski_ink *ink, fski_box box,
                     bool clipped) {
    key.source = ink->source;
    key.paint = (uint8_t)ink->kind;
    key.sampler = ink->sampler;
    draw->painter = painter;
    draw->chain = NULL;
    if (clipped) {
        draw->chain = fski_stamp_clip(painter);
        if (!draw->chain) return false;
        key.role = FSKI_ROLE_CLIPPED;
        key.ref = draw->chain->stamp.ref;
    }
    draw->batch = fski_draw_list_place(&painter->list, &key, box);
    painter->drawn = fski_box_union(painter->drawn, box);

    uint32_t paint_start = (uint32_t)sizeof(fski_quad_head) + fski_shape_bytes(key.shape);
    draw->size = paint_start + fski_paint_bytes(ink->kind);
    memcpy(draw->record.head.color, ink->color, sizeof ink->color);
    if (draw->size > paint_start) memcpy(draw->record.bytes + paint_start, &ink->as, sizeof ink->as);
    return draw->batch != FSKI_NO_BATCH;
}

/* Adds a quad to lane 0, or with a lookup into the clip's coverage to lane 1. */
static bool add_record(fski_draw *draw, fski_box box, const fski_lookup *clip) {
    uint32_t size = draw->size + (clip ? (uint32_t)sizeof *clip : 0);
    uint8_t *record = fski_draw_list_record(&draw->painter->list, draw->batch, clip != NULL, size);
    if (!record) return false;
    fski_quad_head head;
    fski_quad_set_box(&head, box);
    memcpy(record, draw->record.bytes, sizeof draw->record.bytes);
    memcpy(record, &head, offsetof(fski_quad_head, color));
    if (clip) memcpy(record + draw->size, clip, sizeof *clip);
    return true;
}

bool fski_draw_turned(fski_draw *draw) { return add_record(draw, (fski_box){0}, NULL); }

/* Under a chain, the box is added once for the stencil test to sort out, and again for each edge run that it crosses.
 */
bool fski_draw_box(fski_draw *draw, fski_box box) {
    const fski_chain *chain = draw->chain;
    if (chain) box = fski_box_intersect(box, chain->coverage.box);
    if (fski_box_is_empty(box)) return true;
    if (!chain) return add_record(draw, box, NULL);

    fski_box stamped = FSKI_NO_BOX;
    fski_run_range runs = fski_coverage_rows(&draw->painter->clips.chains.store, &chain->coverage, box.y0, box.y1);
    for (const fski_run *run = runs.next; run != runs.end; run++) {
        fski_box part = fski_box_intersect(run->box, box);
        if (fski_box_is_empty(part)) continue;
        if (fski_run_is_solid(run) || chain->hard || chain->coverage.dense) stamped = fski_box_union(stamped, part);
        if (fski_run_is_solid(run) || chain->hard) continue;
        fski_lookup lookup = fski_lookup_for(run, chain->upload_offset);
        if (!add_record(draw, part, &lookup)) return false;
    }
    return fski_box_is_empty(stamped) || add_record(draw, stamped, NULL);
}
