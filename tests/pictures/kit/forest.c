#include "kit/forest.h"

#include <math.h>

enum { IMAGE_SIDE = 12 };

static float between(forest *f, float low, float high) { return random_between(&f->seed, low, high); }
static int below(forest *f, int bound) { return random_below(&f->seed, bound); }
static bool one_in(forest *f, int n) { return below(f, n) == 0; }
static bool sometimes(forest *f, unsigned feature, int n) { return f->options.features & feature && one_in(f, n); }

/* One number to a statement, since C leaves the order of an initialiser's or a call's open. */
static fsk_point any_point(forest *f, float low, float high) {
    float x = between(f, low, high);
    return (fsk_point){x, between(f, low, high)};
}

static fsk_point any_place(forest *f) {
    fsk_point share = any_point(f, 0, 1);
    return (fsk_point){share.x * f->options.width, share.y * f->options.height};
}

static fsk_node *any_node(forest *f) { return f->nodes[below(f, f->count)]; }

static bool is_group(const fsk_node *node) { return fsk_node_get_kind(node) == FSK_NODE_GROUP; }

static fsk_node *any_group(forest *f) {
    if (f->options.features & FOREST_CROWDS && !one_in(f, 3)) return f->nodes[0];
    fsk_node *node = any_node(f);
    while (!is_group(node)) node = any_node(f);
    return node;
}

/* A random link may close a cycle, which is refused and changes nothing. */
static void expect_ok_or_cycle(forest *f, fsk_result result) {
    if (result != FSK_OK) assert_error_mentions(&f->host, "cycle");
}

uint32_t forest_color_of(const fsk_node *leaf) {
    return (uint32_t)strtoul(fsk_node_get_id(leaf) + 1, NULL, 10) * 0x9E3779u & 0xFFFFFF;
}

/* ---- Shapes ---- */

static void draw_custom(void *user, fsk_canvas *canvas) {
    const forest *f = user;
    fsk_canvas_rotate(canvas, 0.1f);
    fsk_canvas_fill_circle(canvas, f->options.width / 2, f->options.height / 2, f->options.height / 2,
                           fsk_paint_rgb(0x30A060, 0.8f));
}

static fsk_shape curved_shape(forest *f, const fsk_point *p) {
    fsk_path_reset(f->path);
    fsk_path_move_to(f->path, p[0].x, p[0].y);
    fsk_path_cubic_to(f->path, p[1].x, p[1].y, p[2].x, p[2].y, p[3].x, p[3].y);
    fsk_path_quad_to(f->path, p[4].x, p[4].y, p[5].x, p[5].y);
    if (one_in(f, 2)) fsk_path_close(f->path);
    if (one_in(f, 2)) fsk_path_add_circle(f->path, p[1].x, p[2].y, fabsf(p[3].x - p[4].x) / 3);
    return fsk_shape_path(f->path);
}

static void set_any_shape(forest *f, fsk_node *leaf, float size) {
    size *= fminf(f->options.width, f->options.height);
    fsk_point at = any_place(f), half = any_point(f, size / 4, size), points[6];
    for (size_t i = 0; i < COUNT(points); i++) {
        fsk_point step = any_point(f, -1.5f, 1.5f);
        points[i] = (fsk_point){at.x + step.x * half.x, at.y + step.y * half.y};
    }
    fsk_rect rect = {at.x - half.x, at.y - half.y, 2 * half.x, 2 * half.y};
    if (one_in(f, 3)) rect = (fsk_rect){roundf(rect.x), roundf(rect.y), roundf(rect.width), roundf(rect.height)};
    fsk_shape shape = fsk_shape_rect(rect, 0);
    switch (below(f, 9)) {
    case 0: shape = fsk_shape_rect(rect, between(f, 1, size)); break;
    case 1: shape.radius = any_point(f, 1, size); break;
    case 2: shape = fsk_shape_circle(at.x, at.y, half.x); break;
    case 3: shape = fsk_shape_ellipse(at.x, at.y, half.x, half.y); break;
    case 4: shape = fsk_shape_line(points[0].x, points[0].y, points[1].x, points[1].y); break;
    case 5: shape = fsk_shape_polyline(points, 4); break;
    case 6: shape = fsk_shape_polygon(points, 5); break;
    case 7: shape = curved_shape(f, points); break;
    default: break;
    }
    if (sometimes(f, FOREST_IMAGES, 8)) shape = fsk_shape_image(f->image, rect);
    if (sometimes(f, FOREST_CUSTOM, 12)) shape = fsk_shape_custom(rect, draw_custom, f);
    if (f->options.text && one_in(f, 8)) {
        shape = *f->options.text;
        shape.from = (fsk_point){rect.x, at.y};
    }
    assert_int_equal(fsk_node_set_shape(leaf, shape), FSK_OK);
}

