/* What the context is, and its features and limits. */
#include "internal.h"

#include <stdio.h>
#include <string.h>

/* GL has no way to ask. */
static bool is_software(const char *renderer) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    for (size_t i = 0; i < FSKI_COUNT(names); i++)
        if (strstr(renderer, names[i])) return true;
    return false;
}

/* A context that has just been lost gives NULL. */
static const char *get_text(const gl_device *device, GLenum name) {
    const GLubyte *text = device->gl.GetString(name);
    return text ? (const char *)text : "";
}

void fski_gl_describe_adapter(const gl_device *device, fsk_adapter_info *adapter) {
    snprintf(adapter->name, sizeof adapter->name, "%s", get_text(device, GL_RENDERER));
    snprintf(adapter->driver, sizeof adapter->driver, "%s%s", device->caps.es ? "" : "OpenGL ",
             get_text(device, GL_VERSION));
    adapter->software = is_software(adapter->name);
}

static int32_t largest_texture(const GladGLContext *gl) {
    GLint sizes[5] = {gl_get_integer(gl, GL_MAX_TEXTURE_SIZE), gl_get_integer(gl, GL_MAX_CUBE_MAP_TEXTURE_SIZE),
                      gl_get_integer(gl, GL_MAX_RENDERBUFFER_SIZE)};
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, &sizes[3]);
    GLint least = sizes[0];
    for (size_t i = 1; i < FSKI_COUNT(sizes); i++)
        if (sizes[i] < least) least = sizes[i];
    return least;
}

static uint32_t get_range(const GladGLContext *gl, GLenum name) {
    GLint64 bytes = 0;
    gl->GetInteger64v(name, &bytes);
    return bytes > 0 && bytes < FSK_MAX_BUFFER_BYTES ? (uint32_t)bytes : FSK_MAX_BUFFER_BYTES;
}

static void find_compute_limits(const GladGLContext *gl, fsk_limits *limits) {
    limits->storage_alignment = (uint32_t)gl_get_integer(gl, GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT);
    limits->storage_range = get_range(gl, GL_MAX_SHADER_STORAGE_BLOCK_SIZE);
    limits->workgroup_invocations = (uint32_t)gl_get_integer(gl, GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS);
    for (GLuint axis = 0; axis < 3; axis++) {
        gl->GetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, axis, (GLint *)&limits->workgroup_count[axis]);
        gl->GetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_SIZE, axis, (GLint *)&limits->workgroup_size[axis]);
    }
}

static fsk_limits find_limits(const gl_device *device) {
    const GladGLContext *gl = &device->gl;
    GLfloat point_sizes[2] = {1, 1}, anisotropy = 1;
    gl->GetFloatv(device->caps.es ? GL_ALIASED_POINT_SIZE_RANGE : GL_POINT_SIZE_RANGE, point_sizes);
    if (device->caps.anisotropy) gl->GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &anisotropy);
    fsk_limits limits = {
        .texture_size = largest_texture(gl),
        .texture_3d_size = gl_get_integer(gl, GL_MAX_3D_TEXTURE_SIZE),
        .texture_layers = gl_get_integer(gl, GL_MAX_ARRAY_TEXTURE_LAYERS),
        .anisotropy = (int32_t)anisotropy,
        .sample_counts =
            fski_gl_sample_counts(device, FSK_FORMAT_RGBA8) & fski_gl_sample_counts(device, FSK_FORMAT_D24_S8),
        .point_size = point_sizes[1],
        .uniform_alignment = (uint32_t)gl_get_integer(gl, GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT),
        .uniform_range = get_range(gl, GL_MAX_UNIFORM_BLOCK_SIZE),
        .storage_alignment = 256,
    };
    if (device->caps.compute) find_compute_limits(gl, &limits);
    return limits;
}

void fski_gl_describe_device(const gl_device *device, fsk_backend_traits *traits) {
    fsk_device_info *info = &traits->info;
    fski_gl_describe_adapter(device, &info->adapter);
    info->features = (fsk_features){
        .compute = device->caps.compute,
        .indirect = device->caps.compute,
        .independent_blend = device->caps.indexed_blend,
        .timestamps = device->caps.timestamps,
        .windows = device->window_context != NULL,
        .driver_debug = device->debug && (device->caps.debug || device->caps.webgl),
        .query_wait = !device->caps.webgl,
        .reversed_depth_range = !device->caps.webgl,
    };
    info->limits = find_limits(device);
    for (fsk_format format = FSK_FORMAT_NONE + 1; format < FSK_FORMAT_COUNT; format++)
        info->formats[format] = fski_gl_format_abilities(device, format, info->limits.sample_counts);
    info->depth_stencil_format = device->depth_fallback ? FSK_FORMAT_D32F_S8 : FSK_FORMAT_D24_S8;
    traits->draw_uniform_alignment = info->limits.uniform_alignment > 16 ? info->limits.uniform_alignment : 16;
    traits->unread_languages = FSK_ALL_SHADER_LANGUAGES ^ 1U << gl_shader_language(device);
}
