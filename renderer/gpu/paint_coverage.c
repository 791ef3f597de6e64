/* Painting coverage: runs that are solid, or look their pixels up in the atlas. */
#include "gpu/job.h"
#include "gpu/stamps.h"

static int64_t solid_area(fski_run_range runs) {
    int64_t area = 0;
    for (const fski_run *run = runs.next; run != runs.end; run++)
        if (fski_run_is_solid(run)) area += fski_box_area(run->box);
    return area;
}

/* Adds a stretch of the atlas that is all 255, and as wide as `box`, for solid runs to look up. */
static bool add_solid_bytes(fski_coverage_store *atlas, fski_box box, size_t *first_byte) {
    size_t size = (size_t)(box.x1 - box.x0) * FSKI_BAND;
    if (!FSKI_ARRAY_ROOM(atlas->host, atlas->bytes, size)) return false;
    *first_byte = atlas->bytes.count;
    memset(atlas->bytes.items + atlas->bytes.count, 255, size);
    atlas->bytes.count += size;
    return true;
}

static bool draw_in_slices(fski_draw *draw, fski_box box, fski_lookup lookup) {
    int32_t stride = lookup.stride_and_phase & -FSKI_BAND;
    while ((int64_t)(box.y1 - box.y0) * stride > (int64_t)FSKI_MAX_LOOKUP_BYTES * FSKI_BAND) {
        int32_t cut = box.y0 + fski_max(FSKI_MAX_LOOKUP_BYTES * FSKI_BAND / stride, 1);
        if (!fski_draw_box(draw, (fski_box){box.x0, box.y0, box.x1, cut})) return false;
        box.y0 = cut;
    }
    return fski_draw_box(draw, box);
}

static bool draw_coverage(const fski_job *j, const fski_coverage *coverage) {
    fski_coverage_store *atlas = &j->painter->list.atlas;
    fski_box box = j->box;
    fski_run_range runs = fski_coverage_rows(atlas, coverage, box.y0, box.y1);
    int64_t solid = solid_area(runs);
    bool flat = solid >= FSKI_MIN_FLAT_AREA;
    size_t solid_bytes = 0;
    fski_draw draw;
    if (flat) {
        if (!fski_job_begin_draw(&draw, j, FSKI_SHAPE_FLAT, box)) return false;
        for (const fski_run *run = runs.next; run != runs.end; run++)
            if (fski_run_is_solid(run) && !fski_draw_box(&draw, fski_box_intersect(run->box, box))) return false;
    } else if (solid > 0 && !add_solid_bytes(atlas, box, &solid_bytes)) {
        return false;
    }

    if (!fski_job_begin_draw(&draw, j, FSKI_SHAPE_MASK, box)) return false;
    for (const fski_run *run = runs.next; run != runs.end; run++) {
        if (fski_run_is_solid(run) && flat) continue;
        fski_box part = fski_box_intersect(run->box, box);
        fski_lookup lookup = fski_run_is_solid(run) ? fski_lookup_for(&(fski_run){.box = part}, solid_bytes)
                                                    : fski_lookup_for(run, coverage->first_byte);
        fski_draw_set_shape(&draw, &lookup, sizeof lookup);
        if (!draw_in_slices(&draw, part, lookup)) return false;
    }
    return true;
}

bool fski_paint_produced(fski_painter *painter, fski_producer producer, const fski_ink *ink) {
    fski_job j;
    if (!fski_job_start(&j, painter, ink, painter->target)) return true;
    fski_coverage coverage;
    painter->list.atlas.runs.count = 0; /* only the bytes outlast a draw */
    if (!producer.produce(producer.subject, painter->tracer, j.box, &painter->list.atlas, &coverage)) return false;
    if (!fski_job_start(&j, painter, ink, coverage.box)) return true;
    return fski_operator_open(painter, j.box) && draw_coverage(&j, &coverage) && fski_operator_close(painter, j.box);
}
