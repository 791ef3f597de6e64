/* Properties, and the style that an element's declarations and its parent's style come to. */
#ifndef FRISKET_SVG_STYLE_H
#define FRISKET_SVG_STYLE_H

#include "document.h"

typedef enum svg_paint_kind {
    SVG_PAINT_NONE,
    SVG_PAINT_CURRENT,
    SVG_PAINT_CONTEXT_FILL,
    SVG_PAINT_CONTEXT_STROKE,
    SVG_PAINT_COLOR,
} svg_paint_kind;

/* With a server, the kind and the colour are what it falls back to. */
typedef struct svg_paint {
    svg_paint_kind kind;
    fsk_color color;
    svg_element *server;
} svg_paint;

/* A list of lengths, with the font size that they were declared under. */
typedef struct svg_dashes {
    const char *text;
    float em;
} svg_dashes;

typedef struct svg_font {
    const char *family;
    float size, weight;
    int slanted;
} svg_font;

typedef enum svg_part { SVG_PART_FILL, SVG_PART_STROKE, SVG_PART_MARKERS } svg_part;
typedef enum svg_box_kind { SVG_BOX_VIEW, SVG_BOX_FILL, SVG_BOX_STROKE } svg_box_kind;
enum { SVG_UNDERLINE = 1, SVG_OVERLINE = 2, SVG_LINE_THROUGH = 4 };

typedef enum svg_baseline {
    SVG_BASELINE_ALPHABETIC,
    SVG_BASELINE_MIDDLE,
    SVG_BASELINE_CENTRAL,
    SVG_BASELINE_HANGING,
    SVG_BASELINE_MATHEMATICAL,
    SVG_BASELINE_TOP,
    SVG_BASELINE_BOTTOM,
} svg_baseline;

/* The properties that are not inherited. Those that are kept as text are NULL for none. */
typedef struct svg_own_style {
    const char *transform, *clip_path, *clip, *filter;
    svg_element *mask;
    svg_length origin[2], baseline_shift;
    svg_paint stop_color, flood_color, background;
    float opacity, stop_opacity, flood_opacity;
    int not_displayed, clips_overflow, transform_box, blend_mode, isolated, alpha_mask, fixed_stroke, decoration;
} svg_own_style;

/* A property that is one of several words is an int. */
typedef struct svg_style {
    svg_paint fill, stroke, color;
    svg_length stroke_width, dash_offset, letter_spacing, word_spacing;
    svg_dashes dashes;
    svg_element *markers[3]; /* Start, middle and end. */
    svg_font font;
    svg_part order[3];
    float fill_opacity, stroke_opacity, miter_limit;
    int fill_rule, clip_rule, cap, join, hidden, crisp, pixelated, linear_light, linear_filters;
    int anchor, right_to_left, baseline, keeps_spaces, no_kerning;
    svg_own_style own;
} svg_style;

/* ---- style.c ---- */

/* The property that a declaration in CSS, or else an attribute, of this name sets. NULL if it changes no picture. */
const struct svg_property *fski_svg_find_property(const char *name, bool in_css);

/* Whether a property that names an element of this kind draws that element's children. */
bool fski_svg_property_draws(const struct svg_property *property, svg_tag tag);

/* `parent` is NULL for the root. */
void fski_svg_compute_style(const svg_element *element, const svg_style *parent, svg_style *style);

/* The style of an element where it stands in the document, as resources have. NULL once the load has failed. */
const svg_style *fski_svg_style_in_place(svg_element *element);

static inline svg_units svg_units_of(const svg_element *element, const svg_style *style) {
    svg_units units = element->document->units;
    units.em = style->font.size;
    return units;
}

/* A paint that is a colour or currentColor, faded. */
static inline fsk_color svg_color_of(const svg_style *style, const svg_paint *paint, float opacity) {
    fsk_color color = paint->kind == SVG_PAINT_CURRENT ? style->color.color : paint->color;
    color.a *= opacity;
    return color;
}

#endif
