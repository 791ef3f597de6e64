/* Reading SVG, as seen through the scene's getters. No device is needed. */
#include "checked_host.h"

#include <frisket/svg.h>

#include <locale.h>
#include <math.h>

#define OPEN "<svg xmlns='http://www.w3.org/2000/svg' "
#define DOCUMENT(body) OPEN "width='200' height='100'>" body "</svg>"
#define SQUARE(attributes) "<rect id='it' width='10' height='10' " attributes "/>"
#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct fixture {
    checked_host host;
    fsk_scene *scene;
    fsk_svg svg;
} fixture;

static int set_up(void **state) {
    fixture *self = *state = calloc(1, sizeof *self);
    return fsk_scene_create(checked_host_reset(&self->host), &self->scene);
}

static int tear_down(void **state) {
    fixture *self = *state;
    fsk_scene_destroy(self->scene);
    bool clean = self->host.blocks == 0 && self->host.errors == 0;
    free(self);
    return !clean;
}

static fsk_result decode(fixture *self, const char *text, const fsk_svg_options *options) {
    return fsk_scene_decode_svg(self->scene, (fsk_data){text, strlen(text)}, options, &self->svg);
}

/* Gives the node called "it". The format has one string in it. */
static fsk_node *load(fixture *self, const char *format, const char *part) {
    char text[2048];
    snprintf(text, sizeof text, format, part);
    assert_int_equal(decode(self, text, NULL), FSK_OK);
    return fsk_node_find(self->svg.node, "it");
}

static void assert_near(const char *what, const float *got, const float *wanted, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(got[i] - wanted[i]) < 2e-3f)) fail_msg("%s: number %zu is %g, not %g", what, i, got[i], wanted[i]);
}

static void assert_fill(const char *what, const fsk_node *node, fsk_color wanted) {
    fsk_color got = fsk_node_get_style(node).fill.color;
    assert_near(what, (float[]){got.r, got.g, got.b, got.a}, (float[]){wanted.r, wanted.g, wanted.b, wanted.a}, 4);
}

static void reads_colors(void **state) {
    static const struct {
        const char *text;
        fsk_color color;
    } CASES[] = {
        {"#f80", {1, 8 / 15.f, 0, 1}},
        {"#F808", {1, 8 / 15.f, 0, 8 / 15.f}},
        {" #33669980 ", {.2f, .4f, .6f, .502f}},
        {"aliceblue", {.941f, .973f, 1, 1}},
        {"YellowGreen", {.604f, .804f, .196f, 1}},
        {"transparent", {0}},
        {"rgb(51, 300, -4)", {.2f, 1, 0, 1}},
        {"RGBA(10%,20%,30%,40%)", {.1f, .2f, .3f, .4f}},
        {"rgb(51 50% 0 / .5)", {.2f, .5f, 0, .5f}},
        {"hsl(30, 100%, 50%)", {1, .5f, 0, 1}},
        {"hsla(-0.25turn 50% 50% / 1)", {.5f, .25f, .75f, 1}},
        {"hwb(120 20% 40%)", {.2f, .6f, .2f, 1}},
        {"red icc-color(p, 0.1)", {1, 0, 0, 1}},
        {"url(#missing) red", {1, 0, 0, 1}},
        {"url(#missing)", {0}},
        {"currentColor", {0, 1, 0, 1}},
        /* Bad values leave the inherited one. */
        {"#12345", {0, 0, 1, 1}},
        {"rgb(1, 2%, 3)", {0, 0, 1, 1}},
        {"rgb(1, 2)", {0, 0, 1, 1}},
        {"reddish", {0, 0, 1, 1}},
    };
    for (size_t i = 0; i < COUNT(CASES); i++)
        assert_fill(CASES[i].text,
                    load(*state, DOCUMENT("<g fill='blue' color='lime'>" SQUARE("fill='%s'") "</g>"), CASES[i].text),
                    CASES[i].color);
}

static void reads_lengths(void **state) {
    static const struct {
        const char *text;
        float pixels;
    } CASES[] = {{"1.5", 1.5f}, {"-.5e1px", -5}, {"1in", 96},    {"2.54cm", 96}, {"25.4mm", 96}, {"72pt", 96},
                 {"6pc", 96},   {"101.6Q", 96},  {"2em", 40},    {"2ex", 20},    {"1e1em", 200}, {"2rem", 32},
                 {"10%", 20},   {"10vh", 10},    {"10vmax", 20}, {"1 px", 0},    {"1e99", 0},    {"3furlongs", 0}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        fsk_shape shape = fsk_node_get_shape(load(*state, DOCUMENT(SQUARE("x='%s' font-size='125%%'")), CASES[i].text));
        assert_near(CASES[i].text, &shape.rect.x, &CASES[i].pixels, 1);
    }
}

