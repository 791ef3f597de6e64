/* A scene with no device: its tree, properties, spaces, bounds and picking. Built once with text and once without. */
#include "checked_host.h"

#ifdef WITH_TEXT
#include "font_files.h"

#include <frisket/scene_text.h>
#else
#include <frisket/scene.h>
#endif

#include <math.h>

#define INK ((fsk_color){0, 0, 0, 1})

typedef struct bench {
    checked_host host;
    fsk_scene *scene;
    fsk_node *root;
} bench;

static int set_up(void **state) {
    bench *b = *state = malloc(sizeof *b);
    if (!b || fsk_scene_create(checked_host_reset(&b->host), &b->scene) != FSK_OK) return 1;
    b->root = fsk_scene_get_root(b->scene);
    return 0;
}

static int tear_down(void **state) {
    bench *b = *state;
    fsk_scene_destroy(b->scene);
    int faults = b->host.blocks != 0 || b->host.errors != 0;
    free(b);
    return faults;
}

static fsk_node *add(bench *b, fsk_node_desc desc) {
    fsk_node *node = NULL;
    assert_int_equal(fsk_node_create(b->scene, &desc, &node), FSK_OK);
    return node;
}

static fsk_node *add_box(bench *b, fsk_node *parent, fsk_rect rect) {
    return add(b, (fsk_node_desc){parent, fsk_shape_rect(rect, 0), {{INK}}});
}

static fsk_node *pick(bench *b, fsk_pick where) {
    fsk_node *node;
    assert_int_equal(fsk_scene_pick(b->scene, &where, &node), FSK_OK);
    return node;
}

static fsk_node *at(bench *b, float x, float y) { return pick(b, (fsk_pick){.area = {x, y}}); }

static void expect_refusal(bench *b, fsk_result result, const char *mention) {
    assert_int_equal(result, FSK_ERROR_INVALID_ARGUMENT);
    assert_error_mentions(&b->host, mention);
}

static void expect_bounds(const fsk_node *node, fsk_bounds_kind kind, fsk_space space, fsk_rect want) {
    fsk_rect got;
    assert_int_equal(fsk_node_get_bounds(node, kind, space, &got), FSK_OK);
    if (fabsf(got.x - want.x) + fabsf(got.y - want.y) + fabsf(got.width - want.width) +
            fabsf(got.height - want.height) >
        0.02f)
        fail_msg("the bounds are %g %g %g %g, not %g %g %g %g", got.x, got.y, got.width, got.height, want.x, want.y,
                 want.width, want.height);
}

static void expect_conversion(const fsk_node *node, fsk_space from, fsk_point point, fsk_space to, fsk_point want) {
    assert_true(fsk_node_convert_point(node, from, to, &point));
    assert_float_equal(point.x, want.x, 1e-3f);
    assert_float_equal(point.y, want.y, 1e-3f);
}

/* ---- Properties and the tree ---- */

static void what_a_node_is_given_is_copied_and_can_be_read_back(void **state) {
    bench *b = *state;
    char id[] = "wave";
    float dashes[] = {4, 2};
    fsk_point points[] = {{1, 2}, {3, 4}};
    fsk_gradient_stop stops[] = {{0, INK}, {0.75f, INK}};
    fsk_gradient gradient = {FSK_GRADIENT_RADIAL, .end_radius = 9, .stops = stops, .stop_count = 2};
    fsk_layer_filter blur = {FSK_LAYER_FILTER_BLUR, {2, 3}};
    fsk_node *node = add(b, (fsk_node_desc){b->root,
                                            fsk_shape_polyline(points, 2),
                                            {{.gradient = &gradient}, {INK}, {5, FSK_CAP_ROUND, .dashes = dashes, 2}},
                                            .effects = {FSK_COMPOSITE_SCREEN, .filters = &blur, 1},
                                            .z_index = -4,
                                            .picking = FSK_PICKING_OUTLINE,
                                            .id = id,
                                            .user = b});
    id[0] = 0;
    dashes[1] = points[1].y = stops[1].offset = gradient.end_radius = blur.deviation.y = 0;

    /* What a getter points to can go back into a setter, even in another role. */
    for (int round = 0; round < 3; round++) {
        fsk_style style = fsk_node_get_style(node);
        fsk_effects effects = fsk_node_get_effects(node);
        const fsk_gradient *kept = round % 2 ? style.stroke.gradient : style.fill.gradient;
        assert_true(kept->kind == FSK_GRADIENT_RADIAL && kept->end_radius == 9 && kept->stops[1].offset == 0.75f);
        assert_true(style.line.width == 5 && style.line.cap == FSK_CAP_ROUND && style.line.dashes[1] == 2);
        assert_true(effects.composite == FSK_COMPOSITE_SCREEN && effects.filters[0].deviation.y == 3);
        assert_true(fsk_node_get_shape(node).point_count == 2 && fsk_node_get_shape(node).points[1].y == 4);
        assert_string_equal(fsk_node_get_id(node), "wave");
        effects.shadow = (fsk_shadow){INK, {1, 1}};
        assert_int_equal(fsk_node_set_style(node, &(fsk_style){style.stroke, style.fill, style.line}), FSK_OK);
        assert_int_equal(fsk_node_set_effects(node, &effects), FSK_OK);
        assert_int_equal(fsk_node_set_shape(node, fsk_node_get_shape(node)), FSK_OK);
        assert_int_equal(fsk_node_set_id(node, fsk_node_get_id(node)), FSK_OK);
    }
    assert_true(fsk_node_get_z_index(node) == -4 && fsk_node_get_picking(node) == FSK_PICKING_OUTLINE);
    assert_true(fsk_node_get_user(node) == b && fsk_node_get_scene(node) == b->scene);
    assert_ptr_equal(fsk_node_find(b->root, "wave"), node);
    assert_null(fsk_node_find(b->root, "wav"));
}

