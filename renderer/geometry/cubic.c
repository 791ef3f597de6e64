#include "geometry/cubic.h"

bool fski_cubic_misses(const fski_cubic *curve, const fski_window *window) {
    fski_window hull = FSKI_NO_WINDOW;
    for (int i = 0; i < 4; i++) hull = fski_window_with(hull, curve->p[i]);
    return fski_window_misses(hull, window);
}

/* The way from the end `p[0]` to the nearest control point that differs from it. */
static fski_vec inward(const fski_vec *p, ptrdiff_t step) {
    fski_vec way = {0, 0};
    for (int i = 1; i < 4 && fski_dot(way, way) == 0; i++) way = fski_sub(p[i * step], p[0]);
    return fski_unit(way, (fski_vec){0, 0});
}

fski_vec fski_cubic_first_heading(const fski_cubic *curve) { return inward(curve->p, 1); }
fski_vec fski_cubic_last_heading(const fski_cubic *curve) { return fski_times(inward(curve->p + 3, -1), -1); }

/* Five-point Gauss-Lobatto quadrature of the speed. It samples the ends, so no cusp can hide beside one. */
static double rough_length(const fski_powers *powers, double from, double to) {
    static const double nodes[] = {0, 0.1726731646460114, 0.5, 0.8273268353539886, 1};
    static const double weights[] = {9, 49, 64, 49, 9};
    double sum = 0;
    for (int i = 0; i < 5; i++) sum += weights[i] * fski_length(fski_velocity(powers, from + (to - from) * nodes[i]));
    return sum * (to - from) / 180;
}

double fski_cubic_length(const fski_powers *powers, double t) {
    double allowed = 1e-9 * (fski_length(powers->a) + fski_length(powers->b) + fski_length(powers->c)), length = 0;
    double from = 0, span = t / 2;
    while (from < t) {
        double to = fski_mind(from + span, t), middle = (from + to) / 2;
        double halves = rough_length(powers, from, middle) + rough_length(powers, middle, to);
        if (fabs(halves - rough_length(powers, from, to)) > allowed && span > 1e-6) {
            span /= 2;
        } else {
            length += halves;
            from = to;
            span *= 2;
        }
    }
    return length;
}

static fski_vec between(fski_vec a, fski_vec b) { return fski_times(fski_add(a, b), 0.5); }

bool fski_splitter_halve(fski_splitter *splitter) {
    if (splitter->waiting_count == FSKI_MAX_HALVINGS || splitter->splits_left == 0) return false;
    splitter->splits_left--;
    fski_vec *first = splitter->part.p, *second = splitter->waiting[splitter->waiting_count++].p;
    fski_vec middle = between(first[1], first[2]);
    second[3] = first[3];
    second[2] = between(first[2], first[3]);
    second[1] = between(middle, second[2]);
    first[1] = between(first[0], first[1]);
    first[2] = between(first[1], middle);
    first[3] = second[0] = between(first[2], second[1]);
    return true;
}
