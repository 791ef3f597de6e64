/* The 64-bit digests by which coverage is found again. */
#ifndef FRISKET_GEOMETRY_HASH_H
#define FRISKET_GEOMETRY_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Two rounds, so that a change in one word cannot be undone by a simple change in the next. */
static inline uint64_t fski_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93u;
    return hash ^ hash >> 29;
}

static inline uint64_t fski_hash_floats(uint64_t hash, float a, float b) {
    uint32_t bits[2];
    memcpy(&bits[0], &a, sizeof a);
    memcpy(&bits[1], &b, sizeof b);
    return fski_hash_word(hash, (uint64_t)bits[1] << 32 | bits[0]);
}

static inline uint64_t fski_hash_double(uint64_t hash, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return fski_hash_word(hash, bits);
}

static inline uint64_t fski_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    uint64_t word;
    hash = fski_hash_word(hash, size);
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = fski_hash_word(hash, word);
    }
    for (word = 0; size; size--) word = word << 8 | *next++;
    return fski_hash_word(hash, word);
}

#endif
