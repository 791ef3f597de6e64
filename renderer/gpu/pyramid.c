#include "gpu/pyramid.h"

#include "basics.h"
#include "geometry/coverage.h"

#include <string.h>

/* ---- Layout ---- */

/* Puts level `first` at the origin and the rest in a line along its longer side. Returns the box round them all. */
static fski_box arrange(fski_pyramid *pyramid, int32_t first) {
    fski_box box = {0};
    bool wide = pyramid->levels[first].width >= pyramid->levels[first].height;
    for (int32_t i = first, x = 0, y = 0; i < pyramid->level_count; i++) {
        fski_level *level = &pyramid->levels[i];
        level->x = x;
        level->y = y;
        box = fski_box_union(box, (fski_box){x, y, x + level->width, y + level->height});
        if (wide == (i == first)) y += level->height;
        else x += level->width;
    }
    return box;
}

fski_box fski_pyramid_tile_box(const fski_pyramid *pyramid, const fski_level *level, int32_t index, bool apron) {
    int32_t side = pyramid->tile_side, x = index % level->columns * side, y = index / level->columns * side;
    return fski_box_intersect((fski_box){x - apron, y - apron, x + side + apron, y + side + apron},
                              (fski_box){0, 0, level->width, level->height});
}

static fsk_result take_tiles(fski_pyramid *pyramid, fski_pages *pages, const char *label) {
    const fsk_host *host = fsk_device_get_host(pages->device);
    pyramid->tiles = fsk_host_allocate(host, pyramid->tile_count, sizeof *pyramid->tiles);
    if (!pyramid->tiles) return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "fsk_image_create: out of memory");
    fski_slot *slot = pyramid->tiles;
    for (const fski_level *level = pyramid->levels; level < pyramid->levels + pyramid->level_count; level++) {
        for (int32_t i = 0; i < level->columns * level->rows; i++) {
            fski_box box = fski_pyramid_tile_box(pyramid, level, i, true);
            FSKI_TRY(fski_pages_take(pages, label, box.x1 - box.x0, box.y1 - box.y0, slot++));
        }
    }
    return FSK_OK;
}

fsk_result fski_pyramid_create(fski_pyramid *pyramid, fski_pages *pages, const char *label, int32_t width,
                               int32_t height, bool mipmaps) {
    int32_t limit = fsk_device_get_info(pages->device)->limits.texture_size;
    *pyramid = (fski_pyramid){.levels[0] = {width, height}, .level_count = 1, .tile_side = limit - 2};
    for (fski_level *level = pyramid->levels; mipmaps && (level->width > 1 || level->height > 1); level++)
        pyramid->levels[pyramid->level_count++] = (fski_level){(level->width + 1) / 2, (level->height + 1) / 2};

    for (int32_t first = 0; first < pyramid->level_count; first++) {
        fski_box box = arrange(pyramid, first);
        if (box.x1 <= limit && box.y1 <= limit) {
            FSKI_TRY(fski_pages_take(pages, label, box.x1, box.y1, &pyramid->shared));
            break;
        }
        fski_level *level = &pyramid->levels[first];
        level->columns = (level->width - 1) / pyramid->tile_side + 1;
        level->rows = (level->height - 1) / pyramid->tile_side + 1;
        level->first_tile = pyramid->tile_count;
        pyramid->tile_count += (size_t)(level->columns * level->rows);
    }
    for (int32_t i = 0; i < pyramid->level_count; i++) {
        pyramid->levels[i].x += pyramid->shared.box.x0;
        pyramid->levels[i].y += pyramid->shared.box.y0;
    }
    return pyramid->tile_count ? take_tiles(pyramid, pages, label) : FSK_OK;
}

void fski_pyramid_release(fski_pyramid *pyramid, fski_pages *pages) {
    fski_pages_give_back(pages, &pyramid->shared);
    for (size_t i = 0; pyramid->tiles && i < pyramid->tile_count; i++) fski_pages_give_back(pages, &pyramid->tiles[i]);
    fsk_host_free(fsk_device_get_host(pages->device), pyramid->tiles);
}

/* ---- Pixels ---- */

static bool is_opaque(fski_pixels pixels, const fski_level *size) {
    for (int32_t y = 0; y < size->height; y++) {
        const uint8_t *row = pixels.bytes + (size_t)y * pixels.stride;
        uint8_t alpha = 255;
        for (int32_t x = 0; x < size->width; x++) alpha &= row[4 * x + 3];
        if (alpha != 255) return false;
    }
    return true;
}

static fski_pixels premultiply(fski_pixels pixels, const fski_level *size, uint8_t *restrict out) {
    fski_pixels result = {out, (size_t)size->width * 4, true};
    for (int32_t y = 0; y < size->height; y++) {
        const uint8_t *in = pixels.bytes + (size_t)y * pixels.stride;
        for (int32_t x = 0; x < size->width; x++, in += 4, out += 4) {
            for (int i = 0; i < 3; i++) out[i] = fski_multiply_bytes(in[i], in[3]);
            out[3] = in[3];
        }
    }
    return result;
}

