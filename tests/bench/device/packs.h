/* The shaders of bench.h's pipelines. */
#ifndef BENCH_DEVICE_PACKS_H
#define BENCH_DEVICE_PACKS_H

#include "bench.h"

#include <frisket/base.h>

#include <plain.pack.h>
#include <swapped.pack.h>
#include <uniforms.pack.h>

static inline int bench_pipeline_count(bench_case kind) { return kind == BENCH_UNIFORMS ? 1 : BENCH_PIPELINES; }

static inline fsk_data bench_pack(bench_case kind, int pipeline) {
    if (kind == BENCH_UNIFORMS) return FSK_DATA(uniforms_pack);
    return pipeline == 0 ? FSK_DATA(plain_pack) : FSK_DATA(swapped_pack);
}

#endif
