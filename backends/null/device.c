/*
 * The null backend: it has every feature, draws nothing, and reads give zeros. The front end still checks every
 * call, so it serves to test a program with no driver, and to measure the front end alone.
 */
#include "builtin.h"

#include <string.h>

/* Most entries have no use for most of their arguments. */
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif
/* NOLINTBEGIN(misc-unused-parameters) */

typedef struct null_device {
    const fsk_host *host;
} null_device;

/* Every object is one of these, so that no two are equal and a leak shows. */
typedef struct null_object {
    size_t result_size; /* Of a readback. */
} null_object;

static const fsk_adapter_info adapter = {.name = "null", .driver = "none"};

/* ---- The device ---- */

static uint32_t capabilities_of(const fsk_format_info *format) {
    enum { ATTACH = FSK_FORMAT_CAN_RENDER | FSK_FORMAT_CAN_MULTISAMPLE };
    if (format->block_side > 1) return FSK_FORMAT_CAN_SAMPLE | FSK_FORMAT_CAN_FILTER;
    if (format->depth) return FSK_FORMAT_CAN_SAMPLE | ATTACH;
    uint32_t all = FSK_FORMAT_CAN_SAMPLE | FSK_FORMAT_CAN_RENDER | FSK_FORMAT_CAN_READ;
    if (!format->srgb) all |= FSK_FORMAT_CAN_STORE;
    if (format->type == FSK_CHANNEL_TYPE_UINT || format->type == FSK_CHANNEL_TYPE_SINT) return all;
    return all | ATTACH | FSK_FORMAT_CAN_FILTER | FSK_FORMAT_CAN_BLEND | FSK_FORMAT_CAN_GENERATE_MIPMAPS;
}

static fsk_result list_adapters(const fsk_backend_config *config, fsk_adapter_fn *visit, void *user) {
    visit(user, &adapter);
    return FSK_OK;
}

static fsk_result open_device(const fsk_backend_config *config, fsk_backend_traits *traits, void **self) {
    if (config->adapter && !strstr(adapter.name, config->adapter))
        return fsk_host_fail(config->host, FSK_ERROR_UNAVAILABLE, "no adapter's name has \"%s\" in it",
                             config->adapter);
    null_device *device = fsk_host_allocate(config->host, 1, sizeof *device);
    if (!device) return fsk_host_fail(config->host, FSK_ERROR_OUT_OF_MEMORY, "out of host memory");
    device->host = config->host;
    *self = device;

    /* The alignments are the widest that a real device may have, so that what passes here passes there. */
    traits->draw_uniform_alignment = 16;
    traits->unread_languages = FSK_ALL_SHADER_LANGUAGES;
    traits->info = (fsk_device_info){
        .adapter = adapter,
        .features = {.compute = true,
                     .indirect = true,
                     .independent_blend = true,
                     .timestamps = true,
                     .windows = true,
                     .query_wait = true,
                     .reversed_depth_range = true},
        .limits = {.texture_size = 16384,
                   .texture_3d_size = 2048,
                   .texture_layers = 2048,
                   .anisotropy = 16,
                   .sample_counts = 1 | 2 | 4 | 8,
                   .point_size = 64,
                   .uniform_alignment = 256,
                   .storage_alignment = 256,
                   .uniform_range = 1 << 16,
                   .storage_range = 1 << 27,
                   .workgroup_count = {65535, 65535, 65535},
                   .workgroup_size = {1024, 1024, 64},
                   .workgroup_invocations = 1024},
        .depth_stencil_format = config->force_depth_fallback ? FSK_FORMAT_D32F_S8 : FSK_FORMAT_D24_S8,
    };
    for (fsk_format format = FSK_FORMAT_NONE + 1; format < FSK_FORMAT_COUNT; format++)
        traits->info.formats[format] = capabilities_of(fsk_format_describe(format));
    return FSK_OK;
}

static void close_device(void *self) { fsk_host_free(((null_device *)self)->host, self); }

/* ---- Objects ---- */

static fsk_result create(void *self, size_t result_size, void **object) {
    const fsk_host *host = ((null_device *)self)->host;
    null_object *made = fsk_host_allocate(host, 1, sizeof *made);
    if (!made) return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "out of host memory");
    made->result_size = result_size;
    *object = made;
    return FSK_OK;
}

