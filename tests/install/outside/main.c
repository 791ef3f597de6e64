/* Clears a target to orange, and prints what it reads back. */
#include <frisket/backends.h>

#include <stdio.h>

static void print_message(void *user, const fsk_message *message) {
    (void)user;
    fprintf(stderr, "%s\n", message->text);
}

int main(void) {
    fsk_device *device;
    if (fsk_device_create(&(fsk_device_desc){.host.on_message = print_message}, &device) < 0) return 1;

    fsk_render_target target;
    fsk_render_target_desc desc = {.width = 1, .height = 1, .color[0].format = FSK_FORMAT_RGBA8};
    fsk_render_target_create(device, &desc, &target);
    fsk_render_target_describe(device, target, &desc);
    fsk_pass_begin(device, &(fsk_pass_desc){.target = target, .color[0].clear = {1, 0.4F, 0, 1}});
    fsk_pass_end(device);

    uint8_t pixel[4] = {0};
    fsk_texture_read(device, desc.color[0].texture, NULL, pixel, sizeof pixel);
    printf("%d %d %d %d\n", pixel[0], pixel[1], pixel[2], pixel[3]);
    fsk_render_target_destroy(device, target);
    fsk_device_destroy(device);
    return 0;
}
