/*
 * The pipeline cache as the caller stores it: a header, then the backend's own bytes.
 * Drivers trust their cache data far too much, so a backend is only ever given what it wrote.
 */
#include "state.h"

#include <string.h>

/* In this machine's byte order: no other could use the payload anyway. */
typedef struct header {
    uint64_t checksum; /* Of all that follows it. */
    char magic[8];
    uint64_t backend, adapter; /* Hashes of the backend's name; and of the adapter's and the driver's. */
} header;

static const char magic[8] = {'F', 'S', 'K', 'P', 'I', 'P', 'E', '1'};

static uint64_t hash_text(const char *text) { return fski_hash(text, strlen(text)); }

static uint64_t checksum(const unsigned char *bytes, size_t size) {
    return fski_hash(bytes + sizeof(uint64_t), size - sizeof(uint64_t));
}

uint64_t fski_adapter_identity(const fsk_adapter_info *adapter) {
    uint64_t parts[] = {hash_text(adapter->name), hash_text(adapter->driver), sizeof(void *)};
    return fski_hash(parts, sizeof parts);
}

fski_stored_cache fski_stored_cache_open(const fsk_host *host, fsk_data bytes, const char *backend) {
    if (!bytes.bytes || bytes.size == 0) return (fski_stored_cache){0};
    header found = {0};
    if (bytes.size >= sizeof found) memcpy(&found, bytes.bytes, sizeof found);
    bool intact = memcmp(found.magic, magic, sizeof magic) == 0 && found.checksum == checksum(bytes.bytes, bytes.size);
    if (intact && found.backend == hash_text(backend))
        return (fski_stored_cache){{(const char *)bytes.bytes + sizeof found, bytes.size - sizeof found},
                                   found.adapter};
    fsk_host_note(host, FSK_SEVERITY_INFO, "%s ignores the pipeline cache: %s", backend,
                  intact ? "another backend wrote it" : "it is damaged");
    return (fski_stored_cache){0};
}

static void write_stored(unsigned char *stored, const fsk_device_info *info, const void *payload, size_t size) {
    header made = {.backend = hash_text(info->backend), .adapter = fski_adapter_identity(&info->adapter)};
    memcpy(made.magic, magic, sizeof magic);
    memcpy(stored, &made, sizeof made);
    if (size) memcpy(stored + sizeof made, payload, size);
    made.checksum = checksum(stored, sizeof made + size);
    memcpy(stored, &made, sizeof made);
}

fsk_result fsk_pipeline_cache_save(fsk_device *device, fsk_data *cache) {
    if (cache) *cache = (fsk_data){0};
    FSKI_ENTER(device, FSKI_WORKING);
    if (!cache) return fski_fail_null(device, "cache");
    void *payload = NULL;
    size_t size = 0;
    FSKI_TRY(FSKI_CALL(device, save_pipeline_cache, &payload, &size));

    unsigned char *stored = fsk_host_allocate(&device->host, 1, sizeof(header) + size);
    if (stored) write_stored(stored, &device->traits.info, payload, size);
    fsk_host_free(&device->host, payload);
    if (!stored) return fski_fail_memory(device);
    fsk_host_free(&device->host, device->saved_cache);
    device->saved_cache = stored;
    *cache = (fsk_data){stored, sizeof(header) + size};
    return FSK_OK;
}
