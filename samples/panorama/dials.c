/* A compass and a level. Their letters are strokes, so they need no font. Each is drawn round the origin. */
#include "dials.h"

#include <math.h>

enum { RADIUS = 48, MARGIN = 14, FULL_SIZE_VIEW = 480 };
enum { GLASS = 0x10141C, WHITE = 0xFFFFFF, RED = 0xFF6B4A, AMBER = 0xFFD166 };

static const char *const LETTERS[4] = {
    "M-3.2 4.2V-4.2L3.2 4.2V-4.2",
    "M2.7-4.2H-2.7V4.2H2.7M-2.7 0H2",
    "M2.8-3C1.6-5-2.8-4.8-2.8-2.1C-2.8 .6 3-.7 3 2.1C3 4.9-1.8 5-3 2.9",
    "M-5-4.2L-2.6 4.2L0-3.4L2.6 4.2L5-4.2",
};

static const fsk_path *shape(fsk_path *path, const char *data) {
    fsk_path_reset(path);
    fsk_path_add_svg(path, data);
    return path;
}

static void trace(fsk_canvas *canvas, const fsk_path *path, float width, fsk_paint paint) {
    fsk_canvas_stroke_path(canvas, path, &(fsk_stroke){width, FSK_CAP_ROUND, FSK_JOIN_ROUND}, paint);
}

/* A mark on the rim, clockwise from the top. */
static void add_tick(fsk_path *path, float angle, float length) {
    float x = sinf(angle), y = -cosf(angle), outer = RADIUS - 3.5F;
    fsk_path_move_to(path, outer * x, outer * y);
    fsk_path_line_to(path, (outer - length) * x, (outer - length) * y);
}

static void draw_glass(fsk_canvas *canvas) {
    fsk_canvas_save(canvas);
    fsk_canvas_set_shadow(canvas, (fsk_shadow){{0, 0, 0, 0.45F}, {0, 2}, 8});
    fsk_canvas_fill_circle(canvas, 0, 0, RADIUS, fsk_paint_rgb(GLASS, 0.72F));
    fsk_canvas_restore(canvas);
    fsk_canvas_stroke_circle(canvas, 0, 0, RADIUS - 0.5F, NULL, fsk_paint_rgb(WHITE, 0.35F));
}

/* The card turns under a fixed wedge, which is as wide as the view. */
static void draw_compass(fsk_canvas *canvas, fsk_path *path, float heading, float half_width) {
    draw_glass(canvas);
    const fsk_gradient_stop beam[] = {{0.1F, fsk_color_rgb(AMBER, 0)}, {1, fsk_color_rgb(AMBER, 0.4F)}};
    fsk_gradient glow = fsk_gradient_radial(0, 0, RADIUS, beam, SAMPLE_COUNT(beam));
    shape(path, "M0 0");
    fsk_path_arc(path, 0, 0, RADIUS - 1, -FSK_PI / 2 - half_width, -FSK_PI / 2 + half_width, false);
    fsk_canvas_fill_path(canvas, path, FSK_FILL_NONZERO, fsk_paint_gradient(&glow));

    fsk_path_reset(path);
    for (int degrees = 0; degrees < 360; degrees += 10)
        add_tick(path, glm_rad((float)degrees) - heading, degrees % 30 ? 1.5F : 4.5F);
    trace(canvas, path, 1, fsk_paint_rgb(WHITE, 0.75F));

    for (int quarter = 0; quarter < 4; quarter++) {
        float angle = (float)quarter * FSK_PI / 2 - heading;
        fsk_paint paint = fsk_paint_rgb(quarter == 0 ? RED : WHITE, 1);
        fsk_canvas_save(canvas);
        fsk_canvas_rotate(canvas, angle);
        fsk_canvas_scale(canvas, 1, quarter % 2 ? 0.65F : 1);
        fsk_canvas_fill_path(canvas, shape(path, "M0 0V-23L-4.5-4.5Z"), FSK_FILL_NONZERO, paint);
        paint.color.a = 0.55F;
        fsk_canvas_fill_path(canvas, shape(path, "M0 0V-23L4.5-4.5Z"), FSK_FILL_NONZERO, paint);
        fsk_canvas_restore(canvas);

        paint.color.a = 1;
        fsk_canvas_save(canvas);
        fsk_canvas_translate(canvas, 31.5F * sinf(angle), -31.5F * cosf(angle));
        trace(canvas, shape(path, LETTERS[quarter]), 1.7F, paint);
        fsk_canvas_restore(canvas);
    }
    fsk_canvas_fill_path(canvas, shape(path, "M0-43L-4.5-52H4.5Z"), FSK_FILL_NONZERO, fsk_paint_rgb(AMBER, 1));
}

