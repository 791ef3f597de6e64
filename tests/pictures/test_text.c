/* Drawing text. Cairo reads the same glyphs from the same file, and fills their outlines. */
#include "font_files.h"
#include "kit/both.h"

#include <frisket/layers.h>
#include <frisket/text.h>

#include <cairo-ft.h>
#include FT_COLOR_H

#include <math.h>

#define PHRASE "Sphinx of black quartz, judge my vow: 0123 @&\u00C5\u00E9"

/* Both flatten curves, Cairo's outlines are rounded to 1/64 of a pixel, and a turned em is rounded to 1/8. */
static const tolerance SAME_OUTLINES = {.worst = 32, .mean = 0.4};

static fsk_fonts *fonts;
static FT_Library freetype;

static fsk_font *load(const char *path) {
    fsk_font *font;
    assert_int_equal(fsk_font_create(fonts, &(fsk_font_desc){.path = path}, &font), FSK_OK);
    return font;
}

static void close_face(void *face) { FT_Done_Face(face); }

static void set_cairo_font(cairo_t *cairo, const char *path, float size) {
    static const cairo_user_data_key_t key;
    FT_Face face;
    assert_int_equal(FT_New_Face(freetype, path, 0, &face), 0);
    cairo_font_face_t *font = cairo_ft_font_face_create_for_ft_face(face, FT_LOAD_NO_HINTING);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_face_set_user_data(font, &key, face, close_face);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo, options);
    cairo_set_font_face(cairo, font);
    cairo_set_font_size(cairo, size);
    cairo_font_options_destroy(options);
    cairo_font_face_destroy(font);
}

/* Adds the text's glyphs to Cairo's path, with their origins rounded to `grid` pixels unless that is 0. */
static void add_cairo_text(rig *r, const char *path, const char *text, fsk_point at, fsk_text_style style, float grid) {
    fsk_text_layout *layout;
    assert_int_equal(fsk_text_layout_create(text, &style, &layout), FSK_OK);
    set_cairo_font(r->cairo, path, style.size);
    fsk_glyph_run run = fsk_text_layout_get_glyphs(layout);
    fsk_matrix to_pixels = fsk_canvas_get_transform(r->canvas), from_pixels;
    assert_true(fsk_matrix_invert(to_pixels, &from_pixels));
    for (const fsk_glyph *glyph = run.glyphs; glyph < run.glyphs + run.count; glyph++) {
        fsk_point p =
            fsk_matrix_apply(to_pixels, (fsk_point){at.x + glyph->x * style.size, at.y + glyph->y * style.size});
        if (grid > 0) p = (fsk_point){floorf(p.x / grid + 0.5f) * grid, floorf(p.y / grid + 0.5f) * grid};
        p = fsk_matrix_apply(from_pixels, p);
        cairo_glyph_path(r->cairo, &(cairo_glyph_t){glyph->id, p.x, p.y}, 1);
    }
    fsk_text_layout_destroy(layout);
}

static void both_fill_text(rig *r, const char *path, const char *text, fsk_point at, fsk_text_style style, float grid) {
    const fsk_color ink = {0.1f, 0, 0.3f, 1};
    style.font = load(path);
    fsk_canvas_fill_text(r->canvas, text, at.x, at.y, &style, fsk_paint_color(ink));
    add_cairo_text(r, path, text, at, style, grid);
    set_cairo_color(r->cairo, ink);
    cairo_fill(r->cairo);
    fsk_font_destroy(style.font);
}

static void expect_like_cairo(rig *r) { expect_like(rig_end(r), rig_cairo_picture(r), SAME_OUTLINES); }

static void small_text_is_its_outlines_placed_to_a_quarter_pixel(void **state) {
    rig *r = *state;
    const float sizes[] = {5, 9, 12, 13.5f, 16, 17, 24, 33, 60, 96};
    for (int postscript = 0; postscript < 2; postscript++) {
        rig_begin_frame(r, (rig_frame){500, 360, WHITE, .exact_edges = true});
        float y = -2.1f;
        for (size_t i = 0; i < COUNT(sizes); i++)
            both_fill_text(r, postscript ? POSTSCRIPT_FILE : SANS_FILE, PHRASE,
                           (fsk_point){7.31f - 2.77f * (float)i, y += 1.27f * sizes[i]},
                           (fsk_text_style){.size = sizes[i]}, 0.25f);
        expect_like_cairo(r);
    }
}

