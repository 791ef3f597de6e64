/*
 * Bringing stale nodes up to date: each after all that it depends on.
 *
 * On the way down from the root it is known where each node lies on the target, so one that has changed reports its old
 * and its new box as damage. Below that nothing more need be reported. A node that is reached through a link instead
 * cannot know where it lies, and leaves its boxes with its parent.
 */
#include "scene/scene.h"

/* Where the coordinates that a node is placed in lie on the target. */
typedef struct setting {
    bool reports; /* damage; if not, the rest means nothing */
    fsk_matrix to_pixels;
    fsk_point reach;   /* of the ancestors' effects, in pixels */
    fski_bounds limit; /* of their clips */
} setting;

typedef struct fski_update_frame {
    fsk_node *node;
    setting outer, inner;
    fski_link_role next_link;
    fsk_node *next_child; /* of a group that has no index */
    bool entered, by_link;
} frame;

static bool is_cached(const fsk_node *node) { return node->extra && node->extra->effects.cached; }

static void report(fsk_scene *scene, const setting *at, fski_bounds box) {
    if (!at->reports || scene->damage.all) return;
    fski_bounds pixels = fski_extent_grown(fski_extent_under(&at->to_pixels, box), at->reach);
    fski_scene_damage(scene, fski_extent_intersect(pixels, at->limit));
}

/* Round a node's clip, in the node's coordinates. */
static fski_bounds clip_box(const fsk_node *node) {
    const fsk_node *clip = fski_linked(node, FSKI_LINK_CLIP);
    if (!clip || node->extra->clip_flags & (FSK_NODE_CLIP_WORLD | FSK_NODE_CLIP_INVERSE)) return FSKI_EVERYWHERE;
    return clip->box;
}

static setting setting_within(const fsk_node *group, const setting *outer) {
    if (!outer->reports || group->changed || group->hidden || is_cached(group)) return (setting){0};
    setting inner = *outer;
    inner.to_pixels = fski_multiply(&outer->to_pixels, &group->matrix);
    if (!group->extra) return inner;
    fsk_point reach = fski_reach_under(&inner.to_pixels, fski_effects_reach(group));
    inner.reach = (fsk_point){outer->reach.x + reach.x, outer->reach.y + reach.y};
    inner.limit = fski_extent_intersect(
        outer->limit, fski_extent_grown(fski_extent_under(&inner.to_pixels, clip_box(group)), outer->reach));
    return inner;
}

/* ---- Finishing a node ---- */

static fski_bounds leaf_content(fsk_node *node) {
    fski_bounds bounds = fski_shape_bounds(node);
    if (!node->extra && !(node->leaf.stroke.a > 0)) return bounds;
    fsk_style style = fsk_node_get_style(node);
    float reach = fski_stroke_reach(node, &style);
    if (!node->hairline) return fski_extent_grown(bounds, (fsk_point){reach, reach});
    node->scene->hairline_reach = fski_maxf(node->scene->hairline_reach, reach);
    return bounds;
}

/* Lets a cached node's changes show, if they are due. Gives the bounds of what its picture may hold. */
static fski_bounds settle_picture(fsk_node *node, fski_bounds content) {
    fski_kept_picture *kept = &node->extra->kept;
    uint64_t now = node->scene->renders;
    if (kept->altered && (now >= kept->due || now == kept->shown)) {
        uint32_t every = node->extra->effects.redraw_every;
        *kept = (fski_kept_picture){.redraw = true, .shown = now, .due = now + every, content, kept->place};
        node->changed = true;
    }
    return kept->held = fski_extent_union(kept->held, content);
}

/* What misses the clip is squeezed onto its border and not dropped, since a hairline there may still reach in. */
static fski_bounds squeezed(fski_bounds box, fski_bounds clip) {
    if (fski_extent_is_empty(box) || fski_extent_is_empty(clip)) return FSKI_NO_BOUNDS;
    return (fski_bounds){fski_clampf(box.x0, clip.x0, clip.x1), fski_clampf(box.y0, clip.y0, clip.y1),
                         fski_clampf(box.x1, clip.x0, clip.x1), fski_clampf(box.y1, clip.y0, clip.y1)};
}

static bool follows_world(const fsk_node *node) {
    const fski_extra *extra = node->extra;
    return node->anchored || (extra && extra->links[FSKI_LINK_CLIP].node && extra->clip_flags & FSK_NODE_CLIP_WORLD);
}

