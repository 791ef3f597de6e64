#include "geometry/field.h"

#include "geometry/polygon.h"
#include "geometry/run_writer.h"

#include <string.h>

/* Lengths here are in samples. */
enum { SAMPLES = FSKI_FIELD_SAMPLES };

/* A join that is within this of a round one is left round. */
static const double UNSEEN = 0.125;

bool fski_field_suits(const fski_nib *nib, const fsk_path *path) {
    double width = 2 * nib->radius * nib->scale;
    /* A line must be as wide as a sample. Curves seldom overlap themselves, and their outline is cheaper. */
    bool mostly_lines = path->verbs.count >= 16 && path->points.count < 2 * path->verbs.count;
    /* Distance is just what round joins are, so a long line of them may be wider. */
    double widest = nib->style.join == FSK_JOIN_ROUND && path->verbs.count >= 256 ? 32 : 6;
    return nib->uniform && nib->dash_period == 0 && width >= 1.0 / SAMPLES && width <= widest && mostly_lines;
}

/* ---- Following the pen ---- */

typedef struct boundary {
    fski_vec at, outward;
} boundary;

typedef struct builder {
    fski_trail trail;
    fski_field *field;
    const fski_nib *nib;
    fski_vec corner; /* of the box, in pixels */
    double radius;
    fski_vec heading; /* in the pen's space */
    fsk_point at;
    size_t first_piece; /* since the pen came down */
    boundary bevel;     /* that the next piece starts with, if `outward` is not zero */
    boundary start;     /* the cap... */
    double start_reach; /* ...which the pieces within this length could bulge through */
    fski_bounds bounds;
} builder;

static fski_vec to_vec(fsk_point p) { return (fski_vec){p.x, p.y}; }

static inline fsk_point place(const builder *b, fski_vec at) {
    fski_vec samples = fski_times(fski_sub(fski_snap(fski_map(&b->nib->to_pixels, at)), b->corner), SAMPLES);
    return (fsk_point){(float)samples.x, (float)samples.y};
}

static fski_vec turned(const builder *b, fski_vec unit) {
    return fski_times(fski_map_vector(&b->nib->to_pixels, unit), 1 / b->nib->scale);
}

static inline fski_piece *add_piece(builder *b, fsk_point from, fsk_point to) {
    fski_field *f = b->field;
    if (f->pieces.count >= UINT32_MAX || !FSKI_ARRAY_ROOM(f->host, f->pieces, 1)) b->trail.failed = true;
    if (b->trail.failed) return NULL;
    b->bounds = fski_bounds_with(b->bounds, to);
    fski_piece *p = &f->pieces.items[f->pieces.count++];
    *p = (fski_piece){from, to};
    return p;
}

/* Makes a piece of this kind, unless it is already, and gives its cuts. NULL if memory ran out. */
static fski_cuts *cuts_of(builder *b, fski_piece *p, fski_piece_kind kind) {
    fski_field *f = b->field;
    if (p->kind != kind) {
        b->trail.failed |= !FSKI_ARRAY_ROOM(f->host, f->cuts, 1);
        if (b->trail.failed) return NULL;
        p->kind = kind;
        p->cuts = (uint32_t)f->cuts.count++;
        f->cuts.items[p->cuts] = (fski_cuts){0};
    }
    return &f->cuts.items[p->cuts];
}

static void cut_piece(builder *b, fski_piece *p, int slot, boundary line) {
    double c = b->radius - fski_dot(line.outward, fski_sub(line.at, to_vec(p->from)));
    fski_cuts *cuts = cuts_of(b, p, FSKI_PIECE_CUT);
    if (cuts) cuts->lines[slot] = (fski_cut){(float)line.outward.x, (float)line.outward.y, (float)c};
}

/* Cuts a piece that is near a cap, unless the path has turned to cross it. Returns the piece's length. */
static double cut_at_cap(builder *b, fski_piece *p, int end, boundary cap) {
    if (p->kind == FSKI_PIECE_TIP) return 0;
    fski_vec way = fski_sub(to_vec(p->to), to_vec(p->from));
    if (fski_dot(way, cap.outward) * (end ? 1 : -1) < 0) return INFINITY;
    cut_piece(b, p, 2 + end, cap);
    return fski_length(way);
}

