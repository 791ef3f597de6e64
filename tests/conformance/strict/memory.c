/*
 * Three heaps that fill up, of which the host can map only the system's and a small window on the GPU's. New memory
 * holds rubbish. Cached memory is not coherent: the host sees a copy, which only invalidating brings up to date.
 */
#include "hooks.h"

#include <stdlib.h>
#include <string.h>

#define HOOKS(X)                                                                                                       \
    X(vkGetPhysicalDeviceMemoryProperties, )                                                                           \
    X(vkGetPhysicalDeviceMemoryProperties2, )                                                                          \
    X(vkGetBufferMemoryRequirements, )                                                                                 \
    X(vkGetImageMemoryRequirements, )                                                                                  \
    X(vkAllocateMemory, )                                                                                              \
    X(vkFreeMemory, )                                                                                                  \
    X(vkMapMemory, )                                                                                                   \
    X(vkInvalidateMappedMemoryRanges, )                                                                                \
    X(vkBindBufferMemory, )                                                                                            \
    X(vkBindImageMemory, )

static struct { HOOKS(NEXT_MEMBER) } next;

enum {
    MB = 1 << 20,
    RUBBISH = 0xA5,
    BUFFER_ALIGNMENT = 128, /* Less than an atom, so that it does not align readbacks by itself. */
    IMAGE_ALIGNMENT = 65536,
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    COHERENT = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
    TYPE_COUNT = 5,
    BUFFER_TYPES = 0x1E,
    IMAGE_TYPES = 0x03,
};

static const VkMemoryType types[TYPE_COUNT] = {{0, STRICT_SYSTEM_HEAP},
                                               {LOCAL, STRICT_VIDEO_HEAP},
                                               {VISIBLE | CACHED, STRICT_SYSTEM_HEAP},
                                               {VISIBLE | COHERENT, STRICT_SYSTEM_HEAP},
                                               {LOCAL | VISIBLE | COHERENT, STRICT_BAR_HEAP}};

/* What a VkDeviceMemory points to. */
typedef struct memory {
    VkDeviceMemory real;
    VkDeviceSize size;
    uint32_t type;
    uint8_t *bytes, *hosts_copy;
    bool has_buffers, has_images;
} memory;

static VkDeviceSize heap_size(uint32_t heap) {
    if (strict.heap_sizes[heap]) return strict.heap_sizes[heap];
    return heap == STRICT_BAR_HEAP ? 2 * MB : 1024 * MB;
}

static void hook_vkGetPhysicalDeviceMemoryProperties(VkPhysicalDevice adapter,
                                                     VkPhysicalDeviceMemoryProperties *properties) {
    (void)adapter;
    *properties =
        (VkPhysicalDeviceMemoryProperties){.memoryTypeCount = TYPE_COUNT, .memoryHeapCount = STRICT_HEAP_COUNT};
    memcpy(properties->memoryTypes, types, sizeof types);
    for (uint32_t heap = 0; heap < STRICT_HEAP_COUNT; heap++)
        properties->memoryHeaps[heap] =
            (VkMemoryHeap){heap_size(heap), heap == STRICT_SYSTEM_HEAP ? 0 : VK_MEMORY_HEAP_DEVICE_LOCAL_BIT};
}

static void hook_vkGetPhysicalDeviceMemoryProperties2(VkPhysicalDevice adapter,
                                                      VkPhysicalDeviceMemoryProperties2 *properties) {
    hook_vkGetPhysicalDeviceMemoryProperties(adapter, &properties->memoryProperties);
}

static void hook_vkGetBufferMemoryRequirements(VkDevice device, VkBuffer buffer, VkMemoryRequirements *needs) {
    next.vkGetBufferMemoryRequirements(device, buffer, needs);
    *needs = (VkMemoryRequirements){needs->size, BUFFER_ALIGNMENT, BUFFER_TYPES};
}

static void hook_vkGetImageMemoryRequirements(VkDevice device, VkImage image, VkMemoryRequirements *needs) {
    next.vkGetImageMemoryRequirements(device, image, needs);
    *needs = (VkMemoryRequirements){needs->size, IMAGE_ALIGNMENT, IMAGE_TYPES};
}

static void *checked(void *block) {
    if (!block) abort();
    return block;
}

