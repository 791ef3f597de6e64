/* Buffers, textures, samplers, targets and reads that the front end refuses. */
#include "topics.h"

#define REGION(...) (&(fsk_texture_region){__VA_ARGS__})

enum { DRAWABLE = FSK_TEXTURE_SAMPLED | FSK_TEXTURE_ATTACHMENT };

static const uint8_t zeros[256];

static fsk_texture suspect_texture(test *t, fsk_format format) {
    return NEW(texture, "suspect", .format = format, .usage = DRAWABLE, .width = 4, .height = 4, .levels = 2);
}

static void buffer_create(test *t) {
    REFUSED_NEW(INVALID_ARGUMENT, buffer, .size = 0);
    REFUSED_NEW(INVALID_ARGUMENT, buffer, .size = 4, .usage = 2 * FSK_BUFFER_INDIRECT);
    REFUSED_NEW(INVALID_ARGUMENT, buffer, .size = 4, .data = {zeros, 5});
    REFUSED_NEW(INVALID_ARGUMENT, buffer, .data = {NULL, 4});
    REFUSED_NEW(LIMIT, buffer, .size = FSK_MAX_BUFFER_BYTES + 1);
    REFUSED_NEW(LIMIT, buffer, .size = SIZE_MAX);
}

static void buffer_ranges(test *t) {
    fsk_buffer buffer = NEW(buffer, "suspect", .data = FSK_DATA("1234567")), other = NEW(buffer, "other", .size = 64);
    uint8_t out[16];
    INVALID("suspect", fsk_buffer_update(t->device, buffer, 5, (fsk_data){zeros, 4}));
    INVALID("suspect", fsk_buffer_update(t->device, buffer, SIZE_MAX, (fsk_data){zeros, 4}));
    INVALID("suspect", fsk_buffer_update(t->device, buffer, 0, (fsk_data){NULL, 4}));
    INVALID("suspect", fsk_buffer_copy(t->device, buffer, 1, other, 0, 8));
    INVALID("suspect", fsk_buffer_copy(t->device, other, 0, buffer, 1, 8));
    INVALID("suspect", fsk_buffer_copy(t->device, buffer, 0, buffer, 3, 4));
    INVALID("suspect", fsk_buffer_copy(t->device, buffer, 2, other, 2, SIZE_MAX));
    INVALID("suspect", fsk_buffer_read(t->device, buffer, 4, out, 5));
    INVALID("suspect", fsk_buffer_read(t->device, buffer, 0, NULL, 4));
    EXPECT_BUFFER(buffer, FSK_DATA("1234567"));
}

static void texture_shape(test *t) {
    const fsk_limits *limits = &t->info->limits;
    REFUSED_NEW(INVALID_ARGUMENT, texture, .width = 0, .height = 4);
    REFUSED_NEW(INVALID_ARGUMENT, texture, .width = 4, .height = -1);
    REFUSED_NEW(INVALID_ARGUMENT, texture, .kind = FSK_TEXTURE_KIND_COUNT, .width = 4, .height = 4);
    REFUSED_NEW(INVALID_ARGUMENT, texture, .width = 4, .height = 4, .depth = 2);
    REFUSED_NEW(INVALID_ARGUMENT, texture, .kind = FSK_TEXTURE_2D_ARRAY, .width = 4, .height = 4, .depth = -1);
    REFUSED_NEW(INVALID_ARGUMENT, texture, .kind = FSK_TEXTURE_CUBE, .width = 4, .height = 2);
    REFUSED_NEW(INVALID_ARGUMENT, texture, .kind = FSK_TEXTURE_CUBE, .width = 4, .height = 4, .depth = 12);
    REFUSED_NEW(INVALID_ARGUMENT, texture, .width = 4, .height = 4, .levels = 4);
    REFUSED_NEW(INVALID_ARGUMENT, texture, .width = 4, .height = 4, .levels = -2);
    REFUSED_NEW(LIMIT, texture, .width = limits->texture_size + 1, .height = 1);
    REFUSED_NEW(LIMIT, texture, .kind = FSK_TEXTURE_3D, .width = 1, .height = 1, .depth = limits->texture_3d_size + 1);
    REFUSED_NEW(LIMIT, texture, .kind = FSK_TEXTURE_2D_ARRAY, .width = 1, .height = 1,
                .depth = limits->texture_layers + 1);
}

