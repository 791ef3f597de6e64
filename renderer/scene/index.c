/* The index of a large group. children.h has the design. */
#include "scene/scene.h"

#include "scene/sort.h"

#include <string.h>

/* A search gives up, in favour of going through all the children, when it has found this share of them. */
enum { GIVE_UP_SHARE = 8 };

/* Dealing the slots afresh is worth about this many wasted visits to cells for each child. */
enum { WASTE_PER_CHILD = 2 };

static uint32_t cells_for(uint32_t boxes) { return (boxes + FSKI_FAN - 1) / FSKI_FAN; }

static fski_bounds box_in(const fski_index_cell *cell, uint32_t i) {
    return (fski_bounds){cell->x0[i], cell->y0[i], cell->x1[i], cell->y1[i]};
}

static fski_bounds slot_box(const fski_index *index, uint32_t slot) {
    return box_in(&index->cells[slot / FSKI_FAN], slot % FSKI_FAN);
}

static void set_box(fski_index *index, int level, uint32_t place, fski_bounds box) {
    fski_index_cell *cell = &index->cells[index->first[level] + place / FSKI_FAN];
    uint32_t i = place % FSKI_FAN;
    cell->x0[i] = box.x0;
    cell->y0[i] = box.y0;
    cell->x1[i] = box.x1;
    cell->y1[i] = box.y1;
}

static fski_bounds cell_bounds(const fski_index_cell *cell) {
    fski_bounds bounds = FSKI_NO_BOUNDS;
    for (uint32_t i = 0; i < FSKI_FAN; i++) bounds = fski_extent_union(bounds, box_in(cell, i));
    return bounds;
}

fski_bounds fski_index_bounds(const fski_index *index) { return cell_bounds(&index->cells[index->first[index->top]]); }

bool fski_index_resize(fsk_node *group, uint32_t capacity) {
    fski_index plan = {0};
    uint32_t total = 0;
    for (uint32_t cells = cells_for(capacity);; cells = cells_for(cells), plan.top++) {
        plan.first[plan.top] = total;
        total += cells;
        if (cells == 1) break;
    }
    /* In units of a cell, so that the host checks the size for overflow. */
    size_t extra_cells = (sizeof plan + total) / sizeof(fski_index_cell) + capacity / (sizeof(fski_index_cell) / 4) + 2;
    fski_index *index = fsk_host_allocate(&group->scene->host, total + extra_cells, sizeof(fski_index_cell));
    if (!index) return false;
    *index = plan;
    index->positions = (uint32_t *)(void *)&index->cells[total];
    index->stale = (uint8_t *)&index->positions[capacity];
    for (uint32_t place = 0; place < total * FSKI_FAN; place++) set_box(index, 0, place, FSKI_NO_BOUNDS);

    fsk_host_free(&group->scene->host, group->children.index);
    group->children.index = index;
    uint32_t slot = 0;
    for (fsk_node *child = group->children.first; child; child = child->next, slot++) {
        index->positions[child->slot = slot] = child->position;
        child->strayed = false;
        fski_index_mark(index, slot);
    }
    return true;
}

/* ---- Keeping up with the children ---- */

void fski_index_mark(fski_index *index, uint32_t slot) {
    for (int level = 0; level <= index->top; level++, slot /= FSKI_FAN) {
        uint8_t *marks = &index->stale[index->first[level] + slot / FSKI_FAN], before = *marks;
        *marks = (uint8_t)(before | 1u << slot % FSKI_FAN);
        if (before) return;
    }
}

static uint32_t lowest_bit(unsigned bits) {
    unsigned bit = bits & (0u - bits);
    return (bit & 0xF0 ? 4u : 0) | (bit & 0xCC ? 2u : 0) | (bit & 0xAA ? 1u : 0);
}

/* Sets a marked box, and then that of each cell above it which has no marks left. */
static void fit(fski_index *index, uint32_t place, fski_bounds box) {
    for (int level = 0; level <= index->top; level++, place /= FSKI_FAN) {
        uint32_t cell = index->first[level] + place / FSKI_FAN;
        set_box(index, level, place, box);
        index->stale[cell] &= (uint8_t) ~(1u << place % FSKI_FAN);
        if (index->stale[cell]) return;
        box = cell_bounds(&index->cells[cell]);
    }
}

