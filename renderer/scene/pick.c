/*
 * Picking, in the pixels of the last render, which are what a hairline's width is in.
 *
 * A shape or clip covers none, some or all of an area. A point is an area of which nothing covers just some. A clip
 * that covers some is remembered, since a shape that also covers some may still miss it; the area is then cut into
 * halves until a piece settles the matter.
 */
#include "scene/fold.h"

/* As extents each of the three holds the one before, so that a fold's unions and cuts combine them rightly. */
#define NONE FSKI_NO_BOUNDS
#define SOME ((fski_bounds){0, 0, 0, 0})
#define ALL FSKI_EVERYWHERE

static bool is_none(fski_bounds share) { return fski_extent_is_empty(share); }
static bool is_all(fski_bounds share) { return fski_extent_is_vast(share); }

/* How closely edges are placed, in pixels. */
static const float PRECISION = 1.0f / 32;

typedef struct picker {
    fski_fold fold;
    fski_bounds area;
    fski_bounds piece; /* of the area: what the fold is asked about */
    float tolerance;
    const fsk_node *except;
} picker;

typedef struct fski_pick_frame {
    fski_cursor cursor;
    fsk_matrix matrix;
    size_t cut_count; /* of the clips above it, its own included */
} frame;

static bool is_point(fski_bounds area) { return area.x0 == area.x1 && area.y0 == area.y1; }

static fsk_point middle_of(fski_bounds b) { return (fsk_point){b.x0 / 2 + b.x1 / 2, b.y0 / 2 + b.y1 / 2}; }

static fski_bounds share_of_path(const fsk_path *path, fsk_fill_rule rule, const fsk_matrix *matrix, fski_bounds area) {
    if (!is_point(area) && fski_path_crosses(path, matrix, area, PRECISION)) return SOME;
    return fsk_path_contains(path, rule, matrix, middle_of(area)) ? ALL : NONE;
}

/* ---- Clips ---- */

static fski_bounds share_of_leaf(fski_fold *fold, const fsk_node *leaf, const fsk_matrix *matrix, bool as_clip) {
    (void)as_clip;
    const fsk_path *outline = leaf->kind != FSK_NODE_LINE ? fski_fold_outline(fold, leaf) : NULL;
    if (!outline || !fski_matrix_is_finite(matrix)) return NONE;
    return share_of_path(outline, fski_rule_of(leaf), matrix, ((const picker *)fold)->piece);
}

static fski_bounds share_outside(fski_bounds inside) { return is_none(inside) ? ALL : is_all(inside) ? NONE : SOME; }

/* Whether any of the area is left by a node's clip. One that leaves only some joins the cuts. */
static bool passes_clip(picker *p, const fsk_node *node, const fsk_matrix *matrix) {
    fsk_scene *scene = p->fold.scene;
    if (!fski_linked(node, FSKI_LINK_CLIP)) return true;
    p->piece = p->area;
    fski_bounds share = fski_fold_clip_of(&p->fold, node, matrix);
    if (p->fold.result != FSK_OK || is_none(share)) return false;
    if (is_all(share)) return true;
    p->fold.result = fski_scene_check_memory(scene, p->fold.call, FSKI_ARRAY_ROOM(&scene->host, scene->cuts, 1));
    if (p->fold.result == FSK_OK) scene->cuts.items[scene->cuts.count++] = (fski_placed_clip){node, *matrix};
    return p->fold.result == FSK_OK;
}

static fski_bounds share_of_cuts(picker *p) {
    const fsk_scene *scene = p->fold.scene;
    fski_bounds share = ALL;
    for (size_t i = 0; i < scene->cuts.count && !is_none(share); i++) {
        const fski_placed_clip *cut = &scene->cuts.items[i];
        share = fski_extent_intersect(share, fski_fold_clip_of(&p->fold, cut->node, &cut->matrix));
    }
    return share;
}

/* ---- Shapes ---- */

