#include "gpu/painter.h"

#include "gpu/programs.h"
#include "gpu/stamps.h"

#include <math.h>
#include <string.h>

/* From this many wholly covered pixels on, giving them the cheapest program repays its extra quads and batch. */
enum { MIN_FLAT_AREA = 96 * 96 };

void fski_painter_init(fski_painter *painter, const fsk_host *host) {
    fski_draw_list_init(&painter->list, host);
    fski_tracer_init(&painter->tracer, host);
    fski_clip_stack_init(&painter->clips, host, &painter->tracer);
}

void fski_painter_release(fski_painter *painter) {
    fski_draw_list_release(&painter->list);
    fski_tracer_release(&painter->tracer);
    fski_clip_stack_release(&painter->clips);
}

bool fski_painter_begin(fski_painter *painter, int32_t width, int32_t height, bool multisampled) {
    painter->target = (fski_box){0, 0, width, height};
    painter->multisampled = multisampled;
    painter->refs_taken = painter->stamps_made = painter->repairs_made = 0;
    fski_stencil_cleared(&painter->stencil);
    fski_draw_list_clear(&painter->list);
    return fski_order_resize(&painter->list.order, painter->list.host, width, height) &&
           fski_clip_stack_reset(&painter->clips, painter->target);
}

/* ---- Quads under a clip ---- */

/* One draw's quads, which differ in their box and at most their shape's part. */
typedef struct draw {
    fski_painter *painter;
    const fski_chain *chain; /* NULL if the clip only trims */
    int32_t batch;
    uint32_t size;
    union {
        fski_quad_head head;
        uint8_t bytes[FSKI_MAX_QUAD_BYTES];
    } record;
} draw;

/* Readies a draw whose quads all lie within `box`, which lies within the clip's box. */
static bool begin_draw(draw *d, fski_painter *painter, fski_shape_kind shape, const fski_ink *ink, fski_box box,
                       bool clipped) {
    fski_batch_key key = {
        .source = ink->source, .shape = (uint8_t)shape, .paint = (uint8_t)ink->kind, .filter = ink->filter};
    key.opaque = shape == FSKI_SHAPE_FLAT && ink->kind == FSKI_PAINT_COLOR && ink->color[3] == 255;
    d->painter = painter;
    d->chain = NULL;
    if (clipped) {
        d->chain = fski_stamp_clip(painter);
        if (!d->chain) return false;
        key.role = FSKI_ROLE_CLIPPED;
        key.ref = d->chain->stamp.ref;
    }
    d->batch = fski_draw_list_place(&painter->list, &key, box);

    uint32_t paint_start = (uint32_t)sizeof(fski_quad_head) + fski_shape_bytes(shape);
    d->size = paint_start + fski_paint_bytes(ink->kind);
    memcpy(d->record.head.color, ink->color, sizeof ink->color);
    if (ink->kind != FSKI_PAINT_COLOR) memcpy(d->record.bytes + paint_start, &ink->as, sizeof ink->as);
    return d->batch != FSKI_NO_BATCH;
}

static void set_shape(draw *d, const void *part, size_t size) {
    memcpy(d->record.bytes + sizeof(fski_quad_head), part, size);
}

/* Adds a quad to lane 0, or with a lookup into the clip's coverage to lane 1. */
static bool add_record(draw *d, fski_box box, const fski_lookup *clip) {
    uint8_t *record =
        fski_draw_list_record(&d->painter->list, d->batch, clip != NULL, d->size + (clip ? (uint32_t)sizeof *clip : 0));
    if (!record) return false;
    fski_quad_head head;
    fski_quad_set_box(&head, box);
    memcpy(record, d->record.bytes, sizeof d->record.bytes);
    memcpy(record, &head, offsetof(fski_quad_head, color));
    if (clip) memcpy(record + d->size, clip, sizeof *clip);
    return true;
}

/* Adds the draw's pixels within `box`: once for the stencil test to sort out, and again for each edge run crossed. */
static bool add_quad(draw *d, fski_box box) {
    const fski_chain *chain = d->chain;
    if (chain) box = fski_box_intersect(box, chain->coverage.box);
    if (fski_box_is_empty(box)) return true;
    if (!chain) return add_record(d, box, NULL);

    fski_box stamped = FSKI_NO_BOX;
    fski_run_range runs = fski_coverage_rows(&d->painter->clips.chains.store, &chain->coverage, box.y0, box.y1);
    for (const fski_run *run = runs.next; run != runs.end; run++) {
        fski_box part = fski_box_intersect(run->box, box);
        if (fski_box_is_empty(part)) continue;
        if (fski_run_is_solid(run) || chain->hard || chain->coverage.dense) stamped = fski_box_union(stamped, part);
        if (fski_run_is_solid(run) || chain->hard) continue;
        fski_lookup lookup = fski_lookup_for(run, chain->upload_offset);
        if (!add_record(d, part, &lookup)) return false;
    }
    return fski_box_is_empty(stamped) || add_record(d, stamped, NULL);
}

/* ---- Analytic shapes ---- */

