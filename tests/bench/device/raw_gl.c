/*
 * bench.h in hand-written GL 3.3, on EGL. There are two good ways to give each draw its uniforms, and drivers
 * differ over which is faster. The default, which wins on llvmpipe, uploads one buffer and binds a range of it
 * for each draw; the variant "loose" makes one glUniform call.
 */
#include "bench.h"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

struct bench_renderer {
    const bench_work *work;
    EGLDisplay display;
    GLuint programs[BENCH_PIPELINES], textures[BENCH_TEXTURES], buffer;
    GLint location;
    size_t range_stride;
    unsigned char *ranges; /* NULL unless uniforms go in ranges. */
};

/* y is negated, so that reading back gives the top row first. */
static const char UNIFORMS_VERTEX[] = "flat out vec4 color;\n"
                                      "void main() {\n"
                                      "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                                      "    gl_Position = draw[0] + draw[1] * vec4(corner, 0.0, 0.0);\n"
                                      "    gl_Position.y = -gl_Position.y;\n"
                                      "    color = draw[2] * draw[3];\n"
                                      "}\n";
static const char UNIFORMS_FRAGMENT[] = "flat in vec4 color; out vec4 pixel; void main() { pixel = color; }";
static const char SWITCHES_VERTEX[] = "layout(location = 0) in vec2 position;\n"
                                      "void main() { gl_Position = vec4(position.x, -position.y, 0.0, 1.0); }";
static const char SWITCHES_FRAGMENT[] = "uniform sampler2D image; out vec4 pixel;\n"
                                        "void main() { pixel = texture(image, vec2(0.5)).ORDER; }";

static EGLDisplay open_context(void) {
    EGLDeviceEXT devices[8];
    EGLint count = 0;
    PFNEGLQUERYDEVICESEXTPROC query = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    if (!query || !query(8, devices, &count) || !eglBindAPI(EGL_OPENGL_API)) bench_fail("EGL has no GL device");
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    for (EGLint i = 0; i < count; i++) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        if (!eglInitialize(display, NULL, NULL)) continue;
        EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
        if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) return display;
    }
    bench_fail("no EGL device has GL 3.3");
}

/* Each stage's source is in two parts. */
static GLuint create_program(const char *const parts[2][2]) {
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 3, (const char *[]){"#version 330\n", parts[i][0], parts[i][1]}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) bench_fail("a program did not link");
    return program;
}

static void create_target(void) {
    GLuint texture, framebuffer;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, BENCH_WIDTH, BENCH_HEIGHT, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glViewport(0, 0, BENCH_WIDTH, BENCH_HEIGHT);
    glDisable(GL_DITHER);
}

static void prepare_uniforms(bench_renderer *r, bool ranges) {
    const char *block = ranges ? "layout(std140) uniform Draw { vec4 draw[4]; };\n" : "uniform vec4 draw[4];\n";
    r->programs[0] = create_program((const char *const[2][2]){{block, UNIFORMS_VERTEX}, {"", UNIFORMS_FRAGMENT}});
    glUseProgram(r->programs[0]);
    r->location = glGetUniformLocation(r->programs[0], "draw");
    if (!ranges) return;
    GLint alignment = 0;
    glGetIntegerv(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &alignment);
    r->range_stride = (size_t)alignment > sizeof(bench_uniforms) ? (size_t)alignment : sizeof(bench_uniforms);
    r->ranges = calloc(BENCH_DRAWS, r->range_stride);
    if (!r->ranges) bench_fail("out of memory");
    glBindBuffer(GL_UNIFORM_BUFFER, r->buffer);
}

static void prepare_switches(bench_renderer *r) {
    for (int i = 0; i < BENCH_PIPELINES; i++) {
        const char *order = i ? "#define ORDER bgra\n" : "#define ORDER rgba\n";
        r->programs[i] = create_program((const char *const[2][2]){{"", SWITCHES_VERTEX}, {order, SWITCHES_FRAGMENT}});
    }
    glBindBuffer(GL_ARRAY_BUFFER, r->buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof r->work->corners, r->work->corners, GL_STATIC_DRAW);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glGenTextures(BENCH_TEXTURES, r->textures);
    for (int i = 0; i < BENCH_TEXTURES; i++) {
        glBindTexture(GL_TEXTURE_2D, r->textures[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, r->work->texels[i]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
}

bench_renderer *bench_open(const char *variant, const bench_work *work) {
    if (variant && strcmp(variant, "loose") != 0) bench_fail("the only variant is \"loose\"");
    bench_renderer *r = calloc(1, sizeof *r);
    if (!r) bench_fail("out of memory");
    r->work = work;
    r->display = open_context();
    create_target();
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(1, &r->buffer);
    if (work->kind == BENCH_UNIFORMS) prepare_uniforms(r, !variant);
    else prepare_switches(r);
    return r;
}

static void draw_with_ranges(const bench_renderer *r) {
    const bench_work *work = r->work;
    for (uint32_t i = 0; i < work->draws; i++)
        memcpy(r->ranges + i * r->range_stride, &work->uniforms[i], sizeof(bench_uniforms));
    glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)(work->draws * r->range_stride), r->ranges, GL_STREAM_DRAW);
    for (uint32_t i = 0; i < work->draws; i++) {
        glBindBufferRange(GL_UNIFORM_BUFFER, 0, r->buffer, (GLintptr)(i * r->range_stride), sizeof(bench_uniforms));
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
}

void bench_record(bench_renderer *renderer) {
    const bench_work *work = renderer->work;
    glClear(GL_COLOR_BUFFER_BIT);
    if (renderer->ranges) {
        draw_with_ranges(renderer);
    } else if (work->kind == BENCH_UNIFORMS) {
        for (uint32_t i = 0; i < work->draws; i++) {
            glUniform4fv(renderer->location, 4, (const float *)&work->uniforms[i]);
            glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        }
    } else {
        for (uint32_t i = 0; i < work->draws; i++) {
            glUseProgram(renderer->programs[i % BENCH_PIPELINES]);
            glBindTexture(GL_TEXTURE_2D, renderer->textures[i % BENCH_TEXTURES]);
            glDrawArrays(GL_TRIANGLE_STRIP, (GLint)(4 * i), 4);
        }
    }
}

void bench_finish(bench_renderer *renderer) {
    (void)renderer;
    glFinish();
}

void bench_read(bench_renderer *renderer, uint8_t *pixels) {
    (void)renderer;
    glReadPixels(0, 0, BENCH_WIDTH, BENCH_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

/* The context takes its objects with it. */
void bench_close(bench_renderer *renderer) {
    eglMakeCurrent(renderer->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(renderer->display);
    free(renderer->ranges);
    free(renderer);
}
