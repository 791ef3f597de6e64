/* The two tables. Each entry that calls GL is bracketed here, so the other files take the context for granted. */
#include "builtin.h"
#include "internal.h"

static fsk_result failure_to_enter(const gl_device *device) {
    return device->loss ? FSK_ERROR_DEVICE_LOST : FSK_ERROR_DRIVER;
}

#define IN_CONTEXT(scope, call)                                                                                        \
    (fski_gl_enter(self, scope) == FSK_OK ? fski_gl_leave(self, call) : failure_to_enter(self))

/* A driver may allocate for any work. Asking WebGL would be slow, and it answers a lack of memory by a loss. */
static fsk_result check_work(const gl_device *device, fsk_result result) {
    return result != FSK_OK || device->caps.webgl ? result : fski_gl_check_memory(device);
}

#define WORK(scope, call) IN_CONTEXT(scope, check_work(self, call))

/* What was waited for is not to be believed if the context was lost meanwhile. */
static fsk_result check_wait(gl_device *device, fsk_result result) {
    FSKI_TRY(result);
    FSKI_TRY(fski_gl_check_reset(device));
    return result;
}

static fsk_result start(gl_device *device, fsk_backend_traits *traits) {
    if (!device->caller_state) fski_gl_set_baseline(device, SCOPE_DRAW);
    device->gl.GenVertexArrays(1, &device->vertex_array);
    device->gl.GenFramebuffers(2, device->scratch_framebuffers);
    fski_gl_open_scratch(device);
    fski_gl_describe_device(device, traits);
    return fski_gl_check_reset(device);
}

static fsk_result stop(gl_device *device) {
    while (device->open_groups > 0) fski_gl_pop_group(device);
    fski_gl_close_scratch(device);
    device->gl.DeleteFramebuffers(2, device->scratch_framebuffers);
    device->gl.DeleteVertexArrays(1, &device->vertex_array);
    return FSK_OK;
}

static void close_device(void *self) {
    gl_device *device = self;
    if (device->vertex_array) (void)IN_CONTEXT(SCOPE_NOTHING, stop(device));
    fski_gl_close_context(device);
    for (size_t i = 0; i < FSKI_COUNT(device->host_copies); i++)
        fsk_host_free(device->host, device->host_copies[i].bytes);
    fsk_host_free(device->host, device->backlog.bytes);
    fsk_host_free(device->host, device->binaries);
    fsk_host_free(device->host, device);
}

static fsk_result open_device(const fsk_backend_config *config, fsk_backend_traits *traits, void **opened) {
    gl_device *self = fsk_host_allocate(config->host, 1, sizeof *self);
    if (!self) return fski_gl_out_of_host_memory(config->host);
    self->host = config->host;
    self->debug = config->debug;
    self->depth_fallback = config->force_depth_fallback;

    fsk_result result = fski_gl_open_context(self, config);
    if (result == FSK_OK) result = fski_gl_load_binaries(self, config->pipeline_cache);
    if (result == FSK_OK) result = fski_gl_open_backlog(self);
    if (result == FSK_OK) result = IN_CONTEXT(SCOPE_NOTHING, start(self, traits));
    if (result == FSK_OK) *opened = self;
    else close_device(self);
    return result;
}

static fsk_result create_buffer(void *self, const fsk_buffer_desc *desc, void **buffer) {
    return IN_CONTEXT(SCOPE_TRANSFER, fski_gl_create_buffer(self, desc, buffer));
}

static fsk_result create_texture(void *self, const fsk_backend_texture *desc, void **texture) {
    gl_scope scope = gl_is_zeroed_by_drawing(self, desc) ? SCOPE_DRAW : SCOPE_TRANSFER;
    return IN_CONTEXT(scope, fski_gl_create_texture(self, desc, texture));
}

static fsk_result create_sampler(void *self, const fsk_sampler_desc *desc, void **sampler) {
    return IN_CONTEXT(SCOPE_NOTHING, fski_gl_create_sampler(self, desc, sampler));
}

static fsk_result create_render_target(void *self, const fsk_backend_target *desc, void **target) {
    return IN_CONTEXT(SCOPE_TRANSFER, fski_gl_create_target(self, desc, target));
}

