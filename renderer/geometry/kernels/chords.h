/* Follows a path's curves with straight lines. */
#ifndef FRISKET_GEOMETRY_KERNELS_CHORDS_H
#define FRISKET_GEOMETRY_KERNELS_CHORDS_H

#include "geometry/kernels/vectors.h"
#include "geometry/polygon.h"

/*
 * A curve that needs more lines than this is halved instead, so that what is out of view can be dropped. So is one
 * that is too long for floats to follow.
 */
enum { MAX_LINES = 32, LONGEST_CURVE = 2048 };

INLINE fsk_point snapped(fski_vec p) {
    p = fski_snap(p);
    return (fsk_point){(float)p.x, (float)p.y};
}

/* A vector holds points, each in two lanes. */
INLINE floats all_points(fsk_point p) {
#define COORDINATE(i) ((i) % 2 ? p.y : p.x)
    return (floats){EACH_LANE(COORDINATE)};
}

INLINE floats all_vecs(fski_vec v) { return all_points((fsk_point){(float)v.x, (float)v.y}); }

/* Adds the points between a curve's ends. Each is snapped from its start, so they scroll with it exactly. */
INLINE void add_inner_points(fsk_point *out, fski_vec from, const fski_powers *powers, int lines) {
    const float snap = 0x1.8p13f;
    floats start = all_points(snapped(from)), a = all_vecs(powers->a), b = all_vecs(powers->b), c = all_vecs(powers->c);
    floats numbers = to_floats(LANE_NUMBERS / 2 + 1), step = all_floats(1 / (float)lines);
    for (int i = 1; i < lines; i += LANES / 2, numbers += LANES / 2.0f) {
        floats t = numbers * step, shifted = ((c * t + b) * t + a) * t + snap;
        *(floats *)(out + i - 1) = start + (shifted - snap);
    }
}

INLINE bool is_long(const fski_cubic *curve) {
    return fabs(curve->p[3].x - curve->p[0].x) + fabs(curve->p[3].y - curve->p[0].y) > LONGEST_CURVE;
}

INLINE bool add_cubic(fski_polygon *polygon, const fski_cubic *curve, const fski_window *view) {
    fski_splitter splitter;
    fski_splitter_start(&splitter, curve);
    do {
        fski_powers powers = fski_cubic_powers(&splitter.part);
        double needed = fski_chords_needed(&powers, FSKI_FLATNESS);
        while (needed >= MAX_LINES || (needed > 0.25 && is_long(&splitter.part))) {
            /* A chord that is out of view along with its curve winds round the same visible points. */
            bool halved = !fski_cubic_misses(&splitter.part, view) && fski_splitter_halve(&splitter);
            powers = fski_cubic_powers(&splitter.part);
            needed = halved ? fski_chords_needed(&powers, FSKI_FLATNESS) : 0;
        }
        if (!FSKI_ARRAY_ROOM(polygon->host, polygon->points, MAX_LINES + LANES)) return false;
        /* What one chord loses is much of a tiny shape's ink, so a curve that bends at all gets two. */
        int lines = fski_max((int)needed, needed > 0.25) + 1;
        fsk_point *out = polygon->points.items + polygon->points.count;
        add_inner_points(out, splitter.part.p[0], &powers, lines);
        out[lines - 1] = snapped(splitter.part.p[3]);
        polygon->points.count += (size_t)lines;
    } while (fski_splitter_next(&splitter));
    return true;
}

static bool flatten(fski_polygon *polygon, const fsk_path *path, const fsk_matrix *matrix, const fski_window *view) {
    fsk_matrix own = *matrix; /* which no point that is stored can change */
    for (fski_reader reader = {.path = path, .matrix = &own}; fski_read(&reader);) {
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

#endif
