/*
 * Buffers. They are worked on through the two copy targets, which belong to no vertex array.
 *
 * WebGL keeps indices apart: a buffer of them can be used as nothing else, and nothing else can be copied into it.
 * So there an index buffer is an ordinary one with a twin, and whatever is written to it is written to both.
 */
#include "internal.h"

fsk_result fski_gl_allocate_buffer(gl_device *device, GLuint name, size_t size, GLenum usage) {
    fski_gl_forget_errors(device);
    device->gl.BindBuffer(GL_COPY_WRITE_BUFFER, name);
    device->gl.BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL, usage);
    return fski_gl_check_errors(device, "a buffer");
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

/* The first binding decides what WebGL lets a buffer hold. */
static fsk_result create_twin(gl_device *device, gl_buffer *buffer, size_t size) {
    const GladGLContext *gl = &device->gl;
    GLint displaced = gl_get_integer(gl, GL_ELEMENT_ARRAY_BUFFER_BINDING);
    gl->GenBuffers(1, &buffer->indices);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer->indices);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, (GLuint)displaced);
    return fski_gl_allocate_buffer(device, buffer->indices, size, GL_DYNAMIC_DRAW);
}

fsk_result fski_gl_create_buffer(gl_device *device, const fsk_buffer_desc *desc, void **created) {
    gl_buffer *buffer = fsk_host_allocate(device->host, 1, sizeof *buffer);
    if (!buffer) return fski_gl_out_of_host_memory(device->host);
    device->gl.GenBuffers(1, &buffer->name);
    buffer->indices = buffer->name;
    size_t padding = desc->usage & FSK_BUFFER_UNIFORM ? UNIFORM_PADDING : 0;
    fsk_result result = fski_gl_allocate_buffer(device, buffer->name, desc->size + padding, GL_DYNAMIC_DRAW);
    if (result == FSK_OK && !device->caps.webgl) result = fill_with_zeros(device, buffer, desc->size);
    else if (result == FSK_OK && desc->usage & FSK_BUFFER_INDEX) result = create_twin(device, buffer, desc->size);
    if (result != FSK_OK) {
        fski_gl_release_buffer(device, buffer);
        fsk_host_free(device->host, buffer);
        return result;
    }
    fski_gl_label(device, GL_BUFFER, buffer->name, desc->label);
    *created = buffer;
    return FSK_OK;
}

void fski_gl_release_buffer(gl_device *device, gl_buffer *buffer) {
    device->gl.DeleteBuffers(1, &buffer->name);
    if (buffer->indices != buffer->name) device->gl.DeleteBuffers(1, &buffer->indices);
}

static void write_bytes(const GladGLContext *gl, GLuint name, size_t offset, fsk_data data) {
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, name);
    gl->BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)data.size, data.bytes);
}

fsk_result fski_gl_update_buffer(gl_device *device, const gl_buffer *buffer, size_t offset, fsk_data data) {
    write_bytes(&device->gl, buffer->name, offset, data);
    if (buffer->indices != buffer->name) write_bytes(&device->gl, buffer->indices, offset, data);
    return FSK_OK;
}

fsk_result fski_gl_refresh_indices(gl_device *device, const gl_buffer *buffer, size_t offset, size_t size,
                                   fsk_result result) {
    if (result != FSK_OK || buffer->indices == buffer->name) return result;
    gl_mapping changed = {GL_COPY_READ_BUFFER, offset, size};
    result = fski_gl_map(device, buffer->name, &changed);
    if (result == FSK_OK) write_bytes(&device->gl, buffer->indices, offset, (fsk_data){changed.bytes, size});
    return fski_gl_unmap(device, &changed, result);
}

fsk_result fski_gl_copy_buffer(gl_device *device, GLuint from, size_t from_offset, GLuint to, size_t to_offset,
                               size_t size) {
    device->gl.BindBuffer(GL_COPY_READ_BUFFER, from);
    device->gl.BindBuffer(GL_COPY_WRITE_BUFFER, to);
    device->gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from_offset, (GLintptr)to_offset,
                                 (GLsizeiptr)size);
    return FSK_OK;
}

/* ---- Mapping ---- */

static fsk_result fail_mapping(const gl_device *device) {
    fsk_result result = fski_gl_check_errors(device, "mapping a buffer");
    return result != FSK_OK ? result : fsk_host_fail(device->host, FSK_ERROR_DRIVER, "the driver lost a mapped buffer");
}

fsk_result fski_gl_map(gl_device *device, GLuint buffer, gl_mapping *mapping) {
    const GladGLContext *gl = &device->gl;
    bool writing = mapping->target == GL_COPY_WRITE_BUFFER;
    GLintptr offset = (GLintptr)mapping->offset;
    GLsizeiptr size = (GLsizeiptr)mapping->size;
    gl->BindBuffer(mapping->target, buffer);
    if (!device->caps.webgl) {
        mapping->bytes =
            gl->MapBufferRange(mapping->target, offset, size, writing ? GL_MAP_WRITE_BIT : GL_MAP_READ_BIT);
        return mapping->bytes ? FSK_OK : fail_mapping(device);
    }
    gl_scratch *copy = &device->host_copies[writing];
    FSKI_TRY(fski_gl_reserve_host_copy(device, copy, mapping->size));
    gl->GetBufferSubData(mapping->target, offset, size, mapping->bytes = copy->bytes);
    return fski_gl_check_errors(device, "reading a buffer");
}

fsk_result fski_gl_unmap(gl_device *device, const gl_mapping *mapping, fsk_result result) {
    const GladGLContext *gl = &device->gl;
    if (!mapping->bytes) return result;
    if (!device->caps.webgl)
        return gl->UnmapBuffer(mapping->target) || result != FSK_OK ? result : fail_mapping(device);
    if (mapping->target == GL_COPY_WRITE_BUFFER && result == FSK_OK)
        gl->BufferSubData(mapping->target, (GLintptr)mapping->offset, (GLsizeiptr)mapping->size, mapping->bytes);
    return result;
}
