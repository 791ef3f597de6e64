/* Vectors and cubic Bezier curves in doubles, and reading a path as such. */
#ifndef FRISKET_GEOMETRY_CUBIC_H
#define FRISKET_GEOMETRY_CUBIC_H

#include "geometry/path.h"

#include <math.h>

typedef struct fski_vec {
    double x, y;
} fski_vec;

static inline fski_vec fski_add(fski_vec a, fski_vec b) { return (fski_vec){a.x + b.x, a.y + b.y}; }
static inline fski_vec fski_sub(fski_vec a, fski_vec b) { return (fski_vec){a.x - b.x, a.y - b.y}; }
static inline fski_vec fski_times(fski_vec a, double k) { return (fski_vec){a.x * k, a.y * k}; }
static inline fski_vec fski_along(fski_vec from, fski_vec step, double k) {
    return fski_add(from, fski_times(step, k));
}
static inline double fski_dot(fski_vec a, fski_vec b) { return a.x * b.x + a.y * b.y; }
static inline double fski_cross(fski_vec a, fski_vec b) { return a.x * b.y - a.y * b.x; }
static inline double fski_length(fski_vec a) { return sqrt(fski_dot(a, a)); }
static inline double fski_mind(double a, double b) { return a < b ? a : b; }
static inline double fski_maxd(double a, double b) { return a > b ? a : b; }

/* `a` with a length of 1, or `otherwise` if it has none. */
static inline fski_vec fski_unit(fski_vec a, fski_vec otherwise) {
    double length = fski_length(a);
    return length > 0 ? fski_times(a, 1 / length) : otherwise;
}

static inline fski_vec fski_map_vector(const fsk_matrix *m, fski_vec v) {
    return (fski_vec){m->a * v.x + m->c * v.y, m->b * v.x + m->d * v.y};
}

static inline fski_vec fski_map(const fsk_matrix *m, fski_vec p) {
    return fski_add(fski_map_vector(m, p), (fski_vec){m->e, m->f});
}

static inline double fski_determinant(const fsk_matrix *m) { return (double)m->a * m->d - (double)m->b * m->c; }

/* What a matrix that is not singular takes to `p`. */
static inline fski_vec fski_unmap(const fsk_matrix *m, fski_vec p) {
    double x = p.x - m->e, y = p.y - m->f;
    return fski_times((fski_vec){m->d * x - m->c * y, m->a * y - m->b * x}, 1 / fski_determinant(m));
}

/* The nearest point that floats can hold. */
static inline fsk_point fski_to_point(fski_vec p) {
    return (fsk_point){(float)fski_mind(fski_maxd(p.x, -FLT_MAX), FLT_MAX),
                       (float)fski_mind(fski_maxd(p.y, -FLT_MAX), FLT_MAX)};
}

/*
 * Where the line through (a0, b0) and (a1, b1) has `a`. Products of floats are exact in doubles, so this holds its
 * precision near the origin however far off both ends are.
 */
static inline double fski_line_at(double a0, double b0, double a1, double b1, double a) {
    return b0 == b1 ? b0 : (b0 * a1 - b1 * a0 + a * (b1 - b0)) / (a1 - a0);
}

typedef struct fski_window {
    fski_vec low, high;
} fski_window;

#define FSKI_NO_WINDOW ((fski_window){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})
#define FSKI_WHOLE_PLANE ((fski_window){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

static inline fski_window fski_window_with(fski_window w, fski_vec p) {
    return (fski_window){{fski_mind(p.x, w.low.x), fski_mind(p.y, w.low.y)},
                         {fski_maxd(p.x, w.high.x), fski_maxd(p.y, w.high.y)}};
}

static inline bool fski_window_holds(const fski_window *w, fski_vec p) {
    return (p.x >= w->low.x) & (p.x <= w->high.x) & (p.y >= w->low.y) & (p.y <= w->high.y);
}

static inline fski_window fski_window_of(fski_box box) { return (fski_window){{box.x0, box.y0}, {box.x1, box.y1}}; }

/* Whether they have no point in common. */
static inline bool fski_window_misses(fski_window a, const fski_window *b) {
    return a.high.x < b->low.x || a.low.x > b->high.x || a.high.y < b->low.y || a.low.y > b->high.y;
}

/* Round a transformed rectangle. */
static inline fski_window fski_map_bounds(const fsk_matrix *m, fski_bounds b) {
    fski_vec across = {m->a, m->b}, down = {m->c, m->d}, origin = {m->e, m->f};
    fski_vec left = fski_times(across, b.x0), top = fski_times(down, b.y0);
    fski_window x = fski_window_with((fski_window){left, left}, fski_times(across, b.x1));
    fski_window y = fski_window_with((fski_window){top, top}, fski_times(down, b.y1));
    return (fski_window){fski_add(fski_add(x.low, y.low), origin), fski_add(fski_add(x.high, y.high), origin)};
}

/* ---- Curves ---- */

typedef struct fski_cubic {
    fski_vec p[4];
} fski_cubic;

/* A curve's displacement from its start, as a t + b t^2 + c t^3. */
typedef struct fski_powers {
    fski_vec a, b, c;
} fski_powers;

static inline fski_powers fski_cubic_powers(const fski_cubic *curve) {
    const fski_vec *p = curve->p;
    fski_vec first = fski_sub(p[1], p[0]), second = fski_sub(p[2], p[1]), third = fski_sub(p[3], p[2]);
    fski_vec bend = fski_sub(second, first);
    return (fski_powers){fski_times(first, 3), fski_times(bend, 3), fski_sub(fski_sub(third, second), bend)};
}

static inline fski_vec fski_displacement(const fski_powers *k, double t) {
    return fski_times(fski_along(k->a, fski_along(k->b, k->c, t), t), t);
}

