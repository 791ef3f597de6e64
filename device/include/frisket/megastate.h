/* The megastate: all fixed-function state in one struct, and flags that name its fields. */
#ifndef FRISKET_MEGASTATE_H
#define FRISKET_MEGASTATE_H

#include <frisket/handles.h>

FSK_BEGIN_DECLS

/** Passes if `incoming COMPARE stored`. For the stencil test, the incoming value is the reference. */
typedef enum fsk_compare {
    FSK_COMPARE_ALWAYS,
    FSK_COMPARE_NEVER,
    FSK_COMPARE_LESS,
    FSK_COMPARE_LESS_EQUAL,
    FSK_COMPARE_EQUAL,
    FSK_COMPARE_NOT_EQUAL,
    FSK_COMPARE_GREATER_EQUAL,
    FSK_COMPARE_GREATER,
    FSK_COMPARE_COUNT
} fsk_compare;

typedef enum fsk_stencil_op {
    FSK_STENCIL_KEEP,
    FSK_STENCIL_ZERO,
    FSK_STENCIL_REPLACE,
    FSK_STENCIL_INVERT,
    FSK_STENCIL_INCREMENT_CLAMP,
    FSK_STENCIL_DECREMENT_CLAMP,
    FSK_STENCIL_INCREMENT_WRAP,
    FSK_STENCIL_DECREMENT_WRAP,
    FSK_STENCIL_OP_COUNT
} fsk_stencil_op;

typedef enum fsk_blend_factor {
    FSK_FACTOR_DEFAULT, /**< One for the source, zero for the destination. */
    FSK_FACTOR_ZERO,
    FSK_FACTOR_ONE,
    FSK_FACTOR_SRC,
    FSK_FACTOR_ONE_MINUS_SRC,
    FSK_FACTOR_SRC_ALPHA,
    FSK_FACTOR_ONE_MINUS_SRC_ALPHA,
    FSK_FACTOR_DST,
    FSK_FACTOR_ONE_MINUS_DST,
    FSK_FACTOR_DST_ALPHA,
    FSK_FACTOR_ONE_MINUS_DST_ALPHA,
    FSK_FACTOR_CONSTANT,
    FSK_FACTOR_ONE_MINUS_CONSTANT,
    FSK_FACTOR_SRC_ALPHA_SATURATED, /**< For the source only. */
    FSK_FACTOR_COUNT
} fsk_blend_factor;

typedef enum fsk_blend_op {
    FSK_BLEND_ADD,
    FSK_BLEND_SUBTRACT,         /**< Source minus destination. */
    FSK_BLEND_REVERSE_SUBTRACT, /**< Destination minus source. */
    FSK_BLEND_MIN,              /**< Ignores the factors. */
    FSK_BLEND_MAX,              /**< Ignores the factors. */
    FSK_BLEND_OP_COUNT
} fsk_blend_op;

typedef enum fsk_cull_mode {
    FSK_CULL_NONE,
    FSK_CULL_FRONT,
    FSK_CULL_BACK,
    FSK_CULL_FRONT_AND_BACK,
    FSK_CULL_MODE_COUNT
} fsk_cull_mode;

/** The winding, as seen in the picture, of a triangle that faces front. */
typedef enum fsk_front_face { FSK_FRONT_CCW, FSK_FRONT_CW, FSK_FRONT_FACE_COUNT } fsk_front_face;

enum {
    FSK_CHANNEL_RED = 1 << 0,
    FSK_CHANNEL_GREEN = 1 << 1,
    FSK_CHANNEL_BLUE = 1 << 2,
    FSK_CHANNEL_ALPHA = 1 << 3,
    FSK_CHANNEL_ALL = 0xF,
};

/** Gives `source * src OP destination * dst`. All zero replaces the destination. */
typedef struct fsk_blend {
    fsk_blend_op op;
    fsk_blend_factor src, dst;
} fsk_blend;

typedef struct fsk_attachment_state {
    fsk_blend rgb, alpha;
    uint32_t channel_write_mask; /**< FSK_CHANNEL_ bits. Default: all. */
} fsk_attachment_state;

