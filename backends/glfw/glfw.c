#include <frisket/glfw.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

enum { DEFAULT_WIDTH = 960, DEFAULT_HEIGHT = 540 };

/* A context in a hidden window. Visible windows must be made alike to share its objects. */
typedef struct hidden_context {
    GLFWwindow *handle;
    int major, minor;
    bool es, debug, tells_of_resets;
} hidden_context;

struct fsk_glfw {
    fsk_host host;
    fsk_device *device;
    hidden_context contexts[2]; /* GL and ES: "auto" may try both before it keeps one. */
    fsk_window *windows;
};

struct fsk_window {
    fsk_glfw *glfw;
    fsk_window *next;
    GLFWwindow *handle;
    fsk_swap_chain chain;
    bool has_swap_interval;
};

static const char *last_error(void) {
    const char *text = NULL;
    glfwGetError(&text);
    return text ? text : "GLFW gives no reason";
}

/* ---- The window system: GL ---- */

static void hint_context(const hidden_context *context) {
    glfwWindowHint(GLFW_CLIENT_API, context->es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, context->major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, context->minor);
    if (!context->es) glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, context->debug);
    if (context->tells_of_resets) glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    glfwWindowHint(GLFW_CONTEXT_RELEASE_BEHAVIOR, GLFW_RELEASE_BEHAVIOR_NONE);
    /* A window only ever receives a finished picture. */
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
}

static bool open_hidden(hidden_context *context, bool tells_of_resets) {
    context->tells_of_resets = tells_of_resets;
    glfwDefaultWindowHints();
    hint_context(context);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    context->handle = glfwCreateWindow(1, 1, "", NULL, NULL);
    glfwDefaultWindowHints();
    return context->handle != NULL;
}

static void *gl_open(void *user, bool es, int major, int minor, bool debug) {
    hidden_context *context = &((fsk_glfw *)user)->contexts[es];
    *context = (hidden_context){.major = major, .minor = minor, .es = es, .debug = debug};
    /* A driver that cannot tell of a reset may refuse the context. */
    if (!open_hidden(context, true)) open_hidden(context, false);
    return context->handle;
}

static void gl_close(void *user, void *context) {
    hidden_context *contexts = ((fsk_glfw *)user)->contexts;
    contexts[contexts[1].handle == context].handle = NULL;
    glfwDestroyWindow(context);
}

static void gl_make_current(void *user, void *context_or_window) {
    (void)user;
    glfwMakeContextCurrent(context_or_window);
}

static void *gl_get_current(void *user) {
    (void)user;
    return glfwGetCurrentContext();
}

static fsk_proc gl_get_proc(void *user, const char *name) {
    (void)user;
    return glfwGetProcAddress(name);
}

static void gl_swap(void *user, void *handle, bool vsync) {
    for (fsk_window *window = ((fsk_glfw *)user)->windows; window; window = window->next) {
        if (window->handle != handle || window->has_swap_interval) continue;
        glfwSwapInterval(vsync);
        window->has_swap_interval = true;
    }
    glfwSwapBuffers(handle);
}

/* ---- The window system: Vulkan ---- */

#ifdef GLFW_INCLUDE_VULKAN
static const char *const *vulkan_extensions(void *user, uint32_t *count) {
    (void)user;
    return glfwGetRequiredInstanceExtensions(count);
}

static bool vulkan_can_present(void *user, void *instance, void *physical_device, uint32_t queue_family) {
    (void)user;
    return glfwGetPhysicalDevicePresentationSupport(instance, physical_device, queue_family);
}

static int vulkan_create_surface(void *user, void *instance, void *window, void *surface) {
    (void)user;
    return glfwCreateWindowSurface(instance, window, NULL, surface);
}
#endif

/* ---- The device ---- */

fsk_result fsk_glfw_create(const fsk_device_desc *desc, fsk_glfw **created) {
    fsk_device_desc device_desc = desc ? *desc : (fsk_device_desc){0};
    const fsk_host *host = &device_desc.host;
    if (!created) return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_glfw_create: `glfw` is NULL");
    *created = NULL;
    if (device_desc.window_system || device_desc.gl_context || device_desc.vulkan_context)
        return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT,
                             "fsk_glfw_create: it brings its own window system and context; to use yours, call "
                             "fsk_device_create");
    if (!glfwInit()) return fsk_host_fail(host, FSK_ERROR_UNAVAILABLE, "fsk_glfw_create: no display: %s", last_error());
    fsk_glfw *glfw = fsk_host_allocate(host, 1, sizeof *glfw);
    if (!glfw) return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "fsk_glfw_create: out of host memory");
    glfw->host = *host;

    const fsk_window_system window_system = {
        .user = glfw,
        .gl_open = gl_open,
        .gl_close = gl_close,
        .gl_make_current = gl_make_current,
        .gl_get_current = gl_get_current,
        .gl_get_proc = gl_get_proc,
        .gl_swap = gl_swap,
#ifdef GLFW_INCLUDE_VULKAN
        .vulkan_extensions = vulkan_extensions,
        .vulkan_can_present = vulkan_can_present,
        .vulkan_create_surface = vulkan_create_surface,
#endif
    };
    device_desc.window_system = &window_system;
    fsk_result result = fsk_device_create(&device_desc, &glfw->device);
    if (result == FSK_OK) *created = glfw;
    else fsk_host_free(host, glfw);
    return result == FSK_ERROR_UNAVAILABLE ? FSK_ERROR_UNSUPPORTED : result;
}

