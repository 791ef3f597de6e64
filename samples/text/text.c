/*
 * Text. A string takes one call and a style; a paragraph that is asked about is kept in a layout.
 * Each card is a function that draws from its own top left.
 */
#include "sample.h"

#include <frisket/text.h>

#include <math.h>
#include <string.h>

enum { PAGE_WIDTH = 960, PAGE_HEIGHT = 540, CARD_WIDTH = 296, CARD_HEIGHT = 184, INSIDE = CARD_WIDTH - 32 };
enum { CARD = 0x1E222D, INK = 0xE9ECF3, FAINT = 0x8B93A7, AMBER = 0xFFB454, ROSE = 0xFF6B8B, SKY = 0x5CC8FF };

typedef struct page {
    const char *family, *file;
    fsk_canvas *canvas;
    fsk_fonts *fonts;
    fsk_font *regular, *bold, *italic, *serif, *outlined;
    fsk_text_layout *paragraph;
    float time;
} page;

static fsk_paint solid(uint32_t rgb) { return fsk_paint_rgb(rgb, 1); }

static void put(const page *p, const char *text, float x, float y, fsk_text_style style, uint32_t rgb) {
    style.snap_baseline = true; /* nothing that is put moves up or down */
    fsk_canvas_fill_text(p->canvas, text, x, y, &style, solid(rgb));
}

static void note(const page *p, const char *text, float y) {
    put(p, text, INSIDE, y, (fsk_text_style){.font = p->regular, .size = 11, .align = FSK_TEXT_ALIGN_RIGHT}, FAINT);
}

static void headline(const page *p) {
    fsk_canvas *canvas = p->canvas;
    fsk_text_style style = {.font = p->bold, .size = 56};
    const fsk_gradient_stop stops[] = {{0, fsk_color_rgb(AMBER, 1)}, {1, fsk_color_rgb(ROSE, 1)}};
    fsk_gradient sunset = {.start = {36, 0}, .end = {280, 0}, .stops = stops, .stop_count = SAMPLE_COUNT(stops)};
    fsk_canvas_fill_text(canvas, "Painted", 36, 88, &style, fsk_paint_gradient(&sunset));

    fsk_canvas_stroke_text(canvas, "Stroked", 348, 88, &(fsk_text_style){.font = p->outlined, .size = 56},
                           &(fsk_stroke){.width = 1.5f, .join = FSK_JOIN_ROUND}, solid(SKY));

    fsk_canvas_save(canvas);
    fsk_canvas_clip_text(canvas, "Clipped", 660, 88, &style, 0);
    for (int ring = 0; ring < 27; ring++) {
        const uint32_t colors[] = {AMBER, ROSE, SKY};
        float radius = 8 * ((float)ring + fmodf(2 * p->time, 3));
        fsk_canvas_stroke_circle(canvas, 780, 140, radius, &(fsk_stroke){.width = 8.5f}, solid(colors[ring % 3]));
    }
    fsk_canvas_restore(canvas);
}

/* The width changes at every frame, which breaks the lines again but shapes nothing. */
static void paragraph(const page *p) {
    const char *text =
        "A frisket is the stencil that an airbrush painter lays over a picture. It is cut with a fine "
        "blade from a sheet of trans\u00ADparent film, and lifted when the paint is dry, to leave an edge "
        "that no hand could have drawn so cleanly or so quickly.";
    fsk_text_style style = {.font = p->regular,
                            .size = 14,
                            .width = INSIDE - 30 + 30 * cosf(p->time),
                            .line_height = 1.5f,
                            .max_lines = 6,
                            .align = FSK_TEXT_ALIGN_JUSTIFY,
                            .baseline = FSK_TEXT_BASELINE_TOP,
                            .snap_baseline = true};
    fsk_text_layout_update(p->paragraph, text, strlen(text), &style);

    /* As if a mouse had been dragged from one point to another. */
    size_t start = fsk_text_layout_hit(p->paragraph, 120, 30).caret;
    size_t end = fsk_text_layout_hit(p->paragraph, 130 + 90 * sinf(0.7f * p->time), 52).caret;
    fsk_rect rects[4], caret = fsk_text_layout_get_caret(p->paragraph, end);
    size_t count = fsk_text_layout_get_selection(p->paragraph, start, end, rects, SAMPLE_COUNT(rects));
    for (size_t i = 0; i < count && i < SAMPLE_COUNT(rects); i++)
        fsk_canvas_fill_rect(p->canvas, rects[i], fsk_paint_rgb(SKY, 0.25f));
    fsk_canvas_fill_layout(p->canvas, p->paragraph, 0, 0, solid(INK));
    fsk_canvas_fill_rect(p->canvas, (fsk_rect){caret.x - 1, caret.y, 2, caret.height}, solid(SKY));
}

