#include "gpu/painter.h"

#include "gpu/blending.h"
#include "gpu/draw.h"
#include "gpu/stamps.h"

#include <math.h>

/* From this many wholly covered pixels on, giving them the cheapest program repays its extra quads and batch. */
enum { MIN_FLAT_AREA = 96 * 96 };

void fski_painter_init(fski_painter *painter, const fsk_host *host, fski_tracer *tracer, fski_clip_counts *counts) {
    painter->tracer = tracer;
    painter->counts = counts;
    fski_draw_list_init(&painter->list, host);
    fski_clip_stack_init(&painter->clips, host, tracer);
}

void fski_painter_release(fski_painter *painter) {
    fski_draw_list_release(&painter->list);
    fski_clip_stack_release(&painter->clips);
}

bool fski_painter_begin(fski_painter *painter, int32_t width, int32_t height) {
    painter->target = (fski_box){0, 0, width, height};
    painter->drawn = FSKI_NO_BOX;
    painter->composite = FSK_COMPOSITE_SOURCE_OVER;
    painter->opaque = painter->multisampled = painter->box_only = false;
    fski_stencil_cleared(&painter->stencil);
    fski_draw_list_clear(&painter->list);
    return fski_order_resize(&painter->list.order, painter->list.host, width, height) &&
           fski_clip_stack_reset(&painter->clips, painter->target);
}

/*
 * ---- Operators that have to read the target ----
 *
 * The pixels in the draw's box are set aside and cleared, the source is drawn there as usual, and is then taken up
 * and combined with them. So every shape, paint and clip works unchanged, and draws that do not overlap share the
 * two breaks in the pass.
 */

static bool draw_step(fski_painter *painter, fski_role role, fsk_composite composite, fski_box box, bool clipped) {
    fski_ink ink = {0};
    if (role != FSKI_ROLE_SET_ASIDE) ink = (fski_ink){.kind = FSKI_PAINT_COMBINE, .color = {(uint8_t)composite}};
    fski_batch_key key = {.role = (uint8_t)role, .composite = FSK_COMPOSITE_COPY};
    fski_draw draw;
    return fski_draw_begin(&draw, painter, key, &ink, box, clipped) && fski_draw_box(&draw, box);
}

static bool reads_target(const fski_painter *painter) {
    return !painter->box_only && !fski_is_fixed_function(painter->composite, painter->opaque);
}

static bool open_source(fski_painter *painter, fski_box box) {
    return !reads_target(painter) || draw_step(painter, FSKI_ROLE_SET_ASIDE, 0, box, false);
}

static bool close_source(fski_painter *painter, fski_box box) {
    painter->opaque &= fski_keeps_opaque(painter->composite);
    return !reads_target(painter) || draw_step(painter, FSKI_ROLE_TAKE_UP, painter->composite, box, false);
}

bool fski_paint_open_unbounded(fski_painter *painter) {
    fski_box box = fski_clip_top(&painter->clips)->box;
    bool opened = fski_box_is_empty(box) || open_source(painter, box);
    painter->box_only = true;
    return opened;
}

bool fski_paint_close_unbounded(fski_painter *painter) {
    const fski_clip *clip = fski_clip_top(&painter->clips);
    painter->box_only = painter->opaque = false;
    if (fski_box_is_empty(clip->box)) return true;
    if (!fski_clip_affects(clip, clip->box)) return close_source(painter, clip->box);
    /* The whole box is put back first, for the sake of the pixels outside the clip. */
    return draw_step(painter, FSKI_ROLE_TAKE_UP, FSK_COMPOSITE_DESTINATION, clip->box, false) &&
           draw_step(painter, FSKI_ROLE_PLAIN, painter->composite, clip->box, true);
}

/* ---- What all sources share ---- */

/* A source on its way into the list. */
typedef struct job {
    fski_painter *painter;
    const fski_ink *ink;
    fski_box box;
    bool clipped;
} job;

/* False if none of `box` can show. */
static bool start_job(job *j, fski_painter *painter, const fski_ink *ink, fski_box box) {
    const fski_clip *clip = fski_clip_top(&painter->clips);
    box = fski_box_intersect(fski_box_intersect(box, clip->box), ink->box);
    *j = (job){painter, ink, box, fski_clip_affects(clip, box) && !painter->box_only};
    return !fski_box_is_empty(box);
}

