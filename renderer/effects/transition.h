/*
 * What the files of transitions share.
 *
 * The canvas itself fits each picture to the transition's rectangle, in a layer that it keeps while nothing changes.
 * So mipmaps, tiles and bars cost nothing in a steady frame, and the effect's shader reads two plain textures.
 * It then runs in the canvas's own pass, once for each pixel that shows, however the rectangle is turned or zoomed.
 */
#ifndef FRISKET_EFFECTS_TRANSITION_H
#define FRISKET_EFFECTS_TRANSITION_H

#include "basics.h"
#include "canvas/image.h"
#include "effects/parser.h"

/* As in host.glsl. */
enum { FSKI_VALUES_BINDING, FSKI_FIRST_PICTURE_BINDING, FSKI_FIRST_TEXTURE_BINDING = 3, FSKI_VALUE_SLOTS = 256 };

/* All that one draw samples: the two pictures, then the effect's own textures. */
typedef struct fski_transition_inputs {
    fsk_texture textures[2 + FSK_MAX_EFFECT_TEXTURES];
    uint64_t nearest; /* a bit for each that is not filtered */
} fski_transition_inputs;

typedef struct fski_bound_inputs {
    fski_transition_inputs inputs;
    fsk_bindings bindings;
    uint64_t used_in; /* the canvas's frame */
} fski_bound_inputs;

typedef struct fski_transition_objects {
    fski_program general, aligned; /* the second is made on first use */
    fsk_buffer values;
    fsk_texture black;
} fski_transition_objects;

struct fsk_transition {
    fski_tenant tenant; /* its `leave` is set while it has objects on the canvas's device */
    fsk_host host;
    fsk_canvas *canvas;
    fski_transition_objects objects;
    bool values_stale;
    bool is_wipe, is_fade;
    fsk_data aligned_pack; /* host.glsl's cheaper form, if it is a built-in effect that can use it */
    fsk_image *images[FSK_MAX_EFFECT_TEXTURES];
    size_t texture_count;
    FSKI_ARRAY(fski_bound_inputs) bound;
    const char *label; /* these two follow the parameters, in the same block */
    fsk_data pack;
    size_t parameter_count;
    fsk_transition_parameter parameters[];
};

/* Creates its objects on the canvas's device, unless they are there. */
fsk_result fski_transition_move_in(fsk_transition *transition);

/* Brings the device up to date with the parameters, adds the effect's own textures to `inputs`, and binds them all. */
fsk_result fski_transition_bind(fsk_transition *transition, fski_transition_inputs *inputs, fsk_bindings *bindings);

fsk_result fski_transition_get_pipeline(fsk_transition *transition, bool aligned, fsk_pipeline *pipeline);

/* Cuts a wipe's pixels into those that show each picture alone, and the rest. False if its edge is slanted. */
bool fski_wipe_split(const fsk_transition *wipe, float progress, fski_box box, fski_box alone[2], fski_box *mixed);

/* A picture that has been fitted to a transition's rectangle. */
typedef struct fski_fitted {
    fski_page *page;
    fsk_rect part;     /* the texels that the rectangle shows */
    fski_pooled *lent; /* for fski_layer_return(), if the canvas is not keeping it */
    bool opaque;
} fski_fitted;

/* Draws an image over `rect`, under all of the canvas's state. */
void fski_draw_fitted(fsk_canvas *canvas, fsk_image *image, fsk_rect rect, fsk_fit fit);

/* Fits a source to a rectangle under the present transform. False if the frame has failed. */
bool fski_fit_source(fsk_canvas *canvas, const char *call, const fsk_transition_source *source, fsk_rect rect,
                     fsk_fit fit, fski_fitted *fitted);

/* Sees that a source which has changed, and is not drawn in this frame, is drawn anew when it next shows. */
void fski_forget_if_changed(fsk_canvas *canvas, const fsk_transition_source *source);

#endif
