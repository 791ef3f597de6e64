/*
 * Pictures, and comparing them. A comparison that fails saves TEST.got.png, TEST.want.png and TEST.difference.png
 * in the working folder. With FRISKET_TEST_SAVE set, those that pass do too.
 */
#ifndef PICTURES_PICTURE_H
#define PICTURES_PICTURE_H

#include <frisket/codecs.h>

#include <cairo.h>

#define CLEAR ((fsk_color){0, 0, 0, 0})
#define BLACK ((fsk_color){0, 0, 0, 1})
#define WHITE ((fsk_color){1, 1, 1, 1})
#define RED ((fsk_color){1, 0, 0, 1})
#define GREEN ((fsk_color){0, 1, 0, 1})
#define BLUE ((fsk_color){0, 0, 1, 1})

/* Premultiplied. Its pixels are freed when the test ends. */
typedef fsk_bitmap picture;

/* Zeroed memory that is freed when the test ends. */
void *test_memory(size_t count, size_t item_size);

picture picture_new(int32_t width, int32_t height);
picture picture_filled(int32_t width, int32_t height, fsk_color color);

/* The rows of a surface that is scaled vertically are averaged. */
picture picture_from_cairo(cairo_surface_t *surface);

/* A copy, for cairo_surface_destroy(). */
cairo_surface_t *picture_to_cairo(picture from);

static inline size_t picture_bytes(picture p) { return (size_t)p.width * (size_t)p.height * 4; }

static inline uint8_t *pixel_at(picture p, int32_t x, int32_t y) {
    return p.pixels + ((size_t)y * (size_t)p.width + (size_t)x) * 4;
}

static inline void set_cairo_color(cairo_t *cairo, fsk_color c) { cairo_set_source_rgba(cairo, c.r, c.g, c.b, c.a); }

/* In steps of 1/255. All zero asks for the same bytes. */
typedef struct tolerance {
    int worst;            /* in any channel of any pixel */
    double mean;          /* over all four channels of all pixels; 0 leaves it to `worst` */
    const uint8_t *slack; /* optional: for each pixel, what it may add to `worst` */
} tolerance;

typedef struct difference {
    int worst; /* beyond the pixel's slack */
    int32_t x, y;
    double mean;
} difference;

difference picture_difference(picture got, picture want, const uint8_t *slack);

/* Names the part of the test, such as a seed, that later failures are reported under. */
void picture_note(const char *format, ...) FSK_PRINTF(1);

void expect_like(picture got, picture want, tolerance allowed);
void expect_same(picture got, picture want);

/* Each pixel is this colour, which has straight alpha, to within one step. */
void expect_area(picture got, fsk_irect area, fsk_color color);
void expect_pixel(picture got, int32_t x, int32_t y, fsk_color color);

/* For the rig. */
void pictures_start_test(const char *name);
void pictures_end_test(void);

#endif
