/*
 * Paths and the plane geometry around them. None of this needs a device.
 *
 * Paths are built as in HTML Canvas 2D: y points down, angles are radians that turn clockwise from the x axis,
 * a line or curve with no current point starts a contour at its first point, and a call that is given a NaN or
 * an infinity adds nothing. If memory runs out the path remembers, and drawing it is an error until it is reset.
 */
#ifndef FRISKET_PATH_H
#define FRISKET_PATH_H

#include <frisket/base.h>

FSK_BEGIN_DECLS

#define FSK_PI 3.14159265358979323846f

typedef struct fsk_point {
    float x, y;
} fsk_point;

/** A negative width or height reaches the other way from (x, y). */
typedef struct fsk_rect {
    float x, y, width, height;
} fsk_rect;

/** Takes (x, y) to (a x + c y + e, b x + d y + f). */
typedef struct fsk_matrix {
    float a, b, c, d, e, f;
} fsk_matrix;

/** The matrix that moves nothing. */
FSK_API fsk_matrix fsk_matrix_identity(void);

/** The matrix that moves by (x, y). */
FSK_API fsk_matrix fsk_matrix_translation(float x, float y);

/** The matrix that scales about the origin. */
FSK_API fsk_matrix fsk_matrix_scaling(float x, float y);

/** The matrix that turns clockwise about the origin. */
FSK_API fsk_matrix fsk_matrix_rotation(float radians);

/** The matrix that applies `inner` first, and then `outer`. */
FSK_API fsk_matrix fsk_matrix_multiply(fsk_matrix outer, fsk_matrix inner);

/** Gives the matrix that undoes `matrix`, or returns false if there is none. */
FSK_API bool fsk_matrix_invert(fsk_matrix matrix, fsk_matrix *inverse);

/** Where `matrix` takes `point`. */
FSK_API fsk_point fsk_matrix_apply(fsk_matrix matrix, fsk_point point);

typedef enum fsk_fill_rule {
    FSK_FILL_NONZERO,  /**< Inside is where the outline winds round any number of times but 0. */
    FSK_FILL_EVEN_ODD, /**< Inside is where it winds round an odd number of times. */
} fsk_fill_rule;

typedef struct fsk_path fsk_path;

/** Creates an empty path. `host` is copied, and may be NULL. */
FSK_API fsk_result fsk_path_create(const fsk_host *host, fsk_path **path);

/** Destroys a path. NULL is ignored. */
FSK_API void fsk_path_destroy(fsk_path *path);

/** Empties a path, and keeps its memory for the next use. */
FSK_API void fsk_path_reset(fsk_path *path);

/** Starts a new contour. */
FSK_API void fsk_path_move_to(fsk_path *path, float x, float y);

/** Adds a straight line. */
FSK_API void fsk_path_line_to(fsk_path *path, float x, float y);

/** Adds a quadratic Bezier curve. */
FSK_API void fsk_path_quad_to(fsk_path *path, float control_x, float control_y, float x, float y);

/** Adds a cubic Bezier curve. */
FSK_API void fsk_path_cubic_to(fsk_path *path, float x1, float y1, float x2, float y2, float x, float y);

/** Joins the contour to its start. What is added next starts a new contour there. */
FSK_API void fsk_path_close(fsk_path *path);

/** Adds a line to the start of a circular arc, and the arc. A negative radius adds nothing. */
FSK_API void fsk_path_arc(fsk_path *path, float center_x, float center_y, float radius, float start_angle,
                          float end_angle, bool counterclockwise);

/** Heads for (x1, y1), and turns towards (x2, y2) along an arc that touches both lines. */
FSK_API void fsk_path_arc_to(fsk_path *path, float x1, float y1, float x2, float y2, float radius);

/** Adds an arc to (x, y) as SVG's `A` command does, except that `rotation` is in radians. */
FSK_API void fsk_path_elliptical_arc_to(fsk_path *path, float radius_x, float radius_y, float rotation, bool large_arc,
                                        bool clockwise, float x, float y);

/** Adds a closed contour, clockwise if the sizes are positive. */
FSK_API void fsk_path_add_rect(fsk_path *path, fsk_rect rect);

/** Adds a closed, clockwise contour. The radii go clockwise from the top left, and shrink together to fit. */
FSK_API void fsk_path_add_rounded_rect(fsk_path *path, fsk_rect rect, const float radii[4]);

/** Adds a closed, clockwise contour. */
FSK_API void fsk_path_add_circle(fsk_path *path, float center_x, float center_y, float radius);

/** Adds a closed, clockwise contour. */
FSK_API void fsk_path_add_ellipse(fsk_path *path, float center_x, float center_y, float radius_x, float radius_y);

/**
 * Adds SVG path data, such as "M0 0 h10 a5 5 0 0 1 -10 0z". Malformed data is FSK_ERROR_BAD_DATA, with a message
 * that gives the place and the cause; as in SVG, the commands before that place are kept.
 */
FSK_API fsk_result fsk_path_add_svg(fsk_path *path, const char *data);

