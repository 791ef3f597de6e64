/* Misuse, numbers that make no sense, memory that runs out, and memory that is not needed. */
#include "kit/scene.h"

#include <float.h>
#include <math.h>

enum { SIDE = 48 };

#define ALL ((fsk_rect){0, 0, SIDE, SIDE})

static void expect_a_good_frame(rig *r) {
    model *m = model_begin(r, (rig_frame){SIDE, SIDE, WHITE});
    scene s = {r, m, 3, SIDE, SIDE, 6, 40};
    random_tree(&s, 6, 2);
    model_end(m);
}

/* ---- Misuse ---- */

static void expect_refusal(rig *r, fsk_result got, fsk_result want, const char *mention) {
    assert_int_equal(got, want);
    assert_error_mentions(&r->host, mention);
}

static void a_frame_that_cannot_start_says_why_once(void **state) {
    rig *r = *state;
    expect_a_good_frame(r);
    fsk_texture sampled, integers, gone;
    fsk_texture_create(r->device, &(fsk_texture_desc){.width = 4, .height = 4}, &sampled);
    fsk_texture_create(r->device, &(fsk_texture_desc){.width = 4, .height = 4}, &gone);
    fsk_texture_create(
        r->device,
        &(fsk_texture_desc){.format = FSK_FORMAT_RGBA8_UINT, .usage = FSK_TEXTURE_ATTACHMENT, .width = 4, .height = 4},
        &integers);
    fsk_texture_destroy(r->device, gone);
    fsk_render_target depth_only;
    fsk_render_target_create(
        r->device, &(fsk_render_target_desc){.width = 4, .height = 4, .depth_stencil.format = FSK_FORMAT_D24_S8},
        &depth_only);
    const struct {
        fsk_canvas_frame frame;
        fsk_result result;
        const char *mention;
    } cases[] = {
        {{.pixel_ratio = 1}, FSK_ERROR_INVALID_ARGUMENT, "target or a texture"},
        {{r->target, sampled}, FSK_ERROR_INVALID_ARGUMENT, "target or a texture"},
        {{r->target, .pixel_ratio = -1}, FSK_ERROR_INVALID_ARGUMENT, "pixel ratio"},
        {{r->target, .pixel_ratio = NAN}, FSK_ERROR_INVALID_ARGUMENT, "pixel ratio"},
        {{r->target, .pixel_ratio = INFINITY}, FSK_ERROR_INVALID_ARGUMENT, "pixel ratio"},
        {{r->target, .load = FSK_LOAD_COUNT}, FSK_ERROR_INVALID_ARGUMENT, "load"},
        {{.texture = sampled}, FSK_ERROR_INVALID_ARGUMENT, "ATTACHMENT"},
        {{.texture = gone}, FSK_ERROR_INVALID_HANDLE, "destroyed"},
        {{.texture = integers}, FSK_ERROR_UNSUPPORTED, "blend"},
        {{depth_only}, FSK_ERROR_UNSUPPORTED, "colour"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(fsk_canvas_begin(r->canvas, &cases[i].frame), cases[i].result);
        fsk_canvas_fill_rect(r->canvas, ALL, fsk_paint_color(RED));
        expect_refusal(r, fsk_canvas_end(r->canvas), cases[i].result, cases[i].mention);
    }
    fsk_texture_destroy(r->device, sampled);
    fsk_texture_destroy(r->device, integers);
    fsk_render_target_destroy(r->device, depth_only);
    expect_a_good_frame(r);
}

static void calls_out_of_order_are_refused_and_harm_no_frame(void **state) {
    rig *r = *state;
    expect_refusal(r, fsk_canvas_end(r->canvas), FSK_ERROR_INVALID_STATE, "fsk_canvas_begin");
    fsk_canvas_clip_circle(r->canvas, 5, 5, 2, 0);
    assert_error_mentions(&r->host, "fsk_canvas_clip_circle");

    rig_begin(r, SIDE, SIDE, WHITE);
    fsk_canvas_fill_rect(r->canvas, ALL, fsk_paint_color(RED));
    expect_refusal(r, fsk_canvas_begin(r->canvas, &(fsk_canvas_frame){r->target}), FSK_ERROR_INVALID_STATE, "open");
    expect_same(rig_end(r), picture_filled(SIDE, SIDE, RED));
}

static void the_first_bad_call_fails_its_frame_and_no_other(void **state) {
    rig *r = *state, *other = rig_open((rig_options){.backend = "null"});
    fsk_image *foreign = rig_image(other, picture_new(2, 2));
    const char *mentions[] = {"fsk_canvas_fill_path", "rule", "fsk_canvas_clip_path", "flags", "filter", "NULL",
                              "another canvas"};
    for (size_t i = 0; i < COUNT(mentions); i++) {
        rig_begin(r, SIDE, SIDE, WHITE);
        fsk_canvas_save(r->canvas);
        fsk_canvas_clip_circle(r->canvas, 5, 5, 4, FSK_CLIP_HARD);
        fsk_canvas_fill_rect(r->canvas, ALL, fsk_paint_color(RED));
        /* Each call is followed by all the later ones, which must then be silent. */
        if (i <= 0) fsk_canvas_fill_path(r->canvas, NULL, FSK_FILL_NONZERO, fsk_paint_color(RED));
        if (i <= 1) fsk_canvas_fill_path(r->canvas, r->path, (fsk_fill_rule)2, fsk_paint_color(RED));
        if (i <= 2) fsk_canvas_clip_path(r->canvas, NULL, 0);
        if (i <= 3) fsk_canvas_clip_rect(r->canvas, ALL, 1 << 20);
        if (i <= 4) fsk_canvas_set_image_filter(r->canvas, (fsk_image_filter)3);
        if (i <= 5) fsk_canvas_draw_image(r->canvas, NULL, ALL);
        fsk_canvas_draw_image(r->canvas, foreign, ALL);
        expect_refusal(r, fsk_canvas_end(r->canvas), FSK_ERROR_INVALID_ARGUMENT, mentions[i]);
        expect_a_good_frame(r);
    }
}

static void a_frame_fails_cleanly_when_the_device_is_pulled_from_under_it(void **state) {
    rig *r = *state;
    for (int way = 0; way < 4; way++) {
        fsk_texture_desc desc = {.usage = FSK_TEXTURE_SAMPLED | FSK_TEXTURE_ATTACHMENT, .width = SIDE, .height = SIDE};
        fsk_texture source, canvas;
        fsk_image *image;
        expect_a_good_frame(r);
        fsk_texture_create(r->device, &desc, &source);
        fsk_texture_create(r->device, &desc, &canvas);
        fsk_image_create(r->canvas, &(fsk_image_desc){.texture = way == 0 ? canvas : source}, &image);
        fsk_canvas_begin(r->canvas, &(fsk_canvas_frame){.texture = canvas});
        fsk_canvas_draw_image(r->canvas, image, ALL);
        if (way == 1) fsk_texture_destroy(r->device, source);
        if (way == 2) fsk_texture_destroy(r->device, canvas);
        if (way == 3) fsk_pass_begin(r->device, &(fsk_pass_desc){.target = r->target});
        assert_true(fsk_canvas_end(r->canvas) < FSK_OK);
        assert_error_mentions(&r->host, way == 3 ? "pass" : way == 0 ? "draws into" : "destroyed");
        if (way == 3) assert_int_equal(fsk_pass_end(r->device), FSK_OK);
        fsk_image_destroy(image);
        if (way != 1) fsk_texture_destroy(r->device, source);
        if (way != 2) fsk_texture_destroy(r->device, canvas);
    }
    expect_a_good_frame(r);
}

static void a_bad_image_is_refused_with_its_cause(void **state) {
    rig *r = *state;
    const uint8_t pixels[64] = {0};
    fsk_texture srgb;
    fsk_texture_create(r->device, &(fsk_texture_desc){.format = FSK_FORMAT_RGBA8_SRGB, .width = 2, .height = 2}, &srgb);
    const struct {
        fsk_image_desc desc;
        const char *mention;
    } cases[] = {
        {{"logo", 0, 2, pixels}, "logo"},
        {{NULL, 2, -1, pixels}, "height"},
        {{NULL, 2, 2}, "pixels"},
        {{NULL, 2, 2, pixels, 4}, "row_stride"},
        {{NULL, 2, 2, pixels, 9}, "row_stride"},
        {{.pixels = pixels, .texture = srgb}, "not both"},
        {{.texture = srgb}, "sRGB"},
    };
    fsk_image *image;
    for (size_t i = 0; i < COUNT(cases); i++) {
        expect_refusal(r, fsk_image_create(r->canvas, &cases[i].desc, &image), FSK_ERROR_INVALID_ARGUMENT,
                       cases[i].mention);
        assert_null(image);
    }
    expect_refusal(r, fsk_image_create(r->canvas, &(fsk_image_desc){NULL, INT32_MAX, 1, pixels}, &image),
                   FSK_ERROR_LIMIT, "1048576");
    expect_refusal(r, fsk_image_update(rig_image(r, picture_new(2, 2)), NULL, 0), FSK_ERROR_INVALID_ARGUMENT, "pixels");
    fsk_texture_destroy(r->device, srgb);
}

static void a_canvas_can_be_destroyed_with_its_frame_open_and_its_images_alive(void **state) {
    (void)state;
    rig *r = rig_open((rig_options){0});
    rig_begin(r, SIDE, SIDE, WHITE);
    fsk_canvas_save(r->canvas);
    fsk_canvas_clip_circle(r->canvas, 9, 9, 20, FSK_CLIP_INVERSE);
    fsk_canvas_draw_image(r->canvas, noise_image(r, 9, 9, 1).image, ALL);
    fsk_canvas_destroy(r->canvas);
    assert_int_equal(fsk_canvas_create(r->device, &r->canvas), FSK_OK);
    expect_a_good_frame(r);
}

/* ---- Numbers ---- */

enum { SHAPE_CALLS = 8, MOST_NUMBERS = 8 };

/* How many of the numbers each call reads. */
static const int NUMBERS_READ[SHAPE_CALLS] = {4, 5, 3, 4, 8, 4, 5, 3};

/* The first five draw; the rest clip, and then fill everything. */
static void call_with(rig *r, int call, fsk_image *image, const float *n) {
    fsk_paint red = fsk_paint_color(RED);
    fsk_rect rect = {n[0], n[1], n[2], n[3]};
    switch (call) {
    case 0: fsk_canvas_fill_rect(r->canvas, rect, red); return;
    case 1: fsk_canvas_fill_rounded_rect(r->canvas, rect, n[4], red); return;
    case 2: fsk_canvas_fill_circle(r->canvas, n[0], n[1], n[2], red); return;
    case 3: fsk_canvas_fill_ellipse(r->canvas, n[0], n[1], n[2], n[3], red); return;
    case 4: fsk_canvas_draw_image_part(r->canvas, image, (fsk_rect){n[4], n[5], n[6], n[7]}, rect); return;
    case 5: fsk_canvas_clip_rect(r->canvas, rect, 0); break;
    case 6: fsk_canvas_clip_rounded_rect(r->canvas, rect, n[4], FSK_CLIP_HARD); break;
    default: fsk_canvas_clip_circle(r->canvas, n[0], n[1], n[2], 0); break;
    }
    fsk_canvas_set_transform(r->canvas, fsk_matrix_identity());
    fsk_canvas_fill_rect(r->canvas, ALL, red);
}

static void a_shape_with_a_nan_or_an_infinity_is_empty(void **state) {
    rig *r = *state;
    const float bad[] = {NAN, INFINITY, -INFINITY};
    fsk_image *image = rig_image(r, picture_filled(16, 16, RED));
    for (int call = 0; call < SHAPE_CALLS; call++) {
        picture_note("call %d", call);
        rig_begin(r, SIDE, SIDE, WHITE);
        for (int i = 0; i < 3 * NUMBERS_READ[call]; i++) {
            float numbers[MOST_NUMBERS] = {10, 10, 20, 20, 2, 2, 8, 8};
            numbers[i / 3] = bad[i % 3];
            fsk_canvas_save(r->canvas);
            call_with(r, call, image, numbers);
            fsk_canvas_restore(r->canvas);
        }
        fsk_canvas_fill_rect(r->canvas, ALL, fsk_paint_color((fsk_color){1, bad[call % 3], 0, 1}));
        expect_same(rig_end(r), picture_filled(SIDE, SIDE, WHITE));
    }
}

static void nothing_shows_under_a_singular_or_non_finite_transform(void **state) {
    rig *r = *state;
    const fsk_matrix matrices[] = {{0},
                                   {0, 0, 0, 1, 9.5f, 0},
                                   {1, 0, 0, 0, 0, 9.5f},
                                   {1, 1, 1, 1},
                                   {1, 0.5f, -2, -1, 40, 30},
                                   {1, 0.5f, 0, 0},
                                   {1e-30f, 0, 0, 1e-30f, 9.5f, 9.5f},
                                   {NAN, 0, 0, 1},
                                   {1, NAN, 0, 1},
                                   {1, 0, 0, 1, NAN, 0},
                                   {INFINITY, 0, 0, 1},
                                   {1, 0, -INFINITY, 1},
                                   {1, 0, 0, 1, 0, INFINITY}};
    fsk_image *image = rig_image(r, picture_filled(16, 16, RED));
    for (size_t i = 0; i < COUNT(matrices); i++) {
        picture_note("matrix %zu", i);
        rig_begin(r, SIDE, SIDE, WHITE);
        star(r, 20, 20, 15);
        for (int call = 0; call < SHAPE_CALLS; call++) {
            fsk_canvas_save(r->canvas);
            fsk_canvas_transform(r->canvas, matrices[i]);
            fsk_canvas_fill_path(r->canvas, r->path, FSK_FILL_NONZERO, fsk_paint_color(RED));
            call_with(r, call, image, (const float[]){10, 10, 20, 20, 2, 2, 8, 8});
            fsk_canvas_restore(r->canvas);
        }
        expect_like(rig_end(r), picture_filled(SIDE, SIDE, WHITE), (tolerance){.worst = 1});
    }
}

static void a_huge_shape_covers_the_target_or_ends_where_it_should(void **state) {
    rig *r = *state;
    const float sizes[] = {3e4f, 1e6f, 1e9f, 1e19f, 1e30f};
    fsk_image *image = rig_image(r, picture_filled(16, 16, RED));
    for (size_t i = 0; i < COUNT(sizes) * SHAPE_CALLS * 3; i++) {
        int call = (int)(i / 3 % SHAPE_CALLS), way = (int)(i % 3);
        bool round = call == 2 || call == 3 || call == 7;
        float huge = sizes[i / 3 / SHAPE_CALLS], size = way == 1 ? 1 : huge, start = round ? 0 : -size;
        if (way == 2 && round) continue;
        picture_note("size %g, call %d, way %d", huge, call, way);
        rig_begin(r, SIDE, SIDE, WHITE);
        if (way == 1) fsk_canvas_transform(r->canvas, placement(0, 0, 0.4f, huge, huge));
        call_with(r, call, image, (const float[]){way == 2 ? 20 : start, start, 2 * size, 2 * size, 0, 0, 16, 16});
        picture got = rig_end(r);
        expect_area(got, (fsk_irect){0, 0, 20, SIDE}, way == 2 ? WHITE : RED);
        expect_area(got, (fsk_irect){20, 0, SIDE - 20, SIDE}, RED);
    }
}

static void a_path_with_far_corners_keeps_its_near_one(void **state) {
    rig *r = *state;
    const float reaches[] = {1e5f, 1e10f, 1e30f};
    for (size_t i = 0; i < 2 * COUNT(reaches); i++) {
        float far = reaches[i / 2];
        picture_note("reach %g", far);
        rig_begin_frame(r, (rig_frame){SIDE, SIDE, WHITE, .exact_edges = true});
        fsk_path_move_to(r->path, 8, 24);
        fsk_path_line_to(r->path, far, -far / 2);
        fsk_path_cubic_to(r->path, 2 * far, 0, 2 * far, 0, far, far / 4);
        if (i % 2) fsk_canvas_clip_path(r->canvas, r->path, 0);
        if (i % 2) fsk_canvas_fill_rect(r->canvas, ALL, fsk_paint_color(RED));
        else fsk_canvas_fill_path(r->canvas, r->path, FSK_FILL_NONZERO, fsk_paint_color(RED));

        both_add_polygon(r, (const fsk_point[]){{8, 24}, {108, -26}, {108, 49}}, 3);
        set_cairo_color(r->cairo, RED);
        cairo_fill(r->cairo);
        expect_like(rig_end(r), rig_cairo_picture(r), (tolerance){.worst = 5});
    }
}

static void any_mix_of_extreme_numbers_stays_within_its_clip(void **state) {
    rig *r = *state;
    const float extremes[] = {0, 1, 1, 7.3f, 30, 1e-3f, 1e-20f, FLT_MIN / 4, 4e4f, 3e9f, 1e20f, 1e30f, FLT_MAX, NAN};
    fsk_image *image = noise_image(r, 16, 16, 1).image;
    uint64_t seed = 1;
    rig_begin(r, SIDE, SIDE, WHITE);
    fsk_canvas_clip_rect(r->canvas, (fsk_rect){0, 0, SIDE, 20}, 0);
    for (int i = 0; i < 5000; i++) {
        float n[MOST_NUMBERS + 6], *m = n + MOST_NUMBERS;
        for (size_t k = 0; k < COUNT(n); k++) {
            n[k] = extremes[random_below(&seed, COUNT(extremes))];
            if (random_below(&seed, 4) == 0) n[k] = -n[k];
        }
        fsk_canvas_save(r->canvas);
        if (i % 3)
            fsk_canvas_transform(r->canvas,
                                 (fsk_matrix){m[0], i % 3 == 1 ? 0 : m[1], i % 3 == 1 ? 0 : m[2], m[3], m[4], m[5]});
        fsk_path_reset(r->path);
        fsk_path_move_to(r->path, n[6], n[7]);
        fsk_path_cubic_to(r->path, n[0], n[1], n[2], n[3], n[4], n[5]);
        fsk_canvas_fill_path(r->canvas, r->path, FSK_FILL_EVEN_ODD, fsk_paint_color(BLUE));
        if (i % 7 == 0) fsk_canvas_clip_path(r->canvas, r->path, (fsk_clip_flags)random_below(&seed, 8));
        call_with(r, i % SHAPE_CALLS, image, n);
        fsk_canvas_restore(r->canvas);
    }
    expect_area(rig_end(r), (fsk_irect){0, 20, SIDE, SIDE - 20}, WHITE);
}

/* ---- Memory ---- */

/* Uses most of the canvas. `shift` moves the clips, so that none is one that the canvas has seen. */
static fsk_result draw_busy_frame(rig *r, fsk_canvas *canvas, fsk_canvas_frame frame, fsk_image *image, float shift) {
    fsk_canvas_begin(canvas, &frame);
    for (int i = 0; i < 40; i++) {
        fsk_canvas_save(canvas);
        fsk_canvas_translate(canvas, i % 8 ? 0 : shift, 0);
        if (i % 4 == 0) fsk_canvas_clip_circle(canvas, 90, 90, 100 - (float)i, i % 3 ? 0 : FSK_CLIP_HARD);
        if (i % 8 == 5) fsk_canvas_clip_path(canvas, r->path, FSK_CLIP_INVERSE | FSK_CLIP_EVEN_ODD);
        fsk_canvas_rotate(canvas, 0.01f);
        if (i % 3 == 0) fsk_canvas_fill_path(canvas, r->path, FSK_FILL_NONZERO, fsk_paint_rgb(0x2080FF, 0.5f));
        if (i % 3 == 1) fsk_canvas_draw_image(canvas, image, (fsk_rect){3 * (float)i, 60, 50, 50});
        if (i % 3 == 2) fsk_canvas_fill_ellipse(canvas, 60, 3 * (float)i, 70, 9, fsk_paint_color(RED));
    }
    return fsk_canvas_end(canvas);
}

static fsk_texture prepare_busy_frames(rig *r) {
    fsk_texture texture;
    fsk_texture_create(r->device, &(fsk_texture_desc){.usage = FSK_TEXTURE_ATTACHMENT, .width = 180, .height = 180},
                       &texture);
    fsk_path_reset(r->path);
    fsk_path_add_svg(r->path, "M90 5 L140 170 L5 60 H175 L40 170z");
    return texture;
}

/* Makes what is missing of a canvas and its image, and draws. */
static fsk_result try_to_draw(rig *r, fsk_texture texture, fsk_canvas **canvas, fsk_image **image) {
    static const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 255, 9, 9, 9, 0};
    fsk_result result = *canvas ? FSK_OK : fsk_canvas_create(r->device, canvas);
    if (result == FSK_OK && !*image) result = fsk_image_create(*canvas, &(fsk_image_desc){NULL, 2, 2, pixels}, image);
    return result == FSK_OK ? draw_busy_frame(r, *canvas, (fsk_canvas_frame){.texture = texture}, *image, 0) : result;
}

