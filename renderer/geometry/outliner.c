#include "geometry/outliner.h"

enum { LEFT, RIGHT };

typedef struct outliner {
    fski_trail trail;
    const fski_nib *nib;
    fski_vec across, down, origin; /* the matrix to pixels */
    fski_pose pose;
    double straight; /* the length of the line that led here */
    bool owed;       /* the sides stop short of the pose, since a corner may move their ends */
    bool ring;       /* the pen came down with no cap */
    fski_outcome outcome;

    /* The left side goes straight into the polygon. The right waits in its spare points, to be reversed. */
    fski_polygon *polygon;

    fski_probe *probe;
    bool started[2];
    fski_vec first[2], last[2];
} outliner;

void fski_probe_side(fski_probe *probe, fski_vec from, fski_vec to) {
    fski_vec p = probe->point;
    probe->bounds = fski_window_with(probe->bounds, to);
    if (p.y < fski_mind(from.y, to.y) || p.y > fski_maxd(from.y, to.y)) return;
    if (from.y == to.y) {
        probe->touched |= p.x >= fski_mind(from.x, to.x) && p.x <= fski_maxd(from.x, to.x);
        return;
    }
    double x = p.y == from.y ? from.x : p.y == to.y ? to.x : fski_line_at(from.y, from.x, to.y, to.x, p.y);
    probe->touched |= x == p.x;
    if (x < p.x) probe->winding += (to.y > p.y) - (from.y > p.y);
}

/* ---- Where the points go ---- */

static bool give_up(outliner *o, fski_outcome outcome) {
    o->outcome = outcome;
    o->trail.failed = true;
    return false;
}

static bool has_room(outliner *o, fski_points *points, size_t extra) {
    if (o->trail.failed) return false;
    if (points->count + extra > FSK_MAX_OUTLINE_POINTS) return give_up(o, FSKI_TOO_MANY_POINTS);
    return FSKI_ARRAY_ROOM(o->polygon->host, *points, extra) || give_up(o, FSKI_NO_MEMORY);
}

static void show_to_probe(outliner *o, int side, fski_vec point) {
    if (!o->started[side]) o->first[side] = point;
    else if (side == LEFT) fski_probe_side(o->probe, o->last[side], point);
    else fski_probe_side(o->probe, point, o->last[side]);
    o->started[side] = true;
    o->last[side] = point;
    if (--o->probe->patience == 0) give_up(o, FSKI_TOO_MANY_POINTS);
}

static inline __attribute__((always_inline)) void add_point(outliner *o, int side, fski_vec point) {
    point = fski_add(fski_add(fski_times(o->across, point.x), fski_times(o->down, point.y)), o->origin);
    if (!o->polygon) {
        show_to_probe(o, side, point);
        return;
    }
    fski_points *points = side == LEFT ? &o->polygon->points : &o->polygon->spare;
    bool fits = points->count < points->capacity && points->count < FSK_MAX_OUTLINE_POINTS;
    if (fits || has_room(o, points, 1)) points->items[points->count++] = fski_polygon_point(o->polygon, point);
}

static void end_contour(outliner *o) {
    if (!fski_polygon_end_contour(o->polygon)) give_up(o, FSKI_NO_MEMORY);
}

/* Joins the two sides into one contour, or leaves them as the two of a ring. */
static void join_sides(outliner *o, bool ring) {
    fski_polygon *polygon = o->polygon;
    if (!polygon) {
        fski_probe_side(o->probe, o->last[LEFT], o->last[RIGHT]);
        fski_probe_side(o->probe, o->first[RIGHT], o->first[LEFT]);
        o->started[LEFT] = o->started[RIGHT] = false;
        return;
    }
    if (ring) end_contour(o);
    if (!has_room(o, &polygon->points, polygon->spare.count)) return;
    while (polygon->spare.count)
        polygon->points.items[polygon->points.count++] = polygon->spare.items[--polygon->spare.count];
    end_contour(o);
}

/* ---- The nib's ends ---- */

static double reach(const outliner *o, int side) { return side == LEFT ? o->nib->radius : -o->nib->radius; }

static fski_vec nib_end(const outliner *o, int side, fski_vec at, fski_vec heading) {
    return fski_along(at, fski_left_of(heading), reach(o, side));
}

static void add_end(outliner *o, int side, fski_vec heading) {
    add_point(o, side, nib_end(o, side, o->pose.at, heading));
}

static void catch_up(outliner *o) {
    for (int side = LEFT; o->owed && side <= RIGHT; side++) add_end(o, side, o->pose.heading);
    o->owed = false;
}

/* The side that goes the long way round a turn. */
static int outer_side(fski_vec from, fski_vec to) { return fski_cross(from, to) >= 0 ? LEFT : RIGHT; }

/* Turns `heading` one step nearer to `goal`, unless it is within a step already. */
static bool turn_towards(const outliner *o, int outer, fski_vec *heading, fski_vec goal) {
    fski_vec turn = o->nib->turn;
    if (fski_dot(*heading, goal) >= turn.x - 1e-12) return false;
    *heading = fski_along(fski_times(*heading, turn.x), fski_left_of(*heading), outer == LEFT ? -turn.y : turn.y);
    return true;
}

/* Adds the points between the ends of an arc about the pose. */
static void add_arc(outliner *o, int side, fski_vec from, fski_vec to) {
    while (turn_towards(o, side, &from, to)) add_end(o, side, from);
}

