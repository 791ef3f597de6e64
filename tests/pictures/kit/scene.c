#include "kit/scene.h"

#include <math.h>

picture noise(int32_t width, int32_t height, uint64_t seed, bool opaque) {
    picture made = picture_new(width, height);
    for (uint8_t *texel = made.pixels; texel < made.pixels + picture_bytes(made); texel += 4) {
        int bits = random_below(&seed, 1 << 24), alpha = opaque ? 255 : random_below(&seed, 256);
        for (int i = 0; i < 3; i++) texel[i] = (uint8_t)((bits >> 8 * i & 255) * alpha / 255);
        texel[3] = (uint8_t)alpha;
    }
    return made;
}

picture checkerboard(int32_t width, int32_t height) {
    picture board = picture_filled(width, height, BLACK);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = y % 2; x < width; x += 2) memset(pixel_at(board, x, y), 255, 4);
    return board;
}

model_image noise_image(rig *r, int32_t width, int32_t height, uint64_t seed) {
    picture pixels = noise(width, height, seed, seed % 2);
    return (model_image){rig_image(r, pixels), pixels};
}

static bool one_in(scene *s, int count) { return random_below(&s->seed, count) == 0; }

/* The numbers are drawn in a loop, because the order in which a call's arguments are worked out varies. */
static void draw_fractions(scene *s, float *fractions, size_t count) {
    for (size_t i = 0; i < count; i++) fractions[i] = random_between(&s->seed, 0, 1);
}

static fsk_rect random_rect(scene *s) {
    float f[4];
    draw_fractions(s, f, COUNT(f));
    float width = s->smallest * powf(s->largest / s->smallest, f[0]), height = width * powf(2.5f, 2 * f[1] - 1);
    fsk_rect rect = {f[2] * s->width - width / 2, f[3] * s->height - height / 2, width, height};
    return one_in(s, 3) ? (fsk_rect){floorf(rect.x), floorf(rect.y), ceilf(width), ceilf(height)} : rect;
}

static void add_scribble(scene *s, fsk_rect within) {
    for (int i = 0, count = 3 + random_below(&s->seed, 5); i < count; i++) {
        float p[6];
        draw_fractions(s, p, COUNT(p));
        for (size_t k = 0; k < COUNT(p); k++)
            p[k] = k % 2 ? within.y + p[k] * within.height : within.x + p[k] * within.width;
        if (i == 0) both_move_to(s->rig, p[0], p[1]);
        else if (one_in(s, 2)) both_line_to(s->rig, p[0], p[1]);
        else if (one_in(s, 2)) both_quad_to(s->rig, p[0], p[1], p[2], p[3]);
        else both_cubic_to(s->rig, p[0], p[1], p[2], p[3], p[4], p[5]);
    }
    if (one_in(s, 2)) both_close(s->rig);
}

shape random_shape(scene *s) {
    fsk_rect rect = random_rect(s);
    float radius = rect.width / 2, x = rect.x + radius, y = rect.y + rect.height / 2;
    switch (random_below(&s->seed, 8)) {
    case 0: return (shape){SHAPE_RECT, rect};
    case 1: return (shape){SHAPE_ROUNDED, rect, random_between(&s->seed, 0, radius)};
    case 2: return circle(x, y, radius);
    case 3: return (shape){SHAPE_ELLIPSE, rect};
    case 4: both_add_star(s->rig, x, y, radius, 7, one_in(s, 2) ? 2 : -3); break;
    case 5:
        both_add_rounded_rect(s->rig, rect, one_in(s, 2) ? 0 : radius / 2);
        if (one_in(s, 2)) both_add_ellipse(s->rig, x, y, radius * 0.7f, rect.height * 0.6f);
        break;
    default:
        for (int contours = 1 + one_in(s, 2); contours > 0; contours--) add_scribble(s, rect);
    }
    return the_path(one_in(s, 2) ? FSK_FILL_EVEN_ODD : FSK_FILL_NONZERO);
}

void random_transform(scene *s) {
    float f[4], x = roundf(s->width / 2), y = roundf(s->height / 2);
    draw_fractions(s, f, COUNT(f));
    float angle = 2 * FSK_PI * f[0], scale = 0.7f + 0.7f * f[1], stretch = 0.7f + 0.7f * f[2];
    const fsk_matrix choices[] = {
        placement(x + roundf(20 * f[2]), y - roundf(20 * f[3]), 0, 1, 1),
        placement(x + 20 * f[2], y - 20 * f[3], 0, scale, scale),
        placement(x, y, 0, -scale, stretch),
        placement(x, y, floorf(4 * f[0]) * FSK_PI / 2, 1, 1),
        placement(x, y, angle, scale, scale),
        placement(x, y, angle, scale, -stretch),
        {1, f[0] - 0.5f, f[1] - 0.5f, 1, x, y},
    };
    both_transform(s->rig, choices[random_below(&s->seed, COUNT(choices))]);
    both_transform(s->rig, placement(-x, -y, 0, 1, 1));
}

static void random_image(scene *s) {
    model_image image = s->images[random_below(&s->seed, SCENE_IMAGES)];
    fsk_rect from = fsk_image_get_rect(image.image), to = random_rect(s);
    if (one_in(s, 2)) from = (fsk_rect){1, 2, from.width - 3, from.height - 3};
    if (one_in(s, 4)) to = (fsk_rect){floorf(to.x), floorf(to.y), from.width, from.height};
    model_draw_image(s->model, image, one_in(s, 3) ? FSK_IMAGE_FILTER_NEAREST : FSK_IMAGE_FILTER_BILINEAR, from, to);
}

void random_draw(scene *s) {
    fsk_color color = random_color(&s->seed);
    model_save(s->model);
    if (one_in(s, 3)) random_transform(s);
    if (one_in(s, 8)) model_set_alpha(s->model, random_between(&s->seed, 0, 1));
    if (s->images[0].image && one_in(s, 5)) random_image(s);
    else model_fill(s->model, random_shape(s), color);
    model_restore(s->model);
}

/* The same seed gives the same clip. Returns whether it is an inverse one. */
static bool random_clip(scene s, uint64_t seed) {
    s.seed = seed;
    s.smallest *= 2;
    s.largest *= 2;
    if (one_in(&s, 4)) random_transform(&s);
    fsk_clip_flags flags = one_in(&s, 4) ? FSK_CLIP_HARD : 0;
    if (one_in(&s, 5)) flags |= FSK_CLIP_INVERSE;
    model_clip(s.model, random_shape(&s), flags);
    return flags & FSK_CLIP_INVERSE;
}

/* NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it. */
void random_tree(scene *s, int children, int depth) {
    uint64_t first_clip = s->seed << 20;
    for (int i = 0; i < children; i++) {
        if (depth == 0 || one_in(s, 3)) {
            random_draw(s);
            continue;
        }
        model_save(s->model);
        bool inverse = random_clip(*s, first_clip + (uint64_t)(one_in(s, 3) ? random_below(&s->seed, i + 1) : i));
        if (!inverse && one_in(s, 2)) model_flood(s->model, random_color(&s->seed));
        random_tree(s, random_below(&s->seed, 5), depth - 1);
        model_restore(s->model);
    }
}
