/* Blurs one band of coverage. */
#ifndef FRISKET_GEOMETRY_KERNELS_BLUR_H
#define FRISKET_GEOMETRY_KERNELS_BLUR_H

#include "geometry/blurrer.h"
#include "geometry/kernels/vectors.h"

enum { COLUMN_EMPTY = 0, COLUMN_MIXED = 1, COLUMN_SOLID = 255 };

INLINE uint16_t weighed(uint16_t value, uint16_t tap) { return (uint16_t)((uint32_t)value * tap >> 16); }

INLINE uint8_t kind_of(const uint8_t *column, int32_t height) {
    uint64_t any = 0, all = UINT64_MAX;
    for (int32_t i = 0; i < height; i += 8) {
        uint64_t eight;
        memcpy(&eight, column + i, sizeof eight);
        any |= eight;
        all &= eight;
    }
    return !any ? COLUMN_EMPTY : all == UINT64_MAX ? COLUMN_SOLID : COLUMN_MIXED;
}

INLINE void blur_down(const fski_gaussian *k, const uint8_t *restrict rows, uint16_t *restrict out) {
    uint16_t sums[FSKI_BAND] = {0};
    for (int32_t i = 0; i <= k->radius; i++) {
        const uint8_t *above = rows - i, *below = rows + i;
        uint16_t tap = k->taps[i];
        FOR_ROWS(y) sums[y] += weighed((uint16_t)((above[y] + below[y]) << 7), tap);
    }
    FOR_ROWS(y) out[y] = sums[y] >> 1;
}

INLINE void blur_across(const fski_gaussian *k, const uint16_t *restrict column, uint8_t *restrict out) {
    uint16_t sums[FSKI_BAND] = {0};
    for (int32_t i = 0; i <= k->radius; i++) {
        const uint16_t *left = column - i * FSKI_BAND, *right = column + i * FSKI_BAND;
        uint16_t tap = k->taps[i];
        FOR_ROWS(y) sums[y] += weighed((uint16_t)(left[y] + right[y]), tap);
    }
    FOR_ROWS(y) out[y] = (uint8_t)((uint16_t)(sums[y] + 128) >> 8);
}

/* The rows and columns that reach the next band, grown to the sharp coverage's own bands. */
static fski_box strip_box(const fski_blur_job *j) {
    const fski_run_writer *w = &j->writer;
    fski_box box =
        fski_box_grown((fski_box){w->bands.x0, w->y, w->bands.x1, w->y + FSKI_BAND}, j->across.radius, j->down.radius);
    box.y0 -= (box.y0 - j->blurrer->sharp.runs.items[0].box.y0) & (FSKI_BAND - 1);
    box.y1 += (box.y0 - box.y1) & (FSKI_BAND - 1);
    return box;
}

static bool blur_band(fski_blur_job *j) {
    fski_blurrer *b = j->blurrer;
    const fsk_host *host = b->sharp.host;
    fski_box strip = strip_box(j);
    int32_t width = strip.x1 - strip.x0, height = strip.y1 - strip.y0, radius = j->across.radius;
    if (!FSKI_ARRAY_ROOM(host, b->strip, (size_t)(width * height)) || !FSKI_ARRAY_ROOM(host, b->kinds, (size_t)width) ||
        !FSKI_ARRAY_ROOM(host, b->band, (size_t)width * FSKI_BAND) || !fski_run_writer_begin_band(&j->writer))
        return false;
    uint8_t *kinds = b->kinds.items;
    uint16_t *band = b->band.items;
    memset(b->strip.items, 0, (size_t)width * (size_t)height);
    fski_coverage_unpack(&b->sharp, &j->sharp, strip, b->strip.items);

    for (int32_t x = 0; x < width; x++) {
        const uint8_t *column = b->strip.items + x * height;
        uint8_t kind = kinds[x] = kind_of(column, height);
        uint16_t *out = band + x * FSKI_BAND;
        if (kind == COLUMN_MIXED) blur_down(&j->down, column + (j->writer.y - strip.y0), out);
        else FOR_ROWS(y) out[y] = (uint16_t)(kind << 7);
    }
    /* A row of like columns stays as it is, but for a radius at each end. */
    for (int32_t start = 0, end = 0, x = radius; start < width; start = end) {
        while (end < width && kinds[end] == kinds[start]) end++;
        int32_t same = kinds[start] == COLUMN_MIXED ? 0 : fski_max(end - start - 2 * radius, 0);
        for (int32_t stop = same ? start + radius : end < width ? x : width - radius; x < stop; x++)
            blur_across(&j->across, band + x * FSKI_BAND, fski_run_writer_columns(&j->writer, 1));
        if (same) fski_run_writer_uniform(&j->writer, kinds[start] == COLUMN_SOLID, same);
        x += same;
    }
    fski_run_writer_end_band(&j->writer);
    return true;
}

#endif
