/* Turns shapes and coverage, under the current clip, into the draw list's quads. */
#ifndef FRISKET_GPU_PAINTER_H
#define FRISKET_GPU_PAINTER_H

#include "clip/stack.h"
#include "gpu/draw_list.h"

/* A paint, ready for the GPU. */
typedef struct fski_ink {
    fski_paint_kind kind;
    uint8_t color[4]; /* premultiplied */
    bool opaque;
    fski_box box; /* it paints nothing outside this */
    fski_source *source;
    uint8_t sampler; /* from fski_sampler_id() */
    union {
        fski_image_paint image;
        fski_tile_paint tile;
        fski_pattern_paint pattern;
        fski_gradient_paint gradient;
        fski_fade_paint fade;
    } as;
} fski_ink;

typedef struct fski_clip_counts {
    uint32_t refs, stamps, repairs;
} fski_clip_counts;

typedef struct fski_painter {
    fski_draw_list list;
    fski_clip_stack clips;
    fski_stencil stencil;
    fski_tracer *tracer;
    fski_clip_counts *counts;
    fski_box target;
    fski_box drawn; /* round everything so far */
    fsk_composite composite;
    bool opaque; /* every pixel of the target is known to be */
    bool multisampled;
    bool box_only; /* of the clip, while the source of an unbounded operator is drawn */
} fski_painter;

/* The functions that return a bool give false if memory ran out. */

/* The painter must not move afterwards. */
void fski_painter_init(fski_painter *painter, const fsk_host *host, fski_tracer *tracer, fski_clip_counts *counts);
void fski_painter_release(fski_painter *painter);

/* Starts on a target whose stencil will be cleared. It may be empty, and need not start at (0, 0). */
bool fski_painter_begin(fski_painter *painter, fski_box target);

bool fski_paint_rounded(fski_painter *painter, const fski_rounded *shape, const fski_ink *ink);
bool fski_paint_produced(fski_painter *painter, fski_producer producer, const fski_ink *ink);

/* Paints a shape with square or circular corners, in a colour, as a Gaussian of this deviation would blur it. */
bool fski_paint_shadow(fski_painter *painter, const fski_rounded *shape, float deviation, const fski_ink *ink);

/* Whatever is painted between these two is one source for the painter's operator, which is an unbounded one. */
bool fski_paint_open_unbounded(fski_painter *painter);
bool fski_paint_close_unbounded(fski_painter *painter);

/* Paints the pixels that hold `ref` in the stencil, whatever the clip. */
bool fski_paint_ref(fski_painter *painter, uint8_t ref, const fski_ink *ink);

#endif
