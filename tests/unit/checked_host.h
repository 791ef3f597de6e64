/* A host that keeps the last error, counts its memory, and can fail allocations. It also brings in cmocka. */
#ifndef FRISKET_TESTS_CHECKED_HOST_H
#define FRISKET_TESTS_CHECKED_HOST_H

#include <frisket/base.h>

#include <malloc.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

typedef struct checked_host {
    fsk_host host;
    int errors;
    char error[4096];
    long blocks, allocations, failing_allocation; /* The first is number 1. */
    bool keeps_failing;                           /* All after that one fail too. */
    size_t bytes, most_bytes;                     /* If the second is not 0, no more is given. */
} checked_host;

static inline void *checked_reallocate(void *user, void *block, size_t size) {
    checked_host *self = user;
    size_t old_size = malloc_usable_size(block);
    if (size == 0) {
        self->blocks--;
        self->bytes -= old_size;
        free(block);
        return NULL;
    }
    long past_failure = self->failing_allocation ? self->allocations + 1 - self->failing_allocation : -1;
    self->allocations++;
    if (past_failure == 0 || (past_failure > 0 && self->keeps_failing)) return NULL;
    if (self->most_bytes && self->bytes - old_size + size > self->most_bytes) return NULL;
    bool is_new = !block;
    block = realloc(block, size);
    if (!block) return NULL;
    self->blocks += is_new;
    self->bytes += malloc_usable_size(block) - old_size;
    return block;
}

static inline void checked_on_message(void *user, const fsk_message *message) {
    checked_host *self = user;
    if (message->severity != FSK_SEVERITY_ERROR) return;
    self->errors++;
    snprintf(self->error, sizeof self->error, "%s", message->text);
}

static inline const fsk_host *checked_host_reset(checked_host *self) {
    *self = (checked_host){.host = {checked_reallocate, checked_on_message, self}};
    return &self->host;
}

/* Exactly one error has come since the last look. */
static inline void assert_error_mentions(checked_host *self, const char *part) {
    if (self->errors != 1 || !strstr(self->error, part))
        fail_msg("wanted one error with \"%s\", but got %d: \"%s\"", part, self->errors, self->error);
    self->errors = 0;
}

#endif
