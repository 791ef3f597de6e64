/* The workloads through Frisket's public headers. The variant is a backend's name. */
#include "workloads.h"

#include <frisket/backends.h>
#include <frisket/transition.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static fsk_device *device;
static fsk_canvas *canvas;
static fsk_texture target, videos[2];
static fsk_data pixels[2];
static fsk_transition *effect;
static fsk_transition_frame frame = {.progress = PROGRESS};

static void stop_at_error(void *user, const fsk_message *message) {
    (void)user;
    if (message->severity != FSK_SEVERITY_ERROR) return;
    fprintf(stderr, "%s\n", message->text);
    _Exit(1);
}

bool library_begin(const char *variant, const workload *work, uint8_t *const pictures[2]) {
    if (!device) fsk_device_create(&(fsk_device_desc){variant, .host.on_message = stop_at_error}, &device);
    fsk_canvas_create(device, &canvas);
    fsk_texture_create(
        device, &(fsk_texture_desc){.usage = FSK_TEXTURE_ATTACHMENT, .width = work->width, .height = work->height},
        &target);
    for (int i = 0; i < 2; i++) {
        fsk_image_desc image = {.width = work->picture_width, .height = work->picture_height, .pixels = pictures[i]};
        pixels[i] = (fsk_data){pictures[i], 4 * (size_t)image.width * (size_t)image.height};
        if (work->video) {
            fsk_texture_create(device, &(fsk_texture_desc){.width = image.width, .height = image.height}, &videos[i]);
            image = (fsk_image_desc){.texture = videos[i]};
        }
        fsk_image_create(canvas, &image, i ? &frame.to.image : &frame.from.image);
    }
    fsk_transition_create(canvas, work->effect, &effect);
    if (strcmp(work->effect, "wipe") == 0) fsk_transition_set_text(effect, "softness", "0");
    return true;
}

static void draw_tiles(const workload *work) {
    fsk_point size = {(float)work->width / (float)work->tiles, (float)work->height / (float)work->tiles};
    fsk_canvas_begin(canvas, &(fsk_canvas_frame){.texture = target});
    for (int y = 0; y < work->tiles; y++)
        for (int x = 0; x < work->tiles; x++)
            fsk_canvas_draw_transition(canvas, effect, (fsk_rect){(float)x * size.x, (float)y * size.y, size.x, size.y},
                                       &frame);
    fsk_canvas_end(canvas);
}

void library_draw(const workload *work) {
    for (int i = 0; i < 2 && work->video; i++) fsk_texture_update(device, videos[i], NULL, pixels[i], 0);
    if (work->tiles > 1) draw_tiles(work);
    else fsk_transition_render(effect, &(fsk_canvas_frame){.texture = target}, &frame);
    fsk_device_end_frame(device);
    fsk_device_wait(device);
}

void library_end(const workload *work, uint8_t *rgba) {
    fsk_texture_read(device, target, NULL, rgba, 4 * (size_t)work->width * (size_t)work->height);
    fsk_transition_destroy(effect);
    fsk_canvas_destroy(canvas);
    fsk_texture_destroy(device, target);
    for (int i = 0; i < 2 && work->video; i++) fsk_texture_destroy(device, videos[i]);
}