/* Whether the scene's placed outline, which is in pixels, has anything within the area and the cuts. */
static bool outline_reaches(picker *p, fsk_fill_rule rule) {
    enum { MAX_HALVINGS = 32 };
    static const fsk_matrix IDENTITY = {.a = 1, .d = 1};
    const fsk_path *path = &p->fold.scene->placed_outline;
    if (p->fold.result == FSK_OK)
        p->fold.result = fski_scene_check_memory(p->fold.scene, p->fold.call, !path->out_of_memory);
    fski_bounds waiting[MAX_HALVINGS + 1] = {
        fski_extent_intersect(p->area, fski_extent_of_rect(fsk_path_get_bounds(path, NULL)))};
    float least = fski_maxf(PRECISION, fski_maxf(waiting[0].x1 - waiting[0].x0, waiting[0].y1 - waiting[0].y0) / 16384);

    for (size_t count = !fski_extent_is_empty(waiting[0]); count && p->fold.result == FSK_OK;) {
        fski_bounds piece = p->piece = waiting[--count];
        if (is_none(share_of_path(path, rule, &IDENTITY, piece))) continue;
        fski_bounds share = share_of_cuts(p);
        if (is_all(share)) return true;
        if (is_none(share)) continue;
        fsk_point middle = middle_of(piece);
        float width = piece.x1 - piece.x0, height = piece.y1 - piece.y0;
        if (fski_maxf(width, height) <= least || count + 2 > MAX_HALVINGS) {
            waiting[count++] = (fski_bounds){middle.x, middle.y, middle.x, middle.y};
            continue;
        }
        fski_bounds *halves = &waiting[count];
        halves[0] = halves[1] = piece;
        if (width > height) halves[0].x1 = halves[1].x0 = middle.x;
        else halves[0].y1 = halves[1].y0 = middle.y;
        /* Far from the origin, floats run out before the pieces are small. */
        bool stuck = fski_extent_holds(halves[0], piece) || fski_extent_holds(halves[1], piece);
        if (stuck) halves[0] = (fski_bounds){middle.x, middle.y, middle.x, middle.y};
        count += stuck ? 1 : 2;
    }
    return false;
}

static bool fill_is_hit(picker *p, const fsk_path *outline, fsk_fill_rule rule, const fsk_matrix *matrix) {
    fsk_scene *scene = p->fold.scene;
    if (!outline) return false;
    if (!scene->cuts.count) return !is_none(share_of_path(outline, rule, matrix, p->area));
    fsk_path_reset(&scene->placed_outline);
    fsk_path_add_path(&scene->placed_outline, outline, matrix);
    return outline_reaches(p, rule);
}

static bool stroke_is_hit(picker *p, const fsk_node *leaf, const fsk_stroke *line, const fsk_matrix *matrix) {
    const fsk_path *outline = fski_fold_outline(&p->fold, leaf);
    if (!outline) return false;
    if (is_point(p->area)) return fsk_path_stroke_contains(outline, line, matrix, middle_of(p->area));
    p->fold.result = fski_scene_place_stroke(p->fold.scene, p->fold.call, outline, line, matrix, p->area);
    return outline_reaches(p, FSK_FILL_NONZERO);
}

static const fsk_path *inside_of(picker *p, const fsk_node *leaf) {
    if (leaf->kind != FSK_NODE_TEXT || leaf->picking == FSK_PICKING_OUTLINE) return fski_fold_outline(&p->fold, leaf);
    fsk_path *box = &p->fold.scene->outline;
    fsk_path_reset(box);
    fsk_path_add_rect(box, fski_text_box(leaf->leaf.detail));
    p->fold.result = fski_scene_check_memory(p->fold.scene, p->fold.call, !box->out_of_memory);
    return box->out_of_memory ? NULL : box;
}

