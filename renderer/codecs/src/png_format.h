/* What the PNG reader and writer share. */
#ifndef FRISKET_CODECS_PNG_FORMAT_H
#define FRISKET_CODECS_PNG_FORMAT_H

#include "decoder.h"

enum {
    FSKI_CHUNK_START_BYTES = 8,  /* Its length and type. */
    FSKI_CHUNK_FRAME_BYTES = 12, /* Those and its CRC. */
};

typedef enum fski_png_filter {
    FSKI_PNG_NONE,
    FSKI_PNG_SUB,
    FSKI_PNG_UP,
    FSKI_PNG_AVERAGE,
    FSKI_PNG_PAETH,
} fski_png_filter;

/* A picture that is not interlaced, and has a byte for each channel. */
typedef struct fski_plain_png {
    size_t first_data;                     /* The offset of its first IDAT chunk. */
    size_t channels;                       /* Grey or an index; grey and alpha; RGB; RGBA. */
    uint8_t colors[256][FSKI_PIXEL_BYTES]; /* For one channel. */
} fski_plain_png;

/* The bytes that the bitmap must have after its pixels, for the next function. */
static inline size_t fski_plain_png_spare_bytes(size_t width, size_t height) {
    return (width + 1) * FSKI_PIXEL_BYTES + height;
}

/* Fills the decoder's bitmap, and reads to the file's end. FSK_NOT_READY if it meets anything unusual, or a fault. */
fsk_result fski_read_plain_png(fski_decoder *decoder, const fski_plain_png *plain);

#endif
