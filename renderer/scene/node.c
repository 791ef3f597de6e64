/* A node's life, and its plain properties. */
#include "scene/scene.h"

#include <string.h>

fsk_result fski_node_extend(fsk_node *node, const char *call) {
    if (node->extra) return FSK_OK;
    fsk_scene *scene = node->scene;
    node->extra = fsk_host_allocate(&scene->host, 1, sizeof *node->extra);
    if (!node->extra) return fski_scene_check_memory(scene, call, false);
    node->extra->transform = node->matrix;
    node->extra->revision = ++scene->clock;
    return FSK_OK;
}

static fsk_result set_id(fsk_node *node, const char *call, const char *id) {
    const fsk_host *host = &node->scene->host;
    size_t size = id ? strlen(id) + 1 : 0;
    char *copy = id ? fsk_host_allocate(host, size, 1) : NULL;
    if (id && !copy) return fski_scene_check_memory(node->scene, call, false);
    if (id) memcpy(copy, id, size);
    fsk_host_free(host, node->id);
    node->id = copy;
    return FSK_OK;
}

static fsk_result set_picking(fsk_node *node, const char *call, fsk_picking picking) {
    if ((unsigned)picking > FSK_PICKING_NEVER)
        return fski_scene_refuse(node->scene, call, "`picking` is not an fsk_picking");
    node->picking = picking & 3;
    return FSK_OK;
}

static fsk_result describe(fsk_node *node, const char *call, const fsk_node_desc *desc) {
    FSKI_TRY(fski_node_set_shape(node, call, &desc->shape));
    if (!fski_is_group(node)) FSKI_TRY(fski_node_set_style(node, call, &desc->style));
    FSKI_TRY(fski_node_set_effects(node, call, &desc->effects));
    FSKI_TRY(fski_node_set_origin(node, call, desc->origin));
    FSKI_TRY(fski_node_set_clip(node, call, desc->clip, desc->clip_flags));
    FSKI_TRY(set_picking(node, call, desc->picking));
    FSKI_TRY(set_id(node, call, desc->id));
    return desc->parent ? fski_node_set_parent(node, call, desc->parent, NULL) : FSK_OK;
}

fsk_result fsk_node_create(fsk_scene *scene, const fsk_node_desc *desc, fsk_node **node) {
    static const fsk_node_desc empty = {0};
    if (node) *node = NULL;
    if (!desc) desc = &empty;
    FSKI_TRY(fski_scene_check_idle(scene, __func__));
    fsk_node *made = fsk_host_allocate(&scene->host, 1, sizeof *made);
    if (!made) return fski_scene_check_memory(scene, __func__, false);
    made->scene = scene;
    fski_gauge_raise(&scene->gauge, ++scene->node_count * FSKI_NODE_COST);
    made->matrix = fski_matrix_or_identity(desc->transform);
    made->box = FSKI_NO_BOUNDS;
    made->opacity = 1;
    made->hidden = desc->hidden;
    made->z_index = desc->z_index;
    made->user = desc->user;
    if (desc->shape.kind == FSK_NODE_GROUP) made->children.vacated = FSKI_NO_BOUNDS;
    else made->kind = FSK_NODE_RECT;
    fski_node_set_loose(made);

    fsk_result result = describe(made, __func__, desc);
    if (result != FSK_OK) fski_node_free(made);
    else if (node) *node = made;
    return result;
}

static void release(fsk_node *node) {
    const fsk_host *host = &node->scene->host;
    node->scene->node_count--;
    fski_node_unlink(node);
    if (fski_is_group(node)) {
        fsk_host_free(host, node->children.order);
        fsk_host_free(host, node->children.index);
    }
    fski_shape_release(node);
    if (node->extra) {
        fski_effects_forget(node);
        fsk_host_free(host, node->extra->filters.items);
        fsk_host_free(host, node->extra->style);
        fsk_host_free(host, node->extra);
    }
    fsk_host_free(host, node->id);
    fsk_host_free(host, node);
}

void fski_node_free(fsk_node *node) {
    fski_node_detach(node);
    while (node) {
        while (fski_is_group(node) && node->children.first) node = node->children.first;
        fsk_node *parent = node->parent;
        if (parent) parent->children.first = node->next;
        release(node);
        node = parent;
    }
}

void fsk_node_destroy(fsk_node *node) {
    if (!node || fski_scene_check_idle(node->scene, __func__) != FSK_OK) return;
    if (node != node->scene->root) fski_node_free(node);
    else
        while (node->children.last) fski_node_free(node->children.last);
}

/* ---- Properties ---- */

fsk_scene *fsk_node_get_scene(const fsk_node *node) { return node->scene; }

void fsk_node_set_opacity(fsk_node *node, float opacity) {
    opacity = fski_clampf(opacity, 0, 1);
    if (opacity == node->opacity) return;
    node->opacity = opacity;
    fski_node_moved(node);
}

float fsk_node_get_opacity(const fsk_node *node) { return node->opacity; }

void fsk_node_set_visible(fsk_node *node, bool visible) {
    if (visible == !node->hidden) return;
    node->hidden = !visible;
    fski_node_moved(node);
}

bool fsk_node_is_visible(const fsk_node *node) { return !node->hidden; }

fsk_result fsk_node_set_picking(fsk_node *node, fsk_picking picking) { return set_picking(node, __func__, picking); }

fsk_picking fsk_node_get_picking(const fsk_node *node) { return node->picking; }

fsk_result fsk_node_set_id(fsk_node *node, const char *id) { return set_id(node, __func__, id); }

const char *fsk_node_get_id(const fsk_node *node) { return node->id; }

void fsk_node_set_user(fsk_node *node, void *user) { node->user = user; }

void *fsk_node_get_user(const fsk_node *node) { return node->user; }

fsk_node *fsk_node_find(const fsk_node *node, const char *id) {
    for (const fsk_node *at = node; id;) {
        if (at->id && strcmp(at->id, id) == 0) return (fsk_node *)at;
        if (fski_is_group(at) && at->children.first) {
            at = at->children.first;
            continue;
        }
        while (at != node && !at->next) at = at->parent;
        if (at == node) break;
        at = at->next;
    }
    return NULL;
}
