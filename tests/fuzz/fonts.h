/* One collection of fonts for all inputs, since listing the installed ones takes far longer than an input does. */
#ifndef FRISKET_TESTS_FUZZ_FONTS_H
#define FRISKET_TESTS_FUZZ_FONTS_H

#include "kit.h"

#include <frisket/text.h>

#include <stdlib.h>

static fsk_fonts *shared_fonts;
static fsk_font *shared_font;

/* LeakSanitizer cannot follow fontconfig's pointers, so what is left alive would look lost. */
static void close_fonts(void) {
    fsk_font_destroy(shared_font);
    fsk_fonts_destroy(shared_fonts);
}

static void open_fonts_once(void) {
    if (shared_fonts) return;
    REQUIRE(fsk_fonts_create(NULL, &shared_fonts) == FSK_OK);
    REQUIRE(fsk_font_create(shared_fonts, &(fsk_font_desc){.family = "sans-serif"}, &shared_font) == FSK_OK);
    atexit(close_fonts);
}

#endif
