/*
 * From a field's pieces to its samples, and from those to coverage. Lengths are in samples.
 *
 * A band is a few tiles of rows, and a piece is near a strip of columns in each. The strips of many pieces are found
 * together and then drawn in one loop, a fixed number of columns at a time, so that few branches are hard to predict.
 */
#ifndef FRISKET_GEOMETRY_KERNELS_DISTANCES_H
#define FRISKET_GEOMETRY_KERNELS_DISTANCES_H

#include "geometry/field.h"
#include "geometry/kernels/marks.h"

enum { TILE = 8, TILES = FSKI_FIELD_ROWS / TILE, GROUP = 64 };

/* Pieces of one kind, from the centre of the band's first sample. */
typedef struct group {
    float x[GROUP], y[GROUP], way_x[GROUP], way_y[GROUP];
    float share_x[GROUP], share_y[GROUP];                    /* how far along it a step in x or y is */
    int32_t first_columns[TILES][GROUP], ends[TILES][GROUP]; /* of its strips */
    uint16_t strips[TILES * GROUP + 1];                      /* the tile times GROUP, plus the piece */
} group;

INLINE void find_strips(group *g, int32_t i, const fski_bounds lines[LANES], const fski_field_band *b) {
    ints ends[4];
    transpose(lines, ends);
    floats way_x = (floats)ends[2] - (floats)ends[0], way_y = (floats)ends[3] - (floats)ends[1];
    floats x = (floats)ends[0] - b->left, y = (floats)ends[1] - b->top, zero = {0};
    floats inverse = 1 / max_floats(way_x * way_x + way_y * way_y, all_floats(1e-12f));
    floats per_row = 1 / choosef(way_y == 0, all_floats(1e-12f), way_y);
    *(floats *)&g->x[i] = x;
    *(floats *)&g->y[i] = y;
    *(floats *)&g->way_x[i] = way_x;
    *(floats *)&g->way_y[i] = way_y;
    *(floats *)&g->share_x[i] = way_x * inverse;
    *(floats *)&g->share_y[i] = way_y * inverse;
    UNROLLED for (int tile = 0; tile < TILES; tile++) {
        /* The part of the piece that is within reach of these rows. */
        floats above = (float)(tile * TILE) - b->reach - y, below = (float)(tile * TILE + TILE - 1) + b->reach - y;
        floats enter = way_x * clamped(above * per_row, 0, 1), leave = way_x * clamped(below * per_row, 0, 1);
        ints reached = (above < max_floats(way_y, zero)) & (below > min_floats(way_y, zero));
        *(ints *)&g->first_columns[tile][i] =
            truncated(clamped(x + min_floats(enter, leave) + (1 - b->reach), 0, b->columns));
        *(ints *)&g->ends[tile][i] =
            truncated(clamped(x + max_floats(enter, leave) + (1 + b->reach), 0, b->columns)) & reached;
    }
}

INLINE floats cut_distance(fski_cut line, floats x, floats y) { return line.x * x + (line.y * y + line.c); }

INLINE floats squared_distance(const group *g, int32_t i, fski_piece_kind kind, const fski_cuts *cuts, float reach,
                               floats x, floats y) {
    if (kind == FSKI_PIECE_TIP) {
        /* Both sides take their toll, or a tip thinner than a sample would look too long. */
        floats first = cut_distance(cuts->lines[0], x, y), second = cut_distance(cuts->lines[1], x, y);
        floats distance = reach + 1 - clamped(reach - first, 0, 1) - clamped(reach - second, 0, 1);
        return choosef(first + second >= cuts->base, distance * distance, all_floats(reach * reach));
    }
    floats t = clamped(x * g->share_x[i] + y * g->share_y[i], 0, 1), dx = x - t * g->way_x[i], dy = y - t * g->way_y[i];
    if (kind == FSKI_PIECE_ROUND) return dx * dx + dy * dy;
    floats beyond = {0};
    UNROLLED for (int k = 0; k < 4; k++) beyond = max_floats(beyond, cut_distance(cuts->lines[k], x, y));
    return max_floats(dx * dx + dy * dy, beyond * beyond);
}

INLINE void draw_strip(fski_field *f, const group *restrict g, uint16_t strip, fski_piece_kind kind,
                       const fski_cuts *restrict cuts, float reach, int stride) {
    int32_t tile = strip / GROUP, i = strip % GROUP, column = g->first_columns[tile][i], end = g->ends[tile][i];
    floats *restrict nearness =
        (floats *)((float *)aligned(f->nearness.items) + column * FSKI_FIELD_ROWS + tile * TILE);
    uint8_t *restrict marks = f->marks.items;
    floats x = to_floats(all_ints(column)) - g->x[i];
    do {
        memset(marks + (uint32_t)column / FSKI_FIELD_SAMPLES, MARKED, (size_t)stride / FSKI_FIELD_SAMPLES + 1);
        floats found[FSKI_FIELD_STRIDE][TILE / LANES];
        UNROLLED for (int k = 0; k < stride; k++, x += 1) {
            UNROLLED for (int part = 0; part < TILE / LANES; part++) {
                floats y = to_floats(LANE_NUMBERS + tile * TILE + part * LANES) - g->y[i];
                found[k][part] = reach * reach - squared_distance(g, i, kind, cuts, reach, x, y);
            }
        }
        UNROLLED for (int k = 0; k < stride; k++, nearness += FSKI_FIELD_ROWS / LANES) {
            UNROLLED for (int part = 0; part < TILE / LANES; part++) nearness[part] =
                max_floats(found[k][part], nearness[part]);
        }
    } while ((column += stride) < end);
}

