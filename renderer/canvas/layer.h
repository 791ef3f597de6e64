/*
 * The stack of layers. The frame itself is the bottom one.
 *
 * Each layer has its own painter, and so its own draw list, clips and stencil. When it ends, what was drawn is known,
 * so it borrows a target of just that size and its list is submitted at once. That is ahead of its parent's list,
 * which is still being recorded, so the parent's pass is never broken, and draws the result as an image.
 */
#ifndef FRISKET_CANVAS_LAYER_H
#define FRISKET_CANVAS_LAYER_H

#include "gpu/filters.h"
#include "gpu/painter.h"
#include "gpu/submitter.h"

#include <frisket/layers.h>

/* What fsk_canvas_begin_layer() was asked for. Boxes are in the parent's pixels. */
typedef struct fski_group {
    FSKI_ARRAY(fsk_layer_filter) filters;
    fski_box wanted;  /* where the finished picture has to be right */
    fski_box content; /* where children can affect that */
    bool whole;       /* `wanted` takes in all of the layer's bounds */
    bool cached;      /* the picture is in the cache, and the children are ignored */
    uint64_t cache_id, recipe;
    bool masking;
    fsk_mask_kind mask_kind;
    fski_picture children; /* filtered, while the mask is drawn */
} fski_group;

/* A target that the small layers of one depth share. */
typedef struct fski_sheet {
    fski_draw_list list;
    fski_pooled *pooled;
    fski_box last; /* the latest place, down to the foot of its row */
    bool started;  /* the target has been cleared */
} fski_sheet;

typedef struct fski_layer {
    fski_painter painter;
    fski_destination destination; /* of the next pass; a layer's has no target until it needs one */
    fski_picture picture;         /* where it lies in its parent, and its target */
    fsk_matrix from_frame;        /* from the frame's pixels to its own: a scale and a shift */
    size_t saved_floor;           /* restores stop here */
    size_t borrowed_bytes;        /* in targets that its list is waiting to read */
    fski_group group;
    fski_sheet sheet;
} fski_layer;

/* A finished layer's picture, kept for later frames. */
typedef struct fski_kept_layer {
    uint64_t id, recipe;
    fski_picture picture;
    fsk_point origin; /* where the transform put (0, 0) when it was drawn */
    fski_box wanted;
    bool whole;
    uint64_t drawn_in, used_in; /* frames */
} fski_kept_layer;

/* What is wrong with a description of a layer, or NULL. */
const char *fski_layer_problem(const fsk_layer *layer);

/* Saves the state, and sends later draws within `content` to a new layer, whose texels are this many pixels. */
bool fski_layer_push(fsk_canvas *canvas, const char *call, fski_box content, int32_t scale_x, int32_t scale_y);

/* In texels. */
int32_t fski_layer_largest_side(const fsk_canvas *canvas);

/* As much of `box` as a layer can hold, from nearest the middle of `around`. */
fski_box fski_layer_fit(const fsk_canvas *canvas, fski_box box, fski_box around);

/* Goes back to the parent and the saved state, and gives what was drawn. It is empty if the frame has failed. */
fski_picture fski_layer_pop(fsk_canvas *canvas);

/* The same, for a layer that is on its sheet. That is not drawn yet, nor clear round the picture, and stays the
 * sheet's. */
fski_picture fski_layer_leave(fsk_canvas *canvas);

/* A pass that clears a pooled target, whose corner is at (x, y). */
fski_destination fski_destination_in(const fski_pooled *pooled, int32_t x, int32_t y);

/* Puts the current layer on its sheet, if it is small and simple enough. */
bool fski_layer_share_sheet(fsk_canvas *canvas, const char *call);

/* Hands the sheets' draws to the device, as must be done before any that may read them. */
void fski_sheets_draw(fsk_canvas *canvas);

/* Frees full sheets if there are many. No picture from one may be in hand. */
void fski_sheets_limit(fsk_canvas *canvas);

void fski_sheets_end_frame(fsk_canvas *canvas);

/* Hands a layer's draws so far to the device. `guest` may be NULL. */
void fski_layer_flush(fsk_canvas *canvas, fski_layer *layer, const fski_pass_guest *guest);

/* Gives a picture's target back, once the current layer's draws so far have read it. */
void fski_layer_return(fsk_canvas *canvas, fski_pooled *pooled);

/* Draws a picture, moved by `shift` pixels. With `composed` it has its shadow and operator, as a whole draw does. */
void fski_canvas_draw_picture(fsk_canvas *canvas, const char *call, const fski_picture *picture, fsk_point shift,
                              bool composed);

/* How many pixels a texel of a layer can be, if it is going to be blurred by this deviation. */
int32_t fski_scale_for_blur(float deviation);

/* Three deviations, and what shrinking and enlarging the picture add. */
enum { FSKI_BLUR_DEVIATIONS = 4 };

/* How far a blur reaches, in pixels. */
int32_t fski_blur_reach(float deviation);

/* A deviation in pixels, made finite and no more than the limit. */
float fski_limit_deviation(float deviation);

/* The kept layer with this id, or NULL. */
fski_kept_layer *fski_kept_layer_find(fsk_canvas *canvas, uint64_t id);

/* Drops the one with this id, if there is one. */
void fski_kept_layer_remove(fsk_canvas *canvas, uint64_t id);

/* Keeps a picture in place of any with its id. Returns false, and keeps nothing, if there is no room. */
bool fski_kept_layer_add(fsk_canvas *canvas, const fski_kept_layer *kept);

/* Drops those that have gone unused. */
void fski_kept_layers_end_frame(fsk_canvas *canvas);

#endif
