/*
 * Handles, and the lives of the objects behind them.
 *
 * A handle holds, from its low bits up, a slot's index, the kind plus one, and the slot's generation. Generations
 * start at a number that is particular to the device, so one comparison refuses a handle that is zero, stale, of
 * another kind or from another device.
 */
#include "state.h"
#include "system.h"

#include <string.h>

enum { KIND_BITS = 4, GENERATION_SHIFT = FSKI_HANDLE_INDEX_BITS + KIND_BITS };
_Static_assert(FSKI_KIND_COUNT < 1 << KIND_BITS, "every kind fits in a handle");

static const struct {
    const char *name;
    fsk_object_kind native_kind;
    void (*release)(fsk_device *device, fski_object *object); /* Frees what the object holds besides `native`. */
} kinds[FSKI_KIND_COUNT] = {
    [FSKI_KIND_BUFFER] = {"buffer", FSK_OBJECT_BUFFER},
    [FSKI_KIND_TEXTURE] = {"texture", FSK_OBJECT_TEXTURE},
    [FSKI_KIND_SAMPLER] = {"sampler", FSK_OBJECT_SAMPLER},
    [FSKI_KIND_TARGET] = {"render target", FSK_OBJECT_RENDER_TARGET, fski_target_release},
    [FSKI_KIND_PROGRAM] = {"program", .release = fski_program_release},
    [FSKI_KIND_INPUT_LAYOUT] = {"input layout"},
    [FSKI_KIND_BINDINGS] = {"bindings", FSK_OBJECT_BINDINGS, fski_bindings_release},
    [FSKI_KIND_PIPELINE] = {"pipeline"},
    [FSKI_KIND_BUNDLE] = {"bundle", .release = fski_bundle_release},
    [FSKI_KIND_READBACK] = {"readback", FSK_OBJECT_READBACK},
    [FSKI_KIND_QUERY_POOL] = {"query pool", FSK_OBJECT_QUERY_POOL},
    [FSKI_KIND_SWAP_CHAIN] = {"swap chain", FSK_OBJECT_SWAP_CHAIN},
};

const char *fski_kind_name(fski_kind kind) { return kinds[kind].name; }

/* The address tells live devices apart, and the time tells a device from an earlier one at the same address. */
uint64_t fski_make_handle_salt(const fsk_device *device) {
    uint64_t parts[] = {(uintptr_t)device, fski_read_clock()};
    return fski_hash(parts, sizeof parts);
}

/* ---- Finding ---- */

/* FSKI_KIND_COUNT or more if the handle is of no kind. */
static uint32_t kind_of(uint64_t id) { return (uint32_t)(id >> FSKI_HANDLE_INDEX_BITS & ((1 << KIND_BITS) - 1)) - 1; }

static FSKI_COLD void report_bad_handle(fsk_device *device, fski_kind kind, uint64_t id) {
    const char *name = kinds[kind].name;
    uint32_t given = kind_of(id);
    if (id == 0)
        fski_report(device, FSK_ERROR_INVALID_HANDLE, "the %s handle is zero; give one that was created", name);
    else if (given != kind && given < FSKI_KIND_COUNT)
        fski_report(device, FSK_ERROR_INVALID_HANDLE, "the %s handle holds that of another kind of object: %s", name,
                    kinds[given].name);
    else
        fski_report(device, FSK_ERROR_INVALID_HANDLE, "the %s handle was destroyed, or belongs to another device",
                    name);
}

void *fski_find(fsk_device *device, fski_kind kind, uint64_t id) {
    fski_object *object = fski_look_up(device, kind, id);
    if (!object) report_bad_handle(device, kind, id);
    else if (!device->subject) fski_set_subject(device, kind, object->label);
    return object;
}

void *fski_find_part(fsk_device *device, const fski_object *dependent, uint64_t id) {
    fski_kind kind = (fski_kind)kind_of(id);
    void *part = fski_look_up(device, kind, id);
    if (part) return part;
    fski_set_subject(device, dependent->kind, dependent->label);
    fski_report(device, FSK_ERROR_INVALID_HANDLE, "its %s was destroyed; create the %s again", kinds[kind].name,
                kinds[dependent->kind].name);
    return NULL;
}

