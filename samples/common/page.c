#include "page.h"

#include <math.h>

enum { HEADING_HEIGHT = 60 };

void page_create(sample *app, sample_page *page) {
    const char *family = "Inter, sans-serif";
    fsk_canvas_create(app->device, &page->canvas);
    fsk_path_create(&app->host, &page->scratch);
    fsk_fonts_create(&(fsk_fonts_desc){.host = app->host}, &page->fonts);
    fsk_font_create(page->fonts, &(fsk_font_desc){.family = family}, &page->regular);
    fsk_font_create(page->fonts, &(fsk_font_desc){.family = family, .weight = 600}, &page->bold);
}

void page_destroy(sample_page *page) {
    fsk_fonts_destroy(page->fonts);
    fsk_path_destroy(page->scratch);
    fsk_canvas_destroy(page->canvas);
}

void page_begin(sample_page *page, const sample *app, const sample_frame *frame) {
    float width = (float)app->desc->width, height = (float)app->desc->height;
    float ratio = fminf((float)frame->width / width, (float)frame->height / height);
    fsk_canvas_begin(page->canvas,
                     &(fsk_canvas_frame){frame->target, .pixel_ratio = ratio, .clear = fsk_color_rgb(NIGHT, 1)});

    /* The margins are whole pixels, to keep edges sharp. */
    float left = roundf(((float)frame->width - ratio * width) / 2);
    float top = roundf(((float)frame->height - ratio * height) / 2);
    fsk_canvas_translate(page->canvas, left / ratio, top / ratio);
    page->pointer = (fsk_point){(frame->pointer_x - left) / ratio, (frame->pointer_y - top) / ratio};
    page->time = (float)frame->time;
}

void page_end(sample_page *page, sample_frame *frame) {
    fsk_canvas_end(page->canvas);
    fsk_canvas_stats stats = fsk_canvas_get_stats(page->canvas);
    frame->stencil_refs = stats.stencil_refs;
    frame->clip_stamps = stats.clip_stamps;
}

fsk_path *page_path(const sample_page *page) {
    fsk_path_reset(page->scratch);
    return page->scratch;
}

void page_text(const sample_page *page, const char *text, float x, float y, fsk_text_style style, uint32_t rgb) {
    if (!style.font) style.font = page->regular;
    style.snap_baseline = true;
    fsk_canvas_fill_text(page->canvas, text, x, y, &style, solid(rgb));
}

void page_title(const sample_page *page, const char *title, const char *subtitle) {
    fsk_text_style style = {page->bold, 22};
    fsk_text_metrics metrics;
    fsk_text_measure(title, &style, &metrics);
    page_text(page, title, 20, 39, style, INK);
    page_text(page, subtitle, 34 + metrics.box.width, 39, (fsk_text_style){.size = 13}, FAINT);
}

void page_begin_card(const sample_page *page, int column, int row, int span, const char *title, const char *caption) {
    fsk_canvas_save(page->canvas);
    fsk_canvas_translate(page->canvas, (float)(CARD_GAP + column * (CARD_WIDTH + CARD_GAP)),
                         (float)(HEADING_HEIGHT + row * (CARD_HEIGHT + CARD_GAP)));
    fsk_rect card = {0, 0, (float)(span * (CARD_WIDTH + CARD_GAP) - CARD_GAP), CARD_HEIGHT};
    fsk_canvas_fill_rounded_rect(page->canvas, card, CARD_RADIUS, solid(CARD));
    page_text(page, title, 16, CARD_PICTURE_HEIGHT + 18, (fsk_text_style){page->bold, 13}, INK);
    page_text(page, caption, 16, CARD_PICTURE_HEIGHT + 35, (fsk_text_style){.size = 11}, FAINT);
}
