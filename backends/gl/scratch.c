/* The buffers that the backend keeps for itself. */
#include "internal.h"

enum { ALWAYS_KEPT_BYTES = 256 << 10, IDLE_SUBMITS = 256, BUFFER_COUNT = 3 };

static gl_scratch *buffer_at(gl_device *device, size_t index) {
    return (gl_scratch *[BUFFER_COUNT]){&device->uniforms, &device->staging, &device->relay}[index];
}

void fski_gl_open_scratch(gl_device *device) {
    for (size_t i = 0; i < BUFFER_COUNT; i++) device->gl.GenBuffers(1, &buffer_at(device, i)->name);
}

void fski_gl_close_scratch(gl_device *device) {
    for (size_t i = 0; i < BUFFER_COUNT; i++) device->gl.DeleteBuffers(1, &buffer_at(device, i)->name);
}

/* Notes the use, and says whether it fits. */
static bool holds(const gl_device *device, gl_scratch *scratch, size_t size) {
    if (size > scratch->capacity / 4) scratch->needed_at = device->submits;
    return size <= scratch->capacity;
}

fsk_result fski_gl_reserve_scratch(gl_device *device, gl_scratch *scratch, size_t size) {
    if (holds(device, scratch, size)) return FSK_OK;
    fsk_result result = fski_gl_allocate_buffer(device, scratch->name, size, GL_STREAM_COPY);
    scratch->capacity = result == FSK_OK ? size : 0;
    return result;
}

fsk_result fski_gl_reserve_host_copy(gl_device *device, gl_scratch *copy, size_t size) {
    if (holds(device, copy, size) || fsk_host_reserve(device->host, &copy->bytes, &copy->capacity, size, 1))
        return FSK_OK;
    return fski_gl_out_of_host_memory(device->host);
}

/* Respecifying the whole buffer lets the driver hand out new memory while the GPU still reads the old. */
fsk_result fski_gl_upload_pass_data(gl_device *device, fsk_data data) {
    if (data.size == 0) return FSK_OK;
    device->gl.BindBuffer(GL_UNIFORM_BUFFER, device->uniforms.name);
    device->gl.BufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)data.size, data.bytes, GL_STREAM_DRAW);
    if (holds(device, &device->uniforms, data.size)) return FSK_OK;
    FSKI_TRY(fski_gl_check_memory(device));
    device->uniforms.capacity = data.size;
    return FSK_OK;
}

static void trim(gl_device *device, gl_scratch *scratch) {
    if (scratch->capacity <= ALWAYS_KEPT_BYTES || device->submits - scratch->needed_at <= IDLE_SUBMITS) return;
    fsk_host_free(device->host, scratch->bytes);
    *scratch = (gl_scratch){.name = scratch->name};
    if (!scratch->name) return;
    device->gl.DeleteBuffers(1, &scratch->name);
    device->gl.GenBuffers(1, &scratch->name);
}

void fski_gl_trim_scratch(gl_device *device) {
    device->submits++;
    for (size_t i = 0; i < BUFFER_COUNT; i++) trim(device, buffer_at(device, i));
    for (size_t i = 0; i < FSKI_COUNT(device->host_copies); i++) trim(device, &device->host_copies[i]);
}
