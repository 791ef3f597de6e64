/*
 * An image and its mipmaps, as they lie in pages.
 *
 * The levels stand side by side in one slot, since a page's own mipmaps would mix neighbouring images. A canvas
 * draws through affine matrices, so one pair of levels serves a whole draw, and the CPU can choose it. Each level
 * is exactly half the scale of the one before, rounded up in size. Those too large for that are cut into tiles.
 */
#ifndef FRISKET_GPU_PYRAMID_H
#define FRISKET_GPU_PYRAMID_H

#include "gpu/pages.h"

enum { FSKI_MAX_LEVELS = 21, FSKI_MAX_IMAGE_SIDE = 1 << (FSKI_MAX_LEVELS - 1) };

typedef struct fski_level {
    int32_t width, height;
    int32_t x, y;          /* in the shared slot's page */
    int32_t columns, rows; /* of tiles; 0 if it is in the shared slot */
    size_t first_tile;
} fski_level;

typedef struct fski_pyramid {
    fski_level levels[FSKI_MAX_LEVELS];
    int32_t level_count;
    int32_t tile_side;
    fski_slot shared;
    fski_slot *tiles;
    size_t tile_count;
} fski_pyramid;

/* RGBA8 rows. */
typedef struct fski_pixels {
    const uint8_t *bytes;
    size_t stride;
    bool premultiplied;
} fski_pixels;

/* On failure it must still be released. */
fsk_result fski_pyramid_create(fski_pyramid *pyramid, fski_pages *pages, const char *label, int32_t width,
                               int32_t height, bool mipmaps);

fsk_result fski_pyramid_fill(const fski_pyramid *pyramid, fsk_device *device, fski_pixels pixels, bool *opaque);

/* Copies one level to a texture of its size. */
fsk_result fski_pyramid_copy_level(const fski_pyramid *pyramid, fsk_device *device, const fski_level *level,
                                   fsk_texture to);

void fski_pyramid_release(fski_pyramid *pyramid, fski_pages *pages);

/* The texels that a tile draws. With `apron`, those that it stores: one more on each side, for filtering. */
fski_box fski_pyramid_tile_box(const fski_pyramid *pyramid, const fski_level *level, int32_t index, bool apron);

#endif