static void large_text_is_its_outlines_exactly_placed(void **state) {
    rig *r = *state;
    const float sizes[] = {97, 300, 3000};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        rig_begin_frame(r, (rig_frame){400, 300, WHITE, .exact_edges = true});
        both_fill_text(r, SANS_FILE, "R&g\u00C7 and more", (fsk_point){-0.11f * sizes[i], 200.13f},
                       (fsk_text_style){.size = sizes[i]}, 0);
        expect_like_cairo(r);
    }
}

static void turned_mirrored_and_stretched_text_is_as_sharp(void **state) {
    rig *r = *state;
    const fsk_matrix matrices[] = {
        {0, -1, 1, 0, 150, 290},          {0.75f, 0.625f, -0.625f, 0.75f, 20, 30}, {-1, 0, 0, 1, 290, 100},
        {2.5f, 0, 0.5f, 0.75f, -20, 100}, {-0.5f, 0.875f, -0.875f, -0.5f, 250, 0}, {5, 4, -4, 5, 0, 60}};
    for (size_t i = 0; i < COUNT(matrices); i++) {
        picture_note("matrix %zu", i);
        rig_begin_frame(r, (rig_frame){300, 300, WHITE, .exact_edges = true});
        both_transform(r, matrices[i]);
        both_fill_text(r, SANS_FILE, PHRASE, (fsk_point){0.3f, 0.4f}, (fsk_text_style){.size = 16},
                       matrices[i].a < 5 ? 0.25f : 0);
        expect_like_cairo(r);
    }
}

static void the_lines_in_view_of_a_long_paragraph_are_drawn(void **state) {
    rig *r = *state;
    char *text = test_memory(40 * sizeof PHRASE, 1);
    for (size_t i = 0; i < 40; i++) memcpy(text + i * (sizeof PHRASE - 1), PHRASE, sizeof PHRASE - 1);
    for (int i = 0; i < 3; i++) {
        rig_begin_frame(r, (rig_frame){240, 160, WHITE, .exact_edges = true});
        if (i == 2) both_transform(r, (fsk_matrix){0.75f, 0.5f, -0.5f, 0.75f, 0, 0});
        both_fill_text(r, MONO_FILE, text, (fsk_point){-9.2f, -300.3f},
                       (fsk_text_style){.size = 8, .width = 260, .line_height = i == 0 ? 1.51f : 4.03f, .align = 1},
                       0.25f);
        both_fill_text(r, MONO_FILE, text, (fsk_point){130.2f, -2000.3f},
                       (fsk_text_style){.size = 8, .width = 6, .line_height = 1.53f}, 0.25f);
        expect_like(rig_end(r), rig_cairo_picture(r), (tolerance){SAME_OUTLINES.worst, .mean = 1});
    }
}

/* That is one mask of megabytes, more than a float can count through. */
static void a_full_screen_of_text_is_right_to_its_last_line(void **state) {
    rig *r = *state;
    char *text = test_memory(400 * sizeof PHRASE, 1);
    for (size_t i = 0; i < 400; i++) memcpy(text + i * (sizeof PHRASE - 1), PHRASE, sizeof PHRASE - 1);
    rig_begin_frame(r, (rig_frame){3001, 1100, WHITE, .exact_edges = true});
    both_fill_text(r, SANS_FILE, text, (fsk_point){1.2f, 30.3f}, (fsk_text_style){.size = 32, .width = 3000}, 0.25f);
    expect_like(rig_end(r), rig_cairo_picture(r), (tolerance){SAME_OUTLINES.worst, .mean = 1});
}

static picture draw(rig *r, const char *text, float x, float y, fsk_text_style style, fsk_color color) {
    rig_begin(r, 320, 100, WHITE);
    fsk_canvas_fill_text(r->canvas, text, x, y, &style, fsk_paint_color(color));
    return rig_end(r);
}

