#include "geometry/run_writer.h"

#include <string.h>

/*
 * Every run becomes a quad, and a quad costs about as much as a few hundred pixels. So short gaps and short solid
 * stretches stay inside an edge run, and a small shape is not cut up at all. A clip's edge pixels are paid for
 * again by each draw that crosses them, so it takes shorter solid runs.
 */
enum { MIN_SOLID_FOR_FILL = 48, MIN_SOLID_FOR_CLIP = 16, MAX_DENSE_AREA = 80 * 80 };

static bool is_all(const uint8_t *column, uint64_t pattern) {
    uint64_t halves[2];
    memcpy(halves, column, sizeof halves);
    return halves[0] == pattern && halves[1] == pattern;
}

fski_run_writer fski_run_writer_start(fski_coverage_store *store, fski_box box, fski_coverage_use use) {
    bool clip = use == FSKI_COVERAGE_FOR_CLIP;
    fski_box bands = box;
    if (clip) bands.y0 &= -FSKI_BAND;
    bands.y1 += (bands.y0 - bands.y1) & (FSKI_BAND - 1);
    return (fski_run_writer){
        .store = store,
        .coverage = {.box = box,
                     .first_run = store->runs.count,
                     .first_byte = store->bytes.count,
                     .dense = fski_box_area(box) <= MAX_DENSE_AREA},
        .bands = bands,
        .written = FSKI_NO_BOX,
        .min_solid = clip ? MIN_SOLID_FOR_CLIP : MIN_SOLID_FOR_FILL,
        .y = bands.y0,
    };
}

static void add_run(fski_run_writer *writer, fski_box box, uint32_t offset) {
    writer->store->runs.items[writer->store->runs.count++] = (fski_run){box, offset};
    writer->written = fski_box_union(writer->written, box);
}

/* Ends the open edge run, less any empty columns at its ends. */
static void close_edge_run(fski_run_writer *writer) {
    fski_coverage_store *store = writer->store;
    fski_box box = {writer->edge_start, writer->y, writer->x, writer->y + FSKI_BAND};
    for (; box.x0 < box.x1 && is_all(store->bytes.items + store->bytes.count - FSKI_BAND, 0); box.x1--)
        store->bytes.count -= FSKI_BAND;
    if (box.x0 == box.x1) return;
    size_t start = store->bytes.count - (size_t)(box.x1 - box.x0) * FSKI_BAND;
    for (; is_all(store->bytes.items + start, 0); box.x0++) start += FSKI_BAND;
    add_run(writer, box, (uint32_t)(start - writer->coverage.first_byte));
}

void fski_run_writer_uniform(fski_run_writer *writer, bool solid, int32_t count) {
    bool between_runs = !solid && writer->edge_start == writer->x;
    if (writer->coverage.dense || (count < (solid ? writer->min_solid : FSKI_MIN_GAP) && !between_runs)) {
        memset(fski_run_writer_columns(writer, count), solid ? 255 : 0, (size_t)count * FSKI_BAND);
        return;
    }
    close_edge_run(writer);
    if (solid) add_run(writer, (fski_box){writer->x, writer->y, writer->x + count, writer->y + FSKI_BAND}, FSKI_SOLID);
    writer->edge_start = writer->x += count;
}

void fski_run_writer_repeat(fski_run_writer *writer, const uint8_t *column, int32_t count) {
    if (is_all(column, 0) || is_all(column, UINT64_MAX)) {
        fski_run_writer_uniform(writer, column[0] != 0, count);
        return;
    }
    uint8_t *out = fski_run_writer_columns(writer, count);
    for (int32_t i = 0; i < count; i++) memcpy(out + i * FSKI_BAND, column, FSKI_BAND);
}

void fski_run_writer_end_band(fski_run_writer *writer) {
    if (!writer->coverage.dense) close_edge_run(writer);
    writer->y += FSKI_BAND;
}

fski_coverage fski_run_writer_finish(fski_run_writer *writer) {
    if (writer->coverage.dense) add_run(writer, writer->bands, 0);
    fski_coverage coverage = writer->coverage;
    coverage.box = fski_box_intersect(coverage.box, writer->written);
    coverage.run_count = writer->store->runs.count - coverage.first_run;
    coverage.byte_count = writer->store->bytes.count - coverage.first_byte;
    return coverage;
}
