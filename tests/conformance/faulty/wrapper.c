/* Hands every call on to the inner backend, by way of the chosen fault. */
#include "faulty.h"

#include <stdlib.h>
#include <string.h>

typedef struct wrapper {
    const fsk_backend *inner;
    void *self;
    const fsk_host *host;
    const fault *fault;
    void *last_readback; /* Only its result is spoilt, which covers every blocking read. */
    fsk_backend_readback last_request;
    fsk_command *commands;
    size_t command_capacity;
} wrapper;

static fsk_backend_config inner_config(const fsk_backend_config *config) {
    fsk_backend_config inner = *config;
    inner.backend = config->inner;
    inner.inner = NULL;
    return inner;
}

static fsk_result list_adapters(const fsk_backend_config *config, fsk_adapter_fn *visit, void *user) {
    fsk_backend_config inner = inner_config(config);
    return config->inner ? config->inner->list_adapters(&inner, visit, user) : FSK_OK;
}

static fsk_result refuse_unknown_fault(const fsk_host *host) {
    char names[1000] = "";
    for (const fault *f = faults; f->name; f++) {
        strncat(names, " ", sizeof names - 1 - strlen(names));
        strncat(names, f->name, sizeof names - 1 - strlen(names));
    }
    return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "set FRISKET_FAULT to one of:%s", names);
}

static fsk_result open_wrapper(const fsk_backend_config *config, fsk_backend_traits *traits, void **self) {
    if (!config->inner) return fsk_host_fail(config->host, FSK_ERROR_INVALID_ARGUMENT, "name it as faulty:BACKEND");
    const char *name = getenv("FRISKET_FAULT");
    const fault *chosen = faults;
    while (chosen->name && (!name || strcmp(chosen->name, name) != 0)) chosen++;
    if (!chosen->name) return refuse_unknown_fault(config->host);

    wrapper *w = fsk_host_allocate(config->host, 1, sizeof *w);
    if (!w) return fsk_host_fail(config->host, FSK_ERROR_OUT_OF_MEMORY, "out of host memory");
    *w = (wrapper){config->inner, .host = config->host, .fault = chosen};
    fsk_backend_config inner = inner_config(config);
    fsk_result result = w->inner->open(&inner, traits, &w->self);
    if (result == FSK_OK) *self = w;
    else fsk_host_free(config->host, w);
    return result;
}

static void close_wrapper(void *self) {
    wrapper *w = self;
    w->inner->close(w->self);
    fsk_host_free(w->host, w->commands);
    fsk_host_free(w->host, w);
}

static void destroy(void *self, fsk_object_kind kind, void *object) {
    wrapper *w = self;
    w->inner->destroy(w->self, kind, object);
}

#define SPOIL(hook, part) (w->fault->hook ? w->fault->hook(part) : (void)0)

/* `step` may change `copy`, the description that the inner backend gets. */
#define CREATE(entry, type, step)                                                                                      \
    static fsk_result entry(void *self, const type *desc, void **object) {                                             \
        wrapper *w = self;                                                                                             \
        type copy = *desc;                                                                                             \
        step;                                                                                                          \
        return w->inner->entry(w->self, &copy, object);                                                                \
    }

CREATE(create_texture, fsk_backend_texture, SPOIL(texture, &copy.desc))
CREATE(create_sampler, fsk_sampler_desc, SPOIL(sampler, &copy))
CREATE(create_render_target, fsk_backend_target, SPOIL(target, &copy))
CREATE(create_pipeline, fsk_backend_pipeline, SPOIL(pipeline, &copy))

static fsk_result create_readback(void *self, const fsk_backend_readback *desc, void **readback) {
    wrapper *w = self;
    fsk_result result = w->inner->create_readback(w->self, desc, readback);
    w->last_request = *desc;
    w->last_readback = result == FSK_OK ? *readback : NULL;
    return result;
}

static fsk_result update_buffer(void *self, void *buffer, size_t offset, fsk_data data) {
    wrapper *w = self;
    if (!w->fault->upload) return w->inner->update_buffer(w->self, buffer, offset, data);
    unsigned char *copy = fsk_host_allocate(w->host, data.size, 1);
    if (!copy) return fsk_host_fail(w->host, FSK_ERROR_OUT_OF_MEMORY, "out of host memory");
    w->fault->upload(memcpy(copy, data.bytes, data.size), data.size);
    fsk_result result = w->inner->update_buffer(w->self, buffer, offset, (fsk_data){copy, data.size});
    fsk_host_free(w->host, copy);
    return result;
}

