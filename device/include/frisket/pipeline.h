/* Programs, input layouts, bindings and pipelines. */
#ifndef FRISKET_PIPELINE_H
#define FRISKET_PIPELINE_H

#include <frisket/shader_pack.h>

FSK_BEGIN_DECLS

/* ---- Programs ---- */

typedef struct fsk_program_desc {
    const char *label;
    fsk_data pack; /**< From frisket-shaderc or fsk_compiler_compile(). */
} fsk_program_desc;

/** Creates a drawing or a compute program. */
FSK_API fsk_result fsk_program_create(fsk_device *device, const fsk_program_desc *desc, fsk_program *program);

/** Destroys a program. */
FSK_API fsk_result fsk_program_destroy(fsk_device *device, fsk_program program);

/**
 * Gives a program new code, outside a pass; its pipelines, bindings and bundles follow. The new code must
 * declare the same resources, no new vertex input and no larger `push_constant` block, and suit the targets
 * that the old code drew into. If it is refused, the old code stays.
 */
FSK_API fsk_result fsk_program_replace(fsk_device *device, fsk_program program, fsk_data pack);

/** Gives what a program expects. The pointer is valid until the program is replaced or destroyed. */
FSK_API fsk_result fsk_program_reflect(fsk_device *device, fsk_program program, const fsk_reflection **reflection);

/* ---- Input layouts ---- */

typedef struct fsk_vertex_attribute {
    fsk_vertex_format format;
    uint32_t offset; /**< A multiple of 4. */
    uint32_t buffer; /**< The vertex buffer's slot. */
} fsk_vertex_attribute;

typedef struct fsk_vertex_buffer_layout {
    uint32_t stride; /**< A multiple of 4. Default: where the buffer's last attribute ends. */
    bool per_instance;
} fsk_vertex_buffer_layout;

typedef struct fsk_input_layout_desc {
    const char *label;
    fsk_vertex_attribute attributes[FSK_MAX_VERTEX_ATTRIBUTES]; /**< Indexed by the shader's location. */
    fsk_vertex_buffer_layout buffers[FSK_MAX_VERTEX_BUFFERS];
} fsk_input_layout_desc;

/** Creates a description of how vertices lie in buffers. */
FSK_API fsk_result fsk_input_layout_create(fsk_device *device, const fsk_input_layout_desc *desc,
                                           fsk_input_layout *layout);

/** Destroys an input layout. Pipelines have their own copy, and keep working. */
FSK_API fsk_result fsk_input_layout_destroy(fsk_device *device, fsk_input_layout layout);

/* ---- Bindings ---- */

/** What one of the shader's resources is bound to: a buffer, or a texture. */
typedef struct fsk_binding {
    const char *name; /**< As in fsk_shader_resource::name. */
    fsk_buffer buffer;
    size_t offset; /**< A multiple of the device's uniform or storage alignment. */
    size_t size;   /**< Default: the block's size for a uniform buffer; the rest of a storage buffer. */
    fsk_texture texture;
    fsk_sampler sampler; /**< Default: clamped; trilinear, or nearest if the format cannot be filtered. */
    int32_t level;       /**< Of a storage texture. */
} fsk_binding;

typedef struct fsk_bindings_desc {
    const char *label;
    fsk_program program;
    fsk_binding entries[FSK_MAX_BINDINGS]; /**< One for each resource, in any order. Ends at a NULL name. */
} fsk_bindings_desc;

/** Creates bindings. They outlive the program, and suit any that declares the same resources. */
FSK_API fsk_result fsk_bindings_create(fsk_device *device, const fsk_bindings_desc *desc, fsk_bindings *bindings);

/** Destroys bindings, and nothing that they refer to. */
FSK_API fsk_result fsk_bindings_destroy(fsk_device *device, fsk_bindings bindings);

/* ---- Pipelines ---- */

typedef enum fsk_topology {
    FSK_TOPOLOGY_TRIANGLES,
    FSK_TOPOLOGY_TRIANGLE_STRIP, /**< An index of all ones starts a new strip. */
    FSK_TOPOLOGY_LINES,
    FSK_TOPOLOGY_LINE_STRIP, /**< Likewise. */
    FSK_TOPOLOGY_POINTS,
    FSK_TOPOLOGY_COUNT
} fsk_topology;

/** A compute pipeline needs only its program. */
typedef struct fsk_pipeline_desc {
    const char *label;
    fsk_program program;
    fsk_input_layout input_layout; /**< May be zero if the program has no vertex inputs. */
    fsk_topology topology;
    fsk_megastate megastate;
    fsk_megastate_flags literal; /**< Names the fields of `megastate` in which zero means zero. */
} fsk_pipeline_desc;

/**
 * Creates a pipeline. It suits any render target: the driver's object for each combination of formats and
 * megastate is built on first use, and cached. Attachments that the program does not write keep their pixels.
 */
FSK_API fsk_result fsk_pipeline_create(fsk_device *device, const fsk_pipeline_desc *desc, fsk_pipeline *pipeline);

/** Destroys a pipeline. */
FSK_API fsk_result fsk_pipeline_destroy(fsk_device *device, fsk_pipeline pipeline);

/** Builds now what the first draw into a target like this one would build. For compute, pass zero. */
FSK_API fsk_result fsk_pipeline_prepare(fsk_device *device, fsk_pipeline pipeline, fsk_render_target target);

/**
 * Gives what the driver has compiled so far, to store and hand to a later device as its `pipeline_cache`.
 * The bytes are valid until the next such call, or the device's end.
 */
FSK_API fsk_result fsk_pipeline_cache_save(fsk_device *device, fsk_data *cache);

FSK_END_DECLS
#endif
