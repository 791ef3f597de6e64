/* Boxes of whole pixels. */
#ifndef FRISKET_GEOMETRY_BOX_H
#define FRISKET_GEOMETRY_BOX_H

#include <stdbool.h>
#include <stdint.h>

/* Holds the pixels with x0 <= x < x1 and y0 <= y < y1. */
typedef struct fski_box {
    int32_t x0, y0, x1, y1;
} fski_box;

/* The same, before rounding. */
typedef struct fski_bounds {
    float x0, y0, x1, y1;
} fski_bounds;

static inline int32_t fski_min(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t fski_max(int32_t a, int32_t b) { return a > b ? a : b; }

/* Unlike fminf and fmaxf these are one instruction. If `a` is NaN they give `b`. */
static inline float fski_minf(float a, float b) { return a < b ? a : b; }
static inline float fski_maxf(float a, float b) { return a > b ? a : b; }
static inline float fski_clampf(float value, float low, float high) { return fski_minf(fski_maxf(value, low), high); }

static inline bool fski_box_is_empty(fski_box box) { return box.x0 >= box.x1 || box.y0 >= box.y1; }

static inline int64_t fski_box_area(fski_box box) {
    return fski_box_is_empty(box) ? 0 : (int64_t)(box.x1 - box.x0) * (box.y1 - box.y0);
}

static inline fski_box fski_box_intersect(fski_box a, fski_box b) {
    return (fski_box){fski_max(a.x0, b.x0), fski_max(a.y0, b.y0), fski_min(a.x1, b.x1), fski_min(a.y1, b.y1)};
}

/* The empty box that a union starts from. */
#define FSKI_NO_BOX ((fski_box){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN})

static inline fski_box fski_box_union(fski_box a, fski_box b) {
    return (fski_box){fski_min(a.x0, b.x0), fski_min(a.y0, b.y0), fski_max(a.x1, b.x1), fski_max(a.y1, b.y1)};
}

/* An empty box stays empty. */
static inline fski_box fski_box_grown(fski_box box, int32_t x, int32_t y) {
    return fski_box_is_empty(box) ? (fski_box){0} : (fski_box){box.x0 - x, box.y0 - y, box.x1 + x, box.y1 + y};
}

static inline fski_box fski_box_offset(fski_box box, int32_t x, int32_t y) {
    return (fski_box){box.x0 + x, box.y0 + y, box.x1 + x, box.y1 + y};
}

static inline bool fski_box_contains(fski_box outer, fski_box inner) {
    return outer.x0 <= inner.x0 && outer.y0 <= inner.y0 && outer.x1 >= inner.x1 && outer.y1 >= inner.y1;
}

/* Far enough outside any target, and small enough for a float to hold exactly. */
#define FSKI_FAR 1048576.0f
#define FSKI_FAR_BOX ((fski_box){-(int32_t)FSKI_FAR, -(int32_t)FSKI_FAR, (int32_t)FSKI_FAR, (int32_t)FSKI_FAR})

static inline int32_t fski_floor(float value) {
    value = fski_clampf(value, -FSKI_FAR, FSKI_FAR);
    int32_t whole = (int32_t)value;
    return whole - ((float)whole > value);
}

static inline int32_t fski_ceil(float value) { return -fski_floor(-value); }

/* The pixels that `bounds` touches. */
static inline fski_box fski_box_around(fski_bounds bounds) {
    return (fski_box){fski_floor(bounds.x0), fski_floor(bounds.y0), fski_ceil(bounds.x1), fski_ceil(bounds.y1)};
}

/* The pixels that `box` touches once it has moved. */
static inline fski_box fski_box_moved(fski_box box, float x, float y) {
    return fski_box_around((fski_bounds){(float)box.x0 + x, (float)box.y0 + y, (float)box.x1 + x, (float)box.y1 + y});
}

/* The pixels that `bounds` covers wholly. */
static inline fski_box fski_box_within(fski_bounds bounds) {
    return (fski_box){fski_ceil(bounds.x0), fski_ceil(bounds.y0), fski_floor(bounds.x1), fski_floor(bounds.y1)};
}

#endif
