/*
 * A plug-in backend that wraps another, and logs every call and every command of every pass:
 *
 *   frisket-conformance --plugin ./trace.so --backend trace:vulkan
 *
 * The log goes to stderr, or to the end of the file that FRISKET_TRACE_FILE names. Each line is written before the
 * call that it describes, so after a crash the last one says where.
 *
 * A wrapper that keeps nothing for each object can hand the inner backend's own pointers to the front end, and
 * pass every description on as it is.
 */
#include <frisket/backend.h>

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct tracer {
    const fsk_host *host;
    const fsk_backend *inner;
    void *inner_self;
    FILE *log;
} tracer;

static void note(const tracer *trace, const char *format, ...) FSK_PRINTF(2);

static void note(const tracer *trace, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(trace->log, format, arguments);
    va_end(arguments);
    fputc('\n', trace->log);
    fflush(trace->log);
}

static fsk_result outcome(const tracer *trace, fsk_result result) {
    if (result != FSK_OK) note(trace, "  -> result %d", result);
    return result;
}

static fsk_result created(const tracer *trace, fsk_result result, void *const *object) {
    if (result == FSK_OK) note(trace, "  -> %p", *object);
    return outcome(trace, result);
}

/* ---- Opening and closing ---- */

/* An entry that fails sends exactly one error. When the inner backend fails, it has sent that one. */
static fsk_result fail(const fsk_host *host, fsk_result result, const char *what, const char *why) {
    char text[512];
    snprintf(text, sizeof text, "%s: %s", what, why);
    host->on_message(host->user, &(fsk_message){FSK_SEVERITY_ERROR, result, text});
    return result;
}

static fsk_result unwrap(const fsk_backend_config *config, fsk_backend_config *inner) {
    *inner = *config;
    inner->backend = config->inner;
    inner->inner = NULL;
    if (config->inner) return FSK_OK;
    return fail(config->host, FSK_ERROR_INVALID_ARGUMENT, "trace", "name the backend to wrap, as in \"trace:vulkan\"");
}

static fsk_result list_adapters(const fsk_backend_config *config, fsk_adapter_fn *visit, void *user) {
    fsk_backend_config inner;
    fsk_result result = unwrap(config, &inner);
    return result == FSK_OK ? inner.backend->list_adapters(&inner, visit, user) : result;
}

static void free_tracer(tracer *trace) {
    if (trace->log && trace->log != stderr) fclose(trace->log);
    trace->host->reallocate(trace->host->user, trace, 0);
}

static fsk_result open_tracer(const fsk_backend_config *config, fsk_backend_traits *traits, void **self) {
    fsk_backend_config inner;
    fsk_result result = unwrap(config, &inner);
    if (result != FSK_OK) return result;
    const fsk_host *host = config->host;
    tracer *trace = host->reallocate(host->user, NULL, sizeof *trace);
    if (!trace) return fail(host, FSK_ERROR_OUT_OF_MEMORY, "trace", "out of memory");

    const char *path = getenv("FRISKET_TRACE_FILE");
    *trace = (tracer){.host = host, .inner = inner.backend, .log = path ? fopen(path, "a") : stderr};
    if (trace->log) {
        note(trace, "open %s", trace->inner->name);
        result = outcome(trace, trace->inner->open(&inner, traits, &trace->inner_self));
    } else {
        result = fail(host, FSK_ERROR_IO, path, strerror(errno));
    }
    if (result == FSK_OK) *self = trace;
    else free_tracer(trace);
    return result;
}

static void close_tracer(void *self) {
    tracer *trace = self;
    note(trace, "close");
    trace->inner->close(trace->inner_self);
    free_tracer(trace);
}

/* ---- Objects ---- */

