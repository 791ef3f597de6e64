/*
 * An exported file is drawn as its scene is: by librsvg, and after being read back.
 *
 * Renderers smooth edges differently, so both pictures are drawn ZOOM times too large and then averaged down. That
 * leaves every pixel within a plain bound, with no allowance for edges.
 */
#include "font_files.h"
#include "kit/forest.h"
#include "kit/stage.h"
#include "swap.pack.h"

#include <frisket/file.h>
#include <frisket/scene_text.h>
#include <frisket/svg.h>
#include <frisket/svg_export.h>

#include <fontconfig/fontconfig.h>
#include <librsvg/rsvg.h>
#include <pango/pangocairo.h>

enum { WIDTH = 96, HEIGHT = 72, ZOOM = 4 };

/* The file shows this much more on each side, since librsvg leaves out of a blur whatever is out of view. */
enum { MARGIN = 24 };

/* A crisp edge can lie half a large pixel away, which is 32 steps of a small one. Smoothing adds a few more. */
static const tolerance ALIKE = {.worst = 40, .mean = 0.6};

static fsk_scene *new_scene(rig *r) {
    fsk_scene *scene = NULL;
    assert_int_equal(fsk_scene_create(&r->host.host, &scene), FSK_OK);
    return scene;
}

static picture shrunk(picture large, int32_t margin) {
    picture small = picture_new(WIDTH, HEIGHT);
    for (int32_t y = 0; y < small.height; y++) {
        for (int32_t byte = 0; byte < 4 * small.width; byte++) {
            int sum = ZOOM * ZOOM / 2;
            for (int i = 0; i < ZOOM * ZOOM; i++)
                sum += pixel_at(large, (margin + byte / 4) * ZOOM + i % ZOOM, (margin + y) * ZOOM + i / ZOOM)[byte % 4];
            pixel_at(small, 0, y)[byte] = (uint8_t)(sum / (ZOOM * ZOOM));
        }
    }
    return small;
}

static picture drawn_by_frisket(rig *r, fsk_scene *scene, float pixel_ratio, fsk_color background) {
    stage s = stage_open(r, WIDTH * ZOOM, HEIGHT * ZOOM, background);
    s.frame.pixel_ratio = pixel_ratio;
    picture large = stage_show(&s, scene);
    stage_close(&s);
    return shrunk(large, 0);
}

static picture drawn_by_librsvg(const char *text) {
    GError *error = NULL;
    RsvgHandle *handle = rsvg_handle_new_from_data((const guint8 *)text, strlen(text), &error);
    int width = (WIDTH + 2 * MARGIN) * ZOOM, height = (HEIGHT + 2 * MARGIN) * ZOOM;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cairo = cairo_create(surface);
    if (!handle || !rsvg_handle_render_document(handle, cairo, &(RsvgRectangle){0, 0, width, height}, &error))
        fail_msg("librsvg: %s", error->message);
    picture large = picture_from_cairo(surface);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    g_object_unref(handle);
    return shrunk(large, MARGIN);
}

/* The reader must leave nothing out. */
static picture drawn_after_reading(rig *r, const char *text) {
    fsk_scene *scene = new_scene(r);
    fsk_svg svg;
    assert_int_equal(fsk_scene_decode_svg(scene, (fsk_data){text, strlen(text)}, NULL, &svg), FSK_OK);
    assert_int_equal(svg.warning_count, 0);
    fsk_node_translate(svg.node, -MARGIN * ZOOM, -MARGIN * ZOOM);
    picture drawn = drawn_by_frisket(r, scene, 1, CLEAR);
    fsk_scene_destroy(scene);
    return drawn;
}

