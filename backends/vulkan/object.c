/* The life of an object. One that is destroyed waits in a queue until every batch that might use it has finished. */
#include "device.h"

fsk_result fski_vk_new_object(vk_device *device, size_t size, vk_release_fn *release, void **object) {
    FSKI_TRY(fski_vk_pace(device));
    vk_object *header = fsk_host_allocate(device->host, 1, size);
    if (!header) return fski_vk_no_host_memory(device->host);
    header->release = release;
    *object = header;
    return FSK_OK;
}

static void free_object(vk_device *device, vk_object *object) {
    object->release(device, object);
    fsk_host_free(device->host, object);
}

fsk_result fski_vk_keep_if(vk_device *device, fsk_result result, void **object) {
    if (result != FSK_OK) {
        free_object(device, *object);
        *object = NULL;
    }
    return result;
}

void fski_vk_release_retired(vk_device *device, uint64_t serial) {
    while (device->first_retired && device->first_retired->retired_at <= serial) {
        vk_object *object = device->first_retired;
        device->first_retired = object->next_retired;
        device->retired_bytes -= object->bytes;
        free_object(device, object);
    }
}

void fski_vk_destroy(void *self, fsk_object_kind kind, void *object) {
    vk_device *device = self;
    vk_object *header = object;
    /* Its window may go as soon as this returns. */
    if (kind == FSK_OBJECT_SWAP_CHAIN) {
        free_object(device, header);
        return;
    }
    header->retired_at = fski_vk_latest_serial(device);
    if (device->first_retired) device->last_retired->next_retired = header;
    else device->first_retired = header;
    device->last_retired = header;
    device->retired_bytes += header->bytes;
    fski_vk_release_retired(device, device->frames.finished);
}
