/* What layers and paints keep and cost, and what becomes of them when a call or an allocation fails. */
#include "kit/scene.h"

#include "swap.pack.h"

#include <frisket/layers.h>

#include <float.h>
#include <math.h>

enum { SIDE = 48 };

static const fsk_gradient_stop STOPS[] = {{0, {1, 0, 0, 1}}, {0.5f, {0, 1, 0, 0.5f}}, {0.5f, {0, 0, 1, 1}}};

static rig *open_null(void) { return rig_open((rig_options){.backend = "null"}); }

static void end_frame(rig *r) {
    assert_int_equal(fsk_canvas_end(r->canvas), FSK_OK);
    assert_int_equal(fsk_device_end_frame(r->device), FSK_OK);
}

/* A layer of one rectangle. Returns whether that was asked for. */
static bool draw_layer(rig *r, fsk_layer layer, fsk_rect rect, fsk_color color) {
    bool wanted = fsk_canvas_begin_layer(r->canvas, &layer);
    if (wanted) fsk_canvas_fill_rect(r->canvas, rect, fsk_paint_color(color));
    fsk_canvas_end_layer(r->canvas);
    return wanted;
}

/* ---- The cache ---- */

static const fsk_rect SQUARE = {8, 8, 16, 16};

static void a_cached_layer_is_drawn_again_on_demand_or_when_it_is_old(void **state) {
    rig *r = *state;
    fsk_color shown = CLEAR;
    for (int frame = 0; frame < 10; frame++) {
        fsk_color color = {(float)frame / 10, 0, 1, 1};
        rig_begin(r, SIDE, SIDE, CLEAR);
        bool drawn = draw_layer(r, (fsk_layer){.cache_id = 1, .redraw = frame == 4, .redraw_every = 3}, SQUARE, color);
        assert_int_equal(drawn, frame == 0 || frame == 3 || frame == 4 || frame == 7);
        if (drawn) shown = color;
        expect_area(rig_end(r), (fsk_irect){8, 8, 16, 16}, shown);
        if (!drawn) assert_int_equal(fsk_device_get_stats(r->device).draws, 1);
    }
}

static void a_cached_layer_keeps_its_filter_and_mask_and_takes_the_present_state(void **state) {
    rig *r = *state;
    fsk_layer_filter blur = {.deviation = {5, 1}};
    picture pictures[3];
    for (int frame = 0; frame < 3; frame++) {
        rig_begin(r, SIDE, SIDE, WHITE);
        if (frame) {
            fsk_canvas_clip_circle(r->canvas, 20, 20, 13, 0);
            fsk_canvas_set_global_alpha(r->canvas, 0.7f);
            fsk_canvas_set_composite(r->canvas, FSK_COMPOSITE_DIFFERENCE);
            fsk_canvas_set_shadow(r->canvas, (fsk_shadow){BLUE, {3, 3}, 2});
        }
        fsk_layer layer = {.filters = &blur, .filter_count = 1, .cache_id = frame < 2 ? 2 : 0};
        assert_int_equal(fsk_canvas_begin_layer(r->canvas, &layer), frame != 1);
        fsk_canvas_fill_rect(r->canvas, SQUARE, fsk_paint_color(frame == 1 ? GREEN : RED));
        fsk_canvas_begin_mask(r->canvas, FSK_MASK_ALPHA);
        fsk_canvas_fill_circle(r->canvas, 14, 14, 11, fsk_paint_color(BLACK));
        pictures[frame] = rig_end(r);
    }
    expect_like(pictures[1], pictures[2], (tolerance){.worst = 1});
}

