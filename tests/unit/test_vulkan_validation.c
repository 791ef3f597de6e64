/*
 * A silent validation layer means something only if it can speak. A window system is shown Frisket's instance, which
 * lets this test make a mistake there that the API would never allow.
 */
#include "vulkan_caller.h"

#include <string.h>

typedef struct onlooker {
    VkPhysicalDevice physical;
    uint32_t family;
    int hazards;
} onlooker;

static const char *const *extensions(void *user, uint32_t *count) {
    static const char *const surface = VK_KHR_SURFACE_EXTENSION_NAME;
    (void)user;
    *count = 1;
    return &surface;
}

static bool note_adapter(void *user, void *instance, void *physical, uint32_t family) {
    (void)instance;
    *(onlooker *)user = (onlooker){physical, family};
    return true;
}

static int no_surface(void *user, void *instance, void *window, void *surface) {
    (void)user, (void)instance, (void)window, (void)surface;
    return VK_ERROR_INITIALIZATION_FAILED;
}

static void count_hazards(void *user, const fsk_message *message) {
    if (message->severity == FSK_SEVERITY_WARNING && strstr(message->text, "WRITE_AFTER_WRITE"))
        ((onlooker *)user)->hazards++;
}

static void fill_twice_with_no_barrier(VkDevice device, uint32_t family, VkBuffer buffer) {
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family};
    VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandBufferCount = 1};
    VkQueue queue = VK_NULL_HANDLE;
    vkGetDeviceQueue(device, family, 0, &queue);
    assert_ok(vkCreateCommandPool(device, &pool, NULL, &one.commandPool));
    for (uint32_t value = 0; value < 2; value++) {
        VkCommandBuffer commands = VK_NULL_HANDLE;
        assert_ok(vkAllocateCommandBuffers(device, &one, &commands));
        assert_ok(
            vkBeginCommandBuffer(commands, &(VkCommandBufferBeginInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
        vkCmdFillBuffer(commands, buffer, 0, VK_WHOLE_SIZE, value);
        assert_ok(vkEndCommandBuffer(commands));
        VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
        assert_ok(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
    }
    assert_ok(vkQueueWaitIdle(queue));
    vkDestroyCommandPool(device, one.commandPool, NULL);
}

static void a_hazard_between_submissions_arrives_as_a_warning(void **state) {
    (void)state;
    onlooker seen = {0};
    fsk_window_system windows = {&seen, .vulkan_extensions = extensions, .vulkan_can_present = note_adapter,
                                 .vulkan_create_surface = no_surface};
    fsk_device_desc desc = {.backend = "vulkan",
                            .host = {.on_message = count_hazards, .user = &seen},
                            .debug = true,
                            .window_system = &windows};
    fsk_device *frisket = NULL;
    assert_ok(fsk_device_create(&desc, &frisket));

    VkDevice device = vulkan_caller_create_device(seen.physical, seen.family);
    VkBuffer buffer = VK_NULL_HANDLE;
    VkDeviceMemory memory = vulkan_caller_create_buffer(seen.physical, device, 16, &buffer);
    fill_twice_with_no_barrier(device, seen.family, buffer);
    vkDestroyBuffer(device, buffer, NULL);
    vkFreeMemory(device, memory, NULL);
    vkDestroyDevice(device, NULL);
    fsk_device_destroy(frisket);
    assert_int_equal(seen.hazards, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_hazard_between_submissions_arrives_as_a_warning)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
