/* Paints and operators as their specifications state them, for one point at a time. */
#ifndef PICTURES_FORMULAS_H
#define PICTURES_FORMULAS_H

#include "kit/picture.h"

#include <frisket/canvas.h>

/* Premultiplied, from 0 to 1. */
typedef struct rgba {
    double c[4];
} rgba;

rgba premultiply(fsk_color color);

/* W3C Compositing and Blending. */
rgba composite_formula(fsk_composite composite, rgba source, rgba destination);

/* At a point in the gradient's own space. */
rgba gradient_formula(const fsk_gradient *gradient, double x, double y);

/* At a point in texels. FSK_EXTEND_NONE pads here, and its edge is left to the caller. */
rgba pattern_formula(const fsk_pattern *pattern, picture texels, bool nearest, double x, double y);

/* The share of a Gaussian round `at` that falls from `low` to `high`. */
double gaussian_share(double low, double high, double at, double deviation);

#endif
