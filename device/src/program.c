#include "names.h"
#include "shader_pack_format.h"
#include "state.h"

static fsk_result check_workgroup(fsk_device *device, const uint32_t size[3]) {
    if (!fski_features(device)->compute) return fski_fail_feature(device, "compute");
    const fsk_limits *limits = fski_limits(device);
    const uint32_t *most = limits->workgroup_size;
    if (size[0] <= most[0] && size[1] <= most[1] && size[2] <= most[2] &&
        (uint64_t)size[0] * size[1] * size[2] <= limits->workgroup_invocations)
        return FSK_OK;
    return FSKI_FAIL(device, FSK_ERROR_LIMIT,
                     "its workgroup is %ux%ux%u, and this device's limits are %ux%ux%u, and %u in all", size[0],
                     size[1], size[2], most[0], most[1], most[2], limits->workgroup_invocations);
}

static fsk_result check_languages(fsk_device *device, uint32_t held) {
    for (int language = 0; language < FSK_SHADER_LANGUAGE_COUNT; language++)
        if (!((held | device->traits.unread_languages) >> language & 1))
            return FSKI_FAIL(device, FSK_ERROR_UNSUPPORTED,
                             "the pack was made without %s, which the %s backend needs; add that to its languages",
                             FSKI_LANGUAGE_NAMES[language], device->traits.info.backend);
    return FSK_OK;
}

static fsk_result read_pack(fsk_device *device, fsk_data bytes, fsk_shader_pack *pack) {
    if (!bytes.bytes) return fski_fail_null(device, "the pack's bytes");
    /* The backend's host turns the parser's message into the cause of this call's. */
    FSKI_TRY(fski_backend_result(device, fsk_shader_pack_parse(&device->backend_host, bytes, pack)));
    FSKI_TRY(check_languages(device, pack->languages));

    const fsk_reflection *reflection = &pack->reflection;
    if (fski_is_compute(reflection)) FSKI_TRY(check_workgroup(device, reflection->workgroup_size));
    for (const fsk_shader_resource *r = reflection->resources; r < reflection->resources + reflection->resource_count;
         r++) {
        if (r->kind == FSK_RESOURCE_STORAGE_TEXTURE)
            FSKI_TRY(fski_check_format(device, r->format, FSK_FORMAT_CAN_STORE));
        if (r->kind == FSK_RESOURCE_UNIFORM_BUFFER && r->size > fski_limits(device)->uniform_range)
            return FSKI_FAIL(device, FSK_ERROR_LIMIT, "block \"%s\" has %u bytes, and this device's limit is %u",
                             r->name, r->size, fski_limits(device)->uniform_range);
    }
    return FSK_OK;
}

static fski_program_code *copy_reflection(const fsk_host *host, const fsk_reflection *reflection,
                                          const fski_binding_layout *layout) {
    size_t size = sizeof(fski_program_code);
    for (size_t i = 0; i < FSK_MAX_VERTEX_ATTRIBUTES; i++) size += fski_name_size(reflection->inputs[i].name);
    for (size_t i = 0; i < FSK_MAX_COLOR_ATTACHMENTS; i++) size += fski_name_size(reflection->outputs[i].name);
    fski_program_code *code = fsk_host_allocate(host, 1, size);
    if (!code) return NULL;

    fsk_reflection *kept = &code->reflection;
    char *names = code->names;
    *kept = *reflection;
    for (size_t i = 0; i < FSK_MAX_VERTEX_ATTRIBUTES; i++) fski_keep_name(&kept->inputs[i].name, &names);
    for (size_t i = 0; i < FSK_MAX_COLOR_ATTACHMENTS; i++) fski_keep_name(&kept->outputs[i].name, &names);
    for (size_t i = 0; i < layout->resource_count; i++) kept->resources[i] = layout->resources[i];
    return code;
}

