/* Deciding what to redraw, and the frame in which that is done. */
#include "scene/scene.h"

/* ---- Damage ---- */

/* Each area costs a walk down the tree and a few draws, which is worth about this many pixels. */
enum { AREA_COST = 64 * 64 };

static int64_t cost_of_merging(fski_box a, fski_box b) {
    if (!fski_box_is_empty(fski_box_intersect(a, b))) return INT64_MIN;
    return fski_box_area(fski_box_union(a, b)) - fski_box_area(a) - fski_box_area(b) - AREA_COST;
}

void fski_scene_damage(fsk_scene *scene, fski_bounds pixels) {
    fski_dirty_areas *damage = &scene->damage;
    if (fski_extent_is_empty(pixels)) return;
    fski_box box = fski_box_around(fski_extent_grown(pixels, fski_scene_margin(scene)));
    box = fski_box_intersect(box, scene->target);
    if (fski_box_is_empty(box)) return;
    while (damage->count) {
        size_t best = 0;
        for (size_t i = 1; i < damage->count; i++)
            if (cost_of_merging(box, damage->boxes[i]) < cost_of_merging(box, damage->boxes[best])) best = i;
        if (damage->count < FSK_MAX_REDRAWN_AREAS && cost_of_merging(box, damage->boxes[best]) > 0) break;
        box = fski_box_union(box, damage->boxes[best]);
        damage->boxes[best] = damage->boxes[--damage->count];
    }
    damage->boxes[damage->count++] = box;

    int64_t area = 0;
    for (size_t i = 0; i < damage->count; i++) area += fski_box_area(damage->boxes[i]);
    damage->all |= scene->whole_frames || area > fski_box_area(scene->target) / 4 * 3;
}

void fsk_scene_invalidate(fsk_scene *scene, const fsk_rect *area) {
    float ratio = scene->frame.pixel_ratio;
    if (!area) scene->damage.all = true;
    else fski_scene_damage(scene, fski_extent_under(&(fsk_matrix){.a = ratio, .d = ratio}, fski_extent_of_rect(*area)));
}

void fsk_scene_set_partial_redraw(fsk_scene *scene, bool partial) {
    scene->whole_frames = !partial;
    scene->damage.all |= !partial && scene->damage.count;
}

fsk_scene_stats fsk_scene_get_stats(const fsk_scene *scene) { return scene->stats; }

/* ---- Frames ---- */

static bool continues(const fsk_canvas_frame *last, const fsk_canvas_frame *next) {
    const fsk_color *a = &last->clear, *b = &next->clear;
    return last->load == FSK_LOAD_CLEAR && next->load == FSK_LOAD_CLEAR && last->target.id == next->target.id &&
           last->texture.id == next->texture.id && last->pixel_ratio == next->pixel_ratio && a->r == b->r &&
           a->g == b->g && a->b == b->b && a->a == b->a;
}

static void redraw_area(fsk_scene *scene, const char *call, fski_box box, bool clear) {
    fsk_canvas *canvas = scene->canvas;
    fsk_color background = scene->frame.clear;
    fsk_canvas_save(canvas);
    if (!canvas->drawing) return;
    fski_canvas_check_memory(canvas, call, fski_clip_push_box(&canvas->painter->clips, box));
    if (clear) {
        fsk_rect rect = fski_extent_to_rect(fski_extent_of_box(box));
        canvas->state.matrix = fsk_matrix_identity();
        if (!(background.a >= 1)) fsk_canvas_clear_rect(canvas, rect);
        fsk_canvas_fill_rect(canvas, rect, fsk_paint_color(background));
    }
    fsk_canvas_set_transform(canvas, fski_scene_view(scene, 1));
    if (!scene->root->hidden) fski_scene_draw(scene, call, scene->root, fski_scene_view(scene, 1));
    fsk_canvas_restore(canvas);
    scene->stats.areas[scene->stats.area_count++] = (fsk_irect){box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0};
}

