// A cube with no vertex buffer: six faces of two triangles each.
#version 450

#ifdef FSK_VERTEX
layout(push_constant) uniform Cube { mat4 to_clip_space; };

layout(location = 0) flat out vec3 paint;
layout(location = 1) out vec2 on_face;

const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(-1, 1), vec2(1, -1), vec2(1, 1));
const vec3 PAINTS[3] = vec3[](vec3(1.0, 0.42, 0.55), vec3(1.0, 0.71, 0.33), vec3(0.36, 0.78, 1.0));

void main() {
    int face = gl_VertexIndex / 6, axis = face / 2;
    on_face = CORNERS[gl_VertexIndex % 6];
    paint = PAINTS[axis];
    vec3 corner = vec3(face % 2 == 0 ? 1.0 : -1.0, on_face);
    gl_Position = to_clip_space * vec4(axis == 0 ? corner : axis == 1 ? corner.zxy : corner.yzx, 1.0);
}
#endif

#ifdef FSK_FRAGMENT
layout(location = 0) flat in vec3 paint;
layout(location = 1) in vec2 on_face;
layout(location = 0) out vec4 color;

void main() {
    vec2 past_rim = (abs(on_face) - 0.96) / fwidth(on_face); // In pixels.
    float rim = clamp(max(past_rim.x, past_rim.y) + 0.5, 0.0, 1.0);
    color = vec4(mix(paint * (0.8 + 0.1 * (on_face.x + on_face.y)), vec3(1.0), 0.7 * rim), 1.0);
}
#endif
