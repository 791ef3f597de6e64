/* Loading fonts, falling back from them, and what happens when they are damaged or memory runs out. */
#include "checked_host.h"
#include "font_files.h"

#include <frisket/file.h>
#include <frisket/text.h>

#include <math.h>

#define GRINNING "\U0001F600"
#define ALEF "\u05D0"

static checked_host host;
static fsk_fonts *fonts;

static int set_up(void **state) {
    (void)state;
    return fsk_fonts_create(&(fsk_fonts_desc){*checked_host_reset(&host)}, &fonts);
}

static int tear_down(void **state) {
    (void)state;
    fsk_fonts_destroy(fonts);
    return host.errors != 0 || host.blocks != 0;
}

static void start_again(fsk_fonts_desc desc) {
    fsk_fonts_destroy(fonts);
    desc.host = host.host;
    assert_int_equal(fsk_fonts_create(&desc, &fonts), FSK_OK);
}

static fsk_font *load(fsk_font_desc desc) {
    fsk_font *font;
    assert_int_equal(fsk_font_create(fonts, &desc, &font), FSK_OK);
    return font;
}

static fsk_text_metrics measure(const char *text, fsk_font *font) {
    fsk_text_metrics metrics;
    assert_int_equal(fsk_text_measure(text, &(fsk_text_style){font, EM}, &metrics), FSK_OK);
    return metrics;
}

/* The id of its first glyph that is not in colour, which is 0 for a missing one; or -1. */
static int64_t plain_glyph(const char *text, fsk_font *font) {
    fsk_text_layout *layout;
    assert_int_equal(fsk_text_layout_create(text, &(fsk_text_style){font}, &layout), FSK_OK);
    fsk_glyph_run run = fsk_text_layout_get_glyphs(layout);
    int64_t id = run.count ? (int64_t)run.glyphs[0].id : -1;
    fsk_text_layout_destroy(layout);
    return id;
}

static fsk_file read_font(const char *path) {
    fsk_file file;
    assert_int_equal(fsk_file_read(NULL, path, FSK_MAX_FONT_BYTES, NULL, &file), FSK_OK);
    return file;
}

static void a_font_comes_from_a_file_data_or_a_family(void **state) {
    (void)state;
    fsk_file file = read_font(MONO_FILE);
    fsk_font *loaded[] = {load((fsk_font_desc){.path = MONO_FILE}),
                          load((fsk_font_desc){.data = {file.bytes, file.size}}),
                          load((fsk_font_desc){.family = "No Such Family , 'DejaVu Sans Mono', serif"})};
    memset(file.bytes, 0, file.size);
    fsk_host_free(NULL, file.bytes);
    for (int i = 0; i < 3; i++) {
        const fsk_font_info *info = fsk_font_get_info(loaded[i]);
        assert_string_equal(info->family, "DejaVu Sans Mono");
        assert_true(info->weight == 400 && !info->italic);
        assert_true(info->ascent * EM == ASCENT && info->descent * EM == DESCENT);
        assert_true(info->cap_height * EM == 1493 && info->x_height * EM == 1120);
        assert_true(measure("abc", loaded[i]).box.width == 3 * MONO_ADVANCE);
    }
    assert_true(plain_glyph("a", load((fsk_font_desc){.family = "No Such Family"})) > 0);
}

static void weight_and_slant_are_found_varied_or_made_up(void **state) {
    (void)state;
    /* DejaVu Sans Bold's own advance. */
    assert_true(measure("H", load((fsk_font_desc){.family = "DejaVu Sans", .weight = 700})).box.width == 1714);

    fsk_rect upright = measure("I", load((fsk_font_desc){.path = SANS_FILE})).ink;
    fsk_font *slanted = load((fsk_font_desc){.path = SANS_FILE, .italic = true});
    fsk_font *thick = load((fsk_font_desc){.path = SANS_FILE, .weight = 700});
    assert_true(fsk_font_get_info(slanted)->italic && fsk_font_get_info(thick)->weight == 700);
    assert_float_equal(measure("I", slanted).ink.width, upright.width + 0.2f * upright.height, 1);
    assert_float_equal(measure("I", thick).ink.width, upright.width + EM / 28.0f, 2);

    fsk_text_metrics lighter = {0};
    for (int32_t weight = 100; weight <= 900; weight += 50) {
        fsk_font *font = load((fsk_font_desc){.path = VARIABLE_FILE, .weight = weight});
        fsk_text_metrics metrics = measure("I", font);
        assert_int_equal(fsk_font_get_info(font)->weight, weight);
        assert_true(metrics.ink.width > lighter.ink.width && metrics.box.width > lighter.box.width);
        fsk_font_destroy(font);
        lighter = metrics;
    }
}

