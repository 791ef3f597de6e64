#include "geometry/polygon.h"

void fski_polygon_clear(fski_polygon *polygon) {
    polygon->points.count = polygon->contour_ends.count = polygon->spare.count = 0;
    polygon->bounds = FSKI_NO_BOUNDS;
    polygon->fade = 0;
    polygon->untangled = false;
}

bool fski_polygon_end_contour(fski_polygon *polygon) {
    if (!FSKI_ARRAY_ROOM(polygon->host, polygon->contour_ends, 1)) return false;
    polygon->contour_ends.items[polygon->contour_ends.count++] = polygon->points.count;
    return true;
}

/* A point too far off for floats keeps its direction. */
static void add_vast_point(fski_polygon *polygon, fski_vec p) {
    double size = fski_maxd(fabs(p.x), fabs(p.y));
    polygon->points.items[polygon->points.count++] =
        fski_to_point(size > FLT_MAX ? fski_times(p, FLT_MAX / size) : fski_snap(p));
}

bool fski_polygon_add_vast_line(fski_polygon *polygon, fsk_point from, fsk_point to, const fsk_matrix *matrix) {
    if (!FSKI_ARRAY_ROOM(polygon->host, polygon->points, 2)) return false;
    fski_vec a = {from.x, from.y}, b = {to.x, to.y}, start = fski_map(matrix, a), end = fski_map(matrix, b);
    if (fski_is_vast((fski_window){start, start}) && fski_is_vast((fski_window){end, end})) {
        /* The point nearest to the target's corner. It is put on the line in the path's space, where that is exact. */
        fski_vec step = fski_sub(b, a), way = fski_map_vector(matrix, step), origin = {matrix->e, matrix->f};
        bool level = fabs(step.x) > fabs(step.y);
        fski_vec axis = level ? (fski_vec){0, fski_line_at(a.x, a.y, b.x, b.y, 0)}
                              : (fski_vec){fski_line_at(a.y, a.x, b.y, b.x, 0), 0};
        double share = -fski_dot(fski_add(fski_map_vector(matrix, axis), origin), way) / fski_dot(way, way);
        if (fski_dot(start, way) < 0 && fski_dot(end, way) > 0)
            add_vast_point(polygon, fski_map(matrix, fski_along(axis, step, share)));
    }
    add_vast_point(polygon, end);
    return true;
}

bool fski_polygon_flatten(const fski_kernels *kernels, fski_polygon *polygon, const fsk_path *path,
                          const fsk_matrix *matrix, fski_bounds view) {
    fski_polygon_clear(polygon);
    if (path->out_of_memory) return false;
    return !fski_matrix_is_finite(matrix) ||
           kernels->flatten(polygon, path, matrix, &(fski_window){{view.x0, view.y0}, {view.x1, view.y1}});
}

void fski_polygon_release(fski_polygon *polygon) {
    fsk_host_free(polygon->host, polygon->points.items);
    fsk_host_free(polygon->host, polygon->contour_ends.items);
    fsk_host_free(polygon->host, polygon->spare.items);
}
