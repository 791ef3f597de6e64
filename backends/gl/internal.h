/*
 * The gl and gles backends.
 *
 * Pictures are stored top row first, which GL calls upside down. A shader pack's vertex stage flips y, so
 * viewports, scissors, texture coordinates and readback need no conversion: the front face is swapped, and
 * the picture is turned over only where it meets the outside, in a window or a wrapped texture.
 *
 * No GL state is remembered from one entry to the next. An entry starts from the baseline of caller_state.c,
 * sets the rest of what it needs, and returns to the baseline, so one code path serves a context of our own
 * and one shared with the caller. Each object is one block of host memory.
 */
#ifndef FRISKET_GL_INTERNAL_H
#define FRISKET_GL_INTERNAL_H

#include "basics.h"

#include <frisket/backend.h>
#include <glad/gl.h>

/* ---- The device ---- */

/* What the context has beyond GL 3.3 and ES 3.0, by version or by extension. */
typedef struct gl_caps {
    bool es;
    bool webgl;         /* ES, less what webgl.c lists. */
    bool compatibility; /* The profile that still has fixed-function state. */
    bool compute;       /* With indirect draws. */
    bool debug, timestamps, anisotropy;
    bool texture_storage, clear_texture, copy_image, invalidate, program_binary, sample_count_query;
    bool indexed_masks, indexed_blend; /* Blend switches and write masks for each attachment; and its factors. */
    bool srgb_switch, clip_control, viewport_array;
    GLint draw_buffers, clip_distances;
} gl_caps;

/* Memory of the device's own, which grows on demand and is given back once it has long been far too large. */
typedef struct gl_scratch {
    GLuint name; /* A buffer; or in `host_copies`, */
    void *bytes; /* host memory. */
    size_t capacity;
    uint64_t needed_at; /* The device's `submits`, when a good part of it was last used. */
} gl_scratch;

typedef struct gl_headless gl_headless;
typedef struct gl_caller_state gl_caller_state;

typedef struct gl_device {
    GladGLContext gl;
    gl_caps caps;
    const fsk_host *host;
    bool debug, depth_fallback;
    const char *loss; /* Why the device is lost, or NULL. */

    /* Whose context it is: one of `headless`, `window_context` and `caller_state` is set. */
    gl_headless *headless;
    fsk_window_system window_system;
    void *window_context, *displaced_window_context;
    gl_caller_state *caller_state;

    GLuint vertex_array;
    uint32_t enabled_attributes;    /* Of `vertex_array`, a bit for each. */
    GLuint scratch_framebuffers[2]; /* They have nothing attached between entries. */
    gl_scratch uniforms;            /* A pass's data. */
    gl_scratch staging;             /* Texels in the layout that GL insists on. */
    gl_scratch relay;               /* Texels on their way from one texture to another. */
    gl_scratch host_copies[2];      /* What WebGL has for the mappings of the two copy targets. */
    struct {
        unsigned char *bytes; /* NULL where nothing is put off. */
        size_t size, capacity;
    } backlog;
    GLsync presented; /* Follows a window's copy of the picture, until the next entry has waited for it. */
    bool has_unsent_work;
    uint64_t submits;
    uint64_t finishes;       /* How often all work has been waited for. */
    size_t shadow_count;     /* Textures that are copies of the caller's. */
    int open_groups;         /* On the context's debug stack, which may outlive the device. */
    unsigned char *binaries; /* The pipeline cache. */
    size_t binaries_size, binaries_capacity;
} gl_device;

/* How much of the context an entry changes. Each takes in the one before. */
typedef enum gl_scope { SCOPE_NOTHING, SCOPE_TRANSFER, SCOPE_DRAW } gl_scope;

/* loader.c */
fsk_result fski_gl_load(gl_device *device, GLADuserptrloadfunc get_proc, void *user);

