/* Two pictures of one place, by day and by night. They are plain canvas calls, and know nothing of transitions. */
#include "show.h"

#include <math.h>

enum { HILLS = 4, STARS = 140, TREES = 9 };

typedef struct palette {
    uint32_t sky[3], light, hills[HILLS], tree;
    fsk_point light_at; /* As shares of the picture. */
    int stars;
} palette;

/* Multiples of an irrational number spread evenly. */
static float scatter(int index, float step) { return fmodf(0.37f + (float)index * step, 1); }

static float hill_top(int hill, float x, fsk_point size) {
    float along = (x - size.x / 2) / size.y, n = (float)hill;
    return size.y * (0.55f + 0.11f * n + 0.045f * sinf(along * (5.2f - n) + 2.3f * n + 0.8f) +
                     0.018f * (1 - n / HILLS) * sinf(along * 13 + 4 * n));
}

static void draw_sky(fsk_canvas *canvas, fsk_point size, const palette *colors) {
    fsk_gradient_stop stops[3];
    for (int i = 0; i < 3; i++) stops[i] = (fsk_gradient_stop){(float)i / 2, fsk_color_rgb(colors->sky[i], 1)};
    fsk_gradient sky = fsk_gradient_linear(0, 0, 0, 0.62f * size.y, stops, 3);
    fsk_canvas_fill_rect(canvas, (fsk_rect){0, 0, size.x, size.y}, fsk_paint_gradient(&sky));
    for (int i = 0; i < colors->stars; i++) {
        float brightness = scatter(i * i, 0.618034f);
        fsk_canvas_fill_circle(canvas, size.x * scatter(i, 0.754878f), 0.6f * size.y * scatter(i * (i + 7), 0.569840f),
                               size.y * (0.001f + 0.002f * brightness),
                               fsk_paint_rgb(0xFFFFFF, 0.3f + 0.6f * brightness));
    }

    fsk_point at = {colors->light_at.x * size.x, colors->light_at.y * size.y};
    const fsk_gradient_stop fading[] = {{0, fsk_color_rgb(colors->light, 0.6f)},
                                        {0.4f, fsk_color_rgb(colors->light, 0.15f)},
                                        {1, fsk_color_rgb(colors->light, 0)}};
    fsk_gradient glow = fsk_gradient_radial(at.x, at.y, 0.36f * size.y, fading, 3);
    fsk_canvas_fill_circle(canvas, at.x, at.y, 0.36f * size.y, fsk_paint_gradient(&glow));
    fsk_canvas_fill_circle(canvas, at.x, at.y, 0.08f * size.y, fsk_paint_rgb(colors->light, 1));
}

static void add_tree(fsk_path *path, fsk_point foot, float height) {
    for (int tier = 0; tier < 3; tier++) {
        float base = foot.y - height * 0.25f * (float)tier, half = height * (0.24f - 0.05f * (float)tier);
        fsk_path_move_to(path, foot.x - half, base);
        fsk_path_line_to(path, foot.x, base - height / 2);
        fsk_path_line_to(path, foot.x + half, base);
    }
}

static void draw_scenery(const show *self, fsk_canvas *canvas, const palette *colors) {
    fsk_point size = self->size;
    fsk_path *path = self->path;
    draw_sky(canvas, size, colors);
    for (int hill = 0; hill < HILLS; hill++) {
        fsk_path_reset(path);
        fsk_path_move_to(path, size.x, size.y);
        fsk_path_line_to(path, 0, size.y);
        for (int i = 0; i <= 128; i++)
            fsk_path_line_to(path, size.x * (float)i / 128, hill_top(hill, size.x * (float)i / 128, size));
        fsk_canvas_fill_path(canvas, path, FSK_FILL_NONZERO, fsk_paint_rgb(colors->hills[hill], 1));
    }
    fsk_path_reset(path);
    for (int i = 0; i < TREES; i++) {
        float x = size.x / 2 + 1.7f * size.y * (scatter(i, 0.618034f) - 0.5f);
        add_tree(path, (fsk_point){x, hill_top(HILLS - 1, x, size) + 0.03f * size.y},
                 size.y * (0.12f + 0.1f * scatter(i, 0.414214f)));
    }
    fsk_canvas_fill_path(canvas, path, FSK_FILL_NONZERO, fsk_paint_rgb(colors->tree, 1));
}

void draw_day(void *user, fsk_canvas *canvas) {
    static const palette DAY = {
        {0x3D8BEB, 0x8FD0F7, 0xFFE6B3}, 0xFFF8D6, {0x9CCFB8, 0x6DB88A, 0x45A066, 0x2B8150}, 0x17573F, {0.3f, 0.3f}};
    draw_scenery(user, canvas, &DAY);
}

void draw_night(void *user, fsk_canvas *canvas) {
    static const palette NIGHT = {{0x141145, 0x46278A, 0xE0609A},
                                  0xFFE9F0,
                                  {0x7A3C94, 0x54297C, 0x351C60, 0x1E1242},
                                  0x0D0826,
                                  {0.7f, 0.24f},
                                  STARS};
    draw_scenery(user, canvas, &NIGHT);
}
