/* The packs here are built from literal numbers, which pins version 1 of the format for every later release. */
#include "checked_host.h"

#include <frisket/shader_pack.h>

typedef struct stored {
    uint8_t bytes[2048];
    size_t size;
} stored;

static void put_word(uint8_t *at, size_t word) {
    for (int i = 0; i < 4; i++) at[i] = (uint8_t)(word >> 8 * i);
}

static void add_record(stored *pack, const char *tag, fsk_data words, const char *text) {
    size_t text_size = text ? strlen(text) + 1 : 0;
    uint8_t *at = pack->bytes + pack->size;
    memcpy(at, tag, 4);
    put_word(at + 4, words.size + text_size);
    for (size_t i = 0; i < words.size / 4; i++) put_word(at + 8 + 4 * i, ((const uint32_t *)words.bytes)[i]);
    if (text) memcpy(at + 8 + words.size, text, text_size);
    pack->size += 8 + words.size + text_size;
}

#define RECORD(pack, tag, text, ...) add_record(pack, tag, FSK_DATA(((const uint32_t[]){__VA_ARGS__})), text)

static stored with_stages(uint32_t first, uint32_t last) {
    stored pack = {"FSKP\1", 16};
    for (uint32_t stage = first; stage <= last; stage++) {
        RECORD(&pack, "CODE", NULL, stage, 0, 0x07230203, 0, 0, 0, 0);
        RECORD(&pack, "CODE", "desktop", stage, 1);
        RECORD(&pack, "CODE", "es", stage, 2);
    }
    return pack;
}

static stored drawing_pack(void) {
    stored pack = with_stages(0, 1);
    RECORD(&pack, "SIZE", NULL, 64, 0, 0, 0);
    RECORD(&pack, "INPT", "id", 15, 1);
    RECORD(&pack, "OUTP", "sum", 3, 2);
    RECORD(&pack, "RSRC", "sky", 1, 1, 0, 3, 0, 0, 1);
    RECORD(&pack, "RSRC", "Frame", 2, 0, 80, 0, 0, 0, 0);
    RECORD(&pack, "RSRC", "fog", 7, 1, 0, 2, 0, 0, 0);
    return pack;
}

static fsk_data seal(stored *pack) {
    uint32_t hash = 0x811C9DC5;
    for (size_t i = 16; i < pack->size; i++) hash = (hash ^ pack->bytes[i]) * 0x01000193;
    put_word(pack->bytes + 8, pack->size);
    put_word(pack->bytes + 12, hash);
    return (fsk_data){pack->bytes, pack->size};
}

static void assert_refused(fsk_data bytes, const char *cause) {
    checked_host host;
    fsk_shader_pack pack;
    assert_int_equal(fsk_shader_pack_parse(checked_host_reset(&host), bytes, &pack), FSK_ERROR_BAD_DATA);
    assert_error_mentions(&host, cause);
    assert_null(pack.code[FSK_STAGE_VERTEX][FSK_SHADER_SPIRV].bytes);
}

static void a_version_1_drawing_pack_opens_even_with_later_records(void **state) {
    (void)state;
    stored bytes = drawing_pack();
    RECORD(&bytes, "LATE", "from a later release", 1);
    fsk_shader_pack pack;
    assert_int_equal(fsk_shader_pack_parse(NULL, seal(&bytes), &pack), FSK_OK);
    assert_int_equal(pack.code[FSK_STAGE_VERTEX][FSK_SHADER_SPIRV].size, 20);
    assert_string_equal(pack.code[FSK_STAGE_FRAGMENT][FSK_SHADER_GLSL].bytes, "desktop");
    assert_int_equal(pack.code[FSK_STAGE_FRAGMENT][FSK_SHADER_GLSL_ES].size, sizeof "es");
    const fsk_reflection *reflection = &pack.reflection;
    assert_int_equal(reflection->draw_uniform_size, 64);
    assert_string_equal(reflection->inputs[15].name, "id");
    assert_int_equal(reflection->inputs[15].scalar, FSK_SCALAR_UINT);
    assert_int_equal(reflection->outputs[3].scalar, FSK_SCALAR_INT);
    assert_int_equal(reflection->resource_count, 3);
    const fsk_shader_resource *sky = reflection->resources, *frame = sky + 1, *fog = sky + 2;
    assert_true(sky->kind == FSK_RESOURCE_SAMPLED_TEXTURE && sky->texture_kind == FSK_TEXTURE_CUBE && sky->comparison);
    assert_true(frame->kind == FSK_RESOURCE_UNIFORM_BUFFER && frame->size == 80 && frame->slot == 0);
    assert_true(fog->texture_kind == FSK_TEXTURE_3D && fog->binding == 7 && fog->slot == 1);
}