/* webgl.c, which is built only for the browser. It does glad's work there. */
int fski_webgl_load(GladGLContext *gl, GLADuserptrloadfunc get_proc, void *user);

/* Contexts with no window: egl.c, or in a browser webgl_headless.c. */
fsk_result fski_headless_open(const fsk_host *host, bool es, bool debug, gl_headless **opened);
void fski_headless_close(gl_headless *headless);
size_t fski_headless_adapter_count(const gl_headless *headless); /* Hardware comes first. */
bool fski_headless_create_context(gl_headless *headless, size_t adapter, int major, int minor); /* Replaces the last. */
fsk_result fski_headless_enter(gl_headless *headless); /* It sends no message. */
void fski_headless_leave(gl_headless *headless);       /* Also after a failure to enter. */
GLADapiproc fski_headless_get_proc(void *headless, const char *name);

/* context.c */
fsk_result fski_gl_list_adapters(const fsk_backend_config *config, fsk_adapter_fn *visit, void *user);
fsk_result fski_gl_open_context(gl_device *device, const fsk_backend_config *config);
void fski_gl_close_context(gl_device *device);
fsk_result fski_gl_check_reset(gl_device *device);
bool fski_gl_is_current(const gl_device *device); /* Outside an entry. */
fsk_result fski_gl_enter(gl_device *device, gl_scope scope);
fsk_result fski_gl_leave(gl_device *device, fsk_result result); /* Returns `result`, or a better cause. */

/* caller_state.c */
gl_caller_state *fski_gl_create_caller_state(const fsk_host *host);
void fski_gl_destroy_caller_state(gl_device *device);
void fski_gl_save_caller_state(gl_device *device, gl_scope scope);
void fski_gl_restore_caller_state(gl_device *device);
void fski_gl_set_baseline(gl_device *device, gl_scope scope);

/* adapter.c */
void fski_gl_describe_adapter(const gl_device *device, fsk_adapter_info *adapter);
void fski_gl_describe_device(const gl_device *device, fsk_backend_traits *traits);

/* debug.c */
void fski_gl_listen(gl_device *device);
void fski_gl_label(const gl_device *device, GLenum kind, GLuint name, const char *label);
void fski_gl_push_group(gl_device *device, const char *name);
void fski_gl_pop_group(gl_device *device);
void fski_gl_warn_of_errors(const gl_device *device);
/* These two bracket calls that allocate storage. */
void fski_gl_forget_errors(const gl_device *device);
fsk_result fski_gl_check_errors(const gl_device *device, const char *subject);
/* Takes all pending errors, and says whether running out of memory was one. */
bool fski_gl_ran_out(const gl_device *device);
fsk_result fski_gl_check_memory(const gl_device *device);
fsk_result fski_gl_out_of_host_memory(const fsk_host *host);

