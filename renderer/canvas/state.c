/* Save and restore, and what they keep. */
#include "canvas/canvas.h"

void fsk_canvas_save(fsk_canvas *canvas) {
    if (!fski_canvas_ready(canvas, __func__)) return;
    bool has_room = FSKI_ARRAY_ROOM(canvas->host, canvas->saved, 1);
    fski_canvas_check_memory(canvas, __func__, has_room);
    if (!has_room) return;
    fski_state *saved = &canvas->saved.items[canvas->saved.count++];
    fski_gauge_raise(&canvas->gauges[FSKI_GAUGE_SAVES], canvas->saved.count * FSKI_SAVE_COST);
    *saved = canvas->state;
    saved->clip_count = canvas->painter->clips.clips.count;
}

void fsk_canvas_restore(fsk_canvas *canvas) {
    if (fski_canvas_ready(canvas, __func__) && canvas->saved.count > canvas->layer->saved_floor)
        fski_canvas_pop_state(canvas);
}

static void apply(fsk_canvas *canvas, const char *call, fsk_matrix matrix) {
    if (fski_canvas_ready(canvas, call)) canvas->state.matrix = fski_multiply(&canvas->state.matrix, &matrix);
}

void fsk_canvas_transform(fsk_canvas *canvas, fsk_matrix matrix) { apply(canvas, __func__, matrix); }

void fsk_canvas_translate(fsk_canvas *canvas, float x, float y) {
    apply(canvas, __func__, fsk_matrix_translation(x, y));
}

void fsk_canvas_scale(fsk_canvas *canvas, float x, float y) { apply(canvas, __func__, fsk_matrix_scaling(x, y)); }

void fsk_canvas_rotate(fsk_canvas *canvas, float radians) { apply(canvas, __func__, fsk_matrix_rotation(radians)); }

/* From the frame's units to the current layer's pixels: a scale and a shift. */
static fsk_matrix base_of(const fsk_canvas *canvas) {
    return fski_multiply(&canvas->layer->from_frame, &(fsk_matrix){.a = canvas->pixel_ratio, .d = canvas->pixel_ratio});
}

void fsk_canvas_set_transform(fsk_canvas *canvas, fsk_matrix matrix) {
    fsk_matrix base = base_of(canvas);
    if (fski_canvas_ready(canvas, __func__)) canvas->state.matrix = fski_multiply(&base, &matrix);
}

fsk_matrix fsk_canvas_get_transform(const fsk_canvas *canvas) {
    fsk_matrix m = canvas->state.matrix, base = base_of(canvas);
    return (fsk_matrix){m.a / base.a,           m.b / base.d, m.c / base.a, m.d / base.d, (m.e - base.e) / base.a,
                        (m.f - base.f) / base.d};
}

void fsk_canvas_set_global_alpha(fsk_canvas *canvas, float alpha) {
    if (fski_canvas_ready(canvas, __func__)) canvas->state.alpha = fski_clampf(alpha, 0, 1);
}

void fsk_canvas_set_image_filter(fsk_canvas *canvas, fsk_image_filter filter) {
    if (!fski_canvas_ready(canvas, __func__)) return;
    if ((unsigned)filter <= FSK_IMAGE_FILTER_NEAREST) canvas->state.image_filter = filter;
    else fski_canvas_fail(canvas, __func__, FSK_ERROR_INVALID_ARGUMENT, "`filter` is not an fsk_image_filter");
}

void fsk_canvas_set_composite(fsk_canvas *canvas, fsk_composite composite) {
    if (!fski_canvas_ready(canvas, __func__)) return;
    if ((unsigned)composite < FSK_COMPOSITE_COUNT) canvas->state.composite = canvas->painter->composite = composite;
    else fski_canvas_fail(canvas, __func__, FSK_ERROR_INVALID_ARGUMENT, "`composite` is not an fsk_composite");
}

void fsk_canvas_set_shadow(fsk_canvas *canvas, fsk_shadow shadow) {
    if (!fski_canvas_ready(canvas, __func__)) return;
    const fsk_color *c = &shadow.color;
    bool finite =
        fski_finite4(c->r, c->g, c->b, c->a) && fski_finite4(shadow.offset.x, shadow.offset.y, shadow.blur, 0);
    bool shows = shadow.blur > 0 || shadow.offset.x != 0 || shadow.offset.y != 0;
    shadow.color.a = finite && shows ? fski_clampf(c->a, 0, 1) : 0;
    canvas->state.shadow = shadow;
}
