/* What is done with a file. main.c times one library's way to do each. */
#ifndef FRISKET_BENCH_JOBS_H
#define FRISKET_BENCH_JOBS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Drawings fill a square frame with this side, over white. */
bool library_start(const char *variant, int side);

/* Reads a PNG or JPEG into the picture, in the library's own format. */
bool library_load(const char *path);

/* Writes the picture as a PNG with alpha. */
bool library_save(const char *path);

/* Reads an SVG file and lets it go. With `draw` it is drawn in between, and the GPU has finished. */
bool library_load_svg(const char *path, bool draw);

/* Makes the frame the picture. */
void library_keep_frame(void);

#ifdef __cplusplus
}
#endif
#endif