/* ---- Creating ---- */

static bool add_free_slot(fsk_device *device, fski_kind kind) {
    fski_slots *slots = &device->slots[kind];
    if (slots->count > FSKI_HANDLE_INDEX_MASK ||
        !fsk_host_reserve(&device->host, &slots->items, &slots->capacity, slots->count + 1, sizeof *slots->items))
        return false;
    uint64_t id = device->handle_salt << GENERATION_SHIFT | (uint64_t)(kind + 1) << FSKI_HANDLE_INDEX_BITS;
    slots->items[slots->count] = (fski_slot){.id = id | slots->count};
    slots->first_free = ++slots->count;
    return true;
}

void *fski_object_new(fsk_device *device, fski_kind kind, size_t size) {
    fski_slots *slots = &device->slots[kind];
    size_t label_size = strlen(device->subject) + 1;
    fski_object *object = NULL;
    if (slots->first_free || add_free_slot(device, kind))
        object = fsk_host_allocate(&device->host, 1, size + label_size);
    if (!object) {
        fski_fail_memory(device);
        return NULL;
    }
    fski_slot *slot = &slots->items[slots->first_free - 1];
    slots->first_free = slot->next_free;
    slot->id += UINT64_C(1) << GENERATION_SHIFT;
    slot->object = object;

    object->id = slot->id;
    object->kind = kind;
    object->label = memcpy((char *)object + size, device->subject, label_size);
    return object;
}

fsk_result fski_object_finish(fsk_device *device, fski_object *object, fsk_result result, uint64_t *id) {
    if (result < 0) fski_object_destroy(device, object);
    else *id = object->id;
    return result;
}

/* ---- Destroying ---- */

void fski_release_native(fsk_device *device, fsk_object_kind kind, void *native) {
    if (native) device->backend->destroy(device->self, kind, native);
}

static void release(fsk_device *device, fski_object *object) {
    fski_release_native(device, kinds[object->kind].native_kind, object->native);
    if (kinds[object->kind].release) kinds[object->kind].release(device, object);
    fsk_host_free(&device->host, object);
}

void fski_object_destroy(fsk_device *device, fski_object *object) {
    fski_slots *slots = &device->slots[object->kind];
    size_t index = object->id & FSKI_HANDLE_INDEX_MASK;
    slots->items[index].object = NULL;
    slots->items[index].next_free = slots->first_free;
    slots->first_free = index + 1;

    if (!(device->mode & FSKI_RECORDING)) {
        release(device, object);
        return;
    }
    /* The commands and the bound state may point at it. The next draw looks again at all that is bound. */
    object->destroyed = true;
    object->next_retired = device->retired;
    device->retired = object;
    device->stamp++;
    device->encoder.dirty |= FSKI_DIRTY_OBJECTS;
}

fsk_result fski_destroy_handle(fsk_device *device, const char *call, fski_kind kind, uint64_t id) {
    if (id == 0) return FSK_OK;
    FSKI_TRY(fski_enter(device, call, FSKI_ALWAYS));
    fski_object *object = fski_find(device, kind, id);
    if (!object) return FSK_ERROR_INVALID_HANDLE;
    if (object->owned) return FSKI_INVALID(device, "a render target or swap chain owns it; destroy that instead");
    fski_object_destroy(device, object);
    return FSK_OK;
}

void fski_release_retired(fsk_device *device) {
    while (device->retired) {
        fski_object *object = device->retired;
        device->retired = object->next_retired;
        release(device, object);
    }
}

void fski_release_all(fsk_device *device) {
    fski_release_retired(device);
    for (size_t kind = FSKI_KIND_COUNT; kind-- > 0;) {
        fski_slots *slots = &device->slots[kind];
        for (size_t i = 0; i < slots->count; i++) {
            fski_object *object = slots->items[i].object;
            if (!object) continue;
            if (!object->owned)
                fsk_host_note(&device->host, FSK_SEVERITY_WARNING, "fsk_device_destroy: %s \"%s\" was never destroyed",
                              kinds[kind].name, object->label);
            release(device, object);
        }
        fsk_host_free(&device->host, slots->items);
    }
}
