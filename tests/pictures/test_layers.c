/* Layers: their state, sizes, masks and filters, and random scenes of everything. */
#include "kit/easel.h"
#include "kit/scene.h"

#include "position.pack.h"
#include "swap.pack.h"

#include <math.h>

static const fsk_color ORANGE = {0.9f, 0.5f, 0.1f, 0.7f};

#define SEPIA                                                                                                          \
    { 0.4f, 0.8f, 0.2f, 0, 0, 0.3f, 0.7f, 0.2f, 0, 0.1f, -0.3f, 0.5f, 0.1f, 0.2f, 0, 0, 0, 0, 0.9f, 0 }

static fsk_program program_from(rig *r, fsk_data pack) {
    fsk_program program;
    assert_int_equal(fsk_program_create(r->device, &(fsk_program_desc){.pack = pack}, &program), FSK_OK);
    return program;
}

static void fill_rect(rig *r, float x, float y, float width, float height, fsk_color color) {
    fsk_canvas_fill_rect(r->canvas, (fsk_rect){x, y, width, height}, fsk_paint_color(color));
}

/* On whole pixels, so that the model has no doubts about its edges. Some of it is off the frame. */
static void draw_blocks(easel *e) {
    easel_fill(e, rectangle(8, 8, 20, 16), fsk_paint_color(RED));
    easel_fill(e, rectangle(20, 16, 16, 20), fsk_paint_color(ORANGE));
    easel_fill(e, rectangle(-16, 4, 16, 28), fsk_paint_color(GREEN));
    easel_fill(e, rectangle(12, 40, 28, 20), fsk_paint_color(BLUE));
}

static void a_clipped_child_and_its_sibling_both_show_under_any_depth_of_clips(void **state) {
    rig *r = *state;
    for (int depth = 1; depth <= 4; depth++) {
        easel *e = easel_begin(r, (rig_frame){64, 64, WHITE}, 0);
        for (int i = 0; i < depth; i++)
            easel_clip(e, i % 2 ? star(r, 32, 34, 70) : circle(31 + (float)i, 32, 29), i == 2 ? FSK_CLIP_HARD : 0);
        easel_begin_layer(e, NULL);
        easel_save(e);
        easel_clip(e, star(r, 22, 30, 20), 0);
        easel_fill(e, rectangle(0, 0, 64, 64), fsk_paint_color(RED));
        easel_restore(e);
        easel_fill(e, rectangle(40, 0, 24, 40), fsk_paint_color(GREEN));
        easel_end_layer(e);
        easel_fill(e, rectangle(0, 46, 64, 18), fsk_paint_color(BLUE));
        picture got = easel_end(e);
        expect_pixel(got, 22, 30, RED);
        expect_pixel(got, 44, 30, GREEN);
        expect_pixel(got, 32, 50, BLUE);
    }
}

/* A card: gradients, coverage and a clip of its own, and `depth` more cards inside. Some kinds cannot share. */
/* NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it. */
static void draw_card(rig *r, easel *e, uint64_t *seed, float x, float y, float side, int depth) {
    const fsk_gradient_stop stops[] = {{0, random_color(seed)}, {1, random_color(seed)}};
    const fsk_gradient fade = {.start = {x, 0}, .end = {x + side, 0}, .stops = stops, .stop_count = 2};
    static const fsk_layer_filter sepia = {FSK_LAYER_FILTER_COLOR_MATRIX, .parameters = SEPIA};
    static const fsk_layer filtered = {.filters = &sepia, .filter_count = 1};
    int kind = random_below(seed, 12);
    easel_save(e);
    easel_set_alpha(e, 0.9f);
    if (kind == 0) easel_set_shadow(e, (fsk_shadow){BLACK, {2, 1}});
    easel_begin_layer(e, kind == 1 ? &filtered : NULL);
    easel_fill(e, rectangle(x, y, side, side), fsk_paint_gradient(&fade));
    if (depth > 0) draw_card(r, e, seed, x + 2, y + 2, side / 2, depth - 1);
    if (kind == 2) easel_set_composite(e, FSK_COMPOSITE_DARKEN);
    easel_clip(e, star(r, x + side / 2, y + side / 2, side / 2), 0);
    easel_fill(e, star(r, x + side / 2, y + side, side / 2), fsk_paint_color(ORANGE));
    easel_end_layer(e);
    easel_restore(e);
}

