/* The text of exported SVG, as an XML parser sees it. pictures/test_svg_export.c has how it is drawn. */
#include "checked_host.h"

#include <frisket/file.h>
#include <frisket/scene_text.h>
#include <frisket/svg.h>
#include <frisket/svg_export.h>

#include <float.h>
#include <libxml/parser.h>
#include <libxml/xpath.h>
#include <libxml/xpathInternals.h>
#include <locale.h>
#include <math.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define UNKNOWN "\xEF\xBF\xBD"

static const fsk_color RED = {1, 0, 0, 1};

typedef struct bench {
    checked_host host;
    fsk_scene *scene;
    fsk_fonts *fonts;
    fsk_text_style style;
    char *text;
    xmlDoc *document;
    xmlXPathObject *answer;
} bench;

static int set_up(void **state) {
    bench *b = *state = calloc(1, sizeof *b);
    fsk_scene_create(checked_host_reset(&b->host), &b->scene);
    fsk_fonts_create(NULL, &b->fonts);
    return fsk_font_create(b->fonts, &(fsk_font_desc){.family = "DejaVu Sans"}, &b->style.font);
}

static int tear_down(void **state) {
    bench *b = *state;
    xmlXPathFreeObject(b->answer);
    xmlFreeDoc(b->document);
    fsk_host_free(&b->host.host, b->text);
    fsk_scene_destroy(b->scene);
    fsk_fonts_destroy(b->fonts);
    assert_int_equal(b->host.errors, 0);
    assert_int_equal(b->host.blocks, 0);
    free(b);
    return 0;
}

static fsk_node *create(bench *b, fsk_node_desc desc) {
    fsk_node *node = NULL;
    assert_int_equal(fsk_node_create(b->scene, &desc, &node), FSK_OK);
    return node;
}

/* To the root, and in red unless it has a gradient or a pattern. */
static fsk_node *add(bench *b, fsk_node_desc desc) {
    desc.parent = fsk_scene_get_root(b->scene);
    desc.style.fill.color = RED;
    return create(b, desc);
}

static size_t encode(bench *b, const fsk_svg_export *options) {
    size_t size = 0;
    fsk_host_free(&b->host.host, b->text);
    assert_int_equal(fsk_scene_encode_svg(b->scene, options, &b->text, &size), FSK_OK);
    assert_int_equal(strlen(b->text), size);
    return size;
}

/* With the parser's default limits. */
static void parse(bench *b, const fsk_svg_export *options) {
    size_t size = encode(b, options);
    xmlFreeDoc(b->document);
    b->document = xmlReadMemory(b->text, (int)size, "export.svg", NULL, XML_PARSE_NONET);
    assert_non_null(b->document);
}

/* The string that an XPath comes to, in which "s:" is SVG's namespace. It lasts until the next. */
static FSK_PRINTF(2) const char *ask(bench *b, const char *format, ...) {
    char path[256], question[272];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    snprintf(question, sizeof question, "string(%s)", path);
    xmlXPathContext *context = xmlXPathNewContext(b->document);
    xmlXPathRegisterNs(context, BAD_CAST "s", BAD_CAST "http://www.w3.org/2000/svg");
    xmlXPathFreeObject(b->answer);
    b->answer = xmlXPathEvalExpression(BAD_CAST question, context);
    xmlXPathFreeContext(context);
    assert_non_null(b->answer);
    return (const char *)b->answer->stringval;
}

/* Uses each kind of definition. */
static void add_one_of_each(bench *b) {
    fsk_scene_image *image = NULL;
    fsk_scene_image_create(b->scene, &(fsk_image_desc){NULL, 1, 1, "abcd"}, &image);
    fsk_shape circle = fsk_shape_circle(1.5f, 2.25f, 30.5f), text = fsk_shape_text("One\nand two", 0.5f, 9, &b->style);
    fsk_gradient gradient = {.end = {0.5f, 1}, .stops = (fsk_gradient_stop[]){{0.25f, RED}}, .stop_count = 1};
    fsk_node *helper = create(b, (fsk_node_desc){.shape = text, .style.fill.gradient = &gradient});
    fsk_scene_pattern pattern = {.tile = helper, .rect = {0, 0, 4.5f, 4.5f}, .extend_x = FSK_EXTEND_REFLECT};
    add(b, (fsk_node_desc){.shape = circle, .style.fill.pattern = &pattern, .clip = helper, .id = "a"});
    add(b, (fsk_node_desc){.shape = fsk_shape_image(image, pattern.rect),
                           .clip = helper,
                           .clip_flags = FSK_NODE_CLIP_INVERSE,
                           .id = "a"});
    fsk_node *node = add(b, (fsk_node_desc){.shape = circle,
                                            .style = {.stroke.color = RED, .line.hairline = true},
                                            .transform = {1.5f, 0.5f, 0, 1},
                                            .effects.shadow = {RED, .blur = 2.5f}});
    fsk_node_set_mask(node, helper, FSK_MASK_ALPHA);
    fsk_scene_image_release(image);
}

