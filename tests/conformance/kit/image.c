#include "image.h"

#include <stdio.h>
#include <string.h>

static size_t area(image picture) { return (size_t)picture.width * (size_t)picture.height; }

image new_image(test *t, int32_t width, int32_t height, rgba color) {
    image picture = {width, height, NULL};
    picture.pixels = scratch(t, area(picture) * sizeof(rgba));
    paint(picture, RECT(0, 0, width, height), color);
    return picture;
}

rgba *pixel_at(image picture, int32_t x, int32_t y) { return &picture.pixels[y * picture.width + x]; }

void paint(image picture, fsk_irect rect, rgba color) {
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (int32_t x = rect.x; x < rect.x + rect.width; x++) *pixel_at(picture, x, y) = color;
}

static rgba letter_color(test *t, char letter) {
    static const char by_channel_bits[] = "KRGYBMCW";
    if (letter == '.') return CLEAR;
    if (letter == '?') return RGBA(ANY, ANY, ANY, ANY);
    const char *found = strchr(by_channel_bits, letter);
    CHECK(letter && found);
    ptrdiff_t bits = found - by_channel_bits;
    return RGBA(bits & 1 ? 255 : 0, bits & 2 ? 255 : 0, bits & 4 ? 255 : 0, 255);
}

image art_image(test *t, int32_t width, int32_t height, const char *art) {
    int32_t columns = (int32_t)strcspn(art, "/");
    int32_t rows = ((int32_t)strlen(art) + 1) / (columns + 1);
    if (width % columns || height % rows) fail(t, "a %dx%d picture cannot look like %s", width, height, art);
    image picture = new_image(t, width, height, CLEAR);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            *pixel_at(picture, x, y) = letter_color(t, art[y * rows / height * (columns + 1) + x * columns / width]);
    return picture;
}

fsk_data image_bytes(test *t, image picture) {
    size_t size = 4 * area(picture);
    uint8_t *bytes = scratch(t, size);
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)picture.pixels[i / 4].c[i % 4];
    return (fsk_data){bytes, size};
}

fsk_data art_bytes(test *t, const char *art) {
    image row = new_image(t, (int32_t)strlen(art), 1, CLEAR);
    row.width = 0;
    for (; *art; art++)
        if (*art != '/') row.pixels[row.width++] = letter_color(t, *art);
    return image_bytes(t, row);
}

static int32_t region_side(int32_t given, int32_t start, int32_t whole, int32_t level) {
    return given ? given : (whole >> level ? whole >> level : 1) - start;
}

image read_region(test *t, fsk_texture texture, fsk_texture_region region) {
    fsk_texture_desc desc;
    OK(fsk_texture_describe(t->device, texture, &desc));
    int32_t layers = region_side(region.depth, region.z, desc.depth, desc.kind == FSK_TEXTURE_3D ? region.level : 0);
    image picture = new_image(t, region_side(region.width, region.x, desc.width, region.level),
                              region_side(region.height, region.y, desc.height, region.level) * layers, CLEAR);
    size_t size = 4 * area(picture);
    uint8_t *bytes = memset(scratch(t, size), 0xCD, size);
    OK(fsk_texture_read(t->device, texture, &region, bytes, size));
    for (size_t i = 0; i < size; i++) picture.pixels[i / 4].c[i % 4] = bytes[i];
    return picture;
}

fsk_texture color_of(test *t, fsk_render_target target, size_t attachment) {
    fsk_render_target_desc desc;
    OK(fsk_render_target_describe(t->device, target, &desc));
    return desc.color[attachment].texture;
}

image read_target(test *t, fsk_render_target target) {
    return read_region(t, color_of(t, target, 0), (fsk_texture_region){0});
}

static bool matches(rgba expected, rgba actual, double tolerance) {
    for (size_t i = 0; i < 4; i++)
        if (!isnan(expected.c[i]) && !(fabs(expected.c[i] - actual.c[i]) <= tolerance)) return false;
    return true;
}

bool images_match(image expected, image actual, double tolerance) {
    bool same = expected.width == actual.width && expected.height == actual.height;
    for (size_t i = 0; same && i < area(actual); i++) same = matches(expected.pixels[i], actual.pixels[i], tolerance);
    return same;
}

static const char *spell(test *t, rgba value, const char *not_a_number) {
    enum { CHANNEL_BYTES = 24 };
    char *text = scratch(t, 4 * CHANNEL_BYTES), *end = text;
    for (size_t i = 0; i < 4; i++)
        end += isnan(value.c[i]) ? snprintf(end, CHANNEL_BYTES, " %s", not_a_number)
                                 : snprintf(end, CHANNEL_BYTES, " %.9g", value.c[i]);
    return text + 1;
}

void expect_image(test *t, image expected, image actual, double tolerance, const char *where) {
    need_results(t);
    if (expected.width != actual.width || expected.height != actual.height)
        fail(t, "%s: the picture is %dx%d, not %dx%d", where, actual.width, actual.height, expected.width,
             expected.height);
    t->expected = expected;
    t->actual = actual;

    size_t wrong = 0, first = 0;
    for (size_t i = 0; i < area(actual); i++)
        if (!matches(expected.pixels[i], actual.pixels[i], tolerance) && wrong++ == 0) first = i;
    if (!wrong) return;
    fail(t, "%s: %zu of %zu pixels differ; (%zu, %zu) is (%s), not (%s) within %g", where, wrong, area(actual),
         first % (size_t)actual.width, first / (size_t)actual.width, spell(t, actual.pixels[first], "NaN"),
         spell(t, expected.pixels[first], "any"), tolerance);
}

void expect_art(test *t, image actual, const char *art, const char *where) {
    expect_image(t, art_image(t, actual.width, actual.height, art), actual, 0, where);
}

void expect_color(test *t, image actual, rgba color, double tolerance, const char *where) {
    expect_image(t, new_image(t, actual.width, actual.height, color), actual, tolerance, where);
}

void expect_bytes(test *t, fsk_data expected, const void *actual, const char *where) {
    need_results(t);
    const uint8_t *want = expected.bytes, *got = actual;
    for (size_t i = 0; i < expected.size; i++)
        if (want[i] != got[i])
            fail(t, "%s: byte %zu of %zu is 0x%02X, not 0x%02X", where, i, expected.size, got[i], want[i]);
}

void expect_buffer(test *t, fsk_buffer buffer, fsk_data expected, const char *where) {
    void *actual = memset(scratch(t, expected.size), 0xCD, expected.size);
    OK(fsk_buffer_read(t->device, buffer, 0, actual, expected.size));
    expect_bytes(t, expected, actual, where);
}
