#include "state.h"

static bool is_given(const fsk_attachment *attachment) {
    return attachment->texture.id || attachment->format || attachment->level || attachment->layer;
}

fsk_result fski_check_attachment_format(fsk_device *device, size_t index, fsk_format format, int32_t sample_count) {
    const fsk_format_info *info = fsk_format_describe(format);
    if (info && info->depth != (index == FSKI_DEPTH_ATTACHMENT))
        return FSKI_INVALID(device, "format %s belongs in %s", info->name, info->depth ? "depth_stencil" : "color");
    FSKI_TRY(fski_check_format(device, format, FSK_FORMAT_CAN_RENDER));
    if (sample_count == 1) return FSK_OK;
    if (sample_count < 1 || sample_count & (sample_count - 1))
        return FSKI_INVALID(device, "sample_count is %d; it must be a power of two", sample_count);
    if (!(fski_limits(device)->sample_counts & (uint32_t)sample_count))
        return FSKI_FAIL(device, FSK_ERROR_UNSUPPORTED,
                         "this device cannot take %d samples; choose one of fsk_limits::sample_counts", sample_count);
    return fski_check_format(device, format, FSK_FORMAT_CAN_MULTISAMPLE);
}

/* ---- Planning: every check, on a target that has no handle yet ---- */

static fsk_result plan_given_texture(fsk_device *device, fski_target *plan, size_t index) {
    fsk_attachment *attachment = &plan->attachments[index];
    const fski_texture *texture = fski_find(device, FSKI_KIND_TEXTURE, attachment->texture.id);
    if (!texture) return FSK_ERROR_INVALID_HANDLE;
    const char *label = texture->object.label;
    FSKI_TRY(fski_texture_check_usage(device, texture, FSK_TEXTURE_ATTACHMENT));
    if (attachment->format && attachment->format != texture->desc.format)
        return FSKI_INVALID(device, "the attachment's format is not that of texture \"%s\"; leave it zero", label);
    attachment->format = texture->desc.format;
    if (index == FSKI_DEPTH_ATTACHMENT && plan->formats.list.sample_count > 1)
        return FSKI_INVALID(device, "a multisampled target cannot resolve depth into \"%s\"; give only a format",
                            label);

    fski_texel_span slice;
    fsk_texture_region region = {.level = attachment->level, .z = attachment->layer, .depth = 1};
    FSKI_TRY(fski_texture_span(device, texture, &region, 0, &slice));
    if (!plan->width) plan->width = slice.region.width;
    if (!plan->height) plan->height = slice.region.height;
    if (plan->width != slice.region.width || plan->height != slice.region.height)
        return FSKI_INVALID(device, "it is %dx%d, and level %d of texture \"%s\" is %dx%d; the sizes must agree",
                            plan->width, plan->height, attachment->level, label, slice.region.width,
                            slice.region.height);

    for (const fsk_attachment *other = plan->attachments; other < attachment; other++)
        if (other->texture.id == attachment->texture.id && other->level == attachment->level &&
            other->layer == attachment->layer)
            return FSKI_INVALID(device, "texture \"%s\" is attached twice at the same level and layer", label);
    return FSK_OK;
}

static fsk_result plan_attachment(fsk_device *device, fski_target *plan, size_t index, const fsk_attachment *given) {
    fsk_attachment *attachment = &plan->attachments[index];
    *attachment = *given;
    if (given->texture.id) FSKI_TRY(plan_given_texture(device, plan, index));
    else if (given->level || given->layer)
        return FSKI_INVALID(device, "an attachment has a level or layer, and no texture");
    return fski_check_attachment_format(device, index, attachment->format, plan->formats.list.sample_count);
}

static fsk_result plan_target(fsk_device *device, const fsk_render_target_desc *desc, fski_target *plan) {
    fsk_target_formats *list = &plan->formats.list;
    plan->width = desc->width;
    plan->height = desc->height;
    list->sample_count = desc->sample_count ? desc->sample_count : 1;
    for (size_t i = 0; i < FSK_MAX_COLOR_ATTACHMENTS && is_given(&desc->color[i]); i++) {
        FSKI_TRY(plan_attachment(device, plan, i, &desc->color[i]));
        list->color[list->color_count++] = plan->attachments[i].format;
    }
    for (size_t i = list->color_count; i < FSK_MAX_COLOR_ATTACHMENTS; i++)
        if (is_given(&desc->color[i]))
            return FSKI_INVALID(device, "color[%zu] comes after an empty attachment; leave no gap", i);
    if (is_given(&desc->depth_stencil))
        FSKI_TRY(plan_attachment(device, plan, FSKI_DEPTH_ATTACHMENT, &desc->depth_stencil));
    list->depth_stencil = plan->attachments[FSKI_DEPTH_ATTACHMENT].format;
    if (!list->color_count && !list->depth_stencil)
        return FSKI_INVALID(device, "it has no attachment; give a texture or a format in color[0] or depth_stencil");

    _Static_assert(FSK_FORMAT_COUNT <= 256, "a format fits in a byte of the code");
    plan->formats.code = (uint64_t)list->sample_count;
    for (size_t i = 0; i < FSKI_MAX_ATTACHMENTS; i++)
        plan->formats.code = plan->formats.code << 8 | plan->attachments[i].format;

    FSKI_TRY(fski_check_size(device, "width", plan->width, fski_limits(device)->texture_size));
    return fski_check_size(device, "height", plan->height, fski_limits(device)->texture_size);
}

