/*
 * Contexts with no window, through EGL.
 *
 * An EGLDisplay is one object for the whole process, and is not counted: terminating it would take the contexts
 * of other devices, and the caller's own, with it. So displays stay initialised, and libEGL stays loaded.
 */
#include "internal.h"
#include "library.h"

#include <glad/egl.h>
#include <string.h>

enum { MAX_DEVICES = 32 };

/* libglvnd refuses an EGL context on a thread that has a GLX one, so that one is set aside too. */
typedef struct glx_binding {
    int (*make_current)(void *display, unsigned long draw, unsigned long read, void *context);
    void *display, *context;
    unsigned long draw, read;
} glx_binding;

typedef struct egl_binding {
    EGLDisplay display;
    EGLSurface draw, read;
    EGLContext context;
} egl_binding;

struct gl_headless {
    const fsk_host *host;
    bool es, debug;

    /* Named so that they miss glad's macros. */
    PFNEGLGETPROCADDRESSPROC GetProcAddress;
    PFNEGLGETERRORPROC GetError;
    PFNEGLQUERYSTRINGPROC QueryString;
    PFNEGLINITIALIZEPROC Initialize;
    PFNEGLCHOOSECONFIGPROC ChooseConfig;
    PFNEGLQUERYAPIPROC QueryAPI;
    PFNEGLBINDAPIPROC BindAPI;
    PFNEGLCREATECONTEXTPROC CreateContext;
    PFNEGLDESTROYCONTEXTPROC DestroyContext;
    PFNEGLMAKECURRENTPROC MakeCurrent;
    PFNEGLGETCURRENTCONTEXTPROC GetCurrentContext;
    PFNEGLGETCURRENTDISPLAYPROC GetCurrentDisplay;
    PFNEGLGETCURRENTSURFACEPROC GetCurrentSurface;
    PFNEGLGETPLATFORMDISPLAYEXTPROC GetPlatformDisplayEXT;

    EGLDeviceEXT devices[MAX_DEVICES]; /* Or just one NULL, for the surfaceless platform. */
    size_t device_count;

    EGLDisplay display;
    EGLContext context;
    egl_binding displaced;
    glx_binding displaced_glx;
};

static bool has_extension(const char *extensions, const char *name) {
    size_t length = strlen(name);
    for (const char *at = extensions; at && (at = strstr(at, name)); at += length)
        if (at[length] == ' ' || at[length] == '\0') return true;
    return false;
}

static bool load_entry_points(gl_headless *headless, void *library) {
#define LOAD(type, name) (headless->name = (type)fski_library_find_proc(library, "egl" #name))
    return LOAD(PFNEGLGETPROCADDRESSPROC, GetProcAddress) && LOAD(PFNEGLQUERYSTRINGPROC, QueryString) &&
           LOAD(PFNEGLGETERRORPROC, GetError) && LOAD(PFNEGLINITIALIZEPROC, Initialize) &&
           LOAD(PFNEGLCHOOSECONFIGPROC, ChooseConfig) && LOAD(PFNEGLQUERYAPIPROC, QueryAPI) &&
           LOAD(PFNEGLBINDAPIPROC, BindAPI) && LOAD(PFNEGLCREATECONTEXTPROC, CreateContext) &&
           LOAD(PFNEGLDESTROYCONTEXTPROC, DestroyContext) && LOAD(PFNEGLMAKECURRENTPROC, MakeCurrent) &&
           LOAD(PFNEGLGETCURRENTCONTEXTPROC, GetCurrentContext) &&
           LOAD(PFNEGLGETCURRENTDISPLAYPROC, GetCurrentDisplay) && LOAD(PFNEGLGETCURRENTSURFACEPROC, GetCurrentSurface);
#undef LOAD
}

static void list_devices(gl_headless *headless) {
    PFNEGLQUERYDEVICESEXTPROC query_devices = (PFNEGLQUERYDEVICESEXTPROC)headless->GetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)headless->GetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_string || !query_devices(MAX_DEVICES, devices, &count)) return;
    for (int software = 0; software <= 1; software++)
        for (EGLint i = 0; i < count; i++)
            if (has_extension(query_string(devices[i], EGL_EXTENSIONS), "EGL_MESA_device_software") == software)
                headless->devices[headless->device_count++] = devices[i];
}

static void find_adapters(gl_headless *headless) {
    const char *extensions = headless->QueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    headless->GetPlatformDisplayEXT =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)headless->GetProcAddress("eglGetPlatformDisplayEXT");
    if (!headless->GetPlatformDisplayEXT) return;
    if (has_extension(extensions, "EGL_EXT_platform_device")) list_devices(headless);
    if (headless->device_count == 0 && has_extension(extensions, "EGL_MESA_platform_surfaceless"))
        headless->device_count = 1;
}

fsk_result fski_headless_open(const fsk_host *host, bool es, bool debug, gl_headless **opened) {
    const char *cause = NULL;
    void *library = fski_library_open("libEGL.so.1", &cause);
    if (!library) return fsk_host_fail(host, FSK_ERROR_UNAVAILABLE, "GL without a window needs libEGL: %s", cause);
    gl_headless *headless = fsk_host_allocate(host, 1, sizeof *headless);
    if (!headless) return fski_gl_out_of_host_memory(host);
    *headless = (gl_headless){.host = host, .es = es, .debug = debug};
    if (load_entry_points(headless, library)) find_adapters(headless);
    if (headless->device_count == 0) {
        fski_headless_close(headless);
        return fsk_host_fail(host, FSK_ERROR_UNAVAILABLE, "EGL has no driver that runs without a window");
    }
    *opened = headless;
    return FSK_OK;
}

