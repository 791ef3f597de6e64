#include "geometry/polygon.h"

#include <math.h>

/* A curve that needs more lines than this is halved instead, so that what is out of view can be dropped. */
enum { MAX_LINES = 32 };

/* Each halving doubles the curve's detail, and a double has no more than this to give. */
enum { MAX_HALVINGS = 52 };

typedef struct cubic {
    double x[4], y[4];
} cubic;

static bool is_out_of_view(const cubic *c, fski_bounds view) {
    bool left = true, right = true, above = true, below = true;
    for (int i = 0; i < 4; i++) {
        left &= c->x[i] < view.x0;
        right &= c->x[i] > view.x1;
        above &= c->y[i] < view.y0;
        below &= c->y[i] > view.y1;
    }
    return left || right || above || below;
}

/* Wang's bound: the second differences limit how far evenly spaced chords can stray. */
static double lines_needed(const cubic *c) {
    double ax = c->x[0] - 2 * c->x[1] + c->x[2], ay = c->y[0] - 2 * c->y[1] + c->y[2];
    double bx = c->x[1] - 2 * c->x[2] + c->x[3], by = c->y[1] - 2 * c->y[2] + c->y[3];
    double a = ax * ax + ay * ay, b = bx * bx + by * by;
    return sqrt(sqrt(a > b ? a : b) * (0.75 / FSKI_FLATNESS));
}

static void halve(const double *whole, double *first, double *second) {
    double p0 = whole[0], p1 = whole[1], p2 = whole[2], p3 = whole[3], middle = (p1 + p2) / 2;
    first[0] = p0;
    first[1] = (p0 + p1) / 2;
    first[2] = (first[1] + middle) / 2;
    second[3] = p3;
    second[2] = (p2 + p3) / 2;
    second[1] = (middle + second[2]) / 2;
    first[3] = second[0] = (first[2] + second[1]) / 2;
}

static double cubic_at(const double *p, double t) {
    return p[0] + t * (3 * (p[1] - p[0]) + t * (3 * (p[0] - 2 * p[1] + p[2]) + t * (p[3] - p[0] + 3 * (p[1] - p[2]))));
}

static bool add_chords(fski_polygon *polygon, const cubic *c, int count) {
    if (!FSKI_ARRAY_ROOM(polygon->host, polygon->points, (size_t)count)) return false;
    fsk_point *out = polygon->points.items + polygon->points.count;
    double step = 1.0 / count;
    for (int i = 1; i < count; i++)
        *out++ = (fsk_point){(float)cubic_at(c->x, i * step), (float)cubic_at(c->y, i * step)};
    *out = (fsk_point){(float)c->x[3], (float)c->y[3]};
    polygon->points.count += (size_t)count;
    return true;
}

static bool add_cubic(fski_polygon *polygon, cubic curve, fski_bounds view) {
    cubic waiting[MAX_HALVINGS];
    for (int depth = 0;;) {
        double lines = lines_needed(&curve);
        /* A chord that is out of view along with its curve winds round the same visible points. */
        if (lines >= MAX_LINES && (depth == MAX_HALVINGS || is_out_of_view(&curve, view))) lines = 0;
        if (lines >= MAX_LINES) {
            halve(curve.x, curve.x, waiting[depth].x);
            halve(curve.y, curve.y, waiting[depth].y);
            depth++;
            continue;
        }
        if (!add_chords(polygon, &curve, (int)lines + 1)) return false;
        if (depth == 0) return true;
        curve = waiting[--depth];
    }
}

static bool fits_floats(const fsk_path *path, const fsk_matrix *m) {
    float reach = 0;
    for (size_t i = 0; i < path->points.count; i++)
        reach = fski_maxf(fski_maxf(fabsf(path->points.items[i].x), fabsf(path->points.items[i].y)), reach);
    double scale = (double)fabsf(m->a) + fabsf(m->b) + fabsf(m->c) + fabsf(m->d);
    return scale / 2 * reach + fabsf(m->e) + fabsf(m->f) <= FLT_MAX / 2;
}

bool fski_polygon_flatten(fski_polygon *polygon, const fsk_path *path, const fsk_matrix *matrix, fski_bounds view) {
    polygon->points.count = polygon->contours.count = 0;
    polygon->bounds = FSKI_NO_BOUNDS;
    if (path->out_of_memory) return false;
    if (!fits_floats(path, matrix)) return true;

    const fsk_point *points = path->points.items;
    cubic curve = {0};
    for (size_t i = 0; i < path->verbs.count; i++) {
        fski_verb verb = path->verbs.items[i];
        if (verb == FSKI_VERB_MOVE) {
            if (!FSKI_ARRAY_ROOM(polygon->host, polygon->contours, 1)) return false;
            polygon->contours.count++;
        }
        if (verb == FSKI_VERB_CUBIC) {
            curve.x[0] = curve.x[3];
            curve.y[0] = curve.y[3];
            for (int k = 1; k < 4; k++) fski_apply_exactly(matrix, *points++, &curve.x[k], &curve.y[k]);
            if (!add_cubic(polygon, curve, view)) return false;
        } else if (verb != FSKI_VERB_CLOSE) {
            if (!FSKI_ARRAY_ROOM(polygon->host, polygon->points, 1)) return false;
            fski_apply_exactly(matrix, *points++, &curve.x[3], &curve.y[3]);
            polygon->points.items[polygon->points.count++] = (fsk_point){(float)curve.x[3], (float)curve.y[3]};
        }
        polygon->contours.items[polygon->contours.count - 1] =
            (fski_contour){.end = polygon->points.count, .closed = verb == FSKI_VERB_CLOSE};
    }

    fski_bounds bounds = FSKI_NO_BOUNDS;
    for (size_t i = 0; i < polygon->points.count; i++) bounds = fski_bounds_with(bounds, polygon->points.items[i]);
    polygon->bounds = bounds;
    return true;
}

void fski_polygon_release(fski_polygon *polygon) {
    fsk_host_free(polygon->host, polygon->points.items);
    fsk_host_free(polygon->host, polygon->contours.items);
}
