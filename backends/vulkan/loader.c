#include "loader.h"

#include "debug.h"
#include "library.h"

#include <string.h>

#if defined(_WIN32)
#define LIBRARY_NAME "vulkan-1.dll"
#elif defined(__APPLE__)
#define LIBRARY_NAME "libvulkan.1.dylib"
#else
#define LIBRARY_NAME "libvulkan.so.1"
#endif

enum { MAX_WINDOW_EXTENSIONS = 16, MAX_EXTENSIONS = MAX_WINDOW_EXTENSIONS + 2 };

#define LOAD_FUNCTION(name) instance->vk.name = (PFN_##name)get_proc(instance->handle, #name);

static void load_instance_functions(vk_instance *instance, PFN_vkGetInstanceProcAddr get_proc) {
    INSTANCE_FUNCTIONS(LOAD_FUNCTION)
    instance->debug_utils = instance->vk.vkCreateDebugUtilsMessengerEXT != NULL;
}

void fski_vk_load_device(const vk_instance *instance, VkDevice device, struct VolkDeviceTable *table) {
    /* The names that volk's lines use. */
    PFN_vkGetDeviceProcAddr load = instance->vk.vkGetDeviceProcAddr;
    VkDevice context = device;
#include <volk_device_table.inc>
}

fsk_result fski_vk_has_extension(const vk_instance *instance, VkPhysicalDevice physical, const char *name, bool *has) {
    uint32_t count = 0;
    *has = false;
    FSKI_TRY(VK_CALL(instance, vkEnumerateDeviceExtensionProperties, physical, NULL, &count, NULL));
    VkExtensionProperties *list = fsk_host_allocate(instance->host, count, sizeof *list);
    if (!list) return fski_vk_no_host_memory(instance->host);
    fsk_result result = VK_CALL(instance, vkEnumerateDeviceExtensionProperties, physical, NULL, &count, list);
    for (uint32_t i = 0; result == FSK_OK && i < count; i++) *has |= strcmp(list[i].extensionName, name) == 0;
    fsk_host_free(instance->host, list);
    return result;
}

/* Reports FSK_ERROR_UNAVAILABLE and returns NULL if there is no loader to use. */
static PFN_vkGetInstanceProcAddr open_library(vk_instance *instance) {
    const char *cause = LIBRARY_NAME " is older than Vulkan 1.1";
    PFN_vkGetInstanceProcAddr get_proc = NULL;
    instance->library = fski_library_open(LIBRARY_NAME, &cause);
    if (instance->library)
        get_proc = (PFN_vkGetInstanceProcAddr)fski_library_find_proc(instance->library, "vkGetInstanceProcAddr");
    if (get_proc) {
        GLOBAL_FUNCTIONS(LOAD_FUNCTION)
    }
    if (instance->vk.vkEnumerateInstanceVersion) return get_proc;
    fsk_host_fail(instance->host, FSK_ERROR_UNAVAILABLE, "no Vulkan loader: %s", cause);
    return NULL;
}

static fsk_result add_window_extensions(const fsk_backend_config *config, const char **names, uint32_t *count) {
    const fsk_window_system *windows = config->window_system;
    if (!windows) return FSK_OK;
    uint32_t needed_count = 0;
    bool has_vulkan = windows->vulkan_extensions && windows->vulkan_can_present && windows->vulkan_create_surface;
    const char *const *needed = has_vulkan ? windows->vulkan_extensions(windows->user, &needed_count) : NULL;
    if (!needed)
        return fsk_host_fail(config->host, FSK_ERROR_UNAVAILABLE, "the window system cannot make Vulkan surfaces");
    if (needed_count > MAX_WINDOW_EXTENSIONS)
        return fsk_host_fail(config->host, FSK_ERROR_LIMIT, "the window system asks for too many Vulkan extensions");
    for (uint32_t i = 0; i < needed_count; i++) names[(*count)++] = needed[i];
    return FSK_OK;
}

static fsk_result create_instance(vk_instance *instance, const fsk_backend_config *config) {
    const char *extensions[MAX_EXTENSIONS];
    VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Frisket", .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application,
                                 .ppEnabledExtensionNames = extensions};

    vk_validation validation;
    if (config->debug) FSKI_TRY(fski_vk_request_validation(instance, &validation, &info));
    if (instance->validated) extensions[info.enabledExtensionCount++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;

    FSKI_TRY(add_window_extensions(config, extensions, &info.enabledExtensionCount));

    /* Listing the extensions would load every installed driver one more time, so this one is simply tried. */
    extensions[info.enabledExtensionCount++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    VkInstance handle = VK_NULL_HANDLE;
    VkResult code = instance->vk.vkCreateInstance(&info, NULL, &handle);
    if (code == VK_ERROR_EXTENSION_NOT_PRESENT) {
        info.enabledExtensionCount--;
        code = instance->vk.vkCreateInstance(&info, NULL, &handle);
    }
    FSKI_TRY(fski_vk_check(instance->host, code, "vkCreateInstance"));
    instance->handle = handle;
    return FSK_OK;
}

fsk_result fski_vk_open_instance(vk_instance *instance, const fsk_backend_config *config) {
    instance->host = config->host;
    PFN_vkGetInstanceProcAddr get_proc = NULL;
    const fsk_vulkan_context *adopted = config->vulkan_context;
    if (adopted) {
        get_proc = (PFN_vkGetInstanceProcAddr)adopted->get_instance_proc_addr;
        instance->handle = adopted->instance;
        if (!get_proc || !adopted->instance || !adopted->physical_device || !adopted->device)
            return fsk_host_fail(config->host, FSK_ERROR_INVALID_ARGUMENT,
                                 "vulkan_context needs get_instance_proc_addr, instance, physical_device and device");
    } else {
        get_proc = open_library(instance);
        if (!get_proc) return FSK_ERROR_UNAVAILABLE;
        FSKI_TRY(create_instance(instance, config));
    }
    load_instance_functions(instance, get_proc);
    return config->debug ? fski_vk_forward_messages(instance) : FSK_OK;
}

void fski_vk_close_instance(vk_instance *instance) {
    if (instance->messenger) instance->vk.vkDestroyDebugUtilsMessengerEXT(instance->handle, instance->messenger, NULL);
    if (!instance->library) return;
    if (instance->handle) instance->vk.vkDestroyInstance(instance->handle, NULL);
    fski_library_close(instance->library);
}
