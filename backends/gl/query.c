/* A pool's GL queries are made on first use. */
#include "internal.h"

typedef struct query {
    GLuint name;
    bool unread; /* It has been used, and may still be running. */
} query;

struct gl_query_pool {
    fsk_query_kind kind;
    uint32_t count;
    query queries[];
};

fsk_result fski_gl_create_query_pool(void *self, const fsk_query_pool_desc *desc, void **created) {
    const gl_device *device = self;
    gl_query_pool *pool = fsk_host_allocate(device->host, 1, sizeof *pool + desc->count * sizeof(query));
    if (!pool) return fski_gl_out_of_host_memory(device->host);
    pool->kind = desc->kind;
    pool->count = desc->count;
    *created = pool;
    return FSK_OK;
}

void fski_gl_release_query_pool(gl_device *device, gl_query_pool *pool) {
    for (uint32_t i = 0; i < pool->count; i++)
        if (pool->queries[i].name) device->gl.DeleteQueries(1, &pool->queries[i].name);
}

GLuint fski_gl_use_query(gl_device *device, gl_query_pool *pool, uint32_t index) {
    query *used = &pool->queries[index];
    /* Restarting one that is still running stalls some drivers, and llvmpipe adds the old samples to the new. */
    if (used->unread) device->gl.DeleteQueries(1, &used->name);
    if (used->unread || !used->name) device->gl.GenQueries(1, &used->name);
    used->unread = true;
    return used->name;
}

static uint64_t read_result(const GladGLContext *gl, fsk_query_kind kind, GLuint name) {
    GLuint64 time = 0;
    GLuint passed = GL_FALSE;
    if (kind == FSK_QUERY_TIMESTAMP) gl->GetQueryObjectui64v(name, GL_QUERY_RESULT, &time);
    else gl->GetQueryObjectuiv(name, GL_QUERY_RESULT, &passed);
    return kind == FSK_QUERY_TIMESTAMP ? time : passed != GL_FALSE;
}

fsk_result fski_gl_fetch_queries(gl_device *device, gl_query_pool *pool, uint32_t first, uint32_t count, bool wait,
                                 uint64_t *results) {
    const GladGLContext *gl = &device->gl;
    query *queries = pool->queries + first;
    for (uint32_t i = 0; i < count && !wait; i++) {
        GLuint available = GL_FALSE;
        gl->GetQueryObjectuiv(queries[i].name, GL_QUERY_RESULT_AVAILABLE, &available);
        if (available) continue;
        gl->Flush();
        return FSK_NOT_READY;
    }
    for (uint32_t i = 0; i < count; i++) {
        results[i] = read_result(gl, pool->kind, queries[i].name);
        queries[i].unread = false;
    }
    return FSK_OK;
}
