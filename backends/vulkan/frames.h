/* Batches of commands on their way to the GPU, and the staging memory that they read. */
#ifndef FRISKET_VULKAN_FRAMES_H
#define FRISKET_VULKAN_FRAMES_H

#include "memory.h"

/* A frame in a window is two batches: its own work, then the copy that waits for the window's image. */
enum { BATCH_COUNT = 4 };

/* No one piece of an upload is larger than a chunk. */
enum { STAGING_CHUNK_BYTES = 4 << 20, STAGING_CHUNKS = 4 };

typedef struct vk_staging_chunk {
    vk_bound_buffer buffer;
    uint64_t last_used; /* A batch's serial. */
} vk_staging_chunk;

typedef struct vk_batch {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence done;
    VkSemaphore acquired; /* For the swap-chain image that this batch writes, if it does. */
    vk_staging_chunk staging[STAGING_CHUNKS];
    uint64_t last_long; /* The serial of its last use for many commands, or 0 once its pool has given those back. */
    bool spoilt;
} vk_batch;

typedef struct vk_frames {
    vk_batch batches[BATCH_COUNT];
    uint64_t submitted, finished, recycled; /* Serials count batches from 1. */
    bool lost;
    struct {
        uint32_t chunk, chunk_used, calls;
        size_t pass_commands;
    } load; /* Of the open batch. */
} vk_frames;

typedef struct vk_staging {
    VkBuffer buffer;
    VkDeviceSize offset;
    uint8_t *bytes;
} vk_staging;

fsk_result fski_vk_open_frames(vk_device *device);
void fski_vk_close_frames(vk_device *device);

/* Opens a batch if none is open, so that `device->commands` can be recorded into. It may submit an overfull one. */
fsk_result fski_vk_record(vk_device *device);

/* Likewise, and finds `size` bytes, aligned for any copy, that the open batch can read: a piece of `total`. */
fsk_result fski_vk_stage(vk_device *device, size_t size, size_t total, vk_staging *staging);

/* Submits the open batch if it has grown too long, or if destroyed resources hold too much memory. */
fsk_result fski_vk_pace(vk_device *device);

/* The serial of the batch that has all work so far. */
uint64_t fski_vk_latest_serial(const vk_device *device);

/* The open batch, or else the next. */
vk_batch *fski_vk_open_batch(vk_device *device);

/* Submits the open batch. With `copied`, it waits for its `acquired` semaphore and signals that one. */
fsk_result fski_vk_flush(vk_device *device, VkSemaphore copied);

/* Sees that a batch is submitted, and gives FSK_OK once it has finished. Without `wait`, may give FSK_NOT_READY. */
fsk_result fski_vk_reach(vk_device *device, uint64_t serial, bool wait);

#endif
