/* From an element's style to a node's: its two brushes and its line. */
#include "build.h"

#include <math.h>

static const svg_paint *paint_of(const svg_item *item, bool stroke) {
    return stroke ? &item->style.stroke : &item->style.fill;
}

static bool is_from_context(const svg_paint *paint) {
    return !paint->server && (paint->kind == SVG_PAINT_CONTEXT_FILL || paint->kind == SVG_PAINT_CONTEXT_STROKE);
}

static bool use_server(const svg_item *owner, svg_element *server, fsk_rect box, fsk_brush *brush, svg_brush *parts) {
    if (svg_is_gradient(server->tag)) return fski_svg_make_gradient(owner, server, box, brush, &parts->gradient);
    if (server->tag == SVG_UNKNOWN) fski_svg_unsupported_element(server);
    if (server->tag != SVG_PATTERN || !fski_svg_make_pattern(owner, server, box, &parts->pattern)) return false;
    if (parts->pattern.tile) brush->pattern = &parts->pattern;
    return true;
}

/* A gradient or pattern from the context stays where it is on the context's element. */
static void move_from(const svg_item *context, const svg_item *item, const fsk_brush *brush, svg_brush *parts) {
    fsk_matrix inward, *transform = brush->gradient ? &parts->gradient.transform : &parts->pattern.transform;
    if ((brush->gradient || brush->pattern) && fsk_matrix_invert(item->matrix, &inward))
        *transform = fsk_matrix_multiply(fsk_matrix_multiply(inward, context->matrix), *transform);
}

static fsk_brush resolve_brush(const svg_item *item, bool stroke, svg_brush *parts) {
    const svg_paint *paint = paint_of(item, stroke);
    svg_item *context = NULL;
    while (is_from_context(paint)) {
        context = context ? context->context : item->context;
        if (!context) return (fsk_brush){0};
        paint = paint_of(context, paint->kind == SVG_PAINT_CONTEXT_STROKE);
    }
    const svg_item *owner = context ? context : item;
    float opacity = stroke ? item->style.stroke_opacity : item->style.fill_opacity;

    fsk_brush brush = {0};
    if (paint->server && item->measuring) return (fsk_brush){.color.a = 1};
    if (paint->server &&
        use_server(owner, paint->server, context ? fski_svg_measure(context) : fski_svg_box(item), &brush, parts)) {
        if (context) move_from(context, item, &brush, parts);
        if (brush.gradient || brush.pattern) brush.transparency = 1 - opacity;
        brush.color.a *= opacity;
    } else if (paint->kind == SVG_PAINT_COLOR || paint->kind == SVG_PAINT_CURRENT) {
        brush.color = svg_color_of(&owner->style, paint, opacity);
    }
    return brush;
}

static void resolve_dashes(const svg_item *item, fsk_stroke *line) {
    const char *text = item->style.dashes.text;
    if (!text ||
        !fski_svg_spend(item->loader, SVG_LIMIT_COPIES, strlen(text) / SVG_BYTES_PER_COPY, item->element->line))
        return;
    svg_units units = item->element->document->units;
    units.em = item->style.dashes.em;
    FSKI_ARRAY(float) dashes = {0};
    for (svg_length dash; fski_svg_take_length(&text, &units, &dash); fski_svg_take(&text, ","))
        if (!SVG_PUSH(item->loader, dashes, fski_svg_resolve(dash, item->viewport, SVG_DIAGONAL))) return;
    line->dashes = dashes.items;
    line->dash_count = dashes.count;
    line->dash_offset = fski_svg_resolve(item->style.dash_offset, item->viewport, SVG_DIAGONAL);
}

void fski_svg_resolve_paints(const svg_item *item, svg_paints *paints) {
    const svg_style *from = &item->style;
    fsk_style *style = &paints->style;
    *style = (fsk_style){.fill_rule = (fsk_fill_rule)(item->clipping ? from->clip_rule : from->fill_rule),
                         .crisp_edges = from->crisp};
    if (item->clipping) return;
    if (item->element->tag != SVG_LINE) style->fill = resolve_brush(item, false, &paints->fill);

    float width = fski_svg_resolve(from->stroke_width, item->viewport, SVG_DIAGONAL);
    if (width <= 0 || (from->stroke.kind == SVG_PAINT_NONE && !from->stroke.server)) return;
    style->stroke = resolve_brush(item, true, &paints->stroke);
    style->line = (fsk_stroke){width, (fsk_cap)from->cap, (fsk_join)from->join, fminf(from->miter_limit, 10000),
                               .hairline = from->own.fixed_stroke};
    style->stroke_first = from->order[from->order[0] == SVG_PART_MARKERS] == SVG_PART_STROKE;
    resolve_dashes(item, &style->line);
}
