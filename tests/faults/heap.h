/* The process's own heap, which third-party libraries and drivers use too. It needs glibc, or a sanitizer. */
#ifndef FAULTS_HEAP_H
#define FAULTS_HEAP_H

#include <stddef.h>

/* How many times any code has called malloc, calloc or realloc. Only the difference between two calls counts. */
long heap_allocations(void);

size_t heap_bytes(void);

#endif
