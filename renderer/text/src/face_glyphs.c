/* A face's glyphs: outlines, which are cached, and pictures and layers. */
#include "font.h"

#include "geometry/hash.h"
#include "geometry/matrix.h"

#include <hb-ot.h>
#include FT_BBOX_H
#include FT_OUTLINE_H

/* ---- Outlines ---- */

typedef enum verb { MOVE, LINE, QUAD, CUBIC } verb;

/* A segment's points are steps in a row, and each has the segment's verb. */
typedef struct step {
    fsk_point point;
    verb verb;
} step;

typedef struct outline {
    fsk_rect ink;
    size_t count;
    step steps[];
} outline;

/* With no `steps` it only counts. */
typedef struct recorder {
    step *steps;
    size_t count;
    float unit;
} recorder;

static int record(void *user, verb kind, const FT_Vector *point) {
    recorder *r = user;
    if (r->steps) r->steps[r->count] = (step){{(float)point->x * r->unit, -(float)point->y * r->unit}, kind};
    r->count++;
    return 0;
}

static int on_move(const FT_Vector *to, void *user) { return record(user, MOVE, to); }
static int on_line(const FT_Vector *to, void *user) { return record(user, LINE, to); }

static int on_quad(const FT_Vector *control, const FT_Vector *to, void *user) {
    record(user, QUAD, control);
    return record(user, QUAD, to);
}

static int on_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *user) {
    record(user, CUBIC, first);
    record(user, CUBIC, second);
    return record(user, CUBIC, to);
}

/* Leaves the glyph in FreeType's slot, unhinted and in the font's units. */
static FT_Error load_outline(const fski_face *face, uint32_t glyph) {
    FT_GlyphSlot slot = face->outlines->glyph;
    FT_Error error = FT_Load_Glyph(face->outlines, glyph, FT_LOAD_NO_SCALE);
    if (error) return error;
    if (slot->format != FT_GLYPH_FORMAT_OUTLINE) return FT_Err_Invalid_Glyph_Format;
    if (face->slant != 0)
        FT_Outline_Transform(&slot->outline, &(FT_Matrix){0x10000, (FT_Fixed)(face->slant * 0x10000), 0, 0x10000});
    if (face->thickening) FT_Outline_EmboldenXY(&slot->outline, face->thickening, face->thickening / 2);
    return FT_Err_Ok;
}

/* FT_Outline_Reverse() will not do: it can leave a contour starting at a control point. */
static void reverse_contours(step *first, const step *end) {
    for (step *last = first; first < end; first = ++last) {
        while (last + 1 < end && last[1].verb != MOVE) last++;
        for (step *a = first, *b = last; a < b; a++, b--) {
            step kept = {a->point, a[1].verb};
            a->point = b->point;
            a[1].verb = b->verb;
            *b = kept;
        }
    }
}

/* A damaged glyph has no steps. NULL if memory ran out. */
static const outline *find_outline(const fski_face *face, uint32_t glyph) {
    /* Doubled, so that the points which TrueType implies half way between others are exact. */
    static const FT_Outline_Funcs callbacks = {on_move, on_line, on_quad, on_cubic, .shift = 1};
    uint64_t key = fski_hash_word(face->glyphs.id, glyph);
    outline *found = fski_memo_find(&face->fonts->outlines, key);
    if (found) return found;

    FT_Outline *loaded = &face->outlines->glyph->outline;
    recorder counter = {0};
    size_t failures = face->fonts->freetype_failures;
    FT_Error error = load_outline(face, glyph);
    if (face->fonts->freetype_failures != failures) return NULL;
    if (error || FT_Outline_Decompose(loaded, &callbacks, &counter)) counter.count = 0;
    found = fski_memo_add(&face->fonts->outlines, key, sizeof *found + counter.count * sizeof(step));
    if (!found || counter.count == 0) return found;

    FT_BBox box;
    float unit = face->unit;
    FT_Outline_Decompose(loaded, &callbacks, &(recorder){found->steps, 0, unit / 2});
    /* TrueType and PostScript wind opposite ways, so their glyphs would cancel where they overlap in a path. */
    if (loaded->flags & FT_OUTLINE_REVERSE_FILL) reverse_contours(found->steps, found->steps + counter.count);
    FT_Outline_Get_BBox(loaded, &box);
    found->count = counter.count;
    found->ink = (fsk_rect){(float)box.xMin * unit, -(float)box.yMax * unit, (float)(box.xMax - box.xMin) * unit,
                            (float)(box.yMax - box.yMin) * unit};
    return found;
}

bool fski_face_add_outline(void *user, uint32_t glyph, const fsk_matrix *matrix, fsk_path *path) {
    const outline *found = find_outline(user, glyph);
    if (!found) return false;
    for (const step *next = found->steps, *end = next + found->count; next < end;) {
        verb kind = next->verb;
        fsk_point p[3] = {fski_apply(matrix, next++->point)};
        for (int i = 1; i < (int)kind; i++) p[i] = fski_apply(matrix, next++->point);
        switch (kind) {
        case MOVE: fsk_path_move_to(path, p[0].x, p[0].y); break;
        case LINE: fsk_path_line_to(path, p[0].x, p[0].y); break;
        case QUAD: fsk_path_quad_to(path, p[0].x, p[0].y, p[1].x, p[1].y); break;
        case CUBIC: fsk_path_cubic_to(path, p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y); break;
        }
        if (next == end || next->verb == MOVE) fsk_path_close(path);
    }
    return true;
}

