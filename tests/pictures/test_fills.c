/* Filling shapes and paths. */
#include "kit/model.h"

#include <math.h>

/* Where an outline crosses itself the canvas takes 16 rows of samples, so it can be 8 steps out. */
static const tolerance STRAIGHT_EDGES = {.worst = 10, .mean = 0.1};

static void a_self_crossing_star_fills_by_its_rule_in_either_direction(void **state) {
    rig *r = *state;
    for (int i = 0; i < 8; i++) {
        int32_t side = i & 4 ? 400 : 64;
        fsk_fill_rule rule = i & 2 ? FSK_FILL_EVEN_ODD : FSK_FILL_NONZERO;
        picture_note("star %d", i);
        rig_begin_frame(r, (rig_frame){side, side, WHITE, .exact_edges = true});
        both_add_star(r, (float)side / 2, (float)side / 2, (float)side * 0.47f, 5, i & 1 ? -2 : 2);
        both_fill(r, rule, BLUE);
        picture got = rig_end(r);
        expect_pixel(got, side / 2, side / 2, rule == FSK_FILL_NONZERO ? BLUE : WHITE);
        expect_like(got, rig_cairo_picture(r), STRAIGHT_EDGES);
    }
}

static void oppositely_wound_triangles_join_without_a_seam(void **state) {
    rig *r = *state;
    for (int i = 0; i < 24; i++) {
        const fsk_point clockwise[] = {{-1, -1}, {1, -1}, {1, 1}}, counterclockwise[] = {{-1, -1}, {-1, 1}, {1, 1}};
        fsk_fill_rule rule = i & 1 ? FSK_FILL_EVEN_ODD : FSK_FILL_NONZERO;
        float size = i & 4 ? 300 : 40, angle = i < 8 ? 0 : i < 16 ? FSK_PI / 4 : 0.3f;
        picture_note("square %d", i);
        rig_begin(r, (int32_t)size, (int32_t)size, WHITE);
        both_transform(r, placement(size / 2 + 0.3f, size / 2, angle, size, size));
        both_add_polygon(r, clockwise, 3);
        both_add_polygon(r, counterclockwise, 3);
        if (i & 2) {
            both_clip(r, rule);
            both_add_rounded_rect(r, (fsk_rect){-2, -2, 4, 4}, 0);
        }
        both_fill(r, rule, BLUE);
        expect_same(rig_end(r), picture_filled((int32_t)size, (int32_t)size, BLUE));
    }
}

static void a_contour_that_is_traced_again_is_no_bolder_or_cancels(void **state) {
    rig *r = *state;
    for (int i = 0; i < 4; i++) {
        picture_note("way %d", i);
        rig_begin_frame(r, (rig_frame){64, 64, WHITE, .exact_edges = true});
        both_add_star(r, 32, 32, 28, 7, 1);
        both_add_star(r, 32, 32, 28, 7, i & 1 ? -1 : 1);
        both_fill(r, i & 2 ? FSK_FILL_EVEN_ODD : FSK_FILL_NONZERO, BLUE);
        picture got = rig_end(r);
        expect_like(got, rig_cairo_picture(r), (tolerance){.worst = STRAIGHT_EDGES.worst});
    }
}

static void a_white_disc_on_transparency_is_saved_with_white_edges(void **state) {
    rig *r = *state;
    for (int way = 0; way < 3; way++) {
        model *m = model_begin(r, (rig_frame){48, 48, CLEAR});
        if (way > 0) both_add_ellipse(r, 24, 24, 20, 20);
        if (way == 2) model_clip(m, the_path(FSK_FILL_NONZERO), 0);
        model_fill(m,
                   way == 0   ? circle(24, 24, 20)
                   : way == 1 ? the_path(FSK_FILL_NONZERO)
                              : circle(24, 24, 30),
                   WHITE);
        picture got = model_end(m), saved;
        void *png;
        size_t size, partial = 0;
        assert_int_equal(fsk_bitmap_encode_png(NULL, &got, &png, &size), FSK_OK);
        assert_int_equal(fsk_bitmap_decode(NULL, (fsk_data){png, size}, &saved), FSK_OK);
        for (const uint8_t *p = saved.pixels; p < saved.pixels + picture_bytes(saved); p += 4) {
            if (p[3] > 0) assert_memory_equal(p, "\xFF\xFF\xFF", 3);
            partial += p[3] > 0 && p[3] < 255;
        }
        assert_in_range(partial, 100, 170); /* the circle passes through about 8 times its radius */
        fsk_bitmap_free(NULL, &saved);
        fsk_host_free(NULL, png);
    }
}

static double overlap(double from, double size, int32_t pixel) {
    return fmax(fmin(fmax(from, from + size), pixel + 1) - fmax(fmin(from, from + size), pixel), 0);
}

