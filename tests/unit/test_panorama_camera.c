/* The panorama's camera, against the matrices of the W3C DeviceOrientation specification. */
#include "camera.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { ROUNDS = 2000 };

static float random_between(uint32_t *seed, float low, float high) {
    *seed = *seed * 1664525U + 1013904223U;
    return low + (high - low) * (float)(*seed >> 8) / (1 << 24);
}

static sample_orientation held(float alpha, float beta, float gamma, float screen) {
    return (sample_orientation){.alpha = alpha, .beta = beta, .gamma = gamma, .screen = screen};
}

static camera aimed(sample_orientation orientation) {
    camera eye = {.fov = glm_rad(70)};
    camera_aim(&eye, &orientation);
    return eye;
}

static camera following(sample_orientation orientation) {
    camera eye = {.fov = glm_rad(70)};
    camera_follow(&eye, &orientation);
    return eye;
}

static void see(const camera *eye, float x, float y, vec3 ray) {
    mat3 axes;
    camera_get_axes(eye, axes);
    float reach = (float)tan(eye->fov / 2);
    glm_mat3_mulv(axes, (vec3){reach * x, reach * y, -1}, ray);
    glm_vec3_normalize(ray);
}

static void assert_near(const vec3 got, const vec3 want, float tolerance) {
    for (int i = 0; i < 3; i++) assert_float_equal(got[i], want[i], tolerance);
}

static void assert_looks(camera eye, const vec3 ahead, const vec3 up) {
    mat3 axes;
    camera_get_axes(&eye, axes);
    assert_near(axes[2], (vec3){-ahead[0], -ahead[1], -ahead[2]}, 1e-4F);
    if (up) assert_near(axes[1], up, 1e-4F);
}

/* The most that any of the camera's axes has moved. */
static float distance_between(camera a, camera b) {
    mat3 first, second;
    camera_get_axes(&a, first);
    camera_get_axes(&b, second);
    float most = 0;
    for (int i = 0; i < 3; i++) most = fmaxf(most, glm_vec3_distance(first[i], second[i]));
    return most;
}

static void known_poses_look_where_they_should(void **state) {
    (void)state;
    camera (*const ways[])(sample_orientation) = {aimed, following};
    for (int i = 0; i < 2; i++) {
        assert_looks(ways[i](held(0, 90, 0, 0)), (vec3){0, 1, 0}, (vec3){0, 0, 1});
        assert_looks(ways[i](held(90, 0, -90, 90)), (vec3){0, 1, 0}, (vec3){0, 0, 1});
        assert_looks(ways[i](held(270, 0, 90, 270)), (vec3){0, 1, 0}, (vec3){0, 0, 1});
        assert_looks(ways[i](held(30, 60, 20, 0)), (vec3){-0.7031F, 0.5338F, -0.4698F}, NULL);
        assert_looks(ways[i](held(90, 0, 0, 0)), (vec3){0, 0, -1}, (vec3){-1, 0, 0});
        assert_looks(ways[i](held(0, 180, 0, 0)), (vec3){0, 0, 1}, (vec3){0, -1, 0});
        /* With a screen angle of 90, the top of the picture is at the device's right side. */
        assert_looks(ways[i](held(0, 90, 0, 90)), (vec3){0, 1, 0}, (vec3){1, 0, 0});
    }
}

static void any_pose_agrees_with_the_matrices(void **state) {
    (void)state;
    uint32_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        float angles[4];
        for (int i = 0; i < 4; i++) {
            angles[i] = random_between(&seed, -400, 400);
            if (round % 2) angles[i] = 90 * roundf(angles[i] / 90); /* Where the singular cases are. */
        }
        mat4 device = GLM_MAT4_IDENTITY_INIT;
        glm_rotate_z(device, glm_rad(angles[0]), device);
        glm_rotate_x(device, glm_rad(angles[1]), device);
        glm_rotate_y(device, glm_rad(angles[2]), device);
        vec3 ahead, up;
        glm_mat4_mulv3(device, (vec3){0, 0, -1}, 0, ahead);
        glm_mat4_mulv3(device, (vec3){sinf(glm_rad(angles[3])), cosf(glm_rad(angles[3])), 0}, 0, up);
        assert_looks(aimed(held(angles[0], angles[1], angles[2], angles[3])), ahead, up);
        assert_looks(following(held(angles[0], angles[1], angles[2], angles[3])), ahead, up);
    }
}

static void nothing_jumps_as_beta_passes_90(void **state) {
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        float beta = 90 * (float)sign;
        camera upright = following(held(40, beta, 0, 0));
        /* There a sensor may share the turn out between alpha and gamma in any way. */
        for (int gamma = -90; gamma < 90; gamma += 15) {
            for (int side = -1; side <= 1; side++) {
                camera eye = following(held((float)(40 - sign * gamma), beta + 0.1F * (float)side, (float)gamma, 0));
                assert_true(distance_between(eye, upright) < glm_rad(0.101F));
                assert_float_equal(camera_read(&eye).heading, camera_read(&upright).heading, glm_rad(0.101F));
            }
        }
    }
    /* Held on its side, it passes the horizon by leaping in all three angles. */
    assert_true(distance_between(following(held(90, 0, -89.9F, 90)), following(held(270, 180, 89.9F, 90))) <
                glm_rad(0.201F));
}

