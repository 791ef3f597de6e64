/*
 * Small layers share a target, and a pass, which would otherwise be most of their cost.
 *
 * Each depth has a sheet. A layer that ends there gets a place on it, and its draw list joins the sheet's. Layers may
 * show pictures from deeper sheets, so those are drawn first, and all of them before any other list.
 */
#include "canvas/canvas.h"

enum { SHEET_SIDE = 512, LARGEST_AREA = SHEET_SIDE * SHEET_SIDE / 8 };

/* A full sheet's target is held until no draws are waiting. After this many, they are drawn so that it can be reused.
 */
enum { MAX_FULL_SHEETS = 2 };

/* So few small layers in a frame cost less than clearing a sheet would. */
enum { LAYERS_WITHOUT_SHEET = 4 };

static void draw_sheet(fsk_canvas *canvas, fski_sheet *sheet) {
    /* A merge that ran out of memory may have left a part with no batches. */
    if (sheet->list.parts.count == 0) return;
    fski_destination destination = fski_destination_in(sheet->pooled, 0, 0);
    destination.pass.color[0].load = sheet->started ? FSK_LOAD_KEEP : FSK_LOAD_CLEAR;
    destination.pass.depth.discard = destination.pass.stencil.discard = true;
    if (canvas->drawing) fski_canvas_note(canvas, fski_submit(&canvas->submitter, &sheet->list, &destination, NULL));
    fski_draw_list_clear(&sheet->list);
    sheet->started = true;
}

void fski_sheets_draw(fsk_canvas *canvas) {
    for (; canvas->deepest_sheet > 0; canvas->deepest_sheet--)
        draw_sheet(canvas, &canvas->layers.items[canvas->deepest_sheet]->sheet);
}

static void retire(fsk_canvas *canvas, fski_sheet *sheet) {
    fski_pool_take_back(&canvas->pool, sheet->pooled, &canvas->epoch);
    *sheet = (fski_sheet){.list = sheet->list};
}

void fski_sheets_end_frame(fsk_canvas *canvas) {
    canvas->small_layers = 0;
    for (size_t i = 1; i < canvas->layers.count; i++) retire(canvas, &canvas->layers.items[i]->sheet);
}

/* Fills the sheet in rows, and starts another when there is no room. False if the frame has failed. */
static bool find_place(fsk_canvas *canvas, fski_sheet *sheet, int32_t width, int32_t height) {
    fski_box *last = &sheet->last;
    if (last->x1 + width > SHEET_SIDE) *last = (fski_box){0, last->y1, 0, last->y1};
    bool full = last->y0 + height > SHEET_SIDE;
    if (full || fski_draw_list_is_full(&sheet->list)) fski_sheets_draw(canvas);
    if (full) retire(canvas, sheet);
    canvas->full_sheets += full;
    *last = (fski_box){last->x1, last->y0, last->x1 + width, fski_max(last->y1, last->y0 + height)};
    fski_target_request request = {SHEET_SIDE, SHEET_SIDE, .stencil = true, .exact = true};
    return canvas->drawing &&
           (sheet->pooled || fski_canvas_note(canvas, fski_pool_lend(&canvas->pool, request, &sheet->pooled)));
}

/* Lists that copy the target, or wait on one that was borrowed, count on being drawn when they are emptied. */
static bool can_wait(const fski_layer *layer) {
    const fski_draw_list *list = &layer->painter.list;
    for (size_t i = 0; i < list->batches.count; i++)
        if (list->batches.items[i].key.role >= FSKI_ROLE_SET_ASIDE) return false;
    return !layer->picture.pooled && layer->borrowed_bytes == 0;
}

bool fski_layer_share_sheet(fsk_canvas *canvas, const char *call) {
    fski_layer *layer = canvas->layer;
    fski_sheet *sheet = &layer->sheet;
    fski_box drawn = layer->painter.drawn;
    if (!canvas->drawing || fski_box_is_empty(drawn)) return false;
    int32_t width = drawn.x1 - drawn.x0, height = drawn.y1 - drawn.y0;
    if (fski_max(width, height) > SHEET_SIDE || width * height > LARGEST_AREA || !can_wait(layer) ||
        canvas->small_layers++ < LAYERS_WITHOUT_SHEET || !find_place(canvas, sheet, width, height))
        return false;

    layer->picture.pooled = sheet->pooled;
    layer->destination = fski_destination_in(sheet->pooled, drawn.x0 - sheet->last.x0, drawn.y0 - sheet->last.y0);
    fski_gauge_add(&canvas->gauges[FSKI_GAUGE_DRAWS], fski_draw_list_bytes(&layer->painter.list));
    fski_canvas_check_memory(canvas, call,
                             fski_draw_list_merge(&sheet->list, &layer->painter.list, layer->destination.box, drawn));
    fski_draw_list_clear(&layer->painter.list);
    if (canvas->deepest_sheet < canvas->depth) canvas->deepest_sheet = canvas->depth;
    return true;
}

void fski_sheets_limit(fsk_canvas *canvas) {
    if (canvas->full_sheets >= MAX_FULL_SHEETS) fski_canvas_flush(canvas);
}
