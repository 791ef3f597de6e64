/*
 * The device's own state, and the steps that every public call shares.
 *
 * A call enters the device, which notes its name and checks that it is allowed now; finds its objects, the first of
 * which becomes the subject of any message; checks its arguments; and only then changes anything.
 */
#ifndef FRISKET_DEVICE_STATE_H
#define FRISKET_DEVICE_STATE_H

#include "encoder.h"
#include "objects.h"
#include "recorder.h"
#include "zeroing.h"

/* What the device is in the middle of. Each call names the modes that allow it. */
enum {
    FSKI_IDLE = 1 << 0,
    FSKI_RENDER_PASS = 1 << 1,
    FSKI_COMPUTE_PASS = 1 << 2,
    FSKI_BUNDLE = 1 << 3,
    FSKI_LOST = 1 << 4,

    FSKI_PASS = FSKI_RENDER_PASS | FSKI_COMPUTE_PASS,
    FSKI_DRAWING = FSKI_RENDER_PASS | FSKI_BUNDLE,
    FSKI_RECORDING = FSKI_PASS | FSKI_BUNDLE,
    FSKI_WORKING = FSKI_IDLE | FSKI_RECORDING,
    FSKI_ALWAYS = FSKI_WORKING | FSKI_LOST,
};

enum { FSKI_MAX_CAUSE_BYTES = 2048 };

struct fsk_device {
    uint32_t mode;
    /* Moves on whenever what was checked of a pipeline, bindings or a bundle may no longer hold. */
    uint64_t stamp;
    fski_recorder recorder;
    fski_encoder encoder;
    fski_pass pass;

    fski_slots slots[FSKI_KIND_COUNT];
    uint64_t handle_salt;
    fski_object *retired; /* Destroyed during the open pass or bundle, and released at its end. */
    fski_binding_layout *binding_layouts;
    fski_set vertex_inputs;
    void *default_samplers[FSK_FILTER_COUNT];
    uint32_t debug_group_depth;
    void *saved_cache;
    fsk_frame_stats frame, last_frame;

    const fsk_backend *backend;
    void *self;
    fsk_backend_traits traits;
    fsk_host host, backend_host;

    const char *call;
    fski_kind subject_kind;
    const char *subject; /* A label, or NULL while the call has no subject. */
    char cause[FSKI_MAX_CAUSE_BYTES];
    bool muted; /* The caller has had its message. */
};

/* ---- Messages (errors.c) ---- */

/* Sends the call's one error message, after its name and subject. */
FSKI_COLD void fski_report(fsk_device *device, fsk_result result, const char *format, ...) FSK_PRINTF(3);

/* Also gives `result`, in a way that lets compilers and analysers see that the call goes no further. */
#define FSKI_FAIL(device, result, ...) (fski_report(device, result, __VA_ARGS__), result)
#define FSKI_INVALID(device, ...) FSKI_FAIL(device, FSK_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

static inline fsk_result fski_fail_null(fsk_device *device, const char *argument) {
    return FSKI_INVALID(device, "%s must not be NULL", argument);
}

static inline fsk_result fski_fail_memory(fsk_device *device) {
    return FSKI_FAIL(device, FSK_ERROR_OUT_OF_MEMORY, "out of host memory");
}

static inline fsk_result fski_fail_feature(fsk_device *device, const char *feature) {
    return FSKI_FAIL(device, FSK_ERROR_UNSUPPORTED, "this %s device lacks the %s feature; check fsk_features first",
                     device->traits.info.backend, feature);
}

FSKI_COLD void fski_report_mode(fsk_device *device, uint32_t allowed_modes);

fsk_result fski_check_enum(fsk_device *device, const char *field, uint32_t value, uint32_t count);
#define FSKI_CHECK_ENUM(device, field, value, count) FSKI_TRY(fski_check_enum(device, field, (uint32_t)(value), count))

/* The host that a backend is given. It holds errors back, as the cause in the front end's own message. */
fsk_host fski_backend_host(fsk_device *device);

/* Takes what a backend's entry returned: reports a failure with its cause, and notes a lost device. */
fsk_result fski_backend_result(fsk_device *device, fsk_result result);

#define FSKI_CALL(device, entry, ...) fski_backend_result(device, (device)->backend->entry((device)->self, __VA_ARGS__))

/* Likewise for an entry that creates `*native`, which is NULL if it failed. */
fsk_result fski_backend_created(fsk_device *device, fsk_result result, void **native);

