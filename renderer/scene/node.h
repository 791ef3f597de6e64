/*
 * What a node is made of.
 *
 * A node depends on its children, and through links on its clip, mask, tiles and images. There are no cycles. An edit
 * only marks the node and all that depend on it as stale. The next render or pick then visits just those (update.c),
 * finds their boxes again, and notes which pixels have changed.
 *
 * Boxes are in the parent's coordinates, so moving a group of any size costs the same. Most nodes need nothing but
 * their own struct; what few have is in an fski_extra. No walk recurses, so only memory limits the depth.
 */
#ifndef FRISKET_SCENE_NODE_H
#define FRISKET_SCENE_NODE_H

#include "geometry/path.h"
#include "scene/extent.h"

#include <frisket/scene.h>

typedef enum fski_link_role {
    FSKI_LINK_FILL, /* a pattern's tile or image, as is the next */
    FSKI_LINK_STROKE,
    FSKI_LINK_IMAGE,
    FSKI_LINK_MASK,
    FSKI_LINK_CLIP,
    FSKI_LINK_COUNT
} fski_link_role;

/* One use of a node or an image. It is in the list of that one's users. */
typedef struct fski_link {
    fsk_node *owner;
    fsk_node *node;
    fsk_scene_image *image;
    struct fski_link *next, **place; /* `place` points to this link */
} fski_link;

struct fsk_scene_image {
    fsk_scene *scene;
    fsk_scene_image *next, **place; /* in the scene's list */
    size_t references;              /* the creator's, and each link's */
    fski_link *users;
    fsk_image_desc desc;
    fsk_image *uploaded; /* to the scene's canvas, or NULL */
    bool outdated;       /* the upload is */
    uint8_t pixels[];
};

/* A style, and all that it points to: the stops and dashes follow it. */
typedef struct fski_full_style {
    size_t bytes; /* allocated */
    fsk_style style;
    fsk_gradient gradients[2]; /* by link role, as is the next */
    fsk_scene_pattern patterns[2];
} fski_full_style;

/* The state of a node that is cached. */
typedef struct fski_kept_picture {
    bool altered;     /* it has changes that are not due yet */
    bool redraw;      /* the canvas's picture is out of date */
    uint64_t shown;   /* the render that shows the last change */
    uint64_t due;     /* the first that may show another */
    fski_bounds held; /* round what the picture may hold */
    size_t place;     /* in the scene's list, if it shows its changes late */
} fski_kept_picture;

typedef struct fski_extra {
    fski_link links[FSKI_LINK_COUNT];
    fski_link *users;
    fsk_node *next_waiting; /* while a walk has yet to visit those */
    uint64_t revision;      /* changes with anything in the node, and no other node ever has it */
    fsk_matrix transform;
    fsk_point origin;
    fsk_node_clip_flags clip_flags;
    fsk_mask_kind mask_kind;
    fsk_effects effects;
    FSKI_ARRAY(fsk_layer_filter) filters; /* the effects' own, and then their shadow */
    fski_kept_picture kept;
    fski_full_style *style; /* unless the node's own fields can say it all */
} fski_extra;

/* A shape that takes more than six numbers. */
typedef struct fski_detail {
    fsk_shape shape;
    fski_bounds bounds;
    fsk_path path;
    FSKI_ARRAY(fsk_point) points;
    struct fski_text *text;
} fski_detail;

typedef struct fski_leaf {
    union {
        struct {
            fsk_rect rect;
            fsk_point corner;
        };
        struct {
            fsk_point center, radius;
        };
        struct {
            fsk_point from, to;
        };
        fski_detail *detail;
    };
    fsk_color fill, stroke;
    float width;
} fski_leaf;

typedef struct fski_children {
    fsk_node *first, *last; /* as they were put */
    fsk_node **order;       /* as they are drawn, with NULL where one has left */
    struct fski_index *index;
    uint32_t count;
    uint32_t start, end, capacity; /* of `order`, which has no gap at either end */
    fski_bounds vacated;           /* round changes that no child will report */
} fski_children;