static fski_shape_kind kind_for(const fski_rounded *shape, const fski_ink *ink) {
    if (fski_rounded_is_elliptical(shape)) return FSKI_SHAPE_ELLIPSE;
    /* Colours share one program, because rectangles and round shapes tend to come mixed. */
    return fski_rounded_is_square_cornered(shape) && ink->kind != FSKI_PAINT_COLOR ? FSKI_SHAPE_BOX : FSKI_SHAPE_ROUND;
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

static bool paint_analytic(fski_painter *painter, const fski_rounded *shape, const fski_ink *ink, fski_box whole,
                           fski_box box, bool clipped) {
    draw d;
    fski_box middle = {0};
    if (fski_box_area(box) >= MIN_FLAT_AREA) {
        const float diagonal = 0.3f; /* a little over 1 - cos 45 degrees */
        middle = fski_box_intersect(fski_rounded_inside(shape, diagonal, diagonal), box);
    }
    bool hollow = fski_box_area(middle) >= MIN_FLAT_AREA;
    if (hollow && !(begin_draw(&d, painter, FSKI_SHAPE_FLAT, ink, middle, clipped) && add_quad(&d, middle)))
        return false;
    if (hollow && fski_box_contains(middle, box)) return true;

    if (!begin_draw(&d, painter, kind_for(shape, ink), ink, box, clipped)) return false;
    fski_rounded drawn = with_true_area(*shape);
    set_shape(&d, &drawn, sizeof drawn);
    if (hollow)
        return add_quad(&d, (fski_box){box.x0, box.y0, box.x1, middle.y0}) &&
               add_quad(&d, (fski_box){box.x0, middle.y0, middle.x0, middle.y1}) &&
               add_quad(&d, (fski_box){middle.x1, middle.y0, box.x1, middle.y1}) &&
               add_quad(&d, (fski_box){box.x0, middle.y1, box.x1, box.y1});
    /* A quad that turns with its shape cannot be trimmed, and would cut through a pixel's samples. */
    bool turns = !fski_rounded_is_upright(shape) && !clipped && !painter->multisampled &&
                 fski_box_contains(box, fski_box_intersect(whole, painter->target));
    return turns ? add_record(&d, (fski_box){0}, NULL) : add_quad(&d, box);
}

bool fski_paint_rounded(fski_painter *painter, const fski_rounded *shape, const fski_ink *ink) {
    const fski_clip *clip = fski_clip_top(&painter->clips);
    fski_box whole = fski_rounded_box(shape), box = fski_box_intersect(fski_box_intersect(whole, clip->box), ink->box);
    if (fski_box_is_empty(box)) return true;
    bool clipped = fski_clip_affects(clip, box);
    /* What fills a round clip is just that shape, as with a photo in a circle. */
    if (clipped && clip->alone && fski_rounded_covers(shape, &clip->shape))
        return paint_analytic(painter, &clip->shape, ink, fski_rounded_box(&clip->shape), box, false);
    return paint_analytic(painter, shape, ink, whole, box, clipped);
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

static bool paint_coverage(fski_painter *painter, const fski_coverage *coverage, const fski_ink *ink) {
    fski_box box = coverage->box;
    bool clipped = fski_clip_affects(fski_clip_top(&painter->clips), box);
    fski_run_range runs = fski_coverage_rows(&painter->list.atlas, coverage, box.y0, box.y1);
    int64_t solid = solid_area(runs);
    bool flat = solid >= MIN_FLAT_AREA;
    size_t solid_bytes = 0;
    draw d;
    if (flat) {
        if (!begin_draw(&d, painter, FSKI_SHAPE_FLAT, ink, box, clipped)) return false;
        for (const fski_run *run = runs.next; run != runs.end; run++)
            if (fski_run_is_solid(run) && !add_quad(&d, fski_box_intersect(run->box, box))) return false;
    } else if (solid > 0 && !add_solid_bytes(&painter->list.atlas, box, &solid_bytes)) {
        return false;
    }

    if (!begin_draw(&d, painter, FSKI_SHAPE_MASK, ink, box, clipped)) return false;
    for (const fski_run *run = runs.next; run != runs.end; run++) {
        if (fski_run_is_solid(run) && flat) continue;
        fski_lookup lookup = fski_run_is_solid(run) ? fski_lookup_for(&(fski_run){.box = run->box}, solid_bytes)
                                                    : fski_lookup_for(run, coverage->first_byte);
        set_shape(&d, &lookup, sizeof lookup);
        if (!add_quad(&d, fski_box_intersect(run->box, box))) return false;
    }
    return true;
}

bool fski_paint_produced(fski_painter *painter, fski_producer producer, const fski_ink *ink) {
    fski_box box = fski_box_intersect(fski_clip_top(&painter->clips)->box, ink->box);
    if (fski_box_is_empty(box)) return true;
    fski_coverage coverage;
    painter->list.atlas.runs.count = 0; /* only the bytes outlast a draw */
    if (!producer.produce(producer.subject, &painter->tracer, box, &painter->list.atlas, &coverage)) return false;
    return fski_box_is_empty(coverage.box) || paint_coverage(painter, &coverage, ink);
}

bool fski_paint_ref(fski_painter *painter, uint8_t ref, const fski_ink *ink) {
    fski_batch_key key = {.role = FSKI_ROLE_CLIPPED, .ref = ref};
    draw d = {.painter = painter, .size = sizeof(fski_quad_head)};
    d.batch = fski_draw_list_place(&painter->list, &key, painter->target);
    memcpy(d.record.head.color, ink->color, sizeof ink->color);
    return d.batch != FSKI_NO_BATCH && add_record(&d, painter->target, NULL);
}
