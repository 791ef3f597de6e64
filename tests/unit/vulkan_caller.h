/* A program with a validated Vulkan device of its own, linked to libvulkan, which Frisket adopts. */
#ifndef FRISKET_TESTS_VULKAN_CALLER_H
#define FRISKET_TESTS_VULKAN_CALLER_H

#include <frisket/backends.h>

#include <setjmp.h>
#include <stdarg.h>
#include <vulkan/vulkan.h>

#include <cmocka.h>

#define assert_ok(call) assert_int_equal(call, 0)

typedef struct vulkan_caller {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    VkDevice device;
    uint32_t family;
    int findings; /* Of the validation layer. */

    fsk_device *frisket;
    int errors; /* Frisket's messages. */
    char last_error[1024];
} vulkan_caller;

/* A cmocka set-up, whose state is a vulkan_caller. Frisket finds its functions through `get_proc`. */
int vulkan_caller_open(void **state, PFN_vkGetInstanceProcAddr get_proc);

/* A cmocka teardown. It fails if the layer found anything, which includes an object that Frisket left behind. */
int vulkan_caller_close(void **state);

VkDevice vulkan_caller_create_device(VkPhysicalDevice physical, uint32_t family);

VkDeviceMemory vulkan_caller_allocate(VkPhysicalDevice physical, VkDevice device, VkMemoryRequirements needs,
                                      VkMemoryPropertyFlags flags);

/* Makes a buffer for transfers, and returns its memory, which can be mapped. */
VkDeviceMemory vulkan_caller_create_buffer(VkPhysicalDevice physical, VkDevice device, VkDeviceSize size,
                                           VkBuffer *buffer);

#endif