/* ---- Structure ---- */

static void the_view_defaults_to_the_paint_whatever_the_camera(void **state) {
    bench *b = *state;
    parse(b, NULL);
    assert_string_equal(ask(b, "/s:svg/@viewBox"), "0 0 1 1");
    add(b, (fsk_node_desc){.shape = fsk_shape_rect((fsk_rect){-10.5f, 20, 39, 20}, 0)});
    fsk_scene_set_camera(b->scene, (fsk_camera){{5, 5}, 3});
    const fsk_svg_export options[] = {{.width = 0}, {.width = 80}, {.height = 10}, {{1, 2, 3, 4}, 6, 6}};
    const char *const expected[] = {"-11 20 40 20, 40x20 ", "-11 20 40 20, 80x40 ", "-11 20 40 20, 20x10 ",
                                    "1 2 3 4, 6x6 none"};
    for (size_t i = 0; i < COUNT(options); i++) {
        parse(b, &options[i]);
        assert_string_equal(
            ask(b, "concat(/*/@viewBox, ', ', /*/@width, 'x', /*/@height, ' ', /*/@preserveAspectRatio)"), expected[i]);
    }
}

static void shapes_keep_their_elements_order_and_visibility(void **state) {
    bench *b = *state;
    const fsk_point points[] = {{0, 0}, {1, 2}, {3, 1}};
    const fsk_shape shapes[] = {fsk_shape_rect((fsk_rect){0, 0, 5, 5}, 1),
                                fsk_shape_circle(0, 0, 1),
                                fsk_shape_ellipse(0, 0, 1, 2),
                                fsk_shape_line(0, 0, 1, 1),
                                fsk_shape_polyline(points, 3),
                                fsk_shape_polygon(points, 3),
                                fsk_shape_rect((fsk_rect){0, 0, -5, 5}, 0),
                                fsk_shape_text("x", 0, 0, &b->style),
                                {FSK_NODE_GROUP}};
    const char *const names[] = {"rect", "circle", "ellipse", "line", "polyline", "polygon", "path", "text", "g"};
    for (int i = (int)COUNT(shapes); i-- > 0;)
        add(b, (fsk_node_desc){.shape = shapes[i], .z_index = i, .hidden = i == 2});
    parse(b, NULL);
    for (size_t i = 0; i < COUNT(names); i++) assert_string_equal(ask(b, "name(/*/s:g/*[%zu])", i + 1), names[i]);
    assert_string_equal(ask(b, "concat(count(//@display), name(//*[@display = 'none']))"), "1ellipse");
}

static void clips_are_shared_clip_paths(void **state) {
    bench *b = *state;
    fsk_node *outer = create(b, (fsk_node_desc){.shape = fsk_shape_text("W", 0, 9, &b->style)});
    fsk_node *pair = create(b, (fsk_node_desc){.clip = outer});
    for (int i = 0; i < 2; i++) create(b, (fsk_node_desc){pair, fsk_shape_circle((float)i, 0, 5)});
    for (int i = 0; i < 3; i++) add(b, (fsk_node_desc){.shape = fsk_shape_circle(0, 0, 9), .clip = pair});
    parse(b, NULL);
    assert_string_equal(ask(b, "concat(count(//s:clipPath), count(//s:clipPath/s:circle), count(//s:mask))"), "220");
    assert_string_equal(ask(b, "count(//s:g[@clip-path]/s:circle[@clip-path])"), "3");
}

/* ---- Escaping ---- */