static void a_cached_layer_with_bounds_scrolls_without_being_drawn_again(void **state) {
    rig *r = *state;
    picture texels = noise(SIDE, 300, 1, true);
    fsk_image *image = rig_image(r, texels);
    for (int32_t top = 0; top <= 250; top += 50) {
        rig_begin(r, SIDE, SIDE, CLEAR);
        fsk_canvas_translate(r->canvas, 0, (float)-top + (top ? 1e-4f : 0));
        assert_int_equal(fsk_canvas_begin_layer(r->canvas, &(fsk_layer){{0, 0, SIDE, 300}, .cache_id = 3}), top == 0);
        fsk_canvas_draw_image(r->canvas, image, fsk_image_get_rect(image));
        expect_same(rig_end(r), (picture){SIDE, SIDE, pixel_at(texels, 0, top), .premultiplied = true});
    }
    fsk_image_destroy(image);
}

static void a_cached_layer_shows_twice_in_a_frame_and_may_change_in_between(void **state) {
    rig *r = *state;
    const fsk_rect tile = {0, 0, 8, 8};
    for (int frame = 0; frame < 2; frame++) {
        rig_begin(r, SIDE, 8, CLEAR);
        for (int i = 0; i < 4; i++) {
            fsk_layer layer = {tile, .cache_id = 4, .redraw = i % 2 == 0};
            if (i == 2) fsk_canvas_begin_layer(r->canvas, NULL);
            assert_int_equal(draw_layer(r, layer, tile, i ? BLUE : RED), layer.redraw);
            draw_layer(r, (fsk_layer){0}, (fsk_rect){0, 6, 8, 2}, GREEN);
            fsk_canvas_translate(r->canvas, i == 2 ? 8.5f : 8, 0);
        }
        picture got = rig_end(r);
        expect_area(got, (fsk_irect){0, 0, 16, 6}, RED);
        expect_area(got, (fsk_irect){16, 0, 8, 6}, BLUE);
        expect_area(got, (fsk_irect){25, 0, 7, 6}, BLUE);
        for (int32_t x = 24; x <= 32; x += 8) expect_area(got, (fsk_irect){x, 0, 1, 6}, (fsk_color){0, 0, 1, 0.5f});
    }
}

static void each_change_that_would_show_asks_for_the_children_again(void **state) {
    (void)state;
    rig *r = open_null();
    enum { NOTHING, NUDGE, FILTER, BOUNDS, SCALE, TURN, RATIO, VIEW, REDRAW_UNSEEN, FAILURE, IDLE, CHANGES };
    for (int change = 0; change < CHANGES; change++) {
        fsk_layer_filter blur = {.deviation = {1, 1}};
        fsk_layer layer = {.filters = &blur, .filter_count = 1, .cache_id = 10 + (uint64_t)change};
        rig_begin(r, SIDE, SIDE, CLEAR);
        assert_true(draw_layer(r, layer, SQUARE, RED));
        if (change == FAILURE) fsk_canvas_end_layer(r->canvas);
        assert_int_equal(fsk_canvas_end(r->canvas) != FSK_OK, change == FAILURE);
        if (change == FAILURE) assert_error_mentions(&r->host, "no layer is open");
        for (int frame = 0; frame < (change == IDLE ? 120 : 100); frame++) {
            rig_begin(r, SIDE, SIDE, CLEAR);
            fsk_canvas_clip_rect(r->canvas, (fsk_rect){0}, 0);
            if (change == REDRAW_UNSEEN && frame == 0)
                assert_false(draw_layer(r, (fsk_layer){{0}, &blur, 1, layer.cache_id, true}, SQUARE, RED));
            end_frame(r);
        }
        rig_begin_frame(r, (rig_frame){SIDE, SIDE, CLEAR, change == RATIO ? 1.5f : 1});
        if (change == FILTER) blur.deviation.y = 2;
        if (change == BOUNDS) layer.bounds = SQUARE;
        fsk_canvas_transform(r->canvas, placement(change == VIEW    ? 30.0f
                                                  : change == NUDGE ? 2.5f
                                                                    : 0,
                                                  0, change == TURN ? 0.1f : 0, 1, change == SCALE ? 1.1f : 1));
        if (draw_layer(r, layer, SQUARE, RED) != (change > NUDGE)) fail_msg("change %d", change);
        end_frame(r);
    }
}

