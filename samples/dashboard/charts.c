/* Charts are paths that are built afresh in each frame, and cut to their plot by a clip. */
#include "dashboard.h"

#include <math.h>
#include <stdio.h>

static const fsk_text_style AXIS = {.size = 11, .align = FSK_TEXT_ALIGN_CENTER, .features = "tnum"};

float reading(int channel, float at) {
    float phase = 1.7F * (float)channel;
    return 0.5F + 0.26F * sinf(0.21F * at + phase) + 0.15F * sinf(0.57F * at + 2 * phase) +
           0.07F * sinf(1.63F * at + 3 * phase);
}

/* A line through `count` readings from `first` on, over a wash that fades towards the bottom of `plot`. */
static void area_line(const sample_page *page, fsk_rect plot, int channel, float first, int count, uint32_t rgb) {
    float step = plot.width / (float)count, bottom = plot.y + plot.height;
    fsk_path *line = page_path(page);
    fsk_point last = {0, 0};
    for (int i = -1; i <= count + 2; i++) { /* Both ends lie beyond the clip. */
        float at = floorf(first) + (float)i;
        fsk_point next = {plot.x + (at - first) * step, bottom - plot.height * reading(channel, at)};
        /* Each reading is the control point of a curve between the midpoints on its two sides. */
        if (i < 0) fsk_path_move_to(line, next.x, next.y);
        else fsk_path_quad_to(line, last.x, last.y, (last.x + next.x) / 2, (last.y + next.y) / 2);
        last = next;
    }
    fsk_path_line_to(line, last.x, bottom + 4);
    fsk_path_line_to(line, plot.x - step, bottom + 4);

    fsk_gradient_stop stops[] = {{0, fsk_color_rgb(rgb, 0.35F)}, {1, fsk_color_rgb(rgb, 0)}};
    fsk_gradient wash = {.start = {0, plot.y}, .end = {0, bottom}, .stops = stops, .stop_count = 2};
    fsk_canvas_save(page->canvas);
    fsk_canvas_clip_rect(page->canvas, plot, 0);
    fsk_canvas_fill_path(page->canvas, line, FSK_FILL_NONZERO, fsk_paint_gradient(&wash));
    fsk_canvas_stroke_path(page->canvas, line, &(fsk_stroke){2, .join = FSK_JOIN_ROUND}, solid(rgb));
    fsk_canvas_restore(page->canvas);
}

void sparkline(const sample_page *page, fsk_rect area, int channel, uint32_t rgb) {
    enum { READINGS = 20 };
    area_line(page, area, channel, page->time - READINGS, READINGS, rgb);
}

/* Four bands, with a label on each line. */
static void value_axis(const sample_page *page, fsk_rect plot, int per_band, const char *unit) {
    fsk_text_style style = AXIS;
    style.align = FSK_TEXT_ALIGN_RIGHT;
    for (int i = 0; i <= 4; i++) {
        float y = roundf(plot.y + plot.height * (float)(4 - i) / 4);
        char text[16];
        snprintf(text, sizeof text, "%d%s", i * per_band, i ? unit : "");
        fsk_canvas_fill_rect(page->canvas, (fsk_rect){plot.x, y, plot.width, 1}, solid(RULE));
        page_text(page, text, plot.x - 8, y + 4, style, FAINT);
    }
}

static void legend_entry(const sample_page *page, float x, float y, const char *name, uint32_t rgb) {
    fsk_canvas_fill_circle(page->canvas, x + 4, y - 4, 4, solid(rgb));
    page_text(page, name, x + 15, y, (fsk_text_style){.size = 12}, INK);
}

static const struct {
    const char *name;
    uint32_t rgb;
} SERIES[] = {{"Cache", SKY}, {"Origin", VIOLET}};

/* A cursor on the reading `at`, with a card that floats beside it. */
static void readout(const sample_page *page, fsk_rect plot, float x, float at) {
    fsk_canvas *canvas = page->canvas;
    fsk_stroke dashed = {1, .dashes = (float[]){3}, .dash_count = 1};
    fsk_canvas_stroke_line(canvas, x, plot.y, x, plot.y + plot.height, &dashed, solid(FAINT));

    fsk_rect card = {roundf(x < plot.x + plot.width / 2 ? x + 14 : x - 146), plot.y + 6, 132, 56};
    fsk_canvas_save(canvas);
    fsk_canvas_set_shadow(canvas, (fsk_shadow){{0, 0, 0, 0.5F}, {0, 4}, 14});
    fsk_canvas_fill_rounded_rect(canvas, card, 8, solid(RULE));
    fsk_canvas_restore(canvas);
    for (int i = 0; i < 2; i++) {
        /* Where the curve of area_line() is: a quadratic B-spline of the three nearest readings. */
        float nearest = roundf(at), u = at - nearest;
        float value = (0.5F - u) * (0.5F - u) / 2 * reading(i, nearest - 1) + (0.75F - u * u) * reading(i, nearest) +
                      (0.5F + u) * (0.5F + u) / 2 * reading(i, nearest + 1);
        float y = plot.y + plot.height * (1 - value), baseline = card.y + (float)(22 + 20 * i);
        fsk_canvas_fill_circle(canvas, x, y, 5.5F, solid(SERIES[i].rgb));
        fsk_canvas_fill_circle(canvas, x, y, 2.5F, solid(CARD));
        char text[16];
        snprintf(text, sizeof text, "%.1fk", 40 * (double)value);
        legend_entry(page, card.x + 12, baseline, SERIES[i].name, SERIES[i].rgb);
        page_text(page, text, card.x + card.width - 12, baseline,
                  (fsk_text_style){page->bold, 12, FSK_TEXT_ALIGN_RIGHT, .features = "tnum"}, INK);
    }
}

