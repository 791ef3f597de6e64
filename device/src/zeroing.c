#include "state.h"

fsk_result fski_zero_blank(fsk_device *device, fski_texture *texture, uint32_t levels) {
    for (int32_t level = 0; texture->blank_levels & levels; level++) {
        if (!(texture->blank_levels & levels & 1U << level)) continue;
        FSKI_TRY(FSKI_CALL(device, zero_level, texture->object.native, level));
        texture->blank_levels &= ~(1U << level);
    }
    return FSK_OK;
}

fsk_result fski_before_write(fsk_device *device, fski_texture *texture, const fsk_texture_region *region) {
    if (!texture->blank_levels) return FSK_OK;
    fsk_texture_region whole = fski_whole_level(texture, region->level);
    bool fills = memcmp(region, &whole, sizeof whole) == 0;
    return fills ? FSK_OK : fski_zero_blank(device, texture, 1U << region->level);
}

fsk_result fski_after_write(fski_texture *texture, uint32_t levels, fsk_result result) {
    if (result >= 0) texture->blank_levels &= ~levels;
    return result;
}

static bool clears(const fsk_backend_pass *pass, size_t attachment, const fski_texture *texture) {
    if (attachment != FSKI_DEPTH_ATTACHMENT) return pass->color[attachment].load == FSK_LOAD_CLEAR;
    return pass->depth.load == FSK_LOAD_CLEAR &&
           (pass->stencil.load == FSK_LOAD_CLEAR || !fsk_format_describe(texture->desc.format)->stencil);
}

/* The levels of a texture that the pass starts by clearing, in every layer. */
static uint32_t cleared_levels(const fsk_device *device, const fsk_backend_pass *pass, const fski_texture *texture) {
    uint32_t levels = 0;
    for (size_t i = 0; pass->target && texture->desc.depth == 1 && i < FSKI_MAX_ATTACHMENTS; i++)
        if (device->pass.attachments[i] == &texture->object && clears(pass, i, texture))
            levels |= 1U << device->pass.target->attachments[i].level;
    return levels;
}

static fski_texture *if_blank(fski_object *object) {
    return object && object->kind == FSKI_KIND_TEXTURE && ((fski_texture *)object)->blank_levels ? (void *)object
                                                                                                 : NULL;
}

fsk_result fski_run_zeroed_pass(fsk_device *device, const fsk_backend_pass *pass) {
    for (fski_object *object = device->recorder.used; object; object = object->next_used) {
        fski_texture *texture = if_blank(object);
        if (texture) FSKI_TRY(fski_zero_blank(device, texture, ~cleared_levels(device, pass, texture)));
    }
    FSKI_TRY(FSKI_CALL(device, run_pass, pass));
    for (size_t i = 0; pass->target && i < FSKI_MAX_ATTACHMENTS; i++) {
        fski_texture *texture = if_blank(device->pass.attachments[i]);
        if (texture) texture->blank_levels = 0;
    }
    return FSK_OK;
}
