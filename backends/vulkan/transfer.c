/* Writing, copying and shrinking textures. */
#include "device.h"

#include <string.h>

#define SOURCE VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
#define DESTINATION VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL

static size_t blocks_along(const vk_texture *texture, int32_t texels) {
    return ((size_t)texels + texture->texel->block_side - 1) / texture->texel->block_side;
}

static size_t row_bytes(const vk_texture *texture, int32_t width) {
    return blocks_along(texture, width) * texture->texel->block_bytes;
}

/* A region's z and depth are slices to a 3D image, and layers to any other. */
VkBufferImageCopy fski_vk_buffer_image_copy(const vk_texture *texture, const fsk_texture_region *region,
                                            VkDeviceSize offset, size_t row_stride) {
    bool volume = texture->kind == FSK_TEXTURE_3D;
    uint32_t z = (uint32_t)region->z, depth = (uint32_t)region->depth;
    return (VkBufferImageCopy){
        .bufferOffset = offset,
        .bufferRowLength = (uint32_t)(row_stride / texture->texel->block_bytes * texture->texel->block_side),
        .imageSubresource = {texture->aspects, (uint32_t)region->level, volume ? 0 : z, volume ? 1 : depth},
        .imageOffset = {region->x, region->y, volume ? region->z : 0},
        .imageExtent = {(uint32_t)region->width, (uint32_t)region->height, volume ? depth : 1}};
}

static void record_write(vk_device *device, VkBuffer from, VkDeviceSize offset, size_t row_stride,
                         const vk_texture *texture, const fsk_texture_region *region) {
    VkBufferImageCopy copy = fski_vk_buffer_image_copy(texture, region, offset, row_stride);
    device->vk.vkCmdCopyBufferToImage(device->commands, from, texture->image, DESTINATION, 1, &copy);
}

/* ---- Uploads, in pieces that fit a staging chunk ---- */

/* The piece of `whole` that starts at its `row`th row of blocks, counting on through its layers. */
static fsk_texture_region piece_at(const vk_texture *texture, const fsk_texture_region *whole, size_t row) {
    size_t fit = STAGING_CHUNK_BYTES / row_bytes(texture, whole->width);
    size_t layer_rows = blocks_along(texture, whole->height);
    int32_t side = texture->texel->block_side, layer = (int32_t)(row / layer_rows);
    int32_t top = (int32_t)(row % layer_rows) * side;
    fsk_texture_region piece = *whole;
    piece.y += top;
    piece.z += layer;
    piece.height = MIN(whole->height - top, (int32_t)fit * side);
    piece.depth = fit < layer_rows ? 1 : MIN(whole->depth - layer, (int32_t)(fit / layer_rows));
    return piece;
}

static size_t rows_in(const vk_texture *texture, const fsk_texture_region *region) {
    return blocks_along(texture, region->height) * (size_t)region->depth;
}

fsk_result fski_vk_update_texture(void *self, void *texture, const fsk_texture_region *region, fsk_data data,
                                  size_t row_stride) {
    vk_device *device = self;
    size_t tight = row_bytes(texture, region->width);
    for (size_t done = 0; done < rows_in(texture, region);) {
        fsk_texture_region piece = piece_at(texture, region, done);
        size_t rows = rows_in(texture, &piece);
        vk_staging staging;
        FSKI_TRY(fski_vk_stage(device, rows * tight, data.size, &staging));
        fski_pack_rows(staging.bytes, (const uint8_t *)data.bytes + done * row_stride, rows, tight, row_stride);
        fski_vk_before_transfer(device, (vk_place){0}, (vk_place){.texture = texture, .region = &piece});
        record_write(device, staging.buffer, staging.offset, 0, texture, &piece);
        done += rows;
    }
    return FSK_OK;
}

static fsk_texture_region whole_level(const vk_texture *texture, int32_t level) {
    VkOffset3D size = level_size(texture, level);
    return (fsk_texture_region){
        .level = level, .width = size.x, .height = size.y, .depth = size.z * (int32_t)layer_count(texture)};
}

/* A compressed image cannot be cleared, so every piece of it is copied from the same zeroes. */
static fsk_result zero_compressed(vk_device *device, vk_texture *texture, int32_t first, int32_t count) {
    fsk_texture_region largest = whole_level(texture, first);
    size_t size = MIN(rows_in(texture, &largest) * row_bytes(texture, largest.width), (size_t)STAGING_CHUNK_BYTES);
    vk_staging zeroes;
    FSKI_TRY(fski_vk_stage(device, size, size, &zeroes));
    memset(zeroes.bytes, 0, size);
    fski_vk_before_transfer(device, (vk_place){0}, (vk_place){.texture = texture});
    for (int32_t level = first; level < first + count; level++) {
        fsk_texture_region whole = whole_level(texture, level);
        for (size_t done = 0; done < rows_in(texture, &whole);) {
            fsk_texture_region piece = piece_at(texture, &whole, done);
            record_write(device, zeroes.buffer, zeroes.offset, 0, texture, &piece);
            done += rows_in(texture, &piece);
        }
    }
    return FSK_OK;
}

