/* Filters, shadows and masks. */
#include "write.h"

#include <math.h>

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

/* The same filter in another space. Like the canvas's, its blur runs along that space's axes. */
static fsk_layer_filter turned(fsk_layer_filter filter, const fsk_matrix *m) {
    float x = fski_clampf(filter.deviation.x, 0, FSKI_FAR), y = fski_clampf(filter.deviation.y, 0, FSKI_FAR);
    filter.deviation = (fsk_point){hypotf(m->a * x, m->c * y), hypotf(m->b * x, m->d * y)};
    bool moves = filter.kind == FSK_LAYER_FILTER_DROP_SHADOW && fski_finite2(filter.offset.x, filter.offset.y);
    filter.offset = moves ? fski_apply(m, filter.offset) : (fsk_point){0, 0};
    return filter;
}

static void write_input(fski_writer *w, unsigned step) {
    if (step == 0) fski_write(w, " in=\"SourceGraphic\"");
    else fski_write(w, " in=\"step-%u\"", step);
}

/* The primitives that feDropShadow stands for, after its blur. Some viewers draw nothing at all for that element. */
static void write_shadow(fski_writer *w, const fsk_layer_filter *filter, unsigned step) {
    fski_write(w, "/>\n<feOffset dx=\"%g\" dy=\"%g\" result=\"shadow\"/>\n<feFlood", filter->offset.x,
               filter->offset.y);
    fski_write_color(w, "flood-color", "flood-opacity", filter->color);
    fski_write(w, "/>\n<feComposite in2=\"shadow\" operator=\"in\"/>\n<feMerge result=\"step-%u\">", step + 1);
    fski_write(w, "<feMergeNode/><feMergeNode");
    write_input(w, step);
    fski_write(w, "/></feMerge>\n");
}

/* Gives how far the filter carries a pixel. */
static float write_step(fski_writer *w, fsk_layer_filter filter, unsigned step) {
    bool blurs = filter.kind != FSK_LAYER_FILTER_COLOR_MATRIX;
    fski_write(w, "<%s", blurs ? "feGaussianBlur" : "feColorMatrix");
    write_input(w, step);
    if (blurs) {
        fski_write(w, " stdDeviation=\"%g", filter.deviation.x);
        if (filter.deviation.y != filter.deviation.x) fski_write(w, " %g", filter.deviation.y);
    } else {
        for (size_t i = 0; i < FSK_FILTER_PARAMETERS; i++)
            fski_write(w, "%s%g", i ? " " : " type=\"matrix\" values=\"", filter.parameters[i]);
    }
    fski_write(w, "\"");
    if (filter.kind == FSK_LAYER_FILTER_DROP_SHADOW) write_shadow(w, &filter, step);
    else fski_write(w, " result=\"step-%u\"/>\n", step + 1);
    return blurs ? 3 * fski_maxf(filter.deviation.x, filter.deviation.y) + hypotf(filter.offset.x, filter.offset.y) : 0;
}

/* `turn` takes the node's coordinates to those of `place`, where what is visible grows by the filters' reach. */
static fski_name define_filter(fski_writer *w, const fsk_node *node, fsk_matrix turn, fski_place *place) {
    fsk_effects effects = fsk_node_get_effects(node);
    size_t start = w->body.count;
    float reach = 0, deviation = effects.shadow.blur / 2;
    unsigned step = 0;
    for (; step < effects.filter_count; step++) reach += write_step(w, turned(effects.filters[step], &turn), step);
    fsk_layer_filter shadow = {
        FSK_LAYER_FILTER_DROP_SHADOW, {deviation, deviation}, effects.shadow.offset, effects.shadow.color};
    if (has_shadow(&effects.shadow)) reach += write_step(w, turned(shadow, &turn), step);
    float pixels = ceilf(reach * fski_place_scale(place));
    fski_bounds was = place->visible;
    place->visible = (fski_bounds){was.x0 - pixels, was.y0 - pixels, was.x1 + pixels, was.y1 + pixels};

    /* The region cuts the filters' input too, and the bounds leave out what of that a clip hides. */
    size_t attributes = w->body.count;
    fski_write(w, " filterUnits=\"userSpaceOnUse\" color-interpolation-filters=\"sRGB\"");
    fski_write_rect(w, painted_region(w, node, FSK_SPACE_LOCAL, turn, reach, place));
    return fski_write_define(w, "filter", start, attributes);
}

/* Viewers differ over a blur that is turned or mirrored, so there the filter goes on a group that is upright. */
size_t fski_write_filter(fski_writer *w, const fsk_node *node, fski_element *element, fski_place *place) {
    fsk_effects effects = fsk_node_get_effects(node);
    if (!fski_effects_filter(&effects)) return 0;
    w->used_place = true;
    const fsk_matrix *m = &place->to_file;
    float scale = fski_place_scale(place);
    fsk_matrix turn = {m->a / scale, m->b / scale, m->c / scale, m->d / scale}, back;
    if ((m->b == 0 && m->c == 0 && m->a > 0 && m->d > 0) || !fsk_matrix_invert(turn, &back)) {
        element->filter = define_filter(w, node, fsk_matrix_identity(), place);
        return 0;
    }
    fski_place upright = fski_place_within(place, back);
    fski_element filtered = fski_element_at(back);
    filtered.filter = define_filter(w, node, turn, &upright);
    place->visible = upright.visible;
    fski_write_wrap(w, element);
    fski_write_open_group(w, &filtered);
    element->matrix = turn;
    return 2;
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
