/* What depends on what: clips and masks, passing changes on, and refusing cycles. */
#include "scene/scene.h"

/*
 * Offers `start` and all that depend on it to `visit`, with the link by which each was reached, if any.
 * It goes no further from a node for which that gives false.
 */
static inline void flood(fsk_node *start, bool (*visit)(fsk_node *node, const fski_link *by)) {
    fsk_node *waiting = NULL, *node = start;
    for (const fski_link *by = NULL;; node = by->owner) {
        for (bool goes_on = visit(node, by); goes_on; goes_on = (node = node->parent) != NULL && visit(node, NULL)) {
            if (!node->extra || !node->extra->users) continue;
            node->extra->next_waiting = waiting;
            waiting = node;
        }
        if (by) by = by->next;
        if (by) continue;
        if (!waiting) return;
        by = waiting->extra->users;
        waiting = waiting->extra->next_waiting;
    }
}

static void note_alteration(fsk_node *node) {
    if (node->extra && node->extra->effects.cached) node->extra->kept.altered = true;
    else node->changed = true;
}

static bool make_stale(fsk_node *node, const fski_link *by) {
    if (by && by == &node->extra->links[FSKI_LINK_CLIP]) node->changed = true;
    else if (by) note_alteration(node);
    if (node->stale) return false;
    node->stale = true;
    if (node->parent && node->parent->children.index) fski_index_mark(node->parent->children.index, node->slot);
    return true;
}

void fski_node_mark(fsk_node *node) { flood(node, make_stale); }

void fski_node_altered(fsk_node *node) {
    note_alteration(node);
    fski_node_mark(node);
}

void fsk_node_invalidate(fsk_node *node) { fski_node_altered(node); }

/* ---- Cycles ---- */

static bool see(fsk_node *node, const fski_link *by) {
    (void)by;
    if (node->seen) return false;
    node->seen = true;
    return true;
}

static bool unsee(fsk_node *node, const fski_link *by) {
    (void)by;
    if (!node->seen) return false;
    node->seen = false;
    return true;
}

/*
 * Whether a short look below `used` shows all that it depends on, and `user` is not there. Without it, building a
 * deep tree from the top would climb to the root for every node.
 */
static bool is_plainly_independent(const fsk_node *used, const fsk_node *user) {
    enum { MOST = 16 };
    const fsk_node *found[MOST] = {used};
    for (size_t i = 0, count = 1; i < count; i++) {
        const fsk_node *node = found[i];
        if (node == user || count + FSKI_LINK_COUNT + fsk_node_get_child_count(node) > MOST) return false;
        for (fski_link_role role = 0; role < FSKI_LINK_COUNT; role++)
            if (fski_linked(node, role)) found[count++] = fski_linked(node, role);
        for (const fsk_node *child = fski_is_group(node) ? node->children.first : NULL; child; child = child->next)
            found[count++] = child;
    }
    return true;
}

static bool would_close_cycle(fsk_node *user, const fsk_node *used) {
    if (is_plainly_independent(used, user)) return false;
    flood(user, see);
    bool cycle = used->seen;
    flood(user, unsee);
    return cycle;
}

fsk_result fski_check_dependence(fsk_node *user, const char *call, const fsk_node *used) {
    const fsk_scene *scene = user->scene;
    if (used && used->scene != scene) return fski_scene_refuse(scene, call, "the nodes belong to different scenes");
    if (used && would_close_cycle(user, used))
        return fski_scene_refuse(scene, call,
                                 "that would make a cycle: a node cannot be its own descendant, clip, mask or tile");
    return FSK_OK;
}

/* ---- Links ---- */

fsk_result fski_prepare_link(fsk_node *user, const char *call, fsk_node *used) {
    FSKI_TRY(fski_check_dependence(user, call, used));
    if (used) FSKI_TRY(fski_node_extend(used, call));
    return fski_node_extend(user, call);
}

void fski_link_set(fsk_node *owner, fski_link_role role, fsk_node *node, fsk_scene_image *image) {
    if (!owner->extra) return;
    fski_link *link = &owner->extra->links[role];
    if (link->place) *link->place = link->next;
    if (link->next) link->next->place = link->place;
    if (image) image->references++;
    fsk_scene_image_release(link->image);
    *link = (fski_link){owner, node, image, .place = node ? &node->extra->users : image ? &image->users : NULL};
    if (!link->place) return;
    link->next = *link->place;
    if (link->next) link->next->place = &link->next;
    *link->place = link;
}

void fski_node_unlink(fsk_node *node) {
    if (!node->extra) return;
    for (fski_link_role role = 0; role < FSKI_LINK_COUNT; role++) fski_link_set(node, role, NULL, NULL);
    while (node->extra->users) {
        fsk_node *owner = node->extra->users->owner;
        fski_link_role role = (fski_link_role)(node->extra->users - owner->extra->links);
        fski_link_set(owner, role, NULL, NULL);
        if (role <= FSKI_LINK_STROKE) owner->extra->style->patterns[role].tile = NULL;
        if (role == FSKI_LINK_CLIP) fski_node_moved(owner);
        else fski_node_altered(owner);
    }
}

fsk_result fski_node_set_clip(fsk_node *node, const char *call, fsk_node *clip, fsk_node_clip_flags flags) {
    FSKI_TRY(fski_scene_check_idle(node->scene, call));
    if (flags & ~(fsk_node_clip_flags)(FSK_NODE_CLIP_WORLD | FSK_NODE_CLIP_HARD | FSK_NODE_CLIP_INVERSE))
        return fski_scene_refuse(node->scene, call, "the clip's flags have bits that are not FSK_NODE_CLIP_ flags");
    if (!clip && !fski_linked(node, FSKI_LINK_CLIP)) return FSK_OK;
    FSKI_TRY(fski_prepare_link(node, call, clip));
    fski_link_set(node, FSKI_LINK_CLIP, clip, NULL);
    node->extra->clip_flags = flags;
    fski_node_moved(node);
    return FSK_OK;
}

fsk_result fsk_node_set_clip(fsk_node *node, fsk_node *clip, fsk_node_clip_flags flags) {
    return fski_node_set_clip(node, __func__, clip, flags);
}

fsk_node *fsk_node_get_clip(const fsk_node *node, fsk_node_clip_flags *flags) {
    fsk_node *clip = fski_linked(node, FSKI_LINK_CLIP);
    if (flags) *flags = clip ? node->extra->clip_flags : 0;
    return clip;
}

fsk_result fsk_node_set_mask(fsk_node *node, fsk_node *mask, fsk_mask_kind kind) {
    FSKI_TRY(fski_scene_check_idle(node->scene, __func__));
    if ((unsigned)kind > FSK_MASK_LUMINANCE)
        return fski_scene_refuse(node->scene, __func__, "`kind` is not an fsk_mask_kind");
    if (!mask && !fski_linked(node, FSKI_LINK_MASK)) return FSK_OK;
    FSKI_TRY(fski_prepare_link(node, __func__, mask));
    fski_link_set(node, FSKI_LINK_MASK, mask, NULL);
    node->extra->mask_kind = kind;
    fski_node_altered(node);
    return FSK_OK;
}

fsk_node *fsk_node_get_mask(const fsk_node *node, fsk_mask_kind *kind) {
    fsk_node *mask = fski_linked(node, FSKI_LINK_MASK);
    if (kind) *kind = mask ? node->extra->mask_kind : FSK_MASK_ALPHA;
    return mask;
}
