#include "geometry/tracer.h"

void fski_tracer_init(fski_tracer *tracer, const fsk_host *host) {
    *tracer = (fski_tracer){.polygon.host = host, .rasterizer.host = host};
}

void fski_tracer_release(fski_tracer *tracer) {
    fski_polygon_release(&tracer->polygon);
    fski_rasterizer_release(&tracer->rasterizer);
}

bool fski_trace(fski_tracer *tracer, fski_region region, fski_box box, fski_coverage_use use,
                fski_coverage_store *store, fski_coverage *coverage) {
    fski_bounds view = {(float)box.x0, (float)box.y0, (float)box.x1, (float)box.y1};
    return fski_polygon_flatten(&tracer->polygon, region.path, region.matrix, view) &&
           fski_rasterize(&tracer->rasterizer, &tracer->polygon, region.rule, box, use, store, coverage);
}

static bool produce_region(const void *subject, fski_tracer *tracer, fski_box box, fski_coverage_store *store,
                           fski_coverage *coverage) {
    return fski_trace(tracer, *(const fski_region *)subject, box, FSKI_COVERAGE_FOR_FILL, store, coverage);
}

fski_producer fski_region_producer(const fski_region *region) { return (fski_producer){produce_region, region}; }
