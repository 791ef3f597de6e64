/* A device on the caller's GL context: it works whatever state it finds, and leaves that state as it was. */
#include "gl_fill.pack.h"
#include "gl_kit.h"

#include <stdlib.h>
#include <string.h>

typedef struct fixture {
    flavor kind;
    own_context own;
    messages log;
    fsk_device *device;
} fixture;

static fsk_result adopt(fixture *self, const char *backend) {
    fsk_device_desc desc = device_desc(backend, &self->log);
    desc.gl_context = &(fsk_gl_context){.get_proc = own_context_get_proc};
    return fsk_device_create(&desc, &self->device);
}

static const char *backend_of(const fixture *self) { return self->kind == ES ? "gles" : "gl"; }

static int set_up(void **state) {
    fixture *self = *state;
    *self = (fixture){.kind = self->kind};
    own_context_open(&self->own, self->kind);
    return 0;
}

static int tear_down(void **state) {
    fixture *self = *state;
    fsk_device_destroy(self->device);
    GLenum error = self->own.gl.GetError();
    own_context_close(&self->own);
    return error != GL_NO_ERROR || (self->log.count && !self->log.expected);
}

/* ---- A snapshot of everything that GL will tell, found by asking for every name ---- */

/* No state that can be set lies beyond LAST_NAME, but queries that crash some drivers do. */
enum { LAST_NAME = 0x9500, INDICES = 20, MAX_VALUES = 1024, MAX_ENTRIES = 1 << 16 };

typedef struct entry {
    GLenum name;
    int unit, index; /* -1 for none. */
    GLfloat values[4];
} entry;

typedef struct snapshot {
    size_t count;
    entry entries[MAX_ENTRIES];
} snapshot;

/* The clock, and the driver's figures for free memory. */
static bool changes_by_itself(GLenum name) {
    return name == GL_TIMESTAMP || (name >= 0x9047 && name <= 0x904B) || (name >= 0x87FB && name <= 0x87FD);
}

static bool record(const GladGLContext *gl, snapshot *shot, GLenum name, int unit, int index) {
    GLfloat floats[MAX_VALUES];
    GLint integers[MAX_VALUES];
    for (int i = 0; i < 4; i++) floats[i] = 0, integers[i] = 0;
    if (index < 0) gl->GetFloatv(name, floats);
    else gl->GetIntegeri_v(name, (GLuint)index, integers);
    if (gl->GetError() != GL_NO_ERROR) return false;
    assert_true(shot->count < MAX_ENTRIES);
    entry *next = &shot->entries[shot->count++];
    *next = (entry){name, unit, index};
    for (int i = 0; i < 4; i++) next->values[i] = index < 0 ? floats[i] : (GLfloat)integers[i];
    return true;
}

static snapshot *take_snapshot(const GladGLContext *gl) {
    assert_int_equal(gl->GetError(), GL_NO_ERROR);
    snapshot *shot = calloc(1, sizeof *shot);
    assert_non_null(shot);
    for (GLenum name = 0; name < LAST_NAME; name++) {
        if (changes_by_itself(name)) continue;
        record(gl, shot, name, -1, -1);
        for (int index = 0; index < INDICES && record(gl, shot, name, -1, index); index++) continue;
    }
    static const GLenum per_unit[] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_BINDING_3D,
                                      GL_TEXTURE_BINDING_CUBE_MAP, GL_SAMPLER_BINDING};
    GLint active = 0;
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int unit = 0; unit < INDICES; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        for (size_t i = 0; i < COUNT_OF(per_unit); i++) record(gl, shot, per_unit[i], unit, -1);
    }
    gl->ActiveTexture((GLenum)active);
    return shot;
}

static void assert_unchanged(const GladGLContext *gl, const snapshot *before) {
    snapshot *after = take_snapshot(gl);
    assert_int_equal(after->count, before->count);
    int changes = 0;
    for (size_t i = 0; i < before->count; i++) {
        const entry *was = &before->entries[i], *is = &after->entries[i];
        for (int j = 0; j < 4; j++) {
            if (was->values[j] == is->values[j]) continue;
            print_error("0x%04X (unit %d, index %d) was %g and is %g\n", was->name, was->unit, was->index,
                        was->values[j], is->values[j]);
            changes++;
        }
    }
    free(after);
    assert_int_equal(changes, 0);
}

