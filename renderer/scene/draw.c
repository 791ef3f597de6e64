/*
 * Walking a node and all that it depends on, and making the canvas calls that surround its leaves.
 *
 * What would be recursion is a stack of tasks: one that has several steps pushes the later ones first. Each task brings
 * the canvas's matrix with it, to the pixels of the layer that it will run in, so plain groups save no state.
 */
#include "scene/scene.h"

#include "canvas/image.h"
#include "clip/unions.h"
#include "geometry/hash.h"

typedef struct walk {
    fsk_scene *scene;
    fsk_canvas *canvas;
    const char *call;
    fsk_matrix world; /* as fsk_canvas_set_transform() takes it */
} walk;

typedef struct fski_task {
    void (*run)(walk *w, struct fski_task *task);
    const fsk_node *node;
    fsk_matrix matrix;
    fsk_clip_flags flags;
    union {
        fski_link_role part;
        struct {
            fski_cursor cursor;
            size_t clip_count; /* that the parts of a union start from */
        };
        struct {
            fski_tile tile;
            fski_link_role tile_part;
            fsk_matrix world;
        };
    };
} task;

static void push(walk *w, task t) {
    fsk_scene *scene = w->scene;
    if (FSKI_ARRAY_ROOM(&scene->host, scene->tasks, 1)) scene->tasks.items[scene->tasks.count++] = t;
    else if (w->canvas->drawing) fski_canvas_note(w->canvas, fski_scene_check_memory(scene, w->call, false));
}

static void restore(walk *w, task *t) {
    (void)t;
    fsk_canvas_restore(w->canvas);
}

static void save_until_done(walk *w) {
    fsk_canvas_save(w->canvas);
    push(w, (task){restore});
}

static fski_clip_stack *clips_of(const walk *w) { return &w->canvas->painter->clips; }

/* Within a layer, the clip's box also has all that its filters can bring into view. */
static fski_cursor children_in_view(const walk *w, const fsk_node *group, const fsk_matrix *matrix) {
    fski_box box = fski_clip_top(clips_of(w))->box;
    fski_bounds view = fski_box_is_empty(box) ? FSKI_NO_BOUNDS : fski_extent_of_box(box);
    return fski_cursor_start(group, fski_extent_before(matrix, fski_extent_grown(view, fski_scene_margin(w->scene))));
}

/* ---- Clips ---- */

static void clip_to_node(walk *w, task *t);

static void push_clip_of(walk *w, const fsk_node *node, const fsk_matrix *own, fsk_clip_flags inherited) {
    fsk_node_clip_flags flags = node->extra->clip_flags;
    fsk_canvas_set_transform(w->canvas, w->world);
    push(w,
         (task){clip_to_node, fski_linked(node, FSKI_LINK_CLIP), *fski_clip_space(node, own, &w->canvas->state.matrix),
                inherited | (flags & FSK_NODE_CLIP_HARD ? FSK_CLIP_HARD : 0) |
                    (flags & FSK_NODE_CLIP_INVERSE ? FSK_CLIP_INVERSE : 0)});
}

static void end_union(walk *w, task *t) {
    fski_canvas_check_memory(w->canvas, w->call,
                             fski_clip_add_to_union(clips_of(w), t->clip_count) &&
                                 fski_clip_end_union(clips_of(w), t->flags & FSK_CLIP_INVERSE));
}

/* Its end is pushed, and also adds the last part. */
static size_t begin_union(walk *w, fsk_clip_flags flags) {
    fski_canvas_check_memory(w->canvas, w->call, fski_clip_begin_union(clips_of(w)));
    push(w, (task){end_union, .flags = flags, .clip_count = clips_of(w)->clips.count});
    return clips_of(w)->clips.count;
}

/* Comes after each part but the last has been clipped to. */
static void next_part(walk *w, task *t) {
    const fsk_node *child = fski_cursor_next(&t->cursor, false);
    if (!child) return;
    fski_canvas_check_memory(w->canvas, w->call, fski_clip_add_to_union(clips_of(w), t->clip_count));
    push(w, *t);
    push(w, (task){clip_to_node, child, t->matrix, t->flags});
}

static void clip_to_children(walk *w, const fsk_node *group, const fsk_matrix *matrix, fsk_clip_flags flags) {
    fski_cursor cursor = children_in_view(w, group, matrix);
    const fsk_node *first = fski_cursor_next(&cursor, false);
    if (!first) {
        fski_canvas_check_memory(w->canvas, w->call, fski_clip_push_box(clips_of(w), (fski_box){0}));
        return;
    }
    /* Parts out of view count too, since a union's edge is traced and a lone figure's may be worked out by a shader. */
    if (group->children.count > 1) {
        size_t clip_count = begin_union(w, 0);
        push(w, (task){next_part, .matrix = *matrix, .flags = flags, .cursor = cursor, .clip_count = clip_count});
    }
    push(w, (task){clip_to_node, first, *matrix, flags});
}

