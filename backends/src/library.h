/* Shared libraries, loaded at run time. */
#ifndef FRISKET_BACKENDS_LIBRARY_H
#define FRISKET_BACKENDS_LIBRARY_H

#include <frisket/native.h>

/* Returns NULL on failure, and points `cause` at text that lasts until the next of these calls. */
void *fski_library_open(const char *path, const char **cause);

/* These two return NULL if the library has no such name. */
void *fski_library_find_data(void *library, const char *name);
fsk_proc fski_library_find_proc(void *library, const char *name);

void fski_library_close(void *library);

#endif
