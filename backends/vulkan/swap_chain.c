/*
 * Windows. The front end draws into an ordinary texture, so presenting is: acquire an image, blit, present. The
 * frame's own work is submitted first and never waits for the window.
 *
 * The VkSwapchainKHR is built on demand, and again when the texture's size changes or the driver calls it out of
 * date. Nothing tells when a presentation has finished with its semaphore, except getting the same image back;
 * hence one semaphore for each image, and a wait for idle before any is destroyed.
 */
#include "device.h"

enum { MAX_SURFACE_FORMATS = 256, MAX_PRESENT_MODES = 16, PRESENT_ATTEMPTS = 2 };

typedef struct vk_swap_chain {
    vk_object object;
    VkSurfaceKHR surface;
    VkFormat format;
    VkPresentModeKHR mode;

    VkSwapchainKHR handle;
    VkExtent2D extent;    /* Of its images. */
    VkExtent2D requested; /* Of the texture that it was built for. */
    bool stale;
    uint32_t image_count;
    VkImage *images;
    VkSemaphore *copied;
} vk_swap_chain;

static void drop_images(vk_device *device, vk_swap_chain *chain) {
    /* A lost device counts as idle, and nothing else could be done about a failure. */
    if (chain->handle) (void)device->vk.vkQueueWaitIdle(device->queue);
    device->vk.vkDestroySwapchainKHR(device->handle, chain->handle, NULL);
    for (uint32_t i = 0; chain->copied && i < chain->image_count; i++)
        device->vk.vkDestroySemaphore(device->handle, chain->copied[i], NULL);
    fsk_host_free(device->host, chain->images);
    fsk_host_free(device->host, chain->copied);
    chain->handle = VK_NULL_HANDLE;
    chain->images = NULL;
    chain->copied = NULL;
}

static void release_chain(vk_device *device, void *object) {
    vk_swap_chain *chain = object;
    drop_images(device, chain);
    device->instance.vk.vkDestroySurfaceKHR(device->instance.handle, chain->surface, NULL);
}

