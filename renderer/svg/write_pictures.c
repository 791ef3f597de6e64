/* The scene's images, and the pictures that stand in for what SVG cannot express. Both are embedded as PNG. */
#include "write.h"

#include <frisket/codecs.h>
#include <frisket/readback.h>

#include <math.h>

/* ---- Images ---- */

/* Defines it at a texel to the unit. */
static fski_name define_bitmap(fski_writer *w, const fsk_bitmap *bitmap) {
    fsk_data png = {0};
    void *bytes = NULL;
    if (w->result != FSK_OK || !fski_write_check(w, fsk_bitmap_encode_png(w->host, bitmap, &bytes, &png.size)))
        return 0;
    png.bytes = bytes;
    size_t start = w->body.count;
    fski_write(w, " width=\"%u\" height=\"%u\" xlink:href=\"data:image/png;base64,", (unsigned)bitmap->width,
               (unsigned)bitmap->height);
    fski_write_base64(w, png);
    fski_write(w, "\"");
    fsk_host_free(w->host, bytes);
    fski_name newest = w->last_name, name = fski_write_define(w, "image", start, start);
    if (name > newest) w->pixels += (uint64_t)bitmap->width * (uint64_t)bitmap->height;
    return name;
}

fski_name fski_write_define_image(fski_writer *w, const fsk_scene_image *image) {
    uint64_t key = fski_digest_of(FSKI_TOPIC_IMAGE, image);
    fski_name name = 0;
    if (fski_write_recall(w, key, &name)) return name;
    fsk_image_desc desc = fsk_scene_image_describe(image);
    name = define_bitmap(w, &(fsk_bitmap){desc.width, desc.height, (uint8_t *)desc.pixels, desc.premultiplied});
    fski_write_remember(w, key, name);
    return name;
}

void fski_write_use(fski_writer *w, fski_name name, const fski_element *element, fsk_image_filter filter) {
    fski_write_tag(w, "use", element);
    fski_write(w, " xlink:href=\"#" FSKI_NAME "\"", name);
    if (filter == FSK_IMAGE_FILTER_NEAREST) fski_write(w, " image-rendering=\"optimizeSpeed\"");
    fski_write(w, "/>\n");
}

/* Uses an image, which `inner` places within the element. */
static void place_image(fski_writer *w, fski_name image, fski_element element, fski_element inner,
                        fsk_image_filter filter) {
    if (element.clip || element.mask || element.filter) {
        fski_write_open_group(w, &element);
        fski_write_use(w, image, &inner, filter);
        fski_write_close_groups(w, 1);
        return;
    }
    element.matrix = fski_multiply(&element.matrix, &inner.matrix);
    element.clip = inner.clip;
    fski_write_use(w, image, &element, filter);
}

void fski_write_image(fski_writer *w, const fsk_node *node, fski_element element) {
    fsk_shape shape = fsk_node_get_shape(node);
    if (!shape.image) return;
    fsk_style style = fsk_node_get_style(node);
    fsk_image_desc desc = fsk_scene_image_describe(shape.image);
    bool whole = shape.source.width == 0 && shape.source.height == 0;
    fsk_rect from =
        whole ? (fsk_rect){0, 0, (float)desc.width, (float)desc.height} : fski_rect_normalized(shape.source);
    fsk_rect to = fski_rect_normalized(shape.rect);
    float across = to.width / from.width, down = to.height / from.height;
    fski_element inner =
        fski_element_at((fsk_matrix){across, 0, 0, down, to.x - from.x * across, to.y - from.y * down});
    if (!fsk_matrix_invert(inner.matrix, &(fsk_matrix){0})) return;
    if (!whole || style.crisp_edges) inner.clip = fski_write_define_rect_clip(w, from, style.crisp_edges);
    place_image(w, fski_write_define_image(w, shape.image), element, inner, style.image_filter);
}

/* ---- Pictures ---- */

static const fsk_node *drawn_node(const fski_picture *picture, size_t index) {
    if (picture->child_count == 0) return index == 0 ? picture->node : NULL;
    return index < picture->child_count ? fsk_node_get_child(picture->node, index) : NULL;
}

static bool shows(const fski_picture *picture, const fsk_node *node) {
    return picture->child_count == 0 || fsk_node_is_visible(node);
}

/* The file's pixels that the picture must cover. */
static fski_bounds area_of(fski_writer *w, const fski_picture *picture, fsk_matrix to_file, fski_bounds visible) {
    if (picture->background.a > 0) return visible;
    fski_bounds area = FSKI_NO_BOUNDS;
    const fsk_node *node;
    for (size_t i = 0; w->result == FSK_OK && (node = drawn_node(picture, i)); i++) {
        fsk_rect paint = {0};
        fski_write_check(w, fsk_node_get_bounds(node, FSK_BOUNDS_PAINTED, FSK_SPACE_PARENT, &paint));
        if (!shows(picture, node) || paint.width <= 0) continue;
        if (fski_maxf(paint.width, paint.height) > FSKI_BOUNDLESS) return visible;
        fski_bounds pixels = fski_bounds_under(to_file, fski_corners_of(paint));
        area = fski_bounds_with(area, (fsk_point){pixels.x0, pixels.y0});
        area = fski_bounds_with(area, (fsk_point){pixels.x1, pixels.y1});
    }
    /* A spare pixel takes in smooth edges and hairlines. */
    return (fski_bounds){fski_maxf(floorf(area.x0) - 1, visible.x0), fski_maxf(floorf(area.y0) - 1, visible.y0),
                         fski_minf(ceilf(area.x1) + 1, visible.x1), fski_minf(ceilf(area.y1) + 1, visible.y1)};
}

