/*
 * The tree. A node is one element where it can be, and SVG applies a filter, a mask, a clip and opacity in the scene's
 * order. The two differ over what a node is composited with:
 *
 * - A clip makes an SVG group a layer, which would hide the backdrop from a blend mode inside it. So the clip of such a
 *   group is handed down, and written on each child.
 * - SVG has no Porter-Duff operators. One acts on all that came before it in its layer, so that much becomes a picture.
 */
#include "write.h"

#include <math.h>

/* ---- What reaches out of a node, to act on its backdrop ---- */

enum { ESCAPES_BLEND = 1 << 0, ESCAPES_OPERATOR = 1 << 1 };

static bool has_shadow(const fsk_shadow *shadow) {
    return shadow->color.a > 0 && (shadow->blur > 0 || shadow->offset.x != 0 || shadow->offset.y != 0) &&
           fski_finite4(shadow->offset.x, shadow->offset.y, shadow->blur, 0);
}

static bool is_layer(const fsk_node *node) {
    fsk_effects effects = fsk_node_get_effects(node);
    return effects.composite != FSK_COMPOSITE_SOURCE_OVER || effects.isolate || effects.cached ||
           effects.filter_count > 0 || has_shadow(&effects.shadow) || fsk_node_get_opacity(node) < 1 ||
           fsk_node_get_mask(node, NULL);
}

static bool is_open_group(const fsk_node *node) { return fsk_node_get_kind(node) == FSK_NODE_GROUP && !is_layer(node); }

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

/* ---- Filters and masks ---- */

static bool has_world_clip(fski_writer *w, const fsk_node *node) {
    unsigned found = false;
    uint64_t key = fski_digest_of(FSKI_TOPIC_WORLD, node);
    if (!node || fski_write_recall(w, key, &found) || !fski_write_enter(w)) return found;
    fsk_node_clip_flags flags = 0;
    const fsk_node *clip = fsk_node_get_clip(node, &flags);
    found = (clip && flags & FSK_NODE_CLIP_WORLD) || has_world_clip(w, clip) ||
            has_world_clip(w, fsk_node_get_mask(node, NULL));
    for (size_t i = 0, count = fsk_node_get_child_count(node); i < count && !found; i++)
        found = has_world_clip(w, fsk_node_get_child(node, i));
    fski_write_remember(w, key, found);
    fski_write_leave(w);
    return found;
}

/* The region for a node's picture. Its bounds place world clips by its parents, which a mask or a tile ignores. */
static fsk_rect painted_region(fski_writer *w, const fsk_node *node, fsk_space space, float margin,
                               const fski_place *place) {
    if (w->defining && has_world_clip(w, node)) return fski_write_visible_region(w, place);
    fsk_rect paint = {0};
    if (w->result == FSK_OK) fski_write_check(w, fsk_node_get_bounds(node, FSK_BOUNDS_PAINTED, space, &paint));
    if (fski_maxf(paint.width, paint.height) > FSKI_BOUNDLESS) return fski_write_visible_region(w, place);
    return fski_region_round(fski_corners_of(paint), margin);
}

/* Writes a primitive, and gives how far it carries a pixel. */
static float write_primitive(fski_writer *w, const fsk_layer_filter *filter) {
    if (filter->kind == FSK_LAYER_FILTER_COLOR_MATRIX) {
        fski_write(w, "<feColorMatrix type=\"matrix\" values=\"%g", filter->parameters[0]);
        for (size_t i = 1; i < FSK_FILTER_PARAMETERS; i++) fski_write(w, " %g", filter->parameters[i]);
        fski_write(w, "\"/>\n");
        return 0;
    }
    bool shadow = filter->kind == FSK_LAYER_FILTER_DROP_SHADOW;
    fsk_point deviation = {fski_maxf(filter->deviation.x, 0), fski_maxf(filter->deviation.y, 0)};
    fski_write(w, "<%s stdDeviation=\"%g", shadow ? "feDropShadow" : "feGaussianBlur", deviation.x);
    if (deviation.y != deviation.x) fski_write(w, " %g", deviation.y);
    fski_write(w, "\"");
    if (shadow) {
        fski_write(w, " dx=\"%g\" dy=\"%g\"", filter->offset.x, filter->offset.y);
        fski_write_color(w, "flood-color", "flood-opacity", filter->color);
    }
    fski_write(w, "/>\n");
    return 3 * fski_maxf(deviation.x, deviation.y) + (shadow ? hypotf(filter->offset.x, filter->offset.y) : 0);
}

