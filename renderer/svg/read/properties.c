#include "properties.h"

#include <math.h>

/* ---- Plain values ---- */

static bool read_word(const svg_reading *reading, const char **text, void *field) {
    const svg_property *property = reading->property;
    int index = fski_svg_take_choice(text, property->words);
    if (index >= 0) *(int *)field = property->values ? property->values[index] - '0' : index;
    return index >= 0;
}

static bool take_rest(const char **text) {
    *text += strlen(*text);
    return true;
}

static bool read_display(const svg_reading *reading, const char **text, void *field) {
    (void)reading;
    *(int *)field = fski_svg_choice(*text, "none") == 0;
    return !svg_at_end(*text) && take_rest(text);
}

static bool read_opacity(const svg_reading *reading, const char **text, void *field) {
    (void)reading;
    float *opacity = field;
    if (!fski_svg_take_fraction(text, opacity)) return false;
    *opacity = fminf(fmaxf(*opacity, 0), 1);
    return true;
}

static bool read_miter_limit(const svg_reading *reading, const char **text, void *field) {
    (void)reading;
    return fski_svg_take_number(text, field) && *(float *)field >= 1;
}

static bool read_length(const svg_reading *reading, const char **text, void *field) {
    return fski_svg_take_length(text, &reading->units, field);
}

static bool read_size(const svg_reading *reading, const char **text, void *field) {
    return read_length(reading, text, field) && ((svg_length *)field)->value >= 0;
}

static bool read_dashes(const svg_reading *reading, const char **text, void *field) {
    bool none = fski_svg_take_choice(text, "none") == 0;
    *(svg_dashes *)field = (svg_dashes){none ? NULL : *text, reading->units.em};
    for (svg_length dash; !none && !svg_at_end(*text); fski_svg_take(text, ","))
        if (!read_size(reading, text, &dash)) return false;
    return true;
}

static bool read_origin(const svg_reading *reading, const char **text, void *field) {
    svg_length depth;
    if (!fski_svg_take_position(text, &reading->units, field)) return false;
    read_length(reading, text, &depth);
    return true;
}

/* For a value that is read where it is used. */
static bool read_text(const svg_reading *reading, const char **text, void *field) {
    (void)reading;
    *(const char **)field = svg_at_end(*text) || fski_svg_choice(*text, "none auto") >= 0 ? NULL : *text;
    return take_rest(text);
}

static bool read_transform(const svg_reading *reading, const char **text, void *field) {
    fsk_matrix matrix;
    *(const char **)field = *text;
    return fski_svg_read_transform(*text, &reading->units, (fsk_point){0}, &matrix) && take_rest(text);
}

static bool read_order(const svg_reading *reading, const char **text, void *field) {
    (void)reading;
    svg_part *order = field;
    unsigned seen = 0;
    bool normal = fski_svg_take_choice(text, "normal") == 0;
    for (int part; !normal && (part = fski_svg_take_choice(text, "fill stroke markers")) >= 0; seen |= 1u << part) {
        if (seen >> part & 1) return false;
        *order++ = (svg_part)part;
    }
    for (svg_part part = SVG_PART_FILL; part <= SVG_PART_MARKERS; part++)
        if (!(seen >> part & 1)) *order++ = part;
    return normal || seen;
}

/* ---- Paints and references ---- */

static bool read_color(const svg_reading *reading, const char **text, void *field) {
    (void)reading;
    svg_paint *paint = field;
    *paint = (svg_paint){fski_svg_take_choice(text, "currentColor") == 0 ? SVG_PAINT_CURRENT : SVG_PAINT_COLOR};
    return paint->kind == SVG_PAINT_CURRENT || fski_svg_take_color(text, &paint->color);
}

static bool read_current_color(const svg_reading *reading, const char **text, void *field) {
    svg_paint *paint = field;
    if (!read_color(reading, text, paint)) return false;
    if (paint->kind == SVG_PAINT_CURRENT) *paint = reading->parent->color;
    return true;
}

