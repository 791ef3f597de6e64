#version 450
#include <panel.glsl>

#ifdef FSK_FRAGMENT
layout(push_constant) uniform Sphere {
    vec4 paint;
    vec2 center;
    float radius;
};

// One output for each of the target's colour attachments.
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 normal;

void main() {
    vec2 offset = (uv - center) / radius;
    float rim = dot(offset, offset);
    if (rim > 1.0) discard;
    color = paint;
    normal = vec4(0.5 + 0.5 * vec3(offset.x, -offset.y, sqrt(1.0 - rim)), 1.0);
}
#endif
