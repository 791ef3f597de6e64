/* The lives of collections and fonts. */
#include "layout.h"

#include <frisket/file.h>

#include FT_MODULE_H

enum { DEFAULT_CACHE_BYTES = 16 << 20, MAX_WEIGHT = 1000, MAX_INDEX = 0xFFFF };

/* FreeType carries on after some failures, with a name or a table missing, so they are counted. */
static void *counted(fsk_fonts *fonts, void *block) {
    fonts->freetype_failures += !block;
    return block;
}

static void *freetype_allocate(FT_Memory memory, long size) {
    fsk_fonts *fonts = memory->user;
    return counted(fonts, fsk_host_allocate(&fonts->host, 1, (size_t)size));
}

static void freetype_free(FT_Memory memory, void *block) { fsk_host_free(&((fsk_fonts *)memory->user)->host, block); }

static void *freetype_reallocate(FT_Memory memory, long old_size, long size, void *block) {
    fsk_fonts *fonts = memory->user;
    size_t capacity = (size_t)old_size;
    return counted(fonts, fsk_host_reserve(&fonts->host, &block, &capacity, (size_t)size, 1) ? block : NULL);
}

static bool start(fsk_fonts *fonts) {
    fonts->memory = (struct FT_MemoryRec_){fonts, freetype_allocate, freetype_free, freetype_reallocate};
    if (FT_New_Library(&fonts->memory, &fonts->freetype)) return false;
    FT_Add_Default_Modules(fonts->freetype);
    if (fonts->freetype_failures) return false;
    fonts->buffer = hb_buffer_create();
    fonts->layout = fski_layout_allocate(fonts);
    return hb_buffer_allocation_successful(fonts->buffer) && fonts->layout &&
           fsk_path_create(&fonts->quiet, &fonts->path) == FSK_OK;
}

fsk_result fsk_fonts_create(const fsk_fonts_desc *desc, fsk_fonts **fonts) {
    fsk_fonts_desc given = desc ? *desc : (fsk_fonts_desc){0};
    if (!fonts) return fsk_host_fail(&given.host, FSK_ERROR_INVALID_ARGUMENT, "fsk_fonts_create: `fonts` is NULL");
    fsk_fonts *made = *fonts = fsk_host_allocate(&given.host, 1, sizeof *made);
    if (made) {
        made->host = made->quiet = given.host;
        made->quiet.on_message = NULL;
        made->references = 1;
        made->no_system_fonts = given.no_system_fonts;
        made->outlines = made->strings = made->choices =
            (fski_memo){.host = &made->host, .limit = given.cache_bytes ? given.cache_bytes : DEFAULT_CACHE_BYTES};
        if (start(made)) return FSK_OK;
    }
    fsk_fonts_destroy(made);
    *fonts = NULL;
    return fsk_host_fail(&given.host, FSK_ERROR_OUT_OF_MEMORY, "fsk_fonts_create: out of memory");
}

static void free_font(fsk_font *font) {
    const fsk_host *host = &font->fonts->host;
    *font->link = font->next;
    if (font->next) font->next->link = font->link;
    if (font->face && font->face->bytes) fski_face_close(font->face);
    if (font->sorted) FcFontSetDestroy(font->sorted);
    fsk_host_free(host, font->candidates);
    fsk_host_free(host, font);
}

void fski_fonts_empty_caches(fsk_fonts *fonts) {
    fski_memo_release(&fonts->outlines);
    fski_memo_release(&fonts->strings);
    fski_memo_release(&fonts->choices);
    FSKI_ARRAY_FREE(&fonts->host, fonts->pixels);
    if (fonts->layout) fski_layout_shrink(fonts->layout);
}

void fski_fonts_release(fsk_fonts *fonts) {
    if (--fonts->references > 0) return;
    for (fsk_font *font = fonts->first_font, *next; font; font = next) {
        next = font->next;
        free_font(font);
    }
    for (fski_face *face = fonts->installed, *next; face; face = next) {
        next = face->next;
        fski_face_close(face);
    }
    if (fonts->config) FcConfigDestroy(fonts->config);
    if (fonts->freetype) FT_Done_Library(fonts->freetype);
    fski_fonts_empty_caches(fonts);
    hb_buffer_destroy(fonts->buffer);
    fski_layout_free(fonts->layout);
    fsk_path_destroy(fonts->path);
    fsk_host host = fonts->host;
    fsk_host_free(&host, fonts);
}