static void scaled_text_is_as_sharp_as_text_of_that_size(void **state) {
    rig *r = *state;
    fsk_font *font = load(SANS_FILE);
    picture want = draw(r, PHRASE, 10, 50, (fsk_text_style){font, 20}, BLACK);
    for (int by_ratio = 0; by_ratio < 2; by_ratio++) {
        fsk_canvas_set_glyph_cache_size(r->canvas, 8 << 20);
        rig_begin_frame(r, (rig_frame){320, 100, WHITE, .pixel_ratio = by_ratio ? 1.25f : 1});
        if (!by_ratio) fsk_canvas_scale(r->canvas, 1.25f, 1.25f);
        fsk_canvas_fill_text(r->canvas, PHRASE, 8, 40, &(fsk_text_style){font, 16}, fsk_paint_color(BLACK));
        expect_same(rig_end(r), want);
    }
}

static void a_snapped_baseline_is_on_the_nearest_row(void **state) {
    rig *r = *state;
    fsk_text_style style = {load(SANS_FILE), 14};
    picture want = draw(r, PHRASE, 3.3f, 50, style, BLACK);
    style.snap_baseline = true;
    expect_same(draw(r, PHRASE, 3.3f, 50.4f, style, BLACK), want);
    expect_same(draw(r, PHRASE, 3.3f, 49.6f, style, BLACK), want);
}

static void overflowing_the_caches_within_a_string_changes_nothing(void **state) {
    rig *r = *state;
    const char *text = PHRASE " \U0001F600\U0001F680\U0001F34E\U0001F600 the end";
    fsk_text_style style = {load(SANS_FILE), 18, .width = 300};
    picture want = draw(r, text, 5, 25, style, BLACK);
    const size_t limits[] = {0, 1000, 5000, 30000, 8 << 20};
    for (size_t i = 0; i < COUNT(limits); i++) {
        fsk_canvas_set_glyph_cache_size(r->canvas, limits[i]);
        /* An emoji's place in its texture may round the filter's weights another way. */
        for (int frame = 0; frame < 2; frame++) expect_like(draw(r, text, 5, 25, style, BLACK), want, (tolerance){1});
    }
}

static void text_is_a_clip_and_is_clipped(void **state) {
    rig *r = *state;
    fsk_text_style style = {load(SANS_FILE), 70};
    rig_begin_frame(r, (rig_frame){240, 90, WHITE, .exact_edges = true});
    fsk_canvas_clip_text(r->canvas, "Mask8", 4.1f, 70.2f, &style, 0);
    fsk_canvas_fill_rect(r->canvas, (fsk_rect){0, 30, 240, 60}, fsk_paint_color(RED));
    add_cairo_text(r, SANS_FILE, "Mask8", (fsk_point){4.1f, 70.2f}, style, 0);
    cairo_clip(r->cairo);
    cairo_rectangle(r->cairo, 0, 30, 240, 60);
    set_cairo_color(r->cairo, RED);
    cairo_fill(r->cairo);
    expect_like_cairo(r);

    /* The clip's edges are on pixel borders, so that they multiply no other edge. */
    const fsk_point corner[] = {{10, 5}, {200, 5}, {200, 30}, {90, 30}, {90, 80}, {10, 80}};
    rig_begin_frame(r, (rig_frame){240, 90, WHITE, .exact_edges = true});
    both_add_polygon(r, corner, COUNT(corner));
    both_clip(r, FSK_FILL_NONZERO);
    both_fill_text(r, SANS_FILE, PHRASE PHRASE, (fsk_point){2, 12}, (fsk_text_style){.size = 18, .width = 240}, 0.25f);
    expect_like_cairo(r);
}

static void stroked_text_has_closed_contours(void **state) {
    rig *r = *state;
    for (int postscript = 0; postscript < 2; postscript++) {
        const char *path = postscript ? POSTSCRIPT_FILE : SANS_FILE;
        fsk_text_style style = {load(path), 80};
        rig_begin_frame(r, (rig_frame){260, 110, WHITE, .exact_edges = true});
        fsk_canvas_stroke_text(r->canvas, "Hog4E", 4.1f, 80.2f, &style, &(fsk_stroke){.width = 3, .miter_limit = 100},
                               fsk_paint_color(BLUE));
        add_cairo_text(r, path, "Hog4E", (fsk_point){4.1f, 80.2f}, style, 0);
        cairo_set_line_width(r->cairo, 3);
        cairo_set_miter_limit(r->cairo, 100); /* it judges corners after the stretch of `exact_edges` */
        set_cairo_color(r->cairo, BLUE);
        cairo_stroke(r->cairo);
        expect_like_cairo(r);
    }
}

