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

void fski_polygon_find_bounds(fski_polygon *polygon) {
    polygon->bounds = fski_bounds_of(polygon->points.items, polygon->points.count);
}

static bool fits_floats(const fsk_path *path, const fsk_matrix *m) {
    fski_bounds b = fski_bounds_of(path->points.items, path->points.count);
    double x = fski_maxf(-b.x0, b.x1), y = fski_maxf(-b.y0, b.y1);
    return fabsf(m->a) * x + fabsf(m->c) * y + fabsf(m->e) <= FLT_MAX &&
           fabsf(m->b) * x + fabsf(m->d) * y + fabsf(m->f) <= FLT_MAX;
}

bool fski_polygon_flatten(const fski_kernels *kernels, fski_polygon *polygon, const fsk_path *path,
                          const fsk_matrix *matrix, fski_bounds view) {
    fski_polygon_clear(polygon);
    if (path->out_of_memory) return false;
    if (!fits_floats(path, matrix)) return true;
    if (!kernels->flatten(polygon, path, matrix, &(fski_window){{view.x0, view.y0}, {view.x1, view.y1}})) return false;
    fski_polygon_find_bounds(polygon);
    polygon->untangled = polygon->points.count <= 3;
    return true;
}

void fski_polygon_release(fski_polygon *polygon) {
    fsk_host_free(polygon->host, polygon->points.items);
    fsk_host_free(polygon->host, polygon->contour_ends.items);
    fsk_host_free(polygon->host, polygon->spare.items);
}
