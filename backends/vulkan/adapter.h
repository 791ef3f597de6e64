/* Choosing a physical device, and what it can do. */
#ifndef FRISKET_VULKAN_ADAPTER_H
#define FRISKET_VULKAN_ADAPTER_H

#include "loader.h"

typedef struct vk_adapter {
    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFeatures features; /* Those that the device has turned on. */
    uint32_t queue_family;
    VkQueueFamilyProperties queue;
} vk_adapter;

/* Takes the adopted adapter, or else the fastest kind that suits `config`. */
fsk_result fski_vk_choose_adapter(const vk_instance *instance, const fsk_backend_config *config, vk_adapter *adapter);

fsk_result fski_vk_name_adapter(const vk_instance *instance, const vk_adapter *adapter, fsk_adapter_info *info);

fsk_limits fski_vk_limits(const vk_adapter *adapter);

fsk_result fski_vk_list_adapters(const fsk_backend_config *config, fsk_adapter_fn *visit, void *user);

#endif
