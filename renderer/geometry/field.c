#include "geometry/field.h"

#include "geometry/lanes.h"
#include "geometry/polygon.h"
#include "geometry/run_writer.h"

#include <string.h>

/* Lengths here are in samples. A tile is the rows that one vector holds. */
enum { SAMPLES = 2, BAND_ROWS = SAMPLES * FSKI_BAND, TILE = 8 };

/* A join that is within this of a round one is left round. */
static const double UNSEEN = 0.125;

#define NO_PIECE UINT32_MAX

/* A line, as a distance that equals the radius along it: x and y times the offset from a piece's start, plus c. */
typedef struct cut {
    float x, y, c;
} cut;

typedef enum piece_kind { ROUND, CUT, TIP } piece_kind;

typedef struct fski_field_piece {
    fsk_point from, to; /* from the box's corner; a tip goes from the path's corner to its own */
    cut cuts[4];        /* a bevel at either end, then a cap at either, or zero; a tip has its two sides */
    float base;         /* where a tip starts, as the sum of its cuts */
    piece_kind kind;
    uint32_t next;
} piece;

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

static fsk_point place(const builder *b, fski_vec at) {
    fski_vec samples = fski_times(fski_sub(fski_snap(fski_map(&b->nib->to_pixels, at)), b->corner), SAMPLES);
    return (fsk_point){(float)samples.x, (float)samples.y};
}

static fski_vec turned(const builder *b, fski_vec unit) {
    return fski_times(fski_map_vector(&b->nib->to_pixels, unit), 1 / b->nib->scale);
}

static piece *add_piece(builder *b, fsk_point from, fsk_point to) {
    fski_field *f = b->field;
    if (f->pieces.count >= NO_PIECE || !FSKI_ARRAY_ROOM(f->host, f->pieces, 1)) b->trail.failed = true;
    if (b->trail.failed) return NULL;
    b->bounds = fski_bounds_with(b->bounds, to);
    piece *p = &f->pieces.items[f->pieces.count++];
    *p = (piece){from, to};
    return p;
}

static void cut_piece(const builder *b, piece *p, int slot, boundary line) {
    double c = b->radius - fski_dot(line.outward, fski_sub(line.at, to_vec(p->from)));
    p->cuts[slot] = (cut){(float)line.outward.x, (float)line.outward.y, (float)c};
    p->kind = CUT;
}

/* Cuts a piece that is near a cap, unless the path has turned to cross it. Returns the piece's length. */
static double cut_at_cap(const builder *b, piece *p, int end, boundary cap) {
    if (p->kind == TIP) return 0;
    fski_vec way = fski_sub(to_vec(p->to), to_vec(p->from));
    if (fski_dot(way, cap.outward) * (end ? 1 : -1) < 0) return INFINITY;
    cut_piece(b, p, 2 + end, cap);
    return fski_length(way);
}

static void go_to(builder *b, fsk_point to) {
    piece *p = add_piece(b, b->at, to);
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
        piece *last = f->pieces.count > b->first_piece ? &f->pieces.items[f->pieces.count - 1] : NULL;
        if (last && last->kind != TIP) cut_piece(b, last, 1, b->bevel);
        return;
    }
    piece *tip = add_piece(b, b->at, fski_to_point(fski_snap(fski_along(at, outward, b->radius / depth))));
    if (!tip) return;
    double side = fski_cross(before, after) >= 0 ? 1 : -1;
    tip->kind = TIP;
    tip->cuts[0] = (cut){(float)(side * before.y), (float)(-side * before.x)};
    tip->cuts[1] = (cut){(float)(side * after.y), (float)(-side * after.x)};
    tip->base = (float)(2 * b->radius * depth * depth);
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

/* ---- From pieces to samples ---- */

typedef struct band {
    float left, top; /* the centre of the first sample */
    float columns;   /* of samples */
    float reach;     /* the distance at which a sample is just not covered */
    float *nearness;
    uint8_t *marks;
} band;

static inline float cut_distance(cut line, float x, float y) { return line.x * x + (line.y * y + line.c); }