/* One font is named. The rest are found as they are needed. */
static void scripts(const page *p) {
    const char *text = "Καλημέρα · Привет · გამარჯობა\n"
                       "مرحبا بالعالم، هذا نص عربي\n"
                       "שלום, Frisket 2D מצייר טקסט\n"
                       "She said “سلام” at 9:30 and left\n"
                       "🎨 🚀 🦊 👩🏽‍🔬 👨‍👩‍👧 🇧🇷 ❤️ ∑ ♞";
    fsk_text_style style = {
        .font = p->regular, .size = 16, .width = INSIDE, .line_height = 1.625f, .baseline = FSK_TEXT_BASELINE_TOP};
    put(p, text, 0, 0, style, INK);
}

static void sizes(const page *p) {
    const float ladder[] = {8, 10, 12, 15, 19, 25};
    fsk_font *fonts[] = {p->regular, p->regular, p->regular, p->italic, p->serif, p->bold};
    float y = 0;
    for (size_t i = 0; i < SAMPLE_COUNT(ladder); i++) {
        y += ladder[i] + 6;
        put(p, "Sphinx of black quartz, judge my vow; pack my box with five dozen jugs", 0, y,
            (fsk_text_style){.font = fonts[i], .size = ladder[i], .width = INSIDE, .max_lines = 1}, INK);
    }
}

static void shaping(const page *p) {
    const char *text = "AVATAR Toy office";
    fsk_text_style style = {.font = p->serif, .size = 20};
    put(p, text, 0, 22, style, INK);
    note(p, "on", 22);
    style.no_kerning = style.no_ligatures = true;
    put(p, text, 0, 54, style, INK);
    note(p, "off", 54);
    put(p, "SPACED", 0, 88, (fsk_text_style){.font = p->regular, .size = 18, .letter_spacing = 9}, INK);
    note(p, "spacing", 88);
    put(p, "1,111.17  0.408", 0, 120, (fsk_text_style){.font = p->regular, .size = 18, .features = "tnum, zero"}, INK);
    note(p, "tnum, zero", 120);
}

static void measuring(const page *p) {
    const char *text = "Jiggly";
    fsk_text_style style = {.font = p->italic, .size = 64, .align = FSK_TEXT_ALIGN_CENTER};
    fsk_text_metrics metrics;
    fsk_text_measure(text, &style, &metrics);
    fsk_canvas_translate(p->canvas, INSIDE / 2.0f, 76);
    fsk_canvas_fill_rect(p->canvas, metrics.box, fsk_paint_rgb(SKY, 0.16f));
    fsk_canvas_fill_rect(p->canvas, metrics.ink, fsk_paint_rgb(ROSE, 0.3f));
    fsk_canvas_fill_rect(p->canvas, (fsk_rect){-INSIDE / 2.0f, 0, INSIDE, 1}, solid(AMBER));
    put(p, text, 0, 0, style, INK);

    const char *names[] = {"line box", "ink", "baseline"};
    const uint32_t colors[] = {SKY, ROSE, AMBER};
    const fsk_text_align aligns[] = {FSK_TEXT_ALIGN_LEFT, FSK_TEXT_ALIGN_CENTER, FSK_TEXT_ALIGN_RIGHT};
    for (int i = 0; i < 3; i++)
        put(p, names[i], (float)(i - 1) * INSIDE / 2, 48,
            (fsk_text_style){.font = p->regular, .size = 12, .align = aligns[i]}, colors[i]);
}

