#include "draw.h"

#include <stdio.h>
#include <string.h>

fsk_render_target new_target(test *t, fsk_format depth_stencil) {
    fsk_attachment depth = {0};
    if (depth_stencil) {
        need_format(t, depth_stencil, FSK_FORMAT_CAN_RENDER);
        uint32_t sampled = t->info->formats[depth_stencil] & FSK_FORMAT_CAN_SAMPLE ? FSK_TEXTURE_SAMPLED : 0;
        depth.texture = NEW(texture, "depth", .format = depth_stencil, .usage = FSK_TEXTURE_ATTACHMENT | sampled,
                            .width = SIDE, .height = SIDE);
    }
    return NEW(render_target, "canvas", SIDE, SIDE, .color[0].format = FSK_FORMAT_RGBA8, .depth_stencil = depth);
}

fsk_texture art_texture(test *t, const char *art) {
    fsk_data texels = art_bytes(t, art);
    int32_t width = (int32_t)strcspn(art, "/");
    return NEW(texture, "art", .width = width, .height = (int32_t)texels.size / 4 / width, .data = texels);
}

fsk_sampler nearest_sampler(test *t) {
    return NEW(sampler, "nearest", FSK_FILTER_NEAREST, FSK_FILTER_NEAREST, FSK_MIP_NEAREST);
}

void need_format(test *t, fsk_format format, uint32_t capabilities) {
    static const char *const verbs[] = {"sample",      "filter", "render to", "blend",
                                        "multisample", "store",  "read",      "generate mipmaps of"};
    for (size_t bit = 0; bit < COUNT(verbs); bit++) {
        char what[96];
        snprintf(what, sizeof what, "a device that can %s %s", verbs[bit], fsk_format_describe(format)->name);
        need(t, !(capabilities & ~t->info->formats[format] & 1U << bit), what);
    }
}

static void aim_at(test *t, fsk_render_target target) {
    fsk_render_target_desc desc;
    OK(fsk_render_target_describe(t->device, target, &desc));
    t->width = desc.width;
    t->height = desc.height;
}

void begin_pass(test *t, const fsk_pass_desc *desc) {
    aim_at(t, desc->target);
    OK(fsk_pass_begin(t->device, desc));
}

void begin_bundle(test *t, fsk_render_target target) {
    aim_at(t, target);
    OK(fsk_bundle_begin(t->device, &(fsk_bundle_desc){"recording", target}));
}

void set_quad(test *t, quad shape) {
    fsk_irect rect = shape.rect.width ? shape.rect : RECT(0, 0, t->width, t->height);
    float left = 2 * ((float)rect.x + shape.shift) / (float)t->width - 1;
    float top = 1 - 2 * (float)rect.y / (float)t->height;
    struct {
        float edges[4], color[4], depth[4], from[4], across[4], down[4];
    } block = {
        .edges = {left, top, left + 2 * (float)rect.width / (float)t->width,
                  top - 2 * (float)rect.height / (float)t->height},
        .depth = {shape.z, shape.z_rise, shape.clockwise},
    };
    for (size_t i = 0; i < 4; i++) {
        block.color[i] = (float)(shape.color.c[i] / 255);
        block.from[i] = shape.from[i];
        block.across[i] = shape.across[i];
        block.down[i] = shape.down[i];
    }
    OK(fsk_pass_set_uniforms(t->device, FSK_DATA(block)));
}

void draw_quad(test *t, quad shape) {
    set_quad(t, shape);
    OK(fsk_pass_draw(t->device, &(fsk_draw){.count = 6}));
}

void fill(test *t, fsk_irect rect, rgba color) {
    use(t, "solid");
    QUAD(rect, color);
}

void use_texture(test *t, const char *shader, fsk_texture texture, fsk_sampler sampler) {
    use(t, shader);
    OK(fsk_pass_set_bindings(t->device, NEW(bindings, "source", program_of(t, shader),
                                            {{"source", .texture = texture, .sampler = sampler}})));
}

image sample(test *t, const char *shader, fsk_texture texture, fsk_sampler sampler, quad shape) {
    fsk_render_target target = new_target(t, FSK_FORMAT_NONE);
    BEGIN(target);
    use_texture(t, shader, texture, sampler);
    draw_quad(t, shape);
    END();
    return read_target(t, target);
}

