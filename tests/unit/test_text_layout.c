/* Laying out text, with no canvas. The size is the em of the font's tables, so lengths are the numbers in those. */
#include "checked_host.h"
#include "font_files.h"

#include <frisket/text.h>

#include <math.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define assert_near(got, want) assert_float_equal((got), (want), 0.1f)

/* Hebrew letters take two bytes each. These are spelt out so that no editor reorders the source. */
#define ALEF "\u05D0"
#define BET "\u05D1"
#define GIMEL "\u05D2"

/* The bytes of a line, and its width in characters. */
typedef struct expected_line {
    size_t start, end;
    int columns;
} expected_line;

static checked_host host;
static fsk_fonts *fonts;
static fsk_font *sans, *mono;
static fsk_text_layout *layout;

static int set_up(void **state) {
    (void)state;
    fsk_fonts_create(&(fsk_fonts_desc){*checked_host_reset(&host), .no_system_fonts = true}, &fonts);
    fsk_font_create(fonts, &(fsk_font_desc){.path = SANS_FILE}, &sans);
    fsk_font_create(fonts, &(fsk_font_desc){.path = MONO_FILE, .fallback = sans}, &mono);
    return fsk_text_layout_create("", &(fsk_text_style){sans}, &layout);
}

static int tear_down(void **state) {
    (void)state;
    fsk_text_layout_destroy(layout);
    fsk_fonts_destroy(fonts);
    return host.errors != 0 || host.blocks != 0;
}

static fsk_text_metrics lay_out(const char *text, fsk_text_style style) {
    if (style.size == 0) style.size = EM;
    assert_int_equal(fsk_text_layout_update(layout, text, strlen(text), &style), FSK_OK);
    fsk_text_metrics kept = fsk_text_layout_get_metrics(layout), measured;
    /* The second time comes from the cache. */
    for (int i = 0; i < 2; i++) {
        assert_int_equal(fsk_text_measure(text, &style, &measured), FSK_OK);
        assert_memory_equal(&measured, &kept, offsetof(fsk_text_metrics, truncated) + 1);
    }
    return kept;
}

static float advance(const char *text, fsk_text_style style) { return lay_out(text, style).box.width; }
static size_t glyph_count(void) { return fsk_text_layout_get_glyphs(layout).count; }
static fsk_glyph glyph_at(size_t index) { return fsk_text_layout_get_glyphs(layout).glyphs[index]; }
static float caret_x(size_t offset) { return fsk_text_layout_get_caret(layout, offset).x; }
static fsk_text_style columns(int count) { return (fsk_text_style){mono, .width = (float)(count * MONO_ADVANCE)}; }

static uint32_t glyph_for(const char *character, fsk_font *font) {
    lay_out(character, (fsk_text_style){font});
    return glyph_at(0).id;
}

static void expect_lines(const char *text, fsk_text_style style, const expected_line *lines) {
    int32_t line_count = lay_out(text, style).line_count, i = 0;
    for (; i == 0 || lines[i].end; i++) {
        fsk_text_line line = fsk_text_layout_get_line(layout, i);
        assert_int_equal(line.start, lines[i].start);
        assert_int_equal(line.end, lines[i].end);
        assert_near(line.box.width, (float)(lines[i].columns * MONO_ADVANCE));
        assert_near(line.baseline, (float)(i * LINE));
    }
    assert_int_equal(line_count, i);
}

#define EXPECT_LINES(text, style, ...) expect_lines(text, style, (const expected_line[]){__VA_ARGS__, {0}})

static void expect_rect(fsk_rect got, fsk_rect want) {
    assert_near(got.x, want.x);
    assert_near(got.y, want.y);
    assert_near(got.width, want.width);
    assert_near(got.height, want.height);
}