static void a_gradient_paints_letters_and_leaves_emoji_alone(void **state) {
    rig *r = *state;
    const fsk_gradient_stop stops[] = {{0, RED}, {1, BLUE}};
    fsk_gradient gradient = {.start = {20, 0}, .end = {200, 40}, .stops = stops, .stop_count = 2};
    fsk_text_style style = {load(SANS_FILE), 30};
    rig_begin_frame(r, (rig_frame){240, 60, WHITE, .exact_edges = true});
    fsk_canvas_fill_text(r->canvas, PHRASE, 3, 40, &style, fsk_paint_gradient(&gradient));
    cairo_pattern_t *pattern = cairo_pattern_create_linear(20, 0, 200, 40);
    cairo_pattern_add_color_stop_rgb(pattern, 0, 1, 0, 0);
    cairo_pattern_add_color_stop_rgb(pattern, 1, 0, 0, 1);
    cairo_set_source(r->cairo, pattern);
    cairo_pattern_destroy(pattern);
    add_cairo_text(r, SANS_FILE, PHRASE, (fsk_point){3, 40}, style, 0.25f);
    cairo_fill(r->cairo);
    expect_like_cairo(r);

    picture want = draw(r, "\U0001F680", 10, 50, style, BLACK);
    rig_begin(r, want.width, want.height, WHITE);
    fsk_canvas_fill_text(r->canvas, "\U0001F680", 10, 50, &style, fsk_paint_gradient(&gradient));
    expect_same(rig_end(r), want);
}

static void text_that_is_out_of_sight_still_casts_its_shadow(void **state) {
    rig *r = *state;
    fsk_text_style style = {load(SANS_FILE), 20};
    picture want = draw(r, "Two\nlines", 10, 40, style, BLUE);
    rig_begin(r, want.width, want.height, WHITE);
    fsk_canvas_set_shadow(r->canvas, (fsk_shadow){BLUE, {0, 200}});
    fsk_canvas_fill_text(r->canvas, "Two\nlines", 10, -160, &style, fsk_paint_color(RED));
    fsk_canvas_fill_text(r->canvas, "\U0001F534", 200, -150, &style, fsk_paint_color(RED));
    picture got = rig_end(r);
    expect_pixel(got, 212, 43, BLUE); /* the middle of a red disc's */
    for (int32_t y = 0; y < got.height; y++) memset(pixel_at(got, 190, y), 255, 4 * 50);
    expect_like(got, want, (tolerance){1});
}

static void text_in_a_layer_is_the_same(void **state) {
    rig *r = *state;
    const char *text = "Grouped \U0001F680";
    fsk_text_style style = {load(SANS_FILE), 20};
    picture want = draw(r, text, 110, 60, style, (fsk_color){0, 0, 1, 0.5f});
    rig_begin(r, want.width, want.height, WHITE);
    fsk_canvas_set_global_alpha(r->canvas, 0.5f);
    fsk_canvas_begin_layer(r->canvas, &(fsk_layer){.bounds = {100, 30, 150, 50}});
    fsk_canvas_fill_text(r->canvas, text, 110, 60, &style, fsk_paint_color(BLUE));
    fsk_canvas_end_layer(r->canvas);
    expect_like(rig_end(r), want, (tolerance){2});
}

static void overlapping_glyphs_are_painted_once(void **state) {
    rig *r = *state;
    fsk_font *truetype = load(SANS_FILE), *postscript;
    fsk_font_create(fonts, &(fsk_font_desc){.path = POSTSCRIPT_FILE, .fallback = truetype}, &postscript);
    /* A full block, which only the fallback has, lies over an H that winds the other way in its file. */
    for (int large = 0; large < 2; large++) {
        float size = large ? 120 : 60;
        fsk_text_style style = {postscript, size, .letter_spacing = -0.7f * size};
        picture got = draw(r, "H\u2588\u2588", 20, 90, style, (fsk_color){0, 0, 1, 0.5f});
        expect_area(got, (fsk_irect){34, 60, (int32_t)(0.5f * size), 30}, (fsk_color){0.5f, 0.5f, 1, 1});
    }
}

