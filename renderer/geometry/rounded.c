#include "geometry/rounded.h"

#include <math.h>

/* Less than this many pixels changes no 8-bit coverage. */
static const float UNSEEN = 1.0f / 1024;

/* Beyond this, a float cannot hold the distance from the centre to 1/256 of a pixel. */
static const float FARTHEST = 32768;

/* How far a turned shape's quad reaches past its sides: half a pixel, and what snapping its corners may add. */
static const float TURNED_MARGIN = 0.625f;

/* The distance to an edge tells its coverage only where the edge is nearly straight across the pixel. */
static bool has_gentle_corners(fski_rounded *shape) {
    float shorter = fski_minf(shape->radius.x, shape->radius.y), longer = fski_maxf(shape->radius.x, shape->radius.y);
    if (shorter * longer < UNSEEN) {
        shape->radius = (fsk_point){0, 0};
        return true;
    }
    if (longer - shorter < 4 * UNSEEN) shape->radius = (fsk_point){shorter, shorter};
    return shorter * shorter >= longer * (fski_rounded_is_elliptical(shape) ? 1 : 0.75f);
}

bool fski_rounded_place_any(const fsk_matrix *matrix, fsk_rect rect, fsk_point radius, fski_rounded *shape) {
    const fsk_matrix *m = matrix;
    fsk_point half = {rect.width / 2, rect.height / 2}, scale = {fabsf(m->a), fabsf(m->d)};
    double x = (double)rect.x + half.x, y = (double)rect.y + half.y;
    shape->center = (fsk_point){(float)(m->a * x + m->c * y + m->e), (float)(m->b * x + m->d * y + m->f)};
    shape->axis = (fsk_point){1, 0};

    if (m->b != 0 || m->c != 0) {
        scale = (fsk_point){sqrtf(m->a * m->a + m->b * m->b), sqrtf(m->c * m->c + m->d * m->d)};
        fsk_point axis = {m->a / scale.x, m->b / scale.x};
        float skew = (axis.x * m->c + axis.y * m->d) * half.y, reach = half.x * scale.x + half.y * scale.y;
        if (!(fabsf(skew) < 4 * UNSEEN)) return false;
        if (fabsf(axis.x) * reach < UNSEEN) { /* a quarter turn */
            scale = (fsk_point){scale.y, scale.x};
            half = (fsk_point){half.y, half.x};
            radius = (fsk_point){radius.y, radius.x};
        } else if (fabsf(axis.y) * reach >= UNSEEN) {
            shape->axis = axis;
        }
    }
    shape->half = (fsk_point){half.x * scale.x, half.y * scale.y};
    shape->radius = (fsk_point){radius.x * scale.x, radius.y * scale.y};
    return fabsf(shape->center.x) + fabsf(shape->center.y) + shape->half.x + shape->half.y < FARTHEST &&
           has_gentle_corners(shape);
}

static fski_bounds bounds_about(fsk_point center, float reach_x, float reach_y) {
    return (fski_bounds){center.x - reach_x, center.y - reach_y, center.x + reach_x, center.y + reach_y};
}

fski_box fski_rounded_box(const fski_rounded *shape) {
    if (fski_rounded_is_upright(shape))
        return fski_box_around(bounds_about(shape->center, shape->half.x - UNSEEN, shape->half.y - UNSEEN));
    /* A pixel is shaded only if its centre is in the quad. */
    float c = fabsf(shape->axis.x), s = fabsf(shape->axis.y);
    float u = shape->half.x + TURNED_MARGIN, v = shape->half.y + TURNED_MARGIN;
    return fski_box_around(bounds_about(shape->center, c * u + s * v - 0.4f, s * u + c * v - 0.4f));
}

fski_box fski_rounded_inside(const fski_rounded *shape, float share_x, float share_y) {
    if (!fski_rounded_is_upright(shape)) return (fski_box){0};
    return fski_box_within(bounds_about(shape->center, shape->half.x - share_x * shape->radius.x + UNSEEN,
                                        shape->half.y - share_y * shape->radius.y + UNSEEN));
}

bool fski_rounded_is_box(const fski_rounded *shape, fski_box *box) {
    if (!fski_rounded_is_upright(shape) || !fski_rounded_is_square_cornered(shape)) return false;
    *box = fski_rounded_box(shape);
    return fski_box_contains(fski_rounded_inside(shape, 0, 0), *box);
}

/* How far `shape` reaches from `origin` along a unit vector, either way. Its corners count as their smaller circle. */
static float reach_along(const fski_rounded *shape, fsk_point origin, fsk_point unit) {
    float radius = fski_minf(shape->radius.x, shape->radius.y);
    return fabsf((shape->center.x - origin.x) * unit.x + (shape->center.y - origin.y) * unit.y) + radius +
           fabsf(shape->axis.x * unit.x + shape->axis.y * unit.y) * (shape->half.x - radius) +
           fabsf(shape->axis.x * unit.y - shape->axis.y * unit.x) * (shape->half.y - radius);
}

bool fski_rounded_covers(const fski_rounded *outer, const fski_rounded *inner) {
    fsk_point across = {-outer->axis.y, outer->axis.x};
    return fski_rounded_is_square_cornered(outer) &&
           reach_along(inner, outer->center, outer->axis) <= outer->half.x + 2 * UNSEEN &&
           reach_along(inner, outer->center, across) <= outer->half.y + 2 * UNSEEN;
}

void fski_rounded_outline(fsk_rect rect, fsk_point radius, fsk_path *path) {
    fsk_path_reset(path);
    fski_path_add_corners(path, rect, (const fsk_point[4]){radius, radius, radius, radius});
}