static void advance_and_ink_are_the_fonts(void **state) {
    (void)state;
    expect_rect(lay_out("Hello ", (fsk_text_style){sans}).box,
                (fsk_rect){0, -ASCENT, 1540 + 1260 + 569 + 569 + 1253 + 651, LINE});
    expect_rect(lay_out(" H", (fsk_text_style){sans}).ink, (fsk_rect){651 + 201, -1493, 1339 - 201, 1493});
    expect_rect(lay_out(" ", (fsk_text_style){sans}).ink, (fsk_rect){0});
    expect_rect(lay_out("", (fsk_text_style){sans}).box, (fsk_rect){0, -ASCENT, 0, LINE});

    fsk_text_metrics by_default;
    fsk_text_measure("H", &(fsk_text_style){sans}, &by_default);
    assert_near(by_default.box.width, 16.0f * 1540 / EM);
}

static void kerning_and_ligatures_can_be_turned_off(void **state) {
    (void)state;
    assert_near(advance("AV", (fsk_text_style){sans}), 2 * 1401 - 131);
    assert_near(advance("AV", (fsk_text_style){sans, .no_kerning = true}), 2 * 1401);
    assert_near(advance("AV", (fsk_text_style){sans, .features = "ss01, kern=0"}), 2 * 1401);

    const fsk_text_style styles[] = {{sans}, {sans, .no_ligatures = true}, {sans, .letter_spacing = 1}};
    for (size_t i = 0; i < COUNT(styles); i++) {
        lay_out("ffi", styles[i]);
        assert_int_equal(glyph_count(), i == 0 ? 1 : 3);
    }
    float width = advance("ffi", styles[0]);
    assert_near(caret_x(1), width / 3);
    assert_int_equal(fsk_text_layout_hit(layout, width / 2, 0).start, 1);
}

static void the_language_picks_letter_forms(void **state) {
    (void)state;
    uint32_t russian = glyph_for("\u0431", sans);
    lay_out("\u0431", (fsk_text_style){sans, .language = "sr"});
    assert_int_not_equal(glyph_at(0).id, russian);
}

static void letter_spacing_follows_each_character_but_keeps_arabic_joined(void **state) {
    (void)state;
    assert_near(advance("ax\u0301b", (fsk_text_style){mono, .letter_spacing = 100}), 3 * (MONO_ADVANCE + 100));
    const char *arabic = "\u0628\u0628\u0628";
    assert_near(advance(arabic, (fsk_text_style){sans, .letter_spacing = 100}),
                advance(arabic, (fsk_text_style){sans}));
    /* Its final, medial and initial forms. */
    const char *forms[] = {"\uFE90", "\uFE92", "\uFE91"};
    for (size_t i = 0; i < COUNT(forms); i++) {
        uint32_t form = glyph_for(forms[i], sans);
        lay_out(arabic, (fsk_text_style){sans});
        assert_int_equal(glyph_at(i).id, form);
    }
}

static void alignment_and_baseline_move_the_box(void **state) {
    (void)state;
    const float shares[] = {0, 1, 0, 0.5f, 1, 0}, width = 2 * MONO_ADVANCE;
    for (fsk_text_align align = 0; align < COUNT(shares); align++) {
        assert_near(lay_out("ab", (fsk_text_style){mono, .align = align}).box.x, -width * shares[align]);
        assert_near(lay_out("ab", (fsk_text_style){mono, .align = align, .width = 9000}).box.x,
                    (9000 - width) * shares[align]);
    }
    const float tops[] = {-ASCENT, 0, -LINE, -2 * LINE, -0.2f * ASCENT, -LINE};
    for (fsk_text_baseline baseline = 0; baseline < COUNT(tops); baseline++)
        assert_near(lay_out("a\nb", (fsk_text_style){mono, .baseline = baseline}).box.y, tops[baseline]);

    fsk_text_style spaced = {mono, .line_height = 2, .baseline = FSK_TEXT_BASELINE_TOP};
    assert_near(lay_out("a\nb", spaced).box.height, 4 * EM);
    assert_near(fsk_text_layout_get_line(layout, 1).baseline, 2 * EM + (2.0f * EM - LINE) / 2 + ASCENT);
}