/* An artificial horizon. At a pole, where there is no roll to speak of, the horizon has just left the ball. */
static void draw_level(fsk_canvas *canvas, fsk_path *path, float pitch, float roll) {
    const float ball = RADIUS - 11, horizon = ball * pitch / (FSK_PI / 2), clarity = fminf(4 * cosf(pitch), 1);
    draw_glass(canvas);
    fsk_path_reset(path);
    for (int degrees = -60; degrees <= 60; degrees += 15)
        add_tick(path, glm_rad((float)degrees), degrees % 30 ? 1.5F : 4.5F);
    trace(canvas, path, 1, fsk_paint_rgb(WHITE, 0.75F));

    fsk_canvas_save(canvas);
    fsk_canvas_clip_circle(canvas, 0, 0, ball, 0);
    fsk_canvas_rotate(canvas, -roll);
    const fsk_gradient_stop world[] = {{0, fsk_color_rgb(0x1F5FB8, 1)},
                                       {0.5F, fsk_color_rgb(0x5FB0F0, 1)},
                                       {0.5F, fsk_color_rgb(0xA8703F, 1)},
                                       {1, fsk_color_rgb(0x4D2E1A, 1)}};
    fsk_gradient ground = fsk_gradient_linear(0, horizon - ball, 0, horizon + ball, world, SAMPLE_COUNT(world));
    fsk_canvas_fill_circle(canvas, 0, 0, RADIUS, fsk_paint_gradient(&ground));
    fsk_canvas_set_global_alpha(canvas, clarity);
    fsk_canvas_stroke_line(canvas, -ball, horizon, ball, horizon, &(fsk_stroke){1.5F}, fsk_paint_rgb(WHITE, 1));
    for (int degrees = -60; degrees <= 60; degrees += 15) {
        float y = horizon - ball * (float)degrees / 90, half = degrees % 30 ? 3.5F : 8;
        fsk_canvas_stroke_line(canvas, -half, y, half, y, NULL, fsk_paint_rgb(WHITE, 0.7F));
    }
    fsk_canvas_fill_path(canvas, shape(path, "M0-37L-4-30H4Z"), FSK_FILL_NONZERO, fsk_paint_rgb(WHITE, 1));
    fsk_canvas_restore(canvas);

    shape(path, "M-28 0H-13L-9 4M28 0H13L9 4M0 0H0");
    trace(canvas, path, 4.5F, fsk_paint_rgb(GLASS, 0.8F));
    trace(canvas, path, 2.5F, fsk_paint_rgb(AMBER, 1));
}

void draw_dials(fsk_canvas *canvas, fsk_path *path, const camera *eye, float width, float height) {
    camera_readings readings = camera_read(eye);
    float scale = fminf(fminf(width, height) / FULL_SIZE_VIEW, 1);
    fsk_canvas_translate(canvas, 0, height);
    fsk_canvas_scale(canvas, scale, scale);
    fsk_canvas_translate(canvas, MARGIN + RADIUS, -MARGIN - RADIUS);
    draw_compass(canvas, path, readings.heading, atanf((float)tan(eye->fov / 2) * width / height));
    fsk_canvas_translate(canvas, 2 * RADIUS + MARGIN, 0);
    draw_level(canvas, path, readings.pitch, readings.roll);
}
