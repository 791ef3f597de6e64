/*
 * Getting a context, and lending it to each entry.
 *
 * A context can be current on one thread only, and only that thread can let go of it. So an entry makes the
 * device's context current and, when done, puts back whichever the thread had. That lets devices move between
 * threads, and live beside one another and beside the caller's own GL. An adopted context is current already;
 * there it is the state that gets put back. Switching is slow on some drivers, so backlog.c makes it rare.
 */
#include "builtin.h"
#include "internal.h"

#include <string.h>

/* Some drivers give exactly the version asked for, so the one with compute is tried first. */
static const struct { int major, minor; } versions[2][2] = {{{4, 3}, {3, 3}}, {{3, 1}, {3, 0}}};

static gl_caps wanted_api(const fsk_backend_config *config) {
    gl_caps api = {.es = config->backend == &fski_gles_backend};
#ifdef __EMSCRIPTEN__
    api.webgl = true;
#endif
    return api;
}

static const char *oldest_version(const gl_device *device) {
    if (device->caps.webgl) return "WebGL2";
    return device->caps.es ? "OpenGL ES 3.0" : "OpenGL 3.3 core";
}

#define CONTEXT_WAS_LOST "the GL context was lost"

/* GL tells of a reset only until it is over, so it is remembered. */
fsk_result fski_gl_check_reset(gl_device *device) {
    if (device->gl.GetGraphicsResetStatus && device->gl.GetGraphicsResetStatus() != GL_NO_ERROR)
        device->loss = CONTEXT_WAS_LOST;
    return device->loss ? fsk_host_fail(device->host, FSK_ERROR_DEVICE_LOST, "%s", device->loss) : FSK_OK;
}

bool fski_gl_is_current(const gl_device *device) {
    const fsk_window_system *system = &device->window_system;
    return device->window_context ? system->gl_get_current(system->user) == device->window_context : !device->headless;
}

static fsk_result make_current(gl_device *device) {
    const fsk_window_system *system = &device->window_system;
    if (device->headless) return fski_headless_enter(device->headless);
    if (!device->window_context) return FSK_OK;
    device->displaced_window_context = system->gl_get_current(system->user);
    if (device->displaced_window_context != device->window_context)
        system->gl_make_current(system->user, device->window_context);
    return fski_gl_is_current(device) ? FSK_OK : FSK_ERROR_DRIVER;
}

static void put_back_displaced(gl_device *device) {
    const fsk_window_system *system = &device->window_system;
    if (device->headless) fski_headless_leave(device->headless);
    else if (device->window_context && system->gl_get_current(system->user) != device->displaced_window_context)
        system->gl_make_current(system->user, device->displaced_window_context);
}

/* The backlog cannot wait for another try, since what it uses may be about to be destroyed. */
static fsk_result fail_to_enter(gl_device *device, fsk_result result) {
    static const char cause[] = "the GL context could not be made current";
    if (result == FSK_ERROR_DEVICE_LOST) device->loss = CONTEXT_WAS_LOST;
    else if (device->backlog.size) device->loss = cause;
    device->backlog.size = 0;
    put_back_displaced(device);
    return fsk_host_fail(device->host, device->loss ? FSK_ERROR_DEVICE_LOST : result, "%s",
                         device->loss ? device->loss : cause);
}

fsk_result fski_gl_enter(gl_device *device, gl_scope scope) {
    fsk_result result = make_current(device);
    if (result != FSK_OK) return fail_to_enter(device, result);
    device->has_unsent_work = true;
    fski_gl_wait_for_window(device);
    fski_gl_run_backlog(device);
    /* A lost context answers with zeros and nulls. Deleting does no harm. */
    if (scope != SCOPE_NOTHING && fski_gl_check_reset(device) != FSK_OK) {
        put_back_displaced(device);
        return FSK_ERROR_DEVICE_LOST;
    }
    if (device->caller_state) {
        if (scope != SCOPE_NOTHING && !device->caps.webgl) fski_gl_forget_errors(device);
        fski_gl_save_caller_state(device, scope);
        fski_gl_set_baseline(device, scope);
    }
    return FSK_OK;
}

/* A lost context, or one with no memory, shows as a shader that does not compile or a framebuffer with no status. */
static fsk_result find_cause(gl_device *device, fsk_result result) {
    if (result != FSK_ERROR_DRIVER || !device->vertex_array) return result;
    FSKI_TRY(fski_gl_check_reset(device));
    FSKI_TRY(fski_gl_check_memory(device));
    return result;
}

fsk_result fski_gl_leave(gl_device *device, fsk_result result) {
    result = find_cause(device, result);
    if (device->caller_state) fski_gl_restore_caller_state(device);
    if (device->caps.webgl && device->debug) fski_gl_warn_of_errors(device);
    put_back_displaced(device);
    return result;
}

