/* Turning a VkResult into an fsk_result and a message. */
#ifndef FRISKET_VULKAN_RESULT_H
#define FRISKET_VULKAN_RESULT_H

#include "basics.h"

#include <frisket/backend.h>

#include <volk.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Calls a function in the table of an instance or a device, and checks what it returns. */
#define VK_CALL(owner, function, ...) fski_vk_check((owner)->host, (owner)->vk.function(__VA_ARGS__), #function)

/* Calls a device's vkCreate function. On failure, which Vulkan lets write anything to `created`, that is null. */
#define VK_CREATE(device, function, info, created)                                                                     \
    fski_vk_null_on_failure(VK_CALL(device, function, (device)->handle, info, NULL, created), created)

/* Every success code gives FSK_OK. An error code is sent to the host, with the name of the function. */
fsk_result fski_vk_check(const fsk_host *host, VkResult code, const char *function);

/* `handle` points to a non-dispatchable handle. Returns `result`. */
fsk_result fski_vk_null_on_failure(fsk_result result, void *handle);

/* Reports that the host's allocator has failed. */
fsk_result fski_vk_no_host_memory(const fsk_host *host);

#endif
