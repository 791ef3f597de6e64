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

INLINE fsk_point snapped(fski_vec p) { return fski_to_point(fski_snap(p)); }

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
        while (needed >= MAX_LINES || is_long(&splitter.part)) {
            /* A chord that is out of view along with its curve winds round the same visible points. */
            needed = 0;
            if (fski_cubic_misses(&splitter.part, view) || !fski_splitter_halve(&splitter)) break;
            powers = fski_cubic_powers(&splitter.part);
            needed = fski_chords_needed(&powers, FSKI_FLATNESS);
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

/* Adds the line just read, and those that follow it. */
INLINE bool add_lines(fski_polygon *polygon, fski_reader *reader) {
    size_t count = fski_lines_ahead(reader);
    if (!FSKI_ARRAY_ROOM(polygon->host, polygon->points, count + 1)) return false;
    const fsk_point *restrict in = reader->path->points.items + reader->points_read - 1;
    fsk_point *restrict out = polygon->points.items + polygon->points.count;
    for (size_t i = 0; i <= count; i++) {
        fski_vec p = fski_snap(fski_map(reader->matrix, (fski_vec){in[i].x, in[i].y}));
        out[i] = (fsk_point){(float)p.x, (float)p.y};
    }
    polygon->points.count += count + 1;
    if (count) fski_skip_lines(reader, count);
    return true;
}

static bool flatten(fski_polygon *polygon, const fsk_path *path, const fsk_matrix *matrix, const fski_window *view) {
    fsk_matrix own = *matrix; /* which no point that is stored can change */
    bool vast = fski_is_vast(fski_map_bounds(&own, path->bounds));
    fsk_point start = {0, 0};
    fski_reader reader = {.path = path, .matrix = &own};
    for (size_t before = 0; fski_read_near(&reader, view); before = reader.points_read - 1) {
        fsk_point from = path->points.items[before], to = path->points.items[reader.points_read - 1];
        if (reader.verb == FSKI_VERB_MOVE) from = start = to;
        if (reader.verb == FSKI_VERB_CUBIC) {
            if (!add_cubic(polygon, &reader.segment, view)) return false;
        } else if (reader.verb != FSKI_VERB_CLOSE) {
            if (!(vast ? fski_polygon_add_vast_line(polygon, from, to, matrix) : add_lines(polygon, &reader)))
                return false;
        }
        if (!fski_reader_ends_contour(&reader)) continue;
        if ((vast && !fski_polygon_add_vast_line(polygon, to, start, matrix)) || !fski_polygon_end_contour(polygon))
            return false;
    }
    return true;
}

#endif
