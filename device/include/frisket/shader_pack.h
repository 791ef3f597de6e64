/* Shader packs: one program's code for every backend, and what it expects to be given. */
#ifndef FRISKET_SHADER_PACK_H
#define FRISKET_SHADER_PACK_H

#include <frisket/resources.h>

FSK_BEGIN_DECLS

typedef enum fsk_stage { FSK_STAGE_VERTEX, FSK_STAGE_FRAGMENT, FSK_STAGE_COMPUTE, FSK_STAGE_COUNT } fsk_stage;

typedef enum fsk_shader_language {
    FSK_SHADER_SPIRV,   /**< For Vulkan 1.1. Not aligned in memory. */
    FSK_SHADER_GLSL,    /**< 330, or 430 for compute. Ends with a zero byte, which its size counts. */
    FSK_SHADER_GLSL_ES, /**< 300, or 310 for compute. Ends likewise. */
    FSK_SHADER_LANGUAGE_COUNT
} fsk_shader_language;

enum { FSK_ALL_SHADER_LANGUAGES = (1 << FSK_SHADER_LANGUAGE_COUNT) - 1 };

typedef enum fsk_scalar { FSK_SCALAR_FLOAT, FSK_SCALAR_UINT, FSK_SCALAR_INT, FSK_SCALAR_COUNT } fsk_scalar;

typedef enum fsk_resource_kind {
    FSK_RESOURCE_UNIFORM_BUFFER,
    FSK_RESOURCE_SAMPLED_TEXTURE,
    FSK_RESOURCE_STORAGE_BUFFER,  /**< In compute programs only. */
    FSK_RESOURCE_STORAGE_TEXTURE, /**< In compute programs only. */
    FSK_RESOURCE_KIND_COUNT
} fsk_resource_kind;

/** Something declared with `layout(binding = N)`, where N is below FSK_MAX_BINDINGS. */
typedef struct fsk_shader_resource {
    const char *name; /**< A block's type name, or a texture's variable name. */
    fsk_resource_kind kind;
    uint32_t binding;
    uint32_t slot; /**< Its place among the resources of its kind. */
    uint32_t size; /**< Buffers: the fewest bytes that the shader needs. */
    fsk_texture_kind texture_kind;
    fsk_scalar scalar; /**< Textures: what a read gives. */
    fsk_format format; /**< Storage textures. */
    bool comparison;   /**< A shadow sampler. */
    bool writable;     /**< Storage that is not `readonly`. */
} fsk_shader_resource;

/** A vertex input or a fragment output, at one location. */
typedef struct fsk_shader_variable {
    const char *name; /**< NULL if the location is unused. */
    fsk_scalar scalar;
} fsk_shader_variable;

typedef struct fsk_reflection {
    fsk_shader_variable inputs[FSK_MAX_VERTEX_ATTRIBUTES];
    fsk_shader_variable outputs[FSK_MAX_COLOR_ATTACHMENTS];
    fsk_shader_resource resources[FSK_MAX_BINDINGS]; /**< In order of binding. */
    uint32_t resource_count;
    uint32_t draw_uniform_size; /**< Bytes in the `push_constant` block, if there is one. */
    uint32_t workgroup_size[3]; /**< All zero unless it is a compute program. */
} fsk_reflection;

typedef struct fsk_shader_pack {
    fsk_data code[FSK_STAGE_COUNT][FSK_SHADER_LANGUAGE_COUNT]; /**< Vertex and fragment, or compute. */
    uint32_t languages; /**< `1 << language` for each that it holds. The others have no code. */
    fsk_reflection reflection;
} fsk_shader_pack;

/*
 * GLSL 330 and ES 300 cannot state bindings, so a pack's GLSL uses these names instead of the author's.
 * Compute code states each resource's slot as its binding.
 */
#define FSK_GLSL_UNIFORM_BUFFER "fsk_block%u"        /**< With the slot. */
#define FSK_GLSL_SAMPLED_TEXTURE "fsk_texture%u"     /**< With the slot. */
#define FSK_GLSL_DRAW_UNIFORMS "fsk_draw"            /**< The `push_constant` block, as a uniform block. */
#define FSK_GLSL_FIRST_INSTANCE "fsk_first_instance" /**< An int that is added to gl_InstanceID. */
#define FSK_GLSL_BASE_VERTEX "fsk_base_vertex"       /**< ES only: an int that is added to gl_VertexID. */

/** Checks a stored pack and finds its parts. `pack` points into `bytes`; nothing is allocated. */
FSK_API fsk_result fsk_shader_pack_parse(const fsk_host *host, fsk_data bytes, fsk_shader_pack *pack);

FSK_END_DECLS
#endif
