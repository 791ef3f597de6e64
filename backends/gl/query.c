#include "internal.h"

fsk_result fski_gl_create_query_pool(gl_device *device, const fsk_query_pool_desc *desc, void **created) {
    gl_query_pool *pool = fsk_host_allocate(device->host, 1, sizeof *pool + desc->count * sizeof *pool->names);
    if (!pool) return fski_gl_out_of_host_memory(device->host);
    pool->kind = desc->kind;
    pool->count = (GLsizei)desc->count;
    /* These are only names until their first use, so they cannot be labelled. */
    device->gl.GenQueries(pool->count, pool->names);
    *created = pool;
    return FSK_OK;
}

fsk_result fski_gl_fetch_queries(gl_device *device, const gl_query_pool *pool, uint32_t first, uint32_t count,
                                 bool wait, uint64_t *results) {
    const GladGLContext *gl = &device->gl;
    const GLuint *names = pool->names + first;
    for (uint32_t i = 0; i < count && !wait; i++) {
        GLuint available = GL_FALSE;
        gl->GetQueryObjectuiv(names[i], GL_QUERY_RESULT_AVAILABLE, &available);
        if (available) continue;
        gl->Flush();
        return FSK_NOT_READY;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (pool->kind == FSK_QUERY_TIMESTAMP) {
            gl->GetQueryObjectui64v(names[i], GL_QUERY_RESULT, &results[i]);
            continue;
        }
        GLuint passed = GL_FALSE;
        gl->GetQueryObjectuiv(names[i], GL_QUERY_RESULT, &passed);
        results[i] = passed != GL_FALSE;
    }
    return FSK_OK;
}