/* ---- The worst state that a caller could leave. What a context lacks raises an error, which is dropped. ---- */

static void spoil_switches(const GladGLContext *gl) {
    static const GLenum on[] = {GL_BLEND,
                                GL_CULL_FACE,
                                GL_DEPTH_TEST,
                                GL_STENCIL_TEST,
                                GL_SCISSOR_TEST,
                                GL_DITHER,
                                GL_RASTERIZER_DISCARD,
                                GL_POLYGON_OFFSET_FILL,
                                GL_SAMPLE_ALPHA_TO_COVERAGE,
                                GL_SAMPLE_COVERAGE,
                                GL_SAMPLE_MASK,
                                GL_COLOR_LOGIC_OP,
                                GL_SAMPLE_ALPHA_TO_ONE,
                                GL_POLYGON_SMOOTH,
                                GL_DEPTH_CLAMP,
                                GL_PRIMITIVE_RESTART,
                                GL_PRIMITIVE_RESTART_FIXED_INDEX,
                                GL_CLIP_DISTANCE1,
                                0x0BC0 /* GL_ALPHA_TEST */};
    for (size_t i = 0; i < COUNT_OF(on); i++) gl->Enable(on[i]);
    gl->Disable(GL_FRAMEBUFFER_SRGB);
    gl->Disable(GL_MULTISAMPLE);

    static const GLenum stores[] = {
        GL_PACK_ALIGNMENT,    GL_PACK_ROW_LENGTH,    GL_PACK_SKIP_PIXELS,  GL_PACK_SKIP_ROWS,     GL_PACK_SKIP_IMAGES,
        GL_PACK_IMAGE_HEIGHT, GL_PACK_SWAP_BYTES,    GL_UNPACK_ALIGNMENT,  GL_UNPACK_ROW_LENGTH,  GL_UNPACK_SKIP_PIXELS,
        GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES, GL_UNPACK_IMAGE_HEIGHT};
    for (size_t i = 0; i < COUNT_OF(stores); i++) gl->PixelStorei(stores[i], 8);
}

static void spoil_fixed_functions(const GladGLContext *gl, flavor kind) {
    gl->Viewport(1, 2, 30, 40);
    gl->Scissor(5, 6, 0, 0);
    gl->ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    gl->BlendFuncSeparate(GL_ZERO, GL_DST_COLOR, GL_DST_ALPHA, GL_SRC_ALPHA);
    gl->BlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    gl->BlendColor(0.25F, 0.5F, 0.75F, 1);
    gl->DepthFunc(GL_NEVER);
    gl->DepthMask(GL_FALSE);
    gl->StencilFuncSeparate(GL_FRONT, GL_NEVER, 1, 0x11);
    gl->StencilFuncSeparate(GL_BACK, GL_LESS, 0, 0x22);
    gl->StencilOpSeparate(GL_BACK, GL_INCR, GL_DECR, GL_INVERT);
    gl->StencilMaskSeparate(GL_FRONT, 0);
    gl->CullFace(GL_FRONT_AND_BACK);
    gl->PolygonOffset(3, 1e6F);
    gl->SampleCoverage(0, GL_FALSE);
    gl->LineWidth(3);
    if (gl->SampleMaski) gl->SampleMaski(0, 0);
    if (gl->BlendFunci) gl->BlendFunci(5, GL_ONE, GL_SRC_COLOR);
    if (gl->ColorMaski) gl->ColorMaski(2, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE), gl->Disablei(GL_BLEND, 3);
    if (gl->ClipControlEXT) gl->ClipControlEXT(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    if (kind == ES) {
        gl->DepthRangef(1, 0.5F);
        return;
    }
    gl->DepthRange(1, 0.5);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    gl->PointSize(5);
    gl->LogicOp(GL_CLEAR);
    gl->PrimitiveRestartIndex(1);
    gl->PointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
    if (gl->ClipControl) gl->ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    if (gl->ViewportIndexedf) gl->ViewportIndexedf(3, 7, 8, 9, 10), gl->Disablei(GL_SCISSOR_TEST, 2);
    if (kind == COMPATIBILITY) ((void (*)(GLenum, GLfloat))own_context_get_proc(NULL, "glAlphaFunc"))(GL_NEVER, 0);
}

static void spoil_bindings(const GladGLContext *gl) {
    GLuint vertex_array, buffer, framebuffers[2], renderbuffer, sampler, textures[4];
    gl->GenVertexArrays(1, &vertex_array);
    gl->BindVertexArray(vertex_array);
    gl->GenBuffers(1, &buffer);
    static const GLenum targets[] = {GL_ARRAY_BUFFER,        GL_ELEMENT_ARRAY_BUFFER,     GL_PIXEL_PACK_BUFFER,
                                     GL_PIXEL_UNPACK_BUFFER, GL_COPY_READ_BUFFER,         GL_COPY_WRITE_BUFFER,
                                     GL_QUERY_BUFFER,        GL_DISPATCH_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER};
    for (size_t i = 0; i < COUNT_OF(targets); i++) gl->BindBuffer(targets[i], buffer);
    gl->BufferData(GL_ARRAY_BUFFER, 1024, NULL, GL_STATIC_DRAW);
    for (GLuint i = 0; i < 12; i += 2) {
        gl->BindBufferRange(GL_UNIFORM_BUFFER, i, buffer, 256, 16 + 16 * i);
        gl->BindBufferBase(GL_UNIFORM_BUFFER, i + 1, buffer);
        gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, i, buffer, 512, 16);
    }
    gl->BindBuffer(GL_UNIFORM_BUFFER, 0);

    gl->GenRenderbuffers(1, &renderbuffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, 1, 1);
    gl->GenFramebuffers(2, framebuffers);
    for (size_t i = 0; i < 2; i++) {
        GLenum side = i ? GL_DRAW_FRAMEBUFFER : GL_READ_FRAMEBUFFER;
        gl->BindFramebuffer(side, framebuffers[i]);
        gl->FramebufferRenderbuffer(side, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, renderbuffer);
    }

    static const GLenum kinds[] = {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP};
    gl->GenSamplers(1, &sampler);
    gl->GenTextures(COUNT_OF(textures), textures);
    for (GLuint unit = 0; unit < INDICES - 1; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindSampler(unit, sampler);
        for (size_t i = 0; i < COUNT_OF(kinds); i++) gl->BindTexture(kinds[i], textures[i]);
    }
}