static void texture_format_and_contents(test *t) {
    REFUSED_NEW(INVALID_ARGUMENT, texture, .format = FSK_FORMAT_COUNT, .width = 4, .height = 4);
    REFUSED_NEW(INVALID_ARGUMENT, texture, .usage = 2 * FSK_TEXTURE_STORAGE, .width = 4, .height = 4);
    REFUSED_NEW(INVALID_ARGUMENT, texture, .kind = FSK_TEXTURE_3D, .format = FSK_FORMAT_D16, .width = 4, .height = 4);
    REFUSED_NEW(INVALID_ARGUMENT, texture, .kind = FSK_TEXTURE_3D, .format = FSK_FORMAT_BC1, .width = 4, .height = 4);
    REFUSED_NEW(INVALID_ARGUMENT, texture, .format = FSK_FORMAT_BC1, .width = 6, .height = 4);
    REFUSED_NEW(INVALID_ARGUMENT, texture, .width = 4, .height = 4, .data = {zeros, 63});
    REFUSED_NEW(INVALID_ARGUMENT, texture, .width = 4, .height = 4, .data = {NULL, 64});
    REFUSED_NEW(INVALID_ARGUMENT, texture, .format = FSK_FORMAT_D16, .width = 4, .height = 4, .data = FSK_DATA(zeros));
}

static void texture_regions(test *t) {
    static const fsk_texture_region outside[] = {{.level = 2},
                                                 {.level = -1},
                                                 {.x = -1},
                                                 {.x = 4},
                                                 {.y = 3, .height = 2},
                                                 {.z = 1},
                                                 {.width = -1},
                                                 {.level = 1, .x = 2},
                                                 {.depth = 2},
                                                 {.x = 1, .width = INT32_MAX}};
    fsk_texture texture = suspect_texture(t, FSK_FORMAT_RGBA8), other = NEW(texture, .width = 8, .height = 8);
    fsk_buffer buffer = NEW(buffer, .size = sizeof zeros);
    uint8_t out[sizeof zeros];
    for (const fsk_texture_region *region = outside; region < outside + COUNT(outside); region++) {
        INVALID("suspect", fsk_texture_update(t->device, texture, region, FSK_DATA(zeros), 0));
        INVALID("suspect", fsk_texture_read(t->device, texture, region, out, sizeof out));
        INVALID("suspect", fsk_texture_copy_from_buffer(t->device, texture, region, buffer, 0, 0));
        INVALID("suspect", fsk_texture_copy_to_buffer(t->device, texture, region, buffer, 0, 0));
        INVALID("suspect", fsk_texture_copy(t->device, texture, region, other, NULL));
        REFUSED_NEW(INVALID_ARGUMENT, readback, .texture = texture, .region = *region);
    }
}

