/* How each composite operator gets done. */
#ifndef FRISKET_GPU_BLENDING_H
#define FRISKET_GPU_BLENDING_H

#include <frisket/megastate.h>
#include <frisket/paint.h>

/* Whether it changes the destination even where the source is transparent. */
static inline bool fski_is_unbounded(fsk_composite composite) {
    return composite >= FSK_COMPOSITE_CLEAR && composite <= FSK_COMPOSITE_DESTINATION_ATOP;
}

/* Whether fixed-function blending does it, with the source multiplied by its coverage. */
static inline bool fski_is_fixed_function(fsk_composite composite, bool opaque_destination) {
    return composite <= FSK_COMPOSITE_DESTINATION || composite == FSK_COMPOSITE_SCREEN ||
           (composite == FSK_COMPOSITE_MULTIPLY && opaque_destination);
}

static inline bool fski_keeps_opaque(fsk_composite composite) {
    return composite != FSK_COMPOSITE_DESTINATION_OUT && composite != FSK_COMPOSITE_XOR &&
           !fski_is_unbounded(composite);
}

/* For the fixed-function operators, and for FSK_COMPOSITE_COPY and FSK_COMPOSITE_SOURCE_IN at full coverage. */
static inline fsk_attachment_state fski_blending_for(fsk_composite composite) {
    static const fsk_blend_factor factors[FSK_COMPOSITE_COUNT][2] = {
        [FSK_COMPOSITE_SOURCE_OVER] = {FSK_FACTOR_ONE, FSK_FACTOR_ONE_MINUS_SRC_ALPHA},
        [FSK_COMPOSITE_DESTINATION_OVER] = {FSK_FACTOR_ONE_MINUS_DST_ALPHA, FSK_FACTOR_ONE},
        [FSK_COMPOSITE_SOURCE_ATOP] = {FSK_FACTOR_DST_ALPHA, FSK_FACTOR_ONE_MINUS_SRC_ALPHA},
        [FSK_COMPOSITE_DESTINATION_OUT] = {FSK_FACTOR_ZERO, FSK_FACTOR_ONE_MINUS_SRC_ALPHA},
        [FSK_COMPOSITE_XOR] = {FSK_FACTOR_ONE_MINUS_DST_ALPHA, FSK_FACTOR_ONE_MINUS_SRC_ALPHA},
        [FSK_COMPOSITE_LIGHTER] = {FSK_FACTOR_ONE, FSK_FACTOR_ONE},
        [FSK_COMPOSITE_DESTINATION] = {FSK_FACTOR_ZERO, FSK_FACTOR_ONE},
        [FSK_COMPOSITE_COPY] = {FSK_FACTOR_ONE, FSK_FACTOR_ZERO},
        [FSK_COMPOSITE_SOURCE_IN] = {FSK_FACTOR_DST_ALPHA, FSK_FACTOR_ZERO},
        [FSK_COMPOSITE_MULTIPLY] = {FSK_FACTOR_DST, FSK_FACTOR_ONE_MINUS_SRC_ALPHA},
        [FSK_COMPOSITE_SCREEN] = {FSK_FACTOR_ONE, FSK_FACTOR_ONE_MINUS_SRC},
    };
    fsk_blend blend = {.src = factors[composite][0], .dst = factors[composite][1]};
    return (fsk_attachment_state){.rgb = blend, .alpha = blend};
}

#endif
