/* A scene's memory: running out of it, needing none in a steady frame, and trees that are very deep or wide. */
#include "canvas/canvas.h"
#include "kit/stage.h"

#include <math.h>

enum { SIDE = 64, MANY = 100000 };

/* ---- Running out ---- */

enum { CLIP, TILE, MASK, CROWD, LAYER, LINE, PICTURE, PATTERNED, PART_COUNT, CROWD_SIZE = 40 };

typedef struct work {
    rig *r;
    stage stage;
    fsk_scene *scene;
    fsk_scene_image *image;
    fsk_node *parts[PART_COUNT];
    int failures;
} work;

/* A call that fails for want of memory must say so once, change nothing, and then succeed. */
static bool must_retry(work *w, fsk_result result) {
    if (result >= FSK_OK) return false;
    assert_int_equal(result, FSK_ERROR_OUT_OF_MEMORY);
    assert_error_mentions(&w->r->host, "memory");
    assert_int_equal(++w->failures, 1);
    return true;
}

#define INSIST(w, call) while (must_retry(w, call))

static fsk_node *make(work *w, fsk_node_desc desc) {
    fsk_node *node;
    INSIST(w, fsk_node_create(w->scene, &desc, &node)) assert_null(node);
    return node;
}

static void build(work *w) {
    static const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 255, 9, 9, 9, 0};
    static const fsk_point points[] = {{4, 4}, {60, 10}, {8, 30}, {56, 60}};
    static const fsk_gradient_stop stops[] = {{0, {1, 0, 0, 1}}, {1, {0, 0, 1, 1}}};
    static const fsk_gradient gradient = {.end = {SIDE, 0}, .stops = stops, .stop_count = 2};
    static const fsk_layer_filter blur = {FSK_LAYER_FILTER_BLUR, {1, 1}};
    static const float dashes[] = {5, 3};
    fsk_node **parts = w->parts;
    INSIST(w, fsk_scene_create(&w->r->host.host, &w->scene)) assert_null(w->scene);
    INSIST(w, fsk_scene_image_create(w->scene, &(fsk_image_desc){NULL, 2, 2, pixels}, &w->image)) assert_null(w->image);
    fsk_node *root = fsk_scene_get_root(w->scene);

    parts[CLIP] = make(w, (fsk_node_desc){0});
    make(w, (fsk_node_desc){parts[CLIP], fsk_shape_ellipse(30, 30, 28, 20)});
    make(w, (fsk_node_desc){parts[CLIP], fsk_shape_path(w->r->path), .origin = {1, 1}});
    parts[TILE] = make(w, (fsk_node_desc){.shape = fsk_shape_circle(3, 3, 2), .style.fill.color = BLUE});
    parts[MASK] = make(w, (fsk_node_desc){.shape = fsk_shape_circle(32, 32, 30), .style.fill.gradient = &gradient});
    parts[CROWD] = make(w, (fsk_node_desc){root, .clip = parts[CLIP], .id = "crowd"});
    for (int i = 0; i < CROWD_SIZE; i++)
        make(w,
             (fsk_node_desc){parts[CROWD], fsk_shape_circle((float)(i * 7 % 60), (float)(i * 11 % 60), 3), {{GREEN}}});
    parts[LAYER] = make(w, (fsk_node_desc){root, .effects = {.filters = &blur, 1, .cached = true, .redraw_every = 2}});
    INSIST(w, fsk_node_set_mask(parts[LAYER], parts[MASK], FSK_MASK_ALPHA))
    assert_null(fsk_node_get_mask(parts[LAYER], NULL));
    parts[LINE] = make(w, (fsk_node_desc){root, fsk_shape_polyline(points, 2), .clip = parts[CLIP],
                                          .style = {.stroke = {RED}, {3, .dashes = dashes, 2}, .crisp_edges = true}});
    INSIST(w, fsk_node_set_shape(parts[LINE], fsk_shape_polygon(points, 4)))
    assert_int_equal(fsk_node_get_shape(parts[LINE]).points[1].x, 60);
    parts[PICTURE] = make(w, (fsk_node_desc){root, fsk_shape_image(w->image, (fsk_rect){20, 20, 30, 30})});
    INSIST(w, fsk_node_set_parent(parts[PICTURE], parts[LAYER], NULL))
    assert_ptr_equal(fsk_node_get_parent(parts[PICTURE]), root);
    fsk_scene_pattern pattern = {.tile = parts[TILE], .rect = {0, 0, 6, 6}};
    parts[PATTERNED] = make(w, (fsk_node_desc){root, fsk_shape_rect((fsk_rect){0, 40, 30, 20}, 4),
                                               .style.fill.pattern = &pattern, .effects.shadow = {BLACK, {2, 2}, 2}});
}

