#include "gl_kit.h"
#include "gl_quad.pack.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <string.h>

picture test_picture(void) {
    picture result;
    uint8_t *bytes = (uint8_t *)&result;
    for (size_t i = 0; i < sizeof result; i++) bytes[i] = (uint8_t)(10 + 5 * i);
    return result;
}

picture flipped(picture upright) {
    picture result;
    for (int y = 0; y < HEIGHT; y++) memcpy(result.texels[y], upright.texels[HEIGHT - 1 - y], sizeof *result.texels);
    return result;
}

static void on_message(void *user, const fsk_message *message) {
    messages *log = user;
    if (message->severity == FSK_SEVERITY_INFO) return;
    log->count++;
    snprintf(log->last, sizeof log->last, "%s", message->text);
    if (!log->expected) fprintf(stderr, "%s\n", message->text);
}

fsk_device_desc device_desc(const char *backend, messages *log) {
    return (fsk_device_desc){.backend = backend, .debug = true, .host = {.on_message = on_message, .user = log}};
}

/* ---- The caller's context ---- */

fsk_proc own_context_get_proc(void *user, const char *name) {
    (void)user;
    return eglGetProcAddress(name);
}

/* The first device that starts, as the backend would choose: the two then share a display. */
static EGLDisplay open_display(void) {
    EGLDeviceEXT devices[8];
    EGLint count = 0;
    ((PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT"))(COUNT_OF(devices), devices, &count);
    for (EGLint i = 0; i < count; i++) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        if (eglInitialize(display, NULL, NULL)) return display;
    }
    return EGL_NO_DISPLAY;
}

void own_context_open(own_context *own, flavor kind) {
    *own = (own_context){.display = open_display()};
    const EGLint needs[] = {EGL_SURFACE_TYPE,
                            EGL_PBUFFER_BIT,
                            EGL_RENDERABLE_TYPE,
                            kind == ES ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                            EGL_RED_SIZE,
                            8,
                            EGL_ALPHA_SIZE,
                            8,
                            EGL_NONE};
    EGLConfig configs[256];
    EGLint count = 0, chosen = 0;
    assert_true(eglChooseConfig(own->display, needs, configs, COUNT_OF(configs), &count));
    /* Deeper colours are listed first. */
    for (EGLint bits = 0; chosen < count; chosen++)
        if (eglGetConfigAttrib(own->display, configs[chosen], EGL_BUFFER_SIZE, &bits) && bits == 32) break;
    assert_true(chosen < count);

    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION,
                              3,
                              EGL_CONTEXT_MINOR_VERSION,
                              kind == ES ? 0 : 3,
                              kind == COMPATIBILITY ? EGL_CONTEXT_OPENGL_PROFILE_MASK : EGL_NONE,
                              EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                              EGL_NONE};
    eglBindAPI(kind == ES ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    own->context = eglCreateContext(own->display, configs[chosen], EGL_NO_CONTEXT, version);
    own->surface = eglCreatePbufferSurface(own->display, configs[chosen],
                                           (EGLint[]){EGL_WIDTH, WIDTH, EGL_HEIGHT, HEIGHT, EGL_NONE});
    assert_true(eglMakeCurrent(own->display, own->surface, own->surface, own->context));
    assert_true((kind == ES ? gladLoadGLES2Context : gladLoadGLContext)(&own->gl, eglGetProcAddress));
}

bool own_context_is_current(const own_context *own) {
    return eglGetCurrentContext() == own->context && eglGetCurrentSurface(EGL_DRAW) == own->surface &&
           eglGetCurrentSurface(EGL_READ) == own->surface;
}

void own_context_close(own_context *own) {
    eglMakeCurrent(own->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroySurface(own->display, own->surface);
    eglDestroyContext(own->display, own->context);
}

/* ---- The scene ---- */

quad quad_create(fsk_device *device) {
    static const float gain_then_corners[] = {0.5F, 0.5F, 0.5F, 0.5F, 0, 0, 0, 1, 1, 0, 1, 1};
    static const uint16_t indices[] = {0, 1, 2, 0xFFFF, 2, 1, 3};
    quad self = {.device = device};
    fsk_buffer_desc buffer = {.usage = FSK_BUFFER_VERTEX | FSK_BUFFER_UNIFORM, .data = FSK_DATA(gain_then_corners)};
    fsk_buffer_create(device, &buffer, &self.buffer);
    fsk_buffer_create(device, &(fsk_buffer_desc){.usage = FSK_BUFFER_INDEX, .data = FSK_DATA(indices)}, &self.indices);
    fsk_program_create(device, &(fsk_program_desc){.label = "quad", .pack = FSK_DATA(gl_quad_pack)}, &self.program);

    fsk_pipeline_desc pipeline = {
        .program = self.program,
        .topology = FSK_TOPOLOGY_TRIANGLE_STRIP,
        .megastate = {.attachments[0].rgb = {FSK_BLEND_ADD, FSK_FACTOR_ONE, FSK_FACTOR_CONSTANT},
                      .cull_mode = FSK_CULL_BACK,
                      .depth_compare = FSK_COMPARE_LESS,
                      .polygon_offset_units = 1,
                      .stencil_front.compare = FSK_COMPARE_EQUAL},
    };
    fsk_input_layout_create(device, &(fsk_input_layout_desc){.attributes = {{FSK_VERTEX_FLOAT2}}},
                            &pipeline.input_layout);
    fsk_pipeline_create(device, &pipeline, &self.pipeline);
    fsk_input_layout_destroy(device, pipeline.input_layout);
    return self;
}

void quad_destroy(const quad *self) {
    fsk_pipeline_destroy(self->device, self->pipeline);
    fsk_program_destroy(self->device, self->program);
    fsk_buffer_destroy(self->device, self->indices);
    fsk_buffer_destroy(self->device, self->buffer);
}

void quad_draw(const quad *self, fsk_texture from, fsk_render_target target) {
    fsk_device *device = self->device;
    fsk_bindings_desc desc = {.program = self->program,
                              .entries = {{"Gain", .buffer = self->buffer}, {"picture", .texture = from}}};
    fsk_bindings bindings;
    fsk_bindings_create(device, &desc, &bindings);
    const float tint[] = {2, 2, 2, 2};
    /* The quad is at depth 0.25, which a wrong depth convention would put behind this. */
    fsk_pass_begin(device,
                   &(fsk_pass_desc){.label = "quad", .target = target, .depth.clear = 0.3F, .stencil.clear = 5});
    fsk_pass_set_pipeline(device, self->pipeline);
    fsk_pass_set_bindings(device, bindings);
    fsk_pass_set_uniforms(device, FSK_DATA(tint));
    fsk_pass_set_stencil_reference(device, 5);
    fsk_pass_set_vertex_buffer(device, 0, self->buffer, 16);
    fsk_pass_set_index_buffer(device, self->indices, FSK_INDEX_UINT16, 0);
    for (int32_t y = 0; y < HEIGHT; y++) {
        fsk_pass_set_scissor(device, (fsk_irect){0, y, WIDTH, 1});
        fsk_pass_draw_indexed(device, &(fsk_draw){.count = 7});
    }
    fsk_pass_end(device);
    fsk_bindings_destroy(device, bindings);
}

fsk_texture upload(fsk_device *device, picture texels) {
    fsk_texture texture;
    fsk_texture_create(device, &(fsk_texture_desc){.width = WIDTH, .height = HEIGHT, .data = FSK_DATA(texels)},
                       &texture);
    return texture;
}

picture download(fsk_device *device, fsk_texture texture) {
    picture result = {0};
    fsk_texture_read(device, texture, NULL, &result, sizeof result);
    return result;
}

picture quad_sample(const quad *self, fsk_texture from, int32_t sample_count) {
    fsk_render_target_desc desc = {.width = WIDTH,
                                   .height = HEIGHT,
                                   .sample_count = sample_count,
                                   .color[0].format = FSK_FORMAT_RGBA8,
                                   .depth_stencil.format = FSK_FORMAT_D24_S8};
    fsk_render_target target;
    fsk_render_target_create(self->device, &desc, &target);
    quad_draw(self, from, target);
    fsk_render_target_describe(self->device, target, &desc);
    picture result = download(self->device, desc.color[0].texture);
    fsk_render_target_destroy(self->device, target);
    return result;
}

bool draws_test_picture(fsk_device *device) {
    quad scene = quad_create(device);
    picture expected = test_picture();
    fsk_texture texture = upload(device, expected);
    picture actual = quad_sample(&scene, texture, 1);
    fsk_texture_destroy(device, texture);
    quad_destroy(&scene);
    return memcmp(&actual, &expected, sizeof actual) == 0;
}