static void missing_characters_come_from_fallbacks_and_then_installed_fonts(void **state) {
    (void)state;
    assert_true(plain_glyph(ALEF, load((fsk_font_desc){.path = MONO_FILE})) > 0);
    assert_int_equal(plain_glyph("\U0010FFFD", load((fsk_font_desc){.path = MONO_FILE})), 0);

    start_again((fsk_fonts_desc){.no_system_fonts = true});
    assert_int_equal(plain_glyph(ALEF, load((fsk_font_desc){.path = MONO_FILE})), 0);
    fsk_font *last = load((fsk_font_desc){.path = SANS_FILE});
    fsk_font *middle = load((fsk_font_desc){.path = POSTSCRIPT_FILE, .fallback = last});
    fsk_font *first = load((fsk_font_desc){.path = MONO_FILE, .fallback = middle});
    float alef = measure(ALEF, last).box.width;
    fsk_font_destroy(last);
    fsk_font_destroy(middle);
    assert_true(measure("a" ALEF, first).box.width == MONO_ADVANCE + alef);
}

static void emoji_are_in_colour_unless_text_is_asked_for(void **state) {
    (void)state;
    fsk_font *font = load((fsk_font_desc){.path = SANS_FILE});
    assert_int_equal(plain_glyph(GRINNING, font), -1);
    assert_true(plain_glyph(GRINNING "\uFE0E", font) > 0);
    assert_true(plain_glyph("\u2764", font) > 0);
    assert_int_equal(plain_glyph("\u2764\uFE0F", font), -1);

    /* A family, a flag, a skin tone and a keycap are each one glyph and one character. */
    const char *sequences[] = {"\U0001F468\u200D\U0001F469\u200D\U0001F467", "\U0001F1EB\U0001F1F7",
                               "\U0001F44D\U0001F3FD", "1\uFE0F\u20E3"};
    float one = measure(GRINNING, font).box.width;
    for (int i = 0; i < 4; i++) {
        char twice[64];
        fsk_text_layout *layout;
        snprintf(twice, sizeof twice, "%s%s", sequences[i], sequences[i]);
        assert_int_equal(fsk_text_layout_create(twice, &(fsk_text_style){font, EM}, &layout), FSK_OK);
        assert_true(fsk_text_layout_get_metrics(layout).box.width == 2 * one);
        assert_int_equal(fsk_text_layout_hit(layout, 1, 0).end, strlen(sequences[i]));
        fsk_text_layout_update(layout, twice, strlen(twice), &(fsk_text_style){font, EM, .width = 1.5f * one});
        assert_int_equal(fsk_text_layout_get_line(layout, 1).start, strlen(sequences[i]));
        fsk_text_layout_destroy(layout);
    }
}

