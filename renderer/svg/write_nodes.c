/*
 * The tree. A node is one element where it can be, and SVG applies a filter, a mask, a clip and opacity in the scene's
 * order. The two differ over what a node is composited with:
 *
 * - A clip makes an SVG group a layer, which would hide the backdrop from a blend mode inside it. So the clip of such a
 *   group is handed down, and written on each child.
 * - SVG has no Porter-Duff operators. One acts on all that came before it in its layer, so that much becomes a picture.
 */
#include "write.h"

/* ---- What reaches out of a node, to act on its backdrop ---- */

enum { ESCAPES_BLEND = 1 << 0, ESCAPES_OPERATOR = 1 << 1 };

static bool is_layer(const fsk_node *node) {
    fsk_effects effects = fsk_node_get_effects(node);
    return effects.composite != FSK_COMPOSITE_SOURCE_OVER || effects.isolate || effects.cached ||
           fski_effects_filter(&effects) || fsk_node_get_opacity(node) < 1 || fsk_node_get_mask(node, NULL);
}

static bool is_open_group(const fsk_node *node) { return fsk_node_get_kind(node) == FSK_NODE_GROUP && !is_layer(node); }

/* NOLINTNEXTLINE(misc-no-recursion): fski_write_enter() limits the depth. */
static unsigned escapes_from(fski_writer *w, const fsk_node *node) {
    fsk_composite composite = fsk_node_get_effects(node).composite;
    if (composite != FSK_COMPOSITE_SOURCE_OVER)
        return composite >= FSK_COMPOSITE_MULTIPLY ? ESCAPES_BLEND : ESCAPES_OPERATOR;
    unsigned escapes = 0;
    uint64_t key = fski_digest_of(FSKI_TOPIC_ESCAPES, node);
    if (!is_open_group(node) || fski_write_recall(w, key, &escapes) || !fski_write_enter(w)) return escapes;
    for (size_t i = 0, count = fsk_node_get_child_count(node); i < count; i++) {
        const fsk_node *child = fsk_node_get_child(node, i);
        if (fsk_node_is_visible(child)) escapes |= escapes_from(w, child);
    }
    fski_write_remember(w, key, escapes);
    fski_write_leave(w);
    return escapes;
}

/* How many of a group's children come up to the last that an operator escapes from. */
static size_t count_under_operators(fski_writer *w, const fsk_node *group) {
    size_t count = fsk_node_get_child_count(group);
    for (; count > 0; count--) {
        const fsk_node *child = fsk_node_get_child(group, count - 1);
        if (fsk_node_is_visible(child) && escapes_from(w, child) & ESCAPES_OPERATOR) break;
    }
    return count;
}

/* The picture of a node, or of its first children, that an operator escapes from. */
static fski_picture operator_picture(fski_writer *w, const fsk_node *node, size_t child_count) {
    const fsk_node *culprit = child_count ? fsk_node_get_child(node, child_count - 1) : node;
    while (w->result == FSK_OK && is_open_group(culprit))
        culprit = fsk_node_get_child(culprit, count_under_operators(w, culprit) - 1);
    return (fski_picture){node, child_count, .culprit = culprit, .obstacle = "has a Porter-Duff operator"};
}

/* What else about a node SVG cannot express, or NULL. */
static const char *obstacle_in(const fsk_node *node) {
    fsk_effects effects = fsk_node_get_effects(node);
    for (size_t i = 0; i < effects.filter_count; i++)
        if (effects.filters[i].kind == FSK_LAYER_FILTER_SHADER) return "has a shader as a filter";
    switch (fsk_node_get_kind(node)) {
    case FSK_NODE_GROUP: return NULL;
    case FSK_NODE_CUSTOM: return "is a custom node";
    case FSK_NODE_HOSTED: return "is a hosted layer";
    case FSK_NODE_IMAGE: {
        const fsk_scene_image *image = fsk_node_get_shape(node).image;
        return image && fsk_scene_image_describe(image).texture.id ? "shows a texture" : NULL;
    }
    default: break;
    }
    fsk_style style = fsk_node_get_style(node);
    if (fsk_node_get_kind(node) == FSK_NODE_TEXT && fski_brush_paints(&style.fill) && fski_text_node_has_color(node))
        return "has colour glyphs";
    const char *obstacle = fski_brush_obstacle(&style.fill);
    return obstacle ? obstacle : fski_brush_obstacle(&style.stroke);
}