typedef struct answers {
    size_t picked;
    fsk_rect bounds;
} answers;

static answers move_ask_and_render(work *w, float step) {
    answers a;
    fsk_node_translate(fsk_node_get_child(w->parts[CROWD], 7), step, 0);
    fsk_node_translate(w->parts[TILE], step / 4, 0);
    fsk_node_set_z_index(fsk_node_get_child(w->parts[CROWD], 7), 0);
    INSIST(w, fsk_scene_pick_all(w->scene, &(fsk_pick){{0, 0, 25, 25}, 2}, NULL, 0, &a.picked)) continue;
    INSIST(w, fsk_node_get_bounds(w->parts[LINE], FSK_BOUNDS_PAINTED, FSK_SPACE_WINDOW, &a.bounds)) continue;
    INSIST(w, fsk_scene_render(w->scene, w->r->canvas, &w->stage.frame)) continue;
    return a;
}

static work start_work(rig *r) {
    fsk_path_reset(r->path);
    fsk_path_add_svg(r->path, "M5 60 L32 2 L60 60z");
    return (work){r, stage_open(r, SIDE, SIDE, WHITE)};
}

static void each_allocation_can_fail_and_the_scene_goes_on(void **state) {
    rig *r = *state;
    work w = start_work(r);
    answers right = {0};
    picture want = {0};
    int failures = 0;
    for (long failing = 0;; failing++) {
        picture_note("allocation %ld", failing);
        r->host.allocations = w.failures = 0;
        r->host.failing_allocation = failing;
        build(&w);
        move_ask_and_render(&w, 0);
        answers got = move_ask_and_render(&w, 2);
        bool reached = r->host.allocations >= failing;
        r->host.failing_allocation = 0;
        picture drawn = rig_read(r, w.stage.frame.texture, NULL);
        if (failing == 0) right = got, want = drawn;
        expect_like(drawn, want, (tolerance){.worst = 1});
        assert_int_equal(got.picked, right.picked);
        assert_memory_equal(&got.bounds, &right.bounds, sizeof got.bounds);
        fsk_scene_destroy(w.scene);
        fsk_device_end_frame(r->device);
        failures += w.failures;
        if (!reached) break;
    }
    assert_true(failures > 80 && right.picked > 2);
    stage_close(&w.stage);
}

static void a_steady_frame_allocates_nothing_and_creates_no_object(void **state) {
    enum { WARM_UP = 12 };
    rig *r = *state;
    work w = start_work(r);
    build(&w);
    for (int frame = 0; frame < 2 * WARM_UP; frame++) {
        if (frame == WARM_UP) r->host.allocations = 0;
        fsk_style style = fsk_node_get_style(w.parts[LINE]);
        style.line.dash_offset = (float)(frame % 2);
        assert_int_equal(fsk_node_set_style(w.parts[LINE], &style), FSK_OK);
        assert_int_equal(fsk_node_set_shape(w.parts[LINE], fsk_node_get_shape(w.parts[LINE])), FSK_OK);
        assert_int_equal(fsk_node_set_parent(fsk_node_get_child(w.parts[CROWD], 0), w.parts[CROWD], NULL), FSK_OK);
        fsk_node_set_z_index(w.parts[LINE], frame % 2);
        move_ask_and_render(&w, frame % 2 ? 2 : -2);
        fsk_device_end_frame(r->device);
        fsk_device_wait(r->device);
        if (frame >= WARM_UP) assert_int_equal(fsk_device_get_stats(r->device).objects_created, 0);
    }
    assert_int_equal(r->host.allocations, 0);
    fsk_scene_destroy(w.scene);
    stage_close(&w.stage);
}

