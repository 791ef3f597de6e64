/* Filters, shadows and masks. */
#include "write.h"

#include <math.h>

/* NOLINTNEXTLINE(misc-no-recursion): fski_write_enter() limits the depth. */
bool fski_write_finds_world_clip(fski_writer *w, const fsk_node *node) {
    unsigned found = false;
    uint64_t key = fski_digest_of(FSKI_TOPIC_WORLD, node);
    if (!node || fski_write_recall(w, key, &found) || !fski_write_enter(w)) return found;
    fsk_node_clip_flags flags = 0;
    const fsk_node *clip = fsk_node_get_clip(node, &flags);
    found = (clip && flags & FSK_NODE_CLIP_WORLD) || fski_write_finds_world_clip(w, clip) ||
            fski_write_finds_world_clip(w, fsk_node_get_mask(node, NULL));
    for (size_t i = 0, count = fsk_node_get_child_count(node); i < count && !found; i++)
        found = fski_write_finds_world_clip(w, fsk_node_get_child(node, i));
    fski_write_remember(w, key, found);
    fski_write_leave(w);
    return found;
}

/* The region for a node's picture. Its bounds place world clips by its parents, which a mask or a tile ignores. */
static fsk_rect painted_region(fski_writer *w, const fsk_node *node, fsk_space space, fsk_matrix matrix, float margin,
                               const fski_place *place) {
    if (w->defining && fski_write_finds_world_clip(w, node)) return fski_write_visible_region(w, place);
    fsk_rect paint = {0};
    if (w->result == FSK_OK) fski_write_check(w, fsk_node_get_bounds(node, FSK_BOUNDS_PAINTED, space, &paint));
    if (fski_maxf(paint.width, paint.height) > FSKI_BOUNDLESS) return fski_write_visible_region(w, place);
    return fski_region_round(fski_bounds_under(matrix, fski_corners_of(paint)), margin);
}

/* ---- Filters ---- */

static bool has_shadow(const fsk_shadow *shadow) {
    return shadow->color.a > 0 && (shadow->blur > 0 || shadow->offset.x != 0 || shadow->offset.y != 0) &&
           fski_finite4(shadow->offset.x, shadow->offset.y, shadow->blur, 0);
}

bool fski_effects_filter(const fsk_effects *effects) {
    return effects->filter_count > 0 || has_shadow(&effects->shadow);
}

/* A filter, or past the last the shadow, in another space. Like the canvas's, its blur runs along that space's axes. */
static fsk_layer_filter step_under(const fsk_effects *effects, size_t index, const fsk_matrix *m) {
    const fsk_shadow *shadow = &effects->shadow;
    fsk_layer_filter step = {
        FSK_LAYER_FILTER_DROP_SHADOW, {shadow->blur / 2, shadow->blur / 2}, shadow->offset, shadow->color};
    if (index < effects->filter_count) step = effects->filters[index];
    float most = step.kind == FSK_LAYER_FILTER_COLOR_MATRIX ? 0 : FSKI_FAR;
    float x = fski_clampf(step.deviation.x, 0, most), y = fski_clampf(step.deviation.y, 0, most);
    step.deviation = (fsk_point){hypotf(m->a * x, m->c * y), hypotf(m->b * x, m->d * y)};
    bool moves = step.kind == FSK_LAYER_FILTER_DROP_SHADOW && fski_finite2(step.offset.x, step.offset.y);
    step.offset = moves ? fski_apply(m, step.offset) : (fsk_point){0, 0};
    return step;
}

/* A shadow is spelt out, since some viewers draw nothing at all for feDropShadow. */
static void write_primitives(fski_writer *w, const fsk_layer_filter *step) {
    if (step->kind == FSK_LAYER_FILTER_COLOR_MATRIX) {
        for (size_t i = 0; i < FSK_FILTER_PARAMETERS; i++)
            fski_write(w, "%s%g", i ? " " : "<feColorMatrix type=\"matrix\" values=\"", step->parameters[i]);
        fski_write(w, "\"/>\n");
        return;
    }
    bool shadow = step->kind == FSK_LAYER_FILTER_DROP_SHADOW;
    fski_write(w, "<feGaussianBlur%s stdDeviation=\"%g", shadow ? " in=\"SourceAlpha\"" : "", step->deviation.x);
    if (step->deviation.y != step->deviation.x) fski_write(w, " %g", step->deviation.y);
    fski_write(w, "\"/>\n");
    if (!shadow) return;
    fski_write(w, "<feOffset dx=\"%g\" dy=\"%g\" result=\"shadow\"/>\n<feFlood", step->offset.x, step->offset.y);
    fski_write_color(w, "flood-color", "flood-opacity", step->color);
    fski_write(w, "/>\n<feComposite in2=\"shadow\" operator=\"in\"/>\n"
                  "<feMerge><feMergeNode/><feMergeNode in=\"SourceGraphic\"/></feMerge>\n");
}

