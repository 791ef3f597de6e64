/*
 * Implements scenes.h for the one file of scenes in a program, and gives it building blocks.
 * Every random draw has a statement of its own: C leaves argument order unspecified.
 */
#ifndef SCENE_KIT_H
#define SCENE_KIT_H

#include "scenes.h"

#include <math.h>

#define TAU 6.2831853f
enum { MAX_POINTS = 100000 };

/* Scenes are laid out at this size, and enlarged to fill a larger target. */
enum { PAGE_WIDTH = 1280, PAGE_HEIGHT = 720 };

typedef struct {
    float x, y;
} point;

typedef struct {
    painter *p;
    uint32_t rng;
    float scale;
    int frame;
    scene_path path; /* views the two arrays below */
    uint8_t verbs[MAX_POINTS];
    float xy[2 * MAX_POINTS];
} context;

/* ---- Random numbers: a 32-bit LCG, of which the top 24 bits are used ---- */

static inline uint32_t next24(context *c) {
    c->rng = c->rng * 1664525u + 1013904223u;
    return c->rng >> 8;
}

static inline float uniform(context *c, float lo, float hi) {
    return lo + (hi - lo) * ((float)next24(c) / 16777216.0f);
}

/* 0 to n-1, for n <= 256. */
static inline int pick(context *c, int n) { return (int)(next24(c) * (uint32_t)n >> 24); }

static inline point position(context *c) {
    point at;
    at.x = uniform(c, 0, PAGE_WIDTH);
    at.y = uniform(c, 0, PAGE_HEIGHT);
    return at;
}

static inline scene_color color(context *c, uint8_t alpha) {
    scene_color k;
    k.r = (uint8_t)pick(c, 224);
    k.g = (uint8_t)pick(c, 224);
    k.b = (uint8_t)pick(c, 224);
    k.a = alpha;
    return k;
}

/* ---- Building blocks ---- */

static inline int scaled(const context *c, int count) {
    int n = (int)((float)count * c->scale + 0.5f);
    return n < 1 ? 1 : n;
}

static inline void path_reset(context *c) { c->path = (scene_path){c->verbs, c->xy, 0, 0}; }
static inline void path_verb(context *c, int verb) { c->verbs[c->path.verb_count++] = (uint8_t)verb; }

static inline void path_point(context *c, float x, float y) {
    float *xy = c->xy + 2 * c->path.point_count++;
    xy[0] = x;
    xy[1] = y;
}

/* Starts the path, or continues it with a line. */
static inline void path_to(context *c, float x, float y) {
    path_verb(c, c->path.verb_count ? SCENE_LINE : SCENE_MOVE);
    path_point(c, x, y);
}

static inline void path_star(context *c, point at, int tips, float outer, float inner, float angle) {
    path_reset(c);
    for (int i = 0; i < 2 * tips; i++) {
        float a = angle + TAU * (float)i / (float)(2 * tips), r = i & 1 ? inner : outer;
        path_to(c, at.x + r * cosf(a), at.y + r * sinf(a));
    }
    path_verb(c, SCENE_CLOSE);
}

/* A line chart: noise that decays towards y. */
static inline void path_chart(context *c, int points, float x, float y, float width, float step) {
    float v = 0;
    path_reset(c);
    for (int i = 0; i < points; i++) {
        v = 0.98f * v + uniform(c, -step, step);
        path_to(c, x + width * (float)i / (float)(points - 1), y + v);
    }
}