static void emoji_pictures_are_in_their_place_and_colours(void **state) {
    rig *r = *state;
    fsk_font *font = load(EMOJI_FILE);
    const char *text = "\U0001F600\U0001F34E";
    /* At the strike's own size, Cairo copies the same texels. */
    picture got = draw(r, "\U0001F34E", 10, 95, (fsk_text_style){font, 109}, (fsk_color){0, 1, 0, 1});
    set_cairo_font(r->cairo, EMOJI_FILE, 109);
    cairo_move_to(r->cairo, 10, 95);
    cairo_show_text(r->cairo, "\U0001F34E");
    expect_like(got, rig_cairo_picture(r), (tolerance){2});

    /* The two shrink them with different filters. */
    got = draw(r, text, 10, 60, (fsk_text_style){font, 20}, (fsk_color){0, 1, 0, 0.5f});
    set_cairo_font(r->cairo, EMOJI_FILE, 20);
    cairo_push_group(r->cairo);
    cairo_move_to(r->cairo, 10, 60);
    cairo_show_text(r->cairo, text);
    cairo_pop_group_to_source(r->cairo);
    cairo_paint_with_alpha(r->cairo, 0.5);
    expect_like(got, rig_cairo_picture(r), (tolerance){.worst = 48, .mean = 0.1});
}

static void layered_glyphs_take_their_palette_and_the_paint(void **state) {
    rig *r = *state;
    const char *dotted_beh = "\u0628";
    picture got = draw(r, dotted_beh, 30, 50, (fsk_text_style){load(LAYERED_FILE), 100}, BLUE);

    FT_Face face;
    FT_Color *palette;
    FT_LayerIterator iterator = {0};
    FT_UInt glyph, index;
    int painted = 0, colored = 0;
    assert_int_equal(FT_New_Face(freetype, LAYERED_FILE, 0, &face), 0);
    assert_int_equal(FT_Palette_Select(face, 0, &palette), 0);
    set_cairo_font(r->cairo, LAYERED_FILE, 100);
    while (FT_Get_Color_Glyph_Layer(face, FT_Get_Char_Index(face, 0x628), &glyph, &index, &iterator)) {
        FT_Color c = index == 0xFFFF ? (FT_Color){.blue = 255, .alpha = 255} : palette[index];
        ++*(index == 0xFFFF ? &painted : &colored);
        cairo_glyph_path(r->cairo, &(cairo_glyph_t){glyph, 30, 50}, 1);
        cairo_set_source_rgba(r->cairo, c.red / 255.0, c.green / 255.0, c.blue / 255.0, c.alpha / 255.0);
        cairo_fill(r->cairo);
    }
    FT_Done_Face(face);
    assert_true(painted > 0 && colored > 0);
    expect_like(got, rig_cairo_picture(r), SAME_OUTLINES);
}

static void fonts_and_canvases_can_go_in_any_order(void **state) {
    rig *r = *state, *other = rig_open((rig_options){0});
    const char *text = "Gone \U0001F680";
    picture want = draw(r, text, 10, 50, (fsk_text_style){load(SANS_FILE), 30}, BLACK);

    fsk_fonts *brief;
    fsk_text_style style = {.size = 30};
    fsk_text_layout *layout;
    fsk_fonts_create(NULL, &brief);
    fsk_font_create(brief, &(fsk_font_desc){.path = SANS_FILE}, &style.font);
    assert_int_equal(fsk_text_layout_create(text, &style, &layout), FSK_OK);
    fsk_font_destroy(style.font);
    fsk_fonts_destroy(brief);
    rig_begin(other, 320, 100, WHITE);
    fsk_canvas_fill_layout(other->canvas, layout, 10, 50, fsk_paint_color(BLACK));
    fsk_text_layout_destroy(layout);
    expect_like(rig_end(other), want, (tolerance){1});
}

