/*
 * The device and the handles to its objects.
 *
 * A handle is a value; zero means none. One that is stale, or belongs to another device, is refused
 * with FSK_ERROR_INVALID_HANDLE. A create call that fails sets its handle to zero, and destroying
 * zero does nothing. An object may be destroyed while earlier commands still use it; what was built
 * on it (bindings, a pipeline, a render target, a bundle) is refused from then on.
 */
#ifndef FRISKET_HANDLES_H
#define FRISKET_HANDLES_H

#include <frisket/base.h>

typedef struct fsk_device fsk_device;

/* clang-format off */
typedef struct fsk_buffer        { uint64_t id; } fsk_buffer;
typedef struct fsk_texture       { uint64_t id; } fsk_texture;
typedef struct fsk_sampler       { uint64_t id; } fsk_sampler;
typedef struct fsk_render_target { uint64_t id; } fsk_render_target;
typedef struct fsk_program       { uint64_t id; } fsk_program;
typedef struct fsk_input_layout  { uint64_t id; } fsk_input_layout;
typedef struct fsk_bindings      { uint64_t id; } fsk_bindings;
typedef struct fsk_pipeline      { uint64_t id; } fsk_pipeline;
typedef struct fsk_bundle        { uint64_t id; } fsk_bundle;
typedef struct fsk_readback      { uint64_t id; } fsk_readback;
typedef struct fsk_query_pool    { uint64_t id; } fsk_query_pool;
typedef struct fsk_swap_chain    { uint64_t id; } fsk_swap_chain;
/* clang-format on */

/** Limits that are the same on every device. fsk_limits has those that vary. */
enum {
    FSK_MAX_COLOR_ATTACHMENTS = 4,
    FSK_MAX_VERTEX_BUFFERS = 8,
    FSK_MAX_VERTEX_ATTRIBUTES = 16,
    FSK_MAX_VERTEX_STRIDE = 252, /**< The largest multiple of 4 that WebGL 2 accepts. */
    FSK_MAX_UNIFORM_BUFFERS = 8,
    FSK_MAX_SAMPLED_TEXTURES = 16,
    FSK_MAX_STORAGE_BUFFERS = 4,
    FSK_MAX_STORAGE_TEXTURES = 4,
    FSK_MAX_BINDINGS = 32,
    FSK_MAX_DRAW_UNIFORM_BYTES = 128, /**< What every Vulkan device gives to push constants. */
    FSK_MAX_BUFFER_BYTES = 1 << 30,
    FSK_MAX_QUERIES = 4096,
    FSK_MAX_DEBUG_GROUP_DEPTH = 32,
};

#endif