static void the_picture_follows_the_pointer(void **state) {
    (void)state;
    uint32_t seed = 2;
    for (int round = 0; round < ROUNDS / 10; round++) {
        float alpha = random_between(&seed, 0, 360), beta = random_between(&seed, 70, 110);
        camera eye = aimed(held(alpha, beta, 0, round % 2 ? random_between(&seed, 0, 360) : 0));
        eye.fov = glm_rad(random_between(&seed, 2, 50));
        float roll = camera_read(&eye).roll;
        vec2 points[2];
        for (int i = 0; i < 4; i++) points[i / 2][i % 2] = random_between(&seed, -0.6F, 0.6F);
        vec3 before, after;
        see(&eye, points[0][0], points[0][1], before);
        camera_drag(&eye, points[0], points[1]);
        see(&eye, points[1][0], points[1][1], after);
        assert_near(after, before, 1e-5F);
        assert_float_equal(remainderf(camera_read(&eye).roll - roll, 2 * GLM_PIf), 0, 1e-5F);
    }
}

static void the_pitch_stops_at_the_poles_and_comes_straight_back(void **state) {
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        float way = (float)sign;
        camera eye = aimed(held(0, 90, 0, 0));
        for (int i = 0; i < 4; i++) camera_drag(&eye, (vec2){0, 0.9F * way}, (vec2){0, -0.01F * way});
        assert_looks(eye, (vec3){0, 0, way}, NULL);
        camera_turn(&eye, 0, way);
        assert_looks(eye, (vec3){0, 0, way}, NULL);
        assert_float_equal(camera_read(&eye).heading, 0, glm_rad(5));

        vec3 before, after;
        see(&eye, 0, -0.5F * way, before);
        camera_drag(&eye, (vec2){0, -0.5F * way}, (vec2){0, 0.5F * way});
        see(&eye, 0, 0.5F * way, after);
        assert_near(after, before, 1e-5F);
    }
}

static void a_drag_next_to_a_pole_does_not_spin_the_view(void **state) {
    (void)state;
    uint32_t seed = 3;
    for (int round = 0; round < ROUNDS; round++) {
        camera before = aimed(held(0, round % 2 ? 0 : random_between(&seed, 170, 180), 0, 0)), after = before;
        vec2 from = {random_between(&seed, -0.1F, 0.1F), random_between(&seed, -0.1F, 0.1F)};
        float angle = random_between(&seed, 0, 2 * GLM_PIf), pixel = 2.0F / 540;
        camera_drag(&after, from, (vec2){from[0] + pixel * cosf(angle), from[1] + pixel * sinf(angle)});
        assert_true(distance_between(before, after) < glm_rad(2));
    }
}

static void with_a_sensor_a_drag_only_swings_the_view(void **state) {
    (void)state;
    camera eye = aimed(held(77, 30, 10, 0));
    sample_orientation north = held(0, 90, 0, 0), raised = held(0, 120, 0, 0), west = held(90, 90, 0, 0);
    camera_follow(&eye, &north);
    assert_looks(eye, (vec3){0, 1, 0}, (vec3){0, 0, 1});

    eye.fov = glm_rad(90);
    camera_drag(&eye, (vec2){1, 0.3F}, (vec2){-1, -0.6F}); /* From 45 degrees right to 45 left. */
    camera_follow(&eye, &north);
    assert_looks(eye, (vec3){1, 0, 0}, (vec3){0, 0, 1});
    camera_follow(&eye, &raised);
    assert_looks(eye, (vec3){sqrtf(0.75F), 0, 0.5F}, (vec3){-0.5F, 0, sqrtf(0.75F)});
    camera_follow(&eye, &west);
    assert_looks(eye, (vec3){0, 1, 0}, (vec3){0, 0, 1});
}

static void a_pinch_scales_the_picture_within_limits(void **state) {
    (void)state;
    camera eye = aimed(held(0, 90, 0, 0));
    vec3 before, after;
    see(&eye, 0.2F, 0.3F, before);
    camera_zoom(&eye, 2);
    see(&eye, 0.4F, 0.6F, after);
    assert_near(after, before, 1e-6F);
    camera_zoom(&eye, INFINITY);
    camera_zoom(&eye, NAN);
    assert_float_equal(eye.fov, glm_rad(2), 1e-6F);
    camera_zoom(&eye, 1e-9);
    assert_float_equal(eye.fov, glm_rad(130), 1e-6F);
    eye.fov = glm_rad(160);
    camera_zoom(&eye, 0.5);
    assert_float_equal(eye.fov, glm_rad(160), 1e-6F);
}

static void the_compass_holds_its_bearing_from_pole_to_pole(void **state) {
    (void)state;
    for (int beta = 0; beta <= 180; beta += 3) {
        camera eye = following(held(-50, (float)beta, 0, 0));
        assert_float_equal(camera_read(&eye).heading, glm_rad(50), 1e-5F);
        assert_float_equal(camera_read(&eye).pitch, glm_rad((float)beta - 90), 1e-5F);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_poses_look_where_they_should),
        cmocka_unit_test(any_pose_agrees_with_the_matrices),
        cmocka_unit_test(nothing_jumps_as_beta_passes_90),
        cmocka_unit_test(the_picture_follows_the_pointer),
        cmocka_unit_test(the_pitch_stops_at_the_poles_and_comes_straight_back),
        cmocka_unit_test(a_drag_next_to_a_pole_does_not_spin_the_view),
        cmocka_unit_test(with_a_sensor_a_drag_only_swings_the_view),
        cmocka_unit_test(a_pinch_scales_the_picture_within_limits),
        cmocka_unit_test(the_compass_holds_its_bearing_from_pole_to_pole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
