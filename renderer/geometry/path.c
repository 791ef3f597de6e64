/* A path's storage, and its lines and curves. */
#include "geometry/path.h"

#include "geometry/cubic.h"
#include "geometry/hash.h"

fsk_result fsk_path_create(const fsk_host *host, fsk_path **path) {
    if (!path) return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_path_create: `path` is NULL");
    *path = fsk_host_allocate(host, 1, sizeof **path);
    if (!*path) return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "fsk_path_create: out of memory");
    if (host) (*path)->host = *host;
    return FSK_OK;
}

void fski_path_release(fsk_path *path) {
    fsk_host_free(&path->host, path->verbs.items);
    fsk_host_free(&path->host, path->points.items);
    fsk_host_free(&path->host, path->stretches.items);
}

void fsk_path_destroy(fsk_path *path) {
    if (!path) return;
    fsk_host host = path->host;
    fski_path_release(path);
    fsk_host_free(&host, path);
}

void fsk_path_reset(fsk_path *path) {
    path->verbs.count = path->points.count = path->stretches.count = 0;
    path->digest = 0;
    path->out_of_memory = false;
}

/* The most that one call adds: a move and a cubic. */
enum { MOST_VERBS = 2, MOST_POINTS = 4 };

bool fski_path_reserve(fsk_path *path, size_t verbs, size_t points) {
    const fsk_host *host = &path->host;
    return fsk_host_reserve(host, &path->verbs.items, &path->verbs.capacity, verbs + MOST_VERBS, 1) &&
           fsk_host_reserve(host, &path->points.items, &path->points.capacity, points + MOST_POINTS,
                            sizeof(fsk_point)) &&
           fsk_host_reserve(host, &path->stretches.items, &path->stretches.capacity, verbs / FSKI_STRETCH,
                            sizeof(fski_stretch));
}

static inline bool make_room(fsk_path *path) {
    if (!FSKI_ARRAY_ROOM(&path->host, path->verbs, MOST_VERBS) ||
        !FSKI_ARRAY_ROOM(&path->host, path->points, MOST_POINTS))
        path->out_of_memory = true;
    return !path->out_of_memory;
}

/* The digest is a sum, in which each point is known by its place and its verb, so none waits for the one before. */
static inline void add_to_digest(fsk_path *path, fski_verb verb, fsk_point point) {
    path->digest +=
        fski_hash_floats(((uint64_t)path->points.count * 4 + verb + 1) * 0xA0761D6478BD642Fu, point.x, point.y);
}

static inline void add_point(fsk_path *path, fski_verb verb, fsk_point point) {
    add_to_digest(path, verb, point);
    path->bounds = fski_bounds_with(path->bounds, point);
    path->points.items[path->points.count++] = path->current = point;
}

static void add_verb(fsk_path *path, fski_verb verb) { path->verbs.items[path->verbs.count++] = (uint8_t)verb; }

static void add_stretch(fsk_path *path) {
    size_t first_verb = path->verbs.count - FSKI_STRETCH, count = FSKI_STRETCH + 1;
    for (size_t i = 0; i < FSKI_STRETCH; i++) count += path->verbs.items[first_verb + i] == FSKI_VERB_CUBIC ? 2 : 0;
    fski_bounds bounds = fski_bounds_of(path->points.items + path->points.count - count, count);
    path->run = 0;
    if (!FSKI_ARRAY_ROOM(&path->host, path->stretches, 1)) path->out_of_memory = true;
    else path->stretches.items[path->stretches.count++] = (fski_stretch){first_verb, path->points.count - 1, bounds};
}

static inline void end_segment(fsk_path *path, fski_verb verb, fsk_point point) {
    add_point(path, verb, point);
    add_verb(path, verb);
    if (++path->run == FSKI_STRETCH) add_stretch(path);
}

static void start_contour(fsk_path *path, fsk_point point) {
    if (path->points.count == 0) path->bounds = FSKI_NO_BOUNDS;
    path->run = 0;
    add_point(path, FSKI_VERB_MOVE, path->start = point);
    add_verb(path, FSKI_VERB_MOVE);
}

static bool is_closed(const fsk_path *path) { return path->verbs.items[path->verbs.count - 1] == FSKI_VERB_CLOSE; }

