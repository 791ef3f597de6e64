#include "state.h"

enum { ALL_USAGES = 2 * FSK_TEXTURE_STORAGE - 1, CUBE_FACES = 6 };

fsk_result fski_check_size(fsk_device *device, const char *field, int32_t size, int32_t limit) {
    if (size < 1) return FSKI_INVALID(device, "%s is %d; it must be at least 1", field, size);
    if (size > limit)
        return FSKI_FAIL(device, FSK_ERROR_LIMIT, "%s is %d, and this device's limit is %d", field, size, limit);
    return FSK_OK;
}

fsk_result fski_texture_check_usage(fsk_device *device, const fski_texture *texture, uint32_t usage) {
    if (texture->desc.usage & usage) return FSK_OK;
    const char *name = usage == FSK_TEXTURE_SAMPLED   ? "SAMPLED"
                       : usage == FSK_TEXTURE_STORAGE ? "STORAGE"
                                                      : "ATTACHMENT";
    return FSKI_INVALID(device, "create texture \"%s\" with FSK_TEXTURE_%s in its usage to use it so",
                        texture->object.label, name);
}

static fsk_result check_extent(fsk_device *device, const fsk_texture_desc *desc) {
    const fsk_limits *limits = fski_limits(device);
    bool volume = desc->kind == FSK_TEXTURE_3D;
    int32_t side_limit = volume ? limits->texture_3d_size : limits->texture_size;
    FSKI_TRY(fski_check_size(device, "width", desc->width, side_limit));
    FSKI_TRY(fski_check_size(device, "height", desc->height, side_limit));
    if (desc->kind == FSK_TEXTURE_2D && desc->depth != 1)
        return FSKI_INVALID(device, "depth is %d, and a 2D texture has one layer; choose another kind", desc->depth);
    if (desc->kind == FSK_TEXTURE_CUBE && (desc->depth != CUBE_FACES || desc->width != desc->height))
        return FSKI_INVALID(device, "a cube has six square faces, not %d of %dx%d", desc->depth, desc->width,
                            desc->height);
    return fski_check_size(device, "depth", desc->depth, volume ? side_limit : limits->texture_layers);
}

static int32_t full_level_count(const fsk_texture_desc *desc) {
    int32_t sides = desc->width | desc->height | (desc->kind == FSK_TEXTURE_3D ? desc->depth : 0), levels = 0;
    for (; sides; sides >>= 1) levels++;
    return levels;
}

static fsk_result check_format_and_usage(fsk_device *device, const fsk_texture_desc *desc) {
    FSKI_CHECK_ENUM(device, "format", desc->format, FSK_FORMAT_COUNT);
    const fsk_format_info *format = fsk_format_describe(desc->format);
    if (desc->kind == FSK_TEXTURE_3D && (format->depth || format->block_side > 1))
        return FSKI_INVALID(device, "a 3D texture cannot have format %s; use an array", format->name);
    if (desc->width % format->block_side || desc->height % format->block_side)
        return FSKI_INVALID(device, "the size is %dx%d, and format %s needs multiples of %d", desc->width, desc->height,
                            format->name, format->block_side);

    if (desc->usage > ALL_USAGES) return FSKI_INVALID(device, "usage is 0x%X; use only FSK_TEXTURE_ bits", desc->usage);
    if (desc->usage & FSK_TEXTURE_SAMPLED) FSKI_TRY(fski_check_format(device, desc->format, FSK_FORMAT_CAN_SAMPLE));
    if (desc->usage & FSK_TEXTURE_ATTACHMENT) FSKI_TRY(fski_check_format(device, desc->format, FSK_FORMAT_CAN_RENDER));
    if (!(desc->usage & FSK_TEXTURE_STORAGE)) return FSK_OK;
    if (!fski_features(device)->compute) return fski_fail_feature(device, "compute");
    return fski_check_format(device, desc->format, FSK_FORMAT_CAN_STORE);
}

static fsk_result fill_and_check(fsk_device *device, fsk_texture_desc *desc) {
    if (!desc->format) desc->format = FSK_FORMAT_RGBA8;
    if (!desc->usage) desc->usage = FSK_TEXTURE_SAMPLED;
    if (!desc->depth) desc->depth = desc->kind == FSK_TEXTURE_CUBE ? CUBE_FACES : 1;
    if (!desc->levels) desc->levels = 1;
    FSKI_CHECK_ENUM(device, "kind", desc->kind, FSK_TEXTURE_KIND_COUNT);
    FSKI_TRY(check_extent(device, desc));

    int32_t most = full_level_count(desc);
    if (desc->levels == FSK_ALL_LEVELS) desc->levels = most;
    if (desc->levels < 1 || desc->levels > most)
        return FSKI_INVALID(device, "levels is %d; at this size give 1 to %d, or FSK_ALL_LEVELS", desc->levels, most);
    return check_format_and_usage(device, desc);
}