static fsk_matrix any_transform(forest *f) {
    fsk_point shift = any_point(f, -12, 12), scale = any_point(f, 0.7f, 1.4f);
    if (one_in(f, 3)) return (fsk_matrix){1, 0, 0, 1, shift.x, shift.y};
    if (one_in(f, 2)) scale.y = one_in(f, 4) ? -scale.x : scale.x;
    float angle = between(f, -0.8f, 0.8f), c = cosf(angle), s = sinf(angle);
    return (fsk_matrix){c * scale.x, s * scale.x, -s * scale.y, c * scale.y, shift.x, shift.y};
}

/* ---- Nodes ---- */

static fsk_node *add_bare(forest *f, fsk_node *parent, bool group) {
    char id[16];
    snprintf(id, sizeof id, "n%u", ++f->serial);
    fsk_node_desc desc = {parent, {group ? FSK_NODE_GROUP : FSK_NODE_RECT}, .id = id};
    if (one_in(f, 2)) {
        desc.transform = any_transform(f);
        desc.origin = (fsk_point){f->options.width / 2, f->options.height / 2};
    }
    if (one_in(f, 5)) desc.z_index = below(f, 5) - 2;
    assert_true(f->count < FOREST_MAX_NODES);
    assert_int_equal(fsk_node_create(f->scene, &desc, &f->nodes[f->count]), FSK_OK);
    return f->nodes[f->count++];
}

/* A large shape or a group of them, outside the tree; or else any node. */
static fsk_node *any_helper(forest *f) {
    if (one_in(f, 4) || f->count > FOREST_MAX_NODES - 8) return any_node(f);
    fsk_node *group = one_in(f, 3) ? add_bare(f, NULL, true) : NULL, *leaf = NULL;
    for (int count = group ? 1 + below(f, 4) : 1; count > 0; count--) {
        leaf = add_bare(f, group, false);
        set_any_shape(f, leaf, 0.6f);
        fsk_style style = {.fill.color = fsk_color_rgb(forest_color_of(leaf), 1),
                           .fill_rule = (fsk_fill_rule)below(f, 2)};
        assert_int_equal(fsk_node_set_style(leaf, &style), FSK_OK);
    }
    return group ? group : leaf;
}

typedef struct brush_parts {
    fsk_gradient_stop stops[3];
    fsk_gradient gradient;
    fsk_scene_pattern pattern;
} brush_parts;

static fsk_brush any_brush(forest *f, const fsk_node *leaf, brush_parts *parts) {
    fsk_brush brush = {fsk_color_rgb(forest_color_of(leaf), 1)};
    if (sometimes(f, FOREST_TRANSLUCENCY, 3)) brush.color.a = between(f, 0.2f, 1);
    if (sometimes(f, FOREST_TRANSLUCENCY, 5)) brush.transparency = between(f, 0, 0.8f);
    if (sometimes(f, FOREST_GRADIENTS, 5)) {
        for (size_t i = 0; i < COUNT(parts->stops); i++)
            parts->stops[i] = (fsk_gradient_stop){(float)i / 2, random_color(&f->seed)};
        fsk_gradient *g = &parts->gradient;
        *g = (fsk_gradient){.start = any_place(f), .stops = parts->stops, .stop_count = COUNT(parts->stops)};
        g->kind = one_in(f, 2) ? FSK_GRADIENT_LINEAR : FSK_GRADIENT_RADIAL;
        g->end = g->kind == FSK_GRADIENT_LINEAR ? (fsk_point){g->start.x + 30, g->start.y + 20} : g->start;
        g->end_radius = between(f, 20, 60);
        g->extend = one_in(f, 2) ? FSK_EXTEND_PAD : FSK_EXTEND_REFLECT;
        brush.gradient = g;
    } else if (sometimes(f, FOREST_IMAGES, 10)) {
        parts->pattern = (fsk_scene_pattern){f->image, .transform = any_transform(f)};
        brush.pattern = &parts->pattern;
    } else if (sometimes(f, FOREST_TILES, 10)) {
        parts->pattern = (fsk_scene_pattern){.tile = any_helper(f), .transform = {.a = 0.25f, .d = 0.25f}};
        parts->pattern.rect = (fsk_rect){0, 0, f->options.width, f->options.height};
        brush.pattern = &parts->pattern;
    }
    return brush;
}