static void spoil(const fixture *self) {
    const GladGLContext *gl = &self->own.gl;
    spoil_switches(gl);
    spoil_fixed_functions(gl, self->kind);
    spoil_bindings(gl);
    while (gl->GetError() != GL_NO_ERROR) continue;
}

/* ---- Work that reaches every entry ---- */

static void draw_at_each_sample_count(fsk_device *device) {
    quad scene = quad_create(device);
    fsk_texture texture = upload(device, test_picture());
    assert_picture(quad_sample(&scene, texture, 1), test_picture());
    if (fsk_device_get_info(device)->limits.sample_counts & 4)
        assert_picture(quad_sample(&scene, texture, 4), test_picture());
    OK(fsk_texture_destroy(device, texture));
    quad_destroy(&scene);
}

static void transfer_a_volume(fsk_device *device) {
    uint16_t texels[2][3][3], copied[2][3][3] = {0};
    for (size_t i = 0; i < 18; i++) texels[i / 9][i / 3 % 3][i % 3] = (uint16_t)(300 * i + 1);
    fsk_texture_desc desc = {
        .kind = FSK_TEXTURE_3D, .format = FSK_FORMAT_R16_UINT, .width = 3, .height = 3, .depth = 2};
    fsk_texture textures[3];
    fsk_buffer buffers[2];
    for (size_t i = 0; i < 3; i++) OK(fsk_texture_create(device, &desc, &textures[i]));
    for (size_t i = 0; i < 2; i++)
        OK(fsk_buffer_create(device, &(fsk_buffer_desc){.size = sizeof texels}, &buffers[i]));
    OK(fsk_texture_update(device, textures[0], NULL, FSK_DATA(texels), 0));
    OK(fsk_texture_copy(device, textures[0], NULL, textures[1], NULL));
    OK(fsk_texture_copy_to_buffer(device, textures[1], NULL, buffers[0], 0, 0));
    OK(fsk_buffer_copy(device, buffers[0], 0, buffers[1], 0, sizeof texels));
    OK(fsk_texture_copy_from_buffer(device, textures[2], NULL, buffers[1], 0, 0));
    OK(fsk_texture_read(device, textures[2], NULL, copied, sizeof copied));
    assert_memory_equal(copied, texels, sizeof texels);
    for (size_t i = 0; i < 3; i++) OK(fsk_texture_destroy(device, textures[i]));
    for (size_t i = 0; i < 2; i++) OK(fsk_buffer_destroy(device, buffers[i]));
}

