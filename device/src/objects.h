/*
 * What the front end keeps for each handle, and what the objects ask of one another.
 *
 * An object refers to those it was built on by handle, never by pointer, so that it can tell when they are gone.
 */
#ifndef FRISKET_DEVICE_OBJECTS_H
#define FRISKET_DEVICE_OBJECTS_H

#include "set.h"

#include <frisket/backend.h>

/* Each kind is built only on earlier ones. */
typedef enum fski_kind {
    FSKI_KIND_BUFFER,
    FSKI_KIND_TEXTURE,
    FSKI_KIND_SAMPLER,
    FSKI_KIND_TARGET,
    FSKI_KIND_PROGRAM,
    FSKI_KIND_INPUT_LAYOUT,
    FSKI_KIND_BINDINGS,
    FSKI_KIND_PIPELINE,
    FSKI_KIND_BUNDLE,
    FSKI_KIND_READBACK,
    FSKI_KIND_QUERY_POOL,
    FSKI_KIND_SWAP_CHAIN,
    FSKI_KIND_COUNT
} fski_kind;

typedef struct fski_object {
    void *native;                 /* The backend's object, for the kinds that have one. */
    uint64_t stamp;               /* fsk_device::stamp when the object was last checked and marked as used. */
    uint64_t used_in, written_in; /* Serials of the recorder. */
    struct fski_object *next_used, *next_retired;
    uint64_t id;
    const char *label;
    fski_kind kind;
    bool destroyed;
    bool owned; /* By a render target or a swap chain. */
} fski_object;

enum { FSKI_HANDLE_INDEX_BITS = 24, FSKI_HANDLE_INDEX_MASK = (1 << FSKI_HANDLE_INDEX_BITS) - 1 };

typedef struct fski_slot {
    uint64_t id;
    fski_object *object; /* NULL while the slot is free. */
    size_t next_free;
} fski_slot;

typedef struct fski_slots {
    fski_slot *items;
    size_t count, capacity;
    size_t first_free; /* An index plus one, or 0 for none; as is `next_free`. */
} fski_slots;

/* ---- Buffers ---- */

typedef struct fski_buffer {
    fski_object object;
    uint32_t size, usage;
} fski_buffer;

fsk_result fski_buffer_check_range(fsk_device *device, const fski_buffer *buffer, size_t offset, uint64_t size);

/* Checks that the buffer has a usage, one FSK_BUFFER_ bit, and that `offset` is aligned and not past its end. */
fsk_result fski_buffer_check_use(fsk_device *device, const fski_buffer *buffer, uint32_t usage, size_t offset,
                                 uint32_t alignment);

/* ---- Textures ---- */

typedef struct fski_texture {
    fski_object object;
    fsk_texture_desc desc;
    uint32_t blank_levels; /* A bit for each that the backend has been given nothing for. See zeroing.h. */
} fski_texture;

/* A region, with its defaults filled in, and how its texels lie in memory. */
typedef struct fski_texel_span {
    fsk_texture_region region;
    size_t row_stride, size;
} fski_texel_span;

/* Checks that `format` is one, and that the device has `capability` for it: one FSK_FORMAT_CAN_ bit. */
fsk_result fski_check_format(fsk_device *device, fsk_format format, uint32_t capability);
fsk_result fski_check_size(fsk_device *device, const char *field, int32_t size, int32_t limit);

fsk_result fski_texture_new(fsk_device *device, const fsk_texture_desc *desc, const fsk_native_texture *native,
                            uint64_t *id);

/* Checks that the texture has a usage: one FSK_TEXTURE_ bit. */
fsk_result fski_texture_check_usage(fsk_device *device, const fski_texture *texture, uint32_t usage);

/* Checks a region, which may be NULL, and a row stride, which may be 0. */
fsk_result fski_texture_span(fsk_device *device, const fski_texture *texture, const fsk_texture_region *region,
                             size_t row_stride, fski_texel_span *span);

/* All of one level. */
fsk_texture_region fski_whole_level(const fski_texture *texture, int32_t level);

fsk_result fski_texture_write(fsk_device *device, fski_texture *texture, const fsk_texture_region *region,
                              fsk_data data, size_t row_stride);

/* ---- Samplers ---- */

typedef struct fski_sampler {
    fski_object object;
    bool filters, comparison;
} fski_sampler;

fsk_result fski_default_sampler(fsk_device *device, fsk_filter filter, void **native);

/* ---- Render targets ---- */

enum { FSKI_DEPTH_ATTACHMENT = FSK_MAX_COLOR_ATTACHMENTS, FSKI_MAX_ATTACHMENTS };

typedef struct fski_formats {
    fsk_target_formats list;
    uint64_t code; /* Equal for equal lists, and never 0. */
} fski_formats;

/* What stands for a target's formats in a compute pass. */
extern const fski_formats fski_compute_formats;

typedef struct fski_target {
    fski_object object;
    int32_t width, height;
    fski_formats formats;
    fsk_attachment attachments[FSKI_MAX_ATTACHMENTS];
    bool owns[FSKI_MAX_ATTACHMENTS];
    void *samples[FSKI_MAX_ATTACHMENTS]; /* The backend's multisampled textures. */
} fski_target;

/* Checks a format for the attachment at `index`, of a target with this many samples. */
fsk_result fski_check_attachment_format(fsk_device *device, size_t index, fsk_format format, int32_t sample_count);

fsk_result fski_target_new(fsk_device *device, const fsk_render_target_desc *desc, uint64_t *id);
void fski_target_destroy(fsk_device *device, fski_target *target);
void fski_target_release(fsk_device *device, fski_object *object);

