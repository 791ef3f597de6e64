/*
 * Draws and dispatches.
 *
 * A direct draw first tries the short way, which makes no call and sends no message. It covers the changes that come
 * between most draws: new uniforms, and a pipeline or bindings that the pass has used before. Whatever it cannot
 * vouch for stays dirty, and the long way checks that in full.
 */
#include "send.h"

#include <inttypes.h>

enum {
    INDEXED_STATE = FSKI_DIRTY_BUNDLED | FSKI_DIRTY_INHERITED,
    PLAIN_STATE = INDEXED_STATE & ~FSKI_DIRTY_INDEX_BUFFER,
};

/* ---- The short way ---- */

static FSKI_INLINE bool switch_pipeline(fsk_device *device) {
    fski_encoder *encoder = &device->encoder;
    const fski_pipeline *pipeline = encoder->pipeline;
    if (pipeline->object.stamp != device->stamp || encoder->overridden ||
        pipeline->last_formats != device->pass.formats.code)
        return false;
    const fski_variant *variant = pipeline->last_variant;
    uint32_t uniform_size = pipeline->program->code->reflection.draw_uniform_size;
    if (variant->input != encoder->input || variant->reads_blend_constant || uniform_size > encoder->sent_uniform_size)
        return false;
    fski_send_variant(device, variant);
    encoder->needed_layout = pipeline->program->layout;
    encoder->needed_uniform_size = uniform_size;
    encoder->dirty = (encoder->dirty & ~(uint32_t)FSKI_DIRTY_PIPELINE) | FSKI_DIRTY_BINDINGS;
    return true;
}

static FSKI_INLINE bool switch_bindings(fsk_device *device) {
    fski_encoder *encoder = &device->encoder;
    const fski_bindings *bindings = encoder->wanted.bindings.bindings;
    if (encoder->needed_layout->resource_count) {
        if (!bindings || bindings->object.stamp != device->stamp || bindings->layout != encoder->needed_layout ||
            encoder->wanted.bindings.offset_count)
            return false;
        if (bindings != encoder->sent.bindings.bindings || encoder->sent.bindings.offset_count)
            fski_send_bindings(device, (fsk_pass_data_range){0});
    }
    encoder->dirty &= ~(uint32_t)FSKI_DIRTY_BINDINGS;
    return true;
}

static FSKI_INLINE bool switch_uniforms(fsk_device *device) {
    fski_encoder *encoder = &device->encoder;
    if (encoder->needed_uniform_size == 0 || encoder->uniform_size < encoder->needed_uniform_size) return false;
    fski_send_uniforms(device);
    encoder->dirty &= ~(uint32_t)FSKI_DIRTY_UNIFORMS;
    return true;
}

/* Until a pass has drawn, more than the shader's state is dirty. So past that test there is a pipeline. */
static FSKI_INLINE bool apply_quickly(fsk_device *device, uint32_t parts) {
    const fski_encoder *encoder = &device->encoder;
    if (!(device->mode & FSKI_DRAWING) || !fski_has_headroom(&device->recorder)) return false;
    if (encoder->dirty & parts & ~(uint32_t)FSKI_DIRTY_SHADER) return false;
    if (encoder->dirty & FSKI_DIRTY_PIPELINE && !switch_pipeline(device)) return false;
    if (encoder->dirty & FSKI_DIRTY_BINDINGS && !switch_bindings(device)) return false;
    return !(encoder->dirty & FSKI_DIRTY_UNIFORMS) || switch_uniforms(device);
}

/* ---- The long way ---- */

static fsk_result apply(fsk_device *device, uint32_t parts) {
    const fski_pipeline *pipeline = device->encoder.pipeline;
    if (pipeline) fski_set_subject(device, FSKI_KIND_PIPELINE, pipeline->object.label);
    if (!fski_has_headroom(&device->recorder)) FSKI_TRY(fski_reserve(device, 0, 0));
    return fski_apply_state(device, parts);
}

