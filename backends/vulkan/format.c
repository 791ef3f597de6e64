/* Vulkan's names for formats, and what the driver can do with each. */
#include "device.h"

static const VkFormat texel_formats[FSK_FORMAT_COUNT] = {
    [FSK_FORMAT_R8] = VK_FORMAT_R8_UNORM,
    [FSK_FORMAT_RG8] = VK_FORMAT_R8G8_UNORM,
    [FSK_FORMAT_RGBA8] = VK_FORMAT_R8G8B8A8_UNORM,
    [FSK_FORMAT_RGBA8_SRGB] = VK_FORMAT_R8G8B8A8_SRGB,
    [FSK_FORMAT_R8_SNORM] = VK_FORMAT_R8_SNORM,
    [FSK_FORMAT_RG8_SNORM] = VK_FORMAT_R8G8_SNORM,
    [FSK_FORMAT_RGBA8_SNORM] = VK_FORMAT_R8G8B8A8_SNORM,
    [FSK_FORMAT_R8_UINT] = VK_FORMAT_R8_UINT,
    [FSK_FORMAT_RG8_UINT] = VK_FORMAT_R8G8_UINT,
    [FSK_FORMAT_RGBA8_UINT] = VK_FORMAT_R8G8B8A8_UINT,
    [FSK_FORMAT_R8_SINT] = VK_FORMAT_R8_SINT,
    [FSK_FORMAT_RG8_SINT] = VK_FORMAT_R8G8_SINT,
    [FSK_FORMAT_RGBA8_SINT] = VK_FORMAT_R8G8B8A8_SINT,
    [FSK_FORMAT_R16] = VK_FORMAT_R16_UNORM,
    [FSK_FORMAT_RG16] = VK_FORMAT_R16G16_UNORM,
    [FSK_FORMAT_RGBA16] = VK_FORMAT_R16G16B16A16_UNORM,
    [FSK_FORMAT_R16_SNORM] = VK_FORMAT_R16_SNORM,
    [FSK_FORMAT_RG16_SNORM] = VK_FORMAT_R16G16_SNORM,
    [FSK_FORMAT_RGBA16_SNORM] = VK_FORMAT_R16G16B16A16_SNORM,
    [FSK_FORMAT_R16_UINT] = VK_FORMAT_R16_UINT,
    [FSK_FORMAT_RG16_UINT] = VK_FORMAT_R16G16_UINT,
    [FSK_FORMAT_RGBA16_UINT] = VK_FORMAT_R16G16B16A16_UINT,
    [FSK_FORMAT_R16_SINT] = VK_FORMAT_R16_SINT,
    [FSK_FORMAT_RG16_SINT] = VK_FORMAT_R16G16_SINT,
    [FSK_FORMAT_RGBA16_SINT] = VK_FORMAT_R16G16B16A16_SINT,
    [FSK_FORMAT_R16_FLOAT] = VK_FORMAT_R16_SFLOAT,
    [FSK_FORMAT_RG16_FLOAT] = VK_FORMAT_R16G16_SFLOAT,
    [FSK_FORMAT_RGBA16_FLOAT] = VK_FORMAT_R16G16B16A16_SFLOAT,
    [FSK_FORMAT_R32_UINT] = VK_FORMAT_R32_UINT,
    [FSK_FORMAT_RG32_UINT] = VK_FORMAT_R32G32_UINT,
    [FSK_FORMAT_RGBA32_UINT] = VK_FORMAT_R32G32B32A32_UINT,
    [FSK_FORMAT_R32_SINT] = VK_FORMAT_R32_SINT,
    [FSK_FORMAT_RG32_SINT] = VK_FORMAT_R32G32_SINT,
    [FSK_FORMAT_RGBA32_SINT] = VK_FORMAT_R32G32B32A32_SINT,
    [FSK_FORMAT_R32_FLOAT] = VK_FORMAT_R32_SFLOAT,
    [FSK_FORMAT_RG32_FLOAT] = VK_FORMAT_R32G32_SFLOAT,
    [FSK_FORMAT_RGBA32_FLOAT] = VK_FORMAT_R32G32B32A32_SFLOAT,
    [FSK_FORMAT_BC1] = VK_FORMAT_BC1_RGBA_UNORM_BLOCK,
    [FSK_FORMAT_BC1_SRGB] = VK_FORMAT_BC1_RGBA_SRGB_BLOCK,
    [FSK_FORMAT_BC2] = VK_FORMAT_BC2_UNORM_BLOCK,
    [FSK_FORMAT_BC2_SRGB] = VK_FORMAT_BC2_SRGB_BLOCK,
    [FSK_FORMAT_BC3] = VK_FORMAT_BC3_UNORM_BLOCK,
    [FSK_FORMAT_BC3_SRGB] = VK_FORMAT_BC3_SRGB_BLOCK,
    [FSK_FORMAT_BC4] = VK_FORMAT_BC4_UNORM_BLOCK,
    [FSK_FORMAT_BC4_SNORM] = VK_FORMAT_BC4_SNORM_BLOCK,
    [FSK_FORMAT_BC5] = VK_FORMAT_BC5_UNORM_BLOCK,
    [FSK_FORMAT_BC5_SNORM] = VK_FORMAT_BC5_SNORM_BLOCK,
    [FSK_FORMAT_BC6H_UFLOAT] = VK_FORMAT_BC6H_UFLOAT_BLOCK,
    [FSK_FORMAT_BC7] = VK_FORMAT_BC7_UNORM_BLOCK,
    [FSK_FORMAT_BC7_SRGB] = VK_FORMAT_BC7_SRGB_BLOCK,
    [FSK_FORMAT_ETC2_RGB8] = VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK,
    [FSK_FORMAT_ETC2_RGB8_SRGB] = VK_FORMAT_ETC2_R8G8B8_SRGB_BLOCK,
    [FSK_FORMAT_ETC2_RGBA8] = VK_FORMAT_ETC2_R8G8B8A8_UNORM_BLOCK,
    [FSK_FORMAT_ETC2_RGBA8_SRGB] = VK_FORMAT_ETC2_R8G8B8A8_SRGB_BLOCK,
    [FSK_FORMAT_D16] = VK_FORMAT_D16_UNORM,
    [FSK_FORMAT_D24] = VK_FORMAT_X8_D24_UNORM_PACK32,
    [FSK_FORMAT_D24_S8] = VK_FORMAT_D24_UNORM_S8_UINT,
    [FSK_FORMAT_D32F] = VK_FORMAT_D32_SFLOAT,
    [FSK_FORMAT_D32F_S8] = VK_FORMAT_D32_SFLOAT_S8_UINT,
};

