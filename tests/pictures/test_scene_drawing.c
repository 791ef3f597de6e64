/* What a scene's nodes look like, and what a render redraws. */
#include "kit/stage.h"

#include <math.h>

enum { SIDE = 96 };

#define ALL ((fsk_rect){0, 0, SIDE, SIDE})
#define IDENTITY ((fsk_matrix){.a = 1, .d = 1})

/* Cairo's edges can be 17 steps out, and the canvas's a few. */
static const tolerance EDGES = {.worst = 32, .mean = 0.4};

typedef struct set {
    stage stage;
    fsk_scene *scene;
    fsk_node *root;
} set;

static set open_set(void **state, fsk_color clear) {
    rig *r = *state;
    set s = {stage_open(r, SIDE, SIDE, clear)};
    assert_int_equal(fsk_scene_create(&r->host.host, &s.scene), FSK_OK);
    s.root = fsk_scene_get_root(s.scene);
    return s;
}

static void close_set(const set *s) {
    fsk_scene_destroy(s->scene);
    stage_close(&s->stage);
}

static picture show(const set *s) { return stage_show(&s->stage, s->scene); }

static fsk_result render(const set *s) { return fsk_scene_render(s->scene, s->stage.r->canvas, &s->stage.frame); }

static fsk_node *add_filled(const set *s, fsk_node *parent, fsk_shape shape, fsk_color color) {
    return add_node(s->scene, (fsk_node_desc){parent, shape, .style.fill.color = color});
}

static fsk_node *add_box(const set *s, fsk_node *parent, fsk_rect rect, fsk_color color) {
    return add_filled(s, parent, fsk_shape_rect(rect, 0), color);
}

static fsk_node *add_group(const set *s, fsk_node *parent) { return add_node(s->scene, (fsk_node_desc){parent}); }

static cairo_t *begin_cairo(const set *s) {
    rig_begin(s->stage.r, SIDE, SIDE, WHITE);
    rig_end(s->stage.r);
    return s->stage.r->cairo;
}

static void add_cairo_circle(cairo_t *cairo, double x, double y, double radius) {
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, x, y, radius, 0, 2 * FSK_PI);
}

static int64_t pixels_redrawn(const set *s) {
    fsk_scene_stats stats = fsk_scene_get_stats(s->scene);
    int64_t sum = 0;
    for (size_t i = 0; i < stats.area_count; i++) sum += stats.areas[i].width * stats.areas[i].height;
    return sum;
}

/* ---- Shapes and styles ---- */

