/* A hash table in the arena, with open addressing. */
#include "loader.h"

#include "geometry/hash.h"

typedef struct svg_map_entry {
    svg_span key; /* Its start is NULL in a free entry. */
    void *value;
} svg_map_entry;

static svg_map_entry *probe(const svg_map *map, svg_span key) {
    /* Seeded with the table's address, so that a file cannot choose keys that collide. */
    size_t at = (size_t)fski_hash_bytes((uintptr_t)map->entries, key.start, key.length);
    for (;; at++) {
        svg_map_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key.start) return entry;
        if (entry->key.length == key.length && memcmp(entry->key.start, key.start, key.length) == 0) return entry;
    }
}

static bool grow(svg_loader *loader, svg_map *map) {
    svg_map grown = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 16};
    grown.entries = fski_svg_allocate(loader, grown.capacity, sizeof *grown.entries);
    if (!grown.entries) return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key.start) *probe(&grown, map->entries[i].key) = map->entries[i];
    *map = grown;
    return true;
}

void *fski_svg_map_get(const svg_map *map, svg_span key) { return map->count ? probe(map, key)->value : NULL; }

void **fski_svg_map_place(svg_loader *loader, svg_map *map, svg_span key) {
    if (2 * map->count >= map->capacity && !grow(loader, map)) return NULL;
    svg_map_entry *entry = probe(map, key);
    map->count += !entry->key.start;
    entry->key = key;
    return &entry->value;
}
