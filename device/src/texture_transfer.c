/* Regions of textures, and moving texels into and out of them. */
#include "state.h"

static int32_t level_side(int32_t side, int32_t level) { return side >> level ? side >> level : 1; }

fsk_texture_region fski_whole_level(const fski_texture *texture, int32_t level) {
    const fsk_texture_desc *desc = &texture->desc;
    return (fsk_texture_region){.level = level,
                                .width = level_side(desc->width, level),
                                .height = level_side(desc->height, level),
                                .depth = desc->kind == FSK_TEXTURE_3D ? level_side(desc->depth, level) : desc->depth};
}

/* Fills in and checks one axis of a region. A block may be cut short only by the level's far side. */
static bool fit_axis(int32_t start, int32_t *length, int32_t side, int32_t block) {
    if (start < 0 || start >= side || *length < 0 || *length > side - start) return false;
    if (*length == 0) *length = side - start;
    return start % block == 0 && (*length % block == 0 || start + *length == side);
}

static fsk_result fit_region(fsk_device *device, const fski_texture *texture, fsk_texture_region *region) {
    const fsk_texture_desc *desc = &texture->desc;
    if (region->level < 0 || region->level >= desc->levels)
        return FSKI_INVALID(device, "there is no level %d in texture \"%s\", which has %d", region->level, desc->label,
                            desc->levels);
    fsk_texture_region whole = fski_whole_level(texture, region->level);
    int32_t width = whole.width, height = whole.height, depth = whole.depth;
    int32_t block = fsk_format_describe(desc->format)->block_side;
    if (fit_axis(region->x, &region->width, width, block) && fit_axis(region->y, &region->height, height, block) &&
        fit_axis(region->z, &region->depth, depth, 1))
        return FSK_OK;
    return FSKI_INVALID(device,
                        "the region of %dx%dx%d at %d,%d,%d must lie%s within the %dx%dx%d of level %d of \"%s\"",
                        region->width, region->height, region->depth, region->x, region->y, region->z,
                        block > 1 ? " on whole 4x4 blocks" : "", width, height, depth, region->level, desc->label);
}

fsk_result fski_texture_span(fsk_device *device, const fski_texture *texture, const fsk_texture_region *region,
                             size_t row_stride, fski_texel_span *span) {
    *span = (fski_texel_span){.region = region ? *region : (fsk_texture_region){0}};
    FSKI_TRY(fit_region(device, texture, &span->region));

    const fsk_format_info *format = fsk_format_describe(texture->desc.format);
    size_t block = format->block_side;
    size_t row_size = ((size_t)span->region.width + block - 1) / block * format->block_bytes;
    size_t rows = ((size_t)span->region.height + block - 1) / block * (size_t)span->region.depth;
    span->row_stride = row_stride ? row_stride : row_size;
    if (span->row_stride < row_size || span->row_stride % format->block_bytes)
        return FSKI_INVALID(device, "row_stride is %zu; it must be a multiple of %d, and at least a row's %zu bytes",
                            row_stride, format->block_bytes, row_size);
    if (span->row_stride > FSK_MAX_BUFFER_BYTES || rows > SIZE_MAX / span->row_stride)
        return FSKI_INVALID(device, "%zu rows that are %zu bytes apart are too large to address", rows,
                            span->row_stride);
    span->size = (rows - 1) * span->row_stride + row_size;
    return FSK_OK;
}

static fsk_result check_writable(fsk_device *device, const fski_texture *texture) {
    if (!fsk_format_describe(texture->desc.format)->depth) return FSK_OK;
    return FSKI_INVALID(device, "a depth texture cannot be given texels; clear it or draw into it");
}

fsk_result fski_texture_write(fsk_device *device, fski_texture *texture, const fsk_texture_region *region,
                              fsk_data data, size_t row_stride) {
    fski_texel_span span;
    FSKI_TRY(check_writable(device, texture));
    FSKI_TRY(fski_texture_span(device, texture, region, row_stride, &span));
    if (!data.bytes) return fski_fail_null(device, "data.bytes");
    if (data.size < span.size)
        return FSKI_INVALID(device, "the data has %zu bytes, and %dx%dx%d texels need %zu", data.size,
                            span.region.width, span.region.height, span.region.depth, span.size);
    data.size = span.size;
    FSKI_TRY(fski_order_transfer(device, NULL, &texture->object));
    FSKI_TRY(fski_before_write(device, texture, &span.region));
    fsk_result result = FSKI_CALL(device, update_texture, texture->object.native, &span.region, data, span.row_stride);
    FSKI_TRY(fski_after_write(texture, 1U << span.region.level, result));
    device->frame.upload_bytes += span.size;
    return FSK_OK;
}