static bool read_paint(const svg_reading *reading, const char **text, void *field) {
    svg_paint *paint = field;
    svg_span url;
    bool has_url = fski_svg_take_url(text, &url);
    int word = fski_svg_take_choice(text, "none currentColor context-fill context-stroke");
    if (word >= 0) *paint = (svg_paint){(svg_paint_kind)word};
    else if (has_url && svg_at_end(*text)) *paint = (svg_paint){SVG_PAINT_NONE};
    else if (!read_color(reading, text, paint)) return false;
    if (has_url) paint->server = fski_svg_follow(reading->element, url);
    return true;
}

/* Sets each pointer of its field, of which `marker` has three. */
static bool read_reference(const svg_reading *reading, const char **text, void *field) {
    svg_span url = {0};
    if (fski_svg_take_choice(text, "none") < 0 && !fski_svg_take_url(text, &url)) return false;
    svg_element **targets = field, *target = fski_svg_follow(reading->element, url);
    for (size_t i = 0; i < reading->property->size / sizeof(void *); i++) targets[i] = target;
    return true;
}

/* ---- Text ---- */

static bool read_font_size(const svg_reading *reading, const char **text, void *field) {
    static const float SIZES[] = {9, 10, 13, SVG_MEDIUM_FONT_SIZE, 18, 24, 32, 48};
    svg_units units = reading->units;
    units.em = reading->parent->font.size;
    int word = fski_svg_take_choice(text, "xx-small x-small small medium large x-large xx-large xxx-large");
    int step = word < 0 ? fski_svg_take_choice(text, "smaller larger") : -1;
    svg_length size = {word >= 0 ? SIZES[word] : step ? units.em * 1.2f : units.em / 1.2f};
    if (word < 0 && step < 0 && !fski_svg_take_length(text, &units, &size)) return false;
    *(float *)field = size.relative ? size.value * units.em : size.value;
    return size.value >= 0;
}

static bool read_font_weight(const svg_reading *reading, const char **text, void *field) {
    float inherited = reading->parent->font.weight, *weight = field;
    switch (fski_svg_take_choice(text, "normal bold bolder lighter")) {
    case 0: *weight = SVG_NORMAL_WEIGHT; return true;
    case 1: *weight = 700; return true;
    case 2: *weight = inherited < 350 ? 400.f : inherited < 550 ? 700.f : 900.f; return true;
    case 3: *weight = inherited < 550 ? 100.f : inherited < 750 ? 400.f : 700.f; return true;
    default: return fski_svg_take_number(text, weight) && *weight >= 1 && *weight <= 1000;
    }
}

/* The shorthand: words for the style and weight, the size, perhaps a line height, and the families. */
static bool read_font(const svg_reading *reading, const char **text, void *field) {
    svg_font *font = field;
    *font = (svg_font){.weight = SVG_NORMAL_WEIGHT};
    for (;;) {
        int word = fski_svg_take_choice(text, "italic oblique normal small-caps condensed expanded");
        font->slanted |= word == 0 || word == 1;
        if (word >= 0) continue;
        const char *after = *text;
        float weight;
        if (!read_font_weight(reading, &after, &weight) || !svg_is_space(*after)) break;
        font->weight = weight;
        *text = after;
    }
    svg_span line_height;
    if (!read_font_size(reading, text, &font->size)) return false;
    if (fski_svg_take(text, "/")) fski_svg_take_token(text, SVG_SPACES, &line_height);
    return read_text(reading, text, &font->family) && font->family;
}

static bool read_spacing(const svg_reading *reading, const char **text, void *field) {
    *(svg_length *)field = (svg_length){0};
    return fski_svg_take_choice(text, "normal") == 0 || read_length(reading, text, field);
}

/* A relative shift is in ems. */
static bool read_baseline_shift(const svg_reading *reading, const char **text, void *field) {
    static const float SHIFTS[] = {0, -0.2f, 0.4f};
    int word = fski_svg_take_choice(text, "baseline sub super");
    if (word >= 0) *(svg_length *)field = (svg_length){SHIFTS[word], true};
    return word >= 0 || read_length(reading, text, field);
}

