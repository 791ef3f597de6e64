/* What a path is made of. */
#ifndef FRISKET_GEOMETRY_PATH_H
#define FRISKET_GEOMETRY_PATH_H

#include "geometry/array.h"
#include "geometry/matrix.h"

/* Every contour starts with a move. A quadratic is stored as the cubic that equals it. */
typedef enum fski_verb {
    FSKI_VERB_MOVE = FSK_VERB_MOVE,   /* one point */
    FSKI_VERB_LINE = FSK_VERB_LINE,   /* one point */
    FSKI_VERB_CUBIC = FSK_VERB_CUBIC, /* three points */
    FSKI_VERB_CLOSE = FSK_VERB_CLOSE, /* none */
} fski_verb;

/* This many lines and curves in a row, which can be passed over together when they are out of view. */
enum { FSKI_STRETCH = 64 };

typedef struct fski_stretch {
    size_t first_verb, last_point;
    fski_bounds bounds; /* round its points, and the one that it starts from */
} fski_stretch;

/* What drawing needs to know of the whole is kept up as it is built, so a long path that lasts is not read again. */
struct fsk_path {
    fsk_host host;
    FSKI_ARRAY(uint8_t) verbs;
    FSKI_ARRAY(fsk_point) points; /* all finite */
    fsk_point start, current;     /* of the last contour, if there is one */
    FSKI_ARRAY(fski_stretch) stretches;
    fski_bounds bounds; /* round the points, if there are any */
    uint64_t digest;    /* of the verbs and points */
    uint32_t run;       /* the lines and curves since the last move or stretch */
    bool out_of_memory;
};

/* Frees what a path holds, but not the path itself. */
void fski_path_release(fsk_path *path);

/* Makes room for this much in all, so that adding it cannot fail. False if memory ran out. */
bool fski_path_reserve(fsk_path *path, size_t verbs, size_t points);

/* Whether the outline of the filled path touches `bounds`, with curves placed to `tolerance`. */
bool fski_path_crosses(const fsk_path *path, const fsk_matrix *matrix, fski_bounds bounds, float tolerance);

/* Adds a closed, clockwise contour. The corners' radii go clockwise from the top left, and must fit. */
void fski_path_add_corners(fsk_path *path, fsk_rect rect, const fsk_point radii[4]);

#endif
