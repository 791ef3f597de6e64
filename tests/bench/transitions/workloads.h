/* Transitions between two opaque pictures, a quarter of the way through. main.c times one library's way to draw them.
 */
#ifndef FRISKET_BENCH_TRANSITIONS_H
#define FRISKET_BENCH_TRANSITIONS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PROGRESS 0.25F

typedef struct workload {
    const char *input;
    int width, height;                 /* Of the frame, */
    int tiles;                         /* which this many transitions a side fill. */
    int picture_width, picture_height; /* The frame's shape. */
    bool video;                        /* Both pictures are new in each frame. */
    const char *effect;                /* A built-in one. A wipe has a hard edge. */
} workload;

/* What each library implements. `pictures` are RGBA, and last until the end. False if it has no such effect. */
bool library_begin(const char *variant, const workload *work, uint8_t *const pictures[2]);
void library_draw(const workload *work); /* Returns once the GPU has finished. */
void library_end(const workload *work, uint8_t *rgba);

#ifdef __cplusplus
}
#endif
#endif
