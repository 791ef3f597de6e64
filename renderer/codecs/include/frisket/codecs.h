/*
 * PNG and JPEG in, PNG out. These calls need no device, and `host` may be NULL.
 * Colour profiles and gamma are ignored: pixels have the values that the file stores.
 * libjpeg, libexif and libdeflate take their own working memory from the C heap.
 */
#ifndef FRISKET_CODECS_H
#define FRISKET_CODECS_H

#include <frisket/base.h>

FSK_BEGIN_DECLS

enum {
    FSK_MAX_BITMAP_SIDE = 65535,
    FSK_MAX_BITMAP_PIXELS = 1 << 28, /**< 16,384 squared: a gigabyte of RGBA8. */
    FSK_MAX_BITMAP_FILE_BYTES = 1 << 30,
    FSK_MAX_JPEG_SCANS = 256,
};

/** RGBA8 pixels in tight rows, top first. */
typedef struct fsk_bitmap {
    int32_t width, height;
    uint8_t *pixels;
    bool premultiplied;
} fsk_bitmap;

/**
 * Reads a PNG or JPEG file, whatever its name, into straight alpha, turned upright by its EXIF orientation.
 * On failure `bitmap` is all zero, and the message names the file and the cause.
 */
FSK_API fsk_result fsk_bitmap_load(const fsk_host *host, const char *path, fsk_bitmap *bitmap);

/** Like fsk_bitmap_load(), from a file's bytes. */
FSK_API fsk_result fsk_bitmap_decode(const fsk_host *host, fsk_data data, fsk_bitmap *bitmap);

/** Frees a bitmap that was loaded or decoded with this host, and zeroes it. NULL is ignored. */
FSK_API void fsk_bitmap_free(const fsk_host *host, fsk_bitmap *bitmap);

/** Writes a PNG file with straight alpha, through fsk_file_write(): a failure leaves an existing file as it was. */
FSK_API fsk_result fsk_bitmap_save_png(const fsk_host *host, const char *path, const fsk_bitmap *bitmap);

/** Gives the bytes that fsk_bitmap_save_png() would write, in a block for fsk_host_free(). */
FSK_API fsk_result fsk_bitmap_encode_png(const fsk_host *host, const fsk_bitmap *bitmap, void **bytes, size_t *size);

FSK_END_DECLS
#endif