/* Returns how many allocations there are. The retry after each failure must draw what a run with none does. */
static long fail_allocations(rig *r, long step) {
    fsk_texture texture = prepare_busy_frames(r);
    picture want = {0};
    for (long failing = 0;; failing += step) {
        fsk_canvas *canvas = NULL;
        fsk_image *image = NULL;
        picture_note("allocation %ld", failing);
        r->host.allocations = 0;
        r->host.failing_allocation = failing;
        fsk_result result = try_to_draw(r, texture, &canvas, &image);
        bool reached = r->host.allocations >= failing;
        r->host.failing_allocation = 0;
        if (result != FSK_OK) {
            expect_refusal(r, result, FSK_ERROR_OUT_OF_MEMORY, "memory");
            assert_int_equal(try_to_draw(r, texture, &canvas, &image), FSK_OK);
        }
        assert_int_equal(r->host.errors, 0);
        picture got = rig_read(r, texture, NULL);
        if (failing == 0) want = got;
        expect_same(got, want);
        fsk_canvas_destroy(canvas);
        if (reached) continue;
        fsk_texture_destroy(r->device, texture);
        return failing;
    }
}

/* A real device has to build its shaders again for each, so it takes only a share. */
static void each_allocation_can_fail_and_the_canvas_goes_on(void **state) {
    assert_true(fail_allocations(rig_open((rig_options){.backend = "null"}), 1) > 50);
    assert_true(fail_allocations(*state, getenv("FRISKET_TEST_SEEDS") ? 1 : 13) > 50);
}

