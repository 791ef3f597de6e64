/* Pictures in floating point, in which each number comes with how far the canvas may be from it. */
#ifndef PICTURES_SHEET_H
#define PICTURES_SHEET_H

#include "kit/formulas.h"

#define STEP (1.0 / 255)

typedef struct sample {
    rgba value, doubt;
} sample;

/* One that stands for coverage has it in alpha. */
typedef struct sheet {
    int32_t width, height;
    sample *samples;
} sheet;

static inline size_t sheet_size(sheet s) { return (size_t)s.width * (size_t)s.height; }

/* Transparent, and for free(). */
sheet sheet_new(int32_t width, int32_t height);
sheet sheet_moved(sheet from, int32_t x, int32_t y);

/* Multiplies a sample by a factor that may be out by `doubt`. */
void sample_scale(sample *s, double factor, double doubt);

/* The rest work in place. */

/* `clip` has no samples if all of it is covered. */
void sheet_composite(sheet destination, sheet source, fsk_composite composite, sheet clip);
void sheet_blur(sheet s, double deviation_x, double deviation_y);
void sheet_tint(sheet s, fsk_color color);
void sheet_color_matrix(sheet s, const float *rows);
void sheet_mask(sheet s, sheet mask, bool luminance);

#endif
