/* Seeded random content, for the canvas and the model. */
#ifndef PICTURES_SCENE_H
#define PICTURES_SCENE_H

#include "kit/model.h"

enum { SCENE_IMAGES = 3 };

typedef struct scene {
    rig *rig;
    model *model;
    uint64_t seed;
    float width, height;              /* of the area that shapes are centred in */
    float smallest, largest;          /* their size */
    model_image images[SCENE_IMAGES]; /* optional */
} scene;

/* Every texel is random; its alpha too, unless it is to be opaque. */
picture noise(int32_t width, int32_t height, uint64_t seed, bool opaque);

/* Black and white texels in turn. */
picture checkerboard(int32_t width, int32_t height);

model_image noise_image(rig *r, int32_t width, int32_t height, uint64_t seed);

/* A shape of any kind. Some lie on whole pixels. */
shape random_shape(scene *s);

/* A shift, turn, scale, mirror or skew about the area's middle. */
void random_transform(scene *s);

/* A fill or an image, at times under a transform of its own. */
void random_draw(scene *s);

/* Draws and clips of all kinds, nested up to `depth`. Parents draw between their children, and clips come back. */
void random_tree(scene *s, int children, int depth);

#endif
