/* A canvas's frames. */
#include "canvas/image.h"

#include "basics.h"

#include <math.h>

bool fski_canvas_note(fsk_canvas *canvas, fsk_result result) {
    if (result < FSK_OK && canvas->result == FSK_OK) {
        canvas->result = result;
        canvas->drawing = false;
    }
    return canvas->drawing;
}

void fski_canvas_fail(fsk_canvas *canvas, const char *call, fsk_result result, const char *problem) {
    if (canvas->result == FSK_OK)
        fski_canvas_note(canvas, fsk_host_fail(canvas->host, result, "%s: %s", call, problem));
}

void fski_canvas_refuse(fsk_canvas *canvas, const char *call) {
    fski_canvas_fail(canvas, call, FSK_ERROR_INVALID_STATE, "no frame is open: call fsk_canvas_begin() first");
}

static fsk_pass_desc first_pass(const fsk_canvas *canvas, const fsk_canvas_frame *frame) {
    fsk_pass_desc pass = {.label = "canvas", .target = canvas->surface.target};
    for (int i = 1; i < FSK_MAX_COLOR_ATTACHMENTS; i++) pass.color[i].load = FSK_LOAD_KEEP;
    float alpha = fski_clampf(frame->clear.a, 0, 1);
    pass.color[0].load = frame->load;
    pass.color[0].clear =
        (fsk_color){fski_clampf(frame->clear.r, 0, 1) * alpha, fski_clampf(frame->clear.g, 0, 1) * alpha,
                    fski_clampf(frame->clear.b, 0, 1) * alpha, alpha};
    pass.depth.load = canvas->surface.companion ? FSK_LOAD_CLEAR : frame->load;
    return pass;
}

static fsk_result open_frame(fsk_canvas *canvas, const fsk_canvas_frame *frame) {
    FSKI_TRY(fski_canvas_check_device(canvas, "fsk_canvas_begin"));
    const char *problem = NULL;
    if (!frame || !frame->target.id == !frame->texture.id) problem = "give either a render target or a texture";
    else if (!(frame->pixel_ratio >= 0) || isinf(frame->pixel_ratio))
        problem = "the pixel ratio is negative or not finite";
    else if ((unsigned)frame->load >= FSK_LOAD_COUNT) problem = "`load` is not an fsk_load";
    if (problem) return fsk_host_fail(canvas->host, FSK_ERROR_INVALID_ARGUMENT, "fsk_canvas_begin: %s", problem);

    fski_surface *surface = &canvas->surface;
    FSKI_TRY(fski_surface_open(surface, frame->target, frame->texture, frame->load == FSK_LOAD_KEEP));
    if (!fski_painter_begin(canvas->painter, surface->box))
        return fsk_host_fail(canvas->host, FSK_ERROR_OUT_OF_MEMORY, "fsk_canvas_begin: out of memory");

    float ratio = canvas->pixel_ratio = frame->pixel_ratio > 0 ? frame->pixel_ratio : 1;
    canvas->layer->destination =
        (fski_destination){first_pass(canvas, frame), surface->color, surface->box, surface->box};
    canvas->painter->multisampled = surface->multisampled;
    canvas->painter->opaque = frame->load == FSK_LOAD_CLEAR && frame->clear.a >= 1;
    canvas->starts_early = fsk_device_get_info(canvas->device)->adapter.software && !surface->multisampled;
    canvas->clip_counts = (fski_clip_counts){0};
    canvas->state = (fski_state){.matrix = {.a = ratio, .d = ratio}, .alpha = 1};
    canvas->saved.count = 0;
    return FSK_OK;
}

fsk_result fsk_canvas_begin(fsk_canvas *canvas, const fsk_canvas_frame *frame) {
    if (canvas->open)
        return fsk_host_fail(canvas->host, FSK_ERROR_INVALID_STATE,
                             "fsk_canvas_begin: a frame is open already: call fsk_canvas_end() first");
    canvas->result = open_frame(canvas, frame);
    canvas->open = canvas->drawing = canvas->result == FSK_OK;
    return canvas->result;
}

void fski_canvas_send(fsk_canvas *canvas) {
    fski_layer_flush(canvas, canvas->layer, NULL);
    if (canvas->starts_early && canvas->drawing) fski_canvas_note(canvas, fsk_device_flush(canvas->device));
}

static void next_epoch(fsk_canvas *canvas) {
    canvas->epoch++;
    canvas->full_sheets = 0;
}

void fski_canvas_flush(fsk_canvas *canvas) {
    fski_sheets_draw(canvas);
    for (size_t i = 0; i <= canvas->depth; i++)
        if (canvas->layers.items[i]->painter.list.batches.count)
            fski_layer_flush(canvas, canvas->layers.items[i], NULL);
    next_epoch(canvas);
}

static void close_frame(fsk_canvas *canvas) {
    while (canvas->depth > 0) fski_canvas_close_layer(canvas, "fsk_canvas_end");
    fsk_pass_desc *pass = &canvas->layer->destination.pass;
    pass->depth.discard = pass->stencil.discard = canvas->surface.companion != NULL;
    fski_layer_flush(canvas, canvas->layer, NULL);
    if (canvas->drawing) fski_canvas_note(canvas, fski_surface_close(&canvas->surface));
    fski_kept_layers_end_frame(canvas);
    fski_sheets_end_frame(canvas);
    fski_pool_end_frame(&canvas->pool);
    fski_images_drop_spares(canvas);
    next_epoch(canvas);
    fski_canvas_review_memory(canvas);
}

fsk_result fsk_canvas_end(fsk_canvas *canvas) {
    if (canvas->open) close_frame(canvas);
    else fski_canvas_refuse(canvas, __func__);
    fsk_result result = canvas->result;
    canvas->open = canvas->drawing = false;
    canvas->result = FSK_OK;
    return result;
}

uint64_t fsk_canvas_count_frames(const fsk_canvas *canvas) { return canvas->pool.frame; }

fsk_canvas_stats fsk_canvas_get_stats(const fsk_canvas *canvas) {
    return (fsk_canvas_stats){canvas->clip_counts.refs, canvas->clip_counts.stamps, canvas->clip_counts.repairs};
}