static VkResult hook_vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                                      const VkAllocationCallbacks *callbacks, VkDeviceMemory *handle) {
    VkMemoryType type = types[info->memoryTypeIndex];
    VkDeviceSize size = info->allocationSize;
    strict_require(strict.allocations < strict_most_allocations(), "maxMemoryAllocationCount was passed");
    strict_require(size <= strict_largest_allocation(), "maxMemoryAllocationSize was passed");
    if (strict.heap_bytes[type.heapIndex] + size > heap_size(type.heapIndex)) return VK_ERROR_OUT_OF_DEVICE_MEMORY;

    memory *made = checked(calloc(1, sizeof *made));
    *made = (memory){.size = size, .type = info->memoryTypeIndex};
    VkMemoryAllocateInfo real = {info->sType, .allocationSize = size};
    if (next.vkAllocateMemory(device, &real, callbacks, &made->real) == VK_SUCCESS)
        next.vkMapMemory(device, made->real, 0, VK_WHOLE_SIZE, 0, (void **)&made->bytes);
    memset(checked(made->bytes), RUBBISH, size);
    if (type.propertyFlags & CACHED) made->hosts_copy = memset(checked(malloc(size)), RUBBISH, size);
    strict.heap_bytes[type.heapIndex] += size;
    strict.allocations++;
    *handle = (VkDeviceMemory)made;
    return VK_SUCCESS;
}

static void hook_vkFreeMemory(VkDevice device, VkDeviceMemory handle, const VkAllocationCallbacks *callbacks) {
    memory *freed = (memory *)handle;
    if (!freed) return;
    strict.heap_bytes[types[freed->type].heapIndex] -= freed->size;
    strict.allocations--;
    next.vkFreeMemory(device, freed->real, callbacks);
    free(freed->hosts_copy);
    free(freed);
}

static VkResult hook_vkMapMemory(VkDevice device, VkDeviceMemory handle, VkDeviceSize offset, VkDeviceSize size,
                                 VkMemoryMapFlags flags, void **bytes) {
    (void)device, (void)size, (void)flags;
    const memory *mapped = (memory *)handle;
    strict_require(types[mapped->type].propertyFlags & VISIBLE, "memory that the host cannot see was mapped");
    *bytes = (mapped->hosts_copy ? mapped->hosts_copy : mapped->bytes) + offset;
    return VK_SUCCESS;
}

static VkResult hook_vkInvalidateMappedMemoryRanges(VkDevice device, uint32_t count,
                                                    const VkMappedMemoryRange *ranges) {
    (void)device;
    for (const VkMappedMemoryRange *range = ranges; range < ranges + count; range++) {
        const memory *stale = (memory *)range->memory;
        VkDeviceSize size = range->size == VK_WHOLE_SIZE ? stale->size - range->offset : range->size;
        strict_require(range->offset % ATOM_BYTES == 0 &&
                           (size % ATOM_BYTES == 0 || range->offset + size == stale->size),
                       "a range is not of whole atoms");
        if (stale->hosts_copy) memcpy(stale->hosts_copy + range->offset, stale->bytes + range->offset, size);
    }
    return VK_SUCCESS;
}

/* Keeping the two kinds in different allocations is more than bufferImageGranularity asks, and simple to check. */
static VkDeviceMemory bind(VkDeviceMemory handle, VkDeviceSize offset, bool image) {
    memory *bound = (memory *)handle;
    *(image ? &bound->has_images : &bound->has_buffers) = true;
    strict_require(!(bound->has_images && bound->has_buffers), "a buffer and an image share an allocation");
    strict_require(offset % (image ? IMAGE_ALIGNMENT : BUFFER_ALIGNMENT) == 0, "a resource is not aligned");
    strict_require((image ? IMAGE_TYPES : BUFFER_TYPES) >> bound->type & 1,
                   "a resource is in a type that it rules out");
    return bound->real;
}

static VkResult hook_vkBindBufferMemory(VkDevice device, VkBuffer buffer, VkDeviceMemory handle, VkDeviceSize offset) {
    return next.vkBindBufferMemory(device, buffer, bind(handle, offset, false), offset);
}

static VkResult hook_vkBindImageMemory(VkDevice device, VkImage image, VkDeviceMemory handle, VkDeviceSize offset) {
    return next.vkBindImageMemory(device, image, bind(handle, offset, true), offset);
}

PFN_vkVoidFunction strict_hook_memory(const char *name, PFN_vkVoidFunction below) {
    HOOKS(HOOK_IF_NAMED)
    return below;
}
