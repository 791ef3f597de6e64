/* Colours, gradients and patterns. */
#include "write.h"

#include <math.h>

/* Straight colours, this many to a stop, stay within two levels of a premultiplied mix. */
enum { PREMULTIPLIED_STEPS = 32 };

static bool is_finite_color(fsk_color c) { return fski_finite4(c.r, c.g, c.b, c.a); }

static fsk_matrix or_identity(fsk_matrix m) {
    return m.a == 0 && m.b == 0 && m.c == 0 && m.d == 0 && m.e == 0 && m.f == 0 ? fsk_matrix_identity() : m;
}

static bool places_anything(fsk_matrix transform) {
    return fsk_matrix_invert(or_identity(transform), &(fsk_matrix){0});
}

/* ---- Gradients ---- */

static bool gradient_paints(const fsk_gradient *g) {
    for (size_t i = 0; i < g->stop_count; i++)
        if (!is_finite_color(g->stops[i].color) || !isfinite(g->stops[i].offset)) return false;
    if (g->stop_count == 0 || !places_anything(g->transform)) return false;
    if (g->kind == FSK_GRADIENT_CONIC) return true;
    if (!fski_finite4(g->start.x, g->start.y, g->end.x, g->end.y)) return false;
    bool moves = g->start.x != g->end.x || g->start.y != g->end.y;
    if (g->kind == FSK_GRADIENT_LINEAR) return moves;
    return fski_finite2(g->start_radius, g->end_radius) && g->start_radius >= 0 && g->end_radius >= 0 &&
           (moves || g->start_radius != g->end_radius);
}

/* Whether it shrinks to a circle inside the first. Viewers agree only on one that grows, so it is turned round. */
static bool runs_inwards(const fsk_gradient *g) {
    return g->kind == FSK_GRADIENT_RADIAL &&
           g->start_radius - g->end_radius >= hypotf(g->end.x - g->start.x, g->end.y - g->start.y);
}

static void write_stop(fski_writer *w, float offset, fsk_color color) {
    fski_write(w, "<stop offset=\"%g\"", offset);
    fski_write_color(w, "stop-color", "stop-opacity", color);
    fski_write(w, "/>\n");
}

static fsk_color clamped(fsk_color c) {
    return (fsk_color){fski_clampf(c.r, 0, 1), fski_clampf(c.g, 0, 1), fski_clampf(c.b, 0, 1), fski_clampf(c.a, 0, 1)};
}

/* The stops between two that make SVG's straight mix look like a premultiplied one. */
static void write_premultiplied_mix(fski_writer *w, fsk_gradient_stop from, fsk_gradient_stop to) {
    fsk_color a = from.color, b = to.color;
    if (from.offset == to.offset || a.a == b.a || (a.r == b.r && a.g == b.g && a.b == b.b)) return;
    if (a.a == 0 || b.a == 0) {
        fsk_color seen = a.a == 0 ? b : a;
        write_stop(w, a.a == 0 ? from.offset : to.offset, (fsk_color){seen.r, seen.g, seen.b, 0});
        return;
    }
    for (int i = 1; i < PREMULTIPLIED_STEPS; i++) {
        float along = (float)i / PREMULTIPLIED_STEPS, alpha = a.a + along * (b.a - a.a), share = along * b.a / alpha;
        write_stop(w, from.offset + along * (to.offset - from.offset),
                   (fsk_color){a.r + share * (b.r - a.r), a.g + share * (b.g - a.g), a.b + share * (b.b - a.b), alpha});
    }
}

/* The stops as the canvas takes them, in the order in which they are written. For fsk_host_free(). */
static fsk_gradient_stop *settle_stops(fski_writer *w, const fsk_gradient *g, bool backwards) {
    if (w->result != FSK_OK) return NULL;
    fsk_gradient_stop *stops = fsk_host_allocate(w->host, g->stop_count, sizeof *stops);
    fski_write_check_memory(w, stops);
    float offset = 0;
    for (size_t i = 0; stops && i < g->stop_count; i++) {
        offset = fski_clampf(g->stops[i].offset, offset, 1);
        stops[backwards ? g->stop_count - 1 - i : i] =
            (fsk_gradient_stop){backwards ? 1 - offset : offset, clamped(g->stops[i].color)};
    }
    return stops;
}

