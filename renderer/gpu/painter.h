/* Turns shapes and coverage, under the current clip, into the draw list's quads. */
#ifndef FRISKET_GPU_PAINTER_H
#define FRISKET_GPU_PAINTER_H

#include "clip/stack.h"
#include "gpu/draw_list.h"

/* A paint, ready for the GPU. */
typedef struct fski_ink {
    fski_paint_kind kind;
    uint8_t color[4]; /* premultiplied */
    fski_box box;     /* it paints nothing outside this */
    fski_source *source;
    uint8_t filter;
    union {
        fski_image_paint image;
        fski_tile_paint tile;
    } as;
} fski_ink;

typedef struct fski_painter {
    fski_draw_list list;
    fski_clip_stack clips;
    fski_stencil stencil;
    fski_tracer tracer;
    fski_box target;
    bool multisampled;
    uint32_t refs_taken, stamps_made, repairs_made; /* in this frame */
} fski_painter;

/* The functions that return a bool give false if memory ran out. */

/* The painter must not move afterwards. */
void fski_painter_init(fski_painter *painter, const fsk_host *host);
void fski_painter_release(fski_painter *painter);

/* Starts a frame, on a target whose stencil will be cleared. */
bool fski_painter_begin(fski_painter *painter, int32_t width, int32_t height, bool multisampled);

bool fski_paint_rounded(fski_painter *painter, const fski_rounded *shape, const fski_ink *ink);
bool fski_paint_produced(fski_painter *painter, fski_producer producer, const fski_ink *ink);

/* Paints the pixels that hold `ref` in the stencil, whatever the clip. */
bool fski_paint_ref(fski_painter *painter, uint8_t ref, const fski_ink *ink);

#endif
