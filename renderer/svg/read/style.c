/* Computing styles. Declarations are applied in turn, so a bad value leaves the one before it in force. */
#include "properties.h"

#include <stdlib.h>

static const svg_style INITIAL = {
    .fill = {SVG_PAINT_COLOR, {0, 0, 0, 1}},
    .color = {SVG_PAINT_COLOR, {0, 0, 0, 1}},
    .stroke_width = {1},
    .font = {.size = SVG_MEDIUM_FONT_SIZE, .weight = SVG_NORMAL_WEIGHT},
    .order = {SVG_PART_FILL, SVG_PART_STROKE, SVG_PART_MARKERS},
    .fill_opacity = 1,
    .stroke_opacity = 1,
    .miter_limit = 4,
    .linear_filters = true,
    .own = {.stop_color = {SVG_PAINT_COLOR, {0, 0, 0, 1}},
            .flood_color = {SVG_PAINT_COLOR, {0, 0, 0, 1}},
            .opacity = 1,
            .stop_opacity = 1,
            .flood_opacity = 1},
};

static int compare_name(const void *key, const void *entry) {
    const char *name = key, *other = ((const svg_property *)entry)->name;
    return name[0] != other[0] ? name[0] - other[0] : strcmp(name, other);
}

const svg_property *fski_svg_find_property(const char *name, bool in_css) {
    const svg_property *property =
        bsearch(name, fski_svg_properties, fski_svg_property_count, sizeof *property, compare_name);
    return property && (in_css || !(property->flags & SVG_ONLY_CSS)) ? property : NULL;
}

bool fski_svg_property_draws(const svg_property *property, svg_tag tag) {
    if (!property->read) return false;
    size_t field = property->offset;
    if (tag == SVG_PATTERN) return field == offsetof(svg_style, fill) || field == offsetof(svg_style, stroke);
    if (tag == SVG_CLIP_PATH) return field == offsetof(svg_style, own.clip_path);
    return tag == SVG_MASK && field == offsetof(svg_style, own.mask);
}

static void report_unsupported(const svg_reading *reading, const char *value) {
    const svg_property *property = reading->property;
    unsigned silent_if = svg_is_shape(reading->element->tag) ? SVG_TEXTUAL : SVG_GEOMETRY;
    if (!(property->flags & silent_if) && fski_svg_choice(value, property->words) < 0)
        fski_svg_warn(reading->element->document->loader, reading->element->line, "the property %s is not supported",
                      property->name);
}

/* A value that is kept as text is read again by each element that inherits it. */
static void spend_on_text(const svg_reading *reading, const void *field) {
    size_t offset = reading->property->offset;
    if (offset < offsetof(svg_style, own.transform) || offset > offsetof(svg_style, own.filter)) return;
    const char *text = *(const char *const *)field;
    const svg_element *element = reading->element;
    if (text)
        fski_svg_spend(element->document->loader, SVG_LIMIT_COPIES, strlen(text) / SVG_BYTES_PER_COPY, element->line);
}

static void apply(const svg_reading *reading, const char *value, svg_style *style) {
    enum { INHERIT, UNSET, INITIAL_VALUE };
    const svg_property *property = reading->property;
    char *field = (char *)style + property->offset;
    char initial = (char)(*svg_skip_space(value) | ' ');
    int keyword = initial == 'i' || initial == 'u' ? fski_svg_choice(value, "inherit unset initial") : -1;
    if (keyword >= 0) {
        bool inherits = keyword == INHERIT || (keyword == UNSET && property->offset < offsetof(svg_style, own));
        memcpy(field, (const char *)(inherits ? reading->parent : &INITIAL) + property->offset, property->size);
        if (inherits) spend_on_text(reading, field);
        return;
    }
    if (!property->read) {
        report_unsupported(reading, value);
        return;
    }
    svg_style scratch;
    char *copy = (char *)&scratch + property->offset;
    const char *rest = value;
    if (property->read(reading, &rest, copy) && svg_at_end(rest)) memcpy(field, copy, property->size);
    else if (!svg_at_end(value))
        fski_svg_warn(reading->element->document->loader, reading->element->line,
                      "the value \"%.60s\" of %s is not supported", svg_skip_space(value), property->name);
}

static void apply_all(svg_reading *reading, unsigned sets_em, svg_style *style) {
    const svg_declarations *declarations = &reading->element->declarations;
    reading->units = svg_units_of(reading->element, style);
    for (int important = 0; important < 2; important++) {
        for (size_t i = 0; i < declarations->count; i++) {
            const svg_declaration *declaration = &declarations->items[i];
            reading->property = declaration->property;
            if (declaration->important == important && (declaration->property->flags & SVG_SETS_EM) == sets_em)
                apply(reading, declaration->value, style);
        }
    }
}

void fski_svg_compute_style(const svg_element *element, const svg_style *parent, svg_style *style) {
    svg_style first;
    if (!parent) {
        first = INITIAL;
        if (!element->document->image_line) first.color.color = element->document->loader->options.color;
        parent = &first;
    }
    *style = *parent;
    style->own = INITIAL.own;
    svg_tag tag = element->tag;
    style->own.clips_overflow =
        (tag == SVG_SVG && element->parent) || tag == SVG_SYMBOL || tag == SVG_MARKER || tag == SVG_IMAGE;

    svg_reading reading = {.element = element, .parent = parent};
    apply_all(&reading, SVG_SETS_EM, style);
    apply_all(&reading, 0, style);
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is limited. */
const svg_style *fski_svg_style_in_place(svg_element *element) {
    if (element->style) return element->style;
    const svg_style *parent = element->parent ? fski_svg_style_in_place(element->parent) : NULL;
    svg_style *style = fski_svg_allocate(element->document->loader, 1, sizeof *style);
    if (style) fski_svg_compute_style(element, parent, style);
    return element->style = style;
}