/* Each step is a <filter> on a group of its own. `turn` takes the node's coordinates to those of `place`. */
static size_t write_steps(fski_writer *w, const fsk_node *node, fsk_matrix turn, fski_element *element,
                          fski_place *place) {
    fsk_effects effects = fsk_node_get_effects(node);
    size_t count = effects.filter_count + has_shadow(&effects.shadow);
    float reach = 0;
    for (size_t i = 0; i < count; i++) {
        fsk_layer_filter step = step_under(&effects, i, &turn);
        reach += 3 * fski_maxf(step.deviation.x, step.deviation.y) + hypotf(step.offset.x, step.offset.y);
    }
    float pixels = ceilf(reach * fski_place_scale(place));
    fski_bounds was = place->visible;
    place->visible = (fski_bounds){was.x0 - pixels, was.y0 - pixels, was.x1 + pixels, was.y1 + pixels};
    /* The region cuts the filters' input too, and the bounds leave out what of that a clip hides. */
    fsk_rect region = painted_region(w, node, FSK_SPACE_LOCAL, turn, reach, place);

    for (size_t i = count; i-- > 0;) {
        if (i < count - 1) fski_write_wrap(w, element);
        size_t start = w->body.count;
        fsk_layer_filter step = step_under(&effects, i, &turn);
        write_primitives(w, &step);
        size_t attributes = w->body.count;
        fski_write(w, " filterUnits=\"userSpaceOnUse\" color-interpolation-filters=\"sRGB\"");
        fski_write_rect(w, region);
        element->filter = fski_write_define(w, "filter", start, attributes);
    }
    return count - 1;
}

/* Viewers differ over a blur that is turned or mirrored, so there the filters go on a group that is upright. */
size_t fski_write_filter(fski_writer *w, const fsk_node *node, fski_element *element, fski_place *place) {
    fsk_effects effects = fsk_node_get_effects(node);
    if (!fski_effects_filter(&effects)) return 0;
    w->used_place = true;
    const fsk_matrix *m = &place->to_file;
    float scale = fski_place_scale(place);
    fsk_matrix turn = {m->a / scale, m->b / scale, m->c / scale, m->d / scale}, back;
    if ((m->b == 0 && m->c == 0 && m->a > 0 && m->d > 0) || !fsk_matrix_invert(turn, &back))
        return write_steps(w, node, fsk_matrix_identity(), element, place);

    fski_place upright = fski_place_within(place, back);
    fski_write_wrap(w, element);
    element->matrix = back;
    size_t groups = write_steps(w, node, turn, element, &upright);
    fski_write_wrap(w, element);
    element->matrix = turn;
    place->visible = upright.visible;
    return groups + 2;
}

/* ---- Masks ---- */

static fski_name define_mask(fski_writer *w, const fsk_node *node, const fski_place *place) {
    fsk_mask_kind kind = FSK_MASK_ALPHA;
    const fsk_node *mask = fsk_node_get_mask(node, &kind);
    size_t start = w->body.count;
    fski_write_alone(w, mask, place);
    size_t attributes = w->body.count;
    fski_write(w, " maskUnits=\"userSpaceOnUse\"%s", kind == FSK_MASK_ALPHA ? " style=\"mask-type:alpha\"" : "");
    fski_write_rect(w, painted_region(w, mask, FSK_SPACE_PARENT, fsk_matrix_identity(), 0, place));
    return fski_write_define(w, "mask", start, attributes);
}

void fski_write_push_mask(fski_writer *w, const fsk_node *node, const fski_place *place) {
    fsk_mask_kind kind = FSK_MASK_ALPHA;
    const fsk_node *mask = fsk_node_get_mask(node, &kind);
    if (!mask) return;
    uint64_t key = fski_hash_word(fski_digest_of(FSKI_TOPIC_MASK, mask), kind);
    fski_write_push_cut(w, (fski_cut){fski_write_define_once(w, key, define_mask, node, place), true});
}
