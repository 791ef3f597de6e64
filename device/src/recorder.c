#include "state.h"

#include <string.h>

enum {
    /* Memory is given back once this many frames in a row have used under a quarter of it. */
    WATCHED_FRAMES = 64,
    ALWAYS_KEPT_BYTES = 256 * 1024,
};

fsk_result fski_reserve(fsk_device *device, size_t commands, size_t bytes) {
    fski_recorder *r = &device->recorder;
    size_t needed_commands = r->command_count + commands + FSKI_COMMAND_HEADROOM;
    size_t needed_bytes = r->data_size + bytes + FSKI_DATA_HEADROOM;
    if (needed_bytes > FSK_MAX_BUFFER_BYTES)
        return FSKI_FAIL(device, FSK_ERROR_LIMIT, "a pass holds at most %d bytes of uniforms; end it and begin another",
                         FSK_MAX_BUFFER_BYTES);
    if (!fsk_host_reserve(&device->host, &r->commands, &r->command_capacity, needed_commands, sizeof *r->commands) ||
        !fsk_host_reserve(&device->host, &r->data, &r->data_capacity, needed_bytes, 1))
        return fski_fail_memory(device);
    return FSK_OK;
}

void fski_recorder_reset(fsk_device *device) {
    fski_recorder *r = &device->recorder;
    if (r->peak_commands < r->command_count) r->peak_commands = r->command_count;
    if (r->peak_data < r->data_size) r->peak_data = r->data_size;
    r->command_count = r->data_size = 0;
    r->counts = (fski_command_counts){0};
    r->has_queries = false;
    r->used = NULL;
    r->serial++;
    device->stamp++;
}

fsk_result fski_recorder_run(fsk_device *device, fsk_backend_pass pass) {
    fski_recorder *r = &device->recorder;
    pass.commands = r->commands;
    pass.command_count = r->command_count;
    pass.has_queries = r->has_queries;
    if (r->data_size) {
        /* The last uniforms can be read to the full length, which the headroom allows for. */
        memset(r->data + r->data_size, 0, FSK_MAX_DRAW_UNIFORM_BYTES);
        pass.data = (fsk_data){r->data, r->data_size + FSK_MAX_DRAW_UNIFORM_BYTES};
    }
    fsk_result result = fski_run_zeroed_pass(device, &pass);
    if (result < 0)
        for (fski_object *object = r->used; object; object = object->next_used)
            if (object->kind == FSKI_KIND_QUERY_POOL) fski_query_pool_forget_pass(device, object);

    device->frame.draws += r->counts.draws;
    device->frame.dispatches += r->counts.dispatches;
    device->frame.pipeline_changes += r->counts.pipeline_changes;
    device->frame.bindings_changes += r->counts.bindings_changes;
    fski_recorder_reset(device);
    return result;
}

fsk_result fski_recorder_run_if_idle(fsk_device *device) {
    return device->mode == FSKI_IDLE ? fski_recorder_run(device, (fsk_backend_pass){.label = ""}) : FSK_OK;
}

static bool is_oversized(size_t capacity_bytes, size_t peak_bytes) {
    return capacity_bytes > ALWAYS_KEPT_BYTES && capacity_bytes / 4 > peak_bytes;
}

void fski_recorder_end_frame(fsk_device *device) {
    fski_recorder *r = &device->recorder;
    if (++r->frames_watched < WATCHED_FRAMES) return;
    if (is_oversized(r->command_capacity * sizeof *r->commands, r->peak_commands * sizeof *r->commands) ||
        is_oversized(r->data_capacity, r->peak_data))
        fski_recorder_free(device);
    r->frames_watched = 0;
    r->peak_commands = r->peak_data = 0;
}

void fski_recorder_free(fsk_device *device) {
    fski_recorder *r = &device->recorder;
    fsk_host_free(&device->host, r->commands);
    fsk_host_free(&device->host, r->data);
    *r = (fski_recorder){.serial = r->serial};
}