static void the_same_transform_reached_another_way_keeps_the_cache(void **state) {
    rig *r = *state;
    for (int frame = 0; frame < 2; frame++) {
        rig_begin(r, SIDE, SIDE, CLEAR);
        fsk_canvas_set_transform(r->canvas, frame ? (fsk_matrix){1, -0.0f, -0.0f, 1} : fsk_matrix_identity());
        assert_int_equal(draw_layer(r, (fsk_layer){{frame ? -0.0f : 0, 0, 30, 30}, .cache_id = 5}, SQUARE, RED),
                         frame == 0);
        end_frame(r);
    }
}

static void layers_past_the_caches_budget_are_still_drawn_and_move_in_as_others_go(void **state) {
    (void)state;
    rig *r = open_null();
    const fsk_rect large = {0, 0, 4000, 4000};
    for (int frame = 0; frame < 125; frame++) {
        int drawn = 0;
        rig_begin(r, SIDE, SIDE, CLEAR);
        for (uint64_t id = frame < 2 ? 1 : 5; id <= 6; id++)
            drawn += draw_layer(r, (fsk_layer){large, .cache_id = id}, large, RED);
        end_frame(r);
        if (frame < 100 || frame == 124) assert_int_equal(drawn, frame == 0 ? 6 : frame == 124 ? 0 : 2);
    }
}

static void a_large_cached_layer_is_redrawn_in_its_own_target(void **state) {
    (void)state;
    rig *r = open_null();
    const fsk_rect large = {0, 0, 3840, 2160};
    for (int frame = 0; frame < 12; frame++) {
        rig_begin(r, SIDE, SIDE, CLEAR);
        draw_layer(r, (fsk_layer){large, .cache_id = 1, .redraw_every = 3}, large, RED);
        end_frame(r);
        if (frame) assert_int_equal(fsk_device_get_stats(r->device).objects_created, 0);
    }
}

/* ---- Memory ---- */

/* The texels of the textures that `count` layers take, one after another, in a large frame. */
static int64_t texels_for(fsk_layer layer, fsk_rect rect, int count) {
    rig *r = open_null();
    for (int frame = 0; frame < 2; frame++) {
        r->texels_created = 0;
        rig_begin(r, 2000, 2000, CLEAR);
        fsk_canvas_fill_circle(r->canvas, 9, 9, 9, fsk_paint_color(RED));
        for (int i = 0; i < frame * count; i++) draw_layer(r, layer, rect, RED);
        end_frame(r);
    }
    return r->texels_created;
}

static void layers_take_no_more_texture_than_they_need(void **state) {
    (void)state;
    const fsk_rect small = {900, 700, 100, 50}, huge = {-1e5f, -1e5f, 2e5f, 2e5f};
    fsk_layer_filter blur = {.deviation = {3000, 3000}};
    assert_in_range(texels_for((fsk_layer){0}, small, 1), 100 * 50, 128 * 64);
    assert_in_range(texels_for((fsk_layer){small}, huge, 1), 100 * 50, 128 * 64);
    assert_int_equal(texels_for((fsk_layer){0}, (fsk_rect){-50, 0, 9, 9}, 1), 0);
    assert_in_range(texels_for((fsk_layer){.filters = &blur, .filter_count = 1}, huge, 1), 1, 400 * 400);
    assert_in_range(texels_for((fsk_layer){0}, small, 5000), 1, 2 << 20);
    assert_in_range(texels_for((fsk_layer){0}, huge, 500), 1, 2 * 2048 * 2048);
}

