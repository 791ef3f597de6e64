#include "gpu/stamps.h"

#include <string.h>

static bool upload(fski_painter *painter, fski_chain *chain) {
    fski_draw_list *list = &painter->list;
    size_t size = chain->coverage.byte_count;
    if (chain->uploaded_with == list->serial || size == 0) return true;
    if (!FSKI_ARRAY_ROOM(list->host, list->atlas.bytes, size)) return false;
    memcpy(list->atlas.bytes.items + list->atlas.bytes.count,
           painter->clips.chains.store.bytes.items + chain->coverage.first_byte, size);
    chain->uploaded_with = list->serial;
    chain->upload_offset = (uint32_t)list->atlas.bytes.count;
    list->atlas.bytes.count += size;
    return true;
}

/* Stamps the chain's pixels within `box` that have at least this coverage. */
static bool stamp(fski_painter *painter, fski_chain *chain, int32_t batch, fski_box box, uint8_t least) {
    if (batch == FSKI_NO_BATCH) return false;
    /* A large smooth chain's edge runs are mostly edge, and drawn by their coverage anyway. */
    bool with_edge_runs = least < 255 || chain->hard || chain->coverage.dense;
    fski_run_range runs = fski_coverage_rows(&painter->clips.chains.store, &chain->coverage, box.y0, box.y1);
    for (const fski_run *run = runs.next; run != runs.end; run++) {
        bool solid = fski_run_is_solid(run);
        fski_box part = fski_box_intersect(fski_box_intersect(run->box, chain->coverage.box), box);
        if (fski_box_is_empty(part) || (!solid && !with_edge_runs)) continue;

        struct {
            fski_quad_head head;
            fski_lookup lookup;
        } quad = {.head.color[3] = least};
        fski_quad_set_box(&quad.head, part);
        if (!solid) quad.lookup = fski_lookup_for(run, chain->upload_offset);
        uint8_t *record = fski_draw_list_record(&painter->list, batch, !solid, solid ? sizeof quad.head : sizeof quad);
        if (!record) return false;
        memcpy(record, &quad, sizeof quad);
    }
    fski_stencil_record(&painter->stencil, &chain->stamp, painter->list.batches.items[batch].key.ref, box);
    return true;
}

static int32_t start_wave(fski_painter *painter, fski_box box) {
    fski_batch_key key = {.role = FSKI_ROLE_WAVE, .ref = fski_stencil_take_ref(&painter->stencil)};
    if (key.ref == 0) {
        /* It covers the target, so no later chain can join a wave from before it. */
        fski_batch_key clear = {.role = FSKI_ROLE_CLEAR_STENCIL};
        if (fski_draw_list_append(&painter->list, &clear, painter->target) == FSKI_NO_BATCH) return FSKI_NO_BATCH;
        fski_stencil_cleared(&painter->stencil);
        key.ref = fski_stencil_take_ref(&painter->stencil);
    }
    painter->counts->refs++;
    return fski_draw_list_append(&painter->list, &key, box);
}

/* A wave is the chains that share a ref, which they can because their boxes do not overlap. */
static int32_t find_wave(fski_painter *painter, fski_box box) {
    int32_t wave = fski_draw_list_join_wave(&painter->list, box);
    return wave != FSKI_NO_BATCH ? wave : start_wave(painter, box);
}

const fski_chain *fski_stamp_clip(fski_painter *painter) {
    fski_chain *chain = fski_clip_chain(&painter->clips);
    if (!chain || !upload(painter, chain)) return NULL;
    fski_box box = chain->coverage.box;
    if (fski_box_is_empty(box)) return chain;

    fski_damage damage;
    if (!fski_stencil_check(&painter->stencil, &chain->stamp, box, &damage)) {
        painter->counts->stamps++;
        return stamp(painter, chain, find_wave(painter, box), box, 255) ? chain : NULL;
    }
    fski_batch_key key = {.role = FSKI_ROLE_REPAIR, .ref = chain->stamp.ref};
    for (size_t i = 0; i < damage.count; i++) {
        painter->counts->repairs++;
        if (stamp(painter, chain, fski_draw_list_place(&painter->list, &key, damage.boxes[i]), damage.boxes[i], 255))
            continue;
        chain->stamp = (fski_stamp){0};
        return NULL;
    }
    return chain;
}

uint8_t fski_stamp_clip_alone(fski_painter *painter) {
    fski_chain *chain = fski_clip_chain(&painter->clips);
    if (!chain || !upload(painter, chain)) return 0;
    /* A copy takes the stamp, since the canvas's own draws need the one of wholly covered pixels. */
    fski_chain hardened = *chain;
    fski_box box = fski_clip_top(&painter->clips)->box;
    painter->counts->stamps++;
    return stamp(painter, &hardened, start_wave(painter, box), box, 128) ? hardened.stamp.ref : 0;
}
