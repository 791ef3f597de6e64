/* A radix sort from the top byte down, which leaves short runs to insertion. */
#include "scene/sort.h"

#include <stdbool.h>

enum { SHORT_RUN = 32, BUCKETS = 256 };

static void insertion_sort(uint64_t *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t place = i;
        for (; place > 0 && keys[place - 1] > key; place--) keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

static void sort_by_byte(uint64_t *keys, size_t count, int shift) {
    size_t next[BUCKETS], end[BUCKETS] = {0};
    for (size_t i = 0; i < count; i++) end[keys[i] >> shift & 255]++;
    for (size_t bucket = 0, sum = 0; bucket < BUCKETS; bucket++) {
        next[bucket] = sum;
        end[bucket] = sum += end[bucket];
    }
    for (size_t bucket = 0; bucket < BUCKETS; bucket++) {
        while (next[bucket] < end[bucket]) {
            uint64_t key = keys[next[bucket]];
            size_t home = next[key >> shift & 255]++;
            if ((key >> shift & 255) == bucket) continue;
            keys[next[bucket]] = keys[home];
            keys[home] = key;
        }
    }
}

void fski_sort_keys(uint64_t *keys, size_t count) {
    bool unfinished = true;
    for (int shift = 56; shift >= 0 && unfinished; shift -= 8) {
        unfinished = false;
        for (size_t start = 0, end = 0; start < count; start = end) {
            while (end < count && (keys[end] ^ keys[start]) >> shift >> 8 == 0) end++;
            if (end - start <= SHORT_RUN) insertion_sort(keys + start, end - start);
            else sort_by_byte(keys + start, end - start, shift);
            unfinished |= end - start > SHORT_RUN;
        }
    }
}
