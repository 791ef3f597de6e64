/*
 * Frisket inside a program that already draws with GL.
 *
 * The program paints a backdrop, Frisket adds a spinning triangle, and the program lays a translucent band over
 * both. It takes three steps: adopt the context, wrap the framebuffer, and draw. The program sets its own GL
 * state once only, since every Frisket call leaves that state as it found it.
 */
#include "context.h"
#include "spinner.pack.h"

#include <stdlib.h>
#include <string.h>

/* ---- The program's own GL, which knows nothing of Frisket ---- */

static void add_shader(GLuint program, GLenum stage, bool es, const char *body) {
    GLuint shader = glCreateShader(stage);
    const char *parts[] = {es ? "#version 300 es\nprecision highp float;\n" : "#version 330\n", body};
    glShaderSource(shader, 2, parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static GLuint set_up_own_gl(bool es) {
    GLuint program = glCreateProgram(), vertex_array;
    add_shader(program, GL_VERTEX_SHADER, es,
               "uniform vec2 span;\n"
               "void main() { gl_Position = vec4(gl_VertexID % 2 * 2 - 1, span[gl_VertexID / 2], 0, 1); }");
    add_shader(program, GL_FRAGMENT_SHADER, es, "uniform vec4 tint; out vec4 color; void main() { color = tint; }");
    glLinkProgram(program);
    glUseProgram(program);
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return program;
}

static void draw_own_band(GLuint program, float bottom, float top, fsk_color tint) {
    glUniform2f(glGetUniformLocation(program, "span"), bottom, top);
    glUniform4f(glGetUniformLocation(program, "tint"), tint.r, tint.g, tint.b, tint.a);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

/* ---- Frisket's part ---- */

typedef struct guest {
    fsk_device *device;
    fsk_program program;
    fsk_pipeline pipeline;
    fsk_texture screen;
    fsk_render_target target;
    int32_t width, height;
} guest;

/* Step 1: make a device on the context that is current. */
static void adopt(guest *self, sample *app, context *own) {
    fsk_device_desc desc = sample_device_desc(app);
    desc.backend = own->es ? "gles" : "gl";
    desc.gl_context = &(fsk_gl_context){.get_proc = context_get_proc, .user = own};
    fsk_device_create(&desc, &self->device);
    app->device = self->device;
    fsk_program_create(self->device, &(fsk_program_desc){.pack = FSK_DATA(spinner_pack)}, &self->program);
    fsk_pipeline_create(self->device, &(fsk_pipeline_desc){.program = self->program}, &self->pipeline);
}

static void unwrap(guest *self) {
    fsk_render_target_destroy(self->device, self->target);
    fsk_texture_destroy(self->device, self->screen);
}

/* Step 2: wrap framebuffer 0, again whenever its size changes. Stating its origin keeps the picture upright. */
static void wrap(guest *self, int32_t width, int32_t height) {
    if (width == self->width && height == self->height) return;
    unwrap(self);
    self->width = width;
    self->height = height;
    fsk_texture_desc desc = {.label = "screen", .usage = FSK_TEXTURE_ATTACHMENT, .width = width, .height = height};
    fsk_native_texture native = {.gl_framebuffer = true, .handle = 0, .origin = FSK_ORIGIN_BOTTOM_LEFT};
    fsk_texture_wrap(self->device, &desc, &native, &self->screen);
    fsk_render_target_create(self->device, &(fsk_render_target_desc){.color[0].texture = self->screen}, &self->target);
}

/* Step 3: draw as into any target. FSK_LOAD_KEEP keeps what the program has drawn. */
static void draw_spinner(const guest *self, const sample_frame *frame) {
    const float pose[] = {(float)frame->time, (float)frame->width / (float)frame->height};
    fsk_pass_begin(self->device, &(fsk_pass_desc){.target = self->target, .color[0].load = FSK_LOAD_KEEP});
    fsk_pass_set_pipeline(self->device, self->pipeline);
    fsk_pass_set_uniforms(self->device, FSK_DATA(pose));
    fsk_pass_draw(self->device, &(fsk_draw){.count = 3});
    fsk_pass_end(self->device);
    fsk_device_end_frame(self->device);
}

/* The context must still be current. */
static void release(guest *self) {
    unwrap(self);
    fsk_pipeline_destroy(self->device, self->pipeline);
    fsk_program_destroy(self->device, self->program);
    fsk_device_destroy(self->device);
}

static bool wants_es(const sample *app) {
    const char *name = app->backend ? app->backend : getenv("FRISKET_BACKEND");
    if (!name || !*name || strcmp(name, "auto") == 0 || strcmp(name, "gl") == 0) return false;
    if (strcmp(name, "gles") != 0) sample_fail(app, "this sample makes a GL context: use gl or gles, not %s", name);
    return true;
}

int main(int argc, char **argv) {
    sample_desc desc = {.name = "embed", .help = "Frisket inside a GL context that the program made itself."};
    sample app;
    sample_start(&app, &desc, argc, argv);
    context own = {.es = wants_es(&app)};
    context_open(&own, &app);
    GLuint program = set_up_own_gl(own.es);
    guest frisket = {0};
    adopt(&frisket, &app, &own);

    sample_frame frame = {0};
    double cpu_ms = 0, frame_ms = 0;
    for (; context_begin_frame(&own, &app, &frame); frame.index++) {
        double start = sample_clock_ms();
        glViewport(0, 0, frame.width, frame.height);
        draw_own_band(program, -1, 1, (fsk_color){0.2F, 0.2F, 0.4F, 1});
        wrap(&frisket, frame.width, frame.height);
        draw_spinner(&frisket, &frame);
        draw_own_band(program, -0.6F, -0.2F, (fsk_color){0.6F, 0.6F, 0.6F, 0.6F});
        cpu_ms = sample_clock_ms() - start;
        if (app.stats) glFinish();
        frame_ms = sample_clock_ms() - start;
        context_end_frame(&own, &app, &frame);
    }
    sample_print_stats(&app, &frame, cpu_ms, frame_ms);
    release(&frisket);
    context_close(&own);
    return sample_finish(&app);
}
