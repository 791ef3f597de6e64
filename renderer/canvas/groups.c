/* The caller's layers: how much of one has to be drawn, its filters and mask, and its cache. */
#include "canvas/canvas.h"

#include "geometry/hash.h"

#include <assert.h>
#include <math.h>

static_assert((int)FSK_FILTER_PARAMETERS == (int)FSKI_FILTER_FLOATS, "the parameters are passed on as they are");

/* How far beyond what shows, in pixels, children are still drawn for a filter or shadow to bring them into view. */
enum { MAX_REACH = 2048 };

/* A cached layer is kept whole up to this many pixels, and otherwise with a margin, so that it can be nudged. */
enum { MAX_WHOLE_AREA = 1 << 24, KEPT_MARGIN = 4 };

/* ---- Filters in pixels ---- */

static fsk_point deviation_in_pixels(const fsk_matrix *m, fsk_point deviation) {
    float x = fski_maxf(deviation.x, 0), y = fski_maxf(deviation.y, 0);
    return (fsk_point){fski_limit_deviation(hypotf(m->a * x, m->c * y)),
                       fski_limit_deviation(hypotf(m->b * x, m->d * y))};
}

static fsk_point offset_in_pixels(const fsk_matrix *m, fsk_point offset) {
    return (fsk_point){fski_clampf(m->a * offset.x + m->c * offset.y, -FSKI_FAR, FSKI_FAR),
                       fski_clampf(m->b * offset.x + m->d * offset.y, -FSKI_FAR, FSKI_FAR)};
}

/* How far a filter carries a pixel, along each axis. */
static fsk_point reach_of(const fsk_matrix *m, const fsk_layer_filter *filter) {
    if (filter->kind == FSK_LAYER_FILTER_COLOR_MATRIX) return (fsk_point){0, 0};
    float reach = fski_maxf(filter->reach, 0);
    if (filter->kind == FSK_LAYER_FILTER_SHADER)
        return (fsk_point){reach * (fabsf(m->a) + fabsf(m->c)), reach * (fabsf(m->b) + fabsf(m->d))};
    fsk_point deviation = deviation_in_pixels(m, filter->deviation);
    fsk_point offset =
        filter->kind == FSK_LAYER_FILTER_DROP_SHADOW ? offset_in_pixels(m, filter->offset) : (fsk_point){0, 0};
    return (fsk_point){(float)fski_blur_reach(deviation.x) + fabsf(offset.x),
                       (float)fski_blur_reach(deviation.y) + fabsf(offset.y)};
}

/* `box`, and all that these filters can carry into it or out of it. */
static fski_box within_reach(fski_box box, const fsk_matrix *m, const fsk_layer_filter *filters, size_t count) {
    fsk_point sum = {0, 0};
    for (size_t i = 0; i < count; i++) {
        fsk_point reach = reach_of(m, &filters[i]);
        sum = (fsk_point){sum.x + reach.x, sum.y + reach.y};
    }
    return fski_box_grown(box, fski_min(fski_ceil(sum.x), MAX_REACH), fski_min(fski_ceil(sum.y), MAX_REACH));
}

static fsk_result run_filter(fsk_canvas *canvas, const fski_group *group, const fsk_layer_filter *filter,
                             fski_box wanted, fski_picture *picture) {
    const fsk_matrix *m = &canvas->state.matrix;
    fsk_point deviation = deviation_in_pixels(m, filter->deviation);
    fski_box box = fski_picture_pixels(picture);
    switch (filter->kind) {
    case FSK_LAYER_FILTER_BLUR: return fski_filter_blur(&canvas->filters, picture, deviation, wanted);
    case FSK_LAYER_FILTER_DROP_SHADOW:
        return fski_filter_drop_shadow(&canvas->filters, picture, deviation, offset_in_pixels(m, filter->offset),
                                       filter->color, wanted);
    case FSK_LAYER_FILTER_COLOR_MATRIX:
        /* One that adds to alpha shows where nothing was drawn, too. */
        if (filter->parameters[FSK_FILTER_PARAMETERS - 1] > 0)
            box = picture->pooled ? fski_box_union(box, group->content) : group->content;
        return fski_filter_color_matrix(&canvas->filters, picture, filter->parameters, fski_box_intersect(box, wanted));
    default:
        return fski_filter_shader(&canvas->filters, picture,
                                  &(fski_shader_filter){filter->program, *m, filter->parameters},
                                  fski_box_intersect(within_reach(box, m, filter, 1), wanted));
    }
}

