/*
 * Filters. The scene has a chain of blurs and drop shadows, where SVG has a graph of primitives.
 *
 * So the graph is worked through in symbols. Each result is the source under some chain, or a shadow of the source, or
 * a flood; and a shadow under the plain source is a drop shadow, which is how editors write one. A filter that
 * comes to anything else is reported, and its element is drawn without it.
 */
#include "build.h"

#include <math.h>

enum { MAX_STEPS = 8, MAX_PRIMITIVES = 16 };

typedef enum picture_kind { UNKNOWN, SOURCE, SHADOW, FLOOD } picture_kind;

typedef struct picture {
    picture_kind kind;
    fsk_layer_filter shadow;      /* Of a shadow; a flood has only the colour. */
    const struct picture *before; /* Of a source that is not plain: the chain before `step`. */
    fsk_layer_filter step;
    const char *name;
} picture;

typedef struct graph {
    const svg_element *primitive; /* The one that is being read. */
    const svg_style *style;
    fsk_point scale;
    picture source, alpha, unknown, results[MAX_PRIMITIVES];
    size_t count;
} graph;

typedef struct chain {
    fsk_layer_filter steps[MAX_STEPS];
    size_t count;
} chain;

/* ---- Primitives ---- */

static const picture *input(const graph *self, const svg_element *element, const char *attribute) {
    const char *name = fski_svg_attribute(element, attribute);
    int standard =
        fski_svg_choice(name, "SourceGraphic SourceAlpha BackgroundImage BackgroundAlpha FillPaint StrokePaint");
    if (standard >= 0) return standard == 0 ? &self->source : standard == 1 ? &self->alpha : &self->unknown;
    for (size_t i = self->count; name && i--;)
        if (self->results[i].name && strcmp(self->results[i].name, name) == 0) return &self->results[i];
    return self->count ? &self->results[self->count - 1] : &self->source;
}

static float number(const graph *self, const char *name, float fallback) {
    const char *text = fski_svg_attribute(self->primitive, name);
    if (text) fski_svg_take_number(&text, &fallback);
    return fallback;
}

static fsk_point offset(const graph *self, float fallback) {
    return (fsk_point){number(self, "dx", fallback) * self->scale.x, number(self, "dy", fallback) * self->scale.y};
}

static fsk_point deviation(const graph *self, float fallback) {
    const char *text = fski_svg_attribute(self->primitive, "stdDeviation");
    float x = fallback, y;
    if (!text || !fski_svg_take_listed_number(&text, &x) || !fski_svg_take_number(&text, &y)) y = x;
    return x < 0 || y < 0 ? (fsk_point){0} : (fsk_point){x * self->scale.x, y * self->scale.y};
}

static fsk_color flood_color(const graph *self) {
    return svg_color_of(self->style, &self->style->own.flood_color, self->style->own.flood_opacity);
}

static picture with_step(const picture *in, fsk_layer_filter step) {
    return (picture){in->kind == SOURCE ? SOURCE : UNKNOWN, .before = in, .step = step};
}

static picture blur(const picture *in, fsk_point by) {
    if (by.x == 0 && by.y == 0) return *in;
    if (in->kind != SHADOW) return with_step(in, (fsk_layer_filter){FSK_LAYER_FILTER_BLUR, by});
    picture out = *in;
    out.shadow.deviation = (fsk_point){hypotf(in->shadow.deviation.x, by.x), hypotf(in->shadow.deviation.y, by.y)};
    return out;
}

static picture move(const picture *in, fsk_point by) {
    picture out = *in;
    out.shadow.offset = (fsk_point){in->shadow.offset.x + by.x, in->shadow.offset.y + by.y};
    return in->kind == SHADOW || (by.x == 0 && by.y == 0) ? out : (picture){UNKNOWN};
}

static picture over(const picture *top, const picture *bottom) {
    if (bottom->kind == FLOOD && bottom->shadow.color.a == 0) return *top;
    if (top->kind != SOURCE || top->before || bottom->kind != SHADOW) return (picture){UNKNOWN};
    return with_step(top, bottom->shadow);
}

