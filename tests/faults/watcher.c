#include "watcher.h"

#include <stdlib.h>

static fsk_result list_adapters(const fsk_backend_config *config, fsk_adapter_fn *visit, void *user) {
    return config->inner->list_adapters(&(fsk_backend_config){config->inner, .host = config->host}, visit, user);
}

static fsk_result open_watcher(const fsk_backend_config *config, fsk_backend_traits *traits, void **self) {
    watcher *w = *self = (watcher *)config->backend;
    fsk_backend_config inner = *config;
    w->inner = inner.backend = config->inner;
    w->host = config->host;
    inner.inner = NULL;
    fsk_result result = w->inner->open(&inner, traits, &w->self);
    if (w->texture_size) traits->info.limits.texture_size = w->texture_size;
    return result;
}

static void close_watcher(void *self) {
    watcher *w = self;
    w->inner->close(w->self);
}

static fsk_result count_call(watcher *w) {
    w->calls++;
    bool fails = w->failing_call && (w->calls == w->failing_call || (w->calls > w->failing_call && w->keeps_failing));
    if (!fails) return FSK_OK;
    return fsk_host_fail(w->host, w->failure, w->failure == FSK_ERROR_DEVICE_LOST ? "unplugged" : "out of GPU memory");
}

/* ---- Objects ---- */

static watched_object *find(watcher *w, const void *native) {
    for (size_t i = w->object_count; i-- > 0;)
        if (w->objects[i].native == native) return &w->objects[i];
    abort();
}

static void add(watcher *w, watched_object object) {
    if (w->object_count == WATCHER_MAX_OBJECTS) abort();
    w->objects[w->object_count++] = object;
    w->bytes += object.bytes;
    w->created++;
}

static void destroy(void *self, fsk_object_kind kind, void *native) {
    watcher *w = self;
    watched_object *object = find(w, native);
    w->bytes -= object->bytes;
    *object = w->objects[--w->object_count];
    w->inner->destroy(w->self, kind, native);
}

static size_t bytes_of(const fsk_backend_texture *texture) {
    const fsk_texture_desc *desc = &texture->desc;
    size_t texels = 0;
    for (int32_t level = 0; level < desc->levels; level++)
        texels += (size_t)(((desc->width - 1) >> level) + 1) * (size_t)(((desc->height - 1) >> level) + 1);
    return texels * (size_t)(desc->depth * texture->sample_count) * fsk_format_describe(desc->format)->block_bytes;
}

static fsk_result run_pass(void *self, const fsk_backend_pass *pass) {
    watcher *w = self;
    void *pipeline = NULL;
    for (const fsk_command *command = pass->commands; command && command < pass->commands + pass->command_count;
         command++) {
        if (command->kind == FSK_COMMAND_PIPELINE) pipeline = command->as.object;
        if (!pipeline || (command->kind != FSK_COMMAND_DRAW && command->kind != FSK_COMMAND_DRAW_INDEXED)) continue;
        watched_object *used = find(w, pipeline);
        used->drawn_with = find(w, used->program)->drawn_with = true;
        pipeline = NULL;
    }
    fsk_result result = count_call(w);
    return result == FSK_OK ? w->inner->run_pass(w->self, pass) : result;
}

size_t watcher_count_unused(const watcher *w) {
    size_t count = 0;
    for (const watched_object *object = w->objects; object < w->objects + w->object_count; object++)
        count += (object->kind == FSK_OBJECT_PIPELINE || object->kind == FSK_OBJECT_PROGRAM) && !object->drawn_with;
    return count;
}

/* clang-format off */
#define LIST(...) __VA_ARGS__
#define CREATE(entry, type, ...) \
    static fsk_result entry(void *self, const type *desc, void **object) { \
        watcher *w = self; \
        fsk_result result = count_call(w); \
        if (result == FSK_OK) result = w->inner->entry(w->self, desc, object); \
        if (result == FSK_OK) add(w, (watched_object){*object, __VA_ARGS__}); \
        return result; \
    }
#define PASS_ON(entry, parameters, arguments) \
    static fsk_result entry(void *self, LIST parameters) { \
        watcher *w = self; \
        fsk_result result = count_call(w); \
        return result == FSK_OK ? w->inner->entry(w->self, LIST arguments) : result; \
    }

CREATE(create_buffer, fsk_buffer_desc, FSK_OBJECT_BUFFER, desc->size)
CREATE(create_texture, fsk_backend_texture, FSK_OBJECT_TEXTURE, bytes_of(desc))
CREATE(create_sampler, fsk_sampler_desc, FSK_OBJECT_SAMPLER)
CREATE(create_render_target, fsk_backend_target, FSK_OBJECT_RENDER_TARGET)
CREATE(create_binding_layout, fsk_backend_binding_layout, FSK_OBJECT_BINDING_LAYOUT)
CREATE(create_program, fsk_backend_program, FSK_OBJECT_PROGRAM)
CREATE(create_bindings, fsk_backend_bindings, FSK_OBJECT_BINDINGS)
CREATE(create_pipeline, fsk_backend_pipeline, FSK_OBJECT_PIPELINE, .program = desc->program)
CREATE(create_readback, fsk_backend_readback, FSK_OBJECT_READBACK, desc->size)
CREATE(create_query_pool, fsk_query_pool_desc, FSK_OBJECT_QUERY_POOL)
CREATE(create_swap_chain, fsk_swap_chain_desc, FSK_OBJECT_SWAP_CHAIN)

typedef const fsk_texture_region *region;
PASS_ON(update_buffer, (void *buffer, size_t offset, fsk_data data), (buffer, offset, data))
PASS_ON(update_texture, (void *texture, region at, fsk_data data, size_t stride), (texture, at, data, stride))
PASS_ON(copy_buffer, (void *from, size_t start, void *to, size_t at, size_t size), (from, start, to, at, size))
PASS_ON(copy_buffer_to_texture, (void *from, size_t start, size_t stride, void *to, region at), (from, start, stride, to, at))
PASS_ON(copy_texture_to_buffer, (void *to, size_t start, size_t stride, void *from, region at), (to, start, stride, from, at))
PASS_ON(copy_texture, (void *from, region start, void *to, region at), (from, start, to, at))
PASS_ON(generate_mipmaps, (void *texture), (texture))
PASS_ON(present, (void *chain, void *texture), (chain, texture))
PASS_ON(submit, (bool wait), (wait))
PASS_ON(fetch_readback, (void *readback, bool wait, void *bytes), (readback, wait, bytes))
PASS_ON(fetch_queries, (void *pool, uint32_t first, uint32_t count, bool wait, uint64_t *out), (pool, first, count, wait, out))
PASS_ON(get_native_texture, (void *texture, fsk_native_texture *native), (texture, native))
PASS_ON(save_pipeline_cache, (void **bytes, size_t *size), (bytes, size))

const fsk_backend *watcher_reset(watcher *w) {
    *w = (watcher){{
        FSK_BACKEND_VERSION, "watcher", list_adapters, open_watcher, close_watcher, create_buffer, create_texture,
        create_sampler, create_render_target, create_binding_layout, create_program, create_bindings, create_pipeline,
        create_readback, create_query_pool, create_swap_chain, destroy, update_buffer, update_texture, copy_buffer,
        copy_buffer_to_texture, copy_texture_to_buffer, copy_texture, generate_mipmaps, run_pass, present, submit,
        fetch_readback, fetch_queries, get_native_texture, save_pipeline_cache,
    }};
    return &w->backend;
}
/* clang-format on */
