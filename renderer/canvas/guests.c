/* The caller's own device draws: into a target that the canvas lends, or straight into its pass. */
#include "canvas/image.h"

#include "basics.h"
#include "gpu/stamps.h"

#include <math.h>

/* A hosted layer that is zoomed far past the frame gets no more pixels a side than this, or than the frame has. */
enum { LARGEST_HOSTED_SIDE = 4096 };

static int32_t hosted_side(const fsk_canvas *canvas, float pixels) {
    int32_t most = fski_max(LARGEST_HOSTED_SIDE, fski_max(canvas->surface.box.x1, canvas->surface.box.y1));
    most = fski_min(most, fsk_device_get_info(canvas->device)->limits.texture_size);
    return fski_min(fski_max(fski_floor(pixels + 0.5f), 1), most);
}

void fsk_canvas_draw_hosted(fsk_canvas *canvas, const fsk_hosted_layer *layer) {
    if (!fski_canvas_ready(canvas, __func__)) return;
    if (!layer || !layer->draw) {
        fski_canvas_fail(canvas, __func__, FSK_ERROR_INVALID_ARGUMENT, "`layer` or its `draw` is NULL");
        return;
    }
    if (!fski_rect_is_finite(layer->rect)) return;

    const fsk_matrix *m = &canvas->state.matrix;
    fsk_rect rect = fski_rect_normalized(layer->rect);
    fski_box box =
        fski_box_around_transformed(m, (fski_bounds){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height});
    box = fski_box_intersect(box, fski_canvas_box_that_matters(canvas));

    fsk_image image = {.canvas = canvas};
    fski_image_drawing drawing = {&image, .to = rect};
    fski_pooled *pooled = NULL;
    if (!fski_box_is_empty(box) && rect.width > 0 && rect.height > 0) {
        fski_target_request request = {hosted_side(canvas, rect.width * hypotf(m->a, m->b)),
                                       hosted_side(canvas, rect.height * hypotf(m->c, m->d)), layer->sample_count,
                                       .stencil = true, .exact = true};
        if (!fski_canvas_note(canvas, fski_pool_lend(&canvas->pool, request, &pooled))) return;
        layer->draw(layer->user, &(fsk_hosted_target){canvas->device, pooled->target, request.width, request.height});
        fski_image_borrow(&image, &pooled->page);
        drawing.from = fsk_image_get_rect(&image);
    }
    fski_canvas_compose(canvas, __func__, &(fski_drawing){fski_draw_image, &drawing});
    fski_layer_return(canvas, pooled);
}

typedef struct guest {
    const fsk_canvas *canvas;
    void (*draw)(void *user, const fsk_canvas_pass *pass);
    void *user;
    uint8_t ref;
} guest;

static fsk_result run_guest(void *user) {
    const guest *g = user;
    const fsk_canvas *canvas = g->canvas;
    const fski_layer *layer = canvas->layer;
    fski_box size = canvas->surface.box;
    fski_box frame =
        fski_box_around_transformed(&layer->from_frame, (fski_bounds){0, 0, (float)size.x1, (float)size.y1});
    FSKI_TRY(fsk_pass_set_viewport(canvas->device, (fsk_viewport){.rect = fski_on_target(&layer->destination, frame)}));
    FSKI_TRY(fsk_pass_set_scissor(canvas->device,
                                  fski_on_target(&layer->destination, fski_clip_top(&layer->painter.clips)->box)));
    FSKI_TRY(fsk_pass_set_stencil_reference(canvas->device, g->ref));

    float per_x = 2 / (float)(frame.x1 - frame.x0), per_y = -2 / (float)(frame.y1 - frame.y0);
    fsk_matrix to_clip_space = {
        .a = per_x, .d = per_y, .e = -1 - (float)frame.x0 * per_x, .f = 1 - (float)frame.y0 * per_y};
    fsk_canvas_pass pass = {
        .device = canvas->device,
        .width = size.x1,
        .height = size.y1,
        .to_clip_space = fski_multiply(&to_clip_space, &canvas->state.matrix),
        .stencil_reference = g->ref,
        .megastate = fsk_megastate_default(),
        .flags = FSK_MEGASTATE_STENCIL_FACES | FSK_MEGASTATE_STENCIL_WRITE | FSK_MEGASTATE_STENCIL_READ_MASK,
    };
    pass.megastate.stencil_front.compare = pass.megastate.stencil_back.compare =
        g->ref ? FSK_COMPARE_EQUAL : FSK_COMPARE_ALWAYS;
    g->draw(g->user, &pass);
    return FSK_OK;
}

void fsk_canvas_draw_in_pass(fsk_canvas *canvas, void (*draw)(void *user, const fsk_canvas_pass *pass), void *user) {
    if (fski_canvas_ready(canvas, __func__) && !draw)
        fski_canvas_fail(canvas, __func__, FSK_ERROR_INVALID_ARGUMENT, "`draw` is NULL");
    if (!canvas->drawing) return;
    fski_painter *painter = canvas->painter;
    const fski_clip *clip = fski_clip_top(&painter->clips);
    if (fski_box_is_empty(clip->box)) return;

    guest g = {canvas, draw, user};
    if (fski_clip_affects(clip, clip->box)) {
        g.ref = fski_stamp_clip_alone(painter);
        fski_canvas_check_memory(canvas, __func__, g.ref != 0);
    }
    painter->drawn = fski_box_union(painter->drawn, clip->box);
    painter->opaque = false;
    fski_layer_flush(canvas, canvas->layer, &(fski_pass_guest){run_guest, &g});
}

fsk_result fsk_canvas_pass_set_pipeline(const fsk_canvas_pass *pass, fsk_pipeline pipeline) {
    FSKI_TRY(fsk_pass_set_pipeline(pass->device, pipeline));
    return fsk_pass_set_megastate(pass->device, pass->flags, &pass->megastate);
}
