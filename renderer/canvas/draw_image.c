/* Drawing images: which levels and tiles, and how pixels map to their texels. */
#include "canvas/image.h"

#include <math.h>

/* A level that would add less than this share is left out, which halves the texture reads. */
static const float LEAST_SHARE = 1.0f / 64;

/* One draw's view of one level. */
typedef struct view {
    const fski_level *level;
    fsk_matrix to_texels; /* from pixels */
    fski_box texels;      /* that may be read */
} view;

static view next_level(view v) {
    const fsk_matrix *m = &v.to_texels;
    return (view){v.level + 1,
                  {m->a / 2, m->b / 2, m->c / 2, m->d / 2, m->e / 2, m->f / 2},
                  {v.texels.x0 / 2, v.texels.y0 / 2, (v.texels.x1 + 1) / 2, (v.texels.y1 + 1) / 2}};
}

/* The centres of the view's outermost texels, moved by (x, y) and then scaled. */
static void set_limits(const view *v, int32_t x, int32_t y, fsk_point scale, fsk_point *low, fsk_point *high) {
    *low = (fsk_point){((float)(v->texels.x0 + x) + 0.5f) * scale.x, ((float)(v->texels.y0 + y) + 0.5f) * scale.y};
    *high = (fsk_point){((float)(v->texels.x1 + x) - 0.5f) * scale.x, ((float)(v->texels.y1 + y) - 0.5f) * scale.y};
}

static void set_levels(fski_ink *ink, fski_page *page, const view *fine, float coarse_share) {
    fski_image_paint *paint = &ink->as.image;
    const fsk_matrix *m = &fine->to_texels;
    fsk_point scale = {1 / (float)page->width, 1 / (float)page->height};
    fsk_point origin = {(float)fine->level->x, (float)fine->level->y};
    ink->source = &page->source;
    ink->kind = coarse_share > 0 ? FSKI_PAINT_MIPMAPS : FSKI_PAINT_IMAGE;
    paint->to_texture = (fsk_matrix){m->a * scale.x,
                                     m->b * scale.y,
                                     m->c * scale.x,
                                     m->d * scale.y,
                                     (m->e + origin.x) * scale.x,
                                     (m->f + origin.y) * scale.y};
    set_limits(fine, fine->level->x, fine->level->y, scale, &paint->low, &paint->high);
    if (ink->kind == FSKI_PAINT_IMAGE) return;

    view coarse = next_level(*fine);
    set_limits(&coarse, coarse.level->x, coarse.level->y, scale, &paint->coarse_low, &paint->coarse_high);
    paint->coarse_offset = (fsk_point){((float)coarse.level->x - origin.x / 2) * scale.x,
                                       ((float)coarse.level->y - origin.y / 2) * scale.y};
    paint->coarse_share = coarse_share;
    paint->unused = 0;
}

/* Shows the texels `own` of the view. Adding (x, y) gives their place in the page. */
static void set_tile(fski_ink *ink, fski_page *page, const view *v, fski_box own, int32_t x, int32_t y) {
    fski_tile_paint *paint = &ink->as.tile;
    float to_center = ink->sampler == FSKI_FILTER_NEAREST ? 0.5f : 0;
    ink->kind = FSKI_PAINT_TILE;
    ink->source = &page->source;
    paint->to_image = v->to_texels;
    set_limits(v, 0, 0, (fsk_point){1, 1}, &paint->low, &paint->high);
    paint->own_low = (fsk_point){(float)own.x0, (float)own.y0};
    paint->own_high = (fsk_point){(float)own.x1, (float)own.y1};
    paint->offset = (fsk_point){(float)x + to_center, (float)y + to_center};
}

/* Every tile fills the whole figure, and keeps the pixels that sample it. */
static void draw_tiles(fsk_image *image, const char *call, const view *v, fski_figure figure, fski_ink *ink) {
    fsk_canvas *canvas = image->canvas;
    const fski_tile_paint *paint = &ink->as.tile;
    fsk_matrix to_pixels;
    if (!fsk_matrix_invert(v->to_texels, &to_pixels)) return;
    ink->opaque = false;

    for (int32_t i = 0; i < v->level->columns * v->level->rows && canvas->drawing; i++) {
        fski_box own = fski_box_intersect(fski_pyramid_tile_box(&image->pyramid, v->level, i, false), v->texels);
        if (fski_box_is_empty(own)) continue;
        fski_box stored = fski_pyramid_tile_box(&image->pyramid, v->level, i, true);
        const fski_slot *slot = &image->pyramid.tiles[v->level->first_tile + (size_t)i];
        set_tile(ink, slot->page, v, own, slot->box.x0 - stored.x0, slot->box.y0 - stored.y0);
        fski_box box = fski_box_around_transformed(
            &to_pixels, (fski_bounds){paint->own_low.x, paint->own_low.y, paint->own_high.x, paint->own_high.y});
        ink->box = (fski_box){box.x0 - 2, box.y0 - 2, box.x1 + 2, box.y1 + 2};
        image->drawn_in = canvas->epoch;
        fski_canvas_fill_figure(canvas, call, figure, ink);
    }
}

void fski_break_ties(fsk_matrix *from_pixels, fsk_point texel) {
    from_pixels->e += fski_minf(fabsf(from_pixels->a) + fabsf(from_pixels->c), texel.x) / 1024;
    from_pixels->f += fski_minf(fabsf(from_pixels->b) + fabsf(from_pixels->d), texel.y) / 1024;
}