static fsk_result redraw(fsk_scene *scene, const char *call) {
    /* A callback may ask for more, which is left for the next render. */
    fski_dirty_areas damage = scene->damage;
    scene->damage = (fski_dirty_areas){0};
    fsk_canvas_frame frame = scene->frame;
    if (!damage.all) frame.load = FSK_LOAD_KEEP;
    FSKI_TRY(fsk_canvas_begin(scene->canvas, &frame));
    scene->target = scene->canvas->surface.box;
    if (damage.all) redraw_area(scene, call, scene->target, false);
    for (size_t i = 0; !damage.all && i < damage.count; i++) redraw_area(scene, call, damage.boxes[i], true);
    return fsk_canvas_end(scene->canvas);
}

fsk_result fsk_scene_render(fsk_scene *scene, fsk_canvas *canvas, const fsk_canvas_frame *frame) {
    FSKI_TRY(fski_scene_check_idle(scene, __func__));
    if (!canvas || !frame) return fski_scene_refuse(scene, __func__, "`canvas` or `frame` is NULL");
    if (!(frame->pixel_ratio >= 0) || isinf(frame->pixel_ratio))
        return fski_scene_refuse(scene, __func__, "the pixel ratio is negative or not finite");
    fsk_canvas_frame next = *frame;
    if (next.pixel_ratio == 0) next.pixel_ratio = 1;
    fski_scene_move_in(scene, canvas);
    scene->damage.all |= !continues(&scene->frame, &next);
    scene->frame = next;
    scene->stats = (fsk_scene_stats){0};

    for (size_t i = 0; i < scene->late.count; i++) {
        const fski_kept_picture *kept = &scene->late.items[i]->extra->kept;
        if (kept->altered && scene->renders >= kept->due) fski_node_mark(scene->late.items[i]);
    }
    fsk_result result = fski_scene_update(scene, __func__, scene->root);
    if (result == FSK_OK) result = scene->damage.all || scene->damage.count ? redraw(scene, __func__) : FSK_NOT_READY;
    scene->damage.all |= result < FSK_OK;
    scene->renders++;
    for (size_t i = 0; i < scene->late.count; i++) {
        const fski_kept_picture *kept = &scene->late.items[i]->extra->kept;
        scene->stats.waiting |= kept->altered && scene->renders <= kept->due;
    }
    fski_scene_review_memory(scene);
    /* A program that polls an unchanging scene would otherwise keep its last spike for ever. */
    if (result == FSK_NOT_READY && !canvas->open) fski_canvas_review_memory(canvas);
    return result;
}

void fsk_canvas_draw_node(fsk_canvas *canvas, const fsk_node *node) {
    if (fski_canvas_ready(canvas, __func__) && !node)
        fski_canvas_fail(canvas, __func__, FSK_ERROR_INVALID_ARGUMENT, "`node` is NULL");
    if (!node || !canvas->drawing || !fski_canvas_note(canvas, fski_scene_update(node->scene, __func__, node))) return;
    fski_scene_move_in(node->scene, canvas);
    size_t shapes_drawn = node->scene->stats.shapes_drawn;
    fsk_matrix from_world = {0};
    fski_node_matrix_between(node, FSK_SPACE_WORLD, FSK_SPACE_PARENT, &from_world);
    fsk_canvas_save(canvas);
    fsk_canvas_set_composite(canvas, FSK_COMPOSITE_SOURCE_OVER);
    fsk_canvas_set_shadow(canvas, (fsk_shadow){0});
    fski_scene_draw(node->scene, __func__, node, fsk_matrix_multiply(fsk_canvas_get_transform(canvas), from_world));
    fsk_canvas_restore(canvas);
    node->scene->stats.shapes_drawn = shapes_drawn;
    if (node->scene->reviewed_in == canvas->pool.frame || node->scene->drawing) return;
    node->scene->reviewed_in = canvas->pool.frame;
    fski_scene_review_memory(node->scene);
}
