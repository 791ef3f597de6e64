/* Text nodes. The text library is reached only through the shape's table, so nothing here links to it. */
#include "scene/scene.h"

#include <frisket/scene_text.h>

#include <string.h>

typedef struct fski_text {
    const fsk_text_engine *engine;
    fsk_text_layout *layout;
    fsk_text_style style;
    FSKI_ARRAY(char) strings; /* the text, the language and the features */
} fski_text;

const char *fski_text_problem(const fsk_shape *shape) {
    if (!shape->text_engine) return "the text has no engine: make its shape with fsk_shape_text()";
    return shape->text && shape->text_style && shape->text_style->font ? NULL
                                                                       : "the text, its style or its font is NULL";
}

void fski_text_destroy(fsk_scene *scene, fski_text *text) {
    if (!text) return;
    if (text->layout) text->engine->destroy(text->layout);
    fsk_host_free(&scene->host, text->strings.items);
    fsk_host_free(&scene->host, text);
}

static size_t size_of(const char *string) { return string ? strlen(string) + 1 : 0; }

static const char *keep_string(fski_text *text, const char *string) {
    if (!string) return NULL;
    char *copy = text->strings.items + text->strings.count;
    text->strings.count += size_of(string);
    return memcpy(copy, string, size_of(string));
}

static fsk_result lay_out(fski_text *text, const fsk_shape *shape) {
    /* A layout can be used again only with a font of the same collection, as the same font surely is. */
    if (text->layout && text->style.font == shape->text_style->font) {
        fsk_result result = text->engine->update(text->layout, shape->text, strlen(shape->text), shape->text_style);
        if (result == FSK_OK) return FSK_OK;
        text->style.font = NULL;
        return result;
    }
    if (text->layout) text->engine->destroy(text->layout);
    text->engine = shape->text_engine;
    return text->engine->create(shape->text, shape->text_style, &text->layout);
}

/*
 * The work is done in the scene's spare, which then changes places with the node's. So a failure changes nothing,
 * the shape may point into what it replaces, and a label that changes in every frame allocates nothing.
 */
fsk_result fski_text_set(fsk_scene *scene, const char *call, fski_text **text, const fsk_shape *shape,
                         fsk_shape *kept) {
    const fsk_text_style *style = shape->text_style;
    if (!scene->spare_text) scene->spare_text = fsk_host_allocate(&scene->host, 1, sizeof(fski_text));
    fski_text *made = scene->spare_text;
    if (!made) return fski_scene_check_memory(scene, call, false);
    made->strings.count = 0;
    size_t size = size_of(shape->text) + size_of(style->language) + size_of(style->features);
    FSKI_TRY(fski_scene_check_memory(scene, call, FSKI_ARRAY_ROOM(&scene->host, made->strings, size)));
    FSKI_TRY(lay_out(made, shape));

    *kept = (fsk_shape){FSK_NODE_TEXT, .from = shape->from, .text = keep_string(made, shape->text),
                        .text_style = &made->style, .text_engine = made->engine};
    made->style = *style;
    made->style.language = keep_string(made, style->language);
    made->style.features = keep_string(made, style->features);
    scene->spare_text = *text;
    *text = made;
    return FSK_OK;
}

static fsk_rect placed(const fski_detail *detail, fsk_rect rect) {
    return (fsk_rect){rect.x + detail->shape.from.x, rect.y + detail->shape.from.y, rect.width, rect.height};
}

fsk_rect fski_text_box(const fski_detail *detail) {
    return placed(detail, detail->text->engine->get_metrics(detail->text->layout).box);
}

fsk_rect fski_text_ink(const fski_detail *detail) {
    return placed(detail, detail->text->engine->get_metrics(detail->text->layout).ink);
}

void fski_text_fill(const fski_detail *detail, fsk_canvas *canvas, fsk_paint paint) {
    detail->text->engine->fill(canvas, detail->text->layout, detail->shape.from.x, detail->shape.from.y, paint);
}

fsk_result fski_text_add_to_path(const fski_detail *detail, fsk_path *path) {
    return detail->text->engine->add_to_path(path, detail->text->layout, detail->shape.from.x, detail->shape.from.y);
}

const fsk_text_layout *fsk_node_get_text_layout(const fsk_node *node) {
    return node->kind == FSK_NODE_TEXT ? node->leaf.detail->text->layout : NULL;
}
