/* A texture that a scene is rendered into, frame after frame, as into a window. */
#ifndef PICTURES_STAGE_H
#define PICTURES_STAGE_H

#include "kit/rig.h"

#include <frisket/scene.h>

typedef struct stage {
    rig *r;
    fsk_canvas_frame frame;
} stage;

static inline stage stage_open(rig *r, int32_t width, int32_t height, fsk_color clear) {
    stage s = {r, {.clear = clear}};
    fsk_texture_desc desc = {.usage = FSK_TEXTURE_ATTACHMENT, .width = width, .height = height};
    assert_int_equal(fsk_texture_create(r->device, &desc, &s.frame.texture), FSK_OK);
    return s;
}

static inline void stage_close(const stage *s) { fsk_texture_destroy(s->r->device, s->frame.texture); }

/* Renders, which must not fail, and reads the texture. */
static inline picture stage_show(const stage *s, fsk_scene *scene) {
    fsk_result result = fsk_scene_render(scene, s->r->canvas, &s->frame);
    if (result < FSK_OK) fail_msg("%s: %s", fsk_result_name(result), s->r->host.error);
    assert_int_equal(fsk_device_end_frame(s->r->device), FSK_OK);
    return rig_read(s->r, s->frame.texture, NULL);
}

/* The same for one node, drawn in full under `matrix`. */
static inline picture stage_show_node(const stage *s, const fsk_node *node, fsk_matrix matrix) {
    fsk_canvas_begin(s->r->canvas, &s->frame);
    fsk_canvas_set_transform(s->r->canvas, matrix);
    fsk_canvas_draw_node(s->r->canvas, node);
    assert_int_equal(fsk_canvas_end(s->r->canvas), FSK_OK);
    return rig_read(s->r, s->frame.texture, NULL);
}

/* Adds a node, which must succeed. */
static inline fsk_node *add_node(fsk_scene *scene, fsk_node_desc desc) {
    fsk_node *node = NULL;
    assert_int_equal(fsk_node_create(scene, &desc, &node), FSK_OK);
    return node;
}

/* The top node at a point of the window. */
static inline fsk_node *node_at(fsk_scene *scene, float x, float y) {
    fsk_node *node = NULL;
    assert_int_equal(fsk_scene_pick(scene, &(fsk_pick){.area = {x, y}}, &node), FSK_OK);
    return node;
}

#endif
