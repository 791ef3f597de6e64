/* The built-in effects against arithmetic, fitting, the kinds of source, and transitions under the canvas's state. */
#include "kit/easel.h"
#include "kit/slides.h"

#include <math.h>

enum { WIDTH = 60, HEIGHT = 40 };

static fsk_transition_frame between(fsk_image *from, fsk_image *to, float progress, fsk_fit fit) {
    return (fsk_transition_frame){.from.image = from, .to.image = to, .progress = progress, .fit = fit};
}

static double clamp01(double value) { return fmin(fmax(value, 0), 1); }

/* How much of the second picture shows, at a place that counts in pixels from the top left. */
typedef double share_at(double x, double y);

static picture mixed(picture from, picture to, share_at *share) {
    picture made = picture_new(from.width, from.height);
    for (int32_t y = 0; y < made.height; y++) {
        for (int32_t x = 0; x < made.width; x++) {
            double t = clamp01(share(x + 0.5, y + 0.5));
            for (int i = 0; i < 4; i++)
                pixel_at(made, x, y)[i] =
                    (uint8_t)lround(pixel_at(from, x, y)[i] * (1 - t) + pixel_at(to, x, y)[i] * t);
        }
    }
    return made;
}

/* Each is at progress 1/4. */
static double faded(double x, double y) { return 0 * x * y + 0.25; }
static double wiped_softly(double x, double y) { return 0 * y + (0.25 * 1.1 - x / WIDTH) / 0.1; }
static double wiped_upward(double x, double y) { return 0 * x + (y > 0.75 * HEIGHT); }
static double wiped_left(double x, double y) { return 0 * y + (0.25 * 1.2 - (WIDTH - x) / WIDTH) / 0.2; }
static double wiped_down(double x, double y) { return 0 * x + (0.25 * 3 - y / HEIGHT) / 2; }
static double wiped_aslant(double x, double y) { return (0.25 * 1.1 - (1.5 * x / WIDTH + y / HEIGHT) / 2.5) / 0.1; }
static double opened_low_left(double x, double y) { return (0.25 * 1.5 - hypot(x - 15, y - 30) / hypot(45, 30)) / 0.5; }
static double closed_in(double x, double y) { return hypot(x - 30, y - 20) > 0.75 * hypot(30, 20); }
static double slatted(double x, double y) { return 0 * y + (0.25 * 1.05 - fabs(fmod(x, 20) / 10 - 1)) * 20; }

static void effects_that_mix_match_their_arithmetic_in_premultiplied_colour(void **state) {
    rig *r = *state;
    static const struct {
        const char *name, *settings[2][2];
        share_at *share;
    } CASES[] = {
        {"fade", {{0}}, faded},
        {"wipe", {{0}}, wiped_softly},
        {"wipe", {{"direction", "0, 1"}, {"softness", "0"}}, wiped_upward},
        {"wipe", {{"direction", "-2, 0"}, {"softness", "0.2"}}, wiped_left},
        {"wipe", {{"direction", "0, -1"}, {"softness", "2"}}, wiped_down},
        {"wipe", {{"direction", "1, -1"}}, wiped_aslant},
        {"circle", {{"center", "0.25"}, {"softness", "0.5"}}, opened_low_left},
        {"circle", {{"closing", "true"}, {"softness", "0"}}, closed_in},
        {"blinds", {{"slats", "3"}, {"stagger", "0"}}, slatted},
    };
    picture from = slide_noise(WIDTH, HEIGHT, 1, false), to = slide_noise(WIDTH, HEIGHT, 2, false);
    fsk_transition_frame frame = between(rig_image(r, from), rig_image(r, to), 0.25f, FSK_FIT_COVER);
    for (size_t i = 0; i < COUNT(CASES); i++) {
        picture_note("case %zu", i);
        fsk_transition *effect = slide_effect(r, CASES[i].name);
        for (int k = 0; k < 2 && CASES[i].settings[k][0]; k++)
            fsk_transition_set_text(effect, CASES[i].settings[k][0], CASES[i].settings[k][1]);
        expect_like(slide_draw(r, effect, WIDTH, HEIGHT, frame), mixed(from, to, CASES[i].share),
                    (tolerance){.worst = 1});
        fsk_transition_destroy(effect);
    }
}

