#include "geometry/pen.h"

/* A curve that needs more steps than this is halved, so that what is out of view can be passed over. */
enum { MAX_STEPS = 32 };

/* Going through this many lengths of a pattern out of view counts as making a dash, so a long pattern costs no more. */
enum { SKIPS_PER_DASH = 64 };

/* How often a step of a curve may be halved where it turns fast. */
enum { MAX_STEP_HALVINGS = 14 };

typedef struct dash {
    size_t index;
    bool on;
    double left;
} dash;

typedef struct pen {
    const fski_nib *nib;
    fski_trail *trail;
    dash dash, first_dash;
    int64_t dashes_left;
    bool down;

    /* The contour. */
    bool closed;
    bool moved;     /* it has had some length */
    bool seam_open; /* it is closed, and the pen came down at its very start... */
    fski_pose seam; /* ...like this */
} pen;

/* ---- Dashes ---- */

static void next_dash(const fski_nib *nib, dash *d) {
    d->index = d->index + 1 < nib->style.dash_count ? d->index + 1 : 0;
    d->on = !d->on;
    d->left = nib->style.dashes[d->index];
}

/* Gives how many lengths of the pattern it went through. */
static size_t skip_dashes(const fski_nib *nib, dash *d, double length) {
    size_t count = 0;
    length = fmod(length, nib->dash_period);
    if (length < 0) length += nib->dash_period;
    for (; length > 0 && length >= d->left; next_dash(nib, d), count++) length -= d->left;
    d->left -= length;
    return count;
}

static void put_down(pen *p, const fski_pose *pose) {
    if (p->down) return;
    bool seam = p->closed && !p->moved && p->dash.left > 0;
    if (seam) {
        p->seam_open = true;
        p->seam = *pose;
    }
    p->trail->begin(p->trail, pose, !seam);
    p->down = true;
}

static void lift(pen *p, bool capped) {
    if (p->down) p->trail->end(p->trail, capped);
    p->down = false;
}

/* Goes by a stretch that is out of view. */
static void pass_over(pen *p, double length) {
    lift(p, true);
    if (p->nib->dash_period > 0) p->dashes_left -= (int64_t)(skip_dashes(p->nib, &p->dash, length) / SKIPS_PER_DASH);
    p->moved = true;
}

static void draw_step(pen *p, const fski_pose *from, const fski_pose *to, double length, bool straight) {
    put_down(p, from);
    if (straight) p->trail->line(p->trail, to, length);
    else p->trail->sweep(p->trail, to);
}

static fski_pose pose_between(const fski_pose *from, const fski_pose *to, double share) {
    return (fski_pose){fski_along(from->at, fski_sub(to->at, from->at), share),
                       fski_unit(fski_along(from->heading, fski_sub(to->heading, from->heading), share), to->heading)};
}

/* Draws the dashes that end within a step, and returns how far along it the last of them or their gaps ends. */
static double finish_dashes(pen *p, fski_pose *from, const fski_pose *to, double length, bool straight) {
    fski_pose start = *from;
    double done = 0;
    for (; p->dash.left <= length - done && p->dashes_left >= 0 && !p->trail->failed; next_dash(p->nib, &p->dash)) {
        done += p->dash.left;
        fski_pose end = pose_between(&start, to, done / length);
        if (p->dash.on) {
            draw_step(p, from, &end, p->dash.left, straight);
            lift(p, true);
            p->dashes_left--;
        }
        p->moved |= done > 0;
        *from = end;
    }
    return done;
}

static inline void take_step(pen *p, fski_pose from, const fski_pose *to, double length, bool straight) {
    double done = length > 0 && p->dash.left <= length ? finish_dashes(p, &from, to, length, straight) : 0;
    /* A dash that would start at the very end waits for the next step, whose heading it needs. */
    if (p->dash.on && (done < length || (length == 0 && p->down))) draw_step(p, &from, to, length - done, straight);
    p->dash.left = fski_maxd(p->dash.left - (length - done), 0); /* it overruns if the dashes ran out */
    p->moved |= length > 0;
}

/* ---- Lines ---- */

/* Moves `end` along the line from `a` to `b` until it is within the view. False if the line misses it. */
static bool pull_into_view(const fski_window *view, fski_vec a, fski_vec b, fski_vec *end) {
    double x = fski_mind(fski_maxd(end->x, view->low.x), view->high.x);
    if (x != end->x) *end = (fski_vec){x, fski_line_at(a.x, a.y, b.x, b.y, x)};
    double y = fski_mind(fski_maxd(end->y, view->low.y), view->high.y);
    if (y != end->y) *end = (fski_vec){fski_line_at(a.y, a.x, b.y, b.x, y), y};
    return end->x >= view->low.x && end->x <= view->high.x;
}

