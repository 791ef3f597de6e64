/* The instruments that lie over the view. */
#ifndef FRISKET_PANORAMA_DIALS_H
#define FRISKET_PANORAMA_DIALS_H

#include "camera.h"

#include <frisket/canvas.h>

/* Draws a compass and a level in the bottom left corner of a view of this size. `path` is scratch. */
void draw_dials(fsk_canvas *canvas, fsk_path *path, const camera *eye, float width, float height);

#endif
