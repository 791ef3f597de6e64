/*
 * The loops that take most of a frame's time, built once for each instruction set.
 *
 * Their source is the headers in kernels/, written with the compiler's vector types for any number of lanes. Each .c
 * file there compiles all of them for one instruction set, into one table. All tables give the same bytes: no lane's
 * result depends on how many lanes there are, and nothing is fused or approximated.
 */
#ifndef FRISKET_GEOMETRY_KERNELS_H
#define FRISKET_GEOMETRY_KERNELS_H

#include <frisket/path.h>

struct fski_blur_job;
struct fski_coverage_operand;
struct fski_field;
struct fski_field_band;
struct fski_polygon;
struct fski_rasterizer;
struct fski_run_writer;
struct fski_slab;
struct fski_window;

/* The most lanes that any table uses. Arrays that vectors run over have this much to spare. */
enum { FSKI_MAX_LANES = 8 };

enum { FSKI_CACHE_LINE = 64 };

/* Those that return a bool give false if memory ran out. */
typedef struct fski_kernels {
    bool (*flatten)(struct fski_polygon *polygon, const fsk_path *path, const fsk_matrix *matrix,
                    const struct fski_window *view);
    bool (*survey)(struct fski_polygon *polygon); /* finds its bounds, and whether it is plainly untangled */
    bool (*write_slab)(struct fski_rasterizer *rasterizer, const struct fski_slab *slab,
                       struct fski_run_writer *writer);
    bool (*write_field)(struct fski_field *field, struct fski_field_band band, struct fski_run_writer *writer);
    bool (*write_product)(const struct fski_coverage_operand *a, const struct fski_coverage_operand *b,
                          struct fski_run_writer *writer);
    bool (*blur_band)(struct fski_blur_job *job);
} fski_kernels;

/* SSE2 on x86-64, NEON on 64-bit Arm, and whatever the compiler makes of four lanes elsewhere. */
const fski_kernels *fski_baseline_kernels(void);

/* The fastest that this processor runs. */
const fski_kernels *fski_best_kernels(void);

#endif
