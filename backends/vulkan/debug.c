#include "debug.h"

#include <string.h>

static const char *const validation_layer = "VK_LAYER_KHRONOS_validation";

/*
 * Current layers look for hazards between submissions whenever synchronization validation is on. These versions
 * must be told to, and their only other switch is an environment variable, which a library must not set.
 */
#define FIRST_LEGACY_LAYER VK_MAKE_API_VERSION(0, 1, 3, 224)
#define LAST_LEGACY_LAYER VK_MAKE_API_VERSION(0, 1, 3, 250)
#define LEGACY_SETTINGS_TYPE ((uint32_t)VK_STRUCTURE_TYPE_MAX_ENUM - 1)
#define LEGACY_STRING_LIST 8U
#define ACROSS_SUBMITS "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT"

/* The version is 0 if the layer is not installed. */
static fsk_result find_layer_version(const vk_instance *instance, uint32_t *version) {
    uint32_t count = 0;
    FSKI_TRY(VK_CALL(instance, vkEnumerateInstanceLayerProperties, &count, NULL));
    VkLayerProperties *layers = fsk_host_allocate(instance->host, count, sizeof *layers);
    if (!layers) return fski_vk_no_host_memory(instance->host);
    fsk_result result = VK_CALL(instance, vkEnumerateInstanceLayerProperties, &count, layers);
    for (uint32_t i = 0; result == FSK_OK && i < count && !*version; i++)
        if (strcmp(layers[i].layerName, validation_layer) == 0) *version = layers[i].specVersion;
    fsk_host_free(instance->host, layers);
    return result;
}

static VKAPI_ATTR VkBool32 VKAPI_CALL forward(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                              VkDebugUtilsMessageTypeFlagsEXT types,
                                              const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
    (void)severity;
    (void)types;
    const vk_instance *instance = user;
    fsk_host_note(instance->host, FSK_SEVERITY_WARNING, "Vulkan: %s", data->pMessage);
    return VK_FALSE;
}

static VkDebugUtilsMessengerCreateInfoEXT describe_messenger(vk_instance *instance) {
    return (VkDebugUtilsMessengerCreateInfoEXT){.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                                   VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                                .pfnUserCallback = forward,
                                                .pUserData = instance};
}

fsk_result fski_vk_request_validation(vk_instance *instance, vk_validation *validation, VkInstanceCreateInfo *info) {
    uint32_t version = 0;
    FSKI_TRY(find_layer_version(instance, &version));
    if (!version) {
        fsk_host_note(instance->host, FSK_SEVERITY_INFO, "no driver validation: %s is not installed", validation_layer);
        return FSK_OK;
    }

    static const VkValidationFeatureEnableEXT hazards = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    static const vk_legacy_setting across_submits = {
        "enables", LEGACY_STRING_LIST, {.list = {ACROSS_SUBMITS, sizeof ACROSS_SUBMITS}}};
    *validation = (vk_validation){.features = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                               .enabledValidationFeatureCount = 1,
                                               .pEnabledValidationFeatures = &hazards},
                                  .legacy = {.type = LEGACY_SETTINGS_TYPE, .count = 1, .settings = &across_submits}};
    if (version >= FIRST_LEGACY_LAYER && version <= LAST_LEGACY_LAYER) validation->features.pNext = &validation->legacy;

    /* With no messenger during vkCreateInstance, the layer would print on the program's standard output. */
    validation->messenger = describe_messenger(instance);
    validation->messenger.pNext = &validation->features;
    info->pNext = &validation->messenger;
    info->enabledLayerCount = 1;
    info->ppEnabledLayerNames = &validation_layer;
    instance->validated = true;
    return FSK_OK;
}

fsk_result fski_vk_forward_messages(vk_instance *instance) {
    if (!instance->debug_utils) return FSK_OK;
    VkDebugUtilsMessengerCreateInfoEXT info = describe_messenger(instance);
    return fski_vk_null_on_failure(
        VK_CALL(instance, vkCreateDebugUtilsMessengerEXT, instance->handle, &info, NULL, &instance->messenger),
        &instance->messenger);
}

void fski_vk_set_label(const vk_instance *instance, VkDevice device, VkObjectType type, uint64_t handle,
                       const char *label) {
    if (!instance->debug_utils || !*label) return;
    VkDebugUtilsObjectNameInfoEXT info = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                          .objectType = type,
                                          .objectHandle = handle,
                                          .pObjectName = label};
    /* An object is no worse for lacking its name. */
    (void)instance->vk.vkSetDebugUtilsObjectNameEXT(device, &info);
}

void fski_vk_push_group(const vk_instance *instance, VkCommandBuffer commands, const char *name) {
    VkDebugUtilsLabelEXT label = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = name};
    if (instance->debug_utils) instance->vk.vkCmdBeginDebugUtilsLabelEXT(commands, &label);
}

void fski_vk_pop_group(const vk_instance *instance, VkCommandBuffer commands) {
    if (instance->debug_utils) instance->vk.vkCmdEndDebugUtilsLabelEXT(commands);
}
