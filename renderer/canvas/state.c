/* Save and restore, and what they keep. */
#include "canvas/canvas.h"

#include <math.h>

void fsk_canvas_save(fsk_canvas *canvas) {
    if (!fski_canvas_ready(canvas, __func__)) return;
    bool has_room = FSKI_ARRAY_ROOM(canvas->host, canvas->saved, 1);
    fski_canvas_check_memory(canvas, __func__, has_room);
    if (!has_room) return;
    fski_state *saved = &canvas->saved.items[canvas->saved.count++];
    *saved = canvas->state;
    saved->clip_count = canvas->painter.clips.clips.count;
}

void fsk_canvas_restore(fsk_canvas *canvas) {
    if (!fski_canvas_ready(canvas, __func__) || canvas->saved.count == 0) return;
    canvas->state = canvas->saved.items[--canvas->saved.count];
    canvas->painter.clips.clips.count = canvas->state.clip_count;
}

static void apply(fsk_canvas *canvas, const char *call, fsk_matrix matrix) {
    if (fski_canvas_ready(canvas, call)) canvas->state.matrix = fski_multiply(&canvas->state.matrix, &matrix);
}

void fsk_canvas_transform(fsk_canvas *canvas, fsk_matrix matrix) { apply(canvas, __func__, matrix); }

void fsk_canvas_translate(fsk_canvas *canvas, float x, float y) {
    apply(canvas, __func__, (fsk_matrix){1, 0, 0, 1, x, y});
}

void fsk_canvas_scale(fsk_canvas *canvas, float x, float y) { apply(canvas, __func__, (fsk_matrix){.a = x, .d = y}); }

void fsk_canvas_rotate(fsk_canvas *canvas, float radians) {
    float c = cosf(radians), s = sinf(radians);
    apply(canvas, __func__, (fsk_matrix){.a = c, .b = s, .c = -s, .d = c});
}

void fsk_canvas_set_transform(fsk_canvas *canvas, fsk_matrix matrix) {
    fsk_matrix ratio = {.a = canvas->pixel_ratio, .d = canvas->pixel_ratio};
    if (fski_canvas_ready(canvas, __func__)) canvas->state.matrix = fski_multiply(&ratio, &matrix);
}

fsk_matrix fsk_canvas_get_transform(const fsk_canvas *canvas) {
    const fsk_matrix *m = &canvas->state.matrix;
    float ratio = canvas->pixel_ratio;
    return (fsk_matrix){m->a / ratio, m->b / ratio, m->c / ratio, m->d / ratio, m->e / ratio, m->f / ratio};
}

void fsk_canvas_set_global_alpha(fsk_canvas *canvas, float alpha) {
    if (fski_canvas_ready(canvas, __func__)) canvas->state.alpha = fski_clampf(alpha, 0, 1);
}

void fsk_canvas_set_image_filter(fsk_canvas *canvas, fsk_image_filter filter) {
    if (!fski_canvas_ready(canvas, __func__)) return;
    if ((unsigned)filter <= FSK_IMAGE_FILTER_NEAREST) canvas->state.image_filter = filter;
    else fski_canvas_fail(canvas, __func__, FSK_ERROR_INVALID_ARGUMENT, "`filter` is not an fsk_image_filter");
}
