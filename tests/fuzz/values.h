/* The renderer's values, drawn from an input. */
#ifndef FRISKET_TESTS_FUZZ_VALUES_H
#define FRISKET_TESTS_FUZZ_VALUES_H

#include "kit.h"

#include <frisket/layers.h>

enum { MOST_ITEMS = 5, MOST_IMAGE_SIDE = 40 };

/* What a value points to. It is used again for the next of its kind. */
typedef struct value_store {
    float dashes[MOST_ITEMS];
    fsk_gradient_stop stops[MOST_ITEMS];
    fsk_gradient gradient;
    fsk_layer_filter filters[MOST_ITEMS];
} value_store;

fsk_point take_point(fuzz_input *in);
fsk_rect take_rect(fuzz_input *in);
fsk_matrix take_matrix(fuzz_input *in);
fsk_color take_color(fuzz_input *in);
fsk_shadow take_shadow(fuzz_input *in);
fsk_stroke take_stroke(fuzz_input *in, value_store *store);
const fsk_gradient *take_gradient(fuzz_input *in, value_store *store);

/* Fills the store's filters, and gives their count. */
size_t take_filters(fuzz_input *in, value_store *store);

/* Its pixels last, and suit any size that this gives. */
fsk_image_desc take_image(fuzz_input *in);

/* Makes one of the calls that build a path. */
void take_path_call(fuzz_input *in, fsk_path *path);

/* A device and a canvas, with a small texture to draw into. */
typedef struct fuzz_easel {
    fsk_device *device;
    fsk_canvas *canvas;
    fsk_texture texture;
} fuzz_easel;

fuzz_easel fuzz_easel_open(fuzz_host *host);
void fuzz_easel_close(const fuzz_easel *easel);
fsk_canvas_frame take_frame(fuzz_input *in, const fuzz_easel *easel);

#endif
