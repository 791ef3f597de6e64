#include "result.h"

#include <string.h>

#define ERROR_CODE(code, result, cause)                                                                                \
    { code, result, #code, cause }

static const struct {
    VkResult code;
    fsk_result result;
    const char *name, *cause;
} errors[] = {
    ERROR_CODE(VK_ERROR_OUT_OF_HOST_MEMORY, FSK_ERROR_OUT_OF_MEMORY, "the driver is out of host memory"),
    ERROR_CODE(VK_ERROR_OUT_OF_DEVICE_MEMORY, FSK_ERROR_OUT_OF_MEMORY, "the GPU is out of memory"),
    ERROR_CODE(VK_ERROR_MEMORY_MAP_FAILED, FSK_ERROR_OUT_OF_MEMORY, "there is no address space left"),
    ERROR_CODE(VK_ERROR_OUT_OF_POOL_MEMORY, FSK_ERROR_OUT_OF_MEMORY, "a descriptor pool is full"),
    ERROR_CODE(VK_ERROR_FRAGMENTED_POOL, FSK_ERROR_OUT_OF_MEMORY, "a descriptor pool is fragmented"),
    ERROR_CODE(VK_ERROR_FRAGMENTATION, FSK_ERROR_OUT_OF_MEMORY, "descriptor memory is fragmented"),
    ERROR_CODE(VK_ERROR_TOO_MANY_OBJECTS, FSK_ERROR_LIMIT, "the driver allows no more objects of this kind"),
    ERROR_CODE(VK_ERROR_DEVICE_LOST, FSK_ERROR_DEVICE_LOST, "the device was lost"),
    ERROR_CODE(VK_ERROR_INITIALIZATION_FAILED, FSK_ERROR_UNAVAILABLE, "the driver could not start"),
    ERROR_CODE(VK_ERROR_INCOMPATIBLE_DRIVER, FSK_ERROR_UNAVAILABLE, "no Vulkan 1.1 driver is installed"),
    ERROR_CODE(VK_ERROR_LAYER_NOT_PRESENT, FSK_ERROR_UNAVAILABLE, "a layer could not be loaded"),
    ERROR_CODE(VK_ERROR_EXTENSION_NOT_PRESENT, FSK_ERROR_UNAVAILABLE, "the driver lacks an extension"),
    ERROR_CODE(VK_ERROR_FEATURE_NOT_PRESENT, FSK_ERROR_UNSUPPORTED, "the driver lacks a feature"),
    ERROR_CODE(VK_ERROR_FORMAT_NOT_SUPPORTED, FSK_ERROR_UNSUPPORTED, "the driver cannot use this format in this way"),
    ERROR_CODE(VK_ERROR_SURFACE_LOST_KHR, FSK_ERROR_UNAVAILABLE, "the window is gone"),
    ERROR_CODE(VK_ERROR_NATIVE_WINDOW_IN_USE_KHR, FSK_ERROR_INVALID_STATE,
               "the window already has a swap chain or a GL context"),
};

fsk_result fski_vk_check(const fsk_host *host, VkResult code, const char *function) {
    if (code >= VK_SUCCESS) return FSK_OK;
    for (size_t i = 0; i < FSKI_COUNT(errors); i++)
        if (errors[i].code == code)
            return fsk_host_fail(host, errors[i].result, "%s (%s gave %s)", errors[i].cause, function, errors[i].name);
    return fsk_host_fail(host, FSK_ERROR_DRIVER, "the driver refused (%s gave VkResult %d)", function, (int)code);
}

fsk_result fski_vk_null_on_failure(fsk_result result, void *handle) {
    if (result != FSK_OK) memset(handle, 0, sizeof(uint64_t));
    return result;
}

fsk_result fski_vk_no_host_memory(const fsk_host *host) {
    fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "out of host memory");
    return FSK_ERROR_OUT_OF_MEMORY;
}
