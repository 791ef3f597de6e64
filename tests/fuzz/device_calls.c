/* Any sequence of calls on a device, with handles that may be zero, stale or of another kind. */
#include "kit.h"

#include "bare.pack.h"
#include "load.pack.h"
#include "scale.pack.h"
#include "textured.pack.h"

#include <stdlib.h>

enum { SLOTS = 3, SCRATCH_BYTES = 4096 };
typedef enum kind {
    BUFFER,
    TEXTURE,
    SAMPLER,
    TARGET,
    PROGRAM,
    LAYOUT,
    BINDINGS,
    PIPELINE,
    BUNDLE,
    READBACK,
    POOL,
    KINDS
} kind;

typedef struct session {
    fuzz_input *in;
    fsk_device *device;
    uint64_t ids[KINDS][SLOTS];
    uint8_t *scratch; /* On the heap, so that a step past its end is seen. */
} session;

static uint64_t take_id(session *self, kind wanted) {
    uint8_t choice = take_byte(self->in);
    if (choice == 255) return (uint64_t)take_bits(self->in) << take_below(self->in, 33);
    return choice > 245 ? 0 : self->ids[choice == 245 ? take_below(self->in, KINDS) : wanted][choice % SLOTS];
}

#define TAKE(type, wanted) ((fsk_##type){take_id(self, wanted)})

/* The end of the scratch block. */
static fsk_data take_data(session *self) {
    size_t size = take_size(self->in) % (SCRATCH_BYTES + 1);
    return (fsk_data){self->scratch + SCRATCH_BYTES - size, size};
}

static fsk_data take_pack(fuzz_input *in) {
    const fsk_data packs[] = {FSK_DATA(bare_pack), FSK_DATA(textured_pack), FSK_DATA(scale_pack), FSK_DATA(load_pack)};
    return TAKE_ONE(in, packs);
}

static fsk_format take_format(fuzz_input *in) {
    static const fsk_format usual[] = {FSK_FORMAT_RGBA8, FSK_FORMAT_NONE, FSK_FORMAT_D24_S8, FSK_FORMAT_BC1};
    return take_bool(in) ? (fsk_format)take_enum(in, FSK_FORMAT_COUNT) : TAKE_ONE(in, usual);
}

static fsk_texture_region take_region(fuzz_input *in) {
    if (!take_bool(in)) return (fsk_texture_region){0};
    return (fsk_texture_region){take_int(in), take_int(in), take_int(in), take_int(in),
                                take_int(in), take_int(in), take_int(in)};
}

static fsk_irect take_irect(fuzz_input *in) {
    return (fsk_irect){take_int(in), take_int(in), take_int(in), take_int(in)};
}

static fsk_megastate take_megastate(fuzz_input *in) {
    fsk_megastate state = {0};
    if (!take_bool(in)) return state;
    fsk_blend blend = {(fsk_blend_op)take_enum(in, FSK_BLEND_OP_COUNT),
                       (fsk_blend_factor)take_enum(in, FSK_FACTOR_COUNT),
                       (fsk_blend_factor)take_enum(in, FSK_FACTOR_COUNT)};
    TAKE_ONE(in, state.attachments) = (fsk_attachment_state){blend, blend, (uint32_t)take_int(in)};
    state.blend_constant.g = take_fraction(in);
    state.depth_compare = state.stencil_back.compare = (fsk_compare)take_enum(in, FSK_COMPARE_COUNT);
    state.depth_write = take_bool(in);
    state.stencil_write = take_bool(in);
    state.stencil_front.pass_op = (fsk_stencil_op)take_enum(in, FSK_STENCIL_OP_COUNT);
    state.cull_mode = (fsk_cull_mode)take_enum(in, FSK_CULL_MODE_COUNT);
    state.polygon_offset_units = take_float(in);
    return state;
}

static fsk_attachment take_attachment(session *self) {
    if (!take_bool(self->in)) return (fsk_attachment){.format = take_format(self->in)};
    return (fsk_attachment){TAKE(texture, TEXTURE), .level = take_int(self->in), .layer = take_int(self->in)};
}

