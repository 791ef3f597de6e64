/* Programs, input layouts, bindings, megastates and pipelines that the front end refuses. */
#include "topics.h"

#include <string.h>

static void damaged_packs(test *t) {
    fsk_data pack = pack_of(t, "solid");
    uint8_t *damaged = memcpy(scratch(t, pack.size), pack.bytes, pack.size);
    damaged[pack.size / 2] ^= 1;
    REFUSED_NEW(INVALID_ARGUMENT, program, {NULL, pack.size});
    REFUSED_NEW(BAD_DATA, program, FSK_DATA("#version 450\nvoid main() {}\n"));
    REFUSED_NEW(BAD_DATA, program, {pack.bytes, 0});
    REFUSED_NEW(BAD_DATA, program, {pack.bytes, pack.size - 1});
    REFUSED_NEW(BAD_DATA, program, {damaged, pack.size});
}

static void replacement(test *t) {
    fsk_program program = NEW(program, "suspect", pack_of(t, "attribute_uint"));
    REFUSED(BAD_DATA, "suspect", fsk_program_replace(t->device, program, FSK_DATA("not a pack")));
    INVALID("suspect", fsk_program_replace(t->device, program, pack_of(t, "sample_2d")));
    INVALID("row", fsk_program_replace(t->device, program, pack_of(t, "indices")));
    INVALID("given", fsk_program_replace(t->device, program, pack_of(t, "attribute_float")));
    INVALID("push_constant", fsk_program_replace(t->device, program, pack_of(t, "every_uniform")));

    program = NEW(program, "suspect", pack_of(t, "solid"));
    OK(fsk_pipeline_prepare(t->device, NEW(pipeline, .program = program), new_target(t, FSK_FORMAT_NONE)));
    INVALID("suspect", fsk_program_replace(t->device, program, pack_of(t, "solid_uint")));
}

static void input_layouts(test *t) {
    REFUSED_NEW(INVALID_ARGUMENT, input_layout, {{FSK_VERTEX_FORMAT_COUNT}});
    REFUSED_NEW(INVALID_ARGUMENT, input_layout, {{FSK_VERTEX_FLOAT, .buffer = FSK_MAX_VERTEX_BUFFERS}});
    REFUSED_NEW(INVALID_ARGUMENT, input_layout, {{FSK_VERTEX_FLOAT, 2}});
    REFUSED_NEW(INVALID_ARGUMENT, input_layout, {{FSK_VERTEX_FLOAT}}, {{6}});
    REFUSED_NEW(INVALID_ARGUMENT, input_layout, {{FSK_VERTEX_FLOAT2, 4}}, {{8}});
    REFUSED_NEW(LIMIT, input_layout, {{FSK_VERTEX_FLOAT}}, {{FSK_MAX_VERTEX_STRIDE + 4}});
    REFUSED_NEW(LIMIT, input_layout, {{FSK_VERTEX_FLOAT, FSK_MAX_VERTEX_STRIDE}});
    REFUSED_NEW(LIMIT, input_layout, {{FSK_VERTEX_FLOAT, UINT32_MAX - 3}});
}

/** Binding these entries to the shader is refused, by the label and by `name`. */
#define MISBOUND(error, name, shader, ...)                                                                             \
    (REFUSED_NEW(error, bindings, program_of(t, shader), {__VA_ARGS__}),                                               \
     REFUSED(error, name,                                                                                              \
             fsk_bindings_create(t->device, &(fsk_bindings_desc){"", program_of(t, shader), {__VA_ARGS__}},            \
                                 &(fsk_bindings){0})))

static void binding_names(test *t) {
    fsk_buffer block = art_uniforms(t, "R");
    MISBOUND(INVALID_ARGUMENT, "Shift", "blocks", {"Tint", block});
    MISBOUND(INVALID_ARGUMENT, "Tnit", "blocks", {"Tnit", block}, {"Shift", block});
    MISBOUND(INVALID_ARGUMENT, "Tint", "blocks", {"Tint", block}, {"Shift", block}, {"Tint", block});
    MISBOUND(INVALID_HANDLE, "Tint", "blocks", {"Tint"}, {"Shift", block});
    MISBOUND(INVALID_ARGUMENT, "Tint", "blocks", {"Tint", .texture = art_texture(t, "R")}, {"Shift", block});
    MISBOUND(INVALID_ARGUMENT, "source", "sample_2d", {"source", block});
}

