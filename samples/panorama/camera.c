/*
 * A phone that is held upright has beta = 90, which is just where alpha and gamma turn about the same axis, and trade
 * large amounts from one report to the next. So no angle is ever used alone: all go into one quaternion, which is
 * the same however they were shared out.
 */
#include "camera.h"

#include <math.h>

#define NARROWEST (2 * GLM_PI / 180)
#define WIDEST (130 * GLM_PI / 180)
#define DRAG_STEP 0.004 /* In half heights: about a pixel. */
#define POLE_RADIUS 0.15

typedef struct direction {
    double x, y, z;
} direction;

/* Turns about one of the axes as `rotation` has left them. */
static void turn_about(versor rotation, int axis, double angle) {
    versor turn = {0, 0, 0, (float)cos(angle / 2)}, before;
    turn[axis] = (float)sin(angle / 2);
    glm_quat_copy(rotation, before);
    glm_quat_mul(before, turn, rotation);
}

static double radians(float degrees) { return remainder(degrees, 360) * GLM_PI / 180; }

static double clamp(double value, double low, double high) { return fmin(fmax(value, low), high); }

/* Rz(alpha) Rx(beta) Ry(gamma) turns the device. The screen's picture has turned back against it. */
static void to_quaternion(const sample_orientation *orientation, versor rotation) {
    glm_quat_identity(rotation);
    turn_about(rotation, 2, radians(orientation->alpha));
    turn_about(rotation, 0, radians(orientation->beta));
    turn_about(rotation, 1, radians(orientation->gamma));
    turn_about(rotation, 2, -radians(orientation->screen));
}

void camera_aim(camera *self, const sample_orientation *orientation) {
    versor q;
    to_quaternion(orientation, q);
    /* Rz(swing) Rx(tilt) Rz(roll). At a pole the two turns about z are one, and that is taken to be the swing. */
    double tilt = 2 * atan2f(hypotf(q[0], q[1]), hypotf(q[2], q[3]));
    double half_sum = atan2f(q[2], q[3]), half_difference = atan2f(q[1], q[0]);
    if (tilt < 1e-5) half_difference = half_sum;
    if (tilt > GLM_PI - 1e-5) half_sum = half_difference;
    self->heading = -(half_sum + half_difference);
    self->pitch = tilt - GLM_PI_2;
    self->has_sensor = false;
    glm_quat_identity(self->base);
    turn_about(self->base, 0, GLM_PI_2);
    turn_about(self->base, 2, half_sum - half_difference);
}

void camera_follow(camera *self, const sample_orientation *orientation) {
    if (!self->has_sensor) self->heading = self->pitch = 0;
    self->has_sensor = true;
    to_quaternion(orientation, self->base);
}

void camera_turn(camera *self, double heading, double pitch) {
    self->heading = remainder(self->heading + heading, 2 * GLM_PI);
    if (!self->has_sensor) self->pitch = clamp(self->pitch + pitch, -GLM_PI_2, GLM_PI_2);
}

/* Where a point of the view leads, before the heading is applied. */
static direction look_through(const camera *self, double x, double y) {
    mat3 base;
    glm_quat_mat3((float *)self->base, base);
    double reach = tan(self->fov / 2), length = sqrt(1 + reach * reach * (x * x + y * y)), ray[3];
    for (int i = 0; i < 3; i++) ray[i] = (reach * (x * base[0][i] + y * base[1][i]) - base[2][i]) / length;
    double cosine = cos(self->pitch), sine = sin(self->pitch);
    return (direction){ray[0], ray[1] * cosine - ray[2] * sine, ray[1] * sine + ray[2] * cosine};
}

/*
 * The pitch brings the pointer to the height of what it holds, and the heading then to its bearing. Next to a pole
 * that would spin the view, so each may change only so fast, and there the picture slips. Short steps make that the
 * same however often the pointer reports.
 */
void camera_drag(camera *self, const vec2 from, const vec2 to) {
    double dx = to[0] - from[0], dy = to[1] - from[1], distance = hypot(dx, dy), reach = tan(self->fov / 2);
    int steps = (int)fmin(ceil(distance / DRAG_STEP), 1e4);
    for (int i = 0; i < steps; i++) {
        double x = from[0] + dx * (i + 1) / steps, y = from[1] + dy * (i + 1) / steps;
        double most_pitch = 4 * reach * distance / steps;
        double most_heading = fmax(most_pitch, distance / steps / POLE_RADIUS);
        direction held = look_through(self, x - dx / steps, y - dy / steps), now = look_through(self, x, y);

        double elevation = asin(clamp(held.z / hypot(now.y, now.z), -1, 1));
        if (held.y < 0) elevation = GLM_PI - elevation; /* It lies beyond a pole. */
        camera_turn(self, 0, clamp(remainder(elevation - atan2(now.z, now.y), 2 * GLM_PI), -most_pitch, most_pitch));

        now = look_through(self, x, y);
        double bearing = atan2(held.x * now.y - held.y * now.x, held.x * now.x + held.y * now.y);
        camera_turn(self, clamp(bearing, -most_heading, most_heading), 0);
    }
}

void camera_zoom(camera *self, double factor) {
    if (!(factor > 0)) return;
    double fov = 2 * atan(tan(self->fov / 2) / factor);
    self->fov = clamp(fov, fmin(self->fov, NARROWEST), fmax(self->fov, WIDEST));
}

void camera_get_axes(const camera *self, mat3 axes) {
    versor turn = GLM_QUAT_IDENTITY_INIT, whole;
    turn_about(turn, 2, -self->heading);
    turn_about(turn, 0, self->pitch);
    glm_quat_mul(turn, (float *)self->base, whole);
    glm_quat_mat3(whole, axes);
}

camera_readings camera_read(const camera *self) {
    mat3 axes;
    camera_get_axes(self, axes);
    const float *right = axes[0], *up = axes[1], *back = axes[2];
    /* Looking at a pole has no bearing, so there the top of the screen takes over, as with a compass held flat. */
    float flat = copysignf(glm_smoothstep(0.94F, 1, fabsf(back[2])), back[2]);
    return (camera_readings){atan2f(flat * up[0] - back[0], flat * up[1] - back[1]),
                             atan2f(-back[2], hypotf(back[0], back[1])), atan2f(-right[2], up[2])};
}
