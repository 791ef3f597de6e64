/* The walk over the elements that are drawn: groups, <switch> and <use>, and what every element has. */
#include "build.h"

/* NOLINTBEGIN(misc-no-recursion): fski_svg_begin() limits the depth. */

static void build_element(svg_item *parent, svg_element *element, const svg_item *use);

static bool open_group(svg_item *item) {
    item->node = fski_svg_add_group(item->loader, item->parent, fsk_matrix_identity());
    return item->node;
}

/* Editors put a child that only they can draw first, with a fallback after it. */
static void build_switch(svg_item *item) {
    for (svg_element *child = item->element->first_child; child; child = child->next) {
        if (!svg_is_drawn(child->tag) || !child->conditions_hold) continue;
        fski_svg_build(item, child);
        return;
    }
    fski_svg_build_children(item, item->element); /* This draws nothing, but reports what is not supported. */
}

static void build_use(svg_item *item) {
    svg_element *target = item->element->target;
    if (!target || (item->clipping && target->tag > SVG_TEXT) || !open_group(item)) return;
    svg_item inside = *item;
    inside.copy = true;
    inside.context = item;
    build_element(&inside, target, item);
    item->bounds = inside.bounds;
}

static void build_content(svg_item *item) {
    svg_element *element = item->element;
    if (svg_is_shape(element->tag)) fski_svg_build_shape(item);
    else if (element->tag == SVG_TEXT) fski_svg_build_text(item);
    else if (element->tag == SVG_IMAGE) fski_svg_build_image(item);
    else if (element->tag == SVG_USE) build_use(item);
    else if (element->tag == SVG_SYMBOL || (element->tag == SVG_SVG && element->parent)) fski_svg_build_viewport(item);
    else if (!open_group(item)) return;
    else if (element->tag == SVG_SWITCH) build_switch(item);
    else fski_svg_build_children(item, element);
}

static fsk_rect measure_box(const svg_item *item, svg_box_kind kind) {
    svg_item trial = *item;
    trial.parent = item->loader->resources;
    trial.node = NULL;
    trial.bounds = FSKI_NO_BOUNDS;
    trial.measuring = trial.copy = true;
    build_content(&trial);
    fsk_rect box = fski_svg_reference_box(&trial, kind);
    fsk_node_destroy(trial.node);
    return box;
}

fsk_rect fski_svg_measure(svg_item *item) {
    if (!item->measured) item->box = measure_box(item, SVG_BOX_FILL);
    item->measured = true;
    return item->box;
}

static fsk_matrix transform_of(const svg_item *item) {
    if (item->element->tag == SVG_SYMBOL) return fsk_matrix_identity();
    svg_box_kind kind = item->style.own.transform ? (svg_box_kind)item->style.own.transform_box : SVG_BOX_VIEW;
    fsk_rect box = kind == SVG_BOX_VIEW ? svg_view_of(item)
                   : item->measuring    ? fski_svg_reference_box(item, kind)
                                        : measure_box(item, kind);
    if (item->element->tag != SVG_USE) return fski_svg_transform(item, box);

    fsk_point shift = {fski_svg_length(item, "x", SVG_ACROSS, 0), fski_svg_length(item, "y", SVG_DOWN, 0)};
    if (kind != SVG_BOX_VIEW) box = (fsk_rect){box.x + shift.x, box.y + shift.y, box.width, box.height};
    return fsk_matrix_multiply(fski_svg_transform(item, box), svg_translation(shift.x, shift.y));
}

void fski_svg_add_effects(svg_item *item, size_t blend_count) {
    svg_loader *loader = item->loader;
    const svg_own_style *own = &item->style.own;
    if (!item->clipping) {
        if (own->filter) fski_svg_add_filters(item);
        if (own->mask) fski_svg_add_mask(item);
    }
    if (own->clip_path) fski_svg_add_clip_path(item);
    if (item->clipping || !svg_ok(loader)) return;

    if (own->opacity < 1) fsk_node_set_opacity(item->node, own->opacity);
    /* A layer costs time, and matters only if something in it blends. */
    bool isolates = blend_count != loader->blend_count && (own->isolated || own->clip_path || !item->element->parent);
    if (!isolates && !own->blend_mode) return;
    fsk_effects effects = fsk_node_get_effects(item->node);
    effects.isolate = isolates;
    if (own->blend_mode) effects.composite = (fsk_composite)(FSK_COMPOSITE_MULTIPLY + own->blend_mode - 1);
    loader->blend_count = (isolates ? blend_count : loader->blend_count) + (own->blend_mode != 0);
    fski_svg_check(loader, fsk_node_set_effects(item->node, &effects));
}

static void build_element(svg_item *parent, svg_element *element, const svg_item *use) {
    svg_item item;
    if (!element->conditions_hold || !fski_svg_begin(&item, parent, element)) return;
    if (item.style.own.not_displayed && element->tag != SVG_SYMBOL) return;
    if (element->tag == SVG_UNKNOWN) {
        fski_svg_unsupported_element(element);
        return;
    }
    item.use = use;

    /* Paints need the transform beforehand. A trial has none, and waits, so that trials do not nest. */
    fsk_matrix transform = item.measuring ? fsk_matrix_identity() : transform_of(&item);
    if (!fski_svg_is_invertible(transform)) return;
    item.matrix = fsk_matrix_multiply(parent->matrix, transform);
    size_t blend_count = item.loader->blend_count;
    build_content(&item);
    if (!item.node || !svg_ok(item.loader)) return;
    if (item.measuring) transform = transform_of(&item);
    else fski_svg_add_effects(&item, blend_count);
    if (!svg_ok(item.loader)) return;

    if (!fski_svg_is_identity(transform)) fsk_node_set_transform(item.node, transform);
    if (element->id && !item.copy) fski_svg_check(item.loader, fsk_node_set_id(item.node, element->id));
    fski_svg_add_bounds(parent, item.bounds, transform);
}

void fski_svg_build(svg_item *parent, svg_element *element) {
    bool drawn = parent->clipping ? element->tag <= SVG_USE : svg_is_drawn(element->tag) || element->tag == SVG_UNKNOWN;
    if (drawn) build_element(parent, element, NULL);
}

void fski_svg_build_children(svg_item *parent, const svg_element *element) {
    for (svg_element *child = element->first_child; child && svg_ok(parent->loader); child = child->next)
        fski_svg_build(parent, child);
}

/* NOLINTEND(misc-no-recursion) */
