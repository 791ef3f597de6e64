/* How each property's value is read. */
#ifndef FRISKET_SVG_PROPERTIES_H
#define FRISKET_SVG_PROPERTIES_H

#include "style.h"

enum { SVG_MEDIUM_FONT_SIZE = 16, SVG_NORMAL_WEIGHT = 400 };

typedef struct svg_reading {
    const struct svg_property *property;
    const svg_element *element;
    const svg_style *parent;
    svg_units units;
} svg_reading;

/* Takes a value from the text into a copy of its field, which is dropped if it returns false or text is left over. */
typedef bool svg_value_reader(const svg_reading *reading, const char **text, void *field);

enum {
    SVG_ONLY_CSS = 1, /* It is not a presentation attribute. */
    SVG_SETS_EM = 2,  /* It is read before the others, whose lengths may depend on it. */
    SVG_GEOMETRY = 4, /* It is reported only on a shape. */
    SVG_TEXTUAL = 8,  /* It is not reported on a shape, where editors often leave it. */
};

typedef struct svg_property {
    const char *name;
    svg_value_reader *read;
    size_t offset, size; /* Of its field in the style. One with no field is not supported, but for its `words`. */
    unsigned flags;
    const char *words;
    const char *values; /* A digit for each word. Default: their indices. */
} svg_property;

/* In the order of their names. */
extern const svg_property fski_svg_properties[];
extern const size_t fski_svg_property_count;

#endif
