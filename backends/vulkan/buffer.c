/* Buffers. They live in the GPU's own memory, and are written through staging, which keeps updates in call order. */
#include "device.h"

#include <string.h>

static void release_buffer(vk_device *device, void *object) {
    fski_vk_unbind_buffer(device, &((vk_buffer *)object)->bound);
}

static VkBufferUsageFlags buffer_usage(uint32_t usage) {
    VkBufferUsageFlags flags = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    if (usage & FSK_BUFFER_VERTEX) flags |= VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
    if (usage & FSK_BUFFER_INDEX) flags |= VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
    if (usage & FSK_BUFFER_UNIFORM) flags |= VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    if (usage & FSK_BUFFER_STORAGE) flags |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    if (usage & FSK_BUFFER_INDIRECT) flags |= VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    return flags;
}

static fsk_result build_buffer(vk_device *device, vk_buffer *buffer, const fsk_buffer_desc *desc) {
    /* A fill writes whole words. To robustBufferAccess, a vertex is out of bounds unless its whole stride is there. */
    VkDeviceSize size = align_up(desc->size, sizeof(uint32_t));
    if (desc->usage & FSK_BUFFER_VERTEX) size += FSK_MAX_VERTEX_STRIDE;
    FSKI_TRY(fski_vk_bind_buffer(device, size, buffer_usage(desc->usage), MEMORY_BUFFER, &buffer->bound));
    FSKI_TRY(fski_vk_record(device));
    buffer->object.bytes = size;
    VK_LABEL(device, BUFFER, buffer->bound.handle, desc->label);
    fski_vk_before_transfer(device, (vk_place){0}, (vk_place){.buffer = buffer, .size = desc->size});
    device->vk.vkCmdFillBuffer(device->commands, buffer->bound.handle, 0, size, 0);
    return FSK_OK;
}

fsk_result fski_vk_create_buffer(void *self, const fsk_buffer_desc *desc, void **buffer) {
    FSKI_TRY(fski_vk_new_object(self, sizeof(vk_buffer), release_buffer, buffer));
    return fski_vk_keep_if(self, build_buffer(self, *buffer, desc), buffer);
}

fsk_result fski_vk_update_buffer(void *self, void *buffer, size_t offset, fsk_data data) {
    vk_device *device = self;
    const vk_buffer *to = buffer;
    for (size_t done = 0; done < data.size; done += STAGING_CHUNK_BYTES) {
        size_t size = MIN(data.size - done, (size_t)STAGING_CHUNK_BYTES);
        vk_staging staging;
        FSKI_TRY(fski_vk_stage(device, size, data.size, &staging));
        memcpy(staging.bytes, (const uint8_t *)data.bytes + done, size);
        fski_vk_before_transfer(device, (vk_place){0}, (vk_place){to, offset + done, size});
        device->vk.vkCmdCopyBuffer(device->commands, staging.buffer, to->bound.handle, 1,
                                   &(VkBufferCopy){staging.offset, offset + done, size});
    }
    return FSK_OK;
}

fsk_result fski_vk_copy_buffer(void *self, void *from, size_t from_offset, void *to, size_t to_offset, size_t size) {
    vk_device *device = self;
    const vk_buffer *source = from, *destination = to;
    FSKI_TRY(fski_vk_record(device));
    fski_vk_before_transfer(device, (vk_place){source, from_offset, size}, (vk_place){destination, to_offset, size});
    device->vk.vkCmdCopyBuffer(device->commands, source->bound.handle, destination->bound.handle, 1,
                               &(VkBufferCopy){from_offset, to_offset, size});
    return FSK_OK;
}