static fsk_result create_program(void *self, const fsk_backend_program *desc, void **program) {
    return IN_CONTEXT(SCOPE_DRAW, fski_gl_create_program(self, desc, program));
}

static fsk_result create_readback(void *self, const fsk_backend_readback *desc, void **readback) {
    return IN_CONTEXT(SCOPE_TRANSFER, fski_gl_create_readback(self, desc, readback));
}

static fsk_result release(gl_device *device, fsk_object_kind kind, void *object) {
    const GladGLContext *gl = &device->gl;
    switch (kind) {
    case FSK_OBJECT_BUFFER: fski_gl_release_buffer(device, object); break;
    case FSK_OBJECT_TEXTURE: fski_gl_release_texture(device, object); break;
    case FSK_OBJECT_SAMPLER: gl->DeleteSamplers(2, ((gl_sampler *)object)->names); break;
    case FSK_OBJECT_RENDER_TARGET: fski_gl_release_target(device, object); break;
    case FSK_OBJECT_PROGRAM: gl->DeleteProgram(((gl_program *)object)->name); break;
    case FSK_OBJECT_READBACK: fski_gl_release_readback(device, object); break;
    case FSK_OBJECT_SWAP_CHAIN: fski_gl_release_swap_chain(device, object); break;
    case FSK_OBJECT_QUERY_POOL: fski_gl_release_query_pool(device, object); break;
    default: break;
    }
    return FSK_OK;
}

static void destroy(void *self, fsk_object_kind kind, void *object) {
    bool host_only = kind == FSK_OBJECT_BINDING_LAYOUT || kind == FSK_OBJECT_BINDINGS || kind == FSK_OBJECT_PIPELINE;
    const gl_device *device = self;
    if (!host_only || device->backlog.size) (void)IN_CONTEXT(SCOPE_NOTHING, release(self, kind, object));
    fsk_host_free(device->host, object);
}

static GLuint name_of(const void *buffer) { return ((const gl_buffer *)buffer)->name; }

static fsk_result update_buffer(void *self, void *buffer, size_t offset, fsk_data data) {
    if (fski_gl_defer_buffer_update(self, buffer, offset, data)) return FSK_OK;
    return WORK(SCOPE_TRANSFER, fski_gl_update_buffer(self, buffer, offset, data));
}

static fsk_result update_texture(void *self, void *texture, const fsk_texture_region *region, fsk_data data,
                                 size_t row_stride) {
    if (fski_gl_defer_texture_update(self, texture, region, data.bytes, row_stride)) return FSK_OK;
    return WORK(SCOPE_TRANSFER, fski_gl_update_texture(self, texture, region, data.bytes, row_stride));
}

static fsk_result copy_buffer(void *self, void *from, size_t from_offset, void *to, size_t to_offset, size_t size) {
    return WORK(SCOPE_TRANSFER, fski_gl_refresh_indices(self, to, to_offset, size,
                                                        fski_gl_copy_buffer(self, name_of(from), from_offset,
                                                                            name_of(to), to_offset, size)));
}

static fsk_result copy_buffer_to_texture(void *self, void *buffer, size_t offset, size_t row_stride, void *texture,
                                         const fsk_texture_region *region) {
    gl_rows rows = {name_of(buffer), offset, row_stride};
    return WORK(SCOPE_TRANSFER, fski_gl_copy_buffer_to_texture(self, rows, texture, region));
}

static fsk_result copy_texture_to_buffer(void *self, void *buffer, size_t offset, size_t row_stride, void *texture,
                                         const fsk_texture_region *region) {
    gl_rows rows = {name_of(buffer), offset, row_stride};
    return WORK(SCOPE_TRANSFER, fski_gl_refresh_indices(self, buffer, offset, fski_gl_span(texture, region, row_stride),
                                                        fski_gl_copy_texture_to_buffer(self, texture, region, rows)));
}

