/*
 * Everything is drawn as instanced quads, by programs that are specialised from shaders/quad.glsl.
 *
 * A quad's record is a head, then a part for its shape, a part for its paint, and on a clip's edge a lookup into
 * the clip's coverage. Each program's records are only as long as its parts.
 */
#ifndef FRISKET_GPU_QUAD_H
#define FRISKET_GPU_QUAD_H

#include "geometry/box.h"

#include <frisket/path.h>

/* Where a quad's coverage comes from. */
typedef enum fski_shape_kind {
    FSKI_SHAPE_FLAT,         /* all of it is covered */
    FSKI_SHAPE_BOX,          /* fski_rounded, with square corners */
    FSKI_SHAPE_ROUND,        /* fski_rounded, with square or circular corners */
    FSKI_SHAPE_ELLIPSE,      /* fski_rounded, with elliptical corners */
    FSKI_SHAPE_LINE,         /* fski_rounded, turned, with square corners; the quad hugs its part of the box */
    FSKI_SHAPE_BOX_SHADOW,   /* fski_rounded, blurred by a Gaussian whose deviation is radius.y; corners are ignored */
    FSKI_SHAPE_ROUND_SHADOW, /* likewise, with corners of radius.x */
    FSKI_SHAPE_MASK,         /* fski_lookup */
    FSKI_SHAPE_STAMP,        /* fski_lookup; it only keeps the pixels whose coverage reaches the colour's alpha */
    FSKI_SHAPE_KIND_COUNT
} fski_shape_kind;

/* What the head's colour is multiplied by. */
typedef enum fski_paint_kind {
    FSKI_PAINT_COLOR,   /* nothing */
    FSKI_PAINT_IMAGE,   /* fski_image_paint, up to `coarse_low` */
    FSKI_PAINT_MIPMAPS, /* fski_image_paint */
    FSKI_PAINT_TILE,    /* fski_tile_paint */
    FSKI_PAINT_PATTERN, /* fski_pattern_paint */
    FSKI_PAINT_LINEAR,  /* fski_gradient_paint, along x */
    FSKI_PAINT_RADIAL,  /* fski_gradient_paint, from a circle round the origin to one on the x axis */
    FSKI_PAINT_CONIC,   /* fski_gradient_paint, round the origin */
    FSKI_PAINT_FADE,    /* fski_fade_paint */
    FSKI_PAINT_COMBINE, /* instead, red is an fsk_composite, which combines two copies of the target */
    FSKI_PAINT_KIND_COUNT
} fski_paint_kind;

/* Of a target. Quads hold their corners in 16 bits, and edges theirs in 18.14 fixed point. */
enum { FSKI_MAX_SIDE = 32768 };

typedef struct fski_quad_head {
    uint16_t x0, y0, x1, y1; /* all zero for a quad that turns with its fski_rounded, and hugs it */
    uint8_t color[4];        /* premultiplied */
} fski_quad_head;

/* The coverage atlas and the ramps are each one long array of texels, wrapped into rows of this many. */
enum { FSKI_ATLAS_WIDTH = 2048 };

/* Addresses are interpolated as floats, so a quad of more than one band must span no more of the atlas than this. */
enum { FSKI_MAX_LOOKUP_BYTES = 1 << 17 };

/* Finds a pixel's byte in the atlas, from the pixel's place on the target. */
typedef struct fski_lookup {
    int32_t origin;           /* where pixel (0, -phase) would be */
    int32_t stride_and_phase; /* bytes from band to band, plus what makes the top of a band a multiple of 16 */
} fski_lookup;

typedef struct fski_image_paint {
    fsk_matrix to_texture; /* from pixels */
    fsk_point low, high;   /* samples stay within these, so that nothing bleeds in */
    /* The next smaller level is in the same texture, at half the coordinates plus an offset. */
    fsk_point coarse_low, coarse_high, coarse_offset;
    float coarse_share, unused;
} fski_image_paint;

/* One tile of an image, placed by each pixel's own position. All but `offset` are in the whole image's texels. */
typedef struct fski_tile_paint {
    fsk_matrix to_image;
    fsk_point low, high;
    fsk_point own_low, own_high; /* pixels that sample outside these belong to another tile */
    fsk_point offset;            /* to the texture's texels; with a half added, it takes the nearest one */
} fski_tile_paint;

typedef struct fski_pattern_paint {
    fsk_matrix to_texture;
    fsk_point pixels;    /* across the whole texture, for antialiasing its sides */
    fsk_point continues; /* 1 along an axis on which there is something beyond the sides, else 0 */
} fski_pattern_paint;

typedef struct fski_gradient_paint {
    fsk_matrix to_gradient;
    float span, radius, growth, square_term; /* for a radial one: see the shader */
    float first_texel, texel_count;          /* of its ramp, not counting the two ends */
    float period;                            /* 1 to repeat, 2 to reflect, 0 for neither */
    float frequency;                         /* 1 over that, 1 to pad, or 0 if nothing lies beyond the ends */
} fski_gradient_paint;

/* The commonest gradient needs no ramp: from one colour at x = 0 to another at 1, and on with each. */
typedef struct fski_fade_paint {
    fsk_matrix to_gradient;
    fsk_color start, change; /* with straight alpha */
} fski_fade_paint;

enum { FSKI_MAX_QUAD_BYTES = 128 };

#endif
