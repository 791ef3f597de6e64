/* Clips that are the union of several parts. */
#ifndef FRISKET_CLIP_UNIONS_H
#define FRISKET_CLIP_UNIONS_H

#include "clip/stack.h"

/*
 * Pushes the union of several parts, each of which is any number of clips. Begin, and note how many entries the stack
 * then has; for each part, push its clips and add it, which pops them; end. Unions nest.
 *
 * Meanwhile two entries stand on the parent: what lies outside the parts so far, and a plain box for the next to start
 * from. So the parent's edge is applied once, and a union that is set again finds its coverage as any clip does.
 */
bool fski_clip_begin_union(fski_clip_stack *stack);
bool fski_clip_add_to_union(fski_clip_stack *stack, size_t count);
bool fski_clip_end_union(fski_clip_stack *stack, bool inverse);

#endif
