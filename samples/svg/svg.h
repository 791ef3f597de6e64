#ifndef FRISKET_SAMPLES_SVG_H
#define FRISKET_SAMPLES_SVG_H

#include "sample.h"

#include <frisket/svg.h>

/* A file in a scene of its own. */
typedef struct drawing {
    fsk_scene *scene;
    fsk_svg svg;
    int32_t width, height; /* Of its picture. */
} drawing;

typedef struct program {
    const char *out_dir, *width_text, *pick;
    float width; /* 0 for each file's own. */

    fsk_host host;        /* Prints warnings too, and lets the program go on after an error. */
    fsk_result tolerated; /* An error that is not one for now. */
    bool shows_progress, failed;
    struct fsk_fonts *fonts;

    drawing drawing;
    fsk_canvas *canvas;
    int32_t fitted_width, fitted_height; /* The frame that the camera was last fitted to. */
    float dragged;
} program;

/* The scene is to be destroyed, even if this fails. */
bool load_drawing(const program *self, const char *file, drawing *loaded);

/* Scales the drawing to its picture. */
void fill_picture(const drawing *loaded);

/* Says whether a device can draw the picture, and reports it if not. */
bool check_picture_size(const program *self, const char *file, const drawing *loaded, fsk_device *device);

void convert_all(sample *app);

#endif
