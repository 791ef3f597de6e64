/* What the tests of the GL backends share: a context of the caller's own, and a small scene with a known picture. */
#ifndef FRISKET_TESTS_GL_KIT_H
#define FRISKET_TESTS_GL_KIT_H

#include <frisket/backends.h>
#include <glad/gl.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define OK(call) assert_int_equal(call, FSK_OK)

/* The test picture is odd in width, so that row alignment matters, and no two of its texels are alike. */
enum { WIDTH = 3, HEIGHT = 4 };

typedef struct picture {
    uint8_t texels[HEIGHT][WIDTH][4];
} picture;

picture test_picture(void);
picture flipped(picture upright);

/* Counts, and prints, the warnings and errors that a device sends. */
typedef struct messages {
    int count;
    bool expected; /* Keeps them from being printed. */
    char last[512];
} messages;

fsk_device_desc device_desc(const char *backend, messages *log);

typedef enum flavor { CORE, COMPATIBILITY, ES } flavor;

typedef struct own_context {
    void *display, *surface, *context;
    GladGLContext gl;
} own_context;

/* Makes an EGL context current, on a pbuffer of the test picture's size. */
void own_context_open(own_context *own, flavor kind);
void own_context_close(own_context *own);
bool own_context_is_current(const own_context *own);
fsk_proc own_context_get_proc(void *user, const char *name);

typedef struct quad {
    fsk_device *device;
    fsk_buffer buffer, indices;
    fsk_program program;
    fsk_pipeline pipeline;
} quad;

/* These may run on any thread, so they do not assert: a failure shows in the device's messages. */
quad quad_create(fsk_device *device);
void quad_destroy(const quad *self);
/* Copies `from` into `target` by drawing, with culling and, if the target has them, depth and stencil tests. */
void quad_draw(const quad *self, fsk_texture from, fsk_render_target target);
fsk_texture upload(fsk_device *device, picture texels);
picture download(fsk_device *device, fsk_texture texture);
/* Draws `from` into a new target, and reads that back. */
picture quad_sample(const quad *self, fsk_texture from, int32_t sample_count);
/* Whether a new quad on this device draws the test picture. */
bool draws_test_picture(fsk_device *device);

#define assert_picture(actual, expected)                                                                               \
    do {                                                                                                               \
        const picture actual_picture = (actual), expected_picture = (expected);                                        \
        assert_memory_equal(&actual_picture, &expected_picture, sizeof(picture));                                      \
    } while (0)

#endif
