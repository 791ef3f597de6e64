/* Filling glyphs: which of them show, and whether from the cache or as a path. */
#include "canvas/canvas.h"

#include <math.h>

enum { DEFAULT_CACHE_BYTES = 16 << 20 };

/* Past this many pixels to the em, a glyph's sixteen placements cost more to keep than its outline costs to fill. */
static const float LARGEST_CACHED_EM = 96;

void fski_glyph_cache_init(fski_glyph_cache *cache, const fsk_host *host) {
    fski_memo memo = {.host = host, .limit = DEFAULT_CACHE_BYTES};
    *cache = (fski_glyph_cache){.masks = memo, .pictures = memo, .traced.host = host};
}

void fski_glyph_cache_empty(fski_glyph_cache *cache) {
    const fsk_host *host = cache->masks.host;
    fski_glyph_cache_drop_pictures(cache);
    fski_memo_release(&cache->masks);
    fski_memo_release(&cache->pictures);
    fsk_path_destroy(cache->outline);
    fski_coverage_store_release(&cache->traced);
    fsk_host_free(host, cache->images.items);
    fsk_host_free(host, cache->placed.items);
    fsk_host_free(host, cache->sheet.items);
    *cache = (fski_glyph_cache){.masks = cache->masks, .pictures = cache->pictures, .traced.host = host};
}

void fsk_canvas_fail(fsk_canvas *canvas, const char *call, fsk_result result, const char *problem) {
    fski_canvas_fail(canvas, call, result, problem);
}

fski_glyph_walk fski_glyph_walk_start(const fsk_glyph_run *run, const fsk_matrix *transform, fski_box box) {
    fsk_matrix m = fski_multiply(transform, &run->matrix), to_ems;
    fski_glyph_walk walk = {
        .run = run,
        .matrix = m,
        .em = fski_maxf(fabsf(m.a) + fabsf(m.c), fabsf(m.b) + fabsf(m.d)),
        /* Snapping moves a glyph by less than a pixel. */
        .view = {(float)box.x0 - 1, (float)box.y0 - 1, (float)box.x1 + 1, (float)box.y1 + 1},
    };
    if (!fski_finite4(m.a, m.b, m.c, m.d) || !fski_finite2(m.e, m.f)) {
        walk.next_row = run->row_count;
    } else if (run->row_count == 0) {
        walk.end = run->count;
    } else if (fsk_matrix_invert(m, &to_ems)) {
        float x0 = to_ems.b * walk.view.x0, x1 = to_ems.b * walk.view.x1;
        float y0 = to_ems.d * walk.view.y0, y1 = to_ems.d * walk.view.y1;
        walk.top = fski_minf(x0, x1) + fski_minf(y0, y1) + to_ems.f;
        walk.bottom = fski_maxf(x0, x1) + fski_maxf(y0, y1) + to_ems.f;
    }
    return walk;
}

bool fski_glyph_walk_row(fski_glyph_walk *walk) {
    const fsk_glyph_run *run = walk->run;
    while (walk->next_row < run->row_count) {
        const fsk_glyph_row *row = &run->rows[walk->next_row++];
        if (row->bottom < walk->top || row->top > walk->bottom) continue;
        walk->next = row == run->rows ? 0 : row[-1].end;
        walk->end = row->end < run->count ? row->end : run->count;
        if (walk->next < walk->end) return true;
    }
    return false;
}

bool fski_canvas_accept_glyphs(fsk_canvas *canvas, const char *call, const fsk_glyph_run *run) {
    if (!fski_canvas_ready(canvas, call)) return false;
    if (run && (run->glyphs || !run->count) && (run->rows || !run->row_count)) return run->count > 0;
    fski_canvas_fail(canvas, call, FSK_ERROR_INVALID_ARGUMENT, "`run`, its glyphs or its rows are NULL");
    return false;
}

typedef struct subject {
    fsk_canvas *canvas;
    const fsk_glyph_run *run;
} subject;

static bool produce(const void *erased, fski_tracer *tracer, fski_box box, fski_coverage_store *store,
                    fski_coverage *coverage) {
    const subject *s = erased;
    fski_glyph_cache *cache = &s->canvas->glyphs;
    fski_glyph_walk walk = fski_glyph_walk_start(s->run, &s->canvas->state.matrix, box);
    if (walk.em <= LARGEST_CACHED_EM) return fski_compose_glyphs(cache, tracer, &walk, box, store, coverage);

    fsk_path_reset(cache->outline);
    fsk_point origin;
    for (const fsk_glyph *glyph; (glyph = fski_glyph_walk_next(&walk, &origin));) {
        fsk_matrix matrix = {walk.matrix.a, walk.matrix.b, walk.matrix.c, walk.matrix.d, origin.x, origin.y};
        if (!glyph->face->outline(glyph->face->user, glyph->id, &matrix, cache->outline)) return false;
    }
    fsk_matrix identity = fsk_matrix_identity();
    return !cache->outline->out_of_memory &&
           fski_trace(tracer, (fski_region){cache->outline, &identity}, box, FSKI_COVERAGE_FOR_FILL, store, coverage);
}

void fsk_canvas_fill_glyphs(fsk_canvas *canvas, const fsk_glyph_run *run, fsk_paint paint) {
    if (!fski_canvas_accept_glyphs(canvas, __func__, run)) return;
    if (!canvas->glyphs.outline) {
        fsk_host quiet = {.reallocate = canvas->host->reallocate, .user = canvas->host->user};
        fski_canvas_check_memory(canvas, __func__, fsk_path_create(&quiet, &canvas->glyphs.outline) == FSK_OK);
    }
    if (canvas->drawing) fski_canvas_paint(canvas, __func__, (fski_producer){produce, &(subject){canvas, run}}, &paint);
}
