#include "state.h"

#include <string.h>

fsk_result fsk_debug_group_push(fsk_device *device, const char *name) {
    FSKI_ENTER(device, FSKI_IDLE | FSKI_PASS);
    if (!name) return fski_fail_null(device, "name");
    if (device->debug_group_depth == FSK_MAX_DEBUG_GROUP_DEPTH)
        return FSKI_FAIL(device, FSK_ERROR_LIMIT, "groups nest at most %d deep; pop one before \"%.100s\"",
                         FSK_MAX_DEBUG_GROUP_DEPTH, name);
    size_t size = strlen(name) + 1;
    FSKI_TRY(fski_reserve(device, 0, size));
    fski_recorder *recorder = &device->recorder;
    fsk_pass_data_range range = fski_take_data(recorder, size, 1);
    memcpy(recorder->data + range.offset, name, size);
    fski_record(recorder, FSK_COMMAND_PUSH_DEBUG_GROUP)->as.data = range;
    FSKI_TRY(fski_recorder_run_if_idle(device));
    device->debug_group_depth++;
    return FSK_OK;
}

void fski_close_debug_group(fsk_device *device) {
    fski_record(&device->recorder, FSK_COMMAND_POP_DEBUG_GROUP);
    device->debug_group_depth--;
}

fsk_result fsk_debug_group_pop(fsk_device *device) {
    FSKI_ENTER(device, FSKI_IDLE | FSKI_PASS);
    bool in_pass = device->mode & FSKI_PASS;
    if (device->debug_group_depth == (in_pass ? device->pass.outer_debug_groups : 0))
        return FSKI_FAIL(device, FSK_ERROR_INVALID_STATE, "no debug group is open%s; call fsk_debug_group_push() first",
                         in_pass ? " in this pass" : "");
    FSKI_TRY(fski_reserve(device, 0, 0));
    fski_close_debug_group(device);
    return fski_recorder_run_if_idle(device);
}
