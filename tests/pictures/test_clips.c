/* Clipping: the situations that go wrong in stencil-based renderers, and how the refs are spent. */
#include "kit/scene.h"

#include <math.h>

/* A round clip can reach the stencil by several routes: as a circle or a path, smooth or hard, small or large. */
typedef struct style {
    rig *rig;
    model *model;
    bool as_path;
    fsk_clip_flags flags;
    float scale; /* pixels to a unit, on a target of 64 by 48 units */
} style;

enum { STYLES = 8 };

static style begin_style(rig *r, int index) {
    style s = {r, .as_path = index & 1, .flags = index & 2 ? FSK_CLIP_HARD : 0, .scale = index & 4 ? 5 : 1};
    picture_note("style %d", index);
    s.model = model_begin(r, (rig_frame){(int32_t)(64 * s.scale), (int32_t)(48 * s.scale), WHITE, s.scale});
    return s;
}

static void push_disc(const style *s, float x, float y, float radius, fsk_clip_flags flags) {
    model_save(s->model);
    if (s->as_path) both_add_ellipse(s->rig, x, y, radius, radius);
    model_clip(s->model, s->as_path ? the_path(FSK_FILL_NONZERO) : circle(x, y, radius), s->flags | flags);
}

/* The content stops short of the disc's top, so that it is not just the disc. */
static void fill_in_disc(const style *s, float x, float y, float radius, fsk_color color) {
    push_disc(s, x, y, radius, 0);
    model_fill(s->model, rectangle(0, y - radius * 0.8f, 64, 48), color);
    model_restore(s->model);
}

static void expect_at(const style *s, picture got, float x, float y, fsk_color color) {
    expect_pixel(got, (int32_t)(x * s->scale), (int32_t)(y * s->scale), color);
}

static void flood_star(rig *r, model *m, float x, float y, float radius, fsk_color color) {
    model_save(m);
    model_clip(m, star(r, x, y, radius), 0);
    model_flood(m, color);
    model_restore(m);
}

/* ---- Pictures ---- */

static void nested_circles_leave_only_the_lens(void **state) {
    for (int i = 0; i < STYLES; i++) {
        style s = begin_style(*state, i);
        push_disc(&s, 24, 24, 18, 0);
        push_disc(&s, 40, 24, 18, 0);
        model_flood(s.model, RED);
        picture got = model_end(s.model);
        expect_at(&s, got, 32, 24, RED);
        expect_at(&s, got, 14, 24, WHITE);
        expect_at(&s, got, 50, 24, WHITE);
    }
}

static void overlapping_siblings_used_in_turn_keep_their_content_apart(void **state) {
    for (int i = 0; i < 2 * STYLES; i++) {
        style s = begin_style(*state, i);
        fill_in_disc(&s, 24, 24, 18, RED);
        fill_in_disc(&s, 44, 24, i < STYLES ? 18 : 7, GREEN);
        fill_in_disc(&s, 24, 24, 18, BLUE);
        picture got = model_end(s.model);
        expect_at(&s, got, 39, 24, BLUE);
        expect_at(&s, got, 47, 24, GREEN);
    }
}

static void five_thousand_overlapping_siblings(void **state) {
    rig *r = *state;
    uint64_t seed = 1;
    model *m = model_begin(r, (rig_frame){48, 40, WHITE});
    for (int i = 0; i < 5000; i++) {
        float x = random_between(&seed, 0, 48), y = random_between(&seed, 0, 40);
        fsk_color color = random_color(&seed);
        flood_star(r, m, x, y, 9, (fsk_color){color.r, color.g, color.b, 1});
    }
    model_end(m);
    assert_true(fsk_canvas_get_stats(r->canvas).stencil_refs > 2 * 255);
}