static void small_layers_of_every_kind_and_depth_keep_apart_on_their_sheets(void **state) {
    rig *r = *state;
    uint64_t seed = 5;
    easel *e = easel_begin(r, (rig_frame){96, 64, WHITE}, 4);
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 6; x++) draw_card(r, e, &seed, 16 * (float)x, 16 * (float)y, 16, x % 3);
    easel_end(e);
}

static void small_layers_share_passes_over_many_sheets(void **state) {
    rig *r = *state;
    enum { COLUMNS = 16, CELL = 64, LAYERS = 2 * COLUMNS * COLUMNS };
    rig_begin(r, COLUMNS * CELL, COLUMNS * CELL, BLACK);
    fsk_canvas_set_global_alpha(r->canvas, 0.5f);
    for (int i = 0; i < LAYERS; i++) {
        int cell = i / 2, row = cell / COLUMNS;
        float x = (float)(cell % COLUMNS * CELL), y = (float)(row * CELL), level = (float)cell / 255;
        fsk_canvas_begin_layer(r->canvas, NULL);
        fill_rect(r, x, y, CELL, CELL, WHITE);
        fsk_canvas_begin_layer(r->canvas, NULL);
        fill_rect(r, x, y, CELL, CELL, i % 2 ? (fsk_color){level, 0, 0, 1} : (fsk_color){0, level, 0, 1});
        fsk_canvas_end_layer(r->canvas);
        fsk_canvas_end_layer(r->canvas);
    }
    picture got = rig_end(r);
    for (int cell = 0; cell < COLUMNS * COLUMNS; cell++)
        expect_area(got, (fsk_irect){cell % COLUMNS * CELL, cell / COLUMNS * CELL, CELL, CELL},
                    (fsk_color){(float)cell / 510, (float)cell / 1020, 0, 1});
    assert_in_range(fsk_device_get_stats(r->device).passes, 1, LAYERS / 8);
}

static void a_layers_clip_applies_once_and_leaves_no_ring(void **state) {
    rig *r = *state;
    for (int kind = 0; kind < 3; kind++) {
        rig_begin(r, 40, 40, WHITE);
        if (kind == 2) fsk_canvas_clip_path(r->canvas, (star(r, 20, 20, 19), r->path), 0);
        else fsk_canvas_clip_circle(r->canvas, 20, 20, 15.3f, kind ? FSK_CLIP_INVERSE : 0);
        fsk_canvas_begin_layer(r->canvas, NULL);
        fill_rect(r, 0, 0, 40, 40, RED);
        fill_rect(r, 0, 0, 40, 40, WHITE);
        fsk_canvas_end_layer(r->canvas);
        expect_same(rig_end(r), picture_filled(40, 40, WHITE));
    }
}

static void a_clipped_layer_of_any_size_is_drawn_at_any_pixel_ratio(void **state) {
    for (int i = 0; i < 12; i++) {
        picture_note("case %d", i);
        fsk_layer layer = {.bounds = {3.3f, 1.7f, 21 + (float)i, 33 - 2 * (float)i}};
        easel *e = easel_begin(*state, (rig_frame){51 + i, 47, WHITE, (const float[]){1.25f, 0.75f, 2}[i % 3]}, 0);
        easel_clip(e, (shape){SHAPE_ROUNDED, {1, 1, 37, 33}, 9}, 0);
        if (i >= 6) both_transform(*state, placement(9, -4, 0.4f, 1, 1));
        easel_set_alpha(e, 0.8f);
        easel_begin_layer(e, i % 2 ? &layer : NULL);
        easel_clip(e, circle(17, 17, 15), 0);
        draw_blocks(e);
        easel_end_layer(e);
        easel_end(e);
    }
}

static void layers_nest_to_the_limit_and_no_further(void **state) {
    rig *r = *state;
    for (int extra = 1; extra >= 0; extra--) {
        rig_begin(r, FSK_MAX_LAYER_DEPTH, 2, CLEAR);
        for (int i = 0; i < FSK_MAX_LAYER_DEPTH + extra; i++) {
            assert_int_equal(fsk_canvas_begin_layer(r->canvas, NULL), i < FSK_MAX_LAYER_DEPTH);
            fill_rect(r, 0, 0, 1, 2, RED);
            fsk_canvas_translate(r->canvas, 1, 0);
        }
        if (!extra) break;
        assert_int_equal(fsk_canvas_end(r->canvas), FSK_ERROR_LIMIT);
        assert_error_mentions(&r->host, "FSK_MAX_LAYER_DEPTH");
    }
    expect_same(rig_end(r), picture_filled(FSK_MAX_LAYER_DEPTH, 2, RED));
}