/* The rounded mean of four texels, two channels at a time. */
static uint32_t mean_texel(const uint8_t *a, const uint8_t *b, const uint8_t *c, const uint8_t *d) {
    const uint8_t *texels[4] = {a, b, c, d};
    uint32_t even = 0x00020002, odd = 0x00020002, texel;
    for (int i = 0; i < 4; i++) {
        memcpy(&texel, texels[i], sizeof texel);
        even += texel & 0x00FF00FF;
        odd += texel >> 8 & 0x00FF00FF;
    }
    return (even >> 2 & 0x00FF00FF) | (odd << 6 & 0xFF00FF00);
}

/* An odd last row or column stands for itself and its missing neighbour. */
static fski_pixels halve(fski_pixels pixels, const fski_level *size, uint32_t *restrict out) {
    fski_pixels result = {(const uint8_t *)out, (size_t)(size->width + 1) / 2 * 4, true};
    for (int32_t y = 0; y < size->height; y += 2) {
        const uint8_t *upper = pixels.bytes + (size_t)y * pixels.stride;
        const uint8_t *lower = y + 1 < size->height ? upper + pixels.stride : upper;
        for (int32_t x = 0; x < size->width / 2; x++, upper += 8, lower += 8)
            *out++ = mean_texel(upper, upper + 4, lower, lower + 4);
        if (size->width % 2) *out++ = mean_texel(upper, upper, lower, lower);
    }
    return result;
}

static fsk_result upload(fsk_device *device, fski_pixels pixels, fski_box from, const fski_page *page, int32_t x,
                         int32_t y) {
    fsk_texture_region region = {.x = x, .y = y, .width = from.x1 - from.x0, .height = from.y1 - from.y0};
    fsk_data data = {pixels.bytes + (size_t)from.y0 * pixels.stride + (size_t)from.x0 * 4,
                     (size_t)(region.height - 1) * pixels.stride + (size_t)region.width * 4};
    return fsk_texture_update(device, page->source.texture, &region, data, pixels.stride);
}

static fsk_result upload_level(const fski_pyramid *pyramid, fsk_device *device, const fski_level *level,
                               fski_pixels pixels) {
    if (level->columns == 0)
        return upload(device, pixels, (fski_box){0, 0, level->width, level->height}, pyramid->shared.page, level->x,
                      level->y);
    for (int32_t i = 0; i < level->columns * level->rows; i++) {
        const fski_slot *slot = &pyramid->tiles[level->first_tile + (size_t)i];
        FSKI_TRY(upload(device, pixels, fski_pyramid_tile_box(pyramid, level, i, true), slot->page, slot->box.x0,
                        slot->box.y0));
    }
    return FSK_OK;
}

static size_t texels_in(const fski_level *level) { return (size_t)level->width * (size_t)level->height; }

fsk_result fski_pyramid_fill(const fski_pyramid *pyramid, fsk_device *device, fski_pixels pixels, bool *opaque) {
    const fsk_host *host = fsk_device_get_host(device);
    const fski_level *levels = pyramid->levels;
    *opaque = is_opaque(pixels, levels);
    bool as_given = pixels.premultiplied || *opaque;
    size_t needed = 0, capacity = 0;
    for (int32_t i = as_given; i < pyramid->level_count; i++) needed += texels_in(&levels[i]);
    uint32_t *scratch = NULL;
    if (!fsk_host_reserve(host, &scratch, &capacity, needed, sizeof *scratch))
        return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "out of memory for the mipmaps of a %d x %d image",
                             levels->width, levels->height);

    fsk_result result = FSK_OK;
    size_t used = 0;
    for (int32_t i = 0; i < pyramid->level_count && result == FSK_OK; i++) {
        if (i > 0) pixels = halve(pixels, &levels[i - 1], scratch + used);
        else if (!as_given) pixels = premultiply(pixels, levels, (uint8_t *)scratch);
        if (i > 0 || !as_given) used += texels_in(&levels[i]);
        result = upload_level(pyramid, device, &levels[i], pixels);
    }
    fsk_host_free(host, scratch);
    return result;
}

fsk_result fski_pyramid_copy_level(const fski_pyramid *pyramid, fsk_device *device, const fski_level *level,
                                   fsk_texture to) {
    fsk_texture_region from = {.x = level->x, .y = level->y, .width = level->width, .height = level->height};
    if (level->columns == 0) return fsk_texture_copy(device, pyramid->shared.page->source.texture, &from, to, NULL);
    for (int32_t i = 0; i < level->columns * level->rows; i++) {
        const fski_slot *slot = &pyramid->tiles[level->first_tile + (size_t)i];
        fski_box box = fski_pyramid_tile_box(pyramid, level, i, true);
        from = (fsk_texture_region){
            .x = slot->box.x0, .y = slot->box.y0, .width = box.x1 - box.x0, .height = box.y1 - box.y0};
        FSKI_TRY(fsk_texture_copy(device, slot->page->source.texture, &from, to,
                                  &(fsk_texture_region){.x = box.x0, .y = box.y0}));
    }
    return FSK_OK;
}