/* Linear 0.5 is 188 in sRGB. An empty query passes no sample. */
static void clear_srgb_under_a_query(fsk_device *device) {
    fsk_texture_desc desc = {
        .format = FSK_FORMAT_RGBA8_SRGB, .usage = FSK_TEXTURE_ATTACHMENT, .width = 2, .height = 2, .levels = 2};
    fsk_texture texture;
    fsk_render_target target;
    fsk_query_pool pool;
    OK(fsk_texture_create(device, &desc, &texture));
    OK(fsk_render_target_create(device, &(fsk_render_target_desc){.color[0].texture = texture}, &target));
    OK(fsk_query_pool_create(device, &(fsk_query_pool_desc){0}, &pool));
    OK(fsk_pass_begin(device, &(fsk_pass_desc){.target = target, .color[0].clear = {0.5F, 0, 0, 1}}));
    OK(fsk_query_begin(device, pool, 0));
    OK(fsk_query_end(device));
    OK(fsk_pass_end(device));
    OK(fsk_texture_generate_mipmaps(device, texture));
    uint8_t texel[4];
    OK(fsk_texture_read(device, texture, &(fsk_texture_region){.level = 1}, texel, sizeof texel));
    assert_in_range(texel[0], 187, 189);
    uint64_t passed = 1;
    OK(fsk_query_wait(device, pool, 0, 1, &passed));
    assert_int_equal(passed, 0);
    OK(fsk_query_pool_destroy(device, pool));
    OK(fsk_render_target_destroy(device, target));
    OK(fsk_texture_destroy(device, texture));
}

static void dispatch(fsk_device *device) {
    const uint32_t ones[] = {1, 1, 1};
    fsk_buffer_desc buffer_desc = {.usage = FSK_BUFFER_STORAGE | FSK_BUFFER_INDIRECT, .data = FSK_DATA(ones)};
    fsk_buffer buffers[2];
    fsk_texture image;
    fsk_program program;
    fsk_pipeline pipeline;
    fsk_bindings bindings;
    for (size_t i = 0; i < 2; i++) OK(fsk_buffer_create(device, &buffer_desc, &buffers[i]));
    OK(fsk_texture_create(device, &(fsk_texture_desc){.usage = FSK_TEXTURE_STORAGE, .width = 1, .height = 1}, &image));
    OK(fsk_program_create(device, &(fsk_program_desc){.pack = FSK_DATA(gl_fill_pack)}, &program));
    OK(fsk_pipeline_create(device, &(fsk_pipeline_desc){.program = program}, &pipeline));
    fsk_bindings_desc desc = {.program = program,
                              .entries = {{"Counter", .buffer = buffers[0]}, {"image", .texture = image}}};
    OK(fsk_bindings_create(device, &desc, &bindings));
    OK(fsk_pass_begin_compute(device, NULL));
    OK(fsk_pass_set_pipeline(device, pipeline));
    OK(fsk_pass_set_bindings(device, bindings));
    OK(fsk_pass_dispatch_indirect(device, buffers[1], 0));
    OK(fsk_pass_end(device));
    uint32_t counter = 0;
    OK(fsk_buffer_read(device, buffers[0], 0, &counter, sizeof counter));
    assert_int_equal(counter, 1 + 7);
    OK(fsk_bindings_destroy(device, bindings));
    OK(fsk_pipeline_destroy(device, pipeline));
    OK(fsk_program_destroy(device, program));
    OK(fsk_texture_destroy(device, image));
    for (size_t i = 0; i < 2; i++) OK(fsk_buffer_destroy(device, buffers[i]));
}

static void work_and_compare(fixture *self) {
    const GladGLContext *gl = &self->own.gl;
    snapshot *before = take_snapshot(gl);
    OK(adopt(self, backend_of(self)));
    draw_at_each_sample_count(self->device);
    transfer_a_volume(self->device);
    clear_srgb_under_a_query(self->device);
    if (fsk_device_get_info(self->device)->features.compute) dispatch(self->device);
    OK(fsk_device_end_frame(self->device));
    /* Before the device goes, since deleting its objects would unbind any that it had left bound. */
    assert_unchanged(gl, before);
    free(before);
}

