#include "state.h"

#include <inttypes.h>

enum { ALL_USAGES = 2 * FSK_BUFFER_INDIRECT - 1 };

fsk_result fski_buffer_check_range(fsk_device *device, const fski_buffer *buffer, size_t offset, uint64_t size) {
    if (offset <= buffer->size && size <= buffer->size - offset) return FSK_OK;
    return FSKI_INVALID(device, "%" PRIu64 " bytes at offset %zu run past the end of buffer \"%s\", which has %u", size,
                        offset, buffer->object.label, buffer->size);
}

static const char *usage_name(uint32_t usage) {
    switch (usage) {
    case FSK_BUFFER_VERTEX: return "VERTEX";
    case FSK_BUFFER_INDEX: return "INDEX";
    case FSK_BUFFER_UNIFORM: return "UNIFORM";
    case FSK_BUFFER_STORAGE: return "STORAGE";
    default: return "INDIRECT";
    }
}

fsk_result fski_buffer_check_use(fsk_device *device, const fski_buffer *buffer, uint32_t usage, size_t offset,
                                 uint32_t alignment) {
    const char *label = buffer->object.label;
    if (!(buffer->usage & usage))
        return FSKI_INVALID(device, "create buffer \"%s\" with FSK_BUFFER_%s in its usage to use it so", label,
                            usage_name(usage));
    if (offset & (alignment - 1))
        return FSKI_INVALID(device, "offset %zu into buffer \"%s\" must be a multiple of %u", offset, label, alignment);
    if (offset >= buffer->size)
        return FSKI_INVALID(device, "offset %zu is not within buffer \"%s\", which has %u bytes", offset, label,
                            buffer->size);
    return FSK_OK;
}

static fsk_result write_bytes(fsk_device *device, fski_buffer *buffer, size_t offset, fsk_data data) {
    if (data.size == 0) return FSK_OK;
    FSKI_TRY(fski_order_transfer(device, NULL, &buffer->object));
    FSKI_TRY(FSKI_CALL(device, update_buffer, buffer->object.native, offset, data));
    device->frame.upload_bytes += data.size;
    return FSK_OK;
}

static fsk_result check_desc(fsk_device *device, const fsk_buffer_desc *desc) {
    if (desc->usage > ALL_USAGES) return FSKI_INVALID(device, "usage is 0x%X; use only FSK_BUFFER_ bits", desc->usage);
    if (desc->usage & FSK_BUFFER_STORAGE && !fski_features(device)->compute)
        return fski_fail_feature(device, "compute");
    if (desc->usage & FSK_BUFFER_INDIRECT && !fski_features(device)->indirect)
        return fski_fail_feature(device, "indirect");
    if (desc->size == 0) return FSKI_INVALID(device, "the size is 0; give a size, or data");
    if (desc->size > FSK_MAX_BUFFER_BYTES)
        return FSKI_FAIL(device, FSK_ERROR_LIMIT, "the size is %zu, and a buffer holds at most %d bytes", desc->size,
                         FSK_MAX_BUFFER_BYTES);
    if (desc->data.size > desc->size)
        return FSKI_INVALID(device, "%zu bytes of data do not fit in a size of %zu", desc->data.size, desc->size);
    if (desc->data.size && !desc->data.bytes) return fski_fail_null(device, "data.bytes");
    return FSK_OK;
}

fsk_result fsk_buffer_create(fsk_device *device, const fsk_buffer_desc *desc, fsk_buffer *buffer) {
    FSKI_ENTER_CREATE(device, FSKI_WORKING, FSKI_KIND_BUFFER, desc, buffer);
    fsk_buffer_desc filled = *desc;
    if (!filled.usage) filled.usage = FSK_BUFFER_VERTEX;
    if (!filled.size) filled.size = desc->data.size;
    FSKI_TRY(check_desc(device, &filled));

    fski_buffer *made = fski_object_new(device, FSKI_KIND_BUFFER, sizeof *made);
    if (!made) return FSK_ERROR_OUT_OF_MEMORY;
    made->size = (uint32_t)filled.size;
    made->usage = filled.usage;
    filled.label = made->object.label;
    filled.data = (fsk_data){0};
    fsk_result result = FSKI_CREATE(device, create_buffer, &filled, &made->object.native);
    if (result >= 0) result = write_bytes(device, made, 0, desc->data);
    return fski_object_finish(device, &made->object, result, &buffer->id);
}

fsk_result fsk_buffer_destroy(fsk_device *device, fsk_buffer buffer) {
    return fski_destroy_handle(device, __func__, FSKI_KIND_BUFFER, buffer.id);
}

fsk_result fsk_buffer_update(fsk_device *device, fsk_buffer buffer, size_t offset, fsk_data data) {
    FSKI_ENTER(device, FSKI_WORKING);
    fski_buffer *found = fski_find(device, FSKI_KIND_BUFFER, buffer.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    if (data.size && !data.bytes) return fski_fail_null(device, "data.bytes");
    FSKI_TRY(fski_buffer_check_range(device, found, offset, data.size));
    return write_bytes(device, found, offset, data);
}

fsk_result fsk_buffer_copy(fsk_device *device, fsk_buffer from, size_t from_offset, fsk_buffer to, size_t to_offset,
                           size_t size) {
    FSKI_ENTER(device, FSKI_WORKING);
    fski_buffer *source = fski_find(device, FSKI_KIND_BUFFER, from.id);
    fski_buffer *destination = source ? fski_find(device, FSKI_KIND_BUFFER, to.id) : NULL;
    if (!destination) return FSK_ERROR_INVALID_HANDLE;
    FSKI_TRY(fski_buffer_check_range(device, source, from_offset, size));
    FSKI_TRY(fski_buffer_check_range(device, destination, to_offset, size));
    if (source == destination && from_offset < to_offset + size && to_offset < from_offset + size)
        return FSKI_INVALID(device, "the two ranges overlap; copy through another buffer");
    if (size == 0) return FSK_OK;
    FSKI_TRY(fski_order_transfer(device, &source->object, &destination->object));
    return FSKI_CALL(device, copy_buffer, source->object.native, from_offset, destination->object.native, to_offset,
                     size);
}