static fsk_bindings_desc take_bindings(session *self) {
    static const char *const names[] = {NULL, "picture", "Tint", "Factor", "Inputs", "Results", "stored", "sampled"};
    fuzz_input *in = self->in;
    fsk_bindings_desc desc = {.program = TAKE(program, PROGRAM)};
    for (fsk_binding *entry = desc.entries; entry < desc.entries + 4 && (entry->name = TAKE_ONE(in, names)); entry++) {
        if (*entry->name <= 'Z')
            *entry = (fsk_binding){entry->name, TAKE(buffer, BUFFER), take_size(in), take_size(in)};
        else
            *entry =
                (fsk_binding){entry->name, .texture = TAKE(texture, TEXTURE), TAKE(sampler, SAMPLER), take_int(in)};
    }
    return desc;
}

static fsk_input_layout_desc take_layout(fuzz_input *in) {
    fsk_input_layout_desc desc = {0};
    do {
        TAKE_ONE(in, desc.attributes) = (fsk_vertex_attribute){
            (fsk_vertex_format)take_enum(in, FSK_VERTEX_FORMAT_COUNT), (uint32_t)take_size(in), (uint32_t)take_int(in)};
        TAKE_ONE(in, desc.buffers) = (fsk_vertex_buffer_layout){(uint32_t)take_size(in), take_bool(in)};
    } while (take_bool(in));
    return desc;
}

/* A handle is its id. What is written over stays alive, for the device's end to free. */
#define CREATE(type, ...) fsk_##type##_create(device, &(fsk_##type##_desc){NULL, __VA_ARGS__}, handle)

static fsk_result create(session *self) {
    fuzz_input *in = self->in;
    fsk_device *device = self->device;
    kind made = (kind)take_below(in, KINDS);
    void *handle = &TAKE_ONE(in, self->ids[made]);
    fsk_input_layout_desc layout;
    fsk_bindings_desc bindings;
    switch (made) {
    case BUFFER: return CREATE(buffer, (uint32_t)take_enum(in, 32), take_size(in), take_data(self));
    case TEXTURE:
        return CREATE(texture, (fsk_texture_kind)take_enum(in, FSK_TEXTURE_KIND_COUNT), take_format(in),
                      (uint32_t)take_enum(in, 8), take_int(in), take_int(in), take_int(in), take_int(in),
                      take_data(self));
    case SAMPLER:
        return CREATE(sampler, (fsk_filter)take_enum(in, FSK_FILTER_COUNT),
                      .wrap_w = (fsk_wrap)take_enum(in, FSK_WRAP_COUNT), take_float(in), take_float(in), take_int(in),
                      take_bool(in));
    case TARGET:
        return CREATE(render_target, take_int(in), take_int(in), take_int(in),
                      {take_attachment(self), take_attachment(self)}, take_attachment(self));
    case PROGRAM: return CREATE(program, take_pack(in));
    case LAYOUT: layout = take_layout(in); return fsk_input_layout_create(device, &layout, handle);
    case BINDINGS: bindings = take_bindings(self); return fsk_bindings_create(device, &bindings, handle);
    case PIPELINE:
        return CREATE(pipeline, TAKE(program, PROGRAM), TAKE(input_layout, LAYOUT),
                      (fsk_topology)take_enum(in, FSK_TOPOLOGY_COUNT), take_megastate(in), (uint32_t)take_int(in));
    case BUNDLE: return fsk_bundle_end(device, handle);
    case READBACK:
        return CREATE(readback, TAKE(buffer, BUFFER), take_size(in), take_size(in), TAKE(texture, TEXTURE),
                      take_region(in));
    default: return CREATE(query_pool, (fsk_query_kind)take_enum(in, FSK_QUERY_KIND_COUNT), (uint32_t)take_int(in));
    }
}

#define DESTROY(type, doomed)                                                                                          \
    case doomed: return fsk_##type##_destroy(self->device, TAKE(type, doomed))

static fsk_result destroy(session *self) {
    switch (take_below(self->in, KINDS)) {
        DESTROY(buffer, BUFFER);
        DESTROY(texture, TEXTURE);
        DESTROY(sampler, SAMPLER);
        DESTROY(render_target, TARGET);
        DESTROY(program, PROGRAM);
        DESTROY(input_layout, LAYOUT);
        DESTROY(bindings, BINDINGS);
        DESTROY(pipeline, PIPELINE);
        DESTROY(bundle, BUNDLE);
        DESTROY(readback, READBACK);
    default: return fsk_query_pool_destroy(self->device, TAKE(query_pool, POOL));
    }
}

