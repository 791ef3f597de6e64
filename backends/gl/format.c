/* GL's names for formats, and what the specifications promise of each. */
#include "internal.h"

static const GLenum internal_formats[FSK_FORMAT_COUNT] = {
#define ONE_TWO_FOUR(ours, theirs)                                                                                     \
    [FSK_FORMAT_R##ours] = GL_R##theirs, [FSK_FORMAT_RG##ours] = GL_RG##theirs,                                        \
    [FSK_FORMAT_RGBA##ours] = GL_RGBA##theirs
    ONE_TWO_FOUR(8, 8),
    ONE_TWO_FOUR(8_SNORM, 8_SNORM),
    ONE_TWO_FOUR(8_UINT, 8UI),
    ONE_TWO_FOUR(8_SINT, 8I),
    ONE_TWO_FOUR(16, 16),
    ONE_TWO_FOUR(16_SNORM, 16_SNORM),
    ONE_TWO_FOUR(16_UINT, 16UI),
    ONE_TWO_FOUR(16_SINT, 16I),
    ONE_TWO_FOUR(16_FLOAT, 16F),
    ONE_TWO_FOUR(32_UINT, 32UI),
    ONE_TWO_FOUR(32_SINT, 32I),
    ONE_TWO_FOUR(32_FLOAT, 32F),
#undef ONE_TWO_FOUR
    [FSK_FORMAT_RGBA8_SRGB] = GL_SRGB8_ALPHA8,
    [FSK_FORMAT_BC1] = GL_COMPRESSED_RGBA_S3TC_DXT1_EXT,
    [FSK_FORMAT_BC1_SRGB] = GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT,
    [FSK_FORMAT_BC2] = GL_COMPRESSED_RGBA_S3TC_DXT3_EXT,
    [FSK_FORMAT_BC2_SRGB] = GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT,
    [FSK_FORMAT_BC3] = GL_COMPRESSED_RGBA_S3TC_DXT5_EXT,
    [FSK_FORMAT_BC3_SRGB] = GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT,
    [FSK_FORMAT_BC4] = GL_COMPRESSED_RED_RGTC1,
    [FSK_FORMAT_BC4_SNORM] = GL_COMPRESSED_SIGNED_RED_RGTC1,
    [FSK_FORMAT_BC5] = GL_COMPRESSED_RG_RGTC2,
    [FSK_FORMAT_BC5_SNORM] = GL_COMPRESSED_SIGNED_RG_RGTC2,
    [FSK_FORMAT_BC6H_UFLOAT] = GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT,
    [FSK_FORMAT_BC7] = GL_COMPRESSED_RGBA_BPTC_UNORM,
    [FSK_FORMAT_BC7_SRGB] = GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM,
    [FSK_FORMAT_ETC2_RGB8] = GL_COMPRESSED_RGB8_ETC2,
    [FSK_FORMAT_ETC2_RGB8_SRGB] = GL_COMPRESSED_SRGB8_ETC2,
    [FSK_FORMAT_ETC2_RGBA8] = GL_COMPRESSED_RGBA8_ETC2_EAC,
    [FSK_FORMAT_ETC2_RGBA8_SRGB] = GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC,
};

GLenum fski_gl_channel_type(fsk_channel_type type, unsigned bytes) {
    if (type == FSK_CHANNEL_TYPE_FLOAT) return bytes == 2 ? GL_HALF_FLOAT : GL_FLOAT;
    if (type == FSK_CHANNEL_TYPE_SNORM || type == FSK_CHANNEL_TYPE_SINT)
        return bytes == 1 ? GL_BYTE : bytes == 2 ? GL_SHORT : GL_INT;
    return bytes == 1 ? GL_UNSIGNED_BYTE : bytes == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
}

gl_format fski_gl_format(const gl_device *device, fsk_format format) {
    if (format == FSK_FORMAT_D24_S8 && device->depth_fallback) format = FSK_FORMAT_D32F_S8;
    switch (format) {
    case FSK_FORMAT_D16: return (gl_format){GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT};
    case FSK_FORMAT_D24: return (gl_format){GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
    case FSK_FORMAT_D24_S8: return (gl_format){GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
    case FSK_FORMAT_D32F: return (gl_format){GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
    case FSK_FORMAT_D32F_S8:
        return (gl_format){GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV};
    default: break;
    }
    const fsk_format_info *info = fsk_format_describe(format);
    if (info->block_side > 1) return (gl_format){.internal = internal_formats[format]};
    static const GLenum layouts[2][5] = {{[1] = GL_RED, [2] = GL_RG, [4] = GL_RGBA},
                                         {[1] = GL_RED_INTEGER, [2] = GL_RG_INTEGER, [4] = GL_RGBA_INTEGER}};
    return (gl_format){internal_formats[format], layouts[gl_is_integer(info->type)][info->channels],
                       fski_gl_channel_type(info->type, gl_channel_bytes(info))};
}

GLenum fski_gl_compare(fsk_compare compare) {
    static const GLenum compares[FSK_COMPARE_COUNT] = {
        [FSK_COMPARE_ALWAYS] = GL_ALWAYS,
        [FSK_COMPARE_NEVER] = GL_NEVER,
        [FSK_COMPARE_LESS] = GL_LESS,
        [FSK_COMPARE_LESS_EQUAL] = GL_LEQUAL,
        [FSK_COMPARE_EQUAL] = GL_EQUAL,
        [FSK_COMPARE_NOT_EQUAL] = GL_NOTEQUAL,
        [FSK_COMPARE_GREATER_EQUAL] = GL_GEQUAL,
        [FSK_COMPARE_GREATER] = GL_GREATER,
    };
    return compares[compare];
}

/* Counts above 8 are left out: few formats have them, and one list serves all formats. */
uint32_t fski_gl_sample_counts(const gl_device *device, fsk_format format) {
    /* A driver may round a count up, but 4 is the least that its maximum may be, and every driver has it. */
    if (gl_get_integer(&device->gl, GL_MAX_SAMPLES) < 4) return 1;
    if (!device->caps.sample_count_query) return 1 | 4;
    GLint listed[16] = {0};
    device->gl.GetInternalformativ(GL_RENDERBUFFER, fski_gl_format(device, format).internal, GL_SAMPLES,
                                   FSKI_COUNT(listed), listed);
    uint32_t counts = 1;
    for (size_t i = 0; i < FSKI_COUNT(listed); i++)
        if (listed[i] == 2 || listed[i] == 4 || listed[i] == 8) counts |= (uint32_t)listed[i];
    return counts;
}

enum {
    SAMPLE = FSK_FORMAT_CAN_SAMPLE,
    FILTER = FSK_FORMAT_CAN_FILTER,
    RENDER = FSK_FORMAT_CAN_RENDER,
    BLEND = FSK_FORMAT_CAN_BLEND,
    STORE = FSK_FORMAT_CAN_STORE,
    READ = FSK_FORMAT_CAN_READ,
};

static bool has_compressed(const gl_device *device, fsk_format format, bool srgb) {
    const GladGLContext *gl = &device->gl;
    if (format >= FSK_FORMAT_ETC2_RGB8)
        return device->caps.webgl ? gl->ARB_ES3_compatibility : gl->ES_VERSION_3_0 || gl->VERSION_4_3;
    if (format >= FSK_FORMAT_BC6H_UFLOAT)
        return gl->VERSION_4_2 || gl->ARB_texture_compression_bptc || gl->EXT_texture_compression_bptc;
    if (format >= FSK_FORMAT_BC4) return gl->VERSION_3_0 || gl->EXT_texture_compression_rgtc;
    return gl->EXT_texture_compression_s3tc && (!srgb || gl->EXT_texture_sRGB || gl->EXT_texture_compression_s3tc_srgb);
}

static uint32_t desktop_color_abilities(const gl_device *device, const fsk_format_info *info) {
    uint32_t abilities = SAMPLE | READ | (device->caps.compute && !info->srgb ? STORE : 0);
    if (gl_is_integer(info->type)) return abilities | RENDER;
    return abilities | FILTER | (info->type == FSK_CHANNEL_TYPE_SNORM ? 0 : RENDER | BLEND);
}

/* ES reads only what it can attach; or, given image copies, the same bits as an integer format. */
static uint32_t es_color_abilities(const gl_device *device, const fsk_format_info *info) {
    const GladGLContext *gl = &device->gl;
    unsigned bytes = gl_channel_bytes(info);
    bool storable = info->channels == 4 || (info->channels == 1 && bytes == 4);
    uint32_t abilities = SAMPLE | (device->caps.compute && storable && !info->srgb ? STORE : 0);
    if (gl_is_integer(info->type)) return abilities | RENDER | READ;
    if (device->caps.copy_image) abilities |= READ;

    if (info->type == FSK_CHANNEL_TYPE_FLOAT) {
        if (bytes == 2 || gl->OES_texture_float_linear) abilities |= FILTER;
        if (!gl->ES_VERSION_3_2 && !gl->EXT_color_buffer_float && !(bytes == 2 && gl->EXT_color_buffer_half_float))
            return abilities;
        return abilities | RENDER | READ | (bytes == 2 || gl->EXT_float_blend ? BLEND : 0);
    }
    if (bytes == 2 && !gl->EXT_texture_norm16) return 0;
    if (bytes == 2) abilities &= ~(uint32_t)STORE;
    if (info->type == FSK_CHANNEL_TYPE_SNORM) return abilities | FILTER;
    return abilities | FILTER | RENDER | BLEND | READ;
}

fsk_format fski_gl_read_format(const gl_device *device, fsk_format format) {
    const fsk_format_info *info = fsk_format_describe(format);
    if (!device->caps.es || (fski_gl_format_abilities(device, format, 1) & (READ | RENDER)) != READ) return format;
    for (fsk_format twin = FSK_FORMAT_NONE + 1;; twin++) {
        const fsk_format_info *other = fsk_format_describe(twin);
        if (other->type == FSK_CHANNEL_TYPE_UINT && other->channels == info->channels &&
            other->block_bytes == info->block_bytes)
            return twin;
    }
}

uint32_t fski_gl_format_abilities(const gl_device *device, fsk_format format, uint32_t sample_counts) {
    const fsk_format_info *info = fsk_format_describe(format);
    if (info->block_side > 1) return has_compressed(device, format, info->srgb) ? SAMPLE | FILTER : 0;

    uint32_t abilities;
    if (info->depth) abilities = SAMPLE | RENDER | (device->caps.es ? 0 : FILTER); /* ES filters only comparisons. */
    else abilities = (device->caps.es ? es_color_abilities : desktop_color_abilities)(device, info);

    if (!(abilities & RENDER) || (!info->depth && gl_is_integer(info->type))) return abilities;
    if (sample_counts > 1 && (fski_gl_sample_counts(device, format) & sample_counts) == sample_counts)
        abilities |= FSK_FORMAT_CAN_MULTISAMPLE;
    if (!info->depth && abilities & FILTER) abilities |= FSK_FORMAT_CAN_GENERATE_MIPMAPS;
    return abilities;
}
