/* What a GL program has before Frisket comes into it: a context, a loader, and a framebuffer 0 to draw into. */
#ifndef FRISKET_EMBED_CONTEXT_H
#define FRISKET_EMBED_CONTEXT_H

#include "sample.h"

#include <glad/gl.h>

typedef struct context {
    bool es;
    struct GLFWwindow *window; /* NULL if it draws into an EGL pbuffer. */
    void *display, *surface, *egl_context;
} context;

/* Makes the context current, and loads GL. */
void context_open(context *self, sample *app);
void context_close(context *self);

/* `self` is the context. */
fsk_proc context_get_proc(void *self, const char *name);

/* Fills in the frame's size and time. Returns false when there are to be no more. */
bool context_begin_frame(context *self, const sample *app, sample_frame *frame);

/* Shows framebuffer 0; or without a window saves it, if this is the last frame. */
void context_end_frame(context *self, const sample *app, const sample_frame *frame);

#endif