static inline float squared_distance(const piece *p, piece_kind kind, fsk_point way, fsk_point share, float reach,
                                     float x, float y) {
    float first = cut_distance(p->cuts[0], x, y), second = cut_distance(p->cuts[1], x, y);
    if (kind == TIP) {
        /* Both sides take their toll, or a tip thinner than a sample would look too long. */
        float distance = reach + 1 - fski_clampf(reach - first, 0, 1) - fski_clampf(reach - second, 0, 1);
        return first + second >= p->base ? distance * distance : reach * reach;
    }
    float t = fski_clampf(x * share.x + y * share.y, 0, 1), dx = x - t * way.x, dy = y - t * way.y;
    float caps = fski_maxf(cut_distance(p->cuts[2], x, y), cut_distance(p->cuts[3], x, y));
    float beyond = fski_maxf(fski_maxf(fski_maxf(first, second), caps), 0);
    return kind == ROUND ? dx * dx + dy * dy : fski_maxf(dx * dx + dy * dy, beyond * beyond);
}

static FSKI_INLINE void add_to_band(band b, piece p, piece_kind kind) {
    fsk_point way = {p.to.x - p.from.x, p.to.y - p.from.y}, from = {p.from.x - b.left, p.from.y - b.top};
    float inverse = 1 / fski_maxf(way.x * way.x + way.y * way.y, 1e-12f), per_row = 1 / (way.y + 1e-12f);
    fsk_point share = {way.x * inverse, way.y * inverse};
    int32_t first_row = (int32_t)fski_clampf(from.y + fski_minf(way.y, 0) - b.reach + 1, 0, BAND_ROWS);
    int32_t end_row = (int32_t)fski_clampf(from.y + fski_maxf(way.y, 0) + b.reach + 1, 0, BAND_ROWS);

    for (int32_t row = first_row & -TILE; row < end_row; row += TILE) {
        /* The part of the piece that is within reach of these rows. */
        float y = (float)row - from.y;
        float enter = way.x * fski_clampf((y - b.reach) * per_row, 0, 1);
        float leave = way.x * fski_clampf((y + (TILE - 1) + b.reach) * per_row, 0, 1);
        int32_t column = (int32_t)fski_clampf(from.x + fski_minf(enter, leave) - b.reach + 1, 0, b.columns);
        int32_t end_column = (int32_t)fski_clampf(from.x + fski_maxf(enter, leave) + b.reach + 1, 0, b.columns);
        for (; column < end_column; column++) {
            float *nearness = b.nearness + column * BAND_ROWS + row, x = (float)column - from.x;
            FSKI_FOR_LANES(i, TILE) {
                float within = b.reach * b.reach - squared_distance(&p, kind, way, share, b.reach, x, y + (float)i);
                nearness[i] = fski_maxf(nearness[i], within);
            }
            b.marks[(uint32_t)column / SAMPLES] = 1;
        }
    }
}

/* Turns the samples of one column of pixels into coverage, and zeroes them. */
static FSKI_INLINE void resolve(float *restrict nearness, float reach, uint8_t *restrict out) {
    float rows[BAND_ROWS];
    FSKI_FOR_LANES(i, BAND_ROWS) {
        rows[i] = fski_minf(reach - sqrtf(reach * reach - nearness[i]), 1) +
                  fski_minf(reach - sqrtf(reach * reach - nearness[BAND_ROWS + i]), 1);
    }
    FSKI_FOR_LANES(i, FSKI_BAND) out[i] = (uint8_t)(int32_t)((rows[2 * i] + rows[2 * i + 1]) * (255.0f / 4) + 0.5f);
    for (int i = 0; i < SAMPLES * BAND_ROWS; i += TILE) memset(nearness + i, 0, TILE * sizeof *nearness);
}

static FSKI_INLINE void write_band(band b, fski_run_writer *writer) {
    int32_t width = writer->bands.x1 - writer->bands.x0;
    for (int32_t x = 0; x < width;) {
        int32_t marked = fski_next_marked(b.marks, x, width);
        if (marked > x) fski_run_writer_uniform(writer, false, marked - x);
        for (x = marked; x < width && b.marks[x]; b.marks[x++] = 0)
            resolve(b.nearness + x * SAMPLES * BAND_ROWS, b.reach, fski_run_writer_columns(writer, 1));
    }
}

