/*
 * Small glyphs. Each is rasterized once for its matrix and its place within a pixel, and kept as a mask in host
 * memory. A draw adds its masks into one coverage, so a label is one quad, and takes any paint and clip as a path
 * does. The GPU never sees the cache, so there is no atlas to overflow, and no draw refers to an entry.
 *
 * A mask is stored column after column, as coverage is, but with no padding. Sixteen bytes from anywhere in a
 * column, less those that belong to its neighbours, are one band's worth: a small glyph is about ten vector adds.
 */
#include "canvas/glyphs.h"

#include "geometry/hash.h"
#include "geometry/run_writer.h"

/* Places within a pixel along each axis, and steps per pixel to which the em is rounded, so that a zoom has hits. */
enum { PHASE_BITS = 2, PHASES = 1 << PHASE_BITS, EM_STEPS = 8 };

/* A mask ends this many pixels from its origin, whatever a damaged font says. */
enum { MAX_REACH = 1536 };

typedef struct mask {
    int16_t x, y, width, height; /* from the pixel that holds the origin */
    uint8_t columns[];
} mask;

typedef struct composer {
    fski_glyph_cache *cache;
    fski_tracer *tracer;
    int16_t steps[4]; /* the matrix, rounded */
    bool snap;
    const fsk_glyph_face *face; /* the last that was used */
    uint64_t face_key;
} composer;

/* ---- The cache ---- */

static const mask *make_mask(composer *c, const fsk_glyph *glyph, int32_t phase_x, int32_t phase_y, uint64_t key) {
    fski_glyph_cache *cache = c->cache;
    fsk_matrix identity = fsk_matrix_identity();
    fsk_matrix matrix = {(float)c->steps[0] / EM_STEPS, (float)c->steps[1] / EM_STEPS, (float)c->steps[2] / EM_STEPS,
                         (float)c->steps[3] / EM_STEPS, (float)phase_x / PHASES,       (float)phase_y / PHASES};
    fski_coverage coverage;
    fsk_path_reset(cache->outline);
    cache->traced.runs.count = cache->traced.bytes.count = 0;
    if (!glyph->face->outline(glyph->face->user, glyph->id, &identity, cache->outline) ||
        cache->outline->out_of_memory ||
        !fski_trace(c->tracer, (fski_region){cache->outline, &matrix},
                    (fski_box){-MAX_REACH, -MAX_REACH, MAX_REACH, MAX_REACH}, FSKI_COVERAGE_FOR_FILL, &cache->traced,
                    &coverage))
        return NULL;

    fski_box box = coverage.box;
    mask *m = fski_memo_add(&cache->masks, key, sizeof *m + (size_t)fski_box_area(box));
    if (!m || fski_box_is_empty(box)) return m;
    *m = (mask){(int16_t)box.x0, (int16_t)box.y0, (int16_t)(box.x1 - box.x0), (int16_t)(box.y1 - box.y0)};
    fski_coverage_unpack(&cache->traced, &coverage, box, m->columns);
    return m;
}

static inline bool place(composer *c, const fsk_glyph *glyph, fsk_point origin, fski_placed_glyph *placed) {
    if (glyph->face != c->face) {
        c->face = glyph->face;
        c->face_key = fski_hash_bytes(glyph->face->id, c->steps, sizeof c->steps);
    }
    int32_t x = fski_floor(origin.x * PHASES + 0.5f);
    int32_t y = c->snap ? fski_floor(origin.y + 0.5f) * PHASES : fski_floor(origin.y * PHASES + 0.5f);
    int32_t phase_x = x & (PHASES - 1), phase_y = y & (PHASES - 1);
    uint64_t variant = ((uint64_t)glyph->id * PHASES + (uint64_t)phase_y) * PHASES + (uint64_t)phase_x;
    uint64_t key = (c->face_key + variant) * 0x9E3779B97F4A7C15u;

    const mask *m = fski_memo_find(&c->cache->masks, key);
    if (!m) m = make_mask(c, glyph, phase_x, phase_y, key);
    if (!m) return false;
    x = (x >> PHASE_BITS) + m->x;
    y = (y >> PHASE_BITS) + m->y;
    *placed = (fski_placed_glyph){
        glyph, {x, y, x + m->width, y + m->height}, (size_t)(m->columns - c->cache->masks.bytes.items)};
    return true;
}

/* ---- Composing ---- */

static void add_columns(uint8_t *restrict to, const uint8_t *restrict from, int32_t stride, int32_t count,
                        const uint8_t *restrict keep) {
    for (; count > 0; count--, to += FSKI_BAND, from += stride) {
#pragma GCC unroll 1
        for (int i = 0; i < FSKI_BAND; i++) {
            uint8_t more = from[i] & keep[i], room = (uint8_t)~to[i];
            to[i] = (uint8_t)(to[i] + (more < room ? more : room));
        }
    }
}

