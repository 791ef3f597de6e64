/* Pictures for transitions to work on, and drawing one frame between them. */
#ifndef PICTURES_SLIDES_H
#define PICTURES_SLIDES_H

#include "kit/rig.h"

#include <frisket/transition.h>

/* Each pixel differs from its neighbours. Unless it is opaque, so does its alpha. */
picture slide_noise(int32_t width, int32_t height, uint64_t seed, bool opaque);

/* Red grows to the right and green downward, so that resampling it changes little. */
picture slide_ramp(int32_t width, int32_t height, uint8_t blue);

/* A built-in effect, for the test to destroy. */
fsk_transition *slide_effect(rig *r, const char *name);

/* The transition over all of a transparent frame. */
picture slide_draw(rig *r, fsk_transition *effect, int32_t width, int32_t height, fsk_transition_frame frame);

/* As a source's `draw`: its user is an fsk_image, which it draws a texel to the unit. */
void slide_draw_image(void *user, fsk_canvas *canvas);

#endif
