/*
 * Buffers, textures, samplers and render targets.
 *
 * New resources read as zero. Updates and copies take effect in call order, inside a pass too: a draw
 * sees those made before it and none made after. Changing what a pass has already used splits that
 * pass in two, which is slow on some GPUs, so upload first where you can.
 */
#ifndef FRISKET_RESOURCES_H
#define FRISKET_RESOURCES_H

#include <frisket/format.h>
#include <frisket/megastate.h>

FSK_BEGIN_DECLS

/* ---- Buffers ---- */

enum {
    FSK_BUFFER_VERTEX = 1 << 0,
    FSK_BUFFER_INDEX = 1 << 1,
    FSK_BUFFER_UNIFORM = 1 << 2,
    FSK_BUFFER_STORAGE = 1 << 3,  /**< Needs the compute feature. */
    FSK_BUFFER_INDIRECT = 1 << 4, /**< Needs the indirect feature. */
};

typedef struct fsk_buffer_desc {
    const char *label;
    uint32_t usage; /**< FSK_BUFFER_ bits. Default: vertex. Any buffer can be updated, copied and read. */
    size_t size;    /**< Default: the size of `data`. */
    fsk_data data;  /**< Optional first contents. */
} fsk_buffer_desc;

/** Creates a buffer of 1 to FSK_MAX_BUFFER_BYTES bytes. */
FSK_API fsk_result fsk_buffer_create(fsk_device *device, const fsk_buffer_desc *desc, fsk_buffer *buffer);

/** Destroys a buffer. */
FSK_API fsk_result fsk_buffer_destroy(fsk_device *device, fsk_buffer buffer);

/** Writes `data` at `offset`. Neither needs any alignment. */
FSK_API fsk_result fsk_buffer_update(fsk_device *device, fsk_buffer buffer, size_t offset, fsk_data data);

/** Copies bytes between buffers, or between ranges of one buffer that do not overlap. */
FSK_API fsk_result fsk_buffer_copy(fsk_device *device, fsk_buffer from, size_t from_offset, fsk_buffer to,
                                   size_t to_offset, size_t size);

/* ---- Textures ---- */

typedef enum fsk_texture_kind {
    FSK_TEXTURE_2D,
    FSK_TEXTURE_2D_ARRAY,
    FSK_TEXTURE_3D,
    FSK_TEXTURE_CUBE, /**< Six square layers: +x, -x, +y, -y, +z, -z. */
    FSK_TEXTURE_KIND_COUNT
} fsk_texture_kind;

enum {
    FSK_TEXTURE_SAMPLED = 1 << 0,
    FSK_TEXTURE_ATTACHMENT = 1 << 1,
    FSK_TEXTURE_STORAGE = 1 << 2, /**< Needs the compute feature. */
};

/** As fsk_texture_desc::levels: every level, down to one texel. */
enum { FSK_ALL_LEVELS = -1 };

typedef struct fsk_texture_desc {
    const char *label;
    fsk_texture_kind kind;
    fsk_format format;     /**< Default: RGBA8. Depth and compressed formats cannot be 3D. */
    uint32_t usage;        /**< FSK_TEXTURE_ bits. Default: sampled. */
    int32_t width, height; /**< Multiples of 4 for a compressed format. */
    int32_t depth;         /**< Layers of an array, or slices of a 3D texture. Default: 1, or 6 for a cube. */
    int32_t levels;        /**< Default: 1. */
    fsk_data data;         /**< Optional first contents: all of level 0, top row first, tightly packed. */
} fsk_texture_desc;

/** A box within one level. Where a call takes NULL for it, that means all zero. */
typedef struct fsk_texture_region {
    int32_t level;
    int32_t x, y, z;              /**< `z` is the layer, face or slice. */
    int32_t width, height, depth; /**< Zero reaches to the level's far side. */
} fsk_texture_region;

/** Creates a texture. */
FSK_API fsk_result fsk_texture_create(fsk_device *device, const fsk_texture_desc *desc, fsk_texture *texture);

/** Destroys a texture. One that a render target or swap chain made for itself is refused. */
FSK_API fsk_result fsk_texture_destroy(fsk_device *device, fsk_texture texture);

/** Gives a texture's description with every default filled in, and no data. */
FSK_API fsk_result fsk_texture_describe(fsk_device *device, fsk_texture texture, fsk_texture_desc *desc);

