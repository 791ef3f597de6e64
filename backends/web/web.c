#include <frisket/web.h>

#include <emscripten/em_js.h>
#include <emscripten/html5.h>
#include <math.h>

struct fsk_web {
    fsk_host host;
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
    fsk_device *device;
    fsk_swap_chain chain;
    float scale;
};

/* clang-format off */

EM_JS(bool, fski_web_is_canvas, (const char *selector), {
    try {
        return document.querySelector(UTF8ToString(selector)) instanceof HTMLCanvasElement;
    } catch (badSelector) {
        return false;
    }
})

/* Without this a browser never restores a context. */
EM_JS(void, fski_web_ask_for_restoring, (int handle), {
    const canvas = GL.getContext(handle).GLctx.canvas;
    if (!canvas.frisketRestores) canvas.addEventListener("webglcontextlost", event => event.preventDefault());
    canvas.frisketRestores = true;
})

EM_JS(int, fski_web_css_side, (int handle, bool vertical), {
    const canvas = GL.getContext(handle).GLctx.canvas;
    return vertical ? canvas.clientHeight : canvas.clientWidth;
})

/* A canvas that CSS gives no size takes it from its pixels, and would grow with each frame, so its size is pinned. */
EM_JS(void, fski_web_resize, (int handle, int width, int height), {
    const canvas = GL.getContext(handle).GLctx.canvas;
    if (canvas.width == width && canvas.height == height) return;
    const style = getComputedStyle(canvas), cssWidth = style.width, cssHeight = style.height;
    const clientWidth = canvas.clientWidth, clientHeight = canvas.clientHeight;
    canvas.width = width;
    canvas.height = height;
    if (canvas.clientWidth != clientWidth) canvas.style.width = cssWidth;
    if (Math.abs(canvas.clientHeight - clientHeight) > 1) canvas.style.height = cssHeight;
})

/* clang-format on */

/* ---- The window system. The context is made beforehand, and is also the one window. ---- */

static void *as_pointer(EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context) { return (void *)(intptr_t)context; }

static void *gl_open(void *user, bool es, int major, int minor, bool debug) {
    (void)debug;
    return es && major == 3 && minor == 0 ? as_pointer(((const fsk_web *)user)->context) : NULL;
}

static void gl_close(void *user, void *context) { (void)user, (void)context; }

static void gl_make_current(void *user, void *context) {
    (void)user;
    emscripten_webgl_make_context_current((EMSCRIPTEN_WEBGL_CONTEXT_HANDLE)(intptr_t)context);
}

static void *gl_get_current(void *user) {
    (void)user;
    return as_pointer(emscripten_webgl_get_current_context());
}

static fsk_proc gl_get_proc(void *user, const char *name) {
    (void)user;
    return (fsk_proc)(uintptr_t)emscripten_webgl_get_proc_address(name);
}

/* The browser shows the canvas when the program returns to it. */
static void gl_swap(void *user, void *window, bool vsync) { (void)user, (void)window, (void)vsync; }

/* ---- The device ---- */

static fsk_result open_context(fsk_web *web, const char *selector, bool transparent) {
    if (!fski_web_is_canvas(selector))
        return fsk_host_fail(&web->host, FSK_ERROR_INVALID_ARGUMENT,
                             "fsk_web_create: the page has no canvas element for the selector \"%s\"", selector);
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = transparent;
    attributes.depth = attributes.stencil = attributes.antialias = false; /* It only receives a finished picture. */
    attributes.enableExtensionsByDefault = false;
    web->context = emscripten_webgl_create_context(selector, &attributes);
    if (web->context <= 0)
        return fsk_host_fail(
            &web->host, FSK_ERROR_UNAVAILABLE,
            "fsk_web_create: this browser gives the canvas no WebGL2; it is too old, or has it turned off");
    fski_web_ask_for_restoring(web->context);
    if (!emscripten_is_webgl_context_lost(web->context)) return FSK_OK;
    return fsk_host_fail(&web->host, FSK_ERROR_DEVICE_LOST,
                         "fsk_web_create: the canvas has lost its context; wait for webglcontextrestored");
}