static void a_bounce_falls_lands_and_hops_with_a_shadow_under_it(void **state) {
    rig *r = *state;
    enum { TALL = 64 };
    picture to = slide_noise(8, TALL, 3, true);
    fsk_transition_frame frame =
        between(rig_image(r, picture_filled(8, TALL, WHITE)), rig_image(r, to), 0, FSK_FIT_COVER);
    fsk_transition *bounce = slide_effect(r, "bounce");
    fsk_transition_set_text(bounce, "bounces", "1");
    fsk_transition_set_text(bounce, "reach", "0.25");
    /* The fall takes the first half of the time, and one hop to a quarter of the height takes the second. */
    const int gaps[] = {0, 60, 48, 28, 0, 12, 16, 12};
    for (int eighth = 1; eighth < 8; eighth++) {
        picture_note("%d eighths", eighth);
        picture want = picture_new(8, TALL);
        int shown = TALL - gaps[eighth];
        memcpy(want.pixels, pixel_at(to, 0, gaps[eighth]), (size_t)shown * 8 * 4);
        for (int y = shown; y < TALL; y++) {
            uint8_t grey = (uint8_t)lround(255 * (1 - 0.6 * pow(clamp01(1 - (y + 0.5 - shown) / 16), 2)));
            for (int x = 0; x < 8; x++) memcpy(pixel_at(want, x, y), (uint8_t[]){grey, grey, grey, 255}, 4);
        }
        frame.progress = (float)eighth / 8;
        expect_like(slide_draw(r, bounce, 8, TALL, frame), want, (tolerance){.worst = 1});
    }
    fsk_transition_destroy(bounce);
}

static void small_fades_between_opaque_pictures_share_a_pass(void **state) {
    rig *r = *state;
    picture from = slide_noise(WIDTH, HEIGHT, 1, true), to = slide_noise(WIDTH, HEIGHT, 2, true);
    fsk_transition_frame frame = between(rig_image(r, from), rig_image(r, to), 0.25f, FSK_FIT_COVER);
    fsk_transition *fade = slide_effect(r, "fade");
    for (int fitted = 0; fitted < 2; fitted++) {
        rig_begin(r, WIDTH, HEIGHT, RED);
        for (int i = 0; i < 9; i++)
            fsk_canvas_draw_transition(r->canvas, fade, (fsk_rect){0, 0, WIDTH, HEIGHT}, &frame);
        expect_like(rig_end(r), mixed(from, to, faded), (tolerance){.worst = 1});
    }
    assert_int_equal(fsk_device_get_stats(r->device).passes, 1);
    fsk_transition_destroy(fade);
}

static void every_effect_ends_exactly_on_the_pictures_and_comes_to_them_smoothly(void **state) {
    rig *r = *state;
    picture ends[] = {slide_noise(WIDTH, HEIGHT, 4, false), slide_noise(WIDTH, HEIGHT, 5, false)};
    fsk_image *from = rig_image(r, ends[0]), *to = rig_image(r, ends[1]);
    for (size_t i = 0; fsk_transition_built_in(i); i++) {
        fsk_transition *effect = slide_effect(r, fsk_transition_built_in(i));
        for (int end = 0; end < 2; end++) {
            picture_note("%s at %d", fsk_transition_built_in(i), end);
            for (fsk_fit fit = 0; fit <= FSK_FIT_STRETCH; fit++)
                expect_same(slide_draw(r, effect, WIDTH, HEIGHT, between(from, to, (float)end, fit)), ends[end]);
            expect_same(slide_draw(r, effect, WIDTH, HEIGHT, between(from, to, end ? INFINITY : -3, 0)), ends[end]);
            expect_like(slide_draw(r, effect, WIDTH, HEIGHT, between(from, to, end ? 1 - 1e-5f : 1e-5f, 0)), ends[end],
                        (tolerance){.worst = 2});
        }
        fsk_transition_destroy(effect);
    }
}

/* A ramp that has been stretched over `place`, and cut to the frame. */
static picture ramp_over(fsk_rect place) {
    picture made = picture_new(WIDTH, HEIGHT);
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            double u = (x + 0.5 - place.x) / place.width, v = (y + 0.5 - place.y) / place.height;
            if (u > 0 && u < 1 && v > 0 && v < 1)
                memcpy(pixel_at(made, x, y), (uint8_t[]){(uint8_t)(256 * u), (uint8_t)(256 * v), 9, 255}, 4);
        }
    }
    return made;
}

static fsk_image *wrap_in_texture(rig *r, picture pixels, fsk_texture *texture) {
    fsk_image *image;
    fsk_texture_desc desc = {
        .width = pixels.width, .height = pixels.height, .data = {pixels.pixels, picture_bytes(pixels)}};
    assert_int_equal(fsk_texture_create(r->device, &desc, texture), FSK_OK);
    assert_int_equal(fsk_image_create(r->canvas, &(fsk_image_desc){.texture = *texture}, &image), FSK_OK);
    return image;
}

