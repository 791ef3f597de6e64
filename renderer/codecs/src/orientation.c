#include "decoder.h"

#include <libexif/exif-data.h>

#include <string.h>

enum { TILE_SIDE = 32 };

fsk_result fski_decoder_read_exif(fski_decoder *decoder, fsk_data tiff) {
    /* libexif takes only what a JPEG marker can hold, prefix included. */
    size_t size = FSKI_EXIF_PREFIX_BYTES + (tiff.size < UINT16_MAX ? tiff.size : UINT16_MAX);
    uint8_t *block = fsk_host_allocate(decoder->host, size, 1);
    if (!block) return fski_decoder_out_of_memory(decoder);
    memcpy(block, FSKI_EXIF_PREFIX, FSKI_EXIF_PREFIX_BYTES);
    memcpy(block + FSKI_EXIF_PREFIX_BYTES, tiff.bytes, size - FSKI_EXIF_PREFIX_BYTES);
    ExifData *exif = exif_data_new_from_data(block, (unsigned)size);
    fsk_host_free(decoder->host, block);
    if (!exif) return fski_decoder_out_of_memory(decoder);

    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
        decoder->orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
    exif_data_unref(exif);
    return FSK_OK;
}

static int32_t smaller(int32_t a, int32_t b) { return a < b ? a : b; }

/* By tiles, so that a quarter turn stays in the cache. */
static void copy_turned(const uint8_t *first, ptrdiff_t x_step, ptrdiff_t y_step, const fsk_bitmap *to) {
    const int32_t width = to->width, height = to->height;
    for (int32_t top = 0; top < height; top += TILE_SIDE) {
        for (int32_t left = 0; left < width; left += TILE_SIDE) {
            for (ptrdiff_t y = top; y < smaller(top + TILE_SIDE, height); y++) {
                uint8_t *row = to->pixels + y * width * FSKI_PIXEL_BYTES;
                for (ptrdiff_t x = left; x < smaller(left + TILE_SIDE, width); x++)
                    memcpy(row + x * FSKI_PIXEL_BYTES, first + x * x_step + y * y_step, FSKI_PIXEL_BYTES);
            }
        }
    }
}

fsk_result fski_decoder_turn_upright(fski_decoder *decoder) {
    int orientation = decoder->orientation;
    if (orientation <= 1 || orientation > 8) return FSK_OK;
    /* Which corner of the stored picture is the upright one's top left, and whether its rows are columns. */
    bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    bool transposed = orientation >= 5;

    fsk_bitmap stored = decoder->bitmap;
    ptrdiff_t across = FSKI_PIXEL_BYTES, down = across * stored.width;
    const uint8_t *first =
        stored.pixels + (from_right ? down - across : 0) + (from_bottom ? down * (stored.height - 1) : 0);
    if (from_right) across = -across;
    if (from_bottom) down = -down;

    /* The turned size passes the limits just as the stored one did, so this replaces `bitmap`. */
    fsk_result result = fski_decoder_allocate(decoder, (uint32_t)(transposed ? stored.height : stored.width),
                                              (uint32_t)(transposed ? stored.width : stored.height), 0);
    if (result == FSK_OK) copy_turned(first, transposed ? down : across, transposed ? across : down, &decoder->bitmap);
    fsk_bitmap_free(decoder->host, &stored);
    return result;
}
