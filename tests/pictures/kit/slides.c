#include "kit/slides.h"

picture slide_noise(int32_t width, int32_t height, uint64_t seed, bool opaque) {
    picture made = picture_new(width, height);
    for (uint8_t *pixel = made.pixels; pixel < made.pixels + picture_bytes(made); pixel += 4) {
        pixel[3] = opaque ? 255 : (uint8_t)random_below(&seed, 256);
        for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)random_below(&seed, pixel[3] + 1);
    }
    return made;
}

picture slide_ramp(int32_t width, int32_t height, uint8_t blue) {
    picture made = picture_new(width, height);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            memcpy(pixel_at(made, x, y),
                   (uint8_t[]){(uint8_t)((256 * x + 128) / width), (uint8_t)((256 * y + 128) / height), blue, 255}, 4);
    return made;
}

fsk_transition *slide_effect(rig *r, const char *name) {
    fsk_transition *effect;
    assert_int_equal(fsk_transition_create(r->canvas, name, &effect), FSK_OK);
    return effect;
}

picture slide_draw(rig *r, fsk_transition *effect, int32_t width, int32_t height, fsk_transition_frame frame) {
    rig_begin(r, width, height, CLEAR);
    fsk_canvas_draw_transition(r->canvas, effect, (fsk_rect){0, 0, (float)width, (float)height}, &frame);
    return rig_end(r);
}

void slide_draw_image(void *user, fsk_canvas *canvas) { fsk_canvas_draw_image(canvas, user, fsk_image_get_rect(user)); }
