/* Filling shapes and paths. */
#include "canvas/canvas.h"

#include <math.h>

fski_figure fski_figure_rounded_rect(fsk_rect rect, float radius) {
    if (!fski_rect_is_finite(rect) || !isfinite(radius)) return (fski_figure){.not_finite = true};
    rect = fski_rect_normalized(rect);
    radius = fski_clampf(radius, 0, fski_minf(rect.width, rect.height) / 2);
    return (fski_figure){rect, {radius, radius}};
}

fski_figure fski_figure_ellipse(float center_x, float center_y, float radius_x, float radius_y) {
    fsk_rect rect = {center_x - radius_x, center_y - radius_y, 2 * radius_x, 2 * radius_y};
    if (!fski_rect_is_finite(rect)) return (fski_figure){.not_finite = true};
    if (radius_x < 0 || radius_y < 0) return (fski_figure){0};
    return (fski_figure){rect, {radius_x, radius_y}};
}

fski_region fski_canvas_outline(fsk_canvas *canvas, fski_figure figure) {
    fski_rounded_outline(figure.rect, figure.radius, &canvas->outline);
    return (fski_region){&canvas->outline, &canvas->state.matrix, FSK_FILL_NONZERO};
}

/* Slivers and elliptical corners have programs for colours only. */
static bool has_program(const fsk_canvas *canvas, const fski_rounded *shape, const fski_ink *ink) {
    if (!fski_rounded_is_sliver(shape)) return ink->kind == FSKI_PAINT_COLOR || !fski_rounded_is_elliptical(shape);
    return ink->kind == FSKI_PAINT_COLOR && fski_rounded_is_square_cornered(shape) && !canvas->painter->multisampled;
}

void fski_canvas_fill_figure(fsk_canvas *canvas, const char *call, fski_figure figure, const fski_ink *ink) {
    if (figure.rect.width == 0 || figure.rect.height == 0) return;
    fski_rounded shape;
    if (fski_rounded_place_any(&canvas->state.matrix, figure.rect, figure.radius, &shape) &&
        has_program(canvas, &shape, ink)) {
        fski_canvas_painted(canvas, call, fski_paint_rounded(canvas->painter, &shape, ink));
    } else {
        fski_region region = fski_canvas_outline(canvas, figure);
        fski_canvas_painted(canvas, call, fski_paint_produced(canvas->painter, fski_region_producer(&region), ink));
    }
}

static void draw_produced(fsk_canvas *canvas, const char *call, const fski_drawing *drawing) {
    fski_ink ink;
    if (fski_canvas_mix_paint(canvas, call, drawing->paint, &ink))
        fski_canvas_painted(canvas, call, fski_paint_produced(canvas->painter, *drawing->producer, &ink));
}

fski_drawing fski_drawing_of(const fski_producer *producer, const fsk_paint *paint) {
    return (fski_drawing){draw_produced, .paint = paint, .producer = producer};
}

void fski_canvas_paint(fsk_canvas *canvas, const char *call, fski_producer producer, const fsk_paint *paint) {
    fski_drawing drawing = fski_drawing_of(&producer, paint);
    fski_canvas_compose(canvas, call, &drawing);
}

static void draw_figure(fsk_canvas *canvas, const char *call, const fski_drawing *drawing) {
    fski_ink ink;
    if (fski_canvas_mix_paint(canvas, call, drawing->paint, &ink))
        fski_canvas_fill_figure(canvas, call, *drawing->figure, &ink);
}

void fski_canvas_fill(fsk_canvas *canvas, const char *call, fski_figure figure, const fsk_paint *paint) {
    if (fski_canvas_ready(canvas, call))
        fski_canvas_compose(canvas, call, &(fski_drawing){draw_figure, NULL, paint, &figure});
}

void fsk_canvas_clear_rect(fsk_canvas *canvas, fsk_rect rect) {
    if (!fski_canvas_ready(canvas, __func__)) return;
    fski_ink eraser = {.color = {255, 255, 255, 255}, .box = canvas->painter->target};
    canvas->painter->composite = FSK_COMPOSITE_DESTINATION_OUT;
    fski_canvas_fill_figure(canvas, __func__, fski_figure_rounded_rect(rect, 0), &eraser);
    canvas->painter->composite = canvas->state.composite;
}

void fsk_canvas_fill_rect(fsk_canvas *canvas, fsk_rect rect, fsk_paint paint) {
    fski_canvas_fill(canvas, __func__, fski_figure_rounded_rect(rect, 0), &paint);
}

void fsk_canvas_fill_rounded_rect(fsk_canvas *canvas, fsk_rect rect, float radius, fsk_paint paint) {
    fski_canvas_fill(canvas, __func__, fski_figure_rounded_rect(rect, radius), &paint);
}

void fsk_canvas_fill_circle(fsk_canvas *canvas, float center_x, float center_y, float radius, fsk_paint paint) {
    fski_canvas_fill(canvas, __func__, fski_figure_ellipse(center_x, center_y, radius, radius), &paint);
}

void fsk_canvas_fill_ellipse(fsk_canvas *canvas, float center_x, float center_y, float radius_x, float radius_y,
                             fsk_paint paint) {
    fski_canvas_fill(canvas, __func__, fski_figure_ellipse(center_x, center_y, radius_x, radius_y), &paint);
}

bool fski_canvas_accept_path(fsk_canvas *canvas, const char *call, const fsk_path *path) {
    if (!fski_canvas_ready(canvas, call)) return false;
    if (!path) fski_canvas_fail(canvas, call, FSK_ERROR_INVALID_ARGUMENT, "`path` is NULL");
    else if (path->out_of_memory)
        fski_canvas_fail(canvas, call, FSK_ERROR_OUT_OF_MEMORY, "memory ran out while the path was built");
    else fski_gauge_raise(&canvas->gauges[FSKI_GAUGE_PATH], path->points.count * FSKI_POINT_COST);
    return canvas->drawing;
}

void fsk_canvas_fill_path(fsk_canvas *canvas, const fsk_path *path, fsk_fill_rule rule, fsk_paint paint) {
    if (!fski_canvas_accept_path(canvas, __func__, path)) return;
    if ((unsigned)rule > FSK_FILL_EVEN_ODD)
        fski_canvas_fail(canvas, __func__, FSK_ERROR_INVALID_ARGUMENT, "`rule` is not an fsk_fill_rule");
    else
        fski_canvas_paint(canvas, __func__, fski_region_producer(&(fski_region){path, &canvas->state.matrix, rule}),
                          &paint);
}