static void a_path_that_ran_out_of_memory_is_an_error_until_it_is_reset(void **state) {
    rig *r = *state;
    for (int clip = 0; clip < 2; clip++) {
        rig_begin(r, SIDE, SIDE, WHITE);
        r->host.failing_allocation = r->host.allocations + 1;
        while (r->host.allocations < r->host.failing_allocation) fsk_path_add_circle(r->path, 9, 9, 9);
        r->host.errors = 0;
        if (clip) fsk_canvas_clip_path(r->canvas, r->path, 0);
        else fsk_canvas_fill_path(r->canvas, r->path, FSK_FILL_NONZERO, fsk_paint_color(RED));
        expect_refusal(r, fsk_canvas_end(r->canvas), FSK_ERROR_OUT_OF_MEMORY, "path");
    }
    expect_a_good_frame(r);
}

static void expect_steady(rig *r, int warm_up, float speed) {
    fsk_texture texture = prepare_busy_frames(r);
    fsk_image *image = noise_image(r, 70, 70, 1).image;
    for (int frame = 0; frame < 2 * warm_up; frame++) {
        if (frame == warm_up) r->host.allocations = 0;
        assert_int_equal(
            draw_busy_frame(r, r->canvas, (fsk_canvas_frame){.texture = texture}, image, speed * sinf((float)frame)),
            FSK_OK);
        fsk_device_end_frame(r->device);
        fsk_device_wait(r->device);
        fsk_frame_stats stats = fsk_device_get_stats(r->device);
        if (frame >= warm_up) assert_int_equal(stats.objects_created + stats.pipelines_built, 0);
    }
    assert_int_equal(r->host.allocations, 0);
    fsk_texture_destroy(r->device, texture);
}

