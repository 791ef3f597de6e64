/* Paths and the basic shapes. */
#include "build.h"

#include <math.h>

bool fski_svg_read_path(const svg_item *item, const char *data, void (*on_segment)(void *user), void *user) {
    svg_loader *loader = item->loader;
    fsk_path_reset(loader->path);
    fsk_result result = fsk_path_add_svg_segments(loader->path, data, on_segment, user);
    if (result == FSK_ERROR_OUT_OF_MEMORY) return fski_svg_out_of_memory(loader);
    if (result != FSK_OK) fski_svg_warn(loader, item->element->line, "%s", loader->complaint);
    return svg_ok(loader);
}

/* These give false for a shape that is not drawn. */

static bool read_path(svg_item *item, fsk_shape *shape) {
    const char *data = fski_svg_attribute(item->element, "d");
    if (!data || fski_svg_choice(data, "none") == 0 || !fski_svg_read_path(item, data, NULL, NULL)) return false;
    *shape = fsk_shape_path(item->loader->path);
    for (fsk_path_step step = {0}; fsk_path_next(shape->path, &step);) {
        if (step.verb == FSK_VERB_MOVE) continue;
        if (svg_needs_bounds(item)) item->bounds = svg_bounds_of(fsk_path_get_bounds(shape->path, NULL));
        return true;
    }
    return false;
}

/* A radius that is missing is the same as the other. */
static fsk_point read_radii(const svg_item *item) {
    float x = fski_svg_size(item, "rx", SVG_ACROSS, -1), y = fski_svg_size(item, "ry", SVG_DOWN, -1);
    return (fsk_point){fmaxf(x < 0 ? y : x, 0), fmaxf(y < 0 ? x : y, 0)};
}

static bool read_rect(svg_item *item, fsk_shape *shape) {
    fsk_rect rect = {fski_svg_length(item, "x", SVG_ACROSS, 0), fski_svg_length(item, "y", SVG_DOWN, 0),
                     fski_svg_size(item, "width", SVG_ACROSS, 0), fski_svg_size(item, "height", SVG_DOWN, 0)};
    fsk_point radius = read_radii(item);
    *shape = fsk_shape_rect(rect, 0);
    if (radius.x > 0 && radius.y > 0)
        shape->radius = (fsk_point){fminf(radius.x, rect.width / 2), fminf(radius.y, rect.height / 2)};
    if (!svg_has_area(rect)) return false;
    item->bounds = svg_bounds_of(rect);
    return true;
}

static bool read_round(svg_item *item, fsk_shape *shape) {
    float x = fski_svg_length(item, "cx", SVG_ACROSS, 0), y = fski_svg_length(item, "cy", SVG_DOWN, 0);
    fsk_point radius;
    if (item->element->tag == SVG_CIRCLE) {
        radius.x = radius.y = fski_svg_size(item, "r", SVG_DIAGONAL, 0);
        *shape = fsk_shape_circle(x, y, radius.x);
    } else {
        radius = read_radii(item);
        *shape = fsk_shape_ellipse(x, y, radius.x, radius.y);
    }
    if (radius.x <= 0 || radius.y <= 0) return false;
    item->bounds = (fski_bounds){x - radius.x, y - radius.y, x + radius.x, y + radius.y};
    return true;
}

static bool read_line(svg_item *item, fsk_shape *shape) {
    *shape = fsk_shape_line(fski_svg_length(item, "x1", SVG_ACROSS, 0), fski_svg_length(item, "y1", SVG_DOWN, 0),
                            fski_svg_length(item, "x2", SVG_ACROSS, 0), fski_svg_length(item, "y2", SVG_DOWN, 0));
    item->bounds = fski_bounds_with(fski_bounds_with(FSKI_NO_BOUNDS, shape->from), shape->to);
    return true;
}

