#include "vulkan_caller.h"

#include <stdio.h>
#include <stdlib.h>

#define INSTANCE_FUNCTION(caller, name) ((PFN_##name)vkGetInstanceProcAddr((caller)->instance, #name))

static VKAPI_ATTR VkBool32 VKAPI_CALL count_finding(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                    VkDebugUtilsMessageTypeFlagsEXT types,
                                                    const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
    (void)severity;
    (void)types;
    print_error("%s\n", data->pMessage);
    ((vulkan_caller *)user)->findings++;
    return VK_FALSE;
}

static void keep_error(void *user, const fsk_message *message) {
    vulkan_caller *caller = user;
    if (message->severity != FSK_SEVERITY_ERROR) return;
    caller->errors++;
    snprintf(caller->last_error, sizeof caller->last_error, "%s", message->text);
}

static void create_instance(vulkan_caller *caller) {
    const char *layer = "VK_LAYER_KHRONOS_validation";
    const char *extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    VkValidationFeatureEnableEXT hazards = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT validation = {VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, NULL, 1, &hazards};
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, &validation, 0, &application, 1, &layer, 2, extensions};
    assert_ok(vkCreateInstance(&info, NULL, &caller->instance));
    VkDebugUtilsMessengerCreateInfoEXT messenger = {VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                    .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                                       VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                    .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                                    .pfnUserCallback = count_finding, .pUserData = caller};
    assert_ok(INSTANCE_FUNCTION(caller, vkCreateDebugUtilsMessengerEXT)(caller->instance, &messenger, NULL,
                                                                        &caller->messenger));
}

static void create_device(vulkan_caller *caller) {
    VkQueueFamilyProperties families[16];
    uint32_t adapters = 1, family_count = 16;
    assert_true(vkEnumeratePhysicalDevices(caller->instance, &adapters, &caller->physical) >= VK_SUCCESS && adapters);
    vkGetPhysicalDeviceQueueFamilyProperties(caller->physical, &family_count, families);
    while (caller->family < family_count && !(families[caller->family].queueFlags & VK_QUEUE_GRAPHICS_BIT))
        caller->family++;
    caller->device = vulkan_caller_create_device(caller->physical, caller->family);
}

VkDevice vulkan_caller_create_device(VkPhysicalDevice physical, uint32_t family) {
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, family, 1, &(float){1}};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, NULL, 0, 1, &queue};
    VkDevice device = VK_NULL_HANDLE;
    assert_ok(vkCreateDevice(physical, &info, NULL, &device));
    return device;
}

VkDeviceMemory vulkan_caller_allocate(VkPhysicalDevice physical, VkDevice device, VkMemoryRequirements needs,
                                      VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(physical, &memory);
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size};
    uint32_t *type = &info.memoryTypeIndex;
    while (!(needs.memoryTypeBits >> *type & 1) || (memory.memoryTypes[*type].propertyFlags & flags) != flags) ++*type;
    VkDeviceMemory allocated = VK_NULL_HANDLE;
    assert_ok(vkAllocateMemory(device, &info, NULL, &allocated));
    return allocated;
}

VkDeviceMemory vulkan_caller_create_buffer(VkPhysicalDevice physical, VkDevice device, VkDeviceSize size,
                                           VkBuffer *buffer) {
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                               .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkMemoryRequirements needs;
    assert_ok(vkCreateBuffer(device, &info, NULL, buffer));
    vkGetBufferMemoryRequirements(device, *buffer, &needs);
    VkDeviceMemory memory = vulkan_caller_allocate(
        physical, device, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    assert_ok(vkBindBufferMemory(device, *buffer, memory, 0));
    return memory;
}

int vulkan_caller_open(void **state, PFN_vkGetInstanceProcAddr get_proc) {
    vulkan_caller *caller = *state = calloc(1, sizeof *caller);
    if (!caller) return -1;
    create_instance(caller);
    create_device(caller);
    fsk_vulkan_context context = {(fsk_proc)get_proc, caller->instance, caller->physical, caller->device,
                                  caller->family};
    fsk_device_desc desc = {
        .backend = "vulkan", .host = {.on_message = keep_error, .user = caller}, .vulkan_context = &context};
    return fsk_device_create(&desc, &caller->frisket);
}

int vulkan_caller_close(void **state) {
    vulkan_caller *caller = *state;
    fsk_device_destroy(caller->frisket);
    assert_ok(vkDeviceWaitIdle(caller->device));
    vkDestroyDevice(caller->device, NULL);
    INSTANCE_FUNCTION(caller, vkDestroyDebugUtilsMessengerEXT)(caller->instance, caller->messenger, NULL);
    vkDestroyInstance(caller->instance, NULL);
    int findings = caller->findings;
    free(caller);
    return findings;
}
