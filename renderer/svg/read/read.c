/* The public calls. */
#include "build.h"
#include "system.h"

static bool start(svg_loader *loader, fsk_scene *scene, const fsk_svg_options *options, const char *name,
                  fsk_svg *svg) {
    if (svg) *svg = (fsk_svg){0};
    if (!scene) return false;
    fski_svg_start(loader, scene);
    fsk_svg_options *own = &loader->options;
    if (options) *own = *options;
    if (!own->parent) own->parent = fsk_scene_get_root(scene);
    if (!own->languages) own->languages = "en";
    if (!own->name) own->name = name ? name : "SVG";
    if (own->color.r == 0 && own->color.g == 0 && own->color.b == 0 && own->color.a == 0) own->color.a = 1;
    return true;
}

static fsk_svg build(svg_loader *loader, svg_document *document) {
    svg_item top = {.loader = loader};
    if (fsk_path_create(&loader->quiet, &loader->path) != FSK_OK) fski_svg_out_of_memory(loader);
    top.node = fski_svg_add_node(loader, &(fsk_node_desc){.parent = loader->options.parent});
    loader->resources = fski_svg_add_node(loader, &(fsk_node_desc){.parent = top.node, .hidden = true});
    fsk_point size = fski_svg_build_document(&top, document);

    /* Hard, since content often ends at the same edge, which would then be faded twice. */
    fsk_node_desc page = {.parent = loader->resources, .shape = fsk_shape_rect((fsk_rect){0, 0, size.x, size.y}, 0)};
    fsk_node *clip = fski_svg_add_node(loader, &page);
    if (clip) fski_svg_check(loader, fsk_node_set_clip(top.node, clip, FSK_NODE_CLIP_HARD));
    return (fsk_svg){top.node, size.x, size.y, loader->warnings.count};
}

static fsk_result finish(svg_loader *loader, svg_document *document, fsk_svg *svg) {
    if (document && fski_svg_cascade(document) && fski_svg_check_references(document)) {
        fsk_svg built = build(loader, document);
        if (!svg_ok(loader)) fsk_node_destroy(built.node);
        else if (svg) *svg = built;
    }
    for (size_t i = 0; i < loader->held_images.count; i++) fsk_scene_image_release(loader->held_images.items[i]);
    fski_svg_release_fonts(loader);
    fsk_path_destroy(loader->path);
    fski_svg_free_arena(loader);
    return loader->result;
}

fsk_result fsk_scene_decode_svg(fsk_scene *scene, fsk_data data, const fsk_svg_options *options, fsk_svg *svg) {
    svg_loader loader;
    if (!start(&loader, scene, options, NULL, svg)) return FSK_ERROR_INVALID_ARGUMENT;
    if (!data.bytes && data.size)
        return fsk_host_fail(loader.host, FSK_ERROR_INVALID_ARGUMENT, "%s: the data's bytes are NULL", __func__);
    return finish(&loader, fski_svg_parse(&loader, data, 0), svg);
}

static const char *folder_of(svg_loader *loader, const char *path) {
    const char *slash = fski_svg_last_separator(path);
    return slash ? fski_svg_copy_text(loader, (svg_span){path, (size_t)(slash - path) + 1}) : ".";
}

fsk_result fsk_scene_load_svg(fsk_scene *scene, const char *path, const fsk_svg_options *options, fsk_svg *svg) {
    svg_loader loader;
    if (!start(&loader, scene, options, path, svg)) return FSK_ERROR_INVALID_ARGUMENT;
    if (!path) return fsk_host_fail(loader.host, FSK_ERROR_INVALID_ARGUMENT, "%s: `path` is NULL", __func__);
    fsk_file file;
    if (!fski_svg_check(&loader, fsk_file_read(loader.host, path, FSK_SVG_MAX_BYTES, NULL, &file)))
        return loader.result;
    if (!loader.options.folder) loader.options.folder = folder_of(&loader, path);
    svg_document *document = fski_svg_parse(&loader, (fsk_data){file.bytes, file.size}, 0);
    fsk_host_free(loader.host, file.bytes);
    return finish(&loader, document, svg);
}
