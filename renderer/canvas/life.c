/*
 * A canvas's life: its working memory, its stay on a device, and the giving back of both.
 *
 * Apart from the caller's images, all that a canvas holds between frames can be built again on first use. So moving to
 * another device, and coming down after a spike, are both done by letting go.
 */
#include "canvas/image.h"

#include "basics.h"

/* ---- Working memory ---- */

/* Allocates nothing. The bottom layer must be there. */
static void start_working(fsk_canvas *canvas) {
    canvas->outline = canvas->hairline = (fsk_path){.host = *canvas->host};
    fski_tracer_init(&canvas->tracer, canvas->host);
    canvas->blurrer = (fski_blurrer){.sharp.host = canvas->host};
    canvas->layer = canvas->layers.items[0];
    *canvas->layer = (fski_layer){.from_frame = fsk_matrix_identity()};
    canvas->painter = &canvas->layer->painter;
    fski_painter_init(canvas->painter, canvas->host, &canvas->tracer, &canvas->clip_counts);
}

static void stop_working(fsk_canvas *canvas) {
    fski_glyph_cache_empty(&canvas->glyphs);
    fski_tracer_release(&canvas->tracer);
    fski_blurrer_release(&canvas->blurrer);
    fski_path_release(&canvas->outline);
    fski_path_release(&canvas->hairline);
    FSKI_ARRAY_FREE(canvas->host, canvas->saved);
    for (size_t i = 0; i < canvas->layers.count; i++) {
        fski_painter_release(&canvas->layers.items[i]->painter);
        fsk_host_free(canvas->host, canvas->layers.items[i]->group.filters.items);
        if (i > 0) fski_draw_list_release(&canvas->layers.items[i]->sheet.list);
        if (i > 0) fsk_host_free(canvas->host, canvas->layers.items[i]);
    }
    canvas->layers.count = 1;
}

static void come_down(fsk_canvas *canvas) {
    stop_working(canvas);
    start_working(canvas);
    fski_submitter_trim(&canvas->submitter);
    fski_images_leave_sparse_pages(canvas);
}

void fski_canvas_review_memory(fsk_canvas *canvas) {
    fski_gauge_raise(&canvas->gauges[FSKI_GAUGE_TARGET], 4 * (size_t)fski_box_area(canvas->surface.box));
    fski_gauge_raise(&canvas->gauges[FSKI_GAUGE_IMAGES], canvas->image_bytes);
    fski_gauge_raise(&canvas->gauges[FSKI_GAUGE_BLENDING], canvas->submitter.bytes_for_blending);
    canvas->submitter.bytes_for_blending = 0;
    if (fski_gauges_end_frame(canvas->gauges, FSKI_GAUGE_COUNT)) come_down(canvas);
}

static void drop_targets(fsk_canvas *canvas) {
    FSKI_ARRAY_FREE(canvas->host, canvas->kept);
    canvas->kept_bytes = 0;
    fski_pool_release(&canvas->pool);
    fski_images_drop_spares(canvas);
    fski_surface_release(&canvas->surface);
}

static fsk_result check_between_frames(const fsk_canvas *canvas, const char *call) {
    if (!canvas->open) return FSK_OK;
    return fsk_host_fail(canvas->host, FSK_ERROR_INVALID_STATE, "%s: a frame is open: call fsk_canvas_end() first",
                         call);
}

fsk_result fsk_canvas_trim(fsk_canvas *canvas) {
    FSKI_TRY(check_between_frames(canvas, __func__));
    come_down(canvas);
    drop_targets(canvas);
    memset(canvas->gauges, 0, sizeof canvas->gauges);
    return FSK_OK;
}

/* ---- The device ---- */

/* `device` may be NULL. */
static void enter_device(fsk_canvas *canvas, fsk_device *device) {
    if (device) canvas->own_host = *fsk_device_get_host(device);
    canvas->device = device;
    canvas->submitter = (fski_submitter){.device = device};
    canvas->surface = (fski_surface){.device = device};
    canvas->pages = (fski_pages){.device = device};
    canvas->pool = (fski_pool){.device = device};
    canvas->filters = (fski_filters){device, &canvas->pool, &canvas->submitter.samplers};
    memset(canvas->gauges, 0, sizeof canvas->gauges);
    start_working(canvas);
}

static void leave_device(fsk_canvas *canvas) {
    while (canvas->tenants) canvas->tenants->leave(canvas->tenants);
    for (fsk_image *image = canvas->images; image; image = image->next) fski_image_evict(image);
    stop_working(canvas);
    fski_submitter_release(&canvas->submitter);
    fski_filters_release(&canvas->filters);
    drop_targets(canvas);
}

static bool share_allocator(const fsk_host *a, const fsk_host *b) {
    return a->reallocate == b->reallocate && (!a->reallocate || a->user == b->user);
}

fsk_result fsk_canvas_set_device(fsk_canvas *canvas, fsk_device *device) {
    FSKI_TRY(check_between_frames(canvas, __func__));
    if (device == canvas->device) return FSK_OK;
    if (device && !share_allocator(canvas->host, fsk_device_get_host(device)))
        return fsk_host_fail(canvas->host, FSK_ERROR_INVALID_ARGUMENT,
                             "%s: the device has another allocator: give it the host that the last one had", __func__);
    leave_device(canvas);
    enter_device(canvas, device);
    return FSK_OK;
}

fsk_device *fsk_canvas_get_device(const fsk_canvas *canvas) { return canvas ? canvas->device : NULL; }

fsk_result fski_canvas_check_device(const fsk_canvas *canvas, const char *call) {
    if (canvas->device) return FSK_OK;
    return fsk_host_fail(canvas->host, FSK_ERROR_INVALID_STATE,
                         "%s: the canvas has no device: call fsk_canvas_set_device() first", call);
}

/* ---- Creating and destroying ---- */

fsk_result fsk_canvas_create(fsk_device *device, fsk_canvas **canvas) {
    if (canvas) *canvas = NULL;
    if (!device) return FSK_ERROR_INVALID_ARGUMENT;
    const fsk_host *host = fsk_device_get_host(device);
    if (!canvas) return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "fsk_canvas_create: `canvas` is NULL");
    fsk_canvas *made = fsk_host_allocate(host, 1, sizeof *made);
    if (made) made->host = host;
    if (!made || !fski_canvas_add_layer(made)) {
        fsk_host_free(host, made ? made->layers.items : NULL);
        fsk_host_free(host, made);
        return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "fsk_canvas_create: out of memory");
    }
    made->host = &made->own_host;
    made->epoch = 1;
    made->pixel_ratio = 1;
    made->state.matrix = fsk_matrix_identity();
    fski_glyph_cache_init(&made->glyphs, made->host);
    enter_device(made, device);
    *canvas = made;
    return FSK_OK;
}

void fsk_canvas_destroy(fsk_canvas *canvas) {
    if (!canvas) return;
    canvas->drawing = false;
    /* No draws wait any longer, so no image has to flush them. */
    canvas->epoch++;
    leave_device(canvas);
    while (canvas->images) fsk_image_destroy(canvas->images);
    fski_images_drop_spares(canvas);
    fsk_host host = canvas->own_host;
    fsk_host_free(&host, canvas->layers.items[0]);
    fsk_host_free(&host, canvas->layers.items);
    fsk_host_free(&host, canvas);
}