bool fski_face_get_ink(fski_face *face, uint32_t glyph, fsk_rect *ink) {
    hb_glyph_extents_t extents;
    if (face->has_pictures && hb_font_get_glyph_extents(face->shaper, glyph, &extents)) {
        *ink = (fsk_rect){(float)extents.x_bearing * face->unit, -(float)extents.y_bearing * face->unit,
                          (float)extents.width * face->unit, -(float)extents.height * face->unit};
        return true;
    }
    const outline *found = find_outline(face, glyph);
    if (found) *ink = found->ink;
    return found != NULL;
}

/* ---- Colour ---- */

bool fski_face_is_colored(const fski_face *face, uint32_t glyph) {
    if (face->has_layers && hb_ot_color_glyph_get_layers(hb_font_get_face(face->shaper), glyph, 0, NULL, NULL))
        return true;
    if (!face->has_pictures || !FT_IS_SCALABLE(face->outlines)) return face->has_pictures;
    hb_blob_t *png = hb_ot_color_glyph_reference_png(face->shaper, glyph);
    bool has_picture = hb_blob_get_length(png) > 0;
    hb_blob_destroy(png);
    return has_picture;
}

bool fski_glyph_get_layer(const fsk_glyph *glyph, unsigned index, fski_layer *layer) {
    hb_face_t *tables = hb_font_get_face(fski_face_of(glyph)->shaper);
    hb_ot_color_layer_t found;
    hb_color_t color = 0;
    unsigned count = 1;
    if (index >= hb_ot_color_glyph_get_layers(tables, glyph->id, index, &count, &found) || count == 0) return false;
    /* The index that stands for the text's own colour is past the end of any palette. */
    layer->takes_paint =
        found.color_index >= hb_ot_color_palette_get_colors(tables, 0, found.color_index, &count, &color);
    layer->glyph = (fsk_glyph){glyph->face, found.glyph, glyph->x, glyph->y};
    layer->color = (fsk_color){(float)hb_color_get_red(color) / 255, (float)hb_color_get_green(color) / 255,
                               (float)hb_color_get_blue(color) / 255, (float)hb_color_get_alpha(color) / 255};
    return true;
}

/* The smallest strike that is large enough, or else the largest. */
static int best_strike(FT_Face face, int32_t pixels_per_em) {
    FT_Pos wanted = 64 * (FT_Pos)pixels_per_em;
    int best = 0;
    for (int i = 1; i < face->num_fixed_sizes; i++) {
        FT_Pos size = face->available_sizes[i].y_ppem, best_size = face->available_sizes[best].y_ppem;
        if (best_size < wanted ? size > best_size : size >= wanted && size < best_size) best = i;
    }
    return best;
}

/* Averages squares of `factor` texels a side, and turns BGRA into RGBA. */
static void shrink(const FT_Bitmap *from, int32_t factor, const fsk_glyph_picture *to, uint8_t *out) {
    for (int32_t top = 0; top < to->height * factor; top += factor) {
        for (int32_t left = 0; left < to->width * factor; left += factor, out += 4) {
            int32_t sums[4] = {0}, area = factor * factor;
            for (int32_t y = top; y < fski_min(top + factor, (int32_t)from->rows); y++)
                for (int32_t x = left; x < fski_min(left + factor, (int32_t)from->width); x++)
                    for (int i = 0; i < 4; i++) sums[i] += from->buffer[(ptrdiff_t)y * from->pitch + 4 * x + i];
            for (int i = 0; i < 4; i++) out[i] = (uint8_t)((sums[i == 3 ? 3 : 2 - i] + area / 2) / area);
        }
    }
}

bool fski_face_get_picture(void *user, uint32_t glyph, int32_t pixels_per_em, fsk_glyph_picture *picture) {
    const fski_face *face = user;
    fsk_fonts *fonts = face->fonts;
    if (!face->has_pictures) return true;
    size_t failures = face->fonts->freetype_failures;
    FT_Error error = FT_Select_Size(face->outlines, best_strike(face->outlines, pixels_per_em));
    if (!error) error = FT_Load_Glyph(face->outlines, glyph, FT_LOAD_COLOR);
    FT_GlyphSlot slot = face->outlines->glyph;
    int32_t strike = face->outlines->size->metrics.y_ppem;
    if (error || strike == 0 || slot->format != FT_GLYPH_FORMAT_BITMAP || slot->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA)
        return face->fonts->freetype_failures == failures;

    int32_t factor = fski_min(fski_max((strike + pixels_per_em / 2) / fski_max(pixels_per_em, 1), 1), 64);
    float texel = 1 / (float)strike;
    picture->width = ((int32_t)slot->bitmap.width + factor - 1) / factor;
    picture->height = ((int32_t)slot->bitmap.rows + factor - 1) / factor;
    picture->rect = (fsk_rect){(float)slot->bitmap_left * texel, -(float)slot->bitmap_top * texel,
                               (float)(picture->width * factor) * texel, (float)(picture->height * factor) * texel};
    if (!FSKI_ARRAY_ROOM(&fonts->host, fonts->pixels, 4 * (size_t)picture->width * (size_t)picture->height))
        return false;
    shrink(&slot->bitmap, factor, picture, fonts->pixels.items);
    picture->pixels = fonts->pixels.items;
    return true;
}
