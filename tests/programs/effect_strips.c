/*
 * Usage: effect_strips FROM.png TO.png TEXTURE.png FOLDER EFFECT.glsl...
 * Saves each effect's frames side by side, premultiplied, as FOLDER/NUMBER.png: at progress 0, 1/8 and so on up to 1.
 * One process for them all is far quicker than frisket-transition for each.
 */
#include <frisket/backends.h>
#include <frisket/codecs.h>
#include <frisket/effects.h>

#include <stdio.h>
#include <stdlib.h>

enum { FIRST_EFFECT = 5, FRAMES = 9 };

static void on_message(void *user, const fsk_message *message) {
    if (message->severity == FSK_SEVERITY_INFO) return;
    fprintf(stderr, "%s\n", message->text);
    *(int *)user = EXIT_FAILURE;
}

int main(int argc, char **argv) {
    int status = EXIT_SUCCESS;
    fsk_host host = {.on_message = on_message, .user = &status};
    fsk_device *device;
    fsk_canvas *canvas;
    fsk_compiler *compiler;
    if (argc < FIRST_EFFECT || fsk_device_create(&(fsk_device_desc){.host = host, .debug = true}, &device) != FSK_OK ||
        fsk_canvas_create(device, &canvas) != FSK_OK || fsk_compiler_create(&host, &compiler) != FSK_OK)
        return EXIT_FAILURE;
    fsk_image *images[3];
    for (int i = 0; i < 3; i++) {
        fsk_bitmap picture;
        if (fsk_bitmap_load(&host, argv[1 + i], &picture) != FSK_OK) return EXIT_FAILURE;
        fsk_image_create(canvas, &(fsk_image_desc){argv[1 + i], picture.width, picture.height, picture.pixels},
                         &images[i]);
        fsk_bitmap_free(&host, &picture);
    }
    fsk_rect size = fsk_image_get_rect(images[0]);
    fsk_bitmap strip = {FRAMES * (int32_t)size.width, (int32_t)size.height};
    size_t bytes = (size_t)strip.width * (size_t)strip.height * 4;
    strip.pixels = fsk_host_allocate(&host, bytes, 1);
    fsk_texture target;
    fsk_texture_create(
        device, &(fsk_texture_desc){.usage = FSK_TEXTURE_ATTACHMENT, .width = strip.width, .height = strip.height},
        &target);

    for (int i = FIRST_EFFECT; i < argc; i++) {
        fsk_transition *effect;
        if (fsk_transition_load(canvas, compiler, (fsk_shader_source){argv[i]}, &effect) != FSK_OK) continue;
        const fsk_transition_parameter *parameter;
        for (size_t k = 0; (parameter = fsk_transition_get_parameter(effect, k)) != NULL; k++)
            if (parameter->kind == FSK_PARAMETER_TEXTURE) fsk_transition_set_image(effect, parameter->name, images[2]);
        fsk_canvas_begin(canvas, &(fsk_canvas_frame){.texture = target});
        for (int k = 0; k < FRAMES; k++) {
            fsk_transition_frame frame = {
                .from.image = images[0], .to.image = images[1], .progress = (float)k / (FRAMES - 1)};
            fsk_canvas_draw_transition(canvas, effect, size, &frame);
            fsk_canvas_translate(canvas, size.width, 0);
        }
        fsk_canvas_end(canvas);
        fsk_texture_read(device, target, NULL, strip.pixels, bytes);
        fsk_device_end_frame(device);
        fsk_transition_destroy(effect);
        char name[4096];
        snprintf(name, sizeof name, "%s/%d.png", argv[FIRST_EFFECT - 1], i - FIRST_EFFECT);
        fsk_bitmap_save_png(&host, name, &strip);
    }
    fsk_bitmap_free(&host, &strip);
    fsk_texture_destroy(device, target);
    fsk_compiler_destroy(compiler);
    fsk_canvas_destroy(canvas);
    fsk_device_destroy(device);
    return status;
}
