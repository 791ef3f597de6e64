/* Buffers. They are worked on through the two copy targets, which belong to no vertex array. */
#include "internal.h"

fsk_result fski_gl_allocate_buffer(gl_device *device, GLuint name, size_t size, GLenum usage) {
    fski_gl_forget_errors(device);
    device->gl.BindBuffer(GL_COPY_WRITE_BUFFER, name);
    device->gl.BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL, usage);
    return fski_gl_check_errors(device, "a buffer");
}

fsk_result fski_gl_reserve_scratch(gl_device *device, gl_scratch *scratch, size_t size) {
    if (size <= scratch->capacity) return FSK_OK;
    fsk_result result = fski_gl_allocate_buffer(device, scratch->name, size, GL_STREAM_COPY);
    scratch->capacity = result == FSK_OK ? size : 0;
    return result;
}

static fsk_result fill_with_zeros(gl_device *device, const gl_buffer *buffer, size_t size) {
    size_t step = size < MAX_ZERO_BYTES ? size : MAX_ZERO_BYTES;
    void *zeros = fsk_host_allocate(device->host, 1, step);
    if (!zeros) return fski_gl_out_of_host_memory(device->host);
    for (size_t done = 0; done < size; done += step)
        fski_gl_update_buffer(device, buffer, done, (fsk_data){zeros, size - done < step ? size - done : step});
    fsk_host_free(device->host, zeros);
    /* Drivers put off allocating until the first write. */
    return fski_gl_check_errors(device, "a buffer");
}

fsk_result fski_gl_create_buffer(gl_device *device, const fsk_buffer_desc *desc, void **created) {
    gl_buffer *buffer = fsk_host_allocate(device->host, 1, sizeof *buffer);
    if (!buffer) return fski_gl_out_of_host_memory(device->host);
    device->gl.GenBuffers(1, &buffer->name);
    size_t padding = desc->usage & FSK_BUFFER_UNIFORM ? UNIFORM_PADDING : 0;
    fsk_result result = fski_gl_allocate_buffer(device, buffer->name, desc->size + padding, GL_DYNAMIC_DRAW);
    if (result == FSK_OK) result = fill_with_zeros(device, buffer, desc->size);
    if (result != FSK_OK) {
        device->gl.DeleteBuffers(1, &buffer->name);
        fsk_host_free(device->host, buffer);
        return result;
    }
    fski_gl_label(device, GL_BUFFER, buffer->name, desc->label);
    *created = buffer;
    return FSK_OK;
}

fsk_result fski_gl_update_buffer(gl_device *device, const gl_buffer *buffer, size_t offset, fsk_data data) {
    device->gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    device->gl.BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)data.size, data.bytes);
    return FSK_OK;
}

fsk_result fski_gl_copy_buffer(gl_device *device, GLuint from, size_t from_offset, GLuint to, size_t to_offset,
                               size_t size) {
    device->gl.BindBuffer(GL_COPY_READ_BUFFER, from);
    device->gl.BindBuffer(GL_COPY_WRITE_BUFFER, to);
    device->gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from_offset, (GLintptr)to_offset,
                                 (GLsizeiptr)size);
    return FSK_OK;
}