static void write_stops(fski_writer *w, const fsk_gradient *g, bool backwards) {
    fsk_gradient_stop *stops = settle_stops(w, g, backwards);
    if (!stops) return;
    /* The ends are spelt out, since some viewers would repeat by mixing the last stop into the first. */
    fsk_gradient_stop first = stops[0], last = stops[g->stop_count - 1];
    bool pads = g->extend == FSK_EXTEND_DEFAULT || g->extend == FSK_EXTEND_PAD;
    if (g->extend == FSK_EXTEND_NONE) write_stop(w, 0, (fsk_color){0});
    if (!pads && first.offset > 0) write_stop(w, 0, first.color);
    for (size_t i = 0; i < g->stop_count; i++) {
        if (i > 0 && g->premultiplied) write_premultiplied_mix(w, stops[i - 1], stops[i]);
        write_stop(w, stops[i].offset, stops[i].color);
    }
    if (!pads && last.offset < 1) write_stop(w, 1, last.color);
    if (g->extend == FSK_EXTEND_NONE) write_stop(w, 1, (fsk_color){0});
    fsk_host_free(w->host, stops);
}

static fski_name define_gradient(fski_writer *w, const fsk_gradient *g) {
    size_t start = w->body.count;
    bool backwards = runs_inwards(g), linear = g->kind == FSK_GRADIENT_LINEAR;
    write_stops(w, g, backwards);

    size_t attributes = w->body.count;
    fsk_point from = backwards ? g->end : g->start, to = backwards ? g->start : g->end;
    float inner = backwards ? g->end_radius : g->start_radius, outer = backwards ? g->start_radius : g->end_radius;
    fski_write(w, " gradientUnits=\"userSpaceOnUse\"");
    if (linear) {
        fski_write(w, " x1=\"%g\" y1=\"%g\" x2=\"%g\" y2=\"%g\"", from.x, from.y, to.x, to.y);
    } else {
        fski_write(w, " cx=\"%g\" cy=\"%g\" r=\"%g\"", to.x, to.y, outer);
        if (from.x != to.x || from.y != to.y) fski_write(w, " fx=\"%g\" fy=\"%g\"", from.x, from.y);
        if (inner > 0) fski_write(w, " fr=\"%g\"", inner);
    }
    if (g->extend == FSK_EXTEND_REPEAT || g->extend == FSK_EXTEND_REFLECT)
        fski_write(w, " spreadMethod=\"%s\"", g->extend == FSK_EXTEND_REPEAT ? "repeat" : "reflect");
    fski_write_matrix(w, "gradientTransform", or_identity(g->transform));
    return fski_write_define(w, linear ? "linearGradient" : "radialGradient", start, attributes);
}

/* ---- Patterns ---- */

static fsk_rect cell_of(const fsk_scene_pattern *pattern) {
    if (!pattern->image) return fski_rect_normalized(pattern->rect);
    fsk_image_desc image = fsk_scene_image_describe(pattern->image);
    return (fsk_rect){0, 0, (float)image.width, (float)image.height};
}

static bool pattern_paints(const fsk_scene_pattern *pattern) {
    fsk_rect cell = cell_of(pattern);
    return (pattern->image || pattern->tile) && fski_rect_is_finite(cell) && cell.width > 0 && cell.height > 0 &&
           places_anything(pattern->transform);
}

static fski_name define_tile(fski_writer *w, const fsk_node *tile, const fski_place *place) {
    size_t start = w->body.count;
    fski_write_alone(w, tile, place);
    return fski_write_define(w, "g", start, w->body.count);
}

/* A tile is a world of its own, in which only the cell can be seen. */
static fski_name define_cell(fski_writer *w, const fsk_scene_pattern *pattern, const fski_place *painted) {
    if (pattern->image) return fski_write_define_image(w, pattern->image);
    fski_place seen = fski_place_within(painted, or_identity(pattern->transform));
    fsk_rect cell = cell_of(pattern);
    float scale = fski_place_scale(&seen);
    fski_place place = {fsk_matrix_identity(),
                        {scale, 0, 0, scale, -cell.x * scale, -cell.y * scale},
                        {0, 0, cell.width * scale, cell.height * scale}};
    return fski_write_define_once(w, fski_digest_of(FSKI_TOPIC_TILE, pattern->tile), define_tile, pattern->tile,
                                  &place);
}

