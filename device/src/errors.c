#include "state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void fski_report(fsk_device *device, fsk_result result, const char *format, ...) {
    if (device->muted && result != FSK_ERROR_DEVICE_LOST) return;
    char text[FSKI_MAX_CAUSE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    /* Labels are cut short, so that none can crowd out the cause. */
    char place[160] = "", subject[160] = "";
    if (device->mode & FSKI_RECORDING && device->pass.label[0])
        snprintf(place, sizeof place, " in %s \"%.100s\"", device->mode == FSKI_BUNDLE ? "bundle" : "pass",
                 device->pass.label);
    if (device->subject && device->subject[0])
        snprintf(subject, sizeof subject, "%s \"%.100s\": ", fski_kind_name(device->subject_kind), device->subject);
    fsk_host_fail(&device->host, result, "%s%s: %s%s", device->call, place, subject, text);
}

static const char *mode_remedy(uint32_t mode, uint32_t allowed_modes) {
    if (allowed_modes == FSKI_BUNDLE) return "no bundle is being recorded; call fsk_bundle_begin() first";
    if (mode == FSKI_BUNDLE) return "a bundle cannot hold this call; call fsk_bundle_end() first";
    if (allowed_modes & FSKI_IDLE) return "a pass is open; call fsk_pass_end() first";
    if (allowed_modes == FSKI_COMPUTE_PASS) return "no compute pass is open; use fsk_pass_begin_compute()";
    if (mode == FSKI_COMPUTE_PASS) return "this needs a render pass, and a compute pass is open; use fsk_pass_begin()";
    return "no pass is open; call fsk_pass_begin() first";
}

void fski_report_mode(fsk_device *device, uint32_t allowed_modes) {
    fski_report(device, FSK_ERROR_INVALID_STATE, "%s", mode_remedy(device->mode, allowed_modes));
}

fsk_result fski_check_enum(fsk_device *device, const char *field, uint32_t value, uint32_t count) {
    if (value < count) return FSK_OK;
    return FSKI_INVALID(device, "%s is %d, which is none of its enumerators", field, (int)value);
}

/* ---- What a backend says ---- */

static void *reallocate_for_backend(void *user, void *block, size_t size) {
    const fsk_host *host = &((fsk_device *)user)->host;
    if (size == 0) {
        fsk_host_free(host, block);
        return NULL;
    }
    return host->reallocate ? host->reallocate(host->user, block, size) : realloc(block, size);
}

static void hear_backend(void *user, const fsk_message *message) {
    fsk_device *device = user;
    if (message->severity == FSK_SEVERITY_ERROR) snprintf(device->cause, sizeof device->cause, "%s", message->text);
    else if (device->host.on_message) device->host.on_message(device->host.user, message);
}

fsk_host fski_backend_host(fsk_device *device) { return (fsk_host){reallocate_for_backend, hear_backend, device}; }

fsk_result fski_backend_result(fsk_device *device, fsk_result result) {
    if (result >= 0) return result;
    const char *cause = device->cause[0] ? device->cause : fsk_result_name(result);
    if (result != FSK_ERROR_DEVICE_LOST) return FSKI_FAIL(device, result, "%s", cause);

    fski_report(device, result, "%s; the device is lost, so destroy it and make another", cause);
    device->mode = FSKI_LOST;
    device->stamp++;
    return result;
}

fsk_result fski_backend_created(fsk_device *device, fsk_result result, void **native) {
    if (result < 0) *native = NULL;
    else device->frame.objects_created++;
    return fski_backend_result(device, result);
}
