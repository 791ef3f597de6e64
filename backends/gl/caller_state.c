/*
 * The state of a context that belongs to the caller: saving it, neutralising it, and putting it back.
 *
 * The baseline is the state that entries rely on and never leave changed. A context of our own is given it once.
 * An adopted one is given it by each entry, which first saves both the baseline's state and whatever else its
 * scope may set. Vertex state needs no saving, since it lives in a vertex array of our own.
 */
#include "internal.h"

#include <string.h>

/* The compatibility profile's switches that still apply when shaders are used. */
enum {
    LEGACY_POINT_SMOOTH = 0x0B10,
    LEGACY_LINE_STIPPLE = 0x0B24,
    LEGACY_POLYGON_STIPPLE = 0x0B42,
    LEGACY_ALPHA_TEST = 0x0BC0,
    LEGACY_POINT_SPRITE = 0x8861,
    LEGACY_CLAMP_FRAGMENT_COLOR = 0x891B,
};

enum { UNPACK_FLIP_Y_WEBGL = 0x9240, UNPACK_PREMULTIPLY_ALPHA_WEBGL = 0x9241 };

/* No driver is known to have more of either. */
enum { MAX_DRAW_BUFFERS = 16, MAX_VIEWPORTS = 16 };

typedef enum availability {
    EVERYWHERE,
    DESKTOP,
    WEBGL,
    COMPATIBILITY,
    BLOCK_STORAGE,
    QUERY_BUFFERS,
    COMPUTE,
    FIXED_RESTART,
    SAMPLE_MASK,
    SAMPLE_SHADING,
    DEPTH_CLAMP,
    SRGB_SWITCH,
} availability;

static bool is_available(const gl_device *device, availability needed) {
    const GladGLContext *gl = &device->gl;
    const gl_caps *caps = &device->caps;
    switch (needed) {
    case EVERYWHERE: return true;
    case DESKTOP: return !caps->es;
    case WEBGL: return caps->webgl;
    case COMPATIBILITY: return caps->compatibility;
    case BLOCK_STORAGE: return gl->VERSION_4_2 || gl->ARB_compressed_texture_pixel_storage;
    case QUERY_BUFFERS: return gl->VERSION_4_4 || gl->ARB_query_buffer_object;
    case COMPUTE: return caps->compute;
    case FIXED_RESTART: return !caps->webgl && (caps->es || gl->VERSION_4_3 || gl->ARB_ES3_compatibility);
    case SAMPLE_MASK: return !caps->es || gl->ES_VERSION_3_1;
    case SAMPLE_SHADING: return gl->VERSION_4_0 || gl->ES_VERSION_3_2;
    case DEPTH_CLAMP: return !caps->es || gl->EXT_depth_clamp;
    case SRGB_SWITCH: return caps->srgb_switch;
    }
    return false;
}

typedef struct setting {
    GLenum name;
    gl_scope scope;
    availability needs;
    GLint baseline;
} setting;

