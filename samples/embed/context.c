/* Plain GLFW and EGL, with no Frisket device in sight. SDL or Qt would do as well. */
#include "context.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <glad/egl.h>

static void open_window(context *self, const sample *app) {
    glfwWindowHint(GLFW_CLIENT_API, self->es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, self->es ? 0 : 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, self->es ? GLFW_OPENGL_ANY_PROFILE : GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    self->window = glfwCreateWindow(app->width, app->height, app->desc->name, NULL, NULL);
    if (!self->window) sample_fail(app, "the display has no %s", self->es ? "OpenGL ES 3.0" : "OpenGL 3.3");
    glfwMakeContextCurrent(self->window);
    glfwSwapInterval(1);
    glfwSetInputMode(self->window, GLFW_STICKY_KEYS, GLFW_TRUE);
}

static bool open_pbuffer(context *self, const sample *app, EGLDeviceEXT device) {
    const EGLint needs[] = {EGL_SURFACE_TYPE,
                            EGL_PBUFFER_BIT,
                            EGL_RENDERABLE_TYPE,
                            self->es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                            EGL_RED_SIZE,
                            8,
                            EGL_ALPHA_SIZE,
                            8,
                            EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, app->width, EGL_HEIGHT, app->height, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, self->es ? 0 : 3, EGL_NONE};
    EGLConfig config;
    EGLint count = 0;
    self->display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!eglInitialize(self->display, NULL, NULL) || !gladLoaderLoadEGL(self->display)) return false;
    if (!eglChooseConfig(self->display, needs, &config, 1, &count) || count == 0) return false;
    eglBindAPI(self->es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    self->surface = eglCreatePbufferSurface(self->display, config, size);
    self->egl_context = eglCreateContext(self->display, config, EGL_NO_CONTEXT, version);
    return self->surface && self->egl_context &&
           eglMakeCurrent(self->display, self->surface, self->surface, self->egl_context);
}

static void open_headless(context *self, const sample *app) {
    EGLDeviceEXT devices[8];
    EGLint count = 0;
    if (gladLoaderLoadEGL(EGL_NO_DISPLAY) && GLAD_EGL_EXT_device_base)
        eglQueryDevicesEXT(SAMPLE_COUNT(devices), devices, &count);
    for (EGLint i = 0; i < count; i++)
        if (open_pbuffer(self, app, devices[i])) return;
    sample_fail(app, "EGL has no driver that can make a %dx%d picture without a window", app->width, app->height);
}

fsk_proc context_get_proc(void *self, const char *name) {
    return ((context *)self)->window ? glfwGetProcAddress(name) : eglGetProcAddress(name);
}

void context_open(context *self, sample *app) {
    if (app->out || !glfwInit()) sample_go_headless(app);
    if (app->headless) open_headless(self, app);
    else open_window(self, app);
    if (!(self->es ? gladLoadGLES2UserPtr : gladLoadGLUserPtr)(context_get_proc, self))
        sample_fail(app, "the GL entry points did not load");
}

void context_close(context *self) {
    if (self->window) {
        glfwTerminate();
        return;
    }
    eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(self->display, self->egl_context);
    eglDestroySurface(self->display, self->surface);
}

static int64_t frame_count(const sample *app) {
    if (app->frames) return app->frames;
    return app->headless ? 1 : INT64_MAX;
}

bool context_begin_frame(context *self, const sample *app, sample_frame *frame) {
    if (frame->index == frame_count(app)) return false;
    if (!self->window) {
        *frame = (sample_frame){.width = app->width, .height = app->height, .index = frame->index};
        frame->time = (double)frame->index / 60;
        return true;
    }
    if (frame->index == 0) glfwSetTime(0);
    for (glfwPollEvents();; glfwWaitEvents()) {
        if (glfwWindowShouldClose(self->window) || glfwGetKey(self->window, GLFW_KEY_ESCAPE)) return false;
        glfwGetFramebufferSize(self->window, &frame->width, &frame->height);
        frame->time = glfwGetTime();
        if (frame->width > 0 && frame->height > 0) return true;
    }
}

void context_end_frame(context *self, const sample *app, const sample_frame *frame) {
    if (self->window) glfwSwapBuffers(self->window);
    if (self->window || frame->index + 1 < frame_count(app)) return;

    size_t stride = (size_t)frame->width * 4;
    fsk_bitmap picture = {frame->width, frame->height, sample_allocate(app, (size_t)frame->height, stride)};
    for (int32_t y = 0; y < frame->height; y++) /* GL counts rows from the bottom. */
        glReadPixels(0, frame->height - 1 - y, frame->width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     picture.pixels + (size_t)y * stride);
    sample_save(app, &picture);
    fsk_host_free(&app->host, picture.pixels);
}
