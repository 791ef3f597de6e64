/* Bindings: matching the caller's entries to the shader's resources, by name. */
#include "state.h"

#include <string.h>

/* One resource, what the caller gave for it, and what the backend will be given. */
typedef struct match {
    const fsk_shader_resource *resource;
    const fsk_binding *given;
    fski_object *target, *sampler; /* The buffer or texture, and the caller's sampler if there is one. */
    fsk_backend_binding *entry;
} match;

static fsk_result match_names(fsk_device *device, const fsk_bindings_desc *desc, const fski_program *program,
                              match *matches) {
    const fski_binding_layout *layout = program->layout;
    for (const fsk_binding *given = desc->entries; given < desc->entries + FSK_MAX_BINDINGS && given->name; given++) {
        size_t i = 0;
        while (i < layout->resource_count && strcmp(layout->resources[i].name, given->name) != 0) i++;
        if (i == layout->resource_count)
            return FSKI_INVALID(device,
                                "program \"%s\" has no resource \"%s\"; use a block's type name, or a texture's "
                                "variable name",
                                program->object.label, given->name);
        if (matches[i].given) return FSKI_INVALID(device, "\"%s\" has two entries; give one", given->name);
        matches[i].given = given;
    }
    return FSK_OK;
}

static fsk_result bind_buffer(fsk_device *device, match *m) {
    const fsk_binding *given = m->given;
    const char *name = given->name;
    if (given->texture.id || given->sampler.id || given->level)
        return FSKI_INVALID(device, "\"%s\" is a buffer in the shader; give it no texture, sampler or level", name);
    fski_buffer *buffer = fski_find(device, FSKI_KIND_BUFFER, given->buffer.id);
    if (!buffer) return FSK_ERROR_INVALID_HANDLE;

    const fsk_limits *limits = fski_limits(device);
    bool uniform = m->resource->kind == FSK_RESOURCE_UNIFORM_BUFFER;
    FSKI_TRY(fski_buffer_check_use(device, buffer, uniform ? FSK_BUFFER_UNIFORM : FSK_BUFFER_STORAGE, given->offset,
                                   uniform ? limits->uniform_alignment : limits->storage_alignment));
    size_t size = given->size ? given->size : uniform ? m->resource->size : buffer->size - given->offset;
    FSKI_TRY(fski_buffer_check_range(device, buffer, given->offset, size));
    if (size < m->resource->size)
        return FSKI_INVALID(device, "\"%s\" needs %u bytes, and is given %zu", name, m->resource->size, size);
    uint32_t most = uniform ? limits->uniform_range : limits->storage_range;
    if (size > most)
        return FSKI_FAIL(device, FSK_ERROR_LIMIT, "\"%s\" is given %zu bytes, and this device's limit is %u", name,
                         size, most);

    m->target = &buffer->object;
    *m->entry = (fsk_backend_binding){buffer->object.native, (uint32_t)given->offset, (uint32_t)size};
    return FSK_OK;
}

static fsk_result bind_sampler(fsk_device *device, match *m, const fski_texture *texture) {
    const char *name = m->given->name;
    const fsk_format_info *format = fsk_format_describe(texture->desc.format);
    bool can_filter = device->traits.info.formats[texture->desc.format] & FSK_FORMAT_CAN_FILTER;
    fski_sampler *sampler = NULL;
    if (m->given->sampler.id) {
        sampler = fski_find(device, FSKI_KIND_SAMPLER, m->given->sampler.id);
        if (!sampler) return FSK_ERROR_INVALID_HANDLE;
    }
    bool comparison = sampler && sampler->comparison;
    if (comparison != m->resource->comparison)
        return FSKI_INVALID(device, "\"%s\" is %s shadow sampler in the shader; give it a sampler %s `comparison`",
                            name, comparison ? "no" : "a", comparison ? "without" : "with");
    if (comparison && !format->depth)
        return FSKI_INVALID(device, "\"%s\" is a shadow sampler; give it a depth texture, not %s", name, format->name);
    if (!sampler)
        return fski_default_sampler(device, can_filter ? FSK_FILTER_LINEAR : FSK_FILTER_NEAREST, &m->entry->sampler);

    /* Comparisons can always be filtered, even where the depths themselves cannot. */
    if (sampler->filters && !can_filter && !comparison)
        return FSKI_FAIL(device, FSK_ERROR_UNSUPPORTED,
                         "\"%s\" has format %s, which this device cannot filter; make all three of the sampler's "
                         "filters nearest, or give no sampler",
                         name, format->name);
    m->sampler = &sampler->object;
    m->entry->sampler = sampler->object.native;
    return FSK_OK;
}

