/* Tight bounds, from the leaves' outlines. The boxes that nodes keep for culling are only rough. */
#include "scene/fold.h"

typedef struct measure {
    fski_fold fold;
    fsk_matrix to_pixels; /* from the space asked for */
} measure;

/* The path functions give all zero for nothing at all. */
static fski_bounds extent_of(fsk_rect rect) {
    return rect.width == 0 && rect.height == 0 ? FSKI_NO_BOUNDS : fski_extent_of_rect(rect);
}

static fski_bounds stroke_bounds(const measure *m, const fsk_path *outline, const fsk_stroke *line,
                                 const fsk_matrix *matrix) {
    if (!line->hairline) return extent_of(fsk_path_get_stroke_bounds(outline, line, matrix));
    fsk_matrix to_pixels = fski_multiply(&m->to_pixels, matrix);
    return fski_extent_before(&m->to_pixels, extent_of(fsk_path_get_stroke_bounds(outline, line, &to_pixels)));
}

static fski_bounds leaf_bounds(fski_fold *fold, const fsk_node *leaf, const fsk_matrix *matrix, bool as_clip) {
    bool is_text = leaf->kind == FSK_NODE_TEXT;
    if (is_text && !fold->with_clips) return fski_extent_under(matrix, extent_of(fski_text_box(leaf->leaf.detail)));
    const fsk_path *outline = fski_fold_outline(fold, leaf);
    if (!outline) return FSKI_NO_BOUNDS;
    /* The ink also has the glyphs that are pictures. */
    fski_bounds bounds = is_text ? fski_extent_under(matrix, extent_of(fski_text_ink(leaf->leaf.detail)))
                                 : extent_of(fsk_path_get_bounds(outline, matrix));
    fsk_style style = fsk_node_get_style(leaf);
    if (as_clip || !fold->with_clips || !fski_has_part(leaf, &style, FSKI_LINK_STROKE)) return bounds;
    return fski_extent_union(bounds, stroke_bounds((const measure *)fold, outline, &style.line, matrix));
}

static fski_bounds anywhere(fski_bounds inside) {
    (void)inside;
    return FSKI_EVERYWHERE;
}

/* Round what the clips of a node's ancestors keep. */
static fski_bounds within_ancestors(fski_fold *fold, const fsk_node *node) {
    fsk_scene *scene = fold->scene;
    scene->cuts.count = 0;
    for (const fsk_node *above = node->parent; above && fold->result == FSK_OK; above = above->parent) {
        fold->result = fski_scene_check_memory(scene, fold->call, FSKI_ARRAY_ROOM(&scene->host, scene->cuts, 1));
        if (fold->result == FSK_OK) scene->cuts.items[scene->cuts.count++].node = above;
    }
    fski_bounds bounds = FSKI_EVERYWHERE;
    fsk_matrix matrix = fold->world;
    while (scene->cuts.count) {
        const fsk_node *above = scene->cuts.items[--scene->cuts.count].node;
        matrix = fski_multiply(&matrix, &above->matrix);
        if (fski_linked(above, FSKI_LINK_CLIP))
            bounds = fski_fold_cut(fold, bounds, fski_fold_clip_of(fold, above, &matrix));
    }
    return bounds;
}

fsk_result fsk_node_get_bounds(const fsk_node *node, fsk_bounds_kind kind, fsk_space space, fsk_rect *bounds) {
    fsk_scene *scene = node->scene;
    if (bounds) *bounds = (fsk_rect){0};
    if (!bounds || (unsigned)kind > FSK_BOUNDS_GEOMETRY || (unsigned)space > FSK_SPACE_WINDOW)
        return fski_scene_refuse(scene, __func__, "`bounds` is NULL, or the kind or space is out of range");
    measure m = {{scene, __func__, .with_clips = kind != FSK_BOUNDS_GEOMETRY,
                  .with_effects = kind == FSK_BOUNDS_PAINTED, .of_leaf = leaf_bounds, .outside = anywhere}};
    float ratio = scene->frame.pixel_ratio;
    fski_node_matrix_between(node, FSK_SPACE_WORLD, space, &m.fold.world);
    fski_node_matrix_between(node, space, FSK_SPACE_WINDOW, &m.to_pixels);
    m.to_pixels = fsk_matrix_multiply((fsk_matrix){.a = ratio, .d = ratio}, m.to_pixels);
    /* A shape and its clip can share a pixel without meeting. */
    fski_bounds pixel = fski_extent_before(&(fsk_matrix){m.to_pixels.a, m.to_pixels.b, m.to_pixels.c, m.to_pixels.d},
                                           (fski_bounds){-1, -1, 1, 1});
    if (kind == FSK_BOUNDS_PAINTED && !fski_extent_is_empty(pixel)) m.fold.fringe = (fsk_point){pixel.x1, pixel.y1};

    fsk_matrix matrix = fsk_node_get_matrix(node, space);
    fski_bounds extent = fski_fold_node(&m.fold, node, &matrix);
    if (space >= FSK_SPACE_WORLD && m.fold.with_clips)
        extent = fski_fold_cut(&m.fold, extent, within_ancestors(&m.fold, node));
    if (m.fold.result == FSK_OK) *bounds = fski_extent_to_rect(extent);
    return m.fold.result;
}
