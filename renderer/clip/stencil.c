#include "clip/stencil.h"

void fski_stencil_cleared(fski_stencil *stencil) {
    stencil->epoch++;
    stencil->last_ref = 0;
}

uint8_t fski_stencil_take_ref(fski_stencil *stencil) {
    return stencil->last_ref == FSKI_LAST_REF ? 0 : ++stencil->last_ref;
}

void fski_stencil_record(fski_stencil *stencil, fski_stamp *stamp, uint8_t ref, fski_box box) {
    stencil->boxes[stencil->stamps++ % FSKI_STAMPS_REMEMBERED] = box;
    *stamp = (fski_stamp){.epoch = stencil->epoch, .checked = stencil->stamps, .ref = ref};
}

bool fski_stencil_check(const fski_stencil *stencil, fski_stamp *stamp, fski_box box, fski_damage *damage) {
    damage->count = 0;
    if (stamp->epoch != stencil->epoch || stencil->stamps - stamp->checked > FSKI_STAMPS_REMEMBERED) return false;

    int64_t area = 0;
    for (uint64_t i = stamp->checked; i < stencil->stamps; i++) {
        fski_box part = fski_box_intersect(box, stencil->boxes[i % FSKI_STAMPS_REMEMBERED]);
        if (fski_box_is_empty(part)) continue;
        /* Nested clips land on one another, and the outermost's box is then all that needs repair. */
        if (damage->count > 0 && fski_box_contains(damage->boxes[damage->count - 1], part)) continue;
        damage->boxes[damage->count++] = part;
        area += fski_box_area(part);
    }
    if (area > fski_box_area(box) / 2) return false;
    stamp->checked = stencil->stamps;
    return true;
}
