/* Textures: Frisket's own images, the caller's, and views of them. */
#include "device.h"

fsk_result fski_vk_create_view(vk_device *device, const vk_texture *texture, VkImageAspectFlags aspects, int32_t level,
                               int32_t levels, int32_t layer, VkImageView *view) {
    static const VkImageViewType types[FSK_TEXTURE_KIND_COUNT] = {
        [FSK_TEXTURE_2D] = VK_IMAGE_VIEW_TYPE_2D,
        [FSK_TEXTURE_2D_ARRAY] = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
        [FSK_TEXTURE_3D] = VK_IMAGE_VIEW_TYPE_3D,
        [FSK_TEXTURE_CUBE] = VK_IMAGE_VIEW_TYPE_CUBE,
    };
    bool whole = layer < 0;
    VkImageViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = texture->image,
                                  .viewType = whole ? types[texture->kind] : VK_IMAGE_VIEW_TYPE_2D,
                                  .format = texture->format,
                                  .subresourceRange = {aspects, (uint32_t)level, (uint32_t)levels,
                                                       whole ? 0 : (uint32_t)layer, whole ? layer_count(texture) : 1}};
    return VK_CREATE(device, vkCreateImageView, &info, view);
}

static void release_texture(vk_device *device, void *object) {
    vk_texture *texture = object;
    device->vk.vkDestroyImageView(device->handle, texture->sampled_view, NULL);
    if (!texture->wrapped || texture->mirror) device->vk.vkDestroyImage(device->handle, texture->image, NULL);
    fski_vk_free(device, &texture->allocation);
    fsk_host_free(device->host, texture->mirror);
    if (texture->wrapped) device->wrapped_textures--;
}

static VkImageUsageFlags image_usage(const vk_texture *texture, const fsk_backend_texture *desc) {
    VkImageUsageFlags attachment =
        texture->texel->depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    VkImageUsageFlags flags = VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (desc->sample_count > 1) return flags | attachment;
    if (!texture->texel->depth) flags |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    if (desc->desc.usage & FSK_TEXTURE_SAMPLED) flags |= VK_IMAGE_USAGE_SAMPLED_BIT;
    if (desc->desc.usage & FSK_TEXTURE_STORAGE) flags |= VK_IMAGE_USAGE_STORAGE_BIT;
    if (desc->desc.usage & FSK_TEXTURE_ATTACHMENT) flags |= attachment;
    return flags;
}

static VkImageLayout resting_layout(VkImageUsageFlags usage, VkImageAspectFlags aspects) {
    if (usage & VK_IMAGE_USAGE_STORAGE_BIT) return VK_IMAGE_LAYOUT_GENERAL;
    return usage & VK_IMAGE_USAGE_SAMPLED_BIT ? VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL : attachment_layout(aspects);
}

/* The limits and the format's features bound each choice alone, but only the driver knows of their combination. */
static fsk_result check_combination(const vk_device *device, const VkImageCreateInfo *info) {
    VkImageFormatProperties most;
    FSKI_TRY(VK_CALL(&device->instance, vkGetPhysicalDeviceImageFormatProperties, device->adapter.handle, info->format,
                     info->imageType, info->tiling, info->usage, info->flags, &most));
    if (info->extent.width <= most.maxExtent.width && info->extent.height <= most.maxExtent.height &&
        info->extent.depth <= most.maxExtent.depth && info->arrayLayers <= most.maxArrayLayers &&
        info->mipLevels <= most.maxMipLevels && (info->samples & most.sampleCounts))
        return FSK_OK;
    return fsk_host_fail(device->host, FSK_ERROR_LIMIT, "the driver has no texture this large in this format");
}

static fsk_result create_image(vk_device *device, vk_texture *texture, const fsk_backend_texture *desc) {
    bool volume = texture->kind == FSK_TEXTURE_3D;
    VkOffset3D size = level_size(texture, 0);
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = volume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                              .format = texture->format,
                              .extent = {(uint32_t)size.x, (uint32_t)size.y, (uint32_t)size.z},
                              .mipLevels = (uint32_t)texture->levels,
                              .arrayLayers = layer_count(texture),
                              .samples = (VkSampleCountFlagBits)desc->sample_count,
                              .usage = image_usage(texture, desc)};
    if (texture->kind == FSK_TEXTURE_CUBE) info.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    if (volume && (desc->desc.usage & FSK_TEXTURE_ATTACHMENT)) info.flags = VK_IMAGE_CREATE_2D_ARRAY_COMPATIBLE_BIT;
    FSKI_TRY(check_combination(device, &info));
    FSKI_TRY(VK_CREATE(device, vkCreateImage, &info, &texture->image));
    VK_LABEL(device, IMAGE, texture->image, desc->desc.label);

    VkMemoryRequirements needs;
    device->vk.vkGetImageMemoryRequirements(device->handle, texture->image, &needs);
    FSKI_TRY(fski_vk_allocate(device, &needs, MEMORY_IMAGE, &texture->allocation));
    texture->object.bytes = needs.size;
    return VK_CALL(device, vkBindImageMemory, device->handle, texture->image, texture->allocation.memory,
                   texture->allocation.offset);
}