static void follow_line(pen *p, fski_vec a, fski_vec b) {
    const fski_window *view = &p->nib->view;
    double length = fski_length(fski_sub(b, a));
    if (length == 0) return;
    fski_vec heading = fski_times(fski_sub(b, a), 1 / length);
    fski_pose from = {a, heading}, to = {b, heading};
    bool starts_in_view = fski_window_holds(view, a), ends_in_view = fski_window_holds(view, b);
    if (starts_in_view && ends_in_view) {
        take_step(p, from, &to, length, true);
    } else if (fski_cubic_misses(&(fski_cubic){{a, a, b, b}}, view) || !pull_into_view(view, a, b, &from.at) ||
               !pull_into_view(view, a, b, &to.at)) {
        pass_over(p, length);
    } else {
        if (!starts_in_view) pass_over(p, fski_length(fski_sub(from.at, a)));
        take_step(p, from, &to, fski_length(fski_sub(to.at, from.at)), true);
        if (!ends_in_view) pass_over(p, fski_length(fski_sub(b, to.at)));
    }
}

/* A solid line that stays in view needs none of that, and most of a long one is such. */
static void hurry_along(pen *p, fski_reader *reader) {
    const fski_nib nib = *p->nib;
    const fsk_point *points = reader->path->points.items + reader->points_read;
    fski_vec from = reader->segment.p[3];
    size_t count = 0, most = fski_lines_ahead(reader);
    for (; count < most; count++) {
        fski_vec to = {points[count].x, points[count].y};
        if (nib.style.hairline) to = fski_map(&nib.to_pen, to);
        if (!fski_window_holds(&nib.view, to)) break;
        fski_vec way = fski_sub(to, from);
        double length = fski_length(way);
        if (length > 0) p->trail->line(p->trail, &(fski_pose){to, fski_times(way, 1 / length)}, length);
        from = to;
    }
    if (count) fski_skip_lines(reader, count);
}

/* ---- Curves ---- */

/* A pose on a curve, with its time, and its way from the start, which a far-off place would blur. */
typedef struct station {
    fski_pose pose;
    fski_vec gone;
    double t;
} station;

static inline station station_at(const fski_cubic *curve, const fski_powers *powers, double t, fski_vec otherwise) {
    fski_vec gone = fski_displacement(powers, t);
    return (station){{fski_add(curve->p[0], gone), fski_unit(fski_velocity(powers, t), otherwise)}, gone, t};
}

static inline bool is_gentle(const station *from, const station *to, double least_dot) {
    fski_vec chord = fski_sub(to->gone, from->gone);
    double ahead = fski_dot(from->pose.heading, chord);
    return fski_dot(from->pose.heading, to->pose.heading) >= least_dot &&
           ahead * fabs(ahead) >= least_dot * least_dot * fski_dot(chord, chord);
}

static inline void step_between(pen *p, const station *from, const station *to) {
    if (p->nib->dash_period == 0 && p->down) {
        p->trail->sweep(p->trail, &to->pose);
        return;
    }
    /* An arc is longer than its chord by a 24th of its angle squared. */
    double dot = fski_dot(from->pose.heading, to->pose.heading), chord = fski_length(fski_sub(to->gone, from->gone));
    take_step(p, from->pose, &to->pose, chord * (1 + (1 - dot) / 12), false);
}

/* Goes in shorter steps, where the curve turns so fast that the nib's ends would cut corners. */
static void step_carefully(pen *p, const fski_cubic *curve, const fski_powers *powers, station from, station to) {
    station ahead[MAX_STEP_HALVINGS + 1] = {to};
    double shortest = (to.t - from.t) * 1.5 / (1 << MAX_STEP_HALVINGS);
    for (int last = 0; last >= 0;) {
        if (ahead[last].t - from.t > shortest && !is_gentle(&from, &ahead[last], p->nib->turn.x)) {
            ahead[last + 1] = station_at(curve, powers, (from.t + ahead[last].t) / 2, from.pose.heading);
            last++;
        } else {
            step_between(p, &from, &ahead[last]);
            from = ahead[last--];
        }
    }
}

