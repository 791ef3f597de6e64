/* A scene's life, its stay on a canvas, and its camera. */
#include "scene/scene.h"

static void leave_canvas(fski_tenant *tenant) { fski_scene_move_in((fsk_scene *)tenant, NULL); }

fsk_result fsk_scene_create(const fsk_host *host, fsk_scene **scene) {
    if (!scene) return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_scene_create: `scene` is NULL");
    fsk_scene *made = *scene = fsk_host_allocate(host, 1, sizeof *made);
    if (!made) return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "fsk_scene_create: out of memory");
    if (host) made->host = *host;
    fski_scene_start_working(made);
    made->tenant.leave = leave_canvas;
    made->camera.zoom = made->frame.pixel_ratio = 1;
    made->damage.all = true;
    fsk_result result = fsk_node_create(made, NULL, &made->root);
    if (result == FSK_OK) return FSK_OK;
    fsk_scene_destroy(made);
    *scene = NULL;
    return result;
}

void fsk_scene_destroy(fsk_scene *scene) {
    if (!scene || fski_scene_check_idle(scene, __func__) != FSK_OK) return;
    fski_scene_move_in(scene, NULL);
    while (scene->loose) fski_node_free(scene->loose);
    while (scene->images) fsk_scene_image_release(scene->images);
    fski_scene_stop_working(scene);
    fsk_host host = scene->host;
    void *blocks[] = {scene->late.items, scene->tiles.items, scene->keys.items, scene};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) fsk_host_free(&host, blocks[i]);
}

const fsk_host *fsk_scene_get_host(const fsk_scene *scene) { return &scene->host; }

fsk_node *fsk_scene_get_root(const fsk_scene *scene) { return scene->root; }

fsk_result fski_scene_check_idle(const fsk_scene *scene, const char *call) {
    if (!scene->drawing) return FSK_OK;
    return fsk_host_fail(&scene->host, FSK_ERROR_INVALID_STATE,
                         "%s: the scene is being drawn: make this call after the render, not in a callback", call);
}

void fski_scene_move_in(fsk_scene *scene, fsk_canvas *canvas) {
    if (scene->canvas == canvas) return;
    if (scene->canvas) {
        for (fsk_scene_image *image = scene->images; image; image = image->next) {
            fsk_image_destroy(image->uploaded);
            image->uploaded = NULL;
        }
        fski_tiles_release(scene);
        fski_tenant **place = &scene->canvas->tenants;
        while (*place != &scene->tenant) place = &(*place)->next;
        *place = scene->tenant.next;
    }
    scene->canvas = canvas;
    scene->tenancy++;
    scene->damage.all = true;
    if (!canvas) return;
    scene->tenant.next = canvas->tenants;
    canvas->tenants = &scene->tenant;
}

/* ---- The camera ---- */

static fsk_result set_camera(fsk_scene *scene, const char *call, fsk_camera camera) {
    if (!fski_finite4(camera.pan.x, camera.pan.y, camera.zoom, 0) || camera.zoom <= 0)
        return fski_scene_refuse(scene, call, "the camera's numbers must be finite, and its zoom above 0");
    const fsk_camera *old = &scene->camera;
    scene->damage.all |= camera.pan.x != old->pan.x || camera.pan.y != old->pan.y || camera.zoom != old->zoom;
    scene->camera = camera;
    return FSK_OK;
}

fsk_result fsk_scene_set_camera(fsk_scene *scene, fsk_camera camera) {
    if (camera.zoom == 0) camera.zoom = 1;
    return set_camera(scene, __func__, camera);
}

fsk_camera fsk_scene_get_camera(const fsk_scene *scene) { return scene->camera; }

fsk_result fsk_scene_zoom_at(fsk_scene *scene, fsk_point point, float factor) {
    fsk_camera old = scene->camera;
    fsk_point pan = {point.x + (old.pan.x - point.x) * factor, point.y + (old.pan.y - point.y) * factor};
    return set_camera(scene, __func__, (fsk_camera){pan, old.zoom * factor});
}
