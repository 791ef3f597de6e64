/* What the PNG and JPEG decoders share. */
#ifndef FRISKET_CODECS_DECODER_H
#define FRISKET_CODECS_DECODER_H

#include <frisket/codecs.h>

#define FSKI_PNG_SIGNATURE "\x89PNG\r\n\x1A\n"
#define FSKI_EXIF_PREFIX "Exif\0"

enum { FSKI_PIXEL_BYTES = 4, FSKI_PNG_SIGNATURE_BYTES = 8, FSKI_EXIF_PREFIX_BYTES = sizeof FSKI_EXIF_PREFIX };

typedef struct fski_decoder {
    const fsk_host *host;
    const char *name; /* For messages: the file's path, or the call. */
    fsk_data data;
    fsk_bitmap bitmap; /* The caller frees it, after a failure too. */
    int orientation;   /* As in EXIF: 1 to 8. Any other value says nothing. */
} fski_decoder;

fsk_result fski_decode_png(fski_decoder *decoder);
fsk_result fski_decode_jpeg(fski_decoder *decoder);

/* Checks a size against the limits, and allocates the bitmap, which is not zeroed. */
fsk_result fski_decoder_allocate(fski_decoder *decoder, uint32_t width, uint32_t height, size_t spare_bytes);
fsk_result fski_decoder_out_of_memory(const fski_decoder *decoder);
fsk_result fski_decoder_cut_short(const fski_decoder *decoder, const char *format);
fsk_result fski_decoder_damaged(const fski_decoder *decoder, const char *format, const char *cause);

fsk_result fski_bitmap_check_size(const fsk_host *host, const char *name, uint32_t width, uint32_t height);

/* Takes the orientation from an EXIF block that starts at its TIFF header. A malformed one is ignored. */
fsk_result fski_decoder_read_exif(fski_decoder *decoder, fsk_data tiff);
fsk_result fski_decoder_turn_upright(fski_decoder *decoder);

#endif