static void the_transform_means_the_same_inside_a_layer_even_one_that_is_drawn_small(void **state) {
    rig *r = *state;
    fsk_layer_filter blur = {.deviation = {0, 70}};
    fsk_matrix set = {2, 0, 0, 3, 10, -600};
    rig_begin_frame(r, (rig_frame){64, 16, CLEAR, 2});
    fsk_canvas_clip_rect(r->canvas, (fsk_rect){5, 1, 25, 6}, 0);
    fsk_canvas_begin_layer(r->canvas, &(fsk_layer){.filters = &blur, .filter_count = 1});
    fsk_matrix identity = fsk_matrix_identity(), found = fsk_canvas_get_transform(r->canvas);
    assert_true(found.a == identity.a && found.d == identity.d && found.e == 0 && found.f == 0);
    fsk_canvas_begin_layer(r->canvas, NULL);
    fsk_canvas_set_transform(r->canvas, set);
    found = fsk_canvas_get_transform(r->canvas);
    assert_true(found.a == set.a && found.d == set.d && found.e == set.e && found.f == set.f);
    fill_rect(r, 0, 0, 4, 400, RED);
    picture got = rig_end(r);
    expect_area(got, (fsk_irect){20, 2, 16, 12}, RED);
    expect_area(got, (fsk_irect){0, 0, 20, 16}, CLEAR);
    expect_area(got, (fsk_irect){36, 0, 28, 16}, CLEAR);
}

static void saves_and_restores_do_not_cross_a_layers_ends(void **state) {
    rig *r = *state;
    rig_begin(r, 24, 8, CLEAR);
    fsk_canvas_save(r->canvas);
    fsk_canvas_translate(r->canvas, 8, 0);
    fsk_canvas_begin_layer(r->canvas, NULL);
    for (int i = 0; i < 3; i++) fsk_canvas_restore(r->canvas);
    fill_rect(r, 0, 0, 8, 8, RED);
    for (int part = 0; part < 2; part++) {
        fsk_canvas_save(r->canvas);
        fsk_canvas_translate(r->canvas, 100, 0);
        fsk_canvas_set_composite(r->canvas, FSK_COMPOSITE_CLEAR);
        fsk_canvas_clip_circle(r->canvas, 0, 0, 1, 0);
        if (part) break;
        fsk_canvas_begin_mask(r->canvas, FSK_MASK_ALPHA);
        fsk_canvas_restore(r->canvas);
        fill_rect(r, 0, 0, 8, 8, BLACK);
    }
    fsk_canvas_end_layer(r->canvas);
    fill_rect(r, 8, 0, 8, 8, GREEN);
    fsk_canvas_restore(r->canvas);
    fill_rect(r, 0, 0, 8, 8, BLUE);
    picture got = rig_end(r);
    for (int i = 0; i < 3; i++) expect_area(got, (fsk_irect){8 * i, 0, 8, 8}, (const fsk_color[]){BLUE, RED, GREEN}[i]);
}

static void a_mask_keeps_its_alpha_or_luminance_of_the_filtered_children(void **state) {
    rig *r = *state;
    const fsk_gradient_stop stops[] = {{0, WHITE}, {0.5f, {0, 1, 0, 0.5f}}, {1, {1, 0, 1, 1}}};
    const fsk_gradient gradient = {.end = {44, 0}, .stops = stops, .stop_count = 3};
    for (int i = 0; i < 12; i++) {
        picture_note("case %d", i);
        fsk_layer_filter blur = {.deviation = {5, 4}};
        fsk_layer layer = {.filters = &blur, .filter_count = i / 2 % 2 != 0};
        easel *e = easel_begin(r, (rig_frame){48, 44, WHITE}, 20);
        easel_begin_layer(e, &layer);
        if (i < 10) draw_blocks(e);
        easel_begin_mask(e, i % 2 ? FSK_MASK_LUMINANCE : FSK_MASK_ALPHA);
        if (i >= 4 && i < 8) easel_clip(e, star(r, 20, 24, 26), 0);
        if (i / 2 != 4) easel_fill(e, circle(20, 24, 22), fsk_paint_gradient(&gradient));
        easel_end_layer(e);
        easel_end(e);
    }
}

