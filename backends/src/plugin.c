#include "library.h"

#include <frisket/backends.h>

#include <stdio.h>
#include <string.h>

struct fsk_plugin {
    fsk_host host;
    void *library;
    const fsk_backend *backend;
};

static fsk_result load(fsk_plugin *plugin, const char *path) {
    char context[512];
    snprintf(context, sizeof context, "fsk_plugin_load: %s", path);
    const char *cause = "";
    plugin->library = fski_library_open(path, &cause);
    if (!plugin->library) return fsk_host_fail(&plugin->host, FSK_ERROR_IO, "%s cannot be loaded: %s", context, cause);
    plugin->backend = fski_library_find_data(plugin->library, FSK_PLUGIN_SYMBOL);
    if (!plugin->backend)
        return fsk_host_fail(&plugin->host, FSK_ERROR_BAD_DATA, "%s is no plug-in: it does not export %s", context,
                             FSK_PLUGIN_SYMBOL);
    return fsk_backend_check(&plugin->host, context, plugin->backend);
}

fsk_result fsk_plugin_load(const fsk_host *host, const char *path, fsk_plugin **plugin) {
    if (plugin) *plugin = NULL;
    if (!plugin || !path || !path[0])
        return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "%s: give a path, and a place for the plug-in",
                             __func__);

    /* A bare file name would be looked for among the system's libraries, so it is made a path. */
    size_t path_size = strlen(path) + sizeof "./";
    fsk_plugin *made = fsk_host_allocate(host, 1, sizeof *made + path_size);
    if (!made) return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "%s: %s: out of host memory", __func__, path);
    char *full_path = (char *)(made + 1);
    snprintf(full_path, path_size, "%s%s", strpbrk(path, "/\\") ? "" : "./", path);
    if (host) made->host = *host;

    fsk_result result = load(made, full_path);
    if (result < 0) fsk_plugin_unload(made);
    else *plugin = made;
    return result;
}

const fsk_backend *fsk_plugin_get_backend(const fsk_plugin *plugin) { return plugin ? plugin->backend : NULL; }

void fsk_plugin_unload(fsk_plugin *plugin) {
    if (!plugin) return;
    if (plugin->library) fski_library_close(plugin->library);
    fsk_host host = plugin->host;
    fsk_host_free(&host, plugin);
}