static void bound_buffers(test *t) {
    size_t range = t->info->limits.uniform_range;
    fsk_buffer colors = art_uniforms(t, "RG");
    const fsk_binding shift = {"Shift", colors};
    MISBOUND(INVALID_ARGUMENT, "vertices", "blocks", shift, {"Tint", NEW(buffer, "vertices", .size = 16)});
    MISBOUND(INVALID_ARGUMENT, "colors", "blocks", shift, {"Tint", colors, 2 * (size_t)uniform_stride(t)});
    MISBOUND(INVALID_ARGUMENT, "colors", "blocks", shift, {"Tint", colors, .size = 4096});
    MISBOUND(INVALID_ARGUMENT, "Tint", "blocks", shift, {"Tint", colors, .size = 12});
    if (t->info->limits.uniform_alignment > 1)
        MISBOUND(INVALID_ARGUMENT, "colors", "blocks", shift, {"Tint", colors, 1});
    /* The other limits are too large to reach cheaply, or at all. */
    if (range > 1 << 16) return;
    MISBOUND(LIMIT, "Tint", "blocks", shift,
             {"Tint", NEW(buffer, .usage = FSK_BUFFER_UNIFORM, .size = range + 16), 0, range + 16});
    REFUSED_NEW(LIMIT, program, pack_of(t, "huge_block"));
}

static void bound_textures(test *t) {
    fsk_texture plain = art_texture(t, "R");
    fsk_texture integers = NEW(texture, .format = FSK_FORMAT_R8_UINT, .width = 1, .height = 1);
    fsk_texture unsampled = NEW(texture, "unsampled", .usage = FSK_TEXTURE_ATTACHMENT, .width = 1, .height = 1);
    fsk_texture depth = NEW(texture, .format = FSK_FORMAT_D16, .width = 1, .height = 1);
    fsk_sampler comparing = NEW(sampler, .comparison = true);
    MISBOUND(INVALID_ARGUMENT, "unsampled", "sample_2d", {"source", .texture = unsampled});
    MISBOUND(INVALID_ARGUMENT, "source", "sample_cube", {"source", .texture = plain});
    MISBOUND(INVALID_ARGUMENT, "source", "sample_2d", {"source", .texture = integers});
    MISBOUND(INVALID_ARGUMENT, "source", "fetch_int", {"source", .texture = integers});
    MISBOUND(INVALID_ARGUMENT, "source", "sample_2d", {"source", .texture = plain, .level = 1});
    MISBOUND(INVALID_ARGUMENT, "source", "sample_2d", {"source", .texture = depth, .sampler = comparing});
    MISBOUND(INVALID_ARGUMENT, "source", "sample_shadow", {"source", .texture = depth});
    MISBOUND(INVALID_ARGUMENT, "source", "sample_shadow", {"source", .texture = plain, .sampler = comparing});
    MISBOUND(UNSUPPORTED, "source", "fetch_uint", {"source", .texture = integers, .sampler = NEW(sampler, "linear")});
}

static void bound_storage(test *t) {
    need_format(t, FSK_FORMAT_RGBA8, FSK_FORMAT_CAN_STORE);
    fsk_texture stored = NEW(texture, .usage = FSK_TEXTURE_STORAGE | FSK_TEXTURE_SAMPLED, .width = 2, .height = 2);
    fsk_buffer buffer = NEW(buffer, .usage = FSK_BUFFER_STORAGE | FSK_BUFFER_UNIFORM, .size = 64);
    MISBOUND(INVALID_ARGUMENT, "art", "store_rgba8", {"canvas", .texture = art_texture(t, "R")});
    MISBOUND(INVALID_ARGUMENT, "canvas", "store_r32_float", {"canvas", .texture = stored});
    MISBOUND(INVALID_ARGUMENT, "canvas", "store_rgba8", {"canvas", .texture = stored, .level = 1});
    MISBOUND(INVALID_ARGUMENT, "canvas", "store_rgba8", {"canvas", .texture = stored, .sampler = nearest_sampler(t)});
    MISBOUND(INVALID_ARGUMENT, "colors", "number", {"Results", art_uniforms(t, "R")});
    MISBOUND(INVALID_ARGUMENT, "Results", "scale", {"Results", buffer}, {"Inputs", buffer},
             {"Factor", art_uniforms(t, "R")});
    MISBOUND(INVALID_ARGUMENT, "sampled", "load", {"stored", .texture = stored}, {"sampled", .texture = stored},
             {"Results", buffer});
    if (t->info->limits.workgroup_invocations < 256 * 256) REFUSED_NEW(LIMIT, program, pack_of(t, "huge_workgroup"));
}