static inline bool write_bands(fski_field *f, band b, fski_run_writer *writer) {
    piece *pieces = f->pieces.items;
    uint32_t *heads = f->band_pieces.items;
    for (; writer->y < writer->bands.y1; heads++) {
        if (!fski_run_writer_begin_band(writer)) return false;
        for (uint32_t i = *heads, next; i != NO_PIECE; i = next) {
            piece *p = &pieces[i];
            if (p->kind == ROUND) add_to_band(b, *p, ROUND);
            else if (p->kind == CUT) add_to_band(b, *p, CUT);
            else add_to_band(b, *p, TIP);
            next = p->next;
            bool goes_on = fski_maxf(p->from.y, p->to.y) + b.reach > b.top + BAND_ROWS;
            p->next = heads[1];
            heads[1] = goes_on ? i : heads[1];
        }
        write_band(b, writer);
        fski_run_writer_end_band(writer);
        b.top += BAND_ROWS;
    }
    return true;
}

FSKI_WIDEST(write_bands, (fski_field * f, band b, fski_run_writer *writer), (f, b, writer))

/* Lists each piece under the first band that it reaches. The list after the last band's is never drawn. */
static void sort_into_bands(fski_field *f, band b, int32_t band_count) {
    uint32_t *heads = f->band_pieces.items;
    for (int32_t i = 0; i <= band_count; i++) heads[i] = NO_PIECE;
    for (uint32_t i = (uint32_t)f->pieces.count; i-- > 0;) {
        piece *p = &f->pieces.items[i];
        float top = fski_minf(p->from.y, p->to.y) - b.reach - b.top + 1;
        uint32_t *head = &heads[(int32_t)fski_clampf(top / BAND_ROWS, 0, (float)band_count)];
        p->next = *head;
        *head = i;
    }
}

bool fski_field_trace(fski_field *field, const fski_nib *nib, const fsk_path *path, fski_box box,
                      fski_coverage_store *store, fski_coverage *coverage) {
    builder built = {{begin, line, sweep, end}, field, nib, {box.x0, box.y0}, SAMPLES * nib->radius * nib->scale};
    built.bounds = FSKI_NO_BOUNDS;
    field->pieces.count = 0;
    fski_pen_draw(nib, path, &built.trail);
    if (built.trail.failed) return false;

    float reach = (float)built.radius + 0.5f;
    fski_bounds all = built.bounds;
    fski_box inked = fski_box_around((fski_bounds){(all.x0 - reach) / SAMPLES, (all.y0 - reach) / SAMPLES,
                                                   (all.x1 + reach) / SAMPLES, (all.y1 + reach) / SAMPLES});
    inked = fski_box_intersect(fski_box_offset(inked, box.x0, box.y0), box);
    if (fski_box_is_empty(inked)) return true;

    fski_run_writer writer = fski_run_writer_start(store, inked, FSKI_COVERAGE_FOR_FILL);
    int32_t width = inked.x1 - inked.x0, band_count = (writer.bands.y1 - writer.bands.y0) / FSKI_BAND;
    if (!FSKI_ARRAY_ZEROED(field->host, field->nearness, width * SAMPLES * BAND_ROWS) ||
        !FSKI_ARRAY_ZEROED(field->host, field->marks, width) ||
        !FSKI_ARRAY_ROOM(field->host, field->band_pieces, (size_t)band_count + 1))
        return false;
    band first = {.left = (float)(SAMPLES * (inked.x0 - box.x0)) + 0.5f,
                  .top = (float)(SAMPLES * (inked.y0 - box.y0)) + 0.5f,
                  .columns = (float)(SAMPLES * width),
                  .reach = reach,
                  .nearness = field->nearness.items,
                  .marks = field->marks.items};
    sort_into_bands(field, first, band_count);
    if (!write_bands_widest(field, first, &writer)) return false;
    *coverage = fski_run_writer_finish(&writer);
    return true;
}

void fski_field_release(fski_field *field) {
    void *blocks[] = {field->pieces.items, field->band_pieces.items, field->nearness.items, field->marks.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) fsk_host_free(field->host, blocks[i]);
}
