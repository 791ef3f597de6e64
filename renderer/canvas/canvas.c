/* A canvas's life, and its frames. */
#include "canvas/canvas.h"

#include "gpu/result.h"

#include <math.h>

fsk_result fsk_canvas_create(fsk_device *device, fsk_canvas **canvas) {
    if (canvas) *canvas = NULL;
    if (!device) return FSK_ERROR_INVALID_ARGUMENT;
    const fsk_host *host = fsk_device_get_host(device);
    if (!canvas) return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_canvas_create: `canvas` is NULL");
    fsk_canvas *made = fsk_host_allocate(host, 1, sizeof *made);
    if (!made) return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "fsk_canvas_create: out of memory");

    made->device = made->submitter.device = made->surface.device = made->pages.device = device;
    made->host = host;
    made->outline.host = *host;
    made->pixel_ratio = 1;
    made->state.matrix = fsk_matrix_identity();
    fski_painter_init(&made->painter, host);
    fski_glyph_cache_init(&made->glyphs, host);
    *canvas = made;
    return FSK_OK;
}

void fsk_canvas_destroy(fsk_canvas *canvas) {
    if (!canvas) return;
    canvas->drawing = false;
    while (canvas->images) fsk_image_destroy(canvas->images);
    fski_glyph_cache_release(&canvas->glyphs);
    fski_surface_release(&canvas->surface);
    fski_submitter_release(&canvas->submitter);
    fski_painter_release(&canvas->painter);
    fski_path_release(&canvas->outline);
    fsk_host_free(canvas->host, canvas->saved.items);
    fsk_host_free(canvas->host, canvas);
}

/* Takes a result whose message, if it is an error, has been sent. */
static void note_result(fsk_canvas *canvas, fsk_result result) {
    if (result >= FSK_OK) return;
    canvas->result = result;
    canvas->drawing = false;
}

void fski_canvas_fail(fsk_canvas *canvas, const char *call, fsk_result result, const char *problem) {
    if (canvas->result == FSK_OK) note_result(canvas, fsk_host_fail(canvas->host, result, "%s: %s", call, problem));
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
    pass.depth.load = canvas->surface.pooled ? FSK_LOAD_CLEAR : frame->load;
    return pass;
}

static fsk_result open_frame(fsk_canvas *canvas, const fsk_canvas_frame *frame) {
    const char *problem = NULL;
    if (!frame || !frame->target.id == !frame->texture.id) problem = "give either a render target or a texture";
    else if (!(frame->pixel_ratio >= 0) || isinf(frame->pixel_ratio))
        problem = "the pixel ratio is negative or not finite";
    else if ((unsigned)frame->load >= FSK_LOAD_COUNT) problem = "`load` is not an fsk_load";
    if (problem) return fsk_host_fail(canvas->host, FSK_ERROR_INVALID_ARGUMENT, "fsk_canvas_begin: %s", problem);

    fski_surface *surface = &canvas->surface;
    FSKI_TRY(fski_surface_open(surface, frame->target, frame->texture, frame->load == FSK_LOAD_KEEP));
    if (!fski_painter_begin(&canvas->painter, surface->box.x1, surface->box.y1, surface->multisampled))
        return fsk_host_fail(canvas->host, FSK_ERROR_OUT_OF_MEMORY, "fsk_canvas_begin: out of memory");

    float ratio = canvas->pixel_ratio = frame->pixel_ratio > 0 ? frame->pixel_ratio : 1;
    canvas->pass = first_pass(canvas, frame);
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

void fski_canvas_flush(fsk_canvas *canvas) {
    if (!canvas->drawing) return;
    note_result(canvas, fski_submit(&canvas->submitter, &canvas->painter.list, &canvas->pass, canvas->surface.box));
    fski_draw_list_clear(&canvas->painter.list);
    canvas->pass.color[0].load = canvas->pass.depth.load = canvas->pass.stencil.load = FSK_LOAD_KEEP;
}

fsk_result fsk_canvas_end(fsk_canvas *canvas) {
    if (fski_canvas_ready(canvas, __func__)) {
        canvas->pass.depth.discard = canvas->pass.stencil.discard = canvas->surface.pooled != NULL;
        fski_canvas_flush(canvas);
    }
    if (canvas->drawing) note_result(canvas, fski_surface_close(&canvas->surface));
    fsk_result result = canvas->result;
    canvas->open = canvas->drawing = false;
    canvas->result = FSK_OK;
    return result;
}

fsk_canvas_stats fsk_canvas_get_stats(const fsk_canvas *canvas) {
    const fski_painter *painter = &canvas->painter;
    return (fsk_canvas_stats){painter->refs_taken, painter->stamps_made, painter->repairs_made};
}