/* Adds the points between the nib's ends, from its left round the front to its right. */
static void add_cap(outliner *o, fski_vec heading) {
    fski_vec back = fski_times(heading, -1), ahead = fski_along(o->pose.at, heading, o->nib->radius);
    if (o->nib->style.cap == FSK_CAP_ROUND) add_arc(o, LEFT, heading, back);
    if (o->nib->style.cap != FSK_CAP_SQUARE) return;
    add_point(o, LEFT, nib_end(o, LEFT, ahead, heading));
    add_point(o, LEFT, nib_end(o, RIGHT, ahead, heading));
}

/* ---- Following the pen ---- */

static void begin(fski_trail *trail, const fski_pose *pose, bool capped) {
    outliner *o = (outliner *)trail;
    o->pose = *pose;
    o->straight = 0;
    o->ring = !capped;
    o->owed = true;
    if (capped) add_cap(o, fski_times(pose->heading, -1));
    catch_up(o);
}

static void add_corner(outliner *o, fski_vec after, double next_length) {
    fski_vec before = o->pose.heading;
    double dot = fski_dot(before, after), sine = fabs(fski_cross(before, after)), radius = o->nib->radius;
    if (dot > 0 && radius * sine < o->nib->tolerance / 8) {
        catch_up(o);
        return;
    }
    int outer = outer_side(before, after), inner = !outer;
    /* Along this "heading", the nib's ends are where the sides of the two lines meet. */
    fski_vec meeting = fski_times(fski_add(before, after), 1 / fski_maxd(1 + dot, 1e-12));

    if (o->owed) add_end(o, outer, before);
    if (o->nib->style.join == FSK_JOIN_ROUND) add_arc(o, outer, before, after);
    if (fski_nib_miters(o->nib, dot)) add_end(o, outer, meeting);
    add_end(o, outer, after);

    /* The inner sides can stop where they meet if what they overlap leaves half of each line to its other corner. */
    if (2 * radius * sine < fski_mind(o->straight, next_length) * fski_mind(1 + dot - 1e-9, 1)) {
        add_end(o, inner, meeting);
    } else {
        if (o->owed) add_end(o, inner, before);
        add_point(o, inner, o->pose.at);
        add_end(o, inner, after);
    }
    o->owed = false;
}

static void line(fski_trail *trail, const fski_pose *to, double length) {
    outliner *o = (outliner *)trail;
    add_corner(o, to->heading, length);
    o->pose = *to;
    o->straight = length;
    o->owed = length > 0;
}

static void sweep_gently(outliner *o, const fski_pose *to) {
    fski_pose from = o->pose;
    double advance = fski_maxd(fski_dot(fski_sub(to->at, from.at), to->heading), 0);
    for (int side = LEFT; side <= RIGHT; side++) {
        fski_vec end = nib_end(o, side, to->at, to->heading);
        double retreat = reach(o, side) * fski_dot(fski_left_of(from.heading), to->heading);
        if (retreat > advance) {
            /* The nib turns about a point on itself, and its end goes backwards. */
            fski_vec pivot = fski_along(from.at, fski_left_of(from.heading), reach(o, side) * advance / retreat);
            add_point(o, side, pivot);
            add_point(o, side, end);
            add_end(o, side, from.heading);
            add_point(o, side, pivot);
        }
        add_point(o, side, end);
    }
    o->pose = *to;
}

static void sweep(fski_trail *trail, const fski_pose *to) {
    outliner *o = (outliner *)trail;
    catch_up(o);
    o->straight = 0;
    /* Most steps take both ends of the nib forwards. */
    fski_vec left = fski_times(fski_left_of(to->heading), o->nib->radius);
    if (fski_dot(o->pose.heading, to->heading) >= o->nib->turn.x &&
        fabs(fski_dot(left, o->pose.heading)) <= fski_dot(fski_sub(to->at, o->pose.at), to->heading)) {
        o->pose = *to;
        add_point(o, LEFT, fski_add(to->at, left));
        add_point(o, RIGHT, fski_sub(to->at, left));
        return;
    }
    /* At a cusp the nib spins on the spot. */
    fski_pose spun = o->pose;
    int outer = outer_side(spun.heading, to->heading);
    while (turn_towards(o, outer, &spun.heading, to->heading)) sweep_gently(o, &spun);
    sweep_gently(o, to);
}

static void end(fski_trail *trail, bool capped) {
    outliner *o = (outliner *)trail;
    o->owed |= !capped; /* to meet the contour's start exactly */
    catch_up(o);
    if (capped) add_cap(o, o->pose.heading);
    join_sides(o, o->ring && !capped);
}

static fski_outcome outline(outliner *o, const fsk_path *path) {
    const fsk_matrix *m = &o->nib->to_pixels;
    o->across = (fski_vec){m->a, m->b};
    o->down = (fski_vec){m->c, m->d};
    o->origin = (fski_vec){m->e, m->f};
    o->trail = (fski_trail){begin, line, sweep, end};
    return fski_pen_draw(o->nib, path, &o->trail) ? o->outcome : FSKI_TOO_MANY_DASHES;
}

fski_outcome fski_outline_polygon(const fski_nib *nib, const fsk_path *path, fski_polygon *polygon) {
    fski_polygon_clear(polygon);
    return outline(&(outliner){.nib = nib, .polygon = polygon}, path);
}

fski_outcome fski_outline_probe(const fski_nib *nib, const fsk_path *path, fski_probe *probe) {
    return outline(&(outliner){.nib = nib, .probe = probe}, path);
}
