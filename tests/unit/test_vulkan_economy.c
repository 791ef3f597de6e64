/*
 * What the Vulkan backend asks of its driver, and what it does when the driver fails. An adopted device gets its
 * functions from the caller, which lets this test stand between the two.
 */
#include "vulkan_caller.h"

#include <stdlib.h>
#include <string.h>

enum { MB = 1 << 20, MAX_ALLOCATIONS = 256 };

/* Vulkan's functions have no argument in which to pass this. */
static struct {
    int barriers, idle_waits, creations;
    struct {
        VkDeviceMemory memory;
        VkDeviceSize size;
    } live[MAX_ALLOCATIONS];
    size_t live_count;
    VkDeviceSize bytes, peak_bytes, budget;
    bool lost;
} driver;

static VKAPI_ATTR VkResult VKAPI_CALL allocate_memory(VkDevice device, const VkMemoryAllocateInfo *info,
                                                      const VkAllocationCallbacks *callbacks, VkDeviceMemory *memory) {
    if (info->allocationSize > driver.budget - driver.bytes) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    assert_true(driver.live_count < MAX_ALLOCATIONS);
    assert_ok(vkAllocateMemory(device, info, callbacks, memory));
    driver.creations++;
    driver.live[driver.live_count].memory = *memory;
    driver.live[driver.live_count++].size = info->allocationSize;
    driver.bytes += info->allocationSize;
    if (driver.bytes > driver.peak_bytes) driver.peak_bytes = driver.bytes;
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL free_memory(VkDevice device, VkDeviceMemory memory,
                                              const VkAllocationCallbacks *callbacks) {
    for (size_t i = 0; i < driver.live_count; i++) {
        if (driver.live[i].memory != memory) continue;
        driver.bytes -= driver.live[i].size;
        driver.live[i] = driver.live[--driver.live_count];
    }
    vkFreeMemory(device, memory, callbacks);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_render_pass(VkDevice device, const VkRenderPassCreateInfo *info,
                                                         const VkAllocationCallbacks *callbacks, VkRenderPass *pass) {
    driver.creations++;
    return vkCreateRenderPass(device, info, callbacks, pass);
}

static VKAPI_ATTR void VKAPI_CALL barrier(VkCommandBuffer commands, VkPipelineStageFlags before,
                                          VkPipelineStageFlags after, VkDependencyFlags flags, uint32_t memory_count,
                                          const VkMemoryBarrier *memory, uint32_t buffer_count,
                                          const VkBufferMemoryBarrier *buffers, uint32_t image_count,
                                          const VkImageMemoryBarrier *images) {
    driver.barriers++;
    vkCmdPipelineBarrier(commands, before, after, flags, memory_count, memory, buffer_count, buffers, image_count,
                         images);
}

static VKAPI_ATTR VkResult VKAPI_CALL wait_idle(VkQueue queue) {
    driver.idle_waits++;
    return vkQueueWaitIdle(queue);
}

static VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, uint32_t count, const VkSubmitInfo *info, VkFence fence) {
    return driver.lost ? VK_ERROR_DEVICE_LOST : vkQueueSubmit(queue, count, info, fence);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_device_proc(VkDevice device, const char *name) {
    if (strcmp(name, "vkAllocateMemory") == 0) return (PFN_vkVoidFunction)allocate_memory;
    if (strcmp(name, "vkFreeMemory") == 0) return (PFN_vkVoidFunction)free_memory;
    if (strcmp(name, "vkCreateRenderPass") == 0) return (PFN_vkVoidFunction)create_render_pass;
    if (strcmp(name, "vkCmdPipelineBarrier") == 0) return (PFN_vkVoidFunction)barrier;
    if (strcmp(name, "vkQueueWaitIdle") == 0) return (PFN_vkVoidFunction)wait_idle;
    if (strcmp(name, "vkQueueSubmit") == 0) return (PFN_vkVoidFunction)submit;
    return vkGetDeviceProcAddr(device, name);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_instance_proc(VkInstance instance, const char *name) {
    if (strcmp(name, "vkGetDeviceProcAddr") == 0) return (PFN_vkVoidFunction)get_device_proc;
    return vkGetInstanceProcAddr(instance, name);
}

static fsk_device *device_of(void **state) { return ((vulkan_caller *)*state)->frisket; }

static fsk_buffer make_buffer(fsk_device *device, size_t size) {
    fsk_buffer buffer;
    assert_ok(fsk_buffer_create(device, &(fsk_buffer_desc){.size = size}, &buffer));
    return buffer;
}

static uint32_t next_random(uint32_t *seed) { return (*seed = *seed * 1664525U + 1013904223U) >> 8; }

/* Bytes with no period that a misplaced piece could hide in. Pass them to test_free(). */
static uint8_t *noise(size_t size, uint32_t seed) {
    uint8_t *bytes = test_malloc(size);
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(next_random(&seed) >> 16);
    return bytes;
}

static void steady_frames_create_nothing_and_share_barriers(void **state) {
    enum { WARM_UP = 4, FRAMES = 12, UPDATES = 50 };
    fsk_device *device = device_of(state);
    const uint8_t bytes[64] = {0};
    fsk_buffer buffer = make_buffer(device, UPDATES * sizeof bytes);
    fsk_texture atlas;
    fsk_render_target target;
    assert_ok(
        fsk_texture_create(device, &(fsk_texture_desc){.format = FSK_FORMAT_R8, .width = 64, .height = 64}, &atlas));
    assert_ok(fsk_render_target_create(
        device, &(fsk_render_target_desc){.width = 8, .height = 8, .color[0].format = FSK_FORMAT_RGBA8}, &target));

    for (int frame = 0; frame < FRAMES; frame++) {
        driver.creations = driver.barriers = 0;
        for (int i = 0; i < UPDATES; i++) {
            fsk_texture_region cell = {.x = i % 8 * 8, .y = i / 8 * 8, .width = 8, .height = 8};
            assert_ok(fsk_texture_update(device, atlas, &cell, FSK_DATA(bytes), 0));
            assert_ok(fsk_buffer_update(device, buffer, (size_t)i * sizeof bytes, FSK_DATA(bytes)));
        }
        assert_ok(fsk_pass_begin(device, &(fsk_pass_desc){.target = target}));
        assert_ok(fsk_pass_end(device));
        assert_ok(fsk_device_end_frame(device));
        if (frame < WARM_UP) continue;
        assert_int_equal(driver.creations, 0);
        assert_int_equal(driver.barriers, 3); /* Before the updates, before the pass, and at the end. */
    }
    assert_int_equal(driver.idle_waits, 0);
}

static void memory_is_bounded_when_no_frame_ever_ends(void **state) {
    fsk_device *device = device_of(state);
    fsk_data bytes = {noise(3 * MB, 1), 3 * MB};
    fsk_buffer kept = make_buffer(device, bytes.size);
    for (int i = 0; i < 100; i++) assert_ok(fsk_buffer_update(device, kept, 0, bytes));
    assert_in_range(driver.peak_bytes, bytes.size, 72 * MB);
    for (int i = 0; i < 30; i++) assert_ok(fsk_buffer_destroy(device, make_buffer(device, 20 * MB)));
    assert_in_range(driver.peak_bytes, bytes.size, 256 * MB);
    test_free((void *)bytes.bytes);
}

static void uploads_larger_than_the_staging_arrive_whole(void **state) {
    enum { SIZE = 21 * MB + 3 };
    const fsk_texture_desc shapes[] = {
        {.kind = FSK_TEXTURE_2D_ARRAY, .width = 1100, .height = 1001, .depth = 2}, /* A layer takes two pieces. */
        {.kind = FSK_TEXTURE_3D, .width = 250, .height = 201, .depth = 50},        /* A piece takes many slices. */
    };
    fsk_device *device = device_of(state);
    uint8_t *sent = noise(SIZE, 2), *got = test_malloc(SIZE);
    fsk_buffer buffer = make_buffer(device, SIZE + 1);
    assert_ok(fsk_buffer_update(device, buffer, 1, (fsk_data){sent, SIZE}));
    assert_ok(fsk_buffer_read(device, buffer, 1, got, SIZE));
    assert_ok(memcmp(sent, got, SIZE));

    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        size_t tight = (size_t)shapes[i].width * 4, stride = tight + 8,
               rows = (size_t)shapes[i].height * (size_t)shapes[i].depth;
        fsk_texture texture;
        assert_ok(fsk_texture_create(device, &shapes[i], &texture));
        assert_ok(fsk_texture_update(device, texture, NULL, (fsk_data){sent, rows * stride}, stride));
        assert_ok(fsk_texture_read(device, texture, NULL, got, SIZE));
        for (size_t row = 0; row < rows; row++) assert_ok(memcmp(sent + row * stride, got + row * tight, tight));
    }
    test_free(sent);
    test_free(got);
}

static void buffers_that_come_and_go_share_memory_without_overlap(void **state) {
    enum { SLOTS = 100, STEPS = 600, MAX_SIZE = 150000 };
    fsk_device *device = device_of(state);
    fsk_buffer buffers[SLOTS] = {0};
    fsk_data contents[SLOTS] = {0};
    uint8_t *source = noise(MAX_SIZE + STEPS, 3), *got = test_malloc(MAX_SIZE);
    uint32_t seed = 4;
    for (int step = 0; step < STEPS; step++) {
        uint32_t slot = step < SLOTS ? (uint32_t)step : next_random(&seed) % SLOTS;
        assert_ok(fsk_buffer_destroy(device, buffers[slot]));
        contents[slot] = (fsk_data){source + step, 1 + next_random(&seed) % MAX_SIZE};
        assert_ok(fsk_buffer_create(device, &(fsk_buffer_desc){.data = contents[slot]}, &buffers[slot]));
        if (step % 10 == 0) assert_ok(fsk_device_wait(device));
    }
    for (int slot = 0; slot < SLOTS; slot++) {
        assert_ok(fsk_buffer_read(device, buffers[slot], 0, got, contents[slot].size));
        assert_ok(memcmp(got, contents[slot].bytes, contents[slot].size));
    }
    assert_in_range(driver.creations, 1, 8);
    test_free(source);
    test_free(got);
}

static void memory_that_is_no_longer_used_goes_back(void **state) {
    enum { BUFFERS = 100 };
    fsk_device *device = device_of(state);
    fsk_buffer kept = make_buffer(device, 16), buffers[BUFFERS];
    for (int i = 0; i < BUFFERS; i++) buffers[i] = make_buffer(device, MB);
    assert_ok(fsk_buffer_update(device, buffers[0], 0, FSK_DATA(buffers)));
    for (int i = 0; i < BUFFERS; i++) assert_ok(fsk_buffer_destroy(device, buffers[i]));
    for (int frame = 0; frame < 300; frame++) {
        assert_ok(fsk_buffer_copy(device, kept, 0, kept, 8, 8));
        assert_ok(fsk_device_wait(device));
    }
    assert_int_equal(driver.live_count, 1);
    assert_in_range(driver.bytes, 1, 4 * MB);
}

static void running_out_of_gpu_memory_is_one_error_and_no_harm(void **state) {
    const vulkan_caller *caller = *state;
    driver.budget = 3 * MB;
    fsk_buffer fits = make_buffer(caller->frisket, 2 * MB), too_many;
    assert_int_equal(fsk_buffer_create(caller->frisket, &(fsk_buffer_desc){.size = 2 * MB}, &too_many),
                     FSK_ERROR_OUT_OF_MEMORY);
    assert_int_equal(caller->errors, 1);
    assert_non_null(strstr(caller->last_error, "the GPU is out of memory"));
    /* Its memory is not free until the GPU has finished with it, which is worth waiting for. */
    assert_ok(fsk_buffer_destroy(caller->frisket, fits));
    make_buffer(caller->frisket, 2 * MB);
}

static void a_lost_device_fails_cleanly(void **state) {
    const vulkan_caller *caller = *state;
    uint32_t word = 0;
    fsk_buffer buffer = make_buffer(caller->frisket, sizeof word);
    driver.lost = true;
    assert_int_equal(fsk_device_end_frame(caller->frisket), FSK_ERROR_DEVICE_LOST);
    assert_int_equal(caller->errors, 1);
    assert_int_equal(fsk_buffer_read(caller->frisket, buffer, 0, &word, sizeof word), FSK_ERROR_DEVICE_LOST);
}

static int set_up(void **state) {
    memset(&driver, 0, sizeof driver);
    driver.budget = UINT64_MAX;
    return vulkan_caller_open(state, get_instance_proc);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, vulkan_caller_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(steady_frames_create_nothing_and_share_barriers),
        TEST(memory_is_bounded_when_no_frame_ever_ends),
        TEST(uploads_larger_than_the_staging_arrive_whole),
        TEST(buffers_that_come_and_go_share_memory_without_overlap),
        TEST(memory_that_is_no_longer_used_goes_back),
        TEST(running_out_of_gpu_memory_is_one_error_and_no_harm),
        TEST(a_lost_device_fails_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
