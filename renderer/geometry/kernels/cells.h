/*
 * Cuts edges into cells: one for each pixel that an edge passes through.
 *
 * Most edges have only a few, so a loop over each edge would leave lanes idle and mispredict its exit. Instead a batch
 * of edges numbers its cells, and one long loop works them out, each lane looking up its own edge. That is possible
 * because cell k of an edge lies k borders from its first, and so is where the edge meets one diagonal.
 */
#ifndef FRISKET_GEOMETRY_KERNELS_CELLS_H
#define FRISKET_GEOMETRY_KERNELS_CELLS_H

#include "geometry/kernels/vectors.h"
#include "geometry/rasterizer.h"

/* A batch ends at whichever it reaches first. */
enum { BATCH_EDGES = 128, BATCH_CELLS = 1024 };

/* In cells::spans, the height at which the edge enters is lowest, and the one at which it leaves comes next. */
enum { SPAN_BITS = FSKI_PIXEL_BITS + 1, SPAN_CROSSES_LEFT = 1 << 2 * SPAN_BITS };

typedef struct cells {
    ints pixels;      /* as indices into the slab */
    ints own, spills; /* the signed area for the pixel, and for the one to its right */
    words visits;
    ints spans;     /* negative if the outline runs upwards */
    floats middles; /* x, halfway down the span */
    floats slopes;  /* x per y */
} cells;

/* Edges, turned to run downwards, and mirrored within their first pixel if they then head left. */
typedef struct __attribute__((aligned(4 * LANES))) batch {
    int32_t first_cells[BATCH_EDGES + LANES], cell_counts[BATCH_EDGES + LANES];
    int32_t columns[BATCH_EDGES + LANES], rows[BATCH_EDGES + LANES]; /* of the first cell */
    int32_t across[BATCH_EDGES + LANES], down[BATCH_EDGES + LANES];  /* how many borders are crossed */
    int32_t y0[BATCH_EDGES + LANES], y1[BATCH_EDGES + LANES];
    int32_t upward[BATCH_EDGES + LANES], shallow[BATCH_EDGES + LANES]; /* masks */
    float insets[BATCH_EDGES + LANES];                                 /* of the start, from the pixel's side */
    float x_per_y[BATCH_EDGES + LANES], y_per_x[BATCH_EDGES + LANES];  /* only the first has a sign */
    /* The borders crossed along the shorter axis, once cell k is left, are k times the share plus the lead. */
    float shares[BATCH_EDGES + LANES], leads[BATCH_EDGES + LANES];
} batch;

INLINE void prepare_edges(batch *b, int32_t i, const fski_edge *edges, int32_t height) {
    ints ends[4];
    transpose(edges + i, ends);
    ints upward = ends[3] < ends[1], y0 = min_ints(ends[1], ends[3]), y1 = max_ints(ends[1], ends[3]);
    ints x0 = choose(upward, ends[2], ends[0]), x1 = x0 ^ ends[0] ^ ends[2], leftward = x1 < x0;
    ints column = x0 >> FSKI_PIXEL_BITS, row = min_ints(y0 >> FSKI_PIXEL_BITS, all_ints(height - 1));
    ints across = abs_ints((x1 >> FSKI_PIXEL_BITS) - column), down = max_ints((y1 - 1) >> FSKI_PIXEL_BITS, row) - row;
    floats left = to_floats(negated_where(leftward, x0 & (FSKI_PIXEL - 1)) + (leftward & FSKI_PIXEL));
    floats top = to_floats(y0 - (row << FSKI_PIXEL_BITS)), dx = to_floats(abs_ints(x1 - x0)), dy = to_floats(y1 - y0);
    floats one = all_floats(1), share = min_floats(dx, dy) / max_floats(dx + dy, one);

    *(ints *)&b->cell_counts[i] = across + down + 1;
    *(ints *)&b->columns[i] = column;
    *(ints *)&b->rows[i] = row;
    *(ints *)&b->across[i] = across;
    *(ints *)&b->down[i] = down;
    *(ints *)&b->y0[i] = y0;
    *(ints *)&b->y1[i] = y1;
    *(ints *)&b->upward[i] = upward;
    *(ints *)&b->shallow[i] = dx > dy;
    *(floats *)&b->insets[i] = left;
    *(floats *)&b->x_per_y[i] = to_floats(x1 - x0) / max_floats(dy, one);
    *(floats *)&b->y_per_x[i] = dy / max_floats(dx, one);
    *(floats *)&b->shares[i] = share;
    *(floats *)&b->leads[i] = ((2 * FSKI_PIXEL - left - top) * share + choosef(dx > dy, top, left)) / FSKI_PIXEL;
}

