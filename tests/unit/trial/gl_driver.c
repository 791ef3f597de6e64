#include "gl_driver.h"

#include <frisket/native.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names. */
fsk_proc __real_fski_library_find_proc(void *library, const char *name);
fsk_proc __wrap_fski_library_find_proc(void *library, const char *name);
/* NOLINTEND(bugprone-reserved-identifier) */

enum { MAX_BUFFERS = 256 };

gl_driver_state gl_driver;

/* The one context. */
static struct {
    EGLDisplay display;
    bool has_been_current, asked_to_be_told, dead, told, out_of_memory;
    size_t buffer_sizes[MAX_BUFFERS];
} context;

#define REAL(type, name) ((type)eglGetProcAddress(#name))

static bool strikes(gl_fault fault) {
    return gl_driver.fault == fault && gl_driver.countdown > 0 && --gl_driver.countdown == 0;
}

/* With no context current, every GL function does nothing and returns 0, as those of a lost context do. */
static void maybe_reset(void) {
    if (!strikes(RESET)) return;
    context.dead = true;
    eglMakeCurrent(context.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

static bool has_memory(void) {
    if (!strikes(OUT_OF_MEMORY)) return true;
    context.out_of_memory = true;
    return false;
}

/* ---- GL ---- */

static GLenum hook_glGetError(void) {
    if (context.dead) return context.asked_to_be_told ? GL_CONTEXT_LOST : GL_NO_ERROR;
    if (!context.out_of_memory) return REAL(PFNGLGETERRORPROC, glGetError)();
    context.out_of_memory = false;
    return GL_OUT_OF_MEMORY;
}

static GLenum hook_glGetGraphicsResetStatus(void) {
    if (!context.dead || !context.asked_to_be_told || context.told) return GL_NO_ERROR;
    context.told = true;
    return GL_GUILTY_CONTEXT_RESET;
}

static void set_buffer_size(GLuint name, size_t size) {
    size_t *kept = &context.buffer_sizes[name % MAX_BUFFERS];
    gl_driver.buffer_bytes += size - *kept;
    *kept = size;
}

static void hook_glGenBuffers(GLsizei count, GLuint *names) {
    gl_driver.creations++;
    REAL(PFNGLGENBUFFERSPROC, glGenBuffers)(count, names);
}

static void hook_glBufferData(GLenum target, GLsizeiptr size, const void *bytes, GLenum usage) {
    if (!has_memory()) return;
    GLint name = 0;
    REAL(PFNGLGETINTEGERVPROC, glGetIntegerv)(target == GL_UNIFORM_BUFFER ? GL_UNIFORM_BUFFER_BINDING : target, &name);
    set_buffer_size((GLuint)name, (size_t)size);
    REAL(PFNGLBUFFERDATAPROC, glBufferData)(target, size, bytes, usage);
}

static void hook_glDeleteBuffers(GLsizei count, const GLuint *names) {
    for (GLsizei i = 0; i < count; i++) set_buffer_size(names[i], 0);
    REAL(PFNGLDELETEBUFFERSPROC, glDeleteBuffers)(count, names);
}

static void hook_glBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, const void *bytes) {
    if (has_memory()) REAL(PFNGLBUFFERSUBDATAPROC, glBufferSubData)(target, offset, size, bytes);
}

static void *hook_glMapBufferRange(GLenum target, GLintptr offset, GLsizeiptr size, GLbitfield access) {
    maybe_reset();
    return has_memory() ? REAL(PFNGLMAPBUFFERRANGEPROC, glMapBufferRange)(target, offset, size, access) : NULL;
}

static void hook_glTexStorage2D(GLenum target, GLsizei levels, GLenum format, GLsizei width, GLsizei height) {
    gl_driver.creations++;
    if (has_memory()) REAL(PFNGLTEXSTORAGE2DPROC, glTexStorage2D)(target, levels, format, width, height);
}

static void hook_glClearTexImage(GLuint texture, GLint level, GLenum layout, GLenum type, const void *texel) {
    gl_driver.texture_clears++;
    if (has_memory()) REAL(PFNGLCLEARTEXIMAGEPROC, glClearTexImage)(texture, level, layout, type, texel);
}

static void hook_glGenerateMipmap(GLenum target) {
    if (has_memory()) REAL(PFNGLGENERATEMIPMAPPROC, glGenerateMipmap)(target);
}

static void hook_glGenSamplers(GLsizei count, GLuint *names) {
    if (has_memory()) REAL(PFNGLGENSAMPLERSPROC, glGenSamplers)(count, names);
}

static void hook_glLinkProgram(GLuint program) {
    maybe_reset();
    if (has_memory()) REAL(PFNGLLINKPROGRAMPROC, glLinkProgram)(program);
}

static GLenum hook_glCheckFramebufferStatus(GLenum target) {
    maybe_reset();
    return has_memory() ? REAL(PFNGLCHECKFRAMEBUFFERSTATUSPROC, glCheckFramebufferStatus)(target) : 0;
}

static void hook_glDrawArrays(GLenum topology, GLint first, GLsizei count) {
    maybe_reset();
    if (has_memory()) REAL(PFNGLDRAWARRAYSPROC, glDrawArrays)(topology, first, count);
}

static void hook_glGetQueryObjectuiv(GLuint query, GLenum name, GLuint *value) {
    maybe_reset();
    REAL(PFNGLGETQUERYOBJECTUIVPROC, glGetQueryObjectuiv)(query, name, value);
}

static void hook_glFinish(void) {
    maybe_reset();
    REAL(PFNGLFINISHPROC, glFinish)();
}

/* ---- EGL ---- */

static EGLContext hook_eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext share, const EGLint *list) {
    bool asks = false;
    for (const EGLint *pair = list; *pair != EGL_NONE; pair += 2) asks |= pair[1] == EGL_LOSE_CONTEXT_ON_RESET;
    EGLContext made = asks && gl_driver.refuses_notification ? NULL : eglCreateContext(display, config, share, list);
    memset(&context, 0, sizeof context);
    context.display = display;
    context.asked_to_be_told = asks;
    gl_driver.contexts += made != NULL;
    gl_driver.buffer_bytes = 0;
    return made;
}