/* The linker sends the library's call here, if the library is static. */
static int fontconfig_starts;
/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names. */
void *__real_FcInitLoadConfigAndFonts(void);
void *__wrap_FcInitLoadConfigAndFonts(void);
void *__wrap_FcInitLoadConfigAndFonts(void) {
    fontconfig_starts++;
    return __real_FcInitLoadConfigAndFonts();
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void fontconfig_starts_only_when_a_character_is_missing(void **state) {
    (void)state;
#ifndef STATIC_LIBRARIES
    skip();
#endif
    fontconfig_starts = 0;
    fsk_font *font = load((fsk_font_desc){.path = MONO_FILE});
    fsk_text_style style = {font, .width = 30, .max_lines = 2, .language = "en"};
    fsk_text_measure("\uFEFFCaf\u00E9\tau\u2003lait\u200D\r\n", &style, &(fsk_text_metrics){0});
    assert_int_equal(fontconfig_starts, 0);
    measure(ALEF GRINNING, font);
    assert_int_equal(fontconfig_starts, 1);
}

static void a_layout_outlives_its_font_and_collection(void **state) {
    (void)state;
    fsk_text_layout *layout;
    fsk_font *font = load((fsk_font_desc){.path = MONO_FILE});
    assert_int_equal(fsk_text_layout_create("abc", &(fsk_text_style){font, EM}, &layout), FSK_OK);
    fsk_font_destroy(font);
    start_again((fsk_fonts_desc){0});

    fsk_path *path;
    fsk_path_create(NULL, &path);
    assert_int_equal(fsk_path_add_layout(path, layout, 0, 0), FSK_OK);
    assert_true(fsk_text_layout_get_caret(layout, 3).x == 3 * MONO_ADVANCE);
    fsk_path_destroy(path);
    fsk_text_layout_update(layout, "a", 1, &(fsk_text_style){load((fsk_font_desc){.path = SANS_FILE})});
    assert_error_mentions(&host, "another collection");
    fsk_text_layout_destroy(layout);
}

static void a_new_font_is_not_taken_for_a_destroyed_one(void **state) {
    (void)state;
    for (int i = 0; i < 6; i++) {
        fsk_font *font = load((fsk_font_desc){.path = i % 2 ? SANS_FILE : MONO_FILE});
        assert_true(measure("H", font).box.width == (i % 2 ? 1540 : MONO_ADVANCE));
        fsk_font_destroy(font);
    }
}

static void the_caches_stop_growing(void **state) {
    (void)state;
    start_again((fsk_fonts_desc){.cache_bytes = 16 << 10});
    fsk_font *font = load((fsk_font_desc){.path = MONO_FILE});
    long allocations = 0;
    for (int i = 0; i < 20000; i++) {
        char text[16];
        snprintf(text, sizeof text, "%05d", i);
        assert_true(measure(text, font).box.width == 5 * MONO_ADVANCE);
        if (i == 500) allocations = host.allocations;
    }
    assert_int_equal(host.allocations, allocations);
}

static void expect_refusal(fsk_font_desc desc, fsk_result result, const char *cause) {
    fsk_font *font;
    assert_int_equal(fsk_font_create(fonts, &desc, &font), result);
    assert_null(font);
    assert_error_mentions(&host, cause);
}

static void what_is_no_font_is_refused_with_its_cause(void **state) {
    (void)state;
    expect_refusal((fsk_font_desc){.path = "no/such.ttf"}, FSK_ERROR_IO, "no/such.ttf");
    expect_refusal((fsk_font_desc){.path = THIS_FILE}, FSK_ERROR_BAD_DATA, "test_text_fonts.c: it is not a TrueType");
    expect_refusal((fsk_font_desc){.data = {"", 0}}, FSK_ERROR_BAD_DATA, "damaged");
    expect_refusal((fsk_font_desc){.data = {"", FSK_MAX_FONT_BYTES + 1}}, FSK_ERROR_LIMIT, "FSK_MAX_FONT_BYTES");
    expect_refusal((fsk_font_desc){.path = SANS_FILE, .index = 1}, FSK_ERROR_INVALID_ARGUMENT, "index");
    expect_refusal((fsk_font_desc){.path = SANS_FILE, .weight = 1001}, FSK_ERROR_INVALID_ARGUMENT, "weight");
    expect_refusal((fsk_font_desc){.path = SANS_FILE, .family = "serif"}, FSK_ERROR_INVALID_ARGUMENT, "one of");
    start_again((fsk_fonts_desc){.no_system_fonts = true});
    expect_refusal((fsk_font_desc){.family = "serif"}, FSK_ERROR_INVALID_ARGUMENT, "no_system_fonts");
}

static void a_damaged_font_is_refused_or_stays_usable(void **state) {
    (void)state;
    const char *paths[] = {MONO_FILE, POSTSCRIPT_FILE, LAYERED_FILE};
    const char *text = "Office \u00C5ngstr\u00F6m \u0628\u0650\u0633\u0652\u0645\u0650";
    uint32_t seed = 1;
    int opened = 0, rounds = 240;
    fsk_path *path;
    fsk_path_create(NULL, &path);
    start_again((fsk_fonts_desc){.no_system_fonts = true});
    for (int round = 0; round < rounds; round++) {
        /* The tables' directory, or all of the file, is spattered; or it is cut short. */
        fsk_file file = read_font(paths[round % 3]);
        size_t reach = round % 4 == 0 ? 400 : file.size;
        for (size_t i = 0; i < reach / 50; i++) {
            seed = seed * 1664525 + 1013904223;
            file.bytes[(seed >> 4) % reach] = (uint8_t)(seed >> 24);
        }
        fsk_font *font;
        fsk_font_desc desc = {.data = {file.bytes, round % 4 == 1 ? seed % file.size : file.size}};
        fsk_result result = fsk_font_create(fonts, &desc, &font);
        fsk_host_free(NULL, file.bytes);
        if (result != FSK_OK) {
            assert_int_equal(result, FSK_ERROR_BAD_DATA);
            assert_error_mentions(&host, "damaged");
            continue;
        }
        opened++;
        fsk_text_metrics metrics = measure(text, font);
        assert_true(isfinite(metrics.box.width + metrics.box.height + metrics.ink.width + metrics.ink.height));
        fsk_path_reset(path);
        assert_int_equal(fsk_path_add_text(path, text, 0, 0, &(fsk_text_style){font, .width = 40}), FSK_OK);
        fsk_font_destroy(font);
    }
    fsk_path_destroy(path);
    assert_in_range(opened, 1, rounds - 1);
}

static fsk_result use_text(void) {
    fsk_font *font;
    fsk_text_layout *layout = NULL;
    const char *text = "A line that wraps, " ALEF GRINNING " and goes on";
    fsk_result result = fsk_fonts_create(&(fsk_fonts_desc){host.host}, &fonts);
    if (result == FSK_OK) result = fsk_font_create(fonts, &(fsk_font_desc){.path = SANS_FILE}, &font);
    if (result != FSK_OK) return result;
    fsk_text_style style = {font, .width = 100, .max_lines = 2};
    result = fsk_text_layout_create(text, &style, &layout);
    if (result == FSK_OK) result = fsk_text_measure(text, &style, &(fsk_text_metrics){0});
    fsk_text_layout_destroy(layout);

    host.failing_allocation = 0;
    assert_true(measure("H", font).box.width == 1540);
    return result;
}

static void running_out_of_memory_is_one_error_and_no_leak(void **state) {
    (void)state;
    long needed = 1;
    for (long failing = 0; failing <= needed; failing++) {
        fsk_fonts_destroy(fonts);
        assert_int_equal(host.blocks, 0);
        host.allocations = 0;
        host.failing_allocation = failing;
        /* FreeType does without some of what it asks for. */
        if (use_text() != FSK_OK) assert_error_mentions(&host, "memory");
        assert_int_equal(host.errors, 0);
        if (failing == 0) needed = host.allocations;
    }
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_font_comes_from_a_file_data_or_a_family),
        TEST(weight_and_slant_are_found_varied_or_made_up),
        TEST(missing_characters_come_from_fallbacks_and_then_installed_fonts),
        TEST(emoji_are_in_colour_unless_text_is_asked_for),
        TEST(fontconfig_starts_only_when_a_character_is_missing),
        TEST(a_layout_outlives_its_font_and_collection),
        TEST(a_new_font_is_not_taken_for_a_destroyed_one),
        TEST(the_caches_stop_growing),
        TEST(what_is_no_font_is_refused_with_its_cause),
        TEST(a_damaged_font_is_refused_or_stays_usable),
        TEST(running_out_of_memory_is_one_error_and_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