/* Takes edges into the batch, and says in `owners` whose each cell is. Gives how many it took, and their cells. */
INLINE int32_t fill_batch(batch *b, const fski_edge *edges, int32_t most, int32_t height, uint8_t *owners,
                          int32_t *cell_count) {
    int32_t taken = 0, count = 0;
    for (int32_t i = 0; i < most; i += LANES) prepare_edges(b, i, edges, height);
    column_bytes owner = {0};
    for (; taken < most && count < BATCH_CELLS; taken++, owner += 1) {
        int32_t end = count + b->cell_counts[taken];
        b->first_cells[taken] = count;
        do *(column_bytes *)(owners + count) = owner;
        while ((count += FSKI_BAND) < end);
        count = end;
    }
    *(column_bytes *)(owners + count) = owner - 1;
    *cell_count = count;
    return taken;
}

/* What is known of a vector of cells on the way. Stages are loops of their own, whose short chains then overlap. */
typedef struct __attribute__((aligned(4 * LANES))) draft {
    ints edges;    /* from the first lane's */
    ints starts;   /* masks of the cells that are their edges' first... */
    ints real;     /* ...and are not past the batch's last. Those repeat the first of its edge, with no height */
    ints sideways; /* a mask of those that are left by a side */
    ints tops;
    floats x0; /* where the edge starts, from the cell's side */
    ints entries, exits;
} draft;

/* The last vector's lanes, for the next one's first. */
typedef struct carry {
    ints across, exits, sideways;
} carry;

INLINE void place_cells(const batch *b, const uint8_t *owners, ints numbers, int32_t band_pixels, carry *last, draft *d,
                        cells *out) {
    int32_t first = *owners;
    ints edges = d->edges = widened(owners) - first;
    ints step = (numbers - look_up(b->first_cells + first, edges)) & d->real;
    floats share = (floats)look_up(b->shares + first, edges), lead = (floats)look_up(b->leads + first, edges);
    ints shallow = look_up(b->shallow + first, edges), minor = truncated(to_floats(step) * share + lead);
    ints across = (minor ^ shallow) + (shallow & (step + 2));
    across = max_ints(across, step + 1 - look_up(b->down + first, edges));
    across = min_ints(across, look_up(b->across + first, edges));

    d->starts = step == 0;
    ints here = preceding(last->across, across) & ~d->starts, row = look_up(b->rows + first, edges) + step - here;
    ints column = look_up(b->columns + first, edges) + negated_where(look_up(b->x_per_y + first, edges) >> 31, here);
    last->across = across;
    d->sideways = here - across;
    d->tops = row << FSKI_PIXEL_BITS;
    d->x0 = (floats)look_up(b->insets + first, edges) - to_floats(here << FSKI_PIXEL_BITS);
    out->pixels = (row >> 4) * band_pixels + ((column << 4) + (row & (FSKI_BAND - 1)));
}

/* Each cell is entered at just the height where the last was left, so rounding loses no area from a row. */
INLINE void find_heights(const batch *b, int32_t first, carry *last, draft *d) {
    ints y0 = look_up(b->y0 + first, d->edges);
    floats to_side = (FSKI_PIXEL - d->x0) * (floats)(look_up(b->y_per_x + first, d->edges) & d->sideways);
    ints lowest = min_ints(d->tops + FSKI_PIXEL, look_up(b->y1 + first, d->edges));
    d->exits = min_ints(max_ints(y0 + truncated(to_side), d->tops + (~d->sideways & FSKI_PIXEL)), lowest);
    d->entries = choose(d->starts, y0, preceding(last->exits, d->exits));
    last->exits = d->exits;
}