/* The text lasts until the test ends. The last is left in export.svg, to go with the pictures of a failure. */
static const char *exported(const fsk_scene *scene, fsk_svg_export options) {
    options.view = (fsk_rect){-MARGIN, -MARGIN, WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN};
    options.width = options.view.width * ZOOM;
    options.picture_scale = 1;
    char *text = NULL;
    size_t size = 0;
    assert_int_equal(fsk_scene_encode_svg(scene, &options, &text, &size), FSK_OK);
    char *kept = memcpy(test_memory(size + 1, 1), text, size);
    fsk_host_free(fsk_scene_get_host(scene), text);
    assert_int_equal(fsk_file_write(NULL, "export.svg", (fsk_data){kept, size}), FSK_OK);
    return kept;
}

static const char *expect_drawn_alike(rig *r, fsk_scene *scene, fsk_svg_export options) {
    const char *text = exported(scene, options);
    picture want = drawn_by_frisket(r, scene, ZOOM, options.background);
    expect_like(drawn_by_librsvg(text), want, ALIKE);
    expect_like(drawn_after_reading(r, text), want, ALIKE);
    return text;
}

/* ---- Random trees ---- */

/* It differs on every side, and yet has no seam where it repeats. */
static void make_seamless(fsk_scene_image *image) {
    int32_t side = fsk_scene_image_describe(image).width;
    picture pixels = picture_filled(side, side, BLUE);
    for (int32_t i = 0; i < side * side; i++) {
        int32_t x = i % side, y = i / side;
        pixel_at(pixels, x, y)[0] = (uint8_t)(x * (side - 1 - x) * (side - 1 - x));
        pixel_at(pixels, x, y)[1] = (uint8_t)(y * y * (side - 1 - y));
    }
    assert_int_equal(fsk_scene_image_update(image, pixels.pixels, 0), FSK_OK);
}

/*
 * Takes out what librsvg 2.54 and Cairo draw wrongly, or in their own way. They leave a hole where a stroke is wider
 * than its curve, turn the ends of dashes on a curve, do not mix texels across a repeat, and have no nearest texels.
 */
static void suit_to_librsvg(forest *f) {
    for (int i = 0; i < f->count; i++) {
        fsk_node_kind kind = fsk_node_get_kind(f->nodes[i]);
        if (kind == FSK_NODE_GROUP) continue;
        fsk_style style = fsk_node_get_style(f->nodes[i]);
        if (kind == FSK_NODE_PATH || kind == FSK_NODE_ELLIPSE || kind == FSK_NODE_TEXT || style.line.dash_count > 0)
            style.line.width = style.line.hairline ? 2 : 0.5f;
        style.image_filter = FSK_IMAGE_FILTER_MIPMAPS;
        assert_int_equal(fsk_node_set_style(f->nodes[i], &style), FSK_OK);
    }
    make_seamless(f->image);
}

/* FRISKET_TEST_SEEDS=N tries more trees. */
static void expect_forests_alike(rig *r, unsigned features, const fsk_shape *text) {
    const char *asked = getenv("FRISKET_TEST_SEEDS");
    uint64_t count = asked ? strtoul(asked, NULL, 10) : 12;
    for (uint64_t seed = 1; seed <= count; seed++) {
        picture_note("seed %d", (int)seed);
        forest *f = forest_grow((forest_options){seed, WIDTH, HEIGHT, 24, features, text});
        for (int i = 0; i < 8; i++) forest_edit(f);
        fsk_canvas *canvas = features & (FOREST_OPERATORS | FOREST_CUSTOM) ? r->canvas : NULL;
        fsk_svg_export options = {.canvas = canvas, .background = seed % 2 ? CLEAR : WHITE};
        expect_like(drawn_after_reading(r, exported(f->scene, options)),
                    drawn_by_frisket(r, f->scene, ZOOM, options.background), ALIKE);
        suit_to_librsvg(f);
        expect_drawn_alike(r, f->scene, options);
        forest_fell(f);
    }
}

static void random_clips_are_drawn_alike(void **state) {
    expect_forests_alike(*state, FOREST_CLIPS | FOREST_ODD_CLIPS | FOREST_CRISP | FOREST_BLENDS | FOREST_MASKS, NULL);
}

