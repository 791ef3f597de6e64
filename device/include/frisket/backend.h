/*
 * The whole contract between the device's front end and a backend.
 *
 * The front end checks every call, fills in every default and drops redundant state, so a backend trusts
 * what it is given. It owes the conventions of <frisket/device.h>, and these rules:
 *
 *   - Entries take effect in call order. What their arguments point to is valid during the call only.
 *   - An object is any non-NULL pointer. `destroy` may come while the GPU still uses it. After that it is
 *     not passed again, and what was built on it is only ever destroyed.
 *   - New buffers and textures read as zero, except a texture that is asked for `blank`.
 *   - An entry that fails sends the host one error message with the cause, and leaves nothing behind. The
 *     front end adds the call and the label. The driver's own debug output is sent as warnings.
 *   - A label is never NULL, but may be empty.
 *   - Entries may come from different threads, but never from two at once.
 */
#ifndef FRISKET_BACKEND_H
#define FRISKET_BACKEND_H

#include <frisket/device.h>

FSK_BEGIN_DECLS

/** Changes whenever anything that a backend sees changes. A backend built for another version is refused. */
enum { FSK_BACKEND_VERSION = 2 };

/** A plug-in exports a `const fsk_backend` under this name. */
#define FSK_PLUGIN_SYMBOL "fsk_plugin_backend"

typedef struct fsk_backend_config {
    const fsk_backend *backend; /**< The table being opened, for code that serves several. */
    const fsk_backend *inner;   /**< For a wrapper: the backend named after the colon, or NULL. */
    const fsk_host *host;       /**< Valid until `close`, with both functions set. */
    const char *adapter;
    bool debug, force_depth_fallback;
    /**
     * Exactly what this backend's `save_pipeline_cache` gave, or empty. If the adapter or driver turns out to be
     * another, the front end closes the backend at once and opens it again without.
     */
    fsk_data pipeline_cache;
    const fsk_window_system *window_system;
    const fsk_gl_context *gl_context;
    const fsk_vulkan_context *vulkan_context;
} fsk_backend_config;

typedef enum fsk_object_kind {
    FSK_OBJECT_BUFFER,
    FSK_OBJECT_TEXTURE,
    FSK_OBJECT_SAMPLER,
    FSK_OBJECT_RENDER_TARGET,
    FSK_OBJECT_BINDING_LAYOUT,
    FSK_OBJECT_PROGRAM,
    FSK_OBJECT_BINDINGS,
    FSK_OBJECT_PIPELINE,
    FSK_OBJECT_READBACK,
    FSK_OBJECT_QUERY_POOL,
    FSK_OBJECT_SWAP_CHAIN,
    FSK_OBJECT_KIND_COUNT
} fsk_object_kind;

/* ---- Objects ---- */

typedef struct fsk_backend_texture {
    fsk_texture_desc desc;            /**< With no data: first contents arrive as an update. */
    int32_t sample_count;             /**< Above 1 it is only ever an attachment. */
    const fsk_native_texture *native; /**< The caller's texture to wrap, or NULL. */
    bool
        blank; /**< It may hold anything: each level is zeroed by `zero_level`, or wholly written, before it is read. */
} fsk_backend_texture;

/** All that a pipeline needs to know of a render target. */
typedef struct fsk_target_formats {
    fsk_format color[FSK_MAX_COLOR_ATTACHMENTS];
    uint32_t color_count;
    fsk_format depth_stencil;
    int32_t sample_count;
} fsk_target_formats;

typedef struct fsk_backend_attachment {
    void *texture; /**< NULL if there is none. */
    int32_t level, layer;
} fsk_backend_attachment;

typedef struct fsk_backend_target {
    const char *label;
    int32_t width, height;
    fsk_target_formats formats;
    fsk_backend_attachment color[FSK_MAX_COLOR_ATTACHMENTS];
    fsk_backend_attachment resolve[FSK_MAX_COLOR_ATTACHMENTS]; /**< One for each colour, if multisampled. */
    fsk_backend_attachment depth_stencil;
} fsk_backend_target;

/** Programs that declare the same resources share one layout, which outlives all that is built on it. */
typedef struct fsk_backend_binding_layout {
    const fsk_shader_resource *resources;
    uint32_t resource_count; /**< May be 0. */
    bool compute;
} fsk_backend_binding_layout;

typedef struct fsk_backend_program {
    const char *label;
    const fsk_shader_pack *pack;
    void *binding_layout;
} fsk_backend_program;

typedef struct fsk_backend_binding {
    void *buffer;
    uint32_t offset, size;
    void *texture, *sampler;
    int32_t level;
} fsk_backend_binding;

typedef struct fsk_backend_bindings {
    const char *label;
    void *binding_layout;
    const fsk_backend_binding *entries; /**< One for each of the layout's resources, in its order. */
} fsk_backend_bindings;

