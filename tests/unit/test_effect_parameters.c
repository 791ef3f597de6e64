/* Reading an effect's parameters from its text, and setting them. No shader is compiled. */
#include "checked_host.h"

#include "effects/parser.h"

#include <frisket/backends.h>

#include <locale.h>
#include <math.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define BODY "\nvec4 transition(vec2 uv) { return vec4(0); }"

static checked_host host;
static fski_effect effect;

/* The copy has no zero after it, so a sanitizer sees any read past the end. It lasts until the next call. */
static fsk_result parse(const char *text) {
    static char *copy;
    size_t size = strlen(text);
    free(copy);
    copy = malloc(size + !size);
    for (size_t i = 0; i < size; i++) copy[i] = text[i];
    return fski_effect_parse(checked_host_reset(&host), "e.glsl", (fsk_data){copy, size}, &effect);
}

/* Such as "vec2 a 1 2; float b 0; ", with each value in thousandths to keep the locale out. */
static const char *summary(const fsk_transition_parameter *parameters, size_t count) {
    static char text[4096];
    char *at = text;
    *at = 0;
    for (const fsk_transition_parameter *p = parameters; p < parameters + count; p++) {
        at += sprintf(at, "%s %s", p->type, p->name);
        for (size_t i = 0; i < p->count; i++) at += sprintf(at, " %ld", lroundf(1000 * p->value[i]));
        at += sprintf(at, "; ");
    }
    return text;
}

static const char *const DECLARATIONS[][2] = {
    {"uniform float a; // = 1.5", "float a 1500; "},
    {"uniform float a;//=.25", "float a 250; "},
    {"uniform float a ; // = 2. ", "float a 2000; "},
    {"uniform highp float a; // = -2", "float a -2000; "},
    {"uniform float a; // = 2.5e-1f", "float a 250; "},
    {"uniform float a; /* = 3 */", "float a 3000; "},
    {"uniform float a = 3.0;", "float a 3000; "},
    {"uniform float a; // = 0.3 ; // if 0.0, there is none", "float a 300; "},
    {"uniform float a; // = 0.3 // from 0 to 1", "float a 300; "},
    {"uniform float a; // = 0.3 - the width, or 0 (none)", "float a 300; "},
    {"uniform float a; // = 0.3, in pixels", "float a 300; "},
    {"uniform float a; /* wide */ // = 0.3", "float a 300; "},
    {"uniform float a;", "float a 0; "},
    {"uniform float a; // the width = 3", "float a 0; "},
    {"uniform float a; // ======", "float a 0; "},
    {"uniform float a;\n// = 3", "float a 0; "},
    {"uniform int a; // = -7", "int a -7000; "},
    {"uniform int a; // = 7.0", "int a 7000; "},
    {"uniform bool a; // = 1", "bool a 1000; "},
    {"uniform bool a; // = true", "bool a 1000; "},
    {"uniform bvec2 a; // = bvec2(false, true)", "bvec2 a 0 1000; "},
    {"uniform vec2 a; // = vec2(0.5)", "vec2 a 500 500; "},
    {"uniform ivec2 a;// = ivec2(4,5)", "ivec2 a 4000 5000; "},
    {"uniform vec3 a /* = vec3(0.9, 0.4, 0.2) */;", "vec3 a 900 400 200; "},
    {"uniform vec4 a; // = vec4(vec3(.5), - 1.)", "vec4 a 500 500 500 -1000; "},
    {"uniform mat2 a; // = mat2(2)", "mat2 a 2000 0 0 2000; "},
    {"uniform vec2 a, b; // = vec2(1, 2); // both", "vec2 a 1000 2000; vec2 b 1000 2000; "},
    {"uniform float a /*= 1*/, b, c /* = 3 */; // = 2", "float a 1000; float b 2000; float c 3000; "},
    {"uniform float a, // = 1\n              b; // = 2", "float a 1000; float b 2000; "},
    {"uniform float a; uniform int b; // = 2", "float a 0; int b 2000; "},
    {"uniform sampler2D a; // = noise.png", "sampler2D a; "},
    {"uniform float progress, a, ratio; // = 1", "float a 1000; "},
    {"#if A\nuniform int a; // = 1\n#else\nuniform int a; // = 2\n#endif", "int a 1000; "},
    {"// uniform float a;\n/* uniform float b;\n*/ float uniformly, nonuniform;", ""},
    {"#define A \\\n uniform float a;", ""},
};

