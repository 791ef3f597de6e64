/* Glyphs that are pictures. Their images are the canvas's own, so fonts and canvases can go in any order. */
#include "canvas/canvas.h"

#include "geometry/hash.h"

#include <math.h>

/* An image takes whole cells of a page, which adds about half to a small one. */
enum { BYTES_PER_TEXEL = 6, LEAST_IMAGE_BYTES = 1024 };

enum { FEWEST_PIXELS_PER_EM = 8, MOST_PIXELS_PER_EM = 512 };

void fski_glyph_cache_drop_pictures(fski_glyph_cache *cache) {
    while (cache->images.count) fsk_image_destroy(cache->images.items[--cache->images.count].image);
    cache->image_bytes = 0;
    fski_memo_forget(&cache->pictures);
}

void fsk_canvas_set_glyph_cache_size(fsk_canvas *canvas, size_t bytes) {
    fski_glyph_cache *cache = &canvas->glyphs;
    fski_glyph_cache_drop_pictures(cache);
    cache->masks.limit = cache->pictures.limit = bytes;
    fski_memo_release(&cache->masks);
    fski_memo_release(&cache->pictures);
}

/* NULL if the frame has failed. */
static const fski_glyph_image *find_picture(fsk_canvas *canvas, const char *call, const fsk_glyph *glyph,
                                            int32_t pixels_per_em) {
    fski_glyph_cache *cache = &canvas->glyphs;
    uint64_t key = fski_hash_word(fski_hash_word(glyph->face->id, glyph->id), (uint64_t)pixels_per_em);
    fski_glyph_image *found = fski_memo_find(&cache->pictures, key);
    if (found) return found;

    fsk_glyph_picture picture = {0};
    fsk_image *image = NULL;
    fski_canvas_check_memory(canvas, call,
                             glyph->face->picture(glyph->face->user, glyph->id, pixels_per_em, &picture) &&
                                 FSKI_ARRAY_ROOM(canvas->host, cache->images, 1));
    if (canvas->drawing && picture.width > 0 && picture.height > 0) {
        size_t bytes = LEAST_IMAGE_BYTES + BYTES_PER_TEXEL * (size_t)picture.width * (size_t)picture.height;
        if (cache->image_bytes + bytes > cache->pictures.limit) fski_glyph_cache_drop_pictures(cache);
        fsk_image_desc desc = {"glyph",        picture.width,         picture.height,
                               picture.pixels, .premultiplied = true, .no_mipmaps = true};
        if (canvas->drawing) fski_canvas_note(canvas, fsk_image_create(canvas, &desc, &image));
        if (image) cache->images.items[cache->images.count++] = (fski_glyph_image){image, picture.rect};
        cache->image_bytes += bytes;
    }
    if (!canvas->drawing) return NULL;
    found = fski_memo_add(&cache->pictures, key, sizeof *found);
    fski_canvas_check_memory(canvas, call, found != NULL);
    if (found) *found = (fski_glyph_image){image, picture.rect};
    return found;
}

void fsk_canvas_draw_glyph_pictures(fsk_canvas *canvas, const fsk_glyph_run *run, float opacity) {
    if (!fski_canvas_accept_glyphs(canvas, __func__, run)) return;
    fski_glyph_walk walk = fski_glyph_walk_start(run, &canvas->state.matrix, fski_canvas_box_that_matters(canvas));
    /* Bilinear samples of about two texels to the pixel are sharper than mipmaps, and still miss none. */
    int32_t pixels_per_em = FEWEST_PIXELS_PER_EM;
    while ((float)pixels_per_em < 1.25f * walk.em && pixels_per_em < MOST_PIXELS_PER_EM) pixels_per_em *= 2;

    fsk_canvas_save(canvas);
    fsk_canvas_transform(canvas, run->matrix);
    fsk_canvas_set_global_alpha(canvas, canvas->state.alpha * fski_clampf(opacity, 0, 1));
    fsk_canvas_set_image_filter(canvas, FSK_IMAGE_FILTER_BILINEAR);
    fsk_point origin;
    for (const fsk_glyph *glyph; canvas->drawing && (glyph = fski_glyph_walk_next(&walk, &origin));) {
        const fski_glyph_image *found =
            glyph->face->picture ? find_picture(canvas, __func__, glyph, pixels_per_em) : NULL;
        if (!found || !found->image) continue;
        fsk_rect to = {glyph->x + found->rect.x, glyph->y + found->rect.y, found->rect.width, found->rect.height};
        fsk_canvas_draw_image(canvas, found->image, to);
    }
    fsk_canvas_restore(canvas);
}
