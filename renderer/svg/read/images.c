/* <image>: PNG, JPEG and SVG. Each is decoded once, however often it is drawn. */
#include "build.h"

#include <frisket/codecs.h>

/* It has neither if it could not be read. */
typedef struct svg_picture {
    fsk_scene_image *image;
    svg_document *document;
} svg_picture;

static bool is_xml(fsk_data data) {
    const uint8_t *bytes = data.bytes;
    if (fski_svg_is_gzip(data)) return true;
    /* A byte-order mark, the first byte of big-endian UTF-16, white space or a tag; a JPEG also starts with FF. */
    return data.size > 1 && bytes[1] != 0xD8 && (!bytes[0] || strchr("\xEF\xFE\xFF<" SVG_SPACES, bytes[0]));
}

static bool decode_bitmap(const svg_element *element, fsk_data data, svg_picture *picture) {
    svg_loader *loader = element->document->loader;
    /* The decoder's first large block is the whole picture, so this refuses one before any time goes into it. */
    loader->largest_block = 4 * fski_svg_left(loader, SVG_LIMIT_PIXELS) + (1 << 20);
    fsk_bitmap bitmap;
    fsk_result result = fsk_bitmap_decode(&loader->quiet, data, &bitmap);
    loader->largest_block = SIZE_MAX;
    if (loader->block_refused || result == FSK_ERROR_LIMIT) fski_svg_refuse(loader, SVG_LIMIT_PIXELS, element->line);
    if (result == FSK_ERROR_OUT_OF_MEMORY) fski_svg_out_of_memory(loader);
    if (result != FSK_OK) return false;

    fsk_image_desc desc = {.width = bitmap.width, .height = bitmap.height, .pixels = bitmap.pixels};
    if (fski_svg_spend(loader, SVG_LIMIT_PIXELS, (size_t)bitmap.width * (size_t)bitmap.height, element->line) &&
        SVG_ROOM(loader, loader->held_images, 1) && /* NOLINT(bugprone-sizeof-expression) */

        fski_svg_check(loader, fsk_scene_image_create(loader->scene, &desc, &picture->image)))
        loader->held_images.items[loader->held_images.count++] = picture->image;
    fsk_bitmap_free(&loader->quiet, &bitmap);
    return true;
}

static void load(const svg_element *element, const char *url, svg_picture *picture) {
    svg_loader *loader = element->document->loader;
    fsk_file file;
    bool read = fski_svg_fetch(element, url, &file);
    fsk_data data = {file.bytes, file.size};
    if (read && is_xml(data)) {
        svg_document *document = fski_svg_parse(loader, data, element->line);
        if (document && fski_svg_cascade(document) && fski_svg_check_references(document)) picture->document = document;
    } else if (!read || !decode_bitmap(element, data, picture)) {
        const char *cause = loader->complaint;
        fski_svg_take(&cause, "fsk_bitmap_decode: ");
        fski_svg_warn(loader, element->line, "an image is left out: %s", cause);
    }
    fsk_host_free(loader->host, file.bytes);
}

static const svg_picture *picture_of(svg_element *element) {
    svg_loader *loader = element->document->loader;
    static const svg_picture NOTHING = {0};
    if (element->picture) return element->picture;
    const char *url = fski_svg_attribute(element, "href");
    if (!url || svg_at_end(url)) return element->picture = &NOTHING;
    url = svg_skip_space(url);
    void **place = fski_svg_map_place(loader, &element->document->pictures, svg_span_of(url));
    if (place && !*place && (*place = fski_svg_allocate(loader, 1, sizeof(svg_picture)))) load(element, url, *place);
    return element->picture = place ? *place : NULL;
}

/* A side that is not given follows the other, or the picture's own. */
static fsk_rect find_viewport(const svg_item *item, fsk_point size) {
    float width = fski_svg_size(item, "width", SVG_ACROSS, -1), height = fski_svg_size(item, "height", SVG_DOWN, -1);
    if (width < 0) width = height < 0 ? size.x : height * size.x / size.y;
    if (height < 0) height = width * size.y / size.x;
    return (fsk_rect){fski_svg_length(item, "x", SVG_ACROSS, 0), fski_svg_length(item, "y", SVG_DOWN, 0), width,
                      height};
}

static fsk_matrix fit(svg_item *item, fsk_point size) {
    fsk_rect viewport = find_viewport(item, size);
    if (svg_has_area(viewport)) item->bounds = svg_bounds_of(viewport);
    return fski_svg_fit((fsk_rect){0, 0, size.x, size.y}, viewport,
                        fski_svg_attribute(item->element, "preserveAspectRatio"));
}

static void cut_to_viewport(svg_item *item, fsk_matrix placing, fsk_point size) {
    fsk_rect viewport = fski_svg_box(item);
    bool spills = size.x * placing.a > viewport.width * 1.0001f || size.y * placing.d > viewport.height * 1.0001f;
    fski_svg_clip_overflow(item, viewport, spills);
}

static void add_bitmap(svg_item *item, fsk_scene_image *image) {
    fsk_image_desc desc = fsk_scene_image_describe(image);
    fsk_point size = {(float)desc.width, (float)desc.height};
    fsk_matrix placing = fit(item, size);
    if (!fski_svg_is_invertible(placing)) return;
    fsk_rect rect = {placing.e, placing.f, size.x * placing.a, size.y * placing.d};
    fsk_image_filter filter = item->style.pixelated ? FSK_IMAGE_FILTER_NEAREST : FSK_IMAGE_FILTER_MIPMAPS;
    item->node = fski_svg_add_node(item->loader, &(fsk_node_desc){item->parent,
                                                                  fsk_shape_image(image, rect),
                                                                  {.image_filter = filter},
                                                                  .hidden = item->style.hidden});
    cut_to_viewport(item, placing, size);
}

static void add_document(svg_item *item, svg_document *document) {
    item->node = fski_svg_add_node(item->loader, &(fsk_node_desc){item->parent, .hidden = item->style.hidden});
    svg_item inside = *item;
    inside.parent = item->node;
    inside.node = fski_svg_add_group(item->loader, item->node, fsk_matrix_identity());
    inside.copy = true;
    fsk_point size = fski_svg_build_document(&inside, document);
    if (!svg_ok(item->loader) || size.x <= 0) return;
    fski_svg_clip_to_rect(&inside, (fsk_rect){0, 0, size.x, size.y});
    fsk_matrix placing = fit(item, size);
    if (fski_svg_is_invertible(placing)) fsk_node_set_transform(inside.node, placing);
    else fsk_node_set_visible(inside.node, false);
    cut_to_viewport(item, placing, size);
}

void fski_svg_build_image(svg_item *item) {
    const svg_picture *picture = picture_of(item->element);
    if (picture && picture->image) add_bitmap(item, picture->image);
    else if (picture && picture->document) add_document(item, picture->document);
}
