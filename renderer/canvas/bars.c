/* A stroke of one straight line is a rectangle, and needs no coverage. Charts and graphs draw them by the thousand. */
#include "canvas/canvas.h"

#include "geometry/pen.h"

#include <math.h>

typedef struct bar {
    fsk_rect rect;
    fsk_matrix turn; /* into the pen's space */
} bar;

static bool bar_between(fsk_point from, fsk_point to, const fski_nib *nib, bar *made) {
    fsk_point step = {to.x - from.x, to.y - from.y};
    float radius = (float)nib->radius, cap = nib->style.cap == FSK_CAP_SQUARE ? radius : 0;
    fsk_rect line = fski_rect_normalized((fsk_rect){from.x, from.y, step.x, step.y});
    made->turn = fsk_matrix_identity();
    if (step.x != 0 && step.y != 0) {
        float length = sqrtf(step.x * step.x + step.y * step.y), c = step.x / length, s = step.y / length;
        made->turn = (fsk_matrix){c, s, -s, c, from.x, from.y};
        line = (fsk_rect){.width = length};
    }
    fsk_point margin = line.height == 0 ? (fsk_point){cap, radius} : (fsk_point){radius, cap};
    made->rect =
        (fsk_rect){line.x - margin.x, line.y - margin.y, line.width + 2 * margin.x, line.height + 2 * margin.y};
    /* Far from the origin, a rectangle's floats would lose the width or the nearer end, or misplace the sides. */
    float extent = fabsf(from.x) + fabsf(from.y) + fabsf(to.x) + fabsf(to.y), span = line.width + line.height;
    return span > 1e-15f && isfinite(span) && extent < 32768 * radius && extent * nib->scale < 262144;
}

bool fski_canvas_stroke_as_bar(fsk_canvas *canvas, const char *call, const fsk_path *path, const fsk_stroke *stroke,
                               const fsk_paint *paint) {
    fsk_matrix matrix = canvas->state.matrix;
    fski_nib nib;
    bar line;
    if (path->verbs.count != 2 || path->verbs.items[1] != FSKI_VERB_LINE || !fski_nib_init(&nib, stroke, &matrix) ||
        nib.dash_period != 0 || nib.style.cap == FSK_CAP_ROUND ||
        !bar_between(fsk_matrix_apply(nib.to_pen, path->points.items[0]),
                     fsk_matrix_apply(nib.to_pen, path->points.items[1]), &nib, &line))
        return false;

    /* A gradient or pattern would follow the matrix, and a hairline is sized in the frame's pixels, not a layer's. */
    const fsk_matrix *shrink = &canvas->layer->from_frame;
    if ((line.turn.b != 0 || nib.style.hairline) && (paint->gradient || paint->pattern)) return false;
    if (nib.style.hairline && shrink->a * shrink->d != 1) return false;
    canvas->state.matrix = fski_multiply(&nib.to_pixels, &line.turn);
    fski_canvas_fill(canvas, call, fski_figure_rounded_rect(line.rect, 0), paint);
    canvas->state.matrix = matrix;
    return true;
}
