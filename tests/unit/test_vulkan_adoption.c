/* Frisket on the caller's Vulkan device, reading and drawing the caller's images. */
#include "vulkan_caller.h"

#include <invert.pack.h>
#include <string.h>

/* A picture is one column of texels, so that which row comes first is all there is to get wrong. */
enum { ROWS = 3 };
static const uint32_t original[ROWS] = {0x11223344, 0x55667788, 0x99AABBCC};
static const VkImageLayout layouts[] = {VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                        VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                        VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
static const fsk_texture_desc column = {
    .width = 1, .height = ROWS, .usage = FSK_TEXTURE_SAMPLED | FSK_TEXTURE_ATTACHMENT};

/* ---- The caller's own Vulkan ---- */

static void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
    const VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    VkMemoryBarrier for_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, any, VK_ACCESS_HOST_READ_BIT};
    VkImageMemoryBarrier change = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                   NULL,
                                   any,
                                   any,
                                   from,
                                   to,
                                   .image = image,
                                   .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &for_host, 0, NULL, 1,
                         &change);
}

static void run_copy(const vulkan_caller *caller, VkImage image, VkImageLayout layout, VkBuffer buffer, bool to_image) {
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = caller->family};
    VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandBufferCount = 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    assert_ok(vkCreateCommandPool(caller->device, &pool, NULL, &one.commandPool));
    assert_ok(vkAllocateCommandBuffers(caller->device, &one, &commands));
    assert_ok(vkBeginCommandBuffer(commands, &(VkCommandBufferBeginInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));

    VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = {1, ROWS, 1}};
    change_layout(commands, image, to_image ? VK_IMAGE_LAYOUT_UNDEFINED : layout, VK_IMAGE_LAYOUT_GENERAL);
    if (to_image) vkCmdCopyBufferToImage(commands, buffer, image, VK_IMAGE_LAYOUT_GENERAL, 1, &copy);
    else vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_GENERAL, buffer, 1, &copy);
    change_layout(commands, image, VK_IMAGE_LAYOUT_GENERAL, layout);
    assert_ok(vkEndCommandBuffer(commands));

    VkQueue queue = VK_NULL_HANDLE;
    vkGetDeviceQueue(caller->device, caller->family, 0, &queue);
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    assert_ok(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
    assert_ok(vkQueueWaitIdle(queue));
    vkDestroyCommandPool(caller->device, one.commandPool, NULL);
}

