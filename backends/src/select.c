/* From a backend's name, or none, to the candidates that the device tries. */
#include <frisket/backends.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char call[] = "fsk_device_create";

/* The order of preference. Each takes one kind of adopted context. */
static const struct {
    const char *name;
    bool gl, same_driver;
} automatic[] = {{"vulkan"}, {"gl", .gl = true}, {"gles", .gl = true, .same_driver = true}};

enum { AUTOMATIC_COUNT = sizeof automatic / sizeof *automatic };

static const fsk_backend *find_callers(const fsk_device_desc *desc, const char *name, size_t length) {
    for (size_t i = 0; i < desc->backend_count; i++) {
        const char *other = desc->backends[i]->name;
        if (strlen(other) == length && memcmp(other, name, length) == 0) return desc->backends[i];
    }
    return NULL;
}

/* The caller's backends come first, so one can stand in for a built-in one. */
static const fsk_backend *find(const fsk_device_desc *desc, const char *name) {
    const fsk_backend *backend = find_callers(desc, name, strlen(name));
    return backend ? backend : fsk_backend_find(name);
}

static fsk_result fail_unknown(const fsk_device_desc *desc, const char *name, const char *source) {
    char known[512] = "auto";
    for (size_t i = 0; i < desc->backend_count || fsk_backend_at(i - desc->backend_count); i++) {
        const fsk_backend *backend =
            i < desc->backend_count ? desc->backends[i] : fsk_backend_at(i - desc->backend_count);
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, ", %s", backend->name);
    }
    return fsk_host_fail(&desc->host, FSK_ERROR_INVALID_ARGUMENT,
                         "%s: there is no backend \"%.100s\"%s; choose among %s", call, name, source, known);
}

static bool suits_context(const fsk_device_desc *desc, size_t index) {
    return desc->gl_context ? automatic[index].gl : !desc->vulkan_context || !automatic[index].gl;
}

static fsk_backend_candidate wrap(const fsk_backend *wrapper, const fsk_backend *backend, bool same_driver) {
    return (fsk_backend_candidate){wrapper ? wrapper : backend, wrapper ? backend : NULL, same_driver};
}

static fsk_result create_automatic(const fsk_device_desc *desc, const fsk_backend *wrapper, fsk_device **device) {
    fsk_backend_candidate candidates[AUTOMATIC_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < AUTOMATIC_COUNT; i++) {
        const fsk_backend *backend = find(desc, automatic[i].name);
        if (backend && suits_context(desc, i)) candidates[count++] = wrap(wrapper, backend, automatic[i].same_driver);
    }
    return fsk_device_create_among(candidates, count, desc, device);
}

static fsk_result create_named(const fsk_device_desc *desc, const char *full_name, const char *source,
                               fsk_device **device) {
    const char *colon = strchr(full_name, ':'), *name = colon ? colon + 1 : full_name;
    const fsk_backend *wrapper = colon ? find_callers(desc, full_name, (size_t)(colon - full_name)) : NULL;
    if (colon && !wrapper)
        return fsk_host_fail(&desc->host, FSK_ERROR_INVALID_ARGUMENT,
                             "%s: the wrapper in \"%.100s\"%s is not among fsk_device_desc::backends", call, full_name,
                             source);
    if (strcmp(name, "auto") == 0) return create_automatic(desc, wrapper, device);

    const fsk_backend *backend = find(desc, name);
    if (!backend) return fail_unknown(desc, name, source);
    for (size_t i = 0; i < AUTOMATIC_COUNT; i++)
        if (strcmp(name, automatic[i].name) == 0 && !suits_context(desc, i))
            return fsk_host_fail(&desc->host, FSK_ERROR_INVALID_ARGUMENT,
                                 "%s: backend \"%s\" cannot adopt that kind of context; leave the name out", call,
                                 name);
    fsk_backend_candidate candidate = wrap(wrapper, backend, false);
    return fsk_device_create_among(&candidate, 1, desc, device);
}

fsk_result fsk_device_create(const fsk_device_desc *desc, fsk_device **device) {
    static const fsk_device_desc defaults;
    if (!desc) desc = &defaults;
    if (device) *device = NULL;
    for (size_t i = 0; i < desc->backend_count; i++) {
        fsk_result result = fsk_backend_check(&desc->host, call, desc->backends ? desc->backends[i] : NULL);
        if (result < 0) return result;
    }
    if (desc->backend && desc->backend[0]) return create_named(desc, desc->backend, "", device);

    /* A program that brings its own context has chosen, and its user's environment cannot undo that. */
    const char *name = desc->gl_context || desc->vulkan_context ? NULL : getenv("FRISKET_BACKEND");
    return create_named(desc, name && name[0] ? name : "auto", " (from FRISKET_BACKEND)", device);
}

/* ---- Adapters ---- */

static void *reallocate_on_heap(void *user, void *block, size_t size) {
    (void)user;
    if (size) return realloc(block, size);
    free(block);
    return NULL;
}

static void ignore_message(void *user, const fsk_message *message) {
    (void)user;
    (void)message;
}

fsk_result fsk_backend_list_adapters(const fsk_backend *backend, const fsk_host *host, fsk_adapter_fn *visit,
                                     void *user) {
    fsk_result result = fsk_backend_check(host, __func__, backend);
    if (result < 0) return result;
    if (!visit) return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "%s: visit must not be NULL", __func__);
    fsk_host whole = host ? *host : (fsk_host){0};
    if (!whole.reallocate) whole.reallocate = reallocate_on_heap;
    if (!whole.on_message) whole.on_message = ignore_message;
    return backend->list_adapters(&(fsk_backend_config){.backend = backend, .host = &whole}, visit, user);
}
