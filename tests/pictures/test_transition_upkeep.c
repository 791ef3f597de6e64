/* What transitions keep between frames, what a frame costs, and what becomes of misuse. */
#include "kit/slides.h"

#include <frisket/layers.h>

#include <math.h>

enum { SIDE = 32 };

static const fsk_rect ALL = {0, 0, SIDE, SIDE};

typedef struct flat {
    fsk_color color;
    int calls;
} flat;

static void draw_flat(void *user, fsk_canvas *canvas) {
    flat *self = user;
    self->calls++;
    fsk_canvas_fill_rect(canvas, ALL, fsk_paint_color(self->color));
}

static void expect_half_way(rig *r, fsk_transition *fade, fsk_transition_frame frame, fsk_color color) {
    frame.progress = 0.5f;
    expect_area(slide_draw(r, fade, SIDE, SIDE, frame), (fsk_irect){0, 0, SIDE, SIDE}, color);
}

static void a_source_is_fitted_again_only_when_it_has_changed(void **state) {
    rig *r = *state;
    fsk_transition *fade = slide_effect(r, "fade");
    flat layer = {BLUE};
    fsk_transition_frame frame = {.from.image = rig_image(r, picture_filled(9, 7, RED)),
                                  .to = {.draw = draw_flat, .user = &layer, .cache_id = 1}};
    expect_half_way(r, fade, frame, (fsk_color){0.5f, 0, 0.5f, 1});
    layer.color = BLACK;
    expect_half_way(r, fade, frame, (fsk_color){0.5f, 0, 0.5f, 1});
    assert_int_equal(fsk_device_get_stats(r->device).draws, 1);

    /* It is told of the change while the other picture shows alone. */
    frame.to.redraw = true;
    slide_draw(r, fade, SIDE, SIDE, frame);
    assert_int_equal(layer.calls, 1);
    frame.to.redraw = false;
    fsk_image_update(frame.from.image, picture_filled(9, 7, GREEN).pixels, 0);
    expect_half_way(r, fade, frame, (fsk_color){0, 0.5f, 0, 1});

    /* The new image is likely to have the old one's address. */
    picture white = picture_filled(9, 7, WHITE);
    fsk_image_destroy(frame.from.image);
    frame.from.image = rig_image(r, white);
    expect_half_way(r, fade, frame, (fsk_color){0.5f, 0.5f, 0.5f, 1});
    assert_int_equal(layer.calls, 2);

    /* It changes while it is the first picture, and within a layer. */
    layer.color = RED;
    fsk_transition_frame back = {frame.to, frame.from};
    back.from.redraw = true;
    rig_begin(r, SIDE, SIDE, CLEAR);
    fsk_canvas_begin_layer(r->canvas, NULL);
    fsk_canvas_draw_transition(r->canvas, fade, ALL, &back);
    rig_end(r);
    expect_half_way(r, fade, frame, (fsk_color){1, 0.5f, 0.5f, 1});
    fsk_transition_destroy(fade);
}

typedef struct nest {
    fsk_transition *effect;
    fsk_transition_frame frame;
} nest;

static void draw_nest(void *user, fsk_canvas *canvas) {
    const nest *inner = user;
    fsk_canvas_begin_layer(canvas, NULL); /* and it is left open */
    fsk_canvas_draw_transition(canvas, inner->effect, ALL, &inner->frame);
}

static void a_source_can_draw_a_transition_and_changes_apply_in_order(void **state) {
    rig *r = *state;
    fsk_image *red = rig_image(r, picture_filled(4, 4, RED)), *blue = rig_image(r, picture_filled(4, 4, BLUE));
    nest inner = {slide_effect(r, "fade"),
                  {.from.image = red, .to.image = blue, .progress = 0.5f, .fit = FSK_FIT_STRETCH}};
    expect_half_way(r, inner.effect,
                    (fsk_transition_frame){.from.image = red, .to = {.draw = draw_nest, .user = &inner}},
                    (fsk_color){0.75f, 0, 0.25f, 1});

    fsk_transition *wipe = slide_effect(r, "wipe");
    rig_begin(r, 2 * SIDE, SIDE, CLEAR);
    fsk_canvas_draw_transition(r->canvas, wipe, ALL, &inner.frame);
    fsk_transition_set_text(wipe, "direction", "-1, 0");
    fsk_image_update(red, picture_filled(4, 4, GREEN).pixels, 0);
    fsk_canvas_draw_transition(r->canvas, wipe, (fsk_rect){SIDE, 0, SIDE, SIDE}, &inner.frame);
    fsk_transition_destroy(wipe);
    picture got = rig_end(r);
    const fsk_color quarters[] = {BLUE, RED, GREEN, BLUE};
    for (int i = 0; i < 4; i++) expect_area(got, (fsk_irect){16 * i + 3, 0, 10, SIDE}, quarters[i]);
    fsk_transition_destroy(inner.effect);
}

