/* Types nest, so the functions over them recurse, no deeper than the source's own structs. */
#include "job.h"

#include <string.h>

enum { VECTOR_BYTES = 16, SCALAR_BYTES = 4, MANY_LOCATIONS = 1 << 15 };

fsk_result fski_module_open(const fski_job *job, const fski_text *spirv, fski_module *module) {
    spvc_parsed_ir parsed;
    if (spvc_context_parse_spirv(job->cross, (const void *)spirv->bytes, spirv->size / sizeof(SpvId), &parsed) ||
        spvc_context_create_compiler(job->cross, SPVC_BACKEND_GLSL, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                     &module->compiler) ||
        spvc_compiler_create_shader_resources(module->compiler, &module->resources))
        return fsk_host_fail(job->host, FSK_ERROR_BAD_DATA, "%s: error: %s", job->units[job->unit_count - 1].path,
                             spvc_context_get_last_error_string(job->cross));
    return FSK_OK;
}

fski_declarations fski_module_list(const fski_module *module, spvc_resource_type type) {
    fski_declarations list = {0};
    spvc_resources_get_resource_list_for_type(module->resources, type, &list.items, &list.count);
    return list;
}

spvc_type fski_module_type(const fski_module *module, spvc_type_id id) {
    return spvc_compiler_get_type_handle(module->compiler, id);
}

const char *fski_module_name(const fski_module *module, const spvc_reflected_resource *declaration) {
    bool block = spvc_compiler_has_decoration(module->compiler, declaration->base_type_id, SpvDecorationBlock);
    return spvc_compiler_get_name(module->compiler, block ? declaration->base_type_id : declaration->id);
}

uint32_t fski_module_location(const fski_module *module, const spvc_reflected_resource *declaration) {
    if (spvc_compiler_has_decoration(module->compiler, declaration->id, SpvDecorationLocation))
        return spvc_compiler_get_decoration(module->compiler, declaration->id, SpvDecorationLocation);
    return spvc_compiler_get_member_decoration(module->compiler, declaration->base_type_id, 0, SpvDecorationLocation);
}

fsk_scalar fski_scalar_of(spvc_type type) {
    switch (spvc_type_get_basetype(type)) {
    case SPVC_BASETYPE_UINT32: return FSK_SCALAR_UINT;
    case SPVC_BASETYPE_INT32: return FSK_SCALAR_INT;
    default: return FSK_SCALAR_FLOAT;
    }
}

