#include "decoder.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

typedef struct jpeg_reader {
    fski_decoder *decoder;
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf stop;
    fsk_result result;
} jpeg_reader;

static void on_error(j_common_ptr common) {
    jpeg_reader *reader = common->client_data;
    char cause[JMSG_LENGTH_MAX];
    common->err->format_message(common, cause);
    switch (common->err->msg_code) {
    case JWRN_JPEG_EOF: reader->result = fski_decoder_cut_short(reader->decoder, "JPEG"); break;
    case JERR_OUT_OF_MEMORY: reader->result = fski_decoder_out_of_memory(reader->decoder); break;
    default: reader->result = fski_decoder_damaged(reader->decoder, "JPEG", cause);
    }
    longjmp(reader->stop, 1);
}

/* After these warnings libjpeg would make pixels up. The others are quirks of real cameras and editors. */
static void on_warning(j_common_ptr common, int level) {
    int code = common->err->msg_code;
    if (level < 0 &&
        (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
        on_error(common);
}

/* Each scan takes a few bytes of the file, but a pass over the whole picture. */
static void limit_scans(j_common_ptr common) {
    jpeg_reader *reader = common->client_data;
    if (reader->jpeg.input_scan_number <= FSK_MAX_JPEG_SCANS) return;
    reader->result = fsk_host_fail(reader->decoder->host, FSK_ERROR_LIMIT, "%s: the JPEG file has more than %d scans",
                                   reader->decoder->name, FSK_MAX_JPEG_SCANS);
    longjmp(reader->stop, 1);
}

static fsk_result find_orientation(fski_decoder *decoder, jpeg_saved_marker_ptr marker) {
    const size_t prefix = FSKI_EXIF_PREFIX_BYTES;
    for (; marker; marker = marker->next)
        if (marker->data_length > prefix && memcmp(marker->data, FSKI_EXIF_PREFIX, prefix) == 0)
            return fski_decoder_read_exif(decoder, (fsk_data){marker->data + prefix, marker->data_length - prefix});
    return FSK_OK;
}

/* JPEG files follow Adobe, and store each ink inverted: as the light that it lets through. */
static void inks_to_rgba(uint8_t *pixel, size_t count) {
    for (; count > 0; count--, pixel += FSKI_PIXEL_BYTES) {
        for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
        pixel[3] = UINT8_MAX;
    }
}

static void read_picture(jpeg_reader *reader) {
    fski_decoder *decoder = reader->decoder;
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    jpeg_mem_src(jpeg, decoder->data.bytes, decoder->data.size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    reader->result = find_orientation(decoder, jpeg->marker_list);
    if (reader->result == FSK_OK)
        reader->result = fski_decoder_allocate(decoder, jpeg->image_width, jpeg->image_height, 0);
    if (reader->result != FSK_OK) return;

    bool inks = jpeg->out_color_space == JCS_CMYK;
    if (!inks) jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    size_t width = jpeg->output_width;
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = decoder->bitmap.pixels + jpeg->output_scanline * width * FSKI_PIXEL_BYTES;
        jpeg_read_scanlines(jpeg, &row, 1);
        if (inks) inks_to_rgba(row, width);
    }
}

static void read_or_stop(jpeg_reader *reader) {
    if (setjmp(reader->stop) == 0) read_picture(reader);
}

fsk_result fski_decode_jpeg(fski_decoder *decoder) {
    jpeg_reader reader = {.decoder = decoder, .progress.progress_monitor = limit_scans};
    reader.jpeg.client_data = &reader;
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_error;
    reader.errors.emit_message = on_warning;
    read_or_stop(&reader);
    jpeg_destroy_decompress(&reader.jpeg);
    return reader.result;
}
