/* Contexts with no window, in a browser: each has a canvas of one pixel, which is not on the page. */
#include "internal.h"

#include <emscripten/em_js.h>
#include <emscripten/html5_webgl.h>

struct gl_headless {
    const fsk_host *host;
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context, displaced;
};

/* clang-format off */

EM_JS(int, fski_webgl_create_headless, (void), {
    const canvas = typeof document == "object" ? document.createElement("canvas") : new OffscreenCanvas(1, 1);
    canvas.width = canvas.height = 1;
    return GL.createContext(canvas, {majorVersion: 2, minorVersion: 0, antialias: false, depth: false,
                                     enableExtensionsByDefault: false});
})

/* A page may have only a few contexts, and would otherwise keep this one until its garbage is collected. */
EM_JS(void, fski_webgl_give_up, (int handle), {
    const extension = GL.getContext(handle).GLctx.getExtension("WEBGL_lose_context");
    if (extension) extension.loseContext();
})

/* clang-format on */

fsk_result fski_headless_open(const fsk_host *host, bool es, bool debug, gl_headless **opened) {
    (void)es, (void)debug;
    *opened = fsk_host_allocate(host, 1, sizeof **opened);
    if (!*opened) return fski_gl_out_of_host_memory(host);
    (*opened)->host = host;
    return FSK_OK;
}

void fski_headless_close(gl_headless *headless) {
    if (headless->context) {
        fski_webgl_give_up(headless->context);
        emscripten_webgl_destroy_context(headless->context);
    }
    fsk_host_free(headless->host, headless);
}

size_t fski_headless_adapter_count(const gl_headless *headless) {
    (void)headless;
    return 1;
}

bool fski_headless_create_context(gl_headless *headless, size_t adapter, int major, int minor) {
    (void)adapter;
    if (major == 3 && minor == 0) headless->context = fski_webgl_create_headless();
    return headless->context != 0;
}

fsk_result fski_headless_enter(gl_headless *headless) {
    headless->displaced = emscripten_webgl_get_current_context();
    return emscripten_webgl_make_context_current(headless->context) == EMSCRIPTEN_RESULT_SUCCESS ? FSK_OK
                                                                                                 : FSK_ERROR_DRIVER;
}

void fski_headless_leave(gl_headless *headless) { emscripten_webgl_make_context_current(headless->displaced); }

GLADapiproc fski_headless_get_proc(void *headless, const char *name) {
    (void)headless;
    return (GLADapiproc)(uintptr_t)emscripten_webgl_get_proc_address(name);
}
