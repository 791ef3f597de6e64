/* Any sequence of calls on a scene and its nodes, with renders and picks between them. */
#include "fonts.h"
#include "values.h"

#include <frisket/scene_text.h>

enum { NODES = 12, IMAGES = 2 };

typedef struct session {
    fuzz_input *in;
    fuzz_host host;
    fuzz_easel easel;
    fsk_scene *scene;
    fsk_path *path;
    fsk_node *nodes[NODES]; /* The first is the root. */
    fsk_scene_image *images[IMAGES];

    value_store store;
    fsk_point points[MOST_ITEMS];
    fsk_scene_pattern pattern;
    fsk_text_style text_style;
} session;

static void draw_custom(void *user, fsk_canvas *canvas) {
    (void)user;
    fsk_canvas_fill_circle(canvas, 20, 20, 15, fsk_paint_rgb(0, 1));
}

static void draw_hosted(void *user, const fsk_hosted_target *target) { (void)user, (void)target; }

static fsk_shape take_text(session *self) {
    static const char *const texts[] = {"Fit", "", "two words\r\nand\ta line", "a \xD7\x90\xD7\x91 e\xCC\x81",
                                        "\xFF\xF0\x9F\x98\x80"};
    fuzz_input *in = self->in;
    self->text_style = (fsk_text_style){.font = shared_font,
                                        .size = take_float(in),
                                        .letter_spacing = take_float(in),
                                        .width = take_float(in),
                                        .line_height = take_float(in),
                                        .align = (fsk_text_align)take_below(in, FSK_TEXT_ALIGN_JUSTIFY + 1)};
    return fsk_shape_text(TAKE_ONE(in, texts), take_float(in), take_float(in), &self->text_style);
}

static fsk_shape take_shape(session *self) {
    fuzz_input *in = self->in;
    fsk_node_kind kind = take_bool(in) ? (fsk_node_kind)take_enum(in, FSK_NODE_HOSTED + 1) : FSK_NODE_GROUP;
    if (kind == FSK_NODE_GROUP) return (fsk_shape){kind};
    if (kind == FSK_NODE_TEXT) return take_text(self);
    fsk_rect r = take_rect(in);
    fsk_shape shape = {kind,
                       r,
                       {r.x, r.y},
                       take_point(in),
                       {r.x, r.y},
                       {r.width, r.height},
                       self->points,
                       .path = self->path,
                       .draw = draw_custom,
                       .hosted = {r, 1, draw_hosted}};
    if (kind == FSK_NODE_POLYLINE || kind == FSK_NODE_POLYGON) shape.point_count = take_below(in, MOST_ITEMS + 1);
    for (size_t i = 0; i < shape.point_count; i++) self->points[i] = take_point(in);
    if (kind == FSK_NODE_IMAGE) {
        shape.image = TAKE_ONE(in, self->images);
        shape.source = take_rect(in);
    }
    return shape;
}

static fsk_brush take_brush(session *self) {
    fuzz_input *in = self->in;
    switch (take_below(in, 5)) {
    case 0: return (fsk_brush){take_color(in)};
    case 1: return (fsk_brush){0};
    case 2: return (fsk_brush){.gradient = take_gradient(in, &self->store), .transparency = take_fraction(in)};
    case 3: self->pattern = (fsk_scene_pattern){.image = TAKE_ONE(in, self->images)}; break;
    default: self->pattern = (fsk_scene_pattern){.tile = TAKE_ONE(in, self->nodes), .rect = take_rect(in)};
    }
    self->pattern.transform = take_matrix(in);
    self->pattern.extend_x = (fsk_extend)take_enum(in, FSK_EXTEND_NONE + 1);
    return (fsk_brush){.pattern = &self->pattern};
}

static fsk_style take_style(session *self) {
    fuzz_input *in = self->in;
    return (fsk_style){
        take_brush(self), take_brush(self), take_stroke(in, &self->store), (fsk_fill_rule)take_enum(in, 2),
        take_bool(in),    take_bool(in)};
}

static void destroy(session *self, fsk_node *doomed) {
    bool goes[NODES] = {0};
    for (size_t i = 1; i < NODES; i++)
        for (fsk_node *node = self->nodes[i]; node; node = fsk_node_get_parent(node)) goes[i] |= node == doomed;
    fsk_node_destroy(doomed);
    for (size_t i = 1; i < NODES; i++)
        if (goes[i]) self->nodes[i] = NULL;
}

static void create(session *self, fsk_node **node) {
    fsk_node_desc desc = {TAKE_ONE(self->in, self->nodes), take_shape(self), take_style(self), take_matrix(self->in)};
    CHECKED(&self->host, fsk_node_create(self->scene, &desc, node));
}