static void texture_transfers(test *t) {
    fsk_texture texture = suspect_texture(t, FSK_FORMAT_RGBA8), wide = suspect_texture(t, FSK_FORMAT_RGBA32_UINT);
    fsk_buffer buffer = NEW(buffer, .size = 64);
    uint8_t out[64];
    INVALID("suspect", fsk_texture_update(t->device, texture, NULL, (fsk_data){zeros, 63}, 0));
    INVALID("suspect", fsk_texture_update(t->device, texture, NULL, (fsk_data){NULL, 64}, 0));
    INVALID("suspect", fsk_texture_update(t->device, texture, NULL, FSK_DATA(zeros), 12));
    INVALID("suspect", fsk_texture_update(t->device, texture, NULL, FSK_DATA(zeros), 18));
    INVALID("suspect", fsk_texture_update(t->device, texture, NULL, FSK_DATA(zeros), SIZE_MAX - 3));
    INVALID("suspect", fsk_texture_copy_from_buffer(t->device, texture, NULL, buffer, 4, 0));
    INVALID("suspect", fsk_texture_copy_to_buffer(t->device, texture, NULL, buffer, 0, 20));
    INVALID("suspect", fsk_texture_copy_to_buffer(t->device, texture, REGION(.level = 1), buffer, 2, 0));
    INVALID("suspect", fsk_texture_copy_from_buffer(t->device, wide, REGION(.x = 3, .y = 3), buffer, 8, 0));
    INVALID("suspect", fsk_texture_copy(t->device, texture, NULL, wide, NULL));
    INVALID("suspect", fsk_texture_copy(t->device, texture, REGION(.level = 1), texture, NULL));
    INVALID("suspect", fsk_texture_copy(t->device, art_texture(t, "RG"), NULL, texture, REGION(.x = 3)));
    INVALID("suspect", fsk_texture_read(t->device, texture, NULL, out, 63));
    INVALID("suspect", fsk_texture_read(t->device, texture, NULL, NULL, 64));
}

static void depth_texels(test *t) {
    fsk_texture depth = suspect_texture(t, FSK_FORMAT_D16);
    fsk_buffer buffer = NEW(buffer, .size = 64);
    INVALID("suspect", fsk_texture_update(t->device, depth, NULL, FSK_DATA(zeros), 0));
    INVALID("suspect", fsk_texture_copy_from_buffer(t->device, depth, NULL, buffer, 0, 0));
    REFUSED(UNSUPPORTED, "suspect", fsk_texture_copy_to_buffer(t->device, depth, NULL, buffer, 0, 0));
    REFUSED(UNSUPPORTED, "suspect", fsk_texture_copy(t->device, depth, NULL, suspect_texture(t, FSK_FORMAT_D16), NULL));
}

static void partial_blocks(test *t) {
    fsk_format format = t->info->formats[FSK_FORMAT_BC1] ? FSK_FORMAT_BC1 : FSK_FORMAT_ETC2_RGB8;
    need_format(t, format, FSK_FORMAT_CAN_SAMPLE);
    fsk_texture texture = NEW(texture, "suspect", .format = format, .width = 8, .height = 8);
    INVALID("suspect", fsk_texture_update(t->device, texture, REGION(.x = 2), FSK_DATA(zeros), 0));
    INVALID("suspect", fsk_texture_update(t->device, texture, REGION(.height = 3), FSK_DATA(zeros), 0));
}

/* Whatever a device does not claim for a format, it refuses. */
static void unclaimed_capabilities(test *t) {
    uint8_t out[256];
    for (fsk_format format = FSK_FORMAT_R8; format < FSK_FORMAT_COUNT; format++) {
        uint32_t lacks = ~t->info->formats[format];
        fsk_render_target_desc target = {"suspect", 4, 4, 1};
        (fsk_format_describe(format)->depth ? &target.depth_stencil : target.color)->format = format;
        if (lacks & FSK_FORMAT_CAN_RENDER) {
            REFUSED_NEW(UNSUPPORTED, texture, .format = format, .usage = FSK_TEXTURE_ATTACHMENT, .width = 4,
                        .height = 4);
            refuse_render_target(t, &target, FSK_ERROR_UNSUPPORTED, HERE);
        }
        target.sample_count = 4;
        if (lacks & FSK_FORMAT_CAN_MULTISAMPLE) refuse_render_target(t, &target, FSK_ERROR_UNSUPPORTED, HERE);
        if (lacks & FSK_FORMAT_CAN_STORE)
            REFUSED_NEW(UNSUPPORTED, texture, .format = format, .usage = FSK_TEXTURE_STORAGE, .width = 4, .height = 4);
        if (lacks & FSK_FORMAT_CAN_SAMPLE) {
            REFUSED_NEW(UNSUPPORTED, texture, .format = format, .width = 4, .height = 4);
            continue;
        }
        fsk_texture texture = NEW(texture, "suspect", .format = format, .width = 4, .height = 4, .levels = 2);
        if (lacks & FSK_FORMAT_CAN_READ)
            REFUSED(UNSUPPORTED, "suspect", fsk_texture_read(t->device, texture, NULL, out, sizeof out));
        if (lacks & FSK_FORMAT_CAN_GENERATE_MIPMAPS)
            REFUSED(UNSUPPORTED, "suspect", fsk_texture_generate_mipmaps(t->device, texture));
    }
}