static inline fski_vec fski_velocity(const fski_powers *k, double t) {
    return fski_along(k->a, fski_along(fski_times(k->b, 2), k->c, 3 * t), t);
}

/* Wang's bound: this many evenly spaced chords stray from the curve by no more than `tolerance`. */
static inline double fski_chords_needed(const fski_powers *k, double tolerance) {
    fski_vec last = fski_along(k->b, k->c, 3);
    return sqrt(sqrt(fski_maxd(fski_dot(k->b, k->b), fski_dot(last, last))) * (0.25 / tolerance));
}

/* Whether its control points, and so the curve, lie wholly to one side of the window. */
bool fski_cubic_misses(const fski_cubic *curve, const fski_window *window);

/* The unit tangents at its ends, even where a control point lies on the end. Zero if the curve is a point. */
fski_vec fski_cubic_first_heading(const fski_cubic *curve);
fski_vec fski_cubic_last_heading(const fski_cubic *curve);

/* The length of the part from its start to `t`. */
double fski_cubic_length(const fski_powers *powers, double t);

/* Takes a curve through its parts in order, halving those that the caller finds too coarse. */
enum { FSKI_MAX_HALVINGS = 128 };

typedef struct fski_splitter {
    fski_cubic part;
    int waiting_count, splits_left;
    fski_cubic waiting[FSKI_MAX_HALVINGS];
} fski_splitter;

static inline void fski_splitter_start(fski_splitter *splitter, const fski_cubic *curve) {
    splitter->part = *curve;
    splitter->waiting_count = 0;
    splitter->splits_left = 4096; /* which bounds the work, whatever rounding does to a vast curve */
}

/* Makes the part its own first half. False if the curve can be split no more. */
bool fski_splitter_halve(fski_splitter *splitter);

/* Halves the part until its chord is within `tolerance` of it. False if it comes to miss the window first. */
static inline bool fski_splitter_close_in(fski_splitter *splitter, const fski_window *window, double tolerance) {
    while (!fski_cubic_misses(&splitter->part, window)) {
        fski_powers powers = fski_cubic_powers(&splitter->part);
        if (!(fski_chords_needed(&powers, tolerance) > 1) || !fski_splitter_halve(splitter)) return true;
    }
    return false;
}

static inline bool fski_splitter_next(fski_splitter *splitter) {
    if (splitter->waiting_count == 0) return false;
    splitter->part = splitter->waiting[--splitter->waiting_count];
    return true;
}

/* ---- Reading a path ---- */

typedef struct fski_reader {
    const fsk_path *path;
    const fsk_matrix *matrix;
    size_t verbs_read, points_read, stretches_read;
    fski_vec start;     /* of the contour */
    fski_verb verb;     /* the last read... */
    fski_cubic segment; /* ...which leads from p[0] to p[3]; only a cubic has the points between */
} fski_reader;

static inline fski_vec fski_read_point(fski_reader *reader) {
    fsk_point point = reader->path->points.items[reader->points_read++];
    return fski_map(reader->matrix, (fski_vec){point.x, point.y});
}

/* Reads the next verb, transformed. False at the end. */
static inline __attribute__((always_inline)) bool fski_read(fski_reader *reader) {
    if (reader->verbs_read == reader->path->verbs.count) return false;
    fski_vec *p = reader->segment.p;
    reader->verb = reader->path->verbs.items[reader->verbs_read++];
    p[0] = p[3];
    if (reader->verb == FSKI_VERB_CUBIC) {
        p[1] = fski_read_point(reader);
        p[2] = fski_read_point(reader);
    }
    p[3] = reader->verb == FSKI_VERB_CLOSE ? reader->start : fski_read_point(reader);
    if (reader->verb == FSKI_VERB_MOVE) reader->start = p[3];
    return true;
}

/* As fski_read(), but a stretch of segments that all miss the window comes as one line, which misses it too. */
static inline bool fski_read_near(fski_reader *reader, const fski_window *window) {
    const fsk_path *path = reader->path;
    if (reader->stretches_read == path->stretches.count ||
        path->stretches.items[reader->stretches_read].first_verb != reader->verbs_read)
        return fski_read(reader);
    const fski_stretch *stretch = &path->stretches.items[reader->stretches_read++];
    if (!fski_window_misses(fski_map_bounds(reader->matrix, stretch->bounds), window)) return fski_read(reader);
    reader->verb = FSKI_VERB_LINE;
    reader->verbs_read += FSKI_STRETCH;
    reader->points_read = stretch->last_point;
    reader->segment.p[0] = reader->segment.p[3];
    reader->segment.p[3] = fski_read_point(reader);
    return true;
}

/* How many lines come next that can be taken straight from the path's points, before a stretch starts. */
static inline size_t fski_lines_ahead(const fski_reader *reader) {
    const fsk_path *path = reader->path;
    size_t end = reader->verbs_read, limit = reader->stretches_read < path->stretches.count
                                                 ? path->stretches.items[reader->stretches_read].first_verb
                                                 : path->verbs.count;
    while (end < limit && path->verbs.items[end] == FSKI_VERB_LINE) end++;
    return end - reader->verbs_read;
}

/* Goes past some of those, of which there must be at least one. */
static inline void fski_skip_lines(fski_reader *reader, size_t count) {
    reader->verbs_read += count;
    reader->points_read += count - 1;
    reader->segment.p[3] = fski_read_point(reader);
}

/* Whether the verb just read is its contour's last. */
static inline bool fski_reader_ends_contour(const fski_reader *reader) {
    const fsk_path *path = reader->path;
    return reader->verbs_read == path->verbs.count || path->verbs.items[reader->verbs_read] == FSKI_VERB_MOVE;
}

#endif
