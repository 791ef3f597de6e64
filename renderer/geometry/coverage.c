/* Looking into coverage, and multiplying two together. */
#include "geometry/run_writer.h"

#include <string.h>

fski_run_range fski_coverage_rows(const fski_coverage_store *store, const fski_coverage *coverage, int32_t y0,
                                  int32_t y1) {
    if (coverage->run_count == 0) return (fski_run_range){0};
    const fski_run *first = store->runs.items + coverage->first_run, *limit = first + coverage->run_count;
    for (size_t count = coverage->run_count; count > 1; count -= count / 2)
        first += first[count / 2 - 1].box.y1 <= y0 ? count / 2 : 0;
    first += first->box.y1 <= y0;
    const fski_run *end = first;
    while (end < limit && end->box.y0 < y1) end++;
    return (fski_run_range){first, end};
}

bool fski_coverage_copy(fski_coverage_store *store, const fski_coverage_store *from, const fski_coverage *coverage,
                        int32_t x, int32_t y, fski_box box, fski_coverage *copy) {
    *copy = fski_no_coverage(store);
    if (fski_box_is_empty(coverage->box)) return true;
    box = fski_box_intersect(fski_box_offset(box, -x, -y), coverage->box);
    if (fski_box_is_empty(box)) return true;
    fski_run_range runs = fski_coverage_rows(from, coverage, box.y0, box.y1);
    if (!FSKI_ARRAY_ROOM(store->host, store->runs, coverage->run_count) ||
        !FSKI_ARRAY_ROOM(store->host, store->bytes, coverage->byte_count))
        return false;

    for (const fski_run *run = runs.next; run != runs.end; run++) {
        fski_box part = run->box;
        if (!coverage->dense) part = fski_box_intersect(part, (fski_box){box.x0, part.y0, box.x1, part.y1});
        if (fski_box_is_empty(part)) continue;
        uint32_t offset = fski_run_is_solid(run) ? FSKI_SOLID : (uint32_t)copy->byte_count;
        store->runs.items[copy->first_run + copy->run_count++] = (fski_run){fski_box_offset(part, x, y), offset};
        if (fski_run_is_solid(run)) continue;
        const uint8_t *bytes = from->bytes.items + coverage->first_byte + fski_run_offset_at(run, part.x0, part.y0);
        memcpy(store->bytes.items + copy->first_byte + offset, bytes, (size_t)fski_box_area(part));
        copy->byte_count += (size_t)fski_box_area(part);
    }
    if (copy->run_count) copy->box = fski_box_offset(box, x, y);
    copy->dense = coverage->dense;
    store->runs.count += copy->run_count;
    store->bytes.count += copy->byte_count;
    return true;
}

/* Columns of one band that are alike: all empty, all solid, or all stored. */
typedef struct stretch {
    int32_t end;
    bool solid;
    const uint8_t *columns;
} stretch;

static fski_run_range band_of(const fski_coverage_operand *operand, int32_t y) {
    return operand->coverage ? fski_coverage_rows(operand->store, operand->coverage, y, y + 1) : (fski_run_range){0};
}

/* The stretch that starts at (x, y). */
static stretch stretch_at(const fski_coverage_operand *operand, fski_run_range *band, int32_t x, int32_t y) {
    if (!operand->coverage) return (stretch){.end = INT32_MAX, .solid = !operand->inverse};
    while (band->next != band->end && band->next->box.x1 <= x) band->next++;
    const fski_run *run = band->next;
    if (run == band->end) return (stretch){.end = INT32_MAX, .solid = operand->inverse};
    if (run->box.x0 > x) return (stretch){.end = run->box.x0, .solid = operand->inverse};
    if (fski_run_is_solid(run)) return (stretch){.end = run->box.x1, .solid = !operand->inverse};
    size_t offset = operand->coverage->first_byte + fski_run_offset_at(run, x, y);
    return (stretch){.end = run->box.x1, .columns = operand->store->bytes.items + offset};
}

