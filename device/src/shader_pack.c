#include "shader_pack_format.h"

#include <string.h>

enum { SPIRV_MAGIC = 0x07230203, SPIRV_HEADER_BYTES = 20 };

/* The first fault sticks, and every value read stays in range, so callers check once at the end. */
typedef struct reader {
    const uint8_t *at;
    size_t left;
    const char **fault;
} reader;

static bool require(const reader *in, bool condition, const char *fault) {
    if (!condition && !*in->fault) *in->fault = fault;
    return condition;
}

static reader take(reader *in, size_t size) {
    if (!require(in, size <= in->left, "a record is cut short")) size = 0;
    reader part = {in->at, size, in->fault};
    in->at += size;
    in->left -= size;
    return part;
}

static uint32_t read_word(reader *in) {
    reader word = take(in, 4);
    uint32_t value = 0;
    for (size_t i = 0; i < word.left; i++) value |= (uint32_t)word.at[i] << 8 * i;
    return value;
}

static uint32_t read_below(reader *in, size_t limit, const char *fault) {
    uint32_t value = read_word(in);
    return require(in, value < limit, fault) ? value : 0;
}

#define READ_ENUM(in, table, what) (table)[read_below(in, FSKI_COUNT(table), "it has an unknown " what)]

/* The rest of the record, which must hold one zero byte, at its end. */
static const char *read_text(const reader *in) {
    bool whole = in->left > 1 && memchr(in->at, 0, in->left) == in->at + in->left - 1;
    return require(in, whole, "a name or a shader's text is malformed") ? (const char *)in->at : "";
}

static void read_code(reader *in, fsk_shader_pack *pack) {
    int stage = READ_ENUM(in, FSKI_PACK_STAGES, "stage");
    int language = READ_ENUM(in, FSKI_PACK_LANGUAGES, "language");
    require(in, !pack->code[stage][language].bytes, "it holds a stage twice");
    pack->code[stage][language] = (fsk_data){in->at, in->left};
    pack->languages |= 1U << language;
    if (language == FSK_SHADER_SPIRV) {
        bool whole = in->left >= SPIRV_HEADER_BYTES && in->left % 4 == 0;
        require(in, whole && read_word(in) == SPIRV_MAGIC, "its SPIR-V is malformed");
    } else {
        read_text(in);
    }
}

static void read_variable(reader *in, fsk_shader_variable *variables, size_t count) {
    fsk_shader_variable *variable = &variables[read_below(in, count, "a location is out of range")];
    require(in, !variable->name, "it uses a location twice");
    variable->scalar = (fsk_scalar)READ_ENUM(in, FSKI_PACK_SCALARS, "scalar type");
    variable->name = read_text(in);
}

static void read_resource(reader *in, fsk_reflection *reflection) {
    fsk_shader_resource resource = {0};
    resource.binding = read_below(in, FSK_MAX_BINDINGS, "a binding is out of range");
    resource.kind = (fsk_resource_kind)READ_ENUM(in, FSKI_PACK_RESOURCE_KINDS, "kind of resource");
    resource.size = read_below(in, FSK_MAX_BUFFER_BYTES + 1U, "a block is too large");
    resource.texture_kind = (fsk_texture_kind)READ_ENUM(in, FSKI_PACK_TEXTURE_KINDS, "kind of texture");
    resource.scalar = (fsk_scalar)READ_ENUM(in, FSKI_PACK_SCALARS, "scalar type");
    resource.format = (fsk_format)READ_ENUM(in, FSKI_PACK_FORMATS, "format");
    uint32_t flags = read_below(in, 2 * (size_t)FSKI_PACK_WRITABLE, "it has an unknown flag");
    resource.comparison = flags & FSKI_PACK_COMPARISON;
    resource.writable = flags & FSKI_PACK_WRITABLE;
    resource.name = read_text(in);

    bool buffer = resource.kind == FSK_RESOURCE_UNIFORM_BUFFER || resource.kind == FSK_RESOURCE_STORAGE_BUFFER;
    require(in, buffer == (resource.size > 0), "a resource's size does not suit its kind");
    require(in, (resource.kind == FSK_RESOURCE_STORAGE_TEXTURE) == (resource.format != FSK_FORMAT_NONE),
            "a resource's format does not suit its kind");
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const fsk_shader_resource *earlier = &reflection->resources[i];
        require(in, earlier->binding < resource.binding, "its bindings are out of order");
        require(in, strcmp(earlier->name, resource.name) != 0, "two resources share a name");
        resource.slot += earlier->kind == resource.kind;
    }
    require(in, resource.slot < FSKI_RESOURCE_LIMITS[resource.kind], "it has too many resources of one kind");
    /* Bindings rise and are in range, so there is room. */
    if (!*in->fault) reflection->resources[reflection->resource_count++] = resource;
}

