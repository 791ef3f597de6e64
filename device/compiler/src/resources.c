/* Bindings and draw uniforms: gathered from every stage, checked, and merged into the reflection. */
#include "job.h"

#include <string.h>

typedef struct declaration {
    const fski_job *job;
    const fski_unit *unit;
    const spvc_reflected_resource *variable;
    const char *name;
    fsk_shader_resource resource;
} declaration;

#define REFUSE(at, ...) fski_job_refuse((at)->job, (at)->unit, (at)->name, __VA_ARGS__)

static const struct {
    spvc_resource_type type;
    const char *plural;
} KINDS[FSK_RESOURCE_KIND_COUNT] = {
    [FSK_RESOURCE_UNIFORM_BUFFER] = {SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, "uniform buffers"},
    [FSK_RESOURCE_SAMPLED_TEXTURE] = {SPVC_RESOURCE_TYPE_SAMPLED_IMAGE, "sampled textures"},
    [FSK_RESOURCE_STORAGE_BUFFER] = {SPVC_RESOURCE_TYPE_STORAGE_BUFFER, "storage buffers"},
    [FSK_RESOURCE_STORAGE_TEXTURE] = {SPVC_RESOURCE_TYPE_STORAGE_IMAGE, "storage textures"},
};

static declaration declare(const fski_job *job, const fski_unit *unit, const spvc_reflected_resource *variable) {
    return (declaration){job, unit, variable, fski_module_name(&unit->module, variable)};
}

static fsk_result refuse_unsupported(const fski_job *job, const fski_unit *unit) {
    static const struct {
        spvc_resource_type type;
        const char *cause;
    } UNSUPPORTED[] = {
        {SPVC_RESOURCE_TYPE_SEPARATE_IMAGE, "is a separate texture or a buffer texture; use a sampler2D or its like"},
        {SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS, "is a separate sampler; use a sampler2D or its like"},
        {SPVC_RESOURCE_TYPE_SUBPASS_INPUT, "is a subpass input; sample a texture instead"},
        {SPVC_RESOURCE_TYPE_ACCELERATION_STRUCTURE, "is an acceleration structure, which GL lacks"},
    };
    for (size_t i = 0; i < FSKI_COUNT(UNSUPPORTED); i++) {
        fski_declarations list = fski_module_list(&unit->module, UNSUPPORTED[i].type);
        if (list.count == 0) continue;
        declaration at = declare(job, unit, list.items);
        return REFUSE(&at, "`%s` %s", at.name, UNSUPPORTED[i].cause);
    }
    const spvc_specialization_constant *constants;
    size_t count = 0;
    spvc_compiler_get_specialization_constants(unit->module.compiler, &constants, &count);
    if (count == 0) return FSK_OK;
    const char *name = spvc_compiler_get_name(unit->module.compiler, constants->id);
    return fski_job_refuse(job, unit, *name ? name : "local_size_x_id",
                           "specialization constants cannot be set; use a define instead");
}

static fsk_format storage_format(SpvImageFormat format) {
    switch (format) {
    case SpvImageFormatRgba8: return FSK_FORMAT_RGBA8;
    case SpvImageFormatRgba8Snorm: return FSK_FORMAT_RGBA8_SNORM;
    case SpvImageFormatRgba8ui: return FSK_FORMAT_RGBA8_UINT;
    case SpvImageFormatRgba8i: return FSK_FORMAT_RGBA8_SINT;
    case SpvImageFormatRgba16ui: return FSK_FORMAT_RGBA16_UINT;
    case SpvImageFormatRgba16i: return FSK_FORMAT_RGBA16_SINT;
    case SpvImageFormatRgba16f: return FSK_FORMAT_RGBA16_FLOAT;
    case SpvImageFormatR32ui: return FSK_FORMAT_R32_UINT;
    case SpvImageFormatR32i: return FSK_FORMAT_R32_SINT;
    case SpvImageFormatR32f: return FSK_FORMAT_R32_FLOAT;
    case SpvImageFormatRgba32ui: return FSK_FORMAT_RGBA32_UINT;
    case SpvImageFormatRgba32i: return FSK_FORMAT_RGBA32_SINT;
    case SpvImageFormatRgba32f: return FSK_FORMAT_RGBA32_FLOAT;
    default: return FSK_FORMAT_NONE;
    }
}

