#include "gpu/surface.h"

#include "basics.h"
#include "gpu/gauge.h"

/* What the pool may hold besides the open frame's target. */
enum { MAX_SPARE_BYTES = 16 << 20 };

static void drop(fski_surface *surface, fski_companion *companion) {
    fsk_render_target_destroy(surface->device, companion->target);
    fsk_buffer_destroy(surface->device, companion->crossing);
    *companion = (fski_companion){0};
}

void fski_surface_release(fski_surface *surface) {
    for (int i = 0; i < FSKI_COMPANIONS; i++) drop(surface, &surface->pool[i]);
}

/* The entry that serves `color`, or else an empty one. */
static fski_companion *find_companion(fski_surface *surface, const fsk_attachment *color) {
    fski_companion *oldest = surface->pool;
    for (fski_companion *p = surface->pool; p < surface->pool + FSKI_COMPANIONS; p++) {
        if (p->color.texture.id == color->texture.id && p->color.level == color->level &&
            p->color.layer == color->layer)
            return p;
        if (p->last_used < oldest->last_used) oldest = p;
    }
    drop(surface, oldest);
    return oldest;
}

/* A window that is being resized brings a new texture each frame, and nothing says that the old one is gone. */
static void trim_pool(fski_surface *surface) {
    size_t spare = 0;
    for (fski_companion *p = surface->pool; p < surface->pool + FSKI_COMPANIONS; p++) {
        if (!p->target.id || p == surface->companion) continue;
        bool over_budget = spare + p->bytes > MAX_SPARE_BYTES && p->last_used + 1 < surface->frames;
        if (over_budget || surface->frames - p->last_used > FSKI_IDLE_FRAMES) drop(surface, p);
        else spare += p->bytes;
    }
}

static fsk_result create_companion(fski_surface *surface, fski_companion *companion, const fsk_attachment *color) {
    fsk_device *device = surface->device;
    bool srgb = fsk_format_describe(color->format)->srgb;
    size_t bytes = (size_t)fski_box_area(surface->box) * 4;
    fsk_render_target_desc desc = {.label = "canvas",
                                   .width = surface->box.x1,
                                   .height = surface->box.y1,
                                   .depth_stencil.format = FSK_FORMAT_D24_S8};
    desc.color[0] = srgb ? (fsk_attachment){.format = FSK_FORMAT_RGBA8} : *color;
    FSKI_TRY(fsk_render_target_create(device, &desc, &companion->target));
    if (srgb) {
        FSKI_TRY(fsk_render_target_describe(device, companion->target, &desc));
        FSKI_TRY(
            fsk_buffer_create(device, &(fsk_buffer_desc){.label = "canvas sRGB", .size = bytes}, &companion->crossing));
        companion->stand_in = desc.color[0].texture;
    }
    companion->color = *color;
    companion->bytes = srgb ? 3 * bytes : bytes;
    return FSK_OK;
}

static fsk_result cross(const fski_surface *surface, bool inward) {
    const fski_companion *p = surface->companion;
    fsk_texture_region theirs = {.level = p->color.level, .z = p->color.layer, .depth = 1};
    FSKI_TRY(fsk_texture_copy_to_buffer(surface->device, inward ? p->color.texture : p->stand_in,
                                        inward ? &theirs : NULL, p->crossing, 0, 0));
    return fsk_texture_copy_from_buffer(surface->device, inward ? p->stand_in : p->color.texture,
                                        inward ? NULL : &theirs, p->crossing, 0, 0);
}

/* Describes a texture as the target that would draw into it. */
static fsk_result describe(fsk_device *device, fsk_render_target target, fsk_texture texture,
                           fsk_render_target_desc *desc) {
    if (target.id) return fsk_render_target_describe(device, target, desc);
    fsk_texture_desc found;
    FSKI_TRY(fsk_texture_describe(device, texture, &found));
    *desc = (fsk_render_target_desc){.label = found.label,
                                     .width = found.width,
                                     .height = found.height,
                                     .color[0] = {.texture = texture, .format = found.format}};
    return FSK_OK;
}

fsk_result fski_surface_open(fski_surface *surface, fsk_render_target target, fsk_texture texture, bool keep) {
    fsk_device *device = surface->device;
    fsk_render_target_desc desc;
    FSKI_TRY(describe(device, target, texture, &desc));
    const fsk_attachment *color = &desc.color[0];
    if (!(fsk_device_get_info(device)->formats[color->format] & FSK_FORMAT_CAN_BLEND))
        return fsk_host_fail(fsk_device_get_host(device), FSK_ERROR_UNSUPPORTED,
                             "fsk_canvas_begin: \"%s\" has no colour format that this device can blend: use RGBA8",
                             desc.label);
    if (desc.width > FSKI_MAX_SIDE || desc.height > FSKI_MAX_SIDE)
        return fsk_host_fail(fsk_device_get_host(device), FSK_ERROR_LIMIT,
                             "fsk_canvas_begin: \"%s\" has a side of over %d pixels", desc.label, FSKI_MAX_SIDE);

    const fsk_format_info *depth = fsk_format_describe(desc.depth_stencil.format);
    bool suits = depth && depth->stencil && !fsk_format_describe(color->format)->srgb;
    surface->frames++;
    surface->box = (fski_box){0, 0, desc.width, desc.height};
    surface->multisampled = suits && desc.sample_count > 1;
    surface->target = target;
    surface->color = *color;
    fski_companion *companion = surface->companion = suits ? NULL : find_companion(surface, color);
    trim_pool(surface);
    if (!companion) return FSK_OK;

    fsk_result result = companion->target.id ? FSK_OK : create_companion(surface, companion, color);
    if (result < FSK_OK) {
        drop(surface, companion);
        return result;
    }
    companion->last_used = surface->frames;
    surface->target = companion->target;
    if (companion->stand_in.id)
        surface->color = (fsk_attachment){.texture = companion->stand_in, .format = FSK_FORMAT_RGBA8};
    return keep && companion->stand_in.id ? cross(surface, true) : FSK_OK;
}

fsk_result fski_surface_close(fski_surface *surface) {
    return surface->companion && surface->companion->stand_in.id ? cross(surface, false) : FSK_OK;
}
