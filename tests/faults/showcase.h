/*
 * A small program that uses every part of the renderer, and carries on from wherever it last failed.
 *
 * Its picture has two halves: one that the canvas draws, over one that a scene with a loaded SVG document draws.
 * It asserts nothing, so any thread can run one.
 */
#ifndef FAULTS_SHOWCASE_H
#define FAULTS_SHOWCASE_H

#include "checked_host.h"
#include "watcher.h"

#include <frisket/scene_text.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        fsk_result tried = (call);                                                                                     \
        if (tried < FSK_OK) return tried;                                                                              \
    } while (0)

enum { SHOWCASE_WIDTH = 160, SHOWCASE_HALF = 80, SHOWCASE_HEIGHT = 2 * SHOWCASE_HALF, SHOWCASE_NODES = 8 };

typedef struct showcase {
    checked_host host;
    int warnings;
    watcher watchers[2]; /* for the present device and the one before, by turns */
    watcher *gpu;
    const char *backend;
    int32_t texture_size; /* a lower limit for the next device to report */

    fsk_device *device;
    fsk_texture halves[2];
    fsk_canvas *canvas;

    /* The emoji's file is large, so showcase_clear() keeps it. */
    fsk_fonts *fonts, *emoji_fonts;
    fsk_font *font, *emoji;
    fsk_path *star;
    fsk_image *image;
    fsk_scene *scene;
    fsk_scene_image *scene_image;
    fsk_node *nodes[SHOWCASE_NODES], *document;

    uint8_t pixels[SHOWCASE_HEIGHT][SHOWCASE_WIDTH][4];
    uint64_t export_digest;
} showcase;

/* One that has only its emoji, and will use this backend, or with NULL the one that FRISKET_BACKEND names. */
showcase *showcase_new(const char *backend);

/* Makes what is missing. */
fsk_result showcase_build(showcase *s);

/* Draws both halves, and ends the device's frame. */
fsk_result showcase_draw(showcase *s);

/* Builds, draws, reads `pixels`, and exports the scene. */
fsk_result showcase_run(showcase *s);

/* Puts the canvas on a new device, and destroys the old one. */
fsk_result showcase_move(showcase *s, const char *backend);

/* Destroys all but the device and the canvas, which it trims. So nothing is warm except the shaders. */
void showcase_clear(showcase *s);

/* Destroys those too. */
void showcase_close(showcase *s);

/* Returns how many warnings, errors that were not claimed, and leaks there have been. */
long showcase_free(showcase *s);

/* Texels that differ from their neighbours, and are not all opaque. */
void showcase_fill_texels(uint8_t *texels, int32_t width, int32_t height, int seed);

#endif
