#include "state.h"

typedef struct readback_object {
    fski_object object;
    size_t size;
} readback_object;

/* With `to_end`, a size of 0 reaches to the buffer's end. */
static fsk_result plan_buffer(fsk_device *device, fsk_buffer buffer, size_t offset, size_t size, bool to_end,
                              fsk_backend_readback *plan) {
    const fski_buffer *found = fski_find(device, FSKI_KIND_BUFFER, buffer.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    if (to_end && size == 0) size = offset < found->size ? found->size - offset : 1;
    *plan = (fsk_backend_readback){device->subject, .buffer = found->object.native, .offset = offset, .size = size};
    return fski_buffer_check_range(device, found, offset, size);
}

static fsk_result plan_texture(fsk_device *device, fsk_texture texture, const fsk_texture_region *region,
                               fsk_backend_readback *plan) {
    fski_texture *found = fski_find(device, FSKI_KIND_TEXTURE, texture.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    FSKI_TRY(fski_check_format(device, found->desc.format, FSK_FORMAT_CAN_READ));
    fski_texel_span span;
    FSKI_TRY(fski_texture_span(device, found, region, 0, &span));
    *plan = (fsk_backend_readback){device->subject, .texture = found->object.native, .size = span.size,
                                   .region = span.region};
    return fski_zero_blank(device, found, 1U << span.region.level);
}

static fsk_result check_destination(fsk_device *device, size_t size, const void *bytes, size_t capacity) {
    if (!bytes) return fski_fail_null(device, "the destination");
    if (capacity < size)
        return FSKI_INVALID(device, "the result has %zu bytes, and there is room for %zu", size, capacity);
    return FSK_OK;
}

/* ---- Blocking ---- */

static fsk_result read_now(fsk_device *device, const fsk_backend_readback *plan, void *bytes, size_t capacity) {
    if (plan->size == 0) return FSK_OK;
    FSKI_TRY(check_destination(device, plan->size, bytes, capacity));
    void *native = NULL;
    FSKI_TRY(FSKI_CREATE(device, create_readback, plan, &native));
    fsk_result result = FSKI_CALL(device, fetch_readback, native, true, bytes);
    fski_release_native(device, FSK_OBJECT_READBACK, native);
    return result;
}

fsk_result fsk_buffer_read(fsk_device *device, fsk_buffer buffer, size_t offset, void *bytes, size_t size) {
    FSKI_ENTER(device, FSKI_IDLE);
    fsk_backend_readback plan = {0};
    FSKI_TRY(plan_buffer(device, buffer, offset, size, false, &plan));
    return read_now(device, &plan, bytes, size);
}

fsk_result fsk_texture_read(fsk_device *device, fsk_texture texture, const fsk_texture_region *region, void *pixels,
                            size_t capacity) {
    FSKI_ENTER(device, FSKI_IDLE);
    fsk_backend_readback plan = {0};
    FSKI_TRY(plan_texture(device, texture, region, &plan));
    return read_now(device, &plan, pixels, capacity);
}

/* ---- Not blocking ---- */

fsk_result fsk_readback_create(fsk_device *device, const fsk_readback_desc *desc, fsk_readback *readback) {
    FSKI_ENTER_CREATE(device, FSKI_IDLE, FSKI_KIND_READBACK, desc, readback);
    if (!desc->buffer.id == !desc->texture.id) return FSKI_INVALID(device, "give either a buffer or a texture to read");
    fsk_backend_readback plan = {0};
    FSKI_TRY(desc->buffer.id ? plan_buffer(device, desc->buffer, desc->offset, desc->size, true, &plan)
                             : plan_texture(device, desc->texture, &desc->region, &plan));
    readback_object *made = fski_object_new(device, FSKI_KIND_READBACK, sizeof *made);
    if (!made) return FSK_ERROR_OUT_OF_MEMORY;
    made->size = plan.size;
    fsk_result result = FSKI_CREATE(device, create_readback, &plan, &made->object.native);
    return fski_object_finish(device, &made->object, result, &readback->id);
}

static fsk_result fetch(fsk_device *device, fsk_readback readback, bool wait, void *bytes, size_t capacity) {
    const readback_object *found = fski_find(device, FSKI_KIND_READBACK, readback.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    FSKI_TRY(check_destination(device, found->size, bytes, capacity));
    return FSKI_CALL(device, fetch_readback, found->object.native, wait, bytes);
}

fsk_result fsk_readback_poll(fsk_device *device, fsk_readback readback, void *bytes, size_t capacity) {
    FSKI_ENTER(device, FSKI_IDLE);
    return fetch(device, readback, false, bytes, capacity);
}

fsk_result fsk_readback_wait(fsk_device *device, fsk_readback readback, void *bytes, size_t capacity) {
    FSKI_ENTER(device, FSKI_IDLE);
    return fetch(device, readback, true, bytes, capacity);
}

fsk_result fsk_readback_destroy(fsk_device *device, fsk_readback readback) {
    return fski_destroy_handle(device, __func__, FSKI_KIND_READBACK, readback.id);
}
