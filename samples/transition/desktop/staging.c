#include "desktop.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The lock is never given back, so that no other thread can start another file. */
void staging_abandon(staging *self) {
    pthread_mutex_lock(&self->lock);
    for (size_t i = 0; i < self->count; i++) unlink(self->files[i].temporary);
}

/* Those that would end the program: under nohup, one of them is ignored. */
static sigset_t ending_signals(void) {
    static const int NUMBERS[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < SAMPLE_COUNT(NUMBERS); i++) {
        struct sigaction action;
        if (sigaction(NUMBERS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) sigaddset(&signals, NUMBERS[i]);
    }
    return signals;
}

static void *await_signal(void *user) {
    sigset_t signals = ending_signals();
    int number;
    sigwait(&signals, &number);
    staging_abandon(user);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    raise(number);
    return NULL;
}

void staging_begin(staging *self, const sample *app) {
    *self = (staging){0};
    pthread_mutex_init(&self->lock, NULL);
    /* Both then come as errors from write(). */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    sigset_t signals = ending_signals();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    if (pthread_create(&self->watcher, NULL, await_signal, self) != 0) sample_fail(app, "cannot start a thread");
}

static int open_temporary(staging *self, const sample *app, const char *path) {
    /* A link is followed, so that it stays one. */
    char *real = realpath(path, NULL);
    size_t size = strlen(real ? real : path) + 32;
    staged_file file = {sample_allocate(app, 2, size)};
    file.temporary = file.path + size;
    snprintf(file.path, size, "%s", real ? real : path);
    snprintf(file.temporary, size, "%s.%ld.part", real ? real : path, (long)getpid());
    free(real);

    pthread_mutex_lock(&self->lock);
    bool has_room = fsk_host_reserve(&app->host, &self->files, &self->capacity, self->count + 1, sizeof file);
    int descriptor = has_room ? open(file.temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    if (descriptor >= 0) self->files[self->count++] = file;
    pthread_mutex_unlock(&self->lock);
    return descriptor;
}

/* Only root may give a file away, so a refusal is no fault. */
static void inherit(int descriptor, const struct stat *old) {
    (void)!fchown(descriptor, old->st_uid, old->st_gid);
    fchmod(descriptor, old->st_mode & 0777);
}

int staging_open(staging *self, const sample *app, const char *path) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    /* Such a name stands for an open stream, even when a plain file is behind it. */
    bool is_stream = strcmp(path, "/dev/stdout") == 0 || strncmp(path, "/dev/fd/", 8) == 0;
    int descriptor = -1;
    if (exists && (is_stream || !S_ISREG(old.st_mode))) {
        descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    } else if (!exists && lstat(path, &old) == 0) {
        /* A link to nothing yet: it stays a link, and there is no old file to spare. */
        descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    } else if (!exists || access(path, W_OK) == 0) {
        descriptor = open_temporary(self, app, path);
        if (exists && descriptor >= 0) inherit(descriptor, &old);
    }
    if (descriptor < 0) sample_fail(app, "%s: cannot write: %s", path, strerror(errno));
    return descriptor;
}

void staging_end(staging *self, const sample *app, bool keep) {
    /* A signal that comes from here on is too late to matter. */
    pthread_cancel(self->watcher);
    pthread_join(self->watcher, NULL);
    for (const staged_file *file = self->files; file < self->files + self->count; file++) {
        if (!keep) unlink(file->temporary);
        else if (rename(file->temporary, file->path) != 0)
            sample_fail(app, "%s: cannot write: %s", file->path, strerror(errno));
    }
    for (size_t i = 0; i < self->count; i++) fsk_host_free(&app->host, self->files[i].path);
    fsk_host_free(&app->host, self->files);
    pthread_mutex_destroy(&self->lock);
}
