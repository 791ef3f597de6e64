/* Chooses how a stroke becomes coverage, or a path. */
#include "geometry/stroker.h"

#include "geometry/hash.h"
#include "geometry/outliner.h"

/* Dashes that repeat within this part of a pixel blur into an even tone. */
static const double FINEST_DASH_PERIOD = 0.125;

typedef struct job {
    const fsk_path *path;
    fski_nib nib;
    fski_outcome *outcome;
} job;

/* Outlines the stroke. Dashes too fine to see, or too many to make, become a solid line of the same tone. */
static fski_outcome outline_for_pixels(fski_tracer *tracer, fski_nib *nib, const fsk_path *path) {
    if (nib->dash_period == 0 || nib->dash_period * nib->scale >= FINEST_DASH_PERIOD) {
        fski_outcome outcome = fski_outline_polygon(nib, path, &tracer->polygon);
        if (outcome != FSKI_TOO_MANY_DASHES) return outcome;
        tracer->past_limit = true;
    }
    double share = fski_nib_dash_share(nib);
    nib->dash_period = 0;
    fski_outcome outcome = fski_outline_polygon(nib, path, &tracer->polygon);
    tracer->polygon.fade = (uint8_t)(255.5 - 255 * share);
    return outcome;
}

static bool trace_stroke(const void *subject, fski_tracer *tracer, fski_box box, fski_coverage_store *store,
                         fski_coverage *coverage) {
    const job *j = subject;
    fski_nib nib = j->nib;
    fski_window view = fski_window_of(box);
    fski_nib_aim(&nib, &view, FSKI_FLATNESS);
    *coverage = fski_no_coverage(store);
    if (fski_field_suits(&nib, j->path))
        return fski_field_trace(tracer->kernels, &tracer->field, &nib, j->path, box, store, coverage);

    *j->outcome = outline_for_pixels(tracer, &nib, j->path);
    tracer->past_limit |= *j->outcome != FSKI_OUTLINED;
    if (*j->outcome != FSKI_OUTLINED) return *j->outcome != FSKI_NO_MEMORY;
    return fski_rasterize(tracer->kernels, &tracer->rasterizer, &tracer->polygon, FSK_FILL_NONZERO, box,
                          FSKI_COVERAGE_FOR_FILL, store, coverage);
}

static uint64_t hash_style(const fsk_stroke *s) {
    uint64_t hash =
        fski_hash_floats(fski_hash_word(0, 2 + (s->cap << 4 | s->join << 2 | s->hairline)), s->width, s->miter_limit);
    if (s->dash_count == 0) return hash;
    return fski_hash_bytes(fski_hash_double(hash, s->dash_offset), s->dashes, s->dash_count * sizeof *s->dashes);
}

static bool produce_stroke(const void *subject, fski_tracer *tracer, fski_box box, fski_coverage_store *store,
                           fski_coverage *coverage) {
    const fski_stroked *stroked = subject;
    fski_outcome outcome = FSKI_OUTLINED;
    job j = {.path = stroked->path, .outcome = &outcome};
    *coverage = fski_no_coverage(store);
    if (j.path->out_of_memory) return false;
    if (!fski_nib_init(&j.nib, stroked->stroke, stroked->matrix)) return true;

    fski_sighting sighting;
    float reach = (float)fski_mind(fski_nib_reach(&j.nib) * j.nib.scale + 1, FLT_MAX);
    if (!fski_sight(j.path, stroked->matrix, hash_style(&j.nib.style), reach, box, &sighting)) return true;
    if (!fski_produce_cached(tracer, (fski_producer){trace_stroke, &j}, &sighting, store, coverage)) return false;
    if (outcome == FSKI_TOO_MANY_POINTS && stroked->too_complex) *stroked->too_complex = true;
    return true;
}

fski_producer fski_stroke_producer(const fski_stroked *stroked) { return (fski_producer){produce_stroke, stroked}; }

static void add_polygon(fsk_path *path, const fski_polygon *polygon) {
    const fsk_point *points = polygon->points.items;
    for (size_t contour = 0, i = 0; contour < polygon->contour_ends.count; contour++) {
        fsk_path_move_to(path, points[i].x, points[i].y);
        for (i++; i < polygon->contour_ends.items[contour]; i++)
            if (points[i].x != points[i - 1].x || points[i].y != points[i - 1].y)
                fsk_path_line_to(path, points[i].x, points[i].y);
        fsk_path_close(path);
    }
}

fski_outcome fski_stroke_to_path(const fski_stroked *stroked, fski_bounds view, fski_tracer *tracer, fsk_path *path) {
    fski_nib nib;
    fsk_path_reset(path);
    if (!fski_nib_init(&nib, stroked->stroke, stroked->matrix)) return FSKI_OUTLINED;
    fski_nib_aim(&nib, &(fski_window){{view.x0 - 2.0, view.y0 - 2.0}, {view.x1 + 2.0, view.y1 + 2.0}}, FSKI_FLATNESS);
    fski_outcome outcome = outline_for_pixels(tracer, &nib, stroked->path);
    if (outcome == FSKI_OUTLINED) add_polygon(path, &tracer->polygon);
    return path->out_of_memory ? FSKI_NO_MEMORY : outcome;
}

fsk_result fsk_path_add_stroke(fsk_path *path, const fsk_path *source, const fsk_stroke *stroke,
                               const fsk_matrix *matrix, float tolerance) {
    const fsk_host *host = &path->host;
    const char *problem = source ? fski_stroke_problem(stroke) : "`source` is NULL";
    if (!(tolerance >= 0) || isinf(tolerance)) problem = "`tolerance` is negative or not finite";
    if (problem) return fsk_host_fail(host, FSK_ERROR_INVALID_ARGUMENT, "%s: %s", __func__, problem);
    fski_nib nib;
    if (!fski_nib_init(&nib, stroke, matrix)) return FSK_OK;
    fski_nib_aim(&nib, NULL, tolerance > 0 ? tolerance : nib.radius * nib.scale / 250);

    fski_polygon polygon = {.host = host, .unsnapped = true};
    fski_outcome outcome = source->out_of_memory ? FSKI_NO_MEMORY : fski_outline_polygon(&nib, source, &polygon);
    if (outcome == FSKI_OUTLINED) add_polygon(path, &polygon);
    fski_polygon_release(&polygon);
    if (outcome == FSKI_TOO_MANY_DASHES)
        return fsk_host_fail(host, FSK_ERROR_LIMIT, "%s: the stroke has over %d dashes", __func__, FSK_MAX_DASHES);
    if (outcome == FSKI_TOO_MANY_POINTS)
        return fsk_host_fail(host, FSK_ERROR_LIMIT, "%s: the outline needs over %d points: raise the tolerance",
                             __func__, FSK_MAX_OUTLINE_POINTS);
    if (outcome == FSKI_NO_MEMORY || path->out_of_memory)
        return fsk_host_fail(host, FSK_ERROR_OUT_OF_MEMORY, "%s: out of memory", __func__);
    return FSK_OK;
}
