/*
 * A driver may allow only 4,096 allocations, so resources share blocks. There is a list of blocks for each use
 * and memory type: images never lie beside buffers, which satisfies bufferImageGranularity without padding. A
 * block keeps its gaps in address order, gives out the first that fits, and merges them as they come back.
 * Blocks start small and grow with their list. A list keeps one empty block for a while, so that a resource
 * that comes and goes each frame costs no allocation, and gives back any other at once.
 */
#include "device.h"

#include <string.h>

enum { MIN_BLOCK_BYTES = 4 << 20, MAX_BLOCK_BYTES = 64 << 20, MAX_SHARED_BYTES = MAX_BLOCK_BYTES / 4 };

typedef struct gap {
    VkDeviceSize begin, end;
} gap;

struct vk_block {
    vk_block *next, **list;
    vk_allocation whole;
    size_t tenants;
    gap *gaps; /* With room for one more than there are tenants, so freeing cannot fail. */
    size_t gap_count, gap_capacity;
};

/* ---- Gaps ---- */

static void insert_gap(vk_block *block, size_t at, gap inserted) {
    memmove(block->gaps + at + 1, block->gaps + at, (block->gap_count++ - at) * sizeof(gap));
    block->gaps[at] = inserted;
}

static void remove_gap(vk_block *block, size_t at) {
    memmove(block->gaps + at, block->gaps + at + 1, (--block->gap_count - at) * sizeof(gap));
}

static bool take_range(vk_block *block, const VkMemoryRequirements *needs, vk_allocation *allocation) {
    for (size_t i = 0; i < block->gap_count; i++) {
        gap found = block->gaps[i];
        VkDeviceSize begin = align_up(found.begin, needs->alignment), end = begin + needs->size;
        if (end > found.end) continue;
        if (end < found.end) block->gaps[i].begin = end;
        else remove_gap(block, i);
        if (found.begin < begin) insert_gap(block, i, (gap){found.begin, begin});
        block->tenants++;
        uint8_t *mapped = block->whole.mapped ? block->whole.mapped + begin : NULL;
        *allocation = (vk_allocation){block->whole.memory, begin, needs->size, mapped, block};
        return true;
    }
    return false;
}

static void return_range(vk_block *block, gap freed) {
    size_t at = 0;
    while (at < block->gap_count && block->gaps[at].begin < freed.begin) at++;
    if (at < block->gap_count && block->gaps[at].begin == freed.end) {
        freed.end = block->gaps[at].end;
        remove_gap(block, at);
    }
    if (at > 0 && block->gaps[at - 1].end == freed.begin) block->gaps[at - 1].end = freed.end;
    else insert_gap(block, at, freed);
    block->tenants--;
}

/* ---- Blocks ---- */

static void free_whole(vk_device *device, VkDeviceMemory memory) {
    if (!memory) return;
    device->vk.vkFreeMemory(device->handle, memory, NULL);
    device->memory.allocation_count--;
}

static VkResult allocate_whole(vk_device *device, VkDeviceSize size, vk_memory_use use, uint32_t type,
                               vk_allocation *allocation) {
    const VkPhysicalDeviceMemoryProperties *properties = &device->memory.properties;
    /* A driver need not refuse a request past any of these. */
    if (size > properties->memoryHeaps[properties->memoryTypes[type].heapIndex].size ||
        size > device->memory.largest_allocation ||
        device->memory.allocation_count == device->adapter.properties.limits.maxMemoryAllocationCount)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = size, .memoryTypeIndex = type};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkResult code = device->vk.vkAllocateMemory(device->handle, &info, NULL, &memory);
    if (code != VK_SUCCESS) return code;
    device->memory.allocation_count++;

    void *mapped = NULL;
    if (use == MEMORY_UPLOAD || use == MEMORY_READBACK)
        code = device->vk.vkMapMemory(device->handle, memory, 0, VK_WHOLE_SIZE, 0, &mapped);
    if (code == VK_SUCCESS) *allocation = (vk_allocation){.memory = memory, .size = size, .mapped = mapped};
    else free_whole(device, memory);
    return code;
}