/* Steps are even in time. They are all worked out first, so that their roots and divisions overlap. */
static void sweep_part(pen *p, const fski_cubic *curve, const fski_powers *powers, int steps) {
    station stations[MAX_STEPS + 2];
    fski_vec heading = fski_cubic_first_heading(curve);
    if (fski_dot(heading, heading) == 0) return;
    stations[0] = (station){{curve->p[0], heading}};
    stations[steps] = (station){{curve->p[3], fski_cubic_last_heading(curve)}, fski_displacement(powers, 1), 1};
    for (int i = 1; i < steps; i++) stations[i] = station_at(curve, powers, (double)i / steps, heading);
    for (const station *s = stations; s < stations + steps; s++) {
        if (is_gentle(s, s + 1, p->nib->turn.x)) step_between(p, s, s + 1);
        else step_carefully(p, curve, powers, s[0], s[1]);
    }
}

/* Whether a part, however straight, is worth halving for the dashes that it may have out of view. */
static bool hides_many_dashes(const fski_nib *nib, const fski_cubic *part) {
    return nib->dash_period > 0 && fski_length(fski_sub(part->p[3], part->p[0])) > MAX_STEPS * nib->dash_period &&
           !(fski_window_holds(&nib->view, part->p[0]) && fski_window_holds(&nib->view, part->p[3]));
}

static void follow_curve(pen *p, const fski_cubic *curve) {
    const fski_nib *nib = p->nib;
    fski_pose start = {curve->p[0], fski_cubic_first_heading(curve)};
    if (fski_dot(start.heading, start.heading) == 0) return;
    if (p->down) p->trail->line(p->trail, &start, 0);

    fski_splitter splitter;
    fski_splitter_start(&splitter, curve);
    for (bool more = true; more;) {
        fski_powers powers = fski_cubic_powers(&splitter.part);
        double steps = fski_chords_needed(&powers, nib->tolerance);
        if (fski_cubic_misses(&splitter.part, &nib->view))
            pass_over(p, nib->dash_period > 0 ? fski_cubic_length(&powers, 1) : 0);
        else if ((steps >= MAX_STEPS || hides_many_dashes(nib, &splitter.part)) && fski_splitter_halve(&splitter))
            continue;
        else sweep_part(p, &splitter.part, &powers, (int)fski_mind(steps, MAX_STEPS) + 1);
        more = fski_splitter_next(&splitter);
    }
}

/* ---- Contours ---- */

static void begin_contour(pen *p, const fski_reader *reader) {
    const uint8_t *verb = reader->path->verbs.items + reader->verbs_read;
    const uint8_t *end = reader->path->verbs.items + reader->path->verbs.count;
    const uint8_t *next = memchr(verb, FSKI_VERB_MOVE, (size_t)(end - verb));
    p->closed = (next ? next : end)[-1] == FSKI_VERB_CLOSE;
    p->moved = p->seam_open = false;
    p->dash = p->first_dash;
}

static void end_contour(pen *p, fski_vec at) {
    if (!p->moved && p->dash.on && fski_window_holds(&p->nib->view, at)) {
        /* A contour of no length is its two caps. */
        p->moved = true;
        put_down(p, &(fski_pose){at, {1, 0}});
    }
    /* The start of a closed contour is still owed a corner or a cap. */
    if (p->seam_open && p->down) p->trail->line(p->trail, &p->seam, 0);
    else if (p->seam_open) put_down(p, &p->seam);
    lift(p, !p->seam_open);
}

bool fski_pen_draw(const fski_nib *nib, const fsk_path *path, fski_trail *trail) {
    pen p = {.nib = nib, .trail = trail, .first_dash = {.on = true, .left = INFINITY}, .dashes_left = FSK_MAX_DASHES};
    if (nib->dash_period > 0) {
        p.first_dash.left = nib->style.dashes[0];
        skip_dashes(nib, &p.first_dash, nib->style.dash_offset);
    }
    fski_reader reader = {.path = path, .matrix = &nib->to_pen};
    const fski_vec *points = reader.segment.p;
    /* Dashes need the length of what is out of view. */
    fski_window wanted = nib->dash_period > 0 ? FSKI_WHOLE_PLANE : nib->view;
    while (p.dashes_left >= 0 && !trail->failed && fski_read_near(&reader, &wanted)) {
        if (reader.verb == FSKI_VERB_MOVE) {
            begin_contour(&p, &reader);
            continue;
        }
        if (reader.verb == FSKI_VERB_CUBIC) follow_curve(&p, &reader.segment);
        else follow_line(&p, points[0], points[3]);
        if (p.down && nib->dash_period == 0) hurry_along(&p, &reader);
        if (fski_reader_ends_contour(&reader)) end_contour(&p, points[3]);
    }
    return p.dashes_left >= 0;
}
