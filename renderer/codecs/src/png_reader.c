#include "png_format.h"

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

/* Once libpng has read up to the pixels. */
static bool describe_plain(const png_reader *reader, png_structp png, png_infop info, fski_plain_png *plain) {
    png_colorp palette = NULL;
    png_bytep alphas = NULL;
    png_color_16p key = NULL;
    int color_count = 0, alpha_count = 0;
    bool keyed = png_get_tRNS(png, info, &alphas, &alpha_count, &key);
    bool indexed = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    if (png_get_bit_depth(png, info) != 8 || png_get_interlace_type(png, info) != PNG_INTERLACE_NONE ||
        (keyed && !indexed))
        return false;

    plain->first_data = reader->offset - FSKI_CHUNK_START_BYTES;
    plain->channels = png_get_channels(png, info);
    png_get_PLTE(png, info, &palette, &color_count);
    for (int i = 0; plain->channels == 1 && i <= UINT8_MAX; i++) {
        png_byte grey = indexed ? 0 : (png_byte)i;
        png_color color = indexed && i < color_count ? palette[i] : (png_color){grey, grey, grey};
        const uint8_t rgba[] = {color.red, color.green, color.blue, i < alpha_count ? alphas[i] : UINT8_MAX};
        memcpy(plain->colors[i], rgba, sizeof rgba);
    }
    return true;
}

static void read_any(png_structp png, png_infop info, const fsk_bitmap *bitmap) {
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    while (passes-- > 0)
        for (size_t y = 0; y < (size_t)bitmap->height; y++)
            png_read_row(png, bitmap->pixels + y * (size_t)bitmap->width * FSKI_PIXEL_BYTES, NULL);
    png_read_end(png, info);
}

static void read_picture(png_reader *reader, png_structp png, png_infop info) {
    png_set_read_fn(png, reader, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* Ours are lower, and give the better message. */
    /* Of the optional chunks only tRNS and eXIf matter, and some others can take long to inflate. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "eXIf", 1);
    png_read_info(png, info);

    fski_decoder *decoder = reader->decoder;
    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    reader->result = fski_decoder_allocate(decoder, width, height, fski_plain_png_spare_bytes(width, height));
    if (reader->result != FSK_OK) return;
    fski_plain_png plain;
    fsk_result quick = describe_plain(reader, png, info, &plain) ? fski_read_plain_png(decoder, &plain) : FSK_NOT_READY;
    if (quick == FSK_NOT_READY) read_any(png, info, &decoder->bitmap);
    else reader->result = quick;

    png_uint_32 size;
    png_bytep exif;
    if (reader->result == FSK_OK && png_get_eXIf_1(png, info, &size, &exif))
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
