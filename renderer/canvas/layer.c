#include "canvas/image.h"

/* A list that holds on to more targets than this is drawn, to free them. Even a small target counts for something. */
enum { MAX_BORROWED_BYTES = 16 << 20, LEAST_TARGET_BYTES = 128 << 10 };

/* A layer may be drawn smaller while its blur stays this many texels wide. */
enum { LEAST_DEVIATION_WHEN_SHRUNK = 16, MAX_DEVIATION = 32768 };

enum { SPARE_TEXELS = 8 };

/*
 * A layer counts its texels from a multiple of this, wherever its content starts. Then the grid on which a blur inside
 * it shrinks, and mostly the rounding of its matrices, do not depend on how much of it is in view.
 */
enum { ORIGIN_STEP = 256 };

float fski_limit_deviation(float deviation) { return fski_clampf(deviation, 0, MAX_DEVIATION); }

int32_t fski_scale_for_blur(float deviation) {
    int32_t scale = 1;
    while (deviation >= (float)(2 * scale * LEAST_DEVIATION_WHEN_SHRUNK)) scale *= 2;
    return scale;
}

int32_t fski_blur_reach(float deviation) { return fski_ceil(FSKI_BLUR_DEVIATIONS * deviation); }

bool fski_canvas_add_layer(fsk_canvas *canvas) {
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers, since a painter must not move. */
    bool has_room = FSKI_ARRAY_ROOM(canvas->host, canvas->layers, 1);
    fski_layer *layer = has_room ? fsk_host_allocate(canvas->host, 1, sizeof *layer) : NULL;
    if (!layer) return false;
    fski_painter_init(&layer->painter, canvas->host, &canvas->tracer, &canvas->clip_counts);
    fski_draw_list_init(&layer->sheet.list, canvas->host);
    canvas->layers.items[canvas->layers.count++] = layer;
    return true;
}

static void enter(fsk_canvas *canvas, size_t depth) {
    fski_gauge_raise(&canvas->gauges[FSKI_GAUGE_LAYERS], depth * FSKI_LAYER_COST);
    canvas->depth = depth;
    canvas->layer = canvas->layers.items[depth];
    canvas->painter = &canvas->layer->painter;
}

/* The spare texels are for its transparent border, and for what a filter adds in rounding outward. */
int32_t fski_layer_largest_side(const fsk_canvas *canvas) {
    return fski_min(fsk_device_get_info(canvas->device)->limits.texture_size, FSKI_MAX_SIDE - ORIGIN_STEP) -
           SPARE_TEXELS;
}

static void fit_span(int32_t *low, int32_t *high, int32_t twice_middle, int32_t most) {
    if (*high - *low <= most) return;
    *low = fski_max(*low, fski_min((twice_middle - most) / 2, *high - most));
    *high = *low + most;
}

fski_box fski_layer_fit(const fsk_canvas *canvas, fski_box box, fski_box around) {
    if (fski_box_is_empty(around)) around = box;
    fit_span(&box.x0, &box.x1, around.x0 + around.x1, fski_layer_largest_side(canvas));
    fit_span(&box.y0, &box.y1, around.y0 + around.y1, fski_layer_largest_side(canvas));
    return box;
}

bool fski_layer_push(fsk_canvas *canvas, const char *call, fski_box content, int32_t scale_x, int32_t scale_y) {
    fski_box visible =
        fski_box_in_grid(fski_box_intersect(fski_clip_top(&canvas->painter->clips)->box, content), scale_x, scale_y);
    fski_box box = fski_layer_fit(canvas, fski_box_in_grid(content, scale_x, scale_y), visible);
    if (!fski_box_is_empty(visible) && !fski_box_contains(box, visible)) {
        fski_canvas_fail(canvas, call, FSK_ERROR_LIMIT,
                         "the layer is larger than a texture can be: give it bounds, or clip it");
        return false;
    }
    size_t depth = canvas->depth + 1;
    int32_t x = box.x0 & -ORIGIN_STEP, y = box.y0 & -ORIGIN_STEP;
    fski_canvas_check_memory(
        canvas, call,
        (depth < canvas->layers.count || fski_canvas_add_layer(canvas)) &&
            FSKI_ARRAY_ROOM(canvas->host, canvas->saved, 1) &&
            fski_painter_begin(&canvas->layers.items[depth]->painter, fski_box_offset(box, -x, -y)));
    if (!canvas->drawing) return false;

    fsk_canvas_save(canvas);
    fsk_matrix to_layer = {.a = 1 / (float)scale_x, .d = 1 / (float)scale_y, .e = (float)-x, .f = (float)-y};
    fski_layer *layer = canvas->layers.items[depth];
    layer->destination = (fski_destination){0};
    layer->picture = (fski_picture){.scale_x = scale_x, .scale_y = scale_y, .x = x, .y = y};
    layer->from_frame = fski_multiply(&to_layer, &canvas->layer->from_frame);
    layer->saved_floor = canvas->saved.count;
    layer->borrowed_bytes = 0;
    canvas->state = (fski_state){.matrix = fski_multiply(&to_layer, &canvas->state.matrix),
                                 .alpha = 1,
                                 .image_filter = canvas->state.image_filter};
    enter(canvas, depth);
    return true;
}