static void each_kind_of_shape_is_drawn_as_cairo_draws_it(void **state) {
    set s = open_set(state, WHITE);
    cairo_t *c = begin_cairo(&s);
    fsk_node *group = add_node(s.scene, (fsk_node_desc){s.root, .origin = {48, 48}});
    fsk_node_rotate(group, 0.2f);
    fsk_node_scale(group, 0.9f, 0.8f);
    cairo_translate(c, 48, 48);
    cairo_rotate(c, 0.2);
    cairo_scale(c, 0.9, 0.8);
    cairo_translate(c, -48, -48);

    const fsk_point corners[] = {{60, 40}, {90, 45}, {70, 60}}, bends[] = {{8, 70}, {25, 88}, {40, 70}};
    fsk_path_add_svg(s.stage.r->path, "M55 70 C60 95 85 95 90 70z");
    const fsk_shape shapes[] = {fsk_shape_rect((fsk_rect){6, 6, 24, 18}, 0),
                                fsk_shape_circle(50, 16, 10),
                                fsk_shape_line(70, 8, 90, 28),
                                fsk_shape_ellipse(25, 46, 18, 9),
                                fsk_shape_polygon(corners, 3),
                                fsk_shape_polyline(bends, 3),
                                fsk_shape_path(s.stage.r->path)};
    for (size_t i = 0; i < COUNT(shapes); i++)
        add_node(s.scene, (fsk_node_desc){group, shapes[i], {{RED}, {BLUE}, {3, .join = FSK_JOIN_ROUND}}});
    fsk_path_reset(s.stage.r->path);

    cairo_rectangle(c, 6, 6, 24, 18);
    add_cairo_circle(c, 50, 16, 10);
    cairo_move_to(c, 70, 8), cairo_line_to(c, 90, 28);
    cairo_save(c), cairo_translate(c, 25, 46), cairo_scale(c, 2, 1), add_cairo_circle(c, 0, 0, 9), cairo_restore(c);
    cairo_move_to(c, 60, 40), cairo_line_to(c, 90, 45), cairo_line_to(c, 70, 60), cairo_close_path(c);
    cairo_move_to(c, 8, 70), cairo_line_to(c, 25, 88), cairo_line_to(c, 40, 70);
    cairo_move_to(c, 55, 70), cairo_curve_to(c, 60, 95, 85, 95, 90, 70), cairo_close_path(c);
    set_cairo_color(c, RED);
    cairo_fill_preserve(c);
    set_cairo_color(c, BLUE);
    cairo_set_line_width(c, 3);
    cairo_set_line_join(c, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(c);
    expect_like(show(&s), rig_cairo_picture(s.stage.r), EDGES);
    close_set(&s);
}

static void fill_and_stroke_have_their_own_opacity_and_order_and_the_node_fades_as_one(void **state) {
    set s = open_set(state, CLEAR);
    fsk_style style = {{RED, .transparency = 0.5f}, {BLUE}, {8}};
    fsk_node *box = add_node(s.scene, (fsk_node_desc){s.root, fsk_shape_rect((fsk_rect){20, 20, 50, 50}, 0), style});
    picture p = show(&s);
    expect_pixel(p, 45, 45, (fsk_color){1, 0, 0, 0.5f});
    expect_pixel(p, 22, 45, BLUE);

    style.stroke_first = true;
    fsk_node_set_style(box, &style);
    expect_pixel(show(&s), 22, 45, (fsk_color){0.5f, 0, 0.5f, 1});
    fsk_node_set_opacity(box, 0.5f);
    expect_pixel(show(&s), 22, 45, (fsk_color){0.5f, 0, 0.5f, 0.5f});
    close_set(&s);
}

static void crisp_edges_take_the_pixels_that_are_half_covered(void **state) {
    set s = open_set(state, WHITE);
    add_node(s.scene, (fsk_node_desc){
                          s.root, fsk_shape_rect((fsk_rect){10.3f, 10, 20.4f, 20}, 0), {{RED}, .crisp_edges = true}});
    add_node(s.scene,
             (fsk_node_desc){s.root, fsk_shape_line(50.3f, 10, 50.3f, 30), {.stroke = {RED}, .crisp_edges = true}});
    picture want = picture_filled(SIDE, SIDE, WHITE);
    for (int32_t y = 10; y < 30; y++)
        for (int32_t x = 10; x <= 50; x++)
            if (x < 31 || x == 50) memcpy(pixel_at(want, x, y), (uint8_t[]){255, 0, 0, 255}, 4);
    expect_same(show(&s), want);
    close_set(&s);
}

static void z_index_orders_siblings_and_ties_go_by_their_places(void **state) {
    set s = open_set(state, WHITE);
    fsk_node *red = add_box(&s, s.root, ALL, RED), *green = add_box(&s, s.root, ALL, GREEN);
    expect_pixel(show(&s), 5, 5, GREEN);
    fsk_node_set_z_index(red, 1);
    add_box(&s, s.root, ALL, BLUE);
    expect_pixel(show(&s), 5, 5, RED);
    fsk_node_set_z_index(red, 0);
    expect_pixel(show(&s), 5, 5, BLUE);
    fsk_node_set_parent(green, s.root, NULL);
    expect_pixel(show(&s), 5, 5, GREEN);
    fsk_node_set_visible(green, false);
    expect_pixel(show(&s), 5, 5, BLUE);
    close_set(&s);
}

static void a_blend_mode_sees_the_backdrop_unless_its_group_is_isolated(void **state) {
    set s = open_set(state, (fsk_color){1, 1, 0, 1});
    fsk_node *group = add_group(&s, s.root), *box = add_box(&s, group, ALL, (fsk_color){0, 1, 1, 1});
    fsk_node_set_effects(box, &(fsk_effects){FSK_COMPOSITE_MULTIPLY});
    expect_pixel(show(&s), 5, 5, GREEN);
    fsk_node_set_effects(group, &(fsk_effects){.isolate = true});
    expect_pixel(show(&s), 5, 5, (fsk_color){0, 1, 1, 1});
    close_set(&s);
}

static void a_shadow_follows_the_transform_whether_or_not_it_needs_a_layer(void **state) {
    set s = open_set(state, WHITE);
    fsk_node *box = add_box(&s, s.root, (fsk_rect){5, 5, 10, 10}, RED);
    fsk_node_set_effects(box, &(fsk_effects){.shadow = {BLUE, {15, 20}}});
    fsk_node_scale(box, 2, 2);
    expect_area(show(&s), (fsk_irect){40, 50, 20, 20}, BLUE);
    fsk_node_scale(box, 1, 0.5f);
    picture p = show(&s);
    expect_area(p, (fsk_irect){40, 25, 20, 10}, BLUE);
    expect_area(p, (fsk_irect){0, 35, SIDE, 60}, WHITE);
    close_set(&s);
}

static void a_mask_lies_in_the_masked_nodes_coordinates_and_follows_its_edits(void **state) {
    set s = open_set(state, CLEAR);
    fsk_node *box = add_box(&s, s.root, ALL, RED), *mask = add_box(&s, NULL, (fsk_rect){0, 0, 20, 20}, GREEN);
    fsk_node_translate(box, 30, 0);
    fsk_node_set_mask(box, mask, FSK_MASK_ALPHA);
    picture p = show(&s);
    expect_area(p, (fsk_irect){30, 0, 20, 20}, RED);
    expect_area(p, (fsk_irect){50, 0, 46, SIDE}, CLEAR);
    fsk_node_set_mask(box, mask, FSK_MASK_LUMINANCE);
    fsk_node_set_style(mask, &(fsk_style){{{0.5f, 0.5f, 0.5f, 1}}});
    expect_pixel(show(&s), 35, 5, (fsk_color){1, 0, 0, 0.5f});
    close_set(&s);
}

static void a_tile_repeats_sharply_at_any_zoom_and_follows_its_edits(void **state) {
    set s = open_set(state, WHITE);
    fsk_node *tile = add_group(&s, NULL), *dot = add_box(&s, tile, (fsk_rect){1, 1, 1, 1}, RED);
    fsk_scene_pattern pattern = {.tile = tile, .rect = {1, 1, 3, 2}};
    add_node(s.scene, (fsk_node_desc){s.root, fsk_shape_rect(ALL, 0), .style.fill.pattern = &pattern});
    for (int32_t zoom = 4; zoom <= 8; zoom *= 2) {
        fsk_color color = zoom == 4 ? RED : BLUE;
        fsk_scene_set_camera(s.scene, (fsk_camera){.zoom = (float)zoom});
        show(&s);
        fsk_node_set_style(dot, &(fsk_style){{color}});
        picture p = show(&s);
        for (int32_t y = 0; y < SIDE; y++)
            for (int32_t x = 0; x < SIDE; x++)
                expect_pixel(p, x, y, x / zoom % 3 == 1 && y / zoom % 2 == 1 ? color : WHITE);
    }
    fsk_node_destroy(tile);
    expect_same(show(&s), picture_filled(SIDE, SIDE, WHITE));
    close_set(&s);
}

static void draw_unruly(void *user, fsk_canvas *canvas) {
    *(int *)user += 1;
    for (int i = 0; i < 3; i++) fsk_canvas_restore(canvas);
    fsk_canvas_save(canvas);
    fsk_canvas_begin_layer(canvas, NULL);
    fsk_canvas_fill_rect(canvas, (fsk_rect){-100, -100, 300, 300}, fsk_paint_color(GREEN));
    fsk_canvas_clip_rect(canvas, (fsk_rect){0}, 0);
}

static void a_custom_node_stays_in_its_rectangle_and_leaves_no_state_behind(void **state) {
    set s = open_set(state, WHITE);
    int calls = 0;
    fsk_node *custom =
        add_node(s.scene, (fsk_node_desc){s.root, fsk_shape_custom((fsk_rect){0, 0, 20, 20}, draw_unruly, &calls)});
    fsk_node_translate(custom, 10, 10);
    fsk_node *box = add_box(&s, s.root, (fsk_rect){70, 70, 10, 10}, RED);
    picture p = show(&s);
    expect_area(p, (fsk_irect){10, 10, 20, 20}, GREEN);
    expect_area(p, (fsk_irect){30, 0, 40, SIDE}, WHITE);
    expect_area(p, (fsk_irect){70, 70, 10, 10}, RED);
    fsk_node_translate(box, 1, 1);
    show(&s);
    assert_int_equal(calls, 1);
    fsk_node_invalidate(custom);
    show(&s);
    assert_int_equal(calls, 2);

    fsk_node_translate(custom, 20, 0);
    fsk_node_rotate(custom, FSK_PI / 4);
    p = show(&s);
    expect_pixel(p, 30, 24, GREEN);
    expect_pixel(p, 18, 12, WHITE);
    close_set(&s);
}

static void clear_to_blue(void *user, const fsk_hosted_target *target) {
    (void)user;
    fsk_pass_begin(target->device, &(fsk_pass_desc){.target = target->target, .color[0].clear = BLUE});
    fsk_pass_end(target->device);
}

static void a_hosted_node_is_clipped_like_any_other(void **state) {
    set s = open_set(state, WHITE);
    fsk_shape hosted = {FSK_NODE_HOSTED, .hosted = {ALL, .draw = clear_to_blue}};
    add_node(s.scene, (fsk_node_desc){s.root, hosted, .clip = add_filled(&s, NULL, fsk_shape_circle(48, 48, 20), RED)});
    picture p = show(&s);
    expect_pixel(p, 48, 48, BLUE);
    expect_pixel(p, 30, 30, WHITE);
    close_set(&s);
}

/* ---- Clips ---- */

static void a_group_clips_to_the_union_of_its_children_whichever_way_they_wind(void **state) {
    set s = open_set(state, WHITE);
    cairo_t *c = begin_cairo(&s);
    const fsk_point backwards[] = {{20, 40}, {20, 85}, {60.5f, 85}, {60.5f, 40}};
    fsk_node *clip = add_group(&s, NULL);
    add_filled(&s, clip, fsk_shape_circle(35, 35, 25), CLEAR);
    add_filled(&s, clip, fsk_shape_polygon(backwards, 4), CLEAR);
    add_box(&s, clip, (fsk_rect){70, 5, 20, 20}, CLEAR);
    fsk_node_set_visible(add_box(&s, clip, ALL, CLEAR), false);
    fsk_node *box = add_box(&s, s.root, ALL, RED);
    fsk_node_set_clip(s.root, add_filled(&s, NULL, fsk_shape_circle(48, 48, 44), CLEAR), 0);

    for (int inverse = 0; inverse < 2; inverse++) {
        fsk_node_set_clip(box, clip, inverse ? FSK_NODE_CLIP_INVERSE : 0);
        cairo_reset_clip(c);
        set_cairo_color(c, WHITE);
        cairo_paint(c);
        cairo_push_group(c);
        set_cairo_color(c, inverse ? RED : WHITE);
        cairo_paint(c);
        add_cairo_circle(c, 35, 35, 25);
        cairo_rectangle(c, 20, 40, 40.5, 45);
        cairo_rectangle(c, 70, 5, 20, 20);
        set_cairo_color(c, inverse ? WHITE : RED);
        cairo_fill(c);
        cairo_pop_group_to_source(c);
        add_cairo_circle(c, 48, 48, 44);
        cairo_fill(c);
        expect_like(show(&s), rig_cairo_picture(s.stage.r), EDGES);
    }
    close_set(&s);
}

static void clips_on_a_clip_and_on_its_children_apply(void **state) {
    set s = open_set(state, WHITE);
    fsk_node *clip = add_group(&s, NULL);
    fsk_node_set_clip(add_box(&s, clip, (fsk_rect){0, 0, 40, 90}, CLEAR),
                      add_box(&s, NULL, (fsk_rect){0, 0, 90, 30}, CLEAR), 0);
    add_box(&s, clip, (fsk_rect){50, 0, 40, 90}, CLEAR);
    fsk_node_set_clip(clip, add_box(&s, NULL, (fsk_rect){10, 10, 60, 60}, CLEAR), 0);
    fsk_node_set_clip(add_box(&s, s.root, ALL, RED), clip, 0);
    picture p = show(&s);
    for (int32_t y = 0; y < SIDE; y++)
        for (int32_t x = 0; x < SIDE; x++)
            expect_pixel(p, x, y,
                         x >= 10 && x < 70 && y >= 10 && y < 70 && (x >= 50 || (x < 40 && y < 30)) ? RED : WHITE);
    close_set(&s);
}

static void a_shared_clip_moves_with_its_users_unless_it_is_in_the_world_and_can_be_destroyed(void **state) {
    set s = open_set(state, WHITE);
    fsk_node *clip = add_box(&s, NULL, (fsk_rect){0, 0, 10, 10}, BLACK);
    fsk_node *local = add_box(&s, s.root, (fsk_rect){0, 0, 30, 30}, RED);
    fsk_node *world = add_box(&s, s.root, (fsk_rect){0, 0, 40, 40}, BLUE);
    fsk_node_set_clip(local, clip, 0);
    fsk_node_set_clip(world, clip, FSK_NODE_CLIP_WORLD);
    fsk_node_translate(local, 50, 50);
    fsk_node_translate(world, -5, -5);
    show(&s);
    fsk_node_translate(clip, 15, 0);
    picture p = show(&s);
    expect_area(p, (fsk_irect){65, 50, 10, 10}, RED);
    expect_area(p, (fsk_irect){15, 0, 10, 10}, BLUE);
    expect_area(p, (fsk_irect){0, 0, 15, SIDE}, WHITE);
    expect_area(p, (fsk_irect){25, 0, 40, SIDE}, WHITE);

    fsk_node_destroy(clip);
    assert_null(fsk_node_get_clip(local, NULL));
    p = show(&s);
    expect_area(p, (fsk_irect){50, 50, 30, 30}, RED);
    expect_area(p, (fsk_irect){0, 0, 35, 35}, BLUE);
    close_set(&s);
}

/* ---- What is redrawn ---- */

static void expect_partial_to_equal_full(const set *s) {
    picture partial = show(s);
    assert_in_range(pixels_redrawn(s), 1, SIDE * SIDE * 3 / 4);
    fsk_scene_invalidate(s->scene, NULL);
    expect_like(partial, show(s), (tolerance){.worst = 1});
    assert_int_equal(pixels_redrawn(s), SIDE * SIDE);
}

static void changing_a_shadowed_circle_leaves_no_trace(void **state) {
    set s = open_set(state, WHITE);
    add_box(&s, s.root, (fsk_rect){10, 30, 80, 8}, GREEN);
    fsk_node *circle = add_filled(&s, s.root, fsk_shape_circle(30, 30, 12), RED);
    fsk_node_set_effects(circle, &(fsk_effects){.shadow = {BLACK, {9, 7}, 6}});
    assert_in_range(pixel_at(show(&s), 42, 42)[0], 0, 32);
    fsk_node_set_shape(circle, fsk_shape_circle(26, 28, 5));
    expect_partial_to_equal_full(&s);
    fsk_node_set_effects(circle, NULL);
    expect_partial_to_equal_full(&s);
    close_set(&s);
}

static void moving_a_shape_at_a_fractional_zoom_leaves_no_trace(void **state) {
    set s = open_set(state, (fsk_color){0, 0.5f, 1, 0.5f});
    add_filled(&s, s.root, fsk_shape_circle(30, 30, 25), (fsk_color){0, 1, 0, 0.5f});
    fsk_node *box =
        add_node(s.scene, (fsk_node_desc){s.root, fsk_shape_rect((fsk_rect){8, 8, 11, 7}, 0), {{RED}, {BLACK}}});
    fsk_scene_set_camera(s.scene, (fsk_camera){{0.37f, 0.81f}, 1.33f});
    show(&s);
    for (int i = 0; i < 10; i++) {
        fsk_node_translate(box, 2.7f, 1.9f);
        expect_partial_to_equal_full(&s);
    }
    close_set(&s);
}

static void a_shape_looks_the_same_once_it_is_also_a_clip(void **state) {
    set s = open_set(state, WHITE);
    fsk_node *box = add_filled(&s, s.root, (fsk_shape){FSK_NODE_RECT, {10, 10, 40, 30}, .radius = {14, 6}}, RED);
    picture before = show(&s);
    add_node(s.scene, (fsk_node_desc){.clip = box});
    fsk_scene_invalidate(s.scene, NULL);
    expect_same(show(&s), before);
    close_set(&s);
}

static void a_frame_with_no_visible_change_draws_nothing_and_says_so(void **state) {
    set s = open_set(state, WHITE);
    fsk_node *box = add_box(&s, s.root, (fsk_rect){5, 5, 10, 10}, RED);
    fsk_node *far = add_box(&s, s.root, (fsk_rect){500, 5, 10, 10}, RED), *hidden = add_group(&s, s.root);
    fsk_node *unseen = add_box(&s, hidden, ALL, RED), *loose = add_box(&s, NULL, ALL, RED);
    fsk_node_set_visible(hidden, false);
    show(&s);
    fsk_node_translate(box, 0, 0);
    fsk_node_set_id(box, "box");
    fsk_node_translate(far, 5, 5);
    fsk_node_translate(unseen, 5, 5);
    fsk_node_translate(loose, 5, 5);
    assert_int_equal(render(&s), FSK_NOT_READY);
    fsk_device_end_frame(s.stage.r->device);
    assert_int_equal(fsk_device_get_stats(s.stage.r->device).draws, 0);
    assert_int_equal(pixels_redrawn(&s), 0);

    fsk_scene_set_partial_redraw(s.scene, false);
    assert_int_equal(render(&s), FSK_NOT_READY);
    fsk_node_translate(box, 1, 0);
    assert_int_equal(render(&s), FSK_OK);
    assert_int_equal(pixels_redrawn(&s), SIDE * SIDE);
    close_set(&s);
}

static void only_the_dirty_areas_are_touched_and_only_nodes_in_them_are_drawn(void **state) {
    set s = open_set(state, WHITE);
    fsk_node *boxes[1600];
    for (int i = 0; i < 1600; i++) {
        int column = i % 40, row = i / 40;
        boxes[i] = add_box(&s, s.root, (fsk_rect){(float)column * 12 + 3, (float)row * 12 + 3, 4, 4}, RED);
    }
    show(&s);
    assert_int_equal(fsk_scene_get_stats(s.scene).shapes_drawn, 64);

    /* Behind the scene's back, so that what it does not redraw stays green. */
    fsk_canvas_begin(s.stage.r->canvas, &(fsk_canvas_frame){.texture = s.stage.frame.texture, .clear = GREEN});
    fsk_canvas_end(s.stage.r->canvas);
    fsk_node_set_style(boxes[0], &(fsk_style){{BLUE}});
    fsk_node_destroy(boxes[7 * 40 + 7]);
    picture p = show(&s);
    assert_int_equal(fsk_scene_get_stats(s.scene).area_count, 2);
    assert_int_equal(fsk_scene_get_stats(s.scene).shapes_drawn, 1);
    expect_area(p, (fsk_irect){3, 3, 4, 4}, BLUE);
    expect_area(p, (fsk_irect){87, 87, 4, 4}, WHITE);
    expect_area(p, (fsk_irect){12, 0, 70, SIDE}, GREEN);
    fsk_scene_invalidate(s.scene, &(fsk_rect){39, 39, 4, 4});
    expect_area(show(&s), (fsk_irect){39, 39, 4, 4}, RED);
    close_set(&s);
}

static void a_cached_group_draws_its_children_only_when_they_change(void **state) {
    set s = open_set(state, WHITE);
    fsk_node *group = add_node(s.scene, (fsk_node_desc){s.root, .effects.cached = true});
    fsk_node *box = add_box(&s, group, (fsk_rect){0, 0, 10, 10}, RED);
    fsk_node *below = add_box(&s, group, (fsk_rect){0, 150, 10, 10}, GREEN);
    show(&s);
    fsk_node_translate(group, 20, -100);
    expect_area(show(&s), (fsk_irect){20, 50, 10, 10}, GREEN);
    assert_int_equal(fsk_scene_get_stats(s.scene).shapes_drawn, 0);
    fsk_node_translate(box, 0, 110);
    expect_area(show(&s), (fsk_irect){20, 10, 10, 10}, RED);
    fsk_node_destroy(below);
    expect_area(show(&s), (fsk_irect){20, 50, 10, 10}, WHITE);
    close_set(&s);
}

static void a_group_that_is_redrawn_every_third_render_shows_its_changes_then(void **state) {
    set s = open_set(state, WHITE);
    fsk_node *group = add_node(s.scene, (fsk_node_desc){s.root, .effects = {.cached = true, .redraw_every = 3}});
    fsk_node *box = add_box(&s, group, (fsk_rect){0, 0, 10, 10}, RED);
    fsk_node *veil = add_box(&s, s.root, (fsk_rect){0, 0, 80, 20}, CLEAR);
    for (int32_t frame = 0; frame < 7; frame++) {
        if (frame <= 4) fsk_node_set_transform(box, (fsk_matrix){1, 0, 0, 1, 10 * (float)frame, 0});
        if (frame % 2) fsk_node_invalidate(veil);
        picture p = show(&s);
        int32_t shown = frame == 6 ? 4 : frame / 3 * 3;
        for (int32_t i = 0; i < 7; i++) expect_area(p, (fsk_irect){10 * i, 0, 10, 10}, i == shown ? RED : WHITE);
        assert_int_equal(fsk_scene_get_stats(s.scene).waiting, frame % 3 != 0);
    }
    close_set(&s);
}

static void one_node_can_be_drawn_alone_with_its_world_clip_in_place(void **state) {
    set s = open_set(state, CLEAR);
    fsk_node *group = add_group(&s, s.root), *box = add_box(&s, group, ALL, RED);
    add_box(&s, group, ALL, BLUE);
    fsk_node_translate(group, 30, 30);
    fsk_node_set_clip(box, add_box(&s, NULL, (fsk_rect){40, 40, 10, 10}, BLACK), FSK_NODE_CLIP_WORLD);
    picture p = stage_show_node(&s.stage, box, (fsk_matrix){.a = 2, .d = 2});
    expect_area(p, (fsk_irect){20, 20, 20, 20}, RED);
    expect_area(p, (fsk_irect){40, 0, 56, SIDE}, CLEAR);
    expect_area(stage_show_node(&s.stage, group, IDENTITY), (fsk_irect){30, 30, 66, 66}, BLUE);
    close_set(&s);
}

static void a_scene_takes_its_images_to_another_device_and_outlives_its_canvas(void **state) {
    set s = open_set(state, WHITE);
    uint8_t pixels[] = {255, 0, 0, 255, 9, 9, 9, 9, 0, 0, 255, 255, 9, 9, 9, 9};
    fsk_scene_image *image;
    assert_int_equal(fsk_scene_image_create(s.scene, &(fsk_image_desc){NULL, 1, 2, pixels, 8}, &image), FSK_OK);
    memset(pixels, 0, sizeof pixels);
    fsk_node *tile = add_node(s.scene, (fsk_node_desc){s.root, fsk_shape_image(image, (fsk_rect){0, 0, 8, 16}),
                                                       .style.image_filter = FSK_IMAGE_FILTER_NEAREST});
    fsk_scene_image_release(image);
    add_node(s.scene, (fsk_node_desc){s.root, fsk_shape_rect((fsk_rect){32, 32, 32, 32}, 0), .effects.cached = true,
                                      .style.fill.pattern = &(fsk_scene_pattern){.tile = tile, .rect = {0, 0, 8, 16}}});
    picture first = show(&s);
    expect_area(first, (fsk_irect){0, 0, 8, 8}, RED);
    expect_area(first, (fsk_irect){32, 56, 32, 8}, BLUE);

    stage other = stage_open(rig_open((rig_options){0}), SIDE, SIDE, WHITE);
    expect_same(stage_show(&other, s.scene), first);
    stage_close(&other);
    rig_open((rig_options){.backend = "null"}); /* in place of that one, whose canvas and device go */
    expect_same(show(&s), first);
    close_set(&s);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(each_kind_of_shape_is_drawn_as_cairo_draws_it),
        PICTURE_TEST(fill_and_stroke_have_their_own_opacity_and_order_and_the_node_fades_as_one),
        PICTURE_TEST(crisp_edges_take_the_pixels_that_are_half_covered),
        PICTURE_TEST(z_index_orders_siblings_and_ties_go_by_their_places),
        PICTURE_TEST(a_blend_mode_sees_the_backdrop_unless_its_group_is_isolated),
        PICTURE_TEST(a_shadow_follows_the_transform_whether_or_not_it_needs_a_layer),
        PICTURE_TEST(a_mask_lies_in_the_masked_nodes_coordinates_and_follows_its_edits),
        PICTURE_TEST(a_tile_repeats_sharply_at_any_zoom_and_follows_its_edits),
        PICTURE_TEST(a_custom_node_stays_in_its_rectangle_and_leaves_no_state_behind),
        PICTURE_TEST(a_hosted_node_is_clipped_like_any_other),
        PICTURE_TEST(a_group_clips_to_the_union_of_its_children_whichever_way_they_wind),
        PICTURE_TEST(clips_on_a_clip_and_on_its_children_apply),
        PICTURE_TEST(a_shared_clip_moves_with_its_users_unless_it_is_in_the_world_and_can_be_destroyed),
        PICTURE_TEST(changing_a_shadowed_circle_leaves_no_trace),
        PICTURE_TEST(moving_a_shape_at_a_fractional_zoom_leaves_no_trace),
        PICTURE_TEST(a_shape_looks_the_same_once_it_is_also_a_clip),
        PICTURE_TEST(a_frame_with_no_visible_change_draws_nothing_and_says_so),
        PICTURE_TEST(only_the_dirty_areas_are_touched_and_only_nodes_in_them_are_drawn),
        PICTURE_TEST(a_cached_group_draws_its_children_only_when_they_change),
        PICTURE_TEST(a_group_that_is_redrawn_every_third_render_shows_its_changes_then),
        PICTURE_TEST(one_node_can_be_drawn_alone_with_its_world_clip_in_place),
        PICTURE_TEST(a_scene_takes_its_images_to_another_device_and_outlives_its_canvas),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
