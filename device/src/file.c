#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "system.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { FIRST_READ_BYTES = 4096 };

static fsk_result report(const fsk_host *host, const char *verb, const char *path, int error) {
    fsk_result result = error == ENOMEM ? FSK_ERROR_OUT_OF_MEMORY : FSK_ERROR_IO;
    const char *cause = error == EISDIR   ? "it is a folder"
                        : error == EILSEQ ? "its name is not UTF-8"
                                          : strerror(error);
    return fsk_host_fail(host, result, "%s: cannot %s: %s", path, verb, cause);
}

/* Returns 0 or an errno. */
static int read_all(const fsk_host *host, FILE *stream, size_t limit, fsk_file_filter *filter, fsk_file *file) {
    struct stat status;
    if (fstat(fileno(stream), &status) != 0) return errno;
    size_t capacity = 0, wanted = FIRST_READ_BYTES;
    for (bool first = true;; first = false) {
        if (!fsk_host_reserve(host, &file->bytes, &capacity, wanted, 1)) return ENOMEM;
        file->size += fread(file->bytes + file->size, 1, capacity - 1 - file->size, stream);
        file->bytes[file->size] = 0;
        if (ferror(stream)) return errno;
        if (first && filter && !filter((fsk_data){file->bytes, file->size})) return 0;
        if (file->size > limit || (uintmax_t)status.st_size > limit) return EFBIG;
        if (feof(stream)) return 0;
        /* A pipe has no size. The two spare bytes are for meeting the end, and for the zero. */
        wanted = ((size_t)status.st_size > file->size ? (size_t)status.st_size : file->size) + 2;
    }
}

fsk_result fsk_file_read(const fsk_host *host, const char *path, size_t limit, fsk_file_filter *filter,
                         fsk_file *file) {
    if (file) *file = (fsk_file){0};
    if (!path || !file) return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_file_read: an argument is NULL");
    FILE *stream;
    int error = fski_file_open(path, &stream);
    if (error) return report(host, "read", path, error);
    error = read_all(host, stream, limit, filter, file);
    fclose(stream);
    if (!error) return FSK_OK;
    fsk_host_free(host, file->bytes);
    *file = (fsk_file){0};
    if (error != EFBIG) return report(host, "read", path, error);
    return fsk_host_fail(host, FSK_ERROR_LIMIT, "%s: the file is too large: the limit is %zu bytes", path, limit);
}

fsk_result fsk_file_write(const fsk_host *host, const char *path, fsk_data data) {
    if (!path || (!data.bytes && data.size))
        return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_file_write: an argument is NULL");
    int error = fski_file_put(path, data);
    return error ? report(host, "write", path, error) : FSK_OK;
}
