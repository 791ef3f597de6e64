/* What shapes are filled with, and how the result meets what is there. Colours are sRGB, with straight alpha. */
#ifndef FRISKET_PAINT_H
#define FRISKET_PAINT_H

#include <frisket/path.h>

FSK_BEGIN_DECLS

/** A colour from 0xRRGGBB and an alpha from 0 to 1. */
static inline fsk_color fsk_color_rgb(uint32_t rgb, float alpha) {
    fsk_color color = {(float)(rgb >> 16 & 255) / 255, (float)(rgb >> 8 & 255) / 255, (float)(rgb & 255) / 255, alpha};
    return color;
}

/** What lies beyond the ends of a gradient, or the sides of a pattern. */
typedef enum fsk_extend {
    FSK_EXTEND_DEFAULT, /**< A gradient pads, and a pattern repeats. */
    FSK_EXTEND_PAD,
    FSK_EXTEND_REPEAT,
    FSK_EXTEND_REFLECT,
    FSK_EXTEND_NONE, /**< Transparent. */
} fsk_extend;

typedef struct fsk_gradient_stop {
    float offset; /**< Clamped to 0..1, and raised to the offset before it. Two equal ones make a sharp change. */
    fsk_color color;
} fsk_gradient_stop;

typedef enum fsk_gradient_kind {
    FSK_GRADIENT_LINEAR, /**< From `start` to `end`. */
    FSK_GRADIENT_RADIAL, /**< From the circle round `start` to the circle round `end`. */
    FSK_GRADIENT_CONIC,  /**< Clockwise round `start`, from `angle`. */
} fsk_gradient_kind;

/** In the units of the draw that uses it. One with no stops, or that starts where it ends, paints nothing. */
typedef struct fsk_gradient {
    fsk_gradient_kind kind;
    fsk_point start, end;
    float start_radius, end_radius;
    float angle;
    const fsk_gradient_stop *stops;
    size_t stop_count;
    fsk_extend extend;
    bool premultiplied;   /**< Mixes premultiplied colours, as CSS does. Default: straight ones, as SVG does. */
    fsk_matrix transform; /**< Applied to the gradient first. All zero means none. */
} fsk_gradient;

/** A gradient along the line from (x0, y0) to (x1, y1). It points to the stops, and does not copy them. */
FSK_API fsk_gradient fsk_gradient_linear(float x0, float y0, float x1, float y1, const fsk_gradient_stop *stops,
                                         size_t stop_count);

/** Likewise, from a centre out to a circle. Move its `start` to put the focus elsewhere. */
FSK_API fsk_gradient fsk_gradient_radial(float center_x, float center_y, float radius, const fsk_gradient_stop *stops,
                                         size_t stop_count);

/** Likewise, clockwise round a centre from `angle`. */
FSK_API fsk_gradient fsk_gradient_conic(float center_x, float center_y, float angle, const fsk_gradient_stop *stops,
                                        size_t stop_count);

typedef struct fsk_image fsk_image;

/** An image with its top left corner at the origin, and a texel to the unit. The canvas's image filter applies. */
typedef struct fsk_pattern {
    fsk_image *image;
    fsk_matrix transform; /**< Applied to the image first. All zero means none. */
    fsk_extend extend_x, extend_y;
} fsk_pattern;

/** A gradient or a pattern if one is given, and otherwise the colour. Nothing is kept after the draw. */
typedef struct fsk_paint {
    fsk_color color;
    const fsk_gradient *gradient;
    const fsk_pattern *pattern;
} fsk_paint;

/** A paint of one colour. */
static inline fsk_paint fsk_paint_color(fsk_color color) {
    fsk_paint paint = {color, NULL, NULL};
    return paint;
}

/** A paint of one colour, given as 0xRRGGBB and an alpha from 0 to 1. */
static inline fsk_paint fsk_paint_rgb(uint32_t rgb, float alpha) { return fsk_paint_color(fsk_color_rgb(rgb, alpha)); }

/** A paint of a gradient. */
static inline fsk_paint fsk_paint_gradient(const fsk_gradient *gradient) {
    fsk_paint paint = {{0, 0, 0, 0}, gradient, NULL};
    return paint;
}

/** A paint of a pattern. */
static inline fsk_paint fsk_paint_pattern(const fsk_pattern *pattern) {
    fsk_paint paint = {{0, 0, 0, 0}, NULL, pattern};
    return paint;
}

/** The operators and blend modes of W3C Compositing and Blending. The source is what is being drawn. */
typedef enum fsk_composite {
    FSK_COMPOSITE_SOURCE_OVER, /**< The blend mode "normal". */
    FSK_COMPOSITE_DESTINATION_OVER,
    FSK_COMPOSITE_SOURCE_ATOP,
    FSK_COMPOSITE_DESTINATION_OUT,
    FSK_COMPOSITE_XOR,
    FSK_COMPOSITE_LIGHTER,
    FSK_COMPOSITE_DESTINATION,

    /* These also act outside the shape, where the source is transparent: on everything within the clip. */
    FSK_COMPOSITE_CLEAR,
    FSK_COMPOSITE_COPY,
    FSK_COMPOSITE_SOURCE_IN,
    FSK_COMPOSITE_SOURCE_OUT,
    FSK_COMPOSITE_DESTINATION_IN,
    FSK_COMPOSITE_DESTINATION_ATOP,

    FSK_COMPOSITE_MULTIPLY,
    FSK_COMPOSITE_SCREEN,
    FSK_COMPOSITE_OVERLAY,
    FSK_COMPOSITE_DARKEN,
    FSK_COMPOSITE_LIGHTEN,
    FSK_COMPOSITE_COLOR_DODGE,
    FSK_COMPOSITE_COLOR_BURN,
    FSK_COMPOSITE_HARD_LIGHT,
    FSK_COMPOSITE_SOFT_LIGHT,
    FSK_COMPOSITE_DIFFERENCE,
    FSK_COMPOSITE_EXCLUSION,
    FSK_COMPOSITE_HUE,
    FSK_COMPOSITE_SATURATION,
    FSK_COMPOSITE_COLOR,
    FSK_COMPOSITE_LUMINOSITY,
    FSK_COMPOSITE_COUNT
} fsk_composite;

/** Its sizes are in units that follow the pixel ratio, but not the transform. All zero is no shadow. */
typedef struct fsk_shadow {
    fsk_color color;
    fsk_point offset;
    float blur; /**< Twice the Gaussian's standard deviation, as in CSS. */
} fsk_shadow;

FSK_END_DECLS
#endif
