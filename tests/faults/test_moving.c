/* A canvas, its images and its scenes go from one device to another. */
#include "fixture.h"

#include <frisket/backends.h>
#include <frisket/codecs.h>

enum { LARGE_WIDTH = 2100, LARGE_HEIGHT = 520, LARGE_BYTES = LARGE_WIDTH * LARGE_HEIGHT * 4 };

typedef uint8_t half[SHOWCASE_HALF][SHOWCASE_WIDTH][4];

static uint8_t large[LARGE_BYTES];

static const fsk_image_desc LARGE = {.width = LARGE_WIDTH, .height = LARGE_HEIGHT, .pixels = large};

static void lose_device(showcase *s) {
    s->gpu->failure = FSK_ERROR_DEVICE_LOST;
    s->gpu->failing_call = s->gpu->calls + 1;
    assert_int_equal(fsk_device_wait(s->device), FSK_ERROR_DEVICE_LOST);
    assert_error_mentions(&s->host, "lost");
}

static void move(showcase *s) {
    expect_ok(showcase_move(s, s->backend));
    expect_ok(showcase_build(s));
}

static void expect_the_picture_of_a_new_program(showcase *s) {
    showcase *fresh = showcase_new(s->backend);
    expect_ok(showcase_run(fresh));
    expect_ok(showcase_run(s));
    if (getenv("FRISKET_TEST_SAVE"))
        fsk_bitmap_save_png(NULL, "moved.png", &(fsk_bitmap){SHOWCASE_WIDTH, SHOWCASE_HEIGHT, s->pixels[0][0], true});
    assert_memory_equal(s->pixels, fresh->pixels, sizeof s->pixels);
    assert_int_equal(showcase_free(fresh), 0);
}

static void everything_moves_to_another_backend_and_off_a_lost_device(void **state) {
    showcase *s = *state;
    const char *first = s->backend, *other = strcmp(first, "gl") == 0 ? "vulkan" : "gl";
    expect_ok(showcase_run(s));
    expect_ok(showcase_move(s, fsk_backend_find(other) ? other : first));
    expect_the_picture_of_a_new_program(s);
    lose_device(s);
    expect_ok(showcase_move(s, first));
    expect_the_picture_of_a_new_program(s);
}

/* Draws it shrunk, and a texel to the pixel round where a device with small textures cuts it. */
static fsk_result draw_image(showcase *s, fsk_image *image, half pixels) {
    fsk_canvas_begin(s->canvas, &(fsk_canvas_frame){.texture = s->halves[0]});
    fsk_canvas_draw_image(s->canvas, image, (fsk_rect){0, 0, SHOWCASE_WIDTH, 40});
    fsk_canvas_draw_image_part(s->canvas, image, (fsk_rect){1940, 480, 160, 40}, (fsk_rect){0, 40, 160, 40});
    TRY(fsk_canvas_end(s->canvas));
    return fsk_texture_read(s->device, s->halves[0], NULL, pixels, sizeof(half));
}

static void expect_image(showcase *s, fsk_image *image, half want) {
    static half got;
    expect_ok(draw_image(s, image, got));
    assert_memory_equal(got, want, sizeof got);
    assert_int_not_equal(got[20][80][3], 0);
}

static fsk_image *create_and_draw(showcase *s, fsk_image_desc desc, half pixels) {
    fsk_image *image;
    showcase_fill_texels(large, LARGE_WIDTH, LARGE_HEIGHT, 1);
    expect_ok(showcase_build(s));
    expect_ok(fsk_image_create(s->canvas, &desc, &image));
    expect_ok(draw_image(s, image, pixels));
    return image;
}

static void a_large_image_outlives_a_lost_device_by_itself(void **state) {
    showcase *s = *state;
    for (s->texture_size = 0; s->texture_size <= 2048; s->texture_size += 2048) {
        static half want;
        move(s);
        size_t before = s->host.bytes;
        fsk_image *image = create_and_draw(s, LARGE, want);
        memset(large, 0, sizeof large);
        lose_device(s);
        move(s);
        expect_image(s, image, want);
        fsk_image_destroy(image);
        expect_ok(fsk_canvas_begin(s->canvas, &(fsk_canvas_frame){.texture = s->halves[0]}));
        expect_ok(fsk_canvas_end(s->canvas));
        assert_true(s->host.bytes < before + LARGE_BYTES / 2);
    }
}