/* Sees that a contour is open for a segment whose first point is `first`. */
static inline bool begin_segment(fsk_path *path, fsk_point first) {
    if (!make_room(path)) return false;
    if (path->verbs.count == 0) start_contour(path, first);
    else if (is_closed(path)) start_contour(path, path->start);
    return true;
}

void fsk_path_move_to(fsk_path *path, float x, float y) {
    if (fski_finite2(x, y) && make_room(path)) start_contour(path, (fsk_point){x, y});
}

void fsk_path_line_to(fsk_path *path, float x, float y) {
    if (path->verbs.count == 0) {
        fsk_path_move_to(path, x, y);
    } else if (fski_finite2(x, y) && begin_segment(path, (fsk_point){x, y})) {
        end_segment(path, FSKI_VERB_LINE, (fsk_point){x, y});
    }
}

void fsk_path_cubic_to(fsk_path *path, float x1, float y1, float x2, float y2, float x, float y) {
    if (!fski_finite4(x1, y1, x2, y2) || !fski_finite2(x, y) || !begin_segment(path, (fsk_point){x1, y1})) return;
    add_point(path, FSKI_VERB_CUBIC, (fsk_point){x1, y1});
    add_point(path, FSKI_VERB_CUBIC, (fsk_point){x2, y2});
    end_segment(path, FSKI_VERB_CUBIC, (fsk_point){x, y});
}

static float two_thirds_towards(float from, float to) { return (float)((from + 2.0 * to) / 3); }

void fsk_path_quad_to(fsk_path *path, float control_x, float control_y, float x, float y) {
    if (!fski_finite4(control_x, control_y, x, y) || !begin_segment(path, (fsk_point){control_x, control_y})) return;
    fsk_point from = path->current;
    fsk_path_cubic_to(path, two_thirds_towards(from.x, control_x), two_thirds_towards(from.y, control_y),
                      two_thirds_towards(x, control_x), two_thirds_towards(y, control_y), x, y);
}

void fsk_path_close(fsk_path *path) {
    if (path->verbs.count == 0 || is_closed(path) || !make_room(path)) return;
    add_to_digest(path, FSKI_VERB_CLOSE, path->start);
    add_verb(path, FSKI_VERB_CLOSE);
    path->current = path->start;
}

void fsk_path_add_path(fsk_path *path, const fsk_path *source, const fsk_matrix *matrix) {
    fsk_matrix m = matrix ? *matrix : fsk_matrix_identity();
    if (!fski_matrix_is_finite(&m)) return;
    /* Counted first, since a path may be added to itself. */
    size_t verb_count = source->verbs.count;
    path->out_of_memory |= source->out_of_memory;
    for (fski_reader reader = {.path = source, .matrix = &m}; reader.verbs_read < verb_count && fski_read(&reader);) {
        const fski_vec *p = reader.segment.p;
        fsk_point first = fski_to_point(p[1]), second = fski_to_point(p[2]), end = fski_to_point(p[3]);
        switch (reader.verb) {
        case FSKI_VERB_MOVE: fsk_path_move_to(path, end.x, end.y); break;
        case FSKI_VERB_LINE: fsk_path_line_to(path, end.x, end.y); break;
        case FSKI_VERB_CUBIC: fsk_path_cubic_to(path, first.x, first.y, second.x, second.y, end.x, end.y); break;
        case FSKI_VERB_CLOSE: fsk_path_close(path); break;
        }
    }
}

bool fsk_path_next(const fsk_path *path, fsk_path_step *step) {
    if (step->verbs_read >= path->verbs.count) return false;
    fsk_verb verb = path->verbs.items[step->verbs_read];
    size_t count = verb == FSK_VERB_CUBIC ? 3 : verb != FSK_VERB_CLOSE;
    if (step->points_read + count > path->points.count) return false; /* the path has changed under the walk */
    step->verbs_read++;
    step->verb = verb;
    step->from = step->to;
    const fsk_point *points = path->points.items + step->points_read;
    step->points_read += count;
    step->to = count ? points[count - 1] : step->start;
    step->controls[0] = count == 3 ? points[0] : step->from;
    step->controls[1] = count == 3 ? points[1] : step->to;
    if (verb == FSK_VERB_MOVE) step->start = step->to;
    return true;
}