/* A closed Catmull-Rom spline through 8 knots. With `crossed`, two of them swap, so that it crosses itself. */
static inline void path_blob(context *c, point at, float radius, int crossed) {
    enum { KNOTS = 8 };
    point k[KNOTS];
    float angle = uniform(c, 0, TAU);
    for (int j = 0; j < KNOTS; j++) {
        float r = radius * (j & 1 ? uniform(c, 0.3f, 0.6f) : uniform(c, 0.8f, 1));
        float a = angle + TAU * (float)j / KNOTS;
        k[j] = (point){at.x + r * cosf(a), at.y + r * sinf(a)};
    }
    if (crossed) {
        point t = k[0];
        k[0] = k[2];
        k[2] = t;
    }
    path_reset(c);
    path_to(c, k[0].x, k[0].y);
    for (int j = 0; j < KNOTS; j++) {
        point a = k[(j + KNOTS - 1) % KNOTS], b = k[j], d = k[(j + 1) % KNOTS], e = k[(j + 2) % KNOTS];
        path_verb(c, SCENE_CUBIC);
        path_point(c, b.x + (d.x - a.x) / 6, b.y + (d.y - a.y) / 6);
        path_point(c, d.x - (e.x - b.x) / 6, d.y - (e.y - b.y) / 6);
        path_point(c, d.x, d.y);
    }
    path_verb(c, SCENE_CLOSE);
}

static inline void place(painter *p, point at, float angle) {
    float s = sinf(angle), k = cosf(angle);
    p->transform(p, (const float[6]){k, s, -s, k, at.x, at.y});
}

/* A translucent circle, square or rounded square. */
static inline void shape(context *c, point at, float min_size, float max_size) {
    painter *p = c->p;
    int kind = pick(c, 3);
    float size = uniform(c, min_size, max_size), r = size / 2;
    scene_color k = color(c, 160);
    if (kind == 0) p->fill_circle(p, at.x, at.y, r, k);
    else if (kind == 1) p->fill_rect(p, at.x - r, at.y - r, size, size, k);
    else p->fill_rrect(p, at.x - r, at.y - r, size, size, size / 4, k);
}

/* A capital, lower-case letters, a space and digits, like "Qwertyu 1234". */
static inline void label(context *c, char *out, int letters, int digits) {
    for (int i = 0; i < letters; i++) *out++ = (char)((i ? 'a' : 'A') + pick(c, 26));
    *out++ = ' ';
    for (int i = 0; i < digits; i++) *out++ = (char)('0' + pick(c, 10));
    *out = 0;
}

/* ---- scenes.h ---- */

typedef struct {
    const char *name;
    void (*draw)(context *);
} scene_entry;

/* The including file defines it, and ends it with an entry of zeros. */
extern const scene_entry SCENES[];

int scene_count(void) {
    int count = 0;
    while (SCENES[count].name) count++;
    return count;
}

const char *scene_name(int scene) { return SCENES[scene].name; }

void scene_draw(int scene, painter *p, const scene_params *params) {
    static context c;
    c.p = p;
    c.rng = params->seed * 2654435761u + (uint32_t)scene;
    c.scale = params->scale;
    c.frame = params->frame;
    /* The R2 sequence: offsets in [0,1) that never repeat. */
    double f = params->frame + 1;
    point offset = {(float)fmod(f * 0.7548776662, 1), (float)fmod(f * 0.5698402910, 1)};
    p->begin_frame(p, (scene_color){255, 255, 255, 255});
    const float zoom = (float)SCENE_WIDTH / PAGE_WIDTH;
    p->transform(p, (const float[6]){zoom, 0, 0, zoom, offset.x, offset.y});
    SCENES[scene].draw(&c);
    p->end_frame(p);
}

/* A tinted ramp with a checkerboard; opaque within radius 32, fading out towards the corners. */
void scene_image(int image, uint8_t *rgba) {
    for (int y = 0; y < SCENE_IMAGE_SIZE; y++) {
        for (int x = 0; x < SCENE_IMAGE_SIZE; x++, rgba += 4) {
            float distance = hypotf((float)x - 31.5f, (float)y - 31.5f);
            int alpha = (int)(255 * fminf(1, (48 - distance) / 16));
            int check = (x / 16 + y / 16) & 1 ? 40 : 0;
            int ramp[3] = {x, y, 63 - x};
            for (int k = 0; k < 3; k++)
                rgba[k] = (uint8_t)(((image >> k & 1 ? 150 : 20) + ramp[k] + check) * alpha / 255);
            rgba[3] = (uint8_t)alpha;
        }
    }
}

#endif
