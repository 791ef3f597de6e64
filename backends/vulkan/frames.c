/*
 * All work is recorded, in call order, into one open batch. Batches form a ring; opening one waits for its own
 * last use and for nothing else. Each has its own staging chunks, which are thus free again when it reopens.
 *
 * A batch is submitted when the frame ends, when a result is needed, or when it is full of staged bytes or of
 * calls. If destroyed resources hold too much memory, all work is finished to free them. So memory stays bounded in
 * a program that never ends a frame.
 */
#include "device.h"

enum {
    STAGING_ALIGNMENT = 16, /* The largest texel or block. */
    IDLE_BATCHES = 256,     /* Spare memory is given back within about this many. */
    MAX_BATCH_CALLS = 4096,
    MANY_COMMANDS = 16384,
    MAX_RETIRED_BYTES = 128 << 20,
};

static vk_batch *batch_of(vk_device *device, uint64_t serial) { return &device->frames.batches[serial % BATCH_COUNT]; }

vk_batch *fski_vk_open_batch(vk_device *device) { return batch_of(device, device->frames.submitted + 1); }

uint64_t fski_vk_latest_serial(const vk_device *device) {
    return device->frames.submitted + (device->commands != NULL);
}

static fsk_result create_batch(vk_device *device, vk_batch *batch) {
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    .queueFamilyIndex = device->adapter.queue_family};
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    FSKI_TRY(VK_CREATE(device, vkCreateCommandPool, &pool, &batch->pool));
    FSKI_TRY(VK_CREATE(device, vkCreateFence, &fence, &batch->done));
    FSKI_TRY(VK_CREATE(device, vkCreateSemaphore, &semaphore, &batch->acquired));
    VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = batch->pool, .commandBufferCount = 1};
    return VK_CALL(device, vkAllocateCommandBuffers, device->handle, &commands, &batch->commands);
}

fsk_result fski_vk_open_frames(vk_device *device) {
    for (int i = 0; i < BATCH_COUNT; i++) FSKI_TRY(create_batch(device, &device->frames.batches[i]));
    return FSK_OK;
}

void fski_vk_close_frames(vk_device *device) {
    /* A lost device counts as idle, and nothing else could be done about a failure. */
    if (device->frames.submitted) (void)device->vk.vkQueueWaitIdle(device->queue);
    for (int i = 0; i < BATCH_COUNT; i++) {
        vk_batch *batch = &device->frames.batches[i];
        device->vk.vkDestroyCommandPool(device->handle, batch->pool, NULL);
        device->vk.vkDestroyFence(device->handle, batch->done, NULL);
        device->vk.vkDestroySemaphore(device->handle, batch->acquired, NULL);
        for (int chunk = 0; chunk < STAGING_CHUNKS; chunk++)
            fski_vk_unbind_buffer(device, &batch->staging[chunk].buffer);
    }
    fski_vk_release_retired(device, UINT64_MAX);
}

static fsk_result check_not_lost(const vk_device *device) {
    if (!device->frames.lost) return FSK_OK;
    return fsk_host_fail(device->host, FSK_ERROR_DEVICE_LOST, "the Vulkan device was lost");
}

/* Notes which batches have finished, having waited for those up to `serial`, and frees what waited on them. */
static fsk_result collect(vk_device *device, uint64_t serial) {
    vk_frames *frames = &device->frames;
    while (frames->finished < frames->submitted) {
        uint64_t next = frames->finished + 1;
        VkFence done = batch_of(device, next)->done;
        VkResult code = next <= serial ? device->vk.vkWaitForFences(device->handle, 1, &done, VK_TRUE, UINT64_MAX)
                                       : device->vk.vkGetFenceStatus(device->handle, done);
        frames->lost = code == VK_ERROR_DEVICE_LOST;
        FSKI_TRY(fski_vk_check(device->host, code, "waiting for a fence"));
        if (code != VK_SUCCESS) break;
        frames->finished = next;
    }
    fski_vk_release_retired(device, frames->finished);
    return FSK_OK;
}

/* Resets every finished batch, not just the next: a driver then records into memory that is still in the cache. */
static fsk_result recycle(vk_device *device) {
    for (vk_frames *frames = &device->frames; frames->recycled < frames->finished; frames->recycled++) {
        vk_batch *batch = batch_of(device, frames->recycled + 1);
        bool shrinks = batch->last_long && frames->finished - batch->last_long > IDLE_BATCHES;
        FSKI_TRY(VK_CALL(device, vkResetFences, device->handle, 1, &batch->done));
        FSKI_TRY(VK_CALL(device, vkResetCommandPool, device->handle, batch->pool,
                         shrinks ? VK_COMMAND_POOL_RESET_RELEASE_RESOURCES_BIT : 0));
        if (shrinks) batch->last_long = 0;
    }
    return FSK_OK;
}