static void an_image_lasts_as_long_as_something_uses_it(void **state) {
    bench *b = *state;
    const uint8_t pixel[] = {1, 2, 3, 4};
    fsk_scene_image *image;
    assert_int_equal(fsk_scene_image_create(b->scene, &(fsk_image_desc){NULL, 1, 1, pixel}, &image), FSK_OK);
    fsk_node *node =
        add(b, (fsk_node_desc){b->root, fsk_shape_circle(0, 0, 1), {{.pattern = &(fsk_scene_pattern){image}}}});
    fsk_scene_image_release(image);
    assert_int_equal(fsk_node_set_style(node, &(fsk_style){.stroke = fsk_node_get_style(node).fill}), FSK_OK);
    assert_int_equal(fsk_node_set_shape(node, fsk_shape_image(image, (fsk_rect){0, 0, 1, 1})), FSK_OK);
    assert_int_equal(fsk_node_set_style(node, NULL), FSK_OK);
    assert_memory_equal(fsk_scene_image_describe(fsk_node_get_shape(node).image).pixels, pixel, 4);
    long blocks = b->host.blocks;
    assert_int_equal(fsk_node_set_shape(node, fsk_shape_polygon(NULL, 0)), FSK_OK);
    assert_int_equal(b->host.blocks, blocks + 2 - 1); /* a path's verbs and points, less the image */
}

static void a_cycle_is_refused_however_it_is_made(void **state) {
    bench *b = *state;
    fsk_node *group = add(b, (fsk_node_desc){b->root}), *child = add_box(b, group, (fsk_rect){0, 0, 9, 9});
    fsk_node *clip = add(b, (fsk_node_desc){0}), *part = add_box(b, clip, (fsk_rect){0, 0, 5, 5});
    assert_int_equal(fsk_node_set_clip(child, clip, 0), FSK_OK);
    fsk_style tiled = {{.pattern = &(fsk_scene_pattern){.tile = group}}};
    /* Small and large trees are searched in different ways. */
    for (int round = 0; round < 2; round++) {
        expect_refusal(b, fsk_node_set_clip(child, child, 0), "cycle");
        expect_refusal(b, fsk_node_set_clip(child, b->root, 0), "cycle");
        expect_refusal(b, fsk_node_set_clip(part, child, 0), "cycle");
        expect_refusal(b, fsk_node_set_mask(clip, group, FSK_MASK_ALPHA), "cycle");
        expect_refusal(b, fsk_node_set_style(part, &tiled), "cycle");
        expect_refusal(b, fsk_node_set_parent(group, clip, NULL), "cycle");
        expect_refusal(b, fsk_node_set_parent(group, group, NULL), "cycle");
        expect_refusal(b, fsk_node_create(b->scene, &(fsk_node_desc){clip, .clip = group}, NULL), "cycle");
        for (int i = 0; i < 30; i++) add(b, (fsk_node_desc){i % 2 ? group : clip});
    }
    assert_ptr_equal(fsk_node_get_clip(child, NULL), clip);
    assert_int_equal(fsk_node_set_clip(group, child, 0), FSK_OK);
    assert_ptr_equal(at(b, 2, 2), child);
    assert_null(at(b, 7, 7));
}