static void numbers_that_are_not_finite_draw_nothing(void **state) {
    rig *r = *state;
    fsk_font *font = load(SANS_FILE);
    const float bad[] = {NAN, INFINITY, -INFINITY, 3e38f};
    const char *text = "Text\n\U0001F600";
    fsk_paint paint = fsk_paint_color(BLACK);
    rig_begin(r, 320, 100, WHITE);
    for (size_t i = 0; i < COUNT(bad); i++) {
        fsk_text_style style = {font};
        fsk_canvas_fill_text(r->canvas, text, bad[i], 20, &style, paint);
        fsk_canvas_fill_text(r->canvas, text, 20, bad[i], &style, paint);
        fsk_canvas_fill_text(r->canvas, text, 20, 20, &(fsk_text_style){font, bad[i]}, paint);
        fsk_canvas_save(r->canvas);
        fsk_canvas_scale(r->canvas, bad[i], 1);
        fsk_canvas_fill_text(r->canvas, text, 20, 20, &style, paint);
        fsk_canvas_restore(r->canvas);
        fsk_canvas_save(r->canvas);
        fsk_canvas_clip_text(r->canvas, text, bad[i], 20, &style, 0);
        fsk_canvas_fill_rect(r->canvas, (fsk_rect){0, 0, 320, 100}, paint);
        fsk_canvas_restore(r->canvas);
    }
    fsk_canvas_fill_text(r->canvas, text, 20, 20, &(fsk_text_style){font}, fsk_paint_color((fsk_color){0, 0, 0, NAN}));
    fsk_canvas_fill_text(r->canvas, "After", 20, 80, &(fsk_text_style){font}, paint);
    picture got = rig_end(r);
    expect_same(got, draw(r, "After", 20, 80, (fsk_text_style){font}, BLACK));
}

static void a_style_with_no_font_fails_the_frame(void **state) {
    rig *r = *state;
    rig_begin(r, 8, 8, WHITE);
    for (int i = 0; i < 2; i++) fsk_canvas_fill_text(r->canvas, "a", 0, 0, &(fsk_text_style){0}, fsk_paint_color(RED));
    assert_int_equal(fsk_canvas_end(r->canvas), FSK_ERROR_INVALID_ARGUMENT);
    assert_error_mentions(&r->host, "fsk_canvas_fill_text: `style` or its font is NULL");
}

/* Glyph n is a square of n tenths of an em. */
static bool add_square(void *user, uint32_t glyph, const fsk_matrix *matrix, fsk_path *path) {
    float side = (float)glyph / 10;
    const fsk_point corners[] = {{0, 0}, {side, 0}, {side, side}, {0, side}};
    for (size_t i = 0; i < COUNT(corners); i++) {
        fsk_point p = fsk_matrix_apply(*matrix, corners[i]);
        (i ? fsk_path_line_to : fsk_path_move_to)(path, p.x, p.y);
    }
    ++*(int *)user;
    return true;
}

static void another_font_engine_is_asked_once_for_each_glyph(void **state) {
    rig *r = *state;
    int asked = 0;
    fsk_glyph_face face = {.id = 1, .reach = 9, .outline = add_square, .user = &asked};
    const fsk_glyph glyphs[] = {{&face, 5, 0, 0}, {&face, 5, 1, 1.5f}, {&face, 90, 2.05f, 0}, {&face, 7, 99, 0}};
    picture got;
    for (int frame = 0; frame < 2; frame++) {
        rig_begin(r, 128, 100, CLEAR);
        fsk_canvas_fill_glyphs(r->canvas, &(fsk_glyph_run){glyphs, 4, {10, 0, 0, 10, 2, 3}}, fsk_paint_color(RED));
        got = rig_end(r);
    }
    assert_int_equal(asked, 2);
    const double boxes[][3] = {{2, 3, 5}, {12, 18, 5}, {22.5, 3, 90}};
    for (size_t i = 0; i < COUNT(boxes); i++)
        cairo_rectangle(r->cairo, boxes[i][0], boxes[i][1], boxes[i][2], boxes[i][2]);
    set_cairo_color(r->cairo, RED);
    cairo_fill(r->cairo);
    expect_like(got, rig_cairo_picture(r), (tolerance){1});
}

