/* Trying backends in turn. Which ones there are to try is for <frisket/backends.h> to say. */
#include "state.h"

#include <stdio.h>
#include <string.h>

static const char call[] = "fsk_device_create";

fsk_result fsk_backend_check(const fsk_host *host, const char *context, const fsk_backend *backend) {
    const fsk_backend *b = backend;
    if (!b) return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "%s: the backend must not be NULL", context);
    if (b->version != FSK_BACKEND_VERSION)
        return fsk_host_fail(host, FSK_ERROR_UNSUPPORTED,
                             "%s: the backend was built for version %u of <frisket/backend.h>, and this is version %d; "
                             "build it again",
                             context, b->version, FSK_BACKEND_VERSION);
    bool complete = b->name && b->list_adapters && b->open && b->close && b->create_buffer && b->create_texture &&
                    b->create_sampler && b->create_render_target && b->create_binding_layout && b->create_program &&
                    b->create_bindings && b->create_pipeline && b->create_readback && b->create_query_pool &&
                    b->create_swap_chain && b->destroy && b->update_buffer && b->update_texture && b->copy_buffer &&
                    b->copy_buffer_to_texture && b->copy_texture_to_buffer && b->copy_texture && b->generate_mipmaps &&
                    b->run_pass && b->present && b->submit && b->fetch_readback && b->fetch_queries &&
                    b->get_native_texture && b->save_pipeline_cache;
    if (complete) return FSK_OK;
    return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT,
                         "%s: backend \"%s\" has a NULL entry; all but zero_level are required", context,
                         b->name ? b->name : "");
}

static fsk_result check_request(const fsk_backend_candidate *candidates, size_t count, const fsk_device_desc *desc) {
    const fsk_host *host = &desc->host;
    if (!candidates || count == 0)
        return fsk_host_fail(host, FSK_ERROR_UNAVAILABLE, "%s: there is no backend to try", call);
    if (desc->gl_context && desc->vulkan_context)
        return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "%s: give gl_context or vulkan_context, not both", call);
    for (size_t i = 0; i < count; i++) {
        FSKI_TRY(fsk_backend_check(host, call, candidates[i].backend));
        if (candidates[i].inner) FSKI_TRY(fsk_backend_check(host, call, candidates[i].inner));
    }
    return FSK_OK;
}

typedef struct search {
    const fsk_device_desc *desc;
    fsk_device *best;
    char passed_over[sizeof((fsk_device_info *)0)->selection];
} search;

static void pass_over(search *s, const char *name, const char *reason) {
    fsk_host_note(&s->desc->host, FSK_SEVERITY_INFO, "passed over %s: %s", name, reason);
    size_t used = strlen(s->passed_over);
    int line_length = (int)strcspn(reason, "\n");
    snprintf(s->passed_over + used, sizeof s->passed_over - used, "%s: %.*s\n", name,
             line_length < 300 ? line_length : 300, reason);
}

static bool is_software(const fsk_device *device) { return device->traits.info.adapter.software; }

/* Keeps the better of `device` and the best so far, which is software if there is one. */
static void keep_better(search *s, fsk_device *device) {
    fsk_device *loser = device;
    if (!s->best || !is_software(device)) {
        loser = s->best;
        s->best = device;
    }
    if (!loser) return;
    char reason[FSKI_MAX_CAUSE_BYTES];
    snprintf(reason, sizeof reason, "%s is a software adapter", loser->traits.info.adapter.name);
    pass_over(s, loser->traits.info.backend, reason);
    fsk_device_destroy(loser);
}

/* The error is one line, so the reasons are joined. */
static fsk_result fail_all(search *s) {
    char reasons[2 * sizeof s->passed_over], *end = reasons;
    for (const char *c = s->passed_over; *c; c++) {
        if (*c != '\n') *end++ = *c;
        else if (c[1]) end += sprintf(end, "; ");
    }
    *end = '\0';
    return fsk_host_fail(&s->desc->host, FSK_ERROR_UNAVAILABLE, "%s: no backend could start (%s)", call, reasons);
}

fsk_result fsk_device_create_among(const fsk_backend_candidate *candidates, size_t count, const fsk_device_desc *desc,
                                   fsk_device **device) {
    static const fsk_device_desc defaults;
    search s = {.desc = desc ? desc : &defaults};
    const fsk_host *host = &s.desc->host;
    if (!device) return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "%s: device must not be NULL", call);
    *device = NULL;
    FSKI_TRY(check_request(candidates, count, s.desc));

    bool driver_started = false;
    for (size_t i = 0; i < count && (!s.best || is_software(s.best)); i++) {
        if (candidates[i].same_driver && driver_started) continue;
        char name[sizeof((fsk_device_info *)0)->backend], cause[FSKI_MAX_CAUSE_BYTES];
        fski_name_candidate(&candidates[i], name, sizeof name);
        fsk_device *opened = NULL;
        fsk_result result = fski_device_open(&candidates[i], s.desc, &opened, cause);
        driver_started = result >= 0;
        if (driver_started) keep_better(&s, opened);
        else if (count == 1)
            return fsk_host_fail(host, result, "%s: backend \"%s\" cannot start: %s", call, name, cause);
        else pass_over(&s, name, cause);
    }
    if (!s.best) return fail_all(&s);
    memcpy(s.best->traits.info.selection, s.passed_over, sizeof s.passed_over);
    *device = s.best;
    return FSK_OK;
}

fsk_result fsk_device_create_on(const fsk_backend *backend, const fsk_backend *inner, const fsk_device_desc *desc,
                                fsk_device **device) {
    return fsk_device_create_among(&(fsk_backend_candidate){backend, inner}, 1, desc, device);
}
