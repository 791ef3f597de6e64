/* Where the viewer looks. The world's axes are east, north and up; the camera's are right, up and backward. */
#ifndef FRISKET_PANORAMA_CAMERA_H
#define FRISKET_PANORAMA_CAMERA_H

#include "sample.h"

#include <cglm/cglm.h>

/* The camera is turned by `base`, then raised by `pitch`, and then swung round by `heading`. Angles are radians. */
typedef struct camera {
    versor base;           /* The sensor's report; or a look to the north, with any roll. */
    double heading, pitch; /* Clockwise from north, and up. While there is a sensor the pitch is 0. */
    double fov;            /* From the top of the view to the bottom. */
    bool has_sensor;
} camera;

/* Looks as a phone that is held like this would. A drag carries on from there, and keeps the roll. */
void camera_aim(camera *self, const sample_orientation *orientation);

/* Follows a live sensor, which from now on has the pitch and roll to itself: the horizon stays the real one. */
void camera_follow(camera *self, const sample_orientation *orientation);

/* Swings clockwise and up. The pitch stops at the poles. */
void camera_turn(camera *self, double heading, double pitch);

/* Turns so that what was seen at `from` is seen at `to`. Both are from the view's centre, y up, in half heights. */
void camera_drag(camera *self, const vec2 from, const vec2 to);

/* Makes what is in view this many times as large, within limits. */
void camera_zoom(camera *self, double factor);

/* The columns are the camera's axes, in the world. */
void camera_get_axes(const camera *self, mat3 axes);

/* What instruments would show. The roll is clockwise, as the viewer sees it. */
typedef struct camera_readings {
    float heading, pitch, roll;
} camera_readings;

camera_readings camera_read(const camera *self);

#endif
