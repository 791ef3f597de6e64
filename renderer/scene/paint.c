/* The canvas calls for one leaf, under the canvas's present state. */
#include "scene/scene.h"

/* NULL has failed the frame. */
static const fsk_path *outline_of(const fsk_node *node, const char *call) {
    fsk_canvas *canvas = node->scene->canvas;
    const fsk_path *outline = canvas->drawing ? fski_shape_outline(node, call) : NULL;
    if (!outline) fski_canvas_note(canvas, FSK_ERROR_OUT_OF_MEMORY);
    return outline;
}

static bool is_rounded_rect(const fsk_node *node) {
    return node->kind == FSK_NODE_RECT && node->leaf.corner.x == node->leaf.corner.y;
}

static bool is_ellipse(const fsk_node *node) { return node->kind == FSK_NODE_CIRCLE || node->kind == FSK_NODE_ELLIPSE; }

static void fill(const fsk_node *node, const char *call, fsk_paint paint) {
    fsk_canvas *canvas = node->scene->canvas;
    const fski_leaf *leaf = &node->leaf;
    if (is_rounded_rect(node)) {
        fsk_canvas_fill_rounded_rect(canvas, leaf->rect, leaf->corner.x, paint);
    } else if (is_ellipse(node)) {
        fsk_canvas_fill_ellipse(canvas, leaf->center.x, leaf->center.y, leaf->radius.x, leaf->radius.y, paint);
    } else if (node->kind == FSK_NODE_TEXT) {
        fski_text_fill(leaf->detail, canvas, paint);
    } else if (node->kind != FSK_NODE_LINE) {
        fsk_canvas_fill_path(canvas, outline_of(node, call), node->fill_rule, paint);
    }
}

static void stroke(const fsk_node *node, const char *call, const fsk_stroke *line, fsk_paint paint) {
    fsk_canvas *canvas = node->scene->canvas;
    const fski_leaf *leaf = &node->leaf;
    if (is_rounded_rect(node) && !(leaf->corner.x > 0)) fsk_canvas_stroke_rect(canvas, leaf->rect, line, paint);
    else if (is_rounded_rect(node)) fsk_canvas_stroke_rounded_rect(canvas, leaf->rect, leaf->corner.x, line, paint);
    else if (node->kind == FSK_NODE_CIRCLE)
        fsk_canvas_stroke_circle(canvas, leaf->center.x, leaf->center.y, leaf->radius.x, line, paint);
    else if (node->kind == FSK_NODE_LINE)
        fsk_canvas_stroke_line(canvas, leaf->from.x, leaf->from.y, leaf->to.x, leaf->to.y, line, paint);
    else fsk_canvas_stroke_path(canvas, outline_of(node, call), line, paint);
}

/* False unless the leaf is a figure whose edge a shader can work out. */
static inline bool place_figure(const fsk_node *node, const fsk_matrix *matrix, fski_rounded *shape) {
    const fski_leaf *leaf = &node->leaf;
    if (!is_rounded_rect(node) && !is_ellipse(node)) return false;
    fsk_point r = is_ellipse(node) ? leaf->radius : fski_shape_corner(node);
    fsk_rect rect = is_ellipse(node) ? (fsk_rect){leaf->center.x - r.x, leaf->center.y - r.y, 2 * r.x, 2 * r.y}
                                     : fski_rect_normalized(leaf->rect);
    return rect.width > 0 && rect.height > 0 && fski_rounded_place(matrix, rect, r, shape);
}

/* A plain leaf in view is finite, and under no shadow or operator, so a figure can go straight to the painter. */
static inline void fill_plainly(const fsk_node *node, const char *call) {
    fsk_canvas *canvas = node->scene->canvas;
    fski_rounded shape;
    fski_ink ink;
    if (!canvas->drawing || !fski_canvas_mix_ink(canvas, node->leaf.fill, &ink)) return;
    if (place_figure(node, &canvas->state.matrix, &shape))
        fski_canvas_painted(canvas, call, fski_paint_rounded(canvas->painter, &shape, &ink));
    else fill(node, call, fsk_paint_color(node->leaf.fill));
}