static void misuse_is_refused_with_its_cause(void **state) {
    bench *b = *state;
    fsk_scene *other;
    fsk_scene_image *image;
    assert_int_equal(fsk_scene_create(NULL, &other), FSK_OK);
    fsk_node *box = add_box(b, b->root, (fsk_rect){0, 0, 9, 9}), *group = add(b, (fsk_node_desc){b->root});
    expect_refusal(b, fsk_node_set_clip(box, fsk_scene_get_root(other), 0), "different scenes");
    expect_refusal(b, fsk_node_set_parent(box, fsk_scene_get_root(other), NULL), "different scenes");
    expect_refusal(b, fsk_node_set_parent(group, box, NULL), "not a group");
    expect_refusal(b, fsk_node_set_parent(b->root, group, NULL), "root");
    expect_refusal(b, fsk_node_set_parent(box, group, box), "`before`");
    expect_refusal(b, fsk_node_set_shape(group, fsk_shape_circle(0, 0, 1)), "group");
    expect_refusal(b, fsk_node_set_style(group, NULL), "group");
    expect_refusal(b, fsk_node_set_shape(box, fsk_shape_path(NULL)), "`path`");
    expect_refusal(b, fsk_node_set_shape(box, fsk_shape_polygon(NULL, 3)), "`points`");
    expect_refusal(b, fsk_node_set_shape(box, (fsk_shape){FSK_NODE_TEXT}), "fsk_shape_text");
    expect_refusal(b, fsk_node_set_shape(box, (fsk_shape){(fsk_node_kind)99}), "kind");
    expect_refusal(b, fsk_node_set_style(box, &(fsk_style){.line.dash_count = 2}), "`dashes`");
    expect_refusal(b, fsk_node_set_style(box, &(fsk_style){.fill.gradient = &(fsk_gradient){.stop_count = 1}}),
                   "stops");
    expect_refusal(b, fsk_node_set_effects(box, &(fsk_effects){.filter_count = 1}), "`filters`");
    expect_refusal(b, fsk_node_set_clip(box, group, 64), "flags");
    expect_refusal(b, fsk_scene_set_camera(b->scene, (fsk_camera){.zoom = NAN}), "camera");
    expect_refusal(b, fsk_scene_zoom_at(b->scene, (fsk_point){0, 0}, 0), "zoom");
    expect_refusal(b, fsk_scene_image_create(b->scene, &(fsk_image_desc){NULL, 1, 1}, &image), "`pixels`");
    fsk_scene_destroy(other);
    assert_ptr_equal(at(b, 5, 5), box);
}

static void points_go_between_the_window_the_world_and_a_node(void **state) {
    bench *b = *state;
    fsk_node *group = add(b, (fsk_node_desc){b->root, .transform = {2, 0, 0, 2, 100, 0}});
    fsk_node *node = add(b, (fsk_node_desc){group, .origin = {10, 10}});
    fsk_node_rotate(node, FSK_PI / 2);
    fsk_scene_set_camera(b->scene, (fsk_camera){{5, 7}, 3});
    const fsk_point places[] = {{20, 10}, {10, 20}, {120, 40}, {365, 127}};
    for (fsk_space from = FSK_SPACE_LOCAL; from <= FSK_SPACE_WINDOW; from++)
        for (fsk_space to = FSK_SPACE_LOCAL; to <= FSK_SPACE_WINDOW; to++)
            expect_conversion(node, from, places[from], to, places[to]);
    assert_int_equal(fsk_scene_zoom_at(b->scene, places[FSK_SPACE_WINDOW], 0.5f), FSK_OK);
    expect_conversion(node, FSK_SPACE_LOCAL, (fsk_point){21, 10}, FSK_SPACE_WINDOW, (fsk_point){365, 130});
    fsk_node_scale(group, 0, 1);
    assert_false(fsk_node_convert_point(node, FSK_SPACE_WORLD, FSK_SPACE_LOCAL, &(fsk_point){0, 0}));
}

/* ---- Bounds ---- */

