/*
 * Moving texels between host memory, buffers and textures.
 *
 * Writing is the same everywhere. Reading is not: GL reads a region only from what it can attach, and ES
 * promises to read only four channels, of 32 bits unless they are normalised. Such texels are read as the
 * driver insists, into a staging buffer, and put into shape afterwards.
 */
#include "internal.h"

#include <string.h>

static size_t tight_stride(const fsk_format_info *info, const fsk_texture_region *region) {
    return gl_blocks(info, region->width) * info->block_bytes;
}

static size_t row_count(const fsk_texture_region *region) { return (size_t)region->height * (size_t)region->depth; }

size_t fski_gl_span(const gl_texture *texture, const fsk_texture_region *region, size_t stride) {
    return (row_count(region) - 1) * stride + tight_stride(texture->info, region);
}

/* ---- Writing ---- */

static void write_image(const GladGLContext *gl, const gl_texture *texture, const fsk_texture_region *box,
                        const void *texels) {
    gl_format format = texture->format;
    GLenum target = gl_face(texture, box->z);
    GLsizei size = (GLsizei)tight_stride(texture->info, box) * (GLsizei)gl_blocks(texture->info, box->height);
    if (format.layout && gl_is_layered(texture))
        gl->TexSubImage3D(target, box->level, box->x, box->y, box->z, box->width, box->height, 1, format.layout,
                          format.type, texels);
    else if (format.layout)
        gl->TexSubImage2D(target, box->level, box->x, box->y, box->width, box->height, format.layout, format.type,
                          texels);
    else if (gl_is_layered(texture))
        gl->CompressedTexSubImage3D(target, box->level, box->x, box->y, box->z, box->width, box->height, 1,
                                    format.internal, size, texels);
    else
        gl->CompressedTexSubImage2D(target, box->level, box->x, box->y, box->width, box->height, format.internal, size,
                                    texels);
}

void fski_gl_write_texels(gl_device *device, const gl_texture *texture, const fsk_texture_region *region,
                          const void *texels, size_t row_stride) {
    const GladGLContext *gl = &device->gl;
    const fsk_format_info *info = texture->info;
    bool padded = row_stride != tight_stride(info, region), compressed = info->block_side > 1;
    gl->BindTexture(texture->target, texture->name);
    if (padded && !compressed) gl->PixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)(row_stride / info->block_bytes));

    /* Compressed rows cannot be given a stride, so padded ones go one at a time. */
    int32_t step = padded && compressed ? info->block_side : region->height;
    size_t address = (size_t)texels;
    fsk_texture_region box = *region;
    for (box.z = region->z; box.z < region->z + region->depth; box.z++)
        for (int32_t row = 0; row < region->height; row += step) {
            box.y = region->y + row;
            box.height = region->height - row < step ? region->height - row : step;
            write_image(gl, texture, &box, gl_offset(address));
            address += gl_blocks(info, box.height) * row_stride;
        }
    if (padded && !compressed) gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

static void write_through_shadow(gl_device *device, const gl_texture *texture, const fsk_texture_region *region,
                                 const void *texels, size_t row_stride) {
    fski_gl_fetch_shadow(device, texture);
    fski_gl_write_texels(device, texture, region, texels, row_stride);
    fski_gl_store_shadow(device, texture);
}

fsk_result fski_gl_copy_buffer_to_texture(gl_device *device, gl_rows from, const gl_texture *texture,
                                          const fsk_texture_region *region) {
    device->gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, from.buffer);
    write_through_shadow(device, texture, region, gl_offset(from.offset), from.stride);
    device->gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    return FSK_OK;
}

fsk_result fski_gl_update_texture(gl_device *device, const gl_texture *texture, const fsk_texture_region *region,
                                  const void *texels, size_t row_stride) {
    /* WebGL is given a typed array, which cannot start in the middle of a channel. */
    if (device->caps.webgl && texture->info->block_side == 1 && (size_t)texels % gl_channel_bytes(texture->info)) {
        gl_scratch *aligned = device->host_copies;
        size_t size = fski_gl_span(texture, region, row_stride);
        FSKI_TRY(fski_gl_reserve_host_copy(device, aligned, size));
        texels = memcpy(aligned->bytes, texels, size);
    }
    write_through_shadow(device, texture, region, texels, row_stride);
    return FSK_OK;
}

/* ---- Reading ---- */

size_t fski_gl_read_texel_bytes(const gl_device *device, const fsk_format_info *info) {
    if (!device->caps.es) return info->block_bytes;
    return 4 * (info->type == FSK_CHANNEL_TYPE_UNORM ? gl_channel_bytes(info) : 4);
}