static bool read_decoration(const svg_reading *reading, const char **text, void *field) {
    (void)reading;
    int *lines = field;
    *lines = 0;
    for (int word; (word = fski_svg_take_choice(text, "underline overline line-through none solid")) >= 0;)
        if (word < 3) *lines |= 1 << word;
    return true;
}

/* ---- The table ---- */

#define FIELD(member) offsetof(svg_style, member), sizeof(((svg_style *)0)->member)
#define WORDS(member, ...) read_word, FIELD(member), 0, __VA_ARGS__
#define CSS_WORDS(member, ...) read_word, FIELD(member), SVG_ONLY_CSS, __VA_ARGS__
#define UNSUPPORTED(flags, harmless_words) NULL, 0, 0, flags, harmless_words
#define GEOMETRY UNSUPPORTED(SVG_ONLY_CSS | SVG_GEOMETRY, "auto")

#define BASELINES                                                                                                      \
    "auto baseline alphabetic middle central hanging mathematical text-before-edge before-edge text-top "              \
    "text-after-edge after-edge text-bottom ideographic",                                                              \
        "00012345556666"

/* NOLINTBEGIN(bugprone-sizeof-expression): some fields are pointers. */
const svg_property fski_svg_properties[] = {
    {"alignment-baseline", WORDS(baseline, BASELINES)},
    {"animation", UNSUPPORTED(SVG_ONLY_CSS, "none")},
    {"animation-name", UNSUPPORTED(SVG_ONLY_CSS, "none")},
    {"background-color", read_color, FIELD(own.background), SVG_ONLY_CSS},
    {"baseline-shift", read_baseline_shift, FIELD(own.baseline_shift)},
    {"clip", read_text, FIELD(own.clip)},
    {"clip-path", read_text, FIELD(own.clip_path)},
    {"clip-rule", WORDS(clip_rule, "nonzero evenodd")},
    {"color", read_current_color, FIELD(color)},
    {"color-interpolation", WORDS(linear_light, "auto sRGB linearRGB", "001")},
    {"color-interpolation-filters", WORDS(linear_filters, "auto sRGB linearRGB", "001")},
    {"cx", GEOMETRY},
    {"cy", GEOMETRY},
    {"d", GEOMETRY},
    {"direction", WORDS(right_to_left, "ltr rtl")},
    {"display", read_display, FIELD(own.not_displayed)},
    {"dominant-baseline", WORDS(baseline, BASELINES)},
    {"fill", read_paint, FIELD(fill)},
    {"fill-opacity", read_opacity, FIELD(fill_opacity)},
    {"fill-rule", WORDS(fill_rule, "nonzero evenodd")},
    {"filter", read_text, FIELD(own.filter)},
    {"flood-color", read_color, FIELD(own.flood_color)},
    {"flood-opacity", read_opacity, FIELD(own.flood_opacity)},
    {"font", read_font, FIELD(font), SVG_ONLY_CSS | SVG_SETS_EM},
    {"font-family", read_text, FIELD(font.family), SVG_SETS_EM},
    {"font-kerning", CSS_WORDS(no_kerning, "auto normal none", "001")},
    {"font-size", read_font_size, FIELD(font.size), SVG_SETS_EM},
    {"font-stretch", UNSUPPORTED(SVG_TEXTUAL, "normal")},
    {"font-style", read_word, FIELD(font.slanted), SVG_SETS_EM, "normal italic oblique", "011"},
    {"font-variant", UNSUPPORTED(SVG_TEXTUAL, "normal")},
    {"font-weight", read_font_weight, FIELD(font.weight), SVG_SETS_EM},
    {"height", GEOMETRY},
    {"image-rendering",
     WORDS(pixelated, "auto optimizeQuality smooth high-quality optimizeSpeed pixelated crisp-edges", "0000111")},
    {"inline-size", UNSUPPORTED(SVG_ONLY_CSS | SVG_TEXTUAL, "auto 0")},
    {"isolation", CSS_WORDS(own.isolated, "auto isolate")},
    {"letter-spacing", read_spacing, FIELD(letter_spacing)},
    {"marker", read_reference, FIELD(markers), SVG_ONLY_CSS},
    {"marker-end", read_reference, FIELD(markers[2])},
    {"marker-mid", read_reference, FIELD(markers[1])},
    {"marker-start", read_reference, FIELD(markers[0])},
    {"mask", read_reference, FIELD(own.mask)},
    {"mask-image", read_reference, FIELD(own.mask), SVG_ONLY_CSS},
    {"mask-type", WORDS(own.alpha_mask, "luminance alpha")},
    {"mix-blend-mode",
     CSS_WORDS(own.blend_mode, "normal multiply screen overlay darken lighten color-dodge color-burn hard-light "
                               "soft-light difference exclusion hue saturation color luminosity")},
    {"opacity", read_opacity, FIELD(own.opacity)},
    {"overflow", WORDS(own.clips_overflow, "visible auto hidden scroll clip", "00111")},
    {"paint-order", read_order, FIELD(order)},
    {"r", GEOMETRY},
    {"rotate", UNSUPPORTED(SVG_ONLY_CSS, "none")},
    {"rx", GEOMETRY},
    {"ry", GEOMETRY},
    {"scale", UNSUPPORTED(SVG_ONLY_CSS, "none")},
    {"shape-inside", UNSUPPORTED(SVG_ONLY_CSS | SVG_TEXTUAL, "auto none")},
    {"shape-rendering", WORDS(crisp, "auto geometricPrecision optimizeSpeed crispEdges", "0011")},
    {"stop-color", read_color, FIELD(own.stop_color)},
    {"stop-opacity", read_opacity, FIELD(own.stop_opacity)},
    {"stroke", read_paint, FIELD(stroke)},
    {"stroke-dasharray", read_dashes, FIELD(dashes)},
    {"stroke-dashoffset", read_length, FIELD(dash_offset)},
    {"stroke-linecap", WORDS(cap, "butt round square")},
    {"stroke-linejoin", WORDS(join, "miter round bevel")},
    {"stroke-miterlimit", read_miter_limit, FIELD(miter_limit)},
    {"stroke-opacity", read_opacity, FIELD(stroke_opacity)},
    {"stroke-width", read_size, FIELD(stroke_width)},
    {"text-anchor", WORDS(anchor, "start middle end")},
    {"text-decoration", read_decoration, FIELD(own.decoration)},
    {"text-decoration-line", read_decoration, FIELD(own.decoration), SVG_ONLY_CSS},
    {"text-shadow", UNSUPPORTED(SVG_ONLY_CSS | SVG_TEXTUAL, "none")},
    {"text-transform", UNSUPPORTED(SVG_ONLY_CSS | SVG_TEXTUAL, "none")},
    {"transform", read_transform, FIELD(own.transform)},
    {"transform-box", CSS_WORDS(own.transform_box, "view-box fill-box content-box stroke-box border-box", "01122")},
    {"transform-origin", read_origin, FIELD(own.origin)},
    {"translate", UNSUPPORTED(SVG_ONLY_CSS, "none")},
    {"unicode-bidi", UNSUPPORTED(SVG_TEXTUAL, "normal embed isolate")},
    {"vector-effect", WORDS(own.fixed_stroke, "none non-scaling-stroke")},
    {"visibility", WORDS(hidden, "visible hidden collapse", "011")},
    {"white-space", CSS_WORDS(keeps_spaces, "normal nowrap pre-line pre pre-wrap break-spaces", "000111")},
    {"width", GEOMETRY},
    {"word-spacing", read_spacing, FIELD(word_spacing)},
    {"writing-mode", UNSUPPORTED(SVG_TEXTUAL, "horizontal-tb lr lr-tb rl rl-tb")},
    {"x", GEOMETRY},
    {"xml:space", WORDS(keeps_spaces, "default preserve")},
    {"y", GEOMETRY},
};
/* NOLINTEND(bugprone-sizeof-expression) */

const size_t fski_svg_property_count = SVG_COUNT(fski_svg_properties);
