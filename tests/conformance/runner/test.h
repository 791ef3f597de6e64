/*
 * What a case sees of the runner.
 *
 * A case is a function of one `test`, always named `t`, which the macros rely on. It ends at its first failed
 * check, by a long jump, so it frees nothing itself: the runner destroys what it made. Cases share one device,
 * because opening one takes longer than most cases do; a case that fails takes that device with it.
 */
#ifndef CONFORMANCE_TEST_H
#define CONFORMANCE_TEST_H

#include <frisket/backends.h>

#include <setjmp.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct options {
    const char *backend, *adapter;
    const fsk_backend *plugin;
    bool force_depth_fallback, require_validation;
    uint32_t seed;
} options;

enum { TEXT_BYTES = 2048, MAX_SHADERS = 64, MAX_RIGS = 4, MAX_PARAMETERS = 4 };

/** A device, what it has told its host, and the programs that cases share. */
typedef struct rig {
    fsk_device *device;
    void *owner; /**< If something else made the device, it is destroyed in the device's place. */
    void (*destroy_owner)(void *owner);
    int errors, warnings; /**< Those that no check has yet accounted for. */
    fsk_result last_result;
    char messages[TEXT_BYTES];
    size_t allocations, live_blocks;
    struct rig_shader {
        fsk_program program;
        fsk_pipeline pipeline;
    } shaders[MAX_SHADERS];
} rig;

/** Red, green, blue and alpha. Colours run from 0 to 255; other values keep their own units. */
typedef struct rgba {
    double c[4];
} rgba;

typedef struct image {
    int32_t width, height;
    rgba *pixels;
} image;

typedef enum outcome { PASSED, FAILED, SKIPPED, OUTCOME_COUNT } outcome;

typedef fsk_result destroy_fn(fsk_device *device, uint64_t id);

typedef struct test {
    fsk_device *device;
    const fsk_device_info *info;
    const uint32_t *with; /**< The parameters that pick this member of a family. */
    const options *options;
    rig *rig;              /**< The one that `device` belongs to. */
    int32_t width, height; /**< Of the target being drawn into. */

    outcome outcome;
    char detail[TEXT_BYTES];
    image expected, actual; /**< The last pair compared. */

    rig *rigs[MAX_RIGS]; /**< The shared one, then the case's own. */
    struct owned *owned;
    struct deferred *deferred;
    jmp_buf exit;
} test;

/* ---- Registering ---- */

typedef void case_fn(test *t);

typedef struct parameters {
    uint32_t values[MAX_PARAMETERS];
} parameters;

#define WITH(...) ((parameters){{__VA_ARGS__}})

typedef struct test_case {
    char name[96];
    case_fn *run;
    parameters with;
} test_case;

typedef struct suite {
    test_case *cases;
    size_t count, capacity;
    bool out_of_memory;
} suite;

/** Adds a member of a family. Its name is put in lower case, with hyphens for underscores. */
void add_with(suite *s, case_fn *run, parameters with, const char *format, ...) FSK_PRINTF(4);
void add(suite *s, case_fn *run, const char *name);

/* ---- Ending early ---- */

_Noreturn void fail(test *t, const char *format, ...) FSK_PRINTF(2);

/** Skips the case unless the backend says that it has `what`. Call it outside a pass. */
void need(test *t, bool present, const char *what);

/** Skips the rest of the case on the null backend. Every check of what the GPU did calls this. */
void need_results(test *t);

/* ---- Checking calls ---- */

#define QUOTE(text) #text
#define QUOTE_VALUE(text) QUOTE(text)
#define HERE __FILE__ ":" QUOTE_VALUE(__LINE__)

#define CHECK(condition) ((condition) ? (void)0 : fail(t, "%s: not true: %s", HERE, #condition))

/** The call succeeds, and the host hears no warning or error. */
#define OK(call) expect_success(t, call, #call, HERE)

/** The call gives FSK_ERROR_`error`, and exactly one message, which names the function and holds `mention`. */
#define REFUSED(error, mention, call) expect_refusal(t, call, FSK_ERROR_##error, mention, #call, HERE)
#define INVALID(mention, call) REFUSED(INVALID_ARGUMENT, mention, call)

void expect_success(test *t, fsk_result result, const char *call, const char *where);
void expect_refusal(test *t, fsk_result result, fsk_result expected, const char *mention, const char *call,
                    const char *where);

/* ---- What lasts until the case ends ---- */

/** Zeroed memory. */
void *scratch(test *t, size_t size);

/** Calls `finish` once the case's objects and devices are gone, last deferred first. */
void defer(test *t, void (*finish)(void *argument), void *argument);

void own(test *t, destroy_fn *destroy, uint64_t id);
void disown(test *t, uint64_t id);

/* ---- Devices ---- */

/** Empties a rig, and gives `desc` its host and the options that the user chose. */
fsk_device_desc rig_prepare(rig *prepared, const options *chosen, fsk_device_desc desc);
fsk_result rig_open(rig *opened, const options *chosen, fsk_device_desc desc);
void rig_close(rig *closing);
void rig_forget_messages(rig *heard);

/** One more rig, with no device yet. */
rig *add_rig(test *t);

/** Opens one more device, and makes it `t->device`. */
rig *open_device(test *t, fsk_device_desc desc);
void switch_device(test *t, rig *next);

/** Destroys what the case made on `t->device`, and then the device, which must go quietly. */
void close_device(test *t);

/** Runs a case. Its pictures stay valid until release_case(). */
void run_case(test *t, const test_case *chosen);
void release_case(test *t);

#endif