/* SVG only repeats, so a pattern that reflects has its cell two or four times over. */
static fski_name define_pattern(fski_writer *w, const fsk_scene_pattern *pattern, fsk_image_filter filter,
                                const fski_place *place) {
    fski_name content = define_cell(w, pattern, place);
    fsk_rect cell = cell_of(pattern);
    int columns = pattern->extend_x == FSK_EXTEND_REFLECT ? 2 : 1,
        rows = pattern->extend_y == FSK_EXTEND_REFLECT ? 2 : 1;
    fski_name clip = pattern->image || columns * rows == 1 ? 0 : fski_write_define_rect_clip(w, cell, false);

    size_t start = w->body.count;
    for (int i = 0; i < columns * rows; i++) {
        bool right = i % columns, below = i / columns;
        fski_element copy = fski_element_at((fsk_matrix){right ? -1 : 1, 0, 0, below ? -1 : 1,
                                                         right ? cell.x + 2 * cell.width : -cell.x,
                                                         below ? cell.y + 2 * cell.height : -cell.y});
        copy.clip = clip;
        fski_write_use(w, content, &copy, pattern->image ? filter : FSK_IMAGE_FILTER_MIPMAPS);
    }
    size_t attributes = w->body.count;
    fski_write(w, " patternUnits=\"userSpaceOnUse\"");
    fski_write_rect(w, (fsk_rect){cell.x, cell.y, cell.width * (float)columns, cell.height * (float)rows});
    fski_write_matrix(w, "patternTransform", or_identity(pattern->transform));
    return fski_write_define(w, "pattern", start, attributes);
}

static bool tiles(fsk_extend extend) { return extend != FSK_EXTEND_PAD && extend != FSK_EXTEND_NONE; }

/* ---- Brushes ---- */

bool fski_brush_paints(const fsk_brush *brush) {
    if (!(brush->transparency < 1)) return false;
    if (brush->gradient) return gradient_paints(brush->gradient);
    if (brush->pattern) return pattern_paints(brush->pattern);
    return is_finite_color(brush->color) && brush->color.a > 0;
}

const char *fski_brush_obstacle(const fsk_brush *brush) {
    const fsk_gradient *g = brush->gradient;
    const fsk_scene_pattern *pattern = brush->pattern;
    if ((!g && !pattern) || !fski_brush_paints(brush)) return NULL;
    if (g && g->kind == FSK_GRADIENT_CONIC) return "has a conic gradient";
    if (g) {
        /* In SVG an outer circle with no radius means one colour, and a cone's later circles cannot be left out. */
        bool nested = fabsf(g->start_radius - g->end_radius) >= hypotf(g->end.x - g->start.x, g->end.y - g->start.y);
        bool cone = g->kind == FSK_GRADIENT_RADIAL && !nested;
        return cone && (g->end_radius == 0 || g->extend == FSK_EXTEND_NONE) ? "has a cone as its gradient" : NULL;
    }
    if (pattern->image && fsk_scene_image_describe(pattern->image).texture.id) return "has a texture as its pattern";
    return tiles(pattern->extend_x) && tiles(pattern->extend_y) ? NULL : "has a pattern that does not repeat";
}

void fski_write_brush(fski_writer *w, const char *attribute, const fsk_brush *brush, fsk_image_filter filter,
                      const fski_place *place) {
    const char *opacity_attribute = strcmp(attribute, "fill") == 0 ? "fill-opacity" : "stroke-opacity";
    float opacity = fski_minf(1 - brush->transparency, 1);
    if (!fski_brush_paints(brush)) {
        fski_write(w, " %s=\"none\"", attribute);
    } else if (brush->gradient || brush->pattern) {
        fski_name name =
            brush->gradient ? define_gradient(w, brush->gradient) : define_pattern(w, brush->pattern, filter, place);
        fski_write(w, " %s=\"url(#" FSKI_NAME ")\"", attribute, name);
        if (opacity < 1) fski_write(w, " %s=\"%g\"", opacity_attribute, opacity);
    } else {
        fsk_color color = clamped(brush->color);
        color.a *= opacity;
        fski_write_color(w, attribute, opacity_attribute, color);
    }
}
