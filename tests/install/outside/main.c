/*
 * Draws through a diamond-shaped clip, and checks every pixel. It is valid as C99 and as C++.
 *
 * Usage: outside [PLUGIN]
 */
#include <frisket/backends.h>
#include <frisket/canvas.h>

#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 96, MIDDLE = SIZE / 2, RADIUS = 40 };

static uint8_t pixels[SIZE][SIZE][4];

static void print_message(void *user, const fsk_message *message) {
    (void)user;
    if (message->severity != FSK_SEVERITY_INFO) fprintf(stderr, "%s\n", message->text);
}

static bool draw(fsk_device *device) {
    static fsk_texture_desc desc;
    static fsk_canvas_frame frame;
    fsk_canvas *canvas = NULL;
    fsk_path *diamond = NULL;
    desc.width = desc.height = SIZE;
    desc.usage = FSK_TEXTURE_ATTACHMENT;
    bool drawn = !fsk_texture_create(device, &desc, &frame.texture) && !fsk_canvas_create(device, &canvas) &&
                 !fsk_path_create(NULL, &diamond) && !fsk_path_add_svg(diamond, "M48 8 88 48 48 88 8 48Z") &&
                 !fsk_canvas_begin(canvas, &frame);
    if (drawn) {
        fsk_rect everything = {0, 0, SIZE, SIZE};
        fsk_canvas_clip_path(canvas, diamond, 0);
        fsk_canvas_fill_rect(canvas, everything, fsk_paint_rgb(0xFF6600, 1));
        drawn = !fsk_canvas_end(canvas) && !fsk_texture_read(device, frame.texture, NULL, pixels, sizeof pixels);
    }
    fsk_path_destroy(diamond);
    fsk_canvas_destroy(canvas);
    fsk_texture_destroy(device, frame.texture);
    return drawn;
}

/* The diamond's sides run along the diagonals of pixels, so each pixel has two, one or none of its halves inside. */
static int count_right_pixels(void) {
    static const int orange[4] = {0xFF, 0x66, 0x00, 0xFF};
    int count = 0;
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            int distance = (abs(2 * (x - MIDDLE) + 1) + abs(2 * (y - MIDDLE) + 1)) / 2;
            int halves = (distance < RADIUS) + (distance <= RADIUS);
            bool right = true;
            for (int i = 0; i < 4; i++) right = right && abs(2 * pixels[y][x][i] - halves * orange[i]) <= 1;
            count += right;
        }
    }
    return count;
}

int main(int argc, char **argv) {
    static fsk_device_desc desc;
    fsk_plugin *plugin = NULL;
    const fsk_backend *backend = NULL;
    desc.host.on_message = print_message;
    if (argc > 1) {
        if (fsk_plugin_load(&desc.host, argv[1], &plugin)) return 1;
        backend = fsk_plugin_get_backend(plugin);
        desc.backend = backend->name;
        desc.backends = &backend;
        desc.backend_count = 1;
    }
    fsk_device *device = NULL;
    bool drawn = !fsk_device_create(&desc, &device) && draw(device);
    fsk_device_destroy(device);
    fsk_plugin_unload(plugin);
    if (drawn) printf("%d of %d pixels are right\n", count_right_pixels(), SIZE * SIZE);
    return !drawn;
}
