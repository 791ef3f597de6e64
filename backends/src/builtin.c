#include "builtin.h"

#include <frisket/backends.h>

#include <string.h>

static const fsk_backend *const builtin[] = {
#ifdef FSKI_HAS_VULKAN
    &fski_vulkan_backend,
#endif
#ifdef FSKI_HAS_GL
#ifndef __EMSCRIPTEN__
    &fski_gl_backend,
#endif
    &fski_gles_backend,
#endif
    &fski_null_backend,
};

const fsk_backend *fsk_backend_at(size_t index) {
    return index < sizeof builtin / sizeof(const fsk_backend *) ? builtin[index] : NULL;
}

const fsk_backend *fsk_backend_find(const char *name) {
    for (size_t i = 0; name && fsk_backend_at(i); i++)
        if (strcmp(builtin[i]->name, name) == 0) return builtin[i];
    return NULL;
}