/* The cache keeps what it sees twice. Whatever is then not found in it has been traced again. */
static void paths_that_have_not_changed_keep_their_coverage(void **state) {
    enum { PATHS = 5, PARTS = 2 * PATHS };
    rig *r = *state;
    stage s = stage_open(r, SIDE, SIDE, WHITE);
    fsk_scene *scene;
    assert_int_equal(fsk_scene_create(&r->host.host, &scene), FSK_OK);
    fsk_node *root = fsk_scene_get_root(scene), *path = NULL;
    for (int i = 0; i < PATHS; i++) {
        const fsk_point points[] = {{4, 4 + (float)i}, {60, 10}, {8, 56}, {56, 60}};
        path = add_node(scene, (fsk_node_desc){root, fsk_shape_polygon(points, 4), {{GREEN}, {BLUE}, {.width = 2}}});
    }
    fsk_node *dot = add_node(scene, (fsk_node_desc){root, fsk_shape_circle(24, 30, 4), {{RED}}});
    stage_show(&s, scene);
    fsk_scene_invalidate(scene, NULL);
    stage_show(&s, scene);

    uint64_t *found = &r->canvas->tracer.cache.hits;
    for (int i = 0; i < 4; i++) {
        *found = 0;
        fsk_node_translate(dot, 3.3f, 0);
        stage_show(&s, scene);
        assert_true(fsk_scene_get_stats(scene).areas[0].width < SIDE / 2);
        assert_int_equal(*found, PARTS);
    }
    *found = 0;
    fsk_node_translate(path, 0.5f, 0);
    stage_show(&s, scene);
    assert_int_equal(*found, PARTS - 2);
    fsk_scene_destroy(scene);
    stage_close(&s);
}

/* ---- Size ---- */

static fsk_node_desc red_square(fsk_node *parent) {
    return (fsk_node_desc){parent, fsk_shape_rect((fsk_rect){10, 10, 20, 20}, 0), {{RED}}, .id = "square"};
}

static void expect_the_square(const stage *s, fsk_scene *scene, fsk_node *square, float left) {
    fsk_rect bounds;
    picture p = stage_show(s, scene);
    expect_area(p, (fsk_irect){(int32_t)left, 10, 30 - (int32_t)left, 20}, RED);
    expect_pixel(p, (int32_t)left - 1, 15, WHITE);
    assert_ptr_equal(node_at(scene, left + 1, 15), square);
    assert_null(node_at(scene, left - 1, 15));
    assert_int_equal(fsk_node_get_bounds(fsk_scene_get_root(scene), FSK_BOUNDS_SHAPE, FSK_SPACE_WORLD, &bounds),
                     FSK_OK);
    assert_float_equal(bounds.x, left, 0);
    assert_ptr_equal(fsk_node_find(fsk_scene_get_root(scene), "square"), square);
}

static void a_tree_or_a_chain_of_clips_can_be_a_hundred_thousand_deep(void **state) {
    rig *r = *state;
    stage s = stage_open(r, SIDE, SIDE, WHITE);
    fsk_scene *scene;
    assert_int_equal(fsk_scene_create(&r->host.host, &scene), FSK_OK);
    fsk_node *parent = fsk_scene_get_root(scene);
    fsk_node *last_clip = add_node(scene, red_square(NULL)), *clip = last_clip;
    for (int i = 0; i < MANY; i++) parent = add_node(scene, (fsk_node_desc){parent, .clip = i % 2 ? last_clip : NULL});
    fsk_node *square = add_node(scene, red_square(parent));
    expect_the_square(&s, scene, square, 10);
    assert_int_equal(fsk_node_set_parent(fsk_node_get_child(fsk_scene_get_root(scene), 0), parent, NULL),
                     FSK_ERROR_INVALID_ARGUMENT);
    assert_error_mentions(&r->host, "cycle");

    fsk_node_destroy(fsk_scene_get_root(scene));
    for (int i = 0; i < MANY; i++) {
        fsk_node_desc desc = red_square(NULL);
        desc.clip = clip;
        clip = add_node(scene, desc);
    }
    square = add_node(scene, red_square(fsk_scene_get_root(scene)));
    assert_int_equal(fsk_node_set_clip(square, clip, 0), FSK_OK);
    expect_the_square(&s, scene, square, 10);
    fsk_node_translate(last_clip, 5, 0);
    expect_the_square(&s, scene, square, 15);
    fsk_scene_destroy(scene);
    stage_close(&s);
}

