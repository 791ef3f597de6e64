/* What the builders of all kinds of element share. */
#include "build.h"

static bool start(svg_item *item, const svg_item *from, svg_element *element, bool copy) {
    item->loader = from->loader;
    item->element = element;
    item->node = NULL;
    item->bounds = FSKI_NO_BOUNDS;
    item->viewport = from->viewport;
    item->depth = from->depth + 1;
    item->use = NULL;
    item->copy = copy;
    item->measured = false;
    size_t cost = copy ? 1 + element->bytes / SVG_BYTES_PER_COPY : 0;
    return fski_svg_afford(item->loader, SVG_LIMIT_DEPTH, item->depth, element->line) &&
           fski_svg_spend(item->loader, SVG_LIMIT_COPIES, cost, element->line);
}

static bool has_effects(const svg_style *style) { return style->own.filter || style->own.mask || style->own.clip_path; }

bool fski_svg_begin(svg_item *item, const svg_item *parent, svg_element *element) {
    if (!start(item, parent, element, parent->copy)) return false;
    item->parent = parent->node;
    item->matrix = parent->matrix;
    item->context = parent->context;
    item->in_resource = parent->in_resource;
    item->clipping = parent->clipping;
    item->measuring = parent->measuring;
    fski_svg_compute_style(element, element->parent ? &parent->style : NULL, &item->style);
    item->boxed = parent->boxed || has_effects(&item->style);
    return svg_ok(item->loader);
}

bool fski_svg_begin_resource(svg_item *item, const svg_item *user, svg_element *element) {
    const svg_style *style = fski_svg_style_in_place(element);
    if (!style) return false;
    *item = (svg_item){.style = *style,
                       .parent = user->loader->resources,
                       .matrix = fsk_matrix_identity(),
                       .in_resource = true,
                       .boxed = has_effects(style)};
    bool started = start(item, user, element, false);
    item->copy = true; /* What is in it is copied; it is itself read only once. */
    return started;
}

/* ---- Nodes ---- */

fsk_node *fski_svg_add_node(svg_loader *loader, const fsk_node_desc *desc) {
    fsk_node *node = NULL;
    if (svg_ok(loader)) fski_svg_check(loader, fsk_node_create(loader->scene, desc, &node));
    return node;
}

fsk_node *fski_svg_add_group(svg_loader *loader, fsk_node *parent, fsk_matrix transform) {
    /* To the scene a matrix of zeros means none, and here it means that nothing shows. */
    return fski_svg_add_node(
        loader,
        &(fsk_node_desc){.parent = parent, .transform = transform, .hidden = !fski_svg_is_invertible(transform)});
}

bool fski_svg_wrap(svg_item *item) {
    fsk_node *group = fski_svg_add_group(item->loader, item->parent, fsk_matrix_identity());
    if (!group || !fski_svg_check(item->loader, fsk_node_set_parent(item->node, group, NULL))) return false;
    item->node = group;
    return true;
}

void fski_svg_clip(svg_item *item, fsk_node *clip) {
    if (!svg_ok(item->loader) || !clip) return;
    if (!fsk_node_get_clip(item->node, NULL) || fski_svg_wrap(item))
        fski_svg_check(item->loader, fsk_node_set_clip(item->node, clip, 0));
}

void fski_svg_clip_to_rect(svg_item *item, fsk_rect rect) {
    if (item->measuring) return;
    if (!svg_has_area(rect)) rect = (fsk_rect){0};
    fsk_node_desc desc = {.parent = item->loader->resources, .shape = fsk_shape_rect(rect, 0)};
    fski_svg_clip(item, fski_svg_add_node(item->loader, &desc));
}

/* ---- Boxes ---- */

void fski_svg_add_bounds(svg_item *item, fski_bounds bounds, fsk_matrix matrix) {
    for (int corner = 0; corner < 4 && bounds.x0 <= bounds.x1; corner++) {
        fsk_point point = {corner & 1 ? bounds.x1 : bounds.x0, corner & 2 ? bounds.y1 : bounds.y0};
        item->bounds = fski_bounds_with(item->bounds, fski_apply(&matrix, point));
    }
}

fsk_rect fski_svg_box(const svg_item *item) {
    fski_bounds b = item->bounds;
    return b.x0 <= b.x1 ? (fsk_rect){b.x0, b.y0, b.x1 - b.x0, b.y1 - b.y0} : (fsk_rect){0};
}

fsk_rect fski_svg_reference_box(const svg_item *item, svg_box_kind kind) {
    fsk_rect box = kind == SVG_BOX_VIEW ? svg_view_of(item) : fski_svg_box(item);
    if (kind == SVG_BOX_STROKE && item->node && svg_ok(item->loader))
        fski_svg_check(item->loader, fsk_node_get_bounds(item->node, FSK_BOUNDS_SHAPE, FSK_SPACE_LOCAL, &box));
    return box;
}

/* ---- Attributes ---- */

float fski_svg_length(const svg_item *item, const char *name, svg_axis axis, float fallback) {
    const char *text = fski_svg_attribute(item->element, name);
    svg_units units = svg_units_of(item->element, &item->style);
    svg_length length;
    if (fski_svg_read_length(text, &units, &length)) return fski_svg_resolve(length, item->viewport, axis);
    if (text && !svg_at_end(text) && fski_svg_choice(text, "auto") < 0)
        fski_svg_warn(item->loader, item->element->line, "the value \"%.60s\" of %s is not supported", text, name);
    return fallback;
}

float fski_svg_size(const svg_item *item, const char *name, svg_axis axis, float fallback) {
    float size = fski_svg_length(item, name, axis, fallback);
    return size < 0 ? fallback : size;
}

float fski_svg_coordinate(const svg_item *item, const char *text, const char *fallback, svg_axis axis, bool by_box) {
    svg_units units = svg_units_of(item->element, &item->style);
    svg_length length = {0};
    if (!fski_svg_read_length(text, &units, &length)) fski_svg_read_length(fallback, &units, &length);
    return by_box ? length.value : fski_svg_resolve(length, item->viewport, axis);
}

fsk_rect fski_svg_region(const svg_item *item, const char *const texts[4], bool margin, const fsk_rect *box) {
    float v[4];
    for (int i = 0; i < 4; i++)
        v[i] = fski_svg_coordinate(item, texts[i], !margin ? "0" : i < 2 ? "-10%" : "120%", (svg_axis)(i % 2), box);
    if (!box) return (fsk_rect){v[0], v[1], v[2], v[3]};
    return (fsk_rect){box->x + v[0] * box->width, box->y + v[1] * box->height, v[2] * box->width, v[3] * box->height};
}

bool fski_svg_is_by_box(const char *text, bool by_default) {
    int units = fski_svg_choice(text, "userSpaceOnUse objectBoundingBox");
    return units < 0 ? by_default : units == 1;
}

fsk_matrix fski_svg_transform(const svg_item *item, fsk_rect box) {
    const svg_own_style *own = &item->style.own;
    fsk_matrix matrix = fsk_matrix_identity();
    if (!own->transform) return matrix;
    svg_units units = svg_units_of(item->element, &item->style);
    fsk_point size = {box.width, box.height};
    fski_svg_read_transform(own->transform, &units, size, &matrix);
    float x = box.x + fski_svg_resolve(own->origin[0], size, SVG_ACROSS);
    float y = box.y + fski_svg_resolve(own->origin[1], size, SVG_DOWN);
    return fsk_matrix_multiply(fsk_matrix_multiply(svg_translation(x, y), matrix), svg_translation(-x, -y));
}
