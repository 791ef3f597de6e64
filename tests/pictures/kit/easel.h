/*
 * The model's counterpart for paints, operators, shadows and layers: each call goes to the canvas and to sheets.
 *
 * Coverage comes from Cairo and all else from formulas, with no boxes, batches or shortcuts. The sheets reach a
 * margin past the frame, for what is moved or blurred into view. Offsets must come to whole pixels.
 */
#ifndef PICTURES_EASEL_H
#define PICTURES_EASEL_H

#include "kit/model.h"
#include "kit/sheet.h"

#include <frisket/layers.h>

typedef struct easel easel;

/* Starts a frame. Transform with both_transform(). */
easel *easel_begin(rig *r, rig_frame frame, int32_t margin);

/* Checks a picture of the frame, and frees the easel. Gives the share of pixels that were held to within 20 steps. */
double easel_expect(easel *e, picture got);

/* Ends the frame, and checks and gives its picture. */
picture easel_end(easel *e);

void easel_save(easel *e);
void easel_restore(easel *e);
void easel_set_alpha(easel *e, float alpha);
void easel_set_composite(easel *e, fsk_composite composite);
void easel_set_shadow(easel *e, fsk_shadow shadow);
void easel_clip(easel *e, shape outline, fsk_clip_flags flags);

/* Says what later patterns and images hold, and sets the filter. Mipmaps count as bilinear. */
void easel_set_texels(easel *e, picture texels, fsk_image_filter filter);

void easel_fill(easel *e, shape outline, fsk_paint paint);
void easel_stroke(easel *e, float width, fsk_paint paint); /* the path, with round caps and joins */
void easel_draw_image(easel *e, fsk_image *image, fsk_rect to);
void easel_clear_rect(easel *e, fsk_rect rect);

/* `layer` lasts until its end. A shader filter is taken to be shaders/swap.glsl. */
void easel_begin_layer(easel *e, const fsk_layer *layer);
void easel_begin_mask(easel *e, fsk_mask_kind kind);
void easel_end_layer(easel *e);

#endif