static const setting switches[] = {
    {GL_DITHER, SCOPE_TRANSFER, EVERYWHERE, false},
    {GL_RASTERIZER_DISCARD, SCOPE_TRANSFER, EVERYWHERE, false},
    {GL_FRAMEBUFFER_SRGB, SCOPE_TRANSFER, SRGB_SWITCH, true},
    {GL_CULL_FACE, SCOPE_DRAW, EVERYWHERE, false},
    {GL_DEPTH_TEST, SCOPE_DRAW, EVERYWHERE, false},
    {GL_STENCIL_TEST, SCOPE_DRAW, EVERYWHERE, false},
    {GL_POLYGON_OFFSET_FILL, SCOPE_DRAW, EVERYWHERE, false},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, SCOPE_DRAW, EVERYWHERE, false},
    {GL_SAMPLE_COVERAGE, SCOPE_DRAW, EVERYWHERE, false},
    {GL_SAMPLE_MASK, SCOPE_DRAW, SAMPLE_MASK, false},
    {GL_SAMPLE_SHADING, SCOPE_DRAW, SAMPLE_SHADING, false},
    {GL_DEPTH_CLAMP, SCOPE_DRAW, DEPTH_CLAMP, false},
    {GL_MULTISAMPLE, SCOPE_DRAW, DESKTOP, true},
    {GL_PROGRAM_POINT_SIZE, SCOPE_DRAW, DESKTOP, true},
    {GL_TEXTURE_CUBE_MAP_SEAMLESS, SCOPE_DRAW, DESKTOP, true},
    {GL_COLOR_LOGIC_OP, SCOPE_DRAW, DESKTOP, false},
    {GL_LINE_SMOOTH, SCOPE_DRAW, DESKTOP, false},
    {GL_POLYGON_SMOOTH, SCOPE_DRAW, DESKTOP, false},
    {GL_SAMPLE_ALPHA_TO_ONE, SCOPE_DRAW, DESKTOP, false},
    {GL_PRIMITIVE_RESTART, SCOPE_DRAW, DESKTOP, false},
    {GL_PRIMITIVE_RESTART_FIXED_INDEX, SCOPE_DRAW, FIXED_RESTART, false},
    {LEGACY_POINT_SPRITE, SCOPE_DRAW, COMPATIBILITY, true},
    {LEGACY_POINT_SMOOTH, SCOPE_DRAW, COMPATIBILITY, false},
    {LEGACY_LINE_STIPPLE, SCOPE_DRAW, COMPATIBILITY, false},
    {LEGACY_POLYGON_STIPPLE, SCOPE_DRAW, COMPATIBILITY, false},
    {LEGACY_ALPHA_TEST, SCOPE_DRAW, COMPATIBILITY, false},
};

static const setting pixel_store[] = {
    {GL_PACK_ALIGNMENT, SCOPE_TRANSFER, EVERYWHERE, 1},
    {GL_PACK_ROW_LENGTH, SCOPE_TRANSFER, EVERYWHERE, 0},
    {GL_PACK_SKIP_PIXELS, SCOPE_TRANSFER, EVERYWHERE, 0},
    {GL_PACK_SKIP_ROWS, SCOPE_TRANSFER, EVERYWHERE, 0},
    {GL_PACK_SKIP_IMAGES, SCOPE_TRANSFER, DESKTOP, 0},
    {GL_PACK_IMAGE_HEIGHT, SCOPE_TRANSFER, DESKTOP, 0},
    {GL_PACK_SWAP_BYTES, SCOPE_TRANSFER, DESKTOP, 0},
    {GL_UNPACK_ALIGNMENT, SCOPE_TRANSFER, EVERYWHERE, 1},
    {GL_UNPACK_ROW_LENGTH, SCOPE_TRANSFER, EVERYWHERE, 0},
    {GL_UNPACK_SKIP_PIXELS, SCOPE_TRANSFER, EVERYWHERE, 0},
    {GL_UNPACK_SKIP_ROWS, SCOPE_TRANSFER, EVERYWHERE, 0},
    {GL_UNPACK_SKIP_IMAGES, SCOPE_TRANSFER, EVERYWHERE, 0},
    {GL_UNPACK_IMAGE_HEIGHT, SCOPE_TRANSFER, EVERYWHERE, 0},
    {GL_UNPACK_SWAP_BYTES, SCOPE_TRANSFER, DESKTOP, 0},
    {GL_UNPACK_COMPRESSED_BLOCK_SIZE, SCOPE_TRANSFER, BLOCK_STORAGE, 0},
    {UNPACK_FLIP_Y_WEBGL, SCOPE_TRANSFER, WEBGL, 0},
    {UNPACK_PREMULTIPLY_ALPHA_WEBGL, SCOPE_TRANSFER, WEBGL, 0},
};

static const struct {
    GLenum target, binding;
    gl_scope scope;
    availability needs;
    bool must_be_unbound; /* A buffer bound here would turn pointers into offsets. */
} buffer_targets[] = {
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING, SCOPE_TRANSFER, EVERYWHERE, false},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING, SCOPE_TRANSFER, EVERYWHERE, true},
    {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING, SCOPE_TRANSFER, QUERY_BUFFERS, true},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING, SCOPE_TRANSFER, EVERYWHERE, false},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING, SCOPE_TRANSFER, EVERYWHERE, false},
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING, SCOPE_DRAW, EVERYWHERE, false},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, SCOPE_DRAW, EVERYWHERE, false},
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING, SCOPE_DRAW, COMPUTE, false},
    {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING, SCOPE_DRAW, COMPUTE, false},
    {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING, SCOPE_DRAW, COMPUTE, false},
};