static void gradients_that_never_show_do_not_pile_up_in_a_layer(void **state) {
    (void)state;
    rig *r = open_null();
    rig_begin(r, SIDE, SIDE, CLEAR);
    fsk_canvas_begin_layer(r->canvas, NULL);
    for (int i = 0; i < 400; i++) {
        fsk_gradient_stop stops[] = {{0.5f, {(float)i / 400, 0, 0, 1}}, {0.5f, BLUE}};
        fsk_gradient gradient = {.end = {9000, 0}, .stops = stops, .stop_count = 2};
        fsk_canvas_fill_rect(r->canvas, (fsk_rect){-90, 0, 9, 9}, fsk_paint_gradient(&gradient));
    }
    fsk_canvas_fill_rect(r->canvas, SQUARE, fsk_paint_color(RED));
    end_frame(r);
    assert_in_range(fsk_device_get_stats(r->device).upload_bytes, 1, 5 << 20);
}

static void a_filtered_layer_as_large_as_the_frame_works_near_the_texture_limit(void **state) {
    (void)state;
    rig *r = rig_open((rig_options){.texture_size = 2048});
    const fsk_layer_filter filters[] = {{FSK_LAYER_FILTER_COLOR_MATRIX, .parameters = {[14] = 1, [19] = 1}},
                                        {FSK_LAYER_FILTER_BLUR, {3, 0}},
                                        {FSK_LAYER_FILTER_DROP_SHADOW, {1, 1}, {300, 0}, BLACK}};
    for (size_t count = 1; count <= COUNT(filters); count++) {
        rig_begin(r, 1920, 2, CLEAR);
        draw_layer(r, (fsk_layer){.filters = filters, .filter_count = count}, (fsk_rect){-9000, 0, 20000, 2}, RED);
        expect_same(rig_end(r), picture_filled(1920, 2, BLUE));
    }
    rig_begin(r, 1920, 2, CLEAR);
    fsk_canvas_set_shadow(r->canvas, (fsk_shadow){BLACK, {-700, 0}});
    draw_layer(r, (fsk_layer){{0, 0, 9000, 2}}, (fsk_rect){0, 0, 9000, 2}, RED);
    expect_same(rig_end(r), picture_filled(1920, 2, RED));

    rig_begin(r, 2048, 2, CLEAR);
    draw_layer(r, (fsk_layer){0}, SQUARE, RED);
    assert_int_equal(fsk_canvas_end(r->canvas), FSK_ERROR_LIMIT);
    assert_error_mentions(&r->host, "larger than a texture");
}

/* ---- A frame of everything ---- */

static void clear_hosted(void *user, const fsk_hosted_target *target) {
    (void)user;
    if (fsk_pass_begin(target->device, &(fsk_pass_desc){.target = target->target, .color[0].clear = GREEN}) == FSK_OK)
        fsk_pass_end(target->device);
}

static void draw_nothing(void *user, const fsk_canvas_pass *pass) { (void)user, (void)pass; }