/* ---- Building ---- */

/* Makes what the attachment lacks. `drawn` is what draws go to, and `resolved` where its samples end up. */
static fsk_result build_attachment(fsk_device *device, fski_target *target, size_t index, fsk_backend_attachment *drawn,
                                   fsk_backend_attachment *resolved) {
    fsk_attachment *attachment = &target->attachments[index];
    fsk_backend_texture request = {
        .desc = {.label = target->object.label,
                 .format = attachment->format,
                 .usage = FSK_TEXTURE_ATTACHMENT,
                 .width = target->width,
                 .height = target->height,
                 .depth = 1,
                 .levels = 1},
        .sample_count = target->formats.list.sample_count,
    };
    if (request.sample_count > 1) {
        FSKI_TRY(FSKI_CREATE(device, create_texture, &request, &target->samples[index]));
        drawn->texture = target->samples[index];
        if (!resolved) return FSK_OK;
        drawn = resolved;
    }
    if (!attachment->texture.id) {
        if (device->traits.info.formats[attachment->format] & FSK_FORMAT_CAN_SAMPLE)
            request.desc.usage |= FSK_TEXTURE_SAMPLED;
        FSKI_TRY(fski_texture_new(device, &request.desc, NULL, &attachment->texture.id));
        target->owns[index] = true;
    }
    fski_object *texture = fski_look_up(device, FSKI_KIND_TEXTURE, attachment->texture.id);
    texture->owned |= target->owns[index];
    *drawn = (fsk_backend_attachment){texture->native, attachment->level, attachment->layer};
    return FSK_OK;
}

static fsk_result build_target(fsk_device *device, fski_target *target) {
    fsk_backend_target request = {target->object.label, target->width, target->height, target->formats.list};
    for (size_t i = 0; i < request.formats.color_count; i++)
        FSKI_TRY(build_attachment(device, target, i, &request.color[i], &request.resolve[i]));
    if (request.formats.depth_stencil)
        FSKI_TRY(build_attachment(device, target, FSKI_DEPTH_ATTACHMENT, &request.depth_stencil, NULL));
    return FSKI_CREATE(device, create_render_target, &request, &target->object.native);
}

fsk_result fski_target_new(fsk_device *device, const fsk_render_target_desc *desc, uint64_t *id) {
    fski_target plan = {0};
    FSKI_TRY(plan_target(device, desc, &plan));
    fski_target *made = fski_object_new(device, FSKI_KIND_TARGET, sizeof *made);
    if (!made) return FSK_ERROR_OUT_OF_MEMORY;
    plan.object = made->object;
    *made = plan;

    fsk_result result = build_target(device, made);
    if (result < 0) fski_target_destroy(device, made);
    else *id = made->object.id;
    return result;
}

fsk_result fsk_render_target_create(fsk_device *device, const fsk_render_target_desc *desc, fsk_render_target *target) {
    FSKI_ENTER_CREATE(device, FSKI_WORKING, FSKI_KIND_TARGET, desc, target);
    return fski_target_new(device, desc, &target->id);
}

/* ---- Destroying and describing ---- */

void fski_target_destroy(fsk_device *device, fski_target *target) {
    fski_target gone = *target;
    fski_object_destroy(device, &target->object);
    for (size_t i = 0; i < FSKI_MAX_ATTACHMENTS; i++)
        if (gone.owns[i])
            fski_object_destroy(device, fski_look_up(device, FSKI_KIND_TEXTURE, gone.attachments[i].texture.id));
}

void fski_target_release(fsk_device *device, fski_object *object) {
    for (size_t i = 0; i < FSKI_MAX_ATTACHMENTS; i++)
        fski_release_native(device, FSK_OBJECT_TEXTURE, ((fski_target *)object)->samples[i]);
}

fsk_result fsk_render_target_destroy(fsk_device *device, fsk_render_target target) {
    if (!target.id) return FSK_OK;
    FSKI_ENTER(device, FSKI_ALWAYS);
    fski_target *found = fski_find(device, FSKI_KIND_TARGET, target.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    if (found->object.owned) return FSKI_INVALID(device, "a swap chain owns it; destroy that instead");
    if (device->mode == FSKI_RENDER_PASS && device->pass.target == found)
        return FSKI_FAIL(device, FSK_ERROR_INVALID_STATE, "the open pass draws into it; call fsk_pass_end() first");
    fski_target_destroy(device, found);
    return FSK_OK;
}

fsk_result fsk_render_target_describe(fsk_device *device, fsk_render_target target, fsk_render_target_desc *desc) {
    FSKI_ENTER(device, FSKI_ALWAYS);
    const fski_target *found = fski_find(device, FSKI_KIND_TARGET, target.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    if (!desc) return fski_fail_null(device, "desc");
    *desc = (fsk_render_target_desc){found->object.label, found->width, found->height, found->formats.list.sample_count,
                                     .depth_stencil = found->attachments[FSKI_DEPTH_ATTACHMENT]};
    for (size_t i = 0; i < FSK_MAX_COLOR_ATTACHMENTS; i++) desc->color[i] = found->attachments[i];
    return FSK_OK;
}
