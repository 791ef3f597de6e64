/* The least limits that Vulkan allows, no 24-bit depth, and graphics only in the last of three queue families. */
#include "hooks.h"

#include <stdio.h>

#define HOOKS(X)                                                                                                       \
    X(vkGetPhysicalDeviceProperties, )                                                                                 \
    X(vkGetPhysicalDeviceProperties2, )                                                                                \
    X(vkGetPhysicalDeviceFormatProperties, )                                                                           \
    X(vkGetPhysicalDeviceQueueFamilyProperties, )                                                                      \
    X(vkGetPhysicalDeviceQueueFamilyProperties2, )                                                                     \
    X(vkGetPhysicalDeviceSurfaceSupportKHR, )                                                                          \
    X(vkCreateDevice, )                                                                                                \
    X(vkGetDeviceQueue, )                                                                                              \
    X(vkCreateCommandPool, )

static struct { HOOKS(NEXT_MEMBER) } next;

enum { FAMILY_COUNT = GRAPHICS_FAMILY + 1 };

VkDeviceSize strict_largest_allocation(void) { return strict.largest_allocation ? strict.largest_allocation : 1 << 30; }

uint32_t strict_most_allocations(void) { return strict.most_allocations ? strict.most_allocations : 4096; }

static void tighten(VkPhysicalDeviceProperties *properties) {
    snprintf(properties->deviceName, sizeof properties->deviceName, "strict GPU");
    properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    properties->vendorID = 0;
    VkPhysicalDeviceLimits *l = &properties->limits;
    l->maxImageDimension2D = l->maxImageDimensionCube = l->maxFramebufferWidth = l->maxFramebufferHeight = 4096;
    l->maxViewportDimensions[0] = l->maxViewportDimensions[1] = 4096;
    l->viewportBoundsRange[0] = -8192;
    l->viewportBoundsRange[1] = 8191;
    l->maxImageDimension3D = l->maxImageArrayLayers = 256;
    l->maxUniformBufferRange = 16384;
    l->maxStorageBufferRange = 1 << 27;
    l->maxPushConstantsSize = 128;
    l->maxMemoryAllocationCount = strict_most_allocations();
    l->maxSamplerAllocationCount = 4000;
    l->bufferImageGranularity = 131072;
    l->nonCoherentAtomSize = ATOM_BYTES;
    l->minUniformBufferOffsetAlignment = l->minStorageBufferOffsetAlignment = 256;
    l->maxBoundDescriptorSets = l->maxColorAttachments = l->maxFragmentOutputAttachments = 4;
    l->maxPerStageDescriptorSamplers = l->maxPerStageDescriptorSampledImages = 16;
    l->maxPerStageDescriptorStorageBuffers = l->maxPerStageDescriptorStorageImages = 4;
    l->maxPerStageDescriptorUniformBuffers = 12;
    l->maxDescriptorSetUniformBuffersDynamic = 8;
    l->maxVertexInputAttributes = l->maxVertexInputBindings = 16;
    l->maxVertexOutputComponents = l->maxFragmentInputComponents = 64;
    l->maxComputeWorkGroupInvocations = l->maxComputeWorkGroupSize[0] = l->maxComputeWorkGroupSize[1] = 128;
    l->maxComputeWorkGroupSize[2] = 64;
    l->maxComputeSharedMemorySize = 16384;
}

static void hook_vkGetPhysicalDeviceProperties(VkPhysicalDevice adapter, VkPhysicalDeviceProperties *properties) {
    next.vkGetPhysicalDeviceProperties(adapter, properties);
    tighten(properties);
}

static void hook_vkGetPhysicalDeviceProperties2(VkPhysicalDevice adapter, VkPhysicalDeviceProperties2 *properties) {
    next.vkGetPhysicalDeviceProperties2(adapter, properties);
    tighten(&properties->properties);
    for (VkBaseOutStructure *more = properties->pNext; more; more = more->pNext)
        if (more->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES)
            ((VkPhysicalDeviceMaintenance3Properties *)more)->maxMemoryAllocationSize = strict_largest_allocation();
}

static void hook_vkGetPhysicalDeviceFormatProperties(VkPhysicalDevice adapter, VkFormat format,
                                                     VkFormatProperties *properties) {
    next.vkGetPhysicalDeviceFormatProperties(adapter, format, properties);
    if (format == VK_FORMAT_D24_UNORM_S8_UINT || format == VK_FORMAT_X8_D24_UNORM_PACK32)
        *properties = (VkFormatProperties){0};
}

/* ---- Queues ---- */

static VkQueueFamilyProperties family(uint32_t index) {
    static const VkQueueFlags flags[FAMILY_COUNT] = {VK_QUEUE_TRANSFER_BIT, VK_QUEUE_COMPUTE_BIT,
                                                     VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT};
    return (VkQueueFamilyProperties){flags[index], 1, 64, {1, 1, 1}};
}

static void hook_vkGetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice adapter, uint32_t *count,
                                                          VkQueueFamilyProperties *families) {
    (void)adapter;
    if (!families || *count > FAMILY_COUNT) *count = FAMILY_COUNT;
    for (uint32_t i = 0; families && i < *count; i++) families[i] = family(i);
}

static void hook_vkGetPhysicalDeviceQueueFamilyProperties2(VkPhysicalDevice adapter, uint32_t *count,
                                                           VkQueueFamilyProperties2 *families) {
    (void)adapter;
    if (!families || *count > FAMILY_COUNT) *count = FAMILY_COUNT;
    for (uint32_t i = 0; families && i < *count; i++) families[i].queueFamilyProperties = family(i);
}

static uint32_t real_family(uint32_t index) {
    strict_require(index == GRAPHICS_FAMILY, "only the last queue family can draw and present");
    return 0;
}

static VkResult hook_vkGetPhysicalDeviceSurfaceSupportKHR(VkPhysicalDevice adapter, uint32_t index,
                                                          VkSurfaceKHR surface, VkBool32 *supported) {
    *supported = VK_FALSE;
    return index == GRAPHICS_FAMILY ? next.vkGetPhysicalDeviceSurfaceSupportKHR(adapter, 0, surface, supported)
                                    : VK_SUCCESS;
}

static VkResult hook_vkCreateDevice(VkPhysicalDevice adapter, const VkDeviceCreateInfo *info,
                                    const VkAllocationCallbacks *callbacks, VkDevice *device) {
    VkDeviceCreateInfo real = *info;
    VkDeviceQueueCreateInfo queue = *info->pQueueCreateInfos;
    queue.queueFamilyIndex = real_family(queue.queueFamilyIndex);
    real.pQueueCreateInfos = &queue;
    return next.vkCreateDevice(adapter, &real, callbacks, device);
}

static void hook_vkGetDeviceQueue(VkDevice device, uint32_t family_index, uint32_t index, VkQueue *queue) {
    next.vkGetDeviceQueue(device, real_family(family_index), index, queue);
}

static VkResult hook_vkCreateCommandPool(VkDevice device, const VkCommandPoolCreateInfo *info,
                                         const VkAllocationCallbacks *callbacks, VkCommandPool *pool) {
    VkCommandPoolCreateInfo real = *info;
    real.queueFamilyIndex = real_family(info->queueFamilyIndex);
    return next.vkCreateCommandPool(device, &real, callbacks, pool);
}

PFN_vkVoidFunction strict_hook_adapter(const char *name, PFN_vkVoidFunction below) {
    HOOKS(HOOK_IF_NAMED)
    return below;
}
