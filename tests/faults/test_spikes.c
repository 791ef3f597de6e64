/* Each kind of spike is given back, and frames that vary less than that allocate nothing. */
#include "fixture.h"
#include "heap.h"

#include <math.h>

enum { IDLE_FRAMES = 120, WARM_UP = 8, MEGABYTE = 1 << 20, MANY_IMAGES = 3000, MANY_NODES = 150000 };

static size_t held(const showcase *s) { return s->host.bytes + s->gpu->bytes; }

/* Each of these is two frames of the canvas, and one of the scene. */
static void draw_usual(showcase *s, int count) {
    for (int i = 0; i < count; i++) {
        fsk_scene_invalidate(s->scene, NULL);
        expect_ok(showcase_draw(s));
    }
}

static void expect_steady(showcase *s, int count, void (*change)(showcase *s, int frame)) {
    long mallocs = 0, created = 0;
    for (int frame = -count; frame < count; frame++) {
        if (frame == 0) mallocs = heap_allocations(), created = s->gpu->created;
        if (change) change(s, frame);
        draw_usual(s, 1);
    }
    assert_int_equal(heap_allocations() - mallocs, 0);
    assert_int_equal(s->gpu->created - created, 0);
}

static void begin(showcase *s) { expect_ok(fsk_canvas_begin(s->canvas, &(fsk_canvas_frame){.texture = s->halves[0]})); }

static void draw_circles(showcase *s, int count) {
    begin(s);
    for (int i = 0; i < count; i++) fsk_canvas_fill_circle(s->canvas, (float)(i % 160), 40, 3, fsk_paint_rgb(0, 0.5f));
    expect_ok(fsk_canvas_end(s->canvas));
}

/* ---- Spikes ---- */

static void many_draws(showcase *s) { draw_circles(s, 200000); }

static void a_long_path(showcase *s) {
    fsk_path *path;
    expect_ok(fsk_path_create(&s->host.host, &path));
    for (int i = 0; i < 300000; i++) fsk_path_line_to(path, (float)i / 2000, 40 + 9 * sinf((float)i / 999));
    begin(s);
    fsk_canvas_fill_path(s->canvas, path, FSK_FILL_NONZERO, fsk_paint_rgb(0, 1));
    expect_ok(fsk_canvas_end(s->canvas));
    fsk_path_destroy(path);
}

static void deep_clips(showcase *s) {
    begin(s);
    for (int i = 0; i < 50000; i++) {
        fsk_canvas_save(s->canvas);
        fsk_canvas_clip_rounded_rect(s->canvas, (fsk_rect){(float)i / 1000, 0, 160, 80}, 4, 0);
    }
    expect_ok(fsk_canvas_end(s->canvas));
}

static void deep_layers(showcase *s) {
    begin(s);
    for (int i = 0; i < 200; i++) {
        fsk_canvas_begin_layer(s->canvas, NULL);
        for (int k = 0; k < 300; k++) fsk_canvas_fill_circle(s->canvas, (float)k / 3, 40, 30, fsk_paint_rgb(0, 0.5f));
    }
    expect_ok(fsk_canvas_end(s->canvas));
}

static void blending_on_a_large_target(showcase *s) {
    fsk_texture large;
    expect_ok(fsk_texture_create(
        s->device, &(fsk_texture_desc){.usage = FSK_TEXTURE_ATTACHMENT, .width = 3840, .height = 2160}, &large));
    expect_ok(fsk_canvas_begin(s->canvas, &(fsk_canvas_frame){.texture = large}));
    fsk_canvas_set_composite(s->canvas, FSK_COMPOSITE_HUE);
    fsk_canvas_fill_circle(s->canvas, 1900, 1000, 900, fsk_paint_rgb(0xFF0000, 1));
    expect_ok(fsk_canvas_end(s->canvas));
    fsk_texture_destroy(s->device, large);
}

