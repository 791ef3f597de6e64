/*
 * Getting a context, and lending it to each entry.
 *
 * A context can be current on one thread only, and only that thread can let go of it. So an entry makes the
 * device's context current and, when done, puts back whichever the thread had. That lets devices move between
 * threads, and live beside one another and beside the caller's own GL. An adopted context is current already;
 * there it is the state that gets put back.
 */
#include "builtin.h"
#include "internal.h"

#include <string.h>

/* Some drivers give exactly the version asked for, so the one with compute is tried first. */
static const struct { int major, minor; } versions[2][2] = {{{4, 3}, {3, 3}}, {{3, 1}, {3, 0}}};

static const char *oldest_version(const gl_device *device) {
    return device->caps.es ? "OpenGL ES 3.0" : "OpenGL 3.3 core";
}

fsk_result fski_gl_enter(gl_device *device, gl_scope scope) {
    const fsk_window_system *system = &device->window_system;
    bool current = true;
    if (device->egl) {
        current = fski_egl_enter(device->egl);
    } else if (device->window_context) {
        device->displaced_window_context = system->gl_get_current(system->user);
        if (device->displaced_window_context != device->window_context) {
            system->gl_make_current(system->user, device->window_context);
            current = system->gl_get_current(system->user) == device->window_context;
        }
    } else {
        fski_gl_save_caller_state(device, scope);
        fski_gl_set_baseline(device, scope);
    }
    return current ? FSK_OK : fsk_host_fail(device->host, FSK_ERROR_DRIVER, "the GL context could not be made current");
}

fsk_result fski_gl_leave(gl_device *device, fsk_result result) {
    const fsk_window_system *system = &device->window_system;
    if (device->egl) fski_egl_leave(device->egl);
    else if (!device->window_context) fski_gl_restore_caller_state(device);
    else if (device->displaced_window_context != device->window_context)
        system->gl_make_current(system->user, device->displaced_window_context);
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
    fsk_result result = fski_gl_enter(device, SCOPE_NOTHING);
    return result == FSK_OK ? fski_gl_leave(device, load_and_describe(device, get_proc, user, adapter)) : result;
}

static bool is_wanted(const fsk_adapter_info *adapter, const char *wanted) {
    return !wanted || strstr(adapter->name, wanted);
}

/* FSK_NOT_READY means that this adapter cannot run this API. */
static fsk_result try_egl_adapter(gl_device *device, size_t index, fsk_adapter_info *adapter) {
    for (size_t i = 0; i < COUNT_OF(*versions); i++)
        if (fski_egl_create_context(device->egl, index, versions[device->caps.es][i].major,
                                    versions[device->caps.es][i].minor))
            return load_own_context(device, fski_egl_get_proc, device->egl, adapter);
    return FSK_NOT_READY;
}

/* Stops at the adapter that `config` asks for; or with `visit`, goes through them all. */
static fsk_result search_egl(gl_device *device, const fsk_backend_config *config, fsk_adapter_fn *visit, void *user) {
    fsk_result result = fski_egl_open(device->host, device->caps.es, device->debug, &device->egl);
    if (result != FSK_OK) return result;
    bool any = false;
    for (size_t i = 0; i < fski_egl_adapter_count(device->egl); i++) {
        fsk_adapter_info adapter;
        result = try_egl_adapter(device, i, &adapter);
        if (result == FSK_NOT_READY) continue;
        if (result != FSK_OK) return result;
        any = true;
        if (visit) visit(user, &adapter);
        else if (is_wanted(&adapter, config->adapter)) return FSK_OK;
    }
    if (!any) return fsk_host_fail(device->host, FSK_ERROR_UNAVAILABLE, "no EGL driver has %s", oldest_version(device));
    if (visit) return FSK_OK;
    return fsk_host_fail(device->host, FSK_ERROR_UNAVAILABLE, "no adapter has \"%s\" in its name", config->adapter);
}

static fsk_result open_window_context(gl_device *device, fsk_adapter_info *adapter) {
    const fsk_window_system *system = &device->window_system;
    if (!system->gl_open) return fsk_host_fail(device->host, FSK_ERROR_UNAVAILABLE, "the window system has no GL");
    bool es = device->caps.es;
    for (size_t i = 0; i < COUNT_OF(*versions) && !device->window_context; i++)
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
    device->caps.es = config->backend == &fski_gles_backend;
    if (config->vulkan_context && !config->gl_context)
        return fsk_host_fail(device->host, FSK_ERROR_UNAVAILABLE, "only the vulkan backend adopts a Vulkan device");
    if (!config->gl_context && !config->window_system) return search_egl(device, config, NULL, NULL);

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
    if (device->egl) fski_egl_close(device->egl);
    if (device->window_context) device->window_system.gl_close(device->window_system.user, device->window_context);
    if (device->caller_state) fski_gl_destroy_caller_state(device);
}

fsk_result fski_gl_list_adapters(const fsk_backend_config *config, fsk_adapter_fn *visit, void *user) {
    gl_device device = {.host = config->host, .caps.es = config->backend == &fski_gles_backend};
    fsk_result result = search_egl(&device, config, visit, user);
    fski_gl_close_context(&device);
    return result;
}
