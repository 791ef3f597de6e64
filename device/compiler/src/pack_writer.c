#include "job.h"

#include <string.h>

static uint32_t find_code(const int *table, size_t count, int value) {
    uint32_t code = 0;
    while (code < count && table[code] != value) code++;
    return code;
}

#define CODE_OF(table, value) find_code(table, FSKI_COUNT(table), (int)(value))

static void insert_word(fski_text *pack, size_t offset, size_t removed, size_t word) {
    const uint8_t bytes[] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16), (uint8_t)(word >> 24)};
    fski_text_splice(pack, offset, removed, bytes, sizeof bytes);
}

static void add_word(fski_text *pack, size_t word) { insert_word(pack, pack->size, 0, word); }

static void add_record(fski_text *pack, uint32_t tag, fsk_data words, fsk_data tail) {
    add_word(pack, tag);
    add_word(pack, words.size + tail.size);
    for (size_t i = 0; i < words.size / sizeof(uint32_t); i++) add_word(pack, ((const uint32_t *)words.bytes)[i]);
    fski_text_append(pack, tail.bytes, tail.size);
}

static fsk_data with_zero(const char *text) { return (fsk_data){text, strlen(text) + 1}; }

static void add_variables(fski_text *pack, uint32_t tag, const fsk_shader_variable *variables, uint32_t count) {
    for (uint32_t location = 0; location < count; location++) {
        if (!variables[location].name) continue;
        const uint32_t words[] = {location, CODE_OF(FSKI_PACK_SCALARS, variables[location].scalar)};
        add_record(pack, tag, FSK_DATA(words), with_zero(variables[location].name));
    }
}

static void add_resource(fski_text *pack, const fsk_shader_resource *resource) {
    const uint32_t words[] = {
        resource->binding,
        CODE_OF(FSKI_PACK_RESOURCE_KINDS, resource->kind),
        resource->size,
        CODE_OF(FSKI_PACK_TEXTURE_KINDS, resource->texture_kind),
        CODE_OF(FSKI_PACK_SCALARS, resource->scalar),
        CODE_OF(FSKI_PACK_FORMATS, resource->format),
        (resource->comparison ? FSKI_PACK_COMPARISON : 0U) | (resource->writable ? FSKI_PACK_WRITABLE : 0U),
    };
    add_record(pack, FSKI_PACK_RESOURCE, FSK_DATA(words), with_zero(resource->name));
}

static void add_code(fski_text *pack, const fski_unit *unit, uint32_t languages) {
    for (int language = 0; language < FSK_SHADER_LANGUAGE_COUNT; language++) {
        if (languages && !(languages >> language & 1)) continue;
        const fski_text *code = &unit->code[language];
        const uint32_t words[] = {CODE_OF(FSKI_PACK_STAGES, unit->stage), CODE_OF(FSKI_PACK_LANGUAGES, language)};
        fsk_data tail = language == FSK_SHADER_SPIRV ? (fsk_data){code->bytes, code->size} : with_zero(code->bytes);
        add_record(pack, FSKI_PACK_CODE, FSK_DATA(words), tail);
    }
}

void fski_pack_write(const fski_job *job, fski_text *pack) {
    const fsk_reflection *reflection = &job->reflection;
    add_word(pack, FSKI_PACK_MAGIC);
    add_word(pack, FSKI_PACK_VERSION);
    size_t size_at = pack->size, checksum_at = size_at + sizeof(uint32_t);
    add_word(pack, 0);
    add_word(pack, 0);

    const uint32_t *workgroup = reflection->workgroup_size;
    const uint32_t sizes[] = {reflection->draw_uniform_size, workgroup[0], workgroup[1], workgroup[2]};
    add_record(pack, FSKI_PACK_SIZES, FSK_DATA(sizes), (fsk_data){"", 0});
    add_variables(pack, FSKI_PACK_INPUT, reflection->inputs, FSK_MAX_VERTEX_ATTRIBUTES);
    add_variables(pack, FSKI_PACK_OUTPUT, reflection->outputs, FSK_MAX_COLOR_ATTACHMENTS);
    for (uint32_t i = 0; i < reflection->resource_count; i++) add_resource(pack, &reflection->resources[i]);
    for (size_t i = 0; i < job->unit_count; i++) add_code(pack, &job->units[i], job->desc->languages);

    insert_word(pack, size_at, sizeof(uint32_t), pack->size);
    insert_word(pack, checksum_at, sizeof(uint32_t), fski_pack_checksum((const uint8_t *)pack->bytes, pack->size));
}
