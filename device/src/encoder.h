/*
 * The state of the open pass: what the caller wants, and what the backend has been sent.
 *
 * Setting state only notes it and sets a dirty bit. A draw looks at the dirty parts alone, checks them against each
 * other, and records those that differ from what was sent. So a draw with nothing dirty costs one test of the mask.
 */
#ifndef FRISKET_DEVICE_ENCODER_H
#define FRISKET_DEVICE_ENCODER_H

#include "objects.h"

enum {
    FSKI_DIRTY_PIPELINE = 1 << 0,
    FSKI_DIRTY_BINDINGS = 1 << 1,
    FSKI_DIRTY_UNIFORMS = 1 << 2,
    FSKI_DIRTY_VERTEX_BUFFERS = 1 << 3,
    FSKI_DIRTY_INDEX_BUFFER = 1 << 4,
    FSKI_DIRTY_VIEWPORT = 1 << 5,
    FSKI_DIRTY_SCISSOR = 1 << 6,
    FSKI_DIRTY_STENCIL_REFERENCE = 1 << 7,
    FSKI_DIRTY_BLEND_CONSTANT = 1 << 8,

    FSKI_DIRTY_SHADER = FSKI_DIRTY_PIPELINE | FSKI_DIRTY_BINDINGS | FSKI_DIRTY_UNIFORMS,
    FSKI_DIRTY_OBJECTS =
        FSKI_DIRTY_PIPELINE | FSKI_DIRTY_BINDINGS | FSKI_DIRTY_VERTEX_BUFFERS | FSKI_DIRTY_INDEX_BUFFER,
    /* A bundle inherits these from the pass that runs it, and sets the rest. */
    FSKI_DIRTY_INHERITED = FSKI_DIRTY_VIEWPORT | FSKI_DIRTY_SCISSOR | FSKI_DIRTY_STENCIL_REFERENCE,
    FSKI_DIRTY_BUNDLED = FSKI_DIRTY_OBJECTS | FSKI_DIRTY_UNIFORMS | FSKI_DIRTY_BLEND_CONSTANT,
};

enum { FSKI_UNIFORM_ROW_BYTES = 16 };

static inline uint32_t fski_index_size(fsk_index_type type) { return type == FSK_INDEX_UINT16 ? 2 : 4; }

typedef struct fski_bound_bindings {
    fski_bindings *bindings;
    uint32_t offset_count; /* 0 if every offset is. */
    uint32_t offsets[FSK_MAX_UNIFORM_BUFFERS];
} fski_bound_bindings;

typedef struct fski_bound_buffer {
    fski_buffer *buffer;
    uint32_t offset;
    fsk_index_type index_type;
} fski_bound_buffer;

/* The parts that are compared with what was sent. */
typedef struct fski_bound_state {
    fski_bound_bindings bindings;
    fski_bound_buffer vertex_buffers[FSK_MAX_VERTEX_BUFFERS], index_buffer;
    fsk_viewport viewport;
    fsk_irect scissor;
    uint32_t stencil_reference;
} fski_bound_state;

typedef struct fski_encoder {
    uint32_t dirty;
    uint32_t uniform_size, sent_uniform_size; /* The second is 0 while uniforms wait for a program that reads any. */
    uint32_t vertex_limit, instance_limit, index_limit; /* What the bound buffers hold. */
    uint32_t needed_uniform_size;                       /* By the program of `variant`, */
    const fski_binding_layout *needed_layout;           /* likewise. */
    fski_pipeline *pipeline;
    const fski_variant *variant;    /* The last that was sent. */
    const fski_vertex_input *input; /* The one that the limits are for. */
    bool overridden;                /* `megastate` stands in for the pipeline's. */
    unsigned char uniforms[FSK_MAX_DRAW_UNIFORM_BYTES];
    fski_bound_state wanted, sent;
    fsk_color sent_blend_constant;
    fsk_megastate megastate;
} fski_encoder;

/* Takes the backend to have lost all that a bundle can set, and with `inherited` the rest too. */
void fski_encoder_forget(fski_encoder *encoder, bool inherited);

/* Checks that what the object was built on is alive, and that the open pass can use it. */
fsk_result fski_check_pipeline(fsk_device *device, const fski_pipeline *pipeline);
fsk_result fski_check_bindings(fsk_device *device, const fski_bindings *bindings);

/* Checks and records the dirty state among `parts`, into room that the caller has made. */
fsk_result fski_apply_state(fsk_device *device, uint32_t parts);

#endif
