/*
 * A canvas on the CPU, which draws along with the real one and knows for each pixel how far the two may differ.
 *
 * It takes each shape's exact coverage from Cairo, multiplies the clips together, and blends in floating point.
 * A pixel on or beside an edge may be a little more or less covered, and each draw may round; those allowances are
 * carried through the blending. So a pixel that is away from all edges must be right to within rounding, however
 * busy the rest of the picture is.
 */
#ifndef PICTURES_MODEL_H
#define PICTURES_MODEL_H

#include "kit/both.h"

typedef struct model model;

/* Each kind goes to the canvas through its own call. */
typedef enum shape_kind { SHAPE_PATH, SHAPE_RECT, SHAPE_ROUNDED, SHAPE_CIRCLE, SHAPE_ELLIPSE } shape_kind;

typedef struct shape {
    shape_kind kind;
    fsk_rect rect;
    float radius;
    fsk_fill_rule rule;
} shape;

/* What has been built with the both_ calls. Using it empties it. */
static inline shape the_path(fsk_fill_rule rule) { return (shape){SHAPE_PATH, .rule = rule}; }
static inline shape rectangle(float x, float y, float w, float h) { return (shape){SHAPE_RECT, {x, y, w, h}}; }
static inline shape circle(float x, float y, float r) { return (shape){SHAPE_CIRCLE, {x - r, y - r, 2 * r, 2 * r}}; }

/* A five-pointed star, as the path. */
shape star(rig *r, float x, float y, float radius);

/* Each makes the canvas's call for the shape's kind, and leaves the shape as the path. */
void shape_fill(rig *r, shape outline, fsk_paint paint);
void shape_clip(rig *r, shape outline, fsk_clip_flags flags);

/* Starts a frame. The model lasts until the next is begun. Transform with both_transform(). */
model *model_begin(rig *r, rig_frame frame);

void model_save(model *m);
void model_restore(model *m);
void model_set_alpha(model *m, float alpha);
void model_clip(model *m, shape outline, fsk_clip_flags flags);
void model_fill(model *m, shape outline, fsk_color fill);

/* Fills all that the clip allows. */
void model_flood(model *m, fsk_color fill);

typedef struct model_image {
    fsk_image *image;
    picture pixels;
} model_image;

/* `from` lies within the image. Mipmaps count as bilinear, which is right for an image that is not shrunk. */
void model_draw_image(model *m, model_image image, fsk_image_filter filter, fsk_rect from, fsk_rect to);

/* How far a picture is from the model's, beyond what is allowed. */
difference model_difference(const model *m, picture got);

void model_expect(const model *m, picture got);

/* Ends the frame, and checks and gives its picture. */
picture model_end(model *m);

#endif
