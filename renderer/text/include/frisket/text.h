/*
 * Text: fonts, layout, and drawing on a canvas.
 *
 *     fsk_fonts_create(NULL, &fonts);
 *     fsk_font_create(fonts, &(fsk_font_desc){.family = "sans-serif"}, &font);
 *     fsk_canvas_fill_text(canvas, "Hello", 20, 40, &(fsk_text_style){.font = font, .size = 24}, paint);
 *
 * Text is UTF-8, in which each malformed sequence stands for U+FFFD, and places in it are byte offsets. It is shaped,
 * put in visual order, and broken at its newlines. Characters that the font lacks come from other fonts.
 * Only drawing needs a canvas. One thread at a time uses an fsk_fonts, with its fonts and layouts.
 */
#ifndef FRISKET_TEXT_H
#define FRISKET_TEXT_H

#include <frisket/glyphs.h>

FSK_BEGIN_DECLS

/** The most bytes in one text, and in one font. More is FSK_ERROR_LIMIT. */
enum { FSK_MAX_TEXT_BYTES = 4 << 20, FSK_MAX_FONT_BYTES = 256 << 20 };

/* ---- Fonts ---- */

/** What fonts share: the list of installed fonts, which is read when first needed, and the caches. */
typedef struct fsk_fonts fsk_fonts;

typedef struct fsk_fonts_desc {
    fsk_host host;
    bool no_system_fonts; /**< Uses only the files and data that are given, so text is the same on every machine. */
    size_t cache_bytes;   /**< For each cache: of strings, of outlines and of fallbacks. Default: 16 MiB. */
} fsk_fonts_desc;

/** Creates a collection with no fonts. `desc` may be NULL. It serves any number of canvases. */
FSK_API fsk_result fsk_fonts_create(const fsk_fonts_desc *desc, fsk_fonts **fonts);

/** Destroys a collection, and those of its fonts that are left. Layouts keep what they need. NULL is ignored. */
FSK_API void fsk_fonts_destroy(fsk_fonts *fonts);

/** A typeface in one weight and slant, at any size. */
typedef struct fsk_font fsk_font;

/** Give one of `path`, `data` and `family`. The formats are TrueType, OpenType, their collections, and WOFF. */
typedef struct fsk_font_desc {
    const char *path;
    fsk_data data; /**< It is copied. */
    /** Installed families as in CSS: "Inter, 'Noto Sans', sans-serif". Failing all, the closest font is taken. */
    const char *family;
    int32_t index;      /**< Of the font within a collection's file or data. */
    int32_t weight;     /**< 1 to 1000, where 400 is regular and 700 bold. Default: the file's own, or 400. */
    bool italic;        /**< Where there is no italic or bold, the outlines are slanted or thickened. */
    fsk_font *fallback; /**< Is asked for missing characters, as are its own fallbacks, before the installed fonts. */
} fsk_font_desc;

/** Loads a font. One that is too damaged to open is FSK_ERROR_BAD_DATA; in one that opens, damaged glyphs are blank. */
FSK_API fsk_result fsk_font_create(fsk_fonts *fonts, const fsk_font_desc *desc, fsk_font **font);

/** Destroys a font. Layouts and fonts that use it go on working, and earlier draws still show. NULL is ignored. */
FSK_API void fsk_font_destroy(fsk_font *font);

/** Lengths are in ems, so multiply them by the size. */
typedef struct fsk_font_info {
    const char *family; /**< Of the font that was found. */
    int32_t weight;
    bool italic;
    float ascent, descent, line_gap; /**< Above the baseline, below it, and between lines. */
    float cap_height, x_height;
    float underline_offset, underline_thickness; /**< The offset is of its top, down from the baseline. */
} fsk_font_info;

/** Describes a font. The result lasts as long as the font. */
FSK_API const fsk_font_info *fsk_font_get_info(const fsk_font *font);

/* ---- Styles ---- */

/** With no width, which part of each line is at x. With one, where each line goes between x and x + width. */
typedef enum fsk_text_align {
    /** Left, or right for FSK_TEXT_RIGHT_TO_LEFT. With a width, also right for a paragraph that is found to be so. */
    FSK_TEXT_ALIGN_START,
    FSK_TEXT_ALIGN_END,
    FSK_TEXT_ALIGN_LEFT,
    FSK_TEXT_ALIGN_CENTER,
    FSK_TEXT_ALIGN_RIGHT,
    FSK_TEXT_ALIGN_JUSTIFY, /**< Widens the spaces of wrapped lines. Other lines go at the start. */
} fsk_text_align;