/* Every number that a paint, shadow or layer takes is one of `n`. */
static void draw_everything(fsk_canvas *canvas, fsk_image *image, fsk_program swap, const float *n, bool redraw) {
    const fsk_layer_filter filters[] = {
        {FSK_LAYER_FILTER_BLUR, {n[0], n[1]}},
        {FSK_LAYER_FILTER_DROP_SHADOW, {n[2], n[3]}, {n[4], n[5]}, {n[6], 0, 0, n[7]}},
        {FSK_LAYER_FILTER_COLOR_MATRIX, .parameters = {n[8], [6] = 1, [18] = 1, [19] = n[9]}},
        {FSK_LAYER_FILTER_SHADER, .program = swap, .reach = n[10], .parameters = {n[11]}},
    };
    fsk_gradient gradient = {0,     {n[12], n[13]}, {n[14], n[15]},   n[16], n[17], n[18],
                             STOPS, COUNT(STOPS),   FSK_EXTEND_REPEAT};
    fsk_pattern pattern = {image, {n[19], n[20], 0, n[21], n[22], 0}};
    for (int i = 0; i < 3; i++) {
        gradient.kind = (fsk_gradient_kind)i;
        fsk_canvas_save(canvas);
        fsk_canvas_set_shadow(canvas, (fsk_shadow){BLUE, {n[23], n[24]}, n[25]});
        fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){n[26], 4, n[27], 9}, 3, fsk_paint_color(RED));
        fsk_canvas_transform(canvas, (fsk_matrix){n[28] / 2, 0, 0, 1, n[29], 0});
        fsk_layer layer = {{i ? n[30] : 0, 0, i ? 9 * n[31] : 0, i ? 30.0f : 0},
                           filters + i,
                           COUNT(filters) - (size_t)i,
                           i == 1,
                           redraw};
        fsk_canvas_begin_layer(canvas, &layer);
        fsk_canvas_clip_circle(canvas, 20, 20, 19, 0);
        fsk_canvas_fill_circle(canvas, 9, 20, 15, fsk_paint_gradient(&gradient));
        if (i == 0) fsk_canvas_draw_in_pass(canvas, draw_nothing, NULL);
        fsk_canvas_set_composite(canvas, i ? FSK_COMPOSITE_OVERLAY : FSK_COMPOSITE_SOURCE_OUT);
        fsk_canvas_begin_layer(canvas, NULL);
        fsk_canvas_fill_rect(canvas, SQUARE, fsk_paint_pattern(&pattern));
        fsk_canvas_end_layer(canvas);
        fsk_canvas_begin_mask(canvas, (fsk_mask_kind)(i % 2));
        fsk_canvas_draw_hosted(canvas, &(fsk_hosted_layer){{n[32], 0, 9 * n[33], 30}, 1, clear_hosted});
        fsk_canvas_end_layer(canvas);
        fsk_canvas_restore(canvas);
    }
}

enum { NUMBERS = 34 };

static void set_ordinary(float *numbers) {
    for (int i = 0; i < NUMBERS; i++) numbers[i] = (float)(2 + i % 7);
    numbers[9] = 0;
}

/* Makes what is missing of a canvas and its image, and draws on the rig's target. */
static fsk_result try_everything(rig *r, fsk_canvas **canvas, fsk_image **image, fsk_program swap, bool redraw) {
    static const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 128};
    float numbers[NUMBERS];
    set_ordinary(numbers);
    fsk_result result = *canvas ? FSK_OK : fsk_canvas_create(r->device, canvas);
    if (result == FSK_OK && !*image) result = fsk_image_create(*canvas, &(fsk_image_desc){NULL, 2, 1, pixels}, image);
    if (result == FSK_OK) result = fsk_canvas_begin(*canvas, &(fsk_canvas_frame){r->target, .clear = WHITE});
    if (result != FSK_OK) return result;
    draw_everything(*canvas, *image, swap, numbers, redraw);
    return fsk_canvas_end(*canvas);
}

/* It also gives the rig a target. */
static fsk_program prepare(rig *r) {
    fsk_program swap;
    assert_int_equal(fsk_program_create(r->device, &(fsk_program_desc){.pack = FSK_DATA(swap_pack)}, &swap), FSK_OK);
    rig_begin(r, SIDE, SIDE, CLEAR);
    end_frame(r);
    return swap;
}

static picture read_target(rig *r) {
    rig_begin_frame(r, (rig_frame){SIDE, SIDE, .onto = {r->target, .load = FSK_LOAD_KEEP}});
    return rig_end(r);
}