static void turning(const page *p) {
    const char *months[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    fsk_text_style style = {.font = p->regular, .size = 13, .baseline = FSK_TEXT_BASELINE_MIDDLE};
    fsk_canvas_save(p->canvas);
    fsk_canvas_translate(p->canvas, 66, 66);
    fsk_canvas_rotate(p->canvas, 0.2f * p->time);
    for (size_t i = 0; i < SAMPLE_COUNT(months); i++) {
        fsk_canvas_fill_text(p->canvas, months[i], 36, 0, &style, solid(i % 3 ? INK : AMBER));
        fsk_canvas_rotate(p->canvas, FSK_PI / 6);
    }
    fsk_canvas_restore(p->canvas);

    float zoom = 7 + 2 * cosf(p->time);
    style.font = p->serif;
    style.align = FSK_TEXT_ALIGN_CENTER;
    fsk_canvas_translate(p->canvas, 208, 66);
    fsk_canvas_scale(p->canvas, zoom, zoom);
    fsk_canvas_fill_text(p->canvas, "&", 0, 0, &style, solid(ROSE));
}

static void init(sample *app) {
    page *p = app->state;
    fsk_canvas_create(app->device, &p->canvas);
    fsk_fonts_create(&(fsk_fonts_desc){.host = app->host}, &p->fonts);
    const char *family = p->file ? NULL : p->family;
    fsk_font_create(p->fonts, &(fsk_font_desc){.path = p->file, .family = family}, &p->regular);
    fsk_font_create(p->fonts, &(fsk_font_desc){.path = p->file, .family = family, .weight = 800}, &p->bold);
    fsk_font_create(p->fonts, &(fsk_font_desc){.path = p->file, .family = family, .italic = true}, &p->italic);
    fsk_font_create(p->fonts, &(fsk_font_desc){.family = "DejaVu Serif, serif"}, &p->serif);
    /* A variable font's contours overlap, which a stroke would show. */
    fsk_font_create(p->fonts, &(fsk_font_desc){.family = "DejaVu Sans, sans-serif", .weight = 700}, &p->outlined);
    fsk_text_layout_create("", &(fsk_text_style){.font = p->regular}, &p->paragraph);
}

static void frame(sample *app, sample_frame *frame) {
    static const struct {
        const char *title;
        void (*draw)(const page *p);
    } cards[] = {{"PARAGRAPHS", paragraph},          {"SCRIPTS AND EMOJI", scripts}, {"SIZES AND STYLES", sizes},
                 {"KERNING AND LIGATURES", shaping}, {"MEASURING", measuring},       {"ANY ANGLE, ANY SCALE", turning}};
    page *p = app->state;
    fsk_canvas *canvas = p->canvas;
    float width = (float)frame->width, height = (float)frame->height;
    float fit = fminf(width / PAGE_WIDTH, height / PAGE_HEIGHT);
    p->time = (float)frame->time;
    fsk_canvas_begin(canvas, &(fsk_canvas_frame){.target = frame->target, .clear = SAMPLE_BACKGROUND});
    fsk_canvas_transform(
        canvas, (fsk_matrix){fit, 0, 0, fit, (width - fit * PAGE_WIDTH) / 2, (height - fit * PAGE_HEIGHT) / 2});
    headline(p);
    for (size_t i = 0; i < SAMPLE_COUNT(cards); i++) {
        size_t column = i % 3, row = i / 3;
        fsk_canvas_save(canvas);
        fsk_canvas_translate(canvas, (float)(20 + column * (CARD_WIDTH + 16)), (float)(132 + row * (CARD_HEIGHT + 16)));
        fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){0, 0, CARD_WIDTH, CARD_HEIGHT}, 12, solid(CARD));
        put(p, cards[i].title, 16, 26, (fsk_text_style){.font = p->bold, .size = 10, .letter_spacing = 1.2f}, FAINT);
        fsk_canvas_translate(canvas, 16, 40);
        cards[i].draw(p);
        fsk_canvas_restore(canvas);
    }
    fsk_canvas_end(canvas);
    fsk_canvas_stats stats = fsk_canvas_get_stats(canvas);
    frame->stencil_refs = stats.stencil_refs;
    frame->clip_stamps = stats.clip_stamps;
}

static void shutdown(sample *app) {
    page *p = app->state;
    fsk_text_layout_destroy(p->paragraph);
    fsk_fonts_destroy(p->fonts);
    fsk_canvas_destroy(p->canvas);
}

int main(int argc, char **argv) {
    page state = {.family = "Inter, sans-serif"};
    sample_desc desc = {
        .name = "text",
        .help = "Shows text: filled, stroked, as a clip, in paragraphs, in many scripts, and at any angle.",
        .options = {{"family", "NAMES", "installed families to try, with commas between", .value = &state.family},
                    {"font", "FILE", "a font file to use in their place", .value = &state.file}},
        .depth_stencil = FSK_FORMAT_D24_S8,
        .state = &state,
        .init = init,
        .frame = frame,
        .shutdown = shutdown,
    };
    return sample_run(&desc, argc, argv);
}
