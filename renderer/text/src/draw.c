/* What is done with laid-out text: filling it, outlining it and measuring it. */
#include "layout.h"

#include "geometry/matrix.h"

static fsk_glyph_run plain_run(const fski_placed_block *placed) {
    const fski_block *block = placed->block;
    return (fsk_glyph_run){block->plain,          block->plain_count, placed->matrix,
                           placed->snap_baseline, block->rows,        block->row_count};
}

void fski_block_fill(const fski_placed_block *placed, fsk_canvas *canvas, const fsk_paint *paint) {
    const fski_block *block = placed->block;
    fsk_glyph_run run = plain_run(placed);
    fsk_canvas_fill_glyphs(canvas, &run, *paint);
    if (block->colored_count == 0) return;

    float opacity = paint->gradient || paint->pattern ? 1 : paint->color.a;
    run = (fsk_glyph_run){block->colored, block->colored_count, placed->matrix, placed->snap_baseline};
    fsk_canvas_draw_glyph_pictures(canvas, &run, opacity);
    for (const fsk_glyph *glyph = block->colored; glyph < block->colored + block->colored_count; glyph++) {
        fski_layer layer;
        for (unsigned i = 0; fski_glyph_get_layer(glyph, i, &layer); i++) {
            layer.color.a *= opacity;
            fsk_canvas_fill_glyphs(canvas, &(fsk_glyph_run){&layer.glyph, 1, placed->matrix, placed->snap_baseline},
                                   layer.takes_paint ? *paint : fsk_paint_color(layer.color));
        }
    }
}

/* Calls `visit` for each glyph, or for its layers if it has any, until that gives false. */
static bool for_each_glyph(const fski_block *block, bool (*visit)(const fsk_glyph *glyph, void *user), void *user) {
    for (uint32_t i = 0; i < block->plain_count; i++)
        if (!visit(&block->plain[i], user)) return false;
    for (uint32_t i = 0; i < block->colored_count; i++) {
        fski_layer layer;
        unsigned count = 0;
        for (; fski_glyph_get_layer(&block->colored[i], count, &layer); count++)
            if (!visit(&layer.glyph, user)) return false;
        if (count == 0 && !visit(&block->colored[i], user)) return false;
    }
    return true;
}

typedef struct outliner {
    fsk_matrix matrix;
    fsk_path *path;
} outliner;

static bool add_outline(const fsk_glyph *glyph, void *user) {
    const outliner *o = user;
    fsk_matrix matrix = fski_multiply(&o->matrix, &(fsk_matrix){1, 0, 0, 1, glyph->x, glyph->y});
    return !fski_finite2(matrix.e, matrix.f) || fski_face_add_outline(glyph->face->user, glyph->id, &matrix, o->path);
}

bool fski_block_add_to_path(const fski_placed_block *placed, fsk_path *path) {
    return for_each_glyph(placed->block, add_outline, &(outliner){placed->matrix, path});
}

static bool add_ink(const fsk_glyph *glyph, void *user) {
    fski_bounds *bounds = user;
    fsk_rect ink;
    if (!fski_face_get_ink(fski_face_of(glyph), glyph->id, &ink)) return false;
    if (ink.width <= 0 || ink.height <= 0) return true;
    fsk_point corner = {glyph->x + ink.x, glyph->y + ink.y};
    *bounds = fski_bounds_with(*bounds, corner);
    *bounds = fski_bounds_with(*bounds, (fsk_point){corner.x + ink.width, corner.y + ink.height});
    return true;
}

bool fski_block_measure(const fski_block *block, float size, fsk_text_metrics *metrics) {
    fski_bounds ink = FSKI_NO_BOUNDS;
    if (!for_each_glyph(block, add_ink, &ink)) return false;
    if (ink.x0 > ink.x1) ink = (fski_bounds){0};
    *metrics = (fsk_text_metrics){fski_rect_scaled(block->box, size),
                                  fski_rect_scaled((fsk_rect){ink.x0, ink.y0, ink.x1 - ink.x0, ink.y1 - ink.y0}, size),
                                  block->line_count, block->truncated};
    return true;
}

/* ---- Layouts ---- */

static fski_placed_block place(const fsk_text_layout *layout, float x, float y) {
    return (fski_placed_block){&layout->block, {layout->size, 0, 0, layout->size, x, y}, layout->snap_baseline};
}

void fsk_canvas_fill_layout(fsk_canvas *canvas, const fsk_text_layout *layout, float x, float y, fsk_paint paint) {
    if (!layout) {
        fsk_canvas_fail(canvas, __func__, FSK_ERROR_INVALID_ARGUMENT, "`layout` is NULL");
        return;
    }
    fski_placed_block placed = place(layout, x, y);
    fski_block_fill(&placed, canvas, &paint);
}

fsk_result fsk_path_add_layout(fsk_path *path, const fsk_text_layout *layout, float x, float y) {
    fski_placed_block placed = place(layout, x, y);
    if (fski_block_add_to_path(&placed, path)) return FSK_OK;
    return fsk_host_fail(&layout->fonts->host, FSK_ERROR_OUT_OF_MEMORY, "fsk_path_add_layout: out of memory");
}

fsk_glyph_run fsk_text_layout_get_glyphs(const fsk_text_layout *layout) {
    fski_placed_block placed = place(layout, 0, 0);
    return plain_run(&placed);
}

fsk_text_source fsk_text_layout_get_source(const fsk_text_layout *layout) {
    if (layout->block.colored_count > 0) return FSK_TEXT_SOURCE_COLOR;
    const fski_face *face = layout->font ? layout->font->face : NULL;
    if (!face || face->bytes || face->slant != 0 || face->thickening != 0) return FSK_TEXT_SOURCE_OUTLINES;
    for (uint32_t i = 0; i < layout->block.plain_count; i++) {
        const fsk_glyph *glyph = &layout->block.plain[i];
        if (fski_face_of(glyph) != face || glyph->id == 0) return FSK_TEXT_SOURCE_OUTLINES;
    }
    return FSK_TEXT_SOURCE_INSTALLED;
}

const fsk_text_engine *fsk_text_get_engine(void) {
    static const fsk_text_engine engine = {
        fsk_text_layout_create,   fsk_text_layout_update, fsk_text_layout_destroy,
        fsk_canvas_fill_layout,   fsk_path_add_layout,    fsk_text_layout_get_metrics,
        fsk_text_layout_get_line, fsk_font_get_info,      fsk_text_layout_get_source};
    return &engine;
}
