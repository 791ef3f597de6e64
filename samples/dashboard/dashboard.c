/*
 * A whole interface, drawn from nothing in every frame: there are no widgets to keep in step with the figures.
 * This file lays it out. charts.c has the charts, and table.c the scrolling panel.
 */
#include "dashboard.h"

#include <math.h>
#include <stdio.h>

enum { PAGE_WIDTH = 1280, PAGE_HEIGHT = 720, LEFT = 216, PADDING = 18 };

typedef struct scene {
    sample_page page;
    table_scroll scroll;
} scene;

/* Icons are SVG path data, 16 units square. */
static const struct {
    const char *name, *icon;
} SECTIONS[] = {
    {"Overview", "M1 1h5v5h-5z M10 1h5v5h-5z M1 10h5v5h-5z M10 10h5v5h-5z"},
    {"Traffic", "M0 8h3l3 -6l4 12l3 -6h3"},
    {"Services", "M1 2h14v5h-14z M1 10h14v5h-14z M4 4.5h1 M4 12.5h1"},
    {"Regions", "M8 1a7 7 0 0 0 0 14a7 7 0 0 0 0 -14q-6 7 0 14q6 -7 0 -14 M1 8h14"},
    {"Alerts", "M1.5 12h13l-2 -3v-3a4.5 4.5 0 0 0 -9 0v3z M6.5 15h3"},
    {"Settings", "M1 4h7 M12 4h3 M10 1.5v5 M1 12h3 M8 12h7 M6 9.5v5"},
};

bool rect_contains(fsk_rect rect, fsk_point point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y && point.y < rect.y + rect.height;
}

static void stroke_icon(const sample_page *page, const char *icon, float x, float y, uint32_t rgb) {
    fsk_path *path = page_path(page);
    fsk_path_add_svg(path, icon);
    fsk_canvas_save(page->canvas);
    fsk_canvas_translate(page->canvas, x, y);
    fsk_canvas_stroke_path(page->canvas, path, &(fsk_stroke){1.5F, FSK_CAP_ROUND, FSK_JOIN_ROUND}, solid(rgb));
    fsk_canvas_restore(page->canvas);
}

static void sidebar(const sample_page *page) {
    fsk_canvas *canvas = page->canvas;
    fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){16, 16, 184, PAGE_HEIGHT - 32}, CARD_RADIUS, solid(CARD));
    fsk_gradient_stop stops[] = {{0, fsk_color_rgb(SKY, 1)}, {1, fsk_color_rgb(VIOLET, 1)}};
    fsk_gradient brand = {.start = {34, 34}, .end = {62, 62}, .stops = stops, .stop_count = 2};
    fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){34, 34, 28, 28}, 8, fsk_paint_gradient(&brand));
    stroke_icon(page, SECTIONS[1].icon, 40, 40, NIGHT);
    page_text(page, "Monitor", 72, 54, (fsk_text_style){page->bold, 16}, INK);

    for (size_t i = 0; i < SAMPLE_COUNT(SECTIONS); i++) {
        fsk_rect item = {26, (float)(88 + 42 * i), 164, 36};
        if (i == 0 || rect_contains(item, page->pointer))
            fsk_canvas_fill_rounded_rect(canvas, item, 8, fsk_paint_rgb(SKY, i ? 0.05F : 0.14F));
        stroke_icon(page, SECTIONS[i].icon, 40, item.y + 10, i ? FAINT : SKY);
        page_text(page, SECTIONS[i].name, 72, item.y + 23, (fsk_text_style){.size = 13}, i ? FAINT : INK);
    }

    page_text(page, "Monthly transfer", 34, 644, (fsk_text_style){.size = 12}, INK);
    fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){34, 656, 148, 6}, 3, solid(RULE));
    brand.end = (fsk_point){135, 34};
    fsk_canvas_fill_rounded_rect(canvas, (fsk_rect){34, 656, 0.68F * 148, 6}, 3, fsk_paint_gradient(&brand));
    page_text(page, "68 of 100 TB", 34, 682, (fsk_text_style){.size = 11}, FAINT);
}

