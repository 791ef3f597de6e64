#include "gpu/pool.h"

#include "gpu/gauge.h"

/* Targets that the last frame did not use are kept up to this size, for layers that come and go. */
enum { MAX_SPARE_BYTES = 24 << 20, SMALLEST_SIDE = 32 };

/* Sizes go up by steps of at most a quarter, so that a layer which moves or grows mostly fits the same target. */
static int32_t rounded_up(int32_t side, int32_t limit) {
    int32_t step = SMALLEST_SIDE;
    while (8 * step < side) step *= 2;
    return fski_max(fski_min((side + step - 1) & -step, limit), side);
}

static int64_t area_of(const fski_pooled *pooled) { return (int64_t)pooled->page.width * pooled->page.height; }

size_t fski_pooled_bytes(const fski_pooled *pooled) {
    size_t samples = (size_t)pooled->sample_count;
    return 4 * (size_t)area_of(pooled) * ((samples > 1) + samples * (1 + pooled->stencil));
}

static bool is_free(const fski_pooled *pooled) {
    return !pooled->lent && (!pooled->clock || *pooled->clock != pooled->busy_at);
}

static bool suits(const fski_pooled *pooled, const fski_target_request *request) {
    int32_t width = pooled->page.width, height = pooled->page.height;
    return pooled->stencil == request->stencil && pooled->sample_count == request->sample_count &&
           (request->exact ? width == request->width && height == request->height
                           : width >= request->width && height >= request->height);
}

static fsk_result create(fski_pool *pool, const fski_target_request *request, fski_pooled **made) {
    const fsk_host *host = fsk_device_get_host(pool->device);
    fski_pooled *pooled = fsk_host_allocate(host, 1, sizeof *pooled);
    if (!pooled) return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "the canvas ran out of memory for a layer");
    fsk_render_target_desc desc = {
        .label = "canvas layer",
        .width = request->width,
        .height = request->height,
        .sample_count = request->sample_count,
        .color[0].format = FSK_FORMAT_RGBA8,
        .depth_stencil.format = request->stencil ? FSK_FORMAT_D24_S8 : FSK_FORMAT_NONE,
    };
    fsk_result result = fsk_render_target_create(pool->device, &desc, &pooled->target);
    if (result < FSK_OK) {
        fsk_host_free(host, pooled);
        return result;
    }
    fsk_render_target_describe(pool->device, pooled->target, &desc);
    pooled->page = (fski_page){.source.texture = desc.color[0].texture, .width = desc.width, .height = desc.height};
    pooled->sample_count = request->sample_count;
    pooled->stencil = request->stencil;
    pooled->next = pool->first;
    *made = pool->first = pooled;
    return FSK_OK;
}

fsk_result fski_pool_lend(fski_pool *pool, fski_target_request request, fski_pooled **pooled) {
    int32_t limit = fsk_device_get_info(pool->device)->limits.texture_size;
    request.sample_count = fski_max(request.sample_count, 1);
    fski_target_request roomy = request;
    if (!request.exact) {
        roomy.width = rounded_up(request.width, limit);
        roomy.height = rounded_up(request.height, limit);
    }
    /* All of a target is cleared for each use, so a far larger one is no bargain. */
    int64_t best_area = 2 * (int64_t)roomy.width * roomy.height + 1;
    *pooled = NULL;
    for (fski_pooled *p = pool->first; p; p = p->next) {
        if (area_of(p) >= best_area || !suits(p, &request) || !is_free(p)) continue;
        best_area = area_of(p);
        *pooled = p;
    }
    fsk_result result = *pooled ? FSK_OK : create(pool, &roomy, pooled);
    if (*pooled) (*pooled)->lent = true;
    return result;
}

void fski_pool_take_back(fski_pool *pool, fski_pooled *pooled, const uint64_t *clock) {
    if (!pooled) return;
    pooled->lent = false;
    pooled->clock = clock;
    pooled->busy_at = clock ? *clock : 0;
    pooled->last_used = pool->frame;
}

static void destroy(fski_pool *pool, fski_pooled **link) {
    fski_pooled *pooled = *link;
    *link = pooled->next;
    fski_source_unbind(&pooled->page.source, pool->device);
    fsk_bindings_destroy(pool->device, pooled->filter_bindings);
    fsk_render_target_destroy(pool->device, pooled->target);
    fsk_host_free(fsk_device_get_host(pool->device), pooled);
}

void fski_pool_end_frame(fski_pool *pool) {
    size_t spare = 0;
    for (fski_pooled **link = &pool->first; *link;) {
        fski_pooled *pooled = *link;
        uint64_t idle = pooled->lent ? 0 : pool->frame - pooled->last_used;
        size_t bytes = idle ? fski_pooled_bytes(pooled) : 0;
        pooled->clock = NULL;
        if (idle > FSKI_IDLE_FRAMES || spare + bytes > MAX_SPARE_BYTES) {
            destroy(pool, link);
        } else {
            spare += bytes;
            link = &pooled->next;
        }
    }
    pool->frame++;
}

void fski_pool_release(fski_pool *pool) {
    while (pool->first) destroy(pool, &pool->first);
}