static void reads_transforms(void **state) {
    static const struct {
        const char *text;
        float matrix[6];
    } CASES[] = {
        {"transform='translate(1-2),scale(2)'", {2, 0, 0, 2, 1, -2}},
        {"transform='rotate(90 10 0)'", {0, 1, -1, 0, 10, -10}},
        {"transform='skewX(45) skewY(45)'", {2, 1, 1, 1, 0, 0}},
        {"transform='scale(2) rotate(1 2)'", {1, 0, 0, 1, 0, 0}},
        {"transform='scale(3)' style='transform: translate(10%, 1in) rotate(.5turn)'", {-1, 0, 0, -1, 20, 96}},
        {"transform='scale(2)' transform-origin='bottom right'", {2, 0, 0, 2, -200, -100}},
        {"x='10' style='transform: scale(2); transform-origin: center; transform-box: fill-box'",
         {2, 0, 0, 2, -15, -5}},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        fsk_matrix m = fsk_node_get_matrix(load(*state, DOCUMENT(SQUARE("%s")), CASES[i].text), FSK_SPACE_WORLD);
        assert_near(CASES[i].text, (float[]){m.a, m.b, m.c, m.d, m.e, m.f}, CASES[i].matrix, 6);
    }
}

static void finds_the_size(void **state) {
    static const struct {
        const char *text;
        float size[2];
    } CASES[] = {{"width='1in' height='30'", {96, 30}},
                 {"viewBox='5 5 40 20'", {40, 20}},
                 {"viewBox='0,0,40,20' height='10'", {20, 10}},
                 {"viewBox='0 0 40 20' width='80' height='100%'", {80, 40}},
                 {"", {18, 10}},
                 {"width='50'", {50, 10}},
                 {"width='0' height='9'", {0, 0}}};
    fixture *self = *state;
    for (size_t i = 0; i < COUNT(CASES); i++) {
        load(self, OPEN "%s>" SQUARE("x='7.5'") "</svg>", CASES[i].text);
        assert_near(CASES[i].text, (float[]){self->svg.width, self->svg.height}, CASES[i].size, 2);
    }
}

static void the_strongest_declaration_wins(void **state) {
    /* Each ends in lime. */
    static const char *const SHEETS[] = {
        "rect { fill: lime }",
        "* { FILL: lime }",
        ".b { fill: lime } rect { fill: red }",
        "#it { fill: lime } rect.a.b { fill: red }",
        ".a { fill: red } .b { fill: lime }",
        "rect { fill: lime ! important } #it { fill: red }",
        "rect { fill: lime; fill: nonsense }",
        "svg #outer rect { fill: lime } #outer > rect { fill: red }",
        "circle + rect { fill: lime } line + #it { fill: red }",
        "line ~ rect { fill: lime } :first-child { fill: red }",
        "[class~=b][id^='i'] { fill: lime } [class=a][id][id] { fill: red }",
        "rect:not(.c):last-child { fill: lime } #it:hover { fill: red }",
        "#\\69 t, x { fill: lime }",
        "/* rect { */ rect { content: '}'; fill: /**/ lime } /* #it { fill: red }",
        "@media screen { rect { fill: lime } } @media print { #it { fill: red } }",
        "rect { fill: lime } #it, ??? { fill: red }",
        "g { fill: lime } rect { fill: inherit }",
    };
    for (size_t i = 0; i < COUNT(SHEETS); i++) {
        fsk_node *node = load(
            *state,
            DOCUMENT("<g id='outer'><g><line/><circle/>" SQUARE("class='a b' fill='red'") "</g></g><style>%s</style>"),
            SHEETS[i]);
        assert_fill(SHEETS[i], node, (fsk_color){0, 1, 0, 1});
    }
}

static void heeds_its_options(void **state) {
    fixture *self = *state;
    fsk_svg_options options = {.width = 80, .languages = "fr, de", .color = {1, 0, 0, 1}, .name = "flag"};
    assert_int_equal(fsk_node_create(self->scene, NULL, &options.parent), FSK_OK);
    assert_int_equal(decode(self,
                            OPEN "viewBox='0 0 20 10'><switch>" SQUARE("systemLanguage='en'")
                                SQUARE("systemLanguage='de-CH' fill='currentColor'") "</switch></svg>",
                            &options),
                     FSK_OK);
    assert_ptr_equal(fsk_node_get_parent(self->svg.node), options.parent);
    assert_true(self->svg.width == 80 && self->svg.height == 40);
    assert_fill("the German one", fsk_node_find(self->svg.node, "it"), options.color);

    assert_int_equal(decode(self, "<svg>\n <g></svg>", &options), FSK_ERROR_BAD_DATA);
    assert_error_mentions(&self->host, "flag:2:7: malformed XML: mismatched tag");
    assert_null(self->svg.node);
}

