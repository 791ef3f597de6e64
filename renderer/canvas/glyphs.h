/* What a canvas keeps for drawing glyphs. */
#ifndef FRISKET_CANVAS_GLYPHS_H
#define FRISKET_CANVAS_GLYPHS_H

#include "canvas/memo.h"
#include "geometry/tracer.h"

#include <frisket/glyphs.h>

/* A glyph's coverage on the target. */
typedef struct fski_placed_glyph {
    const fsk_glyph *glyph;
    fski_box box;
    size_t offset; /* of its bytes, in the cache */
} fski_placed_glyph;

typedef struct fski_glyph_image {
    fsk_image *image; /* NULL if the glyph has no picture */
    fsk_rect rect;
} fski_glyph_image;

typedef struct fski_glyph_cache {
    fski_memo masks, pictures;
    FSKI_ARRAY(fski_glyph_image) images; /* every one that the pictures have had since they were last dropped */
    size_t image_bytes;

    /* Working memory. */
    fsk_path *outline;
    fski_coverage_store traced;
    FSKI_ARRAY(fski_placed_glyph) placed;
    FSKI_ARRAY(uint8_t) sheet;
} fski_glyph_cache;

void fski_glyph_cache_init(fski_glyph_cache *cache, const fsk_host *host);

/* Frees all that it holds. It can be used again. */
void fski_glyph_cache_empty(fski_glyph_cache *cache);

void fski_glyph_cache_drop_pictures(fski_glyph_cache *cache);

/* Goes through those glyphs of a run that may show within a box. */
typedef struct fski_glyph_walk {
    const fsk_glyph_run *run;
    fsk_matrix matrix; /* from ems to pixels */
    float em;          /* the most pixels that a step of one em along each axis makes along one */
    fski_bounds view;
    float top, bottom; /* of the view, in ems */
    size_t next, end, next_row;
} fski_glyph_walk;

fski_glyph_walk fski_glyph_walk_start(const fsk_glyph_run *run, const fsk_matrix *transform, fski_box box);

/* Moves on to the next row in view, or returns false if there is none. */
bool fski_glyph_walk_row(fski_glyph_walk *walk);

/* Where a glyph's origin is, in pixels. */
static inline fsk_point fski_glyph_origin(const fski_glyph_walk *walk, const fsk_glyph *glyph) {
    double x, y;
    fski_apply_exactly(&walk->matrix, (fsk_point){glyph->x, glyph->y}, &x, &y);
    return (fsk_point){(float)x, (float)y};
}

/* The next glyph and its origin, or NULL. One whose origin is not finite is passed over. */
static inline const fsk_glyph *fski_glyph_walk_next(fski_glyph_walk *walk, fsk_point *origin) {
    while (walk->next < walk->end || fski_glyph_walk_row(walk)) {
        const fsk_glyph *glyph = &walk->run->glyphs[walk->next++];
        fsk_point at = *origin = fski_glyph_origin(walk, glyph);
        float reach = (glyph->face->reach > 0 ? glyph->face->reach : 2) * walk->em;
        if (at.x + reach > walk->view.x0 && at.x - reach < walk->view.x1 && at.y + reach > walk->view.y0 &&
            at.y - reach < walk->view.y1)
            return glyph;
    }
    return NULL;
}

/* Whether `call` can go ahead with this run, and has anything to draw. */
bool fski_canvas_accept_glyphs(fsk_canvas *canvas, const char *call, const fsk_glyph_run *run);

/* Adds the coverage of small glyphs within `box` to `store`, from the cache. False if memory ran out. */
bool fski_compose_glyphs(fski_glyph_cache *cache, fski_tracer *tracer, fski_glyph_walk *walk, fski_box box,
                         fski_coverage_store *store, fski_coverage *coverage);

#endif
