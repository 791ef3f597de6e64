/*
 * A stroke is what a straight nib sweeps as it is drawn along a path, held square to it.
 *
 * The pen (pen.c) follows the path, and comes down only where a dash is on and the nib could reach the view.
 * It tells its moves to a "trail", which makes of them an outline (outliner.c) or a field of distances (field.c).
 * All of it happens in the pen's own space, where the nib has one width: the path's space, or pixels for a hairline.
 */
#ifndef FRISKET_GEOMETRY_PEN_H
#define FRISKET_GEOMETRY_PEN_H

#include "geometry/cubic.h"

/* A stroke with its defaults filled in, placed under a matrix. */
typedef struct fski_nib {
    fsk_stroke style;
    fsk_matrix to_pen, to_pixels; /* one of them is the identity */
    double radius;                /* half the width */
    double scale;                 /* the most that `to_pixels` stretches anything */
    bool uniform;                 /* it stretches all directions alike */
    double dash_period;           /* 0 if it is solid */

    /* Set by fski_nib_aim(). */
    double tolerance;
    fski_vec turn;    /* the cosine and sine of the largest turn that one straight step may stand for */
    fski_window view; /* from outside this the nib cannot reach what is wanted */
} fski_nib;

/* What is wrong with a descriptor, or NULL. */
const char *fski_stroke_problem(const fsk_stroke *stroke);

/* Either may be NULL, for the defaults and the identity. False if such a stroke draws nothing. */
bool fski_nib_init(fski_nib *nib, const fsk_stroke *stroke, const fsk_matrix *matrix);

/* Says which pixels are wanted, or all if `view` is NULL, and to what part of a pixel. */
void fski_nib_aim(fski_nib *nib, const fski_window *view, double tolerance);

/* The stroke is nowhere farther than this from its path. */
static inline double fski_nib_reach(const fski_nib *nib) {
    return nib->radius * fski_maxd(nib->style.join == FSK_JOIN_MITER ? nib->style.miter_limit : 1, 1.5);
}

/* The share of the line that its dashes and their caps cover. */
double fski_nib_dash_share(const fski_nib *nib);

/* Whether a corner between headings with this dot product has a miter. */
static inline bool fski_nib_miters(const fski_nib *nib, double dot) {
    return nib->style.join == FSK_JOIN_MITER && (1 + dot) * nib->style.miter_limit * nib->style.miter_limit >= 2;
}

typedef struct fski_pose {
    fski_vec at, heading; /* a unit vector */
} fski_pose;

/* The unit vector to the left of a heading, as seen on the screen. */
static inline fski_vec fski_left_of(fski_vec heading) { return (fski_vec){heading.y, -heading.x}; }

/* Where a closed contour starts, the pen comes down and later lifts with no cap. */
typedef struct fski_trail fski_trail;
struct fski_trail {
    void (*begin)(fski_trail *trail, const fski_pose *pose, bool capped);
    /* Turns a corner to the new heading, and then goes straight for `length`, which may be 0. */
    void (*line)(fski_trail *trail, const fski_pose *to, double length);
    /* Takes one step of a curve, turning on the way. */
    void (*sweep)(fski_trail *trail, const fski_pose *to);
    void (*end)(fski_trail *trail, bool capped);
    bool failed; /* set by the trail, to stop the pen */
};

/* False if it stopped for having made FSK_MAX_DASHES dashes. */
bool fski_pen_draw(const fski_nib *nib, const fsk_path *path, fski_trail *trail);

#endif