static void free_block(vk_device *device, vk_block *block) {
    free_whole(device, block->whole.memory);
    fsk_host_free(device->host, block->gaps);
    fsk_host_free(device->host, block);
}

static void free_empty_blocks(vk_device *device, vk_block **link, const vk_block *spared) {
    while (*link) {
        vk_block *block = *link;
        if (block->tenants || block == spared) {
            link = &block->next;
        } else {
            *link = block->next;
            free_block(device, block);
        }
    }
}

static bool make_room_for_tenant(const fsk_host *host, vk_block *block) {
    return fsk_host_reserve(host, &block->gaps, &block->gap_capacity, block->tenants + 2, sizeof(gap));
}

/* Here VK_ERROR_OUT_OF_HOST_MEMORY may also come from the host's allocator. */
static VkResult allocate_in_type(vk_device *device, const VkMemoryRequirements *needs, vk_memory_use use, uint32_t type,
                                 vk_allocation *allocation) {
    if (use == MEMORY_UPLOAD || needs->size > MAX_SHARED_BYTES)
        return allocate_whole(device, needs->size, use, type, allocation);

    vk_block **list = &device->memory.blocks[use][type], **end = list;
    VkDeviceSize held = 0;
    for (; *end; end = &(*end)->next) {
        if (!make_room_for_tenant(device->host, *end)) return VK_ERROR_OUT_OF_HOST_MEMORY;
        if (take_range(*end, needs, allocation)) return VK_SUCCESS;
        held += (*end)->whole.size;
    }

    vk_block *block = fsk_host_allocate(device->host, 1, sizeof *block);
    if (!block) return VK_ERROR_OUT_OF_HOST_MEMORY;
    VkDeviceSize size = MIN(align_up(held + needs->size, MIN_BLOCK_BYTES), (VkDeviceSize)MAX_BLOCK_BYTES);
    VkResult code = make_room_for_tenant(device->host, block) ? allocate_whole(device, size, use, type, &block->whole)
                                                              : VK_ERROR_OUT_OF_HOST_MEMORY;
    if (code != VK_SUCCESS) {
        free_block(device, block);
        /* A heap too full for another block may still hold this one resource. */
        return code == VK_ERROR_OUT_OF_DEVICE_MEMORY ? allocate_whole(device, needs->size, use, type, allocation)
                                                     : code;
    }
    block->list = list;
    *end = block;
    insert_gap(block, 0, (gap){0, size});
    take_range(block, needs, allocation);
    return VK_SUCCESS;
}

/* Vulkan orders the types so that the first with some flags is the plainest and fastest that has them. */
static VkResult allocate_with_flags(vk_device *device, const VkMemoryRequirements *needs, vk_memory_use use,
                                    VkMemoryPropertyFlags flags, vk_allocation *allocation) {
    const VkMemoryPropertyFlags ordinary = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                           VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    const VkPhysicalDeviceMemoryProperties *properties = &device->memory.properties;
    VkResult code = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (uint32_t type = 0; type < properties->memoryTypeCount && code == VK_ERROR_OUT_OF_DEVICE_MEMORY; type++) {
        VkMemoryPropertyFlags has = properties->memoryTypes[type].propertyFlags;
        if ((needs->memoryTypeBits >> type & 1) && (has & flags) == flags && !(has & ~ordinary))
            code = allocate_in_type(device, needs, use, type, allocation);
    }
    return code;
}

