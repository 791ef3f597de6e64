/* A device on the null backend, with a log of what that backend is asked to do, and a small scene on it. */
#ifndef FRISKET_TESTS_SPY_H
#define FRISKET_TESTS_SPY_H

#include "checked_host.h"

#include <frisket/backends.h>

#define assert_ok(call) assert_int_equal(call, FSK_OK)

#define SPY_TRY(call)                                                                                                  \
    do {                                                                                                               \
        fsk_result tried = (call);                                                                                     \
        if (tried < 0) return tried;                                                                                   \
    } while (0)

/* The variants of program.glsl. */
typedef enum spy_program { SPY_BARE, SPY_SMALL, SPY_LARGE, SPY_PROGRAM_COUNT } spy_program;

enum { SPY_MAX_PIPELINES = 1024 };

typedef struct spy_state {
    fsk_backend backend;
    checked_host host;
    fsk_device *device;

    /* Set before the device is opened. */
    const char *driver;

    fsk_result next_failure; /* What the next pass, pipeline or buffer update comes to, */
    int successes_first;     /* after this many of them. */
    void (*on_pass)(const fsk_backend_pass *pass);

    char log[4096];
    char cache[16]; /* What the backend was last opened with. */
    void *last_buffer, *last_bindings;
    struct {
        void *native; /* NULL once destroyed. */
        fsk_backend_pipeline desc;
    } pipelines[SPY_MAX_PIPELINES];
    size_t pipeline_count;

    /* The scene. The bindings hold `texture` and `uniforms`, and the target draws into `picture`. */
    fsk_program programs[SPY_PROGRAM_COUNT];
    fsk_input_layout layout;
    fsk_pipeline pipeline; /* Of SPY_SMALL. */
    fsk_buffer vertices, uniforms;
    fsk_texture texture, picture;
    fsk_bindings bindings;
    fsk_render_target target;
} spy_state;

extern spy_state spy;

fsk_data spy_pack(spy_program program);

/* The steps of spy_set_up(). */
void spy_reset(void);
fsk_result spy_open(fsk_data pipeline_cache);
fsk_result spy_make_scene(void);

/* For cmocka. Tearing down checks that every error was looked at, and that all memory came back. */
int spy_set_up(void **state);
int spy_tear_down(void **state);

#define SPY_TEST(name) cmocka_unit_test_setup_teardown(name, spy_set_up, spy_tear_down)

fsk_pipeline spy_pipeline(spy_program program, fsk_megastate megastate);
fsk_result spy_bind(fsk_texture texture, fsk_bindings *bindings);
const fsk_backend_pipeline *spy_describe_pipeline(const void *native);

/* Sets all that the scene's pipeline needs; the second opens a pass on the target first. */
fsk_result spy_set_scene(void);
void spy_begin(void);

fsk_result spy_draw(void);

/* A bundle of one draw of the scene. */
fsk_bundle spy_bundle(void);

/* Compares the log since the last look, and clears it. */
void assert_log(const char *expected);

#endif