static void read_attached(gl_device *device, const gl_texture *texture, const fsk_texture_region *region, gl_rows to) {
    const GladGLContext *gl = &device->gl;
    size_t texel_bytes = fski_gl_read_texel_bytes(device, texture->info);
    gl_format format = texture->format;
    if (device->caps.es) {
        format.layout = gl_is_integer(texture->info->type) ? GL_RGBA_INTEGER : GL_RGBA;
        format.type = fski_gl_channel_type(texture->info->type, (unsigned)texel_bytes / 4);
    }
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, device->scratch_framebuffers[0]);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, to.buffer);
    gl->PixelStorei(GL_PACK_ROW_LENGTH, (GLint)(to.stride / texel_bytes));
    bool may_decode = texture->info->srgb && !device->caps.es;
    if (may_decode) gl->Disable(GL_FRAMEBUFFER_SRGB);
    for (int32_t layer = 0; layer < region->depth; layer++) {
        fski_gl_attach(device, GL_READ_FRAMEBUFFER, 0, texture, region->level, region->z + layer);
        gl->ReadPixels(region->x, region->y, region->width, region->height, format.layout, format.type,
                       gl_offset(to.offset + (size_t)layer * (size_t)region->height * to.stride));
    }
    if (may_decode) gl->Enable(GL_FRAMEBUFFER_SRGB);
    gl->PixelStorei(GL_PACK_ROW_LENGTH, 0);
    fski_gl_detach(device, GL_READ_FRAMEBUFFER, texture);
}

/* Desktop GL reads any texture, but only a whole level at a time. */
static fsk_result read_from_level(gl_device *device, const gl_texture *texture, const fsk_texture_region *region,
                                  gl_rows to) {
    const GladGLContext *gl = &device->gl;
    fsk_texture_region level = fski_gl_whole_level(texture, region->level);
    size_t stride = tight_stride(texture->info, &level), layer_bytes = stride * (size_t)level.height;
    fsk_result result = fski_gl_reserve_scratch(device, &device->staging, layer_bytes * (size_t)level.depth);
    if (result != FSK_OK) return result;

    gl->BindTexture(texture->target, texture->name);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, device->staging.name);
    for (int32_t face = 0; face < (gl_is_layered(texture) ? 1 : level.depth); face++)
        gl->GetTexImage(gl_face(texture, face), level.level, texture->format.layout, texture->format.type,
                        gl_offset((size_t)face * layer_bytes));

    size_t left = (size_t)region->x * texture->info->block_bytes;
    for (int32_t z = region->z; z < region->z + region->depth; z++)
        for (int32_t y = region->y; y < region->y + region->height; y++, to.offset += to.stride)
            fski_gl_copy_buffer(device, device->staging.name, (size_t)z * layer_bytes + (size_t)y * stride + left,
                                to.buffer, to.offset, tight_stride(texture->info, region));
    return FSK_OK;
}

static void copy_image(const GladGLContext *gl, const gl_texture *from, const fsk_texture_region *region,
                       const gl_texture *to, const fsk_texture_region *at) {
    gl->CopyImageSubData(from->name, from->target, region->level, region->x, region->y, region->z, to->name, to->target,
                         at->level, at->x, at->y, at->z, region->width, region->height, region->depth);
}

/* What ES cannot attach is read from a copy in the integer format with the same bits. */
static fsk_result read_from_twin(gl_device *device, const gl_texture *texture, const fsk_texture_region *region,
                                 gl_rows to) {
    gl_texture twin;
    FSKI_TRY(fski_gl_create_helper_texture(device, texture->read_format, region, &twin));
    fsk_texture_region whole = fski_gl_whole_level(&twin, 0);
    copy_image(&device->gl, texture, region, &twin, &whole);
    read_attached(device, &twin, &whole, to);
    fski_gl_release_texture(device, &twin);
    return fski_gl_check_errors(device, "reading a texture");
}

fsk_result fski_gl_read_texels(gl_device *device, const gl_texture *texture, const fsk_texture_region *region,
                               gl_rows to) {
    if (!device->caps.es && texture->info->type == FSK_CHANNEL_TYPE_SNORM)
        return read_from_level(device, texture, region, to);
    if (gl_read_info(texture) != texture->info) return read_from_twin(device, texture, region, to);
    fski_gl_fetch_shadow(device, texture);
    read_attached(device, texture, region, to);
    return FSK_OK;
}

/* The float came from a half, so nothing needs rounding. */
static uint32_t half_bits(uint32_t bits) {
    uint32_t sign = bits >> 16 & 0x8000, fraction = bits & 0x7FFFFF;
    int exponent = (int)(bits >> 23 & 0xFF) - 127;
    if (exponent > 15) return sign | 0x7C00 | fraction >> 13;
    if (exponent >= -14) return sign | (uint32_t)(exponent + 15) << 10 | fraction >> 13;
    return exponent < -24 ? sign : sign | (fraction | 0x800000) >> (-1 - exponent);
}