static fsk_result transfer(session *self) {
    fuzz_input *in = self->in;
    fsk_device *device = self->device;
    fsk_buffer buffer = TAKE(buffer, BUFFER);
    fsk_texture texture = TAKE(texture, TEXTURE);
    fsk_texture_region region = take_region(in), at;
    fsk_data data = take_data(self);
    uint8_t *room = self->scratch + SCRATCH_BYTES - data.size;
    switch (take_below(in, 10)) {
    case 0: return fsk_buffer_update(device, buffer, take_size(in), data);
    case 1: return fsk_buffer_copy(device, buffer, take_size(in), TAKE(buffer, BUFFER), take_size(in), take_size(in));
    case 2: return fsk_texture_update(device, texture, &region, data, take_size(in));
    case 3: return fsk_texture_copy_from_buffer(device, texture, &region, buffer, take_size(in), take_size(in));
    case 4: return fsk_texture_copy_to_buffer(device, texture, &region, buffer, take_size(in), take_size(in));
    case 5: at = take_region(in); return fsk_texture_copy(device, texture, &region, TAKE(texture, TEXTURE), &at);
    case 6: return fsk_texture_generate_mipmaps(device, texture);
    case 7: return fsk_buffer_read(device, buffer, take_size(in), room, data.size);
    case 8: return fsk_texture_read(device, texture, &region, room, data.size);
    default: return fsk_readback_poll(device, TAKE(readback, READBACK), room, data.size);
    }
}

static fsk_result open_or_close(session *self) {
    fuzz_input *in = self->in;
    fsk_device *device = self->device;
    uint64_t results[FSK_MAX_QUERIES];
    switch (take_below(in, 13)) {
    case 0:
        return fsk_pass_begin(
            device,
            &(fsk_pass_desc){.target = TAKE(render_target, TARGET),
                             .color[0] = {(fsk_load)take_enum(in, FSK_LOAD_COUNT), take_bool(in), {take_float(in)}},
                             .depth.clear = take_fraction(in)});
    case 1: return fsk_pass_begin_compute(device, NULL);
    case 2: return fsk_pass_end(device);
    case 3: return fsk_bundle_begin(device, &(fsk_bundle_desc){.target = TAKE(render_target, TARGET)});
    case 4: return fsk_debug_group_push(device, "group");
    case 5: return fsk_debug_group_pop(device);
    case 6: return fsk_query_begin(device, TAKE(query_pool, POOL), (uint32_t)take_int(in));
    case 7: return fsk_query_end(device);
    case 8: return fsk_query_write_timestamp(device, TAKE(query_pool, POOL), (uint32_t)take_int(in));
    case 9:
        return fsk_query_wait(device, TAKE(query_pool, POOL), (uint32_t)take_int(in), (uint32_t)take_int(in), results);
    case 10: return fsk_program_replace(device, TAKE(program, PROGRAM), take_pack(in));
    case 11: return fsk_pipeline_prepare(device, TAKE(pipeline, PIPELINE), TAKE(render_target, TARGET));
    default: return fsk_device_end_frame(device);
    }
}

static fsk_result set_state(session *self) {
    fuzz_input *in = self->in;
    fsk_device *device = self->device;
    fsk_megastate state;
    switch (take_below(in, 11)) {
    case 0: return fsk_pass_set_pipeline(device, TAKE(pipeline, PIPELINE));
    case 1: state = take_megastate(in); return fsk_pass_set_megastate(device, take_bits(in) >> 11, &state);
    case 2: return fsk_pass_set_bindings(device, TAKE(bindings, BINDINGS));
    case 3:
        return fsk_pass_set_bindings_at(device, TAKE(bindings, BINDINGS), (uint32_t[]){(uint32_t)take_size(in), 0},
                                        take_below(in, 3));
    case 4: return fsk_pass_set_uniforms(device, take_data(self));
    case 5: return fsk_pass_set_vertex_buffer(device, (uint32_t)take_int(in), TAKE(buffer, BUFFER), take_size(in));
    case 6:
        return fsk_pass_set_index_buffer(device, TAKE(buffer, BUFFER),
                                         (fsk_index_type)take_enum(in, FSK_INDEX_TYPE_COUNT), take_size(in));
    case 7: return fsk_pass_set_viewport(device, (fsk_viewport){take_irect(in), take_fraction(in), take_fraction(in)});
    case 8: return fsk_pass_set_scissor(device, take_irect(in));
    case 9: return fsk_pass_set_stencil_reference(device, (uint32_t)take_int(in));
    default: return fsk_pass_clear_stencil(device, take_byte(in));
    }
}

