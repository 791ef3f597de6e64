/* Arcs, and the closed shapes made of them, as cubics. */
#include "geometry/path.h"

#include <math.h>

static const double PI = 3.14159265358979323846;

/* A cubic that spans an eighth of a turn strays by 4 millionths of the radius. */
static const double LONGEST_SWEEP = 3.14159265358979323846 / 4;

/* Where that would show, cubics span half as much, and stray no more than their floats do. */
static const double LARGE_RADIUS = 4096;

/* The ellipse that passes through center + u cos(t) + v sin(t). */
typedef struct ellipse {
    double center_x, center_y, ux, uy, vx, vy;
} ellipse;

static fsk_point point_on(const ellipse *e, double along_u, double along_v) {
    return (fsk_point){(float)(e->center_x + e->ux * along_u + e->vx * along_v),
                       (float)(e->center_y + e->uy * along_u + e->vy * along_v)};
}

/* Continues the path round the ellipse, and stops exactly at `end`. */
static void add_sweep(fsk_path *path, const ellipse *e, double start, double sweep, fsk_point end) {
    bool large = fabs(e->ux) + fabs(e->uy) > LARGE_RADIUS || fabs(e->vx) + fabs(e->vy) > LARGE_RADIUS;
    int count = (int)ceil(fabs(sweep) / LONGEST_SWEEP * (large ? 2 : 1) - 1e-6);
    if (count < 1) count = 1;
    double step = sweep / count, handle = 4.0 / 3 * tan(step / 4);
    double step_cos = cos(step), step_sin = sin(step), c = cos(start), s = sin(start);
    for (int i = 1; i <= count; i++) {
        double next_c = c * step_cos - s * step_sin, next_s = s * step_cos + c * step_sin;
        fsk_point first = point_on(e, c - handle * s, s + handle * c);
        fsk_point second = point_on(e, next_c + handle * next_s, next_s - handle * next_c);
        fsk_point to = i == count ? end : point_on(e, next_c, next_s);
        fsk_path_cubic_to(path, first.x, first.y, second.x, second.y, to.x, to.y);
        c = next_c;
        s = next_s;
    }
}

static void add_circular_arc(fsk_path *path, double x, double y, double radius, double start, double sweep) {
    ellipse circle = {.center_x = x, .center_y = y, .ux = radius, .vy = radius};
    fsk_point from = point_on(&circle, cos(start), sin(start));
    fsk_point to = fabs(sweep) == 2 * PI ? from : point_on(&circle, cos(start + sweep), sin(start + sweep));
    fsk_path_line_to(path, from.x, from.y);
    if (sweep != 0 && radius > 0) add_sweep(path, &circle, start, sweep, to);
}

void fsk_path_arc(fsk_path *path, float center_x, float center_y, float radius, float start_angle, float end_angle,
                  bool counterclockwise) {
    if (!fski_finite4(center_x, center_y, start_angle, end_angle) || !isfinite(radius) || radius < 0) return;
    double direction = counterclockwise ? -1 : 1, sweep = direction * ((double)end_angle - start_angle);
    /* 2 pi as a float is a little over a turn, and arc(0, 2 pi) means a circle in either direction. */
    bool whole_turn = sweep >= 2 * PI || fabs(sweep + 2 * PI) < 1e-6;
    sweep = whole_turn ? 2 * PI : sweep - 2 * PI * floor(sweep / (2 * PI));
    add_circular_arc(path, center_x, center_y, radius, start_angle, direction * fmin(fmax(sweep, 0), 2 * PI));
}

void fsk_path_arc_to(fsk_path *path, float x1, float y1, float x2, float y2, float radius) {
    if (!fski_finite4(x1, y1, x2, y2) || !isfinite(radius) || radius < 0) return;
    double in_x = (double)x1 - path->current.x, in_y = (double)y1 - path->current.y;
    double out_x = (double)x2 - x1, out_y = (double)y2 - y1;
    double cross = in_x * out_y - in_y * out_x, in_length = hypot(in_x, in_y);
    if (path->verbs.count == 0 || radius == 0 || fabs(cross) <= 1e-7 * in_length * hypot(out_x, out_y)) {
        fsk_path_line_to(path, x1, y1);
        return;
    }
    double turn = atan2(cross, in_x * out_x + in_y * out_y), side = turn > 0 ? 1 : -1;
    double back = radius * tan(fabs(turn) / 2), dx = in_x / in_length, dy = in_y / in_length;
    add_circular_arc(path, x1 - dx * back - side * dy * radius, y1 - dy * back + side * dx * radius, radius,
                     atan2(-side * dx, side * dy), turn);
}