/** A compute pipeline has only a label and a program. */
typedef struct fsk_backend_pipeline {
    const char *label;
    void *program;
    fsk_input_layout_desc input; /**< Only what the program reads. An unused buffer has a stride of 0. */
    fsk_topology topology;
    /**
     * Literal throughout. State for attachments that the target lacks is the default, attachments that the
     * program does not write have a mask of 0, and without `stencil_write` the ops are KEEP. One-and-zero
     * addition means no blending. The blend constant comes as a command. Without `independent_blend`, the
     * attachments that the program writes are all alike.
     */
    fsk_megastate megastate;
    fsk_target_formats formats;
} fsk_backend_pipeline;

/** One of `buffer` and `texture` is set. `size` is the result's, with tight rows. */
typedef struct fsk_backend_readback {
    const char *label;
    void *buffer, *texture;
    size_t offset, size;
    fsk_texture_region region;
} fsk_backend_readback;

/* ---- Passes ---- */

typedef enum fsk_command_kind {
    FSK_COMMAND_PIPELINE,              /**< object */
    FSK_COMMAND_BINDINGS,              /**< bindings */
    FSK_COMMAND_UNIFORMS,              /**< data */
    FSK_COMMAND_VERTEX_BUFFER,         /**< buffer, with slot */
    FSK_COMMAND_INDEX_BUFFER,          /**< buffer, with index_type */
    FSK_COMMAND_VIEWPORT,              /**< viewport */
    FSK_COMMAND_SCISSOR,               /**< scissor, within the target */
    FSK_COMMAND_STENCIL_REFERENCE,     /**< value */
    FSK_COMMAND_BLEND_CONSTANT,        /**< color */
    FSK_COMMAND_CLEAR_STENCIL,         /**< value */
    FSK_COMMAND_DRAW,                  /**< draw, with counts above 0 */
    FSK_COMMAND_DRAW_INDEXED,          /**< likewise */
    FSK_COMMAND_DRAW_INDIRECT,         /**< buffer */
    FSK_COMMAND_DRAW_INDEXED_INDIRECT, /**< buffer */
    FSK_COMMAND_DISPATCH,              /**< workgroups */
    FSK_COMMAND_DISPATCH_INDIRECT,     /**< buffer */
    FSK_COMMAND_BEGIN_QUERY,           /**< query */
    FSK_COMMAND_END_QUERY,             /**< query */
    FSK_COMMAND_TIMESTAMP,             /**< query */
    FSK_COMMAND_PUSH_DEBUG_GROUP,      /**< data: a name that ends with a zero byte */
    FSK_COMMAND_POP_DEBUG_GROUP,       /**< nothing; the push may have been in an earlier pass */
    FSK_COMMAND_KIND_COUNT
} fsk_command_kind;

/** Bytes within fsk_backend_pass::data. */
typedef struct fsk_pass_data_range {
    uint32_t offset, size;
} fsk_pass_data_range;

typedef struct fsk_command {
    fsk_command_kind kind;
    union {
        void *object;
        struct {
            void *object;
            fsk_pass_data_range offsets; /**< A uint32_t for each uniform buffer; empty if all are 0. */
        } bindings;
        struct {
            void *object;
            uint32_t offset, slot;
            fsk_index_type index_type;
        } buffer;
        struct {
            void *pool;
            uint32_t index;
        } query;
        fsk_pass_data_range data;
        fsk_viewport viewport;
        fsk_irect scissor;
        fsk_color color;
        fsk_draw draw;
        uint32_t workgroups[3];
        uint32_t value;
    } as;
} fsk_command;

/**
 * A whole pass. No state carries over from an earlier one: before a draw or dispatch, commands have set all
 * that it needs, and for a draw the viewport, scissor, stencil reference and blend constant too. State
 * lasts across pipeline commands. Bindings and uniforms come after a pipeline that they suit.
 */
typedef struct fsk_backend_pass {
    const char *label;
    void *target; /**< NULL for compute, and for timestamps and debug groups outside any pass. */
    fsk_color_action color[FSK_MAX_COLOR_ATTACHMENTS];
    fsk_depth_action depth;
    fsk_stencil_action stencil;
    const fsk_command *commands;
    size_t command_count;
    /**
     * What commands point into. Uniforms start at a multiple of `draw_uniform_alignment`, their size is a
     * multiple of 16, and FSK_MAX_DRAW_UNIFORM_BYTES can be read from their start.
     */
    fsk_data data;
    bool has_queries; /**< No query is used twice. */
} fsk_backend_pass;

/* ---- The table ---- */

/** What `open` fills in. It starts as zero; the front end writes `info.backend` and `info.selection`. */
typedef struct fsk_backend_traits {
    fsk_device_info info;
    uint32_t draw_uniform_alignment; /**< A power of two, from 16 to 256. */
    uint32_t unread_languages;       /**< `1 << language` for each fsk_shader_language that a pack may lack. */
} fsk_backend_traits;

typedef void fsk_adapter_fn(void *user, const fsk_adapter_info *adapter);

/** All entries but the last are required. `self` is what `open` gave. Regions are never empty, and strides never 0. */
struct fsk_backend {
    uint32_t version; /**< FSK_BACKEND_VERSION. Stays the first member in every version. */
    const char *name;