static void sampler_create(test *t) {
    REFUSED_NEW(INVALID_ARGUMENT, sampler, .min_filter = FSK_FILTER_COUNT);
    REFUSED_NEW(INVALID_ARGUMENT, sampler, .mag_filter = FSK_FILTER_COUNT);
    REFUSED_NEW(INVALID_ARGUMENT, sampler, .mip_filter = FSK_MIP_FILTER_COUNT);
    REFUSED_NEW(INVALID_ARGUMENT, sampler, .wrap_u = FSK_WRAP_COUNT);
    REFUSED_NEW(INVALID_ARGUMENT, sampler, .wrap_v = FSK_WRAP_COUNT);
    REFUSED_NEW(INVALID_ARGUMENT, sampler, .wrap_w = FSK_WRAP_COUNT);
    REFUSED_NEW(INVALID_ARGUMENT, sampler, .comparison = true, .compare = FSK_COMPARE_COUNT);
    REFUSED_NEW(INVALID_ARGUMENT, sampler, .min_lod = 3, .max_lod = 2);
    REFUSED_NEW(INVALID_ARGUMENT, sampler, .min_lod = -1);
    REFUSED_NEW(INVALID_ARGUMENT, sampler, .max_lod = NAN);
    REFUSED_NEW(INVALID_ARGUMENT, sampler, .max_anisotropy = -1);
    REFUSED_NEW(LIMIT, sampler, .max_anisotropy = t->info->limits.anisotropy + 1);
    if (t->info->limits.anisotropy > 1)
        REFUSED_NEW(INVALID_ARGUMENT, sampler, .mag_filter = FSK_FILTER_NEAREST, .max_anisotropy = 2);
}

static void target_formats(test *t) {
    const fsk_attachment color = {.format = FSK_FORMAT_RGBA8}, depth = {.format = FSK_FORMAT_D16};
    REFUSED_NEW(INVALID_ARGUMENT, render_target, 4, 4);
    REFUSED_NEW(INVALID_ARGUMENT, render_target, .color = {color});
    REFUSED_NEW(INVALID_ARGUMENT, render_target, 4, 4, .color = {depth});
    REFUSED_NEW(INVALID_ARGUMENT, render_target, 4, 4, .depth_stencil = color);
    REFUSED_NEW(INVALID_ARGUMENT, render_target, 4, 4, .color = {color, [2] = color});
    REFUSED_NEW(INVALID_ARGUMENT, render_target, 4, 4, .color[0].format = FSK_FORMAT_COUNT);
    REFUSED_NEW(INVALID_ARGUMENT, render_target, 4, 4, .color[0] = {.format = FSK_FORMAT_RGBA8, .level = 1});
    REFUSED_NEW(INVALID_ARGUMENT, render_target, 4, 4, 3, {color});
    REFUSED_NEW(UNSUPPORTED, render_target, 4, 4, 1024, {color});
    REFUSED_NEW(LIMIT, render_target, 4, t->info->limits.texture_size + 1, .color = {color});
}

