/*
 * A saved pipeline cache, damaged as the input says, and then given its right checksum. It must change no result.
 * GL is the one backend that reads what is in a cache, so this runs there too; Vulkan's is the driver's own.
 */
#include "kit.h"

#include "bare.pack.h"
#include "set.h"

#include <string.h>

enum { MOST_BYTES = 1 << 16 };

typedef struct cache {
    uint8_t bytes[MOST_BYTES];
    size_t size;
} cache;

/* Replaces the cache with what a device saves, once it has started from it and built a program. */
static void pass_through(const char *backend, cache *stored) {
    fuzz_host host;
    fsk_device_desc desc = {backend, .host = *fuzz_host_begin(&host), .pipeline_cache = {stored->bytes, stored->size}};
    fsk_device *device;
    fsk_program program;
    fsk_data saved;
    REQUIRE(fsk_device_create(&desc, &device) == FSK_OK);
    REQUIRE(fsk_program_create(device, &(fsk_program_desc){.pack = FSK_DATA(bare_pack)}, &program) == FSK_OK);
    REQUIRE(fsk_pipeline_cache_save(device, &saved) == FSK_OK);
    stored->size = saved.size < MOST_BYTES ? saved.size : MOST_BYTES;
    memcpy(stored->bytes, saved.bytes, stored->size);
    fsk_device_destroy(device);
    fuzz_host_end(&host);
}

/* Most changes fall near the start, where our own headers are. */
static void damage(fuzz_input *in, cache *stored) {
    size_t at = (take_bool(in) ? take_bits(in) : take_below(in, 64)) % (stored->size + 1), rest = stored->size - at;
    uint32_t word = (uint32_t)take_int(in);
    switch (take_below(in, 4)) {
    case 0: stored->size = at; break;
    case 1:
        if (stored->size + rest > MOST_BYTES) break;
        memcpy(stored->bytes + stored->size, stored->bytes + at, rest);
        stored->size += rest;
        break;
    default: memcpy(stored->bytes + at, &word, rest < sizeof word ? rest : sizeof word);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const backends[] = {"null", "gl"};
    static cache originals[COUNT(backends)], stored;
    fuzz_input in = {bytes, size};
    uint32_t which = take_below(&in, COUNT(backends));
    if (originals[which].size == 0) pass_through(backends[which], &originals[which]);
    stored = originals[which];
    while (in.left) damage(&in, &stored);
    uint64_t checksum;
    if (stored.size >= sizeof checksum) {
        checksum = fski_hash(stored.bytes + sizeof checksum, stored.size - sizeof checksum);
        memcpy(stored.bytes, &checksum, sizeof checksum);
    }
    pass_through(backends[which], &stored);
    return 0;
}
