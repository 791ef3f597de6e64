/*
 * The clips in force, outermost first. Each entry stands for its whole ancestry, so only the top one is consulted.
 *
 * A clip costs as little as its shape allows. A rectangle on pixel borders only shrinks the box. A rounded
 * rectangle waits: most of what is drawn under one never nears its edge, and its chain is made only when something
 * does. Any other path becomes a chain at once.
 */
#ifndef FRISKET_CLIP_STACK_H
#define FRISKET_CLIP_STACK_H

#include "clip/chains.h"
#include "geometry/rounded.h"
#include "geometry/tracer.h"

typedef struct fski_clip {
    fski_box box;      /* nothing shows outside this... */
    fski_box clear[2]; /* ...and nothing else is hidden inside either of these */
    uint64_t key;      /* its chain's; 0 if it is just the box */
    fski_chain_id chain;
    bool waiting;  /* `chain` has yet to be made or taken over from the parent */
    bool own;      /* it adds a shape to its parent's chain */
    bool inherits; /* the parent's chain reaches into its box */
    bool alone;    /* it is just the box and `shape`, whose corners are circular or square */
    fski_rounded shape;
} fski_clip;

typedef struct fski_clip_style {
    bool hard, inverse;
} fski_clip_style;

typedef struct fski_clip_stack {
    const fsk_host *host;
    fski_tracer *tracer;
    FSKI_ARRAY(fski_clip) clips;
    fski_chains chains;
    fski_coverage_store scratch;
    fsk_path outline;
} fski_clip_stack;

/* The functions that return a bool give false if memory ran out. A push that fails has pushed nothing. */

void fski_clip_stack_init(fski_clip_stack *stack, const fsk_host *host, fski_tracer *tracer);
void fski_clip_stack_release(fski_clip_stack *stack);

/* Leaves one clip, to `box`. */
bool fski_clip_stack_reset(fski_clip_stack *stack, fski_box box);

static inline const fski_clip *fski_clip_top(const fski_clip_stack *stack) {
    return &stack->clips.items[stack->clips.count - 1];
}

/*
 * Cutting a shape to the view moves its edges by a hair, which can tip a half-covered pixel of a hard clip in or out.
 * So one of moderate size is worked out whole, and is then the same however much of it shows.
 */
static inline fski_box fski_view_for_hard_clip(fski_box whole, fski_box view) {
    enum { LARGEST_SIDE = 2048 };
    return fski_max(whole.x1 - whole.x0, whole.y1 - whole.y0) <= LARGEST_SIDE ? whole : view;
}

bool fski_clip_push_box(fski_clip_stack *stack, fski_box box);
bool fski_clip_push_rounded(fski_clip_stack *stack, const fski_rounded *shape);
bool fski_clip_push_region(fski_clip_stack *stack, fski_region region, fski_clip_style style);

/* Whether the top clip does more to these pixels than trim them to its box, which they must lie within. */
static inline bool fski_clip_affects(const fski_clip *clip, fski_box box) {
    return clip->key != 0 && !fski_box_contains(clip->clear[0], box) && !fski_box_contains(clip->clear[1], box);
}

/* The top clip's chain, which it must have a key for. Valid until the next push. NULL if memory ran out. */
fski_chain *fski_clip_chain(fski_clip_stack *stack);

/* ---- For making other kinds of entry ---- */

fski_clip fski_clip_of_box(fski_box box);

/* Starts a clip that adds a shape, which lies within `box`, to the top one. The shape is still to go into its key. */
fski_clip fski_clip_child_of_top(const fski_clip_stack *stack, fski_box box);

bool fski_clip_push(fski_clip_stack *stack, const fski_clip *clip);

/* Comes before a chain is made. It may drop any that no entry names, and renumber the rest. */
void fski_clip_sweep_if_needed(fski_clip_stack *stack);

#endif
