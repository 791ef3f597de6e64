/*
 * Settles a contested pixel, by finding the true winding at 16 x 16 points in it.
 *
 * The pixel's own cells tell how the winding varies across it, and its mean winding then tells the constant that is
 * missing, so no other edge matters. A cell raises the winding by one at some samples, or else lowers it, which is
 * raising it at the others but for a constant. So each sample just counts, and the counts are kept as planes of bits:
 * 256 bits that are the lowest of each, then the next, and only as many planes as the number of cells calls for.
 */
#ifndef FRISKET_GEOMETRY_KERNELS_SAMPLES_H
#define FRISKET_GEOMETRY_KERNELS_SAMPLES_H

#include "geometry/kernels/cells.h"

#include <stdlib.h>

/* Each lane of a plane has two rows of samples, 8 apart. */
enum { SAMPLES = 16, PLANE_VECTORS = SAMPLES / 2 / LANES, MIN_PLANES = 3 };

INLINE int32_t planes_for(size_t cell_count) { return 64 - __builtin_clzll(cell_count | 1u << (MIN_PLANES - 1)); }

/* The lowest planes of all pixels come first, so the many that are seldom used take up no cache. */
INLINE ints *plane_of(const fski_rasterizer *r, size_t contest, int32_t level) {
    return (ints *)r->planes.items[(size_t)level * r->contests.count + contest].bits;
}

static bool clear_planes(fski_rasterizer *r, const fski_slab *slab) {
    /* An edge has at most one cell in a pixel, and those that fill out its vector. */
    if (!FSKI_ARRAY_ROOM(r->host, r->planes, r->contests.count * (size_t)planes_for(slab->edge_count * FSKI_MAX_LANES)))
        return false;
    memset(r->planes.items, 0, r->contests.count * MIN_PLANES * sizeof *r->planes.items);
    return true;
}

typedef struct sampled_cell {
    int32_t entry, exit;
    int32_t enters_left, exits_left; /* masks */
    float x, slope;                  /* in samples: at the pixel's top, and for each unit of height */
} sampled_cell;

/* In each of these rows, a bit for each sample whose winding the cell changes. The upper 16 bits are noise. */
INLINE ints changed_samples(const sampled_cell *c, ints rows) {
    /* Rows are staggered, so that an upright edge is placed to 1/256 of a pixel. */
    floats stagger = to_floats((rows * 7 & (SAMPLES - 1)) * 2 + 1) / (2 * SAMPLES);
    ints y = rows * (FSKI_PIXEL / SAMPLES) + FSKI_PIXEL / SAMPLES / 2;
    ints entered = y >= c->entry, left = y >= c->exit;
    ints before = truncated(clamped(to_floats(y - c->entry) * c->slope + c->x + stagger, 0, SAMPLES));
    /* Minus two to that power, which has all the bits from there up. Not every processor shifts lane by lane. */
    ints beyond = truncated((floats)(((words)before + 0x17F) << 23));
    return choose(left, all_ints(c->exits_left), entered & beyond) ^ (entered & c->enters_left);
}

INLINE void count_cell(fski_rasterizer *r, size_t index, const cells *from, int lane) {
    int32_t span = from->spans[lane], crosses = -((span & SPAN_CROSSES_LEFT) != 0),
            leftward = -(from->slopes[lane] < 0);
    sampled_cell c = {.entry = span & ((1 << SPAN_BITS) - 1),
                      .exit = span >> SPAN_BITS & ((1 << SPAN_BITS) - 1),
                      .enters_left = crosses & ~leftward,
                      .exits_left = crosses & leftward,
                      .slope = from->slopes[lane] * ((float)SAMPLES / FSKI_PIXEL)};
    c.x = from->middles[lane] * SAMPLES - (float)(c.exit - c.entry) * 0.5f * c.slope;

    /* Where the outline crosses the left side, the winding of all the rows below it steps. */
    int32_t upward = span >> 31, lowers = upward ^ c.enters_left;
    int32_t stepped = (c.exits_left & (FSKI_PIXEL - c.exit)) - (c.enters_left & (FSKI_PIXEL - c.entry));
    fski_contest *contest = &r->contests.items[index];
    contest->mean += (uint32_t)(from->own[lane] + ((stepped ^ upward) - upward) + (lowers & FSKI_PIXEL));

    int32_t levels = planes_for(++contest->cell_count);
    if (levels > MIN_PLANES && contest->cell_count == 1u << (levels - 1))
        memset(plane_of(r, index, levels - 1), 0, sizeof(fski_plane));
    ints *planes = plane_of(r, index, 0);
    size_t stride = r->contests.count * PLANE_VECTORS;
    UNROLLED for (int i = 0; i < PLANE_VECTORS; i++) {
        ints rows = LANE_NUMBERS + i * LANES, *plane = planes + i;
        ints adding = (changed_samples(&c, rows) & 0xFFFF) | (ints)((words)changed_samples(&c, rows + 8) << 16);
        adding ^= lowers;
        for (int32_t level = 0; level < levels; level++, plane += stride) {
            ints bits = *plane;
            *plane = bits ^ adding;
            adding &= bits;
        }
    }
}