static const struct {
    GLenum target, binding;
} texture_targets[] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
};

/* Each list is in the order of the arguments that set it. */
static const GLenum blend_names[] = {GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA, GL_BLEND_SRC_RGB,
                                     GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,      GL_BLEND_DST_ALPHA};
static const GLenum stencil_names[2][7] = {
    {GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_VALUE_MASK, GL_STENCIL_FAIL, GL_STENCIL_PASS_DEPTH_FAIL,
     GL_STENCIL_PASS_DEPTH_PASS, GL_STENCIL_WRITEMASK},
    {GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_STENCIL_BACK_VALUE_MASK, GL_STENCIL_BACK_FAIL,
     GL_STENCIL_BACK_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_PASS, GL_STENCIL_BACK_WRITEMASK}};
static const GLenum image_names[] = {GL_IMAGE_BINDING_NAME,  GL_IMAGE_BINDING_LEVEL,  GL_IMAGE_BINDING_LAYERED,
                                     GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT};

typedef struct buffer_range {
    GLint name;
    GLint64 start, size;
} buffer_range;

struct gl_caller_state {
    GLuint probe_framebuffer, probe_stencil; /* Our own. All the rest is the caller's. */
    gl_scope scope;
    GLDEBUGPROC debug_callback;
    void *debug_user;
    bool debug_output, debug_synchronous;

    bool switches[FSKI_COUNT(switches)];
    bool scissor_tests[MAX_VIEWPORTS];
    GLint pixel_store[FSKI_COUNT(pixel_store)];
    GLuint buffers[FSKI_COUNT(buffer_targets)];
    GLuint read_framebuffer, draw_framebuffer, renderbuffer;
    GLenum active_texture, clamp_read_color;
    GLuint textures[FSK_MAX_SAMPLED_TEXTURES][FSKI_COUNT(texture_targets)];

    GLuint program, vertex_array;
    GLuint samplers[FSK_MAX_SAMPLED_TEXTURES];
    buffer_range uniform_buffers[DRAW_UNIFORM_SLOT + 1], storage_buffers[FSK_MAX_STORAGE_BUFFERS];
    GLint images[FSK_MAX_STORAGE_TEXTURES][FSKI_COUNT(image_names)];

    struct {
        bool enabled;
        GLint mask[4], values[FSKI_COUNT(blend_names)];
    } blends[MAX_DRAW_BUFFERS];
    GLfloat blend_color[4];
    GLuint stencil[2][FSKI_COUNT(*stencil_names)];
    GLenum depth_compare, depth_write, cull_face, front_face, clip_origin, clip_depth, clamp_fragment_color;
    GLfloat viewport[4], depth_range[2], offset_factor, offset_units, line_width, point_size;
    GLint scissor[4], polygon_mode[2], sprite_origin;
    GLuint restart_index;
    uint32_t clip_distances;
};

gl_caller_state *fski_gl_create_caller_state(const fsk_host *host) {
    return fsk_host_allocate(host, 1, sizeof(gl_caller_state));
}

void fski_gl_destroy_caller_state(gl_device *device) {
    const gl_caller_state *state = device->caller_state;
    if (state->probe_framebuffer) {
        device->gl.DeleteFramebuffers(1, &state->probe_framebuffer);
        device->gl.DeleteRenderbuffers(1, &state->probe_stencil);
    }
    fsk_host_free(device->host, device->caller_state);
}

static GLuint get_name(const GladGLContext *gl, GLenum name) { return (GLuint)gl_get_integer(gl, name); }

static bool applies(const gl_device *device, gl_scope scope, gl_scope least, availability needs) {
    return scope >= least && is_available(device, needs);
}