static void each_way_to_write_a_default_is_read_however_the_file_was_saved(void **state) {
    (void)state;
    static const char *const LINE_ENDS[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < COUNT(DECLARATIONS) * 12; i++) {
        const char *const *declaration = DECLARATIONS[i / 12];
        char plain[256], saved[512], *at = saved + sprintf(saved, i & 1 ? "\xEF\xBB\xBF" : "%s", "");
        snprintf(plain, sizeof plain, i & 2 ? "%s" BODY : BODY "\n%s", declaration[0]);
        for (const char *c = plain; *c; c++)
            at += *c == '\n' ? sprintf(at, "%s", LINE_ENDS[i % 3]) : sprintf(at, "%c", *c);
        if (parse(saved) != FSK_OK) fail_msg("%s: %s", declaration[0], host.error);
        assert_string_equal(summary(effect.parameters, effect.parameter_count), declaration[1]);
    }
}

static void a_declaration_that_could_be_misread_is_refused_at_its_line(void **state) {
    (void)state;
    static const char *const FAULTS[][2] = {
        {"uniform float a; // = 0,5", "a point before its decimals"},
        {"uniform float a; // = 1.0/3.0", "no arithmetic"},
        {"uniform float a; // = 2.0*PI", "no arithmetic"},
        {"uniform float a; // = 1 - .5", "no arithmetic"},
        {"uniform float a; // = PI", "write a number"},
        {"uniform float a; // = 1.5.2", "write a number"},
        {"uniform float a; // =", "write a number"},
        {"uniform float a; // = 1e39", "too large"},
        {"uniform int a; // = 1.5", "whole number"},
        {"uniform int a; // = 16777217", "whole number"},
        {"uniform bool a; // = 2", "true, false"},
        {"uniform vec3 a; // = vec2(1, 2)", "count of numbers"},
        {"uniform vec2 a; // = vec2(0,5, 0,5)", "count of numbers"},
        {"uniform vec2 a; // = 1, 2", "one value"},
        {"uniform vec2 a; // = vec2(1, 2", "ends with a )"},
        {"uniform float a; // = float(float(float(float(float(1)))))", "too deeply"},
        {"uniform float a[4];", "cannot be an array"},
        {"uniform samplerCube a;", "'samplerCube' : a parameter is"},
        {"uniform float;", "name is missing"},
        {"uniform float a // = 1", "a ; is missing"},
        {"uniform float a; uniform int a;", "another type"},
    };
    for (size_t i = 0; i < COUNT(FAULTS); i++) {
        char text[256];
        snprintf(text, sizeof text, "/* one\r\ntwo */\r\n%s" BODY, FAULTS[i][0]);
        assert_int_equal(parse(text), FSK_ERROR_BAD_DATA);
        assert_memory_equal(host.error, "e.glsl:3: error: ", 17);
        assert_error_mentions(&host, FAULTS[i][1]);
    }
    assert_int_equal(parse(""), FSK_ERROR_BAD_DATA);
    assert_error_mentions(&host, "vec4 transition(vec2 uv)");
    assert_int_equal(fski_effect_parse(&host.host, "e.glsl", FSK_DATA("\xFF\xFEv\0e\0"), &effect), FSK_ERROR_BAD_DATA);
    assert_error_mentions(&host, "UTF-8");
}

/* `format` gets each number up to `count`, and there is a limit just past that. */
static void expect_limit(const char *start, const char *format, int count, const char *end) {
    static char text[FSK_MAX_EFFECT_BYTES + 64];
    for (int extra = 0; extra < 2; extra++) {
        char *at = text + sprintf(text, "%s", start);
        for (int i = 0; i < count + extra; i++) at += sprintf(at, format, i);
        sprintf(at, "%s" BODY, end);
        assert_int_equal(parse(text), extra ? FSK_ERROR_LIMIT : FSK_OK);
    }
}