/* ---- Direct draws ---- */

static inline uint32_t instances_of(const fsk_draw *draw) { return draw->instance_count ? draw->instance_count : 1; }

static inline bool fits(uint32_t first, uint32_t count, uint32_t limit) { return (uint64_t)first + count <= limit; }

static FSKI_INLINE bool is_in_range(const fski_encoder *encoder, const fsk_draw *draw, bool indexed) {
    return fits(draw->first, draw->count, indexed ? encoder->index_limit : encoder->vertex_limit) &&
           fits(draw->first_instance, instances_of(draw), encoder->instance_limit) &&
           (!indexed || (uint32_t)draw->base_vertex < encoder->vertex_limit);
}

static fsk_result fail_range(fsk_device *device, const char *what, uint32_t first, uint32_t count, uint32_t limit) {
    return FSKI_INVALID(device,
                        "%s %u to %" PRIu64 " are drawn, and there can be only %u with the buffers that are set", what,
                        first, (uint64_t)first + count - 1, limit);
}

static FSKI_COLD fsk_result explain_range(fsk_device *device, const fsk_draw *draw, bool indexed) {
    const fski_encoder *encoder = &device->encoder;
    uint32_t limit = indexed ? encoder->index_limit : encoder->vertex_limit;
    if (!fits(draw->first, draw->count, limit))
        return fail_range(device, indexed ? "indices" : "vertices", draw->first, draw->count, limit);
    if (!fits(draw->first_instance, instances_of(draw), encoder->instance_limit))
        return fail_range(device, "instances", draw->first_instance, instances_of(draw), encoder->instance_limit);
    return FSKI_INVALID(device, "base_vertex is %d; it must not be negative, and the vertex buffers hold %u vertices",
                        draw->base_vertex, encoder->vertex_limit);
}

static FSKI_INLINE fsk_result record_draw(fski_recorder *recorder, const fsk_draw *draw, bool indexed) {
    fski_record(recorder, indexed ? FSK_COMMAND_DRAW_INDEXED : FSK_COMMAND_DRAW)->as.draw =
        (fsk_draw){draw->count, draw->first, instances_of(draw), draw->first_instance, indexed ? draw->base_vertex : 0};
    recorder->counts.draws++;
    return FSK_OK;
}

static FSKI_NOINLINE fsk_result check_and_draw(fsk_device *device, const fsk_draw *draw, bool indexed,
                                               const char *call) {
    FSKI_TRY(fski_enter(device, call, FSKI_DRAWING));
    if (!draw) return fski_fail_null(device, "draw");
    FSKI_TRY(apply(device, indexed ? INDEXED_STATE : PLAIN_STATE));
    if (draw->count == 0) return FSK_OK;
    if (!is_in_range(&device->encoder, draw, indexed)) return explain_range(device, draw, indexed);
    return record_draw(&device->recorder, draw, indexed);
}

static FSKI_INLINE fsk_result draw_directly(fsk_device *device, const fsk_draw *draw, bool indexed, const char *call) {
    if (device && draw && apply_quickly(device, indexed ? INDEXED_STATE : PLAIN_STATE) && draw->count &&
        is_in_range(&device->encoder, draw, indexed))
        return record_draw(&device->recorder, draw, indexed);
    return check_and_draw(device, draw, indexed, call);
}

fsk_result fsk_pass_draw(fsk_device *device, const fsk_draw *draw) {
    return draw_directly(device, draw, false, __func__);
}

fsk_result fsk_pass_draw_indexed(fsk_device *device, const fsk_draw *draw) {
    return draw_directly(device, draw, true, __func__);
}

/* ---- Dispatches, and indirect work ---- */