#define FOR_EACH(i, table, scope)                                                                                      \
    for (size_t i = 0; (i) < FSKI_COUNT(table); (i)++)                                                                 \
        if (applies(device, scope, (table)[i].scope, (table)[i].needs))

static GLuint unit_count(gl_scope scope) { return scope == SCOPE_DRAW ? FSK_MAX_SAMPLED_TEXTURES : 1; }

static GLuint viewport_count(const gl_device *device) { return device->caps.viewport_array ? MAX_VIEWPORTS : 1; }

static GLuint blend_count(const gl_device *device) {
    if (!device->caps.indexed_masks) return 1;
    return device->caps.draw_buffers < MAX_DRAW_BUFFERS ? (GLuint)device->caps.draw_buffers : MAX_DRAW_BUFFERS;
}

/* ---- The baseline ---- */

void fski_gl_set_baseline(gl_device *device, gl_scope scope) {
    const GladGLContext *gl = &device->gl;
    fski_gl_listen(device);
    if (scope == SCOPE_NOTHING) return;
    FOR_EACH(i, switches, scope) gl_switch(gl, switches[i].name, switches[i].baseline);
    FOR_EACH(i, pixel_store, scope) gl->PixelStorei(pixel_store[i].name, pixel_store[i].baseline);
    FOR_EACH(i, buffer_targets, scope) {
        if (buffer_targets[i].must_be_unbound) gl->BindBuffer(buffer_targets[i].target, 0);
    }
    gl->Disable(GL_SCISSOR_TEST);
    gl->ActiveTexture(GL_TEXTURE0);
    if (!device->caps.es) gl->ClampColor(GL_CLAMP_READ_COLOR, GL_FALSE);
    if (scope == SCOPE_TRANSFER) return;

    gl->LineWidth(1);
    for (GLint i = 0; i < device->caps.clip_distances; i++) gl->Disable(GL_CLIP_DISTANCE0 + (GLenum)i);
    if (device->caps.clip_control) gl->ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    if (device->caps.compatibility) gl->ClampColor(LEGACY_CLAMP_FRAGMENT_COLOR, GL_FALSE);
    if (device->caps.es) return;
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    gl->PointSize(1);
    gl->PointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_UPPER_LEFT);
}

/* ---- Bindings ---- */

static void save_ranges(const GladGLContext *gl, const GLenum names[3], buffer_range *ranges, GLuint count) {
    for (GLuint i = 0; i < count; i++) {
        gl->GetIntegeri_v(names[0], i, &ranges[i].name);
        gl->GetInteger64i_v(names[1], i, &ranges[i].start);
        gl->GetInteger64i_v(names[2], i, &ranges[i].size);
    }
}

static void restore_ranges(const GladGLContext *gl, GLenum target, const buffer_range *ranges, GLuint count) {
    for (GLuint i = 0; i < count; i++) {
        const buffer_range *range = &ranges[i];
        if (range->name == 0 || range->size == 0) gl->BindBufferBase(target, i, (GLuint)range->name);
        else gl->BindBufferRange(target, i, (GLuint)range->name, (GLintptr)range->start, (GLsizeiptr)range->size);
    }
}

static void save_resources(const gl_device *device, gl_caller_state *state) {
    const GladGLContext *gl = &device->gl;
    state->program = get_name(gl, GL_CURRENT_PROGRAM);
    state->vertex_array = get_name(gl, GL_VERTEX_ARRAY_BINDING);
    const GLenum uniform_names[] = {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE};
    save_ranges(gl, uniform_names, state->uniform_buffers, FSKI_COUNT(state->uniform_buffers));
    if (!device->caps.compute) return;
    const GLenum storage_names[] = {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
                                    GL_SHADER_STORAGE_BUFFER_SIZE};
    save_ranges(gl, storage_names, state->storage_buffers, FSKI_COUNT(state->storage_buffers));
    for (GLuint unit = 0; unit < FSKI_COUNT(state->images); unit++)
        for (size_t i = 0; i < FSKI_COUNT(image_names); i++)
            gl->GetIntegeri_v(image_names[i], unit, &state->images[unit][i]);
}

