#ifndef FRISKET_SAMPLE_DRAWING_H
#define FRISKET_SAMPLE_DRAWING_H

#include "page.h"

#include <frisket/scene_text.h>

enum { DRAWING_WIDTH = 960, DRAWING_HEIGHT = 540 };

/* Builds what there is to edit. */
void add_drawing(const sample_page *page, fsk_scene *scene);

static inline fsk_node *add(fsk_node *parent, fsk_node_desc desc) {
    fsk_node *node;
    desc.parent = parent;
    fsk_node_create(fsk_node_get_scene(parent), &desc, &node);
    return node;
}

static inline fsk_style filled(uint32_t rgb) { return (fsk_style){.fill.color = fsk_color_rgb(rgb, 1)}; }

#endif
