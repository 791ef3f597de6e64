/*
 * Reading and writing whole files: shaders, packs, pipeline caches and pictures. `host` may be NULL.
 * Here and throughout Frisket, paths are UTF-8 on Windows too.
 */
#ifndef FRISKET_FILE_H
#define FRISKET_FILE_H

#include <frisket/base.h>

FSK_BEGIN_DECLS

typedef struct fsk_file {
    uint8_t *bytes; /**< For fsk_host_free(). A zero byte follows them, which `size` does not count. */
    size_t size;
} fsk_file;

/** Says from a file's first few kilobytes whether the rest is worth reading. */
typedef bool fsk_file_filter(fsk_data start);

/**
 * Reads a file or a pipe of at most `limit` bytes. An error's message names the file and the cause.
 * If there is a `filter` and it says no, `file` holds only what the filter saw.
 */
FSK_API fsk_result fsk_file_read(const fsk_host *host, const char *path, size_t limit, fsk_file_filter *filter,
                                 fsk_file *file);

/**
 * Writes a file whole or not at all: after a failure an existing one is as it was. Its permissions are kept.
 * A symbolic link is followed, and a pipe or device, such as /dev/stdout, is written to.
 */
FSK_API fsk_result fsk_file_write(const fsk_host *host, const char *path, fsk_data data);

FSK_END_DECLS
#endif
