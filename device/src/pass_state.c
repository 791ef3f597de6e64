/*
 * The calls that set a pass's state. The three that come before nearly every draw first try a way that needs no
 * message, and only otherwise enter the device and check in full.
 */
#include "state.h"

#include <string.h>

/* ---- Pipelines ---- */

fsk_result fski_check_pipeline(fsk_device *device, const fski_pipeline *pipeline) {
    if (!fski_find_part(device, &pipeline->object, pipeline->program_id)) return FSK_ERROR_INVALID_HANDLE;
    if (pipeline->compute == (device->mode == FSKI_COMPUTE_PASS)) return FSK_OK;
    return FSKI_INVALID(device, "%s",
                        pipeline->compute ? "it is for compute; open its pass with fsk_pass_begin_compute()"
                                          : "it is for drawing; open its pass with fsk_pass_begin()");
}

static fsk_result set_pipeline(fski_encoder *encoder, fski_pipeline *pipeline) {
    encoder->pipeline = pipeline;
    encoder->overridden = false;
    encoder->dirty |= FSKI_DIRTY_PIPELINE;
    return FSK_OK;
}

static FSKI_NOINLINE fsk_result check_and_set_pipeline(fsk_device *device, const char *call, fsk_pipeline pipeline) {
    FSKI_TRY(fski_enter(device, call, FSKI_RECORDING));
    fski_pipeline *found = fski_find(device, FSKI_KIND_PIPELINE, pipeline.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    FSKI_TRY(fski_check_pipeline(device, found));
    return set_pipeline(&device->encoder, found);
}

/* The object, if the pending commands have used it and nothing has been destroyed since; else NULL. */
static inline void *already_checked(const fsk_device *device, fski_kind kind, uint64_t id) {
    fski_object *object = device ? fski_look_up(device, kind, id) : NULL;
    return object && object->stamp == device->stamp ? object : NULL;
}

fsk_result fsk_pass_set_pipeline(fsk_device *device, fsk_pipeline pipeline) {
    fski_pipeline *found = already_checked(device, FSKI_KIND_PIPELINE, pipeline.id);
    return found ? set_pipeline(&device->encoder, found) : check_and_set_pipeline(device, __func__, pipeline);
}

fsk_result fsk_pass_set_megastate(fsk_device *device, fsk_megastate_flags flags, const fsk_megastate *overrides) {
    FSKI_ENTER(device, FSKI_DRAWING);
    fski_encoder *encoder = &device->encoder;
    if (!overrides) return fski_fail_null(device, "overrides");
    if (!encoder->pipeline)
        return FSKI_FAIL(device, FSK_ERROR_INVALID_STATE, "there is nothing to override; set a pipeline first");
    fsk_megastate merged = encoder->overridden ? encoder->megastate : encoder->pipeline->megastate;
    fsk_megastate_merge(&merged, flags, overrides);
    FSKI_TRY(fski_megastate_check(device, &merged, flags));
    encoder->megastate = merged;
    encoder->overridden = true;
    encoder->dirty |= FSKI_DIRTY_PIPELINE;
    return FSK_OK;
}

/* ---- Bindings and uniforms ---- */

fsk_result fski_check_bindings(fsk_device *device, const fski_bindings *bindings) {
    if (bindings->object.stamp == device->stamp) return FSK_OK;
    for (size_t i = 0; i < bindings->part_count; i++) {
        const fski_object *part = fski_find_part(device, &bindings->object, bindings->parts[i].id);
        if (!part) return FSK_ERROR_INVALID_HANDLE;
        FSKI_TRY(fski_check_not_attached(device, part));
    }
    return FSK_OK;
}

static fsk_result set_bindings(fski_encoder *encoder, fski_bindings *bindings) {
    encoder->wanted.bindings.bindings = bindings;
    encoder->wanted.bindings.offset_count = 0;
    encoder->dirty |= FSKI_DIRTY_BINDINGS;
    return FSK_OK;
}

static fsk_result check_offsets(fsk_device *device, const fski_bindings *bindings, const uint32_t *offsets,
                                size_t count) {
    if (count != bindings->uniform_buffer_count)
        return FSKI_INVALID(device, "it has %u uniform buffers, and is given %zu offsets; give one for each",
                            bindings->uniform_buffer_count, count);
    if (count && !offsets) return fski_fail_null(device, "offsets");
    uint32_t alignment = fski_limits(device)->uniform_alignment;
    for (size_t i = 0; i < count; i++)
        if (offsets[i] & (alignment - 1) || offsets[i] > bindings->max_offsets[i])
            return FSKI_INVALID(device,
                                "offset %zu is %u; it must be a multiple of %u, and at most %u to stay within "
                                "the buffer",
                                i, offsets[i], alignment, bindings->max_offsets[i]);
    return FSK_OK;
}

static FSKI_NOINLINE fsk_result check_and_set_bindings(fsk_device *device, const char *call, fsk_bindings bindings) {
    FSKI_TRY(fski_enter(device, call, FSKI_RECORDING));
    fski_bindings *found = fski_find(device, FSKI_KIND_BINDINGS, bindings.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    FSKI_TRY(fski_check_bindings(device, found));
    return set_bindings(&device->encoder, found);
}

fsk_result fsk_pass_set_bindings(fsk_device *device, fsk_bindings bindings) {
    fski_bindings *found = already_checked(device, FSKI_KIND_BINDINGS, bindings.id);
    return found ? set_bindings(&device->encoder, found) : check_and_set_bindings(device, __func__, bindings);
}

fsk_result fsk_pass_set_bindings_at(fsk_device *device, fsk_bindings bindings, const uint32_t *offsets,
                                    size_t offset_count) {
    FSKI_ENTER(device, FSKI_RECORDING);
    fski_bindings *found = fski_find(device, FSKI_KIND_BINDINGS, bindings.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    FSKI_TRY(fski_check_bindings(device, found));
    FSKI_TRY(check_offsets(device, found, offsets, offset_count));

    fski_bound_bindings *wanted = &device->encoder.wanted.bindings;
    set_bindings(&device->encoder, found);
    for (size_t i = 0; i < offset_count; i++) {
        wanted->offsets[i] = offsets[i];
        if (offsets[i]) wanted->offset_count = (uint32_t)offset_count;
    }
    return FSK_OK;
}

static FSKI_COLD fsk_result refuse_uniforms(fsk_device *device, const char *call, fsk_data uniforms) {
    FSKI_TRY(fski_enter(device, call, FSKI_RECORDING));
    if (!uniforms.bytes) return fski_fail_null(device, "uniforms.bytes");
    if (uniforms.size == 0) return FSKI_INVALID(device, "the uniforms are empty");
    return FSKI_FAIL(device, FSK_ERROR_LIMIT, "there are %zu bytes, and the limit is %d; use a uniform buffer",
                     uniforms.size, FSK_MAX_DRAW_UNIFORM_BYTES);
}

/* Uniforms that differ mostly do so in their first word, which spares the call. */
static inline bool same_uniforms(const fski_encoder *encoder, fsk_data given) {
    if (given.size != encoder->uniform_size) return false;
    if (given.size >= sizeof(uint64_t) && memcmp(encoder->uniforms, given.bytes, sizeof(uint64_t)) != 0) return false;
    return memcmp(encoder->uniforms, given.bytes, given.size) == 0;
}

fsk_result fsk_pass_set_uniforms(fsk_device *device, fsk_data uniforms) {
    if (!device || !(device->mode & FSKI_RECORDING) || !uniforms.bytes || uniforms.size == 0 ||
        uniforms.size > FSK_MAX_DRAW_UNIFORM_BYTES)
        return refuse_uniforms(device, __func__, uniforms);
    fski_encoder *encoder = &device->encoder;
    if (same_uniforms(encoder, uniforms)) return FSK_OK;
    encoder->uniform_size = (uint32_t)uniforms.size;
    encoder->dirty |= FSKI_DIRTY_UNIFORMS;
    memcpy(encoder->uniforms, uniforms.bytes, uniforms.size);
    return FSK_OK;
}

/* ---- Buffers ---- */

fsk_result fsk_pass_set_vertex_buffer(fsk_device *device, uint32_t slot, fsk_buffer buffer, size_t offset) {
    FSKI_ENTER(device, FSKI_DRAWING);
    fski_buffer *found = fski_find(device, FSKI_KIND_BUFFER, buffer.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    if (slot >= FSK_MAX_VERTEX_BUFFERS)
        return FSKI_INVALID(device, "slot is %u, and the slots are 0 to %d", slot, FSK_MAX_VERTEX_BUFFERS - 1);
    FSKI_TRY(fski_buffer_check_use(device, found, FSK_BUFFER_VERTEX, offset, 4));
    device->encoder.wanted.vertex_buffers[slot] = (fski_bound_buffer){found, (uint32_t)offset};
    device->encoder.dirty |= FSKI_DIRTY_VERTEX_BUFFERS;
    return FSK_OK;
}

fsk_result fsk_pass_set_index_buffer(fsk_device *device, fsk_buffer buffer, fsk_index_type type, size_t offset) {
    FSKI_ENTER(device, FSKI_DRAWING);
    fski_buffer *found = fski_find(device, FSKI_KIND_BUFFER, buffer.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    FSKI_CHECK_ENUM(device, "type", type, FSK_INDEX_TYPE_COUNT);
    FSKI_TRY(fski_buffer_check_use(device, found, FSK_BUFFER_INDEX, offset, fski_index_size(type)));
    device->encoder.wanted.index_buffer = (fski_bound_buffer){found, (uint32_t)offset, type};
    device->encoder.dirty |= FSKI_DIRTY_INDEX_BUFFER;
    return FSK_OK;
}

/* ---- Viewport, scissor and stencil ---- */

/* Vulkan promises a viewport range that ends one short of twice its largest size. */
static bool viewport_axis_fits(int64_t start, int64_t length, int64_t side, int64_t limit) {
    return length <= limit && start >= -limit && start + length <= side + limit && start + length < 2 * limit;
}

fsk_result fsk_pass_set_viewport(fsk_device *device, fsk_viewport viewport) {
    FSKI_ENTER(device, FSKI_RENDER_PASS);
    fsk_irect rect = viewport.rect;
    const fski_target *target = device->pass.target;
    int32_t limit = fski_limits(device)->texture_size;
    if (rect.width < 1 || rect.height < 1)
        return FSKI_INVALID(device, "the viewport is %dx%d; each side must be at least 1", rect.width, rect.height);
    if (!viewport_axis_fits(rect.x, rect.width, target->width, limit) ||
        !viewport_axis_fits(rect.y, rect.height, target->height, limit))
        return FSKI_FAIL(device, FSK_ERROR_LIMIT,
                         "the viewport is %dx%d at %d,%d; its size, and its reach past the "
                         "target, are limited to %d",
                         rect.width, rect.height, rect.x, rect.y, limit);
    if (!(viewport.min_depth >= 0 && viewport.min_depth <= 1 && viewport.max_depth >= 0 && viewport.max_depth <= 1))
        return FSKI_INVALID(device, "min_depth is %g and max_depth %g; both must lie from 0 to 1", viewport.min_depth,
                            viewport.max_depth);
    if (viewport.min_depth > viewport.max_depth && !fski_features(device)->reversed_depth_range)
        return fski_fail_feature(device, "reversed_depth_range");
    if (viewport.min_depth == 0 && viewport.max_depth == 0) viewport.max_depth = 1;
    device->encoder.wanted.viewport = viewport;
    device->encoder.dirty |= FSKI_DIRTY_VIEWPORT;
    return FSK_OK;
}

static int32_t clamp_to_side(int64_t position, int32_t side) {
    return position < 0 ? 0 : position > side ? side : (int32_t)position;
}

fsk_result fsk_pass_set_scissor(fsk_device *device, fsk_irect scissor) {
    FSKI_ENTER(device, FSKI_RENDER_PASS);
    const fski_target *target = device->pass.target;
    int32_t left = clamp_to_side(scissor.x, target->width), top = clamp_to_side(scissor.y, target->height);
    int32_t right = clamp_to_side((int64_t)scissor.x + scissor.width, target->width);
    int32_t bottom = clamp_to_side((int64_t)scissor.y + scissor.height, target->height);
    bool empty = right <= left || bottom <= top;
    device->encoder.wanted.scissor = empty ? (fsk_irect){0} : (fsk_irect){left, top, right - left, bottom - top};
    device->encoder.dirty |= FSKI_DIRTY_SCISSOR;
    return FSK_OK;
}

fsk_result fsk_pass_set_stencil_reference(fsk_device *device, uint32_t reference) {
    FSKI_ENTER(device, FSKI_RENDER_PASS);
    if (reference > UINT8_MAX) return FSKI_INVALID(device, "the reference is %u; it must lie from 0 to 255", reference);
    device->encoder.wanted.stencil_reference = reference;
    device->encoder.dirty |= FSKI_DIRTY_STENCIL_REFERENCE;
    return FSK_OK;
}

fsk_result fsk_pass_clear_stencil(fsk_device *device, uint8_t value) {
    FSKI_ENTER(device, FSKI_RENDER_PASS);
    const fsk_format_info *format = fsk_format_describe(device->pass.formats.list.depth_stencil);
    if (!format || !format->stencil)
        return FSKI_FAIL(device, FSK_ERROR_INVALID_STATE, "render target \"%s\" has no stencil; give it D24_S8",
                         device->pass.target->object.label);
    FSKI_TRY(fski_reserve(device, 0, 0));
    fski_record(&device->recorder, FSK_COMMAND_CLEAR_STENCIL)->as.value = value;
    return FSK_OK;
}