void fsk_path_elliptical_arc_to(fsk_path *path, float radius_x, float radius_y, float rotation, bool large_arc,
                                bool clockwise, float x, float y) {
    if (!fski_finite4(radius_x, radius_y, x, y) || !isfinite(rotation)) return;
    if (path->verbs.count == 0 || radius_x == 0 || radius_y == 0) {
        fsk_path_line_to(path, x, y);
        return;
    }
    fsk_point from = path->current;
    if (from.x == x && from.y == y) return;

    /* Half the chord, in the space where the ellipse is the unit circle. Radii too small to span it grow. */
    double rx = fabsf(radius_x), ry = fabsf(radius_y), c = cos((double)rotation), s = sin((double)rotation);
    double dx = ((double)x - from.x) / 2, dy = ((double)y - from.y) / 2;
    double half_u = (c * dx + s * dy) / rx, half_v = (c * dy - s * dx) / ry;
    double half = hypot(half_u, half_v), growth = fmax(half, 1);
    double half_sweep = asin(half / growth);
    if (large_arc) half_sweep = PI - half_sweep;
    if (!clockwise) half_sweep = -half_sweep;

    /* The arc's middle lies square to the chord, and the centre lies behind the chord from there. */
    double middle = atan2(half_v, half_u) + (clockwise ? -PI / 2 : PI / 2), behind = cos(half_sweep);
    ellipse e = {.ux = c * rx * growth, .uy = s * rx * growth, .vx = -s * ry * growth, .vy = c * ry * growth};
    if (fabs(half_sweep) < 1e-3) {
        /* So flat an arc is a parabola, and its centre may be too far off to measure from. */
        fsk_point control = point_on(&e, cos(middle) * half_sweep * half_sweep, sin(middle) * half_sweep * half_sweep);
        fsk_path_quad_to(path, (float)(from.x + dx + control.x), (float)(from.y + dy + control.y), x, y);
        return;
    }
    e.center_x = from.x + dx - behind * (e.ux * cos(middle) + e.vx * sin(middle));
    e.center_y = from.y + dy - behind * (e.uy * cos(middle) + e.vy * sin(middle));
    add_sweep(path, &e, middle - half_sweep, 2 * half_sweep, (fsk_point){x, y});
}

void fsk_path_add_rect(fsk_path *path, fsk_rect rect) {
    if (!fski_rect_is_finite(rect)) return;
    fsk_path_move_to(path, rect.x, rect.y);
    fsk_path_line_to(path, rect.x + rect.width, rect.y);
    fsk_path_line_to(path, rect.x + rect.width, rect.y + rect.height);
    fsk_path_line_to(path, rect.x, rect.y + rect.height);
    fsk_path_close(path);
}

void fski_path_add_corners(fsk_path *path, fsk_rect rect, const fsk_point radii[4]) {
    if (!fski_rect_is_finite(rect)) return;
    fsk_path_move_to(path, rect.x + radii[0].x, rect.y);
    for (int i = 1; i <= 4; i++) {
        fsk_point radius = radii[i % 4];
        bool right = i <= 2, bottom = i == 2 || i == 3;
        fsk_point corner = {right ? rect.x + rect.width : rect.x, bottom ? rect.y + rect.height : rect.y};
        fsk_point center = {corner.x + (right ? -radius.x : radius.x), corner.y + (bottom ? -radius.y : radius.y)};
        fsk_point beside = {center.x, corner.y}, below = {corner.x, center.y};
        fsk_point from = i & 1 ? beside : below, to = i & 1 ? below : beside;
        if (from.x != path->current.x || from.y != path->current.y) fsk_path_line_to(path, from.x, from.y);
        ellipse e = {.center_x = center.x, .center_y = center.y, .ux = radius.x, .vy = radius.y};
        if (radius.x > 0 || radius.y > 0) add_sweep(path, &e, (i - 2) * PI / 2, PI / 2, to);
    }
    fsk_path_close(path);
}

void fsk_path_add_rounded_rect(fsk_path *path, fsk_rect rect, const float radii[4]) {
    if (!fski_finite4(radii[0], radii[1], radii[2], radii[3])) return;
    rect = fski_rect_normalized(rect);
    double scale = 1;
    for (int i = 0; i < 4; i++) {
        double side = i & 1 ? rect.height : rect.width;
        double needed = (double)fski_maxf(radii[i], 0) + fski_maxf(radii[(i + 1) % 4], 0);
        if (needed * scale > side) scale = side / needed;
    }
    fsk_point fitted[4];
    for (int i = 0; i < 4; i++) fitted[i].x = fitted[i].y = (float)(fski_maxf(radii[i], 0) * scale);
    fski_path_add_corners(path, rect, fitted);
}

void fsk_path_add_ellipse(fsk_path *path, float center_x, float center_y, float radius_x, float radius_y) {
    if (!fski_finite2(fabsf(center_x) + radius_x, fabsf(center_y) + radius_y) || radius_x < 0 || radius_y < 0) return;
    ellipse e = {.center_x = center_x, .center_y = center_y, .ux = radius_x, .vy = radius_y};
    fsk_point start = point_on(&e, 1, 0);
    fsk_path_move_to(path, start.x, start.y);
    add_sweep(path, &e, 0, 2 * PI, start);
    fsk_path_close(path);
}

void fsk_path_add_circle(fsk_path *path, float center_x, float center_y, float radius) {
    fsk_path_add_ellipse(path, center_x, center_y, radius, radius);
}