static fsk_result restore_nothing(void *user, fsk_image *image) { return (void)user, (void)image, FSK_OK; }

static fsk_result restore_large(void *user, fsk_image *image) {
    ++*(int *)user;
    return fsk_image_update(image, large, 0);
}

static void an_image_with_a_source_holds_no_copy_and_outlives_a_lost_device(void **state) {
    showcase *s = *state;
    static half want;
    int restores = 0;
    fsk_image_desc borrowing = LARGE, restoring = LARGE, failing = LARGE;
    failing.restore = restore_nothing;
    borrowing.borrow_pixels = true;
    restoring.restore = restore_large;
    restoring.user = &restores;
    expect_ok(showcase_build(s));
    size_t before = s->host.bytes;
    fsk_image *bare = create_and_draw(s, failing, want), *borrower = create_and_draw(s, borrowing, want);
    fsk_image *restored = create_and_draw(s, restoring, want);
    assert_true(s->host.bytes < before + LARGE_BYTES / 2);
    lose_device(s);
    move(s);
    assert_int_equal(restores, 0);
    expect_image(s, borrower, want);
    for (int i = 0; i < 2; i++) expect_image(s, restored, want);
    assert_int_equal(restores, 1);

    assert_int_equal(draw_image(s, bare, want), FSK_ERROR_INVALID_STATE);
    assert_error_mentions(&s->host, "2100 x 520 image was not updated");
    expect_ok(fsk_image_update(bare, large, 0));
    expect_image(s, bare, want);
}

static void a_large_scene_image_outlives_a_lost_device_by_itself(void **state) {
    showcase *s = *state;
    fsk_scene_image *image;
    expect_ok(showcase_build(s));
    showcase_fill_texels(large, LARGE_WIDTH, LARGE_HEIGHT, 2);
    expect_ok(fsk_scene_image_create(s->scene, &LARGE, &image));
    memset(large, 0, sizeof large);
    expect_ok(fsk_node_set_shape(s->nodes[2], fsk_shape_image(image, (fsk_rect){0, 0, 64, 32})));
    expect_ok(showcase_run(s));
    static half want;
    memcpy(want, s->pixels[SHOWCASE_HALF], sizeof want);
    lose_device(s);
    move(s);
    expect_ok(showcase_run(s));
    assert_memory_equal(s->pixels[SHOWCASE_HALF], want, sizeof want);
}

static void a_small_image_keeps_its_last_update_even_one_that_found_the_device_lost(void **state) {
    showcase *s = *state;
    static half pixels;
    static const uint8_t red[] = {255, 0, 0, 255}, green[] = {0, 255, 0, 255};
    fsk_image *image = create_and_draw(s, (fsk_image_desc){.width = 1, .height = 1, .pixels = red}, pixels);
    lose_device(s);
    assert_int_equal(fsk_image_update(image, green, 0), FSK_ERROR_DEVICE_LOST);
    move(s);
    expect_ok(draw_image(s, image, pixels));
    assert_memory_equal(pixels[20][80], green, 4);
}