/* Ends the layer's children, and gives their filtered picture. */
static fski_picture finish_children(fsk_canvas *canvas, const fski_group *group) {
    fski_picture picture = fski_layer_pop(canvas);
    size_t count = fski_box_is_empty(group->wanted) ? 0 : group->filters.count;
    for (size_t i = 0; i < count && canvas->drawing; i++) {
        const fsk_layer_filter *filter = &group->filters.items[i];
        fski_box wanted = within_reach(group->wanted, &canvas->state.matrix, filter + 1, count - i - 1);
        wanted = fski_layer_fit(canvas, wanted, fski_clip_top(&canvas->painter->clips)->box);
        fski_canvas_note(canvas, run_filter(canvas, group, filter, wanted, &picture));
    }
    return picture;
}

/* ---- Beginning ---- */

static bool is_finite(const fsk_layer *layer, const fsk_matrix *m) {
    fsk_matrix inverse;
    bool finite = fski_rect_is_finite(layer->bounds);
    for (size_t i = 0; i < layer->filter_count; i++) {
        const fsk_layer_filter *f = &layer->filters[i];
        finite &= fski_finite4(f->deviation.x, f->deviation.y, f->offset.x, f->offset.y) && isfinite(f->reach) &&
                  fski_finite4(f->color.r, f->color.g, f->color.b, f->color.a) && fsk_matrix_invert(*m, &inverse);
        for (int k = 0; k < FSK_FILTER_PARAMETERS; k++) finite &= isfinite(f->parameters[k]) != 0;
    }
    return finite;
}

const char *fski_layer_problem(const fsk_layer *layer) {
    if (layer->filter_count && !layer->filters) return "`filters` is NULL";
    for (size_t i = 0; i < layer->filter_count; i++) {
        if ((unsigned)layer->filters[i].kind > FSK_LAYER_FILTER_SHADER)
            return "a filter's kind is not an fsk_layer_filter_kind";
        if (layer->filters[i].kind == FSK_LAYER_FILTER_SHADER && !layer->filters[i].program.id)
            return "a shader filter has no program";
    }
    return NULL;
}

/* Adding zero makes the two zeros one. */
static uint64_t hash_floats(uint64_t hash, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) hash = fski_hash_bytes(hash, &(float){values[i] + 0.0f}, sizeof(float));
    return hash;
}

/* A digest of all but the children that the picture depends on, other than where it is. */
static uint64_t recipe_of(const fsk_layer *layer, const fsk_matrix *m) {
    fsk_rect bounds = layer->bounds;
    const float place[] = {m->a, m->b, m->c, m->d, bounds.x, bounds.y, bounds.width, bounds.height};
    uint64_t hash = hash_floats(0, place, sizeof place / sizeof *place);
    for (size_t i = 0; i < layer->filter_count; i++) {
        const fsk_layer_filter *f = &layer->filters[i];
        const float terms[] = {f->deviation.x, f->deviation.y, f->offset.x, f->offset.y, f->color.r,
                               f->color.g,     f->color.b,     f->color.a,  f->reach};
        hash = fski_hash_word(fski_hash_word(hash, f->kind), f->program.id);
        hash =
            hash_floats(hash_floats(hash, terms, sizeof terms / sizeof *terms), f->parameters, FSK_FILTER_PARAMETERS);
    }
    return hash;
}

/* How far a kept picture has moved. Rounding errors must not cost it its sharpness. */
static fsk_point shift_of(const fski_kept_layer *kept, const fsk_matrix *m) {
    return (fsk_point){roundf((m->e - kept->origin.x) * 256) / 256, roundf((m->f - kept->origin.y) * 256) / 256};
}