/* ---- Programs ---- */

/* Shared by all programs that declare the same resources, so bindings suit a program if the pointers are equal. */
typedef struct fski_binding_layout {
    struct fski_binding_layout *next;
    void *native;
    size_t references;
    bool compute;
    uint32_t resource_count;
    fsk_shader_resource resources[]; /* Followed by their names. */
} fski_binding_layout;

fsk_result fski_binding_layout_acquire(fsk_device *device, const fsk_reflection *reflection,
                                       fski_binding_layout **layout);
void fski_binding_layout_release(fsk_device *device, fski_binding_layout *layout);
bool fski_binding_layout_suits(const fski_binding_layout *layout, const fsk_reflection *reflection);

static inline bool fski_is_compute(const fsk_reflection *reflection) { return reflection->workgroup_size[0] != 0; }

/* The part of a program that fsk_program_replace() changes. */
typedef struct fski_program_code {
    void *native;
    fsk_reflection reflection;
    char names[];
} fski_program_code;

typedef struct fski_program {
    fski_object object;
    fski_program_code *code;
    fski_binding_layout *layout;
    fski_set variants;
} fski_program;

void fski_program_release(fsk_device *device, fski_object *object);

fsk_scalar fski_scalar_for(fsk_channel_type type);
const char *fski_scalar_name(fsk_scalar scalar);

/* ---- Input layouts ---- */

typedef struct fski_input_layout {
    fski_object object;
    fsk_input_layout_desc desc;
} fski_input_layout;

/* The part of an input layout that a program reads. Equal ones are shared, and last as long as the device. */
typedef struct fski_vertex_input {
    fsk_input_layout_desc desc;
    uint32_t element_size[FSK_MAX_VERTEX_BUFFERS]; /* Where each buffer's last attribute ends; 0 if it is unused. */
} fski_vertex_input;

/* Checks `layout` against the program's inputs, and keeps only those. */
fsk_result fski_vertex_input_select(fsk_device *device, const fsk_input_layout_desc *layout,
                                    const fsk_reflection *reflection, fski_vertex_input *input);

/* ---- Bindings ---- */

typedef struct fski_bindings_part {
    uint64_t id;
    bool written;
} fski_bindings_part;

typedef struct fski_bindings {
    fski_object object;
    fski_binding_layout *layout;
    uint32_t uniform_buffer_count;
    uint32_t max_offsets[FSK_MAX_UNIFORM_BUFFERS];
    uint32_t part_count;
    fski_bindings_part parts[]; /* Its buffers, textures and samplers. */
} fski_bindings;

bool fski_bindings_write(const fski_bindings *bindings, const fski_object *resource);
void fski_bindings_release(fsk_device *device, fski_object *object);

/* ---- Pipelines ---- */

/* One of the backend's pipelines, in its program's cache. Everything before `native` is the key. */
typedef struct fski_variant {
    const fski_vertex_input *input;
    fsk_target_formats formats;
    fsk_topology topology;
    fsk_megastate megastate;

    void *native;
    void *replacement; /* During fsk_program_replace(). */
    bool reads_blend_constant;
} fski_variant;

typedef struct fski_pipeline {
    fski_object object;
    uint64_t last_formats; /* The code of the target that `last_variant` is for, with no overrides. */
    fski_variant *last_variant;
    fski_program *program; /* Valid only while `program_id` is. */
    uint64_t program_id;
    const fski_vertex_input *input;
    bool compute;
    fsk_topology topology;
    fsk_megastate megastate; /* Literal. */
} fski_pipeline;

/* Finds or builds the backend's pipeline. `overridden` is a megastate in place of the pipeline's own, or NULL. */
fsk_result fski_pipeline_resolve(fsk_device *device, fski_pipeline *pipeline, const fsk_megastate *overridden,
                                 const fski_formats *formats, fski_variant **variant);

/* Builds each of the program's cached pipelines again on new code, in place; or fails and changes nothing. */
fsk_result fski_variants_rebuild(fsk_device *device, fski_program *program, const fski_program_code *code);
void fski_variants_free(fsk_device *device, fski_program *program);

/* ---- The megastate ---- */

/* Spells out the masks that are zero, unless `literal` names them. */
void fski_megastate_fill_defaults(fsk_megastate *state, fsk_megastate_flags literal);

fsk_result fski_megastate_check(fsk_device *device, const fsk_megastate *state, fsk_megastate_flags flags);

/* Resets all that can have no effect, and the blend constant, so that states which draw alike are equal bytes. */
void fski_megastate_normalise(fsk_megastate *state, fsk_topology topology, const fsk_target_formats *formats);

bool fski_attachment_blends(const fsk_attachment_state *attachment);
bool fski_megastate_reads_blend_constant(const fsk_megastate *state);

/* ---- The rest ---- */

void fski_bundle_release(fsk_device *device, fski_object *object);

/* Makes every bundle that sets one of the backend's pipelines set another. */
void fski_bundles_replace_pipeline(fsk_device *device, const void *from, void *to);

/* Forgets that the open pass used any of the pool's queries, since it did not run. */
void fski_query_pool_forget_pass(const fsk_device *device, fski_object *object);

/* Stored pipeline-cache bytes, opened. */
typedef struct fski_stored_cache {
    fsk_data payload;  /* Empty if the bytes are damaged, or from another backend. */
    uint64_t identity; /* Of the adapter and driver that wrote it. */
} fski_stored_cache;

fski_stored_cache fski_stored_cache_open(const fsk_host *host, fsk_data bytes, const char *backend);
uint64_t fski_adapter_identity(const fsk_adapter_info *adapter);

#endif
