/* Linear and radial gradients. */
#include "build.h"

#include <math.h>

typedef struct gradient_reader {
    svg_item item;
    const char *const *settings;
    bool by_box;
} gradient_reader;

static float coordinate(const gradient_reader *self, svg_setting setting, const char *fallback, svg_axis axis) {
    return fski_svg_coordinate(&self->item, self->settings[setting], fallback, axis, self->by_box);
}

/* These return false for a gradient with no extent. */

static bool read_linear(const gradient_reader *self, fsk_gradient *gradient) {
    gradient->start =
        (fsk_point){coordinate(self, SVG_SET_X1, "0", SVG_ACROSS), coordinate(self, SVG_SET_Y1, "0", SVG_DOWN)};
    gradient->end =
        (fsk_point){coordinate(self, SVG_SET_X2, "100%", SVG_ACROSS), coordinate(self, SVG_SET_Y2, "0", SVG_DOWN)};
    return gradient->start.x != gradient->end.x || gradient->start.y != gradient->end.y;
}

static bool read_radial(const gradient_reader *self, fsk_gradient *gradient) {
    gradient->kind = FSK_GRADIENT_RADIAL;
    gradient->start = gradient->end =
        (fsk_point){coordinate(self, SVG_SET_CX, "50%", SVG_ACROSS), coordinate(self, SVG_SET_CY, "50%", SVG_DOWN)};
    if (self->settings[SVG_SET_FX]) gradient->start.x = coordinate(self, SVG_SET_FX, "50%", SVG_ACROSS);
    if (self->settings[SVG_SET_FY]) gradient->start.y = coordinate(self, SVG_SET_FY, "50%", SVG_DOWN);
    gradient->start_radius = fmaxf(coordinate(self, SVG_SET_FR, "0", SVG_DIAGONAL), 0);
    gradient->end_radius = coordinate(self, SVG_SET_R, "50%", SVG_DIAGONAL);
    return gradient->end_radius > 0;
}

bool fski_svg_make_gradient(const svg_item *user, svg_element *element, fsk_rect box, fsk_brush *brush,
                            fsk_gradient *gradient) {
    gradient_reader self;
    const svg_template *template = fski_svg_begin_template(&self.item, user, element);
    if (!template || !template->stops.count) return false;
    self.settings = template->settings;
    self.by_box = fski_svg_is_by_box(self.settings[SVG_SET_UNITS], true);
    if (self.by_box && !svg_has_area(box) && template->stops.count > 1) return false;
    if (self.item.style.linear_light) fski_svg_unsupported(element, "color-interpolation: linearRGB");

    int spread = fski_svg_choice(self.settings[SVG_SET_SPREAD], "reflect repeat");
    *gradient = (fsk_gradient){.stops = template->stops.items,
                               .stop_count = template->stops.count,
                               .extend = spread < 0 ? FSK_EXTEND_PAD
                                         : spread   ? FSK_EXTEND_REPEAT
                                                    : FSK_EXTEND_REFLECT,
                               .transform = fski_svg_transform(&self.item, svg_view_of(user))};
    if (self.by_box) gradient->transform = fsk_matrix_multiply(svg_onto(box), gradient->transform);
    bool has_extent = (element->tag == SVG_LINEAR_GRADIENT ? read_linear : read_radial)(&self, gradient);
    if (!has_extent || gradient->stop_count == 1) brush->color = gradient->stops[gradient->stop_count - 1].color;
    else if (fski_svg_is_invertible(gradient->transform)) brush->gradient = gradient;
    return true;
}
