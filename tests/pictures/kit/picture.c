#include "kit/picture.h"

#include "checked_host.h"

#include <math.h>

typedef struct block {
    struct block *next;
    max_align_t items[];
} block;

static block *blocks;
static const char *test_name;
static char note[256];

void pictures_start_test(const char *name) {
    test_name = name;
    note[0] = '\0';
}

void pictures_end_test(void) {
    for (block *next; blocks; blocks = next) {
        next = blocks->next;
        free(blocks);
    }
}

void *test_memory(size_t count, size_t item_size) {
    block *made = calloc(1, sizeof *made + count * item_size);
    if (!made) abort();
    made->next = blocks;
    blocks = made;
    return made->items;
}

void picture_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
}

/* ---- Making pictures ---- */

picture picture_new(int32_t width, int32_t height) {
    return (picture){width, height, test_memory((size_t)width * (size_t)height, 4), .premultiplied = true};
}

static void fill_area(picture p, fsk_irect area, fsk_color color) {
    const float channels[4] = {color.r, color.g, color.b, 1};
    uint8_t bytes[4];
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)lroundf(255 * channels[i] * color.a);
    for (int32_t y = area.y; y < area.y + area.height; y++)
        for (int32_t x = area.x; x < area.x + area.width; x++) memcpy(pixel_at(p, x, y), bytes, sizeof bytes);
}

picture picture_filled(int32_t width, int32_t height, fsk_color color) {
    picture made = picture_new(width, height);
    fill_area(made, (fsk_irect){0, 0, width, height}, color);
    return made;
}

static const int CAIRO_SHIFTS[4] = {16, 8, 0, 24};

static uint32_t *cairo_row(cairo_surface_t *surface, int32_t y) {
    return (void *)(cairo_image_surface_get_data(surface) + (ptrdiff_t)y * cairo_image_surface_get_stride(surface));
}

picture picture_from_cairo(cairo_surface_t *surface) {
    cairo_surface_flush(surface);
    double across, down;
    cairo_surface_get_device_scale(surface, &across, &down);
    int32_t rows = (int32_t)down;
    picture made = picture_new(cairo_image_surface_get_width(surface), cairo_image_surface_get_height(surface) / rows);
    for (int32_t y = 0; y < made.height; y++) {
        const uint32_t *top = cairo_row(surface, y * rows);
        for (int32_t x = 0; x < 4 * made.width; x++) {
            int32_t sum = rows / 2;
            for (int32_t row = 0; row < rows; row++)
                sum += (uint8_t)(top[row * made.width + x / 4] >> CAIRO_SHIFTS[x % 4]);
            pixel_at(made, 0, y)[x] = (uint8_t)(sum / rows);
        }
    }
    return made;
}

cairo_surface_t *picture_to_cairo(picture from) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, from.width, from.height);
    for (int32_t y = 0; y < from.height; y++) {
        uint32_t *row = cairo_row(surface, y);
        for (int32_t x = 0; x < from.width; x++)
            for (int i = 0; i < 4; i++) row[x] |= (uint32_t)pixel_at(from, x, y)[i] << CAIRO_SHIFTS[i];
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}

/* ---- Comparing ---- */

static int excess(picture got, picture want, const uint8_t *slack, size_t byte) {
    return abs(got.pixels[byte] - want.pixels[byte]) - (slack ? slack[byte / 4] : 0);
}

difference picture_difference(picture got, picture want, const uint8_t *slack) {
    assert_int_equal(got.width, want.width);
    assert_int_equal(got.height, want.height);
    difference found = {0};
    uint64_t total = 0;
    for (size_t i = 0; i < picture_bytes(got); i++) {
        total += (uint64_t)excess(got, want, NULL, i);
        if (excess(got, want, slack, i) <= found.worst) continue;
        found.worst = excess(got, want, slack, i);
        found.x = (int32_t)(i / 4 % (size_t)got.width);
        found.y = (int32_t)(i / 4 / (size_t)got.width);
    }
    found.mean = (double)total / (double)picture_bytes(got);
    return found;
}

static void save(picture p, const char *kind) {
    char path[256];
    snprintf(path, sizeof path, "%s.%s.png", test_name, kind);
    if (fsk_bitmap_save_png(NULL, path, &p) != FSK_OK) print_error("could not save %s\n", path);
}

/* Differences are grey, eight times as bright as they are, and red where they are too large. */
static picture show_difference(picture got, picture want, tolerance allowed) {
    picture shown = picture_filled(got.width, got.height, BLACK);
    for (size_t pixel = 0; pixel < picture_bytes(got); pixel += 4) {
        int most = 0;
        for (size_t i = pixel; i < pixel + 4; i++)
            if (excess(got, want, NULL, i) > most) most = excess(got, want, NULL, i);
        if (most > allowed.worst + (allowed.slack ? allowed.slack[pixel / 4] : 0)) shown.pixels[pixel] = 255;
        else memset(shown.pixels + pixel, most < 32 ? 8 * most : 255, 3);
    }
    return shown;
}

void expect_like(picture got, picture want, tolerance allowed) {
    difference found = picture_difference(got, want, allowed.slack);
    bool alike = found.worst <= allowed.worst && (allowed.mean == 0 || found.mean <= allowed.mean);
    if (alike && !getenv("FRISKET_TEST_SAVE")) return;
    save(got, "got");
    save(want, "want");
    save(show_difference(got, want, allowed), "difference");
    const uint8_t *a = pixel_at(got, found.x, found.y), *b = pixel_at(want, found.x, found.y);
    print_message("%s%s(%d, %d) is %d %d %d %d for %d %d %d %d; worst %d of %d, mean %.3f of %g; see %s.*.png\n", note,
                  *note ? ": " : "", found.x, found.y, a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3], found.worst,
                  allowed.worst, found.mean, allowed.mean, test_name);
    assert_true(alike);
}

void expect_same(picture got, picture want) { expect_like(got, want, (tolerance){0}); }

void expect_area(picture got, fsk_irect area, fsk_color color) {
    assert_true(area.x >= 0 && area.width > 0 && area.x + area.width <= got.width);
    assert_true(area.y >= 0 && area.height > 0 && area.y + area.height <= got.height);
    picture want = picture_new(got.width, got.height);
    memcpy(want.pixels, got.pixels, picture_bytes(got));
    fill_area(want, area, color);
    expect_like(got, want, (tolerance){.worst = 1});
}

void expect_pixel(picture got, int32_t x, int32_t y, fsk_color color) {
    expect_area(got, (fsk_irect){x, y, 1, 1}, color);
}
