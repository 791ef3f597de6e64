/*
 * The values of attributes and properties. Each "take" function skips white space and reads one value. If there is
 * none it returns false, and moves neither the cursor nor the result. Nothing here follows the locale.
 */
#ifndef FRISKET_SVG_VALUES_H
#define FRISKET_SVG_VALUES_H

#include "loader.h"

#include <string.h>

#define SVG_SPACES " \t\r\n\f"

/* ---- scan.c ---- */

static inline svg_span svg_span_of(const char *text) { return (svg_span){text, strlen(text)}; }
static inline bool svg_is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '\f'; }

static inline const char *svg_skip_space(const char *text) {
    while (svg_is_space(*text)) text++;
    return text;
}

static inline bool svg_at_end(const char *text) { return !*svg_skip_space(text); }

bool fski_svg_is_name_character(char c);

/* The value of a hexadecimal digit, or -1. */
int fski_svg_hex_digit(char c);

/* Whether `text` starts with `start`, in either case. */
bool fski_svg_starts_with(const char *text, svg_span start);

/* Takes these characters, in either case. */
bool fski_svg_take(const char **text, const char *characters);

/* Takes a whole word from a list that has one space between words, and gives its index, or -1. */
int fski_svg_take_choice(const char **text, const char *choices);

/* The same for a value that is one word. It may be NULL. */
int fski_svg_choice(const char *text, const char *choices);

/* Takes what comes before the next of `separators`. */
bool fski_svg_take_token(const char **text, const char *separators, svg_span *token);

bool fski_svg_take_number(const char **text, float *number);

/* Takes a number and the comma after it, if there is one. */
bool fski_svg_take_listed_number(const char **text, float *number);

/* A number, or a percentage as a part of 1. */
bool fski_svg_take_fraction(const char **text, float *fraction);

/* With no unit it is in degrees. */
bool fski_svg_take_angle(const char **text, float *radians);

/* Takes url(...), and gives what is inside it, without quotes. */
bool fski_svg_take_url(const char **text, svg_span *url);

/* ---- lengths.c ---- */

/* In user units, or as a part of a whole that is not known yet. */
typedef struct svg_length {
    float value;
    bool relative;
} svg_length;

/* What relative units stand for. */
typedef struct svg_units {
    float em, rem;
    fsk_point window;
} svg_units;

typedef enum svg_axis { SVG_ACROSS, SVG_DOWN, SVG_DIAGONAL } svg_axis;

bool fski_svg_take_length(const char **text, const svg_units *units, svg_length *length);

/* Reads a value that is one length. It may be NULL. */
bool fski_svg_read_length(const char *text, const svg_units *units, svg_length *length);

float fski_svg_resolve(svg_length length, fsk_point whole, svg_axis axis);

/* A CSS position of one or two parts, such as "left 20%". */
bool fski_svg_take_position(const char **text, const svg_units *units, svg_length position[2]);

/* ---- colors.c ---- */

/* Any colour but currentColor. */
bool fski_svg_take_color(const char **text, fsk_color *color);

/* ---- transforms.c ---- */

static inline fsk_matrix svg_translation(float x, float y) { return (fsk_matrix){1, 0, 0, 1, x, y}; }

/* From the unit square to a rectangle. */
static inline fsk_matrix svg_onto(fsk_rect box) { return (fsk_matrix){box.width, 0, 0, box.height, box.x, box.y}; }

static inline bool svg_has_area(fsk_rect rect) { return rect.width > 0 && rect.height > 0; }

fsk_matrix fski_svg_rotation(float radians);
bool fski_svg_is_identity(fsk_matrix matrix);
bool fski_svg_is_invertible(fsk_matrix matrix);

/* Reads a list of transforms, in SVG's syntax or that of CSS. Percentages are of `whole`. */
bool fski_svg_read_transform(const char *text, const svg_units *units, fsk_point whole, fsk_matrix *matrix);

/* `text` may be NULL. A negative size is an error, and a size of 0 is not. */
bool fski_svg_read_view_box(const char *text, fsk_rect *box);

/* Fits `box` to `viewport` as a preserveAspectRatio attribute says, which may be NULL. */
fsk_matrix fski_svg_fit(fsk_rect box, fsk_rect viewport, const char *aspect);

#endif