/* A node's mask, and the tiles of its fill and stroke. Any may be NULL. */
typedef struct helpers {
    const fsk_node *nodes[3];
} helpers;

static helpers helpers_of(const fsk_node *node) {
    fsk_style style = fsk_node_get_style(node);
    const fsk_scene_pattern *fill = style.fill.pattern, *stroke = style.stroke.pattern;
    return (helpers){{fsk_node_get_mask(node, NULL), fill ? fill->tile : NULL, stroke ? stroke->tile : NULL}};
}

/* NOLINTNEXTLINE(misc-no-recursion): fski_write_enter() limits the depth. */
static bool holds_picture(fski_writer *w, const fsk_node *node) {
    unsigned found = false;
    uint64_t key = fski_digest_of(FSKI_TOPIC_PICTURES, node);
    if (!node || fski_write_recall(w, key, &found) || !fski_write_enter(w)) return found;
    found = obstacle_in(node) || escapes_from(w, node) & ESCAPES_OPERATOR;
    for (size_t i = 0; i < 3 && !found; i++) found = holds_picture(w, helpers_of(node).nodes[i]);
    for (size_t i = 0, count = fsk_node_get_child_count(node); i < count && !found; i++) {
        const fsk_node *child = fsk_node_get_child(node, i);
        found = fsk_node_is_visible(child) && holds_picture(w, child);
    }
    fski_write_remember(w, key, found);
    fski_write_leave(w);
    return found;
}

/* Drawn on its own, a part of a mask or a tile would place world clips by its parents. So their user is drawn whole. */
static const char *obstacle_in_helpers(fski_writer *w, const fsk_node *node) {
    helpers used = helpers_of(node);
    for (size_t i = 0; i < 3; i++)
        if (fski_write_finds_world_clip(w, used.nodes[i]) && holds_picture(w, used.nodes[i]))
            return "has a mask or tile that mixes world clips with pictures";
    return NULL;
}

/* ---- Nodes ---- */

/* A group whose clip has been handed down, and the next such group out. */
typedef struct heirloom {
    const fsk_node *group;
    fsk_matrix to_world;
    const struct heirloom *outer;
} heirloom;

/* How a node comes to be written. */
typedef struct context {
    const fski_place *place; /* its parent's */
    const heirloom *clips;
    bool shown;            /* even if it is hidden */
    size_t children_drawn; /* already, in a picture */
} context;

static void write_node(fski_writer *w, const fsk_node *node, context at);

static void push_inherited_clips(fski_writer *w, const heirloom *clips, const fski_place *place) {
    fsk_matrix from_world;
    if (!clips || !fsk_matrix_invert(place->to_world, &from_world)) return;
    for (; clips; clips = clips->outer)
        fski_write_push_clip(w, clips->group, fski_multiply(&from_world, &clips->to_world), place);
}

/* NOLINTBEGIN(misc-no-recursion): opening a group limits the depth. */
static void write_children(fski_writer *w, const fsk_node *group, size_t first, context at) {
    for (size_t i = first, count = fsk_node_get_child_count(group); i < count && w->result == FSK_OK; i++)
        write_node(w, fsk_node_get_child(group, i), at);
}

static void write_group(fski_writer *w, const fsk_node *group, const fski_element *element, size_t first, context at) {
    fski_write_open_group(w, element);
    size_t drawn = first ? first : count_under_operators(w, group);
    if (drawn > first) {
        fski_picture picture = operator_picture(w, group, drawn);
        fski_write_picture(w, &picture, fski_element_at(fsk_matrix_identity()), at.place);
    }
    write_children(w, group, drawn, at);
    fski_write_close_groups(w, 1);
}