static EGLBoolean hook_eglDestroyContext(EGLDisplay display, EGLContext destroyed) {
    gl_driver.contexts--;
    return eglDestroyContext(display, destroyed);
}

static EGLBoolean hook_eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext wanted) {
    gl_driver.switches++;
    /* A context that is dead from the start is only a driver that is not there. */
    if (wanted && context.has_been_current) context.dead |= strikes(RESET) || strikes(POWER_LOSS);
    context.has_been_current = true;
    if (wanted && context.dead) return gl_driver.fault == RESET;
    return eglMakeCurrent(display, draw, read, wanted);
}

static EGLint hook_eglGetError(void) { return context.dead ? EGL_CONTEXT_LOST : eglGetError(); }

static fsk_proc hook_eglGetProcAddress(const char *name);

static fsk_proc hook(const char *name, fsk_proc real) {
#define HOOK(function)                                                                                                 \
    { #function, (fsk_proc)hook_##function }
    static const struct {
        const char *name;
        fsk_proc hook;
    } hooks[] = {HOOK(glGetError),
                 HOOK(glGetGraphicsResetStatus),
                 HOOK(glGenBuffers),
                 HOOK(glBufferData),
                 HOOK(glDeleteBuffers),
                 HOOK(glBufferSubData),
                 HOOK(glMapBufferRange),
                 HOOK(glTexStorage2D),
                 HOOK(glClearTexImage),
                 HOOK(glGenerateMipmap),
                 HOOK(glGenSamplers),
                 HOOK(glLinkProgram),
                 HOOK(glCheckFramebufferStatus),
                 HOOK(glDrawArrays),
                 HOOK(glGetQueryObjectuiv),
                 HOOK(glFinish),
                 HOOK(eglCreateContext),
                 HOOK(eglDestroyContext),
                 HOOK(eglMakeCurrent),
                 HOOK(eglGetError),
                 HOOK(eglGetProcAddress)};
    for (size_t i = 0; i < sizeof hooks / sizeof *hooks; i++)
        if (strcmp(name, hooks[i].name) == 0) return hooks[i].hook;
    return real;
}

static fsk_proc hook_eglGetProcAddress(const char *name) { return hook(name, eglGetProcAddress(name)); }

/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
fsk_proc __wrap_fski_library_find_proc(void *library, const char *name) {
    return hook(name, __real_fski_library_find_proc(library, name));
}
