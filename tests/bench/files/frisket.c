/* The jobs on Frisket. The variant is a backend. */
#include "jobs.h"

#include <frisket/backends.h>
#include <frisket/codecs.h>
#include <frisket/svg.h>
#include <frisket/text.h>

static fsk_device *device;
static fsk_canvas *canvas;
static fsk_fonts *fonts;
static fsk_texture frame;
static int frame_side;
static fsk_bitmap picture;

bool library_start(const char *variant, int side) {
    frame_side = side;
    fsk_texture_desc desc = {.width = side, .height = side, .usage = FSK_TEXTURE_ATTACHMENT};
    return !fsk_device_create(&(fsk_device_desc){variant}, &device) && !fsk_canvas_create(device, &canvas) &&
           !fsk_texture_create(device, &desc, &frame) && !fsk_fonts_create(NULL, &fonts);
}

bool library_load(const char *path) {
    fsk_bitmap_free(NULL, &picture);
    return fsk_bitmap_load(NULL, path, &picture) == FSK_OK;
}

bool library_save(const char *path) { return fsk_bitmap_save_png(NULL, path, &picture) == FSK_OK; }

bool library_load_svg(const char *path, bool draw) {
    fsk_scene *scene;
    fsk_svg svg;
    bool done =
        !fsk_scene_create(NULL, &scene) && !fsk_scene_load_svg(scene, path, &(fsk_svg_options){.fonts = fonts}, &svg);
    if (done && draw) {
        fsk_node_scale(svg.node, (float)frame_side / svg.width, (float)frame_side / svg.height);
        done = !fsk_scene_render(scene, canvas, &(fsk_canvas_frame){.texture = frame, .clear = {1, 1, 1, 1}}) &&
               !fsk_device_end_frame(device) && !fsk_device_wait(device);
    }
    fsk_scene_destroy(scene);
    return done;
}

void library_keep_frame(void) {
    size_t size = (size_t)frame_side * (size_t)frame_side * 4;
    fsk_bitmap_free(NULL, &picture);
    picture = (fsk_bitmap){frame_side, frame_side, fsk_host_allocate(NULL, size, 1), true};
    fsk_texture_read(device, frame, NULL, picture.pixels, size);
}
