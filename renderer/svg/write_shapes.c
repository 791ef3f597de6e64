/* Shapes and their strokes. A shape keeps its own element, unless SVG would draw that differently from its path. */
#include "write.h"

#include <math.h>

enum { DEFAULT_MITER_LIMIT = 10, MAX_MITER_LIMIT = 10000 };

/* In the file's pixels. */
static const float OUTLINE_TOLERANCE = 0.02f;

/* ---- Geometry ---- */

bool fski_write_trace(fski_writer *w, const fsk_node *node) {
    fsk_path_reset(w->path);
    return w->result == FSK_OK && fski_write_check(w, fsk_path_add_node(w->path, node));
}

static void write_point(fski_writer *w, const char *before, fsk_point point, const fsk_matrix *matrix) {
    point = fski_apply(matrix, point);
    fski_write(w, "%s%g %g", before, point.x, point.y);
}

void fski_write_path_data(fski_writer *w, const fsk_path *path, fsk_matrix matrix) {
    for (fsk_path_step step = {0}; fsk_path_next(path, &step);) {
        if (step.verb == FSK_VERB_CUBIC) {
            write_point(w, "C", step.controls[0], &matrix);
            write_point(w, " ", step.controls[1], &matrix);
            write_point(w, " ", step.to, &matrix);
        } else if (step.verb == FSK_VERB_CLOSE) {
            fski_write(w, "Z");
        } else {
            write_point(w, step.verb == FSK_VERB_MOVE ? "M" : "L", step.to, &matrix);
        }
    }
}

static void write_path(fski_writer *w, const fsk_path *path, fsk_matrix matrix, const fski_element *element) {
    fski_write_tag(w, "path", element);
    fski_write(w, " d=\"");
    fski_write_path_data(w, path, matrix);
    fski_write(w, "\"");
}

bool fski_is_plain_shape(const fsk_shape *shape) {
    fsk_point center = shape->center, radius = shape->radius;
    switch (shape->kind) {
    case FSK_NODE_RECT:
        return fski_rect_is_finite(shape->rect) && fski_finite2(radius.x, radius.y) && shape->rect.width > 0 &&
               shape->rect.height > 0;
    case FSK_NODE_CIRCLE: return fski_finite4(center.x, center.y, radius.x, 0) && radius.x > 0;
    case FSK_NODE_ELLIPSE: return fski_finite4(center.x, center.y, radius.x, radius.y) && radius.x > 0 && radius.y > 0;
    default: return false;
    }
}

static void write_plain_shape(fski_writer *w, const fsk_shape *shape, const fski_element *element) {
    fsk_point radius = shape->radius;
    if (shape->kind == FSK_NODE_RECT) {
        fski_write_tag(w, "rect", element);
        fski_write_rect(w, shape->rect);
        /* SVG fits each radius on its own, but the scene keeps round corners round. */
        if (radius.x == radius.y)
            radius.x = radius.y = fski_minf(radius.x, fski_minf(shape->rect.width, shape->rect.height) / 2);
        if (radius.x > 0 && radius.y > 0) fski_write(w, " rx=\"%g\" ry=\"%g\"", radius.x, radius.y);
        return;
    }
    fski_write_tag(w, shape->kind == FSK_NODE_CIRCLE ? "circle" : "ellipse", element);
    fski_write(w, " cx=\"%g\" cy=\"%g\"", shape->center.x, shape->center.y);
    if (shape->kind == FSK_NODE_CIRCLE) fski_write(w, " r=\"%g\"", radius.x);
    else fski_write(w, " rx=\"%g\" ry=\"%g\"", radius.x, radius.y);
}

static bool has_sound_points(const fsk_shape *shape) {
    if ((shape->kind != FSK_NODE_POLYLINE && shape->kind != FSK_NODE_POLYGON) || shape->point_count < 2) return false;
    for (size_t i = 0; i < shape->point_count; i++)
        if (!fski_finite2(shape->points[i].x, shape->points[i].y)) return false;
    return true;
}

void fski_write_geometry(fski_writer *w, const fsk_node *node, const fski_element *element) {
    fsk_shape shape = fsk_node_get_shape(node);
    fsk_point from = shape.from, to = shape.to;
    if (fski_is_plain_shape(&shape)) {
        write_plain_shape(w, &shape, element);
    } else if (shape.kind == FSK_NODE_LINE && fski_finite4(from.x, from.y, to.x, to.y)) {
        fski_write_tag(w, "line", element);
        fski_write(w, " x1=\"%g\" y1=\"%g\" x2=\"%g\" y2=\"%g\"", from.x, from.y, to.x, to.y);
    } else if (has_sound_points(&shape)) {
        fski_write_tag(w, shape.kind == FSK_NODE_POLYGON ? "polygon" : "polyline", element);
        for (size_t i = 0; i < shape.point_count; i++)
            fski_write(w, "%s%g,%g", i ? " " : " points=\"", shape.points[i].x, shape.points[i].y);
        fski_write(w, "\"");
    } else if (fski_write_trace(w, node)) {
        write_path(w, w->path, fsk_matrix_identity(), element);
    }
}

