/* Painting rounded rectangles and their shadows, whose coverage the shader works out. */
#include "gpu/job.h"

#include <math.h>

/* Draws the part of `middle` that is in the job's box as wholly covered, if that is worth it; else empties it. */
static bool draw_middle(const fski_job *j, fski_box *middle) {
    *middle = fski_box_intersect(*middle, j->box);
    fski_draw draw;
    if (fski_box_area(*middle) >= FSKI_MIN_FLAT_AREA)
        return fski_job_begin_draw(&draw, j, FSKI_SHAPE_FLAT, *middle) && fski_draw_box(&draw, *middle);
    *middle = (fski_box){0};
    return true;
}

/* Draws `box` less `hole`, which lies within it or is empty. */
static bool draw_around(fski_draw *draw, fski_box box, fski_box hole) {
    if (fski_box_is_empty(hole)) return fski_draw_box(draw, box);
    return fski_draw_box(draw, (fski_box){box.x0, box.y0, box.x1, hole.y0}) &&
           fski_draw_box(draw, (fski_box){box.x0, hole.y0, hole.x0, hole.y1}) &&
           fski_draw_box(draw, (fski_box){hole.x1, hole.y0, box.x1, hole.y1}) &&
           fski_draw_box(draw, (fski_box){box.x0, hole.y1, box.x1, box.y1});
}

/* ---- Shapes ---- */

static fski_shape_kind kind_for(const fski_rounded *shape, const fski_ink *ink) {
    if (fski_rounded_is_elliptical(shape)) return FSKI_SHAPE_ELLIPSE;
    /* The other paints have one program for both, because rectangles and round shapes tend to come mixed. */
    return fski_rounded_is_square_cornered(shape) && ink->kind == FSKI_PAINT_IMAGE ? FSKI_SHAPE_BOX : FSKI_SHAPE_ROUND;
}

/* Fading over a pixel's width adds 1/12 to a circle's squared radius, which a small one shows. */
static fski_rounded with_true_area(fski_rounded shape) {
    float radius = shape.radius.x;
    if (radius == shape.half.x && radius == shape.half.y && radius == shape.radius.y && radius > 0) {
        radius = sqrtf(radius * radius - 1.0f / 12);
        shape.half = shape.radius = (fsk_point){radius, radius};
    }
    return shape;
}

static bool draw_line(const fski_job *j, fski_rounded line) {
    if (line.half.y > line.half.x)
        line = (fski_rounded){line.center, {-line.axis.y, line.axis.x}, {line.half.y, line.half.x}};
    fski_draw draw;
    if (!fski_job_begin_draw(&draw, j, FSKI_SHAPE_LINE, j->box)) return false;
    fski_draw_set_shape(&draw, &line, sizeof line);
    return fski_draw_box(&draw, j->box);
}

static bool draw_rounded(const fski_job *j, const fski_rounded *shape, fski_box whole) {
    if (fski_rounded_is_sliver(shape)) return draw_line(j, *shape);
    fski_box middle = {0};
    if (fski_box_area(j->box) >= FSKI_MIN_FLAT_AREA) {
        const float diagonal = 0.3f; /* a little over 1 - cos 45 degrees */
        middle = fski_rounded_inside(shape, diagonal, diagonal);
        if (!draw_middle(j, &middle)) return false;
        if (fski_box_contains(middle, j->box)) return true;
    }
    fski_draw draw;
    if (!fski_job_begin_draw(&draw, j, kind_for(shape, j->ink), j->box)) return false;
    fski_rounded drawn = with_true_area(*shape);
    fski_draw_set_shape(&draw, &drawn, sizeof drawn);
    /* A quad that turns with its shape cannot be trimmed, and would cut through a pixel's samples. */
    bool turns = !fski_rounded_is_upright(shape) && !j->clipped && !j->painter->multisampled &&
                 fski_box_contains(j->box, fski_box_intersect(whole, j->painter->target));
    return turns ? fski_draw_turned(&draw) : draw_around(&draw, j->box, middle);
}