fsk_result fsk_texture_update(fsk_device *device, fsk_texture texture, const fsk_texture_region *region, fsk_data data,
                              size_t row_stride) {
    FSKI_ENTER(device, FSKI_WORKING);
    fski_texture *found = fski_find(device, FSKI_KIND_TEXTURE, texture.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    return fski_texture_write(device, found, region, data, row_stride);
}

typedef enum direction { TO_TEXTURE, TO_BUFFER } direction;

static fsk_result copy_with_buffer(fsk_device *device, direction way, fsk_texture texture,
                                   const fsk_texture_region *region, fsk_buffer buffer, size_t offset,
                                   size_t row_stride) {
    fski_texture *texels = fski_find(device, FSKI_KIND_TEXTURE, texture.id);
    fski_buffer *bytes = texels ? fski_find(device, FSKI_KIND_BUFFER, buffer.id) : NULL;
    if (!bytes) return FSK_ERROR_INVALID_HANDLE;
    fsk_format format = texels->desc.format;
    FSKI_TRY(way == TO_BUFFER ? fski_check_format(device, format, FSK_FORMAT_CAN_READ)
                              : check_writable(device, texels));

    fski_texel_span span;
    FSKI_TRY(fski_texture_span(device, texels, region, row_stride, &span));
    size_t texel_size = fsk_format_describe(format)->block_bytes, alignment = texel_size > 4 ? texel_size : 4;
    if (offset % alignment) return FSKI_INVALID(device, "offset %zu must be a multiple of %zu", offset, alignment);
    FSKI_TRY(fski_buffer_check_range(device, bytes, offset, span.size));

    fski_object *t = &texels->object, *b = &bytes->object;
    uint32_t level = 1U << span.region.level;
    if (way == TO_BUFFER) {
        FSKI_TRY(fski_order_transfer(device, t, b));
        FSKI_TRY(fski_zero_blank(device, texels, level));
        return FSKI_CALL(device, copy_texture_to_buffer, b->native, offset, span.row_stride, t->native, &span.region);
    }
    FSKI_TRY(fski_order_transfer(device, b, t));
    FSKI_TRY(fski_before_write(device, texels, &span.region));
    return fski_after_write(
        texels, level,
        FSKI_CALL(device, copy_buffer_to_texture, b->native, offset, span.row_stride, t->native, &span.region));
}

fsk_result fsk_texture_copy_from_buffer(fsk_device *device, fsk_texture to, const fsk_texture_region *region,
                                        fsk_buffer from, size_t offset, size_t row_stride) {
    FSKI_ENTER(device, FSKI_WORKING);
    return copy_with_buffer(device, TO_TEXTURE, to, region, from, offset, row_stride);
}

fsk_result fsk_texture_copy_to_buffer(fsk_device *device, fsk_texture from, const fsk_texture_region *region,
                                      fsk_buffer to, size_t offset, size_t row_stride) {
    FSKI_ENTER(device, FSKI_WORKING);
    return copy_with_buffer(device, TO_BUFFER, from, region, to, offset, row_stride);
}

fsk_result fsk_texture_copy(fsk_device *device, fsk_texture from, const fsk_texture_region *region, fsk_texture to,
                            const fsk_texture_region *at) {
    FSKI_ENTER(device, FSKI_WORKING);
    fski_texture *source = fski_find(device, FSKI_KIND_TEXTURE, from.id);
    fski_texture *destination = source ? fski_find(device, FSKI_KIND_TEXTURE, to.id) : NULL;
    if (!destination) return FSK_ERROR_INVALID_HANDLE;
    if (source == destination) return FSKI_INVALID(device, "it cannot be copied to itself; go through another texture");
    if (source->desc.format != destination->desc.format)
        return FSKI_INVALID(device, "its format is %s, and that of \"%s\" is %s; to convert, draw it",
                            fsk_format_describe(source->desc.format)->name, destination->object.label,
                            fsk_format_describe(destination->desc.format)->name);
    FSKI_TRY(fski_check_format(device, source->desc.format, FSK_FORMAT_CAN_READ));

    fsk_texture_region read = region ? *region : (fsk_texture_region){0}, written = at ? *at : (fsk_texture_region){0};
    FSKI_TRY(fit_region(device, source, &read));
    written.width = read.width;
    written.height = read.height;
    written.depth = read.depth;
    FSKI_TRY(fit_region(device, destination, &written));
    FSKI_TRY(fski_order_transfer(device, &source->object, &destination->object));
    FSKI_TRY(fski_zero_blank(device, source, 1U << read.level));
    FSKI_TRY(fski_before_write(device, destination, &written));
    return fski_after_write(
        destination, 1U << written.level,
        FSKI_CALL(device, copy_texture, source->object.native, &read, destination->object.native, &written));
}

fsk_result fsk_texture_generate_mipmaps(fsk_device *device, fsk_texture texture) {
    FSKI_ENTER(device, FSKI_WORKING);
    fski_texture *found = fski_find(device, FSKI_KIND_TEXTURE, texture.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    FSKI_TRY(fski_check_format(device, found->desc.format, FSK_FORMAT_CAN_GENERATE_MIPMAPS));
    if (found->desc.levels == 1) return FSK_OK;
    FSKI_TRY(fski_order_transfer(device, NULL, &found->object));
    FSKI_TRY(fski_zero_blank(device, found, 1));
    return fski_after_write(found, FSKI_EVERY_LEVEL, FSKI_CALL(device, generate_mipmaps, found->object.native));
}