static void random_trees_that_need_no_canvas_are_drawn_alike(void **state) {
    expect_forests_alike(*state, FOREST_EVERYTHING & ~(unsigned)(FOREST_OPERATORS | FOREST_CUSTOM), NULL);
}

static void random_trees_with_pictures_are_drawn_alike(void **state) {
    expect_forests_alike(*state, FOREST_EVERYTHING, NULL);
}

static void each_allocation_can_fail_while_pictures_are_drawn(void **state) {
    rig *r = *state;
    forest *f = forest_grow((forest_options){3, WIDTH, HEIGHT, 24, FOREST_EVERYTHING});
    fsk_gradient conic = {FSK_GRADIENT_CONIC, .stops = &(fsk_gradient_stop){0, RED}, .stop_count = 1};
    add_node(f->scene, (fsk_node_desc){f->nodes[0], fsk_shape_circle(9, 9, 9), .style.fill.gradient = &conic});
    fsk_svg_export options = {.canvas = r->canvas};
    char *expected = NULL, *text = NULL;
    assert_int_equal(fsk_scene_encode_svg(f->scene, &options, &expected, NULL), FSK_OK);
    for (long failing = 1; !text; failing++) {
        f->host.failing_allocation = f->host.allocations + failing;
        fsk_result result = fsk_scene_encode_svg(f->scene, &options, &text, NULL);
        assert_int_equal(result, text ? FSK_OK : FSK_ERROR_OUT_OF_MEMORY);
        if (!text) assert_error_mentions(&f->host, "memory");
    }
    assert_string_equal(text, expected);
    fsk_host_free(&f->host.host, text);
    fsk_host_free(&f->host.host, expected);
    forest_fell(f);
}

/* ---- What random trees do not reach ---- */

/* One of a grid of 4 by 3 squares, each 20 units wide in its own coordinates. */
static fsk_node *add_square(fsk_scene *scene, int index, fsk_brush fill) {
    int column = index % 4, row = index / 4;
    return add_node(scene, (fsk_node_desc){fsk_scene_get_root(scene),
                                           fsk_shape_rect((fsk_rect){0, 0, 20, 20}, 0),
                                           {fill},
                                           {1, 0, 0, 1, (float)(2 + 24 * column), (float)(2 + 24 * row)}});
}

static int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

static void every_kind_of_gradient_is_drawn_alike(void **state) {
    fsk_scene *scene = new_scene(*state);
    fsk_gradient_stop stops[] = {{0.1f, RED}, {0.5f, {0, 1, 0, 0.2f}}, {0.4f, BLUE}, {0.9f, CLEAR}};
    const fsk_gradient gradients[] = {
        {.start = {5, 0}, .end = {15, 3}, .extend = FSK_EXTEND_NONE},
        {.start = {5, 0}, .end = {15, 3}, .extend = FSK_EXTEND_REPEAT},
        {.start = {0, 0}, .end = {20, 0}, .premultiplied = true},
        {.start = {0, 0}, .end = {10, 0}, .transform = {1, 0.7f, -1, 1, 2, 0}},
        {.start = {5, 5}, .end = {5, 5}},
        {FSK_GRADIENT_RADIAL, {7, 8}, {10, 10}, 2, 9},
        {FSK_GRADIENT_RADIAL, {10, 10}, {8, 8}, 10, 0},
        {FSK_GRADIENT_RADIAL, {10, 10}, {8, 8}, 9, 2, .extend = FSK_EXTEND_NONE, .premultiplied = true},
        {FSK_GRADIENT_RADIAL, {10, 10}, {10, 10}, 0, 7, .extend = FSK_EXTEND_REFLECT},
        {FSK_GRADIENT_RADIAL, {3, 10}, {14, 10}, 1, 5},
        {FSK_GRADIENT_RADIAL, {3, 10}, {14, 10}, 5, 2},
    };
    for (int i = 0; i < (int)COUNT(gradients); i++) {
        fsk_gradient gradient = gradients[i];
        gradient.stops = stops;
        gradient.stop_count = COUNT(stops);
        add_square(scene, i, (fsk_brush){.gradient = &gradient});
    }
    expect_drawn_alike(*state, scene, (fsk_svg_export){0});
    fsk_scene_destroy(scene);
}

