/* Clip paths and masks, and the sharing of their nodes. */
#include "build.h"

/* The node that was last built of a resource, and what for. */
typedef struct svg_shared {
    fsk_node *node;
    fsk_rect box;
    fsk_point viewport;
    size_t cost;
} svg_shared;

static bool is_built_for(const svg_shared *shared, fsk_rect box, fsk_point viewport) {
    return shared->node && shared->box.x == box.x && shared->box.y == box.y && shared->box.width == box.width &&
           shared->box.height == box.height && shared->viewport.x == viewport.x && shared->viewport.y == viewport.y;
}

fsk_node *fski_svg_share(const svg_item *user, svg_element *element, fsk_rect box, svg_resource_builder *build) {
    svg_loader *loader = user->loader;
    if (!element->shared) element->shared = fski_svg_allocate(loader, 1, sizeof *element->shared);
    svg_shared *shared = element->shared;
    if (!shared || element->active) return NULL;
    if (is_built_for(shared, box, user->viewport)) {
        /* Within another resource it multiplies the work of drawing, and so counts again. */
        size_t cost = user->in_resource ? shared->cost : 0;
        return fski_svg_spend(loader, SVG_LIMIT_COPIES, cost, user->element->line) ? shared->node : NULL;
    }

    size_t spent = loader->spent[SVG_LIMIT_COPIES], blend_count = loader->blend_count;
    svg_item resource;
    if (!fski_svg_spend(loader, SVG_LIMIT_COPIES, 1 + element->bytes / SVG_BYTES_PER_COPY, user->element->line) ||
        !fski_svg_begin_resource(&resource, user, element))
        return NULL;
    element->active = true;
    build(&resource, box);
    element->active = false;
    loader->blend_count = blend_count;
    *shared = (svg_shared){resource.node, box, user->viewport, loader->spent[SVG_LIMIT_COPIES] - spent};
    return svg_ok(loader) ? resource.node : NULL;
}

/*
 * Builds a resource's children under a transform, within a node that has none. The resource's own clip or mask then
 * goes on that node, in the coordinates of the element that uses it, and is measured in that element's box.
 */
static void build_placed(svg_item *resource, fsk_matrix transform, fsk_rect box) {
    resource->node = fski_svg_add_group(resource->loader, resource->parent, fsk_matrix_identity());
    svg_item inside = *resource;
    if (!fski_svg_is_identity(transform)) inside.node = fski_svg_add_group(resource->loader, resource->node, transform);
    fski_svg_build_children(&inside, resource->element);
    resource->bounds = svg_bounds_of(box);
}

/* ---- Clip paths ---- */

static void build_clip(svg_item *clip, fsk_rect box) {
    fsk_matrix transform = fski_svg_transform(clip, svg_view_of(clip));
    if (clip->element->clips_by_box) transform = fsk_matrix_multiply(transform, svg_onto(box));
    clip->clipping = true;
    build_placed(clip, transform, box);
    if (clip->style.own.clip_path) fski_svg_add_clip_path(clip);
}

void fski_svg_add_clip_path(svg_item *item) {
    const char *text = item->style.own.clip_path;
    svg_span url;
    if (!fski_svg_take_url(&text, &url)) {
        fsk_node *shape = fski_svg_make_clip_shape(item, text);
        if (!shape)
            fski_svg_warn(item->loader, item->element->line, "the value \"%.60s\" of clip-path is not supported", text);
        fski_svg_clip(item, shape);
        return;
    }
    svg_element *clip = fski_svg_follow(item->element, url);
    const svg_style *style = clip && clip->tag == SVG_CLIP_PATH ? fski_svg_style_in_place(clip) : NULL;
    if (!style) return;
    fsk_rect box = clip->clips_by_box || style->own.clip_path ? fski_svg_box(item) : (fsk_rect){0};
    fski_svg_clip(item, fski_svg_share(item, clip, box, build_clip));
}

/* ---- Masks ---- */

static void build_mask(svg_item *mask, fsk_rect box) {
    const svg_element *element = mask->element;
    bool content_by_box = fski_svg_is_by_box(fski_svg_attribute(element, "maskContentUnits"), false);
    build_placed(mask, content_by_box ? svg_onto(box) : fsk_matrix_identity(), box);

    const char *const sides[] = {fski_svg_attribute(element, "x"), fski_svg_attribute(element, "y"),
                                 fski_svg_attribute(element, "width"), fski_svg_attribute(element, "height")};
    bool by_box = fski_svg_is_by_box(fski_svg_attribute(element, "maskUnits"), true);
    fski_svg_clip_to_rect(mask, fski_svg_region(mask, sides, true, by_box ? &box : NULL));
    if (mask->style.own.mask) fski_svg_add_mask(mask);
    if (mask->style.linear_light && !mask->style.own.alpha_mask)
        fski_svg_unsupported(element, "color-interpolation: linearRGB");
}

void fski_svg_add_mask(svg_item *item) {
    svg_element *element = item->style.own.mask;
    fsk_node *mask = element->tag == SVG_MASK ? fski_svg_share(item, element, fski_svg_box(item), build_mask) : NULL;
    if (!mask) return;
    fsk_mask_kind kind = element->style->own.alpha_mask ? FSK_MASK_ALPHA : FSK_MASK_LUMINANCE;
    fski_svg_check(item->loader, fsk_node_set_mask(item->node, mask, kind));
}