static void set_any_style(forest *f, fsk_node *leaf) {
    static const float dashes[] = {9, 6, 3, 7};
    brush_parts parts[2];
    fsk_style style = {.fill_rule = (fsk_fill_rule)below(f, 2)};
    int painted = fsk_node_get_kind(leaf) == FSK_NODE_LINE ? 1 : below(f, 4);
    if (painted != 1) style.fill = any_brush(f, leaf, &parts[0]);
    if (painted <= 1) style.stroke = any_brush(f, leaf, &parts[1]);
    style.line.width = between(f, 1, 9);
    style.line.cap = (fsk_cap)below(f, 3);
    style.line.join = (fsk_join)below(f, 3);
    if (sometimes(f, FOREST_DASHES, 4)) {
        style.line.dashes = dashes;
        style.line.dash_count = COUNT(dashes);
    }
    style.line.hairline = sometimes(f, FOREST_HAIRLINES, 10);
    if (style.line.hairline) style.line.miter_limit = 2;
    style.stroke_first = one_in(f, 4);
    style.crisp_edges = sometimes(f, FOREST_CRISP, 8);
    if (sometimes(f, FOREST_CRISP, 3)) style.image_filter = FSK_IMAGE_FILTER_NEAREST;
    expect_ok_or_cycle(f, fsk_node_set_style(leaf, &style));
    if (f->options.text) fsk_node_set_picking(leaf, style.fill.color.a > 0 ? FSK_PICKING_OUTLINE : FSK_PICKING_PAINTED);
}

static void set_any_clip(forest *f, fsk_node *node) {
    fsk_node_clip_flags flags = sometimes(f, FOREST_ODD_CLIPS, 4) ? FSK_NODE_CLIP_INVERSE : 0;
    if (sometimes(f, FOREST_ODD_CLIPS, 4)) flags |= FSK_NODE_CLIP_WORLD;
    if (sometimes(f, FOREST_CRISP, 6)) flags |= FSK_NODE_CLIP_HARD;
    expect_ok_or_cycle(f, fsk_node_set_clip(node, any_helper(f), flags));
}

static void set_any_mask(forest *f, fsk_node *node) {
    fsk_mask_kind kind = (fsk_mask_kind)below(f, 2);
    expect_ok_or_cycle(f, fsk_node_set_mask(node, any_helper(f), kind));
}

static void set_any_effects(forest *f, fsk_node *node) {
    fsk_effects effects = {0};
    fsk_layer_filter filter = {FSK_LAYER_FILTER_COLOR_MATRIX,
                               .parameters = {0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0.8f, 0}};
    if (sometimes(f, FOREST_FILTERS, 8)) {
        if (!one_in(f, 3)) filter.kind = FSK_LAYER_FILTER_BLUR;
        filter.deviation.x = filter.deviation.y = between(f, 0.5f, 3);
        effects.filters = &filter;
        effects.filter_count = 1;
    }
    if (sometimes(f, FOREST_FILTERS, 8)) {
        effects.shadow = (fsk_shadow){{0.1f, 0, 0.3f, 0.7f}, any_point(f, -9, 9)};
        effects.shadow.blur = one_in(f, 4) ? 0 : between(f, 1, 7);
    }
    if (sometimes(f, FOREST_BLENDS, 8)) effects.composite = (fsk_composite)(FSK_COMPOSITE_MULTIPLY + below(f, 5));
    if (sometimes(f, FOREST_OPERATORS, 30)) effects.composite = (fsk_composite)below(f, FSK_COMPOSITE_MULTIPLY);
    effects.isolate = sometimes(f, FOREST_BLENDS | FOREST_OPERATORS, 8);
    effects.cached = sometimes(f, FOREST_CACHED, 5);
    assert_int_equal(fsk_node_set_effects(node, &effects), FSK_OK);
    fsk_node_set_opacity(node, sometimes(f, FOREST_TRANSLUCENCY, 6) ? between(f, 0.2f, 1) : 1);
}