/* The matrix is that of the coordinates which the node is placed in. */
static void clip_to_node(walk *w, task *t) {
    const fsk_node *node = t->node;
    bool clipped = fski_linked(node, FSKI_LINK_CLIP) != NULL;
    if (fski_box_is_empty(fski_clip_top(clips_of(w))->box)) return;
    /* The outside of anything but one shape is the outside of a union, here of one part. */
    if (t->flags & FSK_CLIP_INVERSE && (clipped || fski_is_group(node))) {
        begin_union(w, t->flags);
        t->flags &= FSK_CLIP_HARD;
    }
    fsk_matrix own = fski_multiply(&t->matrix, &node->matrix);
    if (clipped) push_clip_of(w, node, &own, t->flags);
    w->canvas->state.matrix = own;
    if (fski_is_group(node)) clip_to_children(w, node, &own, t->flags);
    else fski_clip_to_leaf(node, w->call, t->flags);
}

/* ---- Content ---- */

static void draw_node(walk *w, task *t);

static void end_tile(walk *w, task *t) {
    const fski_tile *tile = fski_tile_keep(w->scene, w->call, &t->tile);
    w->world = t->world;
    w->canvas->state.matrix = t->matrix;
    if (tile) fski_paint_part(t->node, w->call, t->tile_part, tile);
}

static void paint_part(walk *w, task *t) {
    const fsk_node *node = t->node, *tile = fski_linked(node, t->part);
    if (!tile) {
        fski_paint_part(node, w->call, t->part, NULL);
        return;
    }
    fski_tile plan = fski_tile_plan(w->canvas, &node->extra->style->patterns[t->part]);
    const fski_tile *found = fski_tile_find(w->scene, &plan);
    if (found) fski_paint_part(node, w->call, t->part, found);
    if (found || !plan.width || !fski_canvas_begin_offscreen(w->canvas, w->call, plan.width, plan.height)) return;

    push(w, (task){end_tile, node, t->matrix, .tile = plan, .tile_part = t->part, .world = w->world});
    fsk_point scale = {(float)plan.width / plan.rect.width, (float)plan.height / plan.rect.height};
    w->canvas->state.matrix = (fsk_matrix){scale.x, 0, 0, scale.y, -plan.rect.x * scale.x, -plan.rect.y * scale.y};
    w->world = fsk_canvas_get_transform(w->canvas);
    push(w, (task){draw_node, tile, w->canvas->state.matrix});
}

/* Whether a node needs nothing of the canvas's state but its matrix. */
static bool is_plain(const fsk_node *node) {
    return !node->extra && node->opacity == 1 && !fski_is_picture(node) && !node->crisp_edges;
}

/* Most nodes are plain, and are dealt with here without a task of their own. */
static void draw_children(walk *w, task *t) {
    fsk_canvas *canvas = w->canvas;
    for (const fsk_node *child; canvas->drawing && (child = fski_cursor_next(&t->cursor, false)) != NULL;) {
        if (!is_plain(child) || fski_is_group(child)) push(w, *t);
        if (!is_plain(child)) {
            push(w, (task){draw_node, child, t->matrix});
            return;
        }
        canvas->state.matrix = fski_multiply(&t->matrix, &child->matrix);
        if (fski_is_group(child)) {
            t->matrix = canvas->state.matrix;
            t->cursor = fski_extent_holds(t->cursor.view, child->box) ? fski_cursor_over_all(child, FSKI_EVERYWHERE)
                                                                      : children_in_view(w, child, &t->matrix);
        } else {
            fski_paint_plain(child, w->call);
            w->scene->stats.shapes_drawn++;
        }
    }
}

/* Under the canvas's present matrix. */
static void push_content(walk *w, const fsk_node *node) {
    fsk_matrix matrix = w->canvas->state.matrix;
    if (fski_is_group(node)) {
        push(w, (task){draw_children, .matrix = matrix, .cursor = children_in_view(w, node, &matrix)});
        return;
    }
    w->scene->stats.shapes_drawn++;
    if (fski_is_picture(node)) {
        fski_paint_picture(node, w->call);
        return;
    }
    fsk_style style = fsk_node_get_style(node);
    for (unsigned i = 0; i < 2; i++) {
        fski_link_role part = i == node->stroke_first ? FSKI_LINK_STROKE : FSKI_LINK_FILL;
        if (fski_has_part(node, &style, part)) push(w, (task){paint_part, node, matrix, .part = part});
    }
}

/* ---- Effects ---- */

static void end_layer(walk *w, task *t) {
    (void)t;
    fsk_canvas_end_layer(w->canvas);
}

static void draw_mask(walk *w, task *t) {
    fsk_canvas_begin_mask(w->canvas, t->node->extra->mask_kind);
    push(w, (task){draw_node, fski_linked(t->node, FSKI_LINK_MASK), w->canvas->state.matrix});
}