    fsk_result (*list_adapters)(const fsk_backend_config *config, fsk_adapter_fn *visit, void *user);
    fsk_result (*open)(const fsk_backend_config *config, fsk_backend_traits *traits, void **self);
    /** Comes after every object has been destroyed. */
    void (*close)(void *self);

    /** `desc` has no data: first contents arrive as an update. */
    fsk_result (*create_buffer)(void *self, const fsk_buffer_desc *desc, void **buffer);
    fsk_result (*create_texture)(void *self, const fsk_backend_texture *desc, void **texture);
    fsk_result (*create_sampler)(void *self, const fsk_sampler_desc *desc, void **sampler);
    fsk_result (*create_render_target)(void *self, const fsk_backend_target *desc, void **target);
    fsk_result (*create_binding_layout)(void *self, const fsk_backend_binding_layout *desc, void **layout);
    fsk_result (*create_program)(void *self, const fsk_backend_program *desc, void **program);
    fsk_result (*create_bindings)(void *self, const fsk_backend_bindings *desc, void **bindings);
    fsk_result (*create_pipeline)(void *self, const fsk_backend_pipeline *desc, void **pipeline);
    fsk_result (*create_readback)(void *self, const fsk_backend_readback *desc, void **readback);
    fsk_result (*create_query_pool)(void *self, const fsk_query_pool_desc *desc, void **pool);
    /** Only the label, window, format and `no_vsync` concern the backend. */
    fsk_result (*create_swap_chain)(void *self, const fsk_swap_chain_desc *desc, void **chain);
    void (*destroy)(void *self, fsk_object_kind kind, void *object);

    fsk_result (*update_buffer)(void *self, void *buffer, size_t offset, fsk_data data);
    /** `data` ends with the last texel of the last row. */
    fsk_result (*update_texture)(void *self, void *texture, const fsk_texture_region *region, fsk_data data,
                                 size_t row_stride);
    fsk_result (*copy_buffer)(void *self, void *from, size_t from_offset, void *to, size_t to_offset, size_t size);
    fsk_result (*copy_buffer_to_texture)(void *self, void *buffer, size_t offset, size_t row_stride, void *texture,
                                         const fsk_texture_region *region);
    fsk_result (*copy_texture_to_buffer)(void *self, void *buffer, size_t offset, size_t row_stride, void *texture,
                                         const fsk_texture_region *region);
    /** The two regions have the same size. */
    fsk_result (*copy_texture)(void *self, void *from, const fsk_texture_region *from_region, void *to,
                               const fsk_texture_region *to_region);
    fsk_result (*generate_mipmaps)(void *self, void *texture);

    fsk_result (*run_pass)(void *self, const fsk_backend_pass *pass);
    /** Copies a 2D texture of the chain's format, and of the window's size, to the window. Implies `submit`. */
    fsk_result (*present)(void *self, void *chain, void *texture);
    /** Starts all work so far, and with `wait` finishes it. */
    fsk_result (*submit)(void *self, bool wait);

    /* Without `wait` these two may return FSK_NOT_READY, and must then see that the work gets started. */
    fsk_result (*fetch_readback)(void *self, void *readback, bool wait, void *bytes);
    fsk_result (*fetch_queries)(void *self, void *pool, uint32_t first, uint32_t count, bool wait, uint64_t *results);

    fsk_result (*get_native_texture)(void *self, void *texture, fsk_native_texture *native);
    /** Gives a block from the host's allocator, which the front end frees; or NULL and 0. */
    fsk_result (*save_pipeline_cache)(void *self, void **bytes, size_t *size);

    /** Zeroes every layer of one level. If this is NULL, no texture is asked for `blank`. */
    fsk_result (*zero_level)(void *self, void *texture, int32_t level);
};

/** Refuses a table that is NULL, of another version, or incomplete. The message starts with `context`. */
FSK_API fsk_result fsk_backend_check(const fsk_host *host, const char *context, const fsk_backend *backend);

/**
 * Creates a device on exactly this backend, around `inner` if it is a wrapper. The names in `desc` are
 * ignored. A program that calls this in place of fsk_device_create() links no other backend.
 */
FSK_API fsk_result fsk_device_create_on(const fsk_backend *backend, const fsk_backend *inner,
                                        const fsk_device_desc *desc, fsk_device **device);

typedef struct fsk_backend_candidate {
    const fsk_backend *backend, *inner;
    bool same_driver; /**< As the candidate before it, so it is tried only if that one did not start. */
} fsk_backend_candidate;

/**
 * Creates a device on the first candidate that starts on hardware, or else the first that starts at all. Why each
 * other was passed over goes into fsk_device_info::selection. The names in `desc` are ignored.
 */
FSK_API fsk_result fsk_device_create_among(const fsk_backend_candidate *candidates, size_t count,
                                           const fsk_device_desc *desc, fsk_device **device);

FSK_END_DECLS
#endif