/* Work that grew as the square of the count would take many minutes here. */
static void a_group_can_have_a_hundred_thousand_children_come_and_go(void **state) {
    enum { COLUMNS = 400 };
    rig *r = *state;
    fsk_scene *scene;
    assert_int_equal(fsk_scene_create(&r->host.host, &scene), FSK_OK);
    fsk_node *root = fsk_scene_get_root(scene), **nodes = test_memory(MANY, sizeof(fsk_node *));
    for (int i = 0; i < MANY; i++) {
        int cell = (int)((int64_t)i * 7919 % MANY), row = cell / COLUMNS;
        fsk_rect rect = {(float)(cell % COLUMNS) * 10, (float)row * 10, 8, 8};
        nodes[cell] = add_node(scene, (fsk_node_desc){root, fsk_shape_rect(rect, 0), {{RED}}});
    }
    for (int i = 0; i < MANY; i++) fsk_node_set_z_index(nodes[i], MANY / 2 - i);
    for (int i = 0; i < MANY; i++) assert_ptr_equal(fsk_node_get_child(root, (size_t)i), nodes[MANY - 1 - i]);
    for (int i = 0; i < MANY; i++) {
        fsk_node_set_z_index(nodes[i], 0);
        assert_int_equal(fsk_node_set_parent(nodes[i], root, i ? nodes[i - 1] : NULL), FSK_OK);
    }
    for (int i = 0; i < MANY; i++) assert_ptr_equal(fsk_node_get_child(root, (size_t)i), nodes[MANY - 1 - i]);
    for (int i = 0; i < MANY; i++) {
        int row = i / COLUMNS;
        fsk_point at = {(float)(i % COLUMNS) * 10 + 4, (float)row * 10 + 4};
        assert_ptr_equal(node_at(scene, at.x, at.y), nodes[i]);
        if (i % 2) fsk_node_destroy(nodes[i]);
        else fsk_node_translate(nodes[i], 0, -3000);
        assert_null(node_at(scene, at.x, at.y));
        if (i % 2 == 0) assert_ptr_equal(node_at(scene, at.x, at.y - 3000), nodes[i]);
    }
    assert_int_equal(fsk_node_get_child_count(root), MANY / 2);
    while (fsk_node_get_child_count(root)) fsk_node_destroy(fsk_node_get_child(root, 0));
    fsk_scene_destroy(scene);
}

static void numbers_that_make_no_sense_leave_a_node_empty_and_its_siblings_alone(void **state) {
    rig *r = *state;
    stage s = stage_open(r, SIDE, SIDE, WHITE);
    fsk_scene *scene;
    assert_int_equal(fsk_scene_create(&r->host.host, &scene), FSK_OK);
    fsk_node *root = fsk_scene_get_root(scene), *square = add_node(scene, red_square(root));
    const float odd[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT(odd); i++) {
        const fsk_point points[] = {{0, 0}, {60, 0}, {odd[i], 30}, {0, 60}};
        const fsk_shape shapes[] = {fsk_shape_rect((fsk_rect){0, 0, odd[i], 50}, 0),
                                    fsk_shape_rect((fsk_rect){0, 0, 50, 50}, odd[i]),
                                    fsk_shape_circle(9, 9, odd[i]),
                                    fsk_shape_circle(9, 9, -20),
                                    fsk_shape_ellipse(odd[i], 9, 9, 9),
                                    fsk_shape_line(0, 0, 50, odd[i]),
                                    fsk_shape_polygon(points, 4),
                                    fsk_shape_polygon(NULL, 0)};
        for (size_t k = 0; k < COUNT(shapes); k++) add_node(scene, (fsk_node_desc){root, shapes[k], {{BLUE}, {BLUE}}});
        fsk_node *whole = add_node(scene, (fsk_node_desc){root, fsk_shape_rect((fsk_rect){0, 0, 60, 60}, 0), {{BLUE}}});
        fsk_node_translate(whole, odd[i], 0);
        expect_the_square(&s, scene, square, 10);
    }
    fsk_scene_destroy(scene);
    stage_close(&s);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(each_allocation_can_fail_and_the_scene_goes_on),
        PICTURE_TEST(a_steady_frame_allocates_nothing_and_creates_no_object),
        PICTURE_TEST(paths_that_have_not_changed_keep_their_coverage),
        PICTURE_TEST(a_tree_or_a_chain_of_clips_can_be_a_hundred_thousand_deep),
        PICTURE_TEST(a_group_can_have_a_hundred_thousand_children_come_and_go),
        PICTURE_TEST(numbers_that_make_no_sense_leave_a_node_empty_and_its_siblings_alone),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
