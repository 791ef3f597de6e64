/* Fitting a transition's pictures to its rectangle. */
#include "effects/transition.h"

#include "geometry/hash.h"

#include <math.h>

/* A rectangle that is zoomed far past the frame gets no more texels a side than this, or than the frame has. */
enum { LARGEST_SIDE = 4096 };

/* The largest rectangle of the shape of `shape` in the middle of `room`. */
static fsk_rect centered(fsk_rect shape, fsk_rect room) {
    double wide = (double)shape.width * room.height, tall = (double)shape.height * room.width;
    float width = wide < tall ? (float)(wide / shape.height) : room.width;
    float height = tall < wide ? (float)(tall / shape.width) : room.height;
    return (fsk_rect){room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height};
}

static fsk_rect shown_part(const fsk_image *image, fsk_rect rect, fsk_fit fit) {
    return fit == FSK_FIT_COVER ? centered(rect, fsk_image_get_rect(image)) : fsk_image_get_rect(image);
}

static fsk_rect covered_part(const fsk_image *image, fsk_rect rect, fsk_fit fit) {
    return fit == FSK_FIT_CONTAIN ? centered(fsk_image_get_rect(image), rect) : rect;
}

void fski_draw_fitted(fsk_canvas *canvas, fsk_image *image, fsk_rect rect, fsk_fit fit) {
    fsk_canvas_draw_image_part(canvas, image, shown_part(image, rect, fit), covered_part(image, rect, fit));
}

/* Whether the effect can read the caller's texture as it is, and get what drawing it would give. */
static bool serves_as_it_is(const fsk_canvas *canvas, const fsk_image *image, fsk_rect rect, fsk_fit fit) {
    fsk_rect covered = covered_part(image, rect, fit);
    return image->wrapped && !image->absent && !image->whole_mipmaps && !image->only_nearest &&
           canvas->state.image_filter != FSK_IMAGE_FILTER_NEAREST && covered.width == rect.width &&
           covered.height == rect.height;
}

static int32_t texels_along(const fsk_canvas *canvas, float pixels) {
    int32_t most = fski_max(LARGEST_SIDE, fski_max(canvas->surface.box.x1, canvas->surface.box.y1));
    return fski_min(fski_max(fski_floor(pixels + 0.5f), 1), fski_min(most, fski_layer_largest_side(canvas)));
}

/* Draws a source into a layer of the size of `box`, whose texture the caller gets. */
static fski_picture draw_source(fsk_canvas *canvas, const char *call, const fsk_transition_source *source,
                                fsk_rect rect, fsk_fit fit, fski_box box) {
    size_t depth = canvas->depth;
    if (depth == FSK_MAX_LAYER_DEPTH)
        fski_canvas_fail(canvas, call, FSK_ERROR_LIMIT,
                         "FSK_MAX_LAYER_DEPTH layers are open: does a source draw itself?");
    if (!canvas->drawing || !fski_canvas_begin_offscreen(canvas, call, box.x1, box.y1)) return (fski_picture){0};
    fsk_matrix scale = {.a = (float)box.x1 / rect.width, .d = (float)box.y1 / rect.height};
    canvas->state.matrix = scale;
    canvas->layer->from_frame = (fsk_matrix){.a = scale.a / canvas->pixel_ratio, .d = scale.d / canvas->pixel_ratio};
    if (source->image) fski_draw_fitted(canvas, source->image, (fsk_rect){0, 0, rect.width, rect.height}, fit);
    else source->draw(source->user, canvas);

    while (canvas->depth > depth + 1) fski_canvas_close_layer(canvas, call);
    if (canvas->depth <= depth) {
        fski_canvas_fail(canvas, call, FSK_ERROR_INVALID_STATE, "a source ended a layer that it did not begin");
        return (fski_picture){0};
    }
    canvas->painter->drawn = canvas->painter->target;
    return fski_layer_pop(canvas);
}

/*
 * The id under which the canvas keeps a source, or 0. It differs with the depth, so that a source which draws
 * transitions itself never drops a picture that is waiting to be read.
 */
static uint64_t id_of(const fsk_transition_source *source, size_t depth) {
    if (source->image ? source->image->wrapped : !source->cache_id) return 0;
    uint64_t place = fski_hash_word(0, 2 * depth + !source->image + 1);
    return fski_hash_word(place, source->image ? (uintptr_t)source->image : source->cache_id) | 1;
}

void fski_forget_if_changed(fsk_canvas *canvas, const fsk_transition_source *source) {
    for (size_t depth = 0; source->redraw && source->cache_id && depth <= FSK_MAX_LAYER_DEPTH; depth++)
        fski_kept_layer_remove(canvas, id_of(source, depth));
}

bool fski_fit_source(fsk_canvas *canvas, const char *call, const fsk_transition_source *source, fsk_rect rect,
                     fsk_fit fit, fski_fitted *fitted) {
    fsk_image *image = source->image;
    if (image && serves_as_it_is(canvas, image, rect, fit)) {
        *fitted = (fski_fitted){&image->whole, shown_part(image, rect, fit)};
        return true;
    }
    const fsk_matrix *m = &canvas->state.matrix;
    fski_box box = {0, 0, texels_along(canvas, rect.width * hypotf(m->a, m->b)),
                    texels_along(canvas, rect.height * hypotf(m->c, m->d))};
    const float terms[] = {rect.width,    rect.height, (float)box.x1,
                           (float)box.y1, (float)fit,  (float)canvas->state.image_filter};
    fski_kept_layer made = {id_of(source, canvas->depth),
                            fski_hash_bytes(image ? image->version : 0, terms, sizeof terms),
                            .drawn_in = canvas->pool.frame, .used_in = canvas->pool.frame};

    fski_kept_layer *kept = made.id ? fski_kept_layer_find(canvas, made.id) : NULL;
    if (kept && kept->recipe == made.recipe) {
        kept->used_in = canvas->pool.frame;
        made.picture = kept->picture;
    } else {
        if (kept) fski_kept_layer_remove(canvas, made.id); /* now, so that the new picture can have its target */
        made.picture = draw_source(canvas, call, source, rect, fit, box);
        if (!made.picture.pooled) return false;
        if (!made.id || !fski_kept_layer_add(canvas, &made)) fitted->lent = made.picture.pooled;
    }
    fitted->opaque = image && image->opaque && fit != FSK_FIT_CONTAIN;
    fitted->page = &made.picture.pooled->page;
    fitted->part = (fsk_rect){(float)-made.picture.x, (float)-made.picture.y, (float)box.x1, (float)box.y1};
    return true;
}
