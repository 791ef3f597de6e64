/* The pictures of cached layers. Dropping one is always safe: its layer then asks for its children again. */
#include "canvas/canvas.h"

enum { MAX_KEPT_BYTES = 256 << 20, MAX_KEPT_LAYERS = 4096 };

/* They are in order of id. This is the place of the first whose id is not below `id`. */
static size_t place_of(const fsk_canvas *canvas, uint64_t id) {
    size_t low = 0, high = canvas->kept.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (canvas->kept.items[middle].id < id) low = middle + 1;
        else high = middle;
    }
    return low;
}

fski_kept_layer *fski_kept_layer_find(fsk_canvas *canvas, uint64_t id) {
    size_t place = place_of(canvas, id);
    return place < canvas->kept.count && canvas->kept.items[place].id == id ? &canvas->kept.items[place] : NULL;
}

static size_t bytes_of(const fski_kept_layer *kept) {
    return kept->picture.pooled ? fski_pooled_bytes(kept->picture.pooled) : 0;
}

/* Any layer's list may be waiting to draw the picture. */
static void let_go(fsk_canvas *canvas, const fski_kept_layer *kept) {
    canvas->kept_bytes -= bytes_of(kept);
    fski_pool_take_back(&canvas->pool, kept->picture.pooled,
                        kept->used_in == canvas->pool.frame ? &canvas->epoch : NULL);
}

void fski_kept_layer_remove(fsk_canvas *canvas, uint64_t id) {
    fski_kept_layer *old = fski_kept_layer_find(canvas, id);
    if (!old) return;
    let_go(canvas, old);
    memmove(old, old + 1, (--canvas->kept.count - (size_t)(old - canvas->kept.items)) * sizeof *old);
}

bool fski_kept_layer_add(fsk_canvas *canvas, const fski_kept_layer *kept) {
    fski_kept_layer_remove(canvas, kept->id);
    size_t place = place_of(canvas, kept->id);
    if (canvas->kept_bytes + bytes_of(kept) > MAX_KEPT_BYTES || canvas->kept.count == MAX_KEPT_LAYERS ||
        !FSKI_ARRAY_ROOM(canvas->host, canvas->kept, 1))
        return false;
    fski_kept_layer *slot = &canvas->kept.items[place];
    memmove(slot + 1, slot, (canvas->kept.count++ - place) * sizeof *slot);
    *slot = *kept;
    canvas->kept_bytes += bytes_of(kept);
    return true;
}

void fski_kept_layers_end_frame(fsk_canvas *canvas) {
    size_t count = 0;
    for (size_t i = 0; i < canvas->kept.count; i++) {
        const fski_kept_layer *kept = &canvas->kept.items[i];
        /* A frame that failed may have left a picture unfinished. */
        bool spoilt = !canvas->drawing && kept->drawn_in == canvas->pool.frame;
        if (spoilt || canvas->pool.frame - kept->used_in >= FSKI_IDLE_FRAMES) let_go(canvas, kept);
        else canvas->kept.items[count++] = *kept;
    }
    canvas->kept.count = count;
}
