/* A readback is a buffer of its own, and a fence that says when the copy into it is done. */
#include "internal.h"

#include <string.h>

struct gl_readback {
    GLuint buffer;
    GLsync fence;
    size_t size;                 /* Of the buffer, whose texels may be wider than the result's. */
    const fsk_format_info *info; /* NULL if it is of a buffer. */
    size_t texel_count;
    uint64_t finishes; /* The device's, when the copy was started. */
    bool fetched;
};

static fsk_result start_copy(gl_device *device, gl_readback *readback, const fsk_backend_readback *desc) {
    const gl_texture *texture = desc->texture;
    size_t texel_bytes = 0;
    readback->size = desc->size;
    if (texture) {
        readback->info = gl_read_info(texture);
        texel_bytes = fski_gl_read_texel_bytes(device, readback->info);
        readback->texel_count = desc->size / texture->info->block_bytes;
        readback->size = readback->texel_count * texel_bytes;
    }
    fsk_result result = fski_gl_allocate_buffer(device, readback->buffer, readback->size, GL_STREAM_READ);
    if (result != FSK_OK) return result;
    fski_gl_label(device, GL_BUFFER, readback->buffer, desc->label);
    if (!texture)
        return fski_gl_copy_buffer(device, ((const gl_buffer *)desc->buffer)->name, desc->offset, readback->buffer, 0,
                                   desc->size);
    gl_rows rows = {readback->buffer, 0, (size_t)desc->region.width * texel_bytes};
    return fski_gl_read_texels(device, texture, &desc->region, rows);
}

fsk_result fski_gl_create_readback(gl_device *device, const fsk_backend_readback *desc, void **created) {
    gl_readback *readback = fsk_host_allocate(device->host, 1, sizeof *readback);
    if (!readback) return fski_gl_out_of_host_memory(device->host);
    readback->finishes = device->finishes;
    device->gl.GenBuffers(1, &readback->buffer);
    fsk_result result = start_copy(device, readback, desc);
    if (result == FSK_OK) {
        readback->fence = device->gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        result = fski_gl_check_errors(device, "a readback");
    }
    if (result != FSK_OK) {
        fski_gl_release_readback(device, readback);
        fsk_host_free(device->host, readback);
        return result;
    }
    *created = readback;
    return FSK_OK;
}

void fski_gl_release_readback(gl_device *device, gl_readback *readback) {
    device->gl.DeleteSync(readback->fence);
    device->gl.DeleteBuffers(1, &readback->buffer);
}

/* A WebGL fence does not signal until the program has returned to the browser, whatever it has waited for. */
static bool has_arrived(const gl_device *device, const gl_readback *readback) {
    return readback->fetched || readback->finishes != device->finishes ||
           device->gl.ClientWaitSync(readback->fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED;
}

fsk_result fski_gl_fetch_readback(gl_device *device, gl_readback *readback, bool wait, void *bytes) {
    if (!wait && !has_arrived(device, readback)) return FSK_NOT_READY;
    gl_mapping copy = {GL_COPY_READ_BUFFER, 0, readback->size};
    fsk_result result = fski_gl_map(device, readback->buffer, &copy);
    if (result != FSK_OK) return fski_gl_unmap(device, &copy, result);
    if (readback->info) fski_gl_narrow_texels(device, readback->info, copy.bytes, bytes, readback->texel_count);
    else memcpy(bytes, copy.bytes, readback->size);
    readback->fetched = true;
    return fski_gl_unmap(device, &copy, FSK_OK);
}
