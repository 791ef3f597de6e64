/*
 * WebGL2's entry points, extensions and lost contexts, put so that the rest of the backend can take them for ES 3.0.
 *
 * What cannot be put that way is under `caps.webgl`, where it applies:
 *
 *   buffer.c      Buffers are not mapped, and indices are kept apart from all other data.
 *   readback.c    Fences and queries change only after a return to the browser.
 *   texture.c     Colour starts as 0, but depth as 1.
 *   transfer.c    Texels in host memory must be aligned.
 *   pass.c        Primitive restart is always on.
 *   swap_chain.c  Contexts share nothing.
 *   context.c     A context can be lost at any time, and errors have to be asked for.
 *
 * Its other rules are the front end's on every backend: one stencil reference and one pair of masks for both faces,
 * no sampling of an attachment, strides up to 252, and blocks bound whole.
 */
#include "internal.h"

#include <emscripten/em_js.h>
#include <emscripten/html5_webgl.h>
#include <string.h>

enum { UNMASKED_RENDERER_WEBGL = 0x9246 };

/* clang-format off */

/* A context that has been restored has none of its objects, so a loss counts until the next device starts. */
EM_JS(void, fski_webgl_watch, (void), {
    const context = GL.currentContext;
    if (!("frisketLost" in context))
        GLctx.canvas.addEventListener("webglcontextlost", () => { context.frisketLost = true; });
    context.frisketLost = false;
    context.frisketIndexed = GLctx.getExtension("OES_draw_buffers_indexed");
})

EM_JS(bool, fski_webgl_is_lost, (void), { return GL.currentContext.frisketLost || GLctx.isContextLost(); })

/* Emscripten's own takes the timeout in two halves, so it cannot be called through a pointer of GL's type. */
EM_JS(GLenum, fski_webgl_poll_sync, (GLsync sync, GLbitfield flags), {
    return GLctx.clientWaitSync(GL.syncs[sync], flags, 0);
})

/* Emscripten does not have these. */
EM_JS(void, fski_webgl_enable, (GLenum what, GLuint index), {
    GL.currentContext.frisketIndexed.enableiOES(what, index);
})
EM_JS(void, fski_webgl_disable, (GLenum what, GLuint index), {
    GL.currentContext.frisketIndexed.disableiOES(what, index);
})
EM_JS(void, fski_webgl_color_mask, (GLuint index, GLboolean r, GLboolean g, GLboolean b, GLboolean a), {
    GL.currentContext.frisketIndexed.colorMaskiOES(index, !!r, !!g, !!b, !!a);
})
EM_JS(void, fski_webgl_blend_equation, (GLuint index, GLenum rgb, GLenum alpha), {
    GL.currentContext.frisketIndexed.blendEquationSeparateiOES(index, rgb, alpha);
})
EM_JS(void, fski_webgl_blend_func, (GLuint index, GLenum src, GLenum dst, GLenum srcAlpha, GLenum dstAlpha), {
    GL.currentContext.frisketIndexed.blendFuncSeparateiOES(index, src, dst, srcAlpha, dstAlpha);
})

/* clang-format on */

extern void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void *data);
extern const GLubyte *glGetString(GLenum name);

static bool enable(const char *extension) {
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), extension);
}

static GLenum get_reset_status(void) { return fski_webgl_is_lost() ? GL_UNKNOWN_CONTEXT_RESET : GL_NO_ERROR; }

static GLenum client_wait_sync(GLsync sync, GLbitfield flags, GLuint64 timeout) {
    (void)timeout; /* A browser need allow none but 0. */
    return fski_webgl_poll_sync(sync, flags);
}

static const GLubyte *get_string(GLenum name) {
    const GLubyte *text = glGetString(name);
    bool masked = name == GL_RENDERER && text && strcmp((const char *)text, "WebKit WebGL") == 0;
    return masked && enable("WEBGL_debug_renderer_info") ? glGetString(UNMASKED_RENDERER_WEBGL) : text;
}

/* An extension does nothing until it is enabled, and may lack its functions here, so glad is to find none. */
static const GLubyte *get_no_extension(GLenum name, GLuint index) {
    (void)name, (void)index;
    return (const GLubyte *)"";
}

typedef struct loader {
    GLADuserptrloadfunc get_proc;
    void *user;
} loader;

static GLADapiproc find_proc(void *user, const char *name) {
    const loader *given = user;
    return strcmp(name, "glGetStringi") == 0 ? (GLADapiproc)get_no_extension : given->get_proc(given->user, name);
}

static void enable_extensions(GladGLContext *gl) {
    gl->EXT_color_buffer_float = enable("EXT_color_buffer_float");
    gl->EXT_color_buffer_half_float = enable("EXT_color_buffer_half_float");
    gl->EXT_float_blend = enable("EXT_float_blend");
    gl->EXT_texture_filter_anisotropic = enable("EXT_texture_filter_anisotropic");
    gl->EXT_texture_norm16 = enable("EXT_texture_norm16");
    gl->OES_texture_float_linear = enable("OES_texture_float_linear");
    gl->OES_draw_buffers_indexed = enable("OES_draw_buffers_indexed");
    gl->EXT_texture_compression_bptc = enable("EXT_texture_compression_bptc");
    gl->EXT_texture_compression_rgtc = enable("EXT_texture_compression_rgtc");
    gl->EXT_texture_compression_s3tc = enable("WEBGL_compressed_texture_s3tc");
    gl->EXT_texture_compression_s3tc_srgb = enable("WEBGL_compressed_texture_s3tc_srgb");
    gl->ARB_ES3_compatibility = enable("WEBGL_compressed_texture_etc"); /* All that WebGL2 lacks of it is ETC2. */
}

int fski_webgl_load(GladGLContext *gl, GLADuserptrloadfunc get_proc, void *user) {
    int version = gladLoadGLES2ContextUserPtr(gl, find_proc, &(loader){get_proc, user});
    if (!gl->ES_VERSION_3_0) return version;
    fski_webgl_watch();
    enable_extensions(gl);
    gl->GetString = get_string;
    gl->ClientWaitSync = client_wait_sync;
    gl->GetBufferSubData = glGetBufferSubData;
    gl->GetGraphicsResetStatus = get_reset_status;
    gl->EnableiOES = fski_webgl_enable;
    gl->DisableiOES = fski_webgl_disable;
    gl->ColorMaskiOES = fski_webgl_color_mask;
    gl->BlendEquationSeparateiOES = fski_webgl_blend_equation;
    gl->BlendFuncSeparateiOES = fski_webgl_blend_func;
    return version;
}
