/* Markers. Each is a copy of its own, since its paints may be the marked shape's. */
#include "build.h"

#include <math.h>

enum { START, MIDDLE, END };

/* In copies. Markers are counted only as they are built, so fewer must be enough to refuse a file quickly. */
enum { MARKER_COST = 7 };

static bool is_usable(const svg_element *marker) { return marker && marker->tag == SVG_MARKER && !marker->active; }

bool fski_svg_has_markers(const svg_item *item) {
    svg_element *const *markers = item->style.markers;
    if (item->clipping || item->measuring || item->style.hidden) return false;
    return is_usable(markers[START]) || is_usable(markers[MIDDLE]) || is_usable(markers[END]);
}

static float bisect(const svg_vertex *vertex) {
    float in = atan2f(vertex->in.y, vertex->in.x), out = atan2f(vertex->out.y, vertex->out.x);
    if (vertex->in.x == 0 && vertex->in.y == 0) return out;
    if (vertex->out.x == 0 && vertex->out.y == 0) return in;
    return in + remainderf(out - in, 2 * FSK_PI) / 2;
}

static float angle_at(const svg_element *marker, const svg_vertex *vertex, int place) {
    const char *orient = fski_svg_attribute(marker, "orient");
    int automatic = fski_svg_choice(orient, "auto auto-start-reverse");
    if (automatic >= 0) return bisect(vertex) + (automatic == 1 && place == START ? FSK_PI : 0);
    float angle;
    return orient && fski_svg_take_angle(&orient, &angle) && svg_at_end(orient) ? angle : 0;
}

static float reference(const svg_item *marker, const char *name, svg_axis axis, fsk_rect box) {
    int word = fski_svg_choice(fski_svg_attribute(marker->element, name),
                               axis == SVG_ACROSS ? "left center right" : "top center bottom");
    if (word < 0) return fski_svg_length(marker, name, axis, 0);
    return axis == SVG_ACROSS ? box.x + box.width * (float)word / 2 : box.y + box.height * (float)word / 2;
}

/* From the marker's viewport to the vertex, before it is turned. */
static fsk_matrix place_viewport(const svg_item *shape, const svg_item *marker, fsk_rect viewport) {
    const svg_element *element = marker->element;
    fsk_rect box = viewport;
    fski_svg_read_view_box(fski_svg_attribute(element, "viewBox"), &box);
    fsk_point point = {reference(marker, "refX", SVG_ACROSS, box), reference(marker, "refY", SVG_DOWN, box)};
    point = fsk_matrix_apply(fski_svg_fit(box, viewport, fski_svg_attribute(element, "preserveAspectRatio")), point);
    float scale = fski_svg_choice(fski_svg_attribute(element, "markerUnits"), "userSpaceOnUse") == 0
                      ? 1
                      : fski_svg_resolve(shape->style.stroke_width, shape->viewport, SVG_DIAGONAL);
    return (fsk_matrix){scale, 0, 0, scale, -scale * point.x, -scale * point.y};
}

static void build_marker(svg_item *shape, const svg_vertex *vertex, int place) {
    svg_loader *loader = shape->loader;
    svg_element *element = shape->style.markers[place];
    svg_item marker;
    if (!is_usable(element) || !fski_svg_begin_resource(&marker, shape, element) ||
        !fski_svg_spend(loader, SVG_LIMIT_COPIES, MARKER_COST + element->bytes / SVG_BYTES_PER_COPY,
                        shape->element->line))
        return;
    fsk_rect viewport = {0, 0, fski_svg_length(&marker, "markerWidth", SVG_ACROSS, 3),
                         fski_svg_length(&marker, "markerHeight", SVG_DOWN, 3)};
    fsk_matrix transform = fski_svg_rotation(angle_at(element, vertex, place));
    transform.e = vertex->at.x;
    transform.f = vertex->at.y;
    transform = fsk_matrix_multiply(transform, place_viewport(shape, &marker, viewport));
    if (!fski_svg_is_invertible(transform)) return;

    marker.parent = shape->node;
    marker.matrix = fsk_matrix_multiply(shape->matrix, transform);
    marker.context = shape;
    marker.in_resource = shape->in_resource;
    size_t blend_count = loader->blend_count;
    element->active = true;
    fski_svg_fill_viewport(&marker, viewport);
    if (marker.node) fski_svg_add_effects(&marker, blend_count);
    element->active = false;
    if (marker.node) fsk_node_set_transform(marker.node, transform);
}

void fski_svg_build_markers(svg_item *item, svg_vertices vertices) {
    svg_loader *loader = item->loader;
    for (size_t i = 0; i < vertices.count && svg_ok(loader); i++) {
        const svg_vertex *vertex = &vertices.items[i];
        size_t to_come = vertices.count - 1 - i, spent = loader->spent[SVG_LIMIT_COPIES];
        if (i == 0) build_marker(item, vertex, START);
        if (to_come == 0) build_marker(item, vertex, END);
        if (i == 0 || to_come == 0) continue;
        build_marker(item, vertex, MIDDLE);
        /* The first tells what the rest will cost, so too many are refused before they are made. */
        uint64_t cost = (uint64_t)(loader->spent[SVG_LIMIT_COPIES] - spent) * (to_come - 1);
        if (i == 1 && cost > fski_svg_left(loader, SVG_LIMIT_COPIES))
            fski_svg_refuse(loader, SVG_LIMIT_COPIES, item->element->line);
    }
}
