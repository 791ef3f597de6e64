/* Calls that go to both the rig's canvas, or its path, and its Cairo context. */
#ifndef PICTURES_BOTH_H
#define PICTURES_BOTH_H

#include "kit/rig.h"

void both_save(rig *r);
void both_restore(rig *r);
void both_transform(rig *r, fsk_matrix matrix);

/* Turns and scales about the origin, and then moves that to (x, y). */
fsk_matrix placement(float x, float y, float radians, float scale_x, float scale_y);

/* Cairo transforms a path as it is built, and the canvas as it is drawn: keep the transform the same in between. */
void both_new_path(rig *r);
void both_move_to(rig *r, float x, float y);
void both_line_to(rig *r, float x, float y);
void both_quad_to(rig *r, float control_x, float control_y, float x, float y);
void both_cubic_to(rig *r, float x1, float y1, float x2, float y2, float x, float y);
void both_close(rig *r);

/* Each adds a closed contour. */
void both_add_polygon(rig *r, const fsk_point *points, size_t count);
void both_add_rounded_rect(rig *r, fsk_rect rect, float radius);
void both_add_ellipse(rig *r, float x, float y, float radius_x, float radius_y);

/* Joins every `step`th of `corners` points on a circle, from the top. A negative step goes counterclockwise. */
void both_add_star(rig *r, float x, float y, float radius, int corners, int step);

/* These use the path, and then empty it. */
void both_fill(rig *r, fsk_fill_rule rule, fsk_color color);
void both_clip(rig *r, fsk_fill_rule rule);

#endif