/* Every driver takes all of these from a vertex buffer. */
static const VkFormat vertex_formats[FSK_VERTEX_FORMAT_COUNT] = {
    [FSK_VERTEX_FLOAT] = VK_FORMAT_R32_SFLOAT,
    [FSK_VERTEX_FLOAT2] = VK_FORMAT_R32G32_SFLOAT,
    [FSK_VERTEX_FLOAT3] = VK_FORMAT_R32G32B32_SFLOAT,
    [FSK_VERTEX_FLOAT4] = VK_FORMAT_R32G32B32A32_SFLOAT,
    [FSK_VERTEX_UINT] = VK_FORMAT_R32_UINT,
    [FSK_VERTEX_UINT2] = VK_FORMAT_R32G32_UINT,
    [FSK_VERTEX_UINT3] = VK_FORMAT_R32G32B32_UINT,
    [FSK_VERTEX_UINT4] = VK_FORMAT_R32G32B32A32_UINT,
    [FSK_VERTEX_INT] = VK_FORMAT_R32_SINT,
    [FSK_VERTEX_INT2] = VK_FORMAT_R32G32_SINT,
    [FSK_VERTEX_INT3] = VK_FORMAT_R32G32B32_SINT,
    [FSK_VERTEX_INT4] = VK_FORMAT_R32G32B32A32_SINT,
    [FSK_VERTEX_HALF2] = VK_FORMAT_R16G16_SFLOAT,
    [FSK_VERTEX_HALF4] = VK_FORMAT_R16G16B16A16_SFLOAT,
    [FSK_VERTEX_UNORM8X4] = VK_FORMAT_R8G8B8A8_UNORM,
    [FSK_VERTEX_SNORM8X4] = VK_FORMAT_R8G8B8A8_SNORM,
    [FSK_VERTEX_UINT8X4] = VK_FORMAT_R8G8B8A8_UINT,
    [FSK_VERTEX_SINT8X4] = VK_FORMAT_R8G8B8A8_SINT,
    [FSK_VERTEX_UNORM16X2] = VK_FORMAT_R16G16_UNORM,
    [FSK_VERTEX_SNORM16X2] = VK_FORMAT_R16G16_SNORM,
    [FSK_VERTEX_UINT16X2] = VK_FORMAT_R16G16_UINT,
    [FSK_VERTEX_SINT16X2] = VK_FORMAT_R16G16_SINT,
    [FSK_VERTEX_UNORM16X4] = VK_FORMAT_R16G16B16A16_UNORM,
    [FSK_VERTEX_SNORM16X4] = VK_FORMAT_R16G16B16A16_SNORM,
    [FSK_VERTEX_UINT16X4] = VK_FORMAT_R16G16B16A16_UINT,
    [FSK_VERTEX_SINT16X4] = VK_FORMAT_R16G16B16A16_SINT,
};

#define TRANSFER_FEATURES (VK_FORMAT_FEATURE_TRANSFER_SRC_BIT | VK_FORMAT_FEATURE_TRANSFER_DST_BIT)

VkFormat fski_vk_vertex_format(fsk_vertex_format format) { return vertex_formats[format]; }

VkImageAspectFlags fski_vk_aspects(fsk_format format) {
    const fsk_format_info *texel = fsk_format_describe(format);
    if (!texel->depth) return VK_IMAGE_ASPECT_COLOR_BIT;
    return texel->stencil ? VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT : VK_IMAGE_ASPECT_DEPTH_BIT;
}

static bool has_all(uint32_t bits, uint32_t needed) { return (bits & needed) == needed; }

