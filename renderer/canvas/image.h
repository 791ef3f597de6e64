#ifndef FRISKET_CANVAS_IMAGE_H
#define FRISKET_CANVAS_IMAGE_H

#include "canvas/canvas.h"
#include "gpu/pyramid.h"

struct fsk_image {
    fsk_canvas *canvas;
    fsk_image *next, **link; /* in the canvas's list; `link` points to this image */
    fski_pyramid pyramid;
    fski_page wrapped;    /* the caller's texture, which the pyramid's one level is then the whole of */
    bool wrapped_mipmaps; /* it has levels of its own */
    bool only_nearest;    /* the device cannot filter it */
    bool premultiplied;
    uint64_t drawn_in; /* the serial of the last draw list that used it */
};

#endif
