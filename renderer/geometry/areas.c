/*
 * Adds each edge's signed area to the pixels that it crosses.
 *
 * Most edges cross only a few pixels, so a loop over each would spend its time on mispredicted exits. Instead an edge
 * queues its pixels eight at a time, found with no step that depends on the last. Long loops with every lane in use
 * then work out the queue's areas, and add them up.
 */
#include "geometry/rasterizer.h"

#include "geometry/lanes.h"

#include <stdlib.h>
#include <string.h>

enum { LANES = 8, QUEUE_LENGTH = 256, SHARE_BITS = 24 };

enum { ROOM = QUEUE_LENGTH + 2 * LANES };

/* One item for each pixel of each edge. An edge that heads left is mirrored within the pixel. */
typedef struct queue {
    int32_t columns[ROOM], rows[ROOM];
    int32_t steps[ROOM];    /* how many pixels of the edge came before */
    int32_t sideways[ROOM]; /* 1 if the edge leaves by a side */
    int32_t x0[ROOM];       /* where the edge starts, from the pixel's side */
    int32_t y0[ROOM], y1[ROOM], dx[ROOM], windings[ROOM];
    uint32_t visits[ROOM], joined[ROOM];
    int32_t last_exit; /* the height at which the item before the first was left */
} queue;

typedef struct shares {
    int32_t pixels[ROOM], marks[ROOM];
    int32_t own[ROOM], spills[ROOM]; /* the area for the pixel, and for the one to its right */
} shares;

/* An edge's part within one slab, from the slab's top. */
typedef struct piece {
    int32_t x0, y0, x1, y1;
} piece;

static int32_t x_at(const fski_edge *edge, int32_t y) {
    return edge->x0 + (int32_t)((int64_t)(edge->x1 - edge->x0) * (y - edge->y0) / (edge->y1 - edge->y0));
}

static piece piece_within(const fski_edge *edge, int32_t top, int32_t bottom) {
    return (piece){edge->y0 < top ? x_at(edge, top) : edge->x0, fski_max(edge->y0, top) - top,
                   edge->y1 > bottom ? x_at(edge, bottom) : edge->x1, fski_min(edge->y1, bottom) - top};
}

/* An edge along the border between two columns divides no pixel, so it contests none. */
static void add_border(fski_rasterizer *r, const fski_slab *slab, piece p, int32_t winding) {
    int32_t column = p.x0 >> FSKI_PIXEL_BITS;
    for (int32_t y = p.y0, next; y < p.y1; y = next) {
        int32_t row = y >> FSKI_PIXEL_BITS;
        next = fski_min((row + 1) * FSKI_PIXEL, p.y1);
        r->areas.items[column * slab->height + row] += (uint32_t)(winding * (next - y));
        r->marks.items[row / FSKI_BAND * fski_slab_columns(slab) + column] = FSKI_COLUMN_CROSSED;
    }
}

static void contest(fski_rasterizer *r, fski_slab *slab, int32_t pixel) {
    int32_t column = pixel / slab->height, row = pixel % slab->height;
    r->contested.items[row * fski_slab_row_words(slab) + column / 64] |= (uint64_t)1 << column % 64;
    slab->contested_rows[row / FSKI_BAND] |= (uint16_t)(1 << row % FSKI_BAND);
}

/* Takes a mask, where a condition might become a branch and keep a loop from being vectorised. */
static inline int32_t choose(int32_t mask, int32_t set, int32_t clear) { return (set & mask) | (clear & ~mask); }

/* Each pixel is entered at just the height where the last was left, so rounding loses no area from a row. */
static FSKI_INLINE void share_out(const fski_slab *slab, queue *restrict q, int32_t count, shares *restrict out) {
    int32_t heights[ROOM + 1], height = slab->height, columns = fski_slab_columns(slab);
    heights[0] = q->last_exit;
    for (int32_t i = 0; i < count; i++) {
        float y_per_x = (float)(q->y1[i] - q->y0[i]) / ((float)abs(q->dx[i]) + 1e-6f);
        int32_t at_side = q->y0[i] + (int32_t)fski_minf((float)(FSKI_PIXEL - q->x0[i]) * y_per_x, 1 << 24);
        int32_t bottom = (q->rows[i] + 1) * FSKI_PIXEL;
        heights[i + 1] = fski_min(fski_max(at_side, bottom - q->sideways[i] * FSKI_PIXEL), fski_min(bottom, q->y1[i]));
    }
    q->last_exit = heights[count];
    for (int32_t i = 0; i < count; i++) {
        int32_t entry = choose(-(q->steps[i] == 0), q->y0[i], heights[i]), rise = heights[i + 1] - entry;
        float x_per_y = (float)abs(q->dx[i]) / ((float)(q->y1[i] - q->y0[i]) + 1e-6f);
        float middle = (float)q->x0[i] + (float)(2 * (entry - q->y0[i]) + rise) * 0.5f * x_per_y;
        int32_t behind = (int32_t)(fski_clampf(middle, 0, FSKI_PIXEL) * (1.0f / FSKI_PIXEL) * (float)rise);
        int32_t spill = choose(-(q->dx[i] < 0), rise - behind, behind);
        out->pixels[i] = q->columns[i] * height + q->rows[i];
        out->marks[i] = (int32_t)((uint32_t)q->rows[i] / FSKI_BAND) * columns + q->columns[i];
        out->own[i] = (rise - spill) * q->windings[i];
        out->spills[i] = spill * q->windings[i];
    }
}

