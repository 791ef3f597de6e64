/* From a stroke's descriptor to the numbers that the pen works with. */
#include "geometry/pen.h"

static const float MAX_MITER_LIMIT = 10000;

/* The cosine of a sixteenth of a turn. With coarser steps, a small dot would lose a visible share of its area. */
static const double COARSEST_TURN = 0.92387;

const char *fski_stroke_problem(const fsk_stroke *stroke) {
    if (!stroke) return NULL;
    if ((unsigned)stroke->cap > FSK_CAP_SQUARE) return "the stroke's `cap` is not an fsk_cap";
    if ((unsigned)stroke->join > FSK_JOIN_BEVEL) return "the stroke's `join` is not an fsk_join";
    return stroke->dash_count && !stroke->dashes ? "the stroke has a `dash_count`, but `dashes` is NULL" : NULL;
}

/* The pattern's length, 0 if it stands for a solid line, or not finite. */
static double dash_period(const fsk_stroke *style) {
    double sum = 0;
    bool negative = false;
    for (size_t i = 0; i < style->dash_count; i++) {
        sum += style->dashes[i];
        negative |= style->dashes[i] < 0;
    }
    return sum * (negative ? 0 : style->dash_count % 2 ? 2 : 1);
}

bool fski_nib_init(fski_nib *nib, const fsk_stroke *stroke, const fsk_matrix *matrix) {
    if (fski_stroke_problem(stroke)) return false;
    fsk_stroke style = stroke ? *stroke : (fsk_stroke){0};
    fsk_matrix identity = fsk_matrix_identity(), given = matrix ? *matrix : identity;
    if (!fski_finite2(style.width, style.dash_offset) || isnan(style.miter_limit) || style.width < 0) return false;
    if (!fski_matrix_is_finite(&given)) return false;
    if (style.width == 0) style.width = 1;
    style.miter_limit = style.miter_limit == 0 ? 10 : fski_clampf(style.miter_limit, 1, MAX_MITER_LIMIT);
    *nib = (fski_nib){.style = style,
                      .to_pen = style.hairline ? given : identity,
                      .to_pixels = style.hairline ? identity : given,
                      .radius = style.width / 2.0,
                      .dash_period = dash_period(&style)};

    /* Any matrix is a turn with one scale plus a reflection with another. */
    double a = nib->to_pixels.a, b = nib->to_pixels.b, c = nib->to_pixels.c, d = nib->to_pixels.d;
    double turning = fski_length((fski_vec){a + d, b - c}) / 2, reflecting = fski_length((fski_vec){a - d, b + c}) / 2;
    nib->scale = turning + reflecting;
    nib->uniform = fski_mind(turning, reflecting) < 1e-3 * nib->scale;
    return a * d != b * c && isfinite(nib->dash_period);
}

/* A window round all that the matrix takes into `view`. */
static fski_window window_before(const fsk_matrix *m, const fski_window *view) {
    fski_window window = FSKI_NO_WINDOW;
    for (int i = 0; i < 4; i++) {
        fski_vec corner = {i & 1 ? view->high.x : view->low.x, i & 2 ? view->high.y : view->low.y};
        window = fski_window_with(window, fski_unmap(m, corner));
    }
    return window;
}

void fski_nib_aim(fski_nib *nib, const fski_window *view, double tolerance) {
    nib->tolerance = fski_maxd(tolerance / nib->scale, 1e-6 * nib->radius);
    double cosine = fski_maxd(1 - 3 * nib->tolerance / nib->radius, COARSEST_TURN);
    nib->turn = (fski_vec){cosine, sqrt(1 - cosine * cosine)};
    nib->view = FSKI_WHOLE_PLANE;
    if (!view) return;

    double reach = fski_nib_reach(nib) + 16 * nib->tolerance;
    fski_window window = window_before(&nib->to_pixels, view);
    nib->view =
        (fski_window){fski_sub(window.low, (fski_vec){reach, reach}), fski_add(window.high, (fski_vec){reach, reach})};
}

double fski_nib_dash_share(const fski_nib *nib) {
    const fsk_stroke *style = &nib->style;
    double caps = style->cap == FSK_CAP_BUTT ? 0 : style->width, bare = 0;
    /* With an odd count, every length takes its turn as a gap. */
    size_t step = style->dash_count % 2 ? 1 : 2;
    for (size_t i = step - 1; i < style->dash_count; i += step) bare += fski_maxd(style->dashes[i] - caps, 0);
    return 1 - bare / nib->dash_period;
}