/* A flood inside the source or its shadow is a shadow in that colour. */
static picture inside(const graph *self, const picture *flood, const picture *shape) {
    picture out = shape->kind == SOURCE && !shape->before ? self->alpha : *shape;
    if (flood->kind != FLOOD || out.kind != SHADOW) return (picture){UNKNOWN};
    float alpha = out.shadow.color.a;
    out.shadow.color = flood->shadow.color;
    out.shadow.color.a *= alpha;
    return out;
}

static float to_srgb(float linear) {
    return linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

/* The source takes any matrix that acts on sRGB. A shadow takes only one that gives it one colour, and fades it. */
static picture tint(const graph *self, const picture *in) {
    const char *type = fski_svg_attribute(self->primitive, "type"),
               *text = fski_svg_attribute(self->primitive, "values");
    if (!text || (type && strcmp(type, "matrix") != 0)) return (picture){UNKNOWN};
    fsk_layer_filter step = {FSK_LAYER_FILTER_COLOR_MATRIX};
    float *m = step.parameters, rgb[3];
    for (int i = 0; i < 20; i++) {
        bool wanted = in->kind != SHADOW || (i < 15 ? i % 5 == 4 : i == 18);
        if (!fski_svg_take_listed_number(&text, &m[i]) || (!wanted && m[i] != 0)) return (picture){UNKNOWN};
    }
    if (in->kind != SHADOW) return self->style->linear_filters ? (picture){UNKNOWN} : with_step(in, step);
    for (int i = 0; i < 3; i++) {
        float value = fminf(fmaxf(m[5 * i + 4], 0), 1);
        rgb[i] = self->style->linear_filters ? to_srgb(value) : value;
    }
    picture out = *in;
    out.shadow.color = (fsk_color){rgb[0], rgb[1], rgb[2], in->shadow.color.a * fmaxf(m[18], 0)};
    return out.shadow.color.a <= 1 ? out : (picture){UNKNOWN};
}

static picture merge(const graph *self) {
    picture out = {FLOOD};
    for (const svg_element *node = self->primitive->first_child; node; node = node->next)
        if (strcmp(node->name, "feMergeNode") == 0) out = over(input(self, node, "in"), &out);
    return out;
}

static picture evaluate(const graph *self) {
    enum { BLUR, DROP_SHADOW, OFFSET, FLOODED, MERGE, BLEND, COMPOSITE, MATRIX };
    const svg_element *element = self->primitive;
    const picture *in = input(self, element, "in"), *second = input(self, element, "in2");
    int kind = fski_svg_choice(
        element->name, "feGaussianBlur feDropShadow feOffset feFlood feMerge feBlend feComposite feColorMatrix");
    const char *mode = fski_svg_attribute(element, kind == BLEND ? "mode" : "operator");
    switch (kind) {
    case BLUR: return blur(in, deviation(self, 0));
    case DROP_SHADOW:
        return with_step(in, (fsk_layer_filter){FSK_LAYER_FILTER_DROP_SHADOW, deviation(self, 2), offset(self, 2),
                                                flood_color(self)});
    case OFFSET: return move(in, offset(self, 0));
    case FLOODED: return (picture){FLOOD, .shadow.color = flood_color(self)};
    case MERGE: return merge(self);
    case BLEND:
    case COMPOSITE:
        if (!mode || fski_svg_choice(mode, "normal over") >= 0) return over(in, second);
        return strcmp(mode, "in") == 0 ? inside(self, in, second) : (picture){UNKNOWN};
    case MATRIX: return tint(self, in);
    default: return (picture){UNKNOWN};
    }
}

/* ---- A <filter> ---- */

static bool to_chain(const picture *result, chain *out) {
    *out = (chain){0};
    for (const picture *at = result; at->before; at = at->before) out->count++;
    if (result->kind != SOURCE || out->count > MAX_STEPS) return false;
    size_t i = out->count;
    for (const picture *at = result; at->before; at = at->before) out->steps[--i] = at->step;
    return true;
}

static bool read_graph(const svg_element *content, fsk_point scale, chain *out) {
    graph self = {.scale = scale, .source = {SOURCE}, .alpha = {SHADOW, {FSK_LAYER_FILTER_DROP_SHADOW, .color.a = 1}}};
    const svg_element *culprit = NULL;
    for (svg_element *element = content->first_child; element; element = element->next) {
        size_t cost = element->bytes / SVG_BYTES_PER_COPY + element->descendant_count / 4 + !svg_is_drawn(element->tag);
        if (!fski_svg_spend(content->document->loader, SVG_LIMIT_COPIES, cost, element->line)) return false;
        if (element->tag != SVG_UNKNOWN) continue;
        self.primitive = element;
        self.style = fski_svg_style_in_place(element);
        if (!self.style || self.count == MAX_PRIMITIVES) {
            fski_svg_unsupported(content, "a filter with so many primitives");
            return false;
        }
        picture result = evaluate(&self);
        result.name = fski_svg_attribute(element, "result");
        self.results[self.count++] = result;
        if (!culprit && result.kind == UNKNOWN) culprit = element;
        if (result.kind != UNKNOWN && (fski_svg_attribute(element, "width") || fski_svg_attribute(element, "height")))
            fski_svg_unsupported(element, "a filter primitive's subregion");
    }
    if (self.count && to_chain(&self.results[self.count - 1], out)) return true;
    if (culprit)
        fski_svg_warn(content->document->loader, culprit->line, "a filter with this <%.60s> is not supported",
                      culprit->name);
    else fski_svg_unsupported(content, "a filter that is not a blur or a drop shadow");
    return false;
}

static void apply(svg_item *item, const chain *steps) {
    if (!svg_ok(item->loader) || !steps->count) return;
    bool taken = fsk_node_get_clip(item->node, NULL) || fsk_node_get_effects(item->node).filter_count;
    if (taken && !fski_svg_wrap(item)) return;
    fsk_effects effects = {.filters = steps->steps, .filter_count = steps->count};
    fski_svg_check(item->loader, fsk_node_set_effects(item->node, &effects));
}

static void apply_element(svg_item *item, svg_element *element) {
    svg_item filter;
    const svg_template *template = fski_svg_begin_template(&filter, item, element);
    if (!template) return;
    fsk_rect box = fski_svg_box(item), region = {0};
    chain steps;
    if (template->content) {
        bool by_box = fski_svg_is_by_box(template->settings[SVG_SET_CONTENT_UNITS], false);
        if (!read_graph(template->content, by_box ? (fsk_point){box.width, box.height} : (fsk_point){1, 1}, &steps))
            return;
        apply(item, &steps);
        by_box = fski_svg_is_by_box(template->settings[SVG_SET_UNITS], true);
        region = fski_svg_region(&filter, template->settings, true, by_box ? &box : NULL);
    }
    fski_svg_clip_to_rect(item, region);
}

/* ---- The functions of CSS ---- */

static bool take_function(const svg_item *item, const char **text, fsk_layer_filter *step) {
    svg_units units = svg_units_of(item->element, &item->style);
    int function = fski_svg_take_choice(text, "blur drop-shadow");
    if (function < 0 || !fski_svg_take(text, "(")) return false;
    *step = (fsk_layer_filter){function ? FSK_LAYER_FILTER_DROP_SHADOW : FSK_LAYER_FILTER_BLUR,
                               .color = item->style.color.color};
    svg_length lengths[3] = {0};
    int count = 0;
    for (int side = 0; side < 2; side++) {
        if (function && fski_svg_take_choice(text, "currentColor") < 0) fski_svg_take_color(text, &step->color);
        while (count < (function ? 3 : 1) && fski_svg_take_length(text, &units, &lengths[count]))
            if (lengths[count++].relative) return false;
    }
    float spread = lengths[function ? 2 : 0].value;
    step->deviation = (fsk_point){spread, spread};
    if (function) step->offset = (fsk_point){lengths[0].value, lengths[1].value};
    return spread >= 0 && (!function || count >= 2) && fski_svg_take(text, ")");
}

void fski_svg_add_filters(svg_item *item) {
    const char *text = item->style.own.filter;
    for (int count = 0; !svg_at_end(text) && svg_ok(item->loader); count++) {
        const char *start = svg_skip_space(text);
        svg_span url;
        chain step = {.count = 1};
        if (count < MAX_STEPS && fski_svg_take_url(&text, &url)) {
            svg_element *element = fski_svg_follow(item->element, url);
            if (element && element->tag == SVG_FILTER) apply_element(item, element);
        } else if (count < MAX_STEPS && take_function(item, &text, step.steps)) {
            apply(item, &step);
        } else {
            fski_svg_warn(item->loader, item->element->line, "the filter \"%.60s\" is not supported", start);
            return;
        }
    }
}
