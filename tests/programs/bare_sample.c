/* A sample that uses the parts of the runner that the gallery's do not. */
#include "sample.h"

#include <stdio.h>

typedef struct scene {
    const char *photo;
    bool leak;
} scene;

static void init(sample *app) {
    const scene *self = app->state;
    fsk_bitmap photo;
    fsk_bitmap_load(&app->host, self->photo, &photo);
    sample_set_default_size(app, photo.width, photo.height);
    fsk_bitmap_free(&app->host, &photo);
    if (self->leak) fsk_buffer_create(app->device, &(fsk_buffer_desc){"forgotten", .size = 4}, &(fsk_buffer){0});
}

static void draw(sample *app, sample_frame *frame) {
    if (sample_key_pressed(app, 'K')) {
        puts("K");
        fflush(stdout);
    }
    frame->stencil_refs = 7;
    frame->clip_stamps = (uint32_t)frame->index;
    fsk_pass_begin(app->device, &(fsk_pass_desc){.target = frame->target, .color[0].clear = {0.4F, 0.2F, 0, 0.4F}});
    fsk_pass_end(app->device);
}

int main(int argc, char **argv) {
    scene state = {0};
    sample_desc desc = {.name = "bare",
                        .help = "Translucent orange, at a photo's size.",
                        .options = {{"leak", .flag = &state.leak}},
                        .arguments = {{"PHOTO", .value = &state.photo, .required = true}},
                        .state = &state,
                        .init = init,
                        .frame = draw};
    return sample_run(&desc, argc, argv);
}