/* Whether each pixel's centre falls on a texel's, so that filtering would change nothing. */
static bool is_texel_for_pixel(const fsk_matrix *m) {
    return m->a == 1 && m->d == 1 && m->b == 0 && m->c == 0 && m->e == (float)fski_floor(m->e) &&
           m->f == (float)fski_floor(m->f);
}

static void draw_view(fsk_image *image, const char *call, view v, fski_figure figure, fski_ink *ink) {
    fsk_image_filter filter = image->canvas->state.image_filter;
    const fski_level *last = &image->pyramid.levels[image->pyramid.level_count - 1];
    const fsk_matrix *m = &v.to_texels;
    float coarse_share = 0;
    if (filter == FSK_IMAGE_FILTER_MIPMAPS && v.level < last) {
        float detail = log2f(fski_maxf(m->a * m->a + m->b * m->b, m->c * m->c + m->d * m->d)) / 2;
        int32_t halvings = fski_max(fski_floor(detail + LEAST_SHARE), 0);
        for (int32_t i = 0; i < halvings && v.level < last; i++) v = next_level(v);
        if (v.level < last && detail - (float)halvings > LEAST_SHARE) coarse_share = detail - (float)halvings;
    }

    ink->sampler =
        filter == FSK_IMAGE_FILTER_MIPMAPS && image->whole_mipmaps ? FSKI_FILTER_TRILINEAR : FSKI_FILTER_LINEAR;
    bool exact = is_texel_for_pixel(m);
    bool blocky = !exact && (filter == FSK_IMAGE_FILTER_NEAREST || image->only_nearest);
    if (exact || blocky) ink->sampler = FSKI_FILTER_NEAREST;
    if (blocky) fski_break_ties(&v.to_texels, (fsk_point){1, 1});
    if (v.level->columns) {
        draw_tiles(image, call, &v, figure, ink);
        return;
    }
    /* A varying rounds with the quad's corners and the place in the page, which can tip a pixel into the next texel. */
    if (blocky && !image->whole_mipmaps)
        set_tile(ink, image->pyramid.shared.page, &v, v.texels, v.level->x, v.level->y);
    else set_levels(ink, image->pyramid.shared.page, &v, coarse_share);
    image->drawn_in = image->canvas->epoch;
    fski_canvas_fill_figure(image->canvas, call, figure, ink);
}

void fski_draw_image(fsk_canvas *canvas, const char *call, const fski_drawing *drawing) {
    const fski_image_drawing *subject = drawing->subject;
    fsk_image *image = subject->image;
    fsk_rect from = subject->from, to = subject->to;
    fski_ink ink;
    if (!fski_canvas_mix_ink(canvas, (fsk_color){1, 1, 1, 1}, &ink)) return;
    ink.opaque &= image->opaque;
    from = fski_rect_normalized(from);
    to = fski_rect_normalized(to);
    fsk_rect whole = fsk_image_get_rect(image);
    fski_bounds shown = {fski_maxf(from.x, 0), fski_maxf(from.y, 0), fski_minf(from.x + from.width, whole.width),
                         fski_minf(from.y + from.height, whole.height)};
    if (shown.x0 >= shown.x1 || shown.y0 >= shown.y1) return;

    fsk_point scale = {to.width / from.width, to.height / from.height};
    fsk_matrix placed = {.a = scale.x, .d = scale.y, .e = to.x - from.x * scale.x, .f = to.y - from.y * scale.y};
    view v = {.level = image->pyramid.levels, .texels = fski_box_around(shown)};
    if (!fsk_matrix_invert(fski_multiply(&canvas->state.matrix, &placed), &v.to_texels)) return;
    fsk_rect rect = {to.x + (shown.x0 - from.x) * scale.x, to.y + (shown.y0 - from.y) * scale.y,
                     (shown.x1 - shown.x0) * scale.x, (shown.y1 - shown.y0) * scale.y};
    draw_view(image, call, v, (fski_figure){.rect = rect}, &ink);
}

bool fski_canvas_accept_image(fsk_canvas *canvas, const char *call, fsk_image *image) {
    if (!fski_canvas_ready(canvas, call)) return false;
    if (image && image->canvas == canvas) return !image->absent || fski_image_bring_back(image, call);
    fski_canvas_fail(canvas, call, FSK_ERROR_INVALID_ARGUMENT,
                     image ? "the image belongs to another canvas" : "`image` is NULL");
    return false;
}

void fsk_canvas_draw_image(fsk_canvas *canvas, fsk_image *image, fsk_rect to) {
    if (fski_canvas_accept_image(canvas, __func__, image) && fski_rect_is_finite(to))
        fski_canvas_compose(
            canvas, __func__,
            &(fski_drawing){fski_draw_image, &(fski_image_drawing){image, fsk_image_get_rect(image), to}});
}

void fsk_canvas_draw_image_part(fsk_canvas *canvas, fsk_image *image, fsk_rect from, fsk_rect to) {
    if (fski_canvas_accept_image(canvas, __func__, image) && fski_rect_is_finite(from) && fski_rect_is_finite(to))
        fski_canvas_compose(canvas, __func__, &(fski_drawing){fski_draw_image, &(fski_image_drawing){image, from, to}});
}
