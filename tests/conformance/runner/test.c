#include "test.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct owned {
    struct owned *next;
    rig *rig;
    destroy_fn *destroy;
    uint64_t id;
};

struct deferred {
    struct deferred *next;
    void (*finish)(void *argument);
    void *argument;
};

/* ---- Registering ---- */

void add_with(suite *s, case_fn *run, parameters with, const char *format, ...) {
    if (!fsk_host_reserve(NULL, &s->cases, &s->capacity, s->count + 1, sizeof *s->cases)) {
        s->out_of_memory = true;
        return;
    }
    test_case *added = &s->cases[s->count++];
    *added = (test_case){.run = run, .with = with};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(added->name, sizeof added->name, format, arguments);
    va_end(arguments);
    for (char *c = added->name; *c; c++) *c = (char)(*c == '_' ? '-' : tolower((unsigned char)*c));
}

void add(suite *s, case_fn *run, const char *name) { add_with(s, run, WITH(0), "%s", name); }

/* ---- Ending early ---- */

void fail(test *t, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(t->detail, sizeof t->detail, format, arguments);
    va_end(arguments);
    t->outcome = FAILED;
    longjmp(t->exit, 1);
}

void need(test *t, bool present, const char *what) {
    if (present) return;
    snprintf(t->detail, sizeof t->detail, "needs %s", what);
    t->outcome = SKIPPED;
    longjmp(t->exit, 1);
}

void need_results(test *t) {
    const char *colon = t->options->backend ? strrchr(t->options->backend, ':') : NULL;
    need(t, strcmp(colon ? colon + 1 : t->info->backend, "null") != 0, "a backend that draws");
}

/* ---- Checking calls ---- */

static void expect_silence(test *t, const rig *heard, const char *where) {
    if (heard->errors || heard->warnings) fail(t, "%s: unexpected message:%s", where, heard->messages);
}

void expect_success(test *t, fsk_result result, const char *call, const char *where) {
    if (result != FSK_OK) fail(t, "%s: %s gave %s%s", where, call, fsk_result_name(result), t->rig->messages);
    expect_silence(t, t->rig, where);
}

void expect_refusal(test *t, fsk_result result, fsk_result expected, const char *mention, const char *call,
                    const char *where) {
    rig *heard = t->rig;
    char function[64];
    snprintf(function, sizeof function, "%.*s", (int)strcspn(call, "("), call);

    if (result != expected)
        fail(t, "%s: %s gave %s, not %s%s", where, call, fsk_result_name(result), fsk_result_name(expected),
             heard->messages);
    if (heard->errors != 1 || heard->warnings != 0 || heard->last_result != expected)
        fail(t, "%s: %s should send one error that carries its result, and sent %d errors and %d warnings%s", where,
             function, heard->errors, heard->warnings, heard->messages);
    if (!strstr(heard->messages, function) || !strstr(heard->messages, mention))
        fail(t, "%s: the message should name %s and \"%s\":%s", where, function, mention, heard->messages);
    rig_forget_messages(heard);
}

/* ---- What lasts until the case ends ---- */

void defer(test *t, void (*finish)(void *argument), void *argument) {
    struct deferred *entry = malloc(sizeof *entry);
    if (!entry) {
        finish(argument);
        fail(t, "out of memory");
    }
    *entry = (struct deferred){t->deferred, finish, argument};
    t->deferred = entry;
}

void *scratch(test *t, size_t size) {
    void *block = fsk_host_allocate(NULL, size, 1);
    if (!block) fail(t, "out of memory");
    defer(t, free, block);
    return block;
}

void own(test *t, destroy_fn *destroy, uint64_t id) {
    struct owned *entry = scratch(t, sizeof *entry);
    *entry = (struct owned){t->owned, t->rig, destroy, id};
    t->owned = entry;
}

void disown(test *t, uint64_t id) {
    for (struct owned *entry = t->owned; entry; entry = entry->next)
        if (entry->rig == t->rig && entry->id == id) entry->id = 0;
}

/* Waits too, so that what the driver has to say about this case is not blamed on the next. */
static void destroy_owned(test *t) {
    for (struct owned *entry = t->owned; entry; entry = entry->next) {
        if (entry->rig != t->rig) continue;
        OK(entry->destroy(t->device, entry->id));
        entry->id = 0;
    }
    OK(fsk_device_end_frame(t->device));
    OK(fsk_device_wait(t->device));
}

/* ---- Devices ---- */