static void lines_break_where_they_may(void **state) {
    (void)state;
    EXPECT_LINES("one two   three", columns(7), {0, 10, 7}, {10, 15, 5});
    EXPECT_LINES("one two   three", columns(6), {0, 4, 3}, {4, 10, 3}, {10, 15, 5});
    EXPECT_LINES("well-known", columns(8), {0, 5, 5}, {5, 10, 5});
    EXPECT_LINES("a b\u00A0c", columns(4), {0, 2, 1}, {2, 6, 3});
    EXPECT_LINES("a abcdefg", columns(3), {0, 2, 1}, {2, 5, 3}, {5, 8, 3}, {8, 9, 1});
    EXPECT_LINES("x\u0301y", ((fsk_text_style){mono, .width = 1}), {0, 3, 1}, {3, 4, 1});
    EXPECT_LINES("abc   \nd", columns(3), {0, 7, 3}, {7, 8, 1});
    EXPECT_LINES("a\r\n\nb\u2028c\n", columns(0), {0, 3, 1}, {3, 4, 0}, {4, 8, 1}, {8, 10, 1}, {10, 10, 0});
}

static void a_soft_hyphen_shows_only_at_a_break(void **state) {
    (void)state;
    uint32_t hyphen = glyph_for("-", mono);
    EXPECT_LINES("abc\u00ADdef", columns(6), {0, 8, 6});
    EXPECT_LINES("abc\u00ADdef", columns(5), {0, 5, 4}, {5, 8, 3});
    assert_int_equal(glyph_at(0).id, hyphen);
    assert_near(glyph_at(0).x * EM, 3 * MONO_ADVANCE);
    EXPECT_LINES("a bc\u00ADde", columns(4), {0, 2, 1}, {2, 8, 4});
}

static void text_fits_the_width_that_it_measures(void **state) {
    (void)state;
    for (int i = 1; i < 200; i++) {
        fsk_text_style style = {sans, 0.37f * (float)i};
        style.width = advance("Waves of text, kerned and fitted", style);
        assert_int_equal(lay_out("Waves of text, kerned and fitted", style).line_count, 1);
    }
}

static void what_is_past_the_last_line_becomes_an_ellipsis(void **state) {
    (void)state;
    uint32_t ellipsis = glyph_for("\u2026", mono);
    fsk_text_style style = columns(6);
    style.max_lines = 1;
    assert_false(lay_out("abcdef", style).truncated);
    assert_false(lay_out("abc\n", style).truncated);
    EXPECT_LINES("abcd efg", style, {0, 4, 5});
    EXPECT_LINES("ab\ncd", style, {0, 2, 3});
    EXPECT_LINES("ab cdefg", style, {0, 5, 6});
    assert_true(fsk_text_layout_get_metrics(layout).truncated);
    assert_int_equal(glyph_at(0).id, ellipsis);
    assert_near(glyph_at(0).x * EM, 5 * MONO_ADVANCE);
    assert_near(caret_x(8), 5 * MONO_ADVANCE);

    style.direction = FSK_TEXT_RIGHT_TO_LEFT;
    lay_out("ab cdefg", style);
    assert_near(glyph_at(0).x, 0);
    style = columns(6);
    style.max_lines = 2;
    EXPECT_LINES("one two three", style, {0, 4, 3}, {4, 9, 6});
}

static void justified_lines_fill_the_width_and_tabs_reach_stops(void **state) {
    (void)state;
    fsk_text_style style = columns(7);
    style.align = FSK_TEXT_ALIGN_JUSTIFY;
    EXPECT_LINES("a b c ddd e", style, {0, 6, 7}, {6, 11, 5});
    assert_near(caret_x(2), 3 * MONO_ADVANCE);

    lay_out("a\tb\t\tc", columns(0));
    assert_near(caret_x(2), 2 * EM);
    assert_near(caret_x(5), 6 * EM);
}

