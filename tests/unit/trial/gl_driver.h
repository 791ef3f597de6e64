/* Stands between the GL backends and libEGL, through the linker's --wrap, to count calls and to make them fail. */
#ifndef FRISKET_TESTS_GL_DRIVER_H
#define FRISKET_TESTS_GL_DRIVER_H

#include <stdbool.h>
#include <stddef.h>

typedef enum gl_fault {
    OUT_OF_MEMORY, /* The call does nothing, and raises the flag. */
    RESET,         /* Every call from then on does nothing. Only a context that asked to be told is told, once. */
    POWER_LOSS,    /* The context can never again be made current. */
} gl_fault;

typedef struct gl_driver_state {
    /* Counts down at each call that can have `fault`, and the one that reaches 0 has it. */
    long countdown;
    gl_fault fault;
    bool refuses_notification;

    long contexts, switches, texture_clears, creations;
    size_t buffer_bytes;
} gl_driver_state;

extern gl_driver_state gl_driver;

#endif
