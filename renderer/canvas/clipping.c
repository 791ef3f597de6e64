/* Setting clips, and looking at the stencil. */
#include "canvas/canvas.h"

#include <math.h>

static void clip_to_path(fsk_canvas *canvas, const char *call, const fsk_path *path, fsk_clip_flags flags) {
    if (flags & ~(fsk_clip_flags)(FSK_CLIP_EVEN_ODD | FSK_CLIP_HARD | FSK_CLIP_INVERSE)) {
        fski_canvas_fail(canvas, call, FSK_ERROR_INVALID_ARGUMENT, "`flags` has bits that are not FSK_CLIP_ flags");
        return;
    }
    fski_region region = {path, &canvas->state.matrix,
                          flags & FSK_CLIP_EVEN_ODD ? FSK_FILL_EVEN_ODD : FSK_FILL_NONZERO};
    fski_clip_style style = {.hard = flags & FSK_CLIP_HARD, .inverse = flags & FSK_CLIP_INVERSE};
    fski_canvas_check_memory(canvas, call, fski_clip_push_region(&canvas->painter->clips, region, style));
}

static void clip_to_figure(fsk_canvas *canvas, const char *call, fski_figure figure, fsk_clip_flags flags) {
    fski_rounded shape;
    if (!fski_canvas_ready(canvas, call)) return;
    if (flags <= FSK_CLIP_EVEN_ODD && fski_rounded_place(&canvas->state.matrix, figure.rect, figure.radius, &shape))
        fski_canvas_check_memory(canvas, call, fski_clip_push_rounded(&canvas->painter->clips, &shape));
    else clip_to_path(canvas, call, fski_canvas_outline(canvas, figure).path, flags);
}

void fsk_canvas_clip_path(fsk_canvas *canvas, const fsk_path *path, fsk_clip_flags flags) {
    if (fski_canvas_accept_path(canvas, __func__, path)) clip_to_path(canvas, __func__, path, flags);
}

void fsk_canvas_clip_rect(fsk_canvas *canvas, fsk_rect rect, fsk_clip_flags flags) {
    clip_to_figure(canvas, __func__, fski_figure_rounded_rect(rect, 0), flags);
}

void fsk_canvas_clip_rounded_rect(fsk_canvas *canvas, fsk_rect rect, float radius, fsk_clip_flags flags) {
    clip_to_figure(canvas, __func__, fski_figure_rounded_rect(rect, radius), flags);
}

void fsk_canvas_clip_circle(fsk_canvas *canvas, float center_x, float center_y, float radius, fsk_clip_flags flags) {
    clip_to_figure(canvas, __func__, fski_figure_ellipse(center_x, center_y, radius, radius), flags);
}

/* Hues a golden angle apart, so that refs that are close in number are far apart in colour. */
static fsk_color color_for_ref(int ref, float opacity) {
    float hue = (float)ref * 2.39996f, third = 2 * FSK_PI / 3;
    return (fsk_color){0.58f + 0.42f * cosf(hue), 0.58f + 0.42f * cosf(hue - third), 0.58f + 0.42f * cosf(hue + third),
                       opacity};
}

void fsk_canvas_show_stencil(fsk_canvas *canvas, float opacity) {
    fski_ink ink;
    for (int ref = 1; fski_canvas_ready(canvas, __func__) && ref <= canvas->painter->stencil.last_ref; ref++)
        if (fski_canvas_mix_ink(canvas, color_for_ref(ref, opacity), &ink))
            fski_canvas_painted(canvas, __func__, fski_paint_ref(canvas->painter, (uint8_t)ref, &ink));
}