static void destroy_context(gl_headless *headless) {
    if (headless->context) headless->DestroyContext(headless->display, headless->context);
    headless->context = EGL_NO_CONTEXT;
}

void fski_headless_close(gl_headless *headless) {
    destroy_context(headless);
    fsk_host_free(headless->host, headless);
}

size_t fski_headless_adapter_count(const gl_headless *headless) { return headless->device_count; }

bool fski_headless_create_context(gl_headless *headless, size_t adapter, int major, int minor) {
    destroy_context(headless);
    EGLDeviceEXT device = headless->devices[adapter];
    headless->display =
        headless->GetPlatformDisplayEXT(device ? EGL_PLATFORM_DEVICE_EXT : EGL_PLATFORM_SURFACELESS_MESA, device, NULL);
    EGLint egl_major = 0, egl_minor = 0;
    if (!headless->display || !headless->Initialize(headless->display, &egl_major, &egl_minor)) return false;
    const char *extensions = headless->QueryString(headless->display, EGL_EXTENSIONS);
    if (egl_major == 1 && egl_minor < 5 && !has_extension(extensions, "EGL_KHR_surfaceless_context")) return false;

    const EGLint needs[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                            headless->es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config;
    EGLint config_count = 0;
    if (!headless->ChooseConfig(headless->display, needs, &config, 1, &config_count) || config_count == 0) return false;

    /* The profile is core by default. */
    EGLint attributes[11] = {EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, minor};
    EGLint *end = attributes + 4;
    if (headless->debug) {
        *end++ = EGL_CONTEXT_FLAGS_KHR; /* EGL_CONTEXT_OPENGL_DEBUG would need EGL 1.5. */
        *end++ = EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR;
    }
    /* Every entry releases the context, which should not cost a flush. */
    if (has_extension(extensions, "EGL_KHR_context_flush_control")) {
        *end++ = EGL_CONTEXT_RELEASE_BEHAVIOR_KHR;
        *end++ = EGL_CONTEXT_RELEASE_BEHAVIOR_NONE_KHR;
    }
    /* A reset is told of only on request, and a driver that cannot tell refuses the context. */
    end[0] = headless->es ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT
                          : EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_KHR;
    end[1] = EGL_LOSE_CONTEXT_ON_RESET;
    end[2] = EGL_NONE;

    EGLenum callers_api = headless->QueryAPI();
    if (headless->BindAPI(headless->es ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) {
        headless->context = headless->CreateContext(headless->display, config, EGL_NO_CONTEXT, attributes);
        *end = EGL_NONE;
        if (!headless->context)
            headless->context = headless->CreateContext(headless->display, config, EGL_NO_CONTEXT, attributes);
    }
    headless->BindAPI(callers_api);
    return headless->context != EGL_NO_CONTEXT;
}

/* If the thread has a GLX context, the program holds this library too, so `make_current` stays valid. */
static bool displace_glx(glx_binding *glx) {
    const char *cause = NULL;
    void *library = fski_library_open("libGLX.so.0", &cause);
    if (!library) return false;
    glx->make_current =
        (int (*)(void *, unsigned long, unsigned long, void *))fski_library_find_proc(library, "glXMakeContextCurrent");
    glx->context = ((void *(*)(void))fski_library_find_proc(library, "glXGetCurrentContext"))();
    glx->display = ((void *(*)(void))fski_library_find_proc(library, "glXGetCurrentDisplay"))();
    glx->draw = ((unsigned long (*)(void))fski_library_find_proc(library, "glXGetCurrentDrawable"))();
    glx->read = ((unsigned long (*)(void))fski_library_find_proc(library, "glXGetCurrentReadDrawable"))();
    fski_library_close(library);
    return glx->context && glx->make_current(glx->display, 0, 0, NULL);
}

static void restore_glx(glx_binding *glx) {
    if (glx->context) glx->make_current(glx->display, glx->draw, glx->read, glx->context);
    glx->context = NULL;
}

static bool make_current(const gl_headless *headless, EGLContext context) {
    return headless->MakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

fsk_result fski_headless_enter(gl_headless *headless) {
    egl_binding *displaced = &headless->displaced;
    displaced->context = headless->GetCurrentContext();
    if (displaced->context) {
        displaced->display = headless->GetCurrentDisplay();
        displaced->draw = headless->GetCurrentSurface(EGL_DRAW);
        displaced->read = headless->GetCurrentSurface(EGL_READ);
    }
    if (make_current(headless, headless->context)) return FSK_OK;
    if (headless->GetError() == EGL_CONTEXT_LOST) return FSK_ERROR_DEVICE_LOST;
    return displace_glx(&headless->displaced_glx) && make_current(headless, headless->context) ? FSK_OK
                                                                                               : FSK_ERROR_DRIVER;
}

void fski_headless_leave(gl_headless *headless) {
    const egl_binding *displaced = &headless->displaced;
    if (!displaced->context ||
        !headless->MakeCurrent(displaced->display, displaced->draw, displaced->read, displaced->context))
        make_current(headless, EGL_NO_CONTEXT);
    restore_glx(&headless->displaced_glx);
}

GLADapiproc fski_headless_get_proc(void *headless, const char *name) {
    return ((gl_headless *)headless)->GetProcAddress(name);
}