fski_destination fski_destination_in(const fski_pooled *pooled, int32_t x, int32_t y) {
    return (fski_destination){
        .pass = {.label = "canvas layer", .target = pooled->target},
        .color = {.texture = pooled->page.source.texture, .format = FSK_FORMAT_RGBA8},
        .box = {x, y, x + pooled->page.width, y + pooled->page.height},
    };
}

/* Borrows a target for `box`, in the layer's own pixels. */
static void give_target(fsk_canvas *canvas, fski_layer *layer, fski_box box, bool stencil) {
    fski_target_request request = {.width = box.x1 - box.x0 + 2, .height = box.y1 - box.y0 + 2, .stencil = stencil};
    if (!fski_canvas_note(canvas, fski_pool_lend(&canvas->pool, request, &layer->picture.pooled))) return;
    layer->destination = fski_destination_in(layer->picture.pooled, box.x0 - 1, box.y0 - 1);
    layer->destination.scissor = box;
}

void fski_layer_flush(fsk_canvas *canvas, fski_layer *layer, const fski_pass_guest *guest) {
    fski_destination *destination = &layer->destination;
    fski_sheets_draw(canvas);
    /* A layer that is not over yet may still draw anywhere, under any clip. */
    if (canvas->drawing && !destination->pass.target.id && !fski_box_is_empty(layer->painter.drawn))
        give_target(canvas, layer, layer->painter.target, true);
    if (canvas->drawing && destination->pass.target.id)
        fski_canvas_note(canvas, fski_submit(&canvas->submitter, &layer->painter.list, destination, guest));
    fski_gauge_add(&canvas->gauges[FSKI_GAUGE_DRAWS], fski_draw_list_bytes(&layer->painter.list));
    fski_gauge_raise(&canvas->gauges[FSKI_GAUGE_TARGET], 4 * (size_t)fski_box_area(destination->box));
    fski_draw_list_clear(&layer->painter.list);
    destination->pass.color[0].load = destination->pass.depth.load = destination->pass.stencil.load = FSK_LOAD_KEEP;
    layer->borrowed_bytes = 0;
}

fski_picture fski_layer_pop(fsk_canvas *canvas) {
    fski_layer *layer = canvas->layer;
    fski_box drawn = layer->painter.drawn;
    if (canvas->drawing && !layer->picture.pooled && !fski_box_is_empty(drawn))
        give_target(canvas, layer, drawn, layer->painter.stencil.last_ref != 0);
    layer->destination.pass.depth.discard = layer->destination.pass.stencil.discard = true;
    fski_layer_flush(canvas, layer, NULL);
    if (!canvas->drawing) fski_picture_drop(&canvas->pool, &layer->picture);
    return fski_layer_leave(canvas);
}

fski_picture fski_layer_leave(fsk_canvas *canvas) {
    const fski_layer *layer = canvas->layer;
    fski_box drawn = layer->painter.drawn;
    fski_picture picture = layer->picture;
    if (picture.pooled) {
        picture.box =
            (fski_box){picture.x + drawn.x0, picture.y + drawn.y0, picture.x + drawn.x1, picture.y + drawn.y1};
        picture.x += layer->destination.box.x0;
        picture.y += layer->destination.box.y0;
    }
    canvas->saved.count = layer->saved_floor;
    enter(canvas, canvas->depth - 1);
    fski_canvas_pop_state(canvas);
    return picture;
}

void fski_layer_return(fsk_canvas *canvas, fski_pooled *pooled) {
    if (!pooled) return;
    fski_layer *layer = canvas->layer;
    size_t bytes = fski_pooled_bytes(pooled);
    fski_pool_take_back(&canvas->pool, pooled, layer->painter.list.batches.count ? &layer->painter.list.serial : NULL);
    layer->borrowed_bytes += bytes > LEAST_TARGET_BYTES ? bytes : LEAST_TARGET_BYTES;
    if (layer->borrowed_bytes > MAX_BORROWED_BYTES) fski_layer_flush(canvas, layer, NULL);
}

void fski_canvas_draw_picture(fsk_canvas *canvas, const char *call, const fski_picture *picture, fsk_point shift,
                              bool composed) {
    fsk_image image = {.canvas = canvas};
    fski_image_drawing drawing = {&image};
    if (picture->pooled) {
        /* Where it is resampled, its transparent border gives it a soft edge. */
        bool exact = picture->scale_x * picture->scale_y == 1 && shift.x == (float)fski_floor(shift.x) &&
                     shift.y == (float)fski_floor(shift.y);
        fski_box box = fski_box_grown(picture->box, !exact, !exact);
        fski_image_borrow(&image, &picture->pooled->page);
        drawing.to = (fsk_rect){(float)box.x0, (float)box.y0, (float)(box.x1 - box.x0), (float)(box.y1 - box.y0)};
        drawing.from =
            (fsk_rect){(float)(box.x0 - picture->x), (float)(box.y0 - picture->y), drawing.to.width, drawing.to.height};
    }
    fski_state state = canvas->state;
    canvas->state.matrix =
        (fsk_matrix){.a = (float)picture->scale_x, .d = (float)picture->scale_y, .e = shift.x, .f = shift.y};
    canvas->state.image_filter = FSK_IMAGE_FILTER_BILINEAR;
    if (!composed) canvas->state.shadow.color.a = 0;
    fski_canvas_compose(canvas, call, &(fski_drawing){fski_draw_image, &drawing});
    canvas->state = state;
}
