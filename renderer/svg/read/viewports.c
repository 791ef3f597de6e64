/* Viewports: the document's own, and those of nested <svg> elements, symbols and markers. */
#include "build.h"

#include <math.h>

/* What percentages are of in a document that has no size. */
enum { UNKNOWN_SIDE = 100 };

/* As in CSS 2, which SVG 1.1 names, each part of rect(top, right, bottom, left) goes inward from its own side. */
static bool read_clip(const svg_item *item, fsk_rect *rect) {
    const char *text = item->style.own.clip;
    svg_units units = svg_units_of(item->element, &item->style);
    svg_length sides[4] = {0};
    if (!text || !fski_svg_take(&text, "rect(")) return false;
    for (int i = 0; i < 4; i++, fski_svg_take(&text, ","))
        if (fski_svg_take_choice(&text, "auto") < 0 && !fski_svg_take_length(&text, &units, &sides[i])) return false;
    *rect = (fsk_rect){rect->x + sides[3].value, rect->y + sides[0].value,
                       rect->width - sides[1].value - sides[3].value, rect->height - sides[0].value - sides[2].value};
    return true;
}

void fski_svg_clip_overflow(svg_item *item, fsk_rect viewport, bool spills) {
    if (item->style.own.clips_overflow && (read_clip(item, &viewport) || spills)) fski_svg_clip_to_rect(item, viewport);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
void fski_svg_fill_viewport(svg_item *item, fsk_rect viewport) {
    fsk_rect box = {0, 0, viewport.width, viewport.height};
    fski_svg_read_view_box(fski_svg_attribute(item->element, "viewBox"), &box);
    if (!svg_has_area(viewport) || !svg_has_area(box)) return;
    fsk_matrix fit = fski_svg_fit(box, viewport, fski_svg_attribute(item->element, "preserveAspectRatio"));

    item->node = fski_svg_add_group(item->loader, item->parent, fsk_matrix_identity());
    svg_item inside = *item;
    if (!fski_svg_is_identity(fit)) inside.node = fski_svg_add_group(item->loader, item->node, fit);
    inside.matrix = fsk_matrix_multiply(item->matrix, fit);
    inside.viewport = (fsk_point){box.width, box.height};
    fski_svg_build_children(&inside, item->element);
    fski_svg_add_bounds(item, inside.bounds, fit);
    fski_svg_clip_overflow(item, viewport, true);
}

static float side_of(const svg_item *item, const char *name, svg_axis axis) {
    float side = fski_svg_size(item, name, axis, axis == SVG_ACROSS ? item->viewport.x : item->viewport.y);
    return item->use ? fski_svg_size(item->use, name, axis, side) : side;
}

void fski_svg_build_viewport(svg_item *item) {
    if (item->element->tag == SVG_SYMBOL &&
        (fski_svg_attribute(item->element, "refX") || fski_svg_attribute(item->element, "refY")))
        fski_svg_unsupported(item->element, "refX or refY on <symbol>");
    fski_svg_fill_viewport(item, (fsk_rect){fski_svg_length(item, "x", SVG_ACROSS, 0),
                                            fski_svg_length(item, "y", SVG_DOWN, 0), side_of(item, "width", SVG_ACROSS),
                                            side_of(item, "height", SVG_DOWN)});
}

/* ---- The document ---- */

/* A side that cannot be known until the content is built is a NaN. */
static fsk_point find_size(const svg_element *root, const svg_units *units, const fsk_rect *box) {
    svg_length width = {1, true}, height = {1, true};
    fski_svg_read_length(fski_svg_attribute(root, "width"), units, &width);
    fski_svg_read_length(fski_svg_attribute(root, "height"), units, &height);
    if (!box) return (fsk_point){width.relative ? NAN : width.value, height.relative ? NAN : height.value};
    if (!svg_has_area(*box)) return (fsk_point){0};
    if (width.relative && height.relative) {
        const svg_document *document = root->document;
        float room = document->image_line ? 0 : document->loader->options.width,
              scale = room > 0 ? room / box->width : 1;
        return (fsk_point){scale * width.value * box->width, scale * height.value * box->height};
    }
    if (width.relative) return (fsk_point){height.value * box->width / box->height, height.value};
    return (fsk_point){width.value, height.relative ? width.value * box->height / box->width : height.value};
}

/* Such a side reaches from the origin to the far edge of what is painted. */
static fsk_point complete_size(const svg_item *content, fsk_point size) {
    fsk_rect painted = {0};
    if ((isnan(size.x) || isnan(size.y)) && svg_ok(content->loader))
        fski_svg_check(content->loader,
                       fsk_node_get_bounds(content->node, FSK_BOUNDS_PAINTED, FSK_SPACE_LOCAL, &painted));
    float right = ceilf(painted.x + painted.width), bottom = ceilf(painted.y + painted.height);
    if (isnan(size.x)) size.x = right > 0 ? right : UNKNOWN_SIDE;
    if (isnan(size.y)) size.y = bottom > 0 ? bottom : UNKNOWN_SIDE;
    return size;
}

static void add_background(const svg_item *item, const svg_style *style, fsk_point size, fsk_node *content) {
    fsk_node_desc desc = {.parent = item->node,
                          .shape = fsk_shape_rect((fsk_rect){0, 0, size.x, size.y}, 0),
                          .style.fill.color = svg_color_of(style, &style->own.background, 1),
                          .picking = FSK_PICKING_NEVER};
    fsk_node *background = desc.style.fill.color.a > 0 ? fski_svg_add_node(item->loader, &desc) : NULL;
    if (background) fski_svg_check(item->loader, fsk_node_set_parent(background, item->node, content));
}

fsk_point fski_svg_build_document(svg_item *item, svg_document *document) {
    svg_element *root = document->elements.items[0];
    svg_style style;
    document->units = (svg_units){.rem = 16, .window = {UNKNOWN_SIDE, UNKNOWN_SIDE}};
    fski_svg_compute_style(root, NULL, &style);
    svg_units units = svg_units_of(root, &style);
    fsk_rect box;
    bool has_box = fski_svg_read_view_box(fski_svg_attribute(root, "viewBox"), &box);
    fsk_point size = find_size(root, &units, has_box ? &box : NULL);
    if (size.x <= 0 || size.y <= 0 || isinf(size.x) || isinf(size.y)) {
        fski_svg_warn(item->loader, root->line, "the document has no area, so nothing is drawn");
        return (fsk_point){0};
    }

    fsk_rect viewport = {0, 0, isnan(size.x) ? UNKNOWN_SIDE : size.x, isnan(size.y) ? UNKNOWN_SIDE : size.y};
    if (!has_box) box = viewport;
    document->units = (svg_units){.rem = style.font.size, .window = {viewport.width, viewport.height}};
    svg_item content = *item;
    content.node = fski_svg_add_group(item->loader, item->node,
                                      fski_svg_fit(box, viewport, fski_svg_attribute(root, "preserveAspectRatio")));
    content.viewport = (fsk_point){box.width, box.height};
    content.matrix = fsk_matrix_identity();
    content.context = NULL;
    fski_svg_build(&content, root);
    size = complete_size(&content, size);
    add_background(item, &style, size, content.node);
    return size;
}