static bool is_kept(fsk_canvas *canvas, const fsk_layer *layer, const fski_group *group) {
    fski_kept_layer *kept = fski_kept_layer_find(canvas, layer->cache_id);
    if (!kept) return false;
    /* It stays stale even if it cannot be seen, and so is not drawn again, in this frame. */
    if (layer->redraw) kept->recipe = ~group->recipe;
    if (kept->recipe != group->recipe) return false;
    if (layer->redraw_every && canvas->pool.frame - kept->drawn_in >= layer->redraw_every) return false;
    fsk_point shift = shift_of(kept, &canvas->state.matrix);
    fski_bounds has = {(float)kept->wanted.x0 + shift.x, (float)kept->wanted.y0 + shift.y,
                       (float)kept->wanted.x1 + shift.x, (float)kept->wanted.y1 + shift.y};
    if (!kept->whole && !fski_box_contains(fski_box_within(has), group->wanted)) return false;
    kept->used_in = canvas->pool.frame;
    return true;
}

static bool fits_whole(const fsk_canvas *canvas, fski_box box) {
    return fski_box_area(box) <= MAX_WHOLE_AREA &&
           fski_max(box.x1 - box.x0, box.y1 - box.y0) <= fski_layer_largest_side(canvas);
}

/* Works out the group's boxes. `shrunk` is the deviation of a blur that comes first. */
static fski_group plan(fsk_canvas *canvas, const fsk_layer *layer, fsk_point *shrunk) {
    const fsk_matrix *m = &canvas->state.matrix;
    fski_group group = {.cache_id = layer->cache_id};
    *shrunk = (fsk_point){0, 0};
    if (!is_finite(layer, m)) return group;

    bool bounded = layer->bounds.width != 0 || layer->bounds.height != 0;
    fsk_rect rect = fski_rect_normalized(layer->bounds);
    fski_box bounds = FSKI_FAR_BOX;
    if (bounded)
        bounds =
            fski_box_around_transformed(m, (fski_bounds){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height});
    fski_box everything = within_reach(bounds, m, layer->filters, layer->filter_count);
    fski_box nearby = fski_box_grown(fski_clip_top(&canvas->painter->clips)->box, MAX_REACH, MAX_REACH);
    group.wanted = fski_box_intersect(fski_box_intersect(fski_canvas_box_that_matters(canvas), nearby), everything);
    if (canvas->state.alpha == 0) group.wanted = (fski_box){0};
    if (layer->cache_id) {
        group.recipe = recipe_of(layer, m);
        group.cached = is_kept(canvas, layer, &group);
        group.whole = fits_whole(canvas, everything);
    }
    if (group.cached || fski_box_is_empty(group.wanted)) {
        group.wanted = (fski_box){0};
        return group;
    }
    if (layer->cache_id) {
        group.wanted = group.whole ? everything : fski_box_grown(group.wanted, KEPT_MARGIN, KEPT_MARGIN);
        fski_kept_layer_remove(canvas, layer->cache_id); /* now, so that the new picture can have its target */
    }

    /* A blur that comes first has no limit on its reach, since its layer shrinks to match. */
    size_t first = layer->filter_count && layer->filters[0].kind == FSK_LAYER_FILTER_BLUR;
    if (first) *shrunk = deviation_in_pixels(m, layer->filters[0].deviation);
    group.content = first < layer->filter_count
                        ? within_reach(group.wanted, m, layer->filters + first, layer->filter_count - first)
                        : group.wanted;
    group.content = fski_box_intersect(
        fski_box_grown(group.content, fski_blur_reach(shrunk->x), fski_blur_reach(shrunk->y)), bounds);
    return group;
}

bool fsk_canvas_begin_layer(fsk_canvas *canvas, const fsk_layer *layer) {
    static const fsk_layer plain = {0};
    if (!layer) layer = &plain;
    if (!fski_canvas_ready(canvas, __func__)) return false;
    const char *problem = fski_layer_problem(layer);
    if (problem) fski_canvas_fail(canvas, __func__, FSK_ERROR_INVALID_ARGUMENT, problem);
    if (canvas->depth == FSK_MAX_LAYER_DEPTH)
        fski_canvas_fail(canvas, __func__, FSK_ERROR_LIMIT,
                         "FSK_MAX_LAYER_DEPTH layers are open already: is an end missing?");
    if (!canvas->drawing) return false;

    fsk_point shrunk;
    fski_group planned = plan(canvas, layer, &shrunk);
    if (!fski_layer_push(canvas, __func__, planned.content, fski_scale_for_blur(shrunk.x),
                         fski_scale_for_blur(shrunk.y)))
        return false;
    fski_group *group = &canvas->layer->group;
    planned.filters = group->filters;
    planned.filters.count = 0;
    *group = planned;
    fski_canvas_check_memory(canvas, __func__, FSKI_ARRAY_ROOM(canvas->host, group->filters, layer->filter_count));
    for (size_t i = 0; canvas->drawing && i < layer->filter_count; i++)
        group->filters.items[group->filters.count++] = layer->filters[i];
    return canvas->drawing && !fski_box_is_empty(group->content);
}