struct fsk_node {
    fsk_matrix matrix; /* to its parent, so with the origin */
    fski_bounds box;   /* round its geometry and all that it paints, at the last update, less what is sized in pixels */
    fski_extra *extra;
    float opacity;

    unsigned kind : 4, picking : 2, hidden : 1;
    unsigned cap : 2, join : 2, hairline : 1, fill_rule : 1, stroke_first : 1, crisp_edges : 1, image_filter : 2;
    unsigned stale : 1;      /* it, or something that it depends on, has changed since the last update */
    unsigned changed : 1;    /* all of it needs drawing again */
    unsigned was_hidden : 1; /* at the last update */
    unsigned unsorted : 1;   /* its children's `order` */
    unsigned layered : 1;    /* one of them has had a z-index */
    unsigned strayed : 1;    /* since its parent's index was laid out */
    unsigned anchored : 1;   /* something in it has had a clip in world coordinates */
    unsigned seen : 1;       /* during the search for a cycle */

    union {
        fski_leaf leaf;
        fski_children children;
    };

    fsk_scene *scene;
    fsk_node *parent;
    fsk_node *previous, *next; /* among its siblings, or among the scene's nodes that have no parent */
    int32_t z_index;
    uint32_t position, slot; /* in its parent's order and index */
    char *id;
    void *user;
};

static inline bool fski_is_group(const fsk_node *node) { return node->kind == FSK_NODE_GROUP; }
static inline bool fski_has_detail(const fsk_node *node) { return node->kind >= FSK_NODE_POLYLINE; }

/* Whether it is a picture, which has no fill or stroke. */
static inline bool fski_is_picture(const fsk_node *node) { return node->kind >= FSK_NODE_IMAGE; }

/* Glyphs' contours overlap, so their rule is fixed. */
static inline fsk_fill_rule fski_rule_of(const fsk_node *node) {
    return node->kind == FSK_NODE_TEXT ? FSK_FILL_NONZERO : node->fill_rule;
}

static inline fsk_node *fski_linked(const fsk_node *node, fski_link_role role) {
    return node->extra ? node->extra->links[role].node : NULL;
}

/* The matrix under which a node's clip is placed, given the node's own and the world's. */
static inline const fsk_matrix *fski_clip_space(const fsk_node *node, const fsk_matrix *own, const fsk_matrix *world) {
    return node->extra->clip_flags & FSK_NODE_CLIP_WORLD ? world : own;
}

static inline fski_bounds fski_shown_box(const fsk_node *node) { return node->hidden ? FSKI_NO_BOUNDS : node->box; }

static inline const fsk_brush *fski_brush_of(const fsk_style *style, fski_link_role part) {
    return part == FSKI_LINK_FILL ? &style->fill : &style->stroke;
}

/* Whether a leaf with this style paints its fill, or its stroke. */
static inline bool fski_has_part(const fsk_node *node, const fsk_style *style, fski_link_role part) {
    const fsk_brush *brush = fski_brush_of(style, part);
    if (fski_is_picture(node) || (node->kind == FSK_NODE_LINE && part == FSKI_LINK_FILL)) return false;
    return (brush->gradient || brush->pattern || brush->color.a > 0) && brush->transparency < 1;
}

/* ---- Dependence (links.c) ---- */

/* Says that a node has to be looked at in the next update, with all that depend on it. */
void fski_node_mark(fsk_node *node);

/* ...because it is placed, faded or clipped otherwise. */
static inline void fski_node_moved(fsk_node *node) {
    node->changed = true;
    fski_node_mark(node);
}

/* ...because its own picture is another. */
void fski_node_altered(fsk_node *node);

/* Refuses a node of another scene, and a cycle. `used` may be NULL. */
fsk_result fski_check_dependence(fsk_node *user, const char *call, const fsk_node *used);

/* The same, and readies both for a link. */
fsk_result fski_prepare_link(fsk_node *user, const char *call, fsk_node *used);

