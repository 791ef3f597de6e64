/* Checking dirty state as a whole, at a draw or dispatch, and recording what changed. */
#include "send.h"

void fski_encoder_forget(fski_encoder *encoder, bool inherited) {
    fski_bound_state *sent = &encoder->sent;
    *sent = (fski_bound_state){
        .viewport = sent->viewport, .scissor = sent->scissor, .stencil_reference = sent->stencil_reference};
    encoder->variant = NULL;
    encoder->input = NULL;
    encoder->sent_uniform_size = 0;
    /* Here and below, a value that can never be wanted. */
    encoder->sent_blend_constant.r = -1;
    encoder->dirty |= FSKI_DIRTY_BUNDLED;
    if (!inherited) return;
    sent->viewport.rect.width = sent->scissor.width = -1;
    sent->stencil_reference = UINT32_MAX;
    encoder->dirty |= FSKI_DIRTY_INHERITED;
}

static fsk_result fail_unset(fsk_device *device, const char *what, const char *setter) {
    return FSKI_FAIL(device, FSK_ERROR_INVALID_STATE, "no %s; call fsk_pass_set_%s() first", what, setter);
}

static fsk_result check_alive(fsk_device *device, const fski_object *object) {
    if (!object->destroyed) return FSK_OK;
    return FSKI_FAIL(device, FSK_ERROR_INVALID_HANDLE, "%s \"%s\" was destroyed after it was set; set another",
                     fski_kind_name(object->kind), object->label);
}

/* ---- What the shader needs ---- */

static fsk_result apply_pipeline(fsk_device *device) {
    fski_encoder *encoder = &device->encoder;
    fski_pipeline *pipeline = encoder->pipeline;
    if (!pipeline) return fail_unset(device, "pipeline is set", "pipeline");
    if (pipeline->object.stamp != device->stamp) {
        FSKI_TRY(check_alive(device, &pipeline->object));
        FSKI_TRY(fski_check_pipeline(device, pipeline));
        fski_mark_used(&device->recorder, &pipeline->object);
        fski_mark_used(&device->recorder, &pipeline->program->object);
        pipeline->object.stamp = device->stamp;
    }
    fski_variant *variant = pipeline->last_variant;
    if (encoder->overridden || pipeline->last_formats != device->pass.formats.code)
        FSKI_TRY(fski_pipeline_resolve(device, pipeline, encoder->overridden ? &encoder->megastate : NULL,
                                       &device->pass.formats, &variant));
    fski_send_variant(device, variant);

    const fski_program *program = pipeline->program;
    encoder->needed_layout = program->layout;
    encoder->needed_uniform_size = program->code->reflection.draw_uniform_size;
    encoder->dirty |= FSKI_DIRTY_BINDINGS;
    if (encoder->needed_uniform_size > encoder->sent_uniform_size) encoder->dirty |= FSKI_DIRTY_UNIFORMS;
    if (variant->input != encoder->input) encoder->dirty |= FSKI_DIRTY_VERTEX_BUFFERS;
    if (variant->reads_blend_constant) encoder->dirty |= FSKI_DIRTY_BLEND_CONSTANT;
    return FSK_OK;
}

static fsk_result use_bindings(fsk_device *device, fski_bindings *bindings) {
    FSKI_TRY(check_alive(device, &bindings->object));
    FSKI_TRY(fski_check_bindings(device, bindings));
    for (size_t i = 0; i < bindings->part_count; i++) {
        fski_object *part = fski_find_part(device, &bindings->object, bindings->parts[i].id);
        if (bindings->parts[i].written) fski_mark_written(&device->recorder, part);
        else fski_mark_used(&device->recorder, part);
    }
    fski_mark_used(&device->recorder, &bindings->object);
    bindings->object.stamp = device->stamp;
    return FSK_OK;
}

static fsk_result apply_bindings(fsk_device *device) {
    fski_encoder *encoder = &device->encoder;
    const fski_binding_layout *layout = encoder->needed_layout;
    const fski_bound_bindings *wanted = &encoder->wanted.bindings;
    fski_bound_bindings *sent = &encoder->sent.bindings;
    if (layout->resource_count == 0) return FSK_OK;
    if (!wanted->bindings)
        return FSKI_FAIL(device, FSK_ERROR_INVALID_STATE,
                         "its program needs \"%s\"; call fsk_pass_set_bindings() first", layout->resources[0].name);
    if (wanted->bindings->layout != layout)
        return FSKI_FAIL(device, FSK_ERROR_INVALID_STATE,
                         "bindings \"%s\" are for a program with other resources; set "
                         "bindings made for program \"%s\"",
                         wanted->bindings->object.label, encoder->pipeline->program->object.label);
    if (wanted->bindings->object.stamp != device->stamp) FSKI_TRY(use_bindings(device, wanted->bindings));

    size_t size = wanted->offset_count * sizeof *wanted->offsets;
    if (sent->bindings == wanted->bindings && sent->offset_count == wanted->offset_count &&
        memcmp(sent->offsets, wanted->offsets, size) == 0)
        return FSK_OK;
    fsk_pass_data_range range = {0};
    if (size) {
        range = fski_take_data(&device->recorder, size, sizeof *wanted->offsets);
        memcpy(device->recorder.data + range.offset, wanted->offsets, sizeof wanted->offsets);
        memcpy(sent->offsets, wanted->offsets, sizeof wanted->offsets);
    }
    fski_send_bindings(device, range);
    return FSK_OK;
}

static fsk_result apply_uniforms(fsk_device *device) {
    fski_encoder *encoder = &device->encoder;
    if (encoder->uniform_size < encoder->needed_uniform_size)
        return FSKI_FAIL(device, FSK_ERROR_INVALID_STATE,
                         "its program's push_constant block has %u bytes, and "
                         "fsk_pass_set_uniforms() has given %u",
                         encoder->needed_uniform_size, encoder->uniform_size);
    if (encoder->needed_uniform_size) fski_send_uniforms(device);
    else encoder->sent_uniform_size = 0;
    return FSK_OK;
}

