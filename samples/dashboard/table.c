/* A scrolling panel is a clip and a translation. Clips nest, so each row can have more of its own. */
#include "dashboard.h"

#include <math.h>
#include <stdio.h>

enum { HEADER_HEIGHT = 24, ROW_HEIGHT = 36, STRIPE = 0x191C26 };
enum { NAME_X = 12, STATE_X = 180, LOAD_X = 290, TREND_X = 460, LATENCY_RIGHT = 632 };

static const char *const SERVICES[] = {"api-gateway", "auth",     "billing",  "catalog",  "checkout", "image-resize",
                                       "inventory",   "mailer",   "payments", "profiles", "reports",  "scheduler",
                                       "search",      "shipping", "uploads",  "webhooks"};
enum { ROWS = SAMPLE_COUNT(SERVICES) };

static void row(const sample_page *page, int index, float width) {
    fsk_canvas *canvas = page->canvas;
    int channel = 10 + index;
    float load = reading(channel, page->time);
    bool busy = load > 0.62F;
    uint32_t rgb = busy ? AMBER : MINT;
    if (index % 2 == 0) fsk_canvas_fill_rect(canvas, (fsk_rect){0, 0, width, ROW_HEIGHT}, solid(STRIPE));
    page_text(page, SERVICES[index], NAME_X, 23, (fsk_text_style){.size = 13}, INK);

    fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){STATE_X, 8, 68, 20}, 10, fsk_paint_rgb(rgb, 0.15F));
    page_text(page, busy ? "Busy" : "Healthy", STATE_X + 34, 22,
              (fsk_text_style){page->bold, 11, FSK_TEXT_ALIGN_CENTER}, rgb);

    fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){LOAD_X, 15, 130, 6}, 3, solid(RULE));
    fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){LOAD_X, 15, 130 * load, 6}, 3, solid(rgb));
    sparkline(page, (fsk_rect){TREND_X, 6, 90, 24}, channel, SKY);

    char text[16];
    snprintf(text, sizeof text, "%.0f ms", 20 + 160 * (double)load);
    page_text(page, text, LATENCY_RIGHT, 23, (fsk_text_style){.size = 13, FSK_TEXT_ALIGN_RIGHT, .features = "tnum"},
              INK);
}

void service_table(const sample_page *page, fsk_rect area, table_scroll *scroll, float wheel) {
    fsk_canvas *canvas = page->canvas;
    fsk_rect view = {0, HEADER_HEIGHT, area.width, area.height - HEADER_HEIGHT};
    float most = ROWS * ROW_HEIGHT - view.height;
    if (wheel != 0 && rect_contains(area, page->pointer)) {
        scroll->by_hand = true;
        scroll->offset = fminf(fmaxf(scroll->offset - wheel * ROW_HEIGHT / 2, 0), most);
    }
    if (!scroll->by_hand) scroll->offset = roundf(most * (0.5F - 0.5F * cosf(0.3F * page->time)));

    fsk_canvas_save(canvas);
    fsk_canvas_translate(canvas, area.x, area.y);
    fsk_text_style heading = {.size = 10, .letter_spacing = 0.8F};
    page_text(page, "SERVICE", NAME_X, 14, heading, FAINT);
    page_text(page, "STATE", STATE_X, 14, heading, FAINT);
    page_text(page, "LOAD", LOAD_X, 14, heading, FAINT);
    page_text(page, "LAST 20 S", TREND_X, 14, heading, FAINT);
    heading.align = FSK_TEXT_ALIGN_RIGHT;
    page_text(page, "LATENCY", LATENCY_RIGHT, 14, heading, FAINT);

    fsk_canvas_clip_rounded_rect(canvas, view, 10, 0);
    fsk_canvas_fill_rect(canvas, view, solid(NIGHT));
    int first = (int)(scroll->offset / ROW_HEIGHT);
    for (int i = first; i < ROWS && (float)(i * ROW_HEIGHT) < scroll->offset + view.height; i++) {
        fsk_canvas_save(canvas);
        fsk_canvas_translate(canvas, 0, view.y + (float)(i * ROW_HEIGHT) - scroll->offset);
        row(page, i, view.width);
        fsk_canvas_restore(canvas);
    }

    float track = view.height - 12, thumb = track * view.height / (ROWS * ROW_HEIGHT);
    fsk_rect bar = {view.width - 9, view.y + 6 + (track - thumb) * scroll->offset / most, 4, thumb};
    fsk_canvas_fill_rounded_rect(canvas, bar, 2, fsk_paint_rgb(FAINT, 0.6F));
    fsk_canvas_restore(canvas);
}
