/*
 * Drawing positioned glyphs. <frisket/text.h> is built on this, and so can another font engine be.
 *
 * Outlines and positions are in ems, with y down. Small glyphs are rasterized at the size and angle at which they
 * appear, placed to a quarter of a pixel each way, and cached by the canvas. Large ones are filled as a path.
 */
#ifndef FRISKET_GLYPHS_H
#define FRISKET_GLYPHS_H

#include <frisket/canvas.h>

FSK_BEGIN_DECLS

/** A glyph that is a picture, as an emoji may be. */
typedef struct fsk_glyph_picture {
    const void *pixels;    /**< Premultiplied RGBA8 in tight rows, which must last until the face's next callback. */
    int32_t width, height; /**< 0 if the glyph has no picture. */
    fsk_rect rect;         /**< Where it goes, in ems from the glyph's origin. */
} fsk_glyph_picture;

/**
 * Where glyphs come from. The canvas uses a face only during a call that is given it. The callbacks must not call
 * the canvas, and return false if memory ran out.
 */
typedef struct fsk_glyph_face {
    uint64_t id; /**< What the canvas caches by. Faces that differ must never share one, so a digest serves well. */
    float reach; /**< No glyph goes further than this many ems from its origin, along either axis. Default: 2. */
    /** Adds a glyph's outline, transformed by `matrix`, to `path`. It is filled by the nonzero rule. */
    bool (*outline)(void *user, uint32_t glyph, const fsk_matrix *matrix, fsk_path *path);
    /** Optional. Gives a glyph's picture, as near to `pixels_per_em` as it can: it gets no mipmaps. */
    bool (*picture)(void *user, uint32_t glyph, int32_t pixels_per_em, fsk_glyph_picture *picture);
    void *user;
} fsk_glyph_face;

typedef struct fsk_glyph {
    const fsk_glyph_face *face;
    uint32_t id;
    float x, y; /**< Of its origin, in ems. */
} fsk_glyph;

/** A stretch of a run's glyphs, which is passed over at once when it is out of sight. */
typedef struct fsk_glyph_row {
    size_t end;        /**< One past its last glyph. It starts where the row before ends. */
    float top, bottom; /**< In ems. Its glyphs' ink lies between these. */
} fsk_glyph_row;

typedef struct fsk_glyph_run {
    const fsk_glyph *glyphs;
    size_t count;
    fsk_matrix matrix;         /**< From ems to the canvas's units: {size, 0, 0, size, x, y} for plain text. */
    bool snap_baseline;        /**< Puts upright glyphs on whole rows of pixels. Large ones are left as they are. */
    const fsk_glyph_row *rows; /**< Optional, for long texts. */
    size_t row_count;
} fsk_glyph_run;

/** Fills glyphs as one shape: where they overlap, the paint is applied once. */
FSK_API void fsk_canvas_fill_glyphs(fsk_canvas *canvas, const fsk_glyph_run *run, fsk_paint paint);

/** Draws the glyphs' pictures. */
FSK_API void fsk_canvas_draw_glyph_pictures(fsk_canvas *canvas, const fsk_glyph_run *run, float opacity);

/**
 * Empties the glyph caches, and limits each to about `bytes`: one holds coverage, and the other pictures.
 * The limit starts at 16 MiB. It changes how fast text is drawn, and never how it looks.
 */
FSK_API void fsk_canvas_set_glyph_cache_size(fsk_canvas *canvas, size_t bytes);

/** For code that is built on the canvas: fails the frame as one of its own calls would, with "CALL: PROBLEM". */
FSK_API void fsk_canvas_fail(fsk_canvas *canvas, const char *call, fsk_result result, const char *problem);

FSK_END_DECLS
#endif
