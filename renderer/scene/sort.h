#ifndef FRISKET_SCENE_SORT_H
#define FRISKET_SCENE_SORT_H

#include <stddef.h>
#include <stdint.h>

/* Sorts in linear time and in place. The C library's qsort() may allocate behind the host's back. */
void fski_sort_keys(uint64_t *keys, size_t count);

#endif
