/* Joining and leaving a group, and the order of its children. */
#include "scene/scene.h"

#include "scene/sort.h"

/* A group gets an index when it has room for more children than the first of these. */
enum { MOST_UNINDEXED = 24, MAX_CHILDREN = 1 << 30 };

/* ---- Order ---- */

static void place(fsk_node *group, fsk_node *child, uint32_t position) {
    group->children.order[child->position = position] = child;
    if (group->children.index) group->children.index->positions[child->slot] = position;
}

void fski_children_arrange(fsk_node *group) {
    fski_children *children = &group->children;
    if (!group->unsorted && children->end == children->count) return;
    uint64_t *keys = group->scene->keys.items;
    uint32_t count = 0;
    for (fsk_node *child = children->first; child; child = child->next, count++) {
        keys[count] = (uint64_t)((uint32_t)child->z_index ^ 0x80000000u) << 32 | count;
        children->order[count] = child;
    }
    fski_sort_keys(keys, count);
    for (uint32_t i = 0; i < count; i++) children->order[(uint32_t)keys[i]]->position = i;
    for (fsk_node *child = children->first; child; child = child->next) place(group, child, child->position);
    children->start = 0;
    children->end = count;
    group->unsorted = false;
}

static bool has_gaps(const fski_children *children) { return children->end - children->start > children->count; }

size_t fsk_node_get_child_count(const fsk_node *node) { return fski_is_group(node) ? node->children.count : 0; }

fsk_node *fsk_node_get_child(const fsk_node *node, size_t index) {
    if (index >= fsk_node_get_child_count(node)) return NULL;
    const fski_children *children = &node->children;
    /* So that adding or removing children at either end, one by one, does not arrange the rest each time. */
    if (!node->layered && (index == 0 || index == children->count - 1)) return index ? children->last : children->first;
    if (!node->scene->drawing && (node->unsorted || has_gaps(children))) fski_children_arrange((fsk_node *)node);
    fsk_node *const *at = children->order + children->start;
    if (!has_gaps(children)) return at[index];
    /* A render is part of the way through the order, so the gaps have to stay. */
    while (!*at || index-- > 0) at++;
    return *at;
}

void fsk_node_set_z_index(fsk_node *node, int32_t z_index) {
    if (z_index == node->z_index) return;
    node->z_index = z_index;
    if (node->parent) node->parent->unsorted = node->parent->layered = true;
    fski_node_moved(node);
}

int32_t fsk_node_get_z_index(const fsk_node *node) { return node->z_index; }

/* ---- Joining and leaving ---- */

fsk_node *fsk_node_get_parent(const fsk_node *node) { return node->parent; }

void fski_node_set_loose(fsk_node *node) {
    node->next = node->scene->loose;
    if (node->next) node->next->previous = node;
    node->scene->loose = node;
}

static void leave_group(fsk_node *node, fsk_node *group) {
    fski_children *children = &group->children;
    children->order[node->position] = NULL;
    children->count--;
    while (children->start < children->end && !children->order[children->start]) children->start++;
    while (children->start < children->end && !children->order[children->end - 1]) children->end--;
    if (!node->was_hidden) children->vacated = fski_extent_union(children->vacated, node->box);
    if (children->index) {
        /* The child in the last slot takes this one's. */
        fsk_node *last = children->order[children->index->positions[children->count]];
        if (last) children->index->positions[last->slot = node->slot] = last->position;
        fski_index_mark(children->index, node->slot);
        fski_index_mark(children->index, children->count);
    }
    fski_node_mark(group);
}

void fski_node_detach(fsk_node *node) {
    fsk_node *parent = node->parent;
    if (node->previous) node->previous->next = node->next;
    else *(parent ? &parent->children.first : &node->scene->loose) = node->next;
    if (node->next) node->next->previous = node->previous;
    else if (parent) parent->children.last = node->previous;
    if (parent) leave_group(node, parent);
    node->parent = node->previous = node->next = NULL;
}

