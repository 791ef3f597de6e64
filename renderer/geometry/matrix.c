#include "geometry/matrix.h"

#include "geometry/cubic.h"

#include <math.h>
#include <string.h>

fsk_matrix fsk_matrix_identity(void) { return (fsk_matrix){.a = 1, .d = 1}; }

fsk_matrix fsk_matrix_translation(float x, float y) { return (fsk_matrix){1, 0, 0, 1, x, y}; }

fsk_matrix fsk_matrix_scaling(float x, float y) { return (fsk_matrix){.a = x, .d = y}; }

fsk_matrix fsk_matrix_rotation(float radians) {
    float c = cosf(radians), s = sinf(radians);
    return (fsk_matrix){.a = c, .b = s, .c = -s, .d = c};
}

fsk_matrix fsk_matrix_multiply(fsk_matrix outer, fsk_matrix inner) { return fski_multiply(&outer, &inner); }

fsk_point fsk_matrix_apply(fsk_matrix matrix, fsk_point point) { return fski_apply(&matrix, point); }

bool fsk_matrix_invert(fsk_matrix matrix, fsk_matrix *inverse) {
    double a = matrix.a, b = matrix.b, c = matrix.c, d = matrix.d, e = matrix.e, f = matrix.f;
    double determinant = a * d - b * c;
    if (determinant == 0) return false;
    double k = 1 / determinant;
    double terms[6] = {d * k, -b * k, -c * k, a * k, (c * f - d * e) * k, (b * e - a * f) * k};
    for (int i = 0; i < 6; i++)
        if (!(fabs(terms[i]) <= FLT_MAX)) return false;
    *inverse = (fsk_matrix){(float)terms[0], (float)terms[1], (float)terms[2],
                            (float)terms[3], (float)terms[4], (float)terms[5]};
    return true;
}

fski_box fski_box_around_transformed(const fsk_matrix *matrix, fski_bounds bounds) {
    fski_window w = fski_map_bounds(matrix, bounds);
    if (!(w.low.x <= w.high.x && w.low.y <= w.high.y)) return (fski_box){0};
    return fski_box_around((fski_bounds){(float)w.low.x, (float)w.low.y, (float)w.high.x, (float)w.high.y});
}

fski_bounds fski_bounds_of(const fsk_point *points, size_t count) {
    if (count == 0) return FSKI_NO_BOUNDS;
    /* Two points fill a vector. The last starts both off, so an odd count leaves none out. */
    fsk_point last = points[count - 1];
    float low[4] = {last.x, last.y, last.x, last.y}, high[4] = {last.x, last.y, last.x, last.y}, pair[4];
    for (size_t i = 0; i + 1 < count; i += 2) {
        memcpy(pair, points + i, sizeof pair);
        _Pragma("GCC unroll 1") for (int k = 0; k < 4; k++) {
            low[k] = fski_minf(low[k], pair[k]);
            high[k] = fski_maxf(high[k], pair[k]);
        }
    }
    return (fski_bounds){fski_minf(low[0], low[2]), fski_minf(low[1], low[3]), fski_maxf(high[0], high[2]),
                         fski_maxf(high[1], high[3])};
}