static void *reallocate(void *user, void *block, size_t size) {
    rig *counted = user;
    if (size == 0) {
        if (block) counted->live_blocks--;
        free(block);
        return NULL;
    }
    bool fresh = !block;
    void *moved = realloc(block, size);
    counted->allocations++;
    if (moved && fresh) counted->live_blocks++;
    return moved;
}

static void on_message(void *user, const fsk_message *message) {
    rig *heard = user;
    if (message->severity == FSK_SEVERITY_INFO) return;
    if (message->severity == FSK_SEVERITY_ERROR) heard->errors++;
    else heard->warnings++;
    heard->last_result = message->result;
    size_t used = strlen(heard->messages);
    snprintf(heard->messages + used, sizeof heard->messages - used, "\n    %s", message->text);
}

void rig_forget_messages(rig *heard) {
    heard->errors = heard->warnings = 0;
    heard->messages[0] = '\0';
}

fsk_device_desc rig_prepare(rig *prepared, const options *chosen, fsk_device_desc desc) {
    *prepared = (rig){0};
    if (!desc.backend) {
        desc.backend = chosen->backend;
        desc.adapter = chosen->adapter;
    }
    desc.host = (fsk_host){reallocate, on_message, prepared};
    desc.debug = true;
    desc.force_depth_fallback |= chosen->force_depth_fallback;
    if (chosen->plugin && !desc.backends) {
        desc.backends = &chosen->plugin;
        desc.backend_count = 1;
    }
    return desc;
}

fsk_result rig_open(rig *opened, const options *chosen, fsk_device_desc desc) {
    desc = rig_prepare(opened, chosen, desc);
    return fsk_device_create(&desc, &opened->device);
}

void rig_close(rig *closing) {
    if (!closing->device) return;
    for (size_t i = 0; i < MAX_SHADERS; i++) {
        fsk_pipeline_destroy(closing->device, closing->shaders[i].pipeline);
        fsk_program_destroy(closing->device, closing->shaders[i].program);
    }
    if (closing->owner) closing->destroy_owner(closing->owner);
    else fsk_device_destroy(closing->device);
    closing->device = NULL;
}

void switch_device(test *t, rig *next) {
    t->rig = next;
    t->device = next->device;
    t->info = next->device ? fsk_device_get_info(next->device) : NULL;
}

static void start_device(test *t, rig *next, fsk_device_desc desc) {
    fsk_result opened = rig_open(next, t->options, desc);
    switch_device(t, next);
    expect_success(t, opened, "fsk_device_create", HERE);
}

rig *add_rig(test *t) {
    size_t slot = 1;
    while (slot < MAX_RIGS && t->rigs[slot] && t->rigs[slot]->device) slot++;
    CHECK(slot < MAX_RIGS);
    t->rigs[slot] = scratch(t, sizeof(rig));
    return t->rigs[slot];
}

rig *open_device(test *t, fsk_device_desc desc) {
    start_device(t, add_rig(t), desc);
    return t->rig;
}

void close_device(test *t) {
    destroy_owned(t);
    rig_close(t->rig);
    switch_device(t, t->rig);
    expect_silence(t, t->rig, "fsk_device_destroy");
    if (t->rig->live_blocks) fail(t, "the destroyed device still holds %zu blocks of memory", t->rig->live_blocks);
}

/* ---- Running ---- */

static void start(test *t) {
    if (t->rigs[0]->device) switch_device(t, t->rigs[0]);
    else start_device(t, t->rigs[0], (fsk_device_desc){0});
}

static void tidy(test *t) {
    for (size_t i = MAX_RIGS; i-- > 0;) {
        if (!t->rigs[i] || !t->rigs[i]->device) continue;
        switch_device(t, t->rigs[i]);
        if (i == 0) destroy_owned(t);
        else close_device(t);
    }
}

static void attempt(test *t, case_fn *step) {
    if (t->outcome == FAILED) return;
    if (setjmp(t->exit) == 0) step(t);
}

void run_case(test *t, const test_case *chosen) {
    t->with = chosen->with.values;
    attempt(t, start);
    attempt(t, chosen->run);
    attempt(t, tidy);
    if (t->outcome != FAILED) return;
    for (size_t i = MAX_RIGS; i-- > 0;)
        if (t->rigs[i]) rig_close(t->rigs[i]);
}

void release_case(test *t) {
    while (t->deferred) {
        struct deferred *entry = t->deferred;
        t->deferred = entry->next;
        entry->finish(entry->argument);
        free(entry);
    }
}