static fsk_result open_device(fsk_web *web, fsk_web_desc desc) {
    const fsk_window_system window_system = {.user = web,
                                             .gl_open = gl_open,
                                             .gl_close = gl_close,
                                             .gl_make_current = gl_make_current,
                                             .gl_get_current = gl_get_current,
                                             .gl_get_proc = gl_get_proc,
                                             .gl_swap = gl_swap};
    desc.device.window_system = &window_system;
    fsk_result result = fsk_device_create(&desc.device, &web->device);
    const fsk_swap_chain_desc chain = {.label = desc.canvas,
                                       .window = as_pointer(web->context),
                                       .format = desc.format,
                                       .depth_stencil = desc.depth_stencil,
                                       .sample_count = desc.sample_count};
    return result == FSK_OK ? fsk_swap_chain_create(web->device, &chain, &web->chain) : result;
}

fsk_result fsk_web_create(const fsk_web_desc *given, fsk_web **created) {
    fsk_web_desc desc = given ? *given : (fsk_web_desc){0};
    const fsk_host *host = &desc.device.host;
    if (!created) return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_web_create: `web` is NULL");
    *created = NULL;
    if (desc.device.window_system || desc.device.gl_context || desc.device.vulkan_context)
        return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT,
                             "fsk_web_create: it makes its own context; to use yours, call fsk_device_create");
    if (!desc.canvas) desc.canvas = "canvas";
    fsk_web *web = fsk_host_allocate(host, 1, sizeof *web);
    if (!web) return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "fsk_web_create: out of host memory");
    *web = (fsk_web){.host = *host, .scale = (float)emscripten_get_device_pixel_ratio()};

    fsk_result result = open_context(web, desc.canvas, desc.transparent);
    if (result == FSK_OK) result = open_device(web, desc);
    if (result == FSK_OK) *created = web;
    else fsk_web_destroy(web);
    return result;
}

void fsk_web_destroy(fsk_web *web) {
    if (!web) return;
    if (web->chain.id) fsk_swap_chain_destroy(web->device, web->chain);
    fsk_device_destroy(web->device);
    if (web->context > 0) emscripten_webgl_destroy_context(web->context);
    fsk_host host = web->host;
    fsk_host_free(&host, web);
}

fsk_device *fsk_web_get_device(const fsk_web *web) { return web ? web->device : NULL; }

/* ---- Frames ---- */

fsk_result fsk_web_acquire(fsk_web *web, fsk_render_target *target) {
    if (!web) return FSK_ERROR_INVALID_ARGUMENT;
    double across = fski_web_css_side(web->context, false), down = fski_web_css_side(web->context, true);
    int width = 0, height = 0;
    if (across > 0 && down > 0) {
        double most = fsk_device_get_info(web->device)->limits.texture_size;
        double scale = fmin(emscripten_get_device_pixel_ratio(), most / fmax(across, down));
        width = (int)fmax(1, round(across * scale));
        height = (int)fmax(1, round(down * scale));
        fski_web_resize(web->context, width, height);

        /* A browser that is short of memory gives fewer pixels than it was asked for; a lost context has none. */
        int given_width = 0, given_height = 0;
        emscripten_webgl_get_drawing_buffer_size(web->context, &given_width, &given_height);
        if (given_width > 0 && given_height > 0) {
            scale *= (double)given_width / width;
            width = given_width;
            height = given_height;
        }
        web->scale = (float)scale;
    }
    return fsk_swap_chain_acquire(web->device, web->chain, width, height, target);
}

fsk_result fsk_web_present(fsk_web *web) {
    return web ? fsk_swap_chain_present(web->device, web->chain) : FSK_ERROR_INVALID_ARGUMENT;
}

float fsk_web_get_scale(const fsk_web *web) { return web ? web->scale : 1; }