static void an_image_is_embedded_once_however_it_is_used(void **state) {
    fsk_scene *scene = new_scene(*state);
    fsk_scene_image *image = NULL;
    fsk_scene_image_create(scene, &(fsk_image_desc){NULL, 12, 12, picture_new(12, 12).pixels}, &image);
    make_seamless(image);
    fsk_node *tile = add_node(scene, (fsk_node_desc){.shape = fsk_shape_circle(3, 4, 4), .style.fill.color = RED});
    for (int i = 0; i < 8; i++) {
        fsk_scene_pattern pattern = {i < 4 ? image : NULL,
                                     i < 4 ? NULL : tile,
                                     {2, 3, 7, 6},
                                     .extend_x = i & 1 ? FSK_EXTEND_REFLECT : FSK_EXTEND_REPEAT,
                                     .extend_y = i & 2 ? FSK_EXTEND_REFLECT : FSK_EXTEND_DEFAULT};
        add_square(scene, i, (fsk_brush){.pattern = &pattern});
    }
    const fsk_rect sources[] = {{0}, {0, 0, 12, 6}, {-3, -3, 12, 12}};
    for (int i = 0; i < (int)COUNT(sources); i++) {
        fsk_shape shape = fsk_shape_image(image, (fsk_rect){20, 0, -20, 18});
        shape.source = sources[i];
        fsk_node_set_shape(add_square(scene, 8 + i, (fsk_brush){0}), shape);
    }
    assert_int_equal(count_of(expect_drawn_alike(*state, scene, (fsk_svg_export){0}), "base64"), 1);
    fsk_scene_destroy(scene);
}

static void a_blend_mode_in_a_clipped_group_still_sees_the_backdrop(void **state) {
    fsk_scene *scene = new_scene(*state);
    fsk_node *group = fsk_scene_get_root(scene);
    for (int i = 0; i < 2; i++) {
        fsk_node *clip = add_node(scene, (fsk_node_desc){.shape = fsk_shape_circle(40, 30, 25)});
        group = add_node(scene, (fsk_node_desc){group, .transform = {1, 0.1f, 0, 1, 9, 0}, .clip = clip});
    }
    for (int i = FSK_COMPOSITE_MULTIPLY; i < FSK_COMPOSITE_COUNT; i++)
        add_node(scene,
                 (fsk_node_desc){group, fsk_shape_rect((fsk_rect){(float)(3 * i - 27), 0, 3, 70}, 0),
                                 .style.fill.color = {0.9f, 0.3f, 0.4f, 1}, .effects.composite = (fsk_composite)i});
    expect_drawn_alike(*state, scene, (fsk_svg_export){.background = {0.2f, 0.7f, 0.5f, 1}});
    fsk_scene_destroy(scene);
}