void fski_paint_plain(const fsk_node *node, const char *call) {
    if (!node->stroke_first) fill_plainly(node, call);
    if (node->leaf.stroke.a > 0) {
        fsk_style style = fsk_node_get_style(node);
        stroke(node, call, &style.line, fsk_paint_color(node->leaf.stroke));
    }
    if (node->stroke_first) fill_plainly(node, call);
}

void fski_clip_to_leaf(const fsk_node *node, const char *call, fsk_clip_flags flags) {
    fsk_canvas *canvas = node->scene->canvas;
    const fski_leaf *leaf = &node->leaf;
    if (node->crisp_edges) flags |= FSK_CLIP_HARD;
    if (is_rounded_rect(node)) fsk_canvas_clip_rounded_rect(canvas, leaf->rect, leaf->corner.x, flags);
    else if (node->kind == FSK_NODE_CIRCLE)
        fsk_canvas_clip_circle(canvas, leaf->center.x, leaf->center.y, leaf->radius.x, flags);
    else fsk_canvas_clip_path(canvas, outline_of(node, call), flags | (fski_rule_of(node) ? FSK_CLIP_EVEN_ODD : 0));
}

/* ---- Crisp edges: a hard clip to the shape, through which the paint is flooded ---- */

static void clip_to_stroke(const fsk_node *node, const char *call, const fsk_style *style) {
    fsk_canvas *canvas = node->scene->canvas;
    const fsk_path *outline = outline_of(node, call);
    fsk_matrix matrix = canvas->state.matrix;
    float reach = fski_stroke_reach(node, style);
    fsk_point in_pixels =
        node->hairline ? (fsk_point){reach, reach} : fski_reach_under(&matrix, (fsk_point){reach, reach});
    fski_box whole = fski_box_around(fski_extent_grown(fski_extent_under(&matrix, fski_shape_bounds(node)), in_pixels));
    fski_bounds view = fski_extent_of_box(fski_view_for_hard_clip(whole, fski_clip_top(&canvas->painter->clips)->box));
    if (!outline ||
        !fski_canvas_note(canvas, fski_scene_place_stroke(node->scene, call, outline, &style->line, &matrix, view)))
        return;
    canvas->state.matrix = fsk_matrix_identity();
    fsk_canvas_clip_path(canvas, &node->scene->placed_outline, FSK_CLIP_HARD);
    canvas->state.matrix = matrix;
}

static void flood(fsk_canvas *canvas, fsk_paint paint) {
    fski_box box = fski_clip_top(&canvas->painter->clips)->box;
    if (fski_box_is_empty(box)) return;
    fski_bounds pixels = fski_extent_grown(fski_extent_of_box(box), (fsk_point){2, 2});
    fsk_canvas_fill_rect(canvas, fski_extent_to_rect(fski_extent_before(&canvas->state.matrix, pixels)), paint);
}

/* ---- Any brush ---- */

/* It has no image if there is nothing to paint with. */
static fsk_pattern pattern_of(const fsk_scene_pattern *given, const fski_tile *tile) {
    fsk_pattern pattern = {NULL, fski_matrix_or_identity(given->transform), given->extend_x, given->extend_y};
    if (given->image) pattern.image = fski_scene_image_upload(given->image);
    if (!tile) return pattern;
    fsk_rect rect = tile->rect;
    fsk_matrix texels = {rect.width / (float)tile->width, 0, 0, rect.height / (float)tile->height, rect.x, rect.y};
    pattern.transform = fski_multiply(&pattern.transform, &texels);
    pattern.image = tile->image;
    return pattern;
}