/* Whether it fails or not, `*code` is the caller's to free. */
static fsk_result build_code(fsk_device *device, const fski_program *program, const fsk_shader_pack *pack,
                             fski_program_code **code) {
    *code = copy_reflection(&device->host, &pack->reflection, program->layout);
    if (!*code) return fski_fail_memory(device);
    fsk_backend_program request = {program->object.label, pack, program->layout->native};
    return FSKI_CREATE(device, create_program, &request, &(*code)->native);
}

static void free_code(fsk_device *device, fski_program_code *code) {
    if (code) fski_release_native(device, FSK_OBJECT_PROGRAM, code->native);
    fsk_host_free(&device->host, code);
}

fsk_result fsk_program_create(fsk_device *device, const fsk_program_desc *desc, fsk_program *program) {
    FSKI_ENTER_CREATE(device, FSKI_WORKING, FSKI_KIND_PROGRAM, desc, program);
    fsk_shader_pack pack;
    FSKI_TRY(read_pack(device, desc->pack, &pack));
    fski_program *made = fski_object_new(device, FSKI_KIND_PROGRAM, sizeof *made);
    if (!made) return FSK_ERROR_OUT_OF_MEMORY;
    fsk_result result = fski_binding_layout_acquire(device, &pack.reflection, &made->layout);
    if (result >= 0) result = build_code(device, made, &pack, &made->code);
    return fski_object_finish(device, &made->object, result, &program->id);
}

void fski_program_release(fsk_device *device, fski_object *object) {
    fski_program *program = (fski_program *)object;
    fski_variants_free(device, program);
    free_code(device, program->code);
    fski_binding_layout_release(device, program->layout);
}

fsk_result fsk_program_destroy(fsk_device *device, fsk_program program) {
    return fski_destroy_handle(device, __func__, FSKI_KIND_PROGRAM, program.id);
}

/* Pipelines, bindings and bundles were checked against the old code, so the new may ask for nothing more. */
static fsk_result check_replacement(fsk_device *device, const fski_program *program, const fsk_reflection *next) {
    const fsk_reflection *old = &program->code->reflection;
    if (!fski_binding_layout_suits(program->layout, next))
        return FSKI_INVALID(device, "the new code declares other resources or stages; create a new program for it");
    for (size_t i = 0; i < FSK_MAX_VERTEX_ATTRIBUTES; i++)
        if (next->inputs[i].name && (!old->inputs[i].name || old->inputs[i].scalar != next->inputs[i].scalar))
            return FSKI_INVALID(device, "vertex input \"%s\" is new, or of a new type; create a new program for it",
                                next->inputs[i].name);
    if (next->draw_uniform_size > old->draw_uniform_size)
        return FSKI_INVALID(device, "the push_constant block grew from %u to %u bytes; create a new program for it",
                            old->draw_uniform_size, next->draw_uniform_size);
    return FSK_OK;
}

fsk_result fsk_program_replace(fsk_device *device, fsk_program program, fsk_data pack) {
    FSKI_ENTER(device, FSKI_IDLE);
    fski_program *found = fski_find(device, FSKI_KIND_PROGRAM, program.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    fsk_shader_pack parsed;
    FSKI_TRY(read_pack(device, pack, &parsed));
    FSKI_TRY(check_replacement(device, found, &parsed.reflection));

    fski_program_code *code;
    fsk_result result = build_code(device, found, &parsed, &code);
    if (result >= 0) result = fski_variants_rebuild(device, found, code);
    free_code(device, result < 0 ? code : found->code);
    if (result >= 0) found->code = code;
    return result;
}

fsk_result fsk_program_reflect(fsk_device *device, fsk_program program, const fsk_reflection **reflection) {
    if (reflection) *reflection = NULL;
    FSKI_ENTER(device, FSKI_ALWAYS);
    const fski_program *found = fski_find(device, FSKI_KIND_PROGRAM, program.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    if (!reflection) return fski_fail_null(device, "reflection");
    *reflection = &found->code->reflection;
    return FSK_OK;
}
