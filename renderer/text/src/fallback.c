/* Finding fonts: by family, and for a character that a font lacks. Only this starts fontconfig. */
#include "font.h"

#include "geometry/hash.h"

#include <utf8proc.h>

enum { REGULAR = 400, MAX_FAMILY_BYTES = 256 };

/* ---- Installed fonts ---- */

/* Adds each name of a list such as "Inter, 'Noto Sans'". */
static bool add_families(FcPattern *pattern, const char *list) {
    while (*(list += strspn(list, ", \t\r\n"))) {
        char name[MAX_FAMILY_BYTES] = {0};
        bool quoted = *list == '"' || *list == '\'';
        char stop[] = {(char)(quoted ? *list++ : ','), 0};
        size_t length = strcspn(list, stop);
        /* Fontconfig ignores blanks in a name, so those that trail can stay. */
        memcpy(name, list, length < sizeof name ? length : sizeof name - 1);
        if (!FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)name)) return false;
        list += length + (list[length] != 0);
    }
    return true;
}

/* Lists the installed fonts, from the most like what is wanted. */
static bool sort_installed(fsk_font *font, const char *families, int32_t weight, bool italic) {
    fsk_fonts *fonts = font->fonts;
    if (!fonts->config) fonts->config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcPatternCreate();
    FcFontSet *sorted = NULL;
    if (fonts->config && wanted && add_families(wanted, families) &&
        FcPatternAddInteger(wanted, FC_WEIGHT, FcWeightFromOpenType(weight)) &&
        FcPatternAddInteger(wanted, FC_SLANT, italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN) &&
        FcConfigSubstitute(fonts->config, wanted, FcMatchPattern)) {
        FcDefaultSubstitute(wanted);
        sorted = FcFontSort(fonts->config, wanted, FcFalse, NULL, &(FcResult){0});
    }
    if (wanted) FcPatternDestroy(wanted);
    if (!sorted) return false;
    font->candidates = fsk_host_allocate(&fonts->host, (size_t)sorted->nfont + 1, sizeof *font->candidates);
    if (!font->candidates) {
        FcFontSetDestroy(sorted);
        return false;
    }

    font->sorted = sorted;
    font->weight = weight;
    font->italic = italic;
    for (int i = 0; i < sorted->nfont; i++) {
        FcBool color = FcFalse;
        fski_candidate *candidate = &font->candidates[i];
        candidate->pattern = sorted->fonts[i];
        FcPatternGetCharSet(candidate->pattern, FC_CHARSET, 0, &candidate->characters);
        FcPatternGetBool(candidate->pattern, FC_COLOR, 0, &color);
        candidate->color = color;
    }
    return true;
}

/* Leaves its face NULL if it cannot be used. False if memory ran out. */
static bool open_candidate(const fsk_font *font, fski_candidate *candidate) {
    if (candidate->face) return true;
    FcChar8 *path = NULL;
    int index = 0;
    FcPatternGetString(candidate->pattern, FC_FILE, 0, &path);
    FcPatternGetInteger(candidate->pattern, FC_INDEX, 0, &index);
    fski_face_desc desc = {(const char *)path, .index = index, .weight = font->weight, .italic = font->italic};
    if (path && fski_face_open(font->fonts, &desc, &candidate->face) == FSK_ERROR_OUT_OF_MEMORY) return false;
    if (!candidate->face) candidate->characters = NULL;
    return true;
}

fsk_result fski_font_match(fsk_font *font, const fsk_font_desc *desc) {
    if (!sort_installed(font, desc->family, desc->weight ? desc->weight : REGULAR, desc->italic))
        return FSK_ERROR_OUT_OF_MEMORY;
    for (int i = 0; i < font->sorted->nfont && !font->face; i++) {
        if (!open_candidate(font, &font->candidates[i])) return FSK_ERROR_OUT_OF_MEMORY;
        font->face = font->candidates[i].face;
    }
    return font->face ? FSK_OK : FSK_ERROR_UNAVAILABLE;
}

/* ---- Fallback ---- */

enum { TEXT_SELECTOR = 0xFE0E, EMOJI_SELECTOR = 0xFE0F, FIRST_SKIN_TONE = 0x1F3FB, LAST_SKIN_TONE = 0x1F3FF };

/* Joiners, selectors and the like need no glyph, and the shaper makes any space from the plain one. */
static bool needs_glyph(uint32_t point) {
    const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)point);
    return !property->ignorable && property->category != UTF8PROC_CATEGORY_CC &&
           (property->category < UTF8PROC_CATEGORY_ZS || property->category > UTF8PROC_CATEGORY_ZP);
}

static bool is_emoji(fski_grapheme grapheme) {
    for (size_t i = 0; i < grapheme.count; i++) {
        uint32_t point = grapheme.points[i];
        if (point == TEXT_SELECTOR) return false;
        if (point == EMOJI_SELECTOR || (point >= FIRST_SKIN_TONE && point <= LAST_SKIN_TONE)) return true;
    }
    return fski_is_emoji_by_default(grapheme.points[0]);
}

