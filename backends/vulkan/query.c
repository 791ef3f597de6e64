/* Query pools. pass.c resets each query just before its use. */
#include "device.h"

static void release_pool(vk_device *device, void *object) {
    device->vk.vkDestroyQueryPool(device->handle, ((vk_query_pool *)object)->handle, NULL);
}

static fsk_result build_pool(vk_device *device, vk_query_pool *pool, const fsk_query_pool_desc *desc) {
    pool->kind = desc->kind;
    VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = desc->kind == FSK_QUERY_OCCLUSION ? VK_QUERY_TYPE_OCCLUSION
                                                                                 : VK_QUERY_TYPE_TIMESTAMP,
                                  .queryCount = desc->count};
    FSKI_TRY(VK_CREATE(device, vkCreateQueryPool, &info, &pool->handle));
    VK_LABEL(device, QUERY_POOL, pool->handle, desc->label);
    return FSK_OK;
}

fsk_result fski_vk_create_query_pool(void *self, const fsk_query_pool_desc *desc, void **pool) {
    FSKI_TRY(fski_vk_new_object(self, sizeof(vk_query_pool) + desc->count * sizeof(uint64_t), release_pool, pool));
    return fski_vk_keep_if(self, build_pool(self, *pool, desc), pool);
}

static uint64_t nanoseconds(const vk_adapter *adapter, uint64_t ticks) {
    /* A double is too short for a clock that counts from 1970, so only the period's fraction goes through one. */
    double period = adapter->properties.limits.timestampPeriod;
    uint64_t whole = (uint64_t)period;
    return ticks * whole + (uint64_t)((double)ticks * (period - (double)whole));
}

fsk_result fski_vk_fetch_queries(void *self, void *pool, uint32_t first, uint32_t count, bool wait, uint64_t *results) {
    vk_device *device = self;
    const vk_query_pool *queries = pool;
    uint64_t serial = 0;
    for (uint32_t i = 0; i < count; i++) serial = MAX(serial, queries->serials[first + i]);
    fsk_result reached = fski_vk_reach(device, serial, wait);
    if (reached != FSK_OK) return reached;
    FSKI_TRY(VK_CALL(device, vkGetQueryPoolResults, device->handle, queries->handle, first, count,
                     count * sizeof *results, results, sizeof *results,
                     VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
    for (uint32_t i = 0; i < count; i++)
        results[i] = queries->kind == FSK_QUERY_OCCLUSION ? results[i] != 0 : nanoseconds(&device->adapter, results[i]);
    return FSK_OK;
}
