/*
 * Layers: drawing a group on its own, and then as one picture. And the caller's own device draws within a canvas.
 *
 *     fsk_canvas_set_global_alpha(canvas, 0.5f);
 *     if (fsk_canvas_begin_layer(canvas, &(fsk_layer){.filters = &blur, .filter_count = 1})) draw_children(canvas);
 *     fsk_canvas_end_layer(canvas);
 *
 * The children are drawn on transparency, then filtered, then masked. That picture is then drawn as an image would
 * be at the moment the layer began: with the global alpha, composite operator, shadow and clip of that moment, which
 * so apply once. Inside, those four start at their defaults, and the transform and image filter carry on.
 *
 * A layer's filters and shadow bring in children from up to 2,048 pixels outside the clip; a blur that comes first,
 * from any distance. What shows of a layer must be 8 pixels short of the device's largest texture.
 */
#ifndef FRISKET_LAYERS_H
#define FRISKET_LAYERS_H

#include <frisket/canvas.h>

FSK_BEGIN_DECLS

enum { FSK_MAX_LAYER_DEPTH = 256, FSK_FILTER_PARAMETERS = 20 };

typedef enum fsk_layer_filter_kind {
    FSK_LAYER_FILTER_BLUR,        /**< A Gaussian of `deviation`. */
    FSK_LAYER_FILTER_DROP_SHADOW, /**< Puts the picture over its own shape in `color`, blurred and moved by `offset`. */
    FSK_LAYER_FILTER_COLOR_MATRIX, /**< `parameters` has 4 rows of 5, which act on straight (r, g, b, a, 1). */
    FSK_LAYER_FILTER_SHADER,       /**< Runs `program`, which is built on <frisket/filter.glsl>, with `parameters`. */
} fsk_layer_filter_kind;

/** Lengths are in the units of the transform at which the layer begins. A blur's axes are always the frame's. */
typedef struct fsk_layer_filter {
    fsk_layer_filter_kind kind;
    fsk_point deviation; /**< The standard deviation along x and along y. */
    fsk_point offset;
    fsk_color color;
    float reach; /**< How far from a pixel the shader reads, and so how far past the children it may draw. */
    fsk_program program;
    float parameters[FSK_FILTER_PARAMETERS];
} fsk_layer_filter;

typedef struct fsk_layer {
    /**
     * Optional. Children are cut to the pixels round this rectangle; filters may reach past it. It is not needed
     * for speed, since a layer's texture is only as large as what was drawn.
     */
    fsk_rect bounds;
    const fsk_layer_filter *filters; /**< Applied in order. They are copied. */
    size_t filter_count;

    /**
     * Any number but 0 keeps the finished picture under that number, for later frames. It is used until the filters,
     * bounds, scale or rotation change, or more of it comes into view; with `bounds`, all of it is kept, so that it
     * can scroll. Moved by a fraction of a pixel, it is resampled. One that goes unused for 120 frames is dropped.
     */
    uint64_t cache_id;
    bool redraw;           /**< The children have changed. */
    uint32_t redraw_every; /**< Also redraw once the picture is this many frames old. Default: never. */
} fsk_layer;

/**
 * Saves the state and starts a layer; `layer` may be NULL. Returns whether the children need drawing, which they do
 * not if the layer is cached or cannot be seen. Either way fsk_canvas_end_layer() must follow.
 */
FSK_API bool fsk_canvas_begin_layer(fsk_canvas *canvas, const fsk_layer *layer);

typedef enum fsk_mask_kind {
    FSK_MASK_ALPHA,
    FSK_MASK_LUMINANCE, /**< Luminance times alpha, as in SVG. */
} fsk_mask_kind;

/** Ends the innermost layer's children. What is drawn from here to its end, from its first state, is its mask. */
FSK_API void fsk_canvas_begin_mask(fsk_canvas *canvas, fsk_mask_kind kind);

/**
 * Draws the innermost layer, and goes back to the state before it. A restore inside a layer never undoes a save from
 * outside it. Layers that are still open at fsk_canvas_end() end there.
 */
FSK_API void fsk_canvas_end_layer(fsk_canvas *canvas);

/* ---- The caller's own device draws. The callbacks must not call the canvas. ---- */

typedef struct fsk_hosted_target {
    fsk_device *device;
    fsk_render_target target; /**< RGBA8, taken to be premultiplied, with D24_S8. Its old contents mean nothing. */
    int32_t width, height;
} fsk_hosted_target;

typedef struct fsk_hosted_layer {
    fsk_rect rect;
    int32_t sample_count; /**< Default: 1. */
    /** Begins and ends its own passes. It is not called if the rectangle cannot be seen. */
    void (*draw)(void *user, const fsk_hosted_target *target);
    void *user;
} fsk_hosted_layer;

/** Lends out a target with as many pixels as `rect` covers, and then draws it there as an image. Nothing is read back.
 */
FSK_API void fsk_canvas_draw_hosted(fsk_canvas *canvas, const fsk_hosted_layer *layer);

/**
 * The canvas's open pass. Its viewport is on the whole frame, its scissor is round the clip, and its stencil
 * reference is one that marks the pixels which this clip covers at least half of, and no others.
 */
typedef struct fsk_canvas_pass {
    fsk_device *device;
    int32_t width, height;      /**< The frame's, in pixels. */
    fsk_matrix to_clip_space;   /**< From the present units. */
    uint32_t stencil_reference; /**< 0 if the scissor alone is the clip. */
    fsk_megastate megastate;    /**< The clip's stencil test... */
    fsk_megastate_flags flags;  /**< ...and the fields that it takes. */
} fsk_canvas_pass;

/** Sets a pipeline, and overrides its stencil state with the clip's. */
FSK_API fsk_result fsk_canvas_pass_set_pipeline(const fsk_canvas_pass *pass, fsk_pipeline pipeline);

/**
 * Calls `draw` inside the canvas's pass, in order with the canvas's own draws, unless the clip is empty. It must leave
 * the pass open and the stencil unwritten. Depth is the caller's to use, and lasts through the frame or layer.
 */
FSK_API void fsk_canvas_draw_in_pass(fsk_canvas *canvas, void (*draw)(void *user, const fsk_canvas_pass *pass),
                                     void *user);

FSK_END_DECLS
#endif