static void expect_filtered_blocks(rig *r, fsk_layer layer, fsk_matrix transform) {
    easel *e = easel_begin(r, (rig_frame){48, 40, CLEAR}, 44);
    both_transform(r, transform);
    easel_begin_layer(e, &layer);
    draw_blocks(e);
    easel_end_layer(e);
    easel_end(e);
}

static void a_blur_is_a_gaussian_along_either_axis_or_both(void **state) {
    static const float deviations[] = {0, 0.3f, 0.7f, 1, 2, 2.1f, 3.4f, 3.5f, 5, 7, 13, 33};
    for (size_t i = 0; i < 3 * COUNT(deviations); i++) {
        float d = deviations[i / 3];
        fsk_layer_filter blur = {.deviation = {i % 3 == 1 ? 0 : d, i % 3 == 2 ? 0 : d}};
        picture_note("%g by %g", blur.deviation.x, blur.deviation.y);
        expect_filtered_blocks(*state, (fsk_layer){.filters = &blur, .filter_count = 1},
                               placement((float)(i % 5), 1, 0, 1, 1));
    }
}

/* A blurred rectangle has a closed form, so its size is no object. */
static void a_blur_of_thousands_of_pixels_brings_in_what_is_far_off_the_frame(void **state) {
    rig *r = *state;
    static const float deviations[] = {20, 64, 150, 700, 2500, 9000};
    for (size_t i = 0; i < 3 * COUNT(deviations); i++) {
        float d = deviations[i / 3];
        size_t way = i % 3; /* a filter, a filter after another, and a path's shadow */
        if (way == 1 && d > 200) continue;
        picture_note("deviation %g, way %zu", d, way);
        fsk_rect rect = {-2 * d - 3, -d, 2 * d, 2.5f * d};
        fsk_layer_filter filters[] = {{FSK_LAYER_FILTER_COLOR_MATRIX, .parameters[18] = 1}, {.deviation = {d, d}}};
        rig_begin(r, 200, 24, CLEAR);
        if (way == 2) fsk_canvas_set_shadow(r->canvas, (fsk_shadow){BLACK, .blur = 2 * d});
        else fsk_canvas_begin_layer(r->canvas, &(fsk_layer){.filters = filters + 1 - way, .filter_count = 1 + way});
        fsk_path_add_rect(r->path, rect);
        fsk_canvas_fill_path(r->canvas, r->path, FSK_FILL_NONZERO, fsk_paint_color(BLACK));
        picture want = picture_new(200, 24);
        for (int32_t y = 0; y < want.height; y++)
            for (int32_t x = 0; x < want.width; x++)
                pixel_at(want, x, y)[3] =
                    (uint8_t)lround(255 * gaussian_share(rect.x, rect.x + rect.width, x + 0.5, d) *
                                    gaussian_share(rect.y, rect.y + rect.height, y + 0.5, d));
        expect_like(rig_end(r), want, (tolerance){.worst = 3});
    }
}

/* A wide blur has its source drawn small, which must not make a line of so many pixels any wider. */
static void hairlines_keep_their_tone_under_a_wide_blur_or_shadow(void **state) {
    rig *r = *state;
    for (int i = 0; i < 3; i++) {
        picture_note("case %d", i);
        fsk_layer_filter blur = {.deviation = {i ? 70.0f : 0, 70}};
        rig_begin(r, 8, 8, CLEAR);
        if (i == 2) fsk_canvas_set_shadow(r->canvas, (fsk_shadow){BLACK, {0, 2000}, 140});
        else fsk_canvas_begin_layer(r->canvas, &(fsk_layer){.filters = &blur, .filter_count = 1});
        fsk_canvas_translate(r->canvas, 0, i == 2 ? -2000.0f : 0);
        fsk_canvas_scale(r->canvas, 10, 10);
        for (int line = -30; line <= 30; line++) {
            fsk_path_move_to(r->path, -50, (float)line);
            fsk_path_line_to(r->path, 50, (float)line);
        }
        fsk_canvas_stroke_path(r->canvas, r->path, &(fsk_stroke){2, .hairline = true}, fsk_paint_color(BLACK));
        expect_like(rig_end(r), picture_filled(8, 8, (fsk_color){0, 0, 0, 0.2f}), (tolerance){.worst = 2});
    }
}

