/* The validation layer, its messages, and the labels that tools show. */
#ifndef FRISKET_VULKAN_DEBUG_H
#define FRISKET_VULKAN_DEBUG_H

#include "loader.h"

/* How layers from before VK_EXT_layer_settings take a setting from the program. No Vulkan header declares it. */
typedef struct vk_legacy_setting {
    char name[VK_MAX_EXTENSION_NAME_SIZE];
    uint32_t type;
    union {
        uint64_t number;
        struct {
            const char *text;
            uint32_t length;
        } list;
    } value;
} vk_legacy_setting;

/* Room for the structures that ask for validation, until the instance has been created. */
typedef struct vk_validation {
    VkDebugUtilsMessengerCreateInfoEXT messenger;
    VkValidationFeaturesEXT features;
    struct {
        uint32_t type;
        const void *next;
        uint32_t count;
        const vk_legacy_setting *settings;
    } legacy;
} vk_validation;

/* If the layer is installed, adds it to `info` and sets `instance->validated`. */
fsk_result fski_vk_request_validation(vk_instance *instance, vk_validation *validation, VkInstanceCreateInfo *info);

/* From now on the layer's findings go to the host as warnings. */
fsk_result fski_vk_forward_messages(vk_instance *instance);

/* These three do nothing without VK_EXT_debug_utils. */
void fski_vk_set_label(const vk_instance *instance, VkDevice device, VkObjectType type, uint64_t handle,
                       const char *label);
void fski_vk_push_group(const vk_instance *instance, VkCommandBuffer commands, const char *name);
void fski_vk_pop_group(const vk_instance *instance, VkCommandBuffer commands);

#define VK_LABEL(device, type, object, label)                                                                          \
    fski_vk_set_label(&(device)->instance, (device)->handle, VK_OBJECT_TYPE_##type, (uint64_t)(object), label)

#endif