static void fail_allocations(rig *r, long step) {
    fsk_program swap = prepare(r);
    picture want = {0};
    long failing = 0;
    for (bool reached = true; reached; failing += step) {
        fsk_canvas *canvas = NULL;
        fsk_image *image = NULL;
        picture_note("allocation %ld", failing);
        r->host.allocations = 0;
        r->host.failing_allocation = failing;
        fsk_result result = try_everything(r, &canvas, &image, swap, false);
        reached = r->host.allocations >= failing;
        r->host.failing_allocation = 0;
        /* A failure inside a callback is the caller's to notice, and leaves the frame standing. */
        if (result != FSK_OK || r->host.errors) {
            assert_true(result == FSK_OK || result == FSK_ERROR_OUT_OF_MEMORY);
            assert_error_mentions(&r->host, "memory");
            assert_int_equal(try_everything(r, &canvas, &image, swap, result == FSK_OK), FSK_OK);
        }
        picture got = read_target(r);
        if (failing == 0) want = got;
        expect_like(got, want, (tolerance){.worst = 1});
        fsk_canvas_destroy(canvas);
    }
    assert_true(failing > 100);
    fsk_program_destroy(r->device, swap);
}

static void each_allocation_can_fail_with_one_message_and_the_canvas_goes_on(void **state) {
    fail_allocations(open_null(), 1);
    fail_allocations(*state, getenv("FRISKET_TEST_SEEDS") ? 1 : 97);
}

/* Enough of them to share a sheet. Their first is at `x`. */
static void draw_small_layers(rig *r, float x, fsk_color color) {
    for (int i = 0; i < 8; i++) draw_layer(r, (fsk_layer){0}, (fsk_rect){x + 4 * (float)i, 0, 4, 4}, color);
}

static void a_sheet_that_ran_out_of_memory_leaves_nothing_for_the_next_frame(void **state) {
    rig *r = *state;
    for (long failing = 0, reached = true; reached; failing++) {
        picture_note("allocation %ld", failing);
        assert_int_equal(fsk_canvas_trim(r->canvas), FSK_OK);
        rig_begin(r, SIDE, 4, CLEAR);
        r->host.allocations = 0;
        r->host.failing_allocation = failing;
        draw_small_layers(r, 0, RED);
        reached = r->host.allocations >= failing;
        r->host.failing_allocation = 0;
        if (fsk_canvas_end(r->canvas) != FSK_OK) assert_error_mentions(&r->host, "memory");

        rig_begin(r, SIDE, 4, CLEAR);
        draw_small_layers(r, 16, BLUE);
        expect_area(rig_end(r), (fsk_irect){16, 0, 32, 4}, BLUE);
    }
}

static void a_steady_frame_of_everything_allocates_nothing_and_creates_no_object(void **state) {
    rig *r = *state;
    fsk_program swap = prepare(r);
    fsk_image *image = NULL;
    for (int frame = 0; frame < 12; frame++) {
        if (frame == 6) r->host.allocations = 0;
        assert_int_equal(try_everything(r, &r->canvas, &image, swap, frame % 2), FSK_OK);
        fsk_device_end_frame(r->device);
        fsk_device_wait(r->device);
        fsk_frame_stats stats = fsk_device_get_stats(r->device);
        if (frame >= 6) assert_int_equal(stats.objects_created + stats.pipelines_built, 0);
    }
    assert_int_equal(r->host.allocations, 0);
    fsk_image_destroy(image);
    fsk_program_destroy(r->device, swap);
}

/* Each number takes each extreme in turn, and then several do at once. */
static void try_extremes(rig *r, int step) {
    static const float extremes[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 3e9f, -7e4f, 3000, 1e-30f, 0, -1};
    fsk_program swap = prepare(r);
    fsk_image *image = noise_image(r, 3, 3, 1).image;
    const int singles = NUMBERS * COUNT(extremes);
    uint64_t seed = 1;
    for (int i = 0; i < 3 * singles; i += step) {
        float numbers[NUMBERS];
        set_ordinary(numbers);
        for (int k = 0; k < (i < singles ? 1 : 4); k++) {
            int pick = i < singles ? i : random_below(&seed, singles);
            numbers[pick % NUMBERS] = extremes[pick / NUMBERS];
        }
        rig_begin(r, SIDE, SIDE, WHITE);
        fsk_canvas_clip_rect(r->canvas, (fsk_rect){0, 0, SIDE, 30}, 0);
        draw_everything(r->canvas, image, swap, numbers, true);
        if (fsk_canvas_end(r->canvas) != FSK_OK) fail_msg("case %d: %s", i, r->host.error);
        if (step > 1) expect_area(read_target(r), (fsk_irect){0, 30, SIDE, SIDE - 30}, WHITE);
        else fsk_device_end_frame(r->device);
    }
    fsk_image_destroy(image);
    fsk_program_destroy(r->device, swap);
}

