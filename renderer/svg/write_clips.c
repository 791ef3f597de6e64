/*
 * Clips. A <clipPath> has no groups and no inverse, and viewers differ over the rest: some ignore a clip on a clip,
 * and some merge the children into one path, in which opposite windings cancel. So:
 *
 * - A clip on a clip is one more cut on the clipped element.
 * - A shape is a <clipPath>. So is a group, if merging its leaves would change nothing.
 * - The inverse of a shape is a <clipPath> with a hole, if the even-odd rule gives that.
 * - Any other clip is a <mask>, in which its stencil is painted white, or black on white.
 */
#include "write.h"

static bool is_invertible(fsk_matrix matrix) { return fsk_matrix_invert(matrix, &(fsk_matrix){0}); }

static bool is_group(const fsk_node *node) { return fsk_node_get_kind(node) == FSK_NODE_GROUP; }

static bool is_even_odd(const fsk_node *leaf) {
    return fsk_node_get_style(leaf).fill_rule == FSK_FILL_EVEN_ODD && fsk_node_get_kind(leaf) != FSK_NODE_TEXT;
}

static void write_edges(fski_writer *w, bool hard) {
    if (hard) fski_write(w, " shape-rendering=\"crispEdges\"");
}

static void write_leaf(fski_writer *w, const fsk_node *leaf, const fski_element *element, const char *rule) {
    fski_write_geometry(w, leaf, element);
    if (is_even_odd(leaf)) fski_write(w, " %s=\"evenodd\"", rule);
    write_edges(w, fsk_node_get_style(leaf).crisp_edges);
    fski_write(w, "/>\n");
}

/* ---- <clipPath> ---- */

fski_name fski_write_define_rect_clip(fski_writer *w, fsk_rect rect, bool hard) {
    size_t start = w->body.count;
    fski_write(w, "<rect");
    fski_write_rect(w, rect);
    write_edges(w, hard);
    fski_write(w, "/>\n");
    return fski_write_define(w, "clipPath", start, w->body.count);
}

/* The leaves so far. Plain shapes may overlap each other, since they all wind one way. */
typedef struct merger {
    size_t count;
    fski_bounds all, others;
    bool even_odd, spoilt;
} merger;

static bool overlap(fski_bounds a, fski_bounds b) { return a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1; }

static fski_bounds join(fski_bounds a, fski_bounds b) {
    return fski_bounds_with(fski_bounds_with(a, (fsk_point){b.x0, b.y0}), (fsk_point){b.x1, b.y1});
}

static void merge_leaf(fski_writer *w, merger *m, const fsk_node *leaf, fsk_matrix matrix) {
    if (!fski_write_trace(w, leaf)) return;
    fsk_shape shape = fsk_node_get_shape(leaf);
    fski_bounds bounds = fski_corners_of(fsk_path_get_bounds(w->path, &matrix));
    bool plain = fski_is_plain_shape(&shape) && matrix.a * matrix.d > matrix.b * matrix.c;
    m->even_odd |= is_even_odd(leaf);
    m->spoilt |= overlap(bounds, plain ? m->others : m->all) || (++m->count > 1 && m->even_odd);
    m->all = join(m->all, bounds);
    if (!plain) m->others = join(m->others, bounds);
}

/* NOLINTNEXTLINE(misc-no-recursion): fski_write_enter() limits the depth. */
static void write_leaves(fski_writer *w, merger *m, const fsk_node *node, fsk_matrix outer) {
    fsk_matrix matrix = fsk_matrix_multiply(outer, fsk_node_get_matrix(node, FSK_SPACE_PARENT));
    if (!is_invertible(matrix) || !fski_write_enter(w)) return;
    if (!is_group(node)) {
        fski_element element = fski_element_at(matrix);
        merge_leaf(w, m, node, matrix);
        write_leaf(w, node, &element, "clip-rule");
    }
    for (size_t i = 0, count = fsk_node_get_child_count(node); i < count && !m->spoilt; i++) {
        const fsk_node *child = fsk_node_get_child(node, i);
        if (!fsk_node_is_visible(child)) continue;
        m->spoilt = fsk_node_get_clip(child, NULL) != NULL;
        write_leaves(w, m, child, matrix);
    }
    fski_write_leave(w);
}

/* Leaves out the clip's own clip. Gives 0 if a <clipPath> will not do. */
static fski_name define_clip_path(fski_writer *w, const fsk_node *clip, fsk_matrix space, bool hard) {
    uint64_t unfit_key = fski_digest_of(FSKI_TOPIC_CLIP, clip);
    uint64_t key = fski_hash_bytes(fski_hash_word(unfit_key, hard), &space, sizeof space);
    fski_name name = 0;
    if (fski_write_recall(w, key, &name) || fski_write_recall(w, unfit_key, &name)) return name;

    size_t start = w->body.count;
    merger m = {.all = FSKI_NO_BOUNDS, .others = FSKI_NO_BOUNDS};
    write_leaves(w, &m, clip, space);
    size_t attributes = w->body.count;
    write_edges(w, hard);
    if (m.spoilt) w->body.count = start;
    else name = fski_write_define(w, "clipPath", start, attributes);
    fski_write_remember(w, m.spoilt ? unfit_key : key, name);
    return name;
}