INLINE void share_out(const batch *b, int32_t first, const draft *d, cells *out) {
    ints slopes = look_up(b->x_per_y + first, d->edges), y0 = look_up(b->y0 + first, d->edges);
    floats x0 = choosef(slopes >> 31, FSKI_PIXEL - d->x0, d->x0) / FSKI_PIXEL;
    floats descent = to_floats((d->entries - y0) + (d->exits - y0));
    floats middles = clamped(x0 + descent * ((floats)slopes / (2 * FSKI_PIXEL)), 0, 1);
    ints rise = negated_where(look_up(b->upward + first, d->edges), (d->exits - d->entries) & d->real);
    ints spills = truncated(middles * to_floats(rise));
    out->own = rise - spills;
    out->spills = spills;
    out->middles = middles;
    out->slopes = (floats)slopes;
}

INLINE void note_for_contests(const batch *b, int32_t first, const draft *d, carry *last, cells *out) {
    ints crosses_left = choose((ints)out->slopes >> 31, d->sideways, preceding(last->sideways, d->sideways));
    ints flags = (crosses_left & SPAN_CROSSES_LEFT) | (look_up(b->upward + first, d->edges) & INT32_MIN);
    out->spans = ((d->entries - d->tops) | (d->exits - d->tops) << SPAN_BITS | flags) & d->real;
    last->sideways = d->sideways;
}

INLINE void cut_batch(const batch *b, const uint32_t *sides, const uint8_t *owners, int32_t count,
                      const fski_slab *slab, cells *out) {
    enum { AT_ONCE = 256 / LANES };
    draft drafts[AT_ONCE];
    carry last = {0};
    ints numbers = LANE_NUMBERS, limit = all_ints(count);
    int32_t band_pixels = slab->columns * FSKI_BAND;
    uint32_t first_visit = slab->first_visit;
    for (int32_t left = (count + LANES - 1) / LANES; left > 0; left -= AT_ONCE) {
        int32_t vectors = fski_min(left, AT_ONCE);
        for (int32_t i = 0; i < vectors; i++, numbers += LANES) {
            drafts[i].real = numbers < limit;
            place_cells(b, owners + i * LANES, numbers, band_pixels, &last, &drafts[i], &out[i]);
        }
        for (int32_t i = 0; i < vectors; i++) find_heights(b, owners[i * LANES], &last, &drafts[i]);
        for (int32_t i = 0; i < vectors; i++) share_out(b, owners[i * LANES], &drafts[i], &out[i]);
        for (int32_t i = 0; !slab->untangled && i < vectors; i++) {
            out[i].visits = first_visit - (words)look_up(sides + owners[i * LANES], drafts[i].edges);
            note_for_contests(b, owners[i * LANES], &drafts[i], &last, &out[i]);
        }
        owners += vectors * LANES;
        out += vectors;
    }
}

/* The most vectors of cells that one batch can have. */
INLINE size_t batch_room(const fski_slab *slab) {
    return (size_t)(BATCH_CELLS + slab->columns + slab->height) / LANES + 1;
}

/* Cuts the slab's edges from `*next` on, as far as one batch goes. Gives the vectors of cells that it made. */
static size_t cut_cells(fski_rasterizer *r, const fski_slab *slab, size_t *next, cells *out) {
    batch b;
    int32_t most = slab->edge_count - *next < BATCH_EDGES ? (int32_t)(slab->edge_count - *next) : BATCH_EDGES, count;
    int32_t taken = fill_batch(&b, slab->edges + *next, most, slab->height, r->owners.items, &count);
    cut_batch(&b, slab->sides + *next, r->owners.items, count, slab, out);
    *next += (size_t)taken;
    return (size_t)(count + LANES - 1) / LANES;
}

#endif