/* It is a PNG of one pixel. */
#define PIXEL                                                                                                          \
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4nGP4z8DwHwAFAAH/"                   \
    "iZk9HQAAAABJRU5ErkJggg=="

static const char EVERYTHING[] = DOCUMENT(
    "<style>g .a, [x='1'] { stroke: url(#p); stroke-dasharray: 1 2 }</style>"
    "<linearGradient id='l'><stop/><stop offset='1' stop-color='red'/></linearGradient><radialGradient id='r' "
    "href='#l'/>"
    "<pattern id='p' width='.5' height='.5'><circle r='2' fill='url(#r)'/></pattern>"
    "<clipPath id='c' clip-path='circle()'><polygon points='0 0 9 0 9 9'/></clipPath>"
    "<mask id='m'><rect width='9' height='9' fill='white'/></mask><filter id='f'><feDropShadow/></filter>"
    "<marker id='k'><path d='M0 0h1v1' fill='context-stroke'/></marker>"
    "<symbol id='s' viewBox='0 0 1 1'><rect width='1' height='1' fill='context-fill'/></symbol>"
    "<g clip-path='url(#c)' mask='url(#m)' filter='url(#f) blur(1px)' style='mix-blend-mode: screen'>"
    "<path id='it' class='a' d='M0 0a5 5 0 0 1 9 9z' pathLength='3' marker-mid='url(#k)' paint-order='fill markers'/>"
    "<use href='#s' fill='url(#l)'/><foreignObject/><image href='" PIXEL "'/>"
    "<image href=\"data:,&lt;svg viewBox='0 0 1 1'>&lt;circle r='1'/>&lt;/svg>\"/>"
    "<text rotate='9'>a<tspan font-weight='bold' text-decoration='underline'>b</tspan></text></g>");

static void each_allocation_may_fail(void **state) {
    (void)state;
    fsk_result result = FSK_ERROR_OUT_OF_MEMORY;
    long failing = 0;
    for (bool failed = true; failed;) {
        fixture self = {0};
        assert_int_equal(fsk_scene_create(checked_host_reset(&self.host), &self.scene), FSK_OK);
        self.host.failing_allocation = self.host.allocations + ++failing;
        result = decode(&self, EVERYTHING, NULL);
        failed = self.host.allocations >= self.host.failing_allocation;
        if (result == FSK_OK) {
            assert_non_null(fsk_node_find(self.svg.node, "it"));
            assert_int_equal(self.host.errors, 0);
        } else {
            assert_int_equal(result, FSK_ERROR_OUT_OF_MEMORY);
            assert_error_mentions(&self.host, "memory");
            assert_int_equal(fsk_node_get_child_count(fsk_scene_get_root(self.scene)), 0);
        }
        fsk_scene_destroy(self.scene);
        assert_int_equal(self.host.blocks, 0);
    }
    assert_int_equal(result, FSK_OK);
    assert_true(failing > 50);
}

static void destroying_its_node_frees_a_document(void **state) {
    fixture *self = *state;
    long blocks[3];
    for (int i = 0; i < 3; i++) {
        assert_int_equal(decode(self, EVERYTHING, NULL), FSK_OK);
        fsk_node_destroy(self->svg.node);
        blocks[i] = self->host.blocks;
    }
    assert_int_equal(blocks[1], blocks[2]);
}

static void numbers_ignore_the_locale(void **state) {
    setenv("LOCPATH", LOCALES, 1);
    assert_non_null(setlocale(LC_ALL, "comma"));
    assert_string_equal(localeconv()->decimal_point, ",");
    reads_colors(state);
    reads_lengths(state);
    reads_transforms(state);
    finds_the_size(state);
    setlocale(LC_ALL, "C");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(reads_colors),
        TEST(reads_lengths),
        TEST(reads_transforms),
        TEST(finds_the_size),
        TEST(the_strongest_declaration_wins),
        TEST(heeds_its_options),
        TEST(each_allocation_may_fail),
        TEST(destroying_its_node_frees_a_document),
        TEST(numbers_ignore_the_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
