/* A hash set of entries that are found by their bytes. An entry never moves, and stays until the set is freed. */
#ifndef FRISKET_DEVICE_SET_H
#define FRISKET_DEVICE_SET_H

#include "../common/basics.h"

typedef struct fski_set_slot {
    uint64_t hash;
    void *entry; /* NULL if the slot is empty. */
} fski_set_slot;

typedef struct fski_set {
    fski_set_slot *slots;
    size_t count, capacity;
} fski_set;

/* The entry that starts with these bytes, or NULL. Padding in a key must be zero. */
void *fski_set_find(const fski_set *set, fsk_data key);

/* Adds a copy of `entry`, whose first `key_size` bytes are its key. Returns the copy, or NULL if memory runs out. */
void *fski_set_add(const fsk_host *host, fski_set *set, fsk_data entry, size_t key_size);

/* The entry at or after `*cursor`, which starts as 0 and is moved past it. NULL at the end. */
void *fski_set_next(const fski_set *set, size_t *cursor);

void fski_set_free(const fsk_host *host, fski_set *set);

#endif