static void a_steady_frame_of_labels_is_one_draw_and_allocates_nothing(void **state) {
    (void)state;
    rig *counted = rig_open((rig_options){.backend = "null"});
    fsk_fonts *own;
    fsk_font *font;
    long before = 0;
    fsk_fonts_create(&(fsk_fonts_desc){counted->host.host}, &own);
    fsk_font_create(own, &(fsk_font_desc){.path = SANS_FILE}, &font);
    rig_begin(counted, 400, 300, WHITE);
    for (int frame = 0; frame < 4; frame++) {
        if (frame == 2) before = counted->host.allocations;
        for (int i = 0; i < 20; i++)
            fsk_canvas_fill_text(counted->canvas, &PHRASE[i], 5, 14.3f * (float)i,
                                 &(fsk_text_style){font, (float)(10 + i)}, fsk_paint_rgb(0x123456 * (uint32_t)i, 1));
        fsk_canvas_end(counted->canvas);
        fsk_device_end_frame(counted->device);
        fsk_canvas_begin(counted->canvas, &(fsk_canvas_frame){.target = counted->target});
    }
    assert_int_equal(counted->host.allocations, before);
    assert_int_equal(fsk_device_get_stats(counted->device).draws, 1);
    fsk_canvas_end(counted->canvas);
    fsk_fonts_destroy(own);
}

static void running_out_of_memory_fails_one_frame(void **state) {
    (void)state;
    rig *r = rig_open((rig_options){0});
    const char *text = "Sphinx \U0001F600\n\n\n  of quartz";
    fsk_text_style style = {load(SANS_FILE), 18};
    picture want = draw(r, text, 5, 25, style, BLACK);
    for (long failing = 1, reached = 1; reached >= failing - 1; failing++) {
        fsk_canvas_set_glyph_cache_size(r->canvas, 8 << 20);
        rig_begin(r, 320, 100, WHITE);
        long start = r->host.allocations;
        r->host.failing_allocation = start + failing;
        fsk_canvas_fill_text(r->canvas, text, 5, 25, &style, fsk_paint_color(BLACK));
        r->host.failing_allocation = 0;
        reached = r->host.allocations - start;
        if (fsk_canvas_end(r->canvas) != FSK_OK) assert_error_mentions(&r->host, "memory");
        else assert_true(reached < failing);
        expect_like(draw(r, text, 5, 25, style, BLACK), want, (tolerance){1});
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        PICTURE_TEST(small_text_is_its_outlines_placed_to_a_quarter_pixel),
        PICTURE_TEST(large_text_is_its_outlines_exactly_placed),
        PICTURE_TEST(turned_mirrored_and_stretched_text_is_as_sharp),
        PICTURE_TEST(the_lines_in_view_of_a_long_paragraph_are_drawn),
        PICTURE_TEST(a_full_screen_of_text_is_right_to_its_last_line),
        PICTURE_TEST(scaled_text_is_as_sharp_as_text_of_that_size),
        PICTURE_TEST(a_snapped_baseline_is_on_the_nearest_row),
        PICTURE_TEST(overflowing_the_caches_within_a_string_changes_nothing),
        PICTURE_TEST(text_is_a_clip_and_is_clipped),
        PICTURE_TEST(stroked_text_has_closed_contours),
        PICTURE_TEST(a_gradient_paints_letters_and_leaves_emoji_alone),
        PICTURE_TEST(text_that_is_out_of_sight_still_casts_its_shadow),
        PICTURE_TEST(text_in_a_layer_is_the_same),
        PICTURE_TEST(overlapping_glyphs_are_painted_once),
        PICTURE_TEST(emoji_pictures_are_in_their_place_and_colours),
        PICTURE_TEST(layered_glyphs_take_their_palette_and_the_paint),
        PICTURE_TEST(fonts_and_canvases_can_go_in_any_order),
        PICTURE_TEST(numbers_that_are_not_finite_draw_nothing),
        PICTURE_TEST(a_style_with_no_font_fails_the_frame),
        PICTURE_TEST(another_font_engine_is_asked_once_for_each_glyph),
        PICTURE_TEST(a_steady_frame_of_labels_is_one_draw_and_allocates_nothing),
        PICTURE_TEST(running_out_of_memory_fails_one_frame),
    };
    if (fsk_fonts_create(NULL, &fonts) != FSK_OK || FT_Init_FreeType(&freetype)) return 1;
    int failures = RUN_PICTURE_TESTS(tests, argc, argv);
    fsk_fonts_destroy(fonts);
    return failures;
}
