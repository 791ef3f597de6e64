#include "state.h"

typedef struct query_pool {
    fski_object object;
    fsk_query_kind kind;
    uint32_t count;
    uint64_t last_pass[]; /* For each query, the number of the last pass that used it; 0 if it has no result. */
} query_pool;

fsk_result fsk_query_pool_create(fsk_device *device, const fsk_query_pool_desc *desc, fsk_query_pool *pool) {
    FSKI_ENTER_CREATE(device, FSKI_WORKING, FSKI_KIND_QUERY_POOL, desc, pool);
    FSKI_CHECK_ENUM(device, "kind", desc->kind, FSK_QUERY_KIND_COUNT);
    if (desc->kind == FSK_QUERY_TIMESTAMP && !fski_features(device)->timestamps)
        return fski_fail_feature(device, "timestamps");
    uint32_t count = desc->count ? desc->count : 1;
    if (count > FSK_MAX_QUERIES)
        return FSKI_FAIL(device, FSK_ERROR_LIMIT, "count is %u, and a pool holds at most %d", count, FSK_MAX_QUERIES);

    query_pool *made = fski_object_new(device, FSKI_KIND_QUERY_POOL, sizeof *made + count * sizeof *made->last_pass);
    if (!made) return FSK_ERROR_OUT_OF_MEMORY;
    made->kind = desc->kind;
    made->count = count;
    fsk_query_pool_desc request = {made->object.label, desc->kind, count};
    fsk_result result = FSKI_CREATE(device, create_query_pool, &request, &made->object.native);
    return fski_object_finish(device, &made->object, result, &pool->id);
}

fsk_result fsk_query_pool_destroy(fsk_device *device, fsk_query_pool pool) {
    return fski_destroy_handle(device, __func__, FSKI_KIND_QUERY_POOL, pool.id);
}

void fski_query_pool_forget_pass(const fsk_device *device, fski_object *object) {
    query_pool *pool = (query_pool *)object;
    for (size_t i = 0; i < pool->count; i++)
        if (pool->last_pass[i] == device->pass.number) pool->last_pass[i] = 0;
}

/* ---- Asking ---- */

static void record_query(fski_recorder *recorder, fsk_command_kind kind, const fski_object *pool, uint32_t index) {
    *fski_record(recorder, kind) = (fsk_command){kind, .as.query = {pool->native, index}};
    recorder->has_queries = true;
}

static fsk_result use_query(fsk_device *device, query_pool *pool, fsk_query_kind kind, uint32_t index) {
    bool occlusion = kind == FSK_QUERY_OCCLUSION;
    if (pool->kind != kind)
        return FSKI_INVALID(device, "this needs a pool of kind FSK_QUERY_%s", occlusion ? "OCCLUSION" : "TIMESTAMP");
    if (index >= pool->count) return FSKI_INVALID(device, "there is no query %u among its %u", index, pool->count);
    if (pool->last_pass[index] == device->pass.number)
        return FSKI_FAIL(device, FSK_ERROR_INVALID_STATE, "this pass has used query %u already; use another", index);
    FSKI_TRY(fski_reserve(device, 0, 0));
    pool->last_pass[index] = device->pass.number;
    fski_mark_used(&device->recorder, &pool->object);
    record_query(&device->recorder, occlusion ? FSK_COMMAND_BEGIN_QUERY : FSK_COMMAND_TIMESTAMP, &pool->object, index);
    return FSK_OK;
}

fsk_result fsk_query_begin(fsk_device *device, fsk_query_pool pool, uint32_t index) {
    FSKI_ENTER(device, FSKI_RENDER_PASS);
    query_pool *found = fski_find(device, FSKI_KIND_QUERY_POOL, pool.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    if (device->pass.open_query_pool)
        return FSKI_FAIL(device, FSK_ERROR_INVALID_STATE, "an occlusion query is open; call fsk_query_end() first");
    FSKI_TRY(use_query(device, found, FSK_QUERY_OCCLUSION, index));
    device->pass.open_query_pool = &found->object;
    device->pass.open_query = index;
    return FSK_OK;
}

void fski_close_query(fsk_device *device) {
    record_query(&device->recorder, FSK_COMMAND_END_QUERY, device->pass.open_query_pool, device->pass.open_query);
    device->pass.open_query_pool = NULL;
}

fsk_result fsk_query_end(fsk_device *device) {
    FSKI_ENTER(device, FSKI_RENDER_PASS);
    if (!device->pass.open_query_pool)
        return FSKI_FAIL(device, FSK_ERROR_INVALID_STATE, "no occlusion query is open; call fsk_query_begin() first");
    fski_close_query(device);
    return FSK_OK;
}

fsk_result fsk_query_write_timestamp(fsk_device *device, fsk_query_pool pool, uint32_t index) {
    FSKI_ENTER(device, FSKI_IDLE | FSKI_PASS);
    query_pool *found = fski_find(device, FSKI_KIND_QUERY_POOL, pool.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    /* Outside a pass, it runs as a pass of its own. */
    if (device->mode == FSKI_IDLE) device->pass.number++;
    FSKI_TRY(use_query(device, found, FSK_QUERY_TIMESTAMP, index));
    return fski_recorder_run_if_idle(device);
}

/* ---- Results ---- */

static fsk_result fetch(fsk_device *device, fsk_query_pool pool, uint32_t first, uint32_t count, bool wait,
                        uint64_t *results) {
    const query_pool *found = fski_find(device, FSKI_KIND_QUERY_POOL, pool.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    if (first > found->count || count > found->count - first)
        return FSKI_INVALID(device, "%u queries from %u run past its %u", count, first, found->count);
    if (count == 0) return FSK_OK;
    if (!results) return fski_fail_null(device, "results");
    for (uint32_t i = first; i < first + count; i++)
        if (!found->last_pass[i])
            return FSKI_FAIL(device, FSK_ERROR_INVALID_STATE, "query %u has not been used, so it has no result", i);
    if (wait && !fski_features(device)->query_wait) return fski_fail_feature(device, "query_wait");
    return FSKI_CALL(device, fetch_queries, found->object.native, first, count, wait, results);
}

fsk_result fsk_query_poll(fsk_device *device, fsk_query_pool pool, uint32_t first, uint32_t count, uint64_t *results) {
    FSKI_ENTER(device, FSKI_IDLE);
    return fetch(device, pool, first, count, false, results);
}

fsk_result fsk_query_wait(fsk_device *device, fsk_query_pool pool, uint32_t first, uint32_t count, uint64_t *results) {
    FSKI_ENTER(device, FSKI_IDLE);
    return fetch(device, pool, first, count, true, results);
}
