/*
 * What the stencil buffer holds, as far as clipping needs to know.
 *
 * A chain is stamped under a ref from 1 to 255, and nothing is ever erased, so its stamp lasts until another lands
 * on it or the buffer is cleared. The ledger hands out the refs and remembers the latest stamps' boxes, which is
 * enough to say whether a chain is intact, and if it is not, where it needs repair.
 */
#ifndef FRISKET_CLIP_STENCIL_H
#define FRISKET_CLIP_STENCIL_H

#include "geometry/box.h"

#include <stddef.h>

enum { FSKI_LAST_REF = 255, FSKI_STAMPS_REMEMBERED = 256 };

/* A chain's entry in the ledger. All zero means never stamped. */
typedef struct fski_stamp {
    uint64_t epoch;   /* the ledger's, when it was made */
    uint64_t checked; /* it was whole after this many stamps */
    uint8_t ref;
} fski_stamp;

typedef struct fski_stencil {
    uint64_t epoch; /* counts the clears */
    uint64_t stamps;
    fski_box boxes[FSKI_STAMPS_REMEMBERED]; /* a ring */
    uint8_t last_ref;
} fski_stencil;

typedef struct fski_damage {
    fski_box boxes[FSKI_STAMPS_REMEMBERED];
    size_t count;
} fski_damage;

/* Notes that the buffer is now all zero. Needed before the first stamp too. */
void fski_stencil_cleared(fski_stencil *stencil);

/* Gives a ref that no pixel holds, or 0 if the buffer has to be cleared first. */
uint8_t fski_stencil_take_ref(fski_stencil *stencil);

/* Notes that `box` was stamped under `ref`, and that this made `stamp` whole. */
void fski_stencil_record(fski_stencil *stencil, fski_stamp *stamp, uint8_t ref, fski_box box);

/*
 * Lists the parts of `box` that later stamps overwrote, often none; the caller must repair them. Returns false if
 * the stamp is gone, or is cheaper to make anew.
 */
bool fski_stencil_check(const fski_stencil *stencil, fski_stamp *stamp, fski_box box, fski_damage *damage);

#endif
