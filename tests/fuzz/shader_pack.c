/* A shader pack, with its size and checksum put right: parsed, made a program, given what it asks for, and run. */
#include "kit.h"

#include "shader_pack_format.h"

#include <stdlib.h>
#include <string.h>

static void put_word(uint8_t *at, uint32_t word) {
    for (int i = 0; i < 4; i++) at[i] = (uint8_t)(word >> 8 * i);
}

static fsk_bindings bind(fsk_device *device, fsk_program program, const fsk_reflection *reflection, fsk_buffer buffer) {
    fsk_bindings_desc desc = {.program = program};
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const fsk_shader_resource *resource = &reflection->resources[i];
        desc.entries[i].name = resource->name;
        uint32_t usage = resource->format ? FSK_TEXTURE_STORAGE : FSK_TEXTURE_SAMPLED;
        fsk_texture_desc texture = {NULL, resource->texture_kind, resource->format, usage, 4, 4};
        if (resource->size) desc.entries[i].buffer = buffer;
        else fsk_texture_create(device, &texture, &desc.entries[i].texture);
    }
    fsk_bindings bindings;
    fsk_bindings_create(device, &desc, &bindings);
    return bindings;
}

/* Any of these may be refused. The device frees what is left. */
static void run(fsk_device *device, fsk_program program, const fsk_reflection *reflection) {
    static const uint8_t uniforms[FSK_MAX_DRAW_UNIFORM_BYTES];
    fsk_input_layout_desc inputs = {0};
    for (int i = 0; i < FSK_MAX_VERTEX_ATTRIBUTES; i++)
        if (reflection->inputs[i].name) inputs.attributes[i].format = FSK_VERTEX_FLOAT;
    fsk_pipeline_desc desc = {.program = program};
    fsk_pipeline pipeline;
    fsk_buffer buffer;
    fsk_pass_desc pass = {0};
    uint32_t usage = FSK_BUFFER_VERTEX | FSK_BUFFER_UNIFORM | FSK_BUFFER_STORAGE;
    bool compute = reflection->workgroup_size[0];
    fsk_buffer_create(device, &(fsk_buffer_desc){.usage = usage, .size = 256}, &buffer);
    fsk_render_target_create(device, &(fsk_render_target_desc){NULL, 4, 4, .color[0].format = FSK_FORMAT_RGBA8},
                             &pass.target);
    if (!compute) fsk_input_layout_create(device, &inputs, &desc.input_layout);
    fsk_pipeline_create(device, &desc, &pipeline);
    fsk_bindings bindings = bind(device, program, reflection, buffer);

    if (compute) fsk_pass_begin_compute(device, NULL);
    else fsk_pass_begin(device, &pass);
    fsk_pass_set_pipeline(device, pipeline);
    fsk_pass_set_bindings(device, bindings);
    fsk_pass_set_uniforms(device, (fsk_data){uniforms, reflection->draw_uniform_size});
    fsk_pass_set_vertex_buffer(device, 0, buffer, 0);
    if (compute) fsk_pass_dispatch(device, 1, 1, 1);
    else fsk_pass_draw(device, &(fsk_draw){3});
    fsk_pass_end(device);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint8_t *sealed = malloc(size);
    REQUIRE(sealed);
    memcpy(sealed, bytes, size);
    if (size >= FSKI_PACK_HEADER_BYTES) {
        put_word(sealed + 8, (uint32_t)size);
        put_word(sealed + 12, fski_pack_checksum(sealed, size));
    }
    fuzz_host host;
    fsk_shader_pack pack;
    fsk_program_desc desc = {.pack = {sealed, size}};
    if (CHECKED(&host, fsk_shader_pack_parse(fuzz_host_begin(&host), desc.pack, &pack)) == FSK_OK) {
        fsk_device *device = fuzz_device(&host);
        fsk_program program;
        if (CHECKED(&host, fsk_program_create(device, &desc, &program)) == FSK_OK) {
            REQUIRE(fsk_program_replace(device, program, desc.pack) == FSK_OK);
            run(device, program, &pack.reflection);
        }
        fsk_device_destroy(device);
    }
    fuzz_host_end(&host);
    free(sealed);
    return 0;
}
