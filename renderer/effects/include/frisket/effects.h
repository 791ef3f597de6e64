/* Transitions from GLSL, compiled while the program runs. This is frisket::effects, which brings frisket::compiler. */
#ifndef FRISKET_EFFECTS_H
#define FRISKET_EFFECTS_H

#include <frisket/compiler.h>
#include <frisket/transition.h>

FSK_BEGIN_DECLS

/**
 * Creates a transition from an effect in the form of the gl-transitions collection. A fault in it is
 * FSK_ERROR_BAD_DATA, with a message of the form "FILE:LINE: error: CAUSE" to the canvas's host or the compiler's.
 */
FSK_API fsk_result fsk_transition_load(fsk_canvas *canvas, fsk_compiler *compiler, fsk_shader_source effect,
                                       fsk_transition **transition);

FSK_END_DECLS
#endif
