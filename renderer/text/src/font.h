/* Collections, fonts and faces. A face is one file's glyphs; a font is a face and the way to its fallbacks. */
#ifndef FRISKET_TEXT_FONT_H
#define FRISKET_TEXT_FONT_H

#include "canvas/memo.h"
#include "gpu/gauge.h"

#include <frisket/text.h>

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <hb.h>
#include FT_FREETYPE_H
#include FT_SYSTEM_H

enum { FSKI_ASCII_COUNT = 128 };

typedef struct fski_face {
    fsk_glyph_face glyphs; /* its `user` is this face */
    fsk_fonts *fonts;
    struct fski_face *next; /* among the installed ones */
    uint8_t *bytes;         /* NULL for an installed one, which FreeType maps */
    FT_Face outlines;
    hb_font_t *shaper; /* it works in the font's units */
    float unit;        /* in ems */
    float slant;       /* made up, as is the next */
    int32_t thickening;
    bool has_layers, has_pictures;
    bool has_ascii[FSKI_ASCII_COUNT];
    fsk_font_info info;
    float hanging, ideographic; /* baselines, down from the alphabetic one */
} fski_face;

/* An installed font that might stand in for another. */
typedef struct fski_candidate {
    FcPattern *pattern;
    FcCharSet *characters; /* NULL once it has failed to open */
    bool color;
    fski_face *face; /* NULL until it is needed */
} fski_candidate;

struct fsk_font {
    fsk_fonts *fonts;
    fsk_font *next, **link; /* in the collection's list; `link` points to this font */
    size_t references;
    uint64_t serial; /* no other font of the collection ever has it */
    fski_face *face;
    fsk_font *fallback;
    int32_t weight; /* and slant, that the installed fonts are sorted by */
    bool italic;
    FcFontSet *sorted;
    fski_candidate *candidates; /* one for each of those, best first */
};

struct fsk_fonts {
    fsk_host host;
    fsk_host quiet;    /* the same memory, for calls whose failure is reported by their caller */
    size_t references; /* the owner's, and each layout's */
    struct FT_MemoryRec_ memory;
    FT_Library freetype;
    size_t freetype_failures; /* of its allocations */
    bool no_system_fonts;
    FcConfig *config;
    fski_face *installed;
    fsk_font *first_font;
    uint64_t fonts_made;
    fski_memo outlines, strings, choices;
    fski_gauge gauge; /* of the strings that a frame draws */
    uint64_t frame;   /* of the canvas that drew the last */

    /* Working memory. */
    hb_buffer_t *buffer;
    fsk_text_layout *layout;
    fsk_path *path;
    FSKI_ARRAY(uint8_t) pixels;
};

void fski_fonts_empty_caches(fsk_fonts *fonts);
void fski_fonts_release(fsk_fonts *fonts);

/* ---- Faces ---- */

typedef struct fski_face_desc {
    const char *path; /* of an installed font, or NULL */
    uint8_t *bytes;   /* which the face takes over, even if it fails to open */
    size_t size;
    int32_t index, weight;
    bool italic;
} fski_face_desc;

/* Sends no message. An installed face is opened once, and belongs to the collection. */
fsk_result fski_face_open(fsk_fonts *fonts, const fski_face_desc *desc, fski_face **face);
void fski_face_close(fski_face *face);

static inline fski_face *fski_face_of(const fsk_glyph *glyph) { return glyph->face->user; }

/* The callbacks of an fsk_glyph_face. */
bool fski_face_add_outline(void *user, uint32_t glyph, const fsk_matrix *matrix, fsk_path *path);
bool fski_face_get_picture(void *user, uint32_t glyph, int32_t pixels_per_em, fsk_glyph_picture *picture);

/* The bounds of a glyph's outline, or else of its picture, in ems. False if memory ran out. */
bool fski_face_get_ink(fski_face *face, uint32_t glyph, fsk_rect *ink);

/* Whether a glyph is a picture, or has layers. */
bool fski_face_is_colored(const fski_face *face, uint32_t glyph);

/* One outline of a coloured glyph. */
typedef struct fski_layer {
    fsk_glyph glyph;
    fsk_color color;
    bool takes_paint; /* in place of that colour */
} fski_layer;

/* Gives a glyph's layers from the bottom up, and returns false past the last. */
bool fski_glyph_get_layer(const fsk_glyph *glyph, unsigned index, fski_layer *layer);

/* ---- Installed fonts, and fallback ---- */

/* Sets the font's face to the best match for `desc`. Sends no message. */
fsk_result fski_font_match(fsk_font *font, const fsk_font_desc *desc);

/* One character, as a reader counts them. */
typedef struct fski_grapheme {
    const uint32_t *points;
    size_t count;
    const char *language; /* or NULL */
} fski_grapheme;

/* The face to show a grapheme in, or the font's own if there is none. NULL if memory ran out. */
fski_face *fski_font_choose_face(fsk_font *font, fski_grapheme grapheme);

/* Whether it is shown in colour with no selector after it. */
bool fski_is_emoji_by_default(uint32_t point);

#endif
