/* Drawing into an image in the middle of a frame. */
#include "canvas/image.h"

bool fski_canvas_begin_offscreen(fsk_canvas *canvas, const char *call, int32_t width, int32_t height) {
    if (!fski_layer_push(canvas, call, (fski_box){0, 0, width, height}, 1, 1)) return false;
    /* If the frame fails, this is closed as a plain layer. */
    fski_group *group = &canvas->layer->group;
    *group = (fski_group){.filters = {.items = group->filters.items, .capacity = group->filters.capacity}};
    return true;
}

void fski_canvas_end_offscreen(fsk_canvas *canvas, fsk_image *image) {
    canvas->painter->drawn = canvas->painter->target;
    fski_picture picture = fski_layer_pop(canvas);
    if (image->drawn_in == canvas->epoch) fski_canvas_flush(canvas);
    fsk_texture_region from = {
        .x = -picture.x, .y = -picture.y, .width = image->whole.width, .height = image->whole.height};
    if (canvas->drawing)
        fski_canvas_note(canvas, fsk_texture_copy(canvas->device, picture.pooled->page.source.texture, &from,
                                                  image->whole.source.texture, NULL));
    fski_picture_drop(&canvas->pool, &picture);
}