static fsk_result run_pass(void *self, const fsk_backend_pass *pass) {
    wrapper *w = self;
    if (!fsk_host_reserve(w->host, &w->commands, &w->command_capacity, pass->command_count, sizeof *w->commands))
        return fsk_host_fail(w->host, FSK_ERROR_OUT_OF_MEMORY, "out of host memory");
    for (size_t i = 0; i < pass->command_count; i++) {
        w->commands[i] = pass->commands[i];
        SPOIL(command, &w->commands[i]);
    }
    fsk_backend_pass copy = *pass;
    copy.commands = w->commands;
    SPOIL(pass, &copy);
    SPOIL(mischief, w->host);
    return w->inner->run_pass(w->self, &copy);
}

static fsk_result fetch_readback(void *self, void *readback, bool wait, void *bytes) {
    wrapper *w = self;
    fsk_result result = w->inner->fetch_readback(w->self, readback, wait, bytes);
    if (result == FSK_OK && readback == w->last_readback && w->fault->result) w->fault->result(&w->last_request, bytes);
    return result;
}

/* clang-format off */
#define LIST(...) __VA_ARGS__
#define FORWARD(entry, parameters, arguments) \
    static fsk_result entry(void *self, LIST parameters) { wrapper *w = self; return w->inner->entry(w->self, LIST arguments); }

FORWARD(create_buffer, (const fsk_buffer_desc *desc, void **object), (desc, object))
FORWARD(create_binding_layout, (const fsk_backend_binding_layout *desc, void **object), (desc, object))
FORWARD(create_program, (const fsk_backend_program *desc, void **object), (desc, object))
FORWARD(create_bindings, (const fsk_backend_bindings *desc, void **object), (desc, object))
FORWARD(create_query_pool, (const fsk_query_pool_desc *desc, void **object), (desc, object))
FORWARD(create_swap_chain, (const fsk_swap_chain_desc *desc, void **object), (desc, object))
FORWARD(update_texture, (void *texture, const fsk_texture_region *region, fsk_data data, size_t stride),
        (texture, region, data, stride))
FORWARD(copy_buffer, (void *from, size_t from_offset, void *to, size_t to_offset, size_t size),
        (from, from_offset, to, to_offset, size))
FORWARD(copy_buffer_to_texture, (void *buffer, size_t offset, size_t stride, void *texture, const fsk_texture_region *at),
        (buffer, offset, stride, texture, at))
FORWARD(copy_texture_to_buffer, (void *buffer, size_t offset, size_t stride, void *texture, const fsk_texture_region *at),
        (buffer, offset, stride, texture, at))
FORWARD(copy_texture, (void *from, const fsk_texture_region *read, void *to, const fsk_texture_region *written),
        (from, read, to, written))
FORWARD(generate_mipmaps, (void *texture), (texture))
FORWARD(present, (void *chain, void *texture), (chain, texture))
FORWARD(submit, (bool wait), (wait))
FORWARD(fetch_queries, (void *pool, uint32_t first, uint32_t count, bool wait, uint64_t *results),
        (pool, first, count, wait, results))
FORWARD(get_native_texture, (void *texture, fsk_native_texture *native), (texture, native))
FORWARD(save_pipeline_cache, (void **bytes, size_t *size), (bytes, size))

FSK_API const fsk_backend fsk_plugin_backend = {
    FSK_BACKEND_VERSION, "faulty", list_adapters, open_wrapper, close_wrapper,
    create_buffer, create_texture, create_sampler, create_render_target, create_binding_layout, create_program,
    create_bindings, create_pipeline, create_readback, create_query_pool, create_swap_chain, destroy,
    update_buffer, update_texture, copy_buffer, copy_buffer_to_texture, copy_texture_to_buffer, copy_texture,
    generate_mipmaps, run_pass, present, submit, fetch_readback, fetch_queries, get_native_texture, save_pipeline_cache,
};
/* clang-format on */