void fski_gl_narrow_texels(const gl_device *device, const fsk_format_info *info, const void *from, void *to,
                           size_t count) {
    size_t wide_bytes = fski_gl_read_texel_bytes(device, info), bytes = gl_channel_bytes(info);
    if (wide_bytes == info->block_bytes) {
        memcpy(to, from, count * wide_bytes);
        return;
    }
    const unsigned char *in = from;
    unsigned char *out = to;
    for (size_t i = 0; i < count; i++, in += wide_bytes, out += info->block_bytes) {
        if (wide_bytes == 4 * bytes) {
            memcpy(out, in, info->block_bytes);
            continue;
        }
        for (size_t channel = 0; channel < info->channels; channel++) {
            uint32_t value;
            memcpy(&value, in + 4 * channel, sizeof value);
            uint16_t low = (uint16_t)(info->type == FSK_CHANNEL_TYPE_FLOAT ? half_bits(value) : value);
            if (bytes == 1) out[channel] = (unsigned char)low;
            else memcpy(out + 2 * channel, &low, sizeof low);
        }
    }
}

/* The one copy that waits for the GPU. */
static fsk_result read_and_narrow(gl_device *device, const gl_texture *texture, const fsk_texture_region *region,
                                  gl_rows to) {
    const fsk_format_info *info = gl_read_info(texture);
    size_t rows = row_count(region);
    gl_rows wide = {device->staging.name, 0, (size_t)region->width * fski_gl_read_texel_bytes(device, info)};
    fsk_result result = fski_gl_reserve_scratch(device, &device->staging, rows * wide.stride);
    if (result == FSK_OK) result = fski_gl_read_texels(device, texture, region, wide);
    if (result != FSK_OK) return result;

    gl_mapping in = {GL_COPY_READ_BUFFER, 0, rows * wide.stride};
    gl_mapping out = {GL_COPY_WRITE_BUFFER, to.offset, fski_gl_span(texture, region, to.stride)};
    result = fski_gl_map(device, wide.buffer, &in);
    if (result == FSK_OK) result = fski_gl_map(device, to.buffer, &out);
    for (size_t row = 0; result == FSK_OK && row < rows; row++)
        fski_gl_narrow_texels(device, info, (char *)in.bytes + row * wide.stride, (char *)out.bytes + row * to.stride,
                              (size_t)region->width);
    return fski_gl_unmap(device, &in, fski_gl_unmap(device, &out, result));
}

fsk_result fski_gl_copy_texture_to_buffer(gl_device *device, const gl_texture *texture,
                                          const fsk_texture_region *region, gl_rows to) {
    bool direct = fski_gl_read_texel_bytes(device, gl_read_info(texture)) == texture->info->block_bytes;
    return (direct ? fski_gl_read_texels : read_and_narrow)(device, texture, region, to);
}

/* ES 3.0 promises that a copy from a framebuffer keeps these formats' bits. It may not be a copy onto itself. */
static bool can_copy_attached(const gl_texture *from, const gl_texture *to) {
    const fsk_format_info *info = from->info;
    return from->name != to->name && info->type == FSK_CHANNEL_TYPE_UNORM && gl_channel_bytes(info) == 1 && !info->srgb;
}

static void copy_attached(gl_device *device, const gl_texture *from, const fsk_texture_region *region,
                          const gl_texture *to, const fsk_texture_region *at) {
    const GladGLContext *gl = &device->gl;
    fski_gl_fetch_shadow(device, from);
    fski_gl_fetch_shadow(device, to);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, device->scratch_framebuffers[0]);
    gl->BindTexture(to->target, to->name);
    for (int32_t layer = 0; layer < region->depth; layer++) {
        fski_gl_attach(device, GL_READ_FRAMEBUFFER, 0, from, region->level, region->z + layer);
        if (gl_is_layered(to))
            gl->CopyTexSubImage3D(to->target, at->level, at->x, at->y, at->z + layer, region->x, region->y,
                                  region->width, region->height);
        else
            gl->CopyTexSubImage2D(gl_face(to, at->z + layer), at->level, at->x, at->y, region->x, region->y,
                                  region->width, region->height);
    }
    fski_gl_detach(device, GL_READ_FRAMEBUFFER, from);
    fski_gl_store_shadow(device, to);
}

fsk_result fski_gl_copy_texture(gl_device *device, const gl_texture *from, const fsk_texture_region *from_region,
                                const gl_texture *to, const fsk_texture_region *to_region) {
    if (gl_copies_directly(device, from, to)) {
        copy_image(&device->gl, from, from_region, to, to_region);
        return FSK_OK;
    }
    if (can_copy_attached(from, to)) {
        copy_attached(device, from, from_region, to, to_region);
        return FSK_OK;
    }
    gl_rows relay = {device->relay.name, 0, tight_stride(from->info, from_region)};
    fsk_result result = fski_gl_reserve_scratch(device, &device->relay, relay.stride * row_count(from_region));
    if (result == FSK_OK) result = fski_gl_copy_texture_to_buffer(device, from, from_region, relay);
    return result == FSK_OK ? fski_gl_copy_buffer_to_texture(device, relay, to, to_region) : result;
}