static fsk_result check_storage_texture(fsk_device *device, const match *m, const fski_texture *texture) {
    const fsk_binding *given = m->given;
    if (given->sampler.id) return FSKI_INVALID(device, "\"%s\" is a storage texture; give it no sampler", given->name);
    if (texture->desc.format != m->resource->format)
        return FSKI_INVALID(device, "\"%s\" has format %s in the shader, and texture \"%s\" has %s", given->name,
                            fsk_format_describe(m->resource->format)->name, texture->object.label,
                            fsk_format_describe(texture->desc.format)->name);
    if (given->level < 0 || given->level >= texture->desc.levels)
        return FSKI_INVALID(device, "\"%s\" is given level %d of texture \"%s\", which has %d", given->name,
                            given->level, texture->object.label, texture->desc.levels);
    return FSK_OK;
}

static fsk_result bind_texture(fsk_device *device, match *m) {
    static const char *const kinds[FSK_TEXTURE_KIND_COUNT] = {"2D", "a 2D array", "3D", "a cube"};
    const fsk_binding *given = m->given;
    const char *name = given->name;
    if (given->buffer.id || given->offset || given->size)
        return FSKI_INVALID(device, "\"%s\" is a texture in the shader; give it no buffer, offset or size", name);
    fski_texture *texture = fski_find(device, FSKI_KIND_TEXTURE, given->texture.id);
    if (!texture) return FSK_ERROR_INVALID_HANDLE;

    bool sampled = m->resource->kind == FSK_RESOURCE_SAMPLED_TEXTURE;
    FSKI_TRY(fski_texture_check_usage(device, texture, sampled ? FSK_TEXTURE_SAMPLED : FSK_TEXTURE_STORAGE));
    if (texture->desc.kind != m->resource->texture_kind)
        return FSKI_INVALID(device, "\"%s\" is %s in the shader, and texture \"%s\" is %s", name,
                            kinds[m->resource->texture_kind], texture->object.label, kinds[texture->desc.kind]);
    const fsk_format_info *format = fsk_format_describe(texture->desc.format);
    if (fski_scalar_for(format->type) != m->resource->scalar)
        return FSKI_INVALID(device, "the shader reads \"%s\" as %s, and texture \"%s\", in format %s, gives %s", name,
                            fski_scalar_name(m->resource->scalar), texture->object.label, format->name,
                            fski_scalar_name(fski_scalar_for(format->type)));

    m->target = &texture->object;
    *m->entry = (fsk_backend_binding){.texture = texture->object.native, .level = given->level};
    if (!sampled) return check_storage_texture(device, m, texture);
    if (given->level)
        return FSKI_INVALID(device, "\"%s\" is sampled, so it has no level; use a sampler's min_lod and max_lod", name);
    return bind_sampler(device, m, texture);
}

static fsk_result bind(fsk_device *device, match *m) {
    const char *name = m->resource->name;
    if (!m->given) return FSKI_INVALID(device, "the program needs \"%s\"; add an entry of that name", name);
    bool buffer = m->resource->kind == FSK_RESOURCE_UNIFORM_BUFFER || m->resource->kind == FSK_RESOURCE_STORAGE_BUFFER;
    if (!m->given->buffer.id && !m->given->texture.id)
        return FSKI_FAIL(device, FSK_ERROR_INVALID_HANDLE, "\"%s\" needs a %s, and its handle is zero", name,
                         buffer ? "buffer" : "texture");
    return buffer ? bind_buffer(device, m) : bind_texture(device, m);
}

