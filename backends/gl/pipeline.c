/* A pipeline is the megastate in GL's own terms, in groups. Switching sets only the groups that differ. */
#include "internal.h"

#include <string.h>

/* ---- Translating ---- */

static gl_input translate_input(const fsk_input_layout_desc *desc) {
    gl_input input = {0};
    for (size_t i = 0; i < FSK_MAX_VERTEX_ATTRIBUTES; i++) {
        const fsk_vertex_attribute *attribute = &desc->attributes[i];
        const fsk_vertex_format_info *info = fsk_vertex_format_describe(attribute->format);
        if (!info) continue;
        input.used |= 1U << i;
        input.attributes[i] = (gl_attribute){
            .type = fski_gl_channel_type(info->type, info->bytes / info->channels),
            .offset = attribute->offset,
            .stride = (uint16_t)desc->buffers[attribute->buffer].stride,
            .buffer = (uint16_t)attribute->buffer,
            .channels = info->channels,
            .per_instance = desc->buffers[attribute->buffer].per_instance,
            .normalized = info->type == FSK_CHANNEL_TYPE_UNORM || info->type == FSK_CHANNEL_TYPE_SNORM,
            .integer = gl_is_integer(info->type),
        };
    }
    return input;
}

static bool replaces(fsk_blend blend) {
    return blend.op == FSK_BLEND_ADD && blend.src == FSK_FACTOR_ONE && blend.dst == FSK_FACTOR_ZERO;
}