void show(test *t, fsk_texture texture, fsk_irect rect) {
    use_texture(t, "sample_2d", texture, nearest_sampler(t));
    QUAD(rect, UPRIGHT);
}

uint32_t uniform_stride(test *t) {
    return t->info->limits.uniform_alignment < 16 ? 16 : t->info->limits.uniform_alignment;
}

fsk_buffer art_uniforms(test *t, const char *art) {
    size_t count = strlen(art), stride = uniform_stride(t) / sizeof(float);
    const uint8_t *channels = art_bytes(t, art).bytes;
    float *floats = scratch(t, count * stride * sizeof *floats);
    for (size_t i = 0; i < 4 * count; i++) floats[i / 4 * stride + i % 4] = (float)channels[i] / 255;
    return NEW(buffer, "colors", FSK_BUFFER_UNIFORM, .data = {floats, count * stride * sizeof *floats});
}

fsk_bindings tint_bindings(test *t, fsk_buffer colors, size_t offset) {
    return NEW(bindings, "tint", program_of(t, "blocks"), {{"Shift", art_uniforms(t, ".")}, {"Tint", colors, offset}});
}

/* RGBA32_UINT is the one format of 32-bit channels that every driver can draw into and read. */
fsk_render_target new_value_target(test *t, int32_t width, int32_t height) {
    return NEW(render_target, "values", width, height, .color[0].format = FSK_FORMAT_RGBA32_UINT);
}

image read_values(test *t, fsk_render_target target, fsk_scalar scalar) {
    static const fsk_format read_as[] = {FSK_FORMAT_RGBA32_FLOAT, FSK_FORMAT_RGBA32_UINT, FSK_FORMAT_RGBA32_SINT};
    aim_at(t, target);
    size_t size = (size_t)t->width * (size_t)t->height * 16;
    void *bytes = scratch(t, size);
    OK(fsk_texture_read(t->device, color_of(t, target, 0), NULL, bytes, size));
    return decode_elements(t, layout_of(read_as[scalar]), bytes, t->width, t->height);
}

image fetch_level(test *t, fsk_texture texture, int32_t level) {
    static const char *const shaders[] = {"fetch_float", "fetch_uint", "fetch_int"};
    fsk_texture_desc desc;
    OK(fsk_texture_describe(t->device, texture, &desc));
    const fsk_format_info *format = fsk_format_describe(desc.format);
    fsk_scalar scalar = format->depth ? FSK_SCALAR_FLOAT : scalar_of(format->type);
    fsk_render_target target = new_value_target(t, desc.width >> level, desc.height >> level);
    BEGIN(target);
    use_texture(t, shaders[scalar], texture, nearest_sampler(t));
    QUAD(.from = {(float)level});
    END();
    return read_values(t, target, scalar);
}

image read_depth(test *t, fsk_render_target target) {
    fsk_render_target_desc desc;
    OK(fsk_render_target_describe(t->device, target, &desc));
    need_format(t, desc.depth_stencil.format, FSK_FORMAT_CAN_SAMPLE);
    return fetch_level(t, desc.depth_stencil.texture, 0);
}

/* Each draw adds one bit's value to the pixels whose stencil has that bit. */
image read_stencil(test *t, fsk_render_target target) {
    BEGIN(target, .depth.load = FSK_LOAD_KEEP, .stencil.load = FSK_LOAD_KEEP);
    use(t, "solid");
    OK(fsk_pass_set_stencil_reference(t->device, 0xFF));
    for (unsigned bit = 1; bit <= 0x80; bit *= 2) {
        STATE(FSK_MEGASTATE_STENCIL_FACES | FSK_MEGASTATE_STENCIL_READ_MASK | FSK_MEGASTATE_BLEND_RGB,
              BOTH_FACES(FSK_COMPARE_EQUAL), .stencil_read_mask = (uint8_t)bit,
              .attachments[0].rgb = {FSK_BLEND_ADD, FSK_FACTOR_ONE, FSK_FACTOR_ONE});
        QUAD(.color = RGBA(bit, bit, bit, 255));
    }
    END();
    return read_target(t, target);
}
