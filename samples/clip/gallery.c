/* The gallery. Each exhibit draws about the origin. */
#include "clip.h"

#include <math.h>

enum { CARD_WIDTH = 252, CARD_HEIGHT = 324, MARGIN = 24, LEAVES = 1000 };

#define TURN (2 * FSK_PI)
#define CARD ((fsk_rect){-CARD_WIDTH / 2.0f, -CARD_HEIGHT / 2.0f, CARD_WIDTH, CARD_HEIGHT})

static const uint32_t CARD_COLOR = 0x1E2233, CREAM = 0xFFF1D6;

typedef struct gallery {
    fsk_canvas *canvas;
    fsk_path *path;
    fsk_image *photo;
    float phase; /* An angle. Every motion is a whole multiple of it, so the animation loops. */
} gallery;

/* Covers a square with the photo's middle. */
static void draw_photo(const gallery *g, float side) {
    fsk_rect whole = fsk_image_get_rect(g->photo);
    float part = fminf(whole.width, whole.height);
    fsk_canvas_draw_image_part(g->canvas, g->photo,
                               (fsk_rect){(whole.width - part) / 2, (whole.height - part) / 2, part, part},
                               (fsk_rect){-side / 2, -side / 2, side, side});
}

static fsk_point polar(float radius, float angle) { return (fsk_point){radius * sinf(angle), -radius * cosf(angle)}; }

/* A smooth outline that swings between two radii, and goes `laps` times round before it closes. */
static const fsk_path *flower(const gallery *g, int petals, int laps, float inner, float outer, float angle) {
    fsk_path_reset(g->path);
    for (int i = 0, steps = 48 * petals; i < steps; i++) {
        float along = TURN * (float)i / (float)steps, swing = 0.5f + 0.5f * cosf((float)petals * along);
        fsk_point at = polar(inner + (outer - inner) * swing, angle + (float)laps * along);
        fsk_path_line_to(g->path, at.x, at.y);
    }
    return g->path;
}

/* ---- In the middle ---- */

static void round_photo(const gallery *g) {
    fsk_path_reset(g->path);
    fsk_path_add_circle(g->path, 0, 0, 226);
    fsk_canvas_save(g->canvas);
    fsk_canvas_clip_path(g->canvas, g->path, 0);
    draw_photo(g, 700);
    fsk_canvas_restore(g->canvas);
}

/* Each leaf is a clip of its own. Those that do not overlap share a stencil ref, and their draw calls. */
static void thousand_clips(const gallery *g) {
    fsk_matrix upright = fsk_canvas_get_transform(g->canvas);
    fsk_path_reset(g->path);
    fsk_path_add_svg(g->path, "M0 -1 Q1.15 0 0 1 Q-1.15 0 0 -1");
    for (int i = 0; i < LEAVES; i++) {
        float out = (float)i / LEAVES, angle = 2.399963f * (float)i + g->phase; /* the golden angle */
        float wave = 0.5f + 0.5f * sinf(5 * angle - 7 * out + 12 * g->phase);
        float size = (11.5f - 7.5f * out) * (0.72f + 0.28f * wave);
        fsk_point at = polar(sqrtf(243 * 243 + out * (340 * 340 - 243 * 243)), angle);

        fsk_canvas_save(g->canvas);
        fsk_canvas_translate(g->canvas, at.x, at.y);
        fsk_canvas_rotate(g->canvas, angle + 0.6f);
        fsk_canvas_scale(g->canvas, size, size);
        fsk_canvas_clip_path(g->canvas, g->path, 0);
        fsk_canvas_set_transform(g->canvas, upright); /* The clip stays where it was made. */
        draw_photo(g, 700);
        fsk_canvas_restore(g->canvas);
    }
}

/* ---- The cards ---- */

static void clip_to_lens(const gallery *g, int index) {
    fsk_point at = polar(46 + 5 * sinf(10 * g->phase), TURN * (float)index / 3 + 3 * g->phase);
    fsk_canvas_clip_circle(g->canvas, at.x, at.y, 68, 0);
}