static gl_blend translate_blend(const fsk_attachment_state *state) {
    static const GLenum ops[FSK_BLEND_OP_COUNT] = {
        [FSK_BLEND_ADD] = GL_FUNC_ADD,
        [FSK_BLEND_SUBTRACT] = GL_FUNC_SUBTRACT,
        [FSK_BLEND_REVERSE_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT,
        [FSK_BLEND_MIN] = GL_MIN,
        [FSK_BLEND_MAX] = GL_MAX,
    };
    static const GLenum factors[FSK_FACTOR_COUNT] = {
        [FSK_FACTOR_ZERO] = GL_ZERO,
        [FSK_FACTOR_ONE] = GL_ONE,
        [FSK_FACTOR_SRC] = GL_SRC_COLOR,
        [FSK_FACTOR_ONE_MINUS_SRC] = GL_ONE_MINUS_SRC_COLOR,
        [FSK_FACTOR_SRC_ALPHA] = GL_SRC_ALPHA,
        [FSK_FACTOR_ONE_MINUS_SRC_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
        [FSK_FACTOR_DST] = GL_DST_COLOR,
        [FSK_FACTOR_ONE_MINUS_DST] = GL_ONE_MINUS_DST_COLOR,
        [FSK_FACTOR_DST_ALPHA] = GL_DST_ALPHA,
        [FSK_FACTOR_ONE_MINUS_DST_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
        [FSK_FACTOR_CONSTANT] = GL_CONSTANT_COLOR,
        [FSK_FACTOR_ONE_MINUS_CONSTANT] = GL_ONE_MINUS_CONSTANT_COLOR,
        [FSK_FACTOR_SRC_ALPHA_SATURATED] = GL_SRC_ALPHA_SATURATE,
    };
    return (gl_blend){
        .enabled = !replaces(state->rgb) || !replaces(state->alpha),
        .mask = state->channel_write_mask,
        .rgb_op = ops[state->rgb.op],
        .alpha_op = ops[state->alpha.op],
        .rgb_src = factors[state->rgb.src],
        .rgb_dst = factors[state->rgb.dst],
        .alpha_src = factors[state->alpha.src],
        .alpha_dst = factors[state->alpha.dst],
    };
}

/*
 * Among several attachments, one that is wholly masked is left out of the draw buffers. The rest then agree
 * unless the device has independent blending, and share one state.
 */
static gl_color_state translate_color(const fsk_megastate *state, uint32_t attachment_count) {
    gl_color_state each = {.count = attachment_count}, shared = {.count = 1};
    bool differ = false;
    for (uint32_t i = 0; i < attachment_count; i++) {
        each.blends[i] = translate_blend(&state->attachments[i]);
        if (each.blends[i].mask == 0) continue;
        if (each.written && memcmp(&each.blends[i], shared.blends, sizeof(gl_blend)) != 0) differ = true;
        shared.blends[0] = each.blends[i];
        each.written |= 1U << i;
    }
    shared.written = each.written;
    each.several = shared.several = attachment_count > 1;
    return differ ? each : shared;
}

static gl_stencil_state translate_stencil(const fsk_megastate *state) {
    static const GLenum ops[FSK_STENCIL_OP_COUNT] = {
        [FSK_STENCIL_KEEP] = GL_KEEP,
        [FSK_STENCIL_ZERO] = GL_ZERO,
        [FSK_STENCIL_REPLACE] = GL_REPLACE,
        [FSK_STENCIL_INVERT] = GL_INVERT,
        [FSK_STENCIL_INCREMENT_CLAMP] = GL_INCR,
        [FSK_STENCIL_DECREMENT_CLAMP] = GL_DECR,
        [FSK_STENCIL_INCREMENT_WRAP] = GL_INCR_WRAP,
        [FSK_STENCIL_DECREMENT_WRAP] = GL_DECR_WRAP,
    };
    gl_stencil_state stencil = {
        .enabled = state->stencil_write || state->stencil_front.compare != FSK_COMPARE_ALWAYS ||
                   state->stencil_back.compare != FSK_COMPARE_ALWAYS,
        .read_mask = state->stencil_read_mask,
        .write_mask = state->stencil_write ? state->stencil_write_mask : 0,
    };
    for (size_t i = 0; i < 2; i++) {
        const fsk_stencil_face *face = i ? &state->stencil_back : &state->stencil_front;
        stencil.faces[i].compare = fski_gl_compare(face->compare);
        stencil.faces[i].fail = ops[face->fail_op];
        stencil.faces[i].depth_fail = ops[face->depth_fail_op];
        stencil.faces[i].pass = ops[face->pass_op];
    }
    return stencil;
}

static void assume_opaque(fsk_blend_factor *factor) {
    if (*factor == FSK_FACTOR_DST_ALPHA) *factor = FSK_FACTOR_ONE;
    if (*factor == FSK_FACTOR_ONE_MINUS_DST_ALPHA) *factor = FSK_FACTOR_ZERO;
}

/* Spells out two things that GL implies and not every driver honours. */
static fsk_megastate make_explicit(const gl_device *device, const fsk_backend_pipeline *desc) {
    fsk_megastate state = desc->megastate;
    /* Points and lines face front, even where they are drawn as triangles. */
    if (desc->topology != FSK_TOPOLOGY_TRIANGLES && desc->topology != FSK_TOPOLOGY_TRIANGLE_STRIP) {
        state.cull_mode = FSK_CULL_NONE;
        state.stencil_back = state.stencil_front;
    }
    /* A missing alpha channel is 1. */
    if (desc->formats.color_count > 1 && !device->caps.indexed_blend) return state;
    for (uint32_t i = 0; i < desc->formats.color_count; i++) {
        if (fsk_format_describe(desc->formats.color[i])->channels == 4) continue;
        assume_opaque(&state.attachments[i].rgb.src);
        assume_opaque(&state.attachments[i].rgb.dst);
    }
    return state;
}

fsk_result fski_gl_create_pipeline(void *self, const fsk_backend_pipeline *desc, void **created) {
    static const GLenum topologies[FSK_TOPOLOGY_COUNT] = {
        [FSK_TOPOLOGY_TRIANGLES] = GL_TRIANGLES, [FSK_TOPOLOGY_TRIANGLE_STRIP] = GL_TRIANGLE_STRIP,
        [FSK_TOPOLOGY_LINES] = GL_LINES,         [FSK_TOPOLOGY_LINE_STRIP] = GL_LINE_STRIP,
        [FSK_TOPOLOGY_POINTS] = GL_POINTS,
    };
    static const GLenum culled_faces[FSK_CULL_MODE_COUNT] = {
        [FSK_CULL_FRONT] = GL_FRONT, [FSK_CULL_BACK] = GL_BACK, [FSK_CULL_FRONT_AND_BACK] = GL_FRONT_AND_BACK};
    const gl_device *device = self;
    const fsk_megastate explicit_state = make_explicit(device, desc), *state = &explicit_state;
    gl_pipeline *pipeline = fsk_host_allocate(device->host, 1, sizeof *pipeline);
    if (!pipeline) return fski_gl_out_of_host_memory(device->host);
    *pipeline = (gl_pipeline){
        .program = desc->program,
        .topology = topologies[desc->topology],
        .strip = desc->topology == FSK_TOPOLOGY_TRIANGLE_STRIP || desc->topology == FSK_TOPOLOGY_LINE_STRIP,
        .color = translate_color(state, desc->formats.color_count),
        .depth = {.enabled = state->depth_write || state->depth_compare != FSK_COMPARE_ALWAYS,
                  .compare = fski_gl_compare(state->depth_compare),
                  .write = state->depth_write},
        .stencil = translate_stencil(state),
        .raster = {.cull = culled_faces[state->cull_mode],
                   .front_face = state->front_face == FSK_FRONT_CCW ? GL_CW : GL_CCW, /* y is flipped. */
                   .offset_factor = state->polygon_offset_factor,
                   .offset_units = state->polygon_offset_units},
        .input = translate_input(&desc->input),
    };
    *created = pipeline;
    return FSK_OK;
}

/* ---- Applying ---- */

#define CHANNELS(mask) (mask) & 1, (mask) >> 1 & 1, (mask) >> 2 & 1, (mask) >> 3 & 1

static void apply_color(const gl_device *device, const gl_color_state *color) {
    const GladGLContext *gl = &device->gl;
    const gl_blend *blend = color->blends;
    if (color->several) fski_gl_select_draw_buffers(device, color->written);
    gl_switch(gl, GL_BLEND, blend->enabled);
    /* Chromium drops that call if it repeats the last, even when some attachments have been switched since. */
    if (color->count > 1 || (color->several && device->caps.webgl && device->caps.indexed_blend))
        for (GLuint i = 1; i < FSK_MAX_COLOR_ATTACHMENTS; i++)
            (blend[color->count > 1 ? i : 0].enabled ? gl->Enablei : gl->Disablei)(GL_BLEND, i);
    if (color->count == 1) {
        gl->ColorMask(CHANNELS(blend->mask));
        if (!blend->enabled) return;
        gl->BlendEquationSeparate(blend->rgb_op, blend->alpha_op);
        gl->BlendFuncSeparate(blend->rgb_src, blend->rgb_dst, blend->alpha_src, blend->alpha_dst);
        return;
    }
    for (GLuint i = 0; i < color->count; i++, blend++) {
        gl->ColorMaski(i, CHANNELS(blend->mask));
        gl->BlendEquationSeparatei(i, blend->rgb_op, blend->alpha_op);
        gl->BlendFuncSeparatei(i, blend->rgb_src, blend->rgb_dst, blend->alpha_src, blend->alpha_dst);
    }
}

static void apply_depth(const GladGLContext *gl, const gl_depth_state *depth) {
    gl_switch(gl, GL_DEPTH_TEST, depth->enabled);
    gl->DepthFunc(depth->compare);
    gl->DepthMask(depth->write != 0);
}

void fski_gl_apply_stencil_reference(const gl_device *device, const gl_pipeline *pipeline, GLint reference) {
    const gl_stencil_state *stencil = &pipeline->stencil;
    if (!stencil->enabled) return;
    device->gl.StencilFuncSeparate(GL_FRONT, stencil->faces[0].compare, reference, stencil->read_mask);
    device->gl.StencilFuncSeparate(GL_BACK, stencil->faces[1].compare, reference, stencil->read_mask);
}

static void apply_stencil(const GladGLContext *gl, const gl_stencil_state *stencil) {
    gl_switch(gl, GL_STENCIL_TEST, stencil->enabled);
    if (!stencil->enabled) return;
    gl->StencilMask(stencil->write_mask);
    for (size_t i = 0; i < 2; i++)
        gl->StencilOpSeparate(i ? GL_BACK : GL_FRONT, stencil->faces[i].fail, stencil->faces[i].depth_fail,
                              stencil->faces[i].pass);
}

static void apply_raster(const GladGLContext *gl, const gl_raster_state *raster) {
    gl_switch(gl, GL_CULL_FACE, raster->cull);
    if (raster->cull) gl->CullFace(raster->cull);
    gl->FrontFace(raster->front_face);
    gl_switch(gl, GL_POLYGON_OFFSET_FILL, raster->offset_factor != 0 || raster->offset_units != 0);
    gl->PolygonOffset(raster->offset_factor, raster->offset_units);
}

static bool differ(const void *a, const void *b, size_t size) { return memcmp(a, b, size) != 0; }

void fski_gl_apply_pipeline(const gl_device *device, const gl_pipeline *pipeline, const gl_pipeline *previous,
                            GLint stencil_reference) {
#define CHANGED(group) (!previous || differ(&pipeline->group, &previous->group, sizeof pipeline->group))
    if (CHANGED(color)) apply_color(device, &pipeline->color);
    if (CHANGED(depth)) apply_depth(&device->gl, &pipeline->depth);
    if (CHANGED(raster)) apply_raster(&device->gl, &pipeline->raster);
    if (CHANGED(stencil)) {
        apply_stencil(&device->gl, &pipeline->stencil);
        fski_gl_apply_stencil_reference(device, pipeline, stencil_reference);
    }
#undef CHANGED
}
