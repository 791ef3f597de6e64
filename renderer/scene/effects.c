/* Keeping a node's effects, and how far they reach. */
#include "scene/scene.h"

#include <string.h>

static bool is_late(const fsk_effects *effects) { return effects->cached && effects->redraw_every > 1; }

static bool are_none(const fsk_effects *e) {
    const fsk_shadow *s = &e->shadow;
    bool no_shadow = s->color.r == 0 && s->color.g == 0 && s->color.b == 0 && s->color.a == 0 && s->offset.x == 0 &&
                     s->offset.y == 0 && s->blur == 0;
    return no_shadow && !e->composite && !e->isolate && !e->filter_count && !e->cached && !e->redraw_every;
}

/* As on the canvas, there is none that is not finite, or that would lie exactly under the shape. */
static bool shadow_shows(const fsk_shadow *s) {
    return s->color.a > 0 && (s->blur > 0 || s->offset.x != 0 || s->offset.y != 0) &&
           fski_finite4(s->color.r, s->color.g, s->color.b, s->color.a) &&
           fski_finite4(s->offset.x, s->offset.y, s->blur, 0);
}

void fski_effects_forget(fsk_node *node) {
    if (!is_late(&node->extra->effects)) return;
    fsk_scene *scene = node->scene;
    fsk_node *last = scene->late.items[--scene->late.count];
    scene->late.items[last->extra->kept.place = node->extra->kept.place] = last;
}

fsk_result fski_node_set_effects(fsk_node *node, const char *call, const fsk_effects *effects) {
    fsk_scene *scene = node->scene;
    size_t count = effects->filter_count;
    FSKI_TRY(fski_scene_check_idle(scene, call));
    if (!node->extra && are_none(effects)) return FSK_OK;
    const char *problem = fski_layer_problem(&(fsk_layer){.filters = effects->filters, .filter_count = count});
    if ((unsigned)effects->composite >= FSK_COMPOSITE_COUNT) problem = "`composite` is not an fsk_composite";
    if (problem) return fski_scene_refuse(scene, call, problem);
    FSKI_TRY(fski_node_extend(node, call));
    FSKI_TRY(fski_scene_check_memory(scene, call,
                                     fsk_host_reserve(&scene->host, &scene->late.items, &scene->late.capacity,
                                                      scene->late.count + is_late(effects), sizeof(fsk_node *))));

    /* There is always room for a shadow, so filters that are the node's own stay where they are. */
    fski_extra *extra = node->extra;
    bool shadowed = shadow_shows(&effects->shadow);
    size_t room = count || shadowed ? count + 1 : 0;
    FSKI_TRY(fski_scene_check_memory(scene, call,
                                     fsk_host_reserve(&scene->host, &extra->filters.items, &extra->filters.capacity,
                                                      room, sizeof(fsk_layer_filter))));
    if (count) memmove(extra->filters.items, effects->filters, count * sizeof(fsk_layer_filter));
    float deviation = fski_maxf(effects->shadow.blur, 0) / 2;
    if (shadowed)
        extra->filters.items[count] = (fsk_layer_filter){
            FSK_LAYER_FILTER_DROP_SHADOW, {deviation, deviation}, effects->shadow.offset, effects->shadow.color};
    extra->filters.count = count + shadowed;

    fski_effects_forget(node);
    extra->effects = *effects;
    extra->effects.filters = count ? extra->filters.items : NULL;
    extra->kept = (fski_kept_picture){.altered = effects->cached, .held = FSKI_NO_BOUNDS, .place = scene->late.count};
    if (is_late(effects)) scene->late.items[scene->late.count++] = node;
    fski_node_moved(node);
    return FSK_OK;
}

fsk_result fsk_node_set_effects(fsk_node *node, const fsk_effects *effects) {
    static const fsk_effects none = {0};
    return fski_node_set_effects(node, __func__, effects ? effects : &none);
}

fsk_effects fsk_node_get_effects(const fsk_node *node) { return node->extra ? node->extra->effects : (fsk_effects){0}; }

/* ---- Reach ---- */

/* The canvas blurs along the pixels' axes, however the node is turned, so the larger deviation counts for both. */
static fsk_point blur_of(const fsk_layer_filter *filter) {
    float reach = 0;
    if (filter->kind == FSK_LAYER_FILTER_SHADER) reach = filter->reach;
    else if (filter->kind != FSK_LAYER_FILTER_COLOR_MATRIX)
        reach = FSKI_BLUR_DEVIATIONS * fski_maxf(filter->deviation.x, filter->deviation.y);
    reach = fski_clampf(reach, 0, FSKI_VAST);
    return (fsk_point){reach, reach};
}

static fsk_point offset_of(const fsk_layer_filter *filter) {
    bool moves = filter->kind == FSK_LAYER_FILTER_DROP_SHADOW && fski_finite2(filter->offset.x, filter->offset.y);
    return moves ? filter->offset : (fsk_point){0, 0};
}

fski_bounds fski_effects_spread(const fsk_node *node, const fsk_matrix *matrix, fski_bounds content) {
    const fski_extra *extra = node->extra;
    if (!extra) return content;
    if (fski_is_unbounded(extra->effects.composite)) return FSKI_EVERYWHERE;
    for (size_t i = 0; i < extra->filters.count; i++) {
        const fsk_layer_filter *filter = &extra->filters.items[i];
        if (filter->kind == FSK_LAYER_FILTER_COLOR_MATRIX && filter->parameters[FSK_FILTER_PARAMETERS - 1] > 0)
            return FSKI_EVERYWHERE;
        fsk_point shift = fski_apply(&(fsk_matrix){matrix->a, matrix->b, matrix->c, matrix->d}, offset_of(filter));
        fski_bounds blurred = fski_extent_grown(content, fski_reach_under(matrix, blur_of(filter)));
        content = fski_extent_union(content, fski_extent_under(&(fsk_matrix){1, 0, 0, 1, shift.x, shift.y}, blurred));
    }
    return content;
}

fsk_point fski_effects_reach(const fsk_node *node) {
    fsk_point sum = {0, 0};
    for (size_t i = 0; node->extra && i < node->extra->filters.count; i++) {
        fsk_point blur = blur_of(&node->extra->filters.items[i]), offset = offset_of(&node->extra->filters.items[i]);
        sum = (fsk_point){sum.x + blur.x + fabsf(offset.x), sum.y + blur.y + fabsf(offset.y)};
    }
    return sum;
}
