/*
 * An RGBA8 PNG is three chunks around one zlib stream, so it is written here, around libdeflate, which libpng cannot
 * use. Every row takes the Up filter: it is nearly free, and packs within a few percent of choosing row by row.
 */
#include "png_format.h"

#include <frisket/file.h>

#include <libdeflate.h>

#include <string.h>

enum {
    COMPRESSION_LEVEL = 4,
    COLOR_TYPE_RGBA = 6,
    HEADER_BYTES = 13,
};

static void unpremultiply(const uint8_t *from, uint8_t *to, size_t size) {
    memcpy(to, from, size);
    for (uint8_t *pixel = to; pixel < to + size; pixel += FSKI_PIXEL_BYTES) {
        unsigned alpha = pixel[3];
        if (alpha == UINT8_MAX) continue;
        for (int i = 0; i < 3; i++) {
            unsigned value = alpha ? (pixel[i] * 255U + alpha / 2) / alpha : 0;
            pixel[i] = (uint8_t)(value < UINT8_MAX ? value : UINT8_MAX);
        }
    }
}

static void subtract_row(const uint8_t *restrict above, uint8_t *restrict row, size_t size) {
    for (size_t i = 0; i < size; i++) row[i] = (uint8_t)(row[i] - above[i]);
}

/* From the bottom up, so that the row above is still unfiltered when it is subtracted. */
static void filter_rows(const fsk_bitmap *bitmap, size_t row_bytes, uint8_t *filtered) {
    size_t stride = row_bytes + 1;
    for (size_t y = (size_t)bitmap->height; y-- > 0;) {
        uint8_t *row = filtered + y * stride + 1;
        row[-1] = FSKI_PNG_UP;
        if (bitmap->premultiplied) unpremultiply(bitmap->pixels + y * row_bytes, row, row_bytes);
        else memcpy(row, bitmap->pixels + y * row_bytes, row_bytes);
        if (y + 1 < (size_t)bitmap->height) subtract_row(row, row + stride, row_bytes);
    }
}

static void put_number(uint8_t *at, size_t number) {
    for (int i = 0; i < 4; i++) at[i] = (uint8_t)(number >> (24 - 8 * i));
}

/* Frames the `size` bytes that already lie in the chunk, and returns where the next one starts. */
static uint8_t *close_chunk(uint8_t *chunk, const char type[4], size_t size) {
    put_number(chunk, size);
    memcpy(chunk + 4, type, 4);
    put_number(chunk + FSKI_CHUNK_START_BYTES + size, libdeflate_crc32(0, chunk + 4, 4 + size));
    return chunk + FSKI_CHUNK_FRAME_BYTES + size;
}

static size_t write_file(const fsk_bitmap *bitmap, struct libdeflate_compressor *compressor, fsk_data filtered,
                         size_t bound, uint8_t *file) {
    memcpy(file, FSKI_PNG_SIGNATURE, FSKI_PNG_SIGNATURE_BYTES); /* NOLINT(bugprone-not-null-terminated-result) */
    uint8_t *chunk = file + FSKI_PNG_SIGNATURE_BYTES, *header = chunk + FSKI_CHUNK_START_BYTES;
    put_number(header, (size_t)bitmap->width);
    put_number(header + 4, (size_t)bitmap->height);
    header[8] = 8; /* Bits in a channel. The three bytes after the colour type stay zero. */
    header[9] = COLOR_TYPE_RGBA;
    chunk = close_chunk(chunk, "IHDR", HEADER_BYTES);
    size_t size =
        libdeflate_zlib_compress(compressor, filtered.bytes, filtered.size, chunk + FSKI_CHUNK_START_BYTES, bound);
    chunk = close_chunk(chunk, "IDAT", size);
    return (size_t)(close_chunk(chunk, "IEND", 0) - file);
}

static fsk_result encode(const fsk_host *host, const char *name, const fsk_bitmap *bitmap, fsk_file *png) {
    if (!bitmap || !bitmap->pixels || bitmap->width <= 0 || bitmap->height <= 0)
        return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "%s: the bitmap has no pixels", name);
    fsk_result result = fski_bitmap_check_size(host, name, (uint32_t)bitmap->width, (uint32_t)bitmap->height);
    if (result != FSK_OK) return result;

    size_t row_bytes = (size_t)bitmap->width * FSKI_PIXEL_BYTES, size = (row_bytes + 1) * (size_t)bitmap->height;
    size_t bound = libdeflate_zlib_compress_bound(NULL, size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    uint8_t *filtered = compressor ? fsk_host_allocate(host, size, 1) : NULL;
    if (filtered)
        png->bytes =
            fsk_host_allocate(host, FSKI_PNG_SIGNATURE_BYTES + 3 * FSKI_CHUNK_FRAME_BYTES + HEADER_BYTES + bound, 1);
    if (png->bytes) {
        filter_rows(bitmap, row_bytes, filtered);
        png->size = write_file(bitmap, compressor, (fsk_data){filtered, size}, bound, png->bytes);
    }
    fsk_host_free(host, filtered);
    libdeflate_free_compressor(compressor);
    return png->bytes ? FSK_OK : fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "%s: out of memory", name);
}

fsk_result fsk_bitmap_encode_png(const fsk_host *host, const fsk_bitmap *bitmap, void **bytes, size_t *size) {
    if (!bytes || !size)
        return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_bitmap_encode_png: an argument is NULL");
    fsk_file png = {0};
    fsk_result result = encode(host, "fsk_bitmap_encode_png", bitmap, &png);
    *bytes = png.bytes;
    *size = png.size;
    return result;
}

fsk_result fsk_bitmap_save_png(const fsk_host *host, const char *path, const fsk_bitmap *bitmap) {
    if (!path) return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_bitmap_save_png: `path` is NULL");
    fsk_file png = {0};
    fsk_result result = encode(host, path, bitmap, &png);
    if (result == FSK_OK) result = fsk_file_write(host, path, (fsk_data){png.bytes, png.size});
    fsk_host_free(host, png.bytes);
    return result;
}