static fsk_result describe_texture(declaration *at) {
    const fski_module *module = &at->unit->module;
    fsk_shader_resource *resource = &at->resource;
    spvc_type type = fski_module_type(module, at->variable->type_id);
    SpvDim shape = spvc_type_get_image_multisampled(type) ? SpvDimMax : spvc_type_get_image_dimension(type);
    bool layered = spvc_type_get_image_arrayed(type);
    if (shape == SpvDim2D) resource->texture_kind = layered ? FSK_TEXTURE_2D_ARRAY : FSK_TEXTURE_2D;
    else if (shape == SpvDim3D) resource->texture_kind = FSK_TEXTURE_3D;
    else if (shape == SpvDimCube && !layered) resource->texture_kind = FSK_TEXTURE_CUBE;
    else return REFUSE(at, "`%s` must be a 2D, 2D array, 3D or cube texture", at->name);
    resource->scalar = fski_scalar_of(fski_module_type(module, spvc_type_get_image_sampled_type(type)));
    resource->comparison = spvc_type_get_image_is_depth(type);
    if (resource->kind == FSK_RESOURCE_SAMPLED_TEXTURE) return FSK_OK;

    resource->format = storage_format(spvc_type_get_image_storage_format(type));
    resource->writable = !spvc_compiler_has_decoration(module->compiler, at->variable->id, SpvDecorationNonWritable);
    if (resource->format != FSK_FORMAT_NONE) return FSK_OK;
    return REFUSE(at,
                  "`%s` needs a format that OpenGL ES 3.1 can store: rgba8, rgba8_snorm, rgba16f, rgba32f, r32f, "
                  "or the i or ui form of rgba8, rgba16, rgba32 or r32",
                  at->name);
}

static fsk_result describe_block(declaration *at) {
    const fski_module *module = &at->unit->module;
    spvc_type_id id = at->variable->base_type_id;
    spvc_type type = fski_module_type(module, id);
    size_t size = 0;
    /* GL wants room for one element of an unsized array. */
    spvc_compiler_get_declared_struct_size_runtime_array(module->compiler, type, 1, &size);
    if (size == 0 || size > FSK_MAX_BUFFER_BYTES) return REFUSE(at, "`%s` is larger than any buffer", at->name);
    at->resource.size = (uint32_t)size;

    if (at->resource.kind == FSK_RESOURCE_STORAGE_BUFFER) {
        for (unsigned i = 0; i < spvc_type_get_num_member_types(type); i++)
            if (!spvc_compiler_has_member_decoration(module->compiler, id, i, SpvDecorationNonWritable))
                at->resource.writable = true;
        return FSK_OK;
    }
    const char *misplaced = fski_module_find_non_std140(module, id);
    if (!misplaced) return FSK_OK;
    return REFUSE(at,
                  "GL needs `%s` in std140 layout, which `%s` breaks; add std140 to its layout(), and use no offset",
                  at->name, misplaced);
}

static fsk_result describe(declaration *at, fsk_resource_kind kind) {
    const fski_module *module = &at->unit->module;
    SpvId id = at->variable->id;
    uint32_t binding = spvc_compiler_get_decoration(module->compiler, id, SpvDecorationBinding);
    at->resource = (fsk_shader_resource){.name = at->name, .kind = kind, .binding = binding};
    if (spvc_compiler_get_decoration(module->compiler, id, SpvDecorationDescriptorSet) != 0)
        return REFUSE(at, "`%s` must be in set 0; leave `set` out", at->name);
    if (binding >= FSK_MAX_BINDINGS)
        return REFUSE(at, "`%s` has binding %u; the highest is %d", at->name, binding, FSK_MAX_BINDINGS - 1);
    if (spvc_type_get_num_array_dimensions(fski_module_type(module, at->variable->type_id)) > 0)
        return REFUSE(at, "`%s` is an array of resources; declare each on its own", at->name);
    bool storage = kind == FSK_RESOURCE_STORAGE_BUFFER || kind == FSK_RESOURCE_STORAGE_TEXTURE;
    if (storage && at->unit->stage != FSK_STAGE_COMPUTE)
        return REFUSE(at, "`%s` is storage, which only a compute program can have", at->name);
    bool block = kind == FSK_RESOURCE_UNIFORM_BUFFER || kind == FSK_RESOURCE_STORAGE_BUFFER;
    return block ? describe_block(at) : describe_texture(at);
}