/**
 * Writes a region of a colour texture. `row_stride` is the bytes from one row (of blocks, if compressed)
 * to the next: a whole number of texels, or 0 for tight rows. Layers follow one another with no gap.
 */
FSK_API fsk_result fsk_texture_update(fsk_device *device, fsk_texture texture, const fsk_texture_region *region,
                                      fsk_data data, size_t row_stride);

/** Like fsk_texture_update(), from a buffer. `offset` is a multiple of 4 and of the texel's size. */
FSK_API fsk_result fsk_texture_copy_from_buffer(fsk_device *device, fsk_texture to, const fsk_texture_region *region,
                                                fsk_buffer from, size_t offset, size_t row_stride);

/** The reverse of fsk_texture_copy_from_buffer(). Bytes between the rows are left as they are. */
FSK_API fsk_result fsk_texture_copy_to_buffer(fsk_device *device, fsk_texture from, const fsk_texture_region *region,
                                              fsk_buffer to, size_t offset, size_t row_stride);

/** Copies a region to another texture of the same format. Only the level and corner of `at` count. */
FSK_API fsk_result fsk_texture_copy(fsk_device *device, fsk_texture from, const fsk_texture_region *region,
                                    fsk_texture to, const fsk_texture_region *at);

/** Fills every level after the first by halving the one before. */
FSK_API fsk_result fsk_texture_generate_mipmaps(fsk_device *device, fsk_texture texture);

/* ---- Samplers ---- */

typedef enum fsk_filter { FSK_FILTER_LINEAR, FSK_FILTER_NEAREST, FSK_FILTER_COUNT } fsk_filter;

typedef enum fsk_mip_filter { FSK_MIP_LINEAR, FSK_MIP_NEAREST, FSK_MIP_NONE, FSK_MIP_FILTER_COUNT } fsk_mip_filter;

typedef enum fsk_wrap { FSK_WRAP_CLAMP, FSK_WRAP_REPEAT, FSK_WRAP_MIRROR, FSK_WRAP_COUNT } fsk_wrap;

typedef struct fsk_sampler_desc {
    const char *label;
    fsk_filter min_filter, mag_filter;
    fsk_mip_filter mip_filter; /**< FSK_MIP_NONE reads level 0 only. */
    fsk_wrap wrap_u, wrap_v, wrap_w;
    float min_lod, max_lod; /**< A `max_lod` of 0 means no limit. */
    int32_t max_anisotropy; /**< Default: 1. More needs linear filters; at most fsk_limits::anisotropy. */
    bool comparison;        /**< For the shader's shadow samplers: gives `reference COMPARE texel`. */
    fsk_compare compare;
} fsk_sampler_desc;

/** Creates a sampler. The default is trilinear and clamped. */
FSK_API fsk_result fsk_sampler_create(fsk_device *device, const fsk_sampler_desc *desc, fsk_sampler *sampler);

/** Destroys a sampler. */
FSK_API fsk_result fsk_sampler_destroy(fsk_device *device, fsk_sampler sampler);

/* ---- Render targets ---- */

/** Give a texture to draw into it, or only a format to have the target make and own one. */
typedef struct fsk_attachment {
    fsk_texture texture;
    fsk_format format;
    int32_t level;
    int32_t layer; /**< The layer, face or slice. */
} fsk_attachment;

typedef struct fsk_render_target_desc {
    const char *label;
    int32_t width, height; /**< Default: the size of the attached textures, which must agree. */
    /**
     * 1 (the default) or one of fsk_limits::sample_counts. A multisampled target keeps its samples to itself
     * and resolves them into its colour textures at the end of each pass; its depth is given by format only.
     */
    int32_t sample_count;
    fsk_attachment color[FSK_MAX_COLOR_ATTACHMENTS]; /**< Ends at the first that is all zero. */
    fsk_attachment depth_stencil;
} fsk_render_target_desc;

/** Creates a set of attachments to draw into: at least one, of colour or of depth. */
FSK_API fsk_result fsk_render_target_create(fsk_device *device, const fsk_render_target_desc *desc,
                                            fsk_render_target *target);

/** Destroys a render target and the textures that it made. A swap chain's, or the open pass's, is refused. */
FSK_API fsk_result fsk_render_target_destroy(fsk_device *device, fsk_render_target target);

/** Gives a target's description with its size, formats and textures filled in. */
FSK_API fsk_result fsk_render_target_describe(fsk_device *device, fsk_render_target target,
                                              fsk_render_target_desc *desc);

FSK_END_DECLS
#endif
