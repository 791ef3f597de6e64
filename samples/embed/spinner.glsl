#version 450

#ifdef FSK_VERTEX
layout(push_constant) uniform Pose { float angle, aspect; };
layout(location = 0) out vec3 tint;
void main() {
    float turn = angle + radians(120.0) * float(gl_VertexIndex);
    gl_Position = vec4(0.8 * vec2(sin(turn) / aspect, cos(turn)), 0.0, 1.0);
    tint = vec3(equal(ivec3(gl_VertexIndex), ivec3(0, 1, 2)));
}
#endif

#ifdef FSK_FRAGMENT
layout(location = 0) in vec3 tint;
layout(location = 0) out vec4 color;
void main() { color = vec4(tint, 1.0); }
#endif
