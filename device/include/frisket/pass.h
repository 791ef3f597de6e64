/*
 * Passes: drawing, dispatching and bundles.
 *
 * A device has one pass open at a time. A pass starts with nothing bound, a viewport and scissor on the whole
 * target, and a stencil reference of 0. All that is set stays set until the pass ends, whichever pipelines
 * come and go. A call that is refused changes nothing, and the pass goes on.
 */
#ifndef FRISKET_PASS_H
#define FRISKET_PASS_H

#include <frisket/pipeline.h>

FSK_BEGIN_DECLS

typedef enum fsk_load {
    FSK_LOAD_CLEAR, /**< All of it, whatever the write masks and scissor were. */
    FSK_LOAD_KEEP,
    FSK_LOAD_COUNT
} fsk_load;

/* In the three structs below, `discard` says that nothing reads the attachment after this pass, so its
 * contents may be lost. On a multisampled target it applies to the samples; the resolve still happens. */

typedef struct fsk_color_action {
    fsk_load load;
    bool discard;
    fsk_color clear; /**< Linear for an sRGB format; whole numbers for an integer one. */
} fsk_color_action;

typedef struct fsk_depth_action {
    fsk_load load;
    bool discard;
    bool literal; /**< Makes a `clear` of 0 mean 0. */
    float clear;  /**< Default: 1, the far plane. */
} fsk_depth_action;

typedef struct fsk_stencil_action {
    fsk_load load;
    bool discard;
    uint8_t clear;
} fsk_stencil_action;

typedef struct fsk_pass_desc {
    const char *label;
    fsk_render_target target;
    fsk_color_action color[FSK_MAX_COLOR_ATTACHMENTS];
    fsk_depth_action depth;
    fsk_stencil_action stencil;
} fsk_pass_desc;

/** Opens a render pass. It cannot sample a texture that it draws into. */
FSK_API fsk_result fsk_pass_begin(fsk_device *device, const fsk_pass_desc *desc);

/** Opens a compute pass, in which each dispatch sees what the earlier ones wrote. `label` may be NULL. */
FSK_API fsk_result fsk_pass_begin_compute(fsk_device *device, const char *label);

/** Closes the pass, even if it returns an error. An occlusion query or debug group left open is one. */
FSK_API fsk_result fsk_pass_end(fsk_device *device);

/**
 * Closes a pass whose calls came to `so_far`. If that is an error it is returned, and closing adds no second message,
 * unless it finds the device lost.
 */
FSK_API fsk_result fsk_pass_end_after(fsk_device *device, fsk_result so_far);

/* ---- State ---- */

/** Sets the pipeline, with its own megastate. */
FSK_API fsk_result fsk_pass_set_pipeline(fsk_device *device, fsk_pipeline pipeline);

/** Overrides the fields that `flags` names, on top of earlier overrides, until a pipeline is set. */
FSK_API fsk_result fsk_pass_set_megastate(fsk_device *device, fsk_megastate_flags flags,
                                          const fsk_megastate *overrides);

/** Sets the program's resources. */
FSK_API fsk_result fsk_pass_set_bindings(fsk_device *device, fsk_bindings bindings);

/** Likewise, and moves each uniform buffer's range on by an aligned offset: one each, in order of binding. */
FSK_API fsk_result fsk_pass_set_bindings_at(fsk_device *device, fsk_bindings bindings, const uint32_t *offsets,
                                            size_t offset_count);

/** Fills the program's `push_constant` block: the cheap way to give each draw its own uniforms. */
FSK_API fsk_result fsk_pass_set_uniforms(fsk_device *device, fsk_data uniforms);

/** Sets a vertex buffer. `offset` is a multiple of 4. */
FSK_API fsk_result fsk_pass_set_vertex_buffer(fsk_device *device, uint32_t slot, fsk_buffer buffer, size_t offset);

typedef enum fsk_index_type { FSK_INDEX_UINT16, FSK_INDEX_UINT32, FSK_INDEX_TYPE_COUNT } fsk_index_type;

/** Sets the index buffer. `offset` is a multiple of an index's size. An index of all ones is for strips only. */
FSK_API fsk_result fsk_pass_set_index_buffer(fsk_device *device, fsk_buffer buffer, fsk_index_type type, size_t offset);

typedef struct fsk_viewport {
    fsk_irect rect;             /**< May reach past the target, by up to fsk_limits::texture_size. */
    float min_depth, max_depth; /**< Within 0..1. Both 0 means 0 and 1. */
} fsk_viewport;

