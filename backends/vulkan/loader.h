/* libvulkan, loaded at run time, and an instance with its own table of functions. */
#ifndef FRISKET_VULKAN_LOADER_H
#define FRISKET_VULKAN_LOADER_H

#include "result.h"

/* clang-format off */
#define GLOBAL_FUNCTIONS(X)                      \
    X(vkCreateInstance)                          \
    X(vkEnumerateInstanceLayerProperties)        \
    X(vkEnumerateInstanceVersion)

/* volk has a table for a device, but none for an instance. Those of an extension that is off are NULL. */
#define INSTANCE_FUNCTIONS(X)                    \
    X(vkCreateDevice)                            \
    X(vkDestroyInstance)                         \
    X(vkEnumerateDeviceExtensionProperties)      \
    X(vkEnumeratePhysicalDevices)                \
    X(vkGetDeviceProcAddr)                       \
    X(vkGetPhysicalDeviceFeatures)               \
    X(vkGetPhysicalDeviceFormatProperties)       \
    X(vkGetPhysicalDeviceImageFormatProperties)  \
    X(vkGetPhysicalDeviceMemoryProperties)       \
    X(vkGetPhysicalDeviceProperties)             \
    X(vkGetPhysicalDeviceProperties2)            \
    X(vkGetPhysicalDeviceQueueFamilyProperties)  \
    X(vkDestroySurfaceKHR)                       \
    X(vkGetPhysicalDeviceSurfaceCapabilitiesKHR) \
    X(vkGetPhysicalDeviceSurfaceFormatsKHR)      \
    X(vkGetPhysicalDeviceSurfacePresentModesKHR) \
    X(vkGetPhysicalDeviceSurfaceSupportKHR)      \
    X(vkCmdBeginDebugUtilsLabelEXT)              \
    X(vkCmdEndDebugUtilsLabelEXT)                \
    X(vkCreateDebugUtilsMessengerEXT)            \
    X(vkDestroyDebugUtilsMessengerEXT)           \
    X(vkSetDebugUtilsObjectNameEXT)
/* clang-format on */

#define DECLARE_FUNCTION(name) PFN_##name name;

typedef struct vk_instance {
    const fsk_host *host;
    void *library; /* NULL if the instance is the caller's. */
    VkInstance handle;
    VkDebugUtilsMessengerEXT messenger;
    bool debug_utils, validated;
    struct {
        GLOBAL_FUNCTIONS(DECLARE_FUNCTION)
        INSTANCE_FUNCTIONS(DECLARE_FUNCTION)
    } vk;
} vk_instance;

/* Creates an instance, or adopts the one in `config`. `instance` starts as zero, and is closed even on failure. */
fsk_result fski_vk_open_instance(vk_instance *instance, const fsk_backend_config *config);
void fski_vk_close_instance(vk_instance *instance);

void fski_vk_load_device(const vk_instance *instance, VkDevice device, struct VolkDeviceTable *table);

fsk_result fski_vk_has_extension(const vk_instance *instance, VkPhysicalDevice physical, const char *name, bool *has);

#endif