/* Each level cuts a hole of its own, and paints on the way in and on the way out. */
static void a_chain_a_thousand_deep(void **state) {
    rig *r = *state;
    model *m = model_begin(r, (rig_frame){160, 100, WHITE});
    for (int step = 0; step < 2000; step++) {
        int depth = step < 1000 ? step : 1999 - step, row = depth / 40;
        float x = (float)(depth % 40 * 4), y = (float)(row * 4);
        if (step < 1000) {
            model_save(m);
            model_clip(m, rectangle(x, y, 3, 3), FSK_CLIP_INVERSE);
        }
        if (depth % 3 == 0) model_fill(m, rectangle(x - 8, y - 4, 16, 8), step < 1000 ? RED : BLUE);
        if (step == 999) model_flood(m, GREEN);
        if (step >= 1000) model_restore(m);
    }
    model_end(m);
    assert_true(fsk_canvas_get_stats(r->canvas).stencil_refs > 255);
}

static void a_thousand_shrinking_circles_leave_the_smallest(void **state) {
    for (int i = 0; i < STYLES / 2; i++) {
        style s = begin_style(*state, i);
        for (int depth = 0; depth < 1000; depth++) push_disc(&s, 32, 24, 10 + (float)(999 - depth) * 0.9f, 0);
        model_flood(s.model, RED);
        expect_at(&s, model_end(s.model), 32, 24, RED);
    }
}

static void two_circles_wound_alike_clip_to_their_union_or_by_the_even_odd_rule(void **state) {
    for (int i = 0; i < STYLES; i++) {
        style s = begin_style(*state, i);
        both_add_ellipse(s.rig, 24, 24, 18, 18);
        both_add_ellipse(s.rig, 40, 24, 18, 18);
        model_clip(s.model, the_path(i & 1 ? FSK_FILL_EVEN_ODD : FSK_FILL_NONZERO), s.flags);
        model_flood(s.model, RED);
        expect_at(&s, model_end(s.model), 32, 24, i & 1 ? WHITE : RED);
    }
}

static void clip_to_nothing(rig *r, int way, fsk_clip_flags flags) {
    fsk_path_reset(r->path);
    switch (way) {
    case 0: fsk_canvas_clip_circle(r->canvas, -40, 10, 20, flags); return;
    case 1: fsk_canvas_clip_circle(r->canvas, 10, 10, 0, flags); return;
    case 2: fsk_canvas_clip_circle(r->canvas, -10, -10, 13, flags); return; /* only its box is on the target */
    case 3: fsk_canvas_clip_rect(r->canvas, (fsk_rect){32, 0, 10, 10}, flags); return;
    case 4: fsk_canvas_clip_rect(r->canvas, (fsk_rect){5.5f, 5.5f, 0, 10}, flags); return;
    case 5: fsk_canvas_clip_rounded_rect(r->canvas, (fsk_rect){0, 1e6f, 20, 20}, 4, flags); return;
    case 6: fsk_path_add_svg(r->path, "M2 2 L30 20"); break;
    case 7: fsk_path_add_svg(r->path, "M2 2 L30 20 L9 28 L30 20z"); break;
    case 8: fsk_path_add_svg(r->path, "M-50 -50 h200 v20 h-180 v200z"); break; /* it goes round the target */
    default: break;
    }
    fsk_canvas_clip_path(r->canvas, r->path, flags);
}

static void a_clip_that_is_empty_or_off_the_target_hides_all_and_its_inverse_nothing(void **state) {
    rig *r = *state;
    for (int i = 0; i < 80; i++) {
        fsk_clip_flags flags = (i & 1 ? FSK_CLIP_HARD : 0) | (i & 2 ? FSK_CLIP_INVERSE : 0);
        picture_note("way %d, flags %u, %s", i / 8, flags, i & 4 ? "nested" : "alone");
        rig_begin(r, 32, 32, WHITE);
        if (i & 4) fsk_canvas_clip_circle(r->canvas, 16, 16, 24, 0);
        clip_to_nothing(r, i / 8, flags);
        if (i & 4) fsk_canvas_clip_circle(r->canvas, 16, 16, 25, FSK_CLIP_HARD);
        fsk_canvas_fill_rect(r->canvas, (fsk_rect){0, 0, 32, 32}, fsk_paint_color(RED));
        expect_same(rig_end(r), picture_filled(32, 32, i & 2 ? RED : WHITE));
    }
}

