/*
 * Working out one extent for a node from those of its leaves: the union over children, cut by each clip.
 * Bounds are found this way, and so is how a clip lies to an area that is being picked.
 */
#ifndef FRISKET_SCENE_FOLD_H
#define FRISKET_SCENE_FOLD_H

#include "scene/scene.h"

typedef struct fski_fold {
    fsk_scene *scene;
    const char *call;
    fsk_result result; /* once it is an error, extents mean nothing */
    fsk_matrix world;
    const fski_bounds *view; /* if given, children that miss it count as empty; the nodes must be up to date */
    bool with_clips, with_effects;
    fsk_point fringe; /* what misses a clip by no more than this leaves the gap between them, which both may tint */
    fski_bounds (*of_leaf)(struct fski_fold *fold, const fsk_node *leaf, const fsk_matrix *matrix, bool as_clip);
    fski_bounds (*outside)(fski_bounds inside);
} fski_fold;

/* These take the matrix from the node's own coordinates. */
fski_bounds fski_fold_node(fski_fold *fold, const fsk_node *node, const fsk_matrix *matrix);
fski_bounds fski_fold_clip_of(fski_fold *fold, const fsk_node *node, const fsk_matrix *matrix);

/* What a clip leaves of an extent. */
fski_bounds fski_fold_cut(const fski_fold *fold, fski_bounds extent, fski_bounds clip);

/* A leaf's outline, or NULL once the fold has failed. */
const fsk_path *fski_fold_outline(fski_fold *fold, const fsk_node *leaf);

/* A node that has a clip, and the matrix from its coordinates. */
typedef struct fski_placed_clip {
    const fsk_node *node;
    fsk_matrix matrix;
} fski_placed_clip;

#endif
