#include "geometry/tracer.h"

void fski_tracer_init(fski_tracer *tracer, const fsk_host *host) {
    *tracer = (fski_tracer){.kernels = fski_best_kernels(),
                            .polygon.host = host,
                            .rasterizer.host = host,
                            .field.host = host,
                            .cache.store.host = host};
}

void fski_tracer_release(fski_tracer *tracer) {
    fski_polygon_release(&tracer->polygon);
    fski_rasterizer_release(&tracer->rasterizer);
    fski_field_release(&tracer->field);
    fski_cache_release(&tracer->cache);
}

bool fski_trace(fski_tracer *tracer, fski_region region, fski_box box, fski_coverage_use use,
                fski_coverage_store *store, fski_coverage *coverage) {
    fski_bounds view = {(float)box.x0, (float)box.y0, (float)box.x1, (float)box.y1};
    return fski_polygon_flatten(tracer->kernels, &tracer->polygon, region.path, region.matrix, view) &&
           fski_rasterize(tracer->kernels, &tracer->rasterizer, &tracer->polygon, region.rule, box, use, store,
                          coverage);
}

bool fski_produce_cached(fski_tracer *tracer, fski_producer producer, const fski_sighting *sighting,
                         fski_coverage_store *store, fski_coverage *coverage) {
    fski_cache *cache = &tracer->cache;
    const fski_cache_entry *entry = fski_cache_find(cache, sighting);
    fski_box known = {0};
    if (!entry && !fski_cache_consider(cache, sighting, &known)) return false;
    if (!fski_box_is_empty(known)) {
        fski_coverage wider;
        tracer->past_limit = false;
        if (!producer.produce(producer.subject, tracer, known, store, &wider)) return false;
        if (!tracer->past_limit && !fski_cache_keep(cache, sighting, known, store, &wider)) return false;
        store->runs.count = wider.first_run;
        store->bytes.count = wider.first_byte;
        entry = fski_cache_find(cache, sighting);
    }
    tracer->past_limit = false;
    if (!entry) return producer.produce(producer.subject, tracer, sighting->wanted, store, coverage);
    return fski_coverage_copy(store, &cache->store, &entry->coverage, sighting->x - entry->x, sighting->y - entry->y,
                              sighting->wanted, coverage);
}

static bool trace_region(const void *subject, fski_tracer *tracer, fski_box box, fski_coverage_store *store,
                         fski_coverage *coverage) {
    return fski_trace(tracer, *(const fski_region *)subject, box, FSKI_COVERAGE_FOR_FILL, store, coverage);
}

static bool produce_region(const void *subject, fski_tracer *tracer, fski_box box, fski_coverage_store *store,
                           fski_coverage *coverage) {
    const fski_region *region = subject;
    fski_sighting sighting;
    *coverage = fski_no_coverage(store);
    if (region->path->out_of_memory) return false;
    return !fski_sight(region->path, region->matrix, region->rule, 0, box, &sighting) ||
           fski_produce_cached(tracer, (fski_producer){trace_region, region}, &sighting, store, coverage);
}

fski_producer fski_region_producer(const fski_region *region) { return (fski_producer){produce_region, region}; }
