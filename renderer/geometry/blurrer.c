#include "geometry/blurrer.h"

#include <math.h>

static fski_gaussian gaussian_for(float deviation) {
    fski_gaussian k = {fski_min(fski_ceil(3 * deviation), FSKI_MAX_BLUR_RADIUS)};
    float weights[FSKI_MAX_BLUR_RADIUS + 1] = {0.5f}, sum = 0.5f;
    for (int32_t i = 1; i <= k.radius; i++) sum += weights[i] = expf(-(float)(i * i) / (2 * deviation * deviation));
    for (int32_t i = 0; i <= k.radius; i++) k.taps[i] = (uint16_t)fski_minf(65536 * weights[i] / sum + 0.5f, 65535);
    return k;
}

static bool produce(const void *subject, fski_tracer *tracer, fski_box box, fski_coverage_store *store,
                    fski_coverage *coverage) {
    const fski_blurred *blurred = subject;
    fski_blur_job j = {blurred->blurrer, .across = gaussian_for(blurred->deviation.x),
                       .down = gaussian_for(blurred->deviation.y)};
    j.blurrer->sharp.runs.count = j.blurrer->sharp.bytes.count = 0;
    if (!blurred->sharp.produce(blurred->sharp.subject, tracer, fski_box_grown(box, j.across.radius, j.down.radius),
                                &j.blurrer->sharp, &j.sharp))
        return false;
    *coverage = fski_no_coverage(store);
    box = fski_box_intersect(box, fski_box_grown(j.sharp.box, j.across.radius, j.down.radius));
    if (fski_box_is_empty(box) || j.sharp.run_count == 0) return true;

    j.writer = fski_run_writer_start(store, box, FSKI_COVERAGE_FOR_FILL);
    while (j.writer.y < j.writer.bands.y1)
        if (!tracer->kernels->blur_band(&j)) return false;
    *coverage = fski_run_writer_finish(&j.writer);
    return true;
}

fski_producer fski_blurred_producer(const fski_blurred *blurred) { return (fski_producer){produce, blurred}; }

void fski_blurrer_release(fski_blurrer *blurrer) {
    FSKI_ARRAY_FREE(blurrer->sharp.host, blurrer->strip);
    FSKI_ARRAY_FREE(blurrer->sharp.host, blurrer->kinds);
    FSKI_ARRAY_FREE(blurrer->sharp.host, blurrer->band);
    fski_coverage_store_release(&blurrer->sharp);
}
