/* All of the library's calls on the file system. The static functions return 0 or an errno. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include <frisket/file.h>

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_READ_BYTES = 4096, MAX_PATH_BYTES = 4096, MAX_LINKS = 40, MAX_TEMPORARY_NAMES = 1000 };

static fsk_result report(const fsk_host *host, const char *verb, const char *path, int error) {
    fsk_result result = error == ENOMEM ? FSK_ERROR_OUT_OF_MEMORY : FSK_ERROR_IO;
    return fsk_host_fail(host, result, "%s: cannot %s: %s", path, verb,
                         error == EISDIR ? "it is a folder" : strerror(error));
}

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
    FILE *stream = fopen(path, "rb");
    if (!stream) return report(host, "read", path, errno);
    int error = read_all(host, stream, limit, filter, file);
    fclose(stream);
    if (!error) return FSK_OK;
    fsk_host_free(host, file->bytes);
    *file = (fsk_file){0};
    if (error != EFBIG) return report(host, "read", path, error);
    return fsk_host_fail(host, FSK_ERROR_LIMIT, "%s: the file is too large: the limit is %zu bytes", path, limit);
}

static int write_all(int descriptor, fsk_data data) {
    for (size_t done = 0; done < data.size;) {
        ssize_t count = write(descriptor, (const char *)data.bytes + done, data.size - done);
        if (count < 0 && errno != EINTR) return errno;
        if (count > 0) done += (size_t)count;
    }
    return 0;
}

static int close_after(int descriptor, int error) { return close(descriptor) != 0 && !error ? errno : error; }

static int write_stream(const char *path, fsk_data data) {
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return descriptor < 0 ? errno : close_after(descriptor, write_all(descriptor, data));
}

/* Changes a path's last part to `name`, or all of it if `name` is absolute. */
static int step_to(char path[MAX_PATH_BYTES], const char *name) {
    const char *slash = strrchr(path, '/');
    size_t kept = slash && name[0] != '/' ? (size_t)(slash + 1 - path) : 0, size = strlen(name) + 1;
    if (kept + size > MAX_PATH_BYTES) return ENAMETOOLONG;
    memcpy(path + kept, name, size);
    return 0;
}

/* Such a path stands for an open stream, even when a regular file is behind it. */
static bool names_descriptor(const char *path) {
    return strncmp(path, "/proc/", 6) == 0 || strncmp(path, "/dev/fd/", 8) == 0;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static int follow_links(const char *path, char target[MAX_PATH_BYTES]) {
    int error = step_to(target, path);
    for (int links = 0; !error && !names_descriptor(target); links++) {
        char next[MAX_PATH_BYTES];
        ssize_t size = readlink(target, next, sizeof next - 1);
        if (size < 0) break;
        next[size] = 0;
        error = links < MAX_LINKS ? step_to(target, next) : ELOOP;
    }
    return error;
}

static int replace_file(const char *target, const struct stat *old, fsk_data data) {
    if (old && access(target, W_OK) != 0) return errno;
    char temporary[MAX_PATH_BYTES], name[64];
    memcpy(temporary, target, sizeof temporary);
    /* Not mkstemp(), whose file ignores the umask. */
    int descriptor = -1;
    for (int attempt = 0; descriptor < 0; attempt++) {
        snprintf(name, sizeof name, ".frisket-%ld-%d.tmp", (long)getpid(), attempt);
        if (step_to(temporary, name) != 0) return ENAMETOOLONG;
        descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0 && (errno != EEXIST || attempt == MAX_TEMPORARY_NAMES)) return errno;
    }
    if (old) fchmod(descriptor, old->st_mode & 0777); /* Some file systems have no permissions to keep. */
    int error = write_all(descriptor, data);
    /* Waiting for the disk keeps a crash from losing the old file too. With none, it would only slow a batch. */
    if (!error && old && fsync(descriptor) != 0) error = errno;
    error = close_after(descriptor, error);
    if (!error && rename(temporary, target) != 0) error = errno;
    if (error) unlink(temporary);
    return error;
}

fsk_result fsk_file_write(const fsk_host *host, const char *path, fsk_data data) {
    if (!path || (!data.bytes && data.size))
        return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_file_write: an argument is NULL");
    char target[MAX_PATH_BYTES] = "";
    int error = follow_links(path, target);
    if (!error) {
        struct stat status;
        bool exists = stat(target, &status) == 0;
        if (names_descriptor(target) || (exists && !S_ISREG(status.st_mode))) error = write_stream(target, data);
        else error = replace_file(target, exists ? &status : NULL, data);
    }
    return error ? report(host, "write", path, error) : FSK_OK;
}