#define CREATE(kind, desc_type)                                                                                        \
    static fsk_result create_##kind(void *self, const desc_type *desc, void **object) {                                \
        return create(self, 0, object);                                                                                \
    }

CREATE(buffer, fsk_buffer_desc)
CREATE(texture, fsk_backend_texture)
CREATE(sampler, fsk_sampler_desc)
CREATE(render_target, fsk_backend_target)
CREATE(binding_layout, fsk_backend_binding_layout)
CREATE(program, fsk_backend_program)
CREATE(bindings, fsk_backend_bindings)
CREATE(pipeline, fsk_backend_pipeline)
CREATE(query_pool, fsk_query_pool_desc)
CREATE(swap_chain, fsk_swap_chain_desc)

static fsk_result create_readback(void *self, const fsk_backend_readback *desc, void **readback) {
    return create(self, desc->size, readback);
}

static void destroy(void *self, fsk_object_kind kind, void *object) {
    fsk_host_free(((null_device *)self)->host, object);
}

/* ---- Work ---- */

static fsk_result update_buffer(void *self, void *buffer, size_t offset, fsk_data data) { return FSK_OK; }

static fsk_result update_texture(void *self, void *texture, const fsk_texture_region *region, fsk_data data,
                                 size_t row_stride) {
    return FSK_OK;
}

static fsk_result copy_buffer(void *self, void *from, size_t from_offset, void *to, size_t to_offset, size_t size) {
    return FSK_OK;
}

static fsk_result copy_either_way(void *self, void *buffer, size_t offset, size_t row_stride, void *texture,
                                  const fsk_texture_region *region) {
    return FSK_OK;
}

static fsk_result copy_texture(void *self, void *from, const fsk_texture_region *from_region, void *to,
                               const fsk_texture_region *to_region) {
    return FSK_OK;
}

static fsk_result generate_mipmaps(void *self, void *texture) { return FSK_OK; }
static fsk_result run_pass(void *self, const fsk_backend_pass *pass) { return FSK_OK; }
static fsk_result present(void *self, void *chain, void *texture) { return FSK_OK; }
static fsk_result submit(void *self, bool wait) { return FSK_OK; }

/* ---- Results ---- */

static fsk_result fetch_readback(void *self, void *readback, bool wait, void *bytes) {
    memset(bytes, 0, ((null_object *)readback)->result_size);
    return FSK_OK;
}

static fsk_result fetch_queries(void *self, void *pool, uint32_t first, uint32_t count, bool wait, uint64_t *results) {
    memset(results, 0, count * sizeof *results);
    return FSK_OK;
}

static fsk_result get_native_texture(void *self, void *texture, fsk_native_texture *native) {
    return fsk_host_fail(((null_device *)self)->host, FSK_ERROR_UNSUPPORTED, "the null backend has no driver");
}

static fsk_result save_pipeline_cache(void *self, void **bytes, size_t *size) {
    *bytes = NULL;
    *size = 0;
    return FSK_OK;
}

/* NOLINTEND(misc-unused-parameters) */

const fsk_backend fski_null_backend = {
    .version = FSK_BACKEND_VERSION,
    .name = "null",
    .list_adapters = list_adapters,
    .open = open_device,
    .close = close_device,
    .create_buffer = create_buffer,
    .create_texture = create_texture,
    .create_sampler = create_sampler,
    .create_render_target = create_render_target,
    .create_binding_layout = create_binding_layout,
    .create_program = create_program,
    .create_bindings = create_bindings,
    .create_pipeline = create_pipeline,
    .create_readback = create_readback,
    .create_query_pool = create_query_pool,
    .create_swap_chain = create_swap_chain,
    .destroy = destroy,
    .update_buffer = update_buffer,
    .update_texture = update_texture,
    .copy_buffer = copy_buffer,
    .copy_buffer_to_texture = copy_either_way,
    .copy_texture_to_buffer = copy_either_way,
    .copy_texture = copy_texture,
    .generate_mipmaps = generate_mipmaps,
    .run_pass = run_pass,
    .present = present,
    .submit = submit,
    .fetch_readback = fetch_readback,
    .fetch_queries = fetch_queries,
    .get_native_texture = get_native_texture,
    .save_pipeline_cache = save_pipeline_cache,
};
