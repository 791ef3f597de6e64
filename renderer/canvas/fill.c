/* Filling shapes and paths. */
#include "canvas/canvas.h"

#include <math.h>

fski_figure fski_figure_rounded_rect(fsk_rect rect, float radius) {
    if (!fski_rect_is_finite(rect) || !isfinite(radius)) return (fski_figure){0};
    rect = fski_rect_normalized(rect);
    radius = fski_clampf(radius, 0, fski_minf(rect.width, rect.height) / 2);
    return (fski_figure){rect, {radius, radius}};
}

fski_figure fski_figure_ellipse(float center_x, float center_y, float radius_x, float radius_y) {
    fsk_rect rect = {center_x - radius_x, center_y - radius_y, 2 * radius_x, 2 * radius_y};
    if (!fski_rect_is_finite(rect) || radius_x < 0 || radius_y < 0) return (fski_figure){0};
    return (fski_figure){rect, {radius_x, radius_y}};
}

fski_region fski_canvas_outline(fsk_canvas *canvas, fski_figure figure) {
    fski_rounded_outline(figure.rect, figure.radius, &canvas->outline);
    return (fski_region){&canvas->outline, &canvas->state.matrix, FSK_FILL_NONZERO};
}

bool fski_canvas_mix_ink(const fsk_canvas *canvas, fsk_color color, fski_ink *ink) {
    if (!fski_finite4(color.r, color.g, color.b, color.a)) return false;
    float channels[4] = {color.r, color.g, color.b, 1}, alpha = 255 * fski_clampf(color.a, 0, 1) * canvas->state.alpha;
    for (int i = 0; i < 4; i++) ink->color[i] = (uint8_t)(fski_clampf(channels[i], 0, 1) * alpha + 0.5f);
    ink->kind = FSKI_PAINT_COLOR;
    ink->box = canvas->painter.target;
    ink->source = NULL;
    ink->filter = 0;
    return ink->color[3] != 0;
}

void fski_canvas_fill_figure(fsk_canvas *canvas, const char *call, fski_figure figure, const fski_ink *ink) {
    if (figure.rect.width == 0 || figure.rect.height == 0) return;
    fski_rounded shape;
    if (fski_rounded_place(&canvas->state.matrix, figure.rect, figure.radius, &shape)) {
        fski_canvas_painted(canvas, call, fski_paint_rounded(&canvas->painter, &shape, ink));
    } else {
        fski_region region = fski_canvas_outline(canvas, figure);
        fski_canvas_painted(canvas, call, fski_paint_produced(&canvas->painter, fski_region_producer(&region), ink));
    }
}

void fski_canvas_paint(fsk_canvas *canvas, const char *call, fski_producer producer, const fsk_paint *paint) {
    fski_ink ink;
    if (fski_canvas_mix_ink(canvas, paint->color, &ink))
        fski_canvas_painted(canvas, call, fski_paint_produced(&canvas->painter, producer, &ink));
}

static void fill(fsk_canvas *canvas, const char *call, fski_figure figure, const fsk_paint *paint) {
    fski_ink ink;
    if (fski_canvas_ready(canvas, call) && fski_canvas_mix_ink(canvas, paint->color, &ink))
        fski_canvas_fill_figure(canvas, call, figure, &ink);
}

void fsk_canvas_fill_rect(fsk_canvas *canvas, fsk_rect rect, fsk_paint paint) {
    fill(canvas, __func__, fski_figure_rounded_rect(rect, 0), &paint);
}

void fsk_canvas_fill_rounded_rect(fsk_canvas *canvas, fsk_rect rect, float radius, fsk_paint paint) {
    fill(canvas, __func__, fski_figure_rounded_rect(rect, radius), &paint);
}

void fsk_canvas_fill_circle(fsk_canvas *canvas, float center_x, float center_y, float radius, fsk_paint paint) {
    fill(canvas, __func__, fski_figure_ellipse(center_x, center_y, radius, radius), &paint);
}

void fsk_canvas_fill_ellipse(fsk_canvas *canvas, float center_x, float center_y, float radius_x, float radius_y,
                             fsk_paint paint) {
    fill(canvas, __func__, fski_figure_ellipse(center_x, center_y, radius_x, radius_y), &paint);
}

bool fski_canvas_accept_path(fsk_canvas *canvas, const char *call, const fsk_path *path) {
    if (!fski_canvas_ready(canvas, call)) return false;
    if (!path) fski_canvas_fail(canvas, call, FSK_ERROR_INVALID_ARGUMENT, "`path` is NULL");
    else if (path->out_of_memory)
        fski_canvas_fail(canvas, call, FSK_ERROR_OUT_OF_MEMORY, "memory ran out while the path was built");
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