static void write_as_picture(fski_writer *w, const fsk_node *node, const char *obstacle, fski_element element,
                             context at) {
    size_t first_cut = w->cuts.count;
    push_inherited_clips(w, at.clips, at.place);
    size_t groups = fski_write_cuts(w, first_cut, &element);
    if (fsk_node_get_kind(node) == FSK_NODE_TEXT) element.label = fsk_node_get_shape(node).text;
    fski_write_picture(w, &(fski_picture){node, .culprit = node, .obstacle = obstacle}, element, at.place);
    fski_write_close_groups(w, groups);
}

static void write_as_elements(fski_writer *w, const fsk_node *node, fski_element element, context at) {
    element.matrix = fsk_node_get_matrix(node, FSK_SPACE_PARENT);
    if (!fsk_matrix_invert(element.matrix, &(fsk_matrix){0})) return;
    fski_place place = fski_place_within(at.place, element.matrix);
    if (is_open_group(node) && escapes_from(w, node) & ESCAPES_BLEND) {
        heirloom own = {node, place.to_world, at.clips};
        write_group(w, node, &element, at.children_drawn,
                    (context){&place, fsk_node_get_clip(node, NULL) ? &own : at.clips});
        return;
    }

    size_t first_cut = w->cuts.count;
    push_inherited_clips(w, at.clips, &place);
    fski_write_push_clip(w, node, fsk_matrix_identity(), &place);
    fski_write_push_mask(w, node, &place);
    fsk_effects effects = fsk_node_get_effects(node);
    fsk_node_kind kind = fsk_node_get_kind(node);
    element.opacity = fsk_node_get_opacity(node);
    element.isolate = kind == FSK_NODE_GROUP && (effects.isolate || effects.cached);
    size_t groups = fski_write_cuts(w, first_cut, &element);
    groups += fski_write_filter(w, node, &element, &place);
    if (kind == FSK_NODE_GROUP) write_group(w, node, &element, at.children_drawn, (context){&place});
    else if (kind == FSK_NODE_IMAGE) fski_write_image(w, node, element);
    else if (kind == FSK_NODE_TEXT) fski_write_text(w, node, &element, &place);
    else fski_write_shape(w, node, &element, &place);
    fski_write_close_groups(w, groups);
}

static void write_node(fski_writer *w, const fsk_node *node, context at) {
    fski_element element = fski_element_at(fsk_matrix_identity());
    element.id = w->defining ? NULL : fsk_node_get_id(node);
    element.hidden = !at.shown && !fsk_node_is_visible(node);
    element.blend = fsk_node_get_effects(node).composite;
    const char *obstacle = obstacle_in(node);
    if (!obstacle) obstacle = obstacle_in_helpers(w, node);
    w->hidden += element.hidden;
    if (obstacle) write_as_picture(w, node, obstacle, element, at);
    else write_as_elements(w, node, element, at);
    w->hidden -= element.hidden;
}
/* NOLINTEND(misc-no-recursion) */

void fski_write_alone(fski_writer *w, const fsk_node *node, const fski_place *place) {
    if (escapes_from(w, node) & ESCAPES_OPERATOR) {
        fski_picture picture = operator_picture(w, node, 0);
        fski_write_picture(w, &picture, fski_element_at(fsk_matrix_identity()), place);
    } else {
        write_node(w, node, (context){place, .shown = true});
    }
}

void fski_write_scene(fski_writer *w, const fsk_node *root, const fski_place *world) {
    context at = {world};
    if (fsk_node_is_visible(root) && escapes_from(w, root) & ESCAPES_OPERATOR) {
        /* The operator acts on the background too. If the root does nothing to its children, the later ones stay. */
        bool partly = is_open_group(root) && !fsk_node_get_clip(root, NULL);
        at.children_drawn = partly ? count_under_operators(w, root) : 0;
        fski_picture picture = operator_picture(w, root, at.children_drawn);
        picture.background = w->options.background;
        picture.with_transform = partly;
        fski_write_picture(w, &picture, fski_element_at(fsk_matrix_identity()), world);
        if (!partly) return;
    } else if (w->options.background.a > 0) {
        fski_write(w, "<rect");
        fski_write_rect(w, w->options.view);
        fski_write_color(w, "fill", "fill-opacity", w->options.background);
        fski_write(w, "/>\n");
    }
    write_node(w, root, at);
}
