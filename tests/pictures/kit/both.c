#include "kit/both.h"

#include <math.h>

void both_save(rig *r) {
    fsk_canvas_save(r->canvas);
    cairo_save(r->cairo);
}

void both_restore(rig *r) {
    fsk_canvas_restore(r->canvas);
    cairo_restore(r->cairo);
}

void both_transform(rig *r, fsk_matrix matrix) {
    fsk_canvas_transform(r->canvas, matrix);
    cairo_transform(r->cairo, &(cairo_matrix_t){matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f});
}

fsk_matrix placement(float x, float y, float radians, float scale_x, float scale_y) {
    float c = cosf(radians), s = sinf(radians);
    return (fsk_matrix){c * scale_x, s * scale_x, -s * scale_y, c * scale_y, x, y};
}

void both_new_path(rig *r) {
    fsk_path_reset(r->path);
    cairo_new_path(r->cairo);
}

void both_move_to(rig *r, float x, float y) {
    fsk_path_move_to(r->path, x, y);
    cairo_move_to(r->cairo, x, y);
}

void both_line_to(rig *r, float x, float y) {
    fsk_path_line_to(r->path, x, y);
    cairo_line_to(r->cairo, x, y);
}

void both_quad_to(rig *r, float control_x, float control_y, float x, float y) {
    double from_x, from_y;
    cairo_get_current_point(r->cairo, &from_x, &from_y);
    fsk_path_quad_to(r->path, control_x, control_y, x, y);
    cairo_curve_to(r->cairo, (from_x + 2.0 * control_x) / 3, (from_y + 2.0 * control_y) / 3, (x + 2.0 * control_x) / 3,
                   (y + 2.0 * control_y) / 3, x, y);
}

void both_cubic_to(rig *r, float x1, float y1, float x2, float y2, float x, float y) {
    fsk_path_cubic_to(r->path, x1, y1, x2, y2, x, y);
    cairo_curve_to(r->cairo, x1, y1, x2, y2, x, y);
}

void both_close(rig *r) {
    fsk_path_close(r->path);
    cairo_close_path(r->cairo);
}

void both_add_polygon(rig *r, const fsk_point *points, size_t count) {
    for (size_t i = 0; i < count; i++) (i ? both_line_to : both_move_to)(r, points[i].x, points[i].y);
    both_close(r);
}

void both_add_rounded_rect(rig *r, fsk_rect rect, float radius) {
    fsk_path_add_rounded_rect(r->path, rect, (const float[4]){radius, radius, radius, radius});
    double fit = fminf(radius, fminf(rect.width, rect.height) / 2), quarter = acos(0);
    double left = rect.x + fit, right = rect.x - fit + rect.width;
    double top = rect.y + fit, bottom = rect.y - fit + rect.height;
    cairo_new_sub_path(r->cairo);
    for (int i = 0; i < 4; i++)
        cairo_arc(r->cairo, i % 3 ? left : right, i < 2 ? bottom : top, fit, i * quarter, (i + 1) * quarter);
    cairo_close_path(r->cairo);
}

void both_add_ellipse(rig *r, float x, float y, float radius_x, float radius_y) {
    fsk_path_add_ellipse(r->path, x, y, radius_x, radius_y);
    cairo_save(r->cairo);
    cairo_transform(r->cairo, &(cairo_matrix_t){radius_x, 0, 0, radius_y, x, y});
    cairo_new_sub_path(r->cairo);
    cairo_arc(r->cairo, 0, 0, 1, 0, 4 * acos(0));
    cairo_close_path(r->cairo);
    cairo_restore(r->cairo);
}

void both_add_star(rig *r, float x, float y, float radius, int corners, int step) {
    for (int i = 0; i < corners; i++) {
        float angle = 2 * FSK_PI * (float)(i * step % corners) / (float)corners;
        (i ? both_line_to : both_move_to)(r, x + radius * sinf(angle), y - radius * cosf(angle));
    }
    both_close(r);
}

static void set_rule(rig *r, fsk_fill_rule rule) {
    cairo_set_fill_rule(r->cairo, rule == FSK_FILL_EVEN_ODD ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
}

void both_fill(rig *r, fsk_fill_rule rule, fsk_color color) {
    fsk_canvas_fill_path(r->canvas, r->path, rule, fsk_paint_color(color));
    set_rule(r, rule);
    set_cairo_color(r->cairo, color);
    cairo_fill(r->cairo);
    both_new_path(r);
}

void both_clip(rig *r, fsk_fill_rule rule) {
    fsk_canvas_clip_path(r->canvas, r->path, rule == FSK_FILL_EVEN_ODD ? FSK_CLIP_EVEN_ODD : 0);
    set_rule(r, rule);
    cairo_clip(r->cairo);
    both_new_path(r);
}