static void megastates(test *t) {
    static const fsk_megastate wrong[] = {
        {.attachments[3].rgb.op = FSK_BLEND_OP_COUNT},
        {.attachments[0].alpha.op = FSK_BLEND_OP_COUNT},
        {.attachments[0].rgb.src = FSK_FACTOR_COUNT},
        {.attachments[1].alpha.dst = FSK_FACTOR_COUNT},
        {.attachments[0].rgb.dst = FSK_FACTOR_SRC_ALPHA_SATURATED},
        {.attachments[0].alpha.dst = FSK_FACTOR_SRC_ALPHA_SATURATED},
        {.attachments[2].channel_write_mask = 0x10},
        {.blend_constant.b = NAN},
        {.depth_compare = FSK_COMPARE_COUNT},
        {.stencil_front.compare = FSK_COMPARE_COUNT},
        {.stencil_front.fail_op = FSK_STENCIL_OP_COUNT},
        {.stencil_back.depth_fail_op = FSK_STENCIL_OP_COUNT},
        {.stencil_back.pass_op = FSK_STENCIL_OP_COUNT},
        {.cull_mode = FSK_CULL_MODE_COUNT},
        {.front_face = FSK_FRONT_FACE_COUNT},
        {.polygon_offset_factor = INFINITY},
        {.polygon_offset_units = NAN},
    };
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target, .label = "suspect");
    use(t, "solid");
    for (size_t i = 0; i < COUNT(wrong); i++) {
        REFUSED_NEW(INVALID_ARGUMENT, pipeline, program_of(t, "solid"), .megastate = wrong[i]);
        INVALID("suspect", fsk_pass_set_megastate(t->device, FSK_MEGASTATE_ALL, &wrong[i]));
        /* A field that no flag names is not looked at. */
        OK(fsk_pass_set_megastate(t->device, FSK_MEGASTATE_DEPTH_WRITE, &wrong[i]));
    }
    REFUSED_NEW(INVALID_ARGUMENT, pipeline, program_of(t, "solid"), .literal = FSK_MEGASTATE_ALL + 1);
    INVALID("suspect", fsk_pass_set_megastate(t->device, FSK_MEGASTATE_ALL + 1, &(fsk_megastate){0}));
    QUAD(.color = GREEN);
    END();
    EXPECT_TARGET(target, "G");
}

static void pipelines(test *t) {
    fsk_input_layout floats = NEW(input_layout, "floats", {{FSK_VERTEX_FLOAT4}});
    REFUSED_NEW(INVALID_HANDLE, pipeline, .topology = FSK_TOPOLOGY_LINES);
    REFUSED_NEW(INVALID_ARGUMENT, pipeline, program_of(t, "solid"), .topology = FSK_TOPOLOGY_COUNT);
    REFUSED_NEW(INVALID_ARGUMENT, pipeline, program_of(t, "mesh"));
    REFUSED_NEW(INVALID_ARGUMENT, pipeline, program_of(t, "mesh"), floats);
    REFUSED_NEW(INVALID_ARGUMENT, pipeline, program_of(t, "attribute_uint"), floats);
}

static void pipeline_against_target(test *t) {
    fsk_pipeline floats = NEW(pipeline, "suspect", program_of(t, "solid"));
    fsk_pipeline blending =
        NEW(pipeline, "suspect", program_of(t, "solid_uint"), .megastate.attachments[0].rgb.op = FSK_BLEND_MAX);
    fsk_render_target integers = new_value_target(t, 4, 4);
    REFUSED(INVALID_HANDLE, "suspect", fsk_pipeline_prepare(t->device, floats, (fsk_render_target){0}));
    INVALID("suspect", fsk_pipeline_prepare(t->device, floats, integers));
    REFUSED(UNSUPPORTED, "suspect", fsk_pipeline_prepare(t->device, blending, integers));
    BEGIN(integers);
    set_quad(t, (quad){WHOLE});
    OK(fsk_pass_set_pipeline(t->device, floats));
    INVALID("suspect", fsk_pass_draw(t->device, &(fsk_draw){.count = 6}));
    END();
}

void add_misuse_pipeline_cases(suite *s) {
    add(s, damaged_packs, "misuse/program/damaged-packs");
    add(s, replacement, "misuse/program/replacement");
    add(s, input_layouts, "misuse/input-layout");
    add(s, binding_names, "misuse/bindings/names");
    add(s, bound_buffers, "misuse/bindings/buffers");
    add(s, bound_textures, "misuse/bindings/textures");
    add(s, bound_storage, "misuse/bindings/storage");
    add(s, megastates, "misuse/megastate");
    add(s, pipelines, "misuse/pipeline/create");
    add(s, pipeline_against_target, "misuse/pipeline/against-its-target");
}
