/* Keeping the names in a reflection, which start out pointing into the caller's pack. */
#ifndef FRISKET_DEVICE_NAMES_H
#define FRISKET_DEVICE_NAMES_H

#include <string.h>

static inline size_t fski_name_size(const char *name) { return name ? strlen(name) + 1 : 0; }

/* Copies a name, unless it is NULL, to `*space`; points `*name` at the copy, and moves `*space` past it. */
static inline void fski_keep_name(const char **name, char **space) {
    size_t size = fski_name_size(*name);
    if (size) *name = memcpy(*space, *name, size);
    *space += size;
}

#endif
