#include "kit/formulas.h"

#include <math.h>

rgba premultiply(fsk_color color) { return (rgba){{color.r * color.a, color.g * color.a, color.b * color.a, color.a}}; }

double gaussian_share(double low, double high, double at, double deviation) {
    return (erf((high - at) / (deviation * sqrt(2))) - erf((low - at) / (deviation * sqrt(2)))) / 2;
}

/* ---- Operators ---- */

static double hard_light(double b, double s) { return s <= 0.5 ? b * 2 * s : b + (2 * s - 1) - b * (2 * s - 1); }

static double separable(fsk_composite mode, double b, double s) {
    switch (mode) {
    case FSK_COMPOSITE_MULTIPLY: return b * s;
    case FSK_COMPOSITE_SCREEN: return b + s - b * s;
    case FSK_COMPOSITE_OVERLAY: return hard_light(s, b);
    case FSK_COMPOSITE_DARKEN: return fmin(b, s);
    case FSK_COMPOSITE_LIGHTEN: return fmax(b, s);
    case FSK_COMPOSITE_COLOR_DODGE: return b == 0 ? 0 : s == 1 ? 1 : fmin(1, b / (1 - s));
    case FSK_COMPOSITE_COLOR_BURN: return b == 1 ? 1 : s == 0 ? 0 : 1 - fmin(1, (1 - b) / s);
    case FSK_COMPOSITE_HARD_LIGHT: return hard_light(b, s);
    case FSK_COMPOSITE_SOFT_LIGHT:
        if (s <= 0.5) return b - (1 - 2 * s) * b * (1 - b);
        return b + (2 * s - 1) * ((b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b)) - b);
    case FSK_COMPOSITE_DIFFERENCE: return fabs(b - s);
    default: return b + s - 2 * b * s;
    }
}

static double luminosity(rgba v) { return 0.3 * v.c[0] + 0.59 * v.c[1] + 0.11 * v.c[2]; }
static double least(rgba v) { return fmin(fmin(v.c[0], v.c[1]), v.c[2]); }
static double most(rgba v) { return fmax(fmax(v.c[0], v.c[1]), v.c[2]); }

static rgba with_luminosity_of(rgba v, rgba other) {
    double level = luminosity(other), shift = level - luminosity(v), low = least(v) + shift, high = most(v) + shift;
    for (int i = 0; i < 3; i++) {
        v.c[i] += shift;
        if (low < -1e-9) v.c[i] = level + (v.c[i] - level) * level / (level - low);
        if (high > 1 + 1e-9) v.c[i] = level + (v.c[i] - level) * (1 - level) / (high - level);
    }
    return v;
}

static rgba with_saturation_of(rgba v, rgba other) {
    double low = least(v), range = most(v) - low, wanted = most(other) - least(other);
    for (int i = 0; i < 3; i++) v.c[i] = range > 1e-9 ? (v.c[i] - low) * wanted / range : 0;
    return v;
}

static rgba blended(fsk_composite mode, rgba b, rgba s) {
    switch (mode) {
    case FSK_COMPOSITE_HUE: return with_luminosity_of(with_saturation_of(s, b), b);
    case FSK_COMPOSITE_SATURATION: return with_luminosity_of(with_saturation_of(b, s), b);
    case FSK_COMPOSITE_COLOR: return with_luminosity_of(s, b);
    case FSK_COMPOSITE_LUMINOSITY: return with_luminosity_of(b, s);
    default:
        for (int i = 0; i < 3; i++) b.c[i] = separable(mode, b.c[i], s.c[i]);
        return b;
    }
}

static rgba straight(rgba v) {
    for (int i = 0; i < 3; i++) v.c[i] = v.c[i] <= 0 ? 0 : v.c[i] >= v.c[3] ? 1 : v.c[i] / v.c[3];
    return v;
}

rgba composite_formula(fsk_composite composite, rgba source, rgba destination) {
    double sa = source.c[3], da = destination.c[3];
    rgba out;
    if (composite >= FSK_COMPOSITE_MULTIPLY) {
        rgba both = blended(composite, straight(destination), straight(source));
        both.c[3] = 1;
        for (int i = 0; i < 4; i++)
            out.c[i] = (1 - da) * source.c[i] + (1 - sa) * destination.c[i] + sa * da * both.c[i];
        return out;
    }
    const double shares[][2] = {
        [FSK_COMPOSITE_SOURCE_OVER] = {1, 1 - sa},
        [FSK_COMPOSITE_DESTINATION_OVER] = {1 - da, 1},
        [FSK_COMPOSITE_SOURCE_ATOP] = {da, 1 - sa},
        [FSK_COMPOSITE_DESTINATION_OUT] = {0, 1 - sa},
        [FSK_COMPOSITE_XOR] = {1 - da, 1 - sa},
        [FSK_COMPOSITE_LIGHTER] = {1, 1},
        [FSK_COMPOSITE_DESTINATION] = {0, 1},
        [FSK_COMPOSITE_CLEAR] = {0, 0},
        [FSK_COMPOSITE_COPY] = {1, 0},
        [FSK_COMPOSITE_SOURCE_IN] = {da, 0},
        [FSK_COMPOSITE_SOURCE_OUT] = {1 - da, 0},
        [FSK_COMPOSITE_DESTINATION_IN] = {0, sa},
        [FSK_COMPOSITE_DESTINATION_ATOP] = {1 - da, sa},
    };
    for (int i = 0; i < 4; i++) out.c[i] = shares[composite][0] * source.c[i] + shares[composite][1] * destination.c[i];
    return out;
}

