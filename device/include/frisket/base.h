/* Results, memory and messages: what every part of Frisket shares. */
#ifndef FRISKET_BASE_H
#define FRISKET_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* clang-format off */
#ifdef __cplusplus
#define FSK_BEGIN_DECLS extern "C" {
#define FSK_END_DECLS }
#else
#define FSK_BEGIN_DECLS
#define FSK_END_DECLS
#endif
/* clang-format on */

#if defined(__GNUC__) && !defined(_WIN32)
#define FSK_API __attribute__((visibility("default")))
#define FSK_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#elif defined(_WIN32) && defined(FSK_BUILDING_DLL) /* A plug-in defines it too. */
#define FSK_API __declspec(dllexport)
#define FSK_PRINTF(format_index)
#else
#define FSK_API
#define FSK_PRINTF(format_index)
#endif

FSK_BEGIN_DECLS

/** What a call came to. An error is negative, and comes with exactly one error message. */
typedef enum fsk_result {
    FSK_OK = 0,
    FSK_NOT_READY = 1,               /**< No error: there is nothing yet, so ask again later. */
    FSK_ERROR_INVALID_ARGUMENT = -1, /**< A value is out of range, or does not suit another. */
    FSK_ERROR_INVALID_HANDLE = -2,   /**< Zero, destroyed, or from another device. */
    FSK_ERROR_INVALID_STATE = -3,    /**< The call is not allowed at this point. */
    FSK_ERROR_UNSUPPORTED = -4,      /**< This device lacks the feature or format. */
    FSK_ERROR_LIMIT = -5,            /**< Past a stated limit. */
    FSK_ERROR_OUT_OF_MEMORY = -6,    /**< On the host or on the GPU. */
    FSK_ERROR_BAD_DATA = -7,         /**< A shader, pack, picture or path is malformed. */
    FSK_ERROR_IO = -8,               /**< A file could not be read or written. */
    FSK_ERROR_UNAVAILABLE = -9,      /**< No driver, adapter or display to start on. */
    FSK_ERROR_DRIVER = -10,          /**< The driver refused a valid request. */
    FSK_ERROR_DEVICE_LOST = -11,     /**< The device is gone; make another. Only the first has a message. */
} fsk_result;

/** The enumerator's name, such as "FSK_ERROR_LIMIT". */
FSK_API const char *fsk_result_name(fsk_result result);

typedef enum fsk_severity {
    FSK_SEVERITY_INFO,    /**< Why a backend was passed over, for example. */
    FSK_SEVERITY_WARNING, /**< A leak, or the driver's own debug output. */
    FSK_SEVERITY_ERROR,   /**< The reason for the error that the current call returns. */
} fsk_severity;

typedef struct fsk_message {
    fsk_severity severity;
    fsk_result result;
    const char *text; /**< Valid until the callback returns. */
} fsk_message;

/** What the calling program lends to the library. All zero means the C heap, and silence. */
typedef struct fsk_host {
    /** Like realloc, and aligned like it; a size of 0 frees the block and returns NULL. */
    void *(*reallocate)(void *user, void *block, size_t size);
    /** Must not call back into the object that sent the message. */
    void (*on_message)(void *user, const fsk_message *message);
    void *user;
} fsk_host;

/** Bytes that a call reads, and does not keep. */
typedef struct fsk_data {
    const void *bytes;
    size_t size;
} fsk_data;

/** The bytes of a variable or an array. */
#ifdef __cplusplus
#define FSK_DATA(object) (fsk_data{&(object), sizeof(object)})
#else
#define FSK_DATA(object) ((fsk_data){&(object), sizeof(object)})
#endif

typedef struct fsk_color {
    float r, g, b, a;
} fsk_color;

/** Whole pixels, from the top left. */
typedef struct fsk_irect {
    int32_t x, y, width, height;
} fsk_irect;

/* ---- Using a host, for backends and for layers built on Frisket. `host` may be NULL. ---- */

/** Returns `count` zeroed items, or NULL if memory runs out or the size overflows. */
FSK_API void *fsk_host_allocate(const fsk_host *host, size_t count, size_t item_size);

/** Frees a block from this host. NULL is ignored. */
FSK_API void fsk_host_free(const fsk_host *host, void *block);

/**
 * Grows an array geometrically until it holds `needed` items. `items_pointer` is the address of the
 * array's pointer. New items are not zeroed. On failure it returns false and changes nothing.
 */
FSK_API bool fsk_host_reserve(const fsk_host *host, void *items_pointer, size_t *capacity, size_t needed,
                              size_t item_size);

/** Sends an error message, and returns `result`. */
FSK_API fsk_result fsk_host_fail(const fsk_host *host, fsk_result result, const char *format, ...) FSK_PRINTF(3);

/** Sends a message that is not an error. */
FSK_API void fsk_host_note(const fsk_host *host, fsk_severity severity, const char *format, ...) FSK_PRINTF(3);

FSK_END_DECLS
#endif
