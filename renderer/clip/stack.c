#include "clip/stack.h"

#include "geometry/hash.h"

void fski_clip_stack_init(fski_clip_stack *stack, const fsk_host *host, fski_tracer *tracer) {
    *stack = (fski_clip_stack){
        .host = host, .tracer = tracer, .chains.store.host = host, .scratch.host = host, .outline.host = *host};
}

void fski_clip_stack_release(fski_clip_stack *stack) {
    fsk_host_free(stack->host, stack->clips.items);
    fski_chains_release(&stack->chains);
    fski_coverage_store_release(&stack->scratch);
    fski_path_release(&stack->outline);
}

bool fski_clip_push(fski_clip_stack *stack, const fski_clip *clip) {
    if (!FSKI_ARRAY_ROOM(stack->host, stack->clips, 1)) return false;
    stack->clips.items[stack->clips.count++] = *clip;
    return true;
}

fski_clip fski_clip_of_box(fski_box box) { return (fski_clip){.box = box, .clear = {FSKI_FAR_BOX, FSKI_FAR_BOX}}; }

bool fski_clip_stack_reset(fski_clip_stack *stack, fski_box box) {
    fski_clip clip = fski_clip_of_box(box);
    stack->clips.count = 0;
    return fski_clip_push(stack, &clip);
}

bool fski_clip_push_box(fski_clip_stack *stack, fski_box box) {
    fski_clip clip = *fski_clip_top(stack);
    clip.box = fski_box_intersect(clip.box, box);
    clip.own = false;
    clip.inherits = true;
    if (fski_box_is_empty(clip.box) || !fski_clip_affects(&clip, clip.box))
        clip = (fski_clip){.box = clip.box, .clear = {clip.clear[0], clip.clear[1]}};
    return fski_clip_push(stack, &clip);
}

fski_clip fski_clip_child_of_top(const fski_clip_stack *stack, fski_box box) {
    const fski_clip *parent = fski_clip_top(stack);
    fski_clip clip = {.box = fski_box_intersect(parent->box, box), .own = true};
    clip.inherits = fski_clip_affects(parent, clip.box);
    clip.key = fski_hash_bytes(clip.inherits ? parent->key : 0, &clip.box, sizeof clip.box);
    return clip;
}

bool fski_clip_push_rounded(fski_clip_stack *stack, const fski_rounded *shape) {
    fski_box box;
    if (fski_rounded_is_box(shape, &box)) return fski_clip_push_box(stack, box);
    fski_box whole = fski_rounded_box(shape);
    fski_clip clip = fski_clip_child_of_top(stack, whole);
    if (fski_box_is_empty(clip.box)) return fski_clip_push_box(stack, clip.box);

    clip.key = fski_hash_bytes(clip.key, shape, sizeof *shape) | 1;
    clip.shape = *shape;
    clip.waiting = true;
    /* All of the shape counts, so that how its edge is drawn does not depend on how much of it is in view. */
    const fski_clip *parent = fski_clip_top(stack);
    bool in_the_clear = fski_box_contains(parent->clear[0], whole) || fski_box_contains(parent->clear[1], whole);
    clip.alone = in_the_clear && !fski_rounded_is_elliptical(shape);
    clip.clear[0] = fski_rounded_inside(shape, 0, 1);
    clip.clear[1] = fski_rounded_inside(shape, 1, 0);
    for (int i = 0; !in_the_clear && i < 2; i++) clip.clear[i] = fski_box_intersect(clip.clear[i], parent->clear[i]);
    return fski_clip_push(stack, &clip);
}

void fski_clip_sweep_if_needed(fski_clip_stack *stack) {
    if (fski_chains_need_sweep(&stack->chains))
        fski_chains_sweep(&stack->chains, &stack->clips.items[0].chain, stack->clips.count, sizeof(fski_clip));
}

/* A box round the region's control points, which is cheap and holds the region. */
static fski_box rough_box(fski_region region) {
    return region.path->points.count ? fski_box_around_transformed(region.matrix, region.path->bounds) : (fski_box){0};
}