/** Which part of the text is at y. */
typedef enum fsk_text_baseline {
    FSK_TEXT_BASELINE_ALPHABETIC,  /**< The line that the first line's Latin letters stand on. */
    FSK_TEXT_BASELINE_TOP,         /**< The top of the first line. */
    FSK_TEXT_BASELINE_MIDDLE,      /**< Half way between the top and the bottom. */
    FSK_TEXT_BASELINE_BOTTOM,      /**< The bottom of the last line. */
    FSK_TEXT_BASELINE_HANGING,     /**< The line that the first line's Devanagari hangs from. */
    FSK_TEXT_BASELINE_IDEOGRAPHIC, /**< The bottom of the first line's ideographs. */
} fsk_text_baseline;

/** A paragraph's direction. Within it, each script runs its own way. */
typedef enum fsk_text_direction {
    FSK_TEXT_DIRECTION_AUTO, /**< That of its first letter. */
    FSK_TEXT_LEFT_TO_RIGHT,
    FSK_TEXT_RIGHT_TO_LEFT,
} fsk_text_direction;

/** Only the font is needed. Text is empty if a number here is not finite, or if its size is negative. */
typedef struct fsk_text_style {
    fsk_font *font;
    float size; /**< Of the em, in the canvas's units. Default: 16. */
    fsk_text_align align;
    fsk_text_baseline baseline;
    float width;          /**< Lines wrap to this, within a word if they must. Default: they do not wrap. */
    int32_t max_lines;    /**< If there is more, the last line ends in an ellipsis. Default: no limit. */
    float line_height;    /**< As a multiple of the size. Default: the font's own. */
    float letter_spacing; /**< Is added after each character, except in joined scripts. It turns ligatures off. */
    bool no_kerning, no_ligatures;
    /** Small text has its baselines on whole pixels: crisper at rest, but it moves up and down in steps. */
    bool snap_baseline;
    fsk_text_direction direction;
    const char *language; /**< A BCP 47 tag such as "sr", which picks letter forms and fallback fonts. */
    const char *features; /**< Up to 16 OpenType features, as in "tnum, ss01, calt=0". */
} fsk_text_style;

/* ---- Strings. These shape a string once, and find it again in the cache. ---- */

/** Fills text. Colour glyphs keep their own colours, and take the alpha of a plain paint. */
FSK_API void fsk_canvas_fill_text(fsk_canvas *canvas, const char *text, float x, float y, const fsk_text_style *style,
                                  fsk_paint paint);

/** Strokes the outlines of text. `stroke` may be NULL. */
FSK_API void fsk_canvas_stroke_text(fsk_canvas *canvas, const char *text, float x, float y, const fsk_text_style *style,
                                    const fsk_stroke *stroke, fsk_paint paint);

/** Narrows the clip to the outlines of text. */
FSK_API void fsk_canvas_clip_text(fsk_canvas *canvas, const char *text, float x, float y, const fsk_text_style *style,
                                  fsk_clip_flags flags);

/** Adds the outlines of text, which are for the nonzero rule. A glyph that is a bitmap has none. */
FSK_API fsk_result fsk_path_add_text(fsk_path *path, const char *text, float x, float y, const fsk_text_style *style);

/** Rectangles are relative to the point that the text is drawn at. */
typedef struct fsk_text_metrics {
    fsk_rect box; /**< Round the lines. For one line, its width is the advance. */
    fsk_rect ink; /**< Round what is drawn. All zero if nothing is. */
    int32_t line_count;
    bool truncated; /**< `max_lines` left something out. */
} fsk_text_metrics;

/** Measures text. After an error the metrics are all zero. */
FSK_API fsk_result fsk_text_measure(const char *text, const fsk_text_style *style, fsk_text_metrics *metrics);

/* ---- Layouts: text that is kept laid out, and can be asked about. Points are relative to where it is drawn. ---- */

typedef struct fsk_text_layout fsk_text_layout;

/** Lays out a string. Neither it nor the style need last. */
FSK_API fsk_result fsk_text_layout_create(const char *text, const fsk_text_style *style, fsk_text_layout **layout);

/**
 * Lays out `length` bytes in place of the old text, in the same memory, with a font from the same collection.
 * If only the width, alignment or line limit differ, nothing is shaped again. After an error the layout is empty.
 */