/* A blit decodes and encodes sRGB, so it leaves the bytes alone only between formats of one encoding. */
static fsk_result choose_format(vk_device *device, vk_swap_chain *chain, bool srgb) {
    static const VkFormat linear[] = {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM,
                                      VK_FORMAT_A8B8G8R8_UNORM_PACK32};
    static const VkFormat encoded[] = {VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_R8G8B8A8_SRGB,
                                       VK_FORMAT_A8B8G8R8_SRGB_PACK32};
    VkSurfaceFormatKHR offered[MAX_SURFACE_FORMATS];
    uint32_t count = MAX_SURFACE_FORMATS;
    FSKI_TRY(VK_CALL(&device->instance, vkGetPhysicalDeviceSurfaceFormatsKHR, device->adapter.handle, chain->surface,
                     &count, offered));
    for (size_t choice = 0; choice < FSKI_COUNT(linear); choice++) {
        chain->format = srgb ? encoded[choice] : linear[choice];
        for (uint32_t i = 0; i < count; i++)
            if (offered[i].format == chain->format && offered[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
                return FSK_OK;
    }
    return fsk_host_fail(device->host, FSK_ERROR_UNSUPPORTED, "the window has no 8-bit %s format",
                         srgb ? "sRGB" : "linear");
}

static fsk_result choose_mode(vk_device *device, vk_swap_chain *chain, bool vsync) {
    chain->mode = VK_PRESENT_MODE_FIFO_KHR;
    if (vsync) return FSK_OK;
    VkPresentModeKHR offered[MAX_PRESENT_MODES];
    uint32_t count = MAX_PRESENT_MODES;
    FSKI_TRY(VK_CALL(&device->instance, vkGetPhysicalDeviceSurfacePresentModesKHR, device->adapter.handle,
                     chain->surface, &count, offered));
    for (uint32_t i = 0; i < count && chain->mode != VK_PRESENT_MODE_IMMEDIATE_KHR; i++)
        if (offered[i] == VK_PRESENT_MODE_IMMEDIATE_KHR || offered[i] == VK_PRESENT_MODE_MAILBOX_KHR)
            chain->mode = offered[i];
    return FSK_OK;
}

static fsk_result build_chain(vk_device *device, vk_swap_chain *chain, const fsk_swap_chain_desc *desc) {
    const fsk_window_system *windows = &device->windows;
    VkResult code =
        (VkResult)windows->vulkan_create_surface(windows->user, device->instance.handle, desc->window, &chain->surface);
    FSKI_TRY(fski_vk_null_on_failure(fski_vk_check(device->host, code, "making a surface"), &chain->surface));
    VkBool32 supported = VK_FALSE;
    FSKI_TRY(VK_CALL(&device->instance, vkGetPhysicalDeviceSurfaceSupportKHR, device->adapter.handle,
                     device->adapter.queue_family, chain->surface, &supported));
    if (!supported) return fsk_host_fail(device->host, FSK_ERROR_UNSUPPORTED, "this adapter cannot show that window");
    FSKI_TRY(choose_format(device, chain, fsk_format_describe(desc->format)->srgb));
    return choose_mode(device, chain, !desc->no_vsync);
}

fsk_result fski_vk_create_swap_chain(void *self, const fsk_swap_chain_desc *desc, void **chain) {
    FSKI_TRY(fski_vk_new_object(self, sizeof(vk_swap_chain), release_chain, chain));
    return fski_vk_keep_if(self, build_chain(self, *chain, desc), chain);
}

static bool same_size(VkExtent2D a, VkExtent2D b) { return a.width == b.width && a.height == b.height; }

/* Leaves in `currentExtent` the size that the images must have. Some window systems let the program choose it. */
static fsk_result inspect_surface(vk_device *device, const vk_swap_chain *chain, VkSurfaceCapabilitiesKHR *surface) {
    FSKI_TRY(VK_CALL(&device->instance, vkGetPhysicalDeviceSurfaceCapabilitiesKHR, device->adapter.handle,
                     chain->surface, surface));
    if (surface->currentExtent.width != UINT32_MAX) return FSK_OK;
    VkExtent2D least = surface->minImageExtent, most = surface->maxImageExtent;
    surface->currentExtent = (VkExtent2D){MIN(MAX(chain->requested.width, least.width), most.width),
                                          MIN(MAX(chain->requested.height, least.height), most.height)};
    return FSK_OK;
}

static fsk_result fetch_images(vk_device *device, vk_swap_chain *chain) {
    /* A call that fails may write any count. */
    uint32_t count = 0;
    FSKI_TRY(VK_CALL(device, vkGetSwapchainImagesKHR, device->handle, chain->handle, &count, NULL));
    chain->image_count = count;
    chain->images = fsk_host_allocate(device->host, count, sizeof(VkImage));
    chain->copied = fsk_host_allocate(device->host, count, sizeof(VkSemaphore));
    if (!chain->images || !chain->copied) return fski_vk_no_host_memory(device->host);
    FSKI_TRY(VK_CALL(device, vkGetSwapchainImagesKHR, device->handle, chain->handle, &count, chain->images));
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (uint32_t i = 0; i < chain->image_count; i++)
        FSKI_TRY(VK_CREATE(device, vkCreateSemaphore, &info, &chain->copied[i]));
    return FSK_OK;
}

/* Takes `preferred` if it is among `bits`, and else the lowest of them. */
static uint32_t choose_bit(uint32_t bits, uint32_t preferred) {
    return bits & preferred ? preferred : bits & (~bits + 1);
}

/* The chain stays stale if this fails, or if the window has no area, which gives FSK_NOT_READY. */
static fsk_result rebuild(vk_device *device, vk_swap_chain *chain) {
    VkSurfaceCapabilitiesKHR surface;
    FSKI_TRY(inspect_surface(device, chain, &surface));
    if (!surface.currentExtent.width || !surface.currentExtent.height) return FSK_NOT_READY;
    if (!(surface.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT))
        return fsk_host_fail(device->host, FSK_ERROR_UNSUPPORTED, "the driver cannot copy into this window");

    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = chain->surface,
        .minImageCount = surface.minImageCount + (surface.maxImageCount == surface.minImageCount ? 0 : 1),
        .imageFormat = chain->format,
        .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
        .imageExtent = surface.currentExtent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = choose_bit(surface.supportedTransforms, VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR),
        .compositeAlpha = choose_bit(surface.supportedCompositeAlpha, VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR),
        .presentMode = chain->mode,
        .clipped = VK_TRUE,
        .oldSwapchain = chain->handle};
    VkSwapchainKHR created = VK_NULL_HANDLE;
    fsk_result result = VK_CREATE(device, vkCreateSwapchainKHR, &info, &created);
    /* The old one is retired even by a failure. */
    drop_images(device, chain);
    FSKI_TRY(result);
    chain->handle = created;
    chain->extent = info.imageExtent;
    FSKI_TRY(fetch_images(device, chain));
    chain->stale = false;
    return FSK_OK;
}

static void copy_to_window(vk_device *device, const vk_swap_chain *chain, vk_texture *texture, VkImage image) {
    const VkImageLayout writing = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    fski_vk_before_transfer(device, (vk_place){.texture = texture}, (vk_place){0});
    fski_vk_change_layout(device, image, 0, 1, VK_IMAGE_LAYOUT_UNDEFINED, writing);
    /* While a window is being resized, its size can be ahead of the program's, and the picture is stretched. */
    VkImageBlit blit = {.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                        .srcOffsets[1] = level_size(texture, 0),
                        .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                        .dstOffsets[1] = {(int32_t)chain->extent.width, (int32_t)chain->extent.height, 1}};
    fski_vk_blit(device, texture->image, image, &blit,
                 same_size(chain->extent, chain->requested) ? VK_FILTER_NEAREST : VK_FILTER_LINEAR);
    fski_vk_change_layout(device, image, 0, 1, writing, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

/* Marks the chain as stale if the driver's answer calls for a new one. */
static fsk_result heed(vk_device *device, vk_swap_chain *chain, VkResult code, const char *function) {
    if (code == VK_ERROR_OUT_OF_DATE_KHR) {
        chain->stale = true;
        return FSK_OK;
    }
    if (code != VK_SUBOPTIMAL_KHR) return fski_vk_check(device->host, code, function);
    /* A rotated display is suboptimal for ever, so only a new size is worth a new chain. */
    VkSurfaceCapabilitiesKHR surface;
    FSKI_TRY(inspect_surface(device, chain, &surface));
    chain->stale = !same_size(surface.currentExtent, chain->extent);
    return FSK_OK;
}

static fsk_result show(vk_device *device, vk_swap_chain *chain, vk_texture *texture) {
    FSKI_TRY(fski_vk_record(device));
    uint32_t index = 0;
    VkResult acquired = device->vk.vkAcquireNextImageKHR(device->handle, chain->handle, UINT64_MAX,
                                                         fski_vk_open_batch(device)->acquired, VK_NULL_HANDLE, &index);
    if (acquired != VK_SUCCESS && acquired != VK_SUBOPTIMAL_KHR)
        return heed(device, chain, acquired, "vkAcquireNextImageKHR");

    copy_to_window(device, chain, texture, chain->images[index]);
    FSKI_TRY(fski_vk_flush(device, chain->copied[index]));
    VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                             .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &chain->copied[index],
                             .swapchainCount = 1,
                             .pSwapchains = &chain->handle,
                             .pImageIndices = &index};
    VkResult presented = device->vk.vkQueuePresentKHR(device->queue, &info);
    /* After a failure the image is still held and its semaphore signalled, which only a new chain undoes. */
    chain->stale = presented < VK_SUCCESS;
    return heed(device, chain, presented == VK_SUCCESS ? acquired : presented, "vkQueuePresentKHR");
}

fsk_result fski_vk_present(void *self, void *chain, void *texture) {
    vk_device *device = self;
    vk_swap_chain *window = chain;
    vk_texture *picture = texture;
    FSKI_TRY(fski_vk_submit(device, false));
    VkExtent2D size = {(uint32_t)picture->width, (uint32_t)picture->height};
    window->stale |= !same_size(size, window->requested);
    window->requested = size;

    /* A program that draws only when something changes must not lose that frame to a resize. */
    for (int attempt = 0; attempt < PRESENT_ATTEMPTS; attempt++) {
        fsk_result result = window->stale ? rebuild(device, window) : FSK_OK;
        if (result == FSK_NOT_READY) break;
        FSKI_TRY(result);
        FSKI_TRY(show(device, window, picture));
        if (!window->stale) break;
    }
    return FSK_OK;
}