/* Multiplies `out` by an operand's columns. */
static void scale_by(uint8_t *restrict out, const uint8_t *restrict columns, size_t size,
                     const fski_coverage_operand *operand) {
    bool hard = operand->hard;
    uint8_t flip = operand->inverse ? 255 : 0;
    for (size_t i = 0; i < size; i++) {
        uint8_t rounded = columns[i] >= 128 ? 255 : 0;
        out[i] = fski_multiply_bytes(out[i], (hard ? rounded : columns[i]) ^ flip);
    }
}

static void multiply_band(fski_run_writer *writer, const fski_coverage_operand *a, const fski_coverage_operand *b) {
    fski_run_range band_a = band_of(a, writer->y), band_b = band_of(b, writer->y);
    while (writer->x < writer->bands.x1) {
        stretch in_a = stretch_at(a, &band_a, writer->x, writer->y),
                in_b = stretch_at(b, &band_b, writer->x, writer->y);
        bool a_empty = !in_a.solid && !in_a.columns, b_empty = !in_b.solid && !in_b.columns;
        int32_t end = a_empty ? in_a.end : b_empty ? in_b.end : fski_min(in_a.end, in_b.end);
        int32_t count = fski_min(end, writer->bands.x1) - writer->x;
        if (a_empty || b_empty || (in_a.solid && in_b.solid)) {
            fski_run_writer_uniform(writer, !a_empty && !b_empty, count);
            continue;
        }
        size_t size = (size_t)count * FSKI_BAND;
        uint8_t *out = memset(fski_run_writer_columns(writer, count), 255, size);
        if (in_a.columns) scale_by(out, in_a.columns, size, a);
        if (in_b.columns) scale_by(out, in_b.columns, size, b);
    }
}

bool fski_coverage_multiply(fski_coverage_store *store, fski_coverage_operand a, fski_coverage_operand b, fski_box box,
                            fski_coverage *product) {
    *product = fski_no_coverage(store);
    if (fski_box_is_empty(box)) return true;
    fski_run_writer writer = fski_run_writer_start(store, box, FSKI_COVERAGE_FOR_CLIP);
    while (writer.y < writer.bands.y1) {
        if (!fski_run_writer_begin_band(&writer)) return false;
        multiply_band(&writer, &a, &b);
        fski_run_writer_end_band(&writer);
    }
    *product = fski_run_writer_finish(&writer);
    return true;
}

void fski_coverage_unpack(const fski_coverage_store *store, const fski_coverage *coverage, fski_box box,
                          uint8_t *columns) {
    static const uint8_t solid[FSKI_BAND] = {255, 255, 255, 255, 255, 255, 255, 255,
                                             255, 255, 255, 255, 255, 255, 255, 255};
    size_t height = (size_t)(box.y1 - box.y0);
    fski_run_range runs = fski_coverage_rows(store, coverage, box.y0, box.y1);
    for (const fski_run *run = runs.next; run != runs.end; run++) {
        fski_box part = fski_box_intersect(fski_box_intersect(run->box, coverage->box), box);
        size_t step = fski_run_is_solid(run) ? 0 : FSKI_BAND;
        for (int32_t y = part.y0, rows; y < part.y1 && part.x0 < part.x1; y += rows) {
            rows = fski_min(part.y1 - y, FSKI_BAND - (y - run->box.y0) % FSKI_BAND);
            const uint8_t *from = step ? store->bytes.items + fski_run_offset_at(run, part.x0, y) : solid;
            uint8_t *to = columns + (size_t)(part.x0 - box.x0) * height + (y - box.y0);
            for (size_t x = 0; x < (size_t)(part.x1 - part.x0); x++) {
                if (rows == FSKI_BAND) memcpy(to + x * height, from + x * step, FSKI_BAND);
                else memcpy(to + x * height, from + x * step, (size_t)rows);
            }
        }
    }
}

void fski_coverage_store_release(fski_coverage_store *store) {
    fsk_host_free(store->host, store->runs.items);
    fsk_host_free(store->host, store->bytes.items);
}
