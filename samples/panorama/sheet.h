/* A panorama with all its mipmaps, laid out as one picture of any size. */
#ifndef FRISKET_PANORAMA_SHEET_H
#define FRISKET_PANORAMA_SHEET_H

#include "sample.h"

enum { CUBE_FACES = 6, MAX_LEVELS = 24 };

/* A face's middle, and the ways to its right and its bottom, as east, north and up. */
typedef struct cube_face {
    int8_t ahead[3], right[3], down[3];
} cube_face;

/* In the order +x, -x, +y, -y, +z, -z of GL and Vulkan, which is east, west, up, down, north and south. */
extern const cube_face CUBE[CUBE_FACES];

typedef struct sheet {
    fsk_bitmap picture;
    int32_t face_count; /* 1 for an equirectangular photo, or CUBE_FACES. */
    int32_t level_count;
    fsk_irect levels[MAX_LEVELS]; /* The first face of each. The rest follow to its right, each with its border. */
} sheet;

/* Makes room for faces of this size. sample_free_picture() frees it. */
sheet sheet_create(const sample *app, int32_t face_count, int32_t width, int32_t height);

/* Copies a face from `source`, where its top left corner is at (left, top). */
void sheet_set_face(sheet *self, int32_t face, const fsk_bitmap *source, int32_t left, int32_t top);

/* Once every face is set: works out the mipmaps and the borders. */
void sheet_finish(sheet *self);

#endif
