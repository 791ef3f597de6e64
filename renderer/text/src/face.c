/* Opening a face. FreeType vets the file and gives its glyphs; HarfBuzz reads the same bytes to shape and measure. */
#include "font.h"

#include "geometry/box.h"
#include "geometry/hash.h"

#include <hb-ft.h>
#include <hb-ot.h>
#include FT_MULTIPLE_MASTERS_H

enum { LEAST_BOLD = 600, MAX_AXES = 64 };

/* What a made-up italic leans by, and a made-up bold gains, in ems. */
static const float SLANT = 0.2f, THICKENING = 1.0f / 28;

static fsk_result to_result(FT_Error error) {
    if (error == FT_Err_Out_Of_Memory) return FSK_ERROR_OUT_OF_MEMORY;
    return error ? FSK_ERROR_BAD_DATA : FSK_OK;
}

/* Moves a variable font to the weight and slant that are wanted, as far as its axes go. */
static fsk_result vary(fski_face *face, const fski_face_desc *desc) {
    hb_face_t *tables = hb_font_get_face(face->shaper);
    unsigned count = hb_ot_var_get_axis_count(tables);
    FT_Fixed fixed[MAX_AXES];
    float values[MAX_AXES];
    if (count == 0 || count > MAX_AXES || !FT_HAS_MULTIPLE_MASTERS(face->outlines)) return FSK_OK;
    FT_Error error = FT_Get_Var_Design_Coordinates(face->outlines, count, fixed);
    if (error) return to_result(error);

    for (unsigned i = 0, one = 1; i < count; i++) {
        hb_ot_var_axis_info_t axis;
        hb_ot_var_get_axis_infos(tables, i, &one, &axis);
        float value = (float)fixed[i] / 65536;
        if (axis.tag == HB_OT_TAG_VAR_AXIS_WEIGHT && desc->weight) value = (float)desc->weight;
        if (axis.tag == HB_OT_TAG_VAR_AXIS_ITALIC && desc->italic) value = 1;
        if (axis.tag == HB_OT_TAG_VAR_AXIS_SLANT && desc->italic) value = -14;
        values[i] = fski_clampf(value, axis.min_value, axis.max_value);
        fixed[i] = (FT_Fixed)((double)values[i] * 65536);
    }
    hb_font_set_var_coords_design(face->shaper, values, count);
    return to_result(FT_Set_Var_Design_Coordinates(face->outlines, count, fixed));
}

static void set_style(fski_face *face, const fski_face_desc *desc) {
    fsk_font_info *info = &face->info;
    info->family = face->outlines->family_name ? face->outlines->family_name : "";
    info->weight = fski_floor(hb_style_get_value(face->shaper, HB_STYLE_TAG_WEIGHT) + 0.5f);
    info->italic = hb_style_get_value(face->shaper, HB_STYLE_TAG_ITALIC) != 0 ||
                   hb_style_get_value(face->shaper, HB_STYLE_TAG_SLANT_ANGLE) != 0;
    if (face->has_pictures || face->has_layers) return;
    if (desc->italic && !info->italic) {
        face->slant = SLANT;
        info->italic = true;
    }
    if (desc->weight >= LEAST_BOLD && info->weight < LEAST_BOLD) {
        face->thickening = (int32_t)(THICKENING / face->unit);
        info->weight = desc->weight;
    }
}

static float metric(const fski_face *face, hb_ot_metrics_tag_t tag) {
    hb_position_t position = 0;
    hb_ot_metrics_get_position_with_fallback(face->shaper, tag, &position);
    return (float)position * face->unit;
}

static float baseline(const fski_face *face, hb_ot_layout_baseline_tag_t tag, float otherwise) {
    hb_position_t position;
    bool stated = hb_ot_layout_get_baseline(face->shaper, tag, HB_DIRECTION_LTR, HB_OT_TAG_DEFAULT_SCRIPT,
                                            HB_OT_TAG_DEFAULT_LANGUAGE, &position);
    return stated ? -(float)position * face->unit : otherwise;
}

/* The height of a flat-topped letter, for a font that does not state it. */
static float letter_height(const fski_face *face, hb_ot_metrics_tag_t tag, hb_codepoint_t letter) {
    hb_position_t stated = 0;
    hb_codepoint_t glyph;
    hb_glyph_extents_t extents;
    if (!(hb_ot_metrics_get_position(face->shaper, tag, &stated) && stated > 0) &&
        hb_font_get_nominal_glyph(face->shaper, letter, &glyph) &&
        hb_font_get_glyph_extents(face->shaper, glyph, &extents))
        return (float)extents.y_bearing * face->unit;
    return metric(face, tag);
}

