/* The tables of the built-in backends. */
#ifndef FRISKET_BACKENDS_BUILTIN_H
#define FRISKET_BACKENDS_BUILTIN_H

#include <frisket/backend.h>

extern const fsk_backend fski_vulkan_backend;                /* With FSKI_HAS_VULKAN. */
extern const fsk_backend fski_gl_backend, fski_gles_backend; /* With FSKI_HAS_GL. */
extern const fsk_backend fski_null_backend;

#endif
