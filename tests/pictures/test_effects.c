/* Effects that are loaded from GLSL: what the host gives them, their errors, and running out of memory. */
#include "kit/slides.h"

#include <frisket/effects.h>

enum { WIDTH = 48, HEIGHT = 32 };

#define EFFECT(declarations, color) declarations "\nvec4 transition(vec2 uv) { return " color "; }"

static fsk_result try_to_load(rig *r, fsk_shader_source source, fsk_transition **effect) {
    fsk_compiler *compiler;
    *effect = NULL;
    fsk_result result = fsk_compiler_create(&r->host.host, &compiler);
    if (result == FSK_OK) result = fsk_transition_load(r->canvas, compiler, source, effect);
    fsk_compiler_destroy(compiler);
    return result;
}

static fsk_transition *load(rig *r, const char *text) {
    fsk_transition *effect;
    if (try_to_load(r, (fsk_shader_source){.text = text}, &effect) != FSK_OK) fail_msg("%s", r->host.error);
    return effect;
}

/* Draws it from `from` to black, at progress 1/4, and destroys it. */
static picture draw_once(rig *r, fsk_transition *effect, picture from) {
    fsk_transition_frame frame = {
        .from.image = rig_image(r, from), .to.image = rig_image(r, picture_filled(1, 1, BLACK)), .progress = 0.25f};
    picture got = slide_draw(r, effect, WIDTH, HEIGHT, frame);
    fsk_transition_destroy(effect);
    return got;
}

static void expect_color(rig *r, const char *text, fsk_color color) {
    picture_note("%s", text);
    expect_area(draw_once(r, load(r, text), picture_filled(1, 1, RED)), (fsk_irect){0, 0, WIDTH, HEIGHT}, color);
}

