/*
 * A driver keeps its caches in globals. Once it is unloaded they look like leaks, from code that has no name left to
 * suppress them by. So under LeakSanitizer nothing is unloaded.
 */
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
