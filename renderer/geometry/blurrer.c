#include "geometry/blurrer.h"

#include "geometry/lanes.h"
#include "geometry/run_writer.h"

#include <math.h>

enum { MAX_RADIUS = 3 * FSKI_WIDEST_COVERAGE_BLUR };

enum { COLUMN_EMPTY = 0, COLUMN_MIXED = 1, COLUMN_SOLID = 255 };

/* Each tap is applied to the two values that lie as far to either side, so the centre's is halved. 65536 is a half. */
typedef struct kernel {
    int32_t radius;
    uint16_t taps[MAX_RADIUS + 1];
} kernel;

static kernel kernel_for(float deviation) {
    kernel k = {fski_min(fski_ceil(3 * deviation), MAX_RADIUS)};
    float weights[MAX_RADIUS + 1] = {0.5f}, sum = 0.5f;
    for (int32_t i = 1; i <= k.radius; i++) sum += weights[i] = expf(-(float)(i * i) / (2 * deviation * deviation));
    for (int32_t i = 0; i <= k.radius; i++) k.taps[i] = (uint16_t)fski_minf(65536 * weights[i] / sum + 0.5f, 65535);
    return k;
}

typedef struct job {
    fski_blurrer *blurrer;
    fski_coverage sharp;
    kernel across, down;
    fski_run_writer writer;
} job;

static FSKI_INLINE uint16_t weighed(uint16_t value, uint16_t tap) { return (uint16_t)((uint32_t)value * tap >> 16); }

static FSKI_INLINE uint8_t kind_of(const uint8_t *column, int32_t height) {
    uint64_t any = 0, all = UINT64_MAX;
    for (int32_t i = 0; i < height; i += 8) {
        uint64_t eight;
        memcpy(&eight, column + i, sizeof eight);
        any |= eight;
        all &= eight;
    }
    return !any ? COLUMN_EMPTY : all == UINT64_MAX ? COLUMN_SOLID : COLUMN_MIXED;
}

static FSKI_INLINE void blur_down(const kernel *k, const uint8_t *restrict rows, uint16_t *restrict out) {
    uint16_t sums[FSKI_BAND] = {0};
    for (int32_t i = 0; i <= k->radius; i++) {
        const uint8_t *above = rows - i, *below = rows + i;
        uint16_t tap = k->taps[i];
        FSKI_FOR_LANES(y, FSKI_BAND) sums[y] += weighed((uint16_t)((above[y] + below[y]) << 7), tap);
    }
    FSKI_FOR_LANES(y, FSKI_BAND) out[y] = sums[y] >> 1;
}

static FSKI_INLINE void blur_across(const kernel *k, const uint16_t *restrict column, uint8_t *restrict out) {
    uint16_t sums[FSKI_BAND] = {0};
    for (int32_t i = 0; i <= k->radius; i++) {
        const uint16_t *left = column - i * FSKI_BAND, *right = column + i * FSKI_BAND;
        uint16_t tap = k->taps[i];
        FSKI_FOR_LANES(y, FSKI_BAND) sums[y] += weighed((uint16_t)(left[y] + right[y]), tap);
    }
    FSKI_FOR_LANES(y, FSKI_BAND) out[y] = (uint8_t)((uint16_t)(sums[y] + 128) >> 8);
}

/* The rows and columns that reach the next band, grown to the sharp coverage's own bands. */
static fski_box strip_box(const job *j) {
    const fski_run_writer *w = &j->writer;
    fski_box box =
        fski_box_grown((fski_box){w->bands.x0, w->y, w->bands.x1, w->y + FSKI_BAND}, j->across.radius, j->down.radius);
    box.y0 -= (box.y0 - j->blurrer->sharp.runs.items[0].box.y0) & (FSKI_BAND - 1);
    box.y1 += (box.y0 - box.y1) & (FSKI_BAND - 1);
    return box;
}

static bool blur_band(job *j) {
    fski_blurrer *b = j->blurrer;
    const fsk_host *host = b->sharp.host;
    fski_box strip = strip_box(j);
    int32_t width = strip.x1 - strip.x0, height = strip.y1 - strip.y0, radius = j->across.radius;
    if (!FSKI_ARRAY_ROOM(host, b->strip, (size_t)(width * height)) || !FSKI_ARRAY_ROOM(host, b->kinds, (size_t)width) ||
        !FSKI_ARRAY_ROOM(host, b->band, (size_t)width * FSKI_BAND) || !fski_run_writer_begin_band(&j->writer))
        return false;
    uint8_t *kinds = b->kinds.items;
    uint16_t *band = b->band.items;
    memset(b->strip.items, 0, (size_t)(width * height));
    fski_coverage_unpack(&b->sharp, &j->sharp, strip, b->strip.items);

    for (int32_t x = 0; x < width; x++) {
        const uint8_t *column = b->strip.items + x * height;
        uint8_t kind = kinds[x] = kind_of(column, height);
        uint16_t *out = band + x * FSKI_BAND;
        if (kind == COLUMN_MIXED) blur_down(&j->down, column + (j->writer.y - strip.y0), out);
        else FSKI_FOR_LANES(y, FSKI_BAND) out[y] = (uint16_t)(kind << 7);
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

FSKI_WIDEST(blur_band, (job * j), (j))

static bool produce(const void *subject, fski_tracer *tracer, fski_box box, fski_coverage_store *store,
                    fski_coverage *coverage) {
    const fski_blurred *blurred = subject;
    job j = {blurred->blurrer, .across = kernel_for(blurred->deviation.x), .down = kernel_for(blurred->deviation.y)};
    j.blurrer->sharp.runs.count = j.blurrer->sharp.bytes.count = 0;
    if (!blurred->sharp.produce(blurred->sharp.subject, tracer, fski_box_grown(box, j.across.radius, j.down.radius),
                                &j.blurrer->sharp, &j.sharp))
        return false;
    *coverage = fski_no_coverage(store);
    box = fski_box_intersect(box, fski_box_grown(j.sharp.box, j.across.radius, j.down.radius));
    if (fski_box_is_empty(box) || j.sharp.run_count == 0) return true;

    j.writer = fski_run_writer_start(store, box, FSKI_COVERAGE_FOR_FILL);
    while (j.writer.y < j.writer.bands.y1)
        if (!blur_band_widest(&j)) return false;
    *coverage = fski_run_writer_finish(&j.writer);
    return true;
}

fski_producer fski_blurred_producer(const fski_blurred *blurred) { return (fski_producer){produce, blurred}; }

void fski_blurrer_release(fski_blurrer *blurrer) {
    FSKI_ARRAY_FREE(blurrer->sharp.host, blurrer->strip);
    FSKI_ARRAY_FREE(blurrer->sharp.host, blurrer->kinds);
    FSKI_ARRAY_FREE(blurrer->sharp.host, blurrer->band);
    fski_coverage_store_release(&blurrer->sharp);
}
