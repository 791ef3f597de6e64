/* Multiplies two coverages together. */
#ifndef FRISKET_GEOMETRY_KERNELS_PRODUCT_H
#define FRISKET_GEOMETRY_KERNELS_PRODUCT_H

#include "geometry/kernels/vectors.h"
#include "geometry/run_writer.h"

/* An operand, as far as it has been read. */
typedef struct factor {
    fski_coverage_operand operand;
    fski_run_range runs;

    /* The columns from here to `end` are alike: all empty, all solid, or all stored. */
    int32_t end;
    bool solid;
    const uint8_t *columns;
} factor;

INLINE factor factor_of(const fski_coverage_operand *operand, fski_box bands) {
    factor f = {*operand};
    /* Covering everything is the inverse of having no runs. */
    if (operand->coverage) f.runs = fski_coverage_rows(operand->store, operand->coverage, bands.y0, bands.y1);
    else f.operand.inverse = !operand->inverse;
    return f;
}

INLINE void move_to(factor *f, int32_t x, int32_t y) {
    const fski_run *run = f->runs.next;
    while (run != f->runs.end && run->box.y1 <= y) run++;
    f->runs.next = run;
    while (run != f->runs.end && run->box.y0 <= y && run->box.x1 <= x) run++;
    /* A dense run is needed again in the next band. */
    if (f->runs.next != f->runs.end && !f->operand.coverage->dense) f->runs.next = run;
    bool in_band = run != f->runs.end && run->box.y0 <= y, within = in_band && run->box.x0 <= x;
    f->end = within ? run->box.x1 : in_band ? run->box.x0 : INT32_MAX;
    f->solid = within ? fski_run_is_solid(run) && !f->operand.inverse : f->operand.inverse;
    f->columns = NULL;
    if (within && !fski_run_is_solid(run))
        f->columns = f->operand.store->bytes.items + f->operand.coverage->first_byte + fski_run_offset_at(run, x, y);
}

/* Bytes go two to a lane, and may run a column past the end, which a store has to spare. */
INLINE halves bytes_of(const factor *f, size_t offset) {
    typedef int8_t signed_bytes __attribute__((vector_size(sizeof(halves))));
    halves bytes;
    memcpy(&bytes, f->columns + offset, sizeof bytes);
    if (f->operand.hard) bytes = (halves)((signed_bytes)bytes < 0);
    return bytes ^ (uint16_t)(f->operand.inverse ? 0xFFFF : 0);
}

/* As fski_multiply_bytes(), with the result in the upper byte. */
INLINE halves product_of(halves a, halves b) {
    halves product = a * b + 128;
    return product + (product >> 8);
}

INLINE void multiply_columns(const factor *a, const factor *b, size_t size, uint8_t *out) {
    for (size_t i = 0; i < size; i += sizeof(halves)) {
        halves bytes = bytes_of(a, i);
        if (b->columns) {
            halves other = bytes_of(b, i);
            bytes = product_of(bytes & 255, other & 255) >> 8 | (product_of(bytes >> 8, other >> 8) & 0xFF00);
        }
        memcpy(out + i, &bytes, sizeof bytes);
    }
}

INLINE void multiply_band(factor *a, factor *b, fski_run_writer *writer) {
    while (writer->x < writer->bands.x1) {
        move_to(a, writer->x, writer->y);
        move_to(b, writer->x, writer->y);
        bool a_empty = !a->solid && !a->columns, b_empty = !b->solid && !b->columns;
        int32_t end = a_empty ? a->end : b_empty ? b->end : fski_min(a->end, b->end);
        int32_t count = fski_min(end, writer->bands.x1) - writer->x;
        if (a_empty || b_empty || (a->solid && b->solid)) {
            fski_run_writer_uniform(writer, !a_empty && !b_empty, count);
            continue;
        }
        factor first = a->columns ? *a : *b, second = a->columns ? *b : *a;
        multiply_columns(&first, &second, (size_t)count * FSKI_BAND, fski_run_writer_columns(writer, count));
    }
}

static bool write_product(const fski_coverage_operand *a, const fski_coverage_operand *b, fski_run_writer *writer) {
    /* The product may go into an operand's store, whose runs must then not move. */
    size_t bands = (size_t)(writer->bands.y1 - writer->bands.y0) / FSKI_BAND;
    if (!FSKI_ARRAY_ROOM(writer->store->host, writer->store->runs, bands * fski_run_writer_most_runs(writer)))
        return false;
    factor first = factor_of(a, writer->bands), second = factor_of(b, writer->bands);
    while (writer->y < writer->bands.y1) {
        if (!fski_run_writer_begin_band(writer)) return false;
        multiply_band(&first, &second, writer);
        fski_run_writer_end_band(writer);
    }
    return true;
}

#endif