static void stored_formats_keep_their_meaning(void **state) {
    (void)state;
    static const char *const NAMES[] = {"RGBA8",       "RGBA8_SNORM",  "RGBA8_UINT",  "RGBA8_SINT", "RGBA16_UINT",
                                        "RGBA16_SINT", "RGBA16_FLOAT", "R32_UINT",    "R32_SINT",   "R32_FLOAT",
                                        "RGBA32_UINT", "RGBA32_SINT",  "RGBA32_FLOAT"};
    for (uint32_t code = 1; code <= sizeof NAMES / sizeof *NAMES; code++) {
        stored bytes = with_stages(2, 2);
        RECORD(&bytes, "SIZE", NULL, 0, 8, 4, 1);
        RECORD(&bytes, "RSRC", "image", 0, 3, 0, 1, 0, code, 2);
        fsk_shader_pack pack;
        assert_int_equal(fsk_shader_pack_parse(NULL, seal(&bytes), &pack), FSK_OK);
        assert_string_equal(fsk_format_describe(pack.reflection.resources[0].format)->name, NAMES[code - 1]);
        assert_true(pack.reflection.resources[0].writable && pack.reflection.workgroup_size[1] == 4);
    }
}

static void every_cut_and_every_flipped_bit_is_refused(void **state) {
    (void)state;
    stored pack = drawing_pack();
    fsk_data whole = seal(&pack);
    assert_refused((fsk_data){0}, "not a shader pack");
    for (size_t size = 0; size < whole.size; size++)
        assert_refused((fsk_data){pack.bytes, size}, size < 16 ? "not a shader pack" : "cut short");
    for (size_t bit = 0; bit < 8 * whole.size; bit++) {
        pack.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_refused(whole, bit / 32 == 1 ? "version" : bit / 32 >= 3 ? "checksum" : "shader pack");
        pack.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
}

static void bad_records_are_refused_though_the_checksum_is_right(void **state) {
    (void)state;
    static const struct {
        const char *cause, *tag, *text;
        size_t count;
        uint32_t words[7];
    } CASES[] = {
        {"unknown stage", "CODE", "x", 2, {3, 1}},
        {"unknown language", "CODE", "x", 2, {0, 3}},
        {"stage twice", "CODE", "x", 2, {0, 1}},
        {"SPIR-V", "CODE", NULL, 7, {2, 0, 1}},
        {"neither", "CODE", "x", 2, {2, 1}},
        {"location is out of range", "INPT", "x", 2, {16}},
        {"location is out of range", "OUTP", "x", 2, {4}},
        {"location twice", "INPT", "x", 2, {15}},
        {"unknown scalar", "INPT", "x", 2, {0, 3}},
        {"malformed", "INPT", NULL, 3, {0, 0, 0x41414141}},
        {"cut short", "SIZE", NULL, 3, {0}},
        {"draw uniforms", "SIZE", NULL, 4, {129}},
        {"workgroup", "SIZE", NULL, 4, {0, 1, 1, 1}},
        {"binding is out of range", "RSRC", "x", 7, {32, 1}},
        {"out of order", "RSRC", "x", 7, {7, 1}},
        {"share a name", "RSRC", "sky", 7, {8, 1}},
        {"unknown kind of resource", "RSRC", "x", 7, {8, 4}},
        {"unknown kind of texture", "RSRC", "x", 7, {8, 1, 0, 4}},
        {"unknown format", "RSRC", "x", 7, {8, 3, 0, 0, 0, 1000}},
        {"unknown flag", "RSRC", "x", 7, {8, 1, 0, 0, 0, 0, 4}},
        {"size does not suit", "RSRC", "x", 7, {8, 0, 0}},
        {"format does not suit", "RSRC", "x", 7, {8, 3}},
        {"storage outside", "RSRC", "x", 7, {8, 2, 4}},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        stored pack = drawing_pack();
        add_record(&pack, CASES[i].tag, (fsk_data){CASES[i].words, 4 * CASES[i].count}, CASES[i].text);
        assert_refused(seal(&pack), CASES[i].cause);
    }
    stored pack = drawing_pack();
    pack.size--;
    assert_refused(seal(&pack), "a record is cut short");
    pack = with_stages(0, 1);
    for (uint32_t i = 0; i <= FSK_MAX_UNIFORM_BUFFERS; i++)
        RECORD(&pack, "RSRC", &"abcdefghi"[i], i, 0, 16, 0, 0, 0, 0);
    assert_refused(seal(&pack), "too many");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_1_drawing_pack_opens_even_with_later_records),
        cmocka_unit_test(stored_formats_keep_their_meaning),
        cmocka_unit_test(every_cut_and_every_flipped_bit_is_refused),
        cmocka_unit_test(bad_records_are_refused_though_the_checksum_is_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