static fsk_result check_native(fsk_device *device, const fsk_texture_desc *desc, const fsk_native_texture *native) {
    FSKI_CHECK_ENUM(device, "origin", native->origin, FSK_ORIGIN_COUNT);
    if (desc->data.size) return FSKI_INVALID(device, "a wrapped texture has its contents already; give no data");
    if (!native->handle && !native->gl_framebuffer) return FSKI_INVALID(device, "the native handle is 0");
    const fsk_format_info *format = fsk_format_describe(desc->format);
    bool plain = desc->kind == FSK_TEXTURE_2D && desc->levels == 1 && !format->depth && format->block_side == 1;
    if (!plain && (native->gl_framebuffer || native->origin == FSK_ORIGIN_BOTTOM_LEFT))
        return FSKI_INVALID(device, "a framebuffer, or a texture that starts at the bottom, must be 2D uncompressed "
                                    "colour with one level");
    return FSK_OK;
}

fsk_result fski_texture_new(fsk_device *device, const fsk_texture_desc *desc, const fsk_native_texture *native,
                            uint64_t *id) {
    fsk_backend_texture request = {
        .desc = *desc, .sample_count = 1, .native = native, .blank = !native && device->backend->zero_level};
    FSKI_TRY(fill_and_check(device, &request.desc));
    if (native) FSKI_TRY(check_native(device, &request.desc, native));

    fski_texture *made = fski_object_new(device, FSKI_KIND_TEXTURE, sizeof *made);
    if (!made) return FSK_ERROR_OUT_OF_MEMORY;
    request.desc.label = made->object.label;
    request.desc.data = (fsk_data){0};
    made->desc = request.desc;
    if (request.blank) made->blank_levels = (1U << made->desc.levels) - 1;
    fsk_result result = FSKI_CREATE(device, create_texture, &request, &made->object.native);
    if (result >= 0 && (desc->data.size || desc->data.bytes))
        result = fski_texture_write(device, made, NULL, desc->data, 0);
    return fski_object_finish(device, &made->object, result, id);
}

fsk_result fsk_texture_create(fsk_device *device, const fsk_texture_desc *desc, fsk_texture *texture) {
    FSKI_ENTER_CREATE(device, FSKI_WORKING, FSKI_KIND_TEXTURE, desc, texture);
    return fski_texture_new(device, desc, NULL, &texture->id);
}

fsk_result fsk_texture_wrap(fsk_device *device, const fsk_texture_desc *desc, const fsk_native_texture *native,
                            fsk_texture *texture) {
    FSKI_ENTER_CREATE(device, FSKI_WORKING, FSKI_KIND_TEXTURE, desc, texture);
    if (!native) return fski_fail_null(device, "native");
    return fski_texture_new(device, desc, native, &texture->id);
}

fsk_result fsk_texture_destroy(fsk_device *device, fsk_texture texture) {
    return fski_destroy_handle(device, __func__, FSKI_KIND_TEXTURE, texture.id);
}

fsk_result fsk_texture_describe(fsk_device *device, fsk_texture texture, fsk_texture_desc *desc) {
    FSKI_ENTER(device, FSKI_ALWAYS);
    const fski_texture *found = fski_find(device, FSKI_KIND_TEXTURE, texture.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    if (!desc) return fski_fail_null(device, "desc");
    *desc = found->desc;
    return FSK_OK;
}

fsk_result fsk_texture_get_native(fsk_device *device, fsk_texture texture, fsk_native_texture *native) {
    FSKI_ENTER(device, FSKI_WORKING);
    fski_texture *found = fski_find(device, FSKI_KIND_TEXTURE, texture.id);
    if (!found) return FSK_ERROR_INVALID_HANDLE;
    if (!native) return fski_fail_null(device, "native");
    *native = (fsk_native_texture){0};
    FSKI_TRY(fski_zero_blank(device, found, FSKI_EVERY_LEVEL));
    return FSKI_CALL(device, get_native_texture, found->object.native, native);
}
