/* Keeping a leaf's style: in the node itself if it is plain, and otherwise in one block with all that it points to. */
#include "scene/scene.h"

#include "geometry/pen.h"

#include <string.h>

static const char *brush_problem(const fsk_scene *scene, const fsk_brush *brush) {
    const fsk_scene_pattern *pattern = brush->pattern;
    if (brush->gradient && pattern) return "a brush has both a gradient and a pattern";
    if (brush->gradient) return fski_gradient_problem(brush->gradient);
    if (!pattern) return NULL;
    if (pattern->image && pattern->tile) return "a pattern has both an image and a tile";
    if (pattern->image && pattern->image->scene != scene) return "a pattern's image belongs to another scene";
    bool known = (unsigned)pattern->extend_x <= FSK_EXTEND_NONE && (unsigned)pattern->extend_y <= FSK_EXTEND_NONE;
    return known ? NULL : "a pattern's extend is not an fsk_extend";
}

static const char *find_problem(const fsk_node *node, const fsk_style *style) {
    if (fski_is_group(node)) return "a group has no style: give its children theirs";
    if ((unsigned)style->fill_rule > FSK_FILL_EVEN_ODD) return "the fill rule is not an fsk_fill_rule";
    if ((unsigned)style->image_filter > FSK_IMAGE_FILTER_NEAREST) return "the image filter is not an fsk_image_filter";
    const char *problem = brush_problem(node->scene, &style->fill);
    if (!problem) problem = brush_problem(node->scene, &style->stroke);
    return problem ? problem : fski_stroke_problem(&style->line);
}

static bool is_color(const fsk_brush *brush) { return !brush->gradient && !brush->pattern && brush->transparency == 0; }

static bool is_plain(const fsk_style *style) {
    const fsk_stroke *line = &style->line;
    return is_color(&style->fill) && is_color(&style->stroke) && line->miter_limit == 0 && line->dash_count == 0 &&
           line->dash_offset == 0;
}

static size_t stop_bytes(const fsk_brush *brush) {
    return brush->gradient ? brush->gradient->stop_count * sizeof(fsk_gradient_stop) : 0;
}

static const void *append(char **end, const void *bytes, size_t size) {
    if (size == 0) return NULL;
    *end += size;
    return memcpy(*end - size, bytes, size);
}

/* The copy is made in the scene's spare block, since the style may point into the node's. NULL if memory ran out. */
static fski_full_style *copy_to_spare(fsk_scene *scene, const fsk_style *style) {
    size_t dash_bytes = style->line.dash_count * sizeof(float);
    size_t bytes = sizeof(fski_full_style) + stop_bytes(&style->fill) + stop_bytes(&style->stroke) + dash_bytes;
    fski_full_style *full = scene->spare_style;
    if (!full || full->bytes < bytes) {
        fsk_host_free(&scene->host, full);
        full = scene->spare_style = fsk_host_allocate(&scene->host, 1, bytes);
        if (!full) return NULL;
        full->bytes = bytes;
    }
    *full = (fski_full_style){full->bytes, *style};
    char *end = (char *)(full + 1);
    full->style.line.dashes = append(&end, style->line.dashes, dash_bytes);
    for (fski_link_role part = FSKI_LINK_FILL; part <= FSKI_LINK_STROKE; part++) {
        fsk_brush *brush = part == FSKI_LINK_FILL ? &full->style.fill : &full->style.stroke;
        if (brush->gradient) {
            full->gradients[part] = *brush->gradient;
            full->gradients[part].stops = append(&end, brush->gradient->stops, stop_bytes(brush));
            brush->gradient = &full->gradients[part];
        } else if (brush->pattern) {
            full->patterns[part] = *brush->pattern;
            brush->pattern = &full->patterns[part];
        }
    }
    return full;
}

/* Gives a node that has its extra part the spare block, or none. */
static void exchange(fsk_node *node, fski_full_style *full) {
    static const fsk_scene_pattern none[2] = {{0}};
    fsk_scene *scene = node->scene;
    if (!full && !node->extra->style) return;
    if (!full) fsk_host_free(&scene->host, scene->spare_style);
    scene->spare_style = node->extra->style;
    node->extra->style = full;

    const fsk_scene_pattern *patterns = full ? full->patterns : none;
    fsk_scene_image *held = patterns[FSKI_LINK_STROKE].image; /* which the fill may be the last to have */
    if (held) held->references++;
    for (fski_link_role part = FSKI_LINK_FILL; part <= FSKI_LINK_STROKE; part++)
        fski_link_set(node, part, patterns[part].tile, patterns[part].image);
    fsk_scene_image_release(held);
}

fsk_result fski_node_set_style(fsk_node *node, const char *call, const fsk_style *style) {
    FSKI_TRY(fski_scene_check_idle(node->scene, call));
    const char *problem = find_problem(node, style);
    if (problem) return fski_scene_refuse(node->scene, call, problem);
    fski_full_style *full = NULL;
    if (!is_plain(style)) {
        FSKI_TRY(fski_prepare_link(node, call, style->fill.pattern ? style->fill.pattern->tile : NULL));
        FSKI_TRY(fski_prepare_link(node, call, style->stroke.pattern ? style->stroke.pattern->tile : NULL));
        full = copy_to_spare(node->scene, style);
        FSKI_TRY(fski_scene_check_memory(node->scene, call, full != NULL));
    }
    node->leaf.fill = style->fill.color;
    node->leaf.stroke = style->stroke.color;
    node->leaf.width = style->line.width;
    node->cap = style->line.cap & 3;
    node->join = style->line.join & 3;
    node->hairline = style->line.hairline;
    node->fill_rule = style->fill_rule & 1;
    node->stroke_first = style->stroke_first;
    node->crisp_edges = style->crisp_edges;
    node->image_filter = style->image_filter & 3;
    if (node->extra) exchange(node, full);
    fski_node_altered(node);
    return FSK_OK;
}

fsk_result fsk_node_set_style(fsk_node *node, const fsk_style *style) {
    static const fsk_style none = {0};
    return fski_node_set_style(node, __func__, style ? style : &none);
}

fsk_style fsk_node_get_style(const fsk_node *node) {
    if (fski_is_group(node)) return (fsk_style){0};
    if (node->extra && node->extra->style) return node->extra->style->style;
    return (fsk_style){
        .fill.color = node->leaf.fill,
        .stroke.color = node->leaf.stroke,
        .line = {node->leaf.width, node->cap, node->join, .hairline = node->hairline},
        .fill_rule = node->fill_rule,
        .stroke_first = node->stroke_first,
        .crisp_edges = node->crisp_edges,
        .image_filter = node->image_filter,
    };
}

float fski_stroke_reach(const fsk_node *node, const fsk_style *style) {
    static const float SQUARE_CORNER = 1.4143f;
    fski_nib nib;
    if (!fski_has_part(node, style, FSKI_LINK_STROKE) || !fski_nib_init(&nib, &style->line, NULL)) return 0;
    /* Under a skew, a hairline's rectangle has sharp corners too. */
    bool sharp =
        nib.style.join == FSK_JOIN_MITER && (fski_has_detail(node) || (node->hairline && node->kind == FSK_NODE_RECT));
    return (float)nib.radius * fski_maxf(sharp ? nib.style.miter_limit : 1, SQUARE_CORNER);
}
