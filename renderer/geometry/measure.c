/* Lengths, bounds and hit tests. None of them allocates. */
#include "geometry/outliner.h"

static const fsk_matrix IDENTITY = {.a = 1, .d = 1};

static fski_reader reader_of(const fsk_path *path, const fsk_matrix *matrix) {
    return (fski_reader){.path = path, .matrix = matrix ? matrix : &IDENTITY};
}

/* ---- Lengths ---- */

static double segment_length(const fski_reader *reader) {
    if (reader->verb == FSKI_VERB_MOVE) return 0;
    if (reader->verb != FSKI_VERB_CUBIC) return fski_length(fski_sub(reader->segment.p[3], reader->segment.p[0]));
    fski_powers powers = fski_cubic_powers(&reader->segment);
    return fski_cubic_length(&powers, 1);
}

float fsk_path_get_length(const fsk_path *path) {
    double length = 0;
    for (fski_reader reader = reader_of(path, NULL); fski_read(&reader);) length += segment_length(&reader);
    return (float)fski_mind(length, FLT_MAX);
}

/* Newton's method, which bisects instead wherever a step would leave the bracket. */
static double time_at_length(const fski_powers *powers, double wanted, double whole) {
    double low = 0, high = 1, t = wanted / whole;
    for (int i = 0; i < 40; i++) {
        double excess = fski_cubic_length(powers, t) - wanted;
        if (fabs(excess) < 1e-8 * whole) break;
        *(excess > 0 ? &high : &low) = t;
        t -= excess / fski_maxd(fski_length(fski_velocity(powers, t)), DBL_MIN);
        if (!(t > low && t < high)) t = (low + high) / 2;
    }
    return t;
}

static fski_pose pose_at_length(const fski_reader *reader, double wanted, double whole) {
    const fski_cubic *c = &reader->segment;
    if (reader->verb != FSKI_VERB_CUBIC) {
        fski_vec heading = fski_times(fski_sub(c->p[3], c->p[0]), 1 / whole);
        return (fski_pose){wanted < whole ? fski_along(c->p[0], heading, wanted) : c->p[3], heading};
    }
    if (wanted >= whole) return (fski_pose){c->p[3], fski_cubic_last_heading(c)};
    fski_powers powers = fski_cubic_powers(c);
    double t = time_at_length(&powers, wanted, whole);
    /* Where a curve stands still, it leaves the way that it accelerates. */
    fski_vec leaving = fski_unit(fski_along(powers.b, powers.c, 3 * t), fski_cubic_first_heading(c));
    return (fski_pose){fski_add(c->p[0], fski_displacement(&powers, t)), fski_unit(fski_velocity(&powers, t), leaving)};
}

bool fsk_path_get_point_at(const fsk_path *path, float length, fsk_point *point, fsk_point *tangent) {
    if (path->verbs.count == 0 || isnan(length)) return false;
    fski_reader found = {0};
    double left = fski_maxd(length, 0), whole = 0;
    for (fski_reader reader = reader_of(path, NULL); left >= whole && fski_read(&reader);) {
        double next = segment_length(&reader);
        if (next == 0) continue;
        left -= whole;
        whole = next;
        found = reader;
    }
    fski_pose pose = {{path->points.items[0].x, path->points.items[0].y}, {1, 0}};
    if (whole > 0) pose = pose_at_length(&found, left, whole);
    if (point) *point = fski_to_point(pose.at);
    if (tangent) *tangent = fski_to_point(pose.heading);
    return true;
}

/* ---- Bounds ---- */

/* Adds the points where a + 2 b t + 3 c t^2, one coordinate's velocity, is zero. */
static fski_window with_extremes(fski_window window, const fski_cubic *curve, double a, double b, double c) {
    double discriminant = b * b - 3 * a * c;
    if (discriminant < 0) return window;
    fski_powers powers = fski_cubic_powers(curve);
    double q = -(b + copysign(sqrt(discriminant), b)), roots[2] = {c != 0 ? q / (3 * c) : 0, q != 0 ? a / q : 0};
    for (int i = 0; i < 2; i++)
        if (roots[i] > 0 && roots[i] < 1)
            window = fski_window_with(window, fski_add(curve->p[0], fski_displacement(&powers, roots[i])));
    return window;
}

static fski_window path_window(const fsk_path *path, const fsk_matrix *matrix) {
    fski_window window = FSKI_NO_WINDOW;
    for (fski_reader reader = reader_of(path, matrix); fski_read(&reader);) {
        const fski_cubic *curve = &reader.segment;
        if (reader.verb == FSKI_VERB_MOVE) continue;
        window = fski_window_with(fski_window_with(window, curve->p[0]), curve->p[3]);
        if (reader.verb != FSKI_VERB_CUBIC) continue;
        fski_powers k = fski_cubic_powers(curve);
        window = with_extremes(with_extremes(window, curve, k.a.x, k.b.x, k.c.x), curve, k.a.y, k.b.y, k.c.y);
    }
    return window;
}