/* The shaper puts a letter and its accents together if the font has only the whole. */
static bool has_composed(const fski_face *face, fski_grapheme grapheme) {
    hb_codepoint_t whole = grapheme.points[0], glyph;
    for (size_t i = 1; i < grapheme.count; i++)
        if (!hb_unicode_compose(hb_unicode_funcs_get_default(), whole, grapheme.points[i], &whole)) return false;
    return hb_font_get_nominal_glyph(face->shaper, whole, &glyph);
}

static bool is_colored(const fski_face *face) { return face->has_layers || face->has_pictures; }

static bool face_has(const fski_face *face, fski_grapheme grapheme) {
    hb_codepoint_t glyph;
    for (size_t i = 0; i < grapheme.count; i++)
        if (!hb_font_get_nominal_glyph(face->shaper, grapheme.points[i], &glyph) && needs_glyph(grapheme.points[i]))
            return has_composed(face, grapheme);
    return true;
}

static bool candidate_has(const fski_candidate *candidate, fski_grapheme grapheme) {
    if (!candidate->characters) return false;
    for (size_t i = 0; i < grapheme.count; i++)
        if (!FcCharSetHasChar(candidate->characters, grapheme.points[i]) && needs_glyph(grapheme.points[i]))
            return false;
    FcLangSet *languages;
    return !grapheme.language ||
           (FcPatternGetLangSet(candidate->pattern, FC_LANG, 0, &languages) == FcResultMatch &&
            FcLangSetHasLang(languages, (const FcChar8 *)grapheme.language) != FcLangDifferentLang);
}

/* What one search will take. */
typedef enum kind { ANY, COLORED, PLAIN } kind;

/* FSK_NOT_READY means that no face will do. */
static fsk_result search(fsk_font *font, fski_grapheme grapheme, kind wanted, fski_face **found) {
    const fsk_font_info *info = &font->face->info;
    for (const fsk_font *given = font; given; given = given->fallback) {
        if ((wanted == COLORED && !is_colored(given->face)) || !face_has(given->face, grapheme)) continue;
        *found = given->face;
        return FSK_OK;
    }
    if (font->fonts->no_system_fonts) return FSK_NOT_READY;

    if (!font->sorted && !sort_installed(font, info->family, info->weight, info->italic))
        return FSK_ERROR_OUT_OF_MEMORY;
    for (int i = 0; i < font->sorted->nfont; i++) {
        fski_candidate *candidate = &font->candidates[i];
        if ((wanted != ANY && candidate->color != (wanted == COLORED)) || !candidate_has(candidate, grapheme)) continue;
        if (!open_candidate(font, candidate)) return FSK_ERROR_OUT_OF_MEMORY;
        /* Fontconfig also counts kinds of colour glyph that cannot be drawn here. */
        if (!candidate->face || (wanted == COLORED && !is_colored(candidate->face))) continue;
        *found = candidate->face;
        return FSK_OK;
    }
    return FSK_NOT_READY;
}

typedef struct choice {
    fski_face *face;
} choice;

static fski_face *choose(fsk_font *font, fski_grapheme grapheme) {
    fski_grapheme any_language = {grapheme.points, grapheme.count}, base = {grapheme.points, 1};
    fski_face *found = font->face;
    fsk_result result = is_emoji(grapheme) ? search(font, any_language, COLORED, &found) : FSK_NOT_READY;
    if (result == FSK_NOT_READY && grapheme.language) result = search(font, grapheme, PLAIN, &found);
    if (result == FSK_NOT_READY) result = search(font, any_language, PLAIN, &found);
    if (result == FSK_NOT_READY) result = search(font, base, ANY, &found);
    return result < FSK_OK ? NULL : found;
}

fski_face *fski_font_choose_face(fsk_font *font, fski_grapheme grapheme) {
    uint32_t first = grapheme.points[0];
    if (grapheme.count == 1 && first < FSKI_ASCII_COUNT && font->face->has_ascii[first]) return font->face;

    uint64_t key =
        fski_hash_bytes(fski_hash_word(0, font->serial), grapheme.points, grapheme.count * sizeof *grapheme.points);
    if (grapheme.language) key = fski_hash_bytes(key, grapheme.language, strlen(grapheme.language));
    choice *made = fski_memo_find(&font->fonts->choices, key);
    if (made) return made->face;
    fski_face *face = choose(font, grapheme);
    made = face ? fski_memo_add(&font->fonts->choices, key, sizeof *made) : NULL;
    return made ? made->face = face : NULL;
}

/* Of the pictographs, Unicode makes wide those that are shown as emoji by default, and hardly any others. */
bool fski_is_emoji_by_default(uint32_t point) {
    enum { FIRST_EMOJI = 0x231A };
    if (point < FIRST_EMOJI) return false;
    const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)point);
    return property->boundclass == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR ||
           (property->boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC && property->charwidth == 2);
}
