/* Drawing a frame of a transition. */
#include "effects/transition.h"

#include <math.h>

/* Where a picture lies in its texture, and the centres of its outermost texels. */
typedef struct placement {
    fsk_point scale, offset, low, high;
} placement;

/* The push constants of host.glsl. */
typedef struct uniforms {
    float pixels_to_uv[4];
    fsk_point corner, size;
    placement pictures[2];
    float progress, ratio, alpha, zero;
} uniforms;

typedef struct effect_draw {
    fsk_transition *transition;
    fsk_rect rect;
    fski_fitted pictures[2];
    bool aligned;
    fsk_pipeline pipeline;
    fsk_bindings bindings;
    uniforms uniforms;
    bool blends;
    fsk_result result;
} effect_draw;

static const fsk_transition_source *side_of(const fsk_transition_frame *frame, bool to) {
    return to ? &frame->to : &frame->from;
}

static placement place(const fski_fitted *fitted) {
    fsk_rect part = fitted->part;
    fsk_point texel = {1 / (float)fitted->page->width, 1 / (float)fitted->page->height};
    fski_box texels = fski_box_around((fski_bounds){part.x, part.y, part.x + part.width, part.y + part.height});
    return (placement){{part.width * texel.x, -part.height * texel.y},
                       {part.x * texel.x, (part.y + part.height) * texel.y},
                       {((float)texels.x0 + 0.5f) * texel.x, ((float)texels.y0 + 0.5f) * texel.y},
                       {((float)texels.x1 - 0.5f) * texel.x, ((float)texels.y1 - 0.5f) * texel.y}};
}

/* To the present layer's pixels. */
static fsk_matrix from_uv(const fsk_canvas *canvas, fsk_rect rect) {
    fsk_matrix to_units = {.a = rect.width, .d = -rect.height, .e = rect.x, .f = rect.y + rect.height};
    return fski_multiply(&canvas->state.matrix, &to_units);
}

static fski_box pixels_of(const fsk_matrix *uv_to_pixels) {
    return fski_box_around_transformed(uv_to_pixels, (fski_bounds){0, 0, 1, 1});
}

/* Whether each pixel's centre falls on a texel's, so that filtering would change nothing. */
static bool is_texel_for_pixel(const fsk_matrix *m, fsk_rect part) {
    return m->b == 0 && m->c == 0 && m->a == part.width && m->d == -part.height && m->e == floorf(m->e) &&
           m->f == floorf(m->f) && part.x == floorf(part.x) && part.y == floorf(part.y) && m->a == floorf(m->a) &&
           m->d == floorf(m->d);
}

static fsk_result draw_quad(effect_draw *draw, fsk_device *device) {
    const fski_layer *layer = draw->transition->canvas->layer;
    fsk_irect area = fski_on_target(&layer->destination, fski_clip_top(&layer->painter.clips)->box);
    draw->uniforms.corner.x -= (float)layer->destination.box.x0;
    draw->uniforms.corner.y -= (float)layer->destination.box.y0;
    for (int i = 0; i < 2; i++) {
        fsk_rect part = draw->pictures[i].part;
        fsk_point corner = draw->uniforms.corner;
        draw->uniforms.pictures[i] = place(&draw->pictures[i]);
        if (draw->aligned)
            draw->uniforms.pictures[i].offset = (fsk_point){part.x - corner.x, part.y + part.height - corner.y};
    }
    fsk_composite composite = draw->blends ? FSK_COMPOSITE_SOURCE_OVER : FSK_COMPOSITE_COPY;
    FSKI_TRY(fsk_pass_set_viewport(device, (fsk_viewport){.rect = area}));
    FSKI_TRY(fsk_pass_set_pipeline(device, draw->pipeline));
    FSKI_TRY(fsk_pass_set_megastate(device, FSK_MEGASTATE_BLEND,
                                    &(fsk_megastate){.attachments[0] = fski_blending_for(composite)}));
    FSKI_TRY(fsk_pass_set_bindings(device, draw->bindings));
    FSKI_TRY(fsk_pass_set_uniforms(device, FSK_DATA(draw->uniforms)));
    return fsk_pass_draw(device, &(fsk_draw){.count = 4});
}

static void in_pass(void *user, const fsk_canvas_pass *pass) {
    effect_draw *draw = user;
    draw->result = draw_quad(draw, pass->device);
}

static fsk_rect rect_of(fski_box box) {
    return (fsk_rect){(float)box.x0, (float)box.y0, (float)(box.x1 - box.x0), (float)(box.y1 - box.y0)};
}