static void target_textures(test *t) {
    fsk_texture texture = suspect_texture(t, FSK_FORMAT_RGBA8), depth = suspect_texture(t, FSK_FORMAT_D16);
    REFUSED_NEW(INVALID_ARGUMENT, render_target, .color[0].texture = art_texture(t, "R"));
    REFUSED_NEW(INVALID_ARGUMENT, render_target, .color[0] = {texture, FSK_FORMAT_R8});
    REFUSED_NEW(INVALID_ARGUMENT, render_target, .color[0] = {texture, .level = 2});
    REFUSED_NEW(INVALID_ARGUMENT, render_target, .color[0] = {texture, .layer = 1});
    REFUSED_NEW(INVALID_ARGUMENT, render_target, 3, 4, .color[0].texture = texture);
    REFUSED_NEW(INVALID_ARGUMENT, render_target, .color = {{texture}, {texture}});
    REFUSED_NEW(INVALID_ARGUMENT, render_target, .color = {{texture}}, .depth_stencil = {depth, .level = 1});
    REFUSED_NEW(INVALID_ARGUMENT, render_target, .sample_count = 4, .depth_stencil.texture = depth);
}

static void target_in_use(test *t) {
    fsk_render_target target = NEW(render_target, "suspect", 4, 4, .color[0].format = FSK_FORMAT_RGBA8);
    INVALID("suspect", fsk_texture_destroy(t->device, color_of(t, target, 0)));
    BEGIN(target);
    REFUSED(INVALID_STATE, "suspect", fsk_render_target_destroy(t->device, target));
    END();
}

static void wrapping(test *t) {
    const fsk_texture_desc plain = {"suspect", .width = 4, .height = 4};
    fsk_texture_desc with_levels = plain, with_data = plain;
    with_levels.levels = 2;
    with_data.data = FSK_DATA(zeros);
    fsk_texture out;
    INVALID("suspect", fsk_texture_wrap(t->device, &plain, NULL, &out));
    INVALID("suspect", fsk_texture_wrap(t->device, &plain, &(fsk_native_texture){0}, &out));
    INVALID("suspect", fsk_texture_wrap(t->device, &plain, &(fsk_native_texture){1, .origin = FSK_ORIGIN_COUNT}, &out));
    INVALID("suspect", fsk_texture_wrap(t->device, &with_data, &(fsk_native_texture){.handle = 1}, &out));
    INVALID("suspect", fsk_texture_wrap(t->device, &with_levels, &(fsk_native_texture){.gl_framebuffer = true}, &out));
    INVALID("suspect", fsk_texture_wrap(t->device, &with_levels,
                                        &(fsk_native_texture){1, .origin = FSK_ORIGIN_BOTTOM_LEFT}, &out));
}

static void readbacks(test *t) {
    fsk_buffer buffer = NEW(buffer, .size = 8);
    REFUSED_NEW(INVALID_ARGUMENT, readback, .size = 4);
    REFUSED_NEW(INVALID_ARGUMENT, readback, buffer, .texture = art_texture(t, "R"));
    REFUSED_NEW(INVALID_ARGUMENT, readback, buffer, 4, 5);
    REFUSED_NEW(INVALID_ARGUMENT, readback, buffer, 8);
    fsk_readback readback = NEW(readback, "suspect", buffer);
    uint8_t out[8];
    INVALID("suspect", fsk_readback_wait(t->device, readback, out, 7));
    INVALID("suspect", fsk_readback_poll(t->device, readback, NULL, 8));
}

void add_misuse_resource_cases(suite *s) {
    add(s, buffer_create, "misuse/buffer/create");
    add(s, buffer_ranges, "misuse/buffer/ranges");
    add(s, texture_shape, "misuse/texture/shape");
    add(s, texture_format_and_contents, "misuse/texture/format-and-contents");
    add(s, texture_regions, "misuse/texture/regions");
    add(s, texture_transfers, "misuse/texture/transfers");
    add(s, depth_texels, "misuse/texture/depth-texels");
    add(s, partial_blocks, "misuse/texture/partial-blocks");
    add(s, unclaimed_capabilities, "misuse/texture/unclaimed-capabilities");
    add(s, wrapping, "misuse/texture/wrapping");
    add(s, sampler_create, "misuse/sampler/create");
    add(s, target_formats, "misuse/target/formats");
    add(s, target_textures, "misuse/target/textures");
    add(s, target_in_use, "misuse/target/in-use");
    add(s, readbacks, "misuse/readback");
}