static void restore_resources(const gl_device *device, const gl_caller_state *state) {
    const GladGLContext *gl = &device->gl;
    /* A program that the caller deleted while it was in use went when another took its place. */
    gl->UseProgram(gl->IsProgram(state->program) ? state->program : 0);
    gl->BindVertexArray(state->vertex_array);
    for (GLuint unit = 0; unit < FSKI_COUNT(state->samplers); unit++) gl->BindSampler(unit, state->samplers[unit]);
    restore_ranges(gl, GL_UNIFORM_BUFFER, state->uniform_buffers, FSKI_COUNT(state->uniform_buffers));
    if (!device->caps.compute) return;
    restore_ranges(gl, GL_SHADER_STORAGE_BUFFER, state->storage_buffers, FSKI_COUNT(state->storage_buffers));
    for (GLuint unit = 0; unit < FSKI_COUNT(state->images); unit++) {
        const GLint *image = state->images[unit];
        gl->BindImageTexture(unit, (GLuint)image[0], image[1], image[2] != 0, image[3], (GLenum)image[4],
                             (GLenum)image[5]);
    }
}

/* ---- Fixed functions ---- */

static void save_blends(const gl_device *device, gl_caller_state *state) {
    const GladGLContext *gl = &device->gl;
    gl->GetFloatv(GL_BLEND_COLOR, state->blend_color);
    for (GLuint index = 0; index < blend_count(device); index++) {
        state->blends[index].enabled = index ? gl->IsEnabledi(GL_BLEND, index) : gl->IsEnabled(GL_BLEND);
        if (index) gl->GetIntegeri_v(GL_COLOR_WRITEMASK, index, state->blends[index].mask);
        else gl->GetIntegerv(GL_COLOR_WRITEMASK, state->blends[index].mask);
        for (size_t i = 0; i < FSKI_COUNT(blend_names); i++) {
            GLint *value = &state->blends[index].values[i];
            if (index && device->caps.indexed_blend) gl->GetIntegeri_v(blend_names[i], index, value);
            else gl->GetIntegerv(blend_names[i], value);
        }
    }
}

static void restore_blends(const gl_device *device, const gl_caller_state *state) {
    const GladGLContext *gl = &device->gl;
    gl->BlendColor(state->blend_color[0], state->blend_color[1], state->blend_color[2], state->blend_color[3]);
    for (GLuint index = 0; index < blend_count(device); index++) {
        const GLint *mask = state->blends[index].mask;
        const GLenum *values = (const GLenum *)state->blends[index].values;
        if (index == 0) {
            gl_switch(gl, GL_BLEND, state->blends[0].enabled);
            gl->ColorMask(mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
            if (values[0] == values[1]) gl->BlendEquation(values[0]); /* It alone takes the advanced equations. */
            else gl->BlendEquationSeparate(values[0], values[1]);
            gl->BlendFuncSeparate(values[2], values[3], values[4], values[5]);
            continue;
        }
        (state->blends[index].enabled ? gl->Enablei : gl->Disablei)(GL_BLEND, index);
        gl->ColorMaski(index, mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
        if (memcmp(values, state->blends[0].values, sizeof state->blends[0].values) == 0) continue;
        gl->BlendEquationSeparatei(index, values[0], values[1]);
        gl->BlendFuncSeparatei(index, values[2], values[3], values[4], values[5]);
    }
}

/* GL reports a stencil reference clamped to the bits of the bound framebuffer, so one with 8 is bound to ask. */
static void bind_stencil_probe(const GladGLContext *gl, gl_caller_state *state) {
    bool first = state->probe_framebuffer == 0;
    if (first) gl->GenFramebuffers(1, &state->probe_framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, state->probe_framebuffer);
    if (!first) return;
    gl->GenRenderbuffers(1, &state->probe_stencil);
    gl->BindRenderbuffer(GL_RENDERBUFFER, state->probe_stencil);
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, 1, 1);
    gl->DrawBuffers(1, &(GLenum){GL_NONE});
    gl->FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                state->probe_stencil);
}

