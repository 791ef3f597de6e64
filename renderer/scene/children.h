/*
 * A group's children: their order, and finding those that lie in an area.
 *
 * A large group has an index: a tree of cells that hold eight boxes each, packed in one array. Its lowest boxes are the
 * children's, one to a slot. A child that moves keeps its slot, and only the boxes above it are fitted again. That
 * slowly spoils the tree, so the slots are dealt afresh once searches have wasted about as much as that costs.
 */
#ifndef FRISKET_SCENE_CHILDREN_H
#define FRISKET_SCENE_CHILDREN_H

#include "scene/node.h"

enum { FSKI_FAN = 8, FSKI_MAX_INDEX_LEVELS = 11 };

typedef struct fski_index_cell {
    float x0[FSKI_FAN], y0[FSKI_FAN], x1[FSKI_FAN], y1[FSKI_FAN];
} fski_index_cell;

typedef struct fski_index {
    int top;                               /* the level that has one cell */
    uint32_t first[FSKI_MAX_INDEX_LEVELS]; /* each level's first cell */
    uint32_t *positions;                   /* of the child in each slot */
    uint8_t *stale;                        /* for each cell, a bit for each box */
    size_t strays, waste;
    fski_index_cell cells[];
} fski_index;

/* Gives a group an index of this many slots, in place of any other. False if memory ran out. */
bool fski_index_resize(fsk_node *group, uint32_t capacity);

void fski_index_mark(fski_index *index, uint32_t slot);

/* Fits the marked boxes until it comes to a child that is stale, and gives that. NULL once all are fitted. */
fsk_node *fski_index_settle(fsk_node *group);

fski_bounds fski_index_bounds(const fski_index *index);

/* Adds the positions of the children that meet `view` to the scene's candidates. False if too many do. */
bool fski_index_search(const fsk_node *group, fski_bounds view);

/* Sorts a group's children if they need it, and closes the gaps among them. */
void fski_children_arrange(fsk_node *group);

/* Gives back the room of a group that has lost most of its children, unless memory has run out. */
void fski_children_trim(fsk_node *group);

/* Round the visible children of a group that has been updated. */
fski_bounds fski_children_bounds(const fsk_node *group);

/* Goes through the visible children of an updated group that meet a view. Cursors end in reverse order. */
typedef struct fski_cursor {
    const fsk_node *group;
    fski_bounds view; /* in the group's coordinates */
    size_t next, end; /* in the candidates if it has its own, and otherwise in the group's order */
    size_t floor;     /* where the candidates ended before */
    bool listed;
} fski_cursor;

fski_cursor fski_cursor_start(const fsk_node *group, fski_bounds view);

#endif
