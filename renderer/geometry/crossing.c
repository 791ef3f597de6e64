/* Whether a path's outline passes through a rectangle. */
#include "geometry/cubic.h"

static bool line_crosses(fski_vec from, fski_vec to, const fski_window *window) {
    if (fski_cubic_misses(&(fski_cubic){{from, from, to, to}}, window)) return false;
    fski_vec step = fski_sub(to, from), half = fski_times(fski_sub(window->high, window->low), 0.5);
    double distance = fski_cross(step, fski_sub(fski_add(window->low, half), from));
    return fabs(distance) <= fabs(step.x) * half.y + fabs(step.y) * half.x;
}

static bool curve_crosses(const fski_cubic *curve, const fski_window *window, double tolerance) {
    fski_splitter splitter;
    fski_splitter_start(&splitter, curve);
    do {
        if (fski_splitter_close_in(&splitter, window, tolerance) &&
            line_crosses(splitter.part.p[0], splitter.part.p[3], window))
            return true;
    } while (fski_splitter_next(&splitter));
    return false;
}

bool fski_path_crosses(const fsk_path *path, const fsk_matrix *matrix, fski_bounds bounds, float tolerance) {
    fski_window window = {{bounds.x0, bounds.y0}, {bounds.x1, bounds.y1}};
    for (fski_reader reader = {.path = path, .matrix = matrix}; fski_read_near(&reader, &window);) {
        const fski_vec *p = reader.segment.p;
        if (reader.verb == FSKI_VERB_MOVE) continue;
        if (reader.verb == FSKI_VERB_CUBIC ? curve_crosses(&reader.segment, &window, tolerance)
                                           : line_crosses(p[0], p[3], &window))
            return true;
        if (fski_reader_ends_contour(&reader) && line_crosses(p[3], reader.start, &window)) return true;
    }
    return false;
}