static void an_upright_rectangle_covers_each_pixel_by_its_exact_area(void **state) {
    rig *r = *state;
    const fsk_rect rects[] = {{2, 3, 10, 7},         {2.25f, 3.6f, 10.5f, 7.1f}, {14.5f, 12.5f, -9.2f, -6.7f},
                              {4.2f, 1, 0.3f, 12},   {3.9f, 3.9f, 0.2f, 0.6f},   {-50.5f, 7.5f, 400, 0.75f},
                              {0.5f, 0.5f, 130, 140}};
    for (size_t i = 0; i < 2 * COUNT(rects); i++) {
        fsk_rect rect = rects[i / 2];
        picture_note("rectangle %zu", i);
        rig_begin(r, 150, 150, CLEAR);
        if (i % 2) fsk_canvas_clip_rect(r->canvas, rect, 0);
        fsk_canvas_fill_rect(r->canvas, i % 2 ? (fsk_rect){0, 0, 150, 150} : rect, fsk_paint_color(WHITE));
        picture want = picture_new(150, 150);
        for (int32_t y = 0; y < 150; y++)
            for (int32_t x = 0; x < 150; x++)
                memset(pixel_at(want, x, y),
                       (int)lround(255 * overlap(rect.x, rect.width, x) * overlap(rect.y, rect.height, y)), 4);
        expect_like(rig_end(r), want, (tolerance){.worst = 1});
    }
}

static void a_dot_has_as_much_ink_as_its_area(void **state) {
    rig *r = *state;
    const float radii[] = {0.3f, 0.5f, 0.8f, 1, 1.5f, 3, 7};
    for (size_t i = 0; i < COUNT(radii); i++) {
        rig_begin(r, 160, 160, CLEAR);
        for (int y = 0; y < 8; y++)
            for (int x = 0; x < 8; x++)
                fsk_canvas_fill_circle(r->canvas, 10 + 20.125f * (float)x, 10 + 20.125f * (float)y, radii[i],
                                       fsk_paint_color(WHITE));
        picture got = rig_end(r);
        double ink = 0, area = FSK_PI * radii[i] * radii[i];
        for (size_t k = 3; k < picture_bytes(got); k += 4) ink += got.pixels[k] / 255.0 / 64;
        if (fabs(ink - area) > 0.05 * area) fail_msg("radius %g: %g for an area of %g", radii[i], ink, area);
    }
}

static void transforms_compose_in_order_and_are_restored(void **state) {
    rig *r = *state;
    rig_begin_frame(r, (rig_frame){96, 96, WHITE, .pixel_ratio = 2});
    fsk_canvas_translate(r->canvas, 30, 4);
    fsk_canvas_rotate(r->canvas, FSK_PI / 2);
    fsk_canvas_scale(r->canvas, 2, 3);
    fsk_canvas_save(r->canvas);
    fsk_canvas_set_transform(r->canvas, (fsk_matrix){1, 0, 0, 1, 2, 40});
    fsk_canvas_set_global_alpha(r->canvas, 0.5f);
    fsk_canvas_fill_rect(r->canvas, (fsk_rect){0, 0, 5, 4}, fsk_paint_color(BLACK));
    fsk_canvas_restore(r->canvas);
    fsk_canvas_restore(r->canvas); /* one too many */
    fsk_canvas_fill_rect(r->canvas, (fsk_rect){0, 0, 5, 4}, fsk_paint_color(RED));
    fsk_point corner = fsk_matrix_apply(fsk_canvas_get_transform(r->canvas), (fsk_point){5, 4});
    assert_float_equal(corner.x, 18, 1e-4);
    assert_float_equal(corner.y, 14, 1e-4);

    set_cairo_color(r->cairo, (fsk_color){0, 0, 0, 0.5f});
    cairo_rectangle(r->cairo, 2, 40, 5, 4);
    cairo_fill(r->cairo);
    set_cairo_color(r->cairo, RED);
    cairo_rectangle(r->cairo, 18, 4, 12, 10);
    cairo_fill(r->cairo);
    expect_like(rig_end(r), rig_cairo_picture(r), (tolerance){.worst = 1});
}

static void coverage_that_outgrows_one_pass_is_drawn_in_order(void **state) {
    rig *r = *state;
    rig_begin(r, 512, 256, WHITE);
    for (int i = 0; i < 100; i++) {
        /* Stripes one pixel wide are all edge. Each path covers the last but for its first two rows. */
        for (int x = 0; x < 512; x += 2) both_add_rounded_rect(r, (fsk_rect){(float)x, 2 * (float)i, 1, 256}, 0);
        both_fill(r, FSK_FILL_NONZERO, i % 2 ? RED : BLUE);
    }
    expect_same(rig_end(r), rig_cairo_picture(r));
    assert_true(fsk_device_get_stats(r->device).passes > 1);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(a_self_crossing_star_fills_by_its_rule_in_either_direction),
        PICTURE_TEST(oppositely_wound_triangles_join_without_a_seam),
        PICTURE_TEST(a_contour_that_is_traced_again_is_no_bolder_or_cancels),
        PICTURE_TEST(a_white_disc_on_transparency_is_saved_with_white_edges),
        PICTURE_TEST(an_upright_rectangle_covers_each_pixel_by_its_exact_area),
        PICTURE_TEST(a_dot_has_as_much_ink_as_its_area),
        PICTURE_TEST(transforms_compose_in_order_and_are_restored),
        PICTURE_TEST(coverage_that_outgrows_one_pass_is_drawn_in_order),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
