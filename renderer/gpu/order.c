#include "gpu/order.h"

#include <string.h>

/* Cells are read and written a vector at a time, so the grid ends with a spare one. */
enum { LANES = 8, MIN_SHIFT = 2, MAX_CELLS = 1 << 16 };

bool fski_order_resize(fski_order *order, const fsk_host *host, int32_t width, int32_t height) {
    int32_t shift = MIN_SHIFT;
    while ((width >> shift) * (height >> shift) > MAX_CELLS) shift++;
    int32_t stride = (width >> shift) + 1;
    size_t count = (size_t)stride * (size_t)((height >> shift) + 1) + LANES;
    if (count > order->cells.capacity) {
        if (!FSKI_ARRAY_ROOM(host, order->cells, count)) return false;
        memset(order->cells.items, 0, order->cells.capacity * sizeof *order->cells.items);
    }
    order->shift = shift;
    order->stride = stride;
    order->marked = FSKI_NO_BOX;
    return true;
}

void fski_order_clear(fski_order *order) {
    fski_box marked = order->marked;
    if (!fski_box_is_empty(marked))
        memset(order->cells.items + marked.y0 * order->stride, 0,
               (size_t)((marked.y1 - marked.y0) * order->stride) * sizeof *order->cells.items);
    order->marked = FSKI_NO_BOX;
    order->unmarked_count = 0;
}

static fski_box cells_under(const fski_order *order, fski_box box) {
    int32_t shift = order->shift;
    return (fski_box){box.x0 >> shift, box.y0 >> shift, ((box.x1 - 1) >> shift) + 1, ((box.y1 - 1) >> shift) + 1};
}

/* All ones in the first `count` lanes, and zero in the rest. */
static const int16_t *lane_mask(int32_t count) {
    static const int16_t ramp[2 * LANES] = {-1, -1, -1, -1, -1, -1, -1, -1};
    return ramp + LANES - fski_min(count, LANES);
}

static void raise_to(int16_t *restrict values, const int16_t *restrict floor, const int16_t *restrict mask) {
    for (int i = 0; i < LANES; i++) {
        int16_t masked = (int16_t)(floor[i] & mask[i]);
        values[i] = (int16_t)(masked > values[i] ? masked : values[i]);
    }
}

static void mark_waiting(fski_order *order) {
    int16_t batch[LANES];
    for (int i = 0; i < LANES; i++) batch[i] = order->unmarked_batch;
    for (; order->unmarked_count > 0; order->unmarked_count--) {
        fski_box cells = cells_under(order, order->unmarked[order->unmarked_count - 1]);
        order->marked = fski_box_union(order->marked, cells);
        for (int32_t x = cells.x0; x < cells.x1; x += LANES)
            for (int32_t y = cells.y0; y < cells.y1; y++)
                raise_to(order->cells.items + y * order->stride + x, batch, lane_mask(cells.x1 - x));
    }
}

int16_t fski_order_last(fski_order *order, fski_box box) {
    mark_waiting(order);
    fski_box cells = cells_under(order, box);
    int16_t lasts[LANES] = {0}, last = 0;
    for (int32_t x = cells.x0; x < cells.x1; x += LANES)
        for (int32_t y = cells.y0; y < cells.y1; y++)
            raise_to(lasts, order->cells.items + y * order->stride + x, lane_mask(cells.x1 - x));
    for (int i = 0; i < LANES; i++) last = (int16_t)(lasts[i] > last ? lasts[i] : last);
    return last;
}

void fski_order_mark(fski_order *order, fski_box box, int16_t batch) {
    if (batch != order->unmarked_batch) mark_waiting(order);
    order->unmarked_batch = batch;
    /* A long row is marked by its outline. That can cost later draws a batch, which the row has long paid for. */
    if (order->unmarked_count == FSKI_MAX_UNMARKED) box = fski_box_union(box, order->unmarked[--order->unmarked_count]);
    order->unmarked[order->unmarked_count++] = box;
}