static void bounds_are_tight_and_are_cut_by_every_clip_above(void **state) {
    bench *b = *state;
    fsk_node *group = add(b, (fsk_node_desc){b->root, .transform = {1, 0, 0, 1, 100, 0}});
    fsk_node *circle = add(b, (fsk_node_desc){group, fsk_shape_circle(0, 0, 10), {{INK}, {INK}, {4}}});
    fsk_node_set_visible(add_box(b, group, (fsk_rect){0, 0, 500, 500}), false);
    fsk_node_rotate(circle, FSK_PI / 4);
    expect_bounds(group, FSK_BOUNDS_GEOMETRY, FSK_SPACE_LOCAL, (fsk_rect){-10, -10, 20, 20});
    expect_bounds(group, FSK_BOUNDS_SHAPE, FSK_SPACE_WORLD, (fsk_rect){88, -12, 24, 24});

    fsk_node_set_transform(circle, fsk_matrix_identity());
    fsk_node_set_effects(circle, &(fsk_effects){.shadow = {INK, {30, 0}, 1}});
    expect_bounds(circle, FSK_BOUNDS_PAINTED, FSK_SPACE_PARENT, (fsk_rect){-12, -14, 56, 28});
    fsk_node_set_clip(group, add_box(b, NULL, (fsk_rect){0, -50, 100, 100}), 0);
    fsk_node_set_clip(b->root, add_box(b, NULL, (fsk_rect){0, 5, 500, 500}), 0);
    fsk_scene_set_camera(b->scene, (fsk_camera){.zoom = 2});
    expect_bounds(circle, FSK_BOUNDS_SHAPE, FSK_SPACE_WINDOW, (fsk_rect){200, 10, 24, 14});
    expect_bounds(circle, FSK_BOUNDS_GEOMETRY, FSK_SPACE_WORLD, (fsk_rect){90, -10, 20, 20});
    fsk_node_translate(circle, -40, 0);
    expect_bounds(circle, FSK_BOUNDS_SHAPE, FSK_SPACE_WORLD, (fsk_rect){0});
}

/* ---- Picking ---- */

static void clipped_away_parts_of_a_shape_are_missed_under_nested_clips(void **state) {
    bench *b = *state;
    fsk_node *outer =
        add(b, (fsk_node_desc){b->root, .clip = add(b, (fsk_node_desc){.shape = fsk_shape_circle(40, 50, 30)})});
    fsk_node *box = add_box(b, outer, (fsk_rect){0, 0, 100, 100});
    fsk_node_set_clip(box, add(b, (fsk_node_desc){.shape = fsk_shape_circle(70, 50, 30)}), 0);
    for (int y = 0; y < 100; y++) {
        for (int x = 0; x < 100; x++) {
            float furthest = hypotf(fmaxf(fabsf((float)x - 40), fabsf((float)x - 70)), (float)y - 50);
            if (fabsf(furthest - 30) > 0.05f) assert_ptr_equal(at(b, (float)x, (float)y), furthest < 30 ? box : NULL);
        }
    }
    /* The lens's tip is at y = 24.02. Each circle alone reaches into the first of these. */
    assert_null(pick(b, (fsk_pick){{30, 0, 50, 23.8f}}));
    assert_ptr_equal(pick(b, (fsk_pick){{30, 0, 50, 24.3f}}), box);
}

static void all_nodes_are_found_from_the_top_down_less_those_left_out(void **state) {
    bench *b = *state;
    fsk_rect rect = {0, 0, 10, 10};
    fsk_node *raised = add_box(b, b->root, rect), *group = add(b, (fsk_node_desc){b->root});
    fsk_node *inner = add_box(b, group, rect), *last = add_box(b, b->root, rect), *found[3] = {0};
    fsk_node_set_z_index(raised, 1);
    fsk_node_set_visible(add_box(b, b->root, rect), false);
    size_t count;
    assert_int_equal(fsk_scene_pick_all(b->scene, &(fsk_pick){.area = {5, 5}}, found, 2, &count), FSK_OK);
    assert_true(count == 3 && found[0] == raised && found[1] == last && !found[2]);
    assert_ptr_equal(pick(b, (fsk_pick){{5, 5}, .except = raised}), last);
    fsk_node_set_picking(last, FSK_PICKING_NEVER);
    assert_ptr_equal(pick(b, (fsk_pick){{5, 5}, .except = raised}), inner);
    fsk_node_set_picking(group, FSK_PICKING_NEVER);
    assert_null(pick(b, (fsk_pick){{5, 5}, .except = raised}));
}

static void a_thin_line_is_hit_within_the_tolerance_at_any_zoom(void **state) {
    bench *b = *state;
    fsk_node *line = add(b, (fsk_node_desc){b->root, fsk_shape_line(0, 0, 1000, 0), {.stroke = {INK}}});
    fsk_scene_set_camera(b->scene, (fsk_camera){.zoom = 0.1f});
    assert_ptr_equal(at(b, 50, 0.04f), line);
    assert_null(at(b, 50, 0.06f));
    assert_ptr_equal(pick(b, (fsk_pick){{50, 2.9f}, 3}), line);
    assert_ptr_equal(pick(b, (fsk_pick){{50, 2.9f, 5, 5}, 3}), line);
    assert_null(pick(b, (fsk_pick){{50, 3.1f}, 3}));
    fsk_node_set_clip(line, add_box(b, NULL, (fsk_rect){0, -10, 1000, 20}), 0);
    assert_null(pick(b, (fsk_pick){{50, 2}, 3}));
}

