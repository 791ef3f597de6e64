#include "decoder.h"

#include <png.h>

#include <string.h>

typedef struct png_reader {
    fski_decoder *decoder;
    size_t offset;
    bool cut_short, out_of_memory;
    fsk_result result;
} png_reader;

static void on_error(png_structp png, png_const_charp cause) {
    png_reader *reader = png_get_error_ptr(png);
    if (reader->cut_short) reader->result = fski_decoder_cut_short(reader->decoder, "PNG");
    else if (!reader->out_of_memory) reader->result = fski_decoder_damaged(reader->decoder, "PNG", cause);
    png_longjmp(png, 1);
}

/* libpng warns of flaws that leave the pixels whole. */
static void ignore_warning(png_structp png, png_const_charp text) {
    (void)png;
    (void)text;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    png_reader *reader = png_get_mem_ptr(png);
    void *block = fsk_host_allocate(reader->decoder->host, size, 1);
    reader->out_of_memory |= !block;
    return block;
}

static void release(png_structp png, png_voidp block) {
    const png_reader *reader = png_get_mem_ptr(png);
    fsk_host_free(reader->decoder->host, block);
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    png_reader *reader = png_get_io_ptr(png);
    fsk_data data = reader->decoder->data;
    reader->cut_short = size > data.size - reader->offset;
    if (reader->cut_short) png_error(png, "");
    memcpy(bytes, (const uint8_t *)data.bytes + reader->offset, size);
    reader->offset += size;
}

static void read_picture(png_reader *reader, png_structp png, png_infop info) {
    png_set_read_fn(png, reader, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* Ours are lower, and give the better message. */
    /* Of the optional chunks only tRNS and eXIf matter, and some others can take long to inflate. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "eXIf", 1);
    png_read_info(png, info);

    fski_decoder *decoder = reader->decoder;
    size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    reader->result = fski_decoder_allocate(decoder, (uint32_t)width, (uint32_t)height);
    if (reader->result != FSK_OK) return;
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    while (passes-- > 0)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, decoder->bitmap.pixels + y * width * FSKI_PIXEL_BYTES, NULL);
    png_read_end(png, info);

    png_uint_32 size;
    png_bytep exif;
    if (png_get_eXIf_1(png, info, &size, &exif))
        reader->result = fski_decoder_read_exif(decoder, (fsk_data){exif, size});
}

static void read_or_stop(png_reader *reader, png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png)) == 0) read_picture(reader, png, info);
}

fsk_result fski_decode_png(fski_decoder *decoder) {
    png_reader reader = {.decoder = decoder};
    png_structp png =
        png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &reader, on_error, ignore_warning, &reader, allocate, release);
    png_infop info = png_create_info_struct(png);
    if (info) read_or_stop(&reader, png, info);
    else reader.out_of_memory = true;
    png_destroy_read_struct(&png, &info, NULL);
    /* Short of memory libpng may go on without a chunk, which could be the orientation. */
    return reader.result == FSK_OK && reader.out_of_memory ? fski_decoder_out_of_memory(decoder) : reader.result;
}