static fsk_result copy_texture(void *self, void *from, const fsk_texture_region *from_region, void *to,
                               const fsk_texture_region *to_region) {
    if (fski_gl_defer_texture_copy(self, from, from_region, to, to_region)) return FSK_OK;
    return WORK(SCOPE_TRANSFER, fski_gl_copy_texture(self, from, from_region, to, to_region));
}

static fsk_result generate_mipmaps(void *self, void *texture) {
    return WORK(SCOPE_TRANSFER, fski_gl_generate_mipmaps(self, texture));
}

static fsk_result zero_level(void *self, void *texture, int32_t level) {
    return WORK(SCOPE_TRANSFER, fski_gl_zero_level(self, texture, level));
}

static fsk_result run_pass(void *self, const fsk_backend_pass *pass) {
    if (fski_gl_defer_pass(self, pass)) return FSK_OK;
    return WORK(SCOPE_DRAW, fski_gl_run_pass(self, pass));
}

static fsk_result show(gl_device *device, gl_swap_chain *chain, const gl_texture *texture) {
    fski_gl_trim_scratch(device);
    FSKI_TRY(fski_gl_present(device, chain, texture));
    device->has_unsent_work = false;
    return FSK_OK;
}

static fsk_result present(void *self, void *chain, void *texture) {
    return WORK(SCOPE_TRANSFER, show(self, chain, texture));
}

static fsk_result flush(gl_device *device, bool wait) {
    fski_gl_trim_scratch(device);
    (wait ? device->gl.Finish : device->gl.Flush)();
    device->finishes += wait;
    device->has_unsent_work = false;
    return fski_gl_check_reset(device);
}

static fsk_result submit(void *self, bool wait) {
    const gl_device *device = self;
    /* Ending a frame that has just been presented is not worth a switch. */
    if (!wait && !device->has_unsent_work && !device->loss && device->backlog.bytes) return FSK_OK;
    return IN_CONTEXT(SCOPE_NOTHING, flush(self, wait));
}

static fsk_result fetch_readback(void *self, void *readback, bool wait, void *bytes) {
    return IN_CONTEXT(SCOPE_TRANSFER, check_wait(self, fski_gl_fetch_readback(self, readback, wait, bytes)));
}

static fsk_result fetch_queries(void *self, void *pool, uint32_t first, uint32_t count, bool wait, uint64_t *results) {
    return IN_CONTEXT(SCOPE_TRANSFER, check_wait(self, fski_gl_fetch_queries(self, pool, first, count, wait, results)));
}

static fsk_result get_native_texture(void *self, void *texture, fsk_native_texture *native) {
    (void)self;
    *native = ((const gl_texture *)texture)->native;
    return FSK_OK;
}

#define TABLE(table_name)                                                                                              \
    {                                                                                                                  \
        .version = FSK_BACKEND_VERSION, .name = (table_name), .list_adapters = fski_gl_list_adapters,                  \
        .open = open_device, .close = close_device, .create_buffer = create_buffer, .create_texture = create_texture,  \
        .create_sampler = create_sampler, .create_render_target = create_render_target,                                \
        .create_binding_layout = fski_gl_create_binding_layout, .create_program = create_program,                      \
        .create_bindings = fski_gl_create_bindings, .create_pipeline = fski_gl_create_pipeline,                        \
        .create_readback = create_readback, .create_query_pool = fski_gl_create_query_pool,                            \
        .create_swap_chain = fski_gl_create_swap_chain, .destroy = destroy, .update_buffer = update_buffer,            \
        .update_texture = update_texture, .copy_buffer = copy_buffer,                                                  \
        .copy_buffer_to_texture = copy_buffer_to_texture, .copy_texture_to_buffer = copy_texture_to_buffer,            \
        .copy_texture = copy_texture, .generate_mipmaps = generate_mipmaps, .run_pass = run_pass, .present = present,  \
        .submit = submit, .fetch_readback = fetch_readback, .fetch_queries = fetch_queries,                            \
        .get_native_texture = get_native_texture, .save_pipeline_cache = fski_gl_save_binaries,                        \
        .zero_level = zero_level,                                                                                      \
    }

const fsk_backend fski_gl_backend = TABLE("gl");
const fsk_backend fski_gles_backend = TABLE("gles");