void fsk_fonts_destroy(fsk_fonts *fonts) {
    if (fonts) fski_fonts_release(fonts);
}

static const char *check_desc(const fsk_fonts *fonts, const fsk_font_desc *desc) {
    if (!!desc->path + !!desc->data.bytes + !!desc->family != 1) return "give one of `path`, `data` and `family`";
    if (desc->weight < 0 || desc->weight > MAX_WEIGHT) return "the weight is not from 1 to 1000";
    if (desc->index < 0 || desc->index > MAX_INDEX) return "the index is not from 0 to 65535";
    if (desc->fallback && desc->fallback->fonts != fonts) return "the fallback belongs to another collection";
    if (desc->family && fonts->no_system_fonts) return "a family cannot be looked up with `no_system_fonts`";
    return NULL;
}

static const char *explain(fsk_result result) {
    switch (result) {
    case FSK_ERROR_OUT_OF_MEMORY: return "out of memory";
    case FSK_ERROR_LIMIT: return "it is larger than FSK_MAX_FONT_BYTES";
    case FSK_ERROR_UNAVAILABLE: return "fontconfig knows of no usable font: install one, or give a file";
    case FSK_ERROR_INVALID_ARGUMENT: return "it has no font at that index";
    default: return "it is not a TrueType or OpenType font, or it is damaged";
    }
}

static fsk_result open_data(fsk_font *font, fsk_data data, fski_face_desc *face) {
    if (data.size > FSK_MAX_FONT_BYTES) return FSK_ERROR_LIMIT;
    face->bytes = fsk_host_allocate(&font->fonts->host, data.size + 1, 1);
    face->size = data.size;
    if (!face->bytes) return FSK_ERROR_OUT_OF_MEMORY;
    memcpy(face->bytes, data.bytes, data.size);
    return fski_face_open(font->fonts, face, &font->face);
}

static fsk_result load(fsk_font *font, const fsk_font_desc *desc) {
    const fsk_host *host = &font->fonts->host;
    fski_face_desc face = {.index = desc->index, .weight = desc->weight, .italic = desc->italic};
    fsk_result result;
    if (desc->path) {
        fsk_file file;
        result = fsk_file_read(host, desc->path, FSK_MAX_FONT_BYTES, NULL, &file);
        if (result < FSK_OK) return result;
        face.bytes = file.bytes;
        face.size = file.size;
        result = fski_face_open(font->fonts, &face, &font->face);
    } else {
        result = desc->family ? fski_font_match(font, desc) : open_data(font, desc->data, &face);
    }
    if (result == FSK_OK) return result;
    const char *name = desc->path ? desc->path : desc->family ? desc->family : "the data";
    return fsk_host_fail(host, result, "fsk_font_create: %s: %s", name, explain(result));
}

fsk_result fsk_font_create(fsk_fonts *fonts, const fsk_font_desc *desc, fsk_font **font) {
    if (font) *font = NULL;
    if (!fonts) return FSK_ERROR_INVALID_ARGUMENT;
    const char *problem = desc && font ? check_desc(fonts, desc) : "`desc` or `font` is NULL";
    if (problem) return fsk_host_fail(&fonts->host, FSK_ERROR_INVALID_ARGUMENT, "fsk_font_create: %s", problem);
    fsk_font *made = fsk_host_allocate(&fonts->host, 1, sizeof *made);
    if (!made) return fsk_host_fail(&fonts->host, FSK_ERROR_OUT_OF_MEMORY, "fsk_font_create: out of memory");

    *made = (fsk_font){fonts, fonts->first_font, &fonts->first_font, .references = 1, .serial = ++fonts->fonts_made};
    if (made->next) made->next->link = &made->next;
    fonts->first_font = made;
    made->fallback = desc->fallback;
    if (made->fallback) made->fallback->references++;

    fsk_result result = load(made, desc);
    if (result == FSK_OK) *font = made;
    else fsk_font_destroy(made);
    return result;
}

void fsk_font_destroy(fsk_font *font) {
    for (fsk_font *fallback; font && --font->references == 0; font = fallback) {
        fallback = font->fallback;
        free_font(font);
    }
}

const fsk_font_info *fsk_font_get_info(const fsk_font *font) { return &font->face->info; }
