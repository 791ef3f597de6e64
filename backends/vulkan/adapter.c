#include "adapter.h"

#include <stdio.h>
#include <string.h>

/* Drivers have a handful of each. Any past these are not seen. */
enum { MAX_ADAPTERS = 32, MAX_QUEUE_FAMILIES = 32 };

typedef struct adapter_list {
    VkPhysicalDevice handles[MAX_ADAPTERS];
    uint32_t count;
} adapter_list;

typedef struct family_list {
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count;
} family_list;

static fsk_result enumerate(const vk_instance *instance, adapter_list *list) {
    list->count = MAX_ADAPTERS;
    return VK_CALL(instance, vkEnumeratePhysicalDevices, instance->handle, &list->count, list->handles);
}

static family_list inspect(const vk_instance *instance, VkPhysicalDevice handle, vk_adapter *adapter) {
    family_list list = {.count = MAX_QUEUE_FAMILIES};
    *adapter = (vk_adapter){.handle = handle};
    instance->vk.vkGetPhysicalDeviceProperties(handle, &adapter->properties);
    instance->vk.vkGetPhysicalDeviceQueueFamilyProperties(handle, &list.count, list.families);
    return list;
}

static VkPhysicalDeviceFeatures wanted_features(const vk_instance *instance, VkPhysicalDevice handle) {
    VkPhysicalDeviceFeatures has;
    instance->vk.vkGetPhysicalDeviceFeatures(handle, &has);
    return (VkPhysicalDeviceFeatures){
        /* The front end cannot see the values of indices, so this is what keeps a bad one inside its buffer. */
        .robustBufferAccess = has.robustBufferAccess,
        .fullDrawIndexUint32 = has.fullDrawIndexUint32,
        .independentBlend = has.independentBlend,
        .largePoints = has.largePoints,
        .samplerAnisotropy = has.samplerAnisotropy,
        .textureCompressionETC2 = has.textureCompressionETC2,
        .textureCompressionBC = has.textureCompressionBC,
        .shaderImageGatherExtended = has.shaderImageGatherExtended,
        .shaderStorageImageExtendedFormats = has.shaderStorageImageExtendedFormats,
    };
}

/* Fills in `adapter`. FSK_NOT_READY means that it lacks Vulkan 1.1, swap chains, or one queue for everything. */
static fsk_result examine(const vk_instance *instance, VkPhysicalDevice handle, const fsk_window_system *windows,
                          vk_adapter *adapter) {
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    family_list list = inspect(instance, handle, adapter);
    bool suits = adapter->properties.apiVersion >= VK_API_VERSION_1_1;
    if (suits && windows) FSKI_TRY(fski_vk_has_extension(instance, handle, VK_KHR_SWAPCHAIN_EXTENSION_NAME, &suits));
    for (uint32_t i = 0; suits && i < list.count; i++) {
        if ((list.families[i].queueFlags & needed) != needed) continue;
        if (windows && !windows->vulkan_can_present(windows->user, instance->handle, handle, i)) continue;
        adapter->queue_family = i;
        adapter->queue = list.families[i];
        adapter->features = wanted_features(instance, handle);
        return FSK_OK;
    }
    return FSK_NOT_READY;
}

static int speed_rank(const vk_adapter *adapter) {
    switch (adapter->properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 4;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 1;
    default: return 2;
    }
}

static fsk_result adopt(const vk_instance *instance, const fsk_vulkan_context *context, vk_adapter *adapter) {
    family_list list = inspect(instance, context->physical_device, adapter);
    if (adapter->properties.apiVersion < VK_API_VERSION_1_1 || !instance->vk.vkGetPhysicalDeviceProperties2)
        return fsk_host_fail(instance->host, FSK_ERROR_UNSUPPORTED, "the adopted device is older than Vulkan 1.1");
    if (context->queue_family < list.count) adapter->queue = list.families[context->queue_family];
    if (!(adapter->queue.queueFlags & VK_QUEUE_GRAPHICS_BIT) || context->queue_index >= adapter->queue.queueCount)
        return fsk_host_fail(instance->host, FSK_ERROR_INVALID_ARGUMENT,
                             "the adopted device has no graphics queue %u in family %u", context->queue_index,
                             context->queue_family);
    adapter->queue_family = context->queue_family;
    if (context->enabled_features) memcpy(&adapter->features, context->enabled_features, sizeof adapter->features);
    return FSK_OK;
}

fsk_result fski_vk_choose_adapter(const vk_instance *instance, const fsk_backend_config *config, vk_adapter *adapter) {
    if (config->vulkan_context) return adopt(instance, config->vulkan_context, adapter);

    adapter_list list;
    FSKI_TRY(enumerate(instance, &list));
    const char *name = config->adapter ? config->adapter : "";
    int best_rank = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        vk_adapter candidate;
        fsk_result usable = examine(instance, list.handles[i], config->window_system, &candidate);
        if (usable == FSK_NOT_READY) continue;
        FSKI_TRY(usable);
        if (!strstr(candidate.properties.deviceName, name) || speed_rank(&candidate) <= best_rank) continue;
        best_rank = speed_rank(&candidate);
        *adapter = candidate;
    }
    if (best_rank) return FSK_OK;
    const char *purpose = config->window_system ? "draw in a window" : "draw";
    if (*name)
        return fsk_host_fail(config->host, FSK_ERROR_UNAVAILABLE,
                             "no Vulkan 1.1 adapter that can %s has \"%s\" in its name", purpose, name);
    return fsk_host_fail(config->host, FSK_ERROR_UNAVAILABLE, "no Vulkan 1.1 adapter can %s", purpose);
}