/* Counts those of the cells that lie in contested pixels. */
static void count_cells(fski_rasterizer *r, const cells *from, size_t vectors) {
    enum { AT_ONCE = 32 };
    const uint32_t *visits = r->visits.items;
    for (size_t first = 0; first < vectors; first += AT_ONCE) {
        const cells *some = from + first;
        uint16_t found[AT_ONCE * LANES + 1], *end = found;
        for (size_t i = 0; i < AT_ONCE && first + i < vectors; i++) {
            UNROLLED for (int lane = 0; lane < LANES; lane++) {
                *end = (uint16_t)(i * LANES + (size_t)lane);
                end += visits[some[i].pixels[lane]] / FSKI_CONTESTED;
            }
        }
        for (const uint16_t *cell = found; cell < end; cell++) {
            const cells *c = &some[*cell / LANES];
            count_cell(r, visits[c->pixels[*cell % LANES]] - FSKI_CONTESTED, c, *cell % LANES);
        }
    }
}

INLINE int32_t count_bits(const ints plane[PLANE_VECTORS]) {
    uint64_t parts[4];
    memcpy(parts, plane, sizeof parts);
    return __builtin_popcountll(parts[0]) + __builtin_popcountll(parts[1]) + __builtin_popcountll(parts[2]) +
           __builtin_popcountll(parts[3]);
}

/* The coverage of a pixel whose mean winding is `mean`, and would give it `by_mean`. */
INLINE uint8_t settle(const fski_rasterizer *r, size_t index, uint32_t mean, fsk_fill_rule rule, uint8_t by_mean) {
    const fski_contest *contest = &r->contests.items[index];
    /* The counts at which the winding is zero, and is the whole number below its mean. */
    int32_t zero = (int32_t)(contest->mean - mean + FSKI_PIXEL / 2) >> FSKI_PIXEL_BITS;
    int32_t below = zero + ((int32_t)mean >> FSKI_PIXEL_BITS), levels = planes_for(contest->cell_count);
    ints inside[PLANE_VECTORS], unusual[PLANE_VECTORS];
    UNROLLED for (int i = 0; i < PLANE_VECTORS; i++) {
        ints not_zero = all_ints(-(zero >> levels != 0)), not_below = all_ints(-(below >> levels != 0));
        ints not_above = all_ints(-((below + 1) >> levels != 0));
        for (int32_t level = 0; level < levels; level++) {
            ints bits = plane_of(r, index, level)[i];
            not_zero |= bits ^ -(zero >> level & 1);
            not_below |= bits ^ -(below >> level & 1);
            not_above |= bits ^ -((below + 1) >> level & 1);
        }
        if (rule == FSK_FILL_EVEN_ODD) not_zero = plane_of(r, index, 0)[i] ^ -(zero & 1);
        inside[i] = not_zero;
        unusual[i] = not_below & not_above;
    }
    /* The mean is more exact if there are just two windings. But what falls between samples can hide a third. */
    int32_t count = count_bits(inside);
    bool trusted = !count_bits(unusual) && abs(count - by_mean) <= SAMPLES;
    return (uint8_t)(count == SAMPLES * SAMPLES ? 255 : trusted ? by_mean : count);
}

#endif