/* ---- Gradients ---- */

/* The greatest t whose circle has a radius and passes through the point, or NaN. */
static double along_cone(const fsk_gradient *g, double x, double y) {
    double dx = g->end.x - g->start.x, dy = g->end.y - g->start.y, r = g->start_radius, dr = g->end_radius - r;
    double a = dx * dx + dy * dy - dr * dr, b = x * dx + y * dy + r * dr, c = x * x + y * y - r * r, best = NAN;
    for (int sign = -1; sign <= 1; sign += 2) {
        double t = a == 0 ? c / (2 * b) : (b + sign * sqrt(b * b - a * c)) / a;
        if (isfinite(t) && r + t * dr >= 0 && (g->extend != FSK_EXTEND_NONE || (t >= 0 && t <= 1)))
            best = fmax(best, t);
    }
    return best;
}

static rgba mix_stops(const fsk_gradient *g, fsk_color from, fsk_color to, double share) {
    float s = (float)share;
    if (!g->premultiplied)
        return premultiply((fsk_color){from.r + s * (to.r - from.r), from.g + s * (to.g - from.g),
                                       from.b + s * (to.b - from.b), from.a + s * (to.a - from.a)});
    rgba a = premultiply(from), b = premultiply(to);
    for (int i = 0; i < 4; i++) a.c[i] += share * (b.c[i] - a.c[i]);
    return a;
}

rgba gradient_formula(const fsk_gradient *g, double x, double y) {
    double dx = g->end.x - g->start.x, dy = g->end.y - g->start.y, t;
    x -= g->start.x;
    y -= g->start.y;
    if (g->kind == FSK_GRADIENT_LINEAR) t = (x * dx + y * dy) / (dx * dx + dy * dy);
    else if (g->kind == FSK_GRADIENT_RADIAL) t = along_cone(g, x, y);
    else t = (atan2(y, x) - g->angle) / (2 * FSK_PI);

    if (g->kind == FSK_GRADIENT_CONIC || g->extend == FSK_EXTEND_REPEAT) t -= floor(t);
    else if (g->extend == FSK_EXTEND_REFLECT) t = fabs(remainder(t, 2));
    if (isnan(t) || (g->extend == FSK_EXTEND_NONE && (t < 0 || t > 1))) return (rgba){0};

    double before = 0;
    for (size_t i = 0; i < g->stop_count; i++) {
        double offset = fmin(fmax(g->stops[i].offset, before), 1);
        if (t < offset && i == 0) return premultiply(g->stops[0].color);
        if (t < offset) return mix_stops(g, g->stops[i - 1].color, g->stops[i].color, (t - before) / (offset - before));
        before = offset;
    }
    return premultiply(g->stops[g->stop_count - 1].color);
}

/* ---- Patterns ---- */

static int32_t extended(double texel, int32_t size, fsk_extend extend) {
    if (extend == FSK_EXTEND_PAD || extend == FSK_EXTEND_NONE) return (int32_t)fmin(fmax(texel, 0), size - 1);
    int32_t in_pair = (int32_t)(texel - 2 * size * floor(texel / (2 * size)));
    return extend == FSK_EXTEND_REFLECT && in_pair >= size ? 2 * size - 1 - in_pair : in_pair % size;
}

rgba pattern_formula(const fsk_pattern *pattern, picture texels, bool nearest, double x, double y) {
    x = nearest ? floor(x) : x - 0.5;
    y = nearest ? floor(y) : y - 0.5;
    rgba sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        double column = floor(x) + (corner & 1), row = floor(y) + (corner >> 1);
        const uint8_t *texel = pixel_at(texels, extended(column, texels.width, pattern->extend_x),
                                        extended(row, texels.height, pattern->extend_y));
        for (int i = 0; i < 4; i++) sum.c[i] += (1 - fabs(x - column)) * (1 - fabs(y - row)) * texel[i] / 255;
    }
    return sum;
}
