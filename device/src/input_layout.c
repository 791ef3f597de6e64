#include "state.h"

#include <string.h>

static uint32_t end_of(const fsk_vertex_attribute *attribute) {
    return attribute->offset + fsk_vertex_format_describe(attribute->format)->bytes;
}

static fsk_result check_attribute(fsk_device *device, const fsk_input_layout_desc *desc, size_t location) {
    const fsk_vertex_attribute *attribute = &desc->attributes[location];
    FSKI_CHECK_ENUM(device, "an attribute's format", attribute->format, FSK_VERTEX_FORMAT_COUNT);
    if (attribute->buffer >= FSK_MAX_VERTEX_BUFFERS)
        return FSKI_INVALID(device, "attribute %zu is in buffer %u, and the slots are 0 to %d", location,
                            attribute->buffer, FSK_MAX_VERTEX_BUFFERS - 1);
    if (attribute->offset % 4)
        return FSKI_INVALID(device, "attribute %zu has offset %u; it must be a multiple of 4", location,
                            attribute->offset);
    if (attribute->offset > FSK_MAX_VERTEX_STRIDE || end_of(attribute) > FSK_MAX_VERTEX_STRIDE)
        return FSKI_FAIL(device, FSK_ERROR_LIMIT, "attribute %zu, at offset %u, ends past the longest stride, %d",
                         location, attribute->offset, FSK_MAX_VERTEX_STRIDE);
    uint32_t stride = desc->buffers[attribute->buffer].stride;
    if (stride && end_of(attribute) > stride)
        return FSKI_INVALID(device, "attribute %zu ends at byte %u, past its buffer's stride of %u", location,
                            end_of(attribute), stride);
    return FSK_OK;
}

static fsk_result check_stride(fsk_device *device, size_t slot, uint32_t stride) {
    if (stride % 4) return FSKI_INVALID(device, "buffer %zu has stride %u; it must be a multiple of 4", slot, stride);
    if (stride > FSK_MAX_VERTEX_STRIDE)
        return FSKI_FAIL(device, FSK_ERROR_LIMIT, "buffer %zu has stride %u, and the limit is %d", slot, stride,
                         FSK_MAX_VERTEX_STRIDE);
    return FSK_OK;
}

fsk_result fsk_input_layout_create(fsk_device *device, const fsk_input_layout_desc *desc, fsk_input_layout *layout) {
    FSKI_ENTER_CREATE(device, FSKI_WORKING, FSKI_KIND_INPUT_LAYOUT, desc, layout);
    for (size_t i = 0; i < FSK_MAX_VERTEX_BUFFERS; i++) FSKI_TRY(check_stride(device, i, desc->buffers[i].stride));
    fsk_input_layout_desc filled = *desc;
    filled.label = NULL;
    for (size_t i = 0; i < FSK_MAX_VERTEX_ATTRIBUTES; i++) {
        const fsk_vertex_attribute *attribute = &desc->attributes[i];
        if (!attribute->format) continue;
        FSKI_TRY(check_attribute(device, desc, i));
        uint32_t *stride = &filled.buffers[attribute->buffer].stride;
        if (*stride < end_of(attribute)) *stride = end_of(attribute);
    }
    fski_input_layout *made = fski_object_new(device, FSKI_KIND_INPUT_LAYOUT, sizeof *made);
    if (!made) return FSK_ERROR_OUT_OF_MEMORY;
    made->desc = filled;
    layout->id = made->object.id;
    return FSK_OK;
}

fsk_result fsk_input_layout_destroy(fsk_device *device, fsk_input_layout layout) {
    return fski_destroy_handle(device, __func__, FSKI_KIND_INPUT_LAYOUT, layout.id);
}

fsk_result fski_vertex_input_select(fsk_device *device, const fsk_input_layout_desc *layout,
                                    const fsk_reflection *reflection, fski_vertex_input *input) {
    /* It is found by its bytes, so it is zeroed whole and filled field by field. */
    memset(input, 0, sizeof *input);
    for (size_t i = 0; i < FSK_MAX_VERTEX_ATTRIBUTES; i++) {
        const fsk_shader_variable *variable = &reflection->inputs[i];
        if (!variable->name) continue;
        const fsk_vertex_attribute *attribute = &layout->attributes[i];
        const fsk_vertex_format_info *format = fsk_vertex_format_describe(attribute->format);
        if (!format)
            return FSKI_INVALID(device, "the program reads \"%s\"; give it an input layout with attribute %zu",
                                variable->name, i);
        if (fski_scalar_for(format->type) != variable->scalar)
            return FSKI_INVALID(device, "the program reads \"%s\" as %s, and attribute %zu, in format %s, gives %s",
                                variable->name, fski_scalar_name(variable->scalar), i, format->name,
                                fski_scalar_name(fski_scalar_for(format->type)));

        uint32_t slot = attribute->buffer;
        input->desc.attributes[i] = *attribute;
        input->desc.buffers[slot].stride = layout->buffers[slot].stride;
        input->desc.buffers[slot].per_instance = layout->buffers[slot].per_instance;
        if (input->element_size[slot] < end_of(attribute)) input->element_size[slot] = end_of(attribute);
    }
    return FSK_OK;
}