static void read_sizes(reader *in, fsk_reflection *reflection) {
    reflection->draw_uniform_size = read_below(in, FSK_MAX_DRAW_UNIFORM_BYTES + 1, "its draw uniforms are too large");
    for (int axis = 0; axis < 3; axis++) reflection->workgroup_size[axis] = read_word(in);
}

static void read_record(reader *in, fsk_shader_pack *pack) {
    uint32_t tag = read_word(in);
    reader record = take(in, read_word(in));
    fsk_reflection *reflection = &pack->reflection;
    switch (tag) {
    case FSKI_PACK_CODE: read_code(&record, pack); break;
    case FSKI_PACK_INPUT: read_variable(&record, reflection->inputs, FSK_MAX_VERTEX_ATTRIBUTES); break;
    case FSKI_PACK_OUTPUT: read_variable(&record, reflection->outputs, FSK_MAX_COLOR_ATTACHMENTS); break;
    case FSKI_PACK_RESOURCE: read_resource(&record, reflection); break;
    case FSKI_PACK_SIZES: read_sizes(&record, reflection); break;
    default: break; /* A later release's addition, which this one can do without. */
    }
}

static void check_program(const reader *in, const fsk_shader_pack *pack) {
    const fsk_reflection *reflection = &pack->reflection;
    bool compute = false, whole = pack->languages != 0;
    for (int language = 0; language < FSK_SHADER_LANGUAGE_COUNT; language++)
        if (pack->code[FSK_STAGE_COMPUTE][language].bytes) compute = true;
    for (int stage = 0; stage < FSK_STAGE_COUNT; stage++)
        for (int language = 0; language < FSK_SHADER_LANGUAGE_COUNT; language++) {
            bool wanted = (stage == FSK_STAGE_COMPUTE) == compute && pack->languages >> language & 1;
            if ((pack->code[stage][language].bytes != NULL) != wanted) whole = false;
        }
    require(in, whole, "it is neither a whole drawing program nor a whole compute program");
    for (int axis = 0; axis < 3; axis++)
        require(in, (reflection->workgroup_size[axis] > 0) == compute, "its workgroup size does not suit its stages");
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        fsk_resource_kind kind = reflection->resources[i].kind;
        require(in, compute || kind == FSK_RESOURCE_UNIFORM_BUFFER || kind == FSK_RESOURCE_SAMPLED_TEXTURE,
                "it has storage outside a compute program");
    }
}

fsk_result fsk_shader_pack_parse(const fsk_host *host, fsk_data bytes, fsk_shader_pack *pack) {
    if (!pack) return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_shader_pack_parse: `pack` is NULL");
    *pack = (fsk_shader_pack){0};
    const char *fault = NULL;
    reader in = {bytes.bytes, bytes.size, &fault};
    if (!in.at || in.left < FSKI_PACK_HEADER_BYTES || read_word(&in) != FSKI_PACK_MAGIC)
        return fsk_host_fail(host, FSK_ERROR_BAD_DATA, "this is not a shader pack; make one with frisket-shaderc");
    uint32_t version = read_word(&in), size = read_word(&in), checksum = read_word(&in);
    if (version != FSKI_PACK_VERSION)
        return fsk_host_fail(host, FSK_ERROR_BAD_DATA,
                             "the shader pack has version %u, and this release reads up to %d; compile it again",
                             version, FSKI_PACK_VERSION);
    if (size != bytes.size)
        return fsk_host_fail(host, FSK_ERROR_BAD_DATA, "the shader pack %s: it should have %u bytes, not %zu",
                             size > bytes.size ? "is cut short" : "is too long", size, bytes.size);

    require(&in, checksum == fski_pack_checksum(bytes.bytes, bytes.size), "its checksum is wrong");
    while (in.left > 0 && !fault) read_record(&in, pack);
    check_program(&in, pack);
    if (!fault) return FSK_OK;
    *pack = (fsk_shader_pack){0};
    return fsk_host_fail(host, FSK_ERROR_BAD_DATA, "the shader pack is damaged: %s", fault);
}