static fsk_rect to_rect(fski_window window) {
    if (!(window.low.x <= window.high.x)) return (fsk_rect){0};
    fsk_point corner = fski_to_point(window.low), size = fski_to_point(fski_sub(window.high, window.low));
    return (fsk_rect){corner.x, corner.y, size.x, size.y};
}

fsk_rect fsk_path_get_bounds(const fsk_path *path, const fsk_matrix *matrix) {
    return matrix && !fski_matrix_is_finite(matrix) ? (fsk_rect){0} : to_rect(path_window(path, matrix));
}

/* An outline of too many points is followed less closely, and dashes too many to visit count as a solid line. */
static fski_probe probe_stroke(fski_nib *nib, const fsk_path *path, const fski_window *view, double tolerance) {
    uint64_t patience = FSK_MAX_OUTLINE_POINTS;
    for (;;) {
        fski_probe probe = {
            .point = view ? view->low : (fski_vec){0, 0}, .bounds = FSKI_NO_WINDOW, .patience = patience};
        fski_nib_aim(nib, view, patience ? tolerance : 100 * tolerance);
        fski_outcome outcome = fski_outline_probe(nib, path, &probe);
        if (outcome == FSKI_OUTLINED) return probe;
        if (outcome == FSKI_TOO_MANY_DASHES) nib->dash_period = 0;
        else patience = 0;
    }
}

fsk_rect fsk_path_get_stroke_bounds(const fsk_path *path, const fsk_stroke *stroke, const fsk_matrix *matrix) {
    fski_nib nib;
    if (!fski_nib_init(&nib, stroke, matrix)) return (fsk_rect){0};
    fsk_rect line = fsk_path_get_bounds(path, matrix);
    double size = fski_maxf(line.width, line.height) + 2 * nib.radius * nib.scale;
    return to_rect(probe_stroke(&nib, path, NULL, 2e-5 * size).bounds);
}

/* ---- Hit tests ---- */

/* Away from the point a curve winds round it as its chord does, so only the parts beside it are halved. */
static void probe_curve(fski_probe *probe, const fski_cubic *curve) {
    fski_splitter splitter;
    fski_splitter_start(&splitter, curve);
    fski_window point = {probe->point, probe->point};
    double close_enough = 1e-13 * (fabs(probe->point.x) + fabs(probe->point.y)) + FLT_MIN;
    do {
        fski_splitter_close_in(&splitter, &point, close_enough);
        fski_probe_side(probe, splitter.part.p[0], splitter.part.p[3]);
    } while (fski_splitter_next(&splitter));
}

bool fsk_path_contains(const fsk_path *path, fsk_fill_rule rule, const fsk_matrix *matrix, fsk_point point) {
    if (!fski_finite2(point.x, point.y) || (matrix && !fski_matrix_is_finite(matrix))) return false;
    fski_probe probe = {.point = {point.x, point.y}};
    /* Far-off points would lose the translation, so the point goes to them instead. */
    if (matrix && fski_is_vast(fski_map_bounds(matrix, path->bounds)) && fski_determinant(matrix) != 0) {
        probe.point = fski_unmap(matrix, probe.point);
        matrix = NULL;
    }
    fski_window window = {probe.point, probe.point};
    for (fski_reader reader = reader_of(path, matrix); fski_read_near(&reader, &window);) {
        const fski_vec *p = reader.segment.p;
        if (reader.verb == FSKI_VERB_MOVE) continue;
        if (reader.verb == FSKI_VERB_CUBIC) probe_curve(&probe, &reader.segment);
        else fski_probe_side(&probe, p[0], p[3]);
        if (fski_reader_ends_contour(&reader)) fski_probe_side(&probe, p[3], reader.start);
    }
    return probe.touched || (rule == FSK_FILL_EVEN_ODD ? probe.winding % 2 : probe.winding) != 0;
}

bool fsk_path_stroke_contains(const fsk_path *path, const fsk_stroke *stroke, const fsk_matrix *matrix,
                              fsk_point point) {
    fski_nib nib;
    if (!fski_finite2(point.x, point.y) || !fski_nib_init(&nib, stroke, matrix)) return false;
    fski_vec at = {point.x, point.y};
    fski_probe probe = probe_stroke(&nib, path, &(fski_window){at, at}, 1e-4 * nib.radius * nib.scale);
    return probe.touched || probe.winding != 0;
}