/* The canvas sends its messages to its device's host, which need not be the scene's. */
static bool check_canvas(fski_writer *w, fsk_result result) {
    const fsk_host *host = fsk_device_get_host(fsk_canvas_get_device(w->options.canvas));
    if (result < FSK_OK && w->result == FSK_OK &&
        (host->on_message != w->host->on_message || host->user != w->host->user))
        fsk_host_fail(w->host, result, "saving SVG: the canvas could not draw a picture (%s)", fsk_result_name(result));
    return fski_write_check(w, result);
}

static void draw(fski_writer *w, const fski_picture *picture, fsk_matrix to_texels, const fsk_bitmap *bitmap) {
    fsk_canvas *canvas = w->options.canvas;
    fsk_device *device = fsk_canvas_get_device(canvas);
    fsk_texture_desc desc = {.label = "SVG picture",
                             .usage = FSK_TEXTURE_SAMPLED | FSK_TEXTURE_ATTACHMENT,
                             .width = bitmap->width,
                             .height = bitmap->height};
    fsk_canvas_frame frame = {.clear = picture->background};
    if (!check_canvas(w, fsk_texture_create(device, &desc, &frame.texture))) return;
    if (check_canvas(w, fsk_canvas_begin(canvas, &frame))) {
        fsk_canvas_set_transform(canvas, to_texels);
        const fsk_node *node;
        for (size_t i = 0; (node = drawn_node(picture, i)); i++)
            if (shows(picture, node)) fsk_canvas_draw_node(canvas, node);
        size_t size = (size_t)bitmap->width * (size_t)bitmap->height * 4;
        if (check_canvas(w, fsk_canvas_end(canvas)))
            check_canvas(w, fsk_texture_read(device, frame.texture, NULL, bitmap->pixels, size));
    }
    fsk_texture_destroy(device, frame.texture);
}

static void refuse(fski_writer *w, const fski_picture *picture) {
    const char *id = fsk_node_get_id(picture->culprit);
    w->result = fsk_host_fail(w->host, FSK_ERROR_UNSUPPORTED,
                              "saving SVG: %s%.64s%s %s, which SVG cannot express; give a `canvas`, to embed a picture",
                              id ? "the node \"" : "a node", id ? id : "", id ? "\"" : "", picture->obstacle);
}

/* Its texels are square with the file's pixels, whatever the transform, so that a viewer need not turn them. */
void fski_write_picture(fski_writer *w, const fski_picture *picture, fski_element element, const fski_place *place) {
    bool can_draw = fsk_canvas_get_device(w->options.canvas) != NULL;
    if (w->result != FSK_OK || (w->hidden && !can_draw)) return;
    if (!can_draw) {
        refuse(w, picture);
        return;
    }
    w->used_place = true;
    fsk_matrix to_file = place->to_file, from_file;
    if (picture->with_transform)
        to_file = fsk_matrix_multiply(to_file, fsk_node_get_matrix(picture->node, FSK_SPACE_PARENT));
    fski_bounds area = area_of(w, picture, to_file, place->visible);
    float width = area.x1 - area.x0, height = area.y1 - area.y0;
    if (w->result != FSK_OK || !(width > 0 && height > 0) || !fsk_matrix_invert(place->to_file, &from_file)) return;

    int32_t limit = fsk_device_get_info(fsk_canvas_get_device(w->options.canvas))->limits.texture_size;
    limit = fski_min(limit, FSK_SVG_MAX_PICTURE_SIDE);
    float scale = fski_minf(w->options.picture_scale, (float)limit / fski_maxf(width, height));
    fsk_bitmap bitmap = {fski_min(fski_ceil(width * scale), limit), fski_min(fski_ceil(height * scale), limit),
                         .premultiplied = true};
    if (bitmap.width < 1 || bitmap.height < 1) return;
    bitmap.pixels = fsk_host_allocate(w->host, (size_t)bitmap.width * (size_t)bitmap.height, 4);
    if (fski_write_check_memory(w, bitmap.pixels))
        draw(w, picture, fski_multiply(&(fsk_matrix){scale, 0, 0, scale, -area.x0 * scale, -area.y0 * scale}, &to_file),
             &bitmap);
    fski_name image = define_bitmap(w, &bitmap);
    fsk_host_free(w->host, bitmap.pixels);

    fsk_matrix texels_to_file = {1 / scale, 0, 0, 1 / scale, area.x0, area.y0};
    place_image(w, image, element, fski_element_at(fski_multiply(&from_file, &texels_to_file)),
                FSK_IMAGE_FILTER_MIPMAPS);
}