static void save_rasterizer(const gl_device *device, gl_caller_state *state) {
    const GladGLContext *gl = &device->gl;
    bind_stencil_probe(gl, state);
    for (size_t face = 0; face < 2; face++)
        for (size_t i = 0; i < FSKI_COUNT(*stencil_names); i++)
            state->stencil[face][i] = get_name(gl, stencil_names[face][i]);
    state->depth_compare = get_name(gl, GL_DEPTH_FUNC);
    state->depth_write = get_name(gl, GL_DEPTH_WRITEMASK);
    state->cull_face = get_name(gl, GL_CULL_FACE_MODE);
    state->front_face = get_name(gl, GL_FRONT_FACE);
    gl->GetFloatv(GL_VIEWPORT, state->viewport);
    gl->GetFloatv(GL_DEPTH_RANGE, state->depth_range);
    gl->GetIntegerv(GL_SCISSOR_BOX, state->scissor);
    gl->GetFloatv(GL_POLYGON_OFFSET_FACTOR, &state->offset_factor);
    gl->GetFloatv(GL_POLYGON_OFFSET_UNITS, &state->offset_units);
    gl->GetFloatv(GL_LINE_WIDTH, &state->line_width);
    state->clip_distances = 0;
    for (GLint i = 0; i < device->caps.clip_distances; i++)
        if (gl->IsEnabled(GL_CLIP_DISTANCE0 + (GLenum)i)) state->clip_distances |= 1U << i;
    if (device->caps.clip_control) {
        state->clip_origin = get_name(gl, GL_CLIP_ORIGIN);
        state->clip_depth = get_name(gl, GL_CLIP_DEPTH_MODE);
    }
    if (device->caps.compatibility) state->clamp_fragment_color = get_name(gl, LEGACY_CLAMP_FRAGMENT_COLOR);
    if (device->caps.es) return;
    gl->GetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    gl->GetFloatv(GL_POINT_SIZE, &state->point_size);
    state->sprite_origin = gl_get_integer(gl, GL_POINT_SPRITE_COORD_ORIGIN);
    GLint64 restart_index = 0;
    gl->GetInteger64v(GL_PRIMITIVE_RESTART_INDEX, &restart_index);
    state->restart_index = (GLuint)restart_index;
}

static void restore_rasterizer(const gl_device *device, const gl_caller_state *state) {
    const GladGLContext *gl = &device->gl;
    for (size_t i = 0; i < 2; i++) {
        GLenum face = i ? GL_BACK : GL_FRONT;
        const GLuint *stencil = state->stencil[i];
        gl->StencilFuncSeparate(face, stencil[0], (GLint)stencil[1], stencil[2]);
        gl->StencilOpSeparate(face, stencil[3], stencil[4], stencil[5]);
        gl->StencilMaskSeparate(face, stencil[6]);
    }
    gl->DepthFunc(state->depth_compare);
    gl->DepthMask(state->depth_write != 0);
    gl->CullFace(state->cull_face);
    gl->FrontFace(state->front_face);
    fski_gl_set_viewport(device, state->viewport, state->depth_range[0], state->depth_range[1]);
    fski_gl_set_scissor(device,
                        (fsk_irect){state->scissor[0], state->scissor[1], state->scissor[2], state->scissor[3]});
    gl->PolygonOffset(state->offset_factor, state->offset_units);
    gl->LineWidth(state->line_width);
    for (GLint i = 0; i < device->caps.clip_distances; i++)
        if (state->clip_distances >> i & 1) gl->Enable(GL_CLIP_DISTANCE0 + (GLenum)i);
    if (device->caps.clip_control) gl->ClipControl(state->clip_origin, state->clip_depth);
    if (device->caps.es) return;
    gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_mode[0]);
    gl->PointSize(state->point_size);
    gl->PointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, state->sprite_origin);
    gl->PrimitiveRestartIndex(state->restart_index);
    if (!device->caps.compatibility) return;
    gl->PolygonMode(GL_BACK, (GLenum)state->polygon_mode[1]);
    gl->ClampColor(LEGACY_CLAMP_FRAGMENT_COLOR, state->clamp_fragment_color);
}

/* ---- The whole ---- */