static void each_limit_is_where_the_header_says(void **state) {
    (void)state;
    expect_limit("", "uniform mat4 m%d;", FSK_MAX_EFFECT_PARAMETERS, "");
    expect_limit("", "uniform sampler2D s%d;", FSK_MAX_EFFECT_TEXTURES, "");
    expect_limit("", "uniform float again;", 256, "");
    expect_limit("uniform float ", "n", FSK_MAX_EFFECT_NAME, ";");
    expect_limit("", " ", FSK_MAX_EFFECT_BYTES - (int)strlen(BODY), "");
}

static void setting_takes_numbers_or_text_and_a_refusal_changes_nothing(void **state) {
    (void)state;
    fsk_device *device;
    fsk_canvas *canvas;
    fsk_transition *bounce;
    assert_int_equal(fsk_device_create(&(fsk_device_desc){"null", .host = *checked_host_reset(&host)}, &device),
                     FSK_OK);
    assert_int_equal(fsk_canvas_create(device, &canvas), FSK_OK);
    assert_int_equal(fsk_transition_create(canvas, "bonce", &bounce), FSK_ERROR_INVALID_ARGUMENT);
    assert_error_mentions(&host, "\"bonce\"; try fade, wipe, circle, bounce");
    assert_int_equal(fsk_transition_create(canvas, "bounce", &bounce), FSK_OK);
    const fsk_transition_parameter *first = fsk_transition_get_parameter(bounce, 0);
    assert_null(fsk_transition_get_parameter(bounce, 4));
    assert_string_equal(summary(first, 4),
                        "int bounces 3000; float spring 500; vec4 shadow 0 0 0 600; float reach 120; ");

    assert_int_equal(fsk_transition_set(bounce, "bounces", &(float){5}, 1), FSK_OK);
    assert_int_equal(fsk_transition_set_text(bounce, "spring", " .25 "), FSK_OK);
    assert_int_equal(fsk_transition_set_text(bounce, "shadow", "1,0.5, vec2(0.25)"), FSK_OK);
    static const char *const REFUSED[][3] = {{"spring", "0,5", "count of numbers"},
                                             {"spring", "0.5 or so", "more text"},
                                             {"spring", "", "write a number"},
                                             {"spring", "nan", "write a number"},
                                             {"bounces", "1.5", "whole number"},
                                             {"shadow", "1,2,3", "vec4 \"shadow\""},
                                             {"Spring", "1", "it has bounces, spring, shadow, reach"}};
    for (size_t i = 0; i < COUNT(REFUSED); i++) {
        assert_int_equal(fsk_transition_set_text(bounce, REFUSED[i][0], REFUSED[i][1]), FSK_ERROR_INVALID_ARGUMENT);
        assert_error_mentions(&host, REFUSED[i][2]);
    }
    assert_int_equal(fsk_transition_set(bounce, "shadow", (float[]){0, 0, 0, NAN}, 4), FSK_ERROR_INVALID_ARGUMENT);
    assert_error_mentions(&host, "not finite");
    assert_int_equal(fsk_transition_set_image(bounce, "reach", NULL), FSK_ERROR_INVALID_ARGUMENT);
    assert_error_mentions(&host, "not a picture");
    assert_string_equal(summary(first, 4),
                        "int bounces 5000; float spring 250; vec4 shadow 1000 500 250 250; float reach 120; ");

    fsk_canvas_destroy(canvas);
    fsk_device_destroy(device);
    fsk_transition_destroy(bounce);
    assert_int_equal(host.blocks, 0);
}

static void a_comma_in_the_locale_changes_nothing(void **state) {
    setenv("LOCPATH", LOCALES, 1);
    assert_non_null(setlocale(LC_ALL, "comma"));
    assert_string_equal(localeconv()->decimal_point, ",");
    each_way_to_write_a_default_is_read_however_the_file_was_saved(state);
    a_declaration_that_could_be_misread_is_refused_at_its_line(state);
    setting_takes_numbers_or_text_and_a_refusal_changes_nothing(state);
    setlocale(LC_ALL, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_to_write_a_default_is_read_however_the_file_was_saved),
        cmocka_unit_test(a_declaration_that_could_be_misread_is_refused_at_its_line),
        cmocka_unit_test(each_limit_is_where_the_header_says),
        cmocka_unit_test(setting_takes_numbers_or_text_and_a_refusal_changes_nothing),
        cmocka_unit_test(a_comma_in_the_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
