/*
 * The pixels of the usual kinds of PNG, through libdeflate, which is several times as fast as the zlib that libpng
 * uses. This only ever takes a sound file: anything else is left to libpng, which knows what to forgive and what to
 * say.
 *
 * The rows are inflated into the end of the bitmap's own block, and unfiltered there. Each is then widened to its place
 * nearer the start, which never overtakes the row that the next one needs.
 */
#include "png_format.h"

#include <libdeflate.h>

#include <stdlib.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* ---- Chunks ---- */

static size_t get_number(const uint8_t *at) {
    return (size_t)at[0] << 24 | (size_t)at[1] << 16 | (size_t)at[2] << 8 | at[3];
}

static bool has_type(const uint8_t *chunk, const char *type) { return memcmp(chunk + 4, type, 4) == 0; }

static const uint8_t *after(const uint8_t *chunk) { return chunk + FSKI_CHUNK_FRAME_BYTES + get_number(chunk); }

static bool is_sound(const uint8_t *chunk, const uint8_t *end) {
    size_t left = (size_t)(end - chunk);
    if (left < FSKI_CHUNK_FRAME_BYTES || get_number(chunk) > left - FSKI_CHUNK_FRAME_BYTES) return false;
    return libdeflate_crc32(0, chunk + 4, 4 + get_number(chunk)) == get_number(after(chunk) - 4);
}

/* Editors often put these after the pixels. */
static bool is_remark(const uint8_t *chunk) {
    return has_type(chunk, "tEXt") || has_type(chunk, "zTXt") || has_type(chunk, "iTXt") || has_type(chunk, "tIME");
}

/* The bytes in all IDAT chunks, or 0 unless only remarks follow them. */
static size_t measure_data(const uint8_t *chunk, const uint8_t *end) {
    size_t size = 0;
    for (bool in_data = true; is_sound(chunk, end); chunk = after(chunk)) {
        in_data = in_data && has_type(chunk, "IDAT");
        if (in_data) size += get_number(chunk);
        else if (!is_remark(chunk)) return has_type(chunk, "IEND") ? size : 0;
    }
    return 0;
}