/* Nothing orders the reads and writes of one dispatch; and in Vulkan a texture has one layout at a time. */
static bool conflict(const match *a, const match *b) {
    if (a->target != b->target) return false;
    bool a_image = a->resource->kind == FSK_RESOURCE_STORAGE_TEXTURE;
    bool b_image = b->resource->kind == FSK_RESOURCE_STORAGE_TEXTURE;
    if (a_image != b_image) return true;
    return (a->resource->writable || b->resource->writable) && a->entry->level == b->entry->level;
}

static void keep_parts(fski_bindings *bindings, const match *matches, size_t count) {
    for (const match *m = matches; m < matches + count; m++) {
        bindings->parts[bindings->part_count++] = (fski_bindings_part){m->target->id, m->resource->writable};
        if (m->sampler) bindings->parts[bindings->part_count++] = (fski_bindings_part){m->sampler->id};
        if (m->resource->kind == FSK_RESOURCE_UNIFORM_BUFFER)
            bindings->max_offsets[bindings->uniform_buffer_count++] =
                ((const fski_buffer *)m->target)->size - m->entry->offset - m->entry->size;
    }
}

fsk_result fsk_bindings_create(fsk_device *device, const fsk_bindings_desc *desc, fsk_bindings *bindings) {
    FSKI_ENTER_CREATE(device, FSKI_WORKING, FSKI_KIND_BINDINGS, desc, bindings);
    const fski_program *program = fski_find(device, FSKI_KIND_PROGRAM, desc->program.id);
    if (!program) return FSK_ERROR_INVALID_HANDLE;
    fski_binding_layout *layout = program->layout;
    size_t count = layout->resource_count;

    match matches[FSK_MAX_BINDINGS] = {0};
    fsk_backend_binding entries[FSK_MAX_BINDINGS];
    FSKI_TRY(match_names(device, desc, program, matches));
    for (size_t i = 0; i < count; i++) {
        matches[i].resource = &layout->resources[i];
        matches[i].entry = &entries[i];
        FSKI_TRY(bind(device, &matches[i]));
        for (size_t j = 0; j < i; j++)
            if (conflict(&matches[i], &matches[j]))
                return FSKI_INVALID(device,
                                    "\"%s\" and \"%s\" are both \"%s\", which as storage cannot have a second "
                                    "use in one dispatch; bind a copy",
                                    layout->resources[j].name, layout->resources[i].name, matches[i].target->label);
    }

    fski_bindings *made = fski_object_new(device, FSKI_KIND_BINDINGS, sizeof *made + 2 * count * sizeof *made->parts);
    if (!made) return FSK_ERROR_OUT_OF_MEMORY;
    made->layout = layout;
    layout->references++;
    keep_parts(made, matches, count);
    fsk_backend_bindings request = {made->object.label, layout->native, entries};
    fsk_result result = FSKI_CREATE(device, create_bindings, &request, &made->object.native);
    return fski_object_finish(device, &made->object, result, &bindings->id);
}

bool fski_bindings_write(const fski_bindings *bindings, const fski_object *resource) {
    for (size_t i = 0; i < bindings->part_count; i++)
        if (bindings->parts[i].written && bindings->parts[i].id == resource->id) return true;
    return false;
}

void fski_bindings_release(fsk_device *device, fski_object *object) {
    fski_binding_layout_release(device, ((fski_bindings *)object)->layout);
}

fsk_result fsk_bindings_destroy(fsk_device *device, fsk_bindings bindings) {
    return fski_destroy_handle(device, __func__, FSKI_KIND_BINDINGS, bindings.id);
}
