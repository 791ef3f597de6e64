/* The small things that Frisket's libraries share. Not installed, and nothing to link. */
#ifndef FRISKET_DEVICE_BASICS_H
#define FRISKET_DEVICE_BASICS_H

#include <frisket/base.h>

#include <string.h>

#define FSKI_COUNT(array) (sizeof(array) / sizeof *(array))

/* Returns from the calling function if `call` gives an error, which FSK_NOT_READY is not. */
#define FSKI_TRY(call)                                                                                                 \
    do {                                                                                                               \
        fsk_result tried = (call);                                                                                     \
        if (tried < 0) return tried;                                                                                   \
    } while (0)

/* Hints that keep the path of a draw short. They change no behaviour. */
#ifdef __GNUC__
#define FSKI_COLD __attribute__((cold, noinline))
#define FSKI_NOINLINE __attribute__((noinline))
#define FSKI_INLINE inline __attribute__((always_inline))
#else
#define FSKI_COLD
#define FSKI_NOINLINE
#define FSKI_INLINE inline
#endif

static inline uint64_t fski_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 32);
}

/* Not for secrets. Any change within one aligned 8 bytes changes the result. */
static inline uint64_t fski_hash(const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    uint64_t hash = size, word;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = fski_mix(hash, word);
    }
    for (word = 0; size > 0; size--) word = word << 8 | *next++;
    return fski_mix(hash, word);
}

/* Copies rows that start `stride` bytes apart, and leaves no gap between them. `to` may be `from`. */
static inline void fski_pack_rows(void *to, const void *from, size_t rows, size_t row_bytes, size_t stride) {
    if (stride == row_bytes) memmove(to, from, rows * row_bytes);
    else
        for (size_t row = 0; row < rows; row++)
            memmove((char *)to + row * row_bytes, (const char *)from + row * stride, row_bytes);
}

#endif