/* Writes `rows` to the image or reads them from it, in the order that they have in its memory. */
static void exchange(const vulkan_caller *caller, const fsk_native_texture *native, uint32_t *rows, bool to_image) {
    VkBuffer buffer = VK_NULL_HANDLE;
    VkDeviceMemory memory = vulkan_caller_create_buffer(caller->physical, caller->device, sizeof original, &buffer);
    void *mapped = NULL;
    assert_ok(vkMapMemory(caller->device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    memcpy(mapped, rows, sizeof original);
    VkImage image = (VkImage)native->handle; /* NOLINT(performance-no-int-to-ptr) */
    run_copy(caller, image, (VkImageLayout)native->vulkan_layout, buffer, to_image);
    memcpy(rows, mapped, sizeof original);
    vkDestroyBuffer(caller->device, buffer, NULL);
    vkFreeMemory(caller->device, memory, NULL);
}

typedef struct own_image {
    VkImage image;
    VkDeviceMemory memory;
    fsk_native_texture native;
    fsk_texture wrapped;
} own_image;

static own_image wrap_own_image(const vulkan_caller *caller, VkImageLayout layout, fsk_origin origin) {
    VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = VK_FORMAT_R8G8B8A8_UNORM,
                              .extent = {1, ROWS, 1},
                              .mipLevels = 1,
                              .arrayLayers = 1,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                       VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
    own_image own = {0};
    VkMemoryRequirements needs;
    assert_ok(vkCreateImage(caller->device, &info, NULL, &own.image));
    vkGetImageMemoryRequirements(caller->device, own.image, &needs);
    own.memory = vulkan_caller_allocate(caller->physical, caller->device, needs, 0);
    assert_ok(vkBindImageMemory(caller->device, own.image, own.memory, 0));
    own.native = (fsk_native_texture){.handle = (uint64_t)own.image, .origin = origin, .vulkan_layout = layout};
    exchange(caller, &own.native, (uint32_t[ROWS]){0}, true);
    assert_ok(fsk_texture_wrap(caller->frisket, &column, &own.native, &own.wrapped));
    return own;
}

static void delete_own_image(const vulkan_caller *caller, const own_image *own) {
    assert_ok(fsk_texture_destroy(caller->frisket, own->wrapped));
    assert_ok(fsk_device_wait(caller->frisket));
    vkDestroyImage(caller->device, own->image, NULL);
    vkFreeMemory(caller->device, own->memory, NULL);
}

/* ---- Frisket's part ---- */

static void draw_inverted(fsk_device *device, fsk_texture from, fsk_texture to) {
    fsk_program program;
    fsk_pipeline pipeline;
    fsk_bindings bindings;
    fsk_render_target target;
    assert_ok(
        fsk_program_create(device, &(fsk_program_desc){.label = "invert", .pack = FSK_DATA(invert_pack)}, &program));
    assert_ok(fsk_pipeline_create(device, &(fsk_pipeline_desc){.program = program}, &pipeline));
    assert_ok(fsk_bindings_create(
        device, &(fsk_bindings_desc){.program = program, .entries = {{"image", .texture = from}}}, &bindings));
    assert_ok(fsk_render_target_create(device, &(fsk_render_target_desc){.color[0].texture = to}, &target));
    assert_ok(fsk_pass_begin(device, &(fsk_pass_desc){.label = "invert", .target = target}));
    assert_ok(fsk_pass_set_pipeline(device, pipeline));
    assert_ok(fsk_pass_set_bindings(device, bindings));
    assert_ok(fsk_pass_draw(device, &(fsk_draw){.count = 3}));
    assert_ok(fsk_pass_end(device));
    assert_ok(fsk_render_target_destroy(device, target));
    assert_ok(fsk_bindings_destroy(device, bindings));
    assert_ok(fsk_device_end_frame(device));
}

static void assert_inverted(const uint32_t *rows, bool upside_down) {
    for (int row = 0; row < ROWS; row++) assert_int_equal(rows[row], ~original[upside_down ? ROWS - 1 - row : row]);
}

static void draws_from_one_of_the_callers_images_to_another(void **state) {
    const vulkan_caller *caller = *state;
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        for (int origins = 0; origins < 4; origins++) {
            own_image from = wrap_own_image(caller, layouts[i], (fsk_origin)(origins & 1));
            own_image to = wrap_own_image(caller, layouts[i], (fsk_origin)(origins >> 1));
            /* The first frame shows that the second sees what the caller has written between them. */
            draw_inverted(caller->frisket, from.wrapped, to.wrapped);
            uint32_t rows[ROWS];
            exchange(caller, &from.native, memcpy(rows, original, sizeof rows), true);
            draw_inverted(caller->frisket, from.wrapped, to.wrapped);
            exchange(caller, &to.native, rows, false);
            assert_inverted(rows, from.native.origin != to.native.origin);
            delete_own_image(caller, &from);
            delete_own_image(caller, &to);
        }
    }
}

static void an_update_of_a_bottom_up_image_counts_rows_from_the_top(void **state) {
    const vulkan_caller *caller = *state;
    own_image own = wrap_own_image(caller, VK_IMAGE_LAYOUT_GENERAL, FSK_ORIGIN_BOTTOM_LEFT);
    uint32_t rows[ROWS], top = 0xFFFFFFFF;
    exchange(caller, &own.native, memcpy(rows, original, sizeof rows), true);
    assert_ok(fsk_texture_update(caller->frisket, own.wrapped, &(fsk_texture_region){.height = 1}, FSK_DATA(top), 0));
    assert_ok(fsk_texture_read(caller->frisket, own.wrapped, NULL, rows, sizeof rows));
    assert_memory_equal(rows, ((uint32_t[]){top, original[1], original[0]}), sizeof rows);
    exchange(caller, &own.native, rows, false);
    assert_memory_equal(rows, ((uint32_t[]){original[0], original[1], top}), sizeof rows);
    delete_own_image(caller, &own);
}

static void the_caller_reads_a_texture_that_frisket_drew(void **state) {
    const vulkan_caller *caller = *state;
    fsk_texture from, to;
    fsk_native_texture native;
    assert_ok(fsk_texture_create(caller->frisket,
                                 &(fsk_texture_desc){.width = 1, .height = ROWS, .data = FSK_DATA(original)}, &from));
    assert_ok(fsk_texture_create(caller->frisket, &column, &to));
    assert_ok(fsk_texture_get_native(caller->frisket, to, &native));
    draw_inverted(caller->frisket, from, to);
    uint32_t rows[ROWS] = {0};
    exchange(caller, &native, rows, false);
    assert_int_equal(native.origin, FSK_ORIGIN_TOP_LEFT);
    assert_inverted(rows, false);
}

static void an_image_with_no_layout_is_refused(void **state) {
    const vulkan_caller *caller = *state;
    own_image own = wrap_own_image(caller, VK_IMAGE_LAYOUT_GENERAL, FSK_ORIGIN_TOP_LEFT);
    fsk_texture texture;
    assert_int_equal(fsk_texture_wrap(caller->frisket, &column, &(fsk_native_texture){own.native.handle}, &texture),
                     FSK_ERROR_INVALID_ARGUMENT);
    assert_int_equal(caller->errors, 1);
    assert_non_null(strstr(caller->last_error, "vulkan_layout"));
    delete_own_image(caller, &own);
}

static void features_that_the_caller_left_off_are_not_offered(void **state) {
    const fsk_device_info *info = fsk_device_get_info(((vulkan_caller *)*state)->frisket);
    assert_false(info->features.independent_blend);
    assert_false(info->features.windows);
    assert_int_equal(info->limits.anisotropy, 1);
    assert_int_equal(info->formats[FSK_FORMAT_BC1], 0);
    assert_false(info->formats[FSK_FORMAT_RG8] & FSK_FORMAT_CAN_STORE);
}

static int set_up(void **state) { return vulkan_caller_open(state, vkGetInstanceProcAddr); }

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, vulkan_caller_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(draws_from_one_of_the_callers_images_to_another),
        TEST(an_update_of_a_bottom_up_image_counts_rows_from_the_top),
        TEST(the_caller_reads_a_texture_that_frisket_drew),
        TEST(an_image_with_no_layout_is_refused),
        TEST(features_that_the_caller_left_off_are_not_offered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