/* Defines an entry that logs its name and what the arguments after `desc_type` say of `desc`, then passes it on. */
#define CREATE(entry, desc_type, ...)                                                                                  \
    static fsk_result entry(void *self, const desc_type *desc, void **object) {                                        \
        const tracer *trace = self;                                                                                    \
        note(trace, #entry " " __VA_ARGS__);                                                                           \
        return created(trace, trace->inner->entry(trace->inner_self, desc, object), object);                           \
    }

CREATE(create_buffer, fsk_buffer_desc, "\"%s\" of %zu bytes", desc->label, desc->size)
CREATE(create_texture, fsk_backend_texture, "\"%s\" %dx%dx%d in format %d", desc->desc.label, desc->desc.width,
       desc->desc.height, desc->desc.depth, desc->desc.format)
CREATE(create_sampler, fsk_sampler_desc, "\"%s\"", desc->label)
CREATE(create_render_target, fsk_backend_target, "\"%s\" %dx%d", desc->label, desc->width, desc->height)
CREATE(create_binding_layout, fsk_backend_binding_layout, "of %u resources", desc->resource_count)
CREATE(create_program, fsk_backend_program, "\"%s\"", desc->label)
CREATE(create_bindings, fsk_backend_bindings, "\"%s\" for layout %p", desc->label, desc->binding_layout)
CREATE(create_pipeline, fsk_backend_pipeline, "\"%s\" for program %p", desc->label, desc->program)
CREATE(create_readback, fsk_backend_readback, "\"%s\" of %zu bytes", desc->label, desc->size)
CREATE(create_query_pool, fsk_query_pool_desc, "\"%s\" of %u queries", desc->label, desc->count)
CREATE(create_swap_chain, fsk_swap_chain_desc, "\"%s\" for window %p", desc->label, desc->window)

static void destroy(void *self, fsk_object_kind kind, void *object) {
    const tracer *trace = self;
    note(trace, "destroy %p", object);
    trace->inner->destroy(trace->inner_self, kind, object);
}

/* ---- Work ---- */

#define FORWARD(entry, ...) outcome(self, ((tracer *)self)->inner->entry(((tracer *)self)->inner_self, __VA_ARGS__))

static fsk_result update_buffer(void *self, void *buffer, size_t offset, fsk_data data) {
    note(self, "update_buffer %p with %zu bytes at %zu", buffer, data.size, offset);
    return FORWARD(update_buffer, buffer, offset, data);
}

static fsk_result update_texture(void *self, void *texture, const fsk_texture_region *region, fsk_data data,
                                 size_t row_stride) {
    note(self, "update_texture %p, %dx%d at %d,%d", texture, region->width, region->height, region->x, region->y);
    return FORWARD(update_texture, texture, region, data, row_stride);
}

static fsk_result copy_buffer(void *self, void *from, size_t from_offset, void *to, size_t to_offset, size_t size) {
    note(self, "copy_buffer %p to %p, %zu bytes", from, to, size);
    return FORWARD(copy_buffer, from, from_offset, to, to_offset, size);
}

static fsk_result copy_buffer_to_texture(void *self, void *buffer, size_t offset, size_t row_stride, void *texture,
                                         const fsk_texture_region *region) {
    note(self, "copy_buffer_to_texture %p to %p", buffer, texture);
    return FORWARD(copy_buffer_to_texture, buffer, offset, row_stride, texture, region);
}

static fsk_result copy_texture_to_buffer(void *self, void *buffer, size_t offset, size_t row_stride, void *texture,
                                         const fsk_texture_region *region) {
    note(self, "copy_texture_to_buffer %p to %p", texture, buffer);
    return FORWARD(copy_texture_to_buffer, buffer, offset, row_stride, texture, region);
}

static fsk_result copy_texture(void *self, void *from, const fsk_texture_region *from_region, void *to,
                               const fsk_texture_region *to_region) {
    note(self, "copy_texture %p to %p", from, to);
    return FORWARD(copy_texture, from, from_region, to, to_region);
}

static fsk_result generate_mipmaps(void *self, void *texture) {
    note(self, "generate_mipmaps %p", texture);
    return FORWARD(generate_mipmaps, texture);
}

static void note_rect(const tracer *trace, const char *name, fsk_irect rect) {
    note(trace, "  %s %dx%d at %d,%d", name, rect.width, rect.height, rect.x, rect.y);
}

static void note_buffer(const tracer *trace, const char *name, const fsk_command *command) {
    note(trace, "  %s %p from byte %u", name, command->as.buffer.object, command->as.buffer.offset);
}

static void note_draw(const tracer *trace, const char *name, const fsk_draw *draw) {
    note(trace, "  %s %u from %u, instances %u from %u", name, draw->count, draw->first, draw->instance_count,
         draw->first_instance);
}

static void note_query(const tracer *trace, const char *name, const fsk_command *command) {
    note(trace, "  %s %u of %p", name, command->as.query.index, command->as.query.pool);
}

static void note_command(const tracer *trace, const fsk_command *command, const char *data) {
    const fsk_color *color = &command->as.color;
    const uint32_t *groups = command->as.workgroups;
    switch (command->kind) {
    case FSK_COMMAND_PIPELINE: note(trace, "  pipeline %p", command->as.object); break;
    case FSK_COMMAND_BINDINGS: note(trace, "  bindings %p", command->as.bindings.object); break;
    case FSK_COMMAND_UNIFORMS: note(trace, "  uniforms of %u bytes", command->as.data.size); break;
    case FSK_COMMAND_VERTEX_BUFFER: note_buffer(trace, "vertex_buffer", command); break;
    case FSK_COMMAND_INDEX_BUFFER: note_buffer(trace, "index_buffer", command); break;
    case FSK_COMMAND_VIEWPORT: note_rect(trace, "viewport", command->as.viewport.rect); break;
    case FSK_COMMAND_SCISSOR: note_rect(trace, "scissor", command->as.scissor); break;
    case FSK_COMMAND_STENCIL_REFERENCE: note(trace, "  stencil_reference %u", command->as.value); break;
    case FSK_COMMAND_BLEND_CONSTANT:
        note(trace, "  blend_constant %g %g %g %g", color->r, color->g, color->b, color->a);
        break;
    case FSK_COMMAND_CLEAR_STENCIL: note(trace, "  clear_stencil %u", command->as.value); break;
    case FSK_COMMAND_DRAW: note_draw(trace, "draw", &command->as.draw); break;
    case FSK_COMMAND_DRAW_INDEXED: note_draw(trace, "draw_indexed", &command->as.draw); break;
    case FSK_COMMAND_DRAW_INDIRECT: note_buffer(trace, "draw_indirect", command); break;
    case FSK_COMMAND_DRAW_INDEXED_INDIRECT: note_buffer(trace, "draw_indexed_indirect", command); break;
    case FSK_COMMAND_DISPATCH: note(trace, "  dispatch %ux%ux%u", groups[0], groups[1], groups[2]); break;
    case FSK_COMMAND_DISPATCH_INDIRECT: note_buffer(trace, "dispatch_indirect", command); break;
    case FSK_COMMAND_BEGIN_QUERY: note_query(trace, "begin_query", command); break;
    case FSK_COMMAND_END_QUERY: note_query(trace, "end_query", command); break;
    case FSK_COMMAND_TIMESTAMP: note_query(trace, "timestamp", command); break;
    case FSK_COMMAND_PUSH_DEBUG_GROUP: note(trace, "  push_debug_group \"%s\"", data + command->as.data.offset); break;
    case FSK_COMMAND_POP_DEBUG_GROUP: note(trace, "  pop_debug_group"); break;
    case FSK_COMMAND_KIND_COUNT: break;
    }
}

static fsk_result run_pass(void *self, const fsk_backend_pass *pass) {
    note(self, "run_pass \"%s\" on %p", pass->label, pass->target);
    for (size_t i = 0; i < pass->command_count; i++) note_command(self, &pass->commands[i], pass->data.bytes);
    return FORWARD(run_pass, pass);
}

static fsk_result present(void *self, void *chain, void *texture) {
    note(self, "present %p in %p", texture, chain);
    return FORWARD(present, chain, texture);
}

static fsk_result submit(void *self, bool wait) {
    note(self, "submit%s", wait ? " and wait" : "");
    return FORWARD(submit, wait);
}

static fsk_result fetch_readback(void *self, void *readback, bool wait, void *bytes) {
    note(self, "fetch_readback %p%s", readback, wait ? " and wait" : "");
    return FORWARD(fetch_readback, readback, wait, bytes);
}

static fsk_result fetch_queries(void *self, void *pool, uint32_t first, uint32_t count, bool wait, uint64_t *results) {
    note(self, "fetch_queries %p, %u from %u%s", pool, count, first, wait ? " and wait" : "");
    return FORWARD(fetch_queries, pool, first, count, wait, results);
}

static fsk_result get_native_texture(void *self, void *texture, fsk_native_texture *native) {
    note(self, "get_native_texture %p", texture);
    return FORWARD(get_native_texture, texture, native);
}

static fsk_result save_pipeline_cache(void *self, void **bytes, size_t *size) {
    note(self, "save_pipeline_cache");
    return FORWARD(save_pipeline_cache, bytes, size);
}

/* The one name that the library exports: FSK_PLUGIN_SYMBOL. */
FSK_API const fsk_backend fsk_plugin_backend = {
    .version = FSK_BACKEND_VERSION,
    .name = "trace",
    .list_adapters = list_adapters,
    .open = open_tracer,
    .close = close_tracer,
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
    .copy_buffer_to_texture = copy_buffer_to_texture,
    .copy_texture_to_buffer = copy_texture_to_buffer,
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
