#include "clip/unions.h"

#include "geometry/hash.h"

bool fski_clip_begin_union(fski_clip_stack *stack) {
    /* The parent's chain is made now, since making it at the end could sweep the union's away. */
    if (fski_clip_top(stack)->key && !fski_clip_chain(stack)) return false;
    fski_clip base = fski_clip_of_box(fski_clip_top(stack)->box);
    fski_clip outside = {.box = FSKI_NO_BOX, .key = fski_hash_bytes(1, &base.box, sizeof base.box)};
    return FSKI_ARRAY_ROOM(stack->host, stack->clips, 2) && fski_clip_push(stack, &outside) &&
           fski_clip_push(stack, &base);
}

static fski_coverage_operand operand_of(const fski_chains *chains, fski_chain_id id) {
    return (fski_coverage_operand){&chains->store, id ? &fski_chain_at(chains, id)->coverage : NULL};
}

/* Gives the top clip's coverage in the scratch store. Unlike its chain's, it is right throughout `whole`. */
static bool trace_top(fski_clip_stack *stack, fski_box whole, fski_coverage *coverage) {
    fski_box box = fski_clip_top(stack)->box;
    if (fski_clip_top(stack)->key && !fski_clip_chain(stack)) return false;
    fski_coverage_operand chain = operand_of(&stack->chains, fski_clip_top(stack)->chain);
    if (chain.coverage) box = fski_box_intersect(box, chain.coverage->box);
    fsk_path_reset(&stack->outline);
    if (!fski_box_is_empty(box))
        fsk_path_add_rect(&stack->outline,
                          (fsk_rect){(float)box.x0, (float)box.y0, (float)(box.x1 - box.x0), (float)(box.y1 - box.y0)});
    fsk_matrix identity = fsk_matrix_identity();
    fski_coverage traced;
    stack->scratch.runs.count = stack->scratch.bytes.count = 0;
    return !stack->outline.out_of_memory &&
           fski_trace(stack->tracer, (fski_region){&stack->outline, &identity}, whole, FSKI_COVERAGE_FOR_CLIP,
                      &stack->scratch, &traced) &&
           fski_coverage_multiply(stack->tracer->kernels, &stack->scratch,
                                  (fski_coverage_operand){&stack->scratch, &traced}, chain, whole, coverage);
}

bool fski_clip_add_to_union(fski_clip_stack *stack, size_t count) {
    fski_chains *chains = &stack->chains;
    const fski_clip *part = fski_clip_top(stack);
    fski_clip *outside = &stack->clips.items[count - 2];
    if (!fski_box_is_empty(part->box)) {
        uint64_t key = fski_hash_bytes(fski_hash_word(outside->key, part->key), &part->box, sizeof part->box) | 1;
        if (!fski_chains_find(chains, key)) {
            fski_box whole = outside[1].box;
            fski_coverage own, product;
            fski_clip_sweep_if_needed(stack);
            if (!trace_top(stack, whole, &own) ||
                !fski_coverage_multiply(stack->tracer->kernels, &chains->store,
                                        (fski_coverage_operand){&stack->scratch, &own, .inverse = true},
                                        operand_of(chains, outside->chain), whole, &product) ||
                !fski_chains_add(chains, key, &product, false))
                return false;
        }
        *outside = (fski_clip){.box = fski_box_union(outside->box, part->box), .key = key};
        outside->chain = fski_chains_find(chains, key);
    }
    stack->clips.count = count;
    return true;
}

bool fski_clip_end_union(fski_clip_stack *stack, bool inverse) {
    fski_chains *chains = &stack->chains;
    fski_clip outside = stack->clips.items[stack->clips.count -= 2];
    fski_clip clip = fski_clip_child_of_top(stack, inverse ? fski_clip_top(stack)->box : outside.box);
    if (!outside.chain || fski_box_is_empty(clip.box)) {
        if (!fski_clip_push_box(stack, inverse ? clip.box : (fski_box){0})) return false;
        /* With parts in view nothing would be alone or known to be clear, and edges must be drawn the same way. */
        fski_clip *top = &stack->clips.items[stack->clips.count - 1];
        top->alone = false;
        top->clear[0] = top->clear[1] = (fski_box){0};
        return true;
    }

    clip.key = fski_hash_word(fski_hash_word(clip.key, outside.key), inverse) | 1;
    clip.chain = fski_chains_find(chains, clip.key);
    if (!clip.chain) {
        fski_coverage_operand own = operand_of(chains, outside.chain);
        fski_coverage_operand inherited = operand_of(chains, clip.inherits ? fski_clip_top(stack)->chain : 0);
        if (inherited.coverage) clip.box = fski_box_intersect(clip.box, inherited.coverage->box);
        own.inverse = !inverse;
        fski_coverage product;
        if (!fski_coverage_multiply(stack->tracer->kernels, &chains->store, own, inherited, clip.box, &product))
            return false;
        clip.chain = fski_chains_add(chains, clip.key, &product, false);
        if (!clip.chain) return false;
    }
    clip.box = fski_chain_at(chains, clip.chain)->coverage.box;
    return fski_clip_push(stack, &clip);
}
