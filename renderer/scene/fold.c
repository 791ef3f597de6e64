#include "scene/fold.h"

typedef struct fski_fold_frame {
    const fsk_node *node;
    fsk_matrix matrix;
    fski_bounds extent;
    fski_cursor cursor;         /* with a view */
    const fsk_node *next_child; /* without one */
    bool as_clip;
    bool at_clip; /* its children are done, and the next extent is its clip's */
} frame;

const fsk_path *fski_fold_outline(fski_fold *fold, const fsk_node *leaf) {
    const fsk_path *outline = fold->result == FSK_OK ? fski_shape_outline(leaf, fold->call) : NULL;
    if (!outline && fold->result == FSK_OK) fold->result = FSK_ERROR_OUT_OF_MEMORY;
    return outline;
}

static void enter(fski_fold *fold, const fsk_node *node, fsk_matrix matrix, bool as_clip) {
    fsk_scene *scene = fold->scene;
    frame f = {node, matrix, FSKI_NO_BOUNDS, .as_clip = as_clip};
    if (!fski_is_group(node)) f.extent = fold->of_leaf(fold, node, &matrix, as_clip);
    else if (fold->view) f.cursor = fski_cursor_start(node, fski_extent_before(&matrix, *fold->view));
    else f.next_child = node->children.first;
    if (fold->result == FSK_OK)
        fold->result = fski_scene_check_memory(scene, fold->call, FSKI_ARRAY_ROOM(&scene->host, scene->folds, 1));
    if (fold->result == FSK_OK) scene->folds.items[scene->folds.count++] = f;
}

static fsk_matrix matrix_of_clip(const fski_fold *fold, const fsk_node *node, const fsk_matrix *own) {
    return fski_multiply(fski_clip_space(node, own, &fold->world), &fski_linked(node, FSKI_LINK_CLIP)->matrix);
}

static fski_bounds kept_by_clip(const fski_fold *fold, const fsk_node *node, fski_bounds clip) {
    return node->extra->clip_flags & FSK_NODE_CLIP_INVERSE ? fold->outside(clip) : clip;
}

fski_bounds fski_fold_cut(const fski_fold *fold, fski_bounds extent, fski_bounds clip) {
    if (fski_extent_is_empty(fski_extent_intersect(fski_extent_grown(extent, fold->fringe), clip)))
        return FSKI_NO_BOUNDS;
    fsk_point start = {fski_maxf(extent.x0, clip.x0), fski_maxf(extent.y0, clip.y0)};
    fsk_point end = {fski_minf(extent.x1, clip.x1), fski_minf(extent.y1, clip.y1)};
    return fski_bounds_with(fski_bounds_with(FSKI_NO_BOUNDS, start), end);
}

static const fsk_node *next_child(frame *f) {
    if (f->cursor.group) return fski_cursor_next(&f->cursor, false);
    while (f->next_child && f->next_child->hidden) f->next_child = f->next_child->next;
    const fsk_node *child = f->next_child;
    if (child) f->next_child = child->next;
    return child;
}

/* Enters the next node that a frame needs. False if there is none. */
static bool descend(fski_fold *fold, frame *f) {
    if (f->at_clip) return false;
    const fsk_node *child = next_child(f), *clip = fski_linked(f->node, FSKI_LINK_CLIP);
    if (child) {
        enter(fold, child, fski_multiply(&f->matrix, &child->matrix), f->as_clip);
        return true;
    }
    if (fold->with_effects && !f->as_clip) f->extent = fski_effects_spread(f->node, &f->matrix, f->extent);
    if (!clip || !fold->with_clips || fski_extent_is_empty(f->extent)) return false;
    f->at_clip = true;
    enter(fold, clip, matrix_of_clip(fold, f->node, &f->matrix), true);
    return true;
}

static fski_bounds run(fski_fold *fold, const fsk_node *node, fsk_matrix matrix, bool as_clip) {
    fsk_scene *scene = fold->scene;
    scene->folds.count = 0;
    enter(fold, node, matrix, as_clip);
    while (fold->result == FSK_OK) {
        frame *f = &scene->folds.items[scene->folds.count - 1];
        if (descend(fold, f)) continue;
        if (--scene->folds.count == 0) return f->extent;
        frame *above = f - 1;
        above->extent = above->at_clip ? fski_fold_cut(fold, above->extent, kept_by_clip(fold, above->node, f->extent))
                                       : fski_extent_union(above->extent, f->extent);
    }
    return FSKI_NO_BOUNDS;
}

fski_bounds fski_fold_node(fski_fold *fold, const fsk_node *node, const fsk_matrix *matrix) {
    return run(fold, node, *matrix, false);
}

fski_bounds fski_fold_clip_of(fski_fold *fold, const fsk_node *node, const fsk_matrix *matrix) {
    return kept_by_clip(fold, node,
                        run(fold, fski_linked(node, FSKI_LINK_CLIP), matrix_of_clip(fold, node, matrix), true));
}