static FSKI_INLINE void drain(fski_rasterizer *r, fski_slab *slab, queue *q, int32_t count) {
    shares s;
    share_out(slab, q, count, &s);
    uint32_t *areas = r->areas.items, *spills = areas + slab->height, *visits = r->visits.items;
    uint32_t first_visit = r->first_visit;
    uint8_t *marks = r->marks.items;
    for (int32_t i = 0; i < count; i++) {
        int32_t pixel = s.pixels[i];
        uint32_t last = visits[pixel], visit = q->visits[i];
        areas[pixel] += (uint32_t)s.own[i];
        spills[pixel] += (uint32_t)s.spills[i];
        marks[s.marks[i]] = FSKI_COLUMN_CROSSED;
        visits[pixel] = visit;
        if ((last >= first_visit ? last : visit) == visit) continue;
        /* An odd visit says that two sides have been here. A third may cross the first. */
        visits[pixel] = visit + 1;
        if (last != visit + 1 && last != visit - 2 && last != visit + 2 && last != q->joined[i])
            contest(r, slab, pixel);
    }
}

/*
 * Step n of an edge is in the pixel that lies n borders from its first, so it is found from where the edge meets one
 * diagonal. This takes that estimate of how many are across, and keeps it on a way from the first pixel to the last.
 */
static inline int32_t across_at(int32_t step, int32_t estimate, int32_t across, int32_t down) {
    return fski_min(fski_max(fski_max(estimate, step - down), 0), fski_min(step, across));
}

static FSKI_INLINE int32_t add_piece(fski_rasterizer *r, fski_slab *slab, queue *q, int32_t count, piece p,
                                     const fski_edge *edge) {
    int32_t column = p.x0 >> FSKI_PIXEL_BITS, row = p.y0 >> FSKI_PIXEL_BITS, dx = p.x1 - p.x0, mirror = -(dx < 0);
    int32_t inset = p.x0 & (FSKI_PIXEL - 1), x0 = choose(mirror, FSKI_PIXEL - inset, inset), winding = edge->winding;
    int32_t across = abs((p.x1 >> FSKI_PIXEL_BITS) - column), down = fski_max(((p.y1 - 1) >> FSKI_PIXEL_BITS) - row, 0);
    /* How far across each diagonal is met, in fixed point: it gains `share` a step. It is one high, to stay positive.
     */
    int32_t share = (int32_t)((float)abs(dx) / (float)(abs(dx) + p.y1 - p.y0) * (1 << SHARE_BITS));
    int64_t position = ((int64_t)(x0 + FSKI_PIXEL) << (SHARE_BITS - FSKI_PIXEL_BITS)) + share -
                       ((int64_t)share * (x0 + (p.y0 & (FSKI_PIXEL - 1))) >> FSKI_PIXEL_BITS);
    uint32_t visit = r->first_visit + edge->side, joined = r->first_visit + edge->joined_side;

    for (int32_t first = 0, last = across + down;; first += LANES, position += (int64_t)LANES * share) {
        int32_t whole = (int32_t)(position >> SHARE_BITS) - 1, part = (int32_t)(position & ((1 << SHARE_BITS) - 1));
        FSKI_FOR_LANES(i, LANES) {
            int32_t step = first + i, at = part + i * share, item = count + i;
            int32_t here = across_at(step, whole + (at >> SHARE_BITS), across, down);
            q->columns[item] = column + ((here ^ mirror) - mirror);
            q->rows[item] = row + step - here;
            q->steps[item] = step;
            q->sideways[item] = across_at(step + 1, whole + ((at + share) >> SHARE_BITS), across, down) - here;
            q->x0[item] = x0 - here * FSKI_PIXEL;
            q->y0[item] = p.y0;
            q->y1[item] = p.y1;
            q->dx[item] = dx;
            q->windings[item] = winding;
            q->visits[item] = visit;
            q->joined[item] = joined;
        }
        count += fski_min(last + 1 - first, LANES);
        if (count >= QUEUE_LENGTH) {
            drain(r, slab, q, count);
            count = 0;
        }
        if (first + LANES > last) return count;
    }
}

static inline bool add_edges(fski_rasterizer *r, fski_slab *slab) {
    queue q;
    q.last_exit = 0;
    int32_t count = 0, top = slab->top * FSKI_PIXEL, bottom = top + slab->height * FSKI_PIXEL;
    for (uint32_t i = slab->first_edge; i != FSKI_NO_EDGE; i = r->edges.list.items[i].next) {
        const fski_edge *edge = &r->edges.list.items[i];
        piece p = piece_within(edge, top, bottom);
        if (p.x0 == p.x1 && p.x0 % FSKI_PIXEL == 0) add_border(r, slab, p, edge->winding);
        else if (p.x0 != p.x1 || p.y0 != p.y1) count = add_piece(r, slab, &q, count, p, edge);
    }
    drain(r, slab, &q, count);
    return true;
}

FSKI_WIDEST(add_edges, (fski_rasterizer * r, fski_slab *slab), (r, slab))

void fski_add_areas(fski_rasterizer *rasterizer, fski_slab *slab) {
    fski_rasterizer *r = rasterizer;
    if (r->first_visit > UINT32_MAX - r->edges.side_limit) {
        memset(r->visits.items, 0, r->visits.capacity * sizeof *r->visits.items);
        r->first_visit = FSKI_FIRST_VISIT;
    }
    memset(slab->contested_rows, 0, sizeof slab->contested_rows);
    add_edges_widest(r, slab);
    r->first_visit += r->edges.side_limit;
}