static void measure(fski_face *face) {
    fsk_font_info *info = &face->info;
    info->ascent = metric(face, HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER);
    info->descent = -metric(face, HB_OT_METRICS_TAG_HORIZONTAL_DESCENDER);
    info->line_gap = fski_maxf(metric(face, HB_OT_METRICS_TAG_HORIZONTAL_LINE_GAP), 0);
    info->cap_height = letter_height(face, HB_OT_METRICS_TAG_CAP_HEIGHT, 'H');
    info->x_height = letter_height(face, HB_OT_METRICS_TAG_X_HEIGHT, 'x');
    info->underline_offset = -metric(face, HB_OT_METRICS_TAG_UNDERLINE_OFFSET);
    info->underline_thickness = metric(face, HB_OT_METRICS_TAG_UNDERLINE_SIZE);
    face->hanging = baseline(face, HB_OT_LAYOUT_BASELINE_TAG_HANGING, -0.8f * info->ascent);
    face->ideographic = baseline(face, HB_OT_LAYOUT_BASELINE_TAG_IDEO_EMBOX_BOTTOM_OR_LEFT, info->descent);

    /* The stated box leaves out variations, made-up styles and pictures. */
    const FT_BBox *box = &face->outlines->bbox;
    float stated =
        fski_maxf(fski_maxf(-(float)box->xMin, (float)box->xMax), fski_maxf(-(float)box->yMin, (float)box->yMax));
    face->glyphs.reach = fski_maxf(1.5f * stated * face->unit, 2);
}

static fsk_result load(fski_face *face, const fski_face_desc *desc) {
    FT_Library freetype = face->fonts->freetype;
    FT_Error error = desc->path
                         ? FT_New_Face(freetype, desc->path, desc->index, &face->outlines)
                         : FT_New_Memory_Face(freetype, desc->bytes, (FT_Long)desc->size, desc->index, &face->outlines);
    if (error == FT_Err_Invalid_Argument && desc->index > 0) return FSK_ERROR_INVALID_ARGUMENT;
    if (error) return to_result(error);
    if (!FT_IS_SFNT(face->outlines)) return FSK_ERROR_BAD_DATA;

    hb_face_t *tables = hb_ft_face_create(face->outlines, NULL);
    face->shaper = hb_font_create(tables);
    face->unit = 1 / (float)hb_face_get_upem(tables);
    face->has_layers = hb_ot_color_has_layers(tables);
    face->has_pictures = hb_ot_color_has_png(tables) && FT_HAS_FIXED_SIZES(face->outlines);
    hb_face_destroy(tables);
    if (face->shaper == hb_font_get_empty()) return FSK_ERROR_OUT_OF_MEMORY;
    if (!FT_IS_SCALABLE(face->outlines) && !face->has_pictures) return FSK_ERROR_BAD_DATA;

    fsk_result result = vary(face, desc);
    if (result < FSK_OK) return result;
    set_style(face, desc);
    measure(face);
    for (hb_codepoint_t point = 0, glyph; point < FSKI_ASCII_COUNT; point++)
        face->has_ascii[point] = hb_font_get_nominal_glyph(face->shaper, point, &glyph);
    return FSK_OK;
}

fsk_result fski_face_open(fsk_fonts *fonts, const fski_face_desc *desc, fski_face **face) {
    int32_t choices[] = {desc->index, desc->weight, desc->italic, desc->path != NULL};
    uint64_t id = fski_hash_bytes(0, choices, sizeof choices);
    id =
        desc->path ? fski_hash_bytes(id, desc->path, strlen(desc->path)) : fski_hash_bytes(id, desc->bytes, desc->size);
    for (*face = desc->path ? fonts->installed : NULL; *face; *face = (*face)->next)
        if ((*face)->glyphs.id == id) return FSK_OK;

    fski_face *made = fsk_host_allocate(&fonts->host, 1, sizeof *made);
    if (!made) {
        fsk_host_free(&fonts->host, desc->bytes);
        return FSK_ERROR_OUT_OF_MEMORY;
    }
    made->glyphs =
        (fsk_glyph_face){.id = id, .outline = fski_face_add_outline, .picture = fski_face_get_picture, .user = made};
    made->fonts = fonts;
    made->bytes = desc->bytes;
    size_t failures = fonts->freetype_failures;
    fsk_result result = load(made, desc);
    if (fonts->freetype_failures != failures) result = FSK_ERROR_OUT_OF_MEMORY;
    if (result < FSK_OK) {
        fski_face_close(made);
        return result;
    }
    if (desc->path) {
        made->next = fonts->installed;
        fonts->installed = made;
    }
    *face = made;
    return FSK_OK;
}

void fski_face_close(fski_face *face) {
    hb_font_destroy(face->shaper);
    if (face->outlines) FT_Done_Face(face->outlines);
    fsk_host_free(&face->fonts->host, face->bytes);
    fsk_host_free(&face->fonts->host, face);
}
