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

bool fski_coverage_multiply(const fski_kernels *kernels, fski_coverage_store *store, fski_coverage_operand a,
                            fski_coverage_operand b, fski_box box, fski_coverage *product) {
    *product = fski_no_coverage(store);
    if (fski_box_is_empty(box)) return true;
    fski_run_writer writer = fski_run_writer_start(store, box, FSKI_COVERAGE_FOR_CLIP);
    if (!kernels->write_product(&a, &b, &writer)) return false;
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
