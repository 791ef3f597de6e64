/* What one look over a polygon's points can tell. */
#ifndef FRISKET_GEOMETRY_KERNELS_SURVEY_H
#define FRISKET_GEOMETRY_KERNELS_SURVEY_H

#include "geometry/kernels/vectors.h"
#include "geometry/polygon.h"

/*
 * Whether a contour goes round `center` just once, and never turns back. Such a one cannot cross itself, and most
 * small shapes are such. The points end with a vector's worth of copies of the first.
 */
INLINE bool circles_once(const fsk_point *points, size_t count, fsk_point center) {
    ints turns = {0}, backward = {0}, forward = {0};
    for (size_t i = 0; i < count; i += LANES) {
        const ints *from = (const ints *)(points + i), *to = (const ints *)(points + i + 1);
        floats x0 = (floats)evens(from[0], from[1]) - center.x, y0 = (floats)odds(from[0], from[1]) - center.y;
        floats x1 = (floats)evens(to[0], to[1]) - center.x, y1 = (floats)odds(to[0], to[1]) - center.y;
        floats sweep = x0 * y1 - x1 * y0;
        ints moves = (x0 != x1) | (y0 != y1);
        backward |= moves & ~(sweep > 0);
        forward |= moves & ~(sweep < 0);
        turns -= (y0 < 0) & (y1 >= 0);
        if (any(backward) && any(forward)) return false;
    }
    int32_t sum = 0;
    UNROLLED for (int lane = 0; lane < LANES; lane++) sum += turns[lane];
    return sum == 1;
}

static bool survey(fski_polygon *polygon) {
    size_t count = polygon->points.count;
    if (count == 0) return true;
    if (!FSKI_ARRAY_ROOM(polygon->host, polygon->points, LANES)) return false;
    fsk_point *points = polygon->points.items;
    floats first = all_points(points[0]), low = first, high = first;
    *(floats *)(points + count) = *(floats *)(points + count + LANES / 2) = first;
    for (size_t i = 0; i < count; i += LANES / 2) {
        low = min_floats(low, *(floats *)(points + i));
        high = max_floats(high, *(floats *)(points + i));
    }
    fski_bounds b = {low[0], low[1], high[0], high[1]};
    UNROLLED for (int lane = 2; lane < LANES; lane += 2) {
        b = (fski_bounds){fski_minf(b.x0, low[lane]), fski_minf(b.y0, low[lane + 1]), fski_maxf(b.x1, high[lane]),
                          fski_maxf(b.y1, high[lane + 1])};
    }
    polygon->bounds = b;
    if (polygon->contour_ends.count == 1 && !fski_is_vast((fski_window){{b.x0, b.y0}, {b.x1, b.y1}}))
        polygon->untangled =
            count <= 3 || circles_once(points, count, (fsk_point){(b.x0 + b.x1) / 2, (b.y0 + b.y1) / 2});
    return true;
}

#endif