static void extreme_numbers_fail_no_frame_and_stay_within_the_clip(void **state) {
    try_extremes(open_null(), 1);
    try_extremes(*state, 131);
}

static void a_layer_or_shadow_with_a_non_finite_number_draws_nothing(void **state) {
    rig *r = *state;
    const fsk_layer_filter filters[] = {{.deviation = {NAN, 1}},
                                        {FSK_LAYER_FILTER_DROP_SHADOW, .offset = {1, INFINITY}},
                                        {FSK_LAYER_FILTER_COLOR_MATRIX, .parameters = {NAN, [19] = 1}}};
    rig_begin(r, SIDE, SIDE, WHITE);
    for (size_t i = 0; i < COUNT(filters); i++)
        assert_false(draw_layer(r, (fsk_layer){.filters = &filters[i], .filter_count = 1}, SQUARE, RED));
    assert_false(draw_layer(r, (fsk_layer){{0, 0, INFINITY, 9}}, SQUARE, RED));
    fsk_canvas_set_global_alpha(r->canvas, NAN);
    assert_false(draw_layer(r, (fsk_layer){0}, SQUARE, RED));
    fsk_canvas_set_global_alpha(r->canvas, 1);
    fsk_canvas_set_shadow(r->canvas, (fsk_shadow){BLACK, {4, 4}, INFINITY});
    fsk_canvas_fill_rect(r->canvas, SQUARE, fsk_paint_color(WHITE));
    expect_same(rig_end(r), picture_filled(SIDE, SIDE, WHITE));
}

/* Makes one bad call, and gives words that its message must have. NULL past the last. */
static const char *misuse(fsk_canvas *canvas, int which) {
    fsk_layer_filter filter = {which == 2 ? 9 : FSK_LAYER_FILTER_SHADER, .program.id = which == 3 ? 12345 : 0};
    fsk_gradient gradient = {.end = {9, 9}, .stop_count = 1};
    switch (which) {
    case 0: fsk_canvas_begin_layer(canvas, &(fsk_layer){.filter_count = 1}); return "`filters`";
    case 1: fsk_canvas_begin_layer(canvas, &(fsk_layer){{0}, &filter, 1}); return "no program";
    case 2: fsk_canvas_begin_layer(canvas, &(fsk_layer){{0}, &filter, 1}); return "kind";
    case 3: fsk_canvas_begin_layer(canvas, &(fsk_layer){{0}, &filter, 1}); return "program";
    case 4: fsk_canvas_begin_mask(canvas, 7); return "`kind`";
    case 5:
        for (int i = 0; i < 2; i++) fsk_canvas_begin_mask(canvas, FSK_MASK_ALPHA);
        return "mask already";
    case 6:
        fsk_canvas_end_layer(canvas);
        fsk_canvas_begin_mask(canvas, FSK_MASK_ALPHA);
        return "no layer is open";
    case 7: fsk_canvas_set_composite(canvas, FSK_COMPOSITE_COUNT); return "`composite`";
    case 8: fsk_canvas_fill_rect(canvas, SQUARE, fsk_paint_gradient(&gradient)); return "stops";
    case 9: fsk_canvas_fill_rect(canvas, SQUARE, fsk_paint_pattern(&(fsk_pattern){0})); return "`image`";
    case 10: fsk_canvas_draw_hosted(canvas, &(fsk_hosted_layer){SQUARE}); return "`draw`";
    case 11: fsk_canvas_draw_hosted(canvas, &(fsk_hosted_layer){SQUARE, 3, clear_hosted}); return "sample";
    case 12: fsk_canvas_draw_in_pass(canvas, NULL, NULL); return "`draw`";
    default: return NULL;
    }
}

