#include "sizes.h"

// The colour for a point that escapes after this many steps.
vec3 palette(float steps) {
    float t = sqrt(steps / float(STEPS));
    vec3 wave = 0.6 + 0.4 * cos(radians(360.0) * (t + vec3(0.1, 0.25, 0.45)));
    return mix(vec3(0.1, 0.14, 0.4), wave, t * t);
}
