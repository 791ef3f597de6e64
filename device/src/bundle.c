/*
 * Bundles. One is recorded just as a pass is, and keeps the commands, their data and the handles of all that they
 * use. Running it checks that those are alive, and appends the commands to the pass. Backends never see a bundle.
 */
#include "state.h"

#include <string.h>

typedef struct bundle_object {
    fski_object object;
    uint64_t formats;
    fski_command_counts counts;
    /* These three arrays are one block, which starts with `parts`. */
    uint64_t *parts;
    fsk_command *commands;
    unsigned char *data;
    size_t part_count, command_count, data_size;
} bundle_object;

fsk_result fsk_bundle_begin(fsk_device *device, const fsk_bundle_desc *desc) {
    FSKI_ENTER(device, FSKI_IDLE);
    if (!desc) return fski_fail_null(device, "desc");
    fski_set_subject(device, FSKI_KIND_BUNDLE, desc->label);
    const fski_target *target = fski_find(device, FSKI_KIND_TARGET, desc->target.id);
    if (!target) return FSK_ERROR_INVALID_HANDLE;
    return fski_recording_begin(device, FSKI_BUNDLE, desc->label, &target->formats);
}

static fsk_result keep_recording(fsk_device *device, uint64_t *id) {
    const fski_recorder *recorder = &device->recorder;
    fski_set_subject(device, FSKI_KIND_BUNDLE, device->pass.label);
    bundle_object *made = fski_object_new(device, FSKI_KIND_BUNDLE, sizeof *made);
    if (!made) return FSK_ERROR_OUT_OF_MEMORY;
    made->formats = device->pass.formats.code;
    made->counts = recorder->counts;
    made->command_count = recorder->command_count;
    made->data_size = recorder->data_size;
    for (const fski_object *used = recorder->used; used; used = used->next_used) made->part_count++;

    size_t command_bytes = made->command_count * sizeof *made->commands;
    made->parts =
        fsk_host_allocate(&device->host, 1, made->part_count * sizeof *made->parts + command_bytes + made->data_size);
    if (!made->parts) return fski_object_finish(device, &made->object, fski_fail_memory(device), id);
    uint64_t *part = made->parts;
    for (const fski_object *used = recorder->used; used; used = used->next_used) *part++ = used->id;
    made->commands = (fsk_command *)part;
    made->data = (unsigned char *)part + command_bytes;
    if (command_bytes) memcpy(made->commands, recorder->commands, command_bytes);
    if (made->data_size) memcpy(made->data, recorder->data, made->data_size);
    *id = made->object.id;
    return FSK_OK;
}

fsk_result fsk_bundle_end(fsk_device *device, fsk_bundle *bundle) {
    if (bundle) bundle->id = 0;
    FSKI_ENTER(device, FSKI_BUNDLE);
    fsk_result result = bundle ? keep_recording(device, &bundle->id) : fski_fail_null(device, "bundle");
    fski_recorder_reset(device);
    fski_recording_end(device);
    return result;
}

void fski_bundle_release(fsk_device *device, fski_object *object) {
    fsk_host_free(&device->host, ((bundle_object *)object)->parts);
}

fsk_result fsk_bundle_destroy(fsk_device *device, fsk_bundle bundle) {
    return fski_destroy_handle(device, __func__, FSKI_KIND_BUNDLE, bundle.id);
}

void fski_bundles_replace_pipeline(fsk_device *device, const void *from, void *to) {
    const fski_slots *slots = &device->slots[FSKI_KIND_BUNDLE];
    for (size_t i = 0; i < slots->count; i++) {
        bundle_object *bundle = (bundle_object *)slots->items[i].object;
        for (size_t j = 0; bundle && j < bundle->command_count; j++) {
            fsk_command *command = &bundle->commands[j];
            if (command->kind == FSK_COMMAND_PIPELINE && command->as.object == from) command->as.object = to;
        }
    }
}

/* ---- Running ---- */

static fsk_result use_parts(fsk_device *device, bundle_object *bundle) {
    for (size_t i = 0; i < bundle->part_count; i++) {
        const fski_object *part = fski_find_part(device, &bundle->object, bundle->parts[i]);
        if (!part) return FSK_ERROR_INVALID_HANDLE;
        FSKI_TRY(fski_check_not_attached(device, part));
    }
    for (size_t i = 0; i < bundle->part_count; i++)
        fski_mark_used(&device->recorder, fski_find_part(device, &bundle->object, bundle->parts[i]));
    bundle->object.stamp = device->stamp;
    return FSK_OK;
}

static void append(fsk_device *device, const bundle_object *bundle) {
    fski_recorder *recorder = &device->recorder;
    uint32_t base = 0;
    if (bundle->data_size) {
        base = fski_take_data(recorder, bundle->data_size, device->traits.draw_uniform_alignment).offset;
        memcpy(recorder->data + base, bundle->data, bundle->data_size);
    }
    fsk_command *commands = recorder->commands + recorder->command_count;
    for (size_t i = 0; i < bundle->command_count; i++) {
        commands[i] = bundle->commands[i];
        if (commands[i].kind == FSK_COMMAND_UNIFORMS) commands[i].as.data.offset += base;
        if (commands[i].kind == FSK_COMMAND_BINDINGS) commands[i].as.bindings.offsets.offset += base;
    }
    recorder->command_count += bundle->command_count;
    recorder->counts.draws += bundle->counts.draws;
    recorder->counts.pipeline_changes += bundle->counts.pipeline_changes;
    recorder->counts.bindings_changes += bundle->counts.bindings_changes;
}

fsk_result fsk_pass_run_bundle(fsk_device *device, fsk_bundle bundle) {
    FSKI_ENTER(device, FSKI_RENDER_PASS);
    bundle_object *found = fski_find(device, FSKI_KIND_BUNDLE, bundle.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    if (found->formats != device->pass.formats.code)
        return FSKI_INVALID(device,
                            "it was recorded for other formats or samples than render target \"%s\" has; record "
                            "another for this target",
                            device->pass.target->object.label);
    FSKI_TRY(fski_reserve(device, found->command_count, found->data_size));
    if (found->object.stamp != device->stamp) FSKI_TRY(use_parts(device, found));
    FSKI_TRY(fski_apply_state(device, FSKI_DIRTY_INHERITED));
    append(device, found);
    fski_encoder_forget(&device->encoder, false);
    return FSK_OK;
}