static void clips_with_no_content_change_nothing_and_cost_no_stamp(void **state) {
    for (int i = 0; i < STYLES; i++) {
        style s = begin_style(*state, i);
        model_fill(s.model, rectangle(0, 0, 40, 48), BLUE);
        for (int depth = 0; depth < 3; depth++) push_disc(&s, 24 + 6 * (float)depth, 24, 18, 0);
        for (int depth = 0; depth < 3; depth++) model_restore(s.model);
        model_fill(s.model, rectangle(0, 20, 64, 8), RED);
        model_end(s.model);
        assert_int_equal(fsk_canvas_get_stats(s.rig->canvas).clip_stamps, 0);
    }
}

static void an_inverse_clip_holes_each_draw_and_stays_within_its_parent(void **state) {
    for (int i = 0; i < STYLES; i++) {
        style s = begin_style(*state, i);
        push_disc(&s, 32, 24, 21, 0);
        push_disc(&s, 32, 24, 10, FSK_CLIP_INVERSE);
        model_fill(s.model, rectangle(0, 0, 31, 48), RED);
        model_fill(s.model, rectangle(33, 0, 31, 48), BLUE);
        picture got = model_end(s.model);
        const fsk_color across[] = {WHITE, RED, WHITE, WHITE, BLUE, WHITE};
        for (size_t k = 0; k < COUNT(across); k++) expect_at(&s, got, 4 + 11 * (float)k, 24, across[k]);
    }
}

static void leaving_two_levels_at_once_leaves_no_clip(void **state) {
    for (int i = 0; i < STYLES; i++) {
        style s = begin_style(*state, i);
        push_disc(&s, 24, 24, 18, 0);
        model_clip(s.model, star(s.rig, 30, 24, 20), s.flags);
        model_flood(s.model, RED);
        model_restore(s.model);
        model_fill(s.model, rectangle(0, 20, 64, 28), BLUE);
        expect_at(&s, model_end(s.model), 62, 46, BLUE);
    }
}

static void a_clip_works_again_after_its_ref_has_gone_to_another(void **state) {
    /* The counts lie either side of the last ref. */
    const int others[] = {253, 254, 255, 256, 300};
    for (size_t i = 0; i < COUNT(others); i++) {
        style s = begin_style(*state, (int)i);
        fill_in_disc(&s, 14, 24, 12, RED);
        for (int k = 0; k < others[i]; k++)
            flood_star(s.rig, s.model, 46 + (float)k / 100, 24, 6, k % 2 ? GREEN : BLACK);
        fill_in_disc(&s, 14, 24, 12, BLUE);
        expect_at(&s, model_end(s.model), 14, 24, BLUE);
    }
}

static void an_unclipped_bar_stays_between_the_clips_before_and_after_it(void **state) {
    for (int i = 0; i < STYLES; i++) {
        style s = begin_style(*state, i);
        fill_in_disc(&s, 14, 24, 12, RED);
        model_fill(s.model, rectangle(0, 22, 64, 5), GREEN);
        fill_in_disc(&s, 50, 24, 12, BLUE);
        picture got = model_end(s.model);
        expect_at(&s, got, 14, 24, GREEN);
        expect_at(&s, got, 50, 24, BLUE);
    }
}

static void hard_clips_that_share_a_pixel_give_it_to_the_one_that_covers_half(void **state) {
    rig *r = *state;
    const float ends[][2] = {{100.3f, 100.4f}, {100.6f, 100.7f}, {100.45f, 100.45f}, {100.55f, 100.55f}, {100, 100}};
    for (size_t i = 0; i < 2 * COUNT(ends); i++) {
        float end = ends[i / 2][0], start = ends[i / 2][1];
        const fsk_rect sides[2] = {{0, 0, end, 40}, {start, 0, 200 - start, 40}};
        const fsk_color colors[2] = {{1, 0, 0, 0.5f}, {0, 0, 1, 0.5f}};
        picture_note("%g and %g", end, start);
        rig_begin(r, 200, 40, CLEAR);
        for (size_t side = i; side < i + 2; side++) {
            fsk_canvas_save(r->canvas);
            fsk_canvas_clip_rect(r->canvas, sides[side % 2], FSK_CLIP_HARD);
            fsk_canvas_fill_rect(r->canvas, (fsk_rect){0, 0, 200, 40}, fsk_paint_color(colors[side % 2]));
            fsk_canvas_restore(r->canvas);
        }
        picture got = rig_end(r);
        int32_t border = (int32_t)roundf(end);
        expect_area(got, (fsk_irect){0, 0, border, 40}, colors[0]);
        expect_area(got, (fsk_irect){border, 0, 200 - border, 40}, colors[1]);
    }
}