/* ---- Styles ---- */

static bool has_stroke(const fsk_style *style) {
    const fsk_stroke *line = &style->line;
    for (size_t i = 0; i < line->dash_count; i++)
        if (!isfinite(line->dashes[i])) return false;
    return fski_brush_paints(&style->stroke) && line->width >= 0 &&
           fski_finite4(line->width, line->miter_limit, line->dash_offset, 0);
}

static bool has_dashes(const fsk_stroke *line) {
    bool any = false;
    for (size_t i = 0; i < line->dash_count; i++) {
        if (line->dashes[i] < 0) return false;
        any |= line->dashes[i] > 0;
    }
    return any;
}

static void write_line(fski_writer *w, const fsk_stroke *line, const fski_place *place) {
    w->used_place |= line->hairline;
    float unit = line->hairline ? 1 / fski_place_scale(place) : 1, width = (line->width > 0 ? line->width : 1) * unit;
    if (width != 1) fski_write(w, " stroke-width=\"%g\"", width);
    if (line->cap != FSK_CAP_BUTT)
        fski_write(w, " stroke-linecap=\"%s\"", line->cap == FSK_CAP_ROUND ? "round" : "square");
    if (line->join != FSK_JOIN_MITER)
        fski_write(w, " stroke-linejoin=\"%s\"", line->join == FSK_JOIN_ROUND ? "round" : "bevel");
    else
        fski_write(w, " stroke-miterlimit=\"%g\"",
                   line->miter_limit == 0 ? DEFAULT_MITER_LIMIT : fski_clampf(line->miter_limit, 1, MAX_MITER_LIMIT));
    if (!has_dashes(line)) return;
    for (size_t i = 0; i < line->dash_count; i++)
        fski_write(w, "%s%g", i ? " " : " stroke-dasharray=\"", line->dashes[i] * unit);
    fski_write(w, "\"");
    if (line->dash_offset != 0) fski_write(w, " stroke-dashoffset=\"%g\"", line->dash_offset * unit);
}

void fski_write_style(fski_writer *w, const fsk_style *style, const fski_place *place) {
    fski_write_brush(w, "fill", &style->fill, style->image_filter, place);
    if (style->fill_rule == FSK_FILL_EVEN_ODD) fski_write(w, " fill-rule=\"evenodd\"");
    if (style->crisp_edges) fski_write(w, " shape-rendering=\"crispEdges\"");
    if (!has_stroke(style)) return;
    fski_write_brush(w, "stroke", &style->stroke, style->image_filter, place);
    write_line(w, &style->line, place);
    if (style->stroke_first) fski_write(w, " paint-order=\"stroke\"");
}

/* ---- Shapes ---- */

static bool keeps_circles(const fsk_matrix *m) {
    float across = m->a * m->a + m->b * m->b, down = m->c * m->c + m->d * m->d;
    return fabsf(across - down) + fabsf(m->a * m->c + m->b * m->d) <= 1e-4f * across;
}

/* A hairline is as wide each way in pixels, so under an uneven scale no stroke of the shape's own space is like it. */
static void write_hairline(fski_writer *w, const fsk_node *node, const fsk_style *style, const fski_place *place) {
    fsk_matrix from_file;
    fsk_path_reset(w->outline);
    if (!fsk_matrix_invert(place->to_file, &from_file) || !fski_write_trace(w, node) ||
        !fski_write_check(w,
                          fsk_path_add_stroke(w->outline, w->path, &style->line, &place->to_file, OUTLINE_TOLERANCE)))
        return;
    fski_element inner = fski_element_at(fsk_matrix_identity());
    write_path(w, w->outline, from_file, &inner);
    fsk_style filled = {style->stroke, .crisp_edges = style->crisp_edges, .image_filter = style->image_filter};
    fski_write_style(w, &filled, place);
    fski_write(w, "/>\n");
}

static void write_styled(fski_writer *w, const fsk_node *node, const fsk_style *style, const fski_element *element,
                         const fski_place *place) {
    fski_write_geometry(w, node, element);
    fski_write_style(w, style, place);
    fski_write(w, "/>\n");
}

void fski_write_shape(fski_writer *w, const fsk_node *node, const fski_element *element, const fski_place *place) {
    fsk_style style = fsk_node_get_style(node);
    if (fsk_node_get_kind(node) == FSK_NODE_TEXT) style.fill_rule = FSK_FILL_NONZERO;
    if (!style.line.hairline || !has_stroke(&style) || keeps_circles(&place->to_file)) {
        write_styled(w, node, &style, element, place);
        return;
    }
    w->used_place = true;
    fski_element inner = fski_element_at(fsk_matrix_identity());
    fsk_style unstroked = style;
    unstroked.stroke = (fsk_brush){0};
    fski_write_open_group(w, element);
    if (style.stroke_first) write_hairline(w, node, &style, place);
    write_styled(w, node, &unstroked, &inner, place);
    if (!style.stroke_first) write_hairline(w, node, &style, place);
    fski_write_close_groups(w, 1);
}
