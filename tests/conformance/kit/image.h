/* Pictures and values: building the expected ones, reading the actual ones, and comparing the two. */
#ifndef CONFORMANCE_IMAGE_H
#define CONFORMANCE_IMAGE_H

#include "runner/test.h"

#include <math.h>

#define RGBA(r, g, b, a) ((rgba){{r, g, b, a}})
#define RECT(x, y, width, height) ((fsk_irect){x, y, width, height})

/** An expected channel that the specifications leave open. */
#define ANY ((double)NAN)

#define CLEAR RGBA(0, 0, 0, 0)
#define RED RGBA(255, 0, 0, 255)
#define GREEN RGBA(0, 255, 0, 255)
#define BLUE RGBA(0, 0, 255, 255)
#define YELLOW RGBA(255, 255, 0, 255)
#define WHITE RGBA(255, 255, 255, 255)

image new_image(test *t, int32_t width, int32_t height, rgba color);
rgba *pixel_at(image picture, int32_t x, int32_t y);
void paint(image picture, fsk_irect rect, rgba color);

/**
 * Stretches rows of letters, top first, over a picture: "RG/B." has red at the top left and nothing at the bottom
 * right. The letters are R, G, B, C, M, Y, W and K for opaque colours, '.' for all zero and '?' for anything.
 */
image art_image(test *t, int32_t width, int32_t height, const char *art);

/** A picture as RGBA8 texels. */
fsk_data image_bytes(test *t, image picture);

/** One RGBA8 texel for each letter, in order: the data for a texture of any shape. */
fsk_data art_bytes(test *t, const char *art);

/** Reads a region of an RGBA8 or RGBA8_SRGB texture as it is stored, with its layers one below another. */
image read_region(test *t, fsk_texture texture, fsk_texture_region region);

fsk_texture color_of(test *t, fsk_render_target target, size_t attachment);
image read_target(test *t, fsk_render_target target);

bool images_match(image expected, image actual, double tolerance);

#define EXPECT_IMAGE(expected, actual, tolerance) expect_image(t, expected, actual, tolerance, HERE)
#define EXPECT_ART(actual, art) expect_art(t, actual, art, HERE)
#define EXPECT_TARGET(target, art) expect_art(t, read_target(t, target), art, HERE)
#define EXPECT_COLOR(actual, color, tolerance) expect_color(t, actual, color, tolerance, HERE)
#define EXPECT_BYTES(expected, actual) expect_bytes(t, expected, actual, HERE)
#define EXPECT_BUFFER(buffer, expected) expect_buffer(t, buffer, expected, HERE)

void expect_image(test *t, image expected, image actual, double tolerance, const char *where);
void expect_art(test *t, image actual, const char *art, const char *where);
void expect_color(test *t, image actual, rgba color, double tolerance, const char *where);
void expect_bytes(test *t, fsk_data expected, const void *actual, const char *where);
void expect_buffer(test *t, fsk_buffer buffer, fsk_data expected, const char *where);

#endif
