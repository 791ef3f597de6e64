#include "state.h"

/* clang-format off */
#define TEXEL(format, type, channels, bits) \
    [FSK_FORMAT_##format] = {#format, FSK_CHANNEL_TYPE_##type, channels, 1, (channels) * (bits) / 8}
#define R_RG_RGBA(bits, suffix, type) \
    TEXEL(R##bits##suffix, type, 1, bits), TEXEL(RG##bits##suffix, type, 2, bits), TEXEL(RGBA##bits##suffix, type, 4, bits)
#define BLOCK(format, type, channels, bytes) \
    [FSK_FORMAT_##format] = {#format, FSK_CHANNEL_TYPE_##type, channels, 4, bytes}
#define BLOCK_AND_SRGB(format, channels, bytes) \
    BLOCK(format, UNORM, channels, bytes), \
    [FSK_FORMAT_##format##_SRGB] = {#format "_SRGB", FSK_CHANNEL_TYPE_UNORM, channels, 4, bytes, .srgb = true}
#define DEPTH(format, type, bytes, has_stencil) \
    [FSK_FORMAT_##format] = {#format, FSK_CHANNEL_TYPE_##type, 1, 1, bytes, .depth = true, .stencil = (has_stencil)}

static const fsk_format_info formats[FSK_FORMAT_COUNT] = {
    R_RG_RGBA(8, , UNORM),  R_RG_RGBA(8, _SNORM, SNORM),  R_RG_RGBA(8, _UINT, UINT),  R_RG_RGBA(8, _SINT, SINT),
    R_RG_RGBA(16, , UNORM), R_RG_RGBA(16, _SNORM, SNORM), R_RG_RGBA(16, _UINT, UINT), R_RG_RGBA(16, _SINT, SINT),
    R_RG_RGBA(16, _FLOAT, FLOAT), R_RG_RGBA(32, _FLOAT, FLOAT), R_RG_RGBA(32, _UINT, UINT), R_RG_RGBA(32, _SINT, SINT),
    [FSK_FORMAT_RGBA8_SRGB] = {"RGBA8_SRGB", FSK_CHANNEL_TYPE_UNORM, 4, 1, 4, .srgb = true},

    BLOCK_AND_SRGB(BC1, 4, 8), BLOCK_AND_SRGB(BC2, 4, 16), BLOCK_AND_SRGB(BC3, 4, 16), BLOCK_AND_SRGB(BC7, 4, 16),
    BLOCK(BC4, UNORM, 1, 8), BLOCK(BC4_SNORM, SNORM, 1, 8), BLOCK(BC5, UNORM, 2, 16), BLOCK(BC5_SNORM, SNORM, 2, 16),
    BLOCK(BC6H_UFLOAT, FLOAT, 3, 16), BLOCK_AND_SRGB(ETC2_RGB8, 3, 8), BLOCK_AND_SRGB(ETC2_RGBA8, 4, 16),

    DEPTH(D16, UNORM, 2, false), DEPTH(D24, UNORM, 4, false), DEPTH(D24_S8, UNORM, 4, true),
    DEPTH(D32F, FLOAT, 4, false), DEPTH(D32F_S8, FLOAT, 8, true),
};

#define VERTEX(format, type, channels, bits) \
    [FSK_VERTEX_##format] = {#format, FSK_CHANNEL_TYPE_##type, channels, (channels) * (bits) / 8}
#define ONE_TO_FOUR(format, type) \
    VERTEX(format, type, 1, 32), VERTEX(format##2, type, 2, 32), VERTEX(format##3, type, 3, 32), VERTEX(format##4, type, 4, 32)
#define PACKED(type) VERTEX(type##8X4, type, 4, 8), VERTEX(type##16X2, type, 2, 16), VERTEX(type##16X4, type, 4, 16)

static const fsk_vertex_format_info vertex_formats[FSK_VERTEX_FORMAT_COUNT] = {
    ONE_TO_FOUR(FLOAT, FLOAT), ONE_TO_FOUR(UINT, UINT), ONE_TO_FOUR(INT, SINT),
    VERTEX(HALF2, FLOAT, 2, 16), VERTEX(HALF4, FLOAT, 4, 16),
    PACKED(UNORM), PACKED(SNORM), PACKED(UINT), PACKED(SINT),
};
/* clang-format on */

const fsk_format_info *fsk_format_describe(fsk_format format) {
    return format > FSK_FORMAT_NONE && format < FSK_FORMAT_COUNT ? &formats[format] : NULL;
}

const fsk_vertex_format_info *fsk_vertex_format_describe(fsk_vertex_format format) {
    return format > FSK_VERTEX_NONE && format < FSK_VERTEX_FORMAT_COUNT ? &vertex_formats[format] : NULL;
}

fsk_scalar fski_scalar_for(fsk_channel_type type) {
    if (type == FSK_CHANNEL_TYPE_UINT) return FSK_SCALAR_UINT;
    return type == FSK_CHANNEL_TYPE_SINT ? FSK_SCALAR_INT : FSK_SCALAR_FLOAT;
}

const char *fski_scalar_name(fsk_scalar scalar) {
    static const char *const names[FSK_SCALAR_COUNT] = {"float", "uint", "int"};
    return names[scalar];
}

static const char *capability_name(uint32_t capability) {
    switch (capability) {
    case FSK_FORMAT_CAN_SAMPLE: return "sample";
    case FSK_FORMAT_CAN_RENDER: return "draw into";
    case FSK_FORMAT_CAN_BLEND: return "blend into";
    case FSK_FORMAT_CAN_MULTISAMPLE: return "multisample";
    case FSK_FORMAT_CAN_STORE: return "make a storage texture of";
    case FSK_FORMAT_CAN_READ: return "read back or copy from";
    case FSK_FORMAT_CAN_GENERATE_MIPMAPS: return "generate mipmaps of";
    default: return "use";
    }
}

fsk_result fski_check_format(fsk_device *device, fsk_format format, uint32_t capability) {
    if (!fsk_format_describe(format)) return FSKI_INVALID(device, "format %d is no fsk_format", (int)format);
    if (device->traits.info.formats[format] & capability) return FSK_OK;
    return FSKI_FAIL(device, FSK_ERROR_UNSUPPORTED,
                     "this %s device cannot %s format %s; choose another by fsk_device_info::formats",
                     device->traits.info.backend, capability_name(capability), formats[format].name);
}
