/*
 * One load: its memory, its messages and its limits.
 *
 * The reader works in four passes. document.c makes a tree of the XML; cascade.c gives each element its declarations;
 * references.c cuts cycles and refuses what would expand too far; and build.c walks the tree and makes the nodes.
 *
 * All working memory comes from an arena that goes when the load ends. The first failure is kept in `result`, and after
 * it nothing more is allocated, made or reported, so callers only have to stop at a NULL.
 */
#ifndef FRISKET_SVG_LOADER_H
#define FRISKET_SVG_LOADER_H

#include "geometry/array.h"

#include <frisket/svg.h>

#define SVG_COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct svg_span {
    const char *start;
    size_t length;
} svg_span;

/* From strings to pointers. It keeps the keys' addresses. All zero is empty. */
typedef struct svg_map {
    struct svg_map_entry *entries;
    size_t count, capacity;
} svg_map;

typedef enum svg_limit {
    SVG_LIMIT_BYTES,
    SVG_LIMIT_ENTITY_BYTES,
    SVG_LIMIT_NESTING_ENTITIES,
    SVG_LIMIT_ELEMENTS,
    SVG_LIMIT_DEPTH,
    SVG_LIMIT_COPIES,
    SVG_LIMIT_CSS_STEPS,
    SVG_LIMIT_PIXELS,
    SVG_LIMIT_FONTS,
    SVG_LIMIT_TEXT,
    SVG_LIMIT_COUNT
} svg_limit;

/* An element with this many bytes of attributes costs as much to copy as one more element. */
enum { SVG_BYTES_PER_COPY = 256 };

typedef struct svg_loader {
    fsk_scene *scene;
    const fsk_host *host;
    fsk_svg_options options; /* With the defaults filled in. */
    fsk_result result;

    /* For calls whose errors need not end the load: it keeps the message, and refuses blocks over `largest_block`. */
    fsk_host quiet;
    char complaint[256];
    size_t largest_block;
    bool block_refused;

    struct svg_block *blocks;
    uint8_t *free_bytes;
    size_t free_size, next_block_size;
    size_t spent[SVG_LIMIT_COUNT];
    svg_map warnings, fonts;

    fsk_node *resources; /* The hidden group that holds clips, masks and tiles. */
    fsk_path *path;      /* Scratch. */
    size_t blend_count;  /* Nodes with a blend mode so far. */
    struct fsk_fonts *own_fonts;
    FSKI_ARRAY(fsk_scene_image *) held_images;
    FSKI_ARRAY(struct fsk_font *) held_fonts;
} svg_loader;

/* ---- loader.c ---- */

void fski_svg_start(svg_loader *loader, fsk_scene *scene);
void fski_svg_free_arena(svg_loader *loader);

static inline bool svg_ok(const svg_loader *loader) { return loader->result == FSK_OK; }

/* Keeps the result of a call that has sent its own message. */
bool fski_svg_check(svg_loader *loader, fsk_result result);

/* Ends the load with "NAME:LINE: ...". A line of 0 is left out. Returns false. */
bool fski_svg_fail(svg_loader *loader, fsk_result result, uint32_t line, const char *format, ...) FSK_PRINTF(4);
bool fski_svg_out_of_memory(svg_loader *loader);

/* Warns in the same form, unless the same words have been said before. */
void fski_svg_warn(svg_loader *loader, uint32_t line, const char *format, ...) FSK_PRINTF(3);

/* Zeroed memory that lasts to the end of the load. */
void *fski_svg_allocate(svg_loader *loader, size_t count, size_t item_size);
char *fski_svg_copy_text(svg_loader *loader, svg_span text);

/* Makes room for `extra` more items in an FSKI_ARRAY that lives in the arena. */
bool fski_svg_reserve(svg_loader *loader, void *items_pointer, size_t *capacity, size_t needed, size_t item_size);
#define SVG_ROOM(loader, array, extra)                                                                                 \
    ((array).count + (extra) <= (array).capacity ||                                                                    \
     fski_svg_reserve(loader, &(array).items, &(array).capacity, (array).count + (extra), sizeof *(array).items))
#define SVG_PUSH(loader, array, ...)                                                                                   \
    (SVG_ROOM(loader, array, 1) && ((array).items[(array).count++] = __VA_ARGS__, true))

/* ---- map.c ---- */

void *fski_svg_map_get(const svg_map *map, svg_span key);

/* The place of a key's value, which starts as NULL. It moves when another key is added. */
void **fski_svg_map_place(svg_loader *loader, svg_map *map, svg_span key);

/* ---- limits.c. These return false once the load has failed. ---- */

bool fski_svg_refuse(svg_loader *loader, svg_limit limit, uint32_t line);
bool fski_svg_spend(svg_loader *loader, svg_limit limit, size_t amount, uint32_t line);
size_t fski_svg_left(const svg_loader *loader, svg_limit limit);

/* Like spending, but nothing is added up. */
bool fski_svg_afford(svg_loader *loader, svg_limit limit, size_t amount, uint32_t line);

#endif