FSK_API fsk_result fsk_text_layout_update(fsk_text_layout *layout, const char *text, size_t length,
                                          const fsk_text_style *style);

/** Destroys a layout. NULL is ignored. */
FSK_API void fsk_text_layout_destroy(fsk_text_layout *layout);

/** As fsk_canvas_fill_text(). Lines that are out of sight cost next to nothing. */
FSK_API void fsk_canvas_fill_layout(fsk_canvas *canvas, const fsk_text_layout *layout, float x, float y,
                                    fsk_paint paint);

/** As fsk_path_add_text(), which is the way to stroke a layout or to clip to it. */
FSK_API fsk_result fsk_path_add_layout(fsk_path *path, const fsk_text_layout *layout, float x, float y);

/** As fsk_text_measure(). */
FSK_API fsk_text_metrics fsk_text_layout_get_metrics(const fsk_text_layout *layout);

typedef struct fsk_text_line {
    size_t start, end; /**< Its bytes, with its newline, and less any that an ellipsis stands for. */
    fsk_rect box;      /**< Without the spaces at which it wrapped. */
    float baseline;
    bool right_to_left; /**< Its paragraph's direction. */
} fsk_text_line;

/** Describes a line. All zero if there is no such line. */
FSK_API fsk_text_line fsk_text_layout_get_line(const fsk_text_layout *layout, int32_t index);

/** A character is what a reader takes for one: a letter with its accents, or a whole emoji. */
typedef struct fsk_text_hit {
    size_t start, end; /**< The bytes of the nearest character. They are equal on an empty line. */
    size_t caret;      /**< Where a click there puts the caret. */
    int32_t line;
    bool inside; /**< The point is on that character, and not just near it. */
} fsk_text_hit;

/** Finds the character at a point. */
FSK_API fsk_text_hit fsk_text_layout_hit(const fsk_text_layout *layout, float x, float y);

/** The caret before the character that holds byte `offset`, or after the last: as high as its line, with no width. */
FSK_API fsk_rect fsk_text_layout_get_caret(const fsk_text_layout *layout, size_t offset);

/**
 * Gives the rectangles that highlight the characters from byte `start` up to `end`. A line that mixes directions may
 * have several. It stores at most `capacity`, and returns how many there are.
 */
FSK_API size_t fsk_text_layout_get_selection(const fsk_text_layout *layout, size_t start, size_t end, fsk_rect *rects,
                                             size_t capacity);

/** Gives the glyphs that are not in colour, for an exporter or for effects. They last until the layout changes. */
FSK_API fsk_glyph_run fsk_text_layout_get_glyphs(const fsk_text_layout *layout);

/** Where a layout's glyphs come from, which tells an exporter how it can save them. */
typedef enum fsk_text_source {
    FSK_TEXT_SOURCE_INSTALLED, /**< All from one installed font, as it is: another program can find them by name. */
    FSK_TEXT_SOURCE_OUTLINES,  /**< From a given file, a fallback, or a made-up bold or italic. */
    FSK_TEXT_SOURCE_COLOR,     /**< Some are in colour, so their outlines are not enough. */
} fsk_text_source;

/** Says which. It looks at every glyph. */
FSK_API fsk_text_source fsk_text_layout_get_source(const fsk_text_layout *layout);

/* ---- For code that handles text, but must also link without this library ---- */

/** The functions above that keep, draw and describe a layout. */
typedef struct fsk_text_engine {
    fsk_result (*create)(const char *text, const fsk_text_style *style, fsk_text_layout **layout);
    fsk_result (*update)(fsk_text_layout *layout, const char *text, size_t length, const fsk_text_style *style);
    void (*destroy)(fsk_text_layout *layout);
    void (*fill)(fsk_canvas *canvas, const fsk_text_layout *layout, float x, float y, fsk_paint paint);
    fsk_result (*add_to_path)(fsk_path *path, const fsk_text_layout *layout, float x, float y);
    fsk_text_metrics (*get_metrics)(const fsk_text_layout *layout);
    fsk_text_line (*get_line)(const fsk_text_layout *layout, int32_t index);
    const fsk_font_info *(*get_font_info)(const fsk_font *font);
    fsk_text_source (*get_source)(const fsk_text_layout *layout);
} fsk_text_engine;

/** The table of them. */
FSK_API const fsk_text_engine *fsk_text_get_engine(void);

FSK_END_DECLS
#endif
