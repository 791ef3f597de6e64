#include "set.h"

#include <string.h>

enum { MIN_SLOTS = 8 };

void *fski_set_find(const fski_set *set, fsk_data key) {
    if (set->count == 0) return NULL;
    uint64_t hash = fski_hash(key.bytes, key.size);
    size_t mask = set->capacity - 1;
    for (size_t i = (size_t)hash & mask; set->slots[i].entry; i = (i + 1) & mask)
        if (set->slots[i].hash == hash && memcmp(set->slots[i].entry, key.bytes, key.size) == 0)
            return set->slots[i].entry;
    return NULL;
}

static void place(fski_set *set, fski_set_slot slot) {
    size_t mask = set->capacity - 1, i = (size_t)slot.hash & mask;
    while (set->slots[i].entry) i = (i + 1) & mask;
    set->slots[i] = slot;
    set->count++;
}

static bool grow(const fsk_host *host, fski_set *set) {
    fski_set grown = {.capacity = set->capacity ? 2 * set->capacity : MIN_SLOTS};
    grown.slots = fsk_host_allocate(host, grown.capacity, sizeof *grown.slots);
    if (!grown.slots) return false;
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i].entry) place(&grown, set->slots[i]);
    fsk_host_free(host, set->slots);
    *set = grown;
    return true;
}

void *fski_set_add(const fsk_host *host, fski_set *set, fsk_data entry, size_t key_size) {
    if (2 * set->count >= set->capacity && !grow(host, set)) return NULL;
    void *copy = fsk_host_allocate(host, 1, entry.size);
    if (!copy) return NULL;
    memcpy(copy, entry.bytes, entry.size);
    place(set, (fski_set_slot){fski_hash(copy, key_size), copy});
    return copy;
}

void *fski_set_next(const fski_set *set, size_t *cursor) {
    while (*cursor < set->capacity) {
        void *entry = set->slots[(*cursor)++].entry;
        if (entry) return entry;
    }
    return NULL;
}

void fski_set_free(const fsk_host *host, fski_set *set) {
    for (size_t i = 0; i < set->capacity; i++) fsk_host_free(host, set->slots[i].entry);
    fsk_host_free(host, set->slots);
    *set = (fski_set){0};
}