static void a_steady_frame_allocates_nothing_and_creates_no_object(void **state) { expect_steady(*state, 5, 0); }

static void clips_that_move_in_every_frame_stop_allocating(void **state) {
    (void)state;
    expect_steady(rig_open((rig_options){.backend = "null"}), 60, 3);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(a_frame_that_cannot_start_says_why_once),
        PICTURE_TEST(calls_out_of_order_are_refused_and_harm_no_frame),
        PICTURE_TEST(the_first_bad_call_fails_its_frame_and_no_other),
        PICTURE_TEST(a_frame_fails_cleanly_when_the_device_is_pulled_from_under_it),
        PICTURE_TEST(a_bad_image_is_refused_with_its_cause),
        PICTURE_TEST(a_canvas_can_be_destroyed_with_its_frame_open_and_its_images_alive),
        PICTURE_TEST(a_shape_with_a_nan_or_an_infinity_is_empty),
        PICTURE_TEST(nothing_shows_under_a_singular_or_non_finite_transform),
        PICTURE_TEST(a_huge_shape_covers_the_target_or_ends_where_it_should),
        PICTURE_TEST(a_path_with_far_corners_keeps_its_near_one),
        PICTURE_TEST(any_mix_of_extreme_numbers_stays_within_its_clip),
        PICTURE_TEST(each_allocation_can_fail_and_the_canvas_goes_on),
        PICTURE_TEST(a_path_that_ran_out_of_memory_is_an_error_until_it_is_reset),
        PICTURE_TEST(a_steady_frame_allocates_nothing_and_creates_no_object),
        PICTURE_TEST(clips_that_move_in_every_frame_stop_allocating),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