static fsk_result link_or_dress(session *self, fsk_node *node) {
    fuzz_input *in = self->in;
    fsk_node *other = TAKE_ONE(in, self->nodes);
    fsk_style style;
    switch (take_below(in, 10)) {
    case 0: return fsk_node_set_parent(node, other, TAKE_ONE(in, self->nodes));
    case 1: return fsk_node_set_clip(node, other, (fsk_node_clip_flags)take_enum(in, 2 * FSK_NODE_CLIP_INVERSE));
    case 2: return fsk_node_set_mask(node, other, (fsk_mask_kind)take_enum(in, 2));
    case 3: return fsk_node_set_shape(node, take_shape(self));
    case 4: return fsk_node_set_shape(node, fsk_node_get_shape(other ? other : node));
    case 5: style = take_style(self); return fsk_node_set_style(node, &style);
    case 6: style = fsk_node_get_style(other ? other : node); return fsk_node_set_style(node, &style);
    case 7: return fsk_node_set_origin(node, take_point(in));
    case 8: return fsk_node_set_picking(node, (fsk_picking)take_enum(in, FSK_PICKING_NEVER + 1));
    default:
        return fsk_node_set_effects(
            node, &(fsk_effects){(fsk_composite)take_enum(in, FSK_COMPOSITE_COUNT), take_bool(in), self->store.filters,
                                 take_filters(in, &self->store), take_shadow(in), take_bool(in), take_below(in, 3)});
    }
}

static fsk_result move_or_ask(session *self, fsk_node *node) {
    fuzz_input *in = self->in;
    fsk_rect bounds;
    switch (take_below(in, 11)) {
    case 0: fsk_node_set_transform(node, take_matrix(in)); break;
    case 1: fsk_node_translate(node, take_float(in), take_float(in)); break;
    case 2: fsk_node_rotate(node, take_float(in)); break;
    case 3: fsk_node_scale(node, take_float(in), take_float(in)); break;
    case 4: fsk_node_set_opacity(node, take_fraction(in)); break;
    case 5: fsk_node_set_visible(node, take_bool(in)); break;
    case 6: fsk_node_set_z_index(node, take_int(in)); break;
    case 7: fsk_node_invalidate(node); break;
    case 8: fsk_node_get_child(node, take_size(in)); break;
    case 9: destroy(self, node); break;
    default:
        return fsk_node_get_bounds(node, (fsk_bounds_kind)take_enum(in, FSK_BOUNDS_GEOMETRY + 1),
                                   (fsk_space)take_enum(in, FSK_SPACE_WINDOW + 1), &bounds);
    }
    return FSK_OK;
}

static fsk_result replace_image(session *self) {
    fsk_scene_image **image = &TAKE_ONE(self->in, self->images);
    fsk_image_desc desc = take_image(self->in);
    if (*image && take_bool(self->in)) return fsk_scene_image_update(*image, desc.pixels, desc.row_stride);
    fsk_scene_image_release(*image);
    return fsk_scene_image_create(self->scene, &desc, image);
}

static fsk_result use_scene(session *self, fsk_node *node) {
    fuzz_input *in = self->in;
    fsk_canvas *canvas = self->easel.canvas;
    fsk_canvas_frame frame = take_frame(in, &self->easel);
    fsk_node *picked[2];
    size_t count;
    fsk_rect area;
    fsk_result begun;
    switch (take_below(in, 9)) {
    case 0: return fsk_scene_render(self->scene, canvas, &frame);
    case 1: return fsk_scene_set_camera(self->scene, (fsk_camera){take_point(in), take_float(in)});
    case 2: return fsk_scene_zoom_at(self->scene, take_point(in), take_float(in));
    case 3: return fsk_scene_pick(self->scene, &(fsk_pick){take_rect(in), take_float(in)}, picked);
    case 4: return fsk_scene_pick_all(self->scene, &(fsk_pick){take_rect(in), 0, node}, picked, 2, &count);
    case 5: return replace_image(self);
    case 6:
        area = take_rect(in);
        fsk_scene_invalidate(self->scene, &area);
        return FSK_OK;
    case 7: take_path_call(in, self->path); return FSK_OK;
    default:
        begun = fsk_canvas_begin(canvas, &frame);
        if (begun != FSK_OK) return begun;
        fsk_canvas_draw_node(canvas, node);
        return fsk_canvas_end(canvas);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static fsk_result (*const calls[])(session *, fsk_node *) = {link_or_dress, move_or_ask, use_scene};
    open_fonts_once();
    fuzz_input in = {bytes, size};
    session self = {&in};
    const fsk_host *host = fuzz_host_begin(&self.host);
    REQUIRE(fsk_scene_create(host, &self.scene) == FSK_OK && fsk_path_create(host, &self.path) == FSK_OK);
    self.easel = fuzz_easel_open(&self.host);
    self.nodes[0] = fsk_scene_get_root(self.scene);
    while (in.left) {
        fsk_node **node = &TAKE_ONE(&in, self.nodes);
        if (*node) CHECKED(&self.host, TAKE_ONE(&in, calls)(&self, *node));
        else create(&self, node);
    }
    CHECKED(&self.host,
            fsk_scene_render(self.scene, self.easel.canvas, &(fsk_canvas_frame){.texture = self.easel.texture}));

    if (size % 2) fsk_scene_destroy(self.scene);
    fuzz_easel_close(&self.easel);
    if (size % 2 == 0) fsk_scene_destroy(self.scene);
    fsk_path_destroy(self.path);
    fuzz_host_end(&self.host);
    return 0;
}