/* The first byte of each character, from the left of a line. */
static void expect_order(int32_t line_index, const char *offsets) {
    fsk_text_line line = fsk_text_layout_get_line(layout, line_index);
    char found[32] = "";
    size_t count = 0;
    for (int x = 1; (float)x < line.box.width; x += 50) {
        fsk_text_hit hit = fsk_text_layout_hit(layout, line.box.x + (float)x, line.baseline);
        char name = "0123456789abcdefghij"[hit.start];
        assert_true(hit.inside);
        if (count == 0 || found[count - 1] != name) found[count++] = name;
    }
    assert_string_equal(found, offsets);
}

static void mixed_lines_are_put_in_visual_order(void **state) {
    (void)state;
    lay_out("a " ALEF BET " 12 b", (fsk_text_style){sans});
    expect_order(0, "01786429a");
    lay_out(ALEF " ab " BET, (fsk_text_style){sans});
    expect_order(0, "653420");
    assert_true(fsk_text_layout_get_line(layout, 0).right_to_left);
    lay_out("ab!", (fsk_text_style){sans, .direction = FSK_TEXT_RIGHT_TO_LEFT});
    expect_order(0, "201");
    assert_near(caret_x(3), fsk_text_layout_get_line(layout, 0).box.x);

    uint32_t closing = glyph_for(")", sans);
    lay_out(ALEF "(", (fsk_text_style){sans});
    assert_int_equal(glyph_at(0).id, closing);
}

static void lines_are_broken_before_they_are_reordered(void **state) {
    (void)state;
    fsk_text_metrics metrics = lay_out(ALEF BET " " GIMEL ALEF "\nab", (fsk_text_style){sans, .width = 3500});
    assert_int_equal(metrics.line_count, 3);
    expect_order(0, "20");
    expect_order(1, "75");
    expect_order(2, "ab");
    assert_near(caret_x(0), 3500);
    assert_near(caret_x(5), 3500);
    assert_near(caret_x(10), 0);
}

