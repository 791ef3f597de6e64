/* Turning a paint into an ink: where its gradient or pattern lies, seen from the pixels. */
#include "canvas/image.h"

#include <math.h>

bool fski_canvas_mix_ink(const fsk_canvas *canvas, fsk_color color, fski_ink *ink) {
    if (!fski_finite4(color.r, color.g, color.b, color.a)) return false;
    fski_color_to_bytes(color, canvas->state.alpha, ink->color);
    ink->kind = FSKI_PAINT_COLOR;
    ink->opaque = ink->color[3] == 255;
    ink->box = canvas->painter->target;
    ink->source = NULL;
    ink->sampler = 0;
    return ink->color[3] != 0;
}

/* The present transform, after a paint's own. */
static fsk_matrix paint_to_pixels(const fsk_canvas *canvas, const fsk_matrix *own) {
    return fsk_matrix_multiply(canvas->state.matrix, fski_matrix_or_identity(*own));
}

/* ---- Gradients ---- */

fsk_gradient fsk_gradient_linear(float x0, float y0, float x1, float y1, const fsk_gradient_stop *stops,
                                 size_t stop_count) {
    return (fsk_gradient){FSK_GRADIENT_LINEAR, {x0, y0}, {x1, y1}, .stops = stops, .stop_count = stop_count};
}

fsk_gradient fsk_gradient_radial(float center_x, float center_y, float radius, const fsk_gradient_stop *stops,
                                 size_t stop_count) {
    fsk_point center = {center_x, center_y};
    return (fsk_gradient){FSK_GRADIENT_RADIAL,  center,         center,
                          .end_radius = radius, .stops = stops, .stop_count = stop_count};
}

fsk_gradient fsk_gradient_conic(float center_x, float center_y, float angle, const fsk_gradient_stop *stops,
                                size_t stop_count) {
    return (fsk_gradient){
        FSK_GRADIENT_CONIC, {center_x, center_y}, .angle = angle, .stops = stops, .stop_count = stop_count};
}

/* The x axis of the space that the shader wants the gradient in, and for a radial one the shader's terms. */
static fsk_point axis_of(const fsk_gradient *g, fski_gradient_paint *paint) {
    fsk_point span = {g->end.x - g->start.x, g->end.y - g->start.y};
    paint->span = paint->radius = paint->growth = paint->square_term = 0;
    if (g->kind == FSK_GRADIENT_LINEAR) return span;
    if (g->kind == FSK_GRADIENT_CONIC) return (fsk_point){cosf(g->angle), sinf(g->angle)};
    if (!(g->start_radius >= 0 && g->end_radius >= 0)) return (fsk_point){0, 0};

    float distance = hypotf(span.x, span.y), growth = g->end_radius - g->start_radius, unit = distance + fabsf(growth);
    paint->span = distance / unit;
    paint->radius = g->start_radius / unit;
    paint->growth = growth / unit;
    /* Circles that touch from inside lose this term, and rounding must not bring it back with either sign. */
    float square_term = paint->span - fabsf(paint->growth);
    paint->square_term = fabsf(square_term) < 1e-5f ? 0 : square_term;
    return distance > 0 ? (fsk_point){span.x / paint->span, span.y / paint->span} : (fsk_point){unit, 0};
}

/* About the most pixels that the gradient's whole range can be spread over. */
static float length_in_pixels(const fsk_gradient *g, const fsk_matrix *to_pixels, fski_box box) {
    float along = hypotf(to_pixels->a, to_pixels->b);
    if (g->kind == FSK_GRADIENT_LINEAR) return along;
    if (g->kind == FSK_GRADIENT_RADIAL) return fski_maxf(along, hypotf(to_pixels->c, to_pixels->d));
    return 2 * FSK_PI *
           hypotf(fski_maxf(to_pixels->e - (float)box.x0, (float)box.x1 - to_pixels->e),
                  fski_maxf(to_pixels->f - (float)box.y0, (float)box.y1 - to_pixels->f));
}

const char *fski_gradient_problem(const fsk_gradient *gradient) {
    bool bad = (unsigned)gradient->kind > FSK_GRADIENT_CONIC || (unsigned)gradient->extend > FSK_EXTEND_NONE ||
               (gradient->stop_count && !gradient->stops);
    return bad ? "the gradient's kind or extend is out of range, or its stops are NULL" : NULL;
}

static fsk_color clamped(fsk_color c) {
    return (fsk_color){fski_clampf(c.r, 0, 1), fski_clampf(c.g, 0, 1), fski_clampf(c.b, 0, 1), fski_clampf(c.a, 0, 1)};
}

/* Makes a placed gradient a fade, if it is one. */
static bool mix_fade(const fsk_gradient *g, fski_ink *ink) {
    if (g->kind != FSK_GRADIENT_LINEAR || g->stop_count != 2 || g->stops[0].offset > 0 || g->stops[1].offset < 1 ||
        (g->extend != FSK_EXTEND_PAD && g->extend != FSK_EXTEND_DEFAULT))
        return false;
    fsk_color from = clamped(g->stops[0].color), to = clamped(g->stops[1].color);
    if (g->premultiplied && from.a != to.a) return false;
    ink->kind = FSKI_PAINT_FADE;
    ink->as.fade.start = from;
    ink->as.fade.change = (fsk_color){to.r - from.r, to.g - from.g, to.b - from.b, to.a - from.a};
    return true;
}

