/* Random scenes against the model. FRISKET_TEST_SEEDS=N tries N times as many. */
#include "kit/scene.h"

static int seeds(int usual) {
    const char *factor = getenv("FRISKET_TEST_SEEDS");
    return usual * (factor ? (int)strtol(factor, NULL, 10) : 1);
}

static scene begin_scene(rig *r, int seed, rig_frame frame, float smallest, float largest) {
    scene s = {r, .seed = (uint64_t)seed, .smallest = smallest, .largest = largest};
    picture_note("seed %d", seed);
    frame.clear = random_color(&s.seed);
    frame.pixel_ratio = (const float[]){1, 1, 1.25f, 2, 0.75f}[seed % 5];
    s.width = (float)frame.width / frame.pixel_ratio;
    s.height = (float)frame.height / frame.pixel_ratio;
    s.model = model_begin(r, frame);
    for (int i = 0; i < SCENE_IMAGES; i++) s.images[i] = noise_image(r, 5 + 13 * i, 31 - 11 * i, s.seed + (uint64_t)i);
    return s;
}

static void end_scene(scene *s) {
    model_end(s->model);
    for (int i = 0; i < SCENE_IMAGES; i++) fsk_image_destroy(s->images[i].image);
}

static void shapes_and_images_from_under_a_pixel_to_past_the_target(void **state) {
    for (int seed = 0; seed < seeds(40); seed++) {
        scene s = begin_scene(*state, seed, (rig_frame){150 + seed % 7, 120 - seed % 5}, 0.5f, seed % 2 ? 30 : 400);
        for (int i = 0; i < (seed % 2 ? 80 : 8); i++) random_draw(&s);
        end_scene(&s);
    }
}

/* An outline that loops within a pixel or two is where adding up signed areas goes wrong. */
static void tiny_tangled_shapes(void **state) {
    rig *r = *state;
    for (int seed = 0; seed < seeds(4); seed++) {
        scene s = {r, model_begin(r, (rig_frame){256, 256, CLEAR}), (uint64_t)seed, 4, 4, 0.4f, 6};
        picture_note("seed %d", seed);
        for (int cell = 0; cell < 32 * 32; cell++) {
            model_save(s.model);
            both_transform(r, placement((float)(cell & 31) * 8, (float)(cell >> 5) * 8, 0, 1, 1));
            if (cell % 2) random_transform(&s);
            model_fill(s.model, random_shape(&s), WHITE);
            model_restore(s.model);
        }
        model_end(s.model);
    }
}

static void small_nested_clips(void **state) {
    for (int seed = 0; seed < seeds(60); seed++) {
        scene s = begin_scene(*state, seed, (rig_frame){71, 58}, 8, 60);
        random_tree(&s, 8, 4);
        end_scene(&s);
    }
}

static void large_nested_clips(void **state) {
    for (int seed = 0; seed < seeds(10); seed++) {
        scene s = begin_scene(*state, seed, (rig_frame){330, 270}, 30, 350);
        random_tree(&s, 7, 3);
        end_scene(&s);
    }
}

static void small_clips_inside_a_large_one_that_draws_between_them(void **state) {
    rig *r = *state;
    for (int seed = 0; seed < seeds(4); seed++) {
        scene s = begin_scene(r, seed, (rig_frame){300, 300}, 4, 30);
        model_clip(s.model, star(r, s.width / 2, s.height / 2, s.width * 0.7f), seed % 2 ? FSK_CLIP_HARD : 0);
        random_tree(&s, 150, 1);
        end_scene(&s);
        assert_true(fsk_canvas_get_stats(r->canvas).clip_repairs > 0);
    }
}

static void enough_clips_to_run_out_of_refs_and_fill_the_draw_list(void **state) {
    rig *r = *state;
    for (int seed = 0; seed < seeds(1); seed++) {
        scene s = begin_scene(r, seed, (rig_frame){64, 48}, 6, 24);
        random_tree(&s, 4000, 2);
        end_scene(&s);
        assert_true(fsk_canvas_get_stats(r->canvas).stencil_refs > 255);
        assert_true(fsk_device_get_stats(r->device).passes > 1);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(shapes_and_images_from_under_a_pixel_to_past_the_target),
        PICTURE_TEST(tiny_tangled_shapes),
        PICTURE_TEST(small_nested_clips),
        PICTURE_TEST(large_nested_clips),
        PICTURE_TEST(small_clips_inside_a_large_one_that_draws_between_them),
        PICTURE_TEST(enough_clips_to_run_out_of_refs_and_fill_the_draw_list),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