void fski_paint_part(const fsk_node *node, const char *call, fski_link_role part, const fski_tile *tile) {
    fsk_canvas *canvas = node->scene->canvas;
    fsk_style style = fsk_node_get_style(node);
    const fsk_brush *brush = fski_brush_of(&style, part);
    fsk_pattern pattern = brush->pattern ? pattern_of(brush->pattern, tile) : (fsk_pattern){0};
    if (brush->pattern && !pattern.image) return;
    /* Colour glyphs take the colour's alpha, whatever the paint. */
    fsk_paint paint = {brush->gradient || brush->pattern ? (fsk_color){0, 0, 0, 1} : brush->color, brush->gradient,
                       brush->pattern ? &pattern : NULL};

    fsk_canvas_save(canvas);
    fsk_canvas_set_global_alpha(canvas, canvas->state.alpha * fski_clampf(1 - brush->transparency, 0, 1));
    fsk_canvas_set_image_filter(canvas, style.image_filter);
    if (style.crisp_edges) {
        if (part == FSKI_LINK_FILL) fski_clip_to_leaf(node, call, 0);
        else clip_to_stroke(node, call, &style);
        flood(canvas, paint);
    } else if (part == FSKI_LINK_FILL) {
        fill(node, call, paint);
    } else {
        stroke(node, call, &style.line, paint);
    }
    fsk_canvas_restore(canvas);
}

/* ---- Pictures ---- */

static void draw_image(const fsk_node *node, const char *call) {
    fsk_canvas *canvas = node->scene->canvas;
    const fsk_shape *shape = &node->leaf.detail->shape;
    fsk_image *image = fski_scene_image_upload(shape->image);
    if (!image) return;
    bool whole = shape->source.width == 0 && shape->source.height == 0;
    if (node->crisp_edges) fski_clip_to_leaf(node, call, 0);
    fsk_canvas_draw_image_part(canvas, image, whole ? fsk_image_get_rect(image) : shape->source, shape->rect);
}

/* The callback can neither undo the scene's saves, nor leave its own or its layers behind. */
static void draw_custom(const fsk_node *node, const char *call) {
    fsk_canvas *canvas = node->scene->canvas;
    const fski_detail *detail = node->leaf.detail;
    const fsk_matrix *m = &canvas->state.matrix;
    /* Upright, it is cut to whole pixels, so that an edge drawn along its rectangle is not antialiased twice. */
    if (m->b != 0 || m->c != 0) fski_clip_to_leaf(node, call, 0);
    fski_box box = fski_box_around(fski_extent_under(m, detail->bounds));
    fski_canvas_check_memory(canvas, call, fski_clip_push_box(&canvas->painter->clips, box));
    if (!canvas->drawing || fski_box_is_empty(fski_clip_top(&canvas->painter->clips)->box)) return;

    fski_layer *layer = canvas->layer;
    size_t depth = canvas->depth, floor = layer->saved_floor;
    layer->saved_floor = canvas->saved.count;
    detail->shape.draw(detail->shape.user, canvas);
    while (canvas->drawing && canvas->depth > depth) fsk_canvas_end_layer(canvas);
    if (canvas->drawing && canvas->layer != layer)
        fski_canvas_fail(canvas, call, FSK_ERROR_INVALID_STATE, "a custom node ended a layer that it had not begun");
    while (canvas->drawing && canvas->saved.count > layer->saved_floor) fsk_canvas_restore(canvas);
    layer->saved_floor = floor;
}

void fski_paint_picture(const fsk_node *node, const char *call) {
    fsk_canvas *canvas = node->scene->canvas;
    fsk_canvas_save(canvas);
    fsk_canvas_set_image_filter(canvas, node->image_filter);
    if (node->kind == FSK_NODE_IMAGE) draw_image(node, call);
    else if (node->kind == FSK_NODE_CUSTOM) draw_custom(node, call);
    else fsk_canvas_draw_hosted(canvas, &node->leaf.detail->shape.hosted);
    fsk_canvas_restore(canvas);
}