static void a_hollow_shape_is_hit_inside_only_if_it_asks_to_be(void **state) {
    bench *b = *state;
    fsk_node *ring = add(b, (fsk_node_desc){b->root, fsk_shape_circle(0, 0, 20), {.stroke = {INK}}});
    assert_null(pick(b, (fsk_pick){{-13, -13, 26, 26}}));
    assert_ptr_equal(pick(b, (fsk_pick){{-14, -14, 28, 28}}), ring);
    assert_null(pick(b, (fsk_pick){{15, 15, 9, 9}}));
    fsk_node_set_picking(ring, FSK_PICKING_OUTLINE);
    assert_ptr_equal(at(b, 0, 0), ring);
}

#ifdef WITH_TEXT
/* At this size DejaVu Sans Mono's cells are 123.3 wide. An O is hollow from about x = 33 to 90, half way up. */
static fsk_node *add_text(bench *b, fsk_node *parent, const char *text) {
    fsk_fonts *fonts;
    fsk_text_style style = {.size = EM / 10.0f};
    assert_int_equal(fsk_fonts_create(&(fsk_fonts_desc){.no_system_fonts = true}, &fonts), FSK_OK);
    assert_int_equal(fsk_font_create(fonts, &(fsk_font_desc){.path = MONO_FILE}, &style.font), FSK_OK);
    fsk_node *node = add(b, (fsk_node_desc){parent, fsk_shape_text(text, 0, 0, &style), {{INK}}});
    fsk_fonts_destroy(fonts);
    return node;
}

static void clipped_away_parts_of_text_are_missed_under_nested_clips(void **state) {
    bench *b = *state;
    fsk_node *group = add(b, (fsk_node_desc){b->root, .clip = add_box(b, NULL, (fsk_rect){0, -200, 246, 400})});
    fsk_node *text = add_text(b, group, "OOO");
    fsk_node_set_clip(text, add_box(b, NULL, (fsk_rect){123, -200, 400, 400}), 0);
    assert_null(at(b, 22, -75));
    assert_null(at(b, 246 + 22, -75));
    assert_ptr_equal(at(b, 123 + 62, -75), text);
    fsk_node_set_picking(text, FSK_PICKING_OUTLINE);
    assert_null(at(b, 123 + 62, -75));
    assert_ptr_equal(at(b, 123 + 22, -75), text);
}

static void text_clips_by_its_glyphs_and_keeps_its_font(void **state) {
    bench *b = *state;
    fsk_node *text = add_text(b, NULL, "O"), *box = add_box(b, b->root, (fsk_rect){0, -200, 400, 400});
    fsk_node_set_clip(box, text, 0);
    assert_ptr_equal(at(b, 22, -75), box);
    assert_null(at(b, 62, -75));

    fsk_shape shape = fsk_node_get_shape(text);
    assert_string_equal(fsk_font_get_info(shape.text_style->font)->family, "DejaVu Sans Mono");
    shape.text = " O";
    for (long failing = 1;; failing++) {
        b->host.failing_allocation = b->host.allocations + failing;
        if (fsk_node_set_shape(text, shape) == FSK_OK) break;
        assert_error_mentions(&b->host, "memory");
        assert_string_equal(fsk_node_get_shape(text).text, "O");
    }
    b->host.failing_allocation = 0;
    assert_null(at(b, 22, -75));
    expect_bounds(text, FSK_BOUNDS_GEOMETRY, FSK_SPACE_LOCAL,
                  (fsk_rect){0, -ASCENT / 10.0f, MONO_ADVANCE / 5.0f, LINE / 10.0f});
}
#endif

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(what_a_node_is_given_is_copied_and_can_be_read_back),
        TEST(an_image_lasts_as_long_as_something_uses_it),
        TEST(a_cycle_is_refused_however_it_is_made),
        TEST(misuse_is_refused_with_its_cause),
        TEST(points_go_between_the_window_the_world_and_a_node),
        TEST(bounds_are_tight_and_are_cut_by_every_clip_above),
        TEST(clipped_away_parts_of_a_shape_are_missed_under_nested_clips),
        TEST(all_nodes_are_found_from_the_top_down_less_those_left_out),
        TEST(a_thin_line_is_hit_within_the_tolerance_at_any_zoom),
        TEST(a_hollow_shape_is_hit_inside_only_if_it_asks_to_be),
#ifdef WITH_TEXT
        TEST(clipped_away_parts_of_text_are_missed_under_nested_clips),
        TEST(text_clips_by_its_glyphs_and_keeps_its_font),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