static VkFormatFeatureFlags features_of(const vk_device *device, VkFormat format) {
    VkFormatProperties properties;
    device->instance.vk.vkGetPhysicalDeviceFormatProperties(device->adapter.handle, format, &properties);
    return properties.optimalTilingFeatures;
}

static bool is_turned_off(const VkPhysicalDeviceFeatures *features, fsk_format format) {
    if (format >= FSK_FORMAT_BC1 && format <= FSK_FORMAT_BC7_SRGB) return !features->textureCompressionBC;
    return format >= FSK_FORMAT_ETC2_RGB8 && format <= FSK_FORMAT_ETC2_RGBA8_SRGB && !features->textureCompressionETC2;
}

/* Shaders need a device feature to name any storage format but these. */
static bool is_basic_storage(const fsk_format_info *texel) {
    bool normalised = texel->type == FSK_CHANNEL_TYPE_UNORM || texel->type == FSK_CHANNEL_TYPE_SNORM;
    if (texel->channels == 4) return !normalised || texel->block_bytes == 4;
    return texel->channels == 1 && texel->block_bytes == 4;
}

static uint32_t abilities(const vk_device *device, fsk_format format) {
    static const struct {
        uint32_t ability;
        VkFormatFeatureFlags needs;
    } rules[] = {
        {FSK_FORMAT_CAN_SAMPLE, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT},
        {FSK_FORMAT_CAN_FILTER, VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT},
        {FSK_FORMAT_CAN_RENDER, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT},
        {FSK_FORMAT_CAN_RENDER, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT},
        {FSK_FORMAT_CAN_BLEND, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT},
        {FSK_FORMAT_CAN_STORE, VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT},
        {FSK_FORMAT_CAN_READ, TRANSFER_FEATURES},
        {FSK_FORMAT_CAN_GENERATE_MIPMAPS, VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT |
                                              VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT},
    };
    const fsk_format_info *texel = fsk_format_describe(format);
    VkFormatFeatureFlags features = features_of(device, device->formats[format]);
    if (!has_all(features, TRANSFER_FEATURES) || is_turned_off(&device->adapter.features, format)) return 0;

    uint32_t can = 0;
    for (size_t i = 0; i < FSKI_COUNT(rules); i++)
        if (has_all(features, rules[i].needs)) can |= rules[i].ability;
    if (texel->depth || texel->block_side > 1)
        can &= FSK_FORMAT_CAN_SAMPLE | FSK_FORMAT_CAN_FILTER | FSK_FORMAT_CAN_RENDER;
    if (texel->srgb || !(is_basic_storage(texel) || device->adapter.features.shaderStorageImageExtendedFormats))
        can &= ~(uint32_t)FSK_FORMAT_CAN_STORE;
    return can;
}

static fsk_result probe_samples(const vk_device *device, fsk_format format, uint32_t counts, uint32_t *can) {
    VkImageUsageFlags usage = fsk_format_describe(format)->depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                                 : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    VkImageFormatProperties properties;
    VkResult code = device->instance.vk.vkGetPhysicalDeviceImageFormatProperties(
        device->adapter.handle, device->formats[format], VK_IMAGE_TYPE_2D, VK_IMAGE_TILING_OPTIMAL,
        usage | VK_IMAGE_USAGE_TRANSFER_DST_BIT, 0, &properties);
    if (code == VK_ERROR_FORMAT_NOT_SUPPORTED) return FSK_OK;
    if (code == VK_SUCCESS && has_all(properties.sampleCounts, counts)) *can |= FSK_FORMAT_CAN_MULTISAMPLE;
    return fski_vk_check(device->host, code, "vkGetPhysicalDeviceImageFormatProperties");
}

/* Returns what `format` is to be stored as. Vulkan promises one of each pair as an attachment. */
static fsk_format choose_depth(vk_device *device, fsk_format format, fsk_format fallback, bool forced) {
    const VkFormatFeatureFlags needed = VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT | TRANSFER_FEATURES;
    bool native = has_all(features_of(device, texel_formats[format]), needed | VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT);
    if ((native && !forced) || !has_all(features_of(device, texel_formats[fallback]), needed)) return format;
    device->formats[format] = texel_formats[fallback];
    return fallback;
}

fsk_result fski_vk_probe_formats(vk_device *device, bool force_depth_fallback, fsk_device_info *info) {
    for (int format = 0; format < FSK_FORMAT_COUNT; format++) device->formats[format] = texel_formats[format];
    choose_depth(device, FSK_FORMAT_D24, FSK_FORMAT_D32F, false);
    info->depth_stencil_format = choose_depth(device, FSK_FORMAT_D24_S8, FSK_FORMAT_D32F_S8, force_depth_fallback);
    for (fsk_format format = FSK_FORMAT_NONE + 1; format < FSK_FORMAT_COUNT; format++) {
        uint32_t *can = &info->formats[format];
        *can = abilities(device, format);
        if (*can & FSK_FORMAT_CAN_RENDER) FSKI_TRY(probe_samples(device, format, info->limits.sample_counts, can));
    }
    return FSK_OK;
}
