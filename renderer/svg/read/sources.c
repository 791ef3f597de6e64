/* Where bytes come from: gzip, data: URLs, and linked files. */
#include "document.h"
#include "system.h"

#define ZLIB_CONST
#include <zlib.h>

#include <stdio.h>

enum { GZIP_WINDOW = 16 + MAX_WBITS, SCRATCH_SIZE = 16 << 10 };

bool fski_svg_is_gzip(fsk_data data) { return data.size >= 2 && memcmp(data.bytes, "\x1F\x8B", 2) == 0; }

static void *allocate_for_zlib(void *user, unsigned count, unsigned size) {
    return fsk_host_allocate(((svg_loader *)user)->host, count, size);
}

static void free_for_zlib(void *user, void *block) { fsk_host_free(((svg_loader *)user)->host, block); }

/* Inflates every member, and gives their size. With no `file->bytes` it only counts, and stops once past `most`. */
static bool inflate_all(svg_loader *loader, fsk_data data, size_t most, fsk_file *file) {
    z_stream stream = {.next_in = data.bytes,
                       .avail_in = (unsigned)data.size,
                       .zalloc = allocate_for_zlib,
                       .zfree = free_for_zlib,
                       .opaque = loader};
    uint8_t scratch[SCRATCH_SIZE];
    int status = inflateInit2(&stream, GZIP_WINDOW);
    for (file->size = 0; status == Z_OK && file->size <= most;) {
        unsigned room = file->bytes ? (unsigned)(most + 1 - file->size) : sizeof scratch;
        stream.next_out = file->bytes ? file->bytes + file->size : scratch;
        stream.avail_out = room;
        status = inflate(&stream, Z_NO_FLUSH);
        file->size += room - stream.avail_out;
        if (status == Z_STREAM_END && fski_svg_is_gzip((fsk_data){stream.next_in, stream.avail_in}))
            status = inflateReset(&stream);
    }
    inflateEnd(&stream);
    return status == Z_MEM_ERROR ? fski_svg_out_of_memory(loader) : status == Z_STREAM_END;
}

/* Counting first refuses a small file that would inflate to gigabytes, without taking any memory for it. */
bool fski_svg_gunzip(svg_loader *loader, fsk_data data, uint32_t line, fsk_file *file) {
    *file = (fsk_file){0};
    if (!fski_svg_afford(loader, SVG_LIMIT_BYTES, data.size, line)) return false;
    bool whole = inflate_all(loader, data, fski_svg_left(loader, SVG_LIMIT_BYTES), file);
    if (!fski_svg_afford(loader, SVG_LIMIT_BYTES, file->size, line) || !whole) return false;
    file->bytes = fsk_host_allocate(loader->host, file->size + 1, 1);
    if (!file->bytes) return fski_svg_out_of_memory(loader);
    if (inflate_all(loader, data, file->size, file)) return true;
    fsk_host_free(loader->host, file->bytes);
    return false;
}

/* Undoes %XX in place, and returns the new length. */
static size_t decode_percents(char *text) {
    char *to = text;
    for (const char *from = text; *from; to++) {
        bool escaped = *from == '%' && fski_svg_hex_digit(from[1]) >= 0 && fski_svg_hex_digit(from[2]) >= 0;
        *to = (char)(escaped ? 16 * fski_svg_hex_digit(from[1]) + fski_svg_hex_digit(from[2]) : *from);
        from += escaped ? 3 : 1;
    }
    *to = 0;
    return (size_t)(to - text);
}

static int base64_digit(uint8_t c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (c >= '0' && c <= '9') return c - '0' + 52;
    return c == '+' || c == '-' ? 62 : c == '/' || c == '_' ? 63 : -1;
}

/* In place. White space and padding are passed over. */
static void decode_base64(fsk_file *file) {
    size_t size = 0;
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0; i < file->size; i++) {
        int digit = base64_digit(file->bytes[i]);
        if (digit < 0) continue;
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        file->bytes[size++] = (uint8_t)(bits >> bit_count);
    }
    file->size = size;
}

static bool complain(svg_loader *loader, const char *url, const char *problem) {
    snprintf(loader->complaint, sizeof loader->complaint, "\"%.80s\" %s", url, problem);
    return false;
}

/* The media type is ignored, since the bytes say what they are, and files often get it wrong. */
static bool read_data_url(svg_loader *loader, const char *url, fsk_file *file) {
    const char *comma = strchr(url, ','), *mark = strstr(url, "base64");
    if (!comma) return complain(loader, url, "has no data");
    size_t size = strlen(comma);
    file->bytes = fsk_host_allocate(loader->host, size, 1);
    if (!file->bytes) return fski_svg_out_of_memory(loader);
    memcpy(file->bytes, comma + 1, size);
    file->size = decode_percents((char *)file->bytes);
    if (mark && mark < comma) decode_base64(file);
    return true;
}

bool fski_svg_fetch(const svg_element *element, const char *url, fsk_file *file) {
    svg_loader *loader = element->document->loader;
    *file = (fsk_file){0};
    if (fski_svg_take(&url, "data:")) return read_data_url(loader, url, file);

    /* As in a browser, an SVG image has no links of its own. */
    if (!loader->options.folder || loader->options.no_linked_images || element->document->image_line)
        return complain(loader, url, "is a link, and none is followed here");
    const char *path = url;
    bool has_scheme = url[strcspn(url, ":/")] == ':';
    if (fski_svg_take(&path, "file://") ? *path != '/' : has_scheme || strncmp(url, "//", 2) == 0)
        return complain(loader, url, "is not a local file, and nothing is fetched");
    char *name = fski_svg_copy_text(loader, (svg_span){path, strcspn(path, "?#")});
    if (!name) return false;
    decode_percents(name);
    char found[SVG_PATH_BYTES];
    if (!fski_svg_find_within(loader->options.folder, name, found))
        return complain(loader, url, "is not a file within the document's folder");

    fsk_result result = fsk_file_read(&loader->quiet, found, FSK_SVG_MAX_BYTES, NULL, file);
    if (result == FSK_ERROR_OUT_OF_MEMORY) fski_svg_out_of_memory(loader);
    return result == FSK_OK;
}
