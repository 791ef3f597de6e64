/* What the loader calls. Handles are lavapipe's own, so a function that nothing stands in for is lavapipe's too. */
#include "hooks.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

EXPORTED VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version);
EXPORTED PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name);

/* Later versions of the loader's interface want more functions exported. */
enum { INTERFACE_VERSION = 5 };

strict_state strict;
static PFN_vkGetInstanceProcAddr get_instance_proc;
static PFN_vkGetDeviceProcAddr get_device_proc;

bool strict_is_named(const char *name, const char *function) {
    size_t length = strlen(function);
    return strncmp(name, function, length) == 0 && (!name[length] || strcmp(name + length, "KHR") == 0);
}

void strict_require(bool holds, const char *rule) {
    if (holds) return;
    strict.complaints++;
    fprintf(stderr, "the strict driver: %s\n", rule);
}

static PFN_vkVoidFunction hook(const char *name, PFN_vkVoidFunction real);

static PFN_vkVoidFunction hook_vkGetDeviceProcAddr(VkDevice device, const char *name) {
    return hook(name, get_device_proc(device, name));
}

static PFN_vkVoidFunction hook(const char *name, PFN_vkVoidFunction real) {
    if (!real) return NULL;
    if (!strict_is_named(name, "vkGetDeviceProcAddr"))
        return strict_hook_faults(name, strict_hook_memory(name, strict_hook_adapter(name, real)));
    get_device_proc = (PFN_vkGetDeviceProcAddr)real;
    return (PFN_vkVoidFunction)hook_vkGetDeviceProcAddr;
}

VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    void *lavapipe = dlopen("libvulkan_lvp.so", RTLD_NOW | RTLD_LOCAL);
    if (!lavapipe) return VK_ERROR_INCOMPATIBLE_DRIVER;
    VkResult (*negotiate)(uint32_t *);
    *(void **)&negotiate = dlsym(lavapipe, __func__);
    *(void **)&get_instance_proc = dlsym(lavapipe, "vk_icdGetInstanceProcAddr");
    if (*version > INTERFACE_VERSION) *version = INTERFACE_VERSION;
    return negotiate(version);
}

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name) {
    return hook(name, get_instance_proc(instance, name));
}
