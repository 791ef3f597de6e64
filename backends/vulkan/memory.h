/* GPU memory, suballocated, and the plain buffers that live in it. */
#ifndef FRISKET_VULKAN_MEMORY_H
#define FRISKET_VULKAN_MEMORY_H

#include "result.h"

typedef struct vk_device vk_device;
typedef struct vk_block vk_block;

typedef enum vk_memory_use {
    MEMORY_IMAGE,
    MEMORY_BUFFER,
    MEMORY_UPLOAD, /* Mapped and coherent. Never shared, so it costs no host allocation. */
    MEMORY_READBACK,
    MEMORY_USE_COUNT
} vk_memory_use;

typedef struct vk_memory {
    VkPhysicalDeviceMemoryProperties properties;
    VkDeviceSize largest_allocation;
    uint32_t allocation_count;
    vk_block *blocks[MEMORY_USE_COUNT][VK_MAX_MEMORY_TYPES];
} vk_memory;

typedef struct vk_allocation {
    VkDeviceMemory memory;
    VkDeviceSize offset, size;
    uint8_t *mapped; /* For uploads and readbacks. */
    vk_block *block; /* NULL if it has all of `memory` to itself. */
} vk_allocation;

typedef struct vk_bound_buffer {
    VkBuffer handle;
    vk_allocation allocation;
} vk_bound_buffer;

void fski_vk_open_memory(vk_device *device);

/* Short of memory, it finishes the open batch to free what has been destroyed; but not for an upload. */
fsk_result fski_vk_allocate(vk_device *device, const VkMemoryRequirements *needs, vk_memory_use use,
                            vk_allocation *allocation);

/* Zero is ignored. */
void fski_vk_free(vk_device *device, const vk_allocation *allocation);

/* Gives back the blocks that hold nothing. */
void fski_vk_trim_memory(vk_device *device);

/* `buffer` starts as zero, and is zero again after a failure or after it is unbound. */
fsk_result fski_vk_bind_buffer(vk_device *device, VkDeviceSize size, VkBufferUsageFlags usage, vk_memory_use use,
                               vk_bound_buffer *buffer);
void fski_vk_unbind_buffer(vk_device *device, vk_bound_buffer *buffer);

static inline VkDeviceSize align_up(VkDeviceSize size, VkDeviceSize power_of_two) {
    return (size + power_of_two - 1) & ~(power_of_two - 1);
}

#endif
