/* What surrounds a draw: its shadow before it, and an operator that reaches beyond its shape. */
#include "canvas/canvas.h"

#include <math.h>

/* A blur narrower than this many pixels adds less to an edge than antialiasing does. */
static const float UNSEEN_DEVIATION = 0.2f;

bool fski_canvas_shadow(const fsk_canvas *canvas, fski_shadow_in_pixels *shadow) {
    const fsk_shadow *s = &canvas->state.shadow;
    fsk_point scale = {canvas->pixel_ratio * canvas->layer->from_frame.a,
                       canvas->pixel_ratio * canvas->layer->from_frame.d};
    shadow->offset = (fsk_point){s->offset.x * scale.x, s->offset.y * scale.y};
    shadow->deviation =
        (fsk_point){fski_limit_deviation(s->blur / 2 * scale.x), fski_limit_deviation(s->blur / 2 * scale.y)};
    return s->color.a > 0;
}

fski_box fski_canvas_box_that_matters(const fsk_canvas *canvas) {
    fski_box box = fski_clip_top(&canvas->painter->clips)->box;
    fski_shadow_in_pixels shadow;
    if (!fski_canvas_shadow(canvas, &shadow) || fski_box_is_empty(box)) return box;
    /* The extra pixel is for a source that is resampled where its shadow falls. */
    fski_box casting =
        fski_box_grown(box, fski_blur_reach(shadow.deviation.x) + 1, fski_blur_reach(shadow.deviation.y) + 1);
    return fski_box_union(box, fski_box_moved(casting, -shadow.offset.x, -shadow.offset.y));
}

static void apply_operator(fsk_canvas *canvas, const char *call, const fski_drawing *drawing) {
    bool unbounded = fski_is_unbounded(canvas->state.composite);
    if (unbounded) fski_canvas_check_memory(canvas, call, fski_paint_open_unbounded(canvas->painter));
    if (canvas->drawing) drawing->draw(canvas, call, drawing);
    if (unbounded) fski_canvas_painted(canvas, call, fski_paint_close_unbounded(canvas->painter));
}

typedef struct blurred_shape {
    fski_rounded shape;
    float deviation;
} blurred_shape;

static void draw_blurred_shape(fsk_canvas *canvas, const char *call, const fski_drawing *drawing) {
    const blurred_shape *blurred = drawing->subject;
    fski_ink ink;
    if (fski_canvas_mix_ink(canvas, drawing->paint->color, &ink))
        fski_canvas_painted(canvas, call,
                            fski_paint_shadow(canvas->painter, &blurred->shape, blurred->deviation, &ink));
}

static void draw_blurred_coverage(fsk_canvas *canvas, const char *call, const fski_drawing *drawing,
                                  fsk_point deviation) {
    fski_region outline = drawing->figure ? fski_canvas_outline(canvas, *drawing->figure) : (fski_region){0};
    fski_blurred blurred = {&canvas->blurrer, drawing->figure ? fski_region_producer(&outline) : *drawing->producer,
                            deviation};
    fski_producer producer = fski_blurred_producer(&blurred);
    fski_drawing shadow = fski_drawing_of(&producer, drawing->paint);
    apply_operator(canvas, call, &shadow);
}

/* The shadow of one colour needs no layer if it is narrow, or is that of a rounded rectangle. False if it does. */
static bool draw_shadow_directly(fsk_canvas *canvas, const char *call, fski_drawing drawing, fsk_point deviation) {
    if (!drawing.paint || drawing.paint->gradient || drawing.paint->pattern) return false;
    fsk_color color = drawing.paint->color;
    fsk_paint paint = fsk_paint_color(canvas->state.shadow.color);
    paint.color.a *= fski_finite4(color.r, color.g, color.b, color.a) ? fski_clampf(color.a, 0, 1) : 0;
    drawing.paint = &paint;

    blurred_shape blurred = {.deviation = deviation.x};
    const fski_figure *figure = drawing.figure;
    float widest = fski_maxf(deviation.x, deviation.y);
    if (widest < UNSEEN_DEVIATION) apply_operator(canvas, call, &drawing);
    else if (figure && deviation.x == deviation.y &&
             fski_rounded_place(&canvas->state.matrix, figure->rect, figure->radius, &blurred.shape) &&
             !fski_rounded_is_elliptical(&blurred.shape))
        apply_operator(canvas, call, &(fski_drawing){draw_blurred_shape, &blurred, &paint});
    else if (widest <= FSKI_WIDEST_COVERAGE_BLUR) draw_blurred_coverage(canvas, call, &drawing, deviation);
    else return false;
    return true;
}

static void draw_shadow_through_layer(fsk_canvas *canvas, const char *call, const fski_drawing *drawing,
                                      fsk_point deviation) {
    fski_box wanted = fski_clip_top(&canvas->painter->clips)->box;
    fski_box content = fski_box_grown(wanted, fski_blur_reach(deviation.x), fski_blur_reach(deviation.y));
    if (!fski_layer_push(canvas, call, content, fski_scale_for_blur(deviation.x), fski_scale_for_blur(deviation.y)))
        return;
    drawing->draw(canvas, call, drawing);
    fski_picture picture = fski_layer_pop(canvas);
    if (canvas->drawing && fski_canvas_note(canvas, fski_filter_shadow(&canvas->filters, &picture, deviation,
                                                                       canvas->state.shadow.color, wanted)))
        fski_canvas_draw_picture(canvas, call, &picture, (fsk_point){0, 0}, false);
    fski_layer_return(canvas, picture.pooled);
}

/* A draw with a number that is not finite is no draw at all. As an empty one, it would let an operator erase the clip.
 */
static bool is_finite(const fsk_canvas *canvas, const fski_drawing *drawing) {
    const fsk_matrix *m = &canvas->state.matrix;
    const fsk_paint *paint = drawing->paint;
    bool has_color = paint && !paint->gradient && !paint->pattern;
    return fski_finite4(m->a, m->b, m->c, m->d) && fski_finite2(m->e, m->f) &&
           !(drawing->figure && drawing->figure->not_finite) &&
           (!has_color || fski_finite4(paint->color.r, paint->color.g, paint->color.b, paint->color.a));
}

void fski_canvas_compose_fully(fsk_canvas *canvas, const char *call, const fski_drawing *drawing) {
    if (!is_finite(canvas, drawing)) return;
    fski_shadow_in_pixels shadow;
    if (fski_canvas_shadow(canvas, &shadow)) {
        fsk_matrix matrix = canvas->state.matrix;
        canvas->state.matrix.e += shadow.offset.x;
        canvas->state.matrix.f += shadow.offset.y;
        if (!draw_shadow_directly(canvas, call, *drawing, shadow.deviation))
            draw_shadow_through_layer(canvas, call, drawing, shadow.deviation);
        canvas->state.matrix = matrix;
    }
    if (canvas->drawing) apply_operator(canvas, call, drawing);
}
