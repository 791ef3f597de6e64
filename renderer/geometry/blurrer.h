/*
 * A narrow Gaussian blur of coverage, which makes the shadow of a path or a label just more coverage: it needs no
 * passes of its own, and batches with everything else. Only columns near an edge cost any arithmetic.
 */
#ifndef FRISKET_GEOMETRY_BLURRER_H
#define FRISKET_GEOMETRY_BLURRER_H

#include "geometry/run_writer.h"
#include "geometry/tracer.h"

/* In pixels. The cost grows with its square, and past this a shrunken layer is cheaper. */
enum { FSKI_WIDEST_COVERAGE_BLUR = 8 };

/* Working memory. All zero but for `sharp.host` is empty. */
typedef struct fski_blurrer {
    fski_coverage_store sharp;
    fski_bytes strip;          /* the rows that reach one band, column after column */
    fski_bytes kinds;          /* of the strip's columns */
    FSKI_ARRAY(uint16_t) band; /* blurred vertically, in 128ths */
} fski_blurrer;

enum { FSKI_MAX_BLUR_RADIUS = 3 * FSKI_WIDEST_COVERAGE_BLUR };

/* Each tap is applied to the two values that lie as far to either side, so the centre's is halved. 65536 is a half. */
typedef struct fski_gaussian {
    int32_t radius;
    uint16_t taps[FSKI_MAX_BLUR_RADIUS + 1];
} fski_gaussian;

typedef struct fski_blur_job {
    fski_blurrer *blurrer;
    fski_coverage sharp;
    fski_gaussian across, down;
    fski_run_writer writer;
} fski_blur_job;

typedef struct fski_blurred {
    fski_blurrer *blurrer;
    fski_producer sharp;
    fsk_point deviation;
} fski_blurred;

/* `blurred` must outlive the producer. */
fski_producer fski_blurred_producer(const fski_blurred *blurred);

void fski_blurrer_release(fski_blurrer *blurrer);

#endif