static inline void go_to(builder *b, fsk_point to) {
    fski_piece *p = add_piece(b, b->at, to);
    if (!p) return;
    if (b->start_reach > 0) b->start_reach -= cut_at_cap(b, p, 0, b->start);
    if (b->bevel.outward.x != 0 || b->bevel.outward.y != 0) cut_piece(b, p, 0, b->bevel);
    b->bevel.outward = (fski_vec){0, 0};
    b->at = to;
}

static void begin(fski_trail *trail, const fski_pose *pose, bool capped) {
    builder *b = (builder *)trail;
    fsk_cap cap = capped ? b->nib->style.cap : FSK_CAP_ROUND;
    b->heading = pose->heading;
    b->at = place(b, fski_along(pose->at, pose->heading, cap == FSK_CAP_SQUARE ? -b->nib->radius : 0));
    b->bounds = fski_bounds_with(b->bounds, b->at);
    b->first_piece = b->field->pieces.count;
    b->bevel.outward = (fski_vec){0, 0};
    b->start = (boundary){to_vec(b->at), fski_times(turned(b, pose->heading), -1)};
    b->start_reach = cap == FSK_CAP_ROUND ? 0 : b->radius + 1;
    if (cap == FSK_CAP_SQUARE) go_to(b, place(b, pose->at));
}

static void add_corner(builder *b, fski_vec heading) {
    double dot = fski_dot(b->heading, heading), depth = sqrt(fski_maxd(1 + dot, 0) / 2);
    if (b->radius * (1 - depth) < UNSEEN) return;
    fski_vec before = turned(b, b->heading), after = turned(b, heading), at = to_vec(b->at);
    fski_vec outward = fski_unit(fski_sub(before, after), before);
    fski_field *f = b->field;
    if (!fski_nib_miters(b->nib, dot)) {
        b->bevel = (boundary){fski_along(at, outward, b->radius * depth), outward};
        fski_piece *last = f->pieces.count > b->first_piece ? &f->pieces.items[f->pieces.count - 1] : NULL;
        if (last && last->kind != FSKI_PIECE_TIP) cut_piece(b, last, 1, b->bevel);
        return;
    }
    fski_piece *tip = add_piece(b, b->at, fski_to_point(fski_snap(fski_along(at, outward, b->radius / depth))));
    fski_cuts *cuts = tip ? cuts_of(b, tip, FSKI_PIECE_TIP) : NULL;
    if (!cuts) return;
    double side = fski_cross(before, after) >= 0 ? 1 : -1;
    cuts->lines[0] = (fski_cut){(float)(side * before.y), (float)(-side * before.x)};
    cuts->lines[1] = (fski_cut){(float)(side * after.y), (float)(-side * after.x)};
    cuts->base = (float)(2 * b->radius * depth * depth);
}

static void sweep(fski_trail *trail, const fski_pose *to) {
    builder *b = (builder *)trail;
    go_to(b, place(b, to->at));
    b->heading = to->heading;
}

static void line(fski_trail *trail, const fski_pose *to, double length) {
    builder *b = (builder *)trail;
    if (b->nib->style.join != FSK_JOIN_ROUND) add_corner(b, to->heading);
    if (length > 0) go_to(b, place(b, to->at));
    b->heading = to->heading;
}

static void end(fski_trail *trail, bool capped) {
    builder *b = (builder *)trail;
    fski_field *f = b->field;
    fsk_cap cap = capped ? b->nib->style.cap : FSK_CAP_ROUND;
    fski_vec ahead = turned(b, b->heading);
    if (cap == FSK_CAP_SQUARE) go_to(b, fski_to_point(fski_snap(fski_along(to_vec(b->at), ahead, b->radius))));
    if (f->pieces.count == b->first_piece && cap == FSK_CAP_ROUND) go_to(b, b->at);
    if (trail->failed) return;
    if (!capped && fski_dot(b->bevel.outward, b->bevel.outward) > 0)
        cut_piece(b, &f->pieces.items[b->first_piece], 0, b->bevel);
    double reach = cap == FSK_CAP_ROUND ? 0 : b->radius + 1;
    for (size_t i = f->pieces.count; i > b->first_piece && reach > 0; i--)
        reach -= cut_at_cap(b, &f->pieces.items[i - 1], 1, (boundary){to_vec(b->at), ahead});
}

