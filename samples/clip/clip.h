/* What the sample's files share. */
#ifndef CLIP_H
#define CLIP_H

#include "sample.h"

#include <frisket/canvas.h>

enum { GALLERY_WIDTH = 1280, GALLERY_HEIGHT = 720 };

/* Draws GALLERY_WIDTH by GALLERY_HEIGHT units. It overwrites `path`. */
void draw_gallery(fsk_canvas *canvas, fsk_path *path, fsk_image *photo, double seconds);

/* A lake at sunset, for when no photo is given. Free it with fsk_bitmap_free(). */
fsk_bitmap paint_landscape(const sample *app);

#endif