/* ---- Ending ---- */

static bool has_layer(fsk_canvas *canvas, const char *call) {
    if (fski_canvas_ready(canvas, call) && canvas->depth == 0)
        fski_canvas_fail(canvas, call, FSK_ERROR_INVALID_STATE,
                         "no layer is open: call fsk_canvas_begin_layer() first");
    return canvas->drawing;
}

void fsk_canvas_begin_mask(fsk_canvas *canvas, fsk_mask_kind kind) {
    if (!has_layer(canvas, __func__)) return;
    fski_group *group = &canvas->layer->group;
    if (group->masking)
        fski_canvas_fail(canvas, __func__, FSK_ERROR_INVALID_STATE,
                         "this layer has a mask already: nest another layer");
    if ((unsigned)kind > FSK_MASK_LUMINANCE)
        fski_canvas_fail(canvas, __func__, FSK_ERROR_INVALID_ARGUMENT, "`kind` is not an fsk_mask_kind");
    if (!canvas->drawing) return;

    /* The mask takes the children's place on the stack, and so their group. */
    fski_picture children = finish_children(canvas, group);
    if (canvas->drawing &&
        fski_layer_push(canvas, __func__, fski_box_intersect(fski_picture_pixels(&children), group->wanted), 1, 1)) {
        group->children = children;
        group->masking = true;
        group->mask_kind = kind;
    } else {
        fski_picture_drop(&canvas->pool, &children);
    }
}

static fski_picture finish(fsk_canvas *canvas, const fski_group *group) {
    if (!group->masking) return finish_children(canvas, group);
    fski_picture picture = group->children, mask = fski_layer_pop(canvas);
    fski_canvas_note(canvas,
                     fski_filter_mask(&canvas->filters, &picture, &mask, group->mask_kind == FSK_MASK_LUMINANCE));
    return picture;
}

void fski_canvas_close_layer(fsk_canvas *canvas, const char *call) {
    /* Drawing the picture may put a shadow's layer in this one's place. */
    fski_group group = canvas->layer->group;
    if (!group.filters.count && !group.masking && !group.cache_id && fski_layer_share_sheet(canvas, call)) {
        fski_picture picture = fski_layer_leave(canvas);
        if (canvas->drawing) fski_canvas_draw_picture(canvas, call, &picture, (fsk_point){0, 0}, true);
        fski_sheets_limit(canvas);
        return;
    }
    fski_kept_layer made = {group.cache_id,
                            group.recipe,
                            finish(canvas, &group),
                            .wanted = group.wanted,
                            .whole = group.whole,
                            .drawn_in = canvas->pool.frame,
                            .used_in = canvas->pool.frame};
    made.origin = (fsk_point){canvas->state.matrix.e, canvas->state.matrix.f};
    bool keeps =
        canvas->drawing && group.cache_id && !fski_box_is_empty(group.wanted) && fski_kept_layer_add(canvas, &made);

    const fski_kept_layer *shown = group.cached ? fski_kept_layer_find(canvas, group.cache_id) : NULL;
    if (canvas->drawing)
        fski_canvas_draw_picture(canvas, call, shown ? &shown->picture : &made.picture,
                                 shown ? shift_of(shown, &canvas->state.matrix) : (fsk_point){0, 0}, true);
    if (!keeps) fski_layer_return(canvas, made.picture.pooled);
}

void fsk_canvas_end_layer(fsk_canvas *canvas) {
    if (has_layer(canvas, __func__)) fski_canvas_close_layer(canvas, __func__);
}
