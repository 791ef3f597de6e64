/*
 * What a picture test starts with: a validating device, a canvas, and a Cairo context to draw the same.
 *
 *     static void a_circle_is_round(void **state) {
 *         rig *r = *state;
 *         rig_begin(r, 64, 64, WHITE);
 *         fsk_canvas_fill_circle(r->canvas, 32, 32, 20, fsk_paint_color(RED));
 *         cairo_arc(r->cairo, 32, 32, 20, 0, 2 * FSK_PI);
 *         set_cairo_color(r->cairo, RED);
 *         cairo_fill(r->cairo);
 *         expect_like(rig_end(r), rig_cairo_picture(r), (tolerance){.worst = 24, .mean = 0.3});
 *     }
 *
 *     int main(int argc, char **argv) {
 *         const struct CMUnitTest tests[] = {PICTURE_TEST(a_circle_is_round)};
 *         return RUN_PICTURE_TESTS(tests, argc, argv);
 *     }
 *
 * FRISKET_BACKEND chooses the backend, and an argument such as "a_circle*" the tests. A warning, a leak, or an error
 * that assert_error_mentions(&r->host, ...) has not claimed fails the test.
 */
#ifndef PICTURES_RIG_H
#define PICTURES_RIG_H

#include "checked_host.h"
#include "kit/picture.h"

#include <frisket/backends.h>
#include <frisket/canvas.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct rig {
    checked_host host;
    int warnings;
    fsk_device *device;
    fsk_canvas *canvas; /* shared by a program's tests, so that its shaders are built once */
    fsk_path *path;
    fsk_render_target target; /* RGBA8 and D24_S8 */
    cairo_t *cairo;
    int64_t texels_created; /* in the first levels of textures; only a second rig counts them */
} rig;

/* The ways in which a wrapper can change the backend. */
typedef struct rig_options {
    const char *backend;  /* Default: FRISKET_BACKEND. */
    int32_t texture_size; /* A lower limit to report. */
    bool no_stencil_test; /* Every stencil compare passes. */
} rig_options;

/* A second rig, which lasts until the test ends or this is called again. */
rig *rig_open(rig_options options);

/* Starts a frame on `target`, and a Cairo surface, both cleared. It also empties `path`. */
void rig_begin(rig *r, int32_t width, int32_t height, fsk_color clear);

typedef struct rig_frame {
    int32_t width, height; /* in pixels */
    fsk_color clear;
    float pixel_ratio; /* Cairo gets it as a scale */
    /*
     * Cairo's edges can be 17 steps out, since it takes 15 rows of samples in a pixel. This gives it 120, by drawing
     * taller. It suits shapes whose edges do not meet other shapes', and not images.
     */
    bool exact_edges;
    fsk_canvas_frame onto; /* If this has a target or a texture it starts the frame, and `clear` is only Cairo's. */
} rig_frame;

void rig_begin_frame(rig *r, rig_frame frame);

/* Ends the frame, which must succeed, and the device's, so that both have their statistics. Reads `target`. */
picture rig_end(rig *r);

/* Reads a region, or with NULL the first level, of a texture that has four bytes to a texel. */
picture rig_read(rig *r, fsk_texture texture, const fsk_texture_region *region);

/* What has been drawn with `cairo`. */
picture rig_cairo_picture(const rig *r);

/* An image that has these premultiplied pixels. The test destroys it, or else the canvas does. */
fsk_image *rig_image(rig *r, picture pixels);

/* The next number from `low` up to `high` in the sequence that `seed` started, which is the same on every machine. */
float random_between(uint64_t *seed, float low, float high);
int random_below(uint64_t *seed, int bound);
fsk_color random_color(uint64_t *seed); /* opaque half of the time */

#define PICTURE_TEST(function) cmocka_unit_test_prestate_setup_teardown(function, rig_set_up, rig_tear_down, #function)

#define RUN_PICTURE_TESTS(tests, argc, argv)                                                                           \
    (cmocka_set_test_filter((argc) > 1 ? (argv)[1] : NULL), rig_finish(cmocka_run_group_tests(tests, NULL, NULL)))

int rig_set_up(void **state);
int rig_tear_down(void **state);
int rig_finish(int failures);

#endif