/* Saves the state, and clips to these pixels. */
static void keep_within(fsk_canvas *canvas, fski_box box) {
    fsk_matrix matrix = canvas->state.matrix;
    fsk_canvas_save(canvas);
    canvas->state.matrix = fsk_matrix_identity();
    fsk_canvas_clip_rect(canvas, rect_of(box), 0);
    canvas->state.matrix = matrix;
}

/* Runs the effect over what is there, within the clip's box. The shader smooths the rectangle's edges. */
static void run_effect(fsk_canvas *canvas, effect_draw *draw) {
    fsk_matrix m = from_uv(canvas, draw->rect), inverse;
    if (!fsk_matrix_invert(m, &inverse)) return;
    uniforms *u = &draw->uniforms;
    memcpy(u->pixels_to_uv, (float[]){inverse.a, inverse.b, inverse.c, inverse.d}, sizeof u->pixels_to_uv);
    u->corner = (fsk_point){m.e, m.f};
    u->size = (fsk_point){1 / hypotf(inverse.a, inverse.c), 1 / hypotf(inverse.b, inverse.d)};
    u->alpha = canvas->state.alpha;

    keep_within(canvas, fski_box_intersect(pixels_of(&m), fski_clip_top(&canvas->painter->clips)->box));
    fsk_canvas_draw_in_pass(canvas, in_pass, draw);
    fsk_canvas_restore(canvas);
    fski_canvas_note(canvas, draw->result);
}

static bool is_plain(const fski_state *state) {
    return state->composite == FSK_COMPOSITE_SOURCE_OVER && state->shadow.color.a == 0;
}

/* A layer takes care of a clip's soft edges, a shadow and an operator. */
static void compose_effect(fsk_canvas *canvas, effect_draw *draw, fski_box pixels) {
    fski_transition_inputs inputs = {{draw->pictures[0].page->source.texture, draw->pictures[1].page->source.texture}};
    if (!fski_canvas_note(canvas, fski_transition_bind(draw->transition, &inputs, &draw->bindings)) ||
        !fski_canvas_note(canvas, fski_transition_get_pipeline(draw->transition, draw->aligned, &draw->pipeline)))
        return;
    const fski_clip *clip = fski_clip_top(&canvas->painter->clips);
    if (is_plain(&canvas->state) && !fski_clip_affects(clip, fski_box_intersect(pixels, clip->box))) {
        run_effect(canvas, draw);
        return;
    }
    if (fsk_canvas_begin_layer(canvas, &(fsk_layer){.bounds = draw->rect})) run_effect(canvas, draw);
    fsk_canvas_end_layer(canvas);
}

/* `image` is the source's own, or NULL. */
static void draw_fitted(fsk_canvas *canvas, const fski_fitted *fitted, fsk_image *image, fsk_rect rect) {
    fsk_image borrowed = {.canvas = canvas, .opaque = fitted->opaque};
    fski_image_borrow(&borrowed, fitted->page);
    fsk_canvas_draw_image_part(canvas, image && fitted->page == &image->whole ? image : &borrowed, fitted->part, rect);
}

/* False if it cannot be drawn so. */
static bool draw_in_parts(fsk_canvas *canvas, effect_draw *draw, const fsk_transition_frame *frame, fski_box pixels) {
    fski_box alone[2], mixed;
    if (!draw->transition->is_wipe || !draw->aligned || !is_plain(&canvas->state) ||
        !fski_wipe_split(draw->transition, frame->progress, pixels, alone, &mixed))
        return false;
    for (int i = 0; i < 2; i++) {
        keep_within(canvas, alone[i]);
        draw_fitted(canvas, &draw->pictures[i], side_of(frame, i)->image, draw->rect);
        fsk_canvas_restore(canvas);
    }
    keep_within(canvas, mixed);
    if (!fski_box_is_empty(mixed)) compose_effect(canvas, draw, mixed);
    fsk_canvas_restore(canvas);
    return true;
}

/* A small fade between opaque pictures is the second over the first, which needs no pass. False for any other. */
static bool draw_as_overlay(fsk_canvas *canvas, const effect_draw *draw, const fsk_transition_frame *frame,
                            fski_box pixels) {
    enum { PIXELS_A_PASS_COSTS = 128 * 128 };
    if (!draw->transition->is_fade || !draw->aligned || !draw->pictures[0].opaque || !draw->pictures[1].opaque ||
        !is_plain(&canvas->state) || canvas->state.alpha != 1 || fski_box_area(pixels) > PIXELS_A_PASS_COSTS ||
        fski_clip_top(&canvas->painter->clips)->key)
        return false;
    for (int i = 0; i < 2; i++) {
        canvas->state.alpha = i ? frame->progress : 1;
        draw_fitted(canvas, &draw->pictures[i], side_of(frame, i)->image, draw->rect);
    }
    canvas->state.alpha = 1;
    return true;
}

