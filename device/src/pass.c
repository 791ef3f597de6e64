/* Beginning, splitting and ending passes. */
#include "state.h"

#include <math.h>
#include <string.h>

/* ---- What passes and bundles share ---- */

fsk_result fski_recording_begin(fsk_device *device, uint32_t mode, const char *label, const fski_formats *formats) {
    fski_pass *pass = &device->pass;
    if (!label) label = "";
    size_t label_size = strlen(label) + 1;
    if (!fsk_host_reserve(&device->host, &pass->label, &pass->label_capacity, label_size, 1))
        return fski_fail_memory(device);
    memcpy(pass->label, label, label_size);
    *pass = (fski_pass){
        .formats = *formats,
        .next = {.label = pass->label},
        .label = pass->label,
        .label_capacity = pass->label_capacity,
        .number = pass->number + 1,
        .outer_debug_groups = device->debug_group_depth,
    };
    device->encoder = (fski_encoder){0};
    fski_encoder_forget(&device->encoder, mode == FSKI_RENDER_PASS);
    device->mode = mode;
    return FSK_OK;
}

void fski_recording_end(fsk_device *device) {
    if (device->mode != FSKI_LOST) device->mode = FSKI_IDLE;
    fski_release_retired(device);
}

/* ---- Beginning ---- */

/* GL and Vulkan leave the result undefined where a value does not fit an integer format. */
static fsk_result check_clear_channel(fsk_device *device, const fsk_format_info *format, float value) {
    if (isnan(value)) return FSKI_INVALID(device, "a clear colour is not a number");
    if (fski_scalar_for(format->type) == FSK_SCALAR_FLOAT) return FSK_OK;
    int64_t span = INT64_C(1) << (8 * format->block_bytes / format->channels);
    double least = format->type == FSK_CHANNEL_TYPE_SINT ? -0.5 * (double)span : 0, most = least + (double)span - 1;
    if (value >= least && value <= most && value == (float)(int64_t)value) return FSK_OK;
    return FSKI_INVALID(device, "a clear colour has %g, and format %s takes whole numbers from %.0f to %.0f", value,
                        format->name, least, most);
}

static fsk_result plan_color(fsk_device *device, fsk_format format, fsk_color_action *action) {
    FSKI_CHECK_ENUM(device, "a colour attachment's load", action->load, FSK_LOAD_COUNT);
    const fsk_format_info *info = fsk_format_describe(format);
    if (!info || action->load != FSK_LOAD_CLEAR) {
        action->clear = (fsk_color){0};
        return FSK_OK;
    }
    float *channels[] = {&action->clear.r, &action->clear.g, &action->clear.b, &action->clear.a};
    for (size_t i = 0; i < 4; i++) {
        if (i < info->channels) FSKI_TRY(check_clear_channel(device, info, *channels[i]));
        else *channels[i] = 0;
    }
    return FSK_OK;
}

static fsk_result plan_actions(fsk_device *device, const fsk_pass_desc *desc, const fski_target *target,
                               fsk_backend_pass *plan) {
    for (size_t i = 0; i < FSK_MAX_COLOR_ATTACHMENTS; i++) {
        plan->color[i] = desc->color[i];
        FSKI_TRY(plan_color(device, target->attachments[i].format, &plan->color[i]));
    }
    FSKI_CHECK_ENUM(device, "depth.load", desc->depth.load, FSK_LOAD_COUNT);
    FSKI_CHECK_ENUM(device, "stencil.load", desc->stencil.load, FSK_LOAD_COUNT);
    if (!(desc->depth.clear >= 0 && desc->depth.clear <= 1))
        return FSKI_INVALID(device, "depth.clear is %g; it must lie from 0 to 1", desc->depth.clear);
    plan->depth = desc->depth;
    plan->depth.literal = true;
    if (desc->depth.clear == 0 && !desc->depth.literal) plan->depth.clear = 1;
    plan->stencil = desc->stencil;
    return FSK_OK;
}

static void mark_attachments(fsk_device *device) {
    for (size_t i = 0; i < FSKI_MAX_ATTACHMENTS; i++)
        if (device->pass.attachments[i]) fski_mark_written(&device->recorder, device->pass.attachments[i]);
}

