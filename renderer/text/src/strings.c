/* The calls that take a string. Each lays it out in the collection's one layout, unless the cache has the result. */
#include "layout.h"

#include "geometry/hash.h"

/* The working memory that a longer string took is given back at the next short one. */
enum { LONG_TEXT = 64 << 10 };

/* Its plain glyphs, coloured glyphs, rows and text follow it. Its block's pointers are not kept, since it moves. */
typedef struct entry {
    fski_setting setting;
    fski_block block;
    size_t length;
} entry;

typedef struct found {
    fski_block block;
    fski_placed_block placed;
} found;

/* Points the block at the entry's arrays, and returns its text. */
static const char *unpack(const entry *e, fski_block *block) {
    *block = e->block;
    block->plain = (const fsk_glyph *)(e + 1);
    block->colored = block->plain + block->plain_count;
    block->rows = (const fsk_glyph_row *)(block->colored + block->colored_count);
    return (const char *)(block->rows + block->row_count);
}

static bool remember(fski_memo *memo, uint64_t key, const entry *head, const char *text) {
    const fski_block *block = &head->block;
    const fsk_data parts[] = {{head, sizeof *head},
                              {block->plain, block->plain_count * sizeof *block->plain},
                              {block->colored, block->colored_count * sizeof *block->colored},
                              {block->rows, block->row_count * sizeof *block->rows},
                              {text, head->length}};
    size_t size = 0, count = sizeof parts / sizeof *parts;
    for (size_t i = 0; i < count; i++) size += parts[i].size;
    if (size > memo->limit / 2) return true;
    uint8_t *to = fski_memo_add(memo, key, size);
    for (size_t i = 0; to && i < count; to += parts[i++].size)
        if (parts[i].size) memcpy(to, parts[i].bytes, parts[i].size);
    return to != NULL;
}

/* The result lasts until the collection's next string. */
static fski_outcome find(const char *text, float x, float y, const fsk_text_style *style, found *result) {
    fski_setting setting;
    float size;
    size_t length = fski_string_length(text);
    fski_outcome outcome = fski_settle_style(text, length, style, &setting, &size);
    if (outcome.result < FSK_OK) return outcome;
    result->placed = (fski_placed_block){&result->block, {size, 0, 0, size, x, y}, style->snap_baseline};

    fsk_fonts *fonts = style->font->fonts;
    uint64_t key = fski_hash_bytes(fski_hash_bytes(0, &setting, sizeof setting), text, length);
    const entry *e = fski_memo_find(&fonts->strings, key);
    if (e && e->length == length && fski_same_bytes(&e->setting, &setting, sizeof setting) &&
        fski_same_bytes(unpack(e, &result->block), text, length))
        return outcome;

    if (fonts->layout->text.count > LONG_TEXT && length <= LONG_TEXT) fski_layout_shrink(fonts->layout);
    outcome = fski_layout_run(fonts->layout, text, length, style, &setting);
    if (outcome.result < FSK_OK) return outcome;
    result->block = fonts->layout->block;
    return fski_outcome_of(remember(&fonts->strings, key, &(entry){setting, result->block, length}, text));
}

/* Whether the frame can go on. */
static bool check(fsk_canvas *canvas, const char *call, fski_outcome outcome) {
    if (outcome.result < FSK_OK) fsk_canvas_fail(canvas, call, outcome.result, outcome.problem);
    return outcome.result == FSK_OK;
}

/* As find(), for a frame. Once a spike in what frames draw is over, the caches start afresh. */
static bool find_to_draw(fsk_canvas *canvas, const char *call, const char *text, fsk_point at,
                         const fsk_text_style *style, found *result) {
    if (!check(canvas, call, find(text, at.x, at.y, style, result))) return false;
    fsk_fonts *fonts = style->font->fonts;
    uint64_t frame = fsk_canvas_count_frames(canvas);
    bool spike_is_over = fonts->frame != frame && fski_gauges_end_frame(&fonts->gauge, 1);
    fonts->frame = frame;
    fski_gauge_add(&fonts->gauge, sizeof(entry) + result->block.plain_count * sizeof(fsk_glyph));
    if (!spike_is_over) return true;
    fski_fonts_empty_caches(fonts);
    return check(canvas, call, find(text, at.x, at.y, style, result));
}

void fsk_canvas_fill_text(fsk_canvas *canvas, const char *text, float x, float y, const fsk_text_style *style,
                          fsk_paint paint) {
    found f;
    if (find_to_draw(canvas, __func__, text, (fsk_point){x, y}, style, &f)) fski_block_fill(&f.placed, canvas, &paint);
}

fsk_result fsk_path_add_text(fsk_path *path, const char *text, float x, float y, const fsk_text_style *style) {
    found f;
    fski_outcome outcome = find(text, x, y, style, &f);
    if (outcome.result == FSK_OK) outcome = fski_outcome_of(fski_block_add_to_path(&f.placed, path));
    return fski_text_report(style, __func__, outcome);
}

/* The text's outlines, in the collection's one path. NULL if the frame has failed. */
static const fsk_path *outline(fsk_canvas *canvas, const char *call, const char *text, float x, float y,
                               const fsk_text_style *style) {
    found f;
    if (!find_to_draw(canvas, call, text, (fsk_point){x, y}, style, &f)) return NULL;
    fsk_path *path = style->font->fonts->path;
    fsk_path_reset(path);
    return check(canvas, call, fski_outcome_of(fski_block_add_to_path(&f.placed, path))) ? path : NULL;
}

void fsk_canvas_stroke_text(fsk_canvas *canvas, const char *text, float x, float y, const fsk_text_style *style,
                            const fsk_stroke *stroke, fsk_paint paint) {
    const fsk_path *path = outline(canvas, __func__, text, x, y, style);
    if (path) fsk_canvas_stroke_path(canvas, path, stroke, paint);
}

void fsk_canvas_clip_text(fsk_canvas *canvas, const char *text, float x, float y, const fsk_text_style *style,
                          fsk_clip_flags flags) {
    const fsk_path *path = outline(canvas, __func__, text, x, y, style);
    if (path) fsk_canvas_clip_path(canvas, path, flags);
}

fsk_result fsk_text_measure(const char *text, const fsk_text_style *style, fsk_text_metrics *metrics) {
    if (!metrics)
        return fski_text_report(style, __func__, (fski_outcome){FSK_ERROR_INVALID_ARGUMENT, "`metrics` is NULL"});
    *metrics = (fsk_text_metrics){0};
    found f;
    fski_outcome outcome = find(text, 0, 0, style, &f);
    if (outcome.result == FSK_OK) outcome = fski_outcome_of(fski_block_measure(&f.block, f.placed.matrix.a, metrics));
    return fski_text_report(style, __func__, outcome);
}
