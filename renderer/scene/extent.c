#include "scene/extent.h"

#include "geometry/cubic.h"

typedef struct row {
    double per_x, per_y, shift;
} row;

static float lowest(row r, fski_bounds b) {
    double low = r.per_x * (r.per_x > 0 ? b.x0 : b.x1) + r.per_y * (r.per_y > 0 ? b.y0 : b.y1) + r.shift;
    return (float)fski_mind(fski_maxd(low, -FSKI_VAST), FSKI_VAST);
}

static float highest(row r, fski_bounds b) { return -lowest((row){-r.per_x, -r.per_y, -r.shift}, b); }

static fski_bounds mapped(row x, row y, fski_bounds b) {
    if (fski_extent_is_empty(b)) return FSKI_NO_BOUNDS;
    if (fski_extent_is_vast(b)) return FSKI_EVERYWHERE;
    return (fski_bounds){lowest(x, b), lowest(y, b), highest(x, b), highest(y, b)};
}

fski_bounds fski_extent_under(const fsk_matrix *m, fski_bounds b) {
    if (!fski_matrix_is_finite(m)) return FSKI_NO_BOUNDS;
    return mapped((row){m->a, m->c, m->e}, (row){m->b, m->d, m->f}, b);
}

/* An inverse in floats would lose its way when zoomed far in. */
fski_bounds fski_extent_before(const fsk_matrix *m, fski_bounds b) {
    double determinant = (double)m->a * m->d - (double)m->b * m->c;
    if (!fski_matrix_is_finite(m) || determinant == 0) return FSKI_NO_BOUNDS;
    double k = 1 / determinant;
    row x = {m->d * k, -m->c * k, ((double)m->c * m->f - (double)m->d * m->e) * k};
    row y = {-m->b * k, m->a * k, ((double)m->b * m->e - (double)m->a * m->f) * k};
    return mapped(x, y, b);
}
