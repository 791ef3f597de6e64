/* Swap chains. The target that one lends out is the front end's own; the backend only copies it to the window. */
#include "state.h"

typedef enum frame_state { NEVER_ACQUIRED, SKIPPED, ACQUIRED } frame_state;

typedef struct swap_chain {
    fski_object object;
    fsk_render_target_desc target_desc;
    fski_target *target;
    frame_state frame;
} swap_chain;

static fsk_result check_desc(fsk_device *device, const fsk_swap_chain_desc *desc) {
    if (!fski_features(device)->windows)
        return FSKI_FAIL(device, FSK_ERROR_UNSUPPORTED,
                         "this device has no windows feature; create it with a window_system");
    if (!desc->window) return fski_fail_null(device, "window");
    if (desc->format != FSK_FORMAT_RGBA8 && desc->format != FSK_FORMAT_RGBA8_SRGB)
        return FSKI_INVALID(device, "a window's format must be RGBA8 or RGBA8_SRGB");
    FSKI_TRY(fski_check_attachment_format(device, 0, desc->format, desc->sample_count));
    if (!desc->depth_stencil) return FSK_OK;
    return fski_check_attachment_format(device, FSKI_DEPTH_ATTACHMENT, desc->depth_stencil, desc->sample_count);
}

fsk_result fsk_swap_chain_create(fsk_device *device, const fsk_swap_chain_desc *desc, fsk_swap_chain *chain) {
    FSKI_ENTER_CREATE(device, FSKI_WORKING, FSKI_KIND_SWAP_CHAIN, desc, chain);
    fsk_swap_chain_desc filled = *desc;
    if (!filled.format) filled.format = FSK_FORMAT_RGBA8;
    if (!filled.sample_count) filled.sample_count = 1;
    FSKI_TRY(check_desc(device, &filled));

    swap_chain *made = fski_object_new(device, FSKI_KIND_SWAP_CHAIN, sizeof *made);
    if (!made) return FSK_ERROR_OUT_OF_MEMORY;
    made->target_desc = (fsk_render_target_desc){.sample_count = filled.sample_count,
                                                 .color[0].format = filled.format,
                                                 .depth_stencil.format = filled.depth_stencil};
    filled.label = made->object.label;
    fsk_result result = FSKI_CREATE(device, create_swap_chain, &filled, &made->object.native);
    return fski_object_finish(device, &made->object, result, &chain->id);
}

fsk_result fsk_swap_chain_destroy(fsk_device *device, fsk_swap_chain chain) {
    if (!chain.id) return FSK_OK;
    FSKI_ENTER(device, FSKI_IDLE | FSKI_LOST);
    swap_chain *found = fski_find(device, FSKI_KIND_SWAP_CHAIN, chain.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    if (found->target) fski_target_destroy(device, found->target);
    fski_object_destroy(device, &found->object);
    return FSK_OK;
}

/* The old target goes only once there is a new one. */
static fsk_result resize(fsk_device *device, swap_chain *chain, int32_t width, int32_t height) {
    chain->target_desc.width = width;
    chain->target_desc.height = height;
    uint64_t id = 0;
    FSKI_TRY(fski_target_new(device, &chain->target_desc, &id));
    if (chain->target) fski_target_destroy(device, chain->target);
    chain->target = fski_look_up(device, FSKI_KIND_TARGET, id);
    chain->target->object.owned = true;
    return FSK_OK;
}

fsk_result fsk_swap_chain_acquire(fsk_device *device, fsk_swap_chain chain, int32_t width, int32_t height,
                                  fsk_render_target *target) {
    if (target) target->id = 0;
    FSKI_ENTER(device, FSKI_IDLE);
    swap_chain *found = fski_find(device, FSKI_KIND_SWAP_CHAIN, chain.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    if (!target) return fski_fail_null(device, "target");
    if (width < 0 || height < 0) return FSKI_INVALID(device, "the size is %dx%d; it cannot be negative", width, height);
    if (width == 0 || height == 0) {
        found->frame = SKIPPED;
        return FSK_NOT_READY;
    }
    if (!found->target || found->target->width != width || found->target->height != height)
        FSKI_TRY(resize(device, found, width, height));
    found->frame = ACQUIRED;
    target->id = found->target->object.id;
    return FSK_OK;
}

fsk_result fsk_swap_chain_present(fsk_device *device, fsk_swap_chain chain) {
    FSKI_ENTER(device, FSKI_IDLE);
    const swap_chain *found = fski_find(device, FSKI_KIND_SWAP_CHAIN, chain.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    if (found->frame == NEVER_ACQUIRED)
        return FSKI_FAIL(device, FSK_ERROR_INVALID_STATE,
                         "it has nothing to show; call fsk_swap_chain_acquire() first");
    if (found->frame == SKIPPED) return FSK_OK;
    fski_texture *texture = fski_look_up(device, FSKI_KIND_TEXTURE, found->target->attachments[0].texture.id);
    FSKI_TRY(fski_zero_blank(device, texture, 1));
    return FSKI_CALL(device, present, found->object.native, texture->object.native);
}