static bool begin_draw(fski_draw *draw, const job *j, fski_shape_kind shape, fski_box box) {
    const fski_painter *painter = j->painter;
    fski_batch_key key = {.shape = (uint8_t)shape};
    if (fski_is_fixed_function(painter->composite, painter->opaque)) key.composite = (uint8_t)painter->composite;
    key.opaque = shape == FSKI_SHAPE_FLAT && key.composite == FSK_COMPOSITE_SOURCE_OVER && j->ink->opaque;
    return fski_draw_begin(draw, j->painter, key, j->ink, box, j->clipped);
}

/* Draws the part of `middle` that is in the job's box as wholly covered, if that is worth it; else empties it. */
static bool draw_middle(const job *j, fski_box *middle) {
    *middle = fski_box_intersect(*middle, j->box);
    fski_draw draw;
    if (fski_box_area(*middle) >= MIN_FLAT_AREA)
        return begin_draw(&draw, j, FSKI_SHAPE_FLAT, *middle) && fski_draw_box(&draw, *middle);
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

/* ---- Analytic shapes ---- */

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

static bool draw_rounded(const job *j, const fski_rounded *shape, fski_box whole) {
    fski_box middle = {0};
    if (fski_box_area(j->box) >= MIN_FLAT_AREA) {
        const float diagonal = 0.3f; /* a little over 1 - cos 45 degrees */
        middle = fski_rounded_inside(shape, diagonal, diagonal);
        if (!draw_middle(j, &middle)) return false;
        if (fski_box_contains(middle, j->box)) return true;
    }
    fski_draw draw;
    if (!begin_draw(&draw, j, kind_for(shape, j->ink), j->box)) return false;
    fski_rounded drawn = with_true_area(*shape);
    fski_draw_set_shape(&draw, &drawn, sizeof drawn);
    /* A quad that turns with its shape cannot be trimmed, and would cut through a pixel's samples. */
    bool turns = !fski_rounded_is_upright(shape) && !j->clipped && !j->painter->multisampled &&
                 fski_box_contains(j->box, fski_box_intersect(whole, j->painter->target));
    return turns ? fski_draw_turned(&draw) : draw_around(&draw, j->box, middle);
}

bool fski_paint_rounded(fski_painter *painter, const fski_rounded *shape, const fski_ink *ink) {
    const fski_clip *clip = fski_clip_top(&painter->clips);
    fski_box whole = fski_rounded_box(shape);
    job j;
    if (!start_job(&j, painter, ink, whole)) return true;
    /* What fills a round clip is just that shape, as with a photo in a circle. */
    if (j.clipped && clip->alone && fski_rounded_covers(shape, &clip->shape)) {
        shape = &clip->shape;
        whole = fski_rounded_box(shape);
        j.clipped = false;
    }
    return open_source(painter, j.box) && draw_rounded(&j, shape, whole) && close_source(painter, j.box);
}

/* ---- Shadows ---- */

static fski_rounded grown(fski_rounded shape, float by) {
    shape.half = (fsk_point){shape.half.x + by, shape.half.y + by};
    return shape;
}

/* Round corners cost five times as much a pixel, so only the pixels that can tell get that program. */
static bool draw_shadow(const job *j, const fski_rounded *shape, float deviation) {
    fski_rounded core = grown(*shape, -3 * deviation), part = *shape;
    part.radius.y = deviation;
    fski_box box = j->box, middle = fski_rounded_inside(&core, 1, 1);
    bool square = fski_rounded_is_square_cornered(shape), split = !square && !fski_box_is_empty(middle);
    fski_box tall = fski_box_intersect((fski_box){middle.x0, box.y0, middle.x1, box.y1}, box);
    fski_box sides[2] = {{box.x0, middle.y0, middle.x0, middle.y1}, {middle.x1, middle.y0, box.x1, middle.y1}};
    fski_draw draw;

    if (!square) {
        if (!begin_draw(&draw, j, FSKI_SHAPE_ROUND_SHADOW, box)) return false;
        fski_draw_set_shape(&draw, &part, sizeof part);
        if (!split) return fski_draw_box(&draw, box);
        for (int i = 0; i < 4; i++) {
            fski_box corner = {sides[i & 1].x0, i & 2 ? middle.y1 : box.y0, sides[i & 1].x1,
                               i & 2 ? box.y1 : middle.y0};
            if (!fski_draw_box(&draw, fski_box_intersect(corner, box))) return false;
        }
    }
    if (!draw_middle(j, &middle) || !begin_draw(&draw, j, FSKI_SHAPE_BOX_SHADOW, box)) return false;
    fski_draw_set_shape(&draw, &part, sizeof part);
    if (square) return draw_around(&draw, box, middle);
    return draw_around(&draw, tall, middle) && fski_draw_box(&draw, fski_box_intersect(sides[0], box)) &&
           fski_draw_box(&draw, fski_box_intersect(sides[1], box));
}

bool fski_paint_shadow(fski_painter *painter, const fski_rounded *shape, float deviation, const fski_ink *ink) {
    deviation = sqrtf(deviation * deviation + 1.0f / 12); /* a pixel's own width blurs too */
    fski_rounded reach = grown(*shape, 3 * deviation);
    job j;
    if (!start_job(&j, painter, ink, fski_rounded_box(&reach))) return true;
    return open_source(painter, j.box) && draw_shadow(&j, shape, deviation) && close_source(painter, j.box);
}

/* ---- Coverage ---- */

static int64_t solid_area(fski_run_range runs) {
    int64_t area = 0;
    for (const fski_run *run = runs.next; run != runs.end; run++)
        if (fski_run_is_solid(run)) area += fski_box_area(run->box);
    return area;
}

/* Adds a stretch of the atlas that is all 255, and as wide as `box`, for solid runs to look up. */
static bool add_solid_bytes(fski_coverage_store *atlas, fski_box box, size_t *first_byte) {
    size_t size = (size_t)(box.x1 - box.x0) * FSKI_BAND;
    if (!FSKI_ARRAY_ROOM(atlas->host, atlas->bytes, size)) return false;
    *first_byte = atlas->bytes.count;
    memset(atlas->bytes.items + atlas->bytes.count, 255, size);
    atlas->bytes.count += size;
    return true;
}

static bool draw_coverage(const job *j, const fski_coverage *coverage) {
    fski_coverage_store *atlas = &j->painter->list.atlas;
    fski_box box = j->box;
    fski_run_range runs = fski_coverage_rows(atlas, coverage, box.y0, box.y1);
    int64_t solid = solid_area(runs);
    bool flat = solid >= MIN_FLAT_AREA;
    size_t solid_bytes = 0;
    fski_draw draw;
    if (flat) {
        if (!begin_draw(&draw, j, FSKI_SHAPE_FLAT, box)) return false;
        for (const fski_run *run = runs.next; run != runs.end; run++)
            if (fski_run_is_solid(run) && !fski_draw_box(&draw, fski_box_intersect(run->box, box))) return false;
    } else if (solid > 0 && !add_solid_bytes(atlas, box, &solid_bytes)) {
        return false;
    }

    if (!begin_draw(&draw, j, FSKI_SHAPE_MASK, box)) return false;
    for (const fski_run *run = runs.next; run != runs.end; run++) {
        if (fski_run_is_solid(run) && flat) continue;
        fski_box part = fski_box_intersect(run->box, box);
        fski_lookup lookup = fski_run_is_solid(run) ? fski_lookup_for(&(fski_run){.box = part}, solid_bytes)
                                                    : fski_lookup_for(run, coverage->first_byte);
        fski_draw_set_shape(&draw, &lookup, sizeof lookup);
        if (!fski_draw_box(&draw, part)) return false;
    }
    return true;
}

bool fski_paint_produced(fski_painter *painter, fski_producer producer, const fski_ink *ink) {
    job j;
    if (!start_job(&j, painter, ink, painter->target)) return true;
    fski_coverage coverage;
    painter->list.atlas.runs.count = 0; /* only the bytes outlast a draw */
    if (!producer.produce(producer.subject, painter->tracer, j.box, &painter->list.atlas, &coverage)) return false;
    if (!start_job(&j, painter, ink, coverage.box)) return true;
    return open_source(painter, j.box) && draw_coverage(&j, &coverage) && close_source(painter, j.box);
}

bool fski_paint_ref(fski_painter *painter, uint8_t ref, const fski_ink *ink) {
    fski_batch_key key = {.role = FSKI_ROLE_CLIPPED, .ref = ref};
    fski_box box = painter->drawn;
    fski_draw draw;
    return fski_box_is_empty(box) ||
           (fski_draw_begin(&draw, painter, key, ink, box, false) && fski_draw_box(&draw, box));
}
