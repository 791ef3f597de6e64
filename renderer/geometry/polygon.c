#include "geometry/polygon.h"

#include "geometry/lanes.h"

/* A curve that needs more lines than this is halved instead, so that what is out of view can be dropped. */
enum { MAX_LINES = 32 };

/* Points of a curve are worked out this many at a time, which may be a few too many. */
enum { BATCH = 4 };

void fski_polygon_clear(fski_polygon *polygon) {
    polygon->points.count = polygon->contour_ends.count = polygon->spare.count = 0;
    polygon->bounds = FSKI_NO_BOUNDS;
    polygon->fade = 0;
}

bool fski_polygon_end_contour(fski_polygon *polygon) {
    if (!FSKI_ARRAY_ROOM(polygon->host, polygon->contour_ends, 1)) return false;
    polygon->contour_ends.items[polygon->contour_ends.count++] = polygon->points.count;
    return true;
}

void fski_polygon_find_bounds(fski_polygon *polygon) {
    polygon->bounds = fski_bounds_of(polygon->points.items, polygon->points.count);
}

static inline fsk_point snapped(fski_vec p) {
    p = fski_snap(p);
    return (fsk_point){(float)p.x, (float)p.y};
}

static FSKI_INLINE void add_chords(fski_polygon *polygon, const fski_cubic *curve, fski_powers powers, int count) {
    fsk_point *out = polygon->points.items + polygon->points.count;
    fski_vec start = curve->p[0];
    double step = 1.0 / count;
    for (int first = 1; first < count; first += BATCH) {
        FSKI_FOR_LANES(i, BATCH)
        out[first - 1 + i] = snapped(fski_add(start, fski_displacement(&powers, fski_mind((first + i) * step, 1))));
    }
    out[count - 1] = snapped(curve->p[3]);
    polygon->points.count += (size_t)count;
}

static FSKI_INLINE bool add_cubic(fski_polygon *polygon, const fski_cubic *curve, const fski_window *view) {
    fski_splitter splitter;
    fski_splitter_start(&splitter, curve);
    for (;;) {
        fski_powers powers = fski_cubic_powers(&splitter.part);
        double lines = fski_chords_needed(&powers, FSKI_FLATNESS);
        if (lines >= MAX_LINES) {
            if (!fski_cubic_misses(&splitter.part, view) && fski_splitter_halve(&splitter)) continue;
            lines = 0; /* a chord that is out of view along with its curve winds round the same visible points */
        }
        if (!FSKI_ARRAY_ROOM(polygon->host, polygon->points, MAX_LINES + BATCH)) return false;
        /* What one chord loses is much of a tiny shape's ink, so a curve that bends at all gets two. */
        add_chords(polygon, &splitter.part, powers, fski_max((int)lines, lines > 0.25) + 1);
        if (!fski_splitter_next(&splitter)) return true;
    }
}

static bool fits_floats(const fsk_path *path, const fsk_matrix *m) {
    fski_bounds b = fski_bounds_of(path->points.items, path->points.count);
    double x = fski_maxf(-b.x0, b.x1), y = fski_maxf(-b.y0, b.y1);
    return fabsf(m->a) * x + fabsf(m->c) * y + fabsf(m->e) <= FLT_MAX &&
           fabsf(m->b) * x + fabsf(m->d) * y + fabsf(m->f) <= FLT_MAX;
}

static inline bool add_path(fski_polygon *polygon, const fsk_path *path, const fsk_matrix *matrix,
                            const fski_window *view) {
    fski_reader reader = {.path = path, .matrix = matrix};
    while (fski_read(&reader)) {
        if (reader.verb == FSKI_VERB_MOVE && polygon->points.count && !fski_polygon_end_contour(polygon)) return false;
        if (reader.verb == FSKI_VERB_CUBIC) {
            if (!add_cubic(polygon, &reader.segment, view)) return false;
        } else if (reader.verb != FSKI_VERB_CLOSE) {
            if (!FSKI_ARRAY_ROOM(polygon->host, polygon->points, 1)) return false;
            polygon->points.items[polygon->points.count++] = snapped(reader.segment.p[3]);
        }
    }
    return fski_polygon_end_contour(polygon);
}

FSKI_WIDEST(add_path, (fski_polygon * polygon, const fsk_path *path, const fsk_matrix *matrix, const fski_window *view),
            (polygon, path, matrix, view))

bool fski_polygon_flatten(fski_polygon *polygon, const fsk_path *path, const fsk_matrix *matrix, fski_bounds view) {
    fski_polygon_clear(polygon);
    if (path->out_of_memory) return false;
    if (!fits_floats(path, matrix)) return true;
    if (!add_path_widest(polygon, path, matrix, &(fski_window){{view.x0, view.y0}, {view.x1, view.y1}})) return false;
    fski_polygon_find_bounds(polygon);
    return true;
}

void fski_polygon_release(fski_polygon *polygon) {
    fsk_host_free(polygon->host, polygon->points.items);
    fsk_host_free(polygon->host, polygon->contour_ends.items);
    fsk_host_free(polygon->host, polygon->spare.items);
}