static void images_and_textures_of_other_shapes_are_fitted(void **state) {
    (void)state;
    static const struct {
        int32_t width, height;
        fsk_rect places[3];
    } CASES[] = {
        {120, 40, {{-30, 0, 120, 40}, {0, 10, 60, 20}, {0, 0, 60, 40}}},
        {100, 200, {{0, -40, 60, 120}, {20, 0, 20, 40}, {0, 0, 60, 40}}},
        {2304, 768, {{-30, 0, 120, 40}, {0, 10, 60, 20}, {0, 0, 60, 40}}}, /* larger than a texture can be */
    };
    /* Squeezed one way, an image is read from mipmaps with texels over 3 pixels long, and is flat for half of one. */
    uint8_t border[HEIGHT * WIDTH];
    for (int i = 0; i < HEIGHT * WIDTH; i++)
        border[i] = i / WIDTH < 2 || i / WIDTH >= HEIGHT - 2 || i % WIDTH < 2 || i % WIDTH >= WIDTH - 2 ? 6 : 0;
    rig *r = rig_open((rig_options){.texture_size = 2048});
    fsk_transition *fade = slide_effect(r, "fade");
    for (size_t i = 0; i < COUNT(CASES); i++) {
        picture ramp = slide_ramp(CASES[i].width, CASES[i].height, 9);
        fsk_texture texture = {0};
        fsk_image *image = rig_image(r, ramp), *other = ramp.width > 2048 ? image : wrap_in_texture(r, ramp, &texture);
        for (int k = 0; k < 9; k++) {
            picture_note("case %zu, fit %d, at %d halves", i, k / 3, k % 3);
            expect_like(slide_draw(r, fade, WIDTH, HEIGHT, between(image, other, (float)(k % 3) / 2, (fsk_fit)(k / 3))),
                        ramp_over(CASES[i].places[k / 3]),
                        (tolerance){2, .slack = k / 3 == FSK_FIT_STRETCH ? border : NULL});
        }
        fsk_image_destroy(other);
        fsk_texture_destroy(r->device, texture);
    }
    fsk_transition_destroy(fade);
}

static void a_texture_and_a_layer_give_what_an_image_does_on_any_target(void **state) {
    rig *r = *state;
    picture from = slide_noise(WIDTH, HEIGHT, 6, false), to = slide_noise(WIDTH, HEIGHT, 7, false);
    fsk_texture texture, target;
    fsk_transition_frame frame = {.from.image = wrap_in_texture(r, from, &texture),
                                  .to = {.draw = slide_draw_image, .user = rig_image(r, to)}};
    fsk_transition *wipe = slide_effect(r, "wipe");
    for (int i = 0; i < 3; i++) {
        fsk_texture_desc desc = {.format = i == 2 ? FSK_FORMAT_RGBA8_SRGB : FSK_FORMAT_RGBA8,
                                 .usage = FSK_TEXTURE_ATTACHMENT,
                                 .width = WIDTH,
                                 .height = HEIGHT};
        assert_int_equal(fsk_texture_create(r->device, &desc, &target), FSK_OK);
        frame.progress = i == 0 ? 1 : 0.25f;
        assert_int_equal(fsk_transition_render(wipe, &(fsk_canvas_frame){.texture = target}, &frame), FSK_OK);
        expect_like(rig_read(r, target, NULL), i == 0 ? to : mixed(from, to, wiped_softly),
                    (tolerance){.worst = i != 0});
        fsk_texture_destroy(r->device, target);
    }
    fsk_image_destroy(frame.from.image);
    fsk_texture_destroy(r->device, texture);
    fsk_transition_destroy(wipe);
}

/* Each bit of `state` turns on one thing that applies to a draw. */
static void set_state(rig *r, int state) {
    fsk_canvas *canvas = r->canvas;
    rig_begin_frame(r, (rig_frame){96, 80, {0.2f, 0.6f, 0.9f, 0.8f}, .pixel_ratio = state & 64 ? 2 : 1});
    if (state & 64) fsk_canvas_scale(canvas, 0.5f, 0.5f);
    if (state & 1) fsk_canvas_clip_circle(canvas, 40, 30, 27, 0);
    if (state & 2) fsk_canvas_set_global_alpha(canvas, 0.6f);
    if (state & 4) fsk_canvas_set_composite(canvas, state & 2 ? FSK_COMPOSITE_MULTIPLY : FSK_COMPOSITE_SOURCE_IN);
    if (state & 8) fsk_canvas_set_shadow(canvas, (fsk_shadow){BLACK, {30, 9}, 0});
    if (state & 16) fsk_canvas_transform(canvas, (fsk_matrix){0, 1, 1, 0, 3, 20}); /* mirrored, and turned */
    if (state & 32) fsk_canvas_begin_layer(canvas, NULL);
}

