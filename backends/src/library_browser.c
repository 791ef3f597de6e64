/* Emscripten's dlopen() would abort. */
#include "library.h"

void *fski_library_open(const char *path, const char **cause) {
    (void)path;
    *cause = "a browser has no shared libraries; link the backend, and list it in fsk_device_desc::backends";
    return NULL;
}

void *fski_library_find_data(void *library, const char *name) {
    (void)library, (void)name;
    return NULL;
}

void fski_library_close(void *library) { (void)library; }