/** Maps clip space to pixels. */
FSK_API fsk_result fsk_pass_set_viewport(fsk_device *device, fsk_viewport viewport);

/** Limits drawing to a rectangle, which is clamped to the target. An empty one lets nothing through. */
FSK_API fsk_result fsk_pass_set_scissor(fsk_device *device, fsk_irect scissor);

/** Sets the value that the stencil test compares with and FSK_STENCIL_REPLACE writes: 0 to 255. */
FSK_API fsk_result fsk_pass_set_stencil_reference(fsk_device *device, uint32_t reference);

/** Sets the whole stencil attachment to `value`, whatever the write mask and scissor are. */
FSK_API fsk_result fsk_pass_clear_stencil(fsk_device *device, uint8_t value);

/* ---- Work ---- */

typedef struct fsk_draw {
    uint32_t count;          /**< Vertices or indices. 0 draws nothing. */
    uint32_t first;          /**< The first vertex or index. */
    uint32_t instance_count; /**< Default: 1. */
    uint32_t first_instance; /**< Where gl_InstanceIndex and per-instance attributes start. */
    int32_t base_vertex;     /**< Indexed draws: added to each index. Not negative. */
} fsk_draw;

/** Draws vertices in order. A range that runs past a vertex buffer is refused. */
FSK_API fsk_result fsk_pass_draw(fsk_device *device, const fsk_draw *draw);

/** Draws through the index buffer. The range of indices is checked; their values are not. */
FSK_API fsk_result fsk_pass_draw_indexed(fsk_device *device, const fsk_draw *draw);

/* What the indirect calls read, from an offset that is a multiple of 4. Here a count of 0 means 0.
 * `reserved` must be 0, since OpenGL ES has no first instance for an indirect draw. */

typedef struct fsk_indirect_draw {
    uint32_t count, instance_count, first, reserved;
} fsk_indirect_draw;

typedef struct fsk_indirect_indexed_draw {
    uint32_t count, instance_count, first;
    int32_t base_vertex;
    uint32_t reserved;
} fsk_indirect_indexed_draw;

typedef struct fsk_indirect_dispatch {
    uint32_t x, y, z;
} fsk_indirect_dispatch;

/** Draws what an fsk_indirect_draw in `buffer` says. */
FSK_API fsk_result fsk_pass_draw_indirect(fsk_device *device, fsk_buffer buffer, size_t offset);

/** Draws what an fsk_indirect_indexed_draw says. The index buffer must be set with an offset of 0. */
FSK_API fsk_result fsk_pass_draw_indexed_indirect(fsk_device *device, fsk_buffer buffer, size_t offset);

/** Runs x * y * z workgroups. */
FSK_API fsk_result fsk_pass_dispatch(fsk_device *device, uint32_t x, uint32_t y, uint32_t z);

/** Runs the workgroups that an fsk_indirect_dispatch in `buffer` says. */
FSK_API fsk_result fsk_pass_dispatch_indirect(fsk_device *device, fsk_buffer buffer, size_t offset);

/* ---- Bundles ---- */

typedef struct fsk_bundle_desc {
    const char *label;
    fsk_render_target target; /**< The bundle suits any target with the same formats and sample count. */
} fsk_bundle_desc;

/**
 * Starts recording, outside a pass. Until fsk_bundle_end(), the calls that set a pipeline, megastate,
 * bindings, uniforms or buffers, and those that draw, are checked once and kept.
 */
FSK_API fsk_result fsk_bundle_begin(fsk_device *device, const fsk_bundle_desc *desc);

/** Ends the recording. */
FSK_API fsk_result fsk_bundle_end(fsk_device *device, fsk_bundle *bundle);

/** Destroys a bundle. */
FSK_API fsk_result fsk_bundle_destroy(fsk_device *device, fsk_bundle bundle);

/** Replays a bundle under the pass's viewport, scissor and stencil reference. The pass's state is kept. */
FSK_API fsk_result fsk_pass_run_bundle(fsk_device *device, fsk_bundle bundle);

/* ---- Debug groups ---- */

/** Opens a named group for tools like RenderDoc. One opened inside a pass must be closed inside it. */
FSK_API fsk_result fsk_debug_group_push(fsk_device *device, const char *name);

/** Closes the innermost group. */
FSK_API fsk_result fsk_debug_group_pop(fsk_device *device);

FSK_END_DECLS
#endif
