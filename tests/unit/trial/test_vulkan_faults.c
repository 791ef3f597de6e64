/* The Vulkan backend on the strict driver, with heaps that fill up and calls that fail. */
#include "strict.h"
#include "trial.h"

enum { MB = 1 << 20 };

static void arm(long nth) { strict.countdown = nth; }

static bool disarm(void) {
    bool struck = strict.countdown == 0;
    strict.countdown = 0;
    return struck;
}

static void assert_nothing_is_left(void) {
    assert_int_equal(strict.objects, 0);
    assert_int_equal(strict.allocations, 0);
    assert_int_equal(strict.complaints, 0);
    strict.lost = false;
}

/* Another heap may stand in for a full one, and a submission that fails takes the device with it. */
static const trial_fault fault = {arm, disarm, assert_nothing_is_left, .may_pass = true, .may_lose = true};

static void each_call_can_run_out_of_host_memory(void **state) {
    (void)state;
    strict.error = VK_ERROR_OUT_OF_HOST_MEMORY;
    assert_true(
        trial_run_out_of_memory("vulkan", &(trial_fault){arm, disarm, assert_nothing_is_left, .may_lose = true}) > 100);
}

static void each_call_can_run_out_of_gpu_memory(void **state) {
    (void)state;
    strict.error = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    assert_true(trial_run_out_of_memory("vulkan", &fault) > 100);
}

static void the_device_can_be_lost_at_each_call(void **state) {
    (void)state;
    strict.error = VK_ERROR_DEVICE_LOST;
    assert_true(trial_lose_device("vulkan", &fault) > 5);
}

static fsk_result make_texture(fsk_device *device, int32_t megabytes, fsk_texture *texture) {
    return fsk_texture_create(device, &(fsk_texture_desc){.width = 4096, .height = 64 * megabytes}, texture);
}

static void close_trial(void) {
    trial_close();
    assert_nothing_is_left();
}

static void resources_spill_from_a_full_heap_and_then_are_refused(void **state) {
    (void)state;
    strict.heap_sizes[STRICT_VIDEO_HEAP] = 32 * MB;
    strict.heap_sizes[STRICT_SYSTEM_HEAP] = 40 * MB;
    fsk_device *device = trial_open("vulkan");
    fsk_texture first, second, third;
    assert_ok(make_texture(device, 20, &first));
    assert_true(strict.heap_bytes[STRICT_VIDEO_HEAP] >= 20 * MB);
    assert_ok(make_texture(device, 20, &second));
    assert_int_equal(make_texture(device, 20, &third), FSK_ERROR_OUT_OF_MEMORY);
    assert_error_mentions(&trial_host, "the GPU is out of memory");
    assert_ok(fsk_texture_destroy(device, first));
    assert_ok(make_texture(device, 20, &third));
    assert_int_equal(strict.heap_bytes[STRICT_BAR_HEAP], 0);
    close_trial();
}

static void allocations_keep_within_the_drivers_count_and_size(void **state) {
    (void)state;
    strict.most_allocations = 10;
    strict.largest_allocation = 20 * MB;
    fsk_device *device = trial_open("vulkan");
    fsk_texture texture;
    assert_int_equal(make_texture(device, 21, &texture), FSK_ERROR_OUT_OF_MEMORY);
    assert_error_mentions(&trial_host, "memory");
    while (make_texture(device, 17, &texture) == FSK_OK) assert_int_equal(strict.complaints, 0);
    assert_error_mentions(&trial_host, "memory");
    assert_int_equal(strict.allocations, 10);
    close_trial();
}

static void textures_that_are_overwritten_are_not_cleared(void **state) {
    (void)state;
    trial_open("vulkan");
    assert_true(strict.image_clears > 0);
    strict.image_clears = 0;
    trial_overwrite_textures();
    assert_int_equal(strict.image_clears, 0);
    close_trial();
}

static void a_large_upload_reuses_a_little_staging(void **state) {
    (void)state;
    fsk_device *device = trial_open("vulkan");
    fsk_texture_desc desc = {.width = 4000, .height = 3000, .data.size = (size_t)4000 * 3000 * 4};
    desc.data.bytes = test_calloc(1, desc.data.size);
    assert_ok(fsk_texture_create(device, &desc, &(fsk_texture){0}));
    test_free((void *)desc.data.bytes);
    assert_in_range(strict.heap_bytes[STRICT_SYSTEM_HEAP], 1, 20 * MB);
    close_trial();
}

static VkDeviceSize held(void) { return strict.heap_bytes[STRICT_VIDEO_HEAP] + strict.heap_bytes[STRICT_SYSTEM_HEAP]; }

static void a_spike_is_given_back_and_steady_frames_make_nothing(void **state) {
    (void)state;
    trial_open("vulkan");
    for (int frame = 0; frame < 4; frame++) trial_frame(1, 1);
    VkDeviceSize steady = held();
    trial_spike();
    trial_frame(1, 20000);
    assert_true(held() > steady + 32 * MB);
    for (int frame = 0; frame < 520; frame++) trial_frame(1, 1);
    assert_in_range(held(), 1, steady);
    assert_int_equal(strict.pools_emptied, 1);

    const strict_state before = strict;
    long allocations = trial_host.allocations;
    for (int frame = 0; frame < 300; frame++) {
        trial_frame(1, 1);
        assert_int_equal(strict.allocations, before.allocations);
    }
    assert_int_equal(strict.creations, before.creations);
    assert_int_equal(trial_host.allocations, allocations);
    close_trial();
}

static int reset_driver(void **state) {
    (void)state;
    strict = (strict_state){0};
    return 0;
}

#define TEST(name) cmocka_unit_test_setup(name, reset_driver)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_call_can_run_out_of_host_memory),
        TEST(each_call_can_run_out_of_gpu_memory),
        TEST(the_device_can_be_lost_at_each_call),
        TEST(resources_spill_from_a_full_heap_and_then_are_refused),
        TEST(allocations_keep_within_the_drivers_count_and_size),
        TEST(textures_that_are_overwritten_are_not_cleared),
        TEST(a_large_upload_reuses_a_little_staging),
        TEST(a_spike_is_given_back_and_steady_frames_make_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