static fsk_result load_and_describe(gl_device *device, GLADuserptrloadfunc get_proc, void *user,
                                    fsk_adapter_info *adapter) {
    fsk_result result = fski_gl_load(device, get_proc, user);
    if (result == FSK_OK) fski_gl_describe_adapter(device, adapter);
    return result;
}

static fsk_result load_own_context(gl_device *device, GLADuserptrloadfunc get_proc, void *user,
                                   fsk_adapter_info *adapter) {
    FSKI_TRY(fski_gl_enter(device, SCOPE_NOTHING));
    return fski_gl_leave(device, load_and_describe(device, get_proc, user, adapter));
}

static bool is_wanted(const fsk_adapter_info *adapter, const char *wanted) {
    return !wanted || strstr(adapter->name, wanted);
}

/* FSK_NOT_READY means that this adapter cannot run this API. */
static fsk_result try_headless_adapter(gl_device *device, size_t index, fsk_adapter_info *adapter) {
    for (size_t i = 0; i < FSKI_COUNT(*versions); i++)
        if (fski_headless_create_context(device->headless, index, versions[device->caps.es][i].major,
                                         versions[device->caps.es][i].minor))
            return load_own_context(device, fski_headless_get_proc, device->headless, adapter);
    return FSK_NOT_READY;
}

/* Stops at the adapter that `config` asks for; or with `visit`, goes through them all. */
static fsk_result search_headless(gl_device *device, const fsk_backend_config *config, fsk_adapter_fn *visit,
                                  void *user) {
    fsk_result result = fski_headless_open(device->host, device->caps.es, device->debug, &device->headless);
    if (result != FSK_OK) return result;
    bool any = false;
    for (size_t i = 0; i < fski_headless_adapter_count(device->headless); i++) {
        fsk_adapter_info adapter;
        result = try_headless_adapter(device, i, &adapter);
        if (result == FSK_NOT_READY) continue;
        if (result != FSK_OK) return result;
        any = true;
        if (visit) visit(user, &adapter);
        else if (is_wanted(&adapter, config->adapter)) return FSK_OK;
    }
    if (!any)
        return fsk_host_fail(device->host, FSK_ERROR_UNAVAILABLE, "no %s has %s",
                             device->caps.webgl ? "adapter" : "EGL driver", oldest_version(device));
    if (visit) return FSK_OK;
    return fsk_host_fail(device->host, FSK_ERROR_UNAVAILABLE, "no adapter has \"%s\" in its name", config->adapter);
}

static fsk_result open_window_context(gl_device *device, fsk_adapter_info *adapter) {
    const fsk_window_system *system = &device->window_system;
    if (!system->gl_open) return fsk_host_fail(device->host, FSK_ERROR_UNAVAILABLE, "the window system has no GL");
    bool es = device->caps.es;
    for (size_t i = 0; i < FSKI_COUNT(*versions) && !device->window_context; i++)
        device->window_context =
            system->gl_open(system->user, es, versions[es][i].major, versions[es][i].minor, device->debug);
    if (!device->window_context)
        return fsk_host_fail(device->host, FSK_ERROR_UNAVAILABLE, "the display has no %s", oldest_version(device));
    return load_own_context(device, system->gl_get_proc, system->user, adapter);
}

static fsk_result adopt(gl_device *device, const fsk_gl_context *context, fsk_adapter_info *adapter) {
    device->caller_state = fski_gl_create_caller_state(device->host);
    if (!device->caller_state) return fski_gl_out_of_host_memory(device->host);
    return load_and_describe(device, context->get_proc, context->user, adapter);
}

fsk_result fski_gl_open_context(gl_device *device, const fsk_backend_config *config) {
    device->caps = wanted_api(config);
    if (config->vulkan_context && !config->gl_context)
        return fsk_host_fail(device->host, FSK_ERROR_UNAVAILABLE, "only the vulkan backend adopts a Vulkan device");
    if (!config->gl_context && !config->window_system) return search_headless(device, config, NULL, NULL);

    fsk_adapter_info adapter = {0};
    if (!config->gl_context) device->window_system = *config->window_system;
    fsk_result result =
        config->gl_context ? adopt(device, config->gl_context, &adapter) : open_window_context(device, &adapter);
    if (result == FSK_OK && !is_wanted(&adapter, config->adapter))
        return fsk_host_fail(device->host, FSK_ERROR_UNAVAILABLE, "the context's adapter is \"%s\", not \"%s\"",
                             adapter.name, config->adapter);
    return result;
}

void fski_gl_close_context(gl_device *device) {
    if (device->headless) fski_headless_close(device->headless);
    if (device->window_context) device->window_system.gl_close(device->window_system.user, device->window_context);
    if (device->caller_state) fski_gl_destroy_caller_state(device);
}

fsk_result fski_gl_list_adapters(const fsk_backend_config *config, fsk_adapter_fn *visit, void *user) {
    gl_device device = {.host = config->host, .caps = wanted_api(config)};
    fsk_result result = search_headless(&device, config, visit, user);
    fski_gl_close_context(&device);
    return result;
}
