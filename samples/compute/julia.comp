#version 450
#include "palette.inc"

layout(local_size_x = WORKGROUP_SIDE, local_size_y = WORKGROUP_SIDE) in;

layout(push_constant) uniform Fractal { vec2 c; };
layout(binding = 0, rgba8) uniform writeonly image2D picture;
layout(binding = 1) buffer Histogram { uint counts[STEPS]; };

// Each invocation follows one pixel's z -> z * z + c until it escapes.
void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec2 z = 3.2 * ((vec2(pixel) + 0.5) / vec2(imageSize(picture)) - 0.5);
    int steps = 0;
    for (; steps < STEPS && dot(z, z) < 4.0; steps++) z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;

    imageStore(picture, pixel, vec4(palette(float(steps)), 1.0));
    if (steps < STEPS) atomicAdd(counts[steps], 1u);
}
