/* Formats of texels and of vertex attributes. */
#ifndef FRISKET_FORMAT_H
#define FRISKET_FORMAT_H

#include <frisket/base.h>

FSK_BEGIN_DECLS

/** A name with no suffix is unsigned normalised. Channels lie in memory in the order named. */
typedef enum fsk_format {
    FSK_FORMAT_NONE,
    /* clang-format off */
    FSK_FORMAT_R8,          FSK_FORMAT_RG8,          FSK_FORMAT_RGBA8,        FSK_FORMAT_RGBA8_SRGB,
    FSK_FORMAT_R8_SNORM,    FSK_FORMAT_RG8_SNORM,    FSK_FORMAT_RGBA8_SNORM,
    FSK_FORMAT_R8_UINT,     FSK_FORMAT_RG8_UINT,     FSK_FORMAT_RGBA8_UINT,
    FSK_FORMAT_R8_SINT,     FSK_FORMAT_RG8_SINT,     FSK_FORMAT_RGBA8_SINT,
    FSK_FORMAT_R16,         FSK_FORMAT_RG16,         FSK_FORMAT_RGBA16,
    FSK_FORMAT_R16_SNORM,   FSK_FORMAT_RG16_SNORM,   FSK_FORMAT_RGBA16_SNORM,
    FSK_FORMAT_R16_UINT,    FSK_FORMAT_RG16_UINT,    FSK_FORMAT_RGBA16_UINT,
    FSK_FORMAT_R16_SINT,    FSK_FORMAT_RG16_SINT,    FSK_FORMAT_RGBA16_SINT,
    FSK_FORMAT_R16_FLOAT,   FSK_FORMAT_RG16_FLOAT,   FSK_FORMAT_RGBA16_FLOAT,
    FSK_FORMAT_R32_UINT,    FSK_FORMAT_RG32_UINT,    FSK_FORMAT_RGBA32_UINT,
    FSK_FORMAT_R32_SINT,    FSK_FORMAT_RG32_SINT,    FSK_FORMAT_RGBA32_SINT,
    FSK_FORMAT_R32_FLOAT,   FSK_FORMAT_RG32_FLOAT,   FSK_FORMAT_RGBA32_FLOAT,
    FSK_FORMAT_BC1,         FSK_FORMAT_BC1_SRGB,     FSK_FORMAT_BC2,          FSK_FORMAT_BC2_SRGB,
    FSK_FORMAT_BC3,         FSK_FORMAT_BC3_SRGB,     FSK_FORMAT_BC4,          FSK_FORMAT_BC4_SNORM,
    FSK_FORMAT_BC5,         FSK_FORMAT_BC5_SNORM,    FSK_FORMAT_BC6H_UFLOAT,
    FSK_FORMAT_BC7,         FSK_FORMAT_BC7_SRGB,
    FSK_FORMAT_ETC2_RGB8,   FSK_FORMAT_ETC2_RGB8_SRGB,
    FSK_FORMAT_ETC2_RGBA8,  FSK_FORMAT_ETC2_RGBA8_SRGB,
    /* clang-format on */
    FSK_FORMAT_D16,
    FSK_FORMAT_D24,    /**< At least 24 bits: D32F where the driver lacks it. */
    FSK_FORMAT_D24_S8, /**< At least 24 and 8 bits: D32F_S8 where the driver lacks it. */
    FSK_FORMAT_D32F,
    FSK_FORMAT_D32F_S8,
    FSK_FORMAT_COUNT
} fsk_format;

/** How a channel's bits are to be read. */
typedef enum fsk_channel_type {
    FSK_CHANNEL_TYPE_UNORM,
    FSK_CHANNEL_TYPE_SNORM,
    FSK_CHANNEL_TYPE_FLOAT,
    FSK_CHANNEL_TYPE_UINT,
    FSK_CHANNEL_TYPE_SINT,
} fsk_channel_type;

typedef struct fsk_format_info {
    const char *name; /**< The enumerator without FSK_FORMAT_. */
    fsk_channel_type type;
    uint8_t channels;
    uint8_t block_side;  /**< Texels along a block's side: 4 if compressed, else 1. */
    uint8_t block_bytes; /**< Bytes in a block, which for most formats is one texel. */
    bool srgb, depth, stencil;
} fsk_format_info;

/** Returns NULL if `format` is none, or out of range. */
FSK_API const fsk_format_info *fsk_format_describe(fsk_format format);

/** What a device can do with a format; see fsk_device_info::formats. */
enum {
    FSK_FORMAT_CAN_SAMPLE = 1 << 0,      /**< Be sampled; and be written, unless it is a depth format. */
    FSK_FORMAT_CAN_FILTER = 1 << 1,      /**< Be sampled with a linear filter. */
    FSK_FORMAT_CAN_RENDER = 1 << 2,      /**< Be an attachment. */
    FSK_FORMAT_CAN_BLEND = 1 << 3,       /**< Be an attachment with blending on. */
    FSK_FORMAT_CAN_MULTISAMPLE = 1 << 4, /**< Be an attachment of a multisampled target. */
    FSK_FORMAT_CAN_STORE = 1 << 5,       /**< Be a storage texture. */
    FSK_FORMAT_CAN_READ = 1 << 6,        /**< Be read back or copied from. Never depth or compressed. */
    FSK_FORMAT_CAN_GENERATE_MIPMAPS = 1 << 7,
};

typedef enum fsk_vertex_format {
    FSK_VERTEX_NONE,
    /* clang-format off */
    FSK_VERTEX_FLOAT,      FSK_VERTEX_FLOAT2,     FSK_VERTEX_FLOAT3,     FSK_VERTEX_FLOAT4,
    FSK_VERTEX_UINT,       FSK_VERTEX_UINT2,      FSK_VERTEX_UINT3,      FSK_VERTEX_UINT4,
    FSK_VERTEX_INT,        FSK_VERTEX_INT2,       FSK_VERTEX_INT3,       FSK_VERTEX_INT4,
    FSK_VERTEX_HALF2,      FSK_VERTEX_HALF4,
    FSK_VERTEX_UNORM8X4,   FSK_VERTEX_SNORM8X4,   FSK_VERTEX_UINT8X4,    FSK_VERTEX_SINT8X4,
    FSK_VERTEX_UNORM16X2,  FSK_VERTEX_SNORM16X2,  FSK_VERTEX_UINT16X2,   FSK_VERTEX_SINT16X2,
    FSK_VERTEX_UNORM16X4,  FSK_VERTEX_SNORM16X4,  FSK_VERTEX_UINT16X4,   FSK_VERTEX_SINT16X4,
    /* clang-format on */
    FSK_VERTEX_FORMAT_COUNT
} fsk_vertex_format;

typedef struct fsk_vertex_format_info {
    const char *name; /**< The enumerator without FSK_VERTEX_. */
    fsk_channel_type type;
    uint8_t channels;
    uint8_t bytes;
} fsk_vertex_format_info;

/** Returns NULL if `format` is none, or out of range. */
FSK_API const fsk_vertex_format_info *fsk_vertex_format_describe(fsk_vertex_format format);

FSK_END_DECLS
#endif