static void heading(const sample_page *page) {
    page_text(page, "Overview", LEFT + 4, 46, (fsk_text_style){page->bold, 22}, INK);
    fsk_rect badge = {PAGE_WIDTH - 88, 24, 72, 28};
    float pulse = fmodf(page->time / 1.5F + 0.4F, 1);
    fsk_canvas_fill_rounded_rect(page->canvas, badge, 14, solid(CARD));
    fsk_canvas_fill_circle(page->canvas, badge.x + 18, 38, 4 + 6 * pulse, fsk_paint_rgb(MINT, 0.5F * (1 - pulse)));
    fsk_canvas_fill_circle(page->canvas, badge.x + 18, 38, 4, solid(MINT));
    page_text(page, "Live", badge.x + 33, 42, (fsk_text_style){.size = 12}, INK);
    page_text(page, "Production · 16 services", badge.x - 14, 42, (fsk_text_style){.size = 12, FSK_TEXT_ALIGN_RIGHT},
              FAINT);
}

static void tiles(const sample_page *page) {
    static const struct {
        const char *name, *unit;
        float least, most;
        uint32_t rgb;
    } TILES[] = {{"Open connections", "k", 60, 95, SKY},
                 {"Median latency", " ms", 30, 60, VIOLET},
                 {"Cache hit rate", "%", 52, 66, MINT},
                 {"Errors per minute", "", 4, 30, ROSE}};
    for (int i = 0; i < 4; i++) {
        fsk_rect tile = {(float)(LEFT + 266 * i), 72, 250, 96};
        fsk_canvas_fill_rounded_rect(page->canvas, tile, CARD_RADIUS, solid(CARD));
        fsk_canvas_save(page->canvas);
        fsk_canvas_clip_rounded_rect(page->canvas, tile, CARD_RADIUS, 0);
        sparkline(page, (fsk_rect){tile.x + 136, tile.y + 34, 114, 62}, 2 + i, TILES[i].rgb);
        fsk_canvas_restore(page->canvas);

        char text[32];
        float value = TILES[i].least + (TILES[i].most - TILES[i].least) * reading(2 + i, floorf(page->time));
        snprintf(text, sizeof text, "%.1f%s", (double)value, TILES[i].unit);
        page_text(page, TILES[i].name, tile.x + PADDING, tile.y + 30, (fsk_text_style){.size = 12}, FAINT);
        page_text(page, text, tile.x + PADDING, tile.y + 70, (fsk_text_style){page->bold, 26, .features = "tnum"}, INK);
    }
}

/* Draws a panel, and gives the room under its title. */
static fsk_rect panel(const sample_page *page, fsk_rect rect, const char *title) {
    fsk_canvas_fill_rounded_rect(page->canvas, rect, CARD_RADIUS, solid(CARD));
    page_text(page, title, rect.x + PADDING, rect.y + 30, (fsk_text_style){page->bold, 14}, INK);
    return (fsk_rect){rect.x + PADDING, rect.y + 46, rect.width - 2 * PADDING, rect.height - 46 - PADDING};
}

static void draw(sample *app, sample_frame *frame) {
    scene *self = app->state;
    sample_page *page = &self->page;
    page_begin(page, app, frame);
    sidebar(page);
    heading(page);
    tiles(page);
    traffic_chart(page, panel(page, (fsk_rect){LEFT, 184, 692, 252}, "Requests per second"));
    region_ring(page, panel(page, (fsk_rect){924, 184, 340, 252}, "Transfer by region"));
    service_table(page, panel(page, (fsk_rect){LEFT, 452, 692, 252}, "Services"), &self->scroll, frame->wheel);
    response_bars(page, panel(page, (fsk_rect){924, 452, 340, 252}, "Responses: fast, slow and failed"));
    page_end(page, frame);
}

static void init(sample *app) { page_create(app, &((scene *)app->state)->page); }

static void destroy(sample *app) { page_destroy(&((scene *)app->state)->page); }

int main(int argc, char **argv) {
    scene state = {0};
    sample_desc desc = {
        .name = "dashboard",
        .help = "A live dashboard. Point at the chart, and turn the wheel over the table.",
        .width = PAGE_WIDTH,
        .height = PAGE_HEIGHT,
        .depth_stencil = FSK_FORMAT_D24_S8,
        .state = &state,
        .init = init,
        .frame = draw,
        .shutdown = destroy,
    };
    return sample_run(&desc, argc, argv);
}