static bool make_room(fsk_node *group) {
    fsk_scene *scene = group->scene;
    fski_children *children = &group->children;
    if (children->end == children->capacity && children->count <= children->capacity / 2) fski_children_arrange(group);
    if (children->end < children->capacity) return true;
    size_t capacity = children->capacity;
    if (capacity >= MAX_CHILDREN ||
        !fsk_host_reserve(&scene->host, &children->order, &capacity, capacity + 1, sizeof(fsk_node *)) ||
        !FSKI_ARRAY_ROOM(&scene->host, scene->keys, capacity) ||
        ((capacity > MOST_UNINDEXED || children->index) && !fski_index_resize(group, (uint32_t)capacity)))
        return false;
    children->capacity = (uint32_t)capacity;
    return true;
}

void fski_children_trim(fsk_node *group) {
    fski_children *children = &group->children;
    const fsk_host *host = &group->scene->host;
    if (children->capacity <= MOST_UNINDEXED || children->count >= children->capacity / 4) return;
    uint32_t capacity = 2 * children->count + 1;
    fsk_node **order = fsk_host_allocate(host, capacity, sizeof(fsk_node *));
    fski_children_arrange(group);
    if (!order || !fski_index_resize(group, capacity)) {
        fsk_host_free(host, order);
        return;
    }
    memcpy(order, children->order, children->count * sizeof(fsk_node *));
    fsk_host_free(host, children->order);
    children->order = order;
    children->capacity = capacity;
    fski_node_mark(group);
}

static void join_group(fsk_node *node, fsk_node *group, fsk_node *before) {
    fski_children *children = &group->children;
    group->layered |= node->z_index != 0;
    group->unsorted |= before || (children->count && children->order[children->end - 1]->z_index > node->z_index);
    node->parent = group;
    node->next = before;
    node->previous = before ? before->previous : children->last;
    *(node->previous ? &node->previous->next : &children->first) = node;
    *(before ? &before->previous : &children->last) = node;
    node->slot = children->count++;
    node->strayed = false;
    place(group, node, children->end++);
    if (children->index) fski_index_mark(children->index, node->slot);
    fski_node_mark(group);
}

fsk_result fski_node_set_parent(fsk_node *node, const char *call, fsk_node *parent, fsk_node *before) {
    fsk_scene *scene = node->scene;
    FSKI_TRY(fski_scene_check_idle(scene, call));
    if (node == scene->root) return fski_scene_refuse(scene, call, "the root cannot be moved");
    if (parent && parent->scene != scene) return fski_scene_refuse(scene, call, "the nodes belong to different scenes");
    if (parent && !fski_is_group(parent)) return fski_scene_refuse(scene, call, "the parent is not a group");
    if (before && (!parent || before->parent != parent))
        return fski_scene_refuse(scene, call, "`before` is not a child of `parent`");
    if (parent == node->parent && (!parent || before == node || before == node->next)) return FSK_OK;
    if (parent && parent != node->parent) FSKI_TRY(fski_check_dependence(parent, call, node));
    if (parent) FSKI_TRY(fski_scene_check_memory(scene, call, make_room(parent)));

    fski_node_detach(node);
    node->box = FSKI_NO_BOUNDS;
    if (parent) join_group(node, parent, before);
    else fski_node_set_loose(node);
    fski_node_moved(node);
    return FSK_OK;
}

fsk_result fsk_node_set_parent(fsk_node *node, fsk_node *parent, fsk_node *before) {
    return fski_node_set_parent(node, __func__, parent, before);
}

/* ---- Finding children ---- */

fski_bounds fski_children_bounds(const fsk_node *group) {
    const fski_children *children = &group->children;
    if (children->index) return fski_index_bounds(children->index);
    fski_bounds bounds = FSKI_NO_BOUNDS;
    for (const fsk_node *child = children->first; child; child = child->next)
        bounds = fski_extent_union(bounds, fski_shown_box(child));
    return bounds;
}

fski_cursor fski_cursor_start(const fsk_node *group, fski_bounds view) {
    fsk_scene *scene = group->scene;
    const fski_index *index = group->children.index;
    size_t floor = scene->candidates.count;
    if (index && !fski_extent_holds(view, fski_index_bounds(index)) && fski_index_search(group, view)) {
        size_t end = scene->candidates.count;
        if (end > floor) fski_sort_keys(scene->candidates.items + floor, end - floor);
        return (fski_cursor){group, view, floor, end, floor, .listed = true};
    }
    scene->candidates.count = floor;
    return fski_cursor_over_all(group, view);
}
