/* The characters of a <text>, cut into runs that each have one style and one place. */
#ifndef FRISKET_SVG_TEXT_RUNS_H
#define FRISKET_SVG_TEXT_RUNS_H

#include "build.h"

/* What <text> and each <tspan> give their characters. */
typedef struct svg_text_span {
    svg_item item;
    float shift, opacity;                      /* With those of the spans round it. */
    const struct svg_text_span *decorators[3]; /* The spans that ask for each line, and whose paints it has. */
} svg_text_span;

enum { SVG_RUN_X, SVG_RUN_Y, SVG_RUN_DX, SVG_RUN_DY, SVG_RUN_ROTATE, SVG_RUN_NUMBERS };

typedef struct svg_text_run {
    svg_text_span *span;
    FSKI_ARRAY(char) text;
    float given[SVG_RUN_NUMBERS]; /* For its first character. NaN where there is none. */

    /* Once it is laid out. */
    struct fsk_font *font;
    fsk_point at;
    int anchor; /* The part of it that is there: its start, unless it was never measured. */
    float advance;
    fsk_rect ink; /* From `at`. */
} svg_text_run;

typedef FSKI_ARRAY(svg_text_run) svg_text_runs;

/* Each run's text ends in a zero byte. `span` becomes that of the <text> itself. */
svg_text_runs fski_svg_find_runs(const svg_item *text, svg_text_span *span);

#endif
