/* Seeded random trees of scene nodes, and random edits of them. The same options and calls give the same scene. */
#ifndef PICTURES_FOREST_H
#define PICTURES_FOREST_H

#include "kit/rig.h"

#include <frisket/scene.h>

/* What a forest may have besides groups, and filled and stroked shapes, each in an opaque colour of its own. */
enum {
    FOREST_CLIPS = 1 << 0,     /* shared, nested, clipped, groups among them, and some in the tree */
    FOREST_ODD_CLIPS = 1 << 1, /* of those, inverse ones and ones in world coordinates */
    FOREST_DASHES = 1 << 2,
    FOREST_HAIRLINES = 1 << 3,
    FOREST_CRISP = 1 << 4, /* crisp edges, hard clips and nearest texels */
    FOREST_TRANSLUCENCY = 1 << 5,
    FOREST_GRADIENTS = 1 << 6, /* linear and radial */
    FOREST_IMAGES = 1 << 7,    /* as nodes and as patterns */
    FOREST_TILES = 1 << 8,
    FOREST_MASKS = 1 << 9,
    FOREST_FILTERS = 1 << 10, /* blurs, colour matrices and shadows */
    FOREST_BLENDS = 1 << 11,
    FOREST_OPERATORS = 1 << 12, /* Porter and Duff's */
    FOREST_CUSTOM = 1 << 13,
    FOREST_CACHED = 1 << 14,
    FOREST_CROWDS = 1 << 15, /* most nodes share a parent */
    FOREST_EVERYTHING = (1 << 15) - 1,
};

enum { FOREST_MAX_NODES = 512 };

typedef struct forest_options {
    uint64_t seed;
    float width, height; /* of the area that shapes are scattered over */
    int node_count;
    unsigned features;
    const fsk_shape *text; /* Optional: some leaves are this, at other places. */
} forest_options;

typedef struct forest {
    forest_options options;
    checked_host host;
    fsk_scene *scene;
    fsk_node *nodes[FOREST_MAX_NODES]; /* all of them, in the tree or not; the root is the first */
    int count;
    uint64_t seed;
    uint32_t serial;
    fsk_scene_image *image;
    fsk_path *path;
} forest;

/* Its memory lasts until the test ends. */
forest *forest_grow(forest_options options);

/* Changes, adds, moves or destroys one node. */
void forest_edit(forest *f);

/* Destroys the scene, and fails the test if it has leaked or sent an error. */
void forest_fell(forest *f);

/* Without FOREST_TRANSLUCENCY, the colour of a leaf's plain fill and stroke, as 0xRRGGBB. */
uint32_t forest_color_of(const fsk_node *leaf);

#endif
