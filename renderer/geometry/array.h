/* Arrays that grow through the host, and keep their memory when emptied. */
#ifndef FRISKET_GEOMETRY_ARRAY_H
#define FRISKET_GEOMETRY_ARRAY_H

#include <frisket/base.h>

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

#endif
