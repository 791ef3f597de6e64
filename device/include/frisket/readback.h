/* Getting results back from the GPU: bytes, pixels, occlusion and time. All reading is done outside a pass. */
#ifndef FRISKET_READBACK_H
#define FRISKET_READBACK_H

#include <frisket/resources.h>

FSK_BEGIN_DECLS

/** Waits for earlier work, and copies `size` bytes from `offset` into `bytes`. */
FSK_API fsk_result fsk_buffer_read(fsk_device *device, fsk_buffer buffer, size_t offset, void *bytes, size_t size);

/** Waits for earlier work, and copies a region into `pixels`, of `capacity` bytes: tight rows, top first. */
FSK_API fsk_result fsk_texture_read(fsk_device *device, fsk_texture texture, const fsk_texture_region *region,
                                    void *pixels, size_t capacity);

/** Give a buffer or a texture. */
typedef struct fsk_readback_desc {
    const char *label;
    fsk_buffer buffer;
    size_t offset, size; /**< A size of 0 reaches to the buffer's end. */
    fsk_texture texture;
    fsk_texture_region region;
} fsk_readback_desc;

/** Starts reading the source as it is at this call, without waiting. */
FSK_API fsk_result fsk_readback_create(fsk_device *device, const fsk_readback_desc *desc, fsk_readback *readback);

/** Copies the result into `bytes` if it has arrived, and returns FSK_NOT_READY if not. It never waits. */
FSK_API fsk_result fsk_readback_poll(fsk_device *device, fsk_readback readback, void *bytes, size_t capacity);

/** Waits for the result, and copies it into `bytes`. */
FSK_API fsk_result fsk_readback_wait(fsk_device *device, fsk_readback readback, void *bytes, size_t capacity);

/** Destroys a readback, finished or not. */
FSK_API fsk_result fsk_readback_destroy(fsk_device *device, fsk_readback readback);

/* ---- Queries ---- */

typedef enum fsk_query_kind {
    FSK_QUERY_OCCLUSION, /**< 1 if any sample passed the depth and stencil tests, else 0. */
    FSK_QUERY_TIMESTAMP, /**< Nanoseconds on the GPU's clock. Needs the timestamps feature. */
    FSK_QUERY_KIND_COUNT
} fsk_query_kind;

typedef struct fsk_query_pool_desc {
    const char *label;
    fsk_query_kind kind;
    uint32_t count; /**< Default: 1. At most FSK_MAX_QUERIES. */
} fsk_query_pool_desc;

/** Creates a pool of queries. Each can be used once in a pass, and again in a later one. */
FSK_API fsk_result fsk_query_pool_create(fsk_device *device, const fsk_query_pool_desc *desc, fsk_query_pool *pool);

/** Destroys a query pool. */
FSK_API fsk_result fsk_query_pool_destroy(fsk_device *device, fsk_query_pool pool);

/** Starts an occlusion query in a render pass. Until it ends, an update that would split the pass is refused. */
FSK_API fsk_result fsk_query_begin(fsk_device *device, fsk_query_pool pool, uint32_t index);

/** Ends the open occlusion query. */
FSK_API fsk_result fsk_query_end(fsk_device *device);

/** Notes the time at which all earlier work is done, inside or outside a pass. */
FSK_API fsk_result fsk_query_write_timestamp(fsk_device *device, fsk_query_pool pool, uint32_t index);

/** Gives the results of `count` used queries, or FSK_NOT_READY if any is still on its way. It never waits. */
FSK_API fsk_result fsk_query_poll(fsk_device *device, fsk_query_pool pool, uint32_t first, uint32_t count,
                                  uint64_t *results);

/** Waits for the results of `count` used queries. Needs the query_wait feature. */
FSK_API fsk_result fsk_query_wait(fsk_device *device, fsk_query_pool pool, uint32_t first, uint32_t count,
                                  uint64_t *results);

FSK_END_DECLS
#endif