/* Points a link at a node, an image or nothing. */
void fski_link_set(fsk_node *owner, fski_link_role role, fsk_node *node, fsk_scene_image *image);

/* Ends a node's links, and those to it. */
void fski_node_unlink(fsk_node *node);

/* ---- Setters, as fsk_node_create() shares them. `call` is for messages. ---- */

/* Sees that a node has its extra part. */
fsk_result fski_node_extend(fsk_node *node, const char *call);

fsk_result fski_node_set_shape(fsk_node *node, const char *call, const fsk_shape *shape);
fsk_result fski_node_set_style(fsk_node *node, const char *call, const fsk_style *style);
fsk_result fski_node_set_effects(fsk_node *node, const char *call, const fsk_effects *effects);
fsk_result fski_node_set_clip(fsk_node *node, const char *call, fsk_node *clip, fsk_node_clip_flags flags);
fsk_result fski_node_set_origin(fsk_node *node, const char *call, fsk_point origin);
fsk_result fski_node_set_parent(fsk_node *node, const char *call, fsk_node *parent, fsk_node *before);

/* False if there is none. */
bool fski_node_matrix_between(const fsk_node *node, fsk_space from, fsk_space to, fsk_matrix *matrix);

/* Puts a node that is in no list among those that have no parent. */
void fski_node_set_loose(fsk_node *node);

/* Takes a node out of its parent, or out of those. */
void fski_node_detach(fsk_node *node);

/* Destroys a node and its descendants, even the root. */
void fski_node_free(fsk_node *node);

/* ---- Geometry (shape.c, text.c), style (style.c) and effects (effects.c) ---- */

void fski_shape_release(fsk_node *node);

/* Round a leaf's geometry. */
fski_bounds fski_shape_bounds(const fsk_node *node);

/* A rectangle's corner radii, made to fit it. */
static inline fsk_point fski_shape_corner(const fsk_node *node) {
    const fski_leaf *leaf = &node->leaf;
    if (!(leaf->corner.x > 0 && leaf->corner.y > 0)) return (fsk_point){0, 0};
    fsk_point half = {fabsf(leaf->rect.width) / 2, fabsf(leaf->rect.height) / 2};
    /* Round corners stay round, as the canvas's do. */
    if (leaf->corner.x == leaf->corner.y) half.x = half.y = fski_minf(half.x, half.y);
    return (fsk_point){fski_minf(leaf->corner.x, half.x), fski_minf(leaf->corner.y, half.y)};
}

/* A leaf's outline, which is valid until the next such call. NULL if memory ran out, which has then been reported. */
const fsk_path *fski_shape_outline(const fsk_node *node, const char *call);

/* What is wrong with a text's shape, or NULL. */
const char *fski_text_problem(const fsk_shape *shape);

/* Lays out a shape's text in `text`, and gives a shape that points there. */
fsk_result fski_text_set(fsk_scene *scene, const char *call, struct fski_text **text, const fsk_shape *shape,
                         fsk_shape *kept);
void fski_text_destroy(fsk_scene *scene, struct fski_text *text);
fsk_rect fski_text_box(const fski_detail *detail);
fsk_rect fski_text_ink(const fski_detail *detail);
void fski_text_fill(const fski_detail *detail, fsk_canvas *canvas, fsk_paint paint);
fsk_result fski_text_add_to_path(const fski_detail *detail, fsk_path *path);

/* How far past the geometry a leaf's stroke can go, or 0 if it has none. A hairline's is in pixels. */
float fski_stroke_reach(const fsk_node *node, const fsk_style *style);

/* All that a node's effects may paint, if its content lies within `content`. Both are under `matrix`. */
fski_bounds fski_effects_spread(const fsk_node *node, const fsk_matrix *matrix, fski_bounds content);

/* How far, along each of its axes, those can carry a change. */
fsk_point fski_effects_reach(const fsk_node *node);

/* Takes a node off the scene's list of those that show their changes late. */
void fski_effects_forget(fsk_node *node);

#endif
