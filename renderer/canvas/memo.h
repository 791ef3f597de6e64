/*
 * A bounded cache of byte strings under 64-bit digests. Entries lie end to end, and when the next would pass the
 * limit all are forgotten. What is still in use comes back within a frame, and a hit has no bookkeeping to do.
 *
 * It is all inline because frisket::text, which may be another shared library, uses it too.
 */
#ifndef FRISKET_CANVAS_MEMO_H
#define FRISKET_CANVAS_MEMO_H

#include "geometry/array.h"

#include <string.h>

/* This many bytes before and after any entry can be read. Entries are aligned for pointers. */
enum { FSKI_MEMO_SLACK = 16, FSKI_MEMO_ALIGNMENT = 8 };

typedef struct fski_memo_slot {
    uint64_t key;
    size_t offset; /* 0 if the slot is free */
} fski_memo_slot;

typedef struct fski_memo {
    const fsk_host *host;
    size_t limit; /* on entries and their slots; one entry alone may pass it */
    FSKI_ARRAY(uint8_t) bytes;
    fski_memo_slot *slots;
    size_t slot_count, entry_count;
    uint64_t era; /* changes when entries are forgotten */
} fski_memo;

/* The key's slot, or the free one where it would go. */
static inline fski_memo_slot *fski_memo_probe(fski_memo_slot *slots, size_t slot_count, uint64_t key) {
    size_t i = (size_t)(key >> 32) & (slot_count - 1);
    while (slots[i].offset && slots[i].key != key) i = (i + 1) & (slot_count - 1);
    return &slots[i];
}

/* The entry, which stays in place until the next is added, or NULL. */
static inline void *fski_memo_find(const fski_memo *memo, uint64_t key) {
    size_t offset = memo->entry_count ? fski_memo_probe(memo->slots, memo->slot_count, key)->offset : 0;
    return offset ? memo->bytes.items + offset : NULL;
}

static inline void fski_memo_forget(fski_memo *memo) {
    if (memo->entry_count) memset(memo->slots, 0, memo->slot_count * sizeof *memo->slots);
    memo->bytes.count = memo->entry_count = 0;
    memo->era++;
}

static inline bool fski_memo_grow_slots(fski_memo *memo) {
    size_t count = memo->slot_count ? 2 * memo->slot_count : 64;
    fski_memo_slot *slots = fsk_host_allocate(memo->host, count, sizeof *slots);
    if (!slots) return false;
    for (size_t i = 0; i < memo->slot_count; i++)
        if (memo->slots[i].offset) *fski_memo_probe(slots, count, memo->slots[i].key) = memo->slots[i];
    fsk_host_free(memo->host, memo->slots);
    memo->slots = slots;
    memo->slot_count = count;
    return true;
}

/* Gives a zeroed entry, in place of any under that key. NULL if memory ran out. */
static inline void *fski_memo_add(fski_memo *memo, uint64_t key, size_t size) {
    size = (size + FSKI_MEMO_ALIGNMENT - 1) & ~(size_t)(FSKI_MEMO_ALIGNMENT - 1);
    size_t slot_bytes = 2 * (memo->entry_count + 1) * sizeof *memo->slots;
    if (memo->bytes.count + size + slot_bytes + 2 * FSKI_MEMO_SLACK > memo->limit) fski_memo_forget(memo);
    if (2 * memo->entry_count >= memo->slot_count && !fski_memo_grow_slots(memo)) return NULL;
    if (!FSKI_ARRAY_ROOM(memo->host, memo->bytes, size + 2 * FSKI_MEMO_SLACK)) return NULL;

    size_t offset = FSKI_MEMO_SLACK + memo->bytes.count;
    *fski_memo_probe(memo->slots, memo->slot_count, key) = (fski_memo_slot){key, offset};
    memo->bytes.count += size;
    memo->entry_count++;
    return memset(memo->bytes.items + offset, 0, size);
}

/* Frees its memory. It can be used again. */
static inline void fski_memo_release(fski_memo *memo) {
    fsk_host_free(memo->host, memo->bytes.items);
    fsk_host_free(memo->host, memo->slots);
    *memo = (fski_memo){.host = memo->host, .limit = memo->limit, .era = memo->era + 1};
}

#endif
