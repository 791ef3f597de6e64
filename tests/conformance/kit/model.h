/*
 * A CPU model of the fixed-function pipeline, for flat rectangles on whole pixels.
 *
 * A `twin` is a render target together with its model. Each call does the same to both, and the check compares
 * colour, depth and stencil. The model is written from the headers, and uses none of the library's code.
 */
#ifndef CONFORMANCE_MODEL_H
#define CONFORMANCE_MODEL_H

#include "draw.h"

typedef struct twin {
    test *t;
    fsk_render_target target;
    image color, depth, stencil;
    bool has_depth, has_stencil;
    fsk_megastate state;
    fsk_irect scissor;
    uint8_t reference;
} twin;

extern const char *const compare_names[FSK_COMPARE_COUNT];

bool model_compare(fsk_compare compare, double incoming, double stored);

/** Blends colours that run from 0 to 255, without rounding. */
rgba model_blend(const fsk_attachment_state *state, fsk_color constant, rgba source, rgba destination);

/** The default megastate, spelt out. */
fsk_megastate model_default(void);
void model_merge(fsk_megastate *state, fsk_megastate_flags flags, const fsk_megastate *overrides);
bool model_states_equal(const fsk_megastate *a, const fsk_megastate *b);

/** Makes a target and opens a pass that clears it, with the "solid" pipeline set. */
twin *twin_start(test *t, fsk_format depth_stencil);

/** Ends the pass, and opens one with these actions. The target is filled in. */
void twin_next_pass(twin *w, fsk_pass_desc actions);

/** Sets a "solid" pipeline that was made with this state, or the shared one if `state` is NULL. */
void twin_pipeline(twin *w, fsk_megastate_flags literal, const fsk_megastate *state);
void twin_state(twin *w, fsk_megastate_flags flags, const fsk_megastate *overrides);
void twin_reference(twin *w, uint32_t reference);
void twin_scissor(twin *w, fsk_irect scissor);
void twin_clear_stencil(twin *w, uint8_t value);
void twin_draw(twin *w, quad shape);

/** Writes a stencil value, and no colour, and then goes back to the shared pipeline. */
void twin_stamp(twin *w, fsk_irect rect, uint32_t value);

/** Ends the pass and compares. The tolerance is for colour. */
void twin_check(twin *w, double tolerance, const char *where);

#define TWIN_STATE(w, flags, ...) twin_state(w, flags, &(fsk_megastate){__VA_ARGS__})
#define TWIN_QUAD(w, ...) twin_draw(w, (quad){__VA_ARGS__})
#define TWIN_CHECK(w, tolerance) twin_check(w, tolerance, HERE)

#endif
