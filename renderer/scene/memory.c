/* A scene's working memory, and giving it back after a spike. */
#include "scene/scene.h"

void fski_scene_start_working(fsk_scene *scene) {
    scene->outline = scene->placed_outline = (fsk_path){.host = scene->host};
    fski_tracer_init(&scene->tracer, &scene->host);
    scene->spare_style = NULL;
    scene->spare_text = NULL;
}

void fski_scene_stop_working(fsk_scene *scene) {
    fski_path_release(&scene->outline);
    fski_path_release(&scene->placed_outline);
    fski_tracer_release(&scene->tracer);
    fsk_host_free(&scene->host, scene->spare_style);
    fski_text_destroy(scene, scene->spare_text);
    FSKI_ARRAY_FREE(&scene->host, scene->candidates);
    FSKI_ARRAY_FREE(&scene->host, scene->updates);
    FSKI_ARRAY_FREE(&scene->host, scene->tasks);
    FSKI_ARRAY_FREE(&scene->host, scene->folds);
    FSKI_ARRAY_FREE(&scene->host, scene->picks);
    FSKI_ARRAY_FREE(&scene->host, scene->cuts);
}

/* Goes through all of a scene's nodes, from its first loose one. */
static fsk_node *next_node(fsk_node *node) {
    if (fski_is_group(node) && node->children.first) return node->children.first;
    while (!node->next && node->parent) node = node->parent;
    return node->next;
}

/* Nothing has failed if memory runs out here: the scene only keeps more than it needs. */
static void come_down(fsk_scene *scene) {
    fski_scene_stop_working(scene);
    fski_scene_start_working(scene);
    size_t widest = 0;
    for (fsk_node *node = scene->loose; node; node = next_node(node)) {
        if (!fski_is_group(node)) continue;
        fski_children_trim(node);
        if (widest < node->children.capacity) widest = node->children.capacity;
    }
    uint64_t *keys = widest < scene->keys.capacity / 2 ? fsk_host_allocate(&scene->host, widest, sizeof *keys) : NULL;
    if (!keys) return;
    fsk_host_free(&scene->host, scene->keys.items);
    scene->keys.items = keys;
    scene->keys.capacity = widest;
}

void fski_scene_review_memory(fsk_scene *scene) {
    fski_tiles_drop_idle(scene);
    fski_gauge_raise(&scene->gauge, scene->node_count * FSKI_NODE_COST);
    if (fski_gauges_end_frame(&scene->gauge, 1)) come_down(scene);
}

fsk_result fsk_scene_trim(fsk_scene *scene) {
    FSKI_TRY(fski_scene_check_idle(scene, __func__));
    fski_tiles_release(scene);
    come_down(scene);
    scene->gauge = (fski_gauge){0};
    return FSK_OK;
}