void fski_gl_save_caller_state(gl_device *device, gl_scope scope) {
    const GladGLContext *gl = &device->gl;
    gl_caller_state *state = device->caller_state;
    state->scope = scope;
    if (device->debug && device->caps.debug) {
        gl->GetPointerv(GL_DEBUG_CALLBACK_FUNCTION, (void **)&state->debug_callback);
        gl->GetPointerv(GL_DEBUG_CALLBACK_USER_PARAM, &state->debug_user);
        state->debug_output = gl->IsEnabled(GL_DEBUG_OUTPUT);
        state->debug_synchronous = gl->IsEnabled(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    }
    if (scope == SCOPE_NOTHING) return;

    FOR_EACH(i, switches, scope) state->switches[i] = gl->IsEnabled(switches[i].name);
    FOR_EACH(i, pixel_store, scope) state->pixel_store[i] = gl_get_integer(gl, pixel_store[i].name);
    FOR_EACH(i, buffer_targets, scope) state->buffers[i] = get_name(gl, buffer_targets[i].binding);
    for (GLuint i = 0; i < viewport_count(device); i++)
        state->scissor_tests[i] = i ? gl->IsEnabledi(GL_SCISSOR_TEST, i) : gl->IsEnabled(GL_SCISSOR_TEST);
    state->read_framebuffer = get_name(gl, GL_READ_FRAMEBUFFER_BINDING);
    state->draw_framebuffer = get_name(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    state->renderbuffer = get_name(gl, GL_RENDERBUFFER_BINDING);
    if (!device->caps.es) state->clamp_read_color = get_name(gl, GL_CLAMP_READ_COLOR);
    state->active_texture = get_name(gl, GL_ACTIVE_TEXTURE);
    for (GLuint unit = 0; unit < unit_count(scope); unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        state->samplers[unit] = get_name(gl, GL_SAMPLER_BINDING);
        for (size_t i = 0; i < FSKI_COUNT(texture_targets); i++)
            state->textures[unit][i] = get_name(gl, texture_targets[i].binding);
    }
    if (scope == SCOPE_TRANSFER) return;

    save_resources(device, state);
    save_blends(device, state);
    save_rasterizer(device, state);
}

void fski_gl_restore_caller_state(gl_device *device) {
    const GladGLContext *gl = &device->gl;
    const gl_caller_state *state = device->caller_state;
    gl_scope scope = state->scope;
    /* These come first, because binding a range also changes its target's plain binding. */
    if (scope == SCOPE_DRAW) {
        restore_resources(device, state);
        restore_blends(device, state);
        restore_rasterizer(device, state);
    }
    if (scope != SCOPE_NOTHING) {
        FOR_EACH(i, switches, scope) gl_switch(gl, switches[i].name, state->switches[i]);
        FOR_EACH(i, pixel_store, scope) gl->PixelStorei(pixel_store[i].name, state->pixel_store[i]);
        FOR_EACH(i, buffer_targets, scope) gl->BindBuffer(buffer_targets[i].target, state->buffers[i]);
        gl_switch(gl, GL_SCISSOR_TEST, state->scissor_tests[0]);
        for (GLuint i = 1; i < viewport_count(device); i++)
            (state->scissor_tests[i] ? gl->Enablei : gl->Disablei)(GL_SCISSOR_TEST, i);
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, state->read_framebuffer);
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, state->draw_framebuffer);
        gl->BindRenderbuffer(GL_RENDERBUFFER, state->renderbuffer);
        if (!device->caps.es) gl->ClampColor(GL_CLAMP_READ_COLOR, state->clamp_read_color);
        for (GLuint unit = 0; unit < unit_count(scope); unit++) {
            gl->ActiveTexture(GL_TEXTURE0 + unit);
            for (size_t i = 0; i < FSKI_COUNT(texture_targets); i++)
                gl->BindTexture(texture_targets[i].target, state->textures[unit][i]);
        }
        gl->ActiveTexture(state->active_texture);
    }
    if (device->debug && device->caps.debug) {
        gl->DebugMessageCallback(state->debug_callback, state->debug_user);
        gl_switch(gl, GL_DEBUG_OUTPUT, state->debug_output);
        gl_switch(gl, GL_DEBUG_OUTPUT_SYNCHRONOUS, state->debug_synchronous);
    }
}
