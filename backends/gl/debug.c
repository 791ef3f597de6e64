/* Errors, the driver's debug output, and names for tools like RenderDoc. */
#include "internal.h"

#include <string.h>

/* The least that KHR_debug allows a driver to accept as a label. */
enum { MAX_LABEL_BYTES = 255 };

/* GL keeps a flag for each kind of error, and a lost context may raise its own for ever. */
enum { MAX_ERROR_FLAGS = 8 };

enum { CONTEXT_LOST_WEBGL = 0x9242 };

static void GLAD_API_PTR on_driver_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                           const GLchar *text, const void *user) {
    (void)source, (void)id, (void)length;
    if (severity == GL_DEBUG_SEVERITY_NOTIFICATION || type == GL_DEBUG_TYPE_PERFORMANCE) return;
    /* NVIDIA files routine remarks here, such as having allocated a renderbuffer. */
    if (severity == GL_DEBUG_SEVERITY_LOW && type == GL_DEBUG_TYPE_OTHER) return;
    fsk_host_note(((const gl_device *)user)->host, FSK_SEVERITY_WARNING, "GL: %s", text);
}

void fski_gl_listen(gl_device *device) {
    const GladGLContext *gl = &device->gl;
    if (!device->debug || !device->caps.debug) return;
    gl->DebugMessageCallback(on_driver_message, device);
    gl->Enable(GL_DEBUG_OUTPUT);
    gl->Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    /* A caller's filter cannot be read, so it could not be put back. */
    if (!device->caller_state) gl->DebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
}

static GLsizei label_length(const char *label) {
    size_t length = strlen(label);
    return length < MAX_LABEL_BYTES ? (GLsizei)length : MAX_LABEL_BYTES;
}

void fski_gl_label(const gl_device *device, GLenum kind, GLuint name, const char *label) {
    if (device->caps.debug && *label) device->gl.ObjectLabel(kind, name, label_length(label), label);
}

void fski_gl_push_group(gl_device *device, const char *name) {
    device->open_groups++;
    if (device->caps.debug) device->gl.PushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, label_length(name), name);
}

void fski_gl_pop_group(gl_device *device) {
    device->open_groups--;
    if (device->caps.debug) device->gl.PopDebugGroup();
}

bool fski_gl_ran_out(const gl_device *device) {
    bool ran_out = false;
    GLenum error;
    for (int i = 0; i < MAX_ERROR_FLAGS && (error = device->gl.GetError()) != GL_NO_ERROR; i++)
        ran_out |= error == GL_OUT_OF_MEMORY;
    return ran_out;
}

void fski_gl_forget_errors(const gl_device *device) { (void)fski_gl_ran_out(device); }

fsk_result fski_gl_check_memory(const gl_device *device) {
    return fski_gl_ran_out(device) ? fsk_host_fail(device->host, FSK_ERROR_OUT_OF_MEMORY, "the GPU is out of memory")
                                   : FSK_OK;
}

/* WebGL has no debug output but the console's. This is slow, since each question is a trip to another process. */
void fski_gl_warn_of_errors(const gl_device *device) {
    GLenum error = device->gl.GetError();
    if (error == GL_NO_ERROR || device->gl.GetGraphicsResetStatus() != GL_NO_ERROR) return;
    fski_gl_forget_errors(device);
    fsk_host_note(device->host, FSK_SEVERITY_WARNING, "WebGL: error 0x%04X, which the browser's console explains",
                  error);
}

fsk_result fski_gl_check_errors(const gl_device *device, const char *subject) {
    GLenum error = device->gl.GetError();
    if (error == GL_NO_ERROR) return FSK_OK;
    /* The flags come in no order. */
    if (fski_gl_ran_out(device) || error == GL_OUT_OF_MEMORY)
        return fsk_host_fail(device->host, FSK_ERROR_OUT_OF_MEMORY, "the GPU has no memory for %s", subject);
    if (error == GL_CONTEXT_LOST || error == CONTEXT_LOST_WEBGL)
        return fsk_host_fail(device->host, FSK_ERROR_DEVICE_LOST, "the GL context was lost");
    return fsk_host_fail(device->host, FSK_ERROR_DRIVER, "the driver refused %s with GL error 0x%04X", subject, error);
}

fsk_result fski_gl_out_of_host_memory(const fsk_host *host) {
    return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "out of host memory");
}