fsk_result fski_vk_name_adapter(const vk_instance *instance, const vk_adapter *adapter, fsk_adapter_info *info) {
    bool has_driver_name = false;
    FSKI_TRY(
        fski_vk_has_extension(instance, adapter->handle, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME, &has_driver_name));
    VkPhysicalDeviceDriverProperties driver = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 query = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &driver};
    if (has_driver_name) instance->vk.vkGetPhysicalDeviceProperties2(adapter->handle, &query);

    const VkPhysicalDeviceProperties *properties = &adapter->properties;
    /* Each vendor packs this number in its own way. */
    if (!*driver.driverInfo) snprintf(driver.driverInfo, sizeof driver.driverInfo, "0x%x", properties->driverVersion);
    snprintf(info->name, sizeof info->name, "%s", properties->deviceName);
    snprintf(info->driver, sizeof info->driver, "Vulkan %u.%u.%u, %.64s %.128s",
             VK_API_VERSION_MAJOR(properties->apiVersion), VK_API_VERSION_MINOR(properties->apiVersion),
             VK_API_VERSION_PATCH(properties->apiVersion), driver.driverName, driver.driverInfo);
    info->software = properties->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    return FSK_OK;
}

static uint32_t texture_size(const VkPhysicalDeviceLimits *limits) {
    const uint32_t bounds[] = {limits->maxImageDimensionCube, limits->maxFramebufferWidth, limits->maxFramebufferHeight,
                               limits->maxViewportDimensions[0], limits->maxViewportDimensions[1]};
    uint32_t size = limits->maxImageDimension2D;
    for (size_t i = 0; i < FSKI_COUNT(bounds); i++) size = MIN(size, bounds[i]);
    return size;
}

fsk_limits fski_vk_limits(const vk_adapter *adapter) {
    const VkPhysicalDeviceLimits *has = &adapter->properties.limits;
    /* Few formats have more than 8 samples, and a format must have every count in order to claim any. */
    const VkSampleCountFlags up_to_8 = 2 * VK_SAMPLE_COUNT_8_BIT - 1;
    fsk_limits limits = {
        .texture_size = (int32_t)texture_size(has),
        .texture_3d_size = (int32_t)has->maxImageDimension3D,
        .texture_layers = (int32_t)has->maxImageArrayLayers,
        .anisotropy = adapter->features.samplerAnisotropy ? (int32_t)has->maxSamplerAnisotropy : 1,
        .sample_counts = has->framebufferColorSampleCounts & has->framebufferDepthSampleCounts &
                         has->framebufferStencilSampleCounts & up_to_8,
        .point_size = adapter->features.largePoints ? has->pointSizeRange[1] : 1.0F,
        .uniform_alignment = (uint32_t)has->minUniformBufferOffsetAlignment,
        .storage_alignment = (uint32_t)has->minStorageBufferOffsetAlignment,
        .uniform_range = MIN(has->maxUniformBufferRange, (uint32_t)FSK_MAX_BUFFER_BYTES),
        .storage_range = MIN(has->maxStorageBufferRange, (uint32_t)FSK_MAX_BUFFER_BYTES),
        .workgroup_invocations = has->maxComputeWorkGroupInvocations,
    };
    memcpy(limits.workgroup_count, has->maxComputeWorkGroupCount, sizeof limits.workgroup_count);
    memcpy(limits.workgroup_size, has->maxComputeWorkGroupSize, sizeof limits.workgroup_size);
    return limits;
}

static fsk_result visit_adapters(const vk_instance *instance, const fsk_backend_config *config, fsk_adapter_fn *visit,
                                 void *user) {
    adapter_list list;
    FSKI_TRY(enumerate(instance, &list));
    for (uint32_t i = 0; i < list.count; i++) {
        vk_adapter adapter;
        fsk_adapter_info info;
        fsk_result usable = examine(instance, list.handles[i], config->window_system, &adapter);
        if (usable == FSK_NOT_READY) continue;
        FSKI_TRY(usable);
        FSKI_TRY(fski_vk_name_adapter(instance, &adapter, &info));
        visit(user, &info);
    }
    return FSK_OK;
}

fsk_result fski_vk_list_adapters(const fsk_backend_config *config, fsk_adapter_fn *visit, void *user) {
    const fsk_backend_config plain = {.host = config->host, .window_system = config->window_system};
    vk_instance instance = {0};
    fsk_result result = fski_vk_open_instance(&instance, &plain);
    if (result == FSK_OK) result = visit_adapters(&instance, &plain, visit, user);
    fski_vk_close_instance(&instance);
    return result;
}
