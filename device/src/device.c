#include "state.h"

#include <stdio.h>
#include <string.h>

void fski_name_candidate(const fsk_backend_candidate *candidate, char *name, size_t size) {
    if (candidate->inner) snprintf(name, size, "%s:%s", candidate->backend->name, candidate->inner->name);
    else snprintf(name, size, "%s", candidate->backend->name);
}

static bool is_alignment(uint32_t value, uint32_t least) {
    return value >= least && value <= 256 && (value & (value - 1)) == 0;
}

/* The recorder's headroom and the checks of offsets rest on these, so a plug-in is not trusted with them. */
static bool has_sound_alignments(const fsk_backend_traits *traits) {
    const fsk_device_info *info = &traits->info;
    return is_alignment(traits->draw_uniform_alignment, 16) && is_alignment(info->limits.uniform_alignment, 1) &&
           (!info->features.compute || is_alignment(info->limits.storage_alignment, 1));
}

static fsk_result open_backend(fsk_device *device, const fsk_backend_config *config) {
    device->traits = (fsk_backend_traits){0};
    FSKI_TRY(device->backend->open(config, &device->traits, &device->self));
    if (has_sound_alignments(&device->traits)) return FSK_OK;
    device->backend->close(device->self);
    return fsk_host_fail(config->host, FSK_ERROR_DRIVER, "it reports an alignment that <frisket/backend.h> rules out");
}

static fsk_result start(fsk_device *device, const fsk_backend_candidate *candidate, const fsk_device_desc *desc) {
    char name[sizeof device->traits.info.backend];
    fski_name_candidate(candidate, name, sizeof name);
    fski_stored_cache cache = fski_stored_cache_open(&device->host, desc->pipeline_cache, name);
    fsk_backend_config config = {
        .backend = candidate->backend,
        .inner = candidate->inner,
        .host = &device->backend_host,
        .adapter = desc->adapter && desc->adapter[0] ? desc->adapter : NULL,
        .debug = desc->debug,
        .force_depth_fallback = desc->force_depth_fallback,
        .pipeline_cache = cache.payload,
        .window_system = desc->window_system,
        .gl_context = desc->gl_context,
        .vulkan_context = desc->vulkan_context,
    };
    FSKI_TRY(open_backend(device, &config));

    /* Only an open backend knows its adapter. Asking first would slow every start, to spare the rare stale cache. */
    if (cache.payload.size && cache.identity != fski_adapter_identity(&device->traits.info.adapter)) {
        fsk_host_note(&device->host, FSK_SEVERITY_INFO,
                      "the pipeline cache is ignored: another adapter or driver wrote it");
        device->backend->close(device->self);
        config.pipeline_cache = (fsk_data){0};
        FSKI_TRY(open_backend(device, &config));
    }
    memcpy(device->traits.info.backend, name, sizeof name);
    device->traits.info.selection[0] = '\0';
    return FSK_OK;
}

fsk_result fski_device_open(const fsk_backend_candidate *candidate, const fsk_device_desc *desc, fsk_device **device,
                            char *cause) {
    fsk_device *opened = fsk_host_allocate(&desc->host, 1, sizeof *opened);
    if (!opened) {
        snprintf(cause, FSKI_MAX_CAUSE_BYTES, "out of host memory");
        return FSK_ERROR_OUT_OF_MEMORY;
    }
    opened->mode = FSKI_IDLE;
    opened->backend = candidate->backend;
    opened->host = desc->host;
    opened->backend_host = fski_backend_host(opened);
    opened->handle_salt = fski_make_handle_salt(opened);
    fski_recorder_reset(opened);

    fsk_result result = start(opened, candidate, desc);
    if (result < 0) {
        snprintf(cause, FSKI_MAX_CAUSE_BYTES, "%s", opened->cause[0] ? opened->cause : fsk_result_name(result));
        fsk_host_free(&desc->host, opened);
        return result;
    }
    *device = opened;
    return FSK_OK;
}

void fsk_device_destroy(fsk_device *device) {
    if (!device) return;
    if (device->mode != FSKI_LOST) {
        /* An open pass is dropped. Nothing can be done about a failure here. */
        (void)device->backend->submit(device->self, true);
    }
    fski_release_all(device);
    for (size_t i = 0; i < FSK_FILTER_COUNT; i++)
        fski_release_native(device, FSK_OBJECT_SAMPLER, device->default_samplers[i]);
    device->backend->close(device->self);

    fsk_host host = device->host;
    fski_recorder_free(device);
    fski_set_free(&host, &device->vertex_inputs);
    fsk_host_free(&host, device->pass.label);
    fsk_host_free(&host, device->saved_cache);
    fsk_host_free(&host, device);
}

const fsk_device_info *fsk_device_get_info(const fsk_device *device) { return device ? &device->traits.info : NULL; }

const fsk_host *fsk_device_get_host(const fsk_device *device) { return device ? &device->host : NULL; }

fsk_result fsk_device_end_frame(fsk_device *device) {
    FSKI_ENTER(device, FSKI_IDLE);
    device->last_frame = device->frame;
    device->frame = (fsk_frame_stats){0};
    fski_recorder_end_frame(device);
    return FSKI_CALL(device, submit, false);
}

fsk_result fsk_device_flush(fsk_device *device) {
    FSKI_ENTER(device, FSKI_IDLE);
    return FSKI_CALL(device, submit, false);
}

fsk_result fsk_device_wait(fsk_device *device) {
    FSKI_ENTER(device, FSKI_IDLE);
    return FSKI_CALL(device, submit, true);
}

fsk_frame_stats fsk_device_get_stats(const fsk_device *device) {
    return device ? device->last_frame : (fsk_frame_stats){0};
}
