/* Bindings are lists in host memory. A resource's slot is its unit, or its index among buffers of its kind. */
#include "internal.h"

#include <string.h>

typedef struct binding {
    fsk_resource_kind kind;
    GLuint slot;
    bool writable;
    GLuint buffer, sampler;
    uint32_t offset, size;
    const gl_texture *texture;
    GLint level;
} binding;

/* A layout is the same list with nothing bound. */
struct gl_bindings {
    uint32_t count;
    binding entries[];
};

static gl_bindings *allocate(const gl_device *device, uint32_t count) {
    gl_bindings *bindings = fsk_host_allocate(device->host, 1, sizeof *bindings + count * sizeof(binding));
    if (bindings) bindings->count = count;
    return bindings;
}

fsk_result fski_gl_create_binding_layout(void *self, const fsk_backend_binding_layout *desc, void **created) {
    const gl_device *device = self;
    gl_bindings *layout = allocate(device, desc->resource_count);
    if (!layout) return fski_gl_out_of_host_memory(device->host);
    for (uint32_t i = 0; i < layout->count; i++) {
        const fsk_shader_resource *resource = &desc->resources[i];
        layout->entries[i] = (binding){.kind = resource->kind, .slot = resource->slot, .writable = resource->writable};
    }
    *created = layout;
    return FSK_OK;
}

fsk_result fski_gl_create_bindings(void *self, const fsk_backend_bindings *desc, void **created) {
    const gl_device *device = self;
    const gl_bindings *layout = desc->binding_layout;
    gl_bindings *bindings = allocate(device, layout->count);
    if (!bindings) return fski_gl_out_of_host_memory(device->host);
    for (uint32_t i = 0; i < layout->count; i++) {
        const fsk_backend_binding *given = &desc->entries[i];
        binding *entry = &bindings->entries[i];
        *entry = layout->entries[i];
        entry->offset = given->offset;
        entry->size = given->size;
        if (entry->kind == FSK_RESOURCE_UNIFORM_BUFFER) entry->size += -entry->size % UNIFORM_PADDING;
        entry->texture = given->texture;
        entry->level = given->level;
        if (given->buffer) entry->buffer = ((const gl_buffer *)given->buffer)->name;
        if (entry->kind == FSK_RESOURCE_SAMPLED_TEXTURE)
            entry->sampler = ((const gl_sampler *)given->sampler)->names[entry->texture->levels == 1];
    }
    *created = bindings;
    return FSK_OK;
}

static void bind_sampled(const GladGLContext *gl, const binding *entry, gl_units *units) {
    GLuint unit = entry->slot;
    if (units->samplers[unit] != entry->sampler) gl->BindSampler(unit, units->samplers[unit] = entry->sampler);
    if (units->textures[unit] == entry->texture->name) return;
    if (units->active != unit) gl->ActiveTexture(GL_TEXTURE0 + (units->active = unit));
    gl->BindTexture(entry->texture->target, units->textures[unit] = entry->texture->name);
}

void fski_gl_apply_bindings(const gl_device *device, const gl_bindings *bindings, const unsigned char *offsets,
                            gl_units *units) {
    const GladGLContext *gl = &device->gl;
    for (const binding *entry = bindings->entries; entry < bindings->entries + bindings->count; entry++) {
        uint32_t moved = 0;
        switch (entry->kind) {
        case FSK_RESOURCE_UNIFORM_BUFFER:
            if (offsets) memcpy(&moved, offsets + entry->slot * sizeof moved, sizeof moved);
            gl->BindBufferRange(GL_UNIFORM_BUFFER, entry->slot, entry->buffer,
                                (GLintptr)entry->offset + (GLintptr)moved, (GLsizeiptr)entry->size);
            break;
        case FSK_RESOURCE_SAMPLED_TEXTURE: bind_sampled(gl, entry, units); break;
        case FSK_RESOURCE_STORAGE_BUFFER:
            gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, entry->slot, entry->buffer, (GLintptr)entry->offset,
                                (GLsizeiptr)entry->size);
            break;
        default:
            gl->BindImageTexture(entry->slot, entry->texture->name, entry->level,
                                 entry->texture->target != GL_TEXTURE_2D, 0,
                                 entry->writable ? GL_READ_WRITE : GL_READ_ONLY, entry->texture->format.internal);
        }
    }
}

void fski_gl_fetch_bound_shadows(gl_device *device, const gl_bindings *bindings) {
    for (uint32_t i = 0; i < bindings->count; i++) fski_gl_fetch_shadow(device, bindings->entries[i].texture);
}

void fski_gl_store_bound_shadows(gl_device *device, const gl_bindings *bindings) {
    for (uint32_t i = 0; i < bindings->count; i++)
        if (bindings->entries[i].writable) fski_gl_store_shadow(device, bindings->entries[i].texture);
}
