/* A backend around another, that counts its objects and their bytes, and can run out of memory or lose the device. */
#ifndef FAULTS_WATCHER_H
#define FAULTS_WATCHER_H

#include <frisket/backend.h>

enum { WATCHER_MAX_OBJECTS = 4096 };

typedef struct watched_object {
    void *native;
    fsk_object_kind kind;
    size_t bytes;
    void *program; /* of a pipeline */
    bool drawn_with;
} watched_object;

typedef struct watcher {
    fsk_backend backend; /* named "watcher" */
    const fsk_backend *inner;
    void *self;
    const fsk_host *host;

    int32_t texture_size;     /* a lower limit to report */
    long calls, failing_call; /* of the entries that can fail; the first is number 1 */
    fsk_result failure;
    bool keeps_failing;

    long created;
    size_t bytes; /* of buffers and textures */
    watched_object objects[WATCHER_MAX_OBJECTS];
    size_t object_count;
} watcher;

/* Returns the table. The watcher must not move afterwards. */
const fsk_backend *watcher_reset(watcher *w);

/* How many programs and pipelines there are that no draw has used. */
size_t watcher_count_unused(const watcher *w);

#endif
