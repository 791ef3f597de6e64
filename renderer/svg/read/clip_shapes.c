/* The basic shapes of CSS, as values of clip-path. Each is read relative to the corner of its reference box. */
#include "build.h"

#include <math.h>

typedef struct shape_reader {
    const svg_item *item;
    const char *text;
    svg_units units;
    fsk_point size;
    fsk_node_desc desc;
} shape_reader;

static bool take_length(shape_reader *self, svg_axis axis, float *value) {
    svg_length length;
    if (!fski_svg_take_length(&self->text, &self->units, &length)) return false;
    *value = fski_svg_resolve(length, self->size, axis);
    return true;
}

static float side_distance(float center, float side, bool farthest) {
    return (farthest ? fmaxf : fminf)(fabsf(center), fabsf(side - center));
}

static bool read_round(shape_reader *self, bool circle) {
    float radii[2] = {NAN, NAN};
    bool farthest[2] = {false, false};
    for (int i = 0; i < (circle ? 1 : 2); i++)
        if (!take_length(self, circle ? SVG_DIAGONAL : (svg_axis)i, &radii[i]))
            farthest[i] = fski_svg_take_choice(&self->text, "closest-side farthest-side") == 1;
    svg_length at[2] = {{0.5f, true}, {0.5f, true}};
    if (fski_svg_take_choice(&self->text, "at") == 0 && !fski_svg_take_position(&self->text, &self->units, at))
        return false;

    float x = fski_svg_resolve(at[0], self->size, SVG_ACROSS), y = fski_svg_resolve(at[1], self->size, SVG_DOWN);
    float across = side_distance(x, self->size.x, farthest[0]),
          down = side_distance(y, self->size.y, farthest[!circle]);
    if (isnan(radii[0])) radii[0] = circle ? (farthest[0] ? fmaxf : fminf)(across, down) : across;
    if (isnan(radii[1])) radii[1] = down;
    self->desc.shape = circle ? fsk_shape_circle(x, y, radii[0]) : fsk_shape_ellipse(x, y, radii[0], radii[1]);
    return radii[0] >= 0 && radii[1] >= 0;
}

static bool read_inset(shape_reader *self) {
    enum { TOP, RIGHT, BOTTOM, LEFT };
    svg_length given[4], corner = {0};
    float sides[4];
    for (int i = TOP; i <= LEFT; i++) {
        if (!fski_svg_take_length(&self->text, &self->units, &given[i])) {
            if (i == TOP) return false;
            given[i] = given[i == LEFT ? RIGHT : TOP];
        }
        sides[i] = fski_svg_resolve(given[i], self->size, i % 2 ? SVG_ACROSS : SVG_DOWN);
    }
    if (fski_svg_take_choice(&self->text, "round") == 0 && !fski_svg_take_length(&self->text, &self->units, &corner))
        return false;
    self->desc.shape =
        fsk_shape_rect((fsk_rect){sides[LEFT], sides[TOP], fmaxf(self->size.x - sides[LEFT] - sides[RIGHT], 0),
                                  fmaxf(self->size.y - sides[TOP] - sides[BOTTOM], 0)},
                       0);
    self->desc.shape.radius =
        (fsk_point){fski_svg_resolve(corner, self->size, SVG_ACROSS), fski_svg_resolve(corner, self->size, SVG_DOWN)};
    return corner.value >= 0;
}

static void take_rule(shape_reader *self) {
    if (fski_svg_take_choice(&self->text, "nonzero evenodd") == 1) self->desc.style.fill_rule = FSK_FILL_EVEN_ODD;
    fski_svg_take(&self->text, ",");
}

static bool read_polygon(shape_reader *self) {
    FSKI_ARRAY(fsk_point) points = {0};
    take_rule(self);
    do {
        fsk_point point;
        if (!take_length(self, SVG_ACROSS, &point.x) || !take_length(self, SVG_DOWN, &point.y)) return false;
        if (!SVG_PUSH(self->item->loader, points, point)) return false;
    } while (fski_svg_take(&self->text, ","));
    self->desc.shape = fsk_shape_polygon(points.items, points.count);
    return true;
}

static bool read_path(shape_reader *self) {
    take_rule(self);
    const char *start = svg_skip_space(self->text);
    const char *end = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : NULL;
    const char *data =
        end ? fski_svg_copy_text(self->item->loader, (svg_span){start + 1, (size_t)(end - start - 1)}) : NULL;
    if (!data) return false;
    self->text = end + 1;
    self->desc.shape = fsk_shape_path(self->item->loader->path);
    return fski_svg_read_path(self->item, data, NULL, NULL);
}

static int take_box(const char **text) {
    return fski_svg_take_choice(text, "view-box fill-box content-box padding-box stroke-box border-box margin-box");
}

fsk_node *fski_svg_make_clip_shape(const svg_item *item, const char *text) {
    enum { NONE = -1, CIRCLE, ELLIPSE, INSET, POLYGON, PATH };
    int word = take_box(&text), shape = fski_svg_take_choice(&text, "circle ellipse inset polygon path");
    const char *end = shape == NONE ? text : strrchr(text, ')'), *rest = end && shape != NONE ? end + 1 : end;
    if (!end) return NULL;
    if (word < 0) word = take_box(&rest);
    if (!svg_at_end(rest) || (shape != NONE && !fski_svg_take(&text, "("))) return NULL;

    fsk_rect box = fski_svg_reference_box(item, word == 0              ? SVG_BOX_VIEW
                                                : word > 0 && word < 4 ? SVG_BOX_FILL
                                                                       : SVG_BOX_STROKE);
    shape_reader self = {item,
                         text,
                         svg_units_of(item->element, &item->style),
                         {box.width, box.height},
                         {.parent = item->loader->resources,
                          .shape = fsk_shape_rect((fsk_rect){0, 0, box.width, box.height}, 0),
                          .transform = svg_translation(box.x, box.y)}};
    bool read = shape == NONE      ? true
                : shape == INSET   ? read_inset(&self)
                : shape == POLYGON ? read_polygon(&self)
                : shape == PATH    ? read_path(&self)
                                   : read_round(&self, shape == CIRCLE);
    return read && svg_skip_space(self.text) >= end ? fski_svg_add_node(item->loader, &self.desc) : NULL;
}