fsk_result fsk_pass_dispatch(fsk_device *device, uint32_t x, uint32_t y, uint32_t z) {
    FSKI_ENTER(device, FSKI_COMPUTE_PASS);
    FSKI_TRY(apply(device, FSKI_DIRTY_SHADER));
    const uint32_t *most = fski_limits(device)->workgroup_count;
    if (x > most[0] || y > most[1] || z > most[2])
        return FSKI_FAIL(device, FSK_ERROR_LIMIT, "%ux%ux%u workgroups are past this device's limit of %ux%ux%u", x, y,
                         z, most[0], most[1], most[2]);
    if (x == 0 || y == 0 || z == 0) return FSK_OK;
    memcpy(fski_record(&device->recorder, FSK_COMMAND_DISPATCH)->as.workgroups, (uint32_t[]){x, y, z}, 3 * sizeof x);
    device->recorder.counts.dispatches++;
    return FSK_OK;
}

static fsk_result check_indirect_state(fsk_device *device, fsk_command_kind kind, const fski_buffer *arguments) {
    const fski_encoder *encoder = &device->encoder;
    if (kind == FSK_COMMAND_DRAW_INDEXED_INDIRECT && encoder->wanted.index_buffer.offset)
        return FSKI_FAIL(device, FSK_ERROR_INVALID_STATE,
                         "the index buffer is set at offset %u; an indirect draw needs "
                         "0, so use its `first`",
                         encoder->wanted.index_buffer.offset);
    if (encoder->needed_layout->resource_count &&
        fski_bindings_write(encoder->wanted.bindings.bindings, &arguments->object))
        return FSKI_INVALID(device, "the dispatch writes buffer \"%s\", so it cannot take its size from it; use a copy",
                            arguments->object.label);
    return FSK_OK;
}

static fsk_result run_indirectly(fsk_device *device, fsk_command_kind kind, uint32_t parts, fsk_buffer buffer,
                                 size_t offset, size_t size) {
    if (!fski_features(device)->indirect) return fski_fail_feature(device, "indirect");
    fski_buffer *arguments = fski_find(device, FSKI_KIND_BUFFER, buffer.id);
    if (!arguments) return FSK_ERROR_INVALID_HANDLE;
    FSKI_TRY(fski_buffer_check_use(device, arguments, FSK_BUFFER_INDIRECT, offset, 4));
    FSKI_TRY(fski_buffer_check_range(device, arguments, offset, size));
    FSKI_TRY(apply(device, parts));
    FSKI_TRY(check_indirect_state(device, kind, arguments));

    fski_recorder *recorder = &device->recorder;
    fski_mark_used(recorder, &arguments->object);
    *fski_record(recorder, kind) = (fsk_command){kind, .as.buffer = {arguments->object.native, (uint32_t)offset}};
    if (kind == FSK_COMMAND_DISPATCH_INDIRECT) recorder->counts.dispatches++;
    else recorder->counts.draws++;
    return FSK_OK;
}

fsk_result fsk_pass_draw_indirect(fsk_device *device, fsk_buffer buffer, size_t offset) {
    FSKI_ENTER(device, FSKI_DRAWING);
    return run_indirectly(device, FSK_COMMAND_DRAW_INDIRECT, PLAIN_STATE, buffer, offset, sizeof(fsk_indirect_draw));
}

fsk_result fsk_pass_draw_indexed_indirect(fsk_device *device, fsk_buffer buffer, size_t offset) {
    FSKI_ENTER(device, FSKI_DRAWING);
    return run_indirectly(device, FSK_COMMAND_DRAW_INDEXED_INDIRECT, INDEXED_STATE, buffer, offset,
                          sizeof(fsk_indirect_indexed_draw));
}

fsk_result fsk_pass_dispatch_indirect(fsk_device *device, fsk_buffer buffer, size_t offset) {
    FSKI_ENTER(device, FSKI_COMPUTE_PASS);
    return run_indirectly(device, FSK_COMMAND_DISPATCH_INDIRECT, FSKI_DIRTY_SHADER, buffer, offset,
                          sizeof(fsk_indirect_dispatch));
}
