/*
 * Follows the references that are written in a document, before anything is built, in time that is linear in its size.
 *
 * A reference to something that holds the referrer would never end, so it is cut. Resources are visited in the order of
 * the file, and so a cycle is cut in the same place whoever uses it. What is left has no cycles, and how far it expands
 * can be added up and refused. Markers and inherited paints are not seen here; the builder guards against those.
 */
#include "style.h"

/* An element is open while it, or something that is drawn as a part of it, is being visited. */
static void open_element(svg_element *element) {
    while (element && element->open++ == 0) element = svg_is_drawn(element->tag) ? element->parent : NULL;
}

static void close_element(svg_element *element) {
    while (element && --element->open == 0) element = svg_is_drawn(element->tag) ? element->parent : NULL;
}

static bool can_refer(svg_tag from, svg_tag to) {
    if (from == SVG_USE) return svg_is_drawn(to) || to == SVG_SYMBOL || to == SVG_UNKNOWN;
    return svg_is_gradient(from) ? svg_is_gradient(to) : from == to;
}

static svg_element *find_target(const svg_element *element) {
    if (element->tag != SVG_USE && (element->tag < SVG_PATTERN || element->tag > SVG_FILTER)) return NULL;
    const char *href = fski_svg_attribute(element, "href");
    svg_span url;
    if (!href || !fski_svg_take_token(&href, SVG_SPACES, &url)) return NULL;
    svg_element *target = fski_svg_follow(element, url);
    return target && can_refer(element->tag, target->tag) ? target : NULL;
}

static bool closes_cycle(const svg_element *element, const svg_element *target) {
    if (target->open)
        fski_svg_warn(element->document->loader, element->line, "the reference to #%.80s is a cycle, and is ignored",
                      target->id);
    return target->open;
}

/* A mask, or a clip in the units of its user's box, is built for each user. */
static bool is_shared(const svg_element *resource) { return resource->tag != SVG_MASK && !resource->clips_by_box; }

static void visit(svg_element *element, size_t depth);

/* NOLINTNEXTLINE(misc-no-recursion): the depth is limited. */
static void include(svg_element *element, svg_element *part, bool copied, size_t depth) {
    visit(part, depth + 1);
    if (part->height >= element->height) element->height = part->height + 1;
    if (copied) element->expanded += part->expanded;
    if (element->expanded > INT32_MAX) element->expanded = INT32_MAX;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void visit_declarations(svg_element *element, size_t depth) {
    for (size_t i = 0; i < element->declarations.count; i++) {
        svg_declaration *declaration = &element->declarations.items[i];
        const char *value = declaration->value;
        svg_span url;
        if (!fski_svg_take_url(&value, &url) || !url.length || url.start[0] != '#') continue;
        svg_element *target = fski_svg_follow(element, url);
        if (!target || !fski_svg_property_draws(declaration->property, target->tag)) continue;
        /* Clips and tiles are shared, but within one another they multiply the work of drawing all the same. */
        if (closes_cycle(element, target)) declaration->value = "none";
        else include(element, target, !is_shared(target) || element->in_resource, depth);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void visit(svg_element *element, size_t depth) {
    svg_loader *loader = element->document->loader;
    if (element->height || !fski_svg_afford(loader, SVG_LIMIT_DEPTH, depth, element->line)) return;
    element->height = 1;
    element->expanded = (uint32_t)(1 + element->bytes / SVG_BYTES_PER_COPY);
    open_element(element);

    svg_element *target = find_target(element);
    if (target && !closes_cycle(element, target)) {
        element->target = target;
        include(element, target, element->tag == SVG_USE, depth);
    }
    visit_declarations(element, depth);
    for (svg_element *child = element->first_child; child; child = child->next)
        if (svg_is_drawn(child->tag) || child->tag == SVG_TSPAN) include(element, child, true, depth);

    close_element(element);
    fski_svg_afford(loader, SVG_LIMIT_DEPTH, element->height, element->line);
}

bool fski_svg_check_references(svg_document *document) {
    svg_element **elements = document->elements.items;
    size_t written = 0;
    for (size_t i = 0; i < document->elements.count; i++) {
        written += 1 + elements[i]->bytes / SVG_BYTES_PER_COPY;
        if (svg_is_resource(elements[i]->tag)) visit(elements[i], 1);
    }
    visit(elements[0], 1);
    size_t expanded = elements[0]->expanded;
    return fski_svg_afford(document->loader, SVG_LIMIT_COPIES, expanded > written ? expanded - written : 0,
                           document->image_line);
}
