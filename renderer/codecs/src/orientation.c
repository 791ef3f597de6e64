#include "decoder.h"

#include <string.h>

enum { TIFF_MAGIC = 42, ENTRY_BYTES = 12, ORIENTATION_TAG = 0x0112, TYPE_LONG = 4, TILE_SIDE = 32 };

/* Reads as 0 past the end. */
static uint32_t read_number(fsk_data tiff, uint64_t offset, unsigned size) {
    if (offset + size > tiff.size) return 0;
    const uint8_t *bytes = tiff.bytes;
    bool big_endian = bytes[0] == 'M';
    uint32_t value = 0;
    for (unsigned i = 0; i < size; i++) value = value << 8 | bytes[offset + (big_endian ? i : size - 1 - i)];
    return value;
}

int fski_exif_orientation(fsk_data tiff) {
    if (read_number(tiff, 2, 2) != TIFF_MAGIC) return 0;
    uint64_t directory = read_number(tiff, 4, 4), entry = directory + 2;
    for (uint32_t left = read_number(tiff, directory, 2); left > 0; left--, entry += ENTRY_BYTES) {
        if (read_number(tiff, entry, 2) != ORIENTATION_TAG) continue;
        uint32_t value = read_number(tiff, entry + 8, read_number(tiff, entry + 2, 2) == TYPE_LONG ? 4 : 2);
        return value <= 8 ? (int)value : 0;
    }
    return 0;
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
    if (orientation <= 1) return FSK_OK;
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
                                              (uint32_t)(transposed ? stored.width : stored.height));
    if (result == FSK_OK) copy_turned(first, transposed ? down : across, transposed ? across : down, &decoder->bitmap);
    fsk_bitmap_free(decoder->host, &stored);
    return result;
}