static void filters_follow_the_transform_and_chain_in_any_order(void **state) {
    rig *r = *state;
    fsk_program swap = program_from(r, FSK_DATA(swap_pack));
    const fsk_layer_filter filters[] = {
        {FSK_LAYER_FILTER_BLUR, {1, 4}},
        {FSK_LAYER_FILTER_DROP_SHADOW, {4, 2}, {6, -3}, {0, 0.3f, 0.6f, 0.8f}},
        {FSK_LAYER_FILTER_DROP_SHADOW, .offset = {-2, 5}, .color = BLACK},
        {FSK_LAYER_FILTER_COLOR_MATRIX, .parameters = SEPIA},
        {FSK_LAYER_FILTER_SHADER, .program = swap, .reach = 7, .parameters = {7, -4}},
    };
    const fsk_matrix transforms[] = {fsk_matrix_identity(), {0, 1, -1, 0, 44, 2}, {-2, 0, 0, 1, 50, 0}};
    for (size_t i = 0; i < COUNT(filters) * (COUNT(filters) + 1); i++) {
        size_t second = i / COUNT(filters);
        picture_note("filter %zu, then %zu", i % COUNT(filters), second);
        fsk_layer_filter chain[] = {filters[i % COUNT(filters)], filters[second % COUNT(filters)]};
        fsk_layer layer = {.filters = chain, .filter_count = second < COUNT(filters) ? 2 : 1};
        if (i % 4 == 3) layer.bounds = (fsk_rect){10, 10, 20, 36};
        expect_filtered_blocks(r, layer, transforms[i % 3]);
    }
    fsk_program_destroy(r->device, swap);
}

static void a_matrix_that_adds_alpha_fills_the_bounds_even_with_no_children(void **state) {
    rig *r = *state;
    fsk_layer_filter flood = {FSK_LAYER_FILTER_COLOR_MATRIX, .parameters = {[14] = 1, [19] = 1}};
    for (int i = 0; i < 4; i++) {
        rig_begin(r, 16, 8, CLEAR);
        fsk_canvas_begin_layer(r->canvas, &(fsk_layer){i & 1 ? (fsk_rect){0, 0, 8, 8} : (fsk_rect){0}, &flood, 1});
        if (i & 2) fill_rect(r, 2, 2, 2, 2, RED);
        picture got = rig_end(r);
        expect_area(got, (fsk_irect){0, 0, 8, 8}, BLUE);
        expect_area(got, (fsk_irect){8, 0, 8, 8}, i & 1 ? CLEAR : BLUE);
    }
}

static void a_callers_shader_gets_positions_in_the_layers_units_and_may_be_replaced(void **state) {
    rig *r = *state;
    for (int i = 0; i < 3; i++) {
        fsk_layer_filter filter = {FSK_LAYER_FILTER_SHADER, .program = program_from(r, FSK_DATA(position_pack)),
                                   .reach = 2, .parameters[19] = 0.4f * (float)i};
        rig_begin_frame(r, (rig_frame){64, 64, CLEAR, 2});
        fsk_canvas_translate(r->canvas, -10, 3);
        fsk_canvas_begin_layer(r->canvas, &(fsk_layer){.filters = &filter, .filter_count = 1});
        fill_rect(r, 20, 5, 10, 10, RED);
        picture got = rig_end(r);
        expect_pixel(got, 16, 12, (fsk_color){18.25f / 64, 3.25f / 64, filter.parameters[19], 1});
        expect_pixel(got, 43, 39, (fsk_color){31.75f / 64, 16.75f / 64, filter.parameters[19], 1});
        expect_area(got, (fsk_irect){0, 0, 16, 64}, CLEAR);
        fsk_program_destroy(r->device, filter.program);
    }
}

static void an_update_in_the_middle_of_nested_layers_changes_only_later_draws(void **state) {
    rig *r = *state;
    model_image image = noise_image(r, 4, 4, 1);
    fsk_layer_filter blur = {.deviation = {1, 1}};
    fsk_layer layers[] = {{.filter_count = 0}, {.filters = &blur, .filter_count = 1}, {.bounds = {9, 7, 40, 40}}};
    easel *e = easel_begin(r, (rig_frame){60, 50, WHITE}, 8);
    for (size_t i = 0; i < 2 * COUNT(layers); i++) {
        if (i < COUNT(layers)) easel_begin_layer(e, &layers[i]);
        else easel_end_layer(e);
        if (i < COUNT(layers)) easel_clip(e, star(r, 28 + 2 * (float)i, 26, 44), 0);
        for (int k = 0; k < 2; k++) {
            picture texels = noise(4, 4, 2 * i + (size_t)k, true);
            assert_int_equal(fsk_image_update(image.image, texels.pixels, 0), FSK_OK);
            easel_set_texels(e, texels, FSK_IMAGE_FILTER_NEAREST);
            easel_set_composite(e, k ? FSK_COMPOSITE_LIGHTEN : FSK_COMPOSITE_SOURCE_OVER);
            easel_draw_image(e, image.image, (fsk_rect){8 * (float)i + 2, 10 + 12 * (float)k, 12, 20});
        }
    }
    easel_end(e);
    fsk_image_destroy(image.image);
}