static void text_stays_text_only_if_a_viewer_can_set_it(void **state) {
    rig *r = *state;
    fsk_fonts *fonts = NULL;
    fsk_font *sans = NULL, *bold = NULL, *given = NULL;
    fsk_fonts_create(&(fsk_fonts_desc){r->host.host}, &fonts);
    fsk_font_create(fonts, &(fsk_font_desc){.family = "DejaVu Sans"}, &sans);
    fsk_font_create(fonts, &(fsk_font_desc){.family = "DejaVu Serif", .weight = 700}, &bold);
    fsk_font_create(fonts, &(fsk_font_desc){POSTSCRIPT_FILE}, &given);
    const struct {
        const char *text;
        fsk_text_style style;
        int text_elements;
    } cases[] = {
        {"AVA  <b> & é", {sans, 12, FSK_TEXT_ALIGN_CENTER}, 1},
        {"Two\r\n\nlines", {bold, 14, FSK_TEXT_ALIGN_RIGHT, FSK_TEXT_BASELINE_MIDDLE}, 1},
        {"wraps at a width", {sans, 11, .width = 50}, 1},
        {"cut short here", {sans, 11, .width = 45, .max_lines = 1}},
        {"a\tb", {sans}},
        {"wide", {sans, .letter_spacing = 3}},
        {"שלום!", {sans}},
        {"Own", {given, 20}},
        {"hi 🎉", {sans}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        picture_note("%s", cases[i].text);
        fsk_scene *scene = new_scene(r);
        add_node(scene,
                 (fsk_node_desc){fsk_scene_get_root(scene), fsk_shape_text(cases[i].text, 48, 30, &cases[i].style),
                                 .style.fill.color = BLACK});
        const char *text = expect_drawn_alike(r, scene, (fsk_svg_export){.canvas = r->canvas});
        assert_int_equal(count_of(text, "<text "), cases[i].text_elements);
        assert_int_equal(count_of(text, "aria-label"), 1 - cases[i].text_elements);
        text = expect_drawn_alike(r, scene, (fsk_svg_export){.canvas = r->canvas, .text_as_outlines = true});
        assert_int_equal(count_of(text, "<text "), 0);
        fsk_scene_destroy(scene);
    }
    fsk_shape word = fsk_shape_text("Frisket", 0, 0, &(fsk_text_style){bold, 22});
    expect_forests_alike(r, FOREST_CLIPS | FOREST_ODD_CLIPS | FOREST_GRADIENTS | FOREST_TRANSLUCENCY, &word);
    fsk_fonts_destroy(fonts);
}

static void clear_to_green(void *user, const fsk_hosted_target *hosted) {
    (void)user;
    fsk_pass_begin(hosted->device, &(fsk_pass_desc){.target = hosted->target, .color[0].clear = GREEN});
    fsk_pass_end(hosted->device);
}

static void what_svg_lacks_is_a_picture_or_an_error_that_names_it(void **state) {
    rig *r = *state;
    fsk_layer_filter shader = {FSK_LAYER_FILTER_SHADER};
    assert_int_equal(fsk_program_create(r->device, &(fsk_program_desc){.pack = FSK_DATA(swap_pack)}, &shader.program),
                     FSK_OK);
    fsk_image_desc pixels = {NULL, 4, 4, picture_filled(4, 4, RED).pixels}, texture = {NULL, 4, 4};
    fsk_texture_create(r->device, &(fsk_texture_desc){.width = 4, .height = 4, .data = {pixels.pixels, 64}},
                       &texture.texture);
    const fsk_gradient conic = {
        FSK_GRADIENT_CONIC, {10, 10}, .stops = (fsk_gradient_stop[]){{0, RED}, {1, BLUE}}, .stop_count = 2};
    const char *const causes[] = {"conic gradient", "hosted layer",    "shader",
                                  "texture",        "does not repeat", "Porter-Duff"};

    for (size_t i = 0; i < COUNT(causes); i++) {
        picture_note("%s", causes[i]);
        fsk_scene *scene = new_scene(r);
        fsk_scene_image *image = NULL;
        fsk_scene_image_create(scene, i == 3 ? &texture : &pixels, &image);
        fsk_scene_pattern once = {image, .transform = {3, 0, 0, 3, 2, 2}, .extend_x = FSK_EXTEND_NONE};
        fsk_node *node = add_square(scene, 5, (fsk_brush){RED, i == 0 ? &conic : NULL, i == 4 ? &once : NULL});
        fsk_rect rect = fsk_node_get_shape(node).rect;
        if (i == 1) fsk_node_set_shape(node, (fsk_shape){FSK_NODE_HOSTED, .hosted = {rect, .draw = clear_to_green}});
        if (i == 2) fsk_node_set_effects(node, &(fsk_effects){.filters = &shader, .filter_count = 1});
        if (i == 3) fsk_node_set_shape(node, fsk_shape_image(image, rect));
        if (i == 5) fsk_node_set_effects(node, &(fsk_effects){FSK_COMPOSITE_DESTINATION_OUT});
        fsk_node_set_id(node, "odd");
        fsk_node_rotate(node, 0.3f);
        fsk_node_set_id(add_square(scene, 6, (fsk_brush){BLUE}), "later");

        char *text = NULL;
        assert_int_equal(fsk_scene_encode_svg(scene, NULL, &text, NULL), FSK_ERROR_UNSUPPORTED);
        assert_non_null(strstr(r->host.error, "\"odd\""));
        assert_error_mentions(&r->host, causes[i]);
        const char *saved = expect_drawn_alike(r, scene, (fsk_svg_export){.canvas = r->canvas, .background = WHITE});
        assert_int_equal(count_of(saved, "base64"), 1);
        assert_int_equal(count_of(saved, "<rect id=\"later\""), 1);

        fsk_node_set_visible(node, false);
        expect_drawn_alike(r, scene, (fsk_svg_export){0});
        fsk_scene_destroy(scene);
    }
    fsk_texture_destroy(r->device, texture.texture);
    fsk_program_destroy(r->device, shader.program);
}

static void a_picture_has_a_limited_size_and_needs_an_idle_canvas(void **state) {
    rig *r = *state;
    fsk_scene *scene = new_scene(r);
    fsk_gradient conic = {FSK_GRADIENT_CONIC, .stops = &(fsk_gradient_stop){0, RED}, .stop_count = 1};
    fsk_node_set_shape(add_square(scene, 0, (fsk_brush){.gradient = &conic}),
                       fsk_shape_rect((fsk_rect){0, 0, 1e5f, 9}, 0));
    fsk_svg_export options = {.canvas = r->canvas};
    char *text = NULL;
    assert_int_equal(fsk_scene_encode_svg(scene, &options, &text, NULL), FSK_OK);
    assert_non_null(strstr(text, " width=\"4096\" height=\"1\""));
    fsk_host_free(&r->host.host, text);

    rig_begin(r, 8, 8, RED);
    assert_int_equal(fsk_scene_encode_svg(scene, &options, &text, NULL), FSK_ERROR_INVALID_STATE);
    assert_error_mentions(&r->host, "frame");
    expect_pixel(rig_end(r), 4, 4, RED);
    fsk_scene_destroy(scene);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(random_clips_are_drawn_alike),
        PICTURE_TEST(random_trees_that_need_no_canvas_are_drawn_alike),
        PICTURE_TEST(random_trees_with_pictures_are_drawn_alike),
        PICTURE_TEST(each_allocation_can_fail_while_pictures_are_drawn),
        PICTURE_TEST(every_kind_of_gradient_is_drawn_alike),
        PICTURE_TEST(an_image_is_embedded_once_however_it_is_used),
        PICTURE_TEST(a_blend_mode_in_a_clipped_group_still_sees_the_backdrop),
        PICTURE_TEST(text_stays_text_only_if_a_viewer_can_set_it),
        PICTURE_TEST(what_svg_lacks_is_a_picture_or_an_error_that_names_it),
        PICTURE_TEST(a_picture_has_a_limited_size_and_needs_an_idle_canvas),
    };
    int failures = RUN_PICTURE_TESTS(tests, argc, argv);
    /* The fonts that librsvg has left with these libraries would look like a leak. */
    pango_cairo_font_map_set_default(NULL);
    cairo_debug_reset_static_data();
    FcFini();
    return failures;
}
