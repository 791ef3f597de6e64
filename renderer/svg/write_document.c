/* The entry points, the view, and the file's outer element. */
#include "write.h"

#include <frisket/file.h>
#include <frisket/svg.h>

#include <math.h>

enum { DEFAULT_PICTURE_SCALE = 2 };

fsk_rect fski_region_round(fski_bounds bounds, float margin) {
    margin += 1 + fski_maxf(bounds.x1 - bounds.x0, bounds.y1 - bounds.y0) / 16;
    float x = floorf(bounds.x0 - margin), y = floorf(bounds.y0 - margin);
    return (fsk_rect){x, y, ceilf(bounds.x1 + margin) - x, ceilf(bounds.y1 + margin) - y};
}

fsk_rect fski_write_visible_region(fski_writer *w, const fski_place *place) {
    w->used_place = true;
    fsk_matrix from_file;
    if (!fsk_matrix_invert(place->to_file, &from_file)) return (fsk_rect){0};
    return fski_region_round(fski_bounds_under(from_file, place->visible), 0);
}

float fski_place_scale(const fski_place *place) {
    const fsk_matrix *m = &place->to_file;
    return (hypotf(m->a + m->d, m->b - m->c) + hypotf(m->a - m->d, m->b + m->c)) / 2;
}

static const char *check_options(const fsk_svg_export *options) {
    fsk_rect view = options->view;
    if (!fski_rect_is_finite(view) || view.width < 0 || view.height < 0 || (view.width > 0) != (view.height > 0))
        return "`view` must be finite, with a positive width and height, or all zero";
    if (!fski_finite2(options->width, options->height) || options->width < 0 || options->height < 0)
        return "`width` and `height` must be finite, and not negative";
    if (!isfinite(options->picture_scale) || options->picture_scale < 0)
        return "`picture_scale` must be finite, and not negative";
    return NULL;
}

/* A scene that paints nothing still gets a pixel, since a file with no size cannot be opened everywhere. */
static fsk_rect view_of(fski_writer *w, const fsk_node *root) {
    fsk_rect paint = {0};
    fski_write_check(w, fsk_node_get_bounds(root, FSK_BOUNDS_PAINTED, FSK_SPACE_WORLD, &paint));
    if (fski_maxf(paint.width, paint.height) > FSKI_BOUNDLESS)
        fski_write_check(w, fsk_node_get_bounds(root, FSK_BOUNDS_SHAPE, FSK_SPACE_WORLD, &paint));
    float x = floorf(paint.x), y = floorf(paint.y);
    return (fsk_rect){x, y, fski_maxf(ceilf(paint.x + paint.width) - x, 1),
                      fski_maxf(ceilf(paint.y + paint.height) - y, 1)};
}

static void fill_in_options(fski_writer *w, const fsk_node *root) {
    fsk_svg_export *options = &w->options;
    if (options->view.width == 0) options->view = view_of(w, root);
    fsk_rect view = options->view;
    if (options->width == 0) options->width = view.width * (options->height > 0 ? options->height / view.height : 1);
    if (options->height == 0) options->height = view.height * (options->width / view.width);
    if (options->picture_scale == 0) options->picture_scale = DEFAULT_PICTURE_SCALE;
}

/* Puts the start of the file and the definitions in front of the body. */
static void assemble(fski_writer *w) {
    const fsk_svg_export *options = &w->options;
    fski_xml tree = w->body;
    w->body = (fski_xml){0};
    fski_write(w, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\"");
    fski_write(w, " width=\"%g\" height=\"%g\" viewBox=\"%g %g %g %g\"", options->width, options->height,
               options->view.x, options->view.y, options->view.width, options->view.height);
    if (fabsf(options->width / options->view.width / (options->height / options->view.height) - 1) > 1e-6f)
        fski_write(w, " preserveAspectRatio=\"none\"");
    fski_write(w, ">\n");
    if (w->definitions.count > 0) {
        fski_write(w, "<defs>\n");
        fski_write_bytes(w, &w->body, w->definitions.items, w->definitions.count);
        fski_write(w, "</defs>\n");
    }
    fski_write_bytes(w, &w->body, tree.items, tree.count);
    fsk_host_free(w->host, tree.items);
}

/* Other programs may well open such a file, so it is still written. */
static void warn_if_unreadable(const fski_writer *w) {
    size_t elements = 0;
    for (const char *tag = w->body.items; (tag = strchr(tag, '<')); tag++) elements += tag[1] != '/' && tag[1] != '?';
    const char *limit = w->body.count - 1 > FSK_SVG_MAX_BYTES ? "FSK_SVG_MAX_BYTES"
                        : elements > FSK_SVG_MAX_ELEMENTS     ? "FSK_SVG_MAX_ELEMENTS"
                        : w->pixels > FSK_SVG_MAX_PIXELS      ? "FSK_SVG_MAX_PIXELS"
                                                              : NULL;
    if (limit)
        fsk_host_note(w->host, FSK_SEVERITY_WARNING, "saving SVG: the file is past %s, so Frisket cannot read it back",
                      limit);
}

static void write_document(fski_writer *w, const fsk_node *root) {
    if (!fski_write_check(w, fsk_path_create(w->host, &w->path)) ||
        !fski_write_check(w, fsk_path_create(w->host, &w->outline)))
        return;
    fill_in_options(w, root);
    fsk_rect view = w->options.view;
    float across = w->options.width / view.width, down = w->options.height / view.height;
    fski_place world = {fsk_matrix_identity(),
                        {across, 0, 0, down, -view.x * across, -view.y * down},
                        {0, 0, w->options.width, w->options.height}};

    fski_write_reserve_ids(w, root);
    fski_write_scene(w, root, &world);
    fski_write_bytes(w, &w->body, "</svg>\n", sizeof "</svg>\n");
    assemble(w);
    if (w->result == FSK_OK) warn_if_unreadable(w);
}

fsk_result fsk_scene_encode_svg(const fsk_scene *scene, const fsk_svg_export *options, char **text, size_t *size) {
    if (text) *text = NULL;
    if (size) *size = 0;
    if (!scene) return FSK_ERROR_INVALID_ARGUMENT;
    fski_writer w = {.host = fsk_scene_get_host(scene)};
    if (options) w.options = *options;
    const char *problem = text ? check_options(&w.options) : "`text` is NULL";
    if (problem) return fsk_host_fail(w.host, FSK_ERROR_INVALID_ARGUMENT, "saving SVG: %s", problem);

    write_document(&w, fsk_scene_get_root(scene));
    fsk_path_destroy(w.path);
    fsk_path_destroy(w.outline);
    fsk_host_free(w.host, w.definitions.items);
    fsk_host_free(w.host, w.digests.items);
    fsk_host_free(w.host, w.cuts.items);
    if (w.result != FSK_OK) {
        fsk_host_free(w.host, w.body.items);
        return w.result;
    }
    *text = w.body.items;
    if (size) *size = w.body.count - 1;
    return FSK_OK;
}

fsk_result fsk_scene_save_svg(const fsk_scene *scene, const char *path, const fsk_svg_export *options) {
    if (!scene) return FSK_ERROR_INVALID_ARGUMENT;
    const fsk_host *host = fsk_scene_get_host(scene);
    if (!path) return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "saving SVG: `path` is NULL");
    char *text = NULL;
    size_t size = 0;
    fsk_result result = fsk_scene_encode_svg(scene, options, &text, &size);
    if (result == FSK_OK) result = fsk_file_write(host, path, (fsk_data){text, size});
    fsk_host_free(host, text);
    return result;
}