static fsk_result begin_batch(vk_device *device) {
    FSKI_TRY(check_not_lost(device));
    uint64_t serial = device->frames.submitted + 1;
    vk_batch *batch = batch_of(device, serial);
    if (serial > BATCH_COUNT) FSKI_TRY(collect(device, serial - BATCH_COUNT));
    FSKI_TRY(recycle(device));
    for (vk_staging_chunk *chunk = batch->staging; chunk < batch->staging + STAGING_CHUNKS; chunk++)
        if (chunk->buffer.handle && serial - chunk->last_used > IDLE_BATCHES)
            fski_vk_unbind_buffer(device, &chunk->buffer);
    if (serial % IDLE_BATCHES == 0) fski_vk_trim_memory(device);

    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    /* One whose recording failed to begin cannot begin again as it is. */
    if (batch->spoilt) FSKI_TRY(VK_CALL(device, vkResetCommandPool, device->handle, batch->pool, 0));
    fsk_result result = VK_CALL(device, vkBeginCommandBuffer, batch->commands, &info);
    batch->spoilt = result != FSK_OK;
    if (result == FSK_OK) device->commands = batch->commands;
    return result;
}

fsk_result fski_vk_flush(vk_device *device, VkSemaphore copied) {
    if (!device->commands) return check_not_lost(device);
    vk_batch *batch = fski_vk_open_batch(device);
    fski_vk_before_submit(device);
    device->commands = VK_NULL_HANDLE;
    if (device->frames.load.pass_commands > MANY_COMMANDS) batch->last_long = device->frames.submitted + 1;
    device->frames.load = (vk_frames){0}.load;

    const VkPipelineStageFlags copy_stage = VK_PIPELINE_STAGE_TRANSFER_BIT;
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .waitSemaphoreCount = copied ? 1 : 0,
                         .pWaitSemaphores = &batch->acquired,
                         .pWaitDstStageMask = &copy_stage,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &batch->commands,
                         .signalSemaphoreCount = copied ? 1 : 0,
                         .pSignalSemaphores = &copied};
    VkResult code = device->vk.vkEndCommandBuffer(batch->commands);
    if (code == VK_SUCCESS) code = device->vk.vkQueueSubmit(device->queue, 1, &info, batch->done);
    /* A submission that says the device is lost may be running all the same, so what it uses must wait for it. */
    device->frames.submitted++;
    if (code == VK_SUCCESS) return FSK_OK;
    /* Whatever the cause, calls that have succeeded are undone and images are not in the layouts noted for them. */
    device->frames.lost = true;
    return fsk_host_fail(device->host, FSK_ERROR_DEVICE_LOST,
                         "the Vulkan device was lost (submitting work gave VkResult %d)", (int)code);
}

fsk_result fski_vk_pace(vk_device *device) {
    if (device->retired_bytes > MAX_RETIRED_BYTES) return fski_vk_submit(device, true);
    bool full = device->commands && ++device->frames.load.calls > MAX_BATCH_CALLS;
    return full ? fski_vk_flush(device, VK_NULL_HANDLE) : FSK_OK;
}

fsk_result fski_vk_record(vk_device *device) {
    FSKI_TRY(fski_vk_pace(device));
    return device->commands ? FSK_OK : begin_batch(device);
}

fsk_result fski_vk_stage(vk_device *device, size_t size, size_t total, vk_staging *staging) {
    vk_frames *frames = &device->frames;
    /* What no batch could hold goes a chunk at a time: the GPU copies one while the next is filled, and the same few
     * are used over and over. */
    uint32_t chunks = total > (size_t)STAGING_CHUNKS * STAGING_CHUNK_BYTES ? 1 : STAGING_CHUNKS;
    FSKI_TRY(fski_vk_record(device));
    if (size > STAGING_CHUNK_BYTES - frames->load.chunk_used) {
        frames->load.chunk_used = 0;
        if (++frames->load.chunk >= chunks) {
            FSKI_TRY(fski_vk_flush(device, VK_NULL_HANDLE));
            FSKI_TRY(begin_batch(device));
        }
    }

    vk_staging_chunk *chunk = &fski_vk_open_batch(device)->staging[frames->load.chunk];
    vk_bound_buffer *buffer = &chunk->buffer;
    if (!buffer->handle)
        FSKI_TRY(
            fski_vk_bind_buffer(device, STAGING_CHUNK_BYTES, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, MEMORY_UPLOAD, buffer));
    chunk->last_used = fski_vk_latest_serial(device);
    uint32_t offset = frames->load.chunk_used;
    *staging = (vk_staging){buffer->handle, offset, buffer->allocation.mapped + offset};
    frames->load.chunk_used += (uint32_t)align_up(size, STAGING_ALIGNMENT);
    return FSK_OK;
}

fsk_result fski_vk_reach(vk_device *device, uint64_t serial, bool wait) {
    FSKI_TRY(serial > device->frames.submitted ? fski_vk_flush(device, VK_NULL_HANDLE) : check_not_lost(device));
    FSKI_TRY(collect(device, wait ? serial : 0));
    return serial <= device->frames.finished ? FSK_OK : FSK_NOT_READY;
}

fsk_result fski_vk_submit(void *self, bool wait) {
    fsk_result result = fski_vk_reach(self, fski_vk_latest_serial(self), wait);
    return result == FSK_NOT_READY ? FSK_OK : result;
}