/* ---- Buffers ---- */

static fsk_result send_buffer(fsk_device *device, fsk_command_kind kind, uint32_t slot, const fski_bound_buffer *wanted,
                              fski_bound_buffer *sent) {
    fski_object *object = &wanted->buffer->object;
    FSKI_TRY(check_alive(device, object));
    if (sent->buffer == wanted->buffer && sent->offset == wanted->offset && sent->index_type == wanted->index_type)
        return FSK_OK;
    *sent = *wanted;
    fski_mark_used(&device->recorder, object);
    fsk_command *command = fski_record(&device->recorder, kind);
    command->as.buffer.object = object->native;
    command->as.buffer.offset = wanted->offset;
    command->as.buffer.slot = slot;
    command->as.buffer.index_type = wanted->index_type;
    return FSK_OK;
}

static fsk_result apply_vertex_buffers(fsk_device *device) {
    fski_encoder *encoder = &device->encoder;
    const fski_vertex_input *input = encoder->variant->input;
    /* GL counts vertices and instances in signed integers. */
    encoder->vertex_limit = encoder->instance_limit = INT32_MAX;
    for (uint32_t slot = 0; slot < FSK_MAX_VERTEX_BUFFERS; slot++) {
        uint32_t element_size = input->element_size[slot];
        if (!element_size) continue;
        const fski_bound_buffer *wanted = &encoder->wanted.vertex_buffers[slot];
        if (!wanted->buffer)
            return FSKI_FAIL(device, FSK_ERROR_INVALID_STATE,
                             "it reads vertex buffer %u; call fsk_pass_set_vertex_buffer() for that slot first", slot);
        FSKI_TRY(send_buffer(device, FSK_COMMAND_VERTEX_BUFFER, slot, wanted, &encoder->sent.vertex_buffers[slot]));

        const fsk_vertex_buffer_layout *layout = &input->desc.buffers[slot];
        uint32_t bytes = wanted->buffer->size - wanted->offset;
        uint32_t elements = bytes < element_size ? 0 : (bytes - element_size) / layout->stride + 1;
        uint32_t *limit = layout->per_instance ? &encoder->instance_limit : &encoder->vertex_limit;
        if (*limit > elements) *limit = elements;
    }
    encoder->input = input;
    return FSK_OK;
}

static fsk_result apply_index_buffer(fsk_device *device) {
    fski_encoder *encoder = &device->encoder;
    const fski_bound_buffer *wanted = &encoder->wanted.index_buffer;
    if (!wanted->buffer) return fail_unset(device, "index buffer is set", "index_buffer");
    encoder->index_limit = (wanted->buffer->size - wanted->offset) / fski_index_size(wanted->index_type);
    return send_buffer(device, FSK_COMMAND_INDEX_BUFFER, 0, wanted, &encoder->sent.index_buffer);
}

/* ---- Values ---- */

/* Records a command that carries one value, unless that value was the last sent. */
static fsk_result send_value(fsk_device *device, fsk_command_kind kind, fsk_data wanted, void *sent) {
    if (memcmp(sent, wanted.bytes, wanted.size) == 0) return FSK_OK;
    memcpy(sent, wanted.bytes, wanted.size);
    memcpy(&fski_record(&device->recorder, kind)->as, wanted.bytes, wanted.size);
    return FSK_OK;
}

static fsk_result apply_viewport(fsk_device *device) {
    fski_encoder *encoder = &device->encoder;
    return send_value(device, FSK_COMMAND_VIEWPORT, FSK_DATA(encoder->wanted.viewport), &encoder->sent.viewport);
}

static fsk_result apply_scissor(fsk_device *device) {
    fski_encoder *encoder = &device->encoder;
    return send_value(device, FSK_COMMAND_SCISSOR, FSK_DATA(encoder->wanted.scissor), &encoder->sent.scissor);
}

static fsk_result apply_stencil_reference(fsk_device *device) {
    fski_encoder *encoder = &device->encoder;
    return send_value(device, FSK_COMMAND_STENCIL_REFERENCE, FSK_DATA(encoder->wanted.stencil_reference),
                      &encoder->sent.stencil_reference);
}

static float saturate(float value) { return value > 1 ? 1 : value > 0 ? value : 0; }

static fsk_result apply_blend_constant(fsk_device *device) {
    fski_encoder *encoder = &device->encoder;
    fsk_color given = (encoder->overridden ? &encoder->megastate : &encoder->pipeline->megastate)->blend_constant;
    fsk_color wanted = {saturate(given.r), saturate(given.g), saturate(given.b), saturate(given.a)};
    return send_value(device, FSK_COMMAND_BLEND_CONSTANT, FSK_DATA(wanted), &encoder->sent_blend_constant);
}

fsk_result fski_apply_state(fsk_device *device, uint32_t parts) {
    /* In the order of the dirty bits. The pipeline is first, since it decides what the others must be. */
    static fsk_result (*const apply[])(fsk_device *) = {
        apply_pipeline, apply_bindings, apply_uniforms,          apply_vertex_buffers, apply_index_buffer,
        apply_viewport, apply_scissor,  apply_stencil_reference, apply_blend_constant,
    };
    fski_encoder *encoder = &device->encoder;
    for (uint32_t i = 0; (encoder->dirty & parts) >> i; i++) {
        if (!(encoder->dirty & parts & 1U << i)) continue;
        FSKI_TRY(apply[i](device));
        encoder->dirty &= ~(1U << i);
    }
    return FSK_OK;
}