static void thousands_of_layers_share_a_few_targets(void **state) {
    rig *r = *state;
    picture want = noise(50, 40, 1, true);
    rig_begin(r, want.width, want.height, CLEAR);
    fsk_canvas_begin_layer(r->canvas, NULL);
    for (int32_t y = 0; y < want.height; y++) {
        for (int32_t x = 0; x < want.width; x++) {
            const uint8_t *p = pixel_at(want, x, y);
            fsk_canvas_begin_layer(r->canvas, NULL);
            fill_rect(r, (float)x, (float)y, 1, 1, fsk_color_rgb((uint32_t)(p[0] << 16 | p[1] << 8 | p[2]), 1));
            fsk_canvas_end_layer(r->canvas);
        }
    }
    expect_same(rig_end(r), want);
    assert_in_range(fsk_device_get_stats(r->device).objects_created, 0, 600);
}

/* ---- Random scenes ---- */

typedef struct mix {
    scene scene;
    easel *easel;
    model_image image;
    fsk_program swap;
} mix;

static unsigned pick(mix *m, int count) { return (unsigned)random_below(&m->scene.seed, count); }
static bool one_in(mix *m, int count) { return pick(m, count) == 0; }
static float between(mix *m, float low, float high) { return random_between(&m->scene.seed, low, high); }

/* A whole number of pixels at each pixel ratio in use. */
static fsk_point random_offset(mix *m) {
    float x = 4 * floorf(between(m, -1, 2));
    return (fsk_point){x, x == 0 ? 4 : 4 * floorf(between(m, -1, 2))};
}

static void draw_anything(mix *m) {
    scene *s = &m->scene;
    fsk_gradient_stop stops[3];
    for (int i = 0; i < 3; i++) stops[i] = (fsk_gradient_stop){0.5f * (float)i, random_color(&s->seed)};
    fsk_gradient gradient = {pick(m, 3), {20, 25}, {45, 30}, 2, 40, 1, stops, 3, FSK_EXTEND_REFLECT};
    fsk_pattern pattern = {m->image.image, placement(0, 0, between(m, 0, 6), 7, 7)};
    fsk_paint paint = fsk_paint_color(stops[0].color);
    if (one_in(m, 2)) paint = one_in(m, 3) ? fsk_paint_pattern(&pattern) : fsk_paint_gradient(&gradient);
    if (one_in(m, 3)) random_transform(s);
    if (one_in(m, 4)) {
        both_add_star(s->rig, between(m, 10, 40), 25, 22, 5, 2);
        easel_stroke(m->easel, between(m, 1, 8), paint);
    } else if (one_in(m, 12)) easel_clear_rect(m->easel, (fsk_rect){between(m, 0, 40), 20, 14, 17});
    else if (one_in(m, 8)) easel_draw_image(m->easel, m->image.image, (fsk_rect){9, between(m, 0, 30), 33, 24});
    else easel_fill(m->easel, random_shape(s), paint);
}

static fsk_layer_filter random_filter(mix *m) {
    fsk_layer_filter filter = {pick(m, 4), .program = m->swap, .reach = 4, .parameters = SEPIA};
    filter.deviation.x = between(m, 0, 3);
    filter.deviation.y = between(m, 0, 3);
    filter.offset = random_offset(m);
    filter.color = random_color(&m->scene.seed);
    if (filter.kind == FSK_LAYER_FILTER_SHADER) memcpy(filter.parameters, &filter.offset, sizeof filter.offset);
    return filter;
}

/* NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it. */
static void draw_group(mix *m, int children, int depth) {
    scene *s = &m->scene;
    easel *e = m->easel;
    for (int i = 0; i < children; i++) {
        easel_save(e);
        if (one_in(m, 3)) {
            fsk_clip_flags flags = (const fsk_clip_flags[]){0, 0, FSK_CLIP_HARD, FSK_CLIP_INVERSE}[pick(m, 4)];
            easel_clip(e, random_shape(s), flags);
        }
        if (one_in(m, 4)) easel_set_alpha(e, between(m, 0.3f, 1));
        if (one_in(m, 3)) easel_set_composite(e, pick(m, FSK_COMPOSITE_COUNT));
        if (one_in(m, 6)) easel_set_shadow(e, (fsk_shadow){ORANGE, random_offset(m), i % 2 ? 0 : 4});
        if (depth > 0 && one_in(m, 2)) {
            fsk_layer_filter filters[2];
            for (size_t k = 0; k < COUNT(filters); k++) filters[k] = random_filter(m);
            fsk_layer layer = {.filters = filters, .filter_count = pick(m, 3)};
            if (one_in(m, 4)) layer.bounds = (fsk_rect){between(m, -9, 20), 5.5f, 37, 31};
            easel_begin_layer(e, &layer);
            draw_group(m, 2, depth - 1);
            if (one_in(m, 4)) {
                easel_begin_mask(e, pick(m, 2));
                draw_group(m, 2, depth - 1);
            }
            easel_end_layer(e);
        } else {
            draw_anything(m);
        }
        easel_restore(e);
    }
}

/* FRISKET_TEST_SEEDS=N tries N times as many. */
static void random_scenes_of_paints_operators_shadows_clips_and_layers(void **state) {
    rig *r = *state;
    const char *factor = getenv("FRISKET_TEST_SEEDS");
    mix m = {.image = noise_image(r, 4, 3, 2), .swap = program_from(r, FSK_DATA(swap_pack))};
    long count = 40 * (factor ? strtol(factor, NULL, 10) : 1);
    double strictness = 0;
    for (int seed = 0; seed < count; seed++) {
        picture_note("seed %d", seed);
        float ratio = seed % 3 ? 1 : 1.25f;
        m.scene = (scene){
            r, .seed = (uint64_t)seed, .width = 61 / ratio, .height = 53 / ratio, .smallest = 15, .largest = 60};
        m.easel = easel_begin(r, (rig_frame){61, 53, random_color(&m.scene.seed), ratio}, 24);
        easel_set_texels(m.easel, m.image.pixels, FSK_IMAGE_FILTER_BILINEAR);
        draw_group(&m, 4, 2);
        strictness += easel_expect(m.easel, rig_end(r)) / (double)count;
    }
    if (strictness < 0.5) fail_msg("the model was sure of only %.2f of the pixels", strictness);
    fsk_image_destroy(m.image.image);
    fsk_program_destroy(r->device, m.swap);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(a_clipped_child_and_its_sibling_both_show_under_any_depth_of_clips),
        PICTURE_TEST(small_layers_of_every_kind_and_depth_keep_apart_on_their_sheets),
        PICTURE_TEST(small_layers_share_passes_over_many_sheets),
        PICTURE_TEST(a_layers_clip_applies_once_and_leaves_no_ring),
        PICTURE_TEST(a_clipped_layer_of_any_size_is_drawn_at_any_pixel_ratio),
        PICTURE_TEST(layers_nest_to_the_limit_and_no_further),
        PICTURE_TEST(the_transform_means_the_same_inside_a_layer_even_one_that_is_drawn_small),
        PICTURE_TEST(saves_and_restores_do_not_cross_a_layers_ends),
        PICTURE_TEST(a_mask_keeps_its_alpha_or_luminance_of_the_filtered_children),
        PICTURE_TEST(a_blur_is_a_gaussian_along_either_axis_or_both),
        PICTURE_TEST(a_blur_of_thousands_of_pixels_brings_in_what_is_far_off_the_frame),
        PICTURE_TEST(hairlines_keep_their_tone_under_a_wide_blur_or_shadow),
        PICTURE_TEST(filters_follow_the_transform_and_chain_in_any_order),
        PICTURE_TEST(a_matrix_that_adds_alpha_fills_the_bounds_even_with_no_children),
        PICTURE_TEST(a_callers_shader_gets_positions_in_the_layers_units_and_may_be_replaced),
        PICTURE_TEST(an_update_in_the_middle_of_nested_layers_changes_only_later_draws),
        PICTURE_TEST(thousands_of_layers_share_a_few_targets),
        PICTURE_TEST(random_scenes_of_paints_operators_shadows_clips_and_layers),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