typedef struct fsk_stencil_face {
    fsk_compare compare;
    fsk_stencil_op fail_op, depth_fail_op, pass_op;
} fsk_stencil_face;

/**
 * All zero is the default: no blending, tests or culling, and colour alone is written. The three masks
 * default to all ones, so a mask of zero counts as zero only where a flag names it.
 * A target with no depth or no stencil ignores that state. Points and lines face front.
 */
typedef struct fsk_megastate {
    fsk_attachment_state attachments[FSK_MAX_COLOR_ATTACHMENTS];
    fsk_color blend_constant; /**< Clamped to 0..1. */
    fsk_compare depth_compare;
    bool depth_write;
    bool stencil_write; /**< The stencil ops take effect only when this is set. */
    uint8_t stencil_read_mask, stencil_write_mask;
    fsk_stencil_face stencil_front, stencil_back;
    fsk_cull_mode cull_mode;
    fsk_front_face front_face;
    float polygon_offset_factor; /**< Times a triangle's depth slope; added to its depth. */
    float polygon_offset_units;  /**< Times the smallest step of the depth format. */
} fsk_megastate;

/** FSK_MEGASTATE_ bits. Each names a field; the first three name it in every attachment. */
typedef uint32_t fsk_megastate_flags;

enum {
    FSK_MEGASTATE_BLEND_RGB = 1 << 0,
    FSK_MEGASTATE_BLEND_ALPHA = 1 << 1,
    FSK_MEGASTATE_CHANNEL_WRITE_MASK = 1 << 2,
    FSK_MEGASTATE_BLEND_CONSTANT = 1 << 3,
    FSK_MEGASTATE_DEPTH_COMPARE = 1 << 4,
    FSK_MEGASTATE_DEPTH_WRITE = 1 << 5,
    FSK_MEGASTATE_STENCIL_WRITE = 1 << 6,
    FSK_MEGASTATE_STENCIL_READ_MASK = 1 << 7,
    FSK_MEGASTATE_STENCIL_WRITE_MASK = 1 << 8,
    FSK_MEGASTATE_STENCIL_FRONT_COMPARE = 1 << 9,
    FSK_MEGASTATE_STENCIL_FRONT_FAIL_OP = 1 << 10,
    FSK_MEGASTATE_STENCIL_FRONT_DEPTH_FAIL_OP = 1 << 11,
    FSK_MEGASTATE_STENCIL_FRONT_PASS_OP = 1 << 12,
    FSK_MEGASTATE_STENCIL_BACK_COMPARE = 1 << 13,
    FSK_MEGASTATE_STENCIL_BACK_FAIL_OP = 1 << 14,
    FSK_MEGASTATE_STENCIL_BACK_DEPTH_FAIL_OP = 1 << 15,
    FSK_MEGASTATE_STENCIL_BACK_PASS_OP = 1 << 16,
    FSK_MEGASTATE_CULL_MODE = 1 << 17,
    FSK_MEGASTATE_FRONT_FACE = 1 << 18,
    FSK_MEGASTATE_POLYGON_OFFSET = 1 << 19,

    FSK_MEGASTATE_BLEND = FSK_MEGASTATE_BLEND_RGB | FSK_MEGASTATE_BLEND_ALPHA,
    FSK_MEGASTATE_STENCIL_FRONT = 0xF * FSK_MEGASTATE_STENCIL_FRONT_COMPARE,
    FSK_MEGASTATE_STENCIL_BACK = 0xF * FSK_MEGASTATE_STENCIL_BACK_COMPARE,
    FSK_MEGASTATE_STENCIL_FACES = FSK_MEGASTATE_STENCIL_FRONT | FSK_MEGASTATE_STENCIL_BACK,
    FSK_MEGASTATE_ALL = 2 * FSK_MEGASTATE_POLYGON_OFFSET - 1,
};

/** The default state with its masks and factors spelt out: a start for fsk_megastate_merge(). */
FSK_API fsk_megastate fsk_megastate_default(void);

/** Copies the fields that `flags` names from `overrides` into `state`, exactly as they are. */
FSK_API void fsk_megastate_merge(fsk_megastate *state, fsk_megastate_flags flags, const fsk_megastate *overrides);

FSK_END_DECLS
#endif