static fsk_result inflate_data(fski_decoder *decoder, size_t offset, uint8_t *rows, size_t rows_size) {
    const uint8_t *file = decoder->data.bytes, *chunk = file + offset;
    size_t size = measure_data(chunk, file + decoder->data.size), capacity = 0;
    if (size == 0) return FSK_NOT_READY;
    uint8_t *joined = NULL;
    if (size > get_number(chunk)) {
        if (!fsk_host_reserve(decoder->host, &joined, &capacity, size, 1)) return fski_decoder_out_of_memory(decoder);
        for (size_t done = 0; done < size; done += get_number(chunk), chunk = after(chunk))
            memcpy(joined + done, chunk + FSKI_CHUNK_START_BYTES, get_number(chunk));
    }
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    const uint8_t *stream = joined ? joined : chunk + FSKI_CHUNK_START_BYTES;
    bool whole =
        inflater && libdeflate_zlib_decompress(inflater, stream, size, rows, rows_size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    fsk_host_free(decoder->host, joined);
    return whole ? FSK_OK : FSK_NOT_READY;
}

/* ---- Filters ---- */

static inline int predict(fski_png_filter filter, int left, int up, int corner) {
    if (filter != FSKI_PNG_PAETH) return filter == FSKI_PNG_SUB ? left : (left + up) / 2;
    int from_left = abs(up - corner), from_up = abs(left - corner), from_corner = abs(left + up - 2 * corner);
    int nearer = from_up < from_left ? up : left;
    return from_corner < from_up && from_corner < from_left ? corner : nearer;
}

#ifdef __SSE2__
/* A pixel's channels, in 16 bits each. One of 3 bytes brings a fourth along, which is dropped again. */
static inline __m128i load_pixel(const uint8_t *at) {
    return _mm_unpacklo_epi8(_mm_loadu_si32(at), _mm_setzero_si128());
}

static inline __m128i magnitude(__m128i v) { return _mm_max_epi16(v, _mm_sub_epi16(_mm_setzero_si128(), v)); }

static inline __m128i choose(__m128i mask, __m128i yes, __m128i no) {
    return _mm_or_si128(_mm_and_si128(mask, yes), _mm_andnot_si128(mask, no));
}

static inline __m128i predict_pixel(fski_png_filter filter, __m128i left, __m128i up, __m128i corner) {
    if (filter != FSKI_PNG_PAETH) return filter == FSKI_PNG_SUB ? left : _mm_srli_epi16(_mm_add_epi16(left, up), 1);
    __m128i rise = _mm_sub_epi16(up, corner), run = _mm_sub_epi16(left, corner);
    __m128i from_left = magnitude(rise), from_up = magnitude(run), from_corner = magnitude(_mm_add_epi16(rise, run));
    __m128i nearer = choose(_mm_cmplt_epi16(from_up, from_left), up, left);
    return choose(_mm_cmplt_epi16(from_corner, _mm_min_epi16(from_up, from_left)), corner, nearer);
}
#endif

/* Each pixel waits for the one on its left, so the most that can be done at once is its channels. */
static inline void undo_in_turn(fski_png_filter filter, uint8_t *row, const uint8_t *above, size_t size, size_t step) {
#ifdef __SSE2__
    if (step >= 3) {
        __m128i left = _mm_setzero_si128(), corner = left;
        for (size_t i = 0; i < size; i += step) {
            __m128i up = load_pixel(above + i);
            left = _mm_add_epi8(load_pixel(row + i), predict_pixel(filter, left, up, corner));
            corner = up;
            int32_t pixel = _mm_cvtsi128_si32(_mm_packus_epi16(left, left));
            if (step == 4) memcpy(row + i, &pixel, 4);
            else memcpy(row + i, &pixel, 3);
        }
        return;
    }
#endif
    for (size_t channel = 0; channel < step; channel++) {
        uint8_t left = 0, corner = 0;
        for (size_t i = channel; i < size; corner = above[i], i += step)
            row[i] = left = (uint8_t)(row[i] + predict(filter, left, above[i], corner));
    }
}

static bool unfilter(uint8_t filter, uint8_t *restrict row, const uint8_t *restrict above, size_t size, size_t step) {
    switch (filter) {
    case FSKI_PNG_NONE: break;
    case FSKI_PNG_SUB: undo_in_turn(FSKI_PNG_SUB, row, above, size, step); break;
    case FSKI_PNG_AVERAGE: undo_in_turn(FSKI_PNG_AVERAGE, row, above, size, step); break;
    case FSKI_PNG_PAETH: undo_in_turn(FSKI_PNG_PAETH, row, above, size, step); break;
    case FSKI_PNG_UP:
        for (size_t i = 0; i < size; i++) row[i] = (uint8_t)(row[i] + above[i]);
        break;
    default: return false;
    }
    return true;
}

/* ---- Rows ---- */

static void widen(const fski_plain_png *plain, const uint8_t *restrict from, uint8_t *restrict to, size_t width) {
    const uint8_t opaque[FSKI_PIXEL_BYTES] = {0, 0, 0, UINT8_MAX};
    uint32_t alpha, pixel;
    memcpy(&alpha, opaque, sizeof alpha);
    switch (plain->channels) {
    case 1:
        for (size_t x = 0; x < width; x++) memcpy(to + 4 * x, plain->colors[from[x]], 4);
        break;
    case 2:
        for (size_t x = 0; x < width; x++) {
            to[4 * x] = to[4 * x + 1] = to[4 * x + 2] = from[2 * x];
            to[4 * x + 3] = from[2 * x + 1];
        }
        break;
    case 3:
        for (size_t x = 0; x < width; x++) {
            memcpy(&pixel, from + 3 * x, 4);
            pixel |= alpha;
            memcpy(to + 4 * x, &pixel, 4);
        }
        break;
    default: memcpy(to, from, 4 * width);
    }
}

fsk_result fski_read_plain_png(fski_decoder *decoder, const fski_plain_png *plain) {
    uint8_t *pixels = decoder->bitmap.pixels;
    size_t width = (size_t)decoder->bitmap.width, height = (size_t)decoder->bitmap.height;
    size_t wide = width * FSKI_PIXEL_BYTES, size = width * plain->channels, stride = 1 + size;
    /* The block's last pixel is only there to be read past into. */
    uint8_t *end = pixels + wide * height + fski_plain_png_spare_bytes(width, height) - FSKI_PIXEL_BYTES;
    uint8_t *row = end - stride * height;
    fsk_result result = inflate_data(decoder, plain->first_data, row, stride * height);
    if (result != FSK_OK) return result;

    memset(end, 0, FSKI_PIXEL_BYTES);
    const uint8_t *above = memset(pixels, 0, size);
    for (; row < end; above = row + 1, row += stride, pixels += wide) {
        if (!unfilter(row[0], row + 1, above, size, plain->channels)) return FSK_NOT_READY;
        widen(plain, row + 1, pixels, width);
    }
    return FSK_OK;
}
