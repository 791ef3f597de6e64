#include <frisket/file.h>
#include <frisket/svg_export.h>

fsk_result fsk_scene_save_svg(const fsk_scene *scene, const char *path, const fsk_svg_export *options) {
    char *text = NULL;
    size_t size = 0;
    fsk_result result = fsk_scene_encode_svg(scene, options, &text, &size);
    if (result != FSK_OK) return result;
    const fsk_host *host = fsk_scene_get_host(scene);
    result = fsk_file_write(host, path, (fsk_data){text, size});
    fsk_host_free(host, text);
    return result;
}