static bool read_points(svg_item *item, fsk_shape *shape) {
    const char *text = fski_svg_attribute(item->element, "points");
    FSKI_ARRAY(fsk_point) points = {0};
    fski_bounds bounds = FSKI_NO_BOUNDS;
    for (fsk_point point; text && !svg_at_end(text); bounds = fski_bounds_with(bounds, point)) {
        if (!fski_svg_take_listed_number(&text, &point.x) || !fski_svg_take_listed_number(&text, &point.y)) {
            fski_svg_warn(item->loader, item->element->line, "bad points: those before the fault are drawn");
            break;
        }
        if (!SVG_PUSH(item->loader, points, point)) return false;
    }
    if (points.count < 2) return false;
    *shape = (item->element->tag == SVG_POLYGON ? fsk_shape_polygon : fsk_shape_polyline)(points.items, points.count);
    item->bounds = bounds;
    return true;
}

static bool read_shape(svg_item *item, fsk_shape *shape) {
    switch (item->element->tag) {
    case SVG_PATH: return read_path(item, shape);
    case SVG_RECT: return read_rect(item, shape);
    case SVG_CIRCLE:
    case SVG_ELLIPSE: return read_round(item, shape);
    case SVG_LINE: return read_line(item, shape);
    default: return read_points(item, shape);
    }
}

/* With a pathLength, dashes are measured as if the outline were that long. */
static void calibrate_dashes(const svg_item *item, fsk_node *node, fsk_style *style) {
    svg_loader *loader = item->loader;
    const char *text = style->line.dash_count ? fski_svg_attribute(item->element, "pathLength") : NULL;
    float stated;
    if (!text || !fski_svg_take_number(&text, &stated) || stated <= 0 || !svg_ok(loader)) return;
    fsk_path_reset(loader->path);
    if (!fski_svg_check(loader, fsk_path_add_node(loader->path, node))) return;
    float scale = fsk_path_get_length(loader->path) / stated;
    float *dashes = fski_svg_allocate(loader, style->line.dash_count, sizeof *dashes);
    for (size_t i = 0; dashes && i < style->line.dash_count; i++) dashes[i] = style->line.dashes[i] * scale;
    style->line.dashes = dashes;
    style->line.dash_offset *= scale;
}

static void set_style(svg_loader *loader, fsk_node *node, const fsk_style *style) {
    if (svg_ok(loader)) fski_svg_check(loader, fsk_node_set_style(node, style));
}

/* Puts the shape in a group with its markers. Where they lie between its fill and its stroke, it is there twice. */
static void add_markers(svg_item *item, fsk_style style) {
    fsk_node *shape = item->node;
    const svg_part *order = item->style.order;
    fsk_node_desc last = {.shape = fsk_node_get_shape(shape), .style = style};
    svg_vertices vertices = fski_svg_find_vertices(item);
    if (!fski_svg_wrap(item)) return;
    fski_svg_build_markers(item, vertices);
    if (order[0] == SVG_PART_MARKERS && svg_ok(item->loader))
        fski_svg_check(item->loader, fsk_node_set_parent(shape, item->node, NULL));
    if (order[1] != SVG_PART_MARKERS) return;

    *(style.stroke_first ? &style.fill : &style.stroke) = (fsk_brush){0};
    *(style.stroke_first ? &last.style.stroke : &last.style.fill) = (fsk_brush){0};
    last.parent = item->node;
    fski_svg_add_node(item->loader, &last);
    set_style(item->loader, shape, &style);
}

void fski_svg_build_shape(svg_item *item) {
    fsk_node_desc desc = {.parent = item->parent, .hidden = item->style.hidden};
    if (!read_shape(item, &desc.shape)) return;
    item->box = fski_svg_box(item);
    item->measured = true;

    /* The node comes before its paints, since building a pattern uses the loader's path again. */
    item->node = fski_svg_add_node(item->loader, &desc);
    if (!item->node) return;
    svg_paints paints;
    fski_svg_resolve_paints(item, &paints);
    calibrate_dashes(item, item->node, &paints.style);
    set_style(item->loader, item->node, &paints.style);
    if (fski_svg_has_markers(item) && svg_ok(item->loader)) add_markers(item, paints.style);
}
