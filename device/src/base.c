#include <frisket/base.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Messages are built on the stack, so that running out of memory can itself be reported. */
enum { MAX_MESSAGE_BYTES = 4096, MIN_CAPACITY = 8 };

const char *fsk_result_name(fsk_result result) {
    switch (result) {
    case FSK_OK: return "FSK_OK";
    case FSK_NOT_READY: return "FSK_NOT_READY";
    case FSK_ERROR_INVALID_ARGUMENT: return "FSK_ERROR_INVALID_ARGUMENT";
    case FSK_ERROR_INVALID_HANDLE: return "FSK_ERROR_INVALID_HANDLE";
    case FSK_ERROR_INVALID_STATE: return "FSK_ERROR_INVALID_STATE";
    case FSK_ERROR_UNSUPPORTED: return "FSK_ERROR_UNSUPPORTED";
    case FSK_ERROR_LIMIT: return "FSK_ERROR_LIMIT";
    case FSK_ERROR_OUT_OF_MEMORY: return "FSK_ERROR_OUT_OF_MEMORY";
    case FSK_ERROR_BAD_DATA: return "FSK_ERROR_BAD_DATA";
    case FSK_ERROR_IO: return "FSK_ERROR_IO";
    case FSK_ERROR_UNAVAILABLE: return "FSK_ERROR_UNAVAILABLE";
    case FSK_ERROR_DRIVER: return "FSK_ERROR_DRIVER";
    case FSK_ERROR_DEVICE_LOST: return "FSK_ERROR_DEVICE_LOST";
    }
    return "not an fsk_result";
}

static bool has_allocator(const fsk_host *host) { return host && host->reallocate; }

void *fsk_host_allocate(const fsk_host *host, size_t count, size_t item_size) {
    /* An empty block still has an address, so NULL always means failure. */
    if (count == 0 || item_size == 0) count = item_size = 1;
    if (!has_allocator(host)) return calloc(count, item_size);
    if (count > SIZE_MAX / item_size) return NULL;
    void *block = host->reallocate(host->user, NULL, count * item_size);
    return block ? memset(block, 0, count * item_size) : NULL;
}

void fsk_host_free(const fsk_host *host, void *block) {
    if (!has_allocator(host)) free(block);
    else if (block) host->reallocate(host->user, block, 0);
}

bool fsk_host_reserve(const fsk_host *host, void *items_pointer, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity) return true;
    size_t grown = *capacity + *capacity / 2 + MIN_CAPACITY;
    if (grown < needed) grown = needed;
    if (grown > SIZE_MAX / item_size) return false;

    /* Copied as bytes, because the caller's pointer is not a `void *`. */
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    size_t size = grown * item_size;
    items = has_allocator(host) ? host->reallocate(host->user, items, size) : realloc(items, size);
    if (!items) return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}

static void send_message(const fsk_host *host, fsk_message message, const char *format, va_list arguments) {
    if (!host || !host->on_message) return;
    char text[MAX_MESSAGE_BYTES];
    vsnprintf(text, sizeof text, format, arguments);
    message.text = text;
    host->on_message(host->user, &message);
}

fsk_result fsk_host_fail(const fsk_host *host, fsk_result result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    send_message(host, (fsk_message){.severity = FSK_SEVERITY_ERROR, .result = result}, format, arguments);
    va_end(arguments);
    return result;
}

void fsk_host_note(const fsk_host *host, fsk_severity severity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    send_message(host, (fsk_message){.severity = severity}, format, arguments);
    va_end(arguments);
}