static bool leaf_is_hit(picker *p, const fsk_node *leaf, const fsk_matrix *matrix) {
    fsk_style style = fsk_node_get_style(leaf);
    bool stroked = fski_has_part(leaf, &style, FSKI_LINK_STROKE);
    bool solid = fski_has_part(leaf, &style, FSKI_LINK_FILL) || fski_is_picture(leaf) ||
                 (leaf->kind == FSK_NODE_TEXT && stroked && leaf->picking == FSK_PICKING_PAINTED) ||
                 (leaf->kind != FSK_NODE_LINE && leaf->picking == FSK_PICKING_OUTLINE);
    if (solid && fill_is_hit(p, inside_of(p, leaf), fski_rule_of(leaf), matrix)) return true;
    fsk_stroke near = {2 * p->tolerance, FSK_CAP_ROUND, FSK_JOIN_ROUND, .hairline = true};
    return stroked &&
           (stroke_is_hit(p, leaf, &style.line, matrix) || (p->tolerance > 0 && stroke_is_hit(p, leaf, &near, matrix)));
}

/* ---- The walk ---- */

/* Enters a group, or says whether a leaf is hit. */
static bool visit(picker *p, const fsk_node *node, const fsk_matrix *outer) {
    fsk_scene *scene = p->fold.scene;
    fsk_matrix matrix = fski_multiply(outer, &node->matrix);
    if (node == p->except || node->picking == FSK_PICKING_NEVER || !fski_matrix_is_finite(&matrix)) return false;
    if (!passes_clip(p, node, &matrix)) return false;
    if (!fski_is_group(node)) return leaf_is_hit(p, node, &matrix);

    p->fold.result = fski_scene_check_memory(scene, p->fold.call, FSKI_ARRAY_ROOM(&scene->host, scene->picks, 1));
    if (p->fold.result != FSK_OK) return false;
    float reach = fski_maxf(p->tolerance, scene->hairline_reach) + PRECISION;
    fski_bounds view = fski_extent_before(&matrix, fski_extent_grown(p->area, (fsk_point){reach, reach}));
    scene->picks.items[scene->picks.count++] = (frame){fski_cursor_start(node, view), matrix, scene->cuts.count};
    return false;
}

static fsk_result find(fsk_scene *scene, const char *call, const fsk_pick *pick, fsk_node **nodes, size_t capacity,
                       size_t most, size_t *count) {
    if (!pick) return fski_scene_refuse(scene, call, "`pick` is NULL");
    FSKI_TRY(fski_scene_update(scene, call, scene->root));
    float ratio = scene->frame.pixel_ratio;
    picker p = {
        .fold = {scene, call, FSK_OK, fski_scene_to_pixels(scene), &p.piece, .with_clips = true,
                 .of_leaf = share_of_leaf, .outside = share_outside},
        .area = fski_extent_under(&(fsk_matrix){.a = ratio, .d = ratio}, fski_extent_of_rect(pick->area)),
        .tolerance = fski_clampf(pick->tolerance * ratio, 0, FSKI_FAR),
        .except = pick->except,
    };
    scene->picks.count = scene->cuts.count = 0;
    if (!scene->root->hidden && !fski_extent_is_empty(p.area)) visit(&p, scene->root, &p.fold.world);
    while (scene->picks.count && *count < most && p.fold.result == FSK_OK) {
        frame *f = &scene->picks.items[scene->picks.count - 1];
        fsk_node *child = fski_cursor_next(&f->cursor, true);
        scene->cuts.count = f->cut_count;
        if (!child) scene->picks.count--;
        else if (visit(&p, child, &f->matrix) && p.fold.result == FSK_OK && (*count)++ < capacity)
            nodes[*count - 1] = child;
    }
    if (p.fold.result != FSK_OK) *count = 0;
    return p.fold.result;
}

fsk_result fsk_scene_pick(fsk_scene *scene, const fsk_pick *pick, fsk_node **node) {
    size_t count = 0;
    if (!node) return fski_scene_refuse(scene, __func__, "`node` is NULL");
    *node = NULL;
    return find(scene, __func__, pick, node, 1, 1, &count);
}

fsk_result fsk_scene_pick_all(fsk_scene *scene, const fsk_pick *pick, fsk_node **nodes, size_t capacity,
                              size_t *count) {
    if (count) *count = 0;
    if (!count || (capacity && !nodes)) return fski_scene_refuse(scene, __func__, "`nodes` or `count` is NULL");
    return find(scene, __func__, pick, nodes, capacity, SIZE_MAX, count);
}
