#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MAX_PATH_BYTES = 4096, MAX_LINKS = 40 };

uint64_t fski_read_clock(void) {
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

int fski_file_open(const char *path, FILE **stream) {
    *stream = fopen(path, "rb");
    return *stream ? 0 : errno;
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

/* As far as it can: only root may give a file away, and some file systems have no permissions to keep. */
static void inherit(int descriptor, const struct stat *old) {
    if (fchown(descriptor, old->st_uid, old->st_gid) != 0) (void)!fchown(descriptor, (uid_t)-1, old->st_gid);
    fchmod(descriptor, old->st_mode & 0777);
}

static int replace_file(const char *target, const struct stat *old, fsk_data data) {
    if (old && access(target, W_OK) != 0) return errno;
    /* A write past the process's limit would bring a signal that ends it. */
    struct rlimit most;
    if (getrlimit(RLIMIT_FSIZE, &most) == 0 && data.size > most.rlim_cur) return EFBIG;
    char temporary[MAX_PATH_BYTES], name[64];
    memcpy(temporary, target, sizeof temporary);
    /* Not mkstemp(), whose file ignores the umask. */
    int descriptor = -1;
    for (int attempt = 0; descriptor < 0; attempt++) {
        snprintf(name, sizeof name, ".frisket-%ld-%d.tmp", (long)getpid(), attempt);
        if (step_to(temporary, name) != 0) return ENAMETOOLONG;
        descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0 && (errno != EEXIST || attempt == FSKI_MAX_TEMPORARY_NAMES)) return errno;
    }
    if (old) inherit(descriptor, old);
    int error = write_all(descriptor, data);
    /* Waiting for the disk keeps a crash from losing the old file too. With none, it would only slow a batch. */
    if (!error && old && fsync(descriptor) != 0) error = errno;
    error = close_after(descriptor, error);
    if (!error && rename(temporary, target) != 0) error = errno;
    if (error) unlink(temporary);
    return error;
}

int fski_file_put(const char *path, fsk_data data) {
    char target[MAX_PATH_BYTES] = "";
    int error = follow_links(path, target);
    if (error) return error;
    struct stat status;
    bool exists = stat(target, &status) == 0;
    if (names_descriptor(target) || (exists && !S_ISREG(status.st_mode))) return write_stream(target, data);
    return replace_file(target, exists ? &status : NULL, data);
}