static void a_hard_clip_and_its_inverse_share_out_every_pixel(void **state) {
    rig *r = *state;
    for (int32_t side = 40; side <= 360; side *= 3) {
        rig_begin(r, side, side, CLEAR);
        star(r, (float)side / 2, (float)side / 2, (float)side / 2);
        for (int i = 0; i < 2; i++) {
            fsk_canvas_save(r->canvas);
            fsk_canvas_clip_path(r->canvas, r->path, FSK_CLIP_HARD | (i ? FSK_CLIP_INVERSE : 0));
            fsk_canvas_fill_rect(r->canvas, (fsk_rect){0, 0, 360, 360}, fsk_paint_rgb(0xFF0000, 0.4f));
            fsk_canvas_restore(r->canvas);
        }
        expect_same(rig_end(r), picture_filled(side, side, (fsk_color){1, 0, 0, 0.4f}));
    }
}

static void a_clip_keeps_its_place_when_the_path_and_the_transform_change(void **state) {
    for (int i = 0; i < STYLES; i++) {
        style s = begin_style(*state, i);
        push_disc(&s, 24, 24, 18, 0);
        both_transform(s.rig, placement(30, -5, 0.6f, 1.5f, 0.8f));
        model_fill(s.model, star(s.rig, 15, 30, 25), RED);
        model_end(s.model);
    }
}

static void path_clips_go_wrong_without_the_stencil_test(void **state) {
    rig *blind = rig_open((rig_options){.no_stencil_test = true});
    for (int i = 0; i < 8; i++) {
        rig *r = i & 1 ? blind : *state;
        float side = i & 2 ? 400 : 40;
        model *m = model_begin(r, (rig_frame){(int32_t)side, (int32_t)side, WHITE});
        model_clip(m, star(r, side / 2, side / 2, side / 2), i & 4 ? FSK_CLIP_HARD : 0);
        model_flood(m, RED);
        if (r == blind) assert_true(model_difference(m, rig_end(r)).worst > 200);
        else model_end(m);
    }
}

/* ---- Refs ---- */

static void expect_stats(const rig *r, fsk_canvas_stats want) {
    fsk_canvas_stats got = fsk_canvas_get_stats(r->canvas);
    assert_int_equal(got.stencil_refs, want.stencil_refs);
    assert_int_equal(got.clip_stamps, want.clip_stamps);
    assert_int_equal(got.clip_repairs, want.clip_repairs);
}

static void clips_that_do_not_overlap_share_a_ref_and_their_draws(void **state) {
    rig *r = *state;
    for (uint32_t layers = 1; layers <= 3; layers++) {
        model *m = model_begin(r, (rig_frame){320, 320, WHITE});
        for (int y = 8; y < 320; y += 16)
            for (int x = 8; x < 320; x += 16)
                for (uint32_t i = 0; i < layers; i++)
                    flood_star(r, m, (float)x, (float)y, 7 - (float)i, i % 2 ? RED : BLUE);
        model_end(m);
        expect_stats(r, (fsk_canvas_stats){.stencil_refs = layers, .clip_stamps = 400 * layers});
        assert_in_range(fsk_device_get_stats(r->device).draws, 1, 4 * layers);
    }
}

static void a_clip_that_is_still_stamped_is_used_again_but_not_in_the_next_frame(void **state) {
    rig *r = *state;
    for (int frame = 0; frame < 2; frame++) {
        model *m = model_begin(r, (rig_frame){128, 64, WHITE});
        for (int i = 0; i < 10; i++) flood_star(r, m, i % 2 ? 32 : 96, 32, 28, i % 3 ? RED : BLUE);
        model_end(m);
        expect_stats(r, (fsk_canvas_stats){.stencil_refs = 1, .clip_stamps = 2});
    }
}

