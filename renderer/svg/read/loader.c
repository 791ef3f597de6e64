/* A load's messages and memory. */
#include "loader.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Blocks double in size, so that an icon has little to clear. */
enum { FIRST_BLOCK_SIZE = 4 << 10, BLOCK_SIZE = 64 << 10, MESSAGE_SIZE = 512 };

typedef struct svg_block {
    struct svg_block *next;
    max_align_t bytes[];
} svg_block;

static void *reallocate_quietly(void *user, void *block, size_t size) {
    svg_loader *loader = user;
    if (size > loader->largest_block) {
        loader->block_refused = true;
        return NULL;
    }
    if (loader->host->reallocate) return loader->host->reallocate(loader->host->user, block, size);
    if (size) return realloc(block, size);
    free(block);
    return NULL;
}

static void keep_complaint(void *user, const fsk_message *message) {
    svg_loader *loader = user;
    snprintf(loader->complaint, sizeof loader->complaint, "%s", message->text);
}

void fski_svg_start(svg_loader *loader, fsk_scene *scene) {
    *loader = (svg_loader){.scene = scene,
                           .host = fsk_scene_get_host(scene),
                           .quiet = {reallocate_quietly, keep_complaint, loader},
                           .largest_block = SIZE_MAX,
                           .next_block_size = FIRST_BLOCK_SIZE};
}

/* ---- Messages ---- */

bool fski_svg_check(svg_loader *loader, fsk_result result) {
    if (svg_ok(loader)) loader->result = result;
    return svg_ok(loader);
}

bool fski_svg_fail(svg_loader *loader, fsk_result result, uint32_t line, const char *format, ...) {
    if (!svg_ok(loader)) return false;
    char text[MESSAGE_SIZE], place[16] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (line) snprintf(place, sizeof place, ":%u", (unsigned)line);
    loader->result = fsk_host_fail(loader->host, result, "%s%s: %s", loader->options.name, place, text);
    return false;
}

bool fski_svg_out_of_memory(svg_loader *loader) {
    return fski_svg_fail(loader, FSK_ERROR_OUT_OF_MEMORY, 0, "out of memory");
}

void fski_svg_warn(svg_loader *loader, uint32_t line, const char *format, ...) {
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *at = text; (at = strpbrk(at, "\t\r\n"));) *at = ' ';

    svg_span words = {text, strlen(text)};
    if (fski_svg_map_get(&loader->warnings, words)) return;
    words.start = fski_svg_copy_text(loader, words);
    void **place = words.start ? fski_svg_map_place(loader, &loader->warnings, words) : NULL;
    if (!place) return;
    *place = loader;
    fsk_host_note(loader->host, FSK_SEVERITY_WARNING, "%s:%u: %s", loader->options.name, (unsigned)line, text);
}

/* ---- The arena ---- */

static void *add_block(svg_loader *loader, size_t size) {
    svg_block *block = fsk_host_allocate(loader->host, 1, sizeof *block + size);
    if (!block) {
        fski_svg_out_of_memory(loader);
        return NULL;
    }
    block->next = loader->blocks;
    loader->blocks = block;
    return block->bytes;
}

void *fski_svg_allocate(svg_loader *loader, size_t count, size_t item_size) {
    if (count > SIZE_MAX / 2 / item_size) fski_svg_out_of_memory(loader);
    if (!svg_ok(loader)) return NULL;
    size_t size = (count * item_size + alignof(double)) & ~(alignof(double) - 1);
    if (size > loader->free_size) {
        if (size > loader->next_block_size / 4) return add_block(loader, size);
        loader->free_bytes = add_block(loader, loader->next_block_size);
        if (!loader->free_bytes) return NULL;
        loader->free_size = loader->next_block_size;
        if (loader->next_block_size < BLOCK_SIZE) loader->next_block_size *= 2;
    }
    loader->free_size -= size;
    return loader->free_bytes + loader->free_size;
}

char *fski_svg_copy_text(svg_loader *loader, svg_span text) {
    char *copy = fski_svg_allocate(loader, text.length + 1, 1);
    if (copy && text.length) memcpy(copy, text.start, text.length);
    return copy;
}

bool fski_svg_reserve(svg_loader *loader, void *items_pointer, size_t *capacity, size_t needed, size_t item_size) {
    size_t grown = needed > 2 * *capacity ? needed : 2 * *capacity;
    void *old_items, *items = fski_svg_allocate(loader, grown, item_size);
    if (!items) return false;
    memcpy(&old_items, items_pointer, sizeof old_items);
    if (*capacity) memcpy(items, old_items, *capacity * item_size);
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}

void fski_svg_free_arena(svg_loader *loader) {
    while (loader->blocks) {
        svg_block *block = loader->blocks;
        loader->blocks = block->next;
        fsk_host_free(loader->host, block);
    }
}