/* Stops growing at `most`, which is past every limit that it is compared with. */
static uint64_t times_elements(spvc_type type, uint64_t each, uint64_t most) {
    for (unsigned i = 0; i < spvc_type_get_num_array_dimensions(type) && each < most; i++)
        each *= spvc_type_get_array_dimension(type, i);
    return each < most ? each : most;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
uint32_t fski_module_count_locations(const fski_module *module, spvc_type_id id) {
    spvc_type type = fski_module_type(module, id);
    unsigned members = spvc_type_get_num_member_types(type);
    uint64_t count = members ? 0 : spvc_type_get_columns(type);
    for (unsigned i = 0; i < members; i++)
        count += fski_module_count_locations(module, spvc_type_get_member_type(type, i));
    return (uint32_t)times_elements(type, count, MANY_LOCATIONS);
}

static bool same_shape(spvc_type a, spvc_type b) {
    bool same = spvc_type_get_basetype(a) == spvc_type_get_basetype(b) &&
                spvc_type_get_vector_size(a) == spvc_type_get_vector_size(b) &&
                spvc_type_get_columns(a) == spvc_type_get_columns(b) &&
                spvc_type_get_num_member_types(a) == spvc_type_get_num_member_types(b) &&
                spvc_type_get_num_array_dimensions(a) == spvc_type_get_num_array_dimensions(b);
    for (unsigned i = 0; same && i < spvc_type_get_num_array_dimensions(a); i++)
        same = spvc_type_get_array_dimension(a, i) == spvc_type_get_array_dimension(b, i);
    return same;
}

static const char *struct_name(const fski_module *module, spvc_type_id id) {
    return spvc_compiler_get_name(module->compiler, spvc_type_get_base_type_id(fski_module_type(module, id)));
}

/* NOLINTNEXTLINE(misc-no-recursion) */
bool fski_module_same_type(const fski_module *a, spvc_type_id a_id, const fski_module *b, spvc_type_id b_id,
                           bool names) {
    static const SpvDecoration DECORATIONS[] = {SpvDecorationOffset, SpvDecorationRowMajor, SpvDecorationFlat,
                                                SpvDecorationCentroid};
    spvc_type a_type = fski_module_type(a, a_id), b_type = fski_module_type(b, b_id);
    a_id = spvc_type_get_base_type_id(a_type);
    b_id = spvc_type_get_base_type_id(b_type);
    bool same = same_shape(a_type, b_type);
    for (unsigned i = 0; same && i < spvc_type_get_num_member_types(a_type); i++) {
        spvc_type_id a_member = spvc_type_get_member_type(a_type, i), b_member = spvc_type_get_member_type(b_type, i);
        same = fski_module_same_type(a, a_member, b, b_member, names);
        for (size_t d = 0; same && d < FSKI_COUNT(DECORATIONS); d++)
            same = spvc_compiler_get_member_decoration(a->compiler, a_id, i, DECORATIONS[d]) ==
                   spvc_compiler_get_member_decoration(b->compiler, b_id, i, DECORATIONS[d]);
        if (same && names)
            same = strcmp(struct_name(a, a_member), struct_name(b, b_member)) == 0 &&
                   strcmp(spvc_compiler_get_member_name(a->compiler, a_id, i),
                          spvc_compiler_get_member_name(b->compiler, b_id, i)) == 0;
    }
    return same;
}

static uint64_t round_up(uint64_t size, uint64_t step) { return (size + step - 1) / step * step; }

/* Lays a struct out by std140's rules, and notes the first member that the shader has laid out otherwise. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static uint64_t lay_out_std140(const fski_module *module, spvc_type parent, const char **misplaced) {
    spvc_type_id parent_id = spvc_type_get_base_type_id(parent);
    uint64_t end = 0;
    for (unsigned i = 0; i < spvc_type_get_num_member_types(parent); i++) {
        spvc_type type = fski_module_type(module, spvc_type_get_member_type(parent, i));
        unsigned rows = spvc_type_get_vector_size(type), columns = spvc_type_get_columns(type), stride = 0;
        uint64_t size = rows * SCALAR_BYTES, alignment = rows == 3 ? VECTOR_BYTES : size;
        bool fits = true;
        if (spvc_type_get_num_member_types(type) > 0) {
            size = lay_out_std140(module, type, misplaced);
            alignment = VECTOR_BYTES;
        } else if (columns > 1) {
            bool row_major = spvc_compiler_has_member_decoration(module->compiler, parent_id, i, SpvDecorationRowMajor);
            size = (row_major ? rows : columns) * VECTOR_BYTES;
            alignment = VECTOR_BYTES;
            spvc_compiler_type_struct_member_matrix_stride(module->compiler, parent, i, &stride);
            fits = stride == VECTOR_BYTES;
        }
        if (spvc_type_get_num_array_dimensions(type) > 0) {
            size = times_elements(type, round_up(size, VECTOR_BYTES), UINT32_MAX);
            alignment = VECTOR_BYTES;
            size_t declared = 0;
            spvc_compiler_get_declared_struct_member_size(module->compiler, parent, i, &declared);
            fits = fits && declared == size;
        }
        end = round_up(end, alignment);
        fits = fits && end == spvc_compiler_get_member_decoration(module->compiler, parent_id, i, SpvDecorationOffset);
        if (!fits && !*misplaced) *misplaced = spvc_compiler_get_member_name(module->compiler, parent_id, i);
        end += size;
    }
    return round_up(end, VECTOR_BYTES);
}

const char *fski_module_find_non_std140(const fski_module *module, spvc_type_id block) {
    const char *misplaced = NULL;
    lay_out_std140(module, fski_module_type(module, block), &misplaced);
    return misplaced;
}
