#include "heap.h"

#include <stdatomic.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the names are those of the C library and the sanitizers. */

static atomic_long allocations;

long heap_allocations(void) { return allocations; }

#ifdef HEAP_IS_SANITIZED

size_t __sanitizer_get_current_allocated_bytes(void);
__attribute__((visibility("default"))) void __sanitizer_malloc_hook(const volatile void *block, size_t size);

void __sanitizer_malloc_hook(const volatile void *block, size_t size) { allocations += block && size; }

size_t heap_bytes(void) { return __sanitizer_get_current_allocated_bytes(); }

#else

#include <malloc.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t nmemb, size_t size);
void *__libc_realloc(void *ptr, size_t size);

__attribute__((visibility("default"))) void *malloc(size_t size) {
    allocations++;
    return __libc_malloc(size);
}

__attribute__((visibility("default"))) void *calloc(size_t nmemb, size_t size) {
    allocations++;
    return __libc_calloc(nmemb, size);
}

__attribute__((visibility("default"))) void *realloc(void *ptr, size_t size) {
    allocations++;
    return __libc_realloc(ptr, size);
}

size_t heap_bytes(void) {
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

#endif

/* NOLINTEND(bugprone-reserved-identifier) */
