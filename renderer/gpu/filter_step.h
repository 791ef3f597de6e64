/* The passes that filters are made of. */
#ifndef FRISKET_GPU_FILTER_STEP_H
#define FRISKET_GPU_FILTER_STEP_H

#include "gpu/filters.h"

typedef enum fski_step_kind {
    FSKI_STEP_COPY,
    FSKI_STEP_COLOR_MATRIX,
    FSKI_STEP_LUMINANCE,
    FSKI_STEP_SHORT_BLUR,
    FSKI_STEP_LONG_BLUR
} fski_step_kind;

/* One draw of a filter over all of the destination's box. */
typedef struct step {
    const fski_program *program;
    const fski_picture *source;
    fsk_point shift;      /* of the source, in pixels */
    fsk_matrix to_pixels; /* from the program's positions */
    fsk_composite composite;
    float parameters[FSKI_FILTER_FLOATS];
} fski_step;

/* Each starts a step that replaces its destination's pixels. */
fsk_result fski_step_built_in(fski_filters *filters, fski_step_kind which, const fski_picture *source, fski_step *s);
fsk_result fski_step_shader(fski_filters *filters, const fski_shader_filter *shader, const fski_picture *source,
                            fski_step *s);

fsk_result fski_step_run(fski_filters *filters, const fski_step *s, const fski_picture *to, fsk_load load);

/* Makes a picture of this scale and box from a step. */
fsk_result fski_step_make(fski_filters *filters, const fski_step *s, int32_t scale_x, int32_t scale_y, fski_box box,
                          fski_picture *made);

#endif
