/* A host that keeps the last error, counts its blocks, and can fail one allocation. It also brings in cmocka. */
#ifndef FRISKET_TESTS_CHECKED_HOST_H
#define FRISKET_TESTS_CHECKED_HOST_H

#include <frisket/base.h>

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
} checked_host;

static inline void *checked_reallocate(void *user, void *block, size_t size) {
    checked_host *self = user;
    if (size == 0) {
        self->blocks--;
        free(block);
        return NULL;
    }
    if (++self->allocations == self->failing_allocation) return NULL;
    self->blocks += !block;
    return realloc(block, size);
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
