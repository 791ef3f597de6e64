/*
 * The commands that have been recorded and have not yet run, and the pass that they belong to.
 *
 * Each stretch of commands has a serial, and marks the objects that it uses with it. An update to an unmarked
 * resource can go straight to the backend, ahead of the commands, which cannot tell. An update to a marked one
 * splits the pass: the commands so far run first, and the rest goes on in a pass that loads what they left.
 */
#ifndef FRISKET_DEVICE_RECORDER_H
#define FRISKET_DEVICE_RECORDER_H

#include "objects.h"

enum {
    /* Room for all the state that one draw can set; and after it, for closing every query and group left open. */
    FSKI_COMMAND_HEADROOM = FSK_COMMAND_KIND_COUNT + FSK_MAX_VERTEX_BUFFERS + FSK_MAX_DEBUG_GROUP_DEPTH,
    /* Room for one draw's offsets and uniforms at the widest alignment, and for padding the end of the data. */
    FSKI_DATA_HEADROOM = 1024,
};

typedef struct fski_command_counts {
    uint32_t draws, dispatches, pipeline_changes, bindings_changes;
} fski_command_counts;

typedef struct fski_recorder {
    fsk_command *commands;
    size_t command_count, command_capacity;
    unsigned char *data;
    size_t data_size, data_capacity;
    fski_command_counts counts;
    bool has_queries;

    uint64_t serial;
    fski_object *used; /* A list of the marked objects. */

    size_t peak_commands, peak_data; /* Over the last `frames_watched`. */
    uint32_t frames_watched;
} fski_recorder;

/* The open pass, or the bundle being recorded. */
typedef struct fski_pass {
    fski_formats formats;
    fski_target *target; /* NULL unless it is a render pass. */
    fski_object *attachments[FSKI_MAX_ATTACHMENTS];
    fsk_backend_pass next; /* The target and actions of the stretch being recorded. */
    char *label;
    size_t label_capacity;
    uint64_t number;
    uint32_t outer_debug_groups;
    fski_object *open_query_pool;
    uint32_t open_query;
} fski_pass;

static inline bool fski_has_headroom(const fski_recorder *recorder) {
    return recorder->command_count + FSKI_COMMAND_HEADROOM <= recorder->command_capacity &&
           recorder->data_size + FSKI_DATA_HEADROOM <= recorder->data_capacity;
}

/* Makes room for this many commands and bytes, and the headroom after them. */
fsk_result fski_reserve(fsk_device *device, size_t commands, size_t bytes);

/* These two take from the room that was made. */

static inline fsk_command *fski_record(fski_recorder *recorder, fsk_command_kind kind) {
    fsk_command *command = &recorder->commands[recorder->command_count++];
    command->kind = kind;
    return command;
}

static inline fsk_pass_data_range fski_take_data(fski_recorder *recorder, size_t size, size_t alignment) {
    size_t offset = (recorder->data_size + alignment - 1) & ~(alignment - 1);
    recorder->data_size = offset + size;
    return (fsk_pass_data_range){(uint32_t)offset, (uint32_t)size};
}

static inline void fski_mark_used(fski_recorder *recorder, fski_object *object) {
    if (object->used_in == recorder->serial) return;
    object->used_in = recorder->serial;
    object->next_used = recorder->used;
    recorder->used = object;
}

static inline void fski_mark_written(fski_recorder *recorder, fski_object *object) {
    fski_mark_used(recorder, object);
    object->written_in = recorder->serial;
}

/* Drops the commands and their marks. */
void fski_recorder_reset(fsk_device *device);

/* Hands the commands to the backend, with the target and actions of `pass`, and resets the recorder. */
fsk_result fski_recorder_run(fsk_device *device, fsk_backend_pass pass);

/* Outside a pass, runs what was just recorded. Inside one it does nothing. */
fsk_result fski_recorder_run_if_idle(fsk_device *device);

/* Gives back memory that recent frames have not needed. */
void fski_recorder_end_frame(fsk_device *device);

void fski_recorder_free(fsk_device *device);

/* ---- Passes (pass.c) ---- */

/* Starts recording in `mode`, for targets of these formats. */
fsk_result fski_recording_begin(fsk_device *device, uint32_t mode, const char *label, const fski_formats *formats);
void fski_recording_end(fsk_device *device);

/* Splits the pass if its commands must run before a transfer that reads `from`, which may be NULL, and writes `to`. */
fsk_result fski_order_transfer(fsk_device *device, const fski_object *from, const fski_object *to);

/* Refuses a resource that the open pass draws into. */
fsk_result fski_check_not_attached(fsk_device *device, const fski_object *resource);

/* These two record the end of what is open (query.c, debug_group.c). The headroom is enough for them. */
void fski_close_query(fsk_device *device);
void fski_close_debug_group(fsk_device *device);

#endif
