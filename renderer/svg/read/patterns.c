/* Patterns. A tile is built in its content's own coordinates, so that shapes of all sizes can share it. */
#include "build.h"

static void build_tile(svg_item *tile, fsk_rect box) {
    (void)box;
    tile->node = fski_svg_add_group(tile->loader, tile->parent, fsk_matrix_identity());
    fski_svg_build_children(tile, tile->element);
}

bool fski_svg_make_pattern(const svg_item *user, svg_element *element, fsk_rect box, fsk_scene_pattern *pattern) {
    svg_item item;
    *pattern = (fsk_scene_pattern){0};
    const svg_template *template = fski_svg_begin_template(&item, user, element);
    if (!template) return false;
    const char *const *settings = template->settings;
    fsk_rect cell =
        fski_svg_region(&item, settings, false, fski_svg_is_by_box(settings[SVG_SET_UNITS], true) ? &box : NULL);
    if (!svg_has_area(cell)) return false;

    fsk_matrix placing = svg_translation(cell.x, cell.y), inward;
    fsk_rect view;
    if (fski_svg_read_view_box(settings[SVG_SET_VIEW_BOX], &view)) {
        placing = fski_svg_fit(view, cell, settings[SVG_SET_ASPECT]);
        item.viewport = (fsk_point){view.width, view.height};
    } else if (fski_svg_is_by_box(settings[SVG_SET_CONTENT_UNITS], false)) {
        placing = svg_onto((fsk_rect){cell.x, cell.y, box.width, box.height});
    }
    if (!fsk_matrix_invert(placing, &inward)) return false;
    fsk_point corner = fsk_matrix_apply(inward, (fsk_point){cell.x, cell.y});
    pattern->rect = (fsk_rect){corner.x, corner.y, cell.width * inward.a, cell.height * inward.d};
    pattern->transform = fsk_matrix_multiply(fski_svg_transform(&item, svg_view_of(user)), placing);
    item.in_resource = user->in_resource;
    if (template->content && fski_svg_is_invertible(pattern->transform))
        pattern->tile = fski_svg_share(&item, template->content, (fsk_rect){0}, build_tile);
    return true;
}