static void points_and_carets_find_each_other(void **state) {
    (void)state;
    lay_out("ax\u0301 cd\n\ne", columns(3));
    const struct {
        float column, row;
        fsk_text_hit hit;
    } cases[] = {
        {0.4f, 0, {0, 1, 0, 0, true}}, {0.6f, 0, {0, 1, 1, 0, true}},    {1.9f, 0, {1, 4, 4, 0, true}},
        {-5, -5, {0, 1, 0, 0, false}}, {9, 0, {4, 5, 4, 0, false}},      {9, 1, {6, 7, 7, 1, false}},
        {1, 2, {8, 8, 8, 2, false}},   {0.9f, 9, {9, 10, 10, 3, false}}, {NAN, NAN, {0, 1, 0, 0, false}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        fsk_text_hit hit = fsk_text_layout_hit(layout, cases[i].column * MONO_ADVANCE, cases[i].row * LINE);
        assert_memory_equal(&hit, &cases[i].hit, offsetof(fsk_text_hit, inside) + 1);
    }
    const int places[][2] = {{0, 0}, {1, 0}, {1, 0}, {1, 0}, {2, 0}, {0, 1},
                             {1, 1}, {2, 1}, {0, 2}, {0, 3}, {1, 3}, {1, 3}};
    for (size_t i = 0; i < COUNT(places); i++)
        expect_rect(fsk_text_layout_get_caret(layout, i),
                    (fsk_rect){(float)(places[i][0] * MONO_ADVANCE), (float)(places[i][1] * LINE - ASCENT), 0, LINE});
}

static void a_selection_across_directions_has_several_parts(void **state) {
    (void)state;
    float alef = advance(ALEF, (fsk_text_style){sans}), bet = advance(BET, (fsk_text_style){sans});
    lay_out("ab" ALEF BET "\ncd", columns(0));
    fsk_rect rects[2];
    assert_int_equal(fsk_text_layout_get_selection(layout, 1, 4, rects, 2), 2);
    expect_rect(rects[0], (fsk_rect){MONO_ADVANCE, -ASCENT, MONO_ADVANCE, LINE});
    expect_rect(rects[1], (fsk_rect){2 * MONO_ADVANCE + bet, -ASCENT, alef, LINE});
    assert_int_equal(fsk_text_layout_get_selection(layout, 0, 99, rects, 1), 2);
    expect_rect(rects[0], (fsk_rect){0, -ASCENT, 2 * MONO_ADVANCE + alef + bet, LINE});
    assert_int_equal(fsk_text_layout_get_selection(layout, 1, 1, NULL, 0), 0);
}

static void each_malformed_sequence_is_one_replacement_character(void **state) {
    (void)state;
    uint32_t replacement = glyph_for("\uFFFD", mono);
    const struct {
        const char *bytes;
        size_t errors;
    } cases[] = {{"\x80", 1},         {"\xC0\xAF", 2},         {"\xE0\x80\xAF", 3},
                 {"\xED\xA0\x80", 3}, {"\xFF\xFE", 2},         {"\xF0\x9F\x98", 1},
                 {"\xE2\x82\xE2", 2}, {"\xF4\x90\x80\x80", 4}, {"\xF0\x8F\xBF\xBF", 4}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[16];
        snprintf(text, sizeof text, "%sz%s", cases[i].bytes, cases[i].bytes);
        lay_out(text, columns(0));
        assert_int_equal(glyph_count(), 2 * cases[i].errors + 1);
        for (size_t j = 0; j < glyph_count(); j++)
            assert_true((glyph_at(j).id == replacement) == (j != cases[i].errors));
    }
}

static void a_byte_order_mark_and_control_characters_take_no_room(void **state) {
    (void)state;
    fsk_text_style style = {mono, EM, .letter_spacing = 10};
    fsk_text_metrics clean = lay_out("ab\ncd", style), saved = lay_out("\uFEFFab\r\nc\ad", style);
    expect_rect(saved.box, clean.box);
    expect_rect(saved.ink, clean.ink);
    fsk_text_layout_update(layout, "a\0b", 3, &style);
    assert_int_equal(glyph_count(), 2);
}

static void a_style_that_is_not_finite_makes_text_empty(void **state) {
    (void)state;
    const fsk_text_style styles[] = {{sans, NAN},
                                     {sans, INFINITY},
                                     {sans, -1},
                                     {sans, .width = INFINITY},
                                     {sans, .letter_spacing = NAN},
                                     {sans, .line_height = -INFINITY}};
    for (size_t i = 0; i < COUNT(styles); i++) {
        lay_out("before", (fsk_text_style){sans});
        fsk_text_metrics metrics = lay_out("text", styles[i]);
        assert_int_equal(metrics.line_count, 0);
        expect_rect(metrics.box, (fsk_rect){0});
        expect_rect(fsk_text_layout_get_caret(layout, 1), (fsk_rect){0});
        assert_false(fsk_text_layout_hit(layout, 1, -1).inside);
        assert_int_equal(glyph_count(), 0);
    }
}

static void bad_arguments_are_named(void **state) {
    (void)state;
    fsk_text_metrics metrics;
    assert_int_equal(fsk_text_measure("a", &(fsk_text_style){0}, &metrics), FSK_ERROR_INVALID_ARGUMENT);
    assert_int_equal(fsk_text_measure(NULL, &(fsk_text_style){sans}, &metrics), FSK_ERROR_INVALID_ARGUMENT);
    assert_error_mentions(&host, "fsk_text_measure: `text` is NULL");
    fsk_text_measure("a", &(fsk_text_style){sans, .align = 99}, &metrics);
    assert_error_mentions(&host, "alignment");
    fsk_text_measure("a", &(fsk_text_style){sans, .features = "tnum=?"}, &metrics);
    assert_error_mentions(&host, "`features`");

    lay_out("before", (fsk_text_style){sans});
    char *huge = calloc(FSK_MAX_TEXT_BYTES + 1, 1);
    assert_int_equal(fsk_text_layout_update(layout, huge, FSK_MAX_TEXT_BYTES + 1, &(fsk_text_style){sans}),
                     FSK_ERROR_LIMIT);
    free(huge);
    assert_error_mentions(&host, "FSK_MAX_TEXT_BYTES");
    assert_int_equal(fsk_text_layout_get_metrics(layout).line_count, 0);
}

static void any_text_is_shared_out_among_lines_that_fit(void **state) {
    (void)state;
    /* NOLINTBEGIN(misc-misleading-bidirectional): overrides that are left open are the point. */
    const char *pieces[] = {"a",      "fi",     " ",      "  ",     "\n",     "\t",         "-",         "\u00AD", ALEF,
                            "\u0644", "\u0627", "\u064E", "\u0301", "\u200D", "\u202E",     "\u2067",    "\u2069", "1",
                            "(",      "\xE2",   "\u4E2D", "\r",     "\uFE0F", "\U0001F1EB", "\U0001F600"};
    /* NOLINTEND(misc-misleading-bidirectional) */
    uint32_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        char text[128] = "";
        size_t length = 0, next = 0;
        for (int i = 0; i < round % 24; i++) {
            seed = seed * 1664525 + 1013904223;
            length += (size_t)sprintf(text + length, "%s", pieces[(seed >> 8) % COUNT(pieces)]);
        }
        fsk_text_style style = {round % 5 ? sans : mono, 10, .width = (float)(25 + round % 50),
                                .align = (fsk_text_align)(round % 6), .max_lines = round % 7};
        fsk_text_metrics metrics = lay_out(text, style);
        for (int32_t i = 0; i < metrics.line_count; i++) {
            fsk_text_line line = fsk_text_layout_get_line(layout, i);
            assert_int_equal(line.start, next);
            assert_true(line.box.x > -0.01f && line.box.x + line.box.width < style.width + 0.01f);
            assert_in_range(fsk_text_layout_hit(layout, 12, line.baseline).caret, line.start, line.end);
            assert_near(fsk_text_layout_get_caret(layout, line.start).y, line.box.y);
            next = line.end;
        }
        assert_true(metrics.truncated == (next < length));
    }
}