static void add_any_node(forest *f) {
    if (f->count > FOREST_MAX_NODES - 32) return;
    fsk_node *parent = any_group(f), *node = add_bare(f, parent, one_in(f, 5));
    if (!is_group(node)) {
        set_any_shape(f, node, f->options.features & FOREST_CROWDS ? 0.05f : 0.2f);
        set_any_style(f, node);
    }
    set_any_effects(f, node);
    if (sometimes(f, FOREST_CLIPS, is_group(node) ? 2 : 5)) set_any_clip(f, node);
    if (sometimes(f, FOREST_CLIPS, 10)) set_any_clip(f, f->nodes[1 + below(f, f->count - 1)]);
    if (sometimes(f, FOREST_MASKS, 10)) set_any_mask(f, node);
    if (one_in(f, 20)) fsk_node_set_visible(node, false);
}

static void paint_image(forest *f, uint8_t pixels[IMAGE_SIDE][IMAGE_SIDE][4]) {
    int shade = below(f, 256);
    for (int y = 0; y < IMAGE_SIDE; y++)
        for (int x = 0; x < IMAGE_SIDE; x++)
            memcpy(pixels[y][x], (uint8_t[]){(uint8_t)(x * 20), (uint8_t)(y * 20), (uint8_t)shade, 255}, 4);
}

forest *forest_grow(forest_options options) {
    forest *f = test_memory(1, sizeof *f);
    f->options = options;
    f->seed = options.seed;
    uint8_t pixels[IMAGE_SIDE][IMAGE_SIDE][4];
    paint_image(f, pixels);
    assert_int_equal(fsk_scene_create(checked_host_reset(&f->host), &f->scene), FSK_OK);
    assert_int_equal(fsk_path_create(&f->host.host, &f->path), FSK_OK);
    assert_int_equal(
        fsk_scene_image_create(f->scene, &(fsk_image_desc){NULL, IMAGE_SIDE, IMAGE_SIDE, pixels}, &f->image), FSK_OK);
    f->nodes[f->count++] = fsk_scene_get_root(f->scene);
    for (int i = 0; i < options.node_count; i++) add_any_node(f);
    return f;
}

void forest_fell(forest *f) {
    fsk_scene_destroy(f->scene);
    fsk_path_destroy(f->path);
    assert_int_equal(f->host.errors, 0);
    assert_int_equal(f->host.blocks, 0);
}

/* ---- Edits ---- */

static void destroy(forest *f, fsk_node *doomed) {
    int kept = 0;
    for (int i = 0; i < f->count; i++) {
        const fsk_node *above = f->nodes[i];
        while (above && above != doomed) above = fsk_node_get_parent(above);
        if (!above) f->nodes[kept++] = f->nodes[i];
    }
    f->count = kept;
    fsk_node_destroy(doomed);
}

static void reparent(forest *f, fsk_node *node) {
    fsk_node *parent = one_in(f, 8) ? NULL : any_group(f), *before = NULL;
    if (parent) before = fsk_node_get_child(parent, (size_t)below(f, 2 * (int)fsk_node_get_child_count(parent) + 1));
    expect_ok_or_cycle(f, fsk_node_set_parent(node, parent, before));
}

void forest_edit(forest *f) {
    uint8_t pixels[IMAGE_SIDE][IMAGE_SIDE][4];
    fsk_node *node = any_node(f);
    bool is_root = node == f->nodes[0];
    fsk_point step = any_point(f, -25, 25);
    switch (below(f, 16)) {
    case 0: fsk_node_set_transform(node, any_transform(f)); break;
    case 1: fsk_node_set_visible(node, is_root || !fsk_node_is_visible(node)); break;
    case 2: fsk_node_set_z_index(node, below(f, 5) - 2); break;
    case 3:
        if (!is_group(node)) set_any_shape(f, node, 0.2f);
        break;
    case 4:
        if (!is_group(node)) set_any_style(f, node);
        break;
    case 5: set_any_effects(f, node); break;
    case 6:
        if (f->options.features & FOREST_CLIPS) set_any_clip(f, node);
        break;
    case 7:
        if (f->options.features & FOREST_MASKS && !is_root) set_any_mask(f, node);
        break;
    case 8:
        assert_int_equal(one_in(f, 2) ? fsk_node_set_clip(node, NULL, 0) : fsk_node_set_mask(node, NULL, 0), FSK_OK);
        break;
    case 9:
        if (!is_root) destroy(f, node);
        break;
    case 10:
        if (!is_root) reparent(f, node);
        break;
    case 11: add_any_node(f); break;
    case 12:
        paint_image(f, pixels);
        assert_int_equal(fsk_scene_image_update(f->image, pixels, 0), FSK_OK);
        break;
    default: fsk_node_translate(node, step.x, step.y);
    }
}
