#ifndef FRISKET_CANVAS_IMAGE_H
#define FRISKET_CANVAS_IMAGE_H

#include "canvas/canvas.h"
#include "gpu/pyramid.h"

/* What an image is restored from. */
typedef struct fski_backup {
    fski_pixels pixels; /* `copy`, the caller's, or none */
    uint8_t *copy;
    bool borrows;
    fsk_result (*restore)(void *user, fsk_image *image);
    void *user;
} fski_backup;

struct fsk_image {
    fsk_canvas *canvas;
    fsk_image *next, **link; /* in the canvas's list; `link` points to this image */
    fski_pyramid pyramid;
    /* A texture with nothing else in it: the caller's, or else a copy that is made for the first pattern. */
    fski_page whole;
    bool wrapped;       /* the texture is the caller's, and is the pyramid's one level */
    bool whole_mipmaps; /* it has levels of its own */
    bool whole_stale;
    bool only_nearest; /* the device cannot filter it */
    bool premultiplied, opaque, mipmaps;
    bool absent; /* from the device; all that is left of its pyramid is the size */
    fski_backup backup;
    uint64_t version;  /* of its pixels: no other image of the canvas, before or since, has had it */
    uint64_t drawn_in; /* the canvas's epoch when it was last drawn */
};

/* What is wrong with rows of pixels that an image of this width is given, or NULL. */
const char *fski_pixels_problem(int32_t width, const void *pixels, size_t row_stride);

/* Puts these pixels on the device. If that fails, it is absent. `label` may be NULL. */
fsk_result fski_image_upload(fsk_image *image, const char *label, fski_pixels pixels);

/* Takes it off the device. No draws of it may be waiting. */
void fski_image_evict(fsk_image *image);

/* Keeps whatever of its new pixels it will be restored from. */
fsk_result fski_image_back_up(fsk_image *image, const char *call, fski_pixels pixels);

/* Puts an absent image on the device, or else fails the frame and returns false. */
bool fski_image_bring_back(fsk_image *image, const char *call);

/* A destroyed image's copy is kept, as its page is, for the next of its size... */
void fski_image_drop_backup(fsk_image *image);

/* ...until this. */
void fski_images_drop_spares(fsk_canvas *canvas);

/* Evicts those that pin a page which is mostly empty. They come back side by side. */
void fski_images_leave_sparse_pages(fsk_canvas *canvas);

/* Makes `image` stand for all of a page, which stays the caller's. It needs no destroying. */
void fski_image_borrow(fsk_image *image, fski_page *page);

/* Sees that `whole` has the image's pixels. */
fsk_result fski_image_prepare_pattern(fsk_image *image);

/* Saves the state, and sends later draws to transparent pixels of their own. False if the frame has failed. */
bool fski_canvas_begin_offscreen(fsk_canvas *canvas, const char *call, int32_t width, int32_t height);

/* Goes back, and copies those pixels to an image of that size, which wraps an RGBA8 texture. */
void fski_canvas_end_offscreen(fsk_canvas *canvas, fsk_image *image);

/* Whether `call` can go ahead with this image. */
bool fski_canvas_accept_image(fsk_canvas *canvas, const char *call, fsk_image *image);

typedef struct fski_image_drawing {
    fsk_image *image;
    fsk_rect from, to;
} fski_image_drawing;

/* The `draw` for a drawing whose subject is an fski_image_drawing. */
void fski_draw_image(fsk_canvas *canvas, const char *call, const fski_drawing *drawing);

/*
 * At simple scales whole rows of pixels lie just between two texels, and rounding would choose the nearest. This moves
 * them a sliver into the later one. `texel` is the size of one, in the units that the matrix gives.
 */
void fski_break_ties(fsk_matrix *from_pixels, fsk_point texel);

#endif