static void default_state_is_put_back(void **state) { work_and_compare(*state); }

static void hostile_state_is_ignored_and_put_back(void **state) {
    spoil(*state);
    work_and_compare(*state);
}

/* GL reports the reference clamped to the bound framebuffer's stencil bits, and the pbuffer has none. */
static void a_stencil_reference_that_gl_hides_is_put_back(void **state) {
    fixture *self = *state;
    const GladGLContext *gl = &self->own.gl;
    gl->StencilFunc(GL_EQUAL, 77, 0xFF);
    OK(adopt(self, backend_of(self)));
    assert_true(draws_test_picture(self->device));
    spoil_bindings(gl);
    while (gl->GetError() != GL_NO_ERROR) continue;
    GLint reference = 0;
    gl->GetIntegerv(GL_STENCIL_BACK_REF, &reference);
    assert_int_equal(reference, 77);
}

/* Only glBlendEquation takes these, and not glBlendEquationSeparate. */
static void an_advanced_blend_equation_is_put_back(void **state) {
    fixture *self = *state;
    self->own.gl.BlendEquation(GL_MULTIPLY);
    if (self->own.gl.GetError() != GL_NO_ERROR) skip();
    work_and_compare(self);
}

/* Vertex 0xFFFF exists here, and would complete a triangle if its index did not restart the strip. */
static void strips_restart_though_the_caller_left_that_off(void **state) {
    fixture *self = *state;
    OK(adopt(self, backend_of(self)));
    quad scene = quad_create(self->device);
    const float start[] = {0.5F, 0.5F, 0.5F, 0.5F, 0, 0, 0, 1}, last_corner[] = {1, 0};
    const uint16_t indices[] = {0, 1, 0xFFFF, 0, 0, 0, 0};
    size_t last = 16 + 0xFFFF * sizeof last_corner;
    fsk_buffer_desc desc = {
        .usage = FSK_BUFFER_VERTEX | FSK_BUFFER_UNIFORM, .size = last + sizeof last_corner, .data = FSK_DATA(start)};
    OK(fsk_buffer_destroy(self->device, scene.buffer));
    OK(fsk_buffer_create(self->device, &desc, &scene.buffer));
    OK(fsk_buffer_update(self->device, scene.buffer, last, FSK_DATA(last_corner)));
    OK(fsk_buffer_update(self->device, scene.indices, 0, FSK_DATA(indices)));
    fsk_texture texture = upload(self->device, test_picture());
    assert_picture(quad_sample(&scene, texture, 1), (picture){0});
    OK(fsk_texture_destroy(self->device, texture));
    quad_destroy(&scene);
}

/* ---- Wrapping ---- */

/* As most GL programs make them: with one level, and a filter that leaves them incomplete. */
static GLuint make_own_texture(const GladGLContext *gl, picture rows, GLuint *framebuffer) {
    GLuint texture;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, WIDTH, HEIGHT, 0, GL_RGBA, GL_UNSIGNED_BYTE, &rows);
    gl->GenFramebuffers(1, framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, *framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    return texture;
}

static picture read_own(const GladGLContext *gl) {
    picture rows;
    gl->ReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, &rows);
    return rows;
}

static picture as_stored(picture upright, fsk_origin origin) {
    return origin == FSK_ORIGIN_BOTTOM_LEFT ? flipped(upright) : upright;
}

static const fsk_texture_desc WRAPPED = {
    .usage = FSK_TEXTURE_SAMPLED | FSK_TEXTURE_ATTACHMENT, .width = WIDTH, .height = HEIGHT};

