/* Stroking paths and shapes. */
#include "canvas/canvas.h"

#include "geometry/stroker.h"

typedef struct subject {
    fsk_canvas *canvas;
    fski_stroked stroked;
} subject;

/* A hairline is sized in the frame's pixels, which are not a layer's if that is drawn small for a blur. */
static bool produce(const void *erased, fski_tracer *tracer, fski_box box, fski_coverage_store *store,
                    fski_coverage *coverage) {
    const subject *s = erased;
    fski_stroked stroked = s->stroked;
    fsk_matrix shrink = {.a = s->canvas->layer->from_frame.a, .d = s->canvas->layer->from_frame.d};
    fsk_stroke in_units;
    if (stroked.stroke && stroked.stroke->hairline && shrink.a * shrink.d != 1) {
        fsk_matrix full_size = fski_multiply(&(fsk_matrix){.a = 1 / shrink.a, .d = 1 / shrink.d}, stroked.matrix);
        fsk_path *enlarged = &s->canvas->hairline;
        fsk_path_reset(enlarged);
        fsk_path_add_path(enlarged, stroked.path, &full_size);
        if (enlarged->out_of_memory) return false;
        in_units = *stroked.stroke;
        in_units.hairline = false;
        stroked = (fski_stroked){enlarged, &shrink, &in_units, stroked.too_complex};
    }
    fski_producer producer = fski_stroke_producer(&stroked);
    return producer.produce(producer.subject, tracer, box, store, coverage);
}

static void stroke_path(fsk_canvas *canvas, const char *call, const fsk_path *path, const fsk_stroke *stroke,
                        const fsk_paint *paint) {
    if (!fski_canvas_accept_path(canvas, call, path)) return;
    const char *problem = fski_stroke_problem(stroke);
    if (problem) {
        fski_canvas_fail(canvas, call, FSK_ERROR_INVALID_ARGUMENT, problem);
        return;
    }
    /* A shape with a number that is not finite has left its outline empty. */
    if (path->verbs.count == 0) return;
    if (fski_canvas_stroke_as_bar(canvas, call, path, stroke, paint)) return;
    bool too_complex = false;
    subject s = {canvas, {path, &canvas->state.matrix, stroke, &too_complex}};
    fski_canvas_paint(canvas, call, (fski_producer){produce, &s}, paint);
    if (too_complex)
        fski_canvas_fail(canvas, call, FSK_ERROR_LIMIT,
                         "the stroke's outline has more than FSK_MAX_OUTLINE_POINTS points in view: draw it in parts");
}

void fsk_canvas_stroke_path(fsk_canvas *canvas, const fsk_path *path, const fsk_stroke *stroke, fsk_paint paint) {
    stroke_path(canvas, __func__, path, stroke, &paint);
}

static fsk_path *fresh_outline(fsk_canvas *canvas) {
    fsk_path_reset(&canvas->outline);
    return &canvas->outline;
}

void fsk_canvas_stroke_line(fsk_canvas *canvas, float x0, float y0, float x1, float y1, const fsk_stroke *stroke,
                            fsk_paint paint) {
    if (!fski_canvas_ready(canvas, __func__) || !fski_finite4(x0, y0, x1, y1)) return;
    fsk_path *path = fresh_outline(canvas);
    fsk_path_move_to(path, x0, y0);
    fsk_path_line_to(path, x1, y1);
    stroke_path(canvas, __func__, path, stroke, &paint);
}

void fsk_canvas_stroke_rect(fsk_canvas *canvas, fsk_rect rect, const fsk_stroke *stroke, fsk_paint paint) {
    fsk_path_add_rect(fresh_outline(canvas), rect);
    stroke_path(canvas, __func__, &canvas->outline, stroke, &paint);
}

void fsk_canvas_stroke_rounded_rect(fsk_canvas *canvas, fsk_rect rect, float radius, const fsk_stroke *stroke,
                                    fsk_paint paint) {
    fsk_path_add_rounded_rect(fresh_outline(canvas), rect, (const float[4]){radius, radius, radius, radius});
    stroke_path(canvas, __func__, &canvas->outline, stroke, &paint);
}

void fsk_canvas_stroke_circle(fsk_canvas *canvas, float center_x, float center_y, float radius,
                              const fsk_stroke *stroke, fsk_paint paint) {
    fsk_path_add_circle(fresh_outline(canvas), center_x, center_y, radius);
    stroke_path(canvas, __func__, &canvas->outline, stroke, &paint);
}
