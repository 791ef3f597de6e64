/* One feature of the canvas at a time, on a small and a large input. main.c times one library's way to draw each. */
#ifndef FRISKET_BENCH_WORKLOADS_H
#define FRISKET_BENCH_WORKLOADS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { FRAME_WIDTH = 1280, FRAME_HEIGHT = 720, PHOTO_WIDTH = 4000, PHOTO_HEIGHT = 3000, TILE_SIDE = 64 };
enum { BACKDROP = 0x607080, GRADIENT_END = 0x2040F0, ALPHA = 200 };

/* Each draws rounded squares, unless it says otherwise. */
typedef enum feature {
    FEATURE_PLAIN,
    FEATURE_LINEAR, /* From the item's colour to GRADIENT_END: along the diagonal, out from the centre, or round it. */
    FEATURE_RADIAL,
    FEATURE_CONIC,
    FEATURE_PATTERN, /* The top left of the photo, repeated. */
    FEATURE_SOURCE_ATOP,
    FEATURE_SOURCE_IN, /* Each in a clip of its own, since it reaches beyond the shape. */
    FEATURE_SCREEN,
    FEATURE_MULTIPLY,
    FEATURE_OVERLAY,
    FEATURE_HUE,
    FEATURE_BOX_SHADOW,
    FEATURE_PATH_SHADOW, /* Under a star. */
    FEATURE_LAYER,       /* Two shapes in each, faded as one. */
    FEATURE_MASK,
    FEATURE_HOSTED,
    FEATURE_IN_PASS, /* Each in a round clip. */
    FEATURE_CACHED,  /* All in one layer, which is kept. */
    FEATURE_BLUR,    /* All in one layer. */
    FEATURE_PHOTO,   /* The photo, shrunk bilinearly to the frame. */
    FEATURE_PHOTO_MIPMAPS,
} feature;

typedef struct workload {
    const char *name, *input;
    feature feature;
    int count;
    float side;
    float blur;    /* A layer's standard deviation, or a shadow's blur. */
    bool fresh;    /* The photo is created anew in each frame... */
    bool borrowed; /* ...and keeps no copy of its pixels. */
} workload;

typedef struct item {
    float x, y, side;
    uint32_t rgb;
} item;

/* Where a workload's square number `index` is, and its colour. */
item workload_item(const workload *work, int index);

/* What each library implements. `pixels` are the photo's opaque RGBA, and last. */
bool library_start(const char *variant, const uint8_t *pixels);
bool library_draw(const workload *work); /* Returns once the GPU has finished. False if it has no such feature. */
void library_read(uint8_t *rgba);

#ifdef __cplusplus
}
#endif
#endif