static void an_image_of_a_texture_needs_one_on_the_new_device(void **state) {
    showcase *s = *state;
    static half pixels;
    static const uint8_t blue[] = {0, 0, 255, 255};
    const fsk_texture_desc desc = {.width = 1, .height = 1, .data = FSK_DATA(blue)};
    fsk_image_desc wrapping = {.width = 1, .height = 1};
    fsk_scene_image *in_scene;
    expect_ok(showcase_build(s));
    expect_ok(fsk_texture_create(s->device, &desc, &wrapping.texture));
    fsk_image *image = create_and_draw(s, wrapping, pixels);
    expect_ok(fsk_scene_image_create(s->scene, &wrapping, &in_scene));
    expect_ok(fsk_node_set_shape(s->nodes[2], fsk_shape_image(in_scene, (fsk_rect){0, 0, 32, 32})));
    expect_ok(showcase_run(s));
    fsk_texture_destroy(s->device, wrapping.texture);
    move(s);
    assert_int_equal(draw_image(s, image, pixels), FSK_ERROR_INVALID_STATE);
    assert_error_mentions(&s->host, "fsk_image_set_texture");
    assert_int_equal(showcase_run(s), FSK_ERROR_INVALID_HANDLE);
    assert_error_mentions(&s->host, "another device");

    expect_ok(fsk_texture_create(s->device, &desc, &wrapping.texture));
    expect_ok(fsk_image_set_texture(image, wrapping.texture));
    expect_ok(fsk_scene_image_set_texture(in_scene, wrapping.texture));
    expect_ok(draw_image(s, image, pixels));
    expect_ok(showcase_run(s));
    assert_memory_equal(pixels[20][80], blue, 4);
    assert_memory_equal(s->pixels[SHOWCASE_HALF + 16][80], blue, 4);
    assert_int_equal(fsk_image_set_texture(s->image, wrapping.texture), FSK_ERROR_INVALID_ARGUMENT);
    assert_error_mentions(&s->host, "from pixels");
    fsk_texture_destroy(s->device, wrapping.texture);
}

static void a_canvas_between_devices_takes_images_but_draws_nothing(void **state) {
    showcase *s = *state;
    static half want;
    fsk_image *image = create_and_draw(s, LARGE, want);
    fsk_image_destroy(image);
    expect_ok(fsk_canvas_set_device(s->canvas, NULL));
    assert_null(fsk_canvas_get_device(s->canvas));
    assert_int_equal(showcase_draw(s), FSK_ERROR_INVALID_STATE);
    assert_error_mentions(&s->host, "fsk_canvas_set_device");
    expect_ok(fsk_image_create(s->canvas, &LARGE, &image));
    memset(large, 0, sizeof large);
    expect_ok(fsk_canvas_trim(s->canvas));
    move(s);
    expect_image(s, image, want);
    expect_ok(fsk_canvas_set_device(s->canvas, NULL));
}

static void a_move_is_refused_in_a_frame_or_to_another_allocator(void **state) {
    showcase *s = *state;
    fsk_device *foreign;
    expect_ok(showcase_run(s));
    expect_ok(fsk_device_create(&(fsk_device_desc){"null"}, &foreign));
    assert_int_equal(fsk_canvas_set_device(s->canvas, foreign), FSK_ERROR_INVALID_ARGUMENT);
    assert_error_mentions(&s->host, "allocator");
    fsk_device_destroy(foreign);
    expect_ok(fsk_canvas_begin(s->canvas, &(fsk_canvas_frame){.texture = s->halves[0]}));
    assert_int_equal(fsk_canvas_set_device(s->canvas, NULL), FSK_ERROR_INVALID_STATE);
    assert_error_mentions(&s->host, "a frame is open");
    expect_ok(fsk_canvas_end(s->canvas));
    expect_ok(showcase_run(s));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        SHOWCASE_TEST(everything_moves_to_another_backend_and_off_a_lost_device),
        SHOWCASE_TEST(a_large_image_outlives_a_lost_device_by_itself),
        SHOWCASE_TEST(an_image_with_a_source_holds_no_copy_and_outlives_a_lost_device),
        SHOWCASE_TEST(a_large_scene_image_outlives_a_lost_device_by_itself),
        SHOWCASE_TEST(a_small_image_keeps_its_last_update_even_one_that_found_the_device_lost),
        SHOWCASE_TEST(an_image_of_a_texture_needs_one_on_the_new_device),
        SHOWCASE_TEST(a_canvas_between_devices_takes_images_but_draws_nothing),
        SHOWCASE_TEST(a_move_is_refused_in_a_frame_or_to_another_allocator),
    };
    return RUN_TESTS(tests, argc, argv);
}