/* The one in a hundred that is left would pin every page. */
static void images_that_mostly_go(showcase *s) {
    static uint8_t texels[32 * 32 * 4];
    static fsk_image *images[MANY_IMAGES];
    for (size_t i = 0; i < MANY_IMAGES; i++)
        expect_ok(fsk_image_create(s->canvas, &(fsk_image_desc){NULL, 32, 32, texels}, &images[i]));
    draw_circles(s, 1);
    for (size_t i = 0; i < MANY_IMAGES; i++)
        if (i % 100) fsk_image_destroy(images[i]);
}

static void many_strings(showcase *s) {
    begin(s);
    for (int i = 0; i < 6000; i++) {
        char text[64];
        snprintf(text, sizeof text, "The label that is number %d", i);
        fsk_canvas_fill_text(s->canvas, text, 0, 40, &(fsk_text_style){s->font, 6 + (float)(i % 60)},
                             fsk_paint_rgb(0, 1));
    }
    expect_ok(fsk_canvas_end(s->canvas));
}

static void nodes_that_mostly_go(showcase *s) {
    static fsk_node *nodes[MANY_NODES];
    fsk_node_desc desc = {fsk_scene_get_root(s->scene), .style.fill.color = {0, 0, 0, 1}};
    for (size_t i = 0; i < MANY_NODES; i++) {
        desc.shape = fsk_shape_circle((float)(i % 1600), (float)(i % 797), 2);
        expect_ok(fsk_node_create(s->scene, &desc, &nodes[i]));
    }
    draw_usual(s, 1);
    for (size_t i = 0; i < MANY_NODES; i++)
        if (i % 5000) fsk_node_destroy(nodes[i]);
}

static void zooming_a_pattern(showcase *s) {
    for (int step = 0; step < 16; step++) {
        float zoom = powf(1.3f, (float)step);
        expect_ok(fsk_scene_set_camera(s->scene, (fsk_camera){{-112 * zoom, -16 * zoom}, zoom}));
        draw_usual(s, 1);
    }
    expect_ok(fsk_scene_set_camera(s->scene, (fsk_camera){0}));
}

static void expect_given_back(void **state, void (*spike)(showcase *s)) {
    showcase *s = *state;
    expect_ok(showcase_build(s));
    for (int trims = 0; trims < 2; trims++) {
        draw_usual(s, WARM_UP);
        size_t usual = held(s);
        spike(s);
        draw_usual(s, 1);
        size_t most = held(s);
        if (trims) {
            expect_ok(fsk_canvas_trim(s->canvas));
            expect_ok(fsk_scene_trim(s->scene));
        }
        /* Nothing is told of a collection's fonts but the frames that go by. */
        draw_usual(s, trims && spike != many_strings ? WARM_UP : IDLE_FRAMES + WARM_UP);
        /* Less than a megabyte is no spike. */
        if (most < usual + 3 * MEGABYTE || held(s) > usual + MEGABYTE)
            fail_msg("%zu bytes went up to %zu, and came down to %zu", usual, most, held(s));
    }
    expect_steady(s, WARM_UP, NULL);
}

#define SPIKE_TEST(spike)                                                                                              \
    static void memory_comes_back_after_##spike(void **state) { expect_given_back(state, spike); }

SPIKE_TEST(many_draws)
SPIKE_TEST(a_long_path)
SPIKE_TEST(deep_clips)
SPIKE_TEST(deep_layers)
SPIKE_TEST(blending_on_a_large_target)
SPIKE_TEST(images_that_mostly_go)
SPIKE_TEST(many_strings)
SPIKE_TEST(nodes_that_mostly_go)
SPIKE_TEST(zooming_a_pattern)

