#include "decoder.h"

#include <frisket/file.h>

#include <string.h>

fsk_result fski_bitmap_check_size(const fsk_host *host, const char *name, uint32_t width, uint32_t height) {
    if (width <= FSK_MAX_BITMAP_SIDE && height <= FSK_MAX_BITMAP_SIDE && width * height <= FSK_MAX_BITMAP_PIXELS)
        return FSK_OK;
    return fsk_host_fail(host, FSK_ERROR_LIMIT,
                         "%s: the picture is too large: it is %u by %u, and the limits are %d a side and %d pixels",
                         name, width, height, FSK_MAX_BITMAP_SIDE, FSK_MAX_BITMAP_PIXELS);
}

fsk_result fski_decoder_allocate(fski_decoder *decoder, uint32_t width, uint32_t height, size_t spare_bytes) {
    fsk_result result = fski_bitmap_check_size(decoder->host, decoder->name, width, height);
    if (result != FSK_OK) return result;
    uint8_t *pixels = NULL;
    size_t capacity = 0;
    fsk_host_reserve(decoder->host, &pixels, &capacity, (size_t)width * height * FSKI_PIXEL_BYTES + spare_bytes, 1);
    decoder->bitmap = (fsk_bitmap){(int32_t)width, (int32_t)height, pixels, false};
    return pixels ? FSK_OK : fski_decoder_out_of_memory(decoder);
}

fsk_result fski_decoder_out_of_memory(const fski_decoder *decoder) {
    return fsk_host_fail(decoder->host, FSK_ERROR_OUT_OF_MEMORY, "%s: out of memory", decoder->name);
}

fsk_result fski_decoder_cut_short(const fski_decoder *decoder, const char *format) {
    return fsk_host_fail(decoder->host, FSK_ERROR_BAD_DATA, "%s: the %s file is cut short, after %zu bytes",
                         decoder->name, format, decoder->data.size);
}

fsk_result fski_decoder_damaged(const fski_decoder *decoder, const char *format, const char *cause) {
    return fsk_host_fail(decoder->host, FSK_ERROR_BAD_DATA, "%s: the %s file cannot be decoded: %s", decoder->name,
                         format, cause);
}

static bool starts_with(fsk_data data, const char *signature) {
    return data.size >= strlen(signature) && memcmp(data.bytes, signature, strlen(signature)) == 0;
}

/* The rest of a PNG's signature is left to libpng, which can tell when a text-mode transfer has spoilt it. */
static bool is_png(fsk_data data) { return starts_with(data, "\x89PNG"); }
static bool is_jpeg(fsk_data data) { return starts_with(data, "\xFF\xD8"); }
static bool is_picture(fsk_data data) { return is_png(data) || is_jpeg(data); }

static fsk_result decode(const fsk_host *host, const char *name, fsk_data data, fsk_bitmap *bitmap) {
    if (data.size == 0) return fsk_host_fail(host, FSK_ERROR_BAD_DATA, "%s: the file is empty", name);
    if (data.size > FSK_MAX_BITMAP_FILE_BYTES)
        return fsk_host_fail(host, FSK_ERROR_LIMIT, "%s: the file is too large: the limit is %d bytes", name,
                             FSK_MAX_BITMAP_FILE_BYTES);
    if (!is_picture(data)) return fsk_host_fail(host, FSK_ERROR_BAD_DATA, "%s: this is not a PNG or JPEG image", name);
    fski_decoder decoder = {.host = host, .name = name, .data = data};
    fsk_result result = is_png(data) ? fski_decode_png(&decoder) : fski_decode_jpeg(&decoder);
    if (result == FSK_OK) result = fski_decoder_turn_upright(&decoder);
    if (result != FSK_OK) fsk_bitmap_free(host, &decoder.bitmap);
    *bitmap = decoder.bitmap;
    return result;
}

fsk_result fsk_bitmap_decode(const fsk_host *host, fsk_data data, fsk_bitmap *bitmap) {
    if (bitmap) *bitmap = (fsk_bitmap){0};
    if (!bitmap || (!data.bytes && data.size))
        return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_bitmap_decode: an argument is NULL");
    return decode(host, "fsk_bitmap_decode", data, bitmap);
}

fsk_result fsk_bitmap_load(const fsk_host *host, const char *path, fsk_bitmap *bitmap) {
    if (bitmap) *bitmap = (fsk_bitmap){0};
    if (!bitmap || !path)
        return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_bitmap_load: an argument is NULL");
    fsk_file file;
    fsk_result result = fsk_file_read(host, path, FSK_MAX_BITMAP_FILE_BYTES, is_picture, &file);
    if (result == FSK_OK) result = decode(host, path, (fsk_data){file.bytes, file.size}, bitmap);
    fsk_host_free(host, file.bytes);
    return result;
}

void fsk_bitmap_free(const fsk_host *host, fsk_bitmap *bitmap) {
    if (!bitmap) return;
    fsk_host_free(host, bitmap->pixels);
    *bitmap = (fsk_bitmap){0};
}
