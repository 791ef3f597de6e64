/*
 * Finds an effect's parameters and their defaults. It is a pure function of the bytes, and allocates nothing.
 *
 *     uniform float size; // = 0.5; a remark may follow
 *     uniform vec2 a, b; // = vec2(0.5)
 *
 * A comment that starts with = is a default. One within a declaration belongs to the name before it, and one that
 * follows on the same line to each name that has none. The preprocessor is not run, so both sides of an #if count.
 */
#ifndef FRISKET_EFFECTS_PARSER_H
#define FRISKET_EFFECTS_PARSER_H

#include "effects/values.h"

enum { FSKI_MAX_EFFECT_CUTS = 4 * FSK_MAX_EFFECT_PARAMETERS };

/* Text that Vulkan's GLSL has no place for. A declaration of several names is one cut for each, all alike. */
typedef struct fski_effect_cut {
    const char *begin, *end;
    const fsk_transition_parameter *parameter; /* that is declared there, or NULL */
} fski_effect_cut;

typedef struct fski_effect {
    fski_scanner text; /* without a byte-order mark */
    fsk_transition_parameter parameters[FSK_MAX_EFFECT_PARAMETERS];
    size_t parameter_count;
    fski_effect_cut cuts[FSKI_MAX_EFFECT_CUTS]; /* in order */
    size_t cut_count;
} fski_effect;

/* `effect` points into `bytes`. A fault's message goes to the host, as "PATH:LINE: error: CAUSE". */
fsk_result fski_effect_parse(const fsk_host *host, const char *path, fsk_data bytes, fski_effect *effect);

#endif