static void free_window(fsk_window *window) {
    glfwDestroyWindow(window->handle);
    fsk_host_free(&window->glfw->host, window);
}

void fsk_glfw_destroy(fsk_glfw *glfw) {
    if (!glfw) return;
    /* The windows go last: during a pass, their swap chains go only with the device. */
    for (fsk_window *window = glfw->windows; window; window = window->next)
        fsk_swap_chain_destroy(glfw->device, window->chain);
    fsk_device_destroy(glfw->device);
    for (fsk_window *window = glfw->windows, *next; window; window = next) {
        next = window->next;
        free_window(window);
    }
    fsk_host host = glfw->host;
    fsk_host_free(&host, glfw);
}

fsk_device *fsk_glfw_get_device(const fsk_glfw *glfw) { return glfw ? glfw->device : NULL; }

/* ---- Windows ---- */

static GLFWwindow *create_handle(const fsk_glfw *glfw, const fsk_window_desc *desc) {
    const hidden_context *context = &glfw->contexts[glfw->contexts[1].handle != NULL];
    glfwDefaultWindowHints();
    if (context->handle) hint_context(context);
    else glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    /* Makes the size logical where the window system counts in pixels. */
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    GLFWwindow *handle = glfwCreateWindow(desc->width, desc->height, desc->title, NULL, context->handle);
    glfwDefaultWindowHints();
    return handle;
}

fsk_result fsk_window_open(fsk_glfw *glfw, const fsk_window_desc *given, fsk_window **opened) {
    if (opened) *opened = NULL;
    if (!glfw) return FSK_ERROR_INVALID_ARGUMENT;
    const fsk_host *host = &glfw->host;
    if (!opened) return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_window_open: `window` is NULL");
    fsk_window_desc desc = given ? *given : (fsk_window_desc){0};
    if (!desc.title) desc.title = "Frisket";
    if (desc.width == 0) desc.width = DEFAULT_WIDTH;
    if (desc.height == 0) desc.height = DEFAULT_HEIGHT;
    int32_t most = fsk_device_get_info(glfw->device)->limits.texture_size;
    if (desc.width < 0 || desc.height < 0 || desc.width > most || desc.height > most)
        return fsk_host_fail(host, desc.width < 0 || desc.height < 0 ? FSK_ERROR_INVALID_ARGUMENT : FSK_ERROR_LIMIT,
                             "fsk_window_open \"%s\": the size is %dx%d; each side must be from 1 to %d", desc.title,
                             desc.width, desc.height, most);

    fsk_window *window = fsk_host_allocate(host, 1, sizeof *window);
    if (!window) return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "fsk_window_open: out of host memory");
    *window = (fsk_window){.glfw = glfw, .next = glfw->windows, .handle = create_handle(glfw, &desc)};
    const fsk_swap_chain_desc chain = {.label = desc.title,
                                       .window = window->handle,
                                       .format = desc.format,
                                       .depth_stencil = desc.depth_stencil,
                                       .sample_count = desc.sample_count,
                                       .no_vsync = desc.no_vsync};
    fsk_result result =
        window->handle ? fsk_swap_chain_create(glfw->device, &chain, &window->chain)
                       : fsk_host_fail(host, FSK_ERROR_DRIVER, "fsk_window_open \"%s\": %s", desc.title, last_error());
    if (result == FSK_OK) *opened = glfw->windows = window;
    else free_window(window);
    return result;
}

fsk_result fsk_window_close(fsk_window *window) {
    if (!window) return FSK_OK;
    fsk_result result = fsk_swap_chain_destroy(window->glfw->device, window->chain);
    if (result == FSK_ERROR_INVALID_STATE) return result;
    fsk_window **link = &window->glfw->windows;
    while (*link != window) link = &(*link)->next;
    *link = window->next;
    free_window(window);
    return result;
}

fsk_result fsk_window_acquire(fsk_window *window, fsk_render_target *target) {
    if (!window) return FSK_ERROR_INVALID_ARGUMENT;
    int width = 0, height = 0;
    glfwGetFramebufferSize(window->handle, &width, &height);
    return fsk_swap_chain_acquire(window->glfw->device, window->chain, width, height, target);
}

fsk_result fsk_window_present(fsk_window *window) {
    return window ? fsk_swap_chain_present(window->glfw->device, window->chain) : FSK_ERROR_INVALID_ARGUMENT;
}

float fsk_window_get_scale(const fsk_window *window) {
    float scale = 0;
    if (window) glfwGetWindowContentScale(window->handle, &scale, NULL);
    return scale > 0 ? scale : 1;
}

struct GLFWwindow *fsk_window_get_handle(const fsk_window *window) {
    return window ? window->handle : NULL;
}