/* ---- From pieces to coverage ---- */

static uint32_t *list_of(const fski_field *f, const fski_piece *p, fski_field_band first, int32_t band_count) {
    float top = fski_minf(p->from.y, p->to.y) - first.reach - first.top + 1;
    int32_t band = (int32_t)fski_clampf(top / FSKI_FIELD_ROWS, 0, (float)band_count);
    return &f->starts.items[(int32_t)p->kind * (band_count + 1) + band];
}

static bool sort_into_bands(fski_field *f, fski_field_band first, int32_t band_count) {
    size_t list_count = FSKI_PIECE_KINDS * ((size_t)band_count + 1);
    if (!FSKI_ARRAY_ROOM(f->host, f->starts, list_count) || !FSKI_ARRAY_ROOM(f->host, f->order, f->pieces.count))
        return false;
    uint32_t *starts = memset(f->starts.items, 0, list_count * sizeof *starts);
    for (size_t i = 0; i < f->pieces.count; i++) ++*list_of(f, &f->pieces.items[i], first, band_count);
    for (size_t i = 1; i < list_count; i++) starts[i] += starts[i - 1];
    for (uint32_t i = (uint32_t)f->pieces.count; i-- > 0;)
        f->order.items[--*list_of(f, &f->pieces.items[i], first, band_count)] = i;
    return true;
}

bool fski_field_trace(const fski_kernels *kernels, fski_field *field, const fski_nib *nib, const fsk_path *path,
                      fski_box box, fski_coverage_store *store, fski_coverage *coverage) {
    builder built = {{begin, line, sweep, end}, field, nib, {box.x0, box.y0}, SAMPLES * nib->radius * nib->scale};
    built.bounds = FSKI_NO_BOUNDS;
    field->pieces.count = field->cuts.count = 0;
    fski_pen_draw(nib, path, &built.trail);
    if (built.trail.failed) return false;

    float reach = (float)built.radius + 0.5f;
    fski_bounds all = built.bounds;
    fski_box inked = fski_box_around((fski_bounds){(all.x0 - reach) / SAMPLES, (all.y0 - reach) / SAMPLES,
                                                   (all.x1 + reach) / SAMPLES, (all.y1 + reach) / SAMPLES});
    inked = fski_box_intersect(fski_box_offset(inked, box.x0, box.y0), box);
    if (field->pieces.count == 0 || fski_box_is_empty(inked)) return true;

    fski_run_writer writer = fski_run_writer_start(store, inked, FSKI_COVERAGE_FOR_FILL);
    int32_t width = inked.x1 - inked.x0, band_count = (writer.bands.y1 - writer.bands.y0) / FSKI_BAND;
    fski_field_band first = {.left = (float)(SAMPLES * (inked.x0 - box.x0)) + 0.5f,
                             .top = (float)(SAMPLES * (inked.y0 - box.y0)) + 0.5f,
                             .columns = (float)(SAMPLES * width),
                             .reach = reach};
    if (!FSKI_ARRAY_ZEROED(field->host, field->nearness,
                           (width * SAMPLES + FSKI_FIELD_STRIDE) * FSKI_FIELD_ROWS + FSKI_CACHE_LINE / 4) ||
        !FSKI_ARRAY_ZEROED(field->host, field->marks, width + FSKI_SPARE_MARKS) ||
        !sort_into_bands(field, first, band_count) || !kernels->write_field(field, first, &writer))
        return false;
    *coverage = fski_run_writer_finish(&writer);
    return true;
}

void fski_field_release(fski_field *field) {
    void *blocks[] = {field->pieces.items, field->cuts.items,     field->order.items,
                      field->starts.items, field->nearness.items, field->marks.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) fsk_host_free(field->host, blocks[i]);
}