static fski_bounds finish_extra(fsk_node *node, fski_bounds content) {
    fski_extra *extra = node->extra;
    extra->revision = ++node->scene->clock;
    for (fski_link_role role = FSKI_LINK_MASK; role <= FSKI_LINK_CLIP; role++)
        if (extra->links[role].node && follows_world(extra->links[role].node)) node->anchored = true;
    if (extra->effects.cached) content = settle_picture(node, content);
    return squeezed(fski_effects_spread(node, &(fsk_matrix){.a = 1, .d = 1}, content), clip_box(node));
}

/* Tells a group of a change among its children. */
static void tell_parent(const fsk_node *child) {
    fsk_node *parent = child->parent;
    if (follows_world(child)) parent->anchored = true;
    if (is_cached(parent)) parent->extra->kept.altered = true;
}

static void finish(fsk_node *node, const setting *outer, bool by_link) {
    fski_bounds old = node->was_hidden ? FSKI_NO_BOUNDS : node->box;
    fski_bounds content = fski_is_group(node) ? fski_children_bounds(node) : leaf_content(node);
    node->box = fski_extent_under(&node->matrix, node->extra ? finish_extra(node, content) : content);
    if (node->changed) {
        report(node->scene, outer, old);
        report(node->scene, outer, fski_shown_box(node));
    }
    if (node->parent) tell_parent(node);
    if (node->parent && by_link) {
        fski_bounds *vacated = &node->parent->children.vacated;
        *vacated = fski_extent_union(*vacated, fski_extent_union(old, fski_shown_box(node)));
    }
    node->was_hidden = node->hidden;
    node->stale = node->changed = false;
}

/* ---- The walk ---- */

static fsk_node *next_stale_link(frame *f) {
    for (; f->node->extra && f->next_link < FSKI_LINK_COUNT; f->next_link++) {
        fsk_node *used = f->node->extra->links[f->next_link].node;
        if (used && used->stale) return used;
    }
    return NULL;
}

static fsk_node *next_stale_child(frame *f) {
    fsk_node *group = f->node;
    if (!f->entered) {
        f->entered = true;
        f->inner = setting_within(group, &f->outer);
        f->next_child = group->children.first;
    }
    if (group->children.index) return fski_index_settle(group);
    while (f->next_child && !f->next_child->stale) f->next_child = f->next_child->next;
    return f->next_child;
}

static void leave_group(const frame *f) {
    fsk_node *group = f->node;
    fski_children *children = &group->children;
    if (group->unsorted || children->count < children->end / 2) fski_children_arrange(group);
    if (fski_extent_is_empty(children->vacated)) return;
    report(group->scene, &f->inner, children->vacated);
    if (is_cached(group)) group->extra->kept.altered = true;
    children->vacated = FSKI_NO_BOUNDS;
}

static bool visit(fsk_scene *scene, fsk_node *node, setting outer, bool by_link) {
    if (!node->extra && !fski_is_group(node)) finish(node, &outer, by_link);
    else if (!FSKI_ARRAY_ROOM(&scene->host, scene->updates, 1)) return false;
    else scene->updates.items[scene->updates.count++] = (frame){node, outer, .by_link = by_link};
    return true;
}

static bool update(fsk_scene *scene, fsk_node *start) {
    if (!start->stale) return true;
    setting outermost = {start == scene->root, fski_scene_to_pixels(scene), .limit = FSKI_EVERYWHERE};
    scene->updates.count = 0;
    bool had_enough = visit(scene, start, outermost, true);
    while (had_enough && scene->updates.count) {
        frame *f = &scene->updates.items[scene->updates.count - 1];
        fsk_node *used = next_stale_link(f), *child = !used && fski_is_group(f->node) ? next_stale_child(f) : NULL;
        if (used || child) {
            had_enough = used ? visit(scene, used, (setting){0}, true) : visit(scene, child, f->inner, false);
            continue;
        }
        if (fski_is_group(f->node)) leave_group(f);
        finish(f->node, &f->outer, f->by_link);
        scene->updates.count--;
    }
    return had_enough;
}

fsk_result fski_scene_update(fsk_scene *scene, const char *call, const fsk_node *node) {
    FSKI_TRY(fski_scene_check_idle(scene, call));
    scene->candidates.count = 0;
    return fski_scene_check_memory(scene, call, update(scene, scene->root) && update(scene, (fsk_node *)node));
}