/* Finds or makes the chain of `clip`, whose parent has its own already if that matters. */
static bool make_chain(fski_clip_stack *stack, const fski_clip *parent, fski_clip *clip, fski_region region,
                       fski_clip_style style) {
    fski_chains *chains = &stack->chains;
    clip->chain = fski_chains_find(chains, clip->key);
    bool seen_before;
    if (clip->chain) {
        fski_chain_came_back(fski_chain_at(chains, clip->chain));
        return true;
    }
    if (!fski_cache_note(&stack->tracer->cache, clip->key, &seen_before)) return false;
    fski_clip_sweep_if_needed(stack);

    const fski_chain *ancestry = clip->inherits ? fski_chain_at(chains, parent->chain) : NULL;
    bool final = !ancestry && !style.hard && !style.inverse;
    fski_box view = style.hard ? fski_view_for_hard_clip(rough_box(region), clip->box) : clip->box;
    fski_coverage traced, product;
    stack->scratch.runs.count = stack->scratch.bytes.count = 0;
    if (!fski_trace(stack->tracer, region, view, FSKI_COVERAGE_FOR_CLIP, final ? &chains->store : &stack->scratch,
                    &traced))
        return false;

    fski_coverage_operand own = {&stack->scratch, &traced, style.hard, style.inverse};
    fski_coverage_operand inherited = {&chains->store, ancestry ? &ancestry->coverage : NULL};
    fski_box box = style.inverse ? clip->box : fski_box_intersect(traced.box, clip->box);
    if (ancestry) box = fski_box_intersect(box, ancestry->coverage.box);
    if (!final && !fski_coverage_multiply(stack->tracer->kernels, &chains->store, own, inherited, box, &product))
        return false;
    clip->chain =
        fski_chains_add(chains, clip->key, final ? &traced : &product, style.hard && (!ancestry || ancestry->hard));
    if (clip->chain && seen_before) fski_chain_came_back(fski_chain_at(chains, clip->chain));
    return clip->chain != 0;
}

static bool make_rounded_chain(fski_clip_stack *stack, fski_clip *clip) {
    const fski_rounded *s = &clip->shape;
    fsk_matrix matrix = {s->axis.x, s->axis.y, -s->axis.y, s->axis.x, s->center.x, s->center.y};
    fski_rounded_outline((fsk_rect){-s->half.x, -s->half.y, 2 * s->half.x, 2 * s->half.y}, s->radius, &stack->outline);
    return make_chain(stack, clip - 1, clip, (fski_region){&stack->outline, &matrix}, (fski_clip_style){0});
}

fski_chain *fski_clip_chain(fski_clip_stack *stack) {
    fski_clip *top = &stack->clips.items[stack->clips.count - 1], *clip = top;
    while (clip->waiting && clip->inherits && clip[-1].waiting) clip--;
    for (; top->waiting; clip++) {
        if (!clip->own) clip->chain = clip[-1].chain;
        else if (!make_rounded_chain(stack, clip)) return NULL;
        clip->waiting = false;
    }
    return fski_chain_at(&stack->chains, top->chain);
}

/* Whether the region is an upright rectangle on pixel borders. */
static bool is_box(fski_region region, fski_box *box) {
    const fsk_path *path = region.path;
    const fsk_point *p = path->points.items;
    size_t count = path->points.count;
    if (count != 4 && (count != 5 || p[4].x != p[0].x || p[4].y != p[0].y)) return false;
    for (size_t i = 1; i < count; i++)
        if (path->verbs.items[i] != FSKI_VERB_LINE) return false;
    bool across_first = p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x;
    bool down_first = p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y;
    fsk_rect rect = fski_rect_normalized((fsk_rect){p[0].x, p[0].y, p[2].x - p[0].x, p[2].y - p[0].y});
    fski_rounded shape;
    return (across_first || down_first) && fski_rounded_place(region.matrix, rect, (fsk_point){0, 0}, &shape) &&
           fski_rounded_is_box(&shape, box);
}

bool fski_clip_push_region(fski_clip_stack *stack, fski_region region, fski_clip_style style) {
    fski_box box;
    if (region.path->out_of_memory) return false;
    if (!style.inverse && is_box(region, &box)) return fski_clip_push_box(stack, box);
    fski_clip clip = fski_clip_child_of_top(stack, style.inverse ? fski_clip_top(stack)->box : rough_box(region));
    if (fski_box_is_empty(clip.box)) return fski_clip_push_box(stack, clip.box);

    uint64_t options = (uint64_t)region.rule << 2 | (uint64_t)style.hard << 1 | style.inverse;
    clip.key = fski_hash_bytes(fski_hash_word(clip.key, options), region.matrix, sizeof *region.matrix);
    clip.key = fski_hash_word(clip.key, region.path->digest) | 1;

    if (clip.inherits && !fski_clip_chain(stack)) return false;
    if (!make_chain(stack, fski_clip_top(stack), &clip, region, style)) return false;
    clip.box = fski_chain_at(&stack->chains, clip.chain)->coverage.box;
    return fski_clip_push(stack, &clip);
}