static fsk_result work(session *self) {
    fuzz_input *in = self->in;
    fsk_device *device = self->device;
    uint32_t call = take_below(in, 7);
    fsk_draw draw = {(uint32_t)take_int(in), (uint32_t)take_int(in), (uint32_t)take_int(in), (uint32_t)take_int(in),
                     take_int(in)};
    switch (call) {
    case 0: return fsk_pass_draw(device, &draw);
    case 1: return fsk_pass_draw_indexed(device, &draw);
    case 2: return fsk_pass_draw_indirect(device, TAKE(buffer, BUFFER), take_size(in));
    case 3: return fsk_pass_draw_indexed_indirect(device, TAKE(buffer, BUFFER), take_size(in));
    case 4: return fsk_pass_dispatch(device, draw.count, draw.first, draw.instance_count);
    case 5: return fsk_pass_dispatch_indirect(device, TAKE(buffer, BUFFER), take_size(in));
    default: return fsk_pass_run_bundle(device, TAKE(bundle, BUNDLE));
    }
}

#define FURNISH(type, kind, slot, ...)                                                                                 \
    REQUIRE(fsk_##type##_create(self->device, &(fsk_##type##_desc){NULL, __VA_ARGS__},                                 \
                                (void *)&self->ids[kind][slot]) == FSK_OK)

/* Enough for a draw and a dispatch, which chance alone would take long to gather. */
static void furnish(session *self) {
    FURNISH(buffer, BUFFER, 0, .usage = 31, .size = 1024);
    FURNISH(texture, TEXTURE, 0, .usage = 7, .width = 8, .height = 8, .levels = FSK_ALL_LEVELS);
    FURNISH(render_target, TARGET, 0, 8, 8, .color[0].format = FSK_FORMAT_RGBA8,
            .depth_stencil.format = FSK_FORMAT_D24_S8);
    FURNISH(program, PROGRAM, 0, FSK_DATA(bare_pack));
    FURNISH(program, PROGRAM, 1, FSK_DATA(textured_pack));
    FURNISH(program, PROGRAM, 2, FSK_DATA(load_pack));
    FURNISH(input_layout, LAYOUT, 1, .attributes[0].format = FSK_VERTEX_FLOAT4);
    for (int i = 0; i < SLOTS; i++) FURNISH(pipeline, PIPELINE, i, {self->ids[PROGRAM][i]}, {self->ids[LAYOUT][i]});
    fsk_buffer buffer = {self->ids[BUFFER][0]};
    fsk_texture texture = {self->ids[TEXTURE][0]};
    FURNISH(bindings, BINDINGS, 0, {self->ids[PROGRAM][1]}, {{"picture", .texture = texture}, {"Tint", buffer}});
    FURNISH(texture, TEXTURE, 1, .width = 8, .height = 8);
    FURNISH(bindings, BINDINGS, 1, {self->ids[PROGRAM][2]},
            {{"stored", .texture = texture}, {"sampled", .texture = {self->ids[TEXTURE][1]}}, {"Results", buffer}});
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static fsk_result (*const calls[])(session *) = {set_state, work, open_or_close, create, transfer, destroy};
    fuzz_input in = {bytes, size};
    fuzz_host host;
    fuzz_host_begin(&host);
    session self = {&in, fuzz_device(&host), .scratch = calloc(SCRATCH_BYTES, 1)};
    REQUIRE(self.scratch);
    furnish(&self);
    while (in.left) CHECKED(&host, TAKE_ONE(&in, calls)(&self));
    fsk_device_destroy(self.device);
    fuzz_host_end(&host);
    free(self.scratch);
    return 0;
}