static void draw_between(fsk_canvas *canvas, const char *call, effect_draw *draw, const fsk_transition_frame *frame) {
    fsk_matrix m = from_uv(canvas, draw->rect);
    draw->aligned = draw->transition->aligned_pack.size != 0;
    for (int i = 0;
         i < 2 && fski_fit_source(canvas, call, side_of(frame, i), draw->rect, frame->fit, &draw->pictures[i]); i++)
        draw->aligned &= is_texel_for_pixel(&m, draw->pictures[i].part);
    draw->uniforms.progress = frame->progress;
    draw->uniforms.ratio = draw->rect.width / draw->rect.height;
    if (canvas->drawing && !draw_in_parts(canvas, draw, frame, pixels_of(&m)) &&
        !draw_as_overlay(canvas, draw, frame, pixels_of(&m)))
        compose_effect(canvas, draw, pixels_of(&m));
    for (int i = 0; i < 2; i++) fski_layer_return(canvas, draw->pictures[i].lent);
}

/* The ends leave the effect out, since few effects are exact there. */
static void draw_end(fsk_canvas *canvas, const char *call, fsk_rect rect, const fsk_transition_frame *frame, bool to) {
    fsk_image *image = side_of(frame, to)->image;
    fski_fitted fitted = {0};
    if (image) {
        fski_draw_fitted(canvas, image, rect, frame->fit);
    } else if (fski_fit_source(canvas, call, side_of(frame, to), rect, frame->fit, &fitted)) {
        draw_fitted(canvas, &fitted, NULL, rect);
        fski_layer_return(canvas, fitted.lent);
    }
}

static const char *problem_with(const fsk_canvas *canvas, const fsk_transition *transition,
                                const fsk_transition_frame *frame) {
    if (!transition || !frame) return "`transition` or `frame` is NULL";
    if (transition->canvas != canvas) return "the transition belongs to another canvas";
    if ((unsigned)frame->fit > FSK_FIT_STRETCH) return "`fit` is not an fsk_fit";
    for (int i = 0; i < 2; i++) {
        const fsk_transition_source *source = side_of(frame, i);
        if (!source->image == !source->draw) return "give `from` and `to` either an image or a `draw` each";
        if (source->image && source->image->canvas != canvas) return "an image belongs to another canvas";
    }
    return NULL;
}

static void draw_transition(fsk_canvas *canvas, const char *call, effect_draw draw, const fsk_transition_frame *frame) {
    const char *problem = problem_with(canvas, draw.transition, frame);
    if (problem) {
        fski_canvas_fail(canvas, call, FSK_ERROR_INVALID_ARGUMENT, problem);
        return;
    }
    for (int i = 0; i < 2; i++) fski_forget_if_changed(canvas, side_of(frame, i));
    draw.rect = fski_rect_normalized(draw.rect);
    fsk_matrix m = from_uv(canvas, draw.rect);
    if (!fski_matrix_is_finite(&m) || isnan(frame->progress)) return;

    bool shows = draw.rect.width > 0 && draw.rect.height > 0 &&
                 !fski_box_is_empty(fski_box_intersect(pixels_of(&m), fski_canvas_box_that_matters(canvas)));
    /* Some operators act even where there is nothing to see. */
    if (!shows) fsk_canvas_fill_rect(canvas, draw.rect, fsk_paint_rgb(0, 0));
    else if (frame->progress > 0 && frame->progress < 1) draw_between(canvas, call, &draw, frame);
    else draw_end(canvas, call, draw.rect, frame, frame->progress > 0);
}

void fsk_canvas_draw_transition(fsk_canvas *canvas, fsk_transition *transition, fsk_rect rect,
                                const fsk_transition_frame *frame) {
    if (fski_canvas_ready(canvas, __func__))
        draw_transition(canvas, __func__, (effect_draw){transition, rect, .blends = true}, frame);
}

fsk_result fsk_transition_render(fsk_transition *transition, const fsk_canvas_frame *target,
                                 const fsk_transition_frame *frame) {
    if (!transition) return FSK_ERROR_INVALID_ARGUMENT;
    fsk_canvas *canvas = transition->canvas;
    FSKI_TRY(fsk_canvas_begin(canvas, target));
    fsk_rect all = {0, 0, (float)canvas->surface.box.x1 / canvas->pixel_ratio,
                    (float)canvas->surface.box.y1 / canvas->pixel_ratio};
    bool blends = target->load == FSK_LOAD_KEEP || target->clear.a > 0;
    draw_transition(canvas, __func__, (effect_draw){transition, all, .blends = blends}, frame);
    return fsk_canvas_end(canvas);
}