/* Gives 0 unless the clip is one shape whose inside is a hole by the even-odd rule. */
static fski_name define_hole(fski_writer *w, const fsk_node *clip, fsk_matrix space, bool hard,
                             const fski_place *place) {
    fsk_shape shape = fsk_node_get_shape(clip);
    fsk_matrix matrix = fsk_matrix_multiply(space, fsk_node_get_matrix(clip, FSK_SPACE_PARENT));
    if (is_group(clip) || fsk_node_get_clip(clip, NULL) || !(fski_is_plain_shape(&shape) || is_even_odd(clip)) ||
        !is_invertible(matrix) || !fski_write_trace(w, clip))
        return 0;
    size_t start = w->body.count;
    fsk_rect all = fski_write_visible_region(w, place);
    fski_write(w, "<path d=\"M%g %gh%gv%gh%gZ", all.x, all.y, all.width, all.height, -all.width);
    fski_write_path_data(w, w->path, matrix);
    fski_write(w, "\" clip-rule=\"evenodd\"");
    write_edges(w, hard || fsk_node_get_style(clip).crisp_edges);
    fski_write(w, "/>\n");
    return fski_write_define(w, "clipPath", start, w->body.count);
}

/* ---- <mask> ---- */

/* A node's inside within its clips, in whatever fill it inherits. */
/* NOLINTNEXTLINE(misc-no-recursion): fski_write_enter() limits the depth. */
static void write_inside(fski_writer *w, const fsk_node *node, const fski_place *outer) {
    fski_element element = fski_element_at(fsk_node_get_matrix(node, FSK_SPACE_PARENT));
    if (!is_invertible(element.matrix)) return;
    fski_place place = fski_place_within(outer, element.matrix);
    size_t first_cut = w->cuts.count;
    fski_write_push_clip(w, node, fsk_matrix_identity(), &place);
    size_t groups = fski_write_cuts(w, first_cut, &element) + is_group(node);
    if (is_group(node)) fski_write_open_group(w, &element);
    else write_leaf(w, node, &element, "fill-rule");
    for (size_t i = 0, count = fsk_node_get_child_count(node); i < count && w->result == FSK_OK; i++) {
        const fsk_node *child = fsk_node_get_child(node, i);
        if (fsk_node_is_visible(child)) write_inside(w, child, &place);
    }
    fski_write_close_groups(w, groups);
}

static fski_name define_stencil(fski_writer *w, const fsk_node *clip, const fski_place *place) {
    size_t start = w->body.count;
    write_inside(w, clip, place);
    return fski_write_define(w, "g", start, w->body.count);
}

/* Takes in the clip's own clip. */
static fski_name define_clip_mask(fski_writer *w, const fsk_node *clip, fsk_matrix space, fsk_node_clip_flags flags,
                                  const fski_place *place) {
    size_t start = w->body.count;
    fsk_rect all = fski_write_visible_region(w, place);
    bool inverse = flags & FSK_NODE_CLIP_INVERSE;
    if (inverse) {
        fski_write(w, "<rect");
        fski_write_rect(w, all);
        fski_write(w, " fill=\"#fff\"/>\n");
    }
    if (is_invertible(space)) {
        fski_place inner = fski_place_within(place, space);
        fski_name stencil =
            fski_write_define_once(w, fski_digest_of(FSKI_TOPIC_STENCIL, clip), define_stencil, clip, &inner);
        fski_write(w, "<use xlink:href=\"#" FSKI_NAME "\" fill=\"%s\"", stencil, inverse ? "#000" : "#fff");
        fski_write_matrix(w, "transform", space);
        write_edges(w, flags & FSK_NODE_CLIP_HARD);
        fski_write(w, "/>\n");
    }
    size_t attributes = w->body.count;
    fski_write(w, " maskUnits=\"userSpaceOnUse\"");
    fski_write_rect(w, all);
    return fski_write_define(w, "mask", start, attributes);
}

void fski_write_push_clip(fski_writer *w, const fsk_node *node, fsk_matrix space, const fski_place *place) {
    fsk_node_clip_flags flags = 0;
    for (const fsk_node *clip; w->result == FSK_OK && (clip = fsk_node_get_clip(node, &flags)); node = clip) {
        if (flags & FSK_NODE_CLIP_WORLD) {
            w->used_place = true;
            if (!fsk_matrix_invert(place->to_world, &space)) space = (fsk_matrix){0};
        }
        bool hard = flags & FSK_NODE_CLIP_HARD;
        fski_name name = flags & FSK_NODE_CLIP_INVERSE ? define_hole(w, clip, space, hard, place)
                                                       : define_clip_path(w, clip, space, hard);
        if (!name) {
            fski_write_push_cut(w, (fski_cut){define_clip_mask(w, clip, space, flags, place), true});
            return;
        }
        fski_write_push_cut(w, (fski_cut){name, false});
        space = fsk_matrix_multiply(space, fsk_node_get_matrix(clip, FSK_SPACE_PARENT));
    }
}