INLINE void draw_group(fski_field *f, const fski_field_band *b, const uint32_t *indices, int32_t count,
                       fski_piece_kind kind) {
    group g;
    const fski_piece *pieces = f->pieces.items;
    for (int32_t i = 0; i < count; i += LANES) {
        fski_bounds lines[LANES];
        UNROLLED for (int k = 0; k < LANES; k++) memcpy(&lines[k], &pieces[indices[fski_min(i + k, count - 1)]], 16);
        find_strips(&g, i, lines, b);
    }
    float reach = b->reach;
    uint16_t *end = g.strips;
    UNROLLED for (int tile = 0; tile < TILES; tile++) {
        for (int32_t i = 0; i < count; i++) {
            *end = (uint16_t)(tile * GROUP + i);
            end += g.ends[tile][i] > g.first_columns[tile][i];
        }
    }
    for (const uint16_t *strip = g.strips; strip < end; strip++) {
        const fski_cuts *cuts = kind == FSKI_PIECE_ROUND ? NULL : &f->cuts.items[pieces[indices[*strip % GROUP]].cuts];
        /* Up to a pixel wide, most strips are narrower. */
        if (reach <= 1.501f) draw_strip(f, &g, *strip, kind, cuts, reach, FSKI_FIELD_STRIDE - 2);
        else draw_strip(f, &g, *strip, kind, cuts, reach, FSKI_FIELD_STRIDE);
    }
}

static void draw_pieces(fski_field *f, const fski_field_band *b, const uint32_t *indices, size_t count,
                        fski_piece_kind kind) {
    for (size_t i = 0; i < count; i += GROUP) {
        int32_t some = count - i < GROUP ? (int32_t)(count - i) : GROUP;
        if (kind == FSKI_PIECE_ROUND) draw_group(f, b, indices + i, some, FSKI_PIECE_ROUND);
        else if (kind == FSKI_PIECE_CUT) draw_group(f, b, indices + i, some, FSKI_PIECE_CUT);
        else draw_group(f, b, indices + i, some, FSKI_PIECE_TIP);
    }
}

/* Turns the samples of one column of pixels into coverage, and zeroes them. */
INLINE column_bytes resolve(floats *nearness, float reach) {
    enum { VECTORS = FSKI_FIELD_ROWS / LANES };
    floats rows[VECTORS], inner = all_floats(reach - 1);
    UNROLLED for (int i = 0; i < VECTORS; i++) {
        rows[i] = max_floats(square_roots(reach * reach - nearness[i]), inner) +
                  max_floats(square_roots(reach * reach - nearness[VECTORS + i]), inner);
        nearness[i] = nearness[VECTORS + i] = (floats){0};
    }
    ints levels[COLUMN_VECTORS];
    UNROLLED for (int i = 0; i < COLUMN_VECTORS; i++) {
        ints upper = (ints)rows[2 * i], lower = (ints)rows[2 * i + 1];
        floats distances = (floats)evens(upper, lower) + (floats)odds(upper, lower);
        levels[i] = truncated((4 * reach - distances) * (255.0f / 4) + 0.5f);
    }
    return saturated(levels);
}

INLINE void resolve_band(fski_field *f, float reach, fski_run_writer *writer) {
    enum { COLUMN = FSKI_FIELD_SAMPLES * FSKI_FIELD_ROWS };
    int32_t width = writer->bands.x1 - writer->bands.x0;
    uint8_t *marks = f->marks.items;
    float *nearness = aligned(f->nearness.items);
    for (int32_t x = 0; x < width;) {
        int32_t marked = next_marked(marks, x, width), end = fski_min(next_gap(marks, marked, width), width);
        if (marked > x) fski_run_writer_uniform(writer, false, marked - x);
        column_bytes *out = (column_bytes *)fski_run_writer_columns(writer, end - marked);
        for (x = marked; x < end; x++)
            *out++ = marks[x] ? resolve((floats *)(nearness + x * COLUMN), reach) : (column_bytes){0};
    }
    memset(nearness + width * COLUMN, 0, FSKI_FIELD_STRIDE * FSKI_FIELD_ROWS * sizeof *nearness);
    memset(marks, 0, (size_t)width + FSKI_FIELD_STRIDE);
}

/* Each kind's pieces are in order of their first band. Those that go on to the next band move up to meet its own. */
static bool write_field(fski_field *f, fski_field_band b, fski_run_writer *writer) {
    uint32_t *order = f->order.items, firsts[FSKI_PIECE_KINDS];
    const uint32_t *starts = f->starts.items;
    size_t stride = (size_t)(writer->bands.y1 - writer->bands.y0) / FSKI_BAND + 1;
    for (size_t kind = 0; kind < FSKI_PIECE_KINDS; kind++) firsts[kind] = starts[kind * stride];
    for (; writer->y < writer->bands.y1; starts++, b.top += FSKI_FIELD_ROWS) {
        if (!fski_run_writer_begin_band(writer)) return false;
        for (size_t kind = 0; kind < FSKI_PIECE_KINDS; kind++) {
            uint32_t end = starts[kind * stride + 1], going_on = end;
            draw_pieces(f, &b, order + firsts[kind], end - firsts[kind], (fski_piece_kind)kind);
            for (uint32_t i = end; i-- > firsts[kind];) {
                const fski_piece *p = &f->pieces.items[order[going_on - 1] = order[i]];
                going_on -= fski_maxf(p->from.y, p->to.y) + b.reach > b.top + FSKI_FIELD_ROWS;
            }
            firsts[kind] = going_on;
        }
        resolve_band(f, b.reach, writer);
        fski_run_writer_end_band(writer);
    }
    return true;
}

#endif