fsk_result fski_vk_zero_levels(vk_device *device, vk_texture *texture, int32_t first, int32_t count) {
    if (texture->texel->block_side > 1) return zero_compressed(device, texture, first, count);
    FSKI_TRY(fski_vk_record(device));
    fski_vk_before_transfer(device, (vk_place){0}, (vk_place){.texture = texture});
    VkImageSubresourceRange all = {texture->aspects, (uint32_t)first, (uint32_t)count, 0, VK_REMAINING_ARRAY_LAYERS};
    const VkClearValue zero = {0};
    if (texture->texel->depth)
        device->vk.vkCmdClearDepthStencilImage(device->commands, texture->image, DESTINATION, &zero.depthStencil, 1,
                                               &all);
    else device->vk.vkCmdClearColorImage(device->commands, texture->image, DESTINATION, &zero.color, 1, &all);
    return FSK_OK;
}

fsk_result fski_vk_zero_level(void *self, void *texture, int32_t level) {
    return fski_vk_zero_levels(self, texture, level, 1);
}

/* ---- Copies ---- */

static vk_place rows_of(const vk_buffer *buffer, size_t offset, size_t row_stride, const vk_texture *texture,
                        const fsk_texture_region *region) {
    return (vk_place){buffer, offset, (rows_in(texture, region) - 1) * row_stride + row_bytes(texture, region->width)};
}

fsk_result fski_vk_copy_buffer_to_texture(void *self, void *buffer, size_t offset, size_t row_stride, void *texture,
                                          const fsk_texture_region *region) {
    const vk_buffer *from = buffer;
    FSKI_TRY(fski_vk_record(self));
    fski_vk_before_transfer(self, rows_of(from, offset, row_stride, texture, region),
                            (vk_place){.texture = texture, .region = region});
    record_write(self, from->bound.handle, offset, row_stride, texture, region);
    return FSK_OK;
}

fsk_result fski_vk_copy_texture_to_buffer(void *self, void *buffer, size_t offset, size_t row_stride, void *texture,
                                          const fsk_texture_region *region) {
    vk_device *device = self;
    vk_texture *from = texture;
    const vk_buffer *to = buffer;
    FSKI_TRY(fski_vk_record(device));
    fski_vk_before_transfer(device, (vk_place){.texture = from, .region = region},
                            rows_of(to, offset, row_stride, from, region));
    VkBufferImageCopy copy = fski_vk_buffer_image_copy(from, region, offset, row_stride);
    device->vk.vkCmdCopyImageToBuffer(device->commands, from->image, SOURCE, to->bound.handle, 1, &copy);
    return FSK_OK;
}

fsk_result fski_vk_copy_texture(void *self, void *from, const fsk_texture_region *from_region, void *to,
                                const fsk_texture_region *to_region) {
    vk_device *device = self;
    vk_texture *source = from, *destination = to;
    FSKI_TRY(fski_vk_record(device));
    fski_vk_before_transfer(device, (vk_place){.texture = source, .region = from_region},
                            (vk_place){.texture = destination, .region = to_region});
    VkBufferImageCopy read = fski_vk_buffer_image_copy(source, from_region, 0, 0);
    VkBufferImageCopy write = fski_vk_buffer_image_copy(destination, to_region, 0, 0);
    VkImageCopy copy = {read.imageSubresource, read.imageOffset, write.imageSubresource, write.imageOffset,
                        source->kind == FSK_TEXTURE_3D ? read.imageExtent : write.imageExtent};
    device->vk.vkCmdCopyImage(device->commands, source->image, SOURCE, destination->image, DESTINATION, 1, &copy);
    return FSK_OK;
}

void fski_vk_blit(vk_device *device, VkImage from, VkImage to, const VkImageBlit *blit, VkFilter filter) {
    device->vk.vkCmdBlitImage(device->commands, from, SOURCE, to, DESTINATION, 1, blit, filter);
}

fsk_result fski_vk_generate_mipmaps(void *self, void *texture) {
    vk_device *device = self;
    vk_texture *chain = texture;
    if (chain->levels == 1) return FSK_OK;
    FSKI_TRY(fski_vk_record(device));
    fski_vk_before_transfer(device, (vk_place){0}, (vk_place){.texture = chain});
    uint32_t last = (uint32_t)chain->levels - 1;
    for (uint32_t level = 0; level < last; level++) {
        VkImageBlit halve = {.srcSubresource = {chain->aspects, level, 0, layer_count(chain)},
                             .srcOffsets[1] = level_size(chain, (int32_t)level),
                             .dstSubresource = {chain->aspects, level + 1, 0, layer_count(chain)},
                             .dstOffsets[1] = level_size(chain, (int32_t)level + 1)};
        fski_vk_change_layout(device, chain->image, level, 1, DESTINATION, SOURCE);
        fski_vk_blit(device, chain->image, chain->image, &halve, VK_FILTER_LINEAR);
    }
    fski_vk_change_layout(device, chain->image, 0, last, SOURCE, DESTINATION);
    return FSK_OK;
}