static void changing_text_and_width_allocate_nothing_once_warm(void **state) {
    (void)state;
    lay_out("0123456789 and a longer line\nthan any\nof\nthose\nbelow", columns(9));
    long before = host.allocations;
    for (int i = 0; i < 100; i++) {
        char text[32];
        fsk_text_style style = columns(8 + i % 9);
        size_t length = (size_t)snprintf(text, sizeof text, "line %d", i / 3 * 977);
        style.size = EM;
        assert_int_equal(fsk_text_layout_update(layout, text, length, &style), FSK_OK);
    }
    assert_int_equal(host.allocations, before);
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(advance_and_ink_are_the_fonts),
        TEST(kerning_and_ligatures_can_be_turned_off),
        TEST(the_language_picks_letter_forms),
        TEST(letter_spacing_follows_each_character_but_keeps_arabic_joined),
        TEST(alignment_and_baseline_move_the_box),
        TEST(lines_break_where_they_may),
        TEST(a_soft_hyphen_shows_only_at_a_break),
        TEST(text_fits_the_width_that_it_measures),
        TEST(what_is_past_the_last_line_becomes_an_ellipsis),
        TEST(justified_lines_fill_the_width_and_tabs_reach_stops),
        TEST(mixed_lines_are_put_in_visual_order),
        TEST(lines_are_broken_before_they_are_reordered),
        TEST(points_and_carets_find_each_other),
        TEST(a_selection_across_directions_has_several_parts),
        TEST(each_malformed_sequence_is_one_replacement_character),
        TEST(a_byte_order_mark_and_control_characters_take_no_room),
        TEST(a_style_that_is_not_finite_makes_text_empty),
        TEST(bad_arguments_are_named),
        TEST(any_text_is_shared_out_among_lines_that_fit),
        TEST(changing_text_and_width_allocate_nothing_once_warm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
