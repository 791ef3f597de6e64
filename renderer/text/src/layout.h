/*
 * Laying out text. The unit of work is the cell: one character, as a reader counts them.
 *
 *   characters.c  decodes the text into cells, and finds their directions and where lines may break
 *   shape.c       gives runs of cells that share a face, script and direction their glyphs and advances
 *   lines.c       fits cells into lines, puts each line in visual order, and places the glyphs
 *
 * All lengths are in ems, so that one result serves every size. The first two stages do not depend on the width.
 */
#ifndef FRISKET_TEXT_LAYOUT_H
#define FRISKET_TEXT_LAYOUT_H

#include "font.h"

#include <hb.h>

enum { FSKI_MAX_FEATURES = 16 };

typedef struct fski_cell {
    uint32_t offset, first_point;
    uint32_t first_glyph, glyph_count; /* among the shaped ones; a ligature's all belong to its leftmost cell */
    float advance;                     /* a ligature's is shared out */
    float x, width;                    /* in its line, after tabs and justification */
    uint8_t level;                     /* of bidirectional embedding: odd runs from right to left */
    bool space : 1, tab : 1, newline : 1, soft_hyphen : 1;
    bool invisible : 1;   /* a control character, which is not shaped */
    bool may_break : 1;   /* after it */
    bool in_ligature : 1; /* with the cell before */
    bool in_rtl_paragraph : 1;
} fski_cell;

typedef struct fski_line {
    uint32_t first, end; /* cells */
    uint32_t hanging;    /* the first of the spaces and the newline at its end that take no room */
    uint32_t mark;       /* the cell of the ellipsis or hyphen that ends it, or 0 */
    float x, width;
    bool right_to_left, wrapped;
} fski_line;

/* All that drawing and measuring need, whether it is in a layout or in the cache of strings. */
typedef struct fski_block {
    const fsk_glyph *plain, *colored;
    const fsk_glyph_row *rows; /* of the plain glyphs */
    uint32_t plain_count, colored_count, row_count;
    int32_t line_count;
    fsk_rect box;
    bool truncated;
} fski_block;

/* A style, in ems and with its defaults filled in. It has no padding, so it can be hashed and compared. */
typedef struct fski_setting {
    struct fski_shaping {
        uint64_t font_serial, strings_digest;
        float letter_spacing;
        uint8_t no_kerning, no_ligatures, direction, empty;
    } shaping;
    float width, line_height;
    int32_t max_lines;
    uint16_t align, baseline;
} fski_setting;

/* The ellipsis and the hyphen are shaped as cells of their own, which follow the cell that stands for the end. */
enum { FSKI_ELLIPSIS_CELL = 1, FSKI_HYPHEN_CELL, FSKI_EXTRA_CELLS, FSKI_EXTRA_POINTS = 4 };

struct fsk_text_layout {
    fsk_fonts *fonts;
    fsk_font *font;
    fski_setting setting;
    float size;
    bool snap_baseline;

    FSKI_ARRAY(char) text;
    FSKI_ARRAY(uint32_t) points;
    FSKI_ARRAY(fski_cell) cells;  /* FSKI_EXTRA_CELLS follow the count */
    FSKI_ARRAY(fsk_glyph) shaped; /* from the left of their cells */
    FSKI_ARRAY(uint32_t) scratch;
    bool is_shaped, has_breaks, has_marks;

    FSKI_ARRAY(fski_line) lines;
    FSKI_ARRAY(uint32_t) order; /* in each line's range, its cells from left to right */
    FSKI_ARRAY(fsk_glyph) plain, colored;
    FSKI_ARRAY(fsk_glyph_row) rows;
    float top, ascent; /* of the first line; and from a line's top to its baseline */
    fski_block block;
    fsk_text_metrics metrics;
};

/* What went wrong, for the caller to report as suits it. */
typedef struct fski_outcome {
    fsk_result result;
    const char *problem;
} fski_outcome;

static inline fski_outcome fski_outcome_of(bool had_enough_memory) {
    return had_enough_memory ? (fski_outcome){FSK_OK} : (fski_outcome){FSK_ERROR_OUT_OF_MEMORY, "out of memory"};
}

/* Sends a failure's message to the host of the style's font, if it has one. */
fsk_result fski_text_report(const fsk_text_style *style, const char *call, fski_outcome outcome);

/* These neither take nor drop references. */
fsk_text_layout *fski_layout_allocate(fsk_fonts *fonts);
void fski_layout_shrink(fsk_text_layout *layout); /* to what it was when allocated */
void fski_layout_free(fsk_text_layout *layout);

/* 0 for NULL. */
size_t fski_string_length(const char *string);

/* Checks the arguments, and gives the setting and the size. */
fski_outcome fski_settle_style(const char *text, size_t length, const fsk_text_style *style, fski_setting *setting,
                               float *size);

/* Runs the stages, and fills in the layout's block. */
fski_outcome fski_layout_run(fsk_text_layout *layout, const char *text, size_t length, const fsk_text_style *style,
                             const fski_setting *setting);

/* The stages. Each gives false if memory ran out. */
bool fski_find_characters(fsk_text_layout *layout);
bool fski_find_breaks(fsk_text_layout *layout);
bool fski_make_lines(fsk_text_layout *layout);

typedef struct fski_shaper {
    fsk_text_layout *layout;
    const char *language;
    hb_feature_t features[FSKI_MAX_FEATURES + 3];
    unsigned feature_count;
} fski_shaper;

/* False if the style's features are malformed, or too many. */
bool fski_shaper_init(fski_shaper *shaper, fsk_text_layout *layout, const fsk_text_style *style);
bool fski_shape_text(const fski_shaper *shaper);
bool fski_shape_marks(const fski_shaper *shaper);

/* A block, as it lies on a canvas or in a path. */
typedef struct fski_placed_block {
    const fski_block *block;
    fsk_matrix matrix;
    bool snap_baseline;
} fski_placed_block;

void fski_block_fill(const fski_placed_block *placed, fsk_canvas *canvas, const fsk_paint *paint);
bool fski_block_add_to_path(const fski_placed_block *placed, fsk_path *path);
bool fski_block_measure(const fski_block *block, float size, fsk_text_metrics *metrics);

/* Floats are compared by their bits, as a cache wants. */
static inline bool fski_same_bytes(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

static inline fsk_rect fski_rect_scaled(fsk_rect rect, float size) {
    return (fsk_rect){rect.x * size, rect.y * size, rect.width * size, rect.height * size};
}

#endif
