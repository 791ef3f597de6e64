/* Arrays that grow through the host, and keep their memory when emptied. */
#ifndef FRISKET_GEOMETRY_ARRAY_H
#define FRISKET_GEOMETRY_ARRAY_H

#include <frisket/base.h>

#include <string.h>

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot stand in parentheses. */
#define FSKI_ARRAY(type)                                                                                               \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

typedef FSKI_ARRAY(uint8_t) fski_bytes;

/* Makes room for `extra` more items. False if memory ran out. */
#define FSKI_ARRAY_ROOM(host, array, extra)                                                                            \
    ((array).count + (extra) <= (array).capacity ||                                                                    \
     fsk_host_reserve(host, &(array).items, &(array).capacity, (array).count + (extra), sizeof *(array).items))

/* Frees its memory. It can be used again. */
#define FSKI_ARRAY_FREE(host, array) (fsk_host_free(host, (array).items), memset(&(array), 0, sizeof(array)))

static inline bool fski_grow_zeroed(const fsk_host *host, void *items_pointer, size_t *capacity, size_t needed,
                                    size_t item_size) {
    if (!fsk_host_reserve(host, items_pointer, capacity, needed, item_size)) return false;
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    memset(items, 0, *capacity * item_size);
    return true;
}

/* Makes room for `needed` items in an array that is all zero, and must stay so. False if memory ran out. */
#define FSKI_ARRAY_ZEROED(host, array, needed)                                                                         \
    ((size_t)(needed) <= (array).capacity ||                                                                           \
     fski_grow_zeroed(host, &(array).items, &(array).capacity, (size_t)(needed), sizeof *(array).items))

#endif