static fsk_layer layer_of(const walk *w, const fsk_node *node) {
    const fski_extra *extra = node->extra;
    if (!extra) return (fsk_layer){0};
    fsk_layer layer = {.filters = extra->filters.items, .filter_count = extra->filters.count};
    /* A clip in world coordinates would stay where it is while the picture moved. */
    if (!extra->effects.cached || node->anchored) return layer;
    layer.cache_id = fski_hash_word((uintptr_t)node, w->scene->tenancy) | 1;
    layer.redraw = extra->kept.redraw;

    /* With bounds the canvas keeps all of it, so that it can scroll. It also redraws when they change. */
    const fsk_matrix *m = &w->canvas->state.matrix;
    fsk_point margin = fski_scene_margin(w->scene);
    fski_bounds reach = fski_extent_before(&(fsk_matrix){m->a, m->b, m->c, m->d},
                                           (fski_bounds){-margin.x, -margin.y, margin.x, margin.y});
    fski_bounds bounds = fski_extent_grown(extra->kept.held, (fsk_point){reach.x1, reach.y1});
    if (extra->effects.redraw_every <= 1 && !fski_extent_is_vast(fski_effects_spread(node, m, bounds)))
        layer.bounds = fski_extent_to_rect(bounds);
    return layer;
}

static void draw_through_layer(walk *w, const fsk_node *node) {
    fsk_layer layer = layer_of(w, node);
    push(w, (task){end_layer});
    if (!fsk_canvas_begin_layer(w->canvas, &layer)) return;
    if (node->extra) node->extra->kept.redraw = false;
    if (fski_linked(node, FSKI_LINK_MASK)) push(w, (task){draw_mask, node});
    push_content(w, node);
}

/* Whether a node is one draw of the canvas, to which an alpha, operator or shadow applies as it would to a layer. */
static bool is_one_draw(const fsk_node *node) {
    if (fski_is_group(node) || node->kind == FSK_NODE_CUSTOM) return false;
    fsk_style style = fsk_node_get_style(node);
    return !fski_has_part(node, &style, FSKI_LINK_FILL) || !fski_has_part(node, &style, FSKI_LINK_STROKE);
}

/* Gives the canvas a node's shadow, unless that has to be a filter. The canvas's is cheaper, but is always round. */
static bool set_shadow(fsk_canvas *canvas, const fsk_node *node) {
    fsk_matrix m = fsk_canvas_get_transform(canvas);
    float scale = hypotf(m.a, m.b);
    float distortion = fski_minf(fabsf(m.a - m.d) + fabsf(m.b + m.c), fabsf(m.a + m.d) + fabsf(m.b - m.c));
    if (!(distortion <= scale / 1024) || canvas->state.alpha < 1 || canvas->state.composite || node->crisp_edges ||
        node->kind == FSK_NODE_TEXT)
        return false;
    fsk_shadow shadow = node->extra->effects.shadow;
    shadow.offset = fski_apply(&(fsk_matrix){m.a, m.b, m.c, m.d}, shadow.offset);
    shadow.blur *= scale;
    fsk_canvas_set_shadow(canvas, shadow);
    return true;
}

/* The matrix is the node's own. */
static void draw_clipped(walk *w, task *t) {
    static const fski_extra nothing = {0};
    fsk_canvas *canvas = w->canvas;
    const fsk_node *node = t->node;
    const fski_extra *extra = node->extra ? node->extra : &nothing;
    const fsk_effects *effects = &extra->effects;
    if (fski_box_is_empty(fski_clip_top(clips_of(w))->box)) return;
    bool layered = effects->isolate || effects->cached || effects->filter_count || extra->links[FSKI_LINK_MASK].node ||
                   fski_is_unbounded(effects->composite);
    if (node->opacity < 1 || effects->composite || extra->filters.count) {
        save_until_done(w);
        fsk_canvas_set_global_alpha(canvas, canvas->state.alpha * node->opacity);
        fsk_canvas_set_composite(canvas, effects->composite);
        layered = layered || !is_one_draw(node) || (extra->filters.count && !set_shadow(canvas, node));
    }
    if (layered) draw_through_layer(w, node);
    else push_content(w, node);
}

/* The matrix is that of the coordinates which the node is placed in. */
static void draw_node(walk *w, task *t) {
    const fsk_node *node = t->node;
    if (fski_extent_is_empty(node->box)) return;
    if (node->opacity == 0 && !(node->extra && fski_is_unbounded(node->extra->effects.composite))) return;
    w->canvas->state.matrix = t->matrix = fski_multiply(&t->matrix, &node->matrix);
    if (!fski_linked(node, FSKI_LINK_CLIP)) {
        draw_clipped(w, t);
        return;
    }
    save_until_done(w);
    push(w, (task){draw_clipped, node, t->matrix});
    push_clip_of(w, node, &t->matrix, 0);
}

void fski_scene_draw(fsk_scene *scene, const char *call, const fsk_node *node, fsk_matrix world) {
    walk w = {scene, scene->canvas, call, world};
    scene->tasks.count = scene->candidates.count = 0;
    scene->drawing = true;
    push(&w, (task){draw_node, node, w.canvas->state.matrix});
    while (scene->tasks.count && w.canvas->drawing) {
        task next = scene->tasks.items[--scene->tasks.count];
        w.canvas->state.matrix = next.matrix;
        next.run(&w, &next);
    }
    scene->drawing = false;
}
