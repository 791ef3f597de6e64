/* Readbacks: a copy into mapped memory, which is ready once its batch has finished. */
#include "device.h"

#include <string.h>

typedef struct vk_readback {
    vk_object object;
    vk_bound_buffer bound;
    size_t size;
    uint64_t serial;
} vk_readback;

static void release_readback(vk_device *device, void *object) {
    fski_vk_unbind_buffer(device, &((vk_readback *)object)->bound);
}

static fsk_result build_readback(vk_device *device, vk_readback *readback, const fsk_backend_readback *desc) {
    FSKI_TRY(
        fski_vk_bind_buffer(device, desc->size, VK_BUFFER_USAGE_TRANSFER_DST_BIT, MEMORY_READBACK, &readback->bound));
    FSKI_TRY(fski_vk_record(device));
    VkBuffer to = readback->bound.handle;
    VK_LABEL(device, BUFFER, to, desc->label);
    readback->object.bytes = readback->size = desc->size;
    readback->serial = fski_vk_latest_serial(device);

    const vk_buffer *buffer = desc->buffer;
    vk_texture *texture = desc->texture;
    fski_vk_before_transfer(device, (vk_place){buffer, desc->offset, desc->size, texture, &desc->region},
                            (vk_place){0});
    if (texture) {
        VkBufferImageCopy copy = fski_vk_buffer_image_copy(texture, &desc->region, 0, 0);
        device->vk.vkCmdCopyImageToBuffer(device->commands, texture->image, texture->layout, to, 1, &copy);
    } else {
        VkBufferCopy copy = {desc->offset, 0, desc->size};
        device->vk.vkCmdCopyBuffer(device->commands, buffer->bound.handle, to, 1, &copy);
    }
    return FSK_OK;
}

fsk_result fski_vk_create_readback(void *self, const fsk_backend_readback *desc, void **readback) {
    FSKI_TRY(fski_vk_new_object(self, sizeof(vk_readback), release_readback, readback));
    return fski_vk_keep_if(self, build_readback(self, *readback, desc), readback);
}

fsk_result fski_vk_fetch_readback(void *self, void *readback, bool wait, void *bytes) {
    vk_device *device = self;
    const vk_readback *from = readback;
    const vk_allocation *allocation = &from->bound.allocation;
    fsk_result reached = fski_vk_reach(device, from->serial, wait);
    if (reached != FSK_OK) return reached;
    VkMappedMemoryRange range = {.sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
                                 .memory = allocation->memory,
                                 .offset = allocation->offset,
                                 .size = allocation->size};
    FSKI_TRY(VK_CALL(device, vkInvalidateMappedMemoryRanges, device->handle, 1, &range));
    memcpy(bytes, allocation->mapped, from->size);
    return FSK_OK;
}