/* Also widens what is visible in `place`, the node's own, to all that the filters can bring into view. */
static fski_name define_filter(fski_writer *w, const fsk_node *node, const fsk_effects *effects, fski_place *place) {
    const fsk_shadow *shadow = &effects->shadow;
    if (effects->filter_count == 0 && !has_shadow(shadow)) return 0;
    size_t start = w->body.count;
    float reach = 0;
    for (size_t i = 0; i < effects->filter_count; i++) reach += write_primitive(w, &effects->filters[i]);
    if (has_shadow(shadow))
        reach += write_primitive(
            w, &(fsk_layer_filter){
                   FSK_LAYER_FILTER_DROP_SHADOW, {shadow->blur / 2, shadow->blur / 2}, shadow->offset, shadow->color});
    float pixels = ceilf(reach * fski_place_scale(place));
    fski_bounds was = place->visible;
    place->visible = (fski_bounds){was.x0 - pixels, was.y0 - pixels, was.x1 + pixels, was.y1 + pixels};

    /* The region cuts the filters' input too. The bounds may leave out some of that, if a clip or a mask hides it. */
    size_t attributes = w->body.count;
    fski_write(w, " filterUnits=\"userSpaceOnUse\" color-interpolation-filters=\"sRGB\"");
    fski_write_rect(w, painted_region(w, node, FSK_SPACE_LOCAL, reach, place));
    return fski_write_define(w, "filter", start, attributes);
}

static fski_name define_mask_of_kind(fski_writer *w, const fsk_node *node, const fski_place *place) {
    fsk_mask_kind kind = FSK_MASK_ALPHA;
    const fsk_node *mask = fsk_node_get_mask(node, &kind);
    size_t start = w->body.count;
    fski_write_alone(w, mask, place);
    size_t attributes = w->body.count;
    fski_write(w, " maskUnits=\"userSpaceOnUse\"%s", kind == FSK_MASK_ALPHA ? " style=\"mask-type:alpha\"" : "");
    fski_write_rect(w, painted_region(w, mask, FSK_SPACE_PARENT, 0, place));
    return fski_write_define(w, "mask", start, attributes);
}

static void push_mask(fski_writer *w, const fsk_node *node, const fski_place *place) {
    fsk_mask_kind kind = FSK_MASK_ALPHA;
    const fsk_node *mask = fsk_node_get_mask(node, &kind);
    if (!mask) return;
    uint64_t key = fski_hash_word(fski_digest_of(FSKI_TOPIC_MASK, mask), kind);
    fski_write_push_cut(w, (fski_cut){fski_write_define_once(w, key, define_mask_of_kind, node, place), true});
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
    push_mask(w, node, &place);
    fsk_effects effects = fsk_node_get_effects(node);
    fsk_node_kind kind = fsk_node_get_kind(node);
    element.opacity = fsk_node_get_opacity(node);
    element.isolate = kind == FSK_NODE_GROUP && (effects.isolate || effects.cached);
    element.filter = define_filter(w, node, &effects, &place);

    size_t groups = fski_write_cuts(w, first_cut, &element);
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
    w->hidden += element.hidden;
    if (obstacle) write_as_picture(w, node, obstacle, element, at);
    else write_as_elements(w, node, element, at);
    w->hidden -= element.hidden;
}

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
