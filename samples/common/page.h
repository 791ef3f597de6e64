/* What the canvas's samples share: a canvas with a page of fixed size fitted to the frame, two fonts and a palette. */
#ifndef FRISKET_SAMPLE_PAGE_H
#define FRISKET_SAMPLE_PAGE_H

#include "sample.h"

#include <frisket/layers.h>
#include <frisket/text.h>

enum { NIGHT = 0x14171F, CARD = 0x1E222D, RULE = 0x2E3444, FAINT = 0x8B93A7, INK = 0xE9ECF3 };
enum { AMBER = 0xFFB454, ROSE = 0xFF6B8B, VIOLET = 0x9D7BFF, SKY = 0x5CC8FF, MINT = 0x4FE0B0 };

/* A card has its picture at the top, and its caption under that. */
enum { CARD_WIDTH = 220, CARD_HEIGHT = 224, CARD_PICTURE_HEIGHT = 176, CARD_RADIUS = 12, CARD_GAP = 16 };

typedef struct sample_page {
    fsk_canvas *canvas;
    fsk_fonts *fonts;
    fsk_font *regular, *bold;
    fsk_path *scratch;
    float time;        /* In seconds. */
    fsk_point pointer; /* On the page. */
} sample_page;

void page_create(sample *app, sample_page *page);
void page_destroy(sample_page *page);

/* Begins a frame in which the sample's default size, in units, is as large as fits, and centred. */
void page_begin(sample_page *page, const sample *app, const sample_frame *frame);
void page_end(sample_page *page, sample_frame *frame);

/* An empty path, which lasts until the next call. */
fsk_path *page_path(const sample_page *page);

/* One line of text on a baseline at `y`. The font defaults to the regular one. */
void page_text(const sample_page *page, const char *text, float x, float y, fsk_text_style style, uint32_t rgb);

/* The page's heading. */
void page_title(const sample_page *page, const char *title, const char *subtitle);

/* Draws a card, `span` columns wide, in the grid under the heading. Saves the state, and moves to its top left. */
void page_begin_card(const sample_page *page, int column, int row, int span, const char *title, const char *caption);

static inline fsk_paint solid(uint32_t rgb) { return fsk_paint_rgb(rgb, 1); }

#endif