/* GL links the stages by name, down to the members. */
static fsk_result check_stages_agree(const declaration *earlier, const declaration *at) {
    const fsk_shader_resource *a = &earlier->resource, *b = &at->resource;
    bool same = a->kind == b->kind && a->texture_kind == b->texture_kind && a->scalar == b->scalar &&
                a->comparison == b->comparison &&
                fski_module_same_type(&earlier->unit->module, earlier->variable->base_type_id, &at->unit->module,
                                      at->variable->base_type_id, true);
    return same ? FSK_OK : REFUSE(at, "`%s` differs between the stages; declare it the same in both", at->name);
}

static fsk_result merge(declaration by_binding[FSK_MAX_BINDINGS], const declaration *at) {
    uint32_t binding = at->resource.binding;
    for (uint32_t other = 0; other < FSK_MAX_BINDINGS; other++)
        if (other != binding && by_binding[other].name && strcmp(by_binding[other].name, at->name) == 0)
            return REFUSE(at, "`%s` has both binding %u and binding %u", at->name, other, binding);
    declaration *earlier = &by_binding[binding];
    if (!earlier->name) *earlier = *at;
    else if (strcmp(earlier->name, at->name) == 0) return check_stages_agree(earlier, at);
    else return REFUSE(at, "`%s` and `%s` both have binding %u", earlier->name, at->name, binding);
    return FSK_OK;
}

static fsk_result reflect_draw_uniforms(fski_job *job) {
    declaration earlier = {0};
    for (size_t i = 0; i < job->unit_count; i++) {
        fski_declarations list = fski_module_list(&job->units[i].module, SPVC_RESOURCE_TYPE_PUSH_CONSTANT);
        if (list.count == 0) continue;
        declaration at = declare(job, &job->units[i], list.items);
        FSKI_TRY(describe_block(&at));
        if (at.resource.size > FSK_MAX_DRAW_UNIFORM_BYTES)
            return REFUSE(&at, "`%s` takes %u bytes, and a push_constant block may take %d; use a uniform buffer",
                          at.name, at.resource.size, FSK_MAX_DRAW_UNIFORM_BYTES);
        if (earlier.name) FSKI_TRY(check_stages_agree(&earlier, &at));
        earlier = at;
    }
    job->reflection.draw_uniform_size = earlier.resource.size;
    return FSK_OK;
}

fsk_result fski_resources_reflect(fski_job *job) {
    declaration by_binding[FSK_MAX_BINDINGS] = {0};
    for (const fski_unit *unit = job->units; unit < job->units + job->unit_count; unit++) {
        FSKI_TRY(refuse_unsupported(job, unit));
        for (int kind = 0; kind < FSK_RESOURCE_KIND_COUNT; kind++) {
            fski_declarations list = fski_module_list(&unit->module, KINDS[kind].type);
            for (size_t i = 0; i < list.count; i++) {
                declaration at = declare(job, unit, &list.items[i]);
                FSKI_TRY(describe(&at, (fsk_resource_kind)kind));
                FSKI_TRY(merge(by_binding, &at));
            }
        }
    }
    uint32_t counts[FSK_RESOURCE_KIND_COUNT] = {0};
    for (declaration *at = by_binding; at < by_binding + FSK_MAX_BINDINGS; at++) {
        if (!at->name) continue;
        fsk_resource_kind kind = at->resource.kind;
        at->resource.slot = counts[kind]++;
        if (counts[kind] > FSKI_RESOURCE_LIMITS[kind])
            return REFUSE(at, "`%s` is one too many: a program may have %u %s", at->name, FSKI_RESOURCE_LIMITS[kind],
                          KINDS[kind].plural);
        job->reflection.resources[job->reflection.resource_count++] = at->resource;
    }
    return reflect_draw_uniforms(job);
}
