#include "geometry/pen.h"

/* A curve that needs more steps than this is halved, so that what is out of view can be passed over. */
enum { MAX_STEPS = 32 };

typedef struct dash {
    size_t index;
    bool on;
    double left;
} dash;

typedef struct pen {
    const fski_nib *nib;
    fski_trail *trail;
    dash dash, first_dash;
    int32_t dashes_left;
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

static void skip_dashes(const fski_nib *nib, dash *d, double length) {
    length = fmod(length, nib->dash_period);
    if (length < 0) length += nib->dash_period;
    for (; length > 0 && length >= d->left; next_dash(nib, d)) length -= d->left;
    d->left -= length;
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
    if (p->nib->dash_period > 0) skip_dashes(p->nib, &p->dash, length);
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
    for (; p->dash.left <= length - done && p->dashes_left >= 0; next_dash(p->nib, &p->dash)) {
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

/* ---- Curves ---- */

/* Steps are even in time, and shorter where the curve turns so fast that the nib's ends would cut corners. */
static void sweep_part(pen *p, const fski_cubic *curve, const fski_powers *powers, int steps) {
    fski_pose from = {curve->p[0], fski_cubic_first_heading(curve)};
    if (fski_dot(from.heading, from.heading) == 0) return;
    fski_vec last_heading = fski_cubic_last_heading(curve), gone = {0, 0};
    double longest = 1.0 / steps, span = longest, t = 0, least_dot = p->nib->turn.x;
    while (t < 1) {
        double next = t + span > 1 - 1e-9 ? 1 : t + span;
        fski_vec reached = fski_displacement(powers, next), chord = fski_sub(reached, gone);
        fski_pose to = {curve->p[3], last_heading};
        if (next < 1)
            to = (fski_pose){fski_add(curve->p[0], reached), fski_unit(fski_velocity(powers, next), from.heading)};
        double length = fski_length(chord), dot = fski_dot(from.heading, to.heading);
        if ((dot < least_dot || fski_dot(from.heading, chord) < least_dot * length) && span > 1e-5) {
            span /= 2;
            continue;
        }
        /* An arc is longer than its chord by a 24th of its angle squared. */
        take_step(p, from, &to, length * (1 + (1 - dot) / 12), false);
        if (1 - dot < (1 - least_dot) / 3) span = fski_mind(2 * span, longest);
        from = to;
        gone = reached;
        t = next;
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
    while (verb < end && *verb != FSKI_VERB_MOVE) verb++;
    p->closed = verb[-1] == FSKI_VERB_CLOSE;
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
    while (p.dashes_left >= 0 && !trail->failed && fski_read(&reader)) {
        if (reader.verb == FSKI_VERB_MOVE) {
            begin_contour(&p, &reader);
            continue;
        }
        if (reader.verb == FSKI_VERB_CUBIC) follow_curve(&p, &reader.segment);
        else follow_line(&p, points[0], points[3]);
        if (fski_reader_ends_contour(&reader)) end_contour(&p, points[3]);
    }
    return p.dashes_left >= 0;
}