fsk_node *fski_index_settle(fsk_node *group) {
    fski_index *index = group->children.index;
    while (index->stale[index->first[index->top]]) {
        uint32_t slot = 0;
        for (int level = index->top; level >= 0; level--)
            slot = slot * FSKI_FAN + lowest_bit(index->stale[index->first[level] + slot]);
        fsk_node *child = slot < group->children.count ? group->children.order[index->positions[slot]] : NULL;
        if (child && child->stale) return child;
        if (child && !child->strayed) {
            child->strayed = true;
            index->strays++;
        }
        fit(index, slot, child ? fski_shown_box(child) : FSKI_NO_BOUNDS);
    }
    return NULL;
}

/* ---- Dealing the slots afresh ---- */

static fsk_point center_of(const fski_index *index, uint64_t key) {
    fski_bounds box = slot_box(index, (uint32_t)key);
    return (fsk_point){box.x0 / 2 + box.x1 / 2, box.y0 / 2 + box.y1 / 2};
}

/* Sorts slots, which are the keys' low halves, along the axis over which they are more spread. */
static void sort_slots(const fski_index *index, uint64_t *keys, size_t count) {
    fski_bounds spread = FSKI_NO_BOUNDS;
    for (size_t i = 0; i < count; i++) spread = fski_bounds_with(spread, center_of(index, keys[i]));
    bool wide = spread.x1 - spread.x0 >= spread.y1 - spread.y0;
    for (size_t i = 0; i < count; i++) {
        fsk_point center = center_of(index, keys[i]);
        uint32_t bits;
        memcpy(&bits, wide ? &center.x : &center.y, sizeof bits);
        keys[i] = (uint64_t)(bits >> 31 ? ~bits : bits | 0x80000000u) << 32 | (uint32_t)keys[i];
    }
    fski_sort_keys(keys, count);
}

/* Cuts the children into four strips, each of those into four, and so on down to cells. */
static void deal_slots(const fsk_node *group) {
    fski_index *index = group->children.index;
    uint64_t *keys = group->scene->keys.items;
    size_t count = group->children.count, span = FSKI_FAN;
    for (size_t i = 0; i < count; i++) keys[i] = i;
    while (span < count) span *= 4;
    for (; span > FSKI_FAN; span /= 4)
        for (size_t start = 0; start < count; start += span)
            sort_slots(index, keys + start, count - start < span ? count - start : span);

    for (size_t i = 0; i < count; i++) keys[i] = index->positions[(uint32_t)keys[i]];
    for (uint32_t slot = 0; slot < count; slot++) fski_index_mark(index, slot);
    for (uint32_t slot = 0; slot < count; slot++) {
        fsk_node *child = group->children.order[keys[slot]];
        index->positions[child->slot = slot] = child->position;
        child->strayed = false;
        fit(index, slot, fski_shown_box(child));
    }
    index->strays = index->waste = 0;
}

/* ---- Searching ---- */

static unsigned boxes_that_meet(const fski_index_cell *cell, fski_bounds view) {
    static const unsigned BITS[FSKI_FAN] = {1, 2, 4, 8, 16, 32, 64, 128};
    unsigned bits = 0;
    for (uint32_t i = 0; i < FSKI_FAN; i++) bits |= BITS[i] & (0u - fski_extents_meet(box_in(cell, i), view));
    return bits;
}

bool fski_index_search(const fsk_node *group, fski_bounds view) {
    fsk_scene *scene = group->scene;
    fski_index *index = group->children.index;
    /* A callback may have marked a child in the middle of a render. */
    if (index->waste > WASTE_PER_CHILD * (size_t)group->children.count && !group->stale) deal_slots(group);

    size_t visits = 1, most = scene->candidates.count + group->children.count / GIVE_UP_SHARE + FSKI_FAN;
    unsigned left[FSKI_MAX_INDEX_LEVELS]; /* the boxes still to enter, in the present cell of each level */
    int level = index->top;
    uint32_t cell = 0;
    bool whole = true;
    left[level] = boxes_that_meet(&index->cells[index->first[level]], view);
    while (level <= index->top && whole) {
        if (!left[level]) {
            level++;
            cell /= FSKI_FAN;
            continue;
        }
        uint32_t place = cell * FSKI_FAN + lowest_bit(left[level]);
        left[level] &= left[level] - 1;
        if (level > 0) {
            level--;
            cell = place;
            left[level] = boxes_that_meet(&index->cells[index->first[level] + cell], view);
            visits++;
        } else {
            whole = scene->candidates.count < most && FSKI_ARRAY_ROOM(&scene->host, scene->candidates, 1);
            if (whole) scene->candidates.items[scene->candidates.count++] = index->positions[place];
        }
    }
    if (whole) index->waste += visits < FSKI_FAN * index->strays ? visits : FSKI_FAN * index->strays;
    return whole;
}