/* `native` holds the test picture, and its framebuffer is bound. */
static void use_wrapped(fixture *self, fsk_native_texture native) {
    fsk_device *device = self->device;
    const GladGLContext *gl = &self->own.gl;
    quad scene = quad_create(device);
    fsk_texture wrapped, other = upload(device, flipped(test_picture())), copy = upload(device, (picture){0});
    fsk_render_target target;
    OK(fsk_texture_wrap(device, &WRAPPED, &native, &wrapped));
    OK(fsk_render_target_create(device, &(fsk_render_target_desc){.color[0].texture = wrapped}, &target));

    assert_picture(quad_sample(&scene, wrapped, 1), test_picture());
    assert_picture(download(device, wrapped), test_picture());
    OK(fsk_texture_copy(device, wrapped, NULL, copy, NULL));
    assert_picture(download(device, copy), test_picture());

    quad_draw(&scene, other, target);
    assert_picture(read_own(gl), as_stored(flipped(test_picture()), native.origin));

    /* The caller's later drawing is seen, and survives a partial update and a pass that keeps it. */
    gl->ClearColor(1, 1, 1, 1);
    gl->Clear(GL_COLOR_BUFFER_BIT);
    const uint8_t texel[4] = {1, 2, 3, 4};
    OK(fsk_texture_update(device, wrapped, &(fsk_texture_region){.x = 1, .width = 1, .height = 1}, FSK_DATA(texel), 0));
    picture expected;
    memset(&expected, 0xFF, sizeof expected);
    memcpy(expected.texels[0][1], texel, sizeof texel);
    assert_picture(read_own(gl), as_stored(expected, native.origin));
    gl->Clear(GL_COLOR_BUFFER_BIT);
    memset(&expected, 0xFF, sizeof expected);
    OK(fsk_pass_begin(device, &(fsk_pass_desc){.target = target, .color[0].load = FSK_LOAD_KEEP}));
    OK(fsk_pass_end(device));
    assert_picture(read_own(gl), expected);

    OK(fsk_render_target_destroy(device, target));
    OK(fsk_texture_destroy(device, wrapped));
    OK(fsk_texture_destroy(device, other));
    OK(fsk_texture_destroy(device, copy));
    quad_destroy(&scene);
    assert_picture(read_own(gl), expected); /* It is still the caller's. */
}

static void wrapped_textures_and_framebuffers_keep_their_origin(void **state) {
    fixture *self = *state;
    OK(adopt(self, backend_of(self)));
    for (fsk_origin origin = 0; origin < FSK_ORIGIN_COUNT; origin++)
        for (int as_framebuffer = 0; as_framebuffer <= 1; as_framebuffer++) {
            GLuint framebuffer;
            GLuint texture = make_own_texture(&self->own.gl, as_stored(test_picture(), origin), &framebuffer);
            use_wrapped(self, (fsk_native_texture){as_framebuffer ? framebuffer : texture, as_framebuffer, origin});
        }
}