static void a_little_damage_is_repaired_and_much_is_stamped_anew(void **state) {
    rig *r = *state;
    for (uint32_t much = 0; much < 2; much++) {
        model *m = model_begin(r, (rig_frame){200, 200, WHITE});
        flood_star(r, m, 100, 100, 98, RED);
        flood_star(r, m, 120, 80, much ? 110 : 25, GREEN);
        flood_star(r, m, 100, 100, 98, BLUE);
        model_end(m);
        expect_stats(r, (fsk_canvas_stats){.stencil_refs = 2 + much, .clip_stamps = 2 + much, .clip_repairs = !much});
    }
}

static void a_rectangle_on_whole_pixels_takes_no_ref(void **state) {
    rig *r = *state;
    model *m = model_begin(r, (rig_frame){64, 48, WHITE, .pixel_ratio = 2});
    model_clip(m, rectangle(2.5f, 2, 25, 20), 0);
    model_clip(m, rectangle(0, 4, 20, 30), FSK_CLIP_HARD);
    both_add_polygon(r, (const fsk_point[]){{1, 1}, {30, 1}, {30, 18}, {1, 18}}, 4);
    model_clip(m, the_path(FSK_FILL_NONZERO), 0);
    model_fill(m, circle(12, 12, 11), RED);
    model_end(m);
    expect_stats(r, (fsk_canvas_stats){0});
}

static void the_stencil_is_shown_with_a_colour_for_each_ref(void **state) {
    rig *r = *state;
    model *m = model_begin(r, (rig_frame){160, 64, WHITE});
    flood_star(r, m, 32, 32, 30, WHITE);
    flood_star(r, m, 128, 32, 30, WHITE);
    flood_star(r, m, 56, 32, 30, WHITE);
    fsk_canvas_clip_rect(r->canvas, (fsk_rect){0}, 0);
    fsk_canvas_show_stencil(r->canvas, 1);
    picture got = rig_end(r);
    expect_pixel(got, 92, 60, WHITE);
    assert_memory_equal(pixel_at(got, 30, 32), pixel_at(got, 128, 32), 4);
    assert_memory_not_equal(pixel_at(got, 30, 32), pixel_at(got, 56, 32), 4);
    assert_memory_not_equal(pixel_at(got, 30, 32), pixel_at(got, 92, 60), 4);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(nested_circles_leave_only_the_lens),
        PICTURE_TEST(overlapping_siblings_used_in_turn_keep_their_content_apart),
        PICTURE_TEST(five_thousand_overlapping_siblings),
        PICTURE_TEST(a_chain_a_thousand_deep),
        PICTURE_TEST(a_thousand_shrinking_circles_leave_the_smallest),
        PICTURE_TEST(two_circles_wound_alike_clip_to_their_union_or_by_the_even_odd_rule),
        PICTURE_TEST(a_clip_that_is_empty_or_off_the_target_hides_all_and_its_inverse_nothing),
        PICTURE_TEST(clips_with_no_content_change_nothing_and_cost_no_stamp),
        PICTURE_TEST(an_inverse_clip_holes_each_draw_and_stays_within_its_parent),
        PICTURE_TEST(leaving_two_levels_at_once_leaves_no_clip),
        PICTURE_TEST(a_clip_works_again_after_its_ref_has_gone_to_another),
        PICTURE_TEST(an_unclipped_bar_stays_between_the_clips_before_and_after_it),
        PICTURE_TEST(hard_clips_that_share_a_pixel_give_it_to_the_one_that_covers_half),
        PICTURE_TEST(a_hard_clip_and_its_inverse_share_out_every_pixel),
        PICTURE_TEST(a_clip_keeps_its_place_when_the_path_and_the_transform_change),
        PICTURE_TEST(path_clips_go_wrong_without_the_stencil_test),
        PICTURE_TEST(clips_that_do_not_overlap_share_a_ref_and_their_draws),
        PICTURE_TEST(a_clip_that_is_still_stamped_is_used_again_but_not_in_the_next_frame),
        PICTURE_TEST(a_little_damage_is_repaired_and_much_is_stamped_anew),
        PICTURE_TEST(a_rectangle_on_whole_pixels_takes_no_ref),
        PICTURE_TEST(the_stencil_is_shown_with_a_colour_for_each_ref),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
