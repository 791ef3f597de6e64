/* What gradients, patterns and filters inherit through href. It is worked out once for each. */
#include "build.h"

#include <math.h>

#define REGION [SVG_SET_X] = "x", [SVG_SET_Y] = "y", [SVG_SET_WIDTH] = "width", [SVG_SET_HEIGHT] = "height"
#define GRADIENT [SVG_SET_UNITS] = "gradientUnits", [SVG_SET_SPREAD] = "spreadMethod"

/* By tag, from SVG_PATTERN on. */
static const char *const NAMES[][SVG_SETTING_COUNT] = {
    {REGION, [SVG_SET_UNITS] = "patternUnits", "patternContentUnits", "viewBox", "preserveAspectRatio"},
    {GRADIENT, [SVG_SET_X1] = "x1", "y1", "x2", "y2"},
    {GRADIENT, [SVG_SET_CX] = "cx", "cy", "r", "fx", "fy", "fr"},
    {REGION, [SVG_SET_UNITS] = "filterUnits", "primitiveUnits"},
};

static void read_stops(const svg_element *gradient, svg_template *template) {
    float floor = 0;
    for (svg_element *stop = gradient->first_child; stop; stop = stop->next) {
        const svg_style *style = stop->tag == SVG_STOP ? fski_svg_style_in_place(stop) : NULL;
        if (!style) continue;
        const char *text = fski_svg_attribute(stop, "offset");
        float offset;
        if (text && fski_svg_take_fraction(&text, &offset) && svg_at_end(text)) floor = fminf(fmaxf(offset, floor), 1);
        fsk_gradient_stop read = {floor, svg_color_of(style, &style->own.stop_color, style->own.stop_opacity)};
        (void)SVG_PUSH(gradient->document->loader, template->stops, read);
    }
}

static bool has_content(const svg_element *element) {
    for (const svg_element *child = element->first_child; child; child = child->next)
        if (svg_is_gradient(element->tag) ? child->tag == SVG_STOP : child->tag != SVG_SILENT) return true;
    return false;
}

/* NOLINTNEXTLINE(misc-no-recursion): chains have no cycles by now, and their length is limited. */
static const svg_template *template_of(svg_element *element) {
    if (element->template) return element->template;
    const svg_template *base = element->target ? template_of(element->target) : NULL;
    const svg_style *style = fski_svg_style_in_place(element);
    svg_template *template = fski_svg_allocate(element->document->loader, 1, sizeof *template);
    if (!template || !style) return NULL;
    if (base) *template = *base;

    for (int i = 0; i < SVG_SETTING_COUNT; i++) {
        const char *name = NAMES[element->tag - SVG_PATTERN][i];
        const char *value = name ? fski_svg_attribute(element, name) : NULL;
        if (value) template->settings[i] = value;
    }
    if (style->own.transform) template->transformed = style;
    if (has_content(element)) {
        template->content = element;
        template->stops.count = template->stops.capacity = 0;
        read_stops(element, template);
    }
    return element->template = template;
}

const svg_template *fski_svg_begin_template(svg_item *item, const svg_item *user, svg_element *element) {
    const svg_template *template = template_of(element);
    if (!template || !fski_svg_begin_resource(item, user, element)) return NULL;
    if (template->transformed) item->style.own = template->transformed->own;
    size_t bytes = template->stops.count * sizeof(fsk_gradient_stop);
    for (int i = 0; i < SVG_SETTING_COUNT; i++)
        if (template->settings[i]) bytes += strlen(template->settings[i]);
    if (item->style.own.transform) bytes += strlen(item->style.own.transform);
    return fski_svg_spend(item->loader, SVG_LIMIT_COPIES, bytes / SVG_BYTES_PER_COPY, element->line) ? template : NULL;
}