static void a_steady_frame_allocates_nothing_and_creates_nothing(void **state) {
    rig *r = *state;
    fsk_transition *wipe = slide_effect(r, "wipe");
    fsk_texture ring[3];
    fsk_image *videos[3], *photo = rig_image(r, slide_ramp(90, 50, 0));
    for (int i = 0; i < 3; i++)
        fsk_texture_create(r->device, &(fsk_texture_desc){.width = SIDE, .height = SIDE}, &ring[i]);
    for (int i = 0; i < 3; i++) fsk_image_create(r->canvas, &(fsk_image_desc){.texture = ring[i]}, &videos[i]);
    flat layer = {BLUE};
    long allocations = 0;
    for (int i = 0; i < 300; i++) {
        if (i == 12) allocations = r->host.allocations;
        float progress = (float)(i % 9 + 1) / 10;
        fsk_transition_set(wipe, "softness", &progress, 1);
        fsk_image *video = videos[i % 3];
        rig_begin(r, SIDE, SIDE, CLEAR);
        fsk_canvas_draw_transition(
            r->canvas, wipe, ALL,
            &(fsk_transition_frame){.from.image = video, .to.image = photo, .progress = progress});
        fsk_canvas_clip_circle(r->canvas, 16, 16, 12, 0);
        fsk_canvas_draw_transition(r->canvas, wipe, ALL,
                                   &(fsk_transition_frame){.from.image = photo,
                                                           .to = {.draw = draw_flat, .user = &layer},
                                                           .progress = progress});
        assert_int_equal(fsk_canvas_end(r->canvas), FSK_OK);
        fsk_device_end_frame(r->device);
        if (i >= 12) assert_int_equal(fsk_device_get_stats(r->device).objects_created, 0);
    }
    assert_int_equal(r->host.allocations, allocations);
    for (int i = 0; i < 3; i++) fsk_image_destroy(videos[i]);
    for (int i = 0; i < 3; i++) fsk_texture_destroy(r->device, ring[i]);
    fsk_transition_destroy(wipe);
}

static void it_follows_its_canvas_to_another_device(void **state) {
    rig *r = *state, *other = rig_open((rig_options){0});
    fsk_device *first;
    fsk_canvas *own = other->canvas;
    assert_int_equal(fsk_device_create(&(fsk_device_desc){"null", .host = other->host.host}, &first), FSK_OK);
    assert_int_equal(fsk_canvas_set_device(own, first), FSK_OK);
    fsk_transition *wipe = slide_effect(other, "wipe");
    fsk_transition_set_text(wipe, "direction", "0, -1");
    fsk_transition_frame frame = {.from.image = rig_image(other, picture_filled(4, 4, RED)),
                                  .to.image = rig_image(other, picture_filled(4, 4, BLUE)),
                                  .progress = 0.5f};
    assert_int_equal(fsk_canvas_set_device(own, other->device), FSK_OK);
    fsk_device_destroy(first);
    picture got = slide_draw(other, wipe, SIDE, SIDE, frame);
    expect_area(got, (fsk_irect){0, 0, SIDE, 13}, BLUE);
    expect_area(got, (fsk_irect){0, 19, SIDE, 13}, RED);

    rig_begin(r, SIDE, SIDE, CLEAR);
    fsk_canvas_draw_transition(r->canvas, wipe, ALL, &frame);
    assert_int_equal(fsk_canvas_end(r->canvas), FSK_ERROR_INVALID_ARGUMENT);
    assert_error_mentions(&r->host, "another canvas");
    fsk_transition_destroy(wipe);
}

static void end_a_layer(void *user, fsk_canvas *canvas) {
    (void)user;
    fsk_canvas_end_layer(canvas);
}

static void draw_itself(void *user, fsk_canvas *canvas) {
    const nest *self = user;
    fsk_canvas_draw_transition(canvas, self->effect, ALL, &self->frame);
}

static void misuse_fails_the_frame_and_what_is_not_finite_is_ignored(void **state) {
    rig *r = *state;
    flat layer = {BLUE};
    fsk_transition_source good = {.draw = draw_flat, .user = &layer};
    nest endless = {slide_effect(r, "fade"), {{.draw = draw_itself, .user = &endless}, good, 0.5f}};
    const fsk_transition_frame frames[] = {
        {good}, {good, good, .fit = 3}, {good, {.draw = end_a_layer}, 0.5f}, endless.frame};
    const char *const messages[] = {"either an image or a `draw`", "fsk_fit", "did not begin", "draw itself"};
    for (size_t i = 0; i < COUNT(frames); i++) {
        rig_begin(r, SIDE, SIDE, CLEAR);
        fsk_canvas_draw_transition(r->canvas, endless.effect, ALL, &frames[i]);
        assert_true(fsk_canvas_end(r->canvas) < FSK_OK);
        assert_error_mentions(&r->host, messages[i]);
    }
    layer.calls = 0;
    rig_begin(r, SIDE, SIDE, RED);
    fsk_canvas_draw_transition(r->canvas, endless.effect, ALL, &(fsk_transition_frame){good, good, NAN});
    const fsk_rect unseen[] = {{0, 0, NAN, 9}, {0, 0, INFINITY, 9}, {3, 3, 0, 9}, {SIDE, 0, 9, 9}, {1e30f, 0, 9, 9}};
    for (size_t i = 0; i < COUNT(unseen); i++)
        fsk_canvas_draw_transition(r->canvas, endless.effect, unseen[i], &(fsk_transition_frame){good, good, 0.5f});
    expect_area(rig_end(r), (fsk_irect){0, 0, SIDE, SIDE}, RED);
    assert_int_equal(layer.calls, 0);
    fsk_transition_destroy(endless.effect);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(a_source_is_fitted_again_only_when_it_has_changed),
        PICTURE_TEST(a_source_can_draw_a_transition_and_changes_apply_in_order),
        PICTURE_TEST(a_steady_frame_allocates_nothing_and_creates_nothing),
        PICTURE_TEST(it_follows_its_canvas_to_another_device),
        PICTURE_TEST(misuse_fails_the_frame_and_what_is_not_finite_is_ignored),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
