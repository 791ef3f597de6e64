#include "library.h"

#include <dlfcn.h>
#include <string.h>

void *fski_library_open(const char *path, const char **cause) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) *cause = dlerror();
    return library;
}

void *fski_library_find_data(void *library, const char *name) { return dlsym(library, name); }

fsk_proc fski_library_find_proc(void *library, const char *name) {
    /* ISO C has no cast from an object pointer to a function pointer. */
    void *address = dlsym(library, name);
    fsk_proc proc;
    memcpy(&proc, &address, sizeof proc);
    return proc;
}

void fski_library_close(void *library) { dlclose(library); }