/* Three siblings tint the photo, and it is clear wherever two of them meet. */
static void overlapping_clips(const gallery *g) {
    const uint32_t tints[3] = {0xFF4F8B, 0xFFC145, 0x2FD4E0};
    for (int i = 0; i < 6; i++) {
        fsk_canvas_save(g->canvas);
        clip_to_lens(g, i);
        if (i >= 3) clip_to_lens(g, i + 1);
        draw_photo(g, 240);
        if (i < 3) fsk_canvas_fill_rect(g->canvas, CARD, fsk_paint_rgb(tints[i], 0.72f));
        fsk_canvas_restore(g->canvas);
    }
}

/* Each square is turned a little further, and loses its corners to those before it. */
static void nested_clips(const gallery *g) {
    const uint32_t colors[] = {0x2A2659, 0x3D2C70, 0x573380, 0x753A8A, 0x97428D, 0xB94C8A,
                               0xD85A82, 0xF07178, 0xFC9070, 0xFFB273, 0xFFD48F, CREAM};
    fsk_matrix upright = fsk_canvas_get_transform(g->canvas);
    float half = 172;
    for (size_t i = 0; i < SAMPLE_COUNT(colors); i++, half *= 0.897f) {
        fsk_canvas_rotate(g->canvas, (float)(i + 1) * 0.24f * cosf(4 * g->phase));
        fsk_canvas_clip_rounded_rect(g->canvas, (fsk_rect){-half, -half, 2 * half, 2 * half}, half * 0.3f, 0);
        fsk_canvas_set_transform(g->canvas, upright);
        fsk_canvas_fill_rect(g->canvas, CARD, fsk_paint_rgb(colors[i], 1));
    }
    fsk_canvas_clip_circle(g->canvas, 0, 0, half - 4, 0);
    draw_photo(g, 3 * half);
}

/* The photo is drawn everywhere but in the holes. */
static void inverse_clip(const gallery *g) {
    fsk_canvas_fill_circle(g->canvas, 0, 0, 22, fsk_paint_rgb(0xFFC145, 1));
    flower(g, 6, 1, 48, 78, 2 * g->phase);
    for (int i = 0; i < 18; i++) {
        fsk_point at = polar(100, TURN * (float)i / 18 - g->phase);
        fsk_path_add_circle(g->path, at.x, at.y, 7 + 3 * cosf(TURN * (float)i / 3 + 15 * g->phase));
    }
    fsk_canvas_clip_path(g->canvas, g->path, FSK_CLIP_INVERSE);
    draw_photo(g, CARD_HEIGHT);
}

/* One outline that crosses itself again and again. */
static void even_odd_clip(const gallery *g) {
    flower(g, 12, 7, 30 + 8 * sinf(8 * g->phase), 114, -g->phase);
    fsk_canvas_clip_path(g->canvas, g->path, FSK_CLIP_EVEN_ODD);
    draw_photo(g, 240);
}

void draw_gallery(fsk_canvas *canvas, fsk_path *path, fsk_image *photo, double seconds) {
    const double seconds_a_loop = 90;
    gallery g = {canvas, path, photo, TURN * (float)fmod(seconds / seconds_a_loop, 1)};
    fsk_canvas_translate(canvas, GALLERY_WIDTH / 2.0f, GALLERY_HEIGHT / 2.0f);
    round_photo(&g);
    thousand_clips(&g);

    void (*const exhibits[])(const gallery *) = {overlapping_clips, nested_clips, inverse_clip, even_odd_clip};
    const float across = (GALLERY_WIDTH - CARD_WIDTH) / 2.0f - MARGIN, down = (CARD_HEIGHT + MARGIN) / 2.0f;
    for (size_t i = 0; i < SAMPLE_COUNT(exhibits); i++) {
        fsk_canvas_save(canvas);
        fsk_canvas_translate(canvas, i % 2 ? across : -across, i / 2 ? down : -down);
        fsk_canvas_clip_rounded_rect(canvas, CARD, 22, 0);
        fsk_canvas_fill_rect(canvas, CARD, fsk_paint_rgb(CARD_COLOR, 1));
        exhibits[i](&g);
        fsk_canvas_restore(canvas);
    }
}