fsk_result fski_vk_allocate(vk_device *device, const VkMemoryRequirements *needs, vk_memory_use use,
                            vk_allocation *allocation) {
    static const struct {
        VkMemoryPropertyFlags required, preferred;
    } flags[MEMORY_USE_COUNT] = {
        [MEMORY_IMAGE] = {0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
        [MEMORY_BUFFER] = {0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
        [MEMORY_UPLOAD] = {VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT, 0},
        [MEMORY_READBACK] = {VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT, VK_MEMORY_PROPERTY_HOST_CACHED_BIT},
    };
    VkMemoryRequirements padded = *needs;
    if (use == MEMORY_READBACK) {
        /* Cached memory may not be coherent, and is then invalidated in whole atoms. */
        padded.alignment = MAX(padded.alignment, device->adapter.properties.limits.nonCoherentAtomSize);
        padded.size = align_up(padded.size, padded.alignment);
    }

    VkMemoryPropertyFlags enough = flags[use].required, best = enough | flags[use].preferred;
    VkResult code = allocate_with_flags(device, &padded, use, best, allocation);
    if (code == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        if (device->first_retired && use != MEMORY_UPLOAD) FSKI_TRY(fski_vk_submit(device, true));
        fski_vk_trim_memory(device);
        code = allocate_with_flags(device, &padded, use, best, allocation);
    }
    if (code == VK_ERROR_OUT_OF_DEVICE_MEMORY) code = allocate_with_flags(device, &padded, use, enough, allocation);
    if (code == VK_ERROR_OUT_OF_HOST_MEMORY) return fski_vk_no_host_memory(device->host);
    return fski_vk_check(device->host, code, "vkAllocateMemory");
}

void fski_vk_free(vk_device *device, const vk_allocation *allocation) {
    vk_block *block = allocation->block;
    if (!block) {
        free_whole(device, allocation->memory);
        return;
    }
    return_range(block, (gap){allocation->offset, allocation->offset + allocation->size});
    if (!block->tenants) free_empty_blocks(device, block->list, block);
}

void fski_vk_trim_memory(vk_device *device) {
    for (int use = 0; use < MEMORY_USE_COUNT; use++)
        for (uint32_t type = 0; type < VK_MAX_MEMORY_TYPES; type++)
            free_empty_blocks(device, &device->memory.blocks[use][type], NULL);
}

/*
 * Lavapipe allocates 64 KB for each change of state, on a thread of its own, and frees it all when the frame is done.
 * glibc hands those pages back and faults them in again every time, which can be a quarter of a frame, until it has
 * seen a large block freed: from then on it keeps twice that much. This block is never touched, so it costs nothing.
 */
static void steady_lavapipes_heap(vk_device *device) {
    enum { LARGEST_THAT_GLIBC_HEEDS = 31 << 20 };
    vk_allocation block = {0};
    if (allocate_whole(device, LARGEST_THAT_GLIBC_HEEDS, MEMORY_BUFFER, 0, &block) == VK_SUCCESS)
        free_whole(device, block.memory);
}

void fski_vk_open_memory(vk_device *device) {
    VkPhysicalDeviceMaintenance3Properties more = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES};
    VkPhysicalDeviceProperties2 query = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &more};
    device->instance.vk.vkGetPhysicalDeviceProperties2(device->adapter.handle, &query);
    device->instance.vk.vkGetPhysicalDeviceMemoryProperties(device->adapter.handle, &device->memory.properties);
    device->memory.largest_allocation = more.maxMemoryAllocationSize;
    if (!device->adopted && query.properties.vendorID == VK_VENDOR_ID_MESA) steady_lavapipes_heap(device);
}

/* ---- Buffers ---- */

fsk_result fski_vk_bind_buffer(vk_device *device, VkDeviceSize size, VkBufferUsageFlags usage, vk_memory_use use,
                               vk_bound_buffer *buffer) {
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    FSKI_TRY(VK_CREATE(device, vkCreateBuffer, &info, &buffer->handle));
    VkMemoryRequirements needs;
    device->vk.vkGetBufferMemoryRequirements(device->handle, buffer->handle, &needs);
    fsk_result result = fski_vk_allocate(device, &needs, use, &buffer->allocation);
    if (result == FSK_OK)
        result = VK_CALL(device, vkBindBufferMemory, device->handle, buffer->handle, buffer->allocation.memory,
                         buffer->allocation.offset);
    if (result != FSK_OK) fski_vk_unbind_buffer(device, buffer);
    return result;
}

void fski_vk_unbind_buffer(vk_device *device, vk_bound_buffer *buffer) {
    device->vk.vkDestroyBuffer(device->handle, buffer->handle, NULL);
    fski_vk_free(device, &buffer->allocation);
    *buffer = (vk_bound_buffer){0};
}