static void the_default_framebuffer_can_be_wrapped(void **state) {
    fixture *self = *state;
    const GladGLContext *gl = &self->own.gl;
    OK(adopt(self, backend_of(self)));
    GLuint framebuffer;
    make_own_texture(gl, flipped(test_picture()), &framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    gl->BlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    use_wrapped(self, (fsk_native_texture){.gl_framebuffer = true, .origin = FSK_ORIGIN_BOTTOM_LEFT});
}

static void the_caller_can_read_a_native_texture(void **state) {
    fixture *self = *state;
    const GladGLContext *gl = &self->own.gl;
    OK(adopt(self, backend_of(self)));
    fsk_texture texture = upload(self->device, test_picture());
    fsk_native_texture native;
    OK(fsk_texture_get_native(self->device, texture, &native));
    GLuint framebuffer;
    make_own_texture(gl, (picture){0}, &framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, (GLuint)native.handle, 0);
    assert_picture(read_own(gl), as_stored(test_picture(), native.origin));
    OK(fsk_texture_destroy(self->device, texture));
}

static void assert_refused(fixture *self, fsk_native_texture native, const char *cause) {
    fsk_texture wrapped;
    assert_int_equal(fsk_texture_wrap(self->device, &WRAPPED, &native, &wrapped), FSK_ERROR_INVALID_ARGUMENT);
    assert_non_null(strstr(self->log.last, cause));
}

static void names_of_other_things_are_refused(void **state) {
    fixture *self = *state;
    const GladGLContext *gl = &self->own.gl;
    self->log.expected = true;
    OK(adopt(self, backend_of(self)));
    GLuint cube, empty;
    gl->GenTextures(1, &cube);
    gl->BindTexture(GL_TEXTURE_CUBE_MAP, cube);
    gl->GenFramebuffers(1, &empty);
    gl->BindFramebuffer(GL_FRAMEBUFFER, empty);
    assert_refused(self, (fsk_native_texture){.handle = 999}, "names no texture");
    assert_refused(self, (fsk_native_texture){.handle = 999, .gl_framebuffer = true}, "names no framebuffer");
    assert_refused(self, (fsk_native_texture){.handle = cube}, "another kind");
    assert_refused(self, (fsk_native_texture){.handle = empty, .gl_framebuffer = true}, "not complete");
}

static void only_the_matching_backend_adopts(void **state) {
    fixture *self = *state;
    self->log.expected = true;
    assert_int_equal(adopt(self, self->kind == ES ? "gl" : "gles"), FSK_ERROR_UNAVAILABLE);
    assert_non_null(strstr(self->log.last, "or later is needed"));
    OK(adopt(self, "auto"));
    assert_string_equal(fsk_device_get_info(self->device)->backend, backend_of(self));
}

static void debug_groups_left_open_go_with_the_device(void **state) {
    fixture *self = *state;
    OK(adopt(self, backend_of(self)));
    OK(fsk_debug_group_push(self->device, "left open"));
    GLint depth = 0;
    self->own.gl.GetIntegerv(GL_DEBUG_GROUP_STACK_DEPTH, &depth);
    assert_int_equal(depth, 2);
    fsk_device_destroy(self->device);
    self->device = NULL;
    self->own.gl.GetIntegerv(GL_DEBUG_GROUP_STACK_DEPTH, &depth);
    assert_int_equal(depth, 1);
}

#define DRIVER(type, name) ((type)own_context_get_proc(NULL, name))

/* Says what NVIDIA's driver would: a routine remark, and a finding if a program is left in use. */
static void GLAD_API_PTR talkative_clear(GLenum buffer, GLint index, const GLfloat *value) {
    PFNGLDEBUGMESSAGEINSERTPROC say = DRIVER(PFNGLDEBUGMESSAGEINSERTPROC, "glDebugMessageInsert");
    GLint program = 0;
    DRIVER(PFNGLGETINTEGERVPROC, "glGetIntegerv")(GL_CURRENT_PROGRAM, &program);
    say(GL_DEBUG_SOURCE_THIRD_PARTY, GL_DEBUG_TYPE_OTHER, 1, GL_DEBUG_SEVERITY_LOW, -1, "storage was allocated");
    if (program)
        say(GL_DEBUG_SOURCE_THIRD_PARTY, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, 2, GL_DEBUG_SEVERITY_MEDIUM, -1,
            "a sampler does not suit its texture");
    DRIVER(PFNGLCLEARBUFFERFVPROC, "glClearBufferfv")(buffer, index, value);
}

static fsk_proc get_talkative_proc(void *user, const char *name) {
    return strcmp(name, "glClearBufferfv") == 0 ? (fsk_proc)talkative_clear : own_context_get_proc(user, name);
}

static void a_talkative_driver_has_nothing_to_warn_of(void **state) {
    fixture *self = *state;
    const GladGLContext *gl = &self->own.gl;
    gl->DebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    fsk_device_desc desc = device_desc(backend_of(self), &self->log);
    desc.gl_context = &(fsk_gl_context){.get_proc = get_talkative_proc};
    OK(fsk_device_create(&desc, &self->device));
    gl->UseProgram(gl->CreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &(const char *){"#version 100\nvoid main() {}"}));
    assert_true(draws_test_picture(self->device));
    assert_int_equal(self->log.count, 0);
}

int main(void) {
    static const char *const names[] = {[CORE] = "core", [COMPATIBILITY] = "compatibility", [ES] = "es"};
    int failures = 0;
    for (flavor kind = CORE; kind <= ES; kind++) {
        fixture self = {.kind = kind};
#define TEST(name) cmocka_unit_test_prestate_setup_teardown(name, set_up, tear_down, &self)
        const struct CMUnitTest tests[] = {
            TEST(default_state_is_put_back),
            TEST(hostile_state_is_ignored_and_put_back),
            TEST(a_stencil_reference_that_gl_hides_is_put_back),
            TEST(an_advanced_blend_equation_is_put_back),
            TEST(strips_restart_though_the_caller_left_that_off),
            TEST(wrapped_textures_and_framebuffers_keep_their_origin),
            TEST(the_default_framebuffer_can_be_wrapped),
            TEST(the_caller_can_read_a_native_texture),
            TEST(names_of_other_things_are_refused),
            TEST(only_the_matching_backend_adopts),
            TEST(debug_groups_left_open_go_with_the_device),
            TEST(a_talkative_driver_has_nothing_to_warn_of),
        };
        failures += cmocka_run_group_tests_name(names[kind], tests, NULL, NULL);
    }
    return failures;
}
