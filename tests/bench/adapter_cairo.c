/* Cairo's image surface, on one CPU thread. Variants:
 *   ""       the picture of reference: an image is a filled rectangle, with exact edges
 *   "paint"  images go through cairo_paint: much faster when rotated, but edges fade over one texel */
#include "adapter.h"

#include <cairo.h>
#include <string.h>

#define PI 3.14159265358979
enum { MAX_FONT_SIZE = 256 };

static cairo_surface_t *target;
static cairo_t *cr;
static int paint_images;
static cairo_pattern_t *images[SCENE_IMAGE_COUNT];
static cairo_scaled_font_t *fonts[MAX_FONT_SIZE];

static void set_color(scene_color c) { cairo_set_source_rgba(cr, c.r / 255., c.g / 255., c.b / 255., c.a / 255.); }

static void fill(scene_color c) {
    set_color(c);
    cairo_fill(cr);
}

static void add_rrect(double x, double y, double w, double h, double r) {
    cairo_arc(cr, x + w - r, y + r, r, -PI / 2, 0);
    cairo_arc(cr, x + w - r, y + h - r, r, 0, PI / 2);
    cairo_arc(cr, x + r, y + h - r, r, PI / 2, PI);
    cairo_arc(cr, x + r, y + r, r, PI, 3 * PI / 2);
    cairo_close_path(cr);
}

static void add_path(const scene_path *path) {
    const float *v = path->xy;
    for (int i = 0; i < path->verb_count; i++) {
        switch (path->verbs[i]) {
        case SCENE_MOVE:
            cairo_move_to(cr, v[0], v[1]);
            v += 2;
            break;
        case SCENE_LINE:
            cairo_line_to(cr, v[0], v[1]);
            v += 2;
            break;
        case SCENE_CUBIC:
            cairo_curve_to(cr, v[0], v[1], v[2], v[3], v[4], v[5]);
            v += 6;
            break;
        case SCENE_CLOSE: cairo_close_path(cr); break;
        }
    }
}

static void begin_frame(painter *p, scene_color clear) {
    cairo_identity_matrix(cr);
    cairo_reset_clip(cr);
    set_color(clear);
    cairo_paint(cr);
}

static void end_frame(painter *p) { cairo_surface_flush(target); }
static void save(painter *p) { cairo_save(cr); }
static void restore(painter *p) { cairo_restore(cr); }

static void transform(painter *p, const float m[6]) {
    cairo_transform(cr, &(cairo_matrix_t){m[0], m[1], m[2], m[3], m[4], m[5]});
}

static void fill_rect(painter *p, float x, float y, float w, float h, scene_color c) {
    cairo_rectangle(cr, x, y, w, h);
    fill(c);
}

static void add_stop(cairo_pattern_t *ramp, double at, scene_color c) {
    cairo_pattern_add_color_stop_rgba(ramp, at, c.r / 255., c.g / 255., c.b / 255., c.a / 255.);
}

static void fill_rect_gradient(painter *p, float x, float y, float w, float h, const scene_gradient *g) {
    cairo_pattern_t *ramp = cairo_pattern_create_linear(g->x0, g->y0, g->x1, g->y1);
    add_stop(ramp, 0, g->c0);
    add_stop(ramp, 1, g->c1);
    cairo_set_source(cr, ramp);
    cairo_rectangle(cr, x, y, w, h);
    cairo_fill(cr);
    cairo_pattern_destroy(ramp);
}

static void fill_rrect(painter *p, float x, float y, float w, float h, float r, scene_color c) {
    add_rrect(x, y, w, h, r);
    fill(c);
}

static void fill_circle(painter *p, float x, float y, float r, scene_color c) {
    cairo_arc(cr, x, y, r, 0, 2 * PI);
    fill(c);
}

static void fill_path(painter *p, const scene_path *path, scene_color c) {
    add_path(path);
    fill(c);
}

static void stroke_path(painter *p, const scene_path *path, float width, scene_color c) {
    add_path(path);
    set_color(c);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void clip_path(painter *p, const scene_path *path) {
    add_path(path);
    cairo_clip(cr);
}

static void clip_circle(painter *p, float x, float y, float r) {
    cairo_arc(cr, x, y, r, 0, 2 * PI);
    cairo_clip(cr);
}

static void clip_rrect(painter *p, float x, float y, float w, float h, float r) {
    add_rrect(x, y, w, h, r);
    cairo_clip(cr);
}

static void draw_image(painter *p, int image, float x, float y, float w, float h) {
    double sx = SCENE_IMAGE_SIZE / w, sy = SCENE_IMAGE_SIZE / h;
    cairo_pattern_set_matrix(images[image], &(cairo_matrix_t){sx, 0, 0, sy, -x * sx, -y * sy});
    cairo_set_source(cr, images[image]);
    if (paint_images) {
        cairo_paint(cr);
    } else {
        cairo_rectangle(cr, x, y, w, h);
        cairo_fill(cr);
    }
}

static void draw_text(painter *p, const char *text, float x, float y, int size, scene_color c) {
    if (!fonts[size]) {
        cairo_set_font_size(cr, size);
        fonts[size] = cairo_scaled_font_reference(cairo_get_scaled_font(cr));
    }
    cairo_set_scaled_font(cr, fonts[size]);
    set_color(c);
    cairo_move_to(cr, x, y);
    cairo_show_text(cr, text);
    cairo_new_path(cr);
}

/* RGBA to Cairo's little-endian ARGB32, or back. */
static void swap_red_blue(uint8_t *to, const uint8_t *from, int pixels) {
    for (; pixels--; to += 4, from += 4) {
        to[0] = from[2];
        to[1] = from[1];
        to[2] = from[0];
        to[3] = from[3];
    }
}

static void read_pixels(uint8_t *rgba) {
    swap_red_blue(rgba, cairo_image_surface_get_data(target), SCENE_WIDTH * SCENE_HEIGHT);
}

int adapter_init(adapter *a, const char *variant) {
    paint_images = !strcmp(variant, "paint");
    if (*variant && !paint_images) return 0;
    target = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SCENE_WIDTH, SCENE_HEIGHT);
    cr = cairo_create(target);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);

    cairo_font_options_t *font = cairo_font_options_create();
    cairo_font_options_set_antialias(font, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(font, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(font, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cr, font);
    cairo_font_options_destroy(font);
    cairo_select_font_face(cr, SCENE_FONT_FAMILY, CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);

    for (int i = 0; i < SCENE_IMAGE_COUNT; i++) {
        uint8_t rgba[SCENE_IMAGE_SIZE * SCENE_IMAGE_SIZE * 4];
        cairo_surface_t *s = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SCENE_IMAGE_SIZE, SCENE_IMAGE_SIZE);
        scene_image(i, rgba);
        swap_red_blue(cairo_image_surface_get_data(s), rgba, SCENE_IMAGE_SIZE * SCENE_IMAGE_SIZE);
        cairo_surface_mark_dirty(s);
        images[i] = cairo_pattern_create_for_surface(s);
        cairo_pattern_set_filter(images[i], CAIRO_FILTER_BILINEAR);
        cairo_pattern_set_extend(images[i], paint_images ? CAIRO_EXTEND_NONE : CAIRO_EXTEND_PAD);
        cairo_surface_destroy(s);
    }

    *a = (adapter){
        .name = paint_images ? "cairo-paint" : "cairo", .paint = PAINTER_FUNCTIONS, .read_pixels = read_pixels};
    return cairo_status(cr) == CAIRO_STATUS_SUCCESS;
}