static void a_bad_call_in_a_layer_says_why_once_and_spoils_no_later_frame(void **state) {
    rig *r = *state;
    for (int which = 0;; which++) {
        rig_begin(r, SIDE, SIDE, CLEAR);
        draw_layer(r, (fsk_layer){0}, SQUARE, RED);
        expect_area(rig_end(r), (fsk_irect){8, 8, 16, 16}, RED);

        rig_begin(r, SIDE, SIDE, CLEAR);
        fsk_canvas_begin_layer(r->canvas, NULL);
        fsk_canvas_fill_rect(r->canvas, SQUARE, fsk_paint_color(BLUE));
        const char *words = misuse(r->canvas, which);
        if (!words) break;
        fsk_canvas_end_layer(r->canvas);
        assert_true(fsk_canvas_end(r->canvas) < FSK_OK);
        assert_error_mentions(&r->host, words);
    }
    end_frame(r);
}

static void a_canvas_can_be_destroyed_with_layers_and_a_mask_open(void **state) {
    rig *r = rig_open((rig_options){0});
    (void)state;
    rig_begin(r, SIDE, SIDE, CLEAR);
    assert_true(draw_layer(r, (fsk_layer){.cache_id = 1}, SQUARE, RED));
    assert_true(fsk_canvas_begin_layer(r->canvas, NULL));
    fsk_canvas_fill_rect(r->canvas, SQUARE, fsk_paint_color(BLUE));
    fsk_canvas_begin_mask(r->canvas, FSK_MASK_ALPHA);
    assert_true(fsk_canvas_begin_layer(r->canvas, NULL));
    /* The rig now closes, and fails the test if anything is left over. */
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(a_cached_layer_is_drawn_again_on_demand_or_when_it_is_old),
        PICTURE_TEST(a_cached_layer_keeps_its_filter_and_mask_and_takes_the_present_state),
        PICTURE_TEST(a_cached_layer_with_bounds_scrolls_without_being_drawn_again),
        PICTURE_TEST(a_cached_layer_shows_twice_in_a_frame_and_may_change_in_between),
        PICTURE_TEST(each_change_that_would_show_asks_for_the_children_again),
        PICTURE_TEST(the_same_transform_reached_another_way_keeps_the_cache),
        PICTURE_TEST(layers_past_the_caches_budget_are_still_drawn_and_move_in_as_others_go),
        PICTURE_TEST(a_large_cached_layer_is_redrawn_in_its_own_target),
        PICTURE_TEST(layers_take_no_more_texture_than_they_need),
        PICTURE_TEST(gradients_that_never_show_do_not_pile_up_in_a_layer),
        PICTURE_TEST(a_filtered_layer_as_large_as_the_frame_works_near_the_texture_limit),
        PICTURE_TEST(each_allocation_can_fail_with_one_message_and_the_canvas_goes_on),
        PICTURE_TEST(a_sheet_that_ran_out_of_memory_leaves_nothing_for_the_next_frame),
        PICTURE_TEST(a_steady_frame_of_everything_allocates_nothing_and_creates_no_object),
        PICTURE_TEST(extreme_numbers_fail_no_frame_and_stay_within_the_clip),
        PICTURE_TEST(a_layer_or_shadow_with_a_non_finite_number_draws_nothing),
        PICTURE_TEST(a_bad_call_in_a_layer_says_why_once_and_spoils_no_later_frame),
        PICTURE_TEST(a_canvas_can_be_destroyed_with_layers_and_a_mask_open),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