static void uv_starts_at_the_bottom_left_in_the_frame_and_in_every_texture(void **state) {
    rig *r = *state;
    picture ramp = slide_ramp(WIDTH, HEIGHT, 0), noise = slide_noise(WIDTH, HEIGHT, 1, false);
    expect_like(draw_once(r, load(r, EFFECT("", "vec4(uv.x, 1.0 - uv.y, 0, 1)")), noise), ramp,
                (tolerance){.worst = 1});
    expect_like(draw_once(r, load(r, EFFECT("", "vec4(gl_FragCoord.xy / vec2(48, -32) + vec2(0, 1), 0, 1)")), noise),
                ramp, (tolerance){.worst = 1});
    expect_color(r, EFFECT("", "vec4(dFdy(uv.y) * 16.0, progress, ratio / 2.0, 1)"),
                 (fsk_color){0.5f, 0.25f, 0.75f, 1});

    /* Reading above a place moves the picture down, and its top row fills the gap. */
    picture moved = picture_new(WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        memcpy(pixel_at(moved, 0, y), pixel_at(noise, 0, y < 8 ? 0 : y - 8), (size_t)WIDTH * 4);
    expect_same(draw_once(r, load(r, EFFECT("", "getFromColor(uv + vec2(0, 0.25))")), noise), moved);
    const char *const readers[] = {EFFECT("uniform sampler2D unused, extra;", "texture2D(extra, uv + vec2(0, 0.25))"),
                                   EFFECT("#if 0\nuniform sampler2D gone;\n#endif\nuniform sampler2D extra;",
                                          "texture(extra, uv + vec2(0, 0.25))")};
    for (size_t i = 0; i < COUNT(readers); i++) {
        fsk_transition *effect = load(r, readers[i]);
        assert_int_equal(fsk_transition_set_image(effect, "extra", rig_image(r, noise)), FSK_OK);
        expect_same(draw_once(r, effect, ramp), moved);
    }
    expect_color(r, EFFECT("uniform sampler2D texture;", "texture2D(texture, uv)"), BLACK);
}

static void each_type_of_parameter_reaches_the_shader(void **state) {
    rig *r = *state;
    expect_color(r,
                 EFFECT("uniform mat3 m; // = mat3(0, 0, 0, 0, 0, 0, 0.2, 0.4, 0.6)\n"
                        "uniform ivec2 i; // = ivec2(-3, 16777215)\n"
                        "uniform bvec3 b; // = bvec3(false, false, true)\n"
                        "uniform mat2 n /* = mat2(0, 1, 0, 0) */;",
                        "i == ivec2(-3, 16777215) && b.z && !b.y ? vec4(m[2], n[0][1]) : vec4(0)"),
                 (fsk_color){0.2f, 0.4f, 0.6f, 1});
}

static void what_webgl_allows_is_allowed(void **state) {
    rig *r = *state;
    expect_color(r,
                 EFFECT("\xEF\xBB\xBF#version 100\r\n#extension GL_OES_standard_derivatives : enable\r\n"
                        "precision mediump float;\r\nuniform float progress;\r\nuniform float sample; // = 2\r\n"
                        "float\xC2\xA0"
                        "filter = sample * progress, unset;\r\n"
                        "const float C = fract(sin(0.0)) + normalize(vec2(0, 2)).y;\r\n"
                        "float round(float x) { float none; return x + none + unset; }",
                        "vec4(filter, round(0.25), C, 1)"),
                 (fsk_color){0.5f, 0.25f, 1, 1});
}

static void whatever_an_effect_returns_comes_out_premultiplied(void **state) {
    rig *r = *state;
    expect_color(r, EFFECT("", "vec4(7, -1, 0.5, 3)"), (fsk_color){1, 0, 0.5f, 1});
    expect_color(r, EFFECT("", "vec4(0.5, 0.25, 0, 0)"), (fsk_color){1, 0.5f, 0, 0.5f});
}

static void an_error_names_its_line_in_the_effect(void **state) {
    rig *r = *state;
    static const char *const CASES[][2] = {
        {"float x = nothing;" EFFECT("", "vec4(x)"), "mine.glsl:1: error: 'nothing'"},
        {EFFECT("uniform float a, // = 1\n  b;\n/*\n*/ uniform\nsampler2D c;", "vec4(a, b, d, 1)"),
         "mine.glsl:6: error: 'd'"},
        {EFFECT("\xEF\xBB\xBF#version 100\r\n\r\nuniform float a;\r", "a"), "mine.glsl:4: error"},
        {"\r\runiform float a;\rvec4 transition(vec2 uv) {\rreturn q; }", "mine.glsl:5: error: 'q'"},
        {"\nvec4 transition(vec2 uv) {\n    return vec4(1);\n", "mine.glsl:3: error"},
        {"\n\nvec4 transition(vec3 uv) { return vec4(1); }", "mine.glsl:3: error: 'transition'"},
        {EFFECT("\n\n#error stop", "vec4(1)"), "mine.glsl:3: error"},
        {EFFECT("\nuniform float a; // = 1/2", "vec4(1)"), "mine.glsl:2: error"},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        fsk_transition *effect;
        assert_int_equal(try_to_load(r, (fsk_shader_source){"mine.glsl", CASES[i][0]}, &effect), FSK_ERROR_BAD_DATA);
        assert_null(effect);
        if (strstr(r->host.error, CASES[i][1]) != r->host.error) fail_msg("case %zu: %s", i, r->host.error);
        assert_error_mentions(&r->host, "");
    }
}

static void a_built_in_effect_is_what_its_file_gives(void **state) {
    rig *r = *state;
    picture noise = slide_noise(WIDTH, HEIGHT, 2, false);
    for (size_t i = 0; fsk_transition_built_in(i); i++) {
        char path[4096];
        fsk_transition *loaded;
        snprintf(path, sizeof path, BUILT_IN "/%s.glsl", fsk_transition_built_in(i));
        picture_note("%s", fsk_transition_built_in(i));
        assert_int_equal(try_to_load(r, (fsk_shader_source){path}, &loaded), FSK_OK);
        expect_like(draw_once(r, slide_effect(r, fsk_transition_built_in(i)), noise), draw_once(r, loaded, noise),
                    (tolerance){.worst = 1});
    }
}

/* Makes what is missing, and draws with all that a transition can have. */
static fsk_result carry_on(rig *r, fsk_transition *effects[2], fsk_image *image) {
    fsk_shader_source source = {.text = EFFECT("uniform sampler2D t;", "texture2D(t, uv) * getToColor(uv)")};
    fsk_result result = effects[0] ? FSK_OK : fsk_transition_create(r->canvas, "wipe", &effects[0]);
    if (result == FSK_OK && !effects[1]) result = try_to_load(r, source, &effects[1]);
    fsk_transition_frame frame = {
        .from.image = image, .to = {.draw = slide_draw_image, .user = image, .cache_id = 1}, .progress = 0.5f};
    if (result == FSK_OK) result = fsk_transition_render(effects[0], &(fsk_canvas_frame){r->target}, &frame);
    if (result == FSK_OK) result = fsk_canvas_begin(r->canvas, &(fsk_canvas_frame){r->target, .load = FSK_LOAD_KEEP});
    if (result != FSK_OK) return result;
    fsk_transition_set_image(effects[1], "t", image);
    fsk_canvas_clip_circle(r->canvas, 20, 16, 12, 0);
    frame.to.cache_id = 0;
    fsk_canvas_draw_transition(r->canvas, effects[1], (fsk_rect){0, 0, WIDTH, HEIGHT}, &frame);
    return fsk_canvas_end(r->canvas);
}

/* On the null backend, since a driver would build the programs anew each time. The rig looks for leaks. */
static void each_allocation_can_fail(void **state) {
    (void)state;
    rig *r = rig_open((rig_options){.backend = "null"});
    rig_begin(r, WIDTH, HEIGHT, CLEAR);
    rig_end(r);
    picture noise = slide_noise(WIDTH, HEIGHT, 3, false);
    long failures = 0;
    for (long failing = 0;; failing++) {
        picture_note("allocation %ld", failing);
        fsk_transition *effects[2] = {0};
        fsk_image *image = rig_image(r, noise);
        assert_int_equal(fsk_canvas_trim(r->canvas), FSK_OK);
        r->host.failing_allocation = failing ? r->host.allocations + failing : 0;
        fsk_result result = carry_on(r, effects, image);
        bool reached = r->host.allocations >= r->host.failing_allocation;
        r->host.failing_allocation = 0;
        if (result != FSK_OK) {
            failures++;
            assert_int_equal(result, FSK_ERROR_OUT_OF_MEMORY);
            assert_error_mentions(&r->host, "memory");
            assert_int_equal(carry_on(r, effects, image), FSK_OK);
        }
        for (int i = 0; i < 2; i++) fsk_transition_destroy(effects[i]);
        fsk_image_destroy(image);
        fsk_device_end_frame(r->device);
        if (!reached) break;
    }
    assert_true(failures > 50);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(uv_starts_at_the_bottom_left_in_the_frame_and_in_every_texture),
        PICTURE_TEST(each_type_of_parameter_reaches_the_shader),
        PICTURE_TEST(what_webgl_allows_is_allowed),
        PICTURE_TEST(whatever_an_effect_returns_comes_out_premultiplied),
        PICTURE_TEST(an_error_names_its_line_in_the_effect),
        PICTURE_TEST(a_built_in_effect_is_what_its_file_gives),
        PICTURE_TEST(each_allocation_can_fail),
    };
    fsk_compiler *warm; /* While there is one, the others start quickly. */
    fsk_compiler_create(NULL, &warm);
    int status = RUN_PICTURE_TESTS(tests, argc, argv);
    fsk_compiler_destroy(warm);
    return status;
}