static void it_is_drawn_as_an_image_would_be_under_all_of_the_state(void **state) {
    rig *r = *state;
    picture from = slide_noise(WIDTH, HEIGHT, 8, false), to = slide_noise(WIDTH, HEIGHT, 9, true);
    fsk_transition_frame frame = between(rig_image(r, from), rig_image(r, to), 0.25f, FSK_FIT_COVER);
    fsk_image *result = rig_image(r, mixed(from, to, wiped_softly));
    fsk_transition *wipe = slide_effect(r, "wipe");
    for (int bits = 0; bits < 128; bits++) {
        picture_note("state %d", bits);
        fsk_rect rect = {bits % 3 ? 10 : -15, bits % 7 ? 8 : 500, WIDTH, HEIGHT};
        picture drawn[2];
        for (int i = 0; i < 2; i++) {
            set_state(r, bits);
            fsk_canvas_fill_rect(r->canvas, (fsk_rect){0, 0, 30, 30}, fsk_paint_color(RED));
            if (i) fsk_canvas_draw_image(r->canvas, result, rect);
            else fsk_canvas_draw_transition(r->canvas, wipe, rect, &frame);
            fsk_canvas_set_composite(r->canvas, FSK_COMPOSITE_SOURCE_OVER);
            fsk_canvas_fill_rect(r->canvas, (fsk_rect){35, 35, 50, 30}, fsk_paint_rgb(0x00FF00, 0.5f));
            drawn[i] = rig_end(r);
        }
        expect_like(drawn[0], drawn[1], (tolerance){.worst = 2});
    }
    fsk_transition_destroy(wipe);
}

static void turned_or_zoomed_it_has_smooth_edges_and_a_sharp_effect(void **state) {
    rig *r = *state;
    fsk_transition_frame frame =
        between(rig_image(r, picture_filled(4, 4, RED)), rig_image(r, picture_filled(4, 4, BLUE)), 0.5f, FSK_FIT_COVER);
    fsk_transition *fade = slide_effect(r, "fade"), *wipe = slide_effect(r, "wipe");
    rig_begin_frame(r, (rig_frame){64, 64, WHITE, .exact_edges = true});
    both_transform(r, placement(25, 4, 0.5f, 1.1f, 0.9f));
    fsk_canvas_draw_transition(r->canvas, fade, (fsk_rect){0, 0, 35.5f, 40}, &frame);
    cairo_rectangle(r->cairo, 0, 0, 35.5, 40);
    set_cairo_color(r->cairo, (fsk_color){0.5f, 0, 0.5f, 1});
    cairo_fill(r->cairo);
    expect_like(rig_end(r), rig_cairo_picture(r), (tolerance){.worst = 24, .mean = 0.3});

    fsk_transition_set_text(wipe, "softness", "0");
    rig_begin(r, 64, 64, WHITE);
    fsk_canvas_draw_transition(r->canvas, wipe, (fsk_rect){32 - 16384, 0, 32768, 64}, &frame);
    picture got = rig_end(r);
    expect_area(got, (fsk_irect){0, 0, 32, 64}, BLUE);
    expect_area(got, (fsk_irect){32, 0, 32, 64}, RED);
    fsk_transition_destroy(fade);
    fsk_transition_destroy(wipe);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(effects_that_mix_match_their_arithmetic_in_premultiplied_colour),
        PICTURE_TEST(a_bounce_falls_lands_and_hops_with_a_shadow_under_it),
        PICTURE_TEST(small_fades_between_opaque_pictures_share_a_pass),
        PICTURE_TEST(every_effect_ends_exactly_on_the_pictures_and_comes_to_them_smoothly),
        PICTURE_TEST(images_and_textures_of_other_shapes_are_fitted),
        PICTURE_TEST(a_texture_and_a_layer_give_what_an_image_does_on_any_target),
        PICTURE_TEST(it_is_drawn_as_an_image_would_be_under_all_of_the_state),
        PICTURE_TEST(turned_or_zoomed_it_has_smooth_edges_and_a_sharp_effect),
    };
    return RUN_PICTURE_TESTS(tests, argc, argv);
}
