/* Choosing a backend at start-up, and loading plug-ins. */
#ifndef FRISKET_BACKENDS_H
#define FRISKET_BACKENDS_H

#include <frisket/backend.h>

FSK_BEGIN_DECLS

/**
 * Creates a device; `desc` may be NULL. A named backend that cannot start is an error. "auto" takes hardware
 * before software, then Vulkan, GL and GLES in that order, and says in fsk_device_info::selection why it passed
 * any over. It never takes "null", which checks every call and draws nothing.
 */
FSK_API fsk_result fsk_device_create(const fsk_device_desc *desc, fsk_device **device);

/** The built-in backends, in order of preference. Returns NULL past the last. */
FSK_API const fsk_backend *fsk_backend_at(size_t index);

/** The built-in backend of this name, or NULL. */
FSK_API const fsk_backend *fsk_backend_find(const char *name);

/** Calls `visit` for each adapter that a backend could start on. */
FSK_API fsk_result fsk_backend_list_adapters(const fsk_backend *backend, const fsk_host *host, fsk_adapter_fn *visit,
                                             void *user);

typedef struct fsk_plugin fsk_plugin;

/** Loads the shared library at `path`. One with no backend, or built for another version, is refused. */
FSK_API fsk_result fsk_plugin_load(const fsk_host *host, const char *path, fsk_plugin **plugin);

/** The plug-in's backend, for fsk_device_desc::backends. */
FSK_API const fsk_backend *fsk_plugin_get_backend(const fsk_plugin *plugin);

/** Unloads a plug-in, once its devices are destroyed. NULL is ignored. */
FSK_API void fsk_plugin_unload(fsk_plugin *plugin);

FSK_END_DECLS
#endif