/*
 * Whether a shape in a round clip can be drawn as the clip's own shape, within its box. A layer's picture is trimmed to
 * what was drawn in view, and must have the same edge whether or not that fills the clip.
 */
static bool fills_clip(const fski_rounded *shape, const fski_ink *ink, const fski_clip *clip) {
    fski_box box;
    return fski_rounded_covers(shape, &clip->shape) ||
           (ink->kind == FSKI_PAINT_IMAGE && fski_rounded_is_box(shape, &box));
}

bool fski_paint_rounded(fski_painter *painter, const fski_rounded *shape, const fski_ink *ink) {
    const fski_clip *clip = fski_clip_top(&painter->clips);
    fski_box whole = fski_rounded_box(shape);
    fski_job j;
    if (!fski_job_start(&j, painter, ink, whole)) return true;
    /* What fills a round clip is just that shape, as with a photo in a circle. */
    if (j.clipped && clip->alone && fills_clip(shape, ink, clip)) {
        shape = &clip->shape;
        whole = fski_rounded_box(shape);
        j.clipped = false;
    }
    return fski_operator_open(painter, j.box) && draw_rounded(&j, shape, whole) && fski_operator_close(painter, j.box);
}

/* ---- Shadows ---- */

static fski_rounded grown(fski_rounded shape, float by) {
    shape.half = (fsk_point){shape.half.x + by, shape.half.y + by};
    return shape;
}

/* Round corners cost five times as much a pixel, so only the pixels that can tell get that program. */
static bool draw_shadow(const fski_job *j, const fski_rounded *shape, float deviation) {
    fski_rounded core = grown(*shape, -3 * deviation), part = *shape;
    part.radius.y = deviation;
    fski_box box = j->box, middle = fski_rounded_inside(&core, 1, 1);
    bool square = fski_rounded_is_square_cornered(shape), split = !square && !fski_box_is_empty(middle);
    fski_box tall = fski_box_intersect((fski_box){middle.x0, box.y0, middle.x1, box.y1}, box);
    fski_box sides[2] = {{box.x0, middle.y0, middle.x0, middle.y1}, {middle.x1, middle.y0, box.x1, middle.y1}};
    fski_draw draw;

    if (!square) {
        if (!fski_job_begin_draw(&draw, j, FSKI_SHAPE_ROUND_SHADOW, box)) return false;
        fski_draw_set_shape(&draw, &part, sizeof part);
        if (!split) return fski_draw_box(&draw, box);
        for (int i = 0; i < 4; i++) {
            fski_box corner = {sides[i & 1].x0, i & 2 ? middle.y1 : box.y0, sides[i & 1].x1,
                               i & 2 ? box.y1 : middle.y0};
            if (!fski_draw_box(&draw, fski_box_intersect(corner, box))) return false;
        }
    }
    if (!draw_middle(j, &middle) || !fski_job_begin_draw(&draw, j, FSKI_SHAPE_BOX_SHADOW, box)) return false;
    fski_draw_set_shape(&draw, &part, sizeof part);
    if (square) return draw_around(&draw, box, middle);
    return draw_around(&draw, tall, middle) && fski_draw_box(&draw, fski_box_intersect(sides[0], box)) &&
           fski_draw_box(&draw, fski_box_intersect(sides[1], box));
}

bool fski_paint_shadow(fski_painter *painter, const fski_rounded *shape, float deviation, const fski_ink *ink) {
    deviation = sqrtf(deviation * deviation + 1.0f / 12); /* a pixel's own width blurs too */
    fski_rounded reach = grown(*shape, 3 * deviation);
    fski_job j;
    if (!fski_job_start(&j, painter, ink, fski_rounded_box(&reach))) return true;
    return fski_operator_open(painter, j.box) && draw_shadow(&j, shape, deviation) &&
           fski_operator_close(painter, j.box);
}