fsk_result fsk_pass_begin(fsk_device *device, const fsk_pass_desc *desc) {
    FSKI_ENTER(device, FSKI_IDLE);
    if (!desc) return fski_fail_null(device, "desc");
    fski_target *target = fski_find(device, FSKI_KIND_TARGET, desc->target.id);
    if (!target) return FSK_ERROR_INVALID_HANDLE;
    fski_object *attachments[FSKI_MAX_ATTACHMENTS] = {0};
    for (size_t i = 0; i < FSKI_MAX_ATTACHMENTS; i++) {
        uint64_t id = target->attachments[i].texture.id;
        attachments[i] = id ? fski_find_part(device, &target->object, id) : NULL;
        if (id && !attachments[i]) return FSK_ERROR_INVALID_HANDLE;
    }
    fsk_backend_pass plan = {.target = target->object.native};
    FSKI_TRY(plan_actions(device, desc, target, &plan));
    FSKI_TRY(fski_recording_begin(device, FSKI_RENDER_PASS, desc->label, &target->formats));

    fski_pass *pass = &device->pass;
    plan.label = pass->label;
    pass->next = plan;
    pass->target = target;
    memcpy(pass->attachments, attachments, sizeof attachments);
    mark_attachments(device);

    fsk_irect whole = {0, 0, target->width, target->height};
    device->encoder.wanted.viewport = (fsk_viewport){whole, 0, 1};
    device->encoder.wanted.scissor = whole;
    return FSK_OK;
}

fsk_result fsk_pass_begin_compute(fsk_device *device, const char *label) {
    FSKI_ENTER(device, FSKI_IDLE);
    if (!fski_features(device)->compute) return fski_fail_feature(device, "compute");
    return fski_recording_begin(device, FSKI_COMPUTE_PASS, label, &fski_compute_formats);
}

fsk_result fski_check_not_attached(fsk_device *device, const fski_object *resource) {
    for (size_t i = 0; i < FSKI_MAX_ATTACHMENTS; i++)
        if (device->pass.attachments[i] == resource)
            return FSKI_INVALID(device, "the pass draws into texture \"%s\", so it cannot sample it; sample a copy",
                                resource->label);
    return FSK_OK;
}

/* ---- Splitting ---- */

static fsk_result split(fsk_device *device) {
    fski_pass *pass = &device->pass;
    fsk_backend_pass first = pass->next;
    for (size_t i = 0; i < FSK_MAX_COLOR_ATTACHMENTS; i++) first.color[i].discard = false;
    first.depth.discard = first.stencil.discard = false;
    fsk_result result = fski_recorder_run(device, first);

    fski_encoder_forget(&device->encoder, device->mode == FSKI_RENDER_PASS);
    mark_attachments(device);
    FSKI_TRY(result);
    for (size_t i = 0; i < FSK_MAX_COLOR_ATTACHMENTS; i++) pass->next.color[i].load = FSK_LOAD_KEEP;
    pass->next.depth.load = pass->next.stencil.load = FSK_LOAD_KEEP;
    device->frame.pass_splits++;
    return FSK_OK;
}

fsk_result fski_order_transfer(fsk_device *device, const fski_object *from, const fski_object *to) {
    uint64_t serial = device->recorder.serial;
    if (!(device->mode & FSKI_PASS) || (to->used_in != serial && (!from || from->written_in != serial))) return FSK_OK;
    if (device->pass.open_query_pool)
        return FSKI_FAIL(device, FSK_ERROR_INVALID_STATE,
                         "this would split the pass inside an occlusion query; call fsk_query_end() first");
    return split(device);
}

/* ---- Ending ---- */

fsk_result fsk_pass_end(fsk_device *device) {
    FSKI_ENTER(device, FSKI_PASS);
    fski_pass *pass = &device->pass;
    bool open_query = pass->open_query_pool != NULL;
    bool open_group = device->debug_group_depth > pass->outer_debug_groups;
    if (open_query) fski_close_query(device);
    while (device->debug_group_depth > pass->outer_debug_groups) fski_close_debug_group(device);

    device->frame.passes++;
    fsk_result result = fski_recorder_run(device, pass->next);
    if (result >= 0 && (open_query || open_group))
        result = FSKI_FAIL(device, FSK_ERROR_INVALID_STATE, "%s was left open; call %s() before the pass ends",
                           open_query ? "an occlusion query" : "a debug group",
                           open_query ? "fsk_query_end" : "fsk_debug_group_pop");
    fski_recording_end(device);
    return result;
}

fsk_result fsk_pass_end_after(fsk_device *device, fsk_result so_far) {
    if (!device || so_far >= FSK_OK) return fsk_pass_end(device);
    device->muted = true;
    fsk_result result = fsk_pass_end(device);
    device->muted = false;
    return result == FSK_ERROR_DEVICE_LOST ? result : so_far;
}