#define FSKI_CREATE(device, entry, desc, native)                                                                       \
    fski_backend_created(device, (device)->backend->entry((device)->self, desc, native), native)

/* ---- Entering ---- */

static inline void fski_set_subject(fsk_device *device, fski_kind kind, const char *label) {
    device->subject_kind = kind;
    device->subject = label ? label : "";
}

static inline fsk_result fski_enter(fsk_device *device, const char *call, uint32_t allowed_modes) {
    if (!device) return FSK_ERROR_INVALID_ARGUMENT;
    device->call = call;
    device->subject = NULL;
    device->cause[0] = '\0';
    if (device->mode & allowed_modes) return FSK_OK;
    if (device->mode == FSKI_LOST) return FSK_ERROR_DEVICE_LOST;
    fski_report_mode(device, allowed_modes);
    return FSK_ERROR_INVALID_STATE;
}

/* Also zeroes the new handle, and makes the object to be the subject. `label` is NULL if the descriptor is. */
static inline fsk_result fski_enter_create(fsk_device *device, const char *call, uint32_t allowed_modes, fski_kind kind,
                                           const char *const *label, uint64_t *id) {
    if (id) *id = 0;
    FSKI_TRY(fski_enter(device, call, allowed_modes));
    if (label) fski_set_subject(device, kind, *label);
    return label && id ? FSK_OK : fski_fail_null(device, label ? "the pointer to the new handle" : "desc");
}

#define FSKI_ENTER(device, modes) FSKI_TRY(fski_enter(device, __func__, modes))
#define FSKI_ENTER_CREATE(device, modes, kind, desc, handle)                                                           \
    FSKI_TRY(fski_enter_create(device, __func__, modes, kind, (desc) ? &(desc)->label : NULL,                          \
                               (handle) ? &(handle)->id : NULL))

/* ---- Handles (handles.c) ---- */

/* The live object behind a handle, or NULL. It sends no message. */
static inline void *fski_look_up(const fsk_device *device, fski_kind kind, uint64_t id) {
    const fski_slots *slots = &device->slots[kind];
    size_t index = id & FSKI_HANDLE_INDEX_MASK;
    return index < slots->count && slots->items[index].id == id ? slots->items[index].object : NULL;
}

/* Likewise, but a miss is the call's error, FSK_ERROR_INVALID_HANDLE; and a hit is its subject, if it has none. */
void *fski_find(fsk_device *device, fski_kind kind, uint64_t id);

/* Finds what `dependent` was built on; a miss is reported as fski_find() does. */
void *fski_find_part(fsk_device *device, const fski_object *dependent, uint64_t id);

/* Allocates a zeroed object with a handle, labelled as the subject is. NULL, reported, if memory runs out. */
void *fski_object_new(fsk_device *device, fski_kind kind, size_t size);

/* Ends a create call that came to `result`: gives out the handle, or destroys the object. */
fsk_result fski_object_finish(fsk_device *device, fski_object *object, fsk_result result, uint64_t *id);

/* Ends the handle now, and releases the object as soon as no recording can refer to it. */
void fski_object_destroy(fsk_device *device, fski_object *object);

/* The whole of a destroy call, for the kinds that own no other handle. */
fsk_result fski_destroy_handle(fsk_device *device, const char *call, fski_kind kind, uint64_t id);

void fski_release_retired(fsk_device *device);

/* Warns of each object that the caller left alive, and releases all. */
void fski_release_all(fsk_device *device);

/* Has the backend destroy `native`, unless it is NULL. */
void fski_release_native(fsk_device *device, fsk_object_kind kind, void *native);

uint64_t fski_make_handle_salt(const fsk_device *device);
const char *fski_kind_name(fski_kind kind);

/* ---- Devices (device.c) ---- */

/* Opens one backend. The failure is not reported: `cause` gets it, in FSKI_MAX_CAUSE_BYTES at most. */
fsk_result fski_device_open(const fsk_backend_candidate *candidate, const fsk_device_desc *desc, fsk_device **device,
                            char *cause);

/* Writes "NAME", or "WRAPPER:NAME". */
void fski_name_candidate(const fsk_backend_candidate *candidate, char *name, size_t size);

static inline const fsk_limits *fski_limits(const fsk_device *device) { return &device->traits.info.limits; }
static inline const fsk_features *fski_features(const fsk_device *device) { return &device->traits.info.features; }

#endif