static void text_and_ids_stay_text(void **state) {
    bench *b = *state;
    static const struct {
        const char *given, *read;
    } cases[] = {
        {"\"/><script>alert('&amp;')</script>"},
        {"]]><!-- <?x %s %n"},
        {" two  spaces é"},
        {"tab\tand\r\nbreak"},
        {"a\x01\x1B[0m", "a" UNKNOWN UNKNOWN "[0m"},
        {"b\xFF\xC0\xAF", "b" UNKNOWN UNKNOWN UNKNOWN},
        {"c\xED\xA0\x80", "c" UNKNOWN UNKNOWN UNKNOWN},
        {"d\xEF\xBF\xBE\xEF\xBF\xBF", "d" UNKNOWN UNKNOWN},
        {"e\xF4\x90\xF0\x9F\x98<\xE2\x82", "e" UNKNOWN UNKNOWN UNKNOWN "<" UNKNOWN},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        add(b, (fsk_node_desc){.shape = fsk_shape_text(cases[i].given, 0, 0, &b->style), .id = cases[i].given});
    for (int outlines = 0; outlines < 2; outlines++) {
        parse(b, &(fsk_svg_export){.text_as_outlines = outlines});
        assert_int_equal(strtol(ask(b, "count(/*/s:g//*)"), NULL, 10), COUNT(cases));
        assert_string_equal(ask(b, "name(/*/s:g/*)"), outlines ? "path" : "text");
        for (size_t i = 0; i < COUNT(cases); i++) {
            const char *expected = cases[i].read ? cases[i].read : cases[i].given;
            assert_string_equal(ask(b, "/*/s:g/*[%zu]/@id", i + 1), expected);
            assert_string_equal(ask(b, "concat(/*/s:g/*[%zu], /*/s:g/*[%zu]/@aria-label)", i + 1, i + 1), expected);
        }
    }
}

static void ids_are_unique_and_never_capture_a_reference(void **state) {
    bench *b = *state;
    const char *const given[] = {"a", "a", "a-2", "a", "def-1", "def-2", "def", "def", "\x01", "\x02", ""};
    const char *const read[] = {"a",   "a-3",   "a-2",   "a-4",          "def-1", "def-2",
                                "def", "def-4", UNKNOWN, (UNKNOWN "-2"), ""};
    fsk_node *clip = create(b, (fsk_node_desc){.shape = fsk_shape_circle(0, 0, 1), .id = "a"});
    for (size_t i = 0; i < COUNT(given); i++)
        add(b, (fsk_node_desc){.shape = fsk_shape_circle(0, 0, 2), .clip = clip, .id = given[i]});
    parse(b, NULL);
    for (size_t i = 0; i < COUNT(given); i++) assert_string_equal(ask(b, "/*/s:g/*[%zu]/@id", i + 1), read[i]);
    assert_string_equal(ask(b, "concat(//s:clipPath/@id, //@clip-path)"), "def-3url(#def-3)");
}

/* ---- Numbers ---- */

static void numbers_are_short_and_read_back_exactly(void **state) {
    bench *b = *state;
    enum { POINTS = 50000 };
    fsk_point *points = calloc(POINTS, sizeof *points);
    memcpy(points, (fsk_point[]){{0.1f, -0.0f}, {1e-7f, -1234.5f}, {1e30f, 1 / 3.0f}, {FLT_MAX, FLT_TRUE_MIN}}, 32);
    uint64_t seed = 1;
    for (size_t i = 4; i < POINTS; i++) {
        do {
            seed = seed * 6364136223846793005u + 1442695040888963407u;
            memcpy(&points[i], &seed, sizeof seed);
        } while (!isfinite(points[i].x) || !isfinite(points[i].y));
    }
    add(b, (fsk_node_desc){.shape = fsk_shape_polyline(points, POINTS)});
    parse(b, &(fsk_svg_export){{0, 0, 1, 1}});
    char *next = (char *)ask(b, "//@points");
    const char start[] = "0.1,0 1e-7,-1234.5 1e30,0.33333334 3.4028235e38,";
    assert_memory_equal(next, start, sizeof start - 1);
    for (size_t i = 0; i < POINTS; i++) {
        assert_true(strtof(next, &next) == points[i].x);
        assert_true((float)strtod(next + 1, &next) == points[i].y);
    }
    free(points);
}

static void what_is_not_finite_is_left_out(void **state) {
    bench *b = *state;
    fsk_shape circle = fsk_shape_circle(0, 0, 5);
    add(b, (fsk_node_desc){.shape = fsk_shape_circle(NAN, 0, 5)});
    add(b, (fsk_node_desc){.shape = fsk_shape_polygon((fsk_point[]){{0, 0}, {INFINITY, 1}, {1, 1}}, 3)});
    add(b, (fsk_node_desc){.shape = circle, .transform = {1, 0, 0, NAN}});
    add(b, (fsk_node_desc){.shape = circle, .style = {.stroke.color = RED, .line.width = NAN}});
    parse(b, NULL);
    assert_string_equal(ask(b, "concat(count(//s:circle), count(//@stroke), count(//@d[. != '']))"), "100");
}

static void a_comma_decimal_locale_changes_nothing(void **state) {
    bench *b = *state;
    add_one_of_each(b);
    encode(b, NULL);
    char *expected = strdup(b->text), half[8];
    setenv("LOCPATH", LOCALES, 1);
    assert_non_null(setlocale(LC_ALL, "comma"));
    snprintf(half, sizeof half, "%g", 0.5);
    encode(b, NULL);
    setlocale(LC_ALL, "C");
    assert_string_equal(half, "0,5");
    assert_string_equal(b->text, expected);
    free(expected);
}

/* ---- Faults and limits ---- */

static void expect_file(const char *path, const char *text) {
    fsk_file file;
    assert_int_equal(fsk_file_read(NULL, path, 1 << 20, NULL, &file), FSK_OK);
    assert_string_equal(file.bytes, text);
    fsk_host_free(NULL, file.bytes);
}

static void each_allocation_can_fail_and_leave_the_old_file(void **state) {
    bench *b = *state;
    const char *path = "allocations.svg";
    add_one_of_each(b);
    parse(b, NULL);
    fsk_file_write(NULL, path, (fsk_data){"old", 3});
    long blocks = b->host.blocks, failing = 1;
    for (;; failing++) {
        b->host.failing_allocation = b->host.allocations + failing;
        fsk_result result = fsk_scene_save_svg(b->scene, path, NULL);
        assert_int_equal(b->host.blocks, blocks);
        if (b->host.allocations < b->host.failing_allocation) break;
        assert_int_equal(result, FSK_ERROR_OUT_OF_MEMORY);
        assert_error_mentions(&b->host, "memory");
        expect_file(path, "old");
    }
    assert_true(failing > 20);
    expect_file(path, b->text);
    remove(path);
}

static void bad_arguments_are_named(void **state) {
    bench *b = *state;
    const fsk_svg_export options[] = {{{0, 0, 5, 0}}, {{NAN, 0, 5, 5}}, {.height = -1}, {.picture_scale = INFINITY}};
    const char *const names[] = {"`view`", "`view`", "`height`", "`picture_scale`"};
    for (size_t i = 0; i < COUNT(options); i++) {
        assert_int_equal(fsk_scene_encode_svg(b->scene, &options[i], &b->text, NULL), FSK_ERROR_INVALID_ARGUMENT);
        assert_error_mentions(&b->host, names[i]);
    }
    assert_int_equal(fsk_scene_save_svg(b->scene, "no-such-folder/a.svg", NULL), FSK_ERROR_IO);
    assert_error_mentions(&b->host, "no-such-folder/a.svg");
}

static void nesting_is_refused_before_a_parser_would_refuse_it(void **state) {
    bench *b = *state;
    fsk_node *node = fsk_scene_get_root(b->scene);
    for (int depth = 1; depth < 20000; depth++) {
        if (depth == FSK_SVG_MAX_EXPORT_DEPTH) parse(b, NULL);
        node = create(b, (fsk_node_desc){node});
    }
    char *text = NULL;
    assert_int_equal(fsk_scene_encode_svg(b->scene, NULL, &text, NULL), FSK_ERROR_LIMIT);
    assert_error_mentions(&b->host, "FSK_SVG_MAX_EXPORT_DEPTH");
}

static void expect_readable(const bench *b) {
    checked_host host;
    fsk_scene *scene = NULL;
    fsk_svg svg;
    fsk_scene_create(checked_host_reset(&host), &scene);
    if (fsk_scene_decode_svg(scene, (fsk_data){b->text, strlen(b->text)}, NULL, &svg) != FSK_OK)
        fail_msg("%s", host.error);
    assert_int_equal(svg.warning_count, 0);
    fsk_scene_destroy(scene);
}

/* Every link of the chain is in the tree too, so each is written before the next refers to it. */
static void the_deepest_chain_that_is_saved_can_be_read(void **state) {
    bench *b = *state;
    enum { MASKS, TILES, CLIPS, INVERSE_CLIPS, KINDS };
    for (int kind = 0; kind < KINDS; kind++) {
        fsk_node_destroy(fsk_scene_get_root(b->scene));
        char *text = NULL;
        int links = 0;
        for (fsk_node *last = NULL;
             fsk_scene_encode_svg(b->scene, &(fsk_svg_export){{0, 0, 9, 9}}, &text, NULL) == FSK_OK; links++) {
            assert_true(links <= 2 * FSK_SVG_MAX_EXPORT_DEPTH);
            fsk_host_free(&b->host.host, b->text);
            b->text = text;
            fsk_scene_pattern pattern = {.tile = last, .rect = {0, 0, 9, 9}};
            fsk_node *node = add(b, (fsk_node_desc){.shape = fsk_shape_circle(0, 0, (float)(links + 1)),
                                                    .style.fill.pattern = kind == TILES && last ? &pattern : NULL});
            if (kind == MASKS) fsk_node_set_mask(node, last, FSK_MASK_ALPHA);
            if (kind >= CLIPS) fsk_node_set_clip(node, last, kind == CLIPS ? 0 : FSK_NODE_CLIP_INVERSE);
            last = node;
        }
        assert_error_mentions(&b->host, "FSK_SVG_MAX_EXPORT_DEPTH");
        assert_true(links > 32);
        expect_readable(b);
    }
}

static void many_uses_of_a_large_image_can_be_read(void **state) {
    bench *b = *state;
    static uint32_t noise[128 * 128];
    for (size_t i = 1; i < COUNT(noise); i++) noise[i] = noise[i - 1] * 1664525u + 1013904223u;
    fsk_scene_image *image = NULL;
    fsk_scene_image_create(b->scene, &(fsk_image_desc){NULL, 128, 128, noise}, &image);
    for (int i = 0; i < 20000; i++)
        add(b, (fsk_node_desc){.shape = fsk_shape_image(image, (fsk_rect){(float)i, 0, 9, 9})});
    encode(b, NULL);
    expect_readable(b);
}

static void keep_warning(void *user, const fsk_message *message) {
    assert_int_equal(message->severity, FSK_SEVERITY_WARNING);
    snprintf(user, 256, "%s", message->text);
}

static void a_file_too_large_to_read_back_comes_with_a_warning(void **state) {
    (void)state;
    char warning[256] = "", *text = NULL;
    fsk_scene *scene = NULL;
    fsk_scene_create(&(fsk_host){.on_message = keep_warning, .user = warning}, &scene);
    fsk_gradient_stop *stops = calloc(FSK_SVG_MAX_ELEMENTS, sizeof *stops);
    fsk_gradient gradient = {.end = {1, 1}, .stops = stops, .stop_count = FSK_SVG_MAX_ELEMENTS};
    fsk_node_create(
        scene, &(fsk_node_desc){fsk_scene_get_root(scene), fsk_shape_circle(0, 0, 1), .style.fill.gradient = &gradient},
        NULL);
    assert_int_equal(fsk_scene_encode_svg(scene, NULL, &text, NULL), FSK_OK);
    assert_non_null(strstr(warning, "FSK_SVG_MAX_ELEMENTS"));
    fsk_host_free(NULL, text);
    fsk_scene_destroy(scene);
    free(stops);
}

/* Every node has the same id, which would make a search for a free one quadratic, and a clip that is costly to write.
 */
static void a_hundred_thousand_nodes_cost_in_proportion(void **state) {
    bench *b = *state;
    fsk_node *clip = create(b, (fsk_node_desc){.shape = fsk_shape_text("A long outline", 0, 0, &b->style)});
    size_t sizes[2];
    long allocations[2];
    for (int step = 0, count = 0; step < 2; step++) {
        for (; count < (step ? 100000 : 10000); count++)
            add(b, (fsk_node_desc){.shape = fsk_shape_circle((float)count, 0, 5), .clip = clip, .id = "same"});
        long before = b->host.allocations;
        sizes[step] = encode(b, &(fsk_svg_export){{0, 0, 100, 100}});
        allocations[step] = b->host.allocations - before;
    }
    assert_in_range(sizes[1], 9 * sizes[0], 11 * sizes[0]);
    assert_in_range(allocations[1], 1, 2 * allocations[0]);
    assert_non_null(strstr(b->text, "id=\"same-100000\""));
    expect_readable(b);
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_view_defaults_to_the_paint_whatever_the_camera),
        TEST(shapes_keep_their_elements_order_and_visibility),
        TEST(clips_are_shared_clip_paths),
        TEST(text_and_ids_stay_text),
        TEST(ids_are_unique_and_never_capture_a_reference),
        TEST(numbers_are_short_and_read_back_exactly),
        TEST(what_is_not_finite_is_left_out),
        TEST(a_comma_decimal_locale_changes_nothing),
        TEST(each_allocation_can_fail_and_leave_the_old_file),
        TEST(bad_arguments_are_named),
        TEST(nesting_is_refused_before_a_parser_would_refuse_it),
        TEST(the_deepest_chain_that_is_saved_can_be_read),
        TEST(many_uses_of_a_large_image_can_be_read),
        TEST(a_file_too_large_to_read_back_comes_with_a_warning),
        TEST(a_hundred_thousand_nodes_cost_in_proportion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