static inline GLint gl_get_integer(const GladGLContext *gl, GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

static inline void gl_switch(const GladGLContext *gl, GLenum name, bool on) { (on ? gl->Enable : gl->Disable)(name); }

/* GL takes an offset into the bound buffer as a pointer. */
static inline void *gl_offset(size_t offset) { return (void *)offset; } /* NOLINT(performance-no-int-to-ptr) */

/* ---- Formats: format.c ---- */

typedef struct gl_format {
    GLenum internal, layout, type; /* The last two are 0 if it is compressed. */
} gl_format;

gl_format fski_gl_format(const gl_device *device, fsk_format format);
uint32_t fski_gl_format_abilities(const gl_device *device, fsk_format format, uint32_t sample_counts);
fsk_format fski_gl_read_format(const gl_device *device, fsk_format format); /* Itself, or its integer twin. */
uint32_t fski_gl_sample_counts(const gl_device *device, fsk_format format);
GLenum fski_gl_channel_type(fsk_channel_type type, unsigned bytes);
GLenum fski_gl_compare(fsk_compare compare);

static inline bool gl_is_integer(fsk_channel_type type) {
    return type == FSK_CHANNEL_TYPE_UINT || type == FSK_CHANNEL_TYPE_SINT;
}

static inline unsigned gl_channel_bytes(const fsk_format_info *info) { return info->block_bytes / info->channels; }

/* How many blocks, or plain texels, cover a length. */
static inline size_t gl_blocks(const fsk_format_info *info, int32_t texels) {
    return ((size_t)texels + info->block_side - 1) / info->block_side;
}

/* ---- Buffers: buffer.c ---- */

/* New storage is zeroed from a block of at most this size. */
enum { MAX_ZERO_BYTES = 1 << 18 };

/* GL may round a uniform block's size up to this, and wants all of it bound. */
enum { UNIFORM_PADDING = 16 };

typedef struct gl_buffer {
    GLuint name;
    GLuint indices; /* What draws take indices from: `name`, or in WebGL a twin that is kept equal to it. */
} gl_buffer;

/* A range of the buffer that is bound to one of the copy targets, as host memory. */
typedef struct gl_mapping {
    GLenum target; /* GL_COPY_READ_BUFFER to read it, or GL_COPY_WRITE_BUFFER to change it. */
    size_t offset, size;
    void *bytes;
} gl_mapping;

fsk_result fski_gl_create_buffer(gl_device *device, const fsk_buffer_desc *desc, void **created);
fsk_result fski_gl_update_buffer(gl_device *device, const gl_buffer *buffer, size_t offset, fsk_data data);
fsk_result fski_gl_copy_buffer(gl_device *device, GLuint from, size_t from_offset, GLuint to, size_t to_offset,
                               size_t size);
void fski_gl_release_buffer(gl_device *device, gl_buffer *buffer);
/* Follows a copy into a buffer, whose `result` it passes on. */
fsk_result fski_gl_refresh_indices(gl_device *device, const gl_buffer *buffer, size_t offset, size_t size,
                                   fsk_result result);
/* Mapping waits for the GPU. Unmapping takes one that failed, too, and passes on a `result` that is an error. */
fsk_result fski_gl_map(gl_device *device, GLuint buffer, gl_mapping *mapping);
fsk_result fski_gl_unmap(gl_device *device, const gl_mapping *mapping, fsk_result result);
fsk_result fski_gl_allocate_buffer(gl_device *device, GLuint name, size_t size, GLenum usage);

/* ---- Scratch memory: scratch.c ---- */

void fski_gl_open_scratch(gl_device *device);
void fski_gl_close_scratch(gl_device *device); /* The buffers, and not `host_copies`. */
fsk_result fski_gl_reserve_scratch(gl_device *device, gl_scratch *scratch, size_t size);
fsk_result fski_gl_reserve_host_copy(gl_device *device, gl_scratch *copy, size_t size);
/* Fills the `uniforms` buffer, and leaves it bound. */
fsk_result fski_gl_upload_pass_data(gl_device *device, fsk_data data);
/* Comes with each submission. */
void fski_gl_trim_scratch(gl_device *device);

/* ---- Textures: texture.c, transfer.c ---- */

typedef struct gl_texture {
    GLuint name;
    GLenum target; /* GL_RENDERBUFFER if it is multisampled. */
    gl_format format;
    const fsk_format_info *info;
    fsk_format read_format;
    int32_t width, height, depth, levels;
    bool borrowed; /* `name` is the caller's. */
    bool shadow;   /* `name` is an upright copy of `native`. */
    fsk_native_texture native;
} gl_texture;

static inline bool gl_is_layered(const gl_texture *texture) {
    return texture->target == GL_TEXTURE_2D_ARRAY || texture->target == GL_TEXTURE_3D;
}

/* The target that names one image of a texture that is not layered. */
static inline GLenum gl_face(const gl_texture *texture, int32_t face) {
    return texture->target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face : texture->target;
}

/* Where the rows of a region lie in a buffer. */
typedef struct gl_rows {
    GLuint buffer;
    size_t offset, stride;
} gl_rows;

/* Samples cannot be uploaded. Nor can depth in WebGL, where it starts as 1. */
static inline bool gl_is_zeroed_by_drawing(const gl_device *device, const fsk_backend_texture *desc) {
    return desc->sample_count > 1 || (device->caps.webgl && fsk_format_describe(desc->desc.format)->depth);
}

fsk_result fski_gl_create_texture(gl_device *device, const fsk_backend_texture *desc, void **created);
/* For the backend's own use: one blank level, of the region's size. */
fsk_result fski_gl_create_helper_texture(gl_device *device, fsk_format format, const fsk_texture_region *size,
                                         gl_texture *texture);
void fski_gl_release_texture(gl_device *device, gl_texture *texture); /* All zero is ignored. */
fsk_result fski_gl_zero_level(gl_device *device, const gl_texture *texture, int32_t level);
fsk_result fski_gl_generate_mipmaps(gl_device *device, const gl_texture *texture);
fsk_texture_region fski_gl_whole_level(const gl_texture *texture, int32_t level);
/* A shadow is fetched before each use, and stored after each change. Other textures, and NULL, are ignored. */
void fski_gl_fetch_shadow(gl_device *device, const gl_texture *texture);
void fski_gl_store_shadow(gl_device *device, const gl_texture *texture);

/* The bytes from the first texel of an uncompressed region to the end of its last. */
size_t fski_gl_span(const gl_texture *texture, const fsk_texture_region *region, size_t stride);
/* Writes texels from host memory or from the bound unpack buffer, with no regard for a shadow. */
void fski_gl_write_texels(gl_device *device, const gl_texture *texture, const fsk_texture_region *region,
                          const void *texels, size_t row_stride);
fsk_result fski_gl_update_texture(gl_device *device, const gl_texture *texture, const fsk_texture_region *region,
                                  const void *texels, size_t row_stride);
fsk_result fski_gl_copy_buffer_to_texture(gl_device *device, gl_rows from, const gl_texture *texture,
                                          const fsk_texture_region *region);
fsk_result fski_gl_copy_texture_to_buffer(gl_device *device, const gl_texture *texture,
                                          const fsk_texture_region *region, gl_rows to);
/* A caller's texture may be incomplete by its own parameters, which a direct copy refuses. */
static inline bool gl_copies_directly(const gl_device *device, const gl_texture *from, const gl_texture *to) {
    return device->caps.copy_image && !from->borrowed && !from->shadow && !to->borrowed && !to->shadow;
}
fsk_result fski_gl_copy_texture(gl_device *device, const gl_texture *from, const fsk_texture_region *from_region,
                                const gl_texture *to, const fsk_texture_region *to_region);

/* ES reads some formats only with more or wider channels. These read texels so, and narrow them later. */
static inline const fsk_format_info *gl_read_info(const gl_texture *texture) {
    return fsk_format_describe(texture->read_format);
}
size_t fski_gl_read_texel_bytes(const gl_device *device, const fsk_format_info *info);
fsk_result fski_gl_read_texels(gl_device *device, const gl_texture *texture, const fsk_texture_region *region,
                               gl_rows to);
void fski_gl_narrow_texels(const gl_device *device, const fsk_format_info *info, const void *from, void *to,
                           size_t count);

/* ---- Samplers: sampler.c ---- */

typedef struct gl_sampler {
    /* The second ignores mip levels. With the first, a caller's one-level texture might count as incomplete. */
    GLuint names[2];
} gl_sampler;

fsk_result fski_gl_create_sampler(gl_device *device, const fsk_sampler_desc *desc, void **created);

/* ---- Render targets: target.c ---- */

typedef struct gl_target {
    GLuint framebuffer;
    GLuint resolves[FSK_MAX_COLOR_ATTACHMENTS]; /* A framebuffer each, if it is multisampled. */
    fsk_backend_target desc;                    /* With no label. */
} gl_target;

fsk_result fski_gl_create_target(gl_device *device, const fsk_backend_target *desc, void **created);
void fski_gl_release_target(gl_device *device, gl_target *target);
/* Attaches to the framebuffer that is bound to `binding`; a depth texture ignores `color_index`. */
void fski_gl_attach(const gl_device *device, GLenum binding, uint32_t color_index, const gl_texture *texture,
                    int32_t level, int32_t layer);
/* Takes it off again, and unbinds the framebuffer. */
void fski_gl_detach(const gl_device *device, GLenum binding, const gl_texture *texture);
void fski_gl_clear_by_drawing(gl_device *device, gl_texture *texture);           /* Every level and layer, to zero. */
void fski_gl_select_draw_buffers(const gl_device *device, uint32_t attachments); /* A bit for each. */
void fski_gl_begin_target(gl_device *device, const fsk_backend_pass *pass);
void fski_gl_end_target(gl_device *device, const fsk_backend_pass *pass);

/* ---- Programs: program.c ---- */

enum { DRAW_UNIFORM_SLOT = FSK_MAX_UNIFORM_BUFFERS };

/* An int uniform, and the value that it holds. */
typedef struct gl_counter {
    GLint location, value;
} gl_counter;

typedef struct gl_program {
    GLuint name;
    gl_counter first_instance, base_vertex;
    bool writes_point_size;
} gl_program;

static inline fsk_shader_language gl_shader_language(const gl_device *device) {
    return device->caps.es ? FSK_SHADER_GLSL_ES : FSK_SHADER_GLSL;
}

fsk_result fski_gl_create_program(gl_device *device, const fsk_backend_program *desc, void **created);
fsk_result fski_gl_load_binaries(gl_device *device, fsk_data cache);
fsk_result fski_gl_save_binaries(void *self, void **bytes, size_t *size);

/* ---- Bindings: bindings.c ---- */

typedef struct gl_bindings gl_bindings;

/* What a pass has bound to the texture units. */
typedef struct gl_units {
    GLuint textures[FSK_MAX_SAMPLED_TEXTURES], samplers[FSK_MAX_SAMPLED_TEXTURES];
    uint32_t active;
} gl_units;

fsk_result fski_gl_create_binding_layout(void *self, const fsk_backend_binding_layout *desc, void **created);
fsk_result fski_gl_create_bindings(void *self, const fsk_backend_bindings *desc, void **created);
/* `offsets` has a uint32_t for each uniform buffer, or is NULL. */
void fski_gl_apply_bindings(const gl_device *device, const gl_bindings *bindings, const unsigned char *offsets,
                            gl_units *units);
void fski_gl_fetch_bound_shadows(gl_device *device, const gl_bindings *bindings);
void fski_gl_store_bound_shadows(gl_device *device, const gl_bindings *bindings);

/* ---- Pipelines: pipeline.c. The groups have no padding, so that they compare as bytes. ---- */

typedef struct gl_attribute {
    GLenum type;
    uint32_t offset;
    uint16_t stride, buffer;
    uint8_t channels, per_instance, normalized, integer;
} gl_attribute;

typedef struct gl_input {
    uint32_t used; /* A bit for each attribute. */
    gl_attribute attributes[FSK_MAX_VERTEX_ATTRIBUTES];
} gl_input;

typedef struct gl_blend {
    GLenum enabled, mask, rgb_op, alpha_op, rgb_src, rgb_dst, alpha_src, alpha_dst;
} gl_blend;

typedef struct gl_color_state {
    uint32_t count;   /* Of `blends`. One stands for every attachment. */
    uint32_t written; /* A bit for each attachment that takes part. */
    uint32_t several; /* Whether the target has more than one. */
    gl_blend blends[FSK_MAX_COLOR_ATTACHMENTS];
} gl_color_state;

typedef struct gl_depth_state {
    GLenum enabled, compare, write;
} gl_depth_state;

typedef struct gl_stencil_state {
    GLenum enabled, read_mask, write_mask;
    struct {
        GLenum compare, fail, depth_fail, pass;
    } faces[2];
} gl_stencil_state;

typedef struct gl_raster_state {
    GLenum cull, front_face;
    float offset_factor, offset_units;
} gl_raster_state;

typedef struct gl_pipeline {
    gl_program *program;
    GLenum topology;
    bool strip;
    gl_color_state color;
    gl_depth_state depth;
    gl_stencil_state stencil;
    gl_raster_state raster;
    gl_input input;
} gl_pipeline;

fsk_result fski_gl_create_pipeline(void *self, const fsk_backend_pipeline *desc, void **created);
/* Sets the fixed-function state that differs from `previous`, which is NULL at the start of a pass. */
void fski_gl_apply_pipeline(const gl_device *device, const gl_pipeline *pipeline, const gl_pipeline *previous,
                            GLint stencil_reference);
void fski_gl_apply_stencil_reference(const gl_device *device, const gl_pipeline *pipeline, GLint reference);

/* ---- Passes: pass.c ---- */

fsk_result fski_gl_run_pass(gl_device *device, const fsk_backend_pass *pass);
/* These two leave alone the further viewports that a caller may have set. */
void fski_gl_set_viewport(const gl_device *device, const GLfloat rect[4], float min_depth, float max_depth);
void fski_gl_set_scissor(const gl_device *device, fsk_irect rect);

/* ---- Readback and queries: readback.c, query.c ---- */

typedef struct gl_readback gl_readback;

fsk_result fski_gl_create_readback(gl_device *device, const fsk_backend_readback *desc, void **created);
void fski_gl_release_readback(gl_device *device, gl_readback *readback);
fsk_result fski_gl_fetch_readback(gl_device *device, gl_readback *readback, bool wait, void *bytes);

typedef struct gl_query_pool gl_query_pool;

fsk_result fski_gl_create_query_pool(void *self, const fsk_query_pool_desc *desc, void **created);
void fski_gl_release_query_pool(gl_device *device, gl_query_pool *pool);
GLuint fski_gl_use_query(gl_device *device, gl_query_pool *pool, uint32_t index); /* Gives its name. */
fsk_result fski_gl_fetch_queries(gl_device *device, gl_query_pool *pool, uint32_t first, uint32_t count, bool wait,
                                 uint64_t *results);

/* ---- Swap chains: swap_chain.c ---- */

typedef struct gl_swap_chain gl_swap_chain;

fsk_result fski_gl_create_swap_chain(void *self, const fsk_swap_chain_desc *desc, void **created);
void fski_gl_release_swap_chain(gl_device *device, gl_swap_chain *chain);
/* Leaves the window's context current, so the entry that comes next must wait for it. */
fsk_result fski_gl_present(gl_device *device, gl_swap_chain *chain, const gl_texture *texture);
void fski_gl_wait_for_window(gl_device *device);

/* ---- Work that is put off: backlog.c ---- */

fsk_result fski_gl_open_backlog(gl_device *device);
/* Each of these says whether it took the work. If not, it is to be done now. */
bool fski_gl_defer_buffer_update(gl_device *device, const gl_buffer *buffer, size_t offset, fsk_data data);
bool fski_gl_defer_texture_update(gl_device *device, const gl_texture *texture, const fsk_texture_region *region,
                                  const void *texels, size_t row_stride);
bool fski_gl_defer_texture_copy(gl_device *device, const gl_texture *from, const fsk_texture_region *from_region,
                                const gl_texture *to, const fsk_texture_region *to_region);
bool fski_gl_defer_pass(gl_device *device, const fsk_backend_pass *pass);
void fski_gl_run_backlog(gl_device *device);

#endif