void traffic_chart(const sample_page *page, fsk_rect area) {
    enum { SECONDS = 60 };
    fsk_rect plot = {area.x + 32, area.y + 8, area.width - 32, area.height - 28};
    float first = page->time - SECONDS, per_second = plot.width / SECONDS;
    value_axis(page, plot, 10, "k");
    for (int i = 1; i >= 0; i--) {
        area_line(page, plot, i, first, SECONDS, SERIES[i].rgb);
        legend_entry(page, area.x + area.width - (float)(130 - 76 * i), area.y - 16, SERIES[i].name, SERIES[i].rgb);
    }

    /* The times slide along with the lines. */
    fsk_canvas_save(page->canvas);
    fsk_canvas_clip_rect(page->canvas, (fsk_rect){plot.x, plot.y + plot.height, plot.width, 24}, 0);
    for (int i = 0; i <= SECONDS / 10 + 1; i++) {
        int at = 10 * ((int)floorf((first - 5) / 10) + i) + 5, clock = (14 * 3600 + 32 * 60 + at) % 86400;
        char text[16];
        snprintf(text, sizeof text, "%02d:%02d:%02d", clock / 3600, clock / 60 % 60, clock % 60);
        page_text(page, text, plot.x + ((float)at - first) * per_second, plot.y + plot.height + 18, AXIS, FAINT);
    }
    fsk_canvas_restore(page->canvas);

    float x = floorf(rect_contains(plot, page->pointer) ? page->pointer.x : plot.x + 0.8F * plot.width) + 0.5F;
    readout(page, plot, x, first + (x - plot.x) / per_second);
}

/* Each segment is a stroked arc. */
void region_ring(const sample_page *page, fsk_rect area) {
    static const struct {
        const char *name;
        int percent;
        uint32_t rgb;
    } REGIONS[] = {{"Europe", 42, SKY}, {"Americas", 28, VIOLET}, {"Asia", 19, MINT}, {"Other", 11, AMBER}};
    const float radius = 66, gap = 0.15F;
    float x = area.x + radius + 12, y = area.y + area.height / 2, angle = -FSK_PI / 2;
    for (int i = 0; i < 4; i++) {
        float sweep = 2 * FSK_PI * (float)REGIONS[i].percent / 100, baseline = y + (float)(32 * i - 44);
        fsk_path *arc = page_path(page);
        fsk_path_arc(arc, x, y, radius, angle + gap, angle + sweep - gap, false);
        fsk_canvas_stroke_path(page->canvas, arc, &(fsk_stroke){16, FSK_CAP_ROUND}, solid(REGIONS[i].rgb));
        angle += sweep;

        char text[16];
        snprintf(text, sizeof text, "%d%%", REGIONS[i].percent);
        legend_entry(page, x + radius + 32, baseline, REGIONS[i].name, REGIONS[i].rgb);
        page_text(page, text, area.x + area.width, baseline, (fsk_text_style){.size = 12, FSK_TEXT_ALIGN_RIGHT}, FAINT);
    }
    page_text(page, "2.4 TB", x, y + 4, (fsk_text_style){page->bold, 22, FSK_TEXT_ALIGN_CENTER}, INK);
    page_text(page, "today", x, y + 22, AXIS, FAINT);
}

/* Each stack is plain rectangles, in a clip that gives it its round top. */
void response_bars(const sample_page *page, fsk_rect area) {
    static const uint32_t COLORS[] = {MINT, AMBER, ROSE};
    static const float SHARES[] = {0.72F, 0.2F, 0.08F};
    enum { HOURS = 12 };
    fsk_canvas *canvas = page->canvas;
    fsk_rect plot = {area.x + 38, area.y + 8, area.width - 38, area.height - 28};
    value_axis(page, plot, 25, "M");
    for (int hour = 0; hour < HOURS; hour++) {
        float x = plot.x + roundf(plot.width * ((float)hour + 0.5F) / HOURS), bottom = plot.y + plot.height;
        float height = plot.height * (0.3F + 0.7F * reading(7, 2 * (float)hour));
        fsk_path *bar = page_path(page);
        fsk_path_add_rounded_rect(bar, (fsk_rect){x - 7, bottom - height, 14, height}, (float[]){5, 5, 0, 0});
        fsk_canvas_save(canvas);
        fsk_canvas_clip_path(canvas, bar, 0);
        float top = 1;
        for (int i = 2; i >= 0; i--) {
            fsk_canvas_fill_rect(canvas, (fsk_rect){x - 7, floorf(bottom - top * height), 14, height + 1},
                                 solid(COLORS[i]));
            top -= SHARES[i];
        }
        fsk_canvas_restore(canvas);

        char text[16];
        snprintf(text, sizeof text, "%02d:00", hour + 3);
        if (hour % 3 == 1) page_text(page, text, x, bottom + 18, AXIS, FAINT);
    }
}
