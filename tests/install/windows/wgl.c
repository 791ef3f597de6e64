/* The plug-in "wgl": the gl backend, given a WGL context to adopt, as a Windows program would give its own. */
#include <frisket/backends.h>

#include <windows.h>

enum {
    WGL_CONTEXT_MAJOR_VERSION_ARB = 0x2091,
    WGL_CONTEXT_MINOR_VERSION_ARB = 0x2092,
    WGL_CONTEXT_FLAGS_ARB = 0x2094,
    WGL_CONTEXT_DEBUG_BIT_ARB = 1,
};

__declspec(dllexport) fsk_backend fsk_plugin_backend;

/* wglGetProcAddress() knows only what came after OpenGL 1.1. */
static fsk_proc get_proc(void *user, const char *name) {
    (void)user;
    PROC proc = wglGetProcAddress(name);
    return (fsk_proc)(proc ? proc : GetProcAddress(GetModuleHandleW(L"opengl32"), name));
}

static bool make_context(void) {
    HDC window = GetDC(CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL));
    PIXELFORMATDESCRIPTOR format = {sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL, PFD_TYPE_RGBA, 32};
    if (!SetPixelFormat(window, ChoosePixelFormat(window, &format), &format)) return false;
    if (!wglMakeCurrent(window, wglCreateContext(window))) return false;

    typedef HGLRC WINAPI create_context(HDC, HGLRC, const int *);
    create_context *create = (create_context *)get_proc(NULL, "wglCreateContextAttribsARB");
    static const int core[][2] = {{WGL_CONTEXT_MAJOR_VERSION_ARB, 3},
                                  {WGL_CONTEXT_MINOR_VERSION_ARB, 3},
                                  {WGL_CONTEXT_FLAGS_ARB, WGL_CONTEXT_DEBUG_BIT_ARB},
                                  {0}};
    HGLRC context = create ? create(window, NULL, *core) : NULL;
    return context && wglMakeCurrent(window, context);
}

static fsk_result open_adopting(const fsk_backend_config *config, fsk_backend_traits *traits, void **self) {
    if (!wglGetCurrentContext() && !make_context())
        return fsk_host_fail(config->host, FSK_ERROR_UNAVAILABLE, "WGL has no OpenGL 3.3");
    fsk_backend_config adopting = *config;
    adopting.backend = fsk_backend_find("gl");
    adopting.gl_context = &(fsk_gl_context){.get_proc = get_proc};
    return adopting.backend->open(&adopting, traits, self);
}

__attribute__((constructor)) static void fill_table(void) {
    fsk_plugin_backend = *fsk_backend_find("gl");
    fsk_plugin_backend.name = "wgl";
    fsk_plugin_backend.open = open_adopting;
}
