/* The matrix operations of <frisket/path.h>, inline for the loops that need them. */
#ifndef FRISKET_GEOMETRY_MATRIX_H
#define FRISKET_GEOMETRY_MATRIX_H

#include "geometry/box.h"

#include <frisket/path.h>

#include <float.h>

static inline fsk_point fski_apply(const fsk_matrix *m, fsk_point p) {
    return (fsk_point){m->a * p.x + m->c * p.y + m->e, m->b * p.x + m->d * p.y + m->f};
}

/* The same in doubles: a far-off origin would cost a float its fraction. */
static inline void fski_apply_exactly(const fsk_matrix *m, fsk_point p, double *x, double *y) {
    *x = (double)m->a * p.x + (double)m->c * p.y + m->e;
    *y = (double)m->b * p.x + (double)m->d * p.y + m->f;
}

static inline fsk_matrix fski_multiply(const fsk_matrix *outer, const fsk_matrix *inner) {
    fsk_point origin = fski_apply(outer, (fsk_point){inner->e, inner->f});
    return (fsk_matrix){
        .a = outer->a * inner->a + outer->c * inner->b,
        .b = outer->b * inner->a + outer->d * inner->b,
        .c = outer->a * inner->c + outer->c * inner->d,
        .d = outer->b * inner->c + outer->d * inner->d,
        .e = origin.x,
        .f = origin.y,
    };
}

/* All zero means the identity. */
static inline fsk_matrix fski_matrix_or_identity(fsk_matrix m) {
    bool none = m.a == 0 && m.b == 0 && m.c == 0 && m.d == 0 && m.e == 0 && m.f == 0;
    return none ? (fsk_matrix){.a = 1, .d = 1} : m;
}

/* Zero times a number is zero only if the number is finite, so one test serves several. */
static inline bool fski_finite2(float a, float b) { return 0 * a + 0 * b == 0; }
static inline bool fski_finite4(float a, float b, float c, float d) { return 0 * a + 0 * b + 0 * c + 0 * d == 0; }

static inline bool fski_matrix_is_finite(const fsk_matrix *m) {
    return fski_finite4(m->a, m->b, m->c, m->d) && fski_finite2(m->e, m->f);
}

static inline bool fski_rect_is_finite(fsk_rect rect) {
    return fski_finite2(rect.x + rect.width, rect.y + rect.height);
}

/* The same rectangle with sizes that are not negative. */
static inline fsk_rect fski_rect_normalized(fsk_rect rect) {
    return (fsk_rect){fski_minf(rect.x + rect.width, rect.x), fski_minf(rect.y + rect.height, rect.y),
                      fski_maxf(rect.width, -rect.width), fski_maxf(rect.height, -rect.height)};
}

#define FSKI_NO_BOUNDS ((fski_bounds){FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX})

static inline fski_bounds fski_bounds_with(fski_bounds bounds, fsk_point p) {
    return (fski_bounds){fski_minf(p.x, bounds.x0), fski_minf(p.y, bounds.y0), fski_maxf(p.x, bounds.x1),
                         fski_maxf(p.y, bounds.y1)};
}

fski_bounds fski_bounds_of(const fsk_point *points, size_t count);

/* The pixels that a transformed rectangle touches. */
fski_box fski_box_around_transformed(const fsk_matrix *matrix, fski_bounds bounds);

#endif