/**
 * The same, with a call after each move, close or segment in the data. A segment can be any number of verbs, so this
 * tells where SVG's markers go. The callback may read the path.
 */
FSK_API fsk_result fsk_path_add_svg_segments(fsk_path *path, const char *data, void (*on_segment)(void *user),
                                             void *user);

/** Adds the contours of `source`, which may be `path` itself, under `matrix`. Here and below, NULL is the identity. */
FSK_API void fsk_path_add_path(fsk_path *path, const fsk_path *source, const fsk_matrix *matrix);

/* ---- Reading a path ---- */

/** What a path is stored as. Every contour starts with a move; quadratics and arcs have become cubics. */
typedef enum fsk_verb { FSK_VERB_MOVE, FSK_VERB_LINE, FSK_VERB_CUBIC, FSK_VERB_CLOSE } fsk_verb;

/** One verb of a path, and the place of a walk through it. */
typedef struct fsk_path_step {
    fsk_verb verb;
    fsk_point from, to;             /**< The current point before and after it. */
    fsk_point controls[2];          /**< A cubic's. For other verbs, `from` and `to` again. */
    fsk_point start;                /**< Of the contour. */
    size_t verbs_read, points_read; /**< For fsk_path_next() alone. */
} fsk_path_step;

/** Moves on to the next verb, or returns false: `for (fsk_path_step step = {0}; fsk_path_next(path, &step);)`. */
FSK_API bool fsk_path_next(const fsk_path *path, fsk_path_step *step);

/* ---- Strokes ---- */

/** How an open contour or a dash ends. One of no length is just its two caps. */
typedef enum fsk_cap { FSK_CAP_BUTT, FSK_CAP_ROUND, FSK_CAP_SQUARE } fsk_cap;

/** How a stroke turns a corner. */
typedef enum fsk_join { FSK_JOIN_MITER, FSK_JOIN_ROUND, FSK_JOIN_BEVEL } fsk_join;

/** How a path is stroked. Zero, or NULL for all of it, means the default. A NaN or an infinity draws nothing. */
typedef struct fsk_stroke {
    float width; /**< Default: 1. A negative width draws nothing. */
    fsk_cap cap;
    fsk_join join;
    float miter_limit; /**< A miter longer than this many widths is bevelled. From 1 to 10,000. Default: 10. */
    /** Lengths, on and off in turn; an odd number is read twice. If one is negative or all are 0, the line is solid. */
    const float *dashes;
    size_t dash_count;
    float dash_offset; /**< How far into the pattern each contour starts. */
    bool hairline;     /**< The width and dashes are in pixels, whatever the transform and the pixel ratio. */
} fsk_stroke;

enum {
    FSK_MAX_DASHES = 1 << 18,         /**< With more in view, a stroke is drawn solid, in the dashes' mean tone. */
    FSK_MAX_OUTLINE_POINTS = 1 << 23, /**< A stroke whose outline needs more is FSK_ERROR_LIMIT. */
};

/**
 * Adds the outline of a stroke of `source` under `matrix`, to be filled or clipped to by the nonzero rule. It is made
 * of lines, which may cross inside it, and strays by about `tolerance` at most; 0 means 1/500 of the width. Past either
 * limit above it is FSK_ERROR_LIMIT, and adds nothing.
 */
FSK_API fsk_result fsk_path_add_stroke(fsk_path *path, const fsk_path *source, const fsk_stroke *stroke,
                                       const fsk_matrix *matrix, float tolerance);

/* ---- Measuring and hit tests. These allocate nothing, and several threads may share the path. ---- */

/** The length of all contours, with the lines that close them. */
FSK_API float fsk_path_get_length(const fsk_path *path);

/**
 * Gives the point this far along the path, and the unit tangent there; either may be NULL. `length` is clamped to the
 * path's own, and at a corner or between contours the later segment counts. False for an empty path or a NaN.
 */
FSK_API bool fsk_path_get_point_at(const fsk_path *path, float length, fsk_point *point, fsk_point *tangent);

/** The smallest rectangle round the path's lines and curves under `matrix`. All zero if it has none. */
FSK_API fsk_rect fsk_path_get_bounds(const fsk_path *path, const fsk_matrix *matrix);

/** The same for a stroke, with its caps, joins and dashes, to 1/10,000 of its size. */
FSK_API fsk_rect fsk_path_get_stroke_bounds(const fsk_path *path, const fsk_stroke *stroke, const fsk_matrix *matrix);

/** Whether `point` is inside the filled path, as `matrix` places it, or on its border. */
FSK_API bool fsk_path_contains(const fsk_path *path, fsk_fill_rule rule, const fsk_matrix *matrix, fsk_point point);

/** The same for a stroke. A curved border is placed to 1/10,000 of the width. */
FSK_API bool fsk_path_stroke_contains(const fsk_path *path, const fsk_stroke *stroke, const fsk_matrix *matrix,
                                      fsk_point point);

FSK_END_DECLS
#endif