static void a_scene_that_is_only_polled_comes_down_and_still_finds_its_nodes(void **state) {
    showcase *s = *state;
    expect_ok(showcase_build(s));
    draw_usual(s, WARM_UP);
    size_t usual = held(s);
    many_draws(s);
    nodes_that_mostly_go(s);
    draw_usual(s, 1);
    for (int i = 0; i <= IDLE_FRAMES; i++)
        assert_int_equal(
            fsk_scene_render(s->scene, s->canvas, &(fsk_canvas_frame){.texture = s->halves[1], .clear = {1, 1, 1, 1}}),
            FSK_NOT_READY);
    assert_true(held(s) < usual + MEGABYTE / 4);
    for (size_t i = 5000; i < MANY_NODES; i += 5000) {
        fsk_node *found;
        fsk_point center = {(float)(i % 1600), (float)(i % 797)};
        expect_ok(fsk_scene_pick(s->scene, &(fsk_pick){.area = {center.x, center.y}}, &found));
        fsk_shape shape = fsk_node_get_shape(found);
        assert_memory_equal(&shape.center, &center, sizeof center);
    }
}

/* ---- Frames that are no spike ---- */

/* This counts every malloc, so HarfBuzz's, FreeType's and FriBidi's too. */
static void steady_text_and_scene_frames_never_call_malloc(void **state) {
    showcase *s = *state;
    long before = heap_allocations();
    expect_ok(showcase_build(s));
    assert_true(heap_allocations() - before > s->host.allocations);
    expect_steady(s, 2 * IDLE_FRAMES, NULL);
}

static void vary_threefold(showcase *s, int frame) { draw_circles(s, abs(frame) % 100 < 70 ? 12000 : 36000); }

static void a_load_that_swings_threefold_allocates_nothing(void **state) {
    showcase *s = *state;
    expect_ok(showcase_build(s));
    expect_steady(s, 100, vary_threefold);
}

static void spike_now_and_then(showcase *s, int frame) { draw_circles(s, frame % 30 ? 1 : 60000); }

static void a_spike_that_keeps_coming_back_keeps_its_memory(void **state) {
    showcase *s = *state;
    expect_ok(showcase_build(s));
    expect_steady(s, 2 * IDLE_FRAMES, spike_now_and_then);
}

static void count_on_a_label(showcase *s, int frame) {
    char text[16];
    snprintf(text, sizeof text, "%03d", abs(frame) * 7 % 1000);
    expect_ok(
        fsk_node_set_shape(s->nodes[SHOWCASE_NODES - 1], fsk_shape_text(text, -34, 24, &(fsk_text_style){s->font})));
    fsk_node_set_transform(s->nodes[1], fsk_matrix_translation((float)(abs(frame) % 9), 0));
}

static void a_scene_whose_label_changes_and_whose_nodes_move_never_calls_malloc(void **state) {
    showcase *s = *state;
    expect_ok(showcase_build(s));
    expect_steady(s, IDLE_FRAMES, count_on_a_label);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        SHOWCASE_TEST(memory_comes_back_after_many_draws),
        SHOWCASE_TEST(memory_comes_back_after_a_long_path),
        SHOWCASE_TEST(memory_comes_back_after_deep_clips),
        SHOWCASE_TEST(memory_comes_back_after_deep_layers),
        SHOWCASE_TEST(memory_comes_back_after_blending_on_a_large_target),
        SHOWCASE_TEST(memory_comes_back_after_images_that_mostly_go),
        SHOWCASE_TEST(memory_comes_back_after_many_strings),
        SHOWCASE_TEST(memory_comes_back_after_nodes_that_mostly_go),
        SHOWCASE_TEST(memory_comes_back_after_zooming_a_pattern),
        SHOWCASE_TEST(a_scene_that_is_only_polled_comes_down_and_still_finds_its_nodes),
        SHOWCASE_TEST(steady_text_and_scene_frames_never_call_malloc),
        SHOWCASE_TEST(a_load_that_swings_threefold_allocates_nothing),
        SHOWCASE_TEST(a_spike_that_keeps_coming_back_keeps_its_memory),
        SHOWCASE_TEST(a_scene_whose_label_changes_and_whose_nodes_move_never_calls_malloc),
    };
    return RUN_TESTS(tests, argc, argv);
}
