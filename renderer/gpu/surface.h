/*
 * Where a frame is drawn. The canvas needs a stencil and a format that blends as stored, and the caller's texture
 * may have neither. So a texture is given a render target with a stencil, and an sRGB texture is stood in for by a
 * plain one, whose bytes are copied across unchanged.
 */
#ifndef FRISKET_GPU_SURFACE_H
#define FRISKET_GPU_SURFACE_H

#include "gpu/quad.h"

#include <frisket/device.h>

enum { FSKI_COMPANIONS = 8 };

typedef struct fski_companion {
    fsk_attachment color; /* the caller's, which it serves */
    fsk_render_target target;
    fsk_texture stand_in; /* the target's own colour, for an sRGB texture */
    fsk_buffer crossing;  /* which the bytes pass through */
    size_t bytes;
    uint64_t last_used;
} fski_companion;

typedef struct fski_surface {
    fsk_device *device;
    fski_companion pool[FSKI_COMPANIONS];
    uint64_t frames;

    /* The open frame's. */
    fsk_render_target target;
    fsk_attachment color;      /* what `target` draws into */
    fski_companion *companion; /* NULL if the target is the caller's own */
    fski_box box;
    bool multisampled;
} fski_surface;

/* Readies a frame on a render target, or if that is zero on a texture. With `keep`, its pixels are drawn over. */
fsk_result fski_surface_open(fski_surface *surface, fsk_render_target target, fsk_texture texture, bool keep);

/* Delivers the frame's pixels. */
fsk_result fski_surface_close(fski_surface *surface);

void fski_surface_release(fski_surface *surface);

#endif