/* Adds a mask to a sheet: bands of columns that start at the top left of `box`, and span it. */
static void add_mask(uint8_t *sheet, fski_box box, const uint8_t *columns, fski_box at) {
    static const uint8_t window[3 * FSKI_BAND] = {
        [FSKI_BAND] = 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255};
    const uint8_t *ones = window + FSKI_BAND;
    fski_box shown = fski_box_intersect(at, box);
    int32_t height = at.y1 - at.y0;
    for (int32_t y = (shown.y0 - box.y0) & -FSKI_BAND; box.y0 + y < shown.y1; y += FSKI_BAND) {
        int32_t row = box.y0 + y - at.y0; /* of the mask, at the top of the band */
        const uint8_t *from_top = ones + fski_min(row, 0), *to_bottom = ones + fski_max(FSKI_BAND + row - height, 0);
        uint8_t keep[FSKI_BAND];
        for (int i = 0; i < FSKI_BAND; i++) keep[i] = from_top[i] & to_bottom[i];
        add_columns(sheet + (size_t)y * (size_t)(box.x1 - box.x0) + (shown.x0 - box.x0) * FSKI_BAND,
                    columns + (shown.x0 - at.x0) * height + row, height, shown.x1 - shown.x0, keep);
    }
}

static bool is_blank(const uint8_t *column) {
    static const uint8_t blank[FSKI_BAND] = {0};
    return memcmp(column, blank, FSKI_BAND) == 0;
}

/* Cuts a sheet that is mostly blank into runs. */
static bool cut_up(const uint8_t *sheet, fski_box box, fski_coverage_store *store, fski_coverage *coverage) {
    fski_run_writer writer = fski_run_writer_start(store, box, FSKI_COVERAGE_FOR_FILL);
    while (writer.y < writer.bands.y1) {
        if (!fski_run_writer_begin_band(&writer)) return false;
        while (writer.x < box.x1) {
            bool blank = is_blank(sheet);
            int32_t count = 1;
            while (writer.x + count < box.x1 && is_blank(sheet + count * FSKI_BAND) == blank) count++;
            if (blank) fski_run_writer_uniform(&writer, false, count);
            else memcpy(fski_run_writer_columns(&writer, count), sheet, (size_t)count * FSKI_BAND);
            sheet += count * FSKI_BAND;
        }
        fski_run_writer_end_band(&writer);
    }
    *coverage = fski_run_writer_finish(&writer);
    return true;
}

static int16_t to_steps(float pixels) { return (int16_t)fski_floor(pixels * EM_STEPS + 0.5f); }

bool fski_compose_glyphs(fski_glyph_cache *cache, fski_tracer *tracer, fski_glyph_walk *walk, fski_box box,
                         fski_coverage_store *store, fski_coverage *coverage) {
    const fsk_matrix *m = &walk->matrix;
    composer c = {cache, tracer, {to_steps(m->a), to_steps(m->b), to_steps(m->c), to_steps(m->d)}};
    c.snap = walk->run->snap_baseline && m->b == 0;
    *coverage = (fski_coverage){.first_run = store->runs.count, .first_byte = store->bytes.count};

    uint64_t era = cache->masks.era;
    fski_box inked = FSKI_NO_BOX;
    int64_t ink_area = 0;
    fsk_point origin;
    cache->placed.count = 0;
    for (const fsk_glyph *glyph; (glyph = fski_glyph_walk_next(walk, &origin));) {
        if (!FSKI_ARRAY_ROOM(store->host, cache->placed, 1)) return false;
        fski_placed_glyph *placed = &cache->placed.items[cache->placed.count];
        if (!place(&c, glyph, origin, placed)) return false;
        fski_box shown = fski_box_intersect(placed->box, box);
        if (fski_box_is_empty(shown)) continue;
        inked = fski_box_union(inked, shown);
        ink_area += fski_box_area(shown);
        cache->placed.count++;
    }
    if (cache->placed.count == 0) return true;

    /* Unless it is mostly blank, the sheet is the coverage, and is made in its place. */
    fski_box bands = inked;
    bands.y1 += (bands.y0 - bands.y1) & (FSKI_BAND - 1);
    size_t size = (size_t)fski_box_area(bands);
    bool dense = fski_box_area(inked) <= 3 * ink_area;
    if (dense ? !FSKI_ARRAY_ROOM(store->host, store->bytes, size) || !FSKI_ARRAY_ROOM(store->host, store->runs, 1)
              : !FSKI_ARRAY_ROOM(store->host, cache->sheet, size))
        return false;
    uint8_t *sheet = memset(dense ? store->bytes.items + store->bytes.count : cache->sheet.items, 0, size);

    for (size_t i = 0; i < cache->placed.count; i++) {
        fski_placed_glyph *placed = &cache->placed.items[i];
        /* If the cache overflowed on the way here, it may have forgotten this mask. */
        if (cache->masks.era != era && !place(&c, placed->glyph, fski_glyph_origin(walk, placed->glyph), placed))
            return false;
        add_mask(sheet, inked, cache->masks.bytes.items + placed->offset, placed->box);
    }
    if (!dense) return cut_up(sheet, inked, store, coverage);

    store->runs.items[store->runs.count++] = (fski_run){bands, 0};
    store->bytes.count += size;
    *coverage = (fski_coverage){inked, coverage->first_run, 1, coverage->first_byte, size, .dense = true};
    return true;
}
