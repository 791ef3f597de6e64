/* The types of an effect's parameters, and their values as people write them. */
#ifndef FRISKET_EFFECTS_VALUES_H
#define FRISKET_EFFECTS_VALUES_H

#include "effects/tokens.h"

#include <frisket/transition.h>

/* Gives a parameter the type that this word names. False if no parameter can have it. */
bool fski_parameter_set_type(fsk_transition_parameter *parameter, fski_token word);

/* These return what is wrong and leave the parameter as it was, or return NULL. */

/* Takes all of its numbers, or one for them all. */
const char *fski_parameter_assign(fsk_transition_parameter *parameter, const float *values, size_t count);

/* Reads a number, a bool or a constructor; with `list`, any number of those between commas. */
const char *fski_parameter_read(fsk_transition_parameter *parameter, fski_scanner *scanner, bool list);

/* How many vec4s of the shader's array a value takes. */
static inline size_t fski_parameter_slots(const fsk_transition_parameter *parameter) {
    return (parameter->count + 3) / 4;
}

#endif