static bool mix_gradient(fsk_canvas *canvas, const char *call, const fsk_gradient *g, fski_ink *ink) {
    if (fski_gradient_problem(g)) {
        fski_canvas_fail(canvas, call, FSK_ERROR_INVALID_ARGUMENT, fski_gradient_problem(g));
        return false;
    }
    /* A radial gradient may leave some of the plane unpainted. */
    ink->opaque &= g->kind != FSK_GRADIENT_RADIAL && g->extend != FSK_EXTEND_NONE;
    for (const fsk_gradient_stop *stop = g->stops; stop != NULL && stop < g->stops + g->stop_count; stop++) {
        if (!fski_finite4(stop->color.r, stop->color.g, stop->color.b, stop->color.a) || !isfinite(stop->offset))
            return false;
        ink->opaque &= stop->color.a >= 1;
    }

    fski_gradient_paint *paint = &ink->as.gradient;
    fsk_point axis = axis_of(g, paint);
    fsk_matrix placed = paint_to_pixels(canvas, &g->transform);
    fsk_matrix to_pixels =
        fski_multiply(&placed, &(fsk_matrix){axis.x, axis.y, -axis.y, axis.x, g->start.x, g->start.y});
    if (g->stop_count == 0 || !fsk_matrix_invert(to_pixels, &paint->to_gradient)) return false;
    if (mix_fade(g, ink)) return true;
    ink->kind = g->kind == FSK_GRADIENT_LINEAR   ? FSKI_PAINT_LINEAR
                : g->kind == FSK_GRADIENT_RADIAL ? FSKI_PAINT_RADIAL
                                                 : FSKI_PAINT_CONIC;
    float length = length_in_pixels(g, &to_pixels, ink->box);
    fski_canvas_check_memory(canvas, call,
                             fski_ramps_add(&canvas->painter->list.ramps, canvas->host, g, length, paint));
    return canvas->drawing;
}

/* ---- Patterns ---- */

static fsk_wrap wrap_for(fsk_extend extend) {
    return extend == FSK_EXTEND_REFLECT                            ? FSK_WRAP_MIRROR
           : extend == FSK_EXTEND_PAD || extend == FSK_EXTEND_NONE ? FSK_WRAP_CLAMP
                                                                   : FSK_WRAP_REPEAT;
}

static bool mix_pattern(fsk_canvas *canvas, const char *call, const fsk_pattern *pattern, fski_ink *ink) {
    fsk_image *image = pattern->image;
    if (!fski_canvas_accept_image(canvas, call, image)) return false;
    if ((unsigned)pattern->extend_x > FSK_EXTEND_NONE || (unsigned)pattern->extend_y > FSK_EXTEND_NONE) {
        fski_canvas_fail(canvas, call, FSK_ERROR_INVALID_ARGUMENT, "the pattern's extend is not an fsk_extend");
        return false;
    }
    fski_pattern_paint *paint = &ink->as.pattern;
    fsk_rect size = fsk_image_get_rect(image);
    fsk_matrix placed = paint_to_pixels(canvas, &pattern->transform), *m = &paint->to_texture;
    if (!fsk_matrix_invert(fski_multiply(&placed, &(fsk_matrix){.a = size.width, .d = size.height}), m) ||
        !fski_canvas_note(canvas, fski_image_prepare_pattern(image)))
        return false;

    fsk_wrap wrap_x = wrap_for(pattern->extend_x), wrap_y = wrap_for(pattern->extend_y);
    /* Whole periods only cost precision. */
    if (wrap_x != FSK_WRAP_CLAMP) m->e = fmodf(m->e, 2);
    if (wrap_y != FSK_WRAP_CLAMP) m->f = fmodf(m->f, 2);
    paint->pixels = (fsk_point){1 / hypotf(m->a, m->c), 1 / hypotf(m->b, m->d)};
    paint->continues = (fsk_point){pattern->extend_x != FSK_EXTEND_NONE, pattern->extend_y != FSK_EXTEND_NONE};

    bool shrunk = fski_maxf(size.width / paint->pixels.x, size.height / paint->pixels.y) > 1.01f;
    fski_filter filter =
        shrunk && canvas->state.image_filter == FSK_IMAGE_FILTER_MIPMAPS ? FSKI_FILTER_TRILINEAR : FSKI_FILTER_LINEAR;
    if (canvas->state.image_filter == FSK_IMAGE_FILTER_NEAREST || image->only_nearest) filter = FSKI_FILTER_NEAREST;
    if (filter == FSKI_FILTER_NEAREST) fski_break_ties(m, (fsk_point){1 / size.width, 1 / size.height});
    ink->kind = FSKI_PAINT_PATTERN;
    ink->opaque &= image->opaque && paint->continues.x + paint->continues.y == 2;
    ink->source = &image->whole.source;
    ink->sampler = fski_sampler_id(filter, wrap_x, wrap_y);
    image->drawn_in = canvas->epoch;
    return true;
}

bool fski_canvas_mix_paint(fsk_canvas *canvas, const char *call, const fsk_paint *paint, fski_ink *ink) {
    if (!paint->gradient && !paint->pattern) return fski_canvas_mix_ink(canvas, paint->color, ink);
    if (!fski_canvas_mix_ink(canvas, (fsk_color){1, 1, 1, 1}, ink)) return false;
    return paint->gradient ? mix_gradient(canvas, call, paint->gradient, ink)
                           : mix_pattern(canvas, call, paint->pattern, ink);
}