static fsk_result check_native(const vk_device *device, const vk_texture *texture, const fsk_native_texture *native) {
    const VkFormatFeatureFlags blits = VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT;
    if (native->gl_framebuffer || !native->handle)
        return fsk_host_fail(device->host, FSK_ERROR_INVALID_ARGUMENT, "on Vulkan the handle must be a VkImage");
    if (native->vulkan_layout == VK_IMAGE_LAYOUT_UNDEFINED || native->vulkan_layout == VK_IMAGE_LAYOUT_PREINITIALIZED)
        return fsk_host_fail(device->host, FSK_ERROR_INVALID_ARGUMENT,
                             "vulkan_layout must be one that the image can be put back in; transition it first");
    VkFormatProperties properties;
    device->instance.vk.vkGetPhysicalDeviceFormatProperties(device->adapter.handle, texture->format, &properties);
    if (native->origin == FSK_ORIGIN_BOTTOM_LEFT && (properties.optimalTilingFeatures & blits) != blits)
        return fsk_host_fail(device->host, FSK_ERROR_UNSUPPORTED, "the driver cannot flip an image in %s",
                             texture->texel->name);
    return FSK_OK;
}

static fsk_result wrap_image(vk_device *device, vk_texture *texture, const fsk_backend_texture *desc) {
    const fsk_native_texture *native = desc->native;
    FSKI_TRY(check_native(device, texture, native));
    vk_texture *holder = texture;
    if (native->origin == FSK_ORIGIN_BOTTOM_LEFT) {
        holder = fsk_host_allocate(device->host, 1, sizeof *holder);
        if (!holder) return fski_vk_no_host_memory(device->host);
        *holder = *texture;
        holder->resting = (VkImageLayout)native->vulkan_layout;
        texture->mirror = holder;
    }
    holder->image = (VkImage)native->handle; /* NOLINT(performance-no-int-to-ptr): this is how handles travel. */
    holder->layout = holder->outside = (VkImageLayout)native->vulkan_layout;
    texture->wrapped = true;
    device->wrapped_textures++;
    return texture->mirror ? create_image(device, texture, desc) : FSK_OK;
}

static fsk_result build_texture(vk_device *device, vk_texture *texture, const fsk_backend_texture *desc) {
    const fsk_texture_desc *shape = &desc->desc;
    texture->kind = shape->kind;
    texture->texel = fsk_format_describe(shape->format);
    texture->format = device->formats[shape->format];
    texture->aspects = fski_vk_aspects(shape->format);
    texture->width = shape->width;
    texture->height = shape->height;
    texture->depth = shape->depth;
    texture->levels = shape->levels;
    VkImageUsageFlags usage = image_usage(texture, desc);
    texture->resting = texture->outside = resting_layout(usage, texture->aspects);

    FSKI_TRY(desc->native ? wrap_image(device, texture, desc) : create_image(device, texture, desc));
    if (usage & VK_IMAGE_USAGE_SAMPLED_BIT)
        FSKI_TRY(fski_vk_create_view(device, texture,
                                     texture->aspects & ~(VkImageAspectFlags)VK_IMAGE_ASPECT_STENCIL_BIT, 0,
                                     texture->levels, -1, &texture->sampled_view));
    return desc->native || desc->blank ? FSK_OK : fski_vk_zero_levels(device, texture, 0, texture->levels);
}

fsk_result fski_vk_create_texture(void *self, const fsk_backend_texture *desc, void **texture) {
    FSKI_TRY(fski_vk_new_object(self, sizeof(vk_texture), release_texture, texture));
    return fski_vk_keep_if(self, build_texture(self, *texture, desc), texture);
}

fsk_result fski_vk_get_native_texture(void *self, void *texture, fsk_native_texture *native) {
    (void)self;
    const vk_texture *upright = texture, *holder = upright->mirror ? upright->mirror : upright;
    *native = (fsk_native_texture){.handle = (uint64_t)holder->image,
                                   .origin = upright->mirror ? FSK_ORIGIN_BOTTOM_LEFT : FSK_ORIGIN_TOP_LEFT,
                                   .vulkan_layout = (uint32_t)holder->outside};
    return FSK_OK;
}
